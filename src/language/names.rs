//! The variables that `let` and `for` define, and the expansion of `$NAME`.
//!
//! A value is inserted with its special characters escaped by backslashes. It therefore stays one
//! word whatever it contains, and the expanded command can be recorded as it is.

use std::collections::{HashMap, HashSet};

use super::expression::ValueError;
use super::parse::spec_of;
use super::spec::{Spec, Substitution};
use super::tokens::{first_word, is_one_quoted_word, quoted, reference};
use crate::base::limits;

#[derive(Default)]
pub struct Names {
    values: HashMap<String, String>,
    /// The total length of all the values.
    bytes: usize,
    /// Variables that were defined before recording began and are not yet in the transcript.
    uncarried: HashSet<String>,
}

/// A piece of a command: literal text or a variable's value.
#[derive(Clone, Copy)]
pub enum Segment<'a> {
    /// Literal text, with its quotes and backslashes.
    Typed(&'a str),
    Value(&'a str),
}

impl Names {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    pub fn set(&mut self, name: &str, value: String) -> Result<(), ValueError> {
        if value.len() > limits::VALUE_BYTES {
            return Err(ValueError::ValueTooLong);
        }
        if self.values.len() == limits::NAMES && self.get(name).is_none() {
            return Err(ValueError::TooManyNames);
        }
        self.uncarried.remove(name);
        self.bytes += value.len();
        self.bytes -= self.values.insert(name.into(), value).map_or(0, |old| old.len());
        Ok(())
    }

    /// Roughly how much memory the variables use.
    pub fn bytes(&self) -> usize {
        self.bytes + self.values.len() * 4 * size_of::<String>()
    }

    pub fn set_uncarried(&mut self, is_uncarried: bool) {
        self.uncarried = self.values.keys().filter(|_| is_uncarried).cloned().collect();
    }

    /// Returns the variables in `command` that the transcript lacks, and marks them as recorded.
    pub fn take_uncarried(&mut self, command: &str) -> Vec<(String, String)> {
        if self.uncarried.is_empty() {
            return Vec::new();
        }
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let mentioned: Vec<&str> = if spec_of(command).is_some_and(Spec::reads_names) {
            command.split(|c| !is_in_name(c)).collect()
        } else {
            let references = command.match_indices('$').map(|(at, _)| reference(&command[at..]));
            references.flatten().map(|(_, name)| name).collect()
        };
        let names = mentioned.into_iter().filter_map(|name| self.uncarried.take(name));
        names.map(|name| (name.clone(), self.values[&name].clone())).collect()
    }

    /// Expands the variables in `command`. Returns `None` if there are none.
    pub fn replaced(&self, command: &str) -> Result<Option<String>, ValueError> {
        if !command.contains('$') {
            return Ok(None);
        }
        let text = match spec_of(command).map_or(Substitution::InWords, Spec::substitution) {
            Substitution::None => return Ok(None),
            Substitution::InWords => "",
            Substitution::InTextAfter(words) => after_words(command, words),
        };
        let text = if is_one_quoted_word(text) { "" } else { text };
        let words = self.segments(&command[..command.len() - text.len()])?;
        let text = self.segments(text)?;
        let values = words.iter().chain(&text).filter_map(|segment| match segment {
            Segment::Value(value) => Some(value.len()),
            Segment::Typed(_) => None,
        });
        match values.reduce(|sum, bytes| sum + bytes) {
            None => return Ok(None),
            Some(bytes) if bytes > limits::LINE_BYTES => return Err(ValueError::ValueTooLong),
            Some(_) => {}
        }
        Ok(Some(joined(&words, escaped) + &as_one_word(&text)))
    }

    /// Splits `text` at each `$NAME`, except in single quotes or where `$` ends an RLE row.
    pub fn segments<'a>(&'a self, text: &'a str) -> Result<Vec<Segment<'a>>, ValueError> {
        let mut segments = Vec::new();
        let mut typed_from = 0;
        let mut rest = text;
        let mut begins_word = true;
        let mut is_in_quotes = false;
        let mut is_after_space = true;
        let mut rle = Rle::No;
        while let Some(c) = rest.chars().next() {
            let at = text.len() - rest.len();
            let after = &rest[c.len_utf8()..];
            if is_after_space {
                rle = Rle::of(first_word(rest));
            }
            is_after_space = c.is_whitespace();
            let is_cells = |name: &str| match rle {
                Rle::Plainly if !begins_word => true,
                Rle::Plainly | Rle::Perhaps => is_runs(name) && self.get(name).is_none(),
                Rle::No => false,
            };
            let named = reference(rest).ok().filter(|(_, name)| c == '$' && !is_cells(name));
            rest = if let Some((after, name)) = named {
                let value = self.get(name).ok_or_else(|| ValueError::Undefined(name.into()))?;
                segments.extend([Segment::Typed(&text[typed_from..at]), Segment::Value(value)]);
                typed_from = text.len() - after.len();
                after
            } else if c == '\\' {
                after.strip_prefix(|c: char| !c.is_alphanumeric()).unwrap_or(after)
            } else if c == '\'' && begins_word {
                after.split_once('\'').map_or(after, |(_, after)| after)
            } else {
                is_in_quotes ^= c == '"' && (begins_word || is_in_quotes);
                after
            };
            begins_word = c.is_whitespace() && !is_in_quotes;
        }
        segments.push(Segment::Typed(&text[typed_from..]));
        Ok(segments)
    }
}

/// Whether a word is the cells of an RLE, in which `$` ends a row.
#[derive(Clone, Copy)]
enum Rle {
    No,
    /// The word ends in `!`, but may contain variables.
    Perhaps,
    Plainly,
}

impl Rle {
    fn of(word: &str) -> Self {
        match word.trim_matches('"').strip_suffix('!') {
            Some(cells) if cells.split('$').all(is_runs) => Self::Plainly,
            Some(_) => Self::Perhaps,
            None => Self::No,
        }
    }
}

/// Whether some text could be one row of an RLE.
fn is_runs(text: &str) -> bool {
    let is_state = |c: char| ('A'..='X').contains(&c);
    let mut characters = text.chars().peekable();
    while let Some(c) = characters.next() {
        // In RLE, a state above 24 is a letter from `p` to `y` followed by a capital.
        let is_prefix = ('p'..='y').contains(&c) && characters.peek().is_some_and(|&c| is_state(c));
        if !(c.is_ascii_digit() || "bo.".contains(c) || is_state(c) || is_prefix) {
            return false;
        }
    }
    true
}

/// The segments as one text, with each value put through `spell`.
pub fn joined(segments: &[Segment<'_>], spell: impl Fn(&str) -> String) -> String {
    let mut text = String::new();
    for segment in segments {
        match segment {
            Segment::Value(value) => text += &spell(value),
            Segment::Typed(typed) => text += typed,
        }
    }
    text
}

/// Escapes `value` for use inside a word, whether double-quoted or unquoted.
pub fn escaped(value: &str) -> String {
    let mut text = String::new();
    for c in value.chars() {
        if c.is_whitespace() || "\"'\\;#$".contains(c) {
            text.push('\\');
        }
        text.push(c);
    }
    text
}

/// Quotes free text (as for `echo`) as one word, the only way to protect its quotes and spaces.
fn as_one_word(segments: &[Segment<'_>]) -> String {
    let plain = |segment: &Segment<'_>| match *segment {
        Segment::Typed(typed) => typed.replace("\\;", ";").replace("\\#", "#"),
        Segment::Value(value) => value.into(),
    };
    let text: String = segments.iter().map(plain).collect();
    if text.is_empty() { text } else { quoted(&text) }
}

fn after_words(text: &str, words: usize) -> &str {
    (0..words).fold(text, |rest, _| rest[first_word(rest).len()..].trim_start())
}
