//! One row of the table of commands.

use super::command::Command;
use super::tokens::Parsed;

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

/// How the value of a `$NAME` goes into a command.
#[derive(Clone, Copy, PartialEq)]
pub enum Substitution {
    /// The command looks variables up itself. Substituted as text, -3 would square to -9.
    None,
    InWords,
    /// Everything after this number of words is free text.
    InTextAfter(usize),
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

    pub fn substitution(&self) -> Substitution {
        match self.name() {
            "let" | "for" => Substitution::None,
            "echo" => Substitution::InTextAfter(1),
            "label" => Substitution::InTextAfter(2),
            _ => Substitution::InWords,
        }
    }

    pub fn reads_names(&self) -> bool {
        self.substitution() == Substitution::None
    }

    /// Whether a sum in brackets may stand after `word`. Where no number can go, brackets are text.
    pub fn takes_sum_after(&self, word: &str) -> bool {
        let is_number = |slot: &str| {
            slot.len() <= 2 && slot.starts_with(char::is_uppercase)
                || slot == "CELLS"
                || slot == "MAX"
                || slot.starts_with(|c: char| c.is_ascii_digit())
        };
        match self.name() {
            "load" => word.eq_ignore_ascii_case("skip") || word.eq_ignore_ascii_case("picture"),
            "csv" | "random" => true,
            "let" | "for" => false,
            _ => self.forms.iter().flat_map(|form| form.split([' ', '|', '[', ']'])).any(is_number),
        }
    }

    pub fn keywords(&self) -> impl Iterator<Item = &'static str> + use<> {
        let words = self.forms.iter().flat_map(|form| form.split([' ', '|', '[', ']']));
        words.filter(|word| is_keyword(word))
    }
}

/// Whether a word of a usage form is a literal keyword and not a placeholder.
pub fn is_keyword(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit())
}
