//! Helpers for wording messages: plurals, lists, truncation and spelling suggestions.

use std::borrow::Cow;
use std::fmt::Display;

/// `1 cell`, `2 cells`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `a`, `a or b`, `a, b or c`.
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The most characters that a message quotes of a word, a phrase, and a name or path. Real input is
/// shorter than these, and a stray megabyte must not flood the screen.
pub const LONGEST_WORD: usize = 40;
pub const LONGEST_PHRASE: usize = 60;
pub const LONGEST_NAME: usize = 200;

/// Truncates `text` to `most` characters, adding `...` if anything was cut.
pub fn abridged(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// The candidate of which `word` is most likely a misspelling or a prefix.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = abridged(word, LONGEST_PHRASE).to_lowercase();
    // Two edits would turn a short word into almost any other.
    let most_typos = if word.len() < 6 { 1 } else { 2 };
    let scored = candidates.into_iter().filter_map(|candidate| {
        let lower = candidate.to_lowercase();
        let typos = strsim::osa_distance(&word, &lower);
        let begins = word.len() >= 2 && lower.starts_with(&word);
        let near = typos <= most_typos && typos < word.len().min(candidate.len());
        (near || begins).then_some((typos.min(2), !begins, candidate))
    });
    scored.min_by_key(|&(typos, other_start, _)| (typos, other_start)).map(|(.., best)| best)
}

/// A number that may have a fraction. Words such as `inf` and `nan` are not numbers.
pub fn decimal(word: &str) -> Option<f64> {
    word.parse().ok().filter(|_| word.ends_with(|c: char| c.is_ascii_digit()))
}

/// Text for a field of a CSV file. A spreadsheet would run one that starts with `=`, `+`, `-` or `@`
/// as a formula, so unless it is a number it gets a `'` in front.
pub fn never_a_formula(text: &str) -> String {
    let text = escape_controls(text).replace('\t', " ");
    let guarded = |part: &str| {
        let is_formula =
            part.trim_start().starts_with(['=', '+', '-', '@']) && decimal(part).is_none();
        if is_formula { format!("'{part}") } else { part.into() }
    };
    // Some spreadsheets split at a semicolon, whatever the quotes say.
    Vec::from_iter(text.split(';').map(guarded)).join(";")
}

/// A whole number in full, or as `1.27e45` if it has over 32 digits.
pub fn brief(number: &impl Display) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    if digits.len() <= 32 {
        return text;
    }
    format!(
        "{}{}.{}e{}",
        &text[..text.len() - digits.len()],
        &digits[..1],
        &digits[1..3],
        digits.len() - 1
    )
}

/// Whether a terminal might act on a character, or reorder its line, instead of showing it.
pub fn is_control(character: char) -> bool {
    let is_bidi = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    is_bidi || character.is_control() && character != '\t'
}

/// Escapes the control characters in `text`, as a [`Shell`](crate::Shell) does in all its output.
///
/// A host can use it on text of its own, such as a path, before that goes to a terminal.
pub fn escape_controls(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let mut escaped = String::new();
    for character in text.chars() {
        if is_control(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped.into()
}

/// The first name that a table has for a value.
pub fn name_in<T: PartialEq>(names: &[(&'static str, T)], value: &T) -> &'static str {
    names.iter().find(|(_, named)| named == value).map_or("", |(name, _)| name)
}
