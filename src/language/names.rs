//! The variables that `let` and `for` define, the keys of `last`, and the expansion of `$NAME`.
//!
//! A value is inserted with its special characters escaped by backslashes. It therefore stays one
//! word whatever it contains, and the expanded command can be recorded as it is.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::expression::{Expression, ValueError, bracketed};
use super::parse::spec_of;
use super::spec::{Spec, Substitution};
use super::tokens::{LAST, field, first_word, is_one_quoted_word, key, quoted, reference};
use crate::base::limits;

#[derive(Default)]
pub struct Names {
    values: HashMap<String, String>,
    /// The total length of all the values.
    bytes: usize,
    /// Variables that were defined before recording began and are not yet in the transcript.
    uncarried: HashSet<String>,
    /// The keys of `last` that the present command mentions, as the shell has looked them up.
    pub keys: HashMap<String, Result<String, ValueError>>,
}

/// The keys of `last` that `command` mentions.
pub fn keys_in(command: &str) -> impl Iterator<Item = &str> {
    command.match_indices(LAST).filter_map(|(at, _)| Some(key(&command[at..]).ok()?.1))
}

/// The names that `command` may be using, with or without a `$`.
pub fn words_in(command: &str) -> impl Iterator<Item = &str> {
    command.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
}

/// The sums in brackets that stand for numbers in `command`, each with its place.
pub fn sums_in(command: &str) -> Vec<(Range<usize>, Expression)> {
    let Some(spec) = command.contains('(').then(|| spec_of(command)).flatten() else {
        return Vec::new();
    };
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let mut sums = Vec::new();
    let mut before = "";
    let mut rest = command;
    while !rest.is_empty() {
        let start = command.len() - rest.len();
        // Put in as text, the -3 of `(x) ^ 2` would square to -9.
        let is_whole = |after: &str| {
            after.chars().next().is_none_or(|c| is_gap(c) || c == '%')
                && !after.trim_start().starts_with('^')
        };
        let after = match bracketed(rest) {
            Ok((after, sum)) if is_whole(after) && spec.takes_sum_after(before) => {
                sums.push((start..command.len() - after.len(), sum));
                after
            }
            // A bracket that is not a sum may have a great many more after it.
            Err(_) if rest.starts_with('(') => break,
            _ if rest.starts_with(['"', '\'']) => field(rest).map_or("", |(after, _)| after),
            _ => rest.trim_start_matches(|c| !is_gap(c)),
        };
        before = &command[start..command.len() - after.len()];
        rest = after.trim_start_matches(is_gap);
    }
    sums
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

    /// The value of a variable, or of a key of `last`.
    pub fn value(&self, name: &str) -> Result<&str, ValueError> {
        match self.keys.get(name) {
            Some(found) => found.as_deref().map_err(Clone::clone),
            None => self.get(name).ok_or_else(|| ValueError::Undefined(name.into())),
        }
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
        let has_bare_names =
            |spec: &Spec| spec.reads_names() || ["if", "while", "expect"].contains(&spec.name());
        let mentioned: Vec<&str> = if spec_of(command).is_some_and(has_bare_names)
            || !sums_in(command).is_empty()
            || command.contains(LAST)
        {
            words_in(command).collect()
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
                let value = self.value(name)?;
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
    for (index, segment) in segments.iter().enumerate() {
        let is_word_end = |next: &Segment<'_>| matches!(next, Segment::Typed(rest) if rest.chars().next().is_none_or(char::is_whitespace));
        match segment {
            // An empty value is still a word.
            Segment::Value("")
                if text.ends_with(' ') && segments.get(index + 1).is_some_and(is_word_end) =>
            {
                text += "\"\""
            }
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
