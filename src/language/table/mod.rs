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

pub struct Topic {
    pub title: &'static str,
    pub commands: &'static [Spec],
}

pub const TOPICS: &[Topic] = &[
    Topic { title: "Start here", commands: ESSENTIALS },
    Topic { title: "Draw", commands: DRAWING },
    Topic { title: "Arrange", commands: ARRANGING },
    Topic { title: "Parts", commands: PARTS },
    Topic { title: "Go back", commands: HISTORY },
    Topic { title: "Look", commands: LOOKING },
    Topic { title: "Ask", commands: ASKING },
    Topic { title: "Search", commands: SEARCHING },
    Topic { title: "Game", commands: GAME },
    Topic { title: "Files", commands: FILES },
    Topic { title: "Scripts", commands: SCRIPTING },
];

pub fn all() -> impl Iterator<Item = &'static Spec> {
    TOPICS.iter().flat_map(|topic| topic.commands)
}

pub fn find(word: &str) -> Option<&'static Spec> {
    all().find(|spec| spec.names.iter().any(|name| name.eq_ignore_ascii_case(word)))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HelpTopic {
    Overview,
    Command(&'static Spec),
    Guide(&'static Guide),
}

pub fn topic(name: &str) -> Option<HelpTopic> {
    let names = [name.to_lowercase(), name.to_lowercase() + "s"];
    let guide = GUIDES.iter().find(|guide| names.iter().any(|name| name == guide.name));
    find(name).map(HelpTopic::Command).or(guide.map(HelpTopic::Guide))
}

/// The command that an unknown word is a slip for, or another program's word for.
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
