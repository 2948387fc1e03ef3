//! The commands that steer a script: the loops, `if` and their other words, and `let`.

use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::char;
use nom::combinator::{cut, eof, opt, recognize, verify};
use nom::multi::many0;

use super::command::{Command, Loop, Statement, Values};
use super::expression::{Quantity, expression};
use super::tokens::*;
use crate::base::limits;

/// The first word of a statement, which is enough to work out how blocks nest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    For,
    While,
    If,
    Else,
    End,
    Break,
    Continue,
}

impl Keyword {
    pub fn of(command: &str) -> Option<Self> {
        match first_word(command).to_lowercase().as_str() {
            "for" => Some(Self::For),
            "while" => Some(Self::While),
            "continue" => Some(Self::Continue),
            "if" => Some(Self::If),
            "else" => Some(Self::Else),
            "end" => Some(Self::End),
            "break" => Some(Self::Break),
            _ => None,
        }
    }

    pub fn opens(command: &str) -> bool {
        matches!(Self::of(command), Some(Self::For | Self::While | Self::If))
    }
}

fn new_name(input: &str) -> Parsed<'_, String> {
    let is_short = |name: &str| name.len() <= limits::NAME_BYTES;
    let name = expect("a name of letters, digits and `_`", verify(identifier, is_short));
    let (rest, name) = name.map(String::from).parse(input)?;
    if Quantity::named(&name).is_some() {
        return fatal(input, SyntaxErrorKind::Expected("a name other than the world's own"));
    }
    Ok((rest, name))
}

pub fn assignment(input: &str) -> Parsed<'_, Command> {
    (new_name, expect("`=`", char('=')), expression)
        .map(|(name, _, expression)| Command::Let { name, expression })
        .parse(input)
}

pub fn each(input: &str) -> Parsed<'_, Command> {
    (new_name, expect("`in`", keyword("in")), values)
        .map(|(name, (), values)| Command::Statement(Statement::For(Loop { name, values })))
        .parse(input)
}

fn values(input: &str) -> Parsed<'_, Values> {
    let input = input.trim();
    let step = opt(after("step", expression));
    let range = (
        expression,
        expect("`..`", tag("..")),
        expression,
        step,
        expect("`step`, or no more", eof),
    );
    let range = range.map(|(first, _, last, step, _)| Values::Range { first, last, step });
    // `1..`, `1...9` and `1..9 2` are mistyped ranges, while `a ../b` is two paths.
    let is_range = match (expression, |rest| tag("..").parse(str::trim_start(rest))).parse(input) {
        Ok((rest, _)) => !rest.starts_with(['/', '\\']),
        Err(_) => false,
    };
    if is_range {
        return cut(range).parse(input);
    }
    let word = || recognize(path).map(|word: &str| word.trim_start().to_owned());
    let words = (expect("a range such as 1..9, some words or a glob", word()), many0(word()));
    words.map(|(first, rest)| Values::Words([vec![first], rest].concat())).parse(input)
}
