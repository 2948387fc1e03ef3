//! Every command, once. Parsing, help, completion, suggestions and `docs/commands.md` come from here.

mod changing;
mod guides;
mod looking;
mod parts;
mod playing;
mod scripting;
mod searching;

use self::changing::{ARRANGING, DRAWING, ESSENTIALS, HISTORY};
pub use self::guides::{GUIDES, Guide};
use self::looking::{ASKING, FILES, LOOKING};
use self::parts::PARTS;
use self::playing::GAME;
use self::scripting::SCRIPTING;
use self::searching::SEARCHING;
use super::spec::Spec;
use crate::base::words::closest;

#[derive(Debug, PartialEq)]
pub struct Topic {
    /// The word after `help`.
    pub name: &'static str,
    pub title: &'static str,
    pub commands: &'static [Spec],
}

pub const TOPICS: &[Topic] = &[
    Topic { name: "basics", title: "The six basic commands", commands: ESSENTIALS },
    Topic { name: "drawing", title: "Drawing cells", commands: DRAWING },
    Topic { name: "arranging", title: "Borders, rules, moving and turning", commands: ARRANGING },
    Topic { name: "parts", title: "Cutting out and naming parts", commands: PARTS },
    Topic { name: "history", title: "Going back", commands: HISTORY },
    Topic { name: "viewing", title: "Watching and viewing", commands: LOOKING },
    Topic { name: "questions", title: "Asking questions", commands: ASKING },
    Topic { name: "searching", title: "Searching", commands: SEARCHING },
    Topic { name: "games", title: "Playing the game", commands: GAME },
    Topic { name: "files", title: "Files and pictures", commands: FILES },
    Topic { name: "scripts", title: "Writing scripts", commands: SCRIPTING },
];

/// The words that `help` takes besides the names of commands and `all`.
pub fn topic_names() -> impl Iterator<Item = &'static str> {
    GUIDES.iter().map(|guide| guide.name).chain(TOPICS.iter().map(|topic| topic.name))
}

pub fn all() -> impl Iterator<Item = &'static Spec> {
    TOPICS.iter().flat_map(|topic| topic.commands)
}

pub fn find(word: &str) -> Option<&'static Spec> {
    all().find(|spec| spec.names.iter().any(|name| name.eq_ignore_ascii_case(word)))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HelpTopic {
    Overview,
    All,
    Topic(&'static Topic),
    Command(&'static Spec),
    Guide(&'static Guide),
}

pub fn topic(name: &str) -> Option<HelpTopic> {
    let name = name.to_lowercase();
    let is_meant = |full: &str| full == name || full.strip_suffix('s') == Some(&name);
    let guide = GUIDES.iter().find(|guide| is_meant(guide.name)).map(HelpTopic::Guide);
    let topic = TOPICS.iter().find(|topic| is_meant(topic.name)).map(HelpTopic::Topic);
    let all = ["all", "commands"].contains(&&*name).then_some(HelpTopic::All);
    find(&name).map(HelpTopic::Command).or(guide).or(topic).or(all)
}

/// The command that was probably meant, given a typo or another program's name for it.
pub fn suggest(word: &str) -> Option<&'static str> {
    const ELSEWHERE: &[(&str, &str)] = &[
        ("step", "next"),
        ("run", "play"),
        ("tick", "next"),
        ("resume", "game resume"),
        ("puzzle", "game puzzle"),
        ("prev", "back"),
        ("previous", "back"),
        ("explain", "why"),
        ("chart", "plot"),
        ("graph", "plot"),
        ("about", "info"),
        ("again", "rematch"),
        ("mark", "check"),
        ("open", "load"),
        ("print", "show"),
        ("list", "patterns"),
        ("ls", "patterns"),
        ("zoom", "view"),
        ("paste", "place"),
        ("select", "crop"),
        ("resize", "size"),
        ("done", "end"),
        ("fi", "end"),
        ("endif", "end"),
        ("endfor", "end"),
        ("while", "for"),
        ("repeat", "for"),
        ("white", "set"),
        ("black", "set"),
    ];
    let known = ELSEWHERE.iter().find(|(theirs, _)| theirs.eq_ignore_ascii_case(word));
    known
        .map(|&(_, ours)| ours)
        .or_else(|| closest(word, all().flat_map(|spec| spec.names.iter().copied())))
}
