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
use super::Command;
use super::tokens::Parsed;
use crate::base::words::closest;

pub type Grammar = for<'a> fn(&'a str) -> Parsed<'a, Command>;

#[derive(Debug)]
pub struct Spec {
    /// The name, then its aliases.
    pub names: &'static [&'static str],
    /// The forms that the arguments take. Capitals stand for values, `|` is a choice and brackets
    /// are optional. Completion and hints read this.
    pub forms: &'static [&'static str],
    pub summary: &'static str,
    pub details: &'static str,
    /// Each must run in a new session.
    pub examples: &'static [&'static str],
    pub grammar: Grammar,
}

impl PartialEq for Spec {
    fn eq(&self, other: &Self) -> bool {
        self.names == other.names
    }
}

impl Spec {
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// The command with each form of its arguments.
    pub fn usages(&self) -> impl Iterator<Item = String> {
        self.forms.iter().map(|form| format!("{} {form}", self.name()).trim_end().to_owned())
    }

    /// Whether it looks names up itself. Put into a sum as text, -3 would square to -9.
    pub fn reads_names(&self) -> bool {
        matches!(self.name(), "let" | "for")
    }

    pub fn keywords(&self) -> impl Iterator<Item = &'static str> + use<> {
        let words = self.forms.iter().flat_map(|form| form.split([' ', '|', '[', ']']));
        words.filter(|word| is_keyword(word))
    }
}

/// Whether a word of a form is typed as it stands.
pub fn is_keyword(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit())
}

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
