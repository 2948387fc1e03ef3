//! Parses the text of one command into a [`Command`], using the table's row for its first word.

use std::ops::Range;

use super::command::Command;
use super::spec::{Grammar, Spec};
use super::tokens::{self, GrammarError, SyntaxErrorKind};
use super::{grammar, table};
use crate::base::words::closest;
use crate::format::rule_file;
use crate::model::rule::{Family, RuleError};

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub kind: SyntaxErrorKind,
    /// The bytes of the command that are wrong; empty where something is missing.
    pub span: Range<usize>,
    pub found: String,
    pub suggestion: Option<&'static str>,
    /// The command that was meant, if that much is clear.
    pub spec: Option<&'static Spec>,
}

/// The table's row for the command that `text` starts with. A bare point is a `toggle`.
pub fn spec_of(text: &str) -> Option<&'static Spec> {
    table::find(if is_bare_point(text) { "toggle" } else { tokens::first_word(text) })
}

fn is_bare_point(text: &str) -> bool {
    text.strip_prefix('-').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit())
}

/// Checks the syntax of a command as far as is possible before its variables are expanded.
pub fn check(text: &str) -> Result<(), SyntaxError> {
    let reads_names = spec_of(text).is_some_and(Spec::reads_names);
    let is_open = |part: &str| part.contains(['$', '(']) && !reads_names;
    match parse(text) {
        Err(error)
            if error.spec.is_none()
                && !is_open(tokens::first_word(text))
                && !is_bare_point(text) =>
        {
            Err(error)
        }
        Err(error) if !is_open(text) => Err(error),
        _ => Ok(()),
    }
}

/// Parses one command, as [`tokens::split`] cuts them from a line.
pub fn parse(text: &str) -> Result<Command, SyntaxError> {
    let word = tokens::first_word(text);
    let Some(spec) = spec_of(text) else {
        let span = 0..word.len();
        let found = word.into();
        let suggestion = table::suggest(word);
        return Err(SyntaxError {
            kind: SyntaxErrorKind::UnknownCommand,
            span,
            found,
            suggestion,
            spec: None,
        });
    };
    let (parser, arguments): (Grammar, _) = if is_bare_point(text) {
        (grammar::click, text)
    } else {
        (spec.grammar, &text[word.len()..])
    };
    let known_topic = |command| match &command {
        Command::Help(Some(name)) if table::topic(name).is_none() => {
            Err(GrammarError { rest: arguments, kind: SyntaxErrorKind::UnknownCommand })
        }
        _ => Ok(command),
    };
    tokens::whole(parser, arguments).and_then(known_topic).map_err(|error| {
        let rest = error.rest.trim_start();
        let start = text.len() - rest.len();
        let found = tokens::first_word(rest);
        let suggestion = match error.kind {
            SyntaxErrorKind::UnknownCommand => table::suggest(found),
            SyntaxErrorKind::Unexpected | SyntaxErrorKind::Expected(_) => {
                closest(found, spec.keywords())
            }
            SyntaxErrorKind::Rule(RuleError::Unsupported(_, Family::Table)) => {
                closest(found, rule_file::names())
            }
            _ => None,
        };
        let suggestion = suggestion.filter(|&keyword| !keyword.eq_ignore_ascii_case(found));
        let span = start..start + found.len();
        SyntaxError {
            kind: error.kind,
            span,
            found: found.into(),
            suggestion,
            spec: (!is_bare_point(text)).then_some(spec),
        }
    })
}
