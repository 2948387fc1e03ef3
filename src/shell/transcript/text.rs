//! The transcript format, written and read.
//!
//! | A line that starts | Is |
//! |---|---|
//! | `>version N` | the first line; without it the version is 1 |
//! | `> ` | input |
//! | `>: ` | input whose output is not shown |
//! | `>\ `, `>:\ ` | the same two, for input with control characters, written as in a block |
//! | `>= ` | the result of one command, as JSON |
//! | `>file PATH`, `>list GLOB`, `>rule NAME`, `>game`, `>answer` | the head of a block: what the input above has found |
//! | `>fault `, `>refused ` and one of those words | the head of a block: why that has failed |
//! | `>earlier PART` | the head of a block: a part of the session from before the recording |
//! | `>\|` | a line of a block |
//! | `\` | output that itself starts with `>` or `\` |
//! | anything else | output |

use std::borrow::Cow;
use std::fmt::Write;
use std::iter::Peekable;

use super::{Entry, Item, Transcript, VERSION, is_status};
use crate::base::words::is_control;
use crate::format::Refusal;
use crate::session::earlier::{Earlier, Part};
use crate::session::files::{FileError, Record, Subject};

/// A transcript with a line that is out of place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: expected {expected}")]
pub struct TranscriptError {
    line: usize,
    expected: &'static str,
}

pub fn version_line() -> String {
    format!(">version {VERSION}\n")
}

/// Whether a file that begins with the lines in `start` is a transcript or is empty.
pub fn is_transcript(start: &str) -> bool {
    // A Markdown block quote can look like version 1, but has none of these lines.
    let is_mark = |line: &str| {
        let line = line.trim_start_matches('\u{feff}');
        line.starts_with(">version") || line.starts_with(">|") || is_status(line)
    };
    let is_marked = start.trim().is_empty() || start.lines().any(is_mark);
    is_marked && parse(start).is_ok()
}

impl Item {
    pub fn write(&self, text: &mut String) {
        match self {
            Self::Entry(entry) => entry.write(text),
            Self::Earlier(Earlier { part, text: block }) => {
                let head = format!("earlier {}", part.word());
                write_block(&head, part.name(), block.as_bytes(), text);
            }
        }
    }
}

impl Entry {
    fn write(&self, text: &mut String) {
        self.write_input(text);
        if !self.silent {
            for line in self.output.lines() {
                let guard = if line.starts_with(['>', '\\']) { "\\" } else { "" };
                _ = writeln!(text, "{guard}{line}");
            }
            for result in &self.results {
                _ = writeln!(text, ">= {result}");
            }
        }
        self.records.iter().for_each(|record| write_record(record, text));
    }

    fn write_input(&self, text: &mut String) {
        let marker = if self.silent { ">:" } else { ">" };
        _ = match self.input.as_str() {
            "" => writeln!(text, "{marker}"),
            input if input.contains(is_control) => {
                writeln!(text, "{marker}\\ {}", escaped(input.as_bytes()))
            }
            input => writeln!(text, "{marker} {input}"),
        };
    }
}

fn write_record(Record { subject, found }: &Record, text: &mut String) {
    let (word, name) = match subject {
        Subject::File(path) => ("file", Some(path.as_str())),
        Subject::Listing(glob) => ("list", Some(glob.as_str())),
        Subject::Rule(name) => ("rule", Some(name.as_str())),
        Subject::KeptGame => ("game", None),
        Subject::Answer => ("answer", None),
    };
    match found {
        Ok(bytes) => write_block(word, name, bytes, text),
        Err(FileError::Refused(Refusal { place, reason, advice })) => {
            let place = place.map_or("-".into(), |(line, column)| format!("{line}:{column}"));
            let lines = [&place, reason].into_iter().chain(advice);
            let block: String = lines.map(|line| line.replace('\n', " ") + "\n").collect();
            write_block(&format!("refused {word}"), name, block.as_bytes(), text);
        }
        Err(error) => {
            write_block(&format!("fault {word}"), name, format!("{error}\n").as_bytes(), text);
        }
    }
}

fn write_block(head: &str, name: Option<&str>, bytes: &[u8], text: &mut String) {
    _ = match name {
        Some(name) => writeln!(text, ">{head} {}", escaped(name.as_bytes())),
        None => writeln!(text, ">{head}"),
    };
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        _ = match line.strip_suffix(b"\n") {
            Some(line) => writeln!(text, ">|{}", escaped(line)),
            // A backslash at the end stands for a missing line ending.
            None => writeln!(text, ">|{}\\", escaped(line)),
        };
    }
}

/// Printable ASCII as it is, and any other byte or a backslash as `\xNN`.
fn escaped(bytes: &[u8]) -> Cow<'_, str> {
    let is_plain = |byte: &u8| (b' '..=b'~').contains(byte) && *byte != b'\\';
    // A fold, unlike `all`, is compiled to vector instructions.
    if bytes.iter().fold(true, |all, byte| all & is_plain(byte)) {
        return String::from_utf8_lossy(bytes);
    }
    let spelt = |byte: &u8| {
        if is_plain(byte) { char::from(*byte).to_string() } else { format!("\\x{byte:02x}") }
    };
    bytes.iter().map(spelt).collect::<String>().into()
}

/// A line of a transcript, with its number.
type Line<'a> = (usize, &'a str);

fn unescaped((line, text): Line<'_>) -> Result<Vec<u8>, TranscriptError> {
    let mut parts = text.split('\\');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        let digits = part.strip_prefix('x').and_then(|rest| rest.get(..2));
        let byte = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(byte.ok_or(TranscriptError { line, expected: "`\\xNN` after a backslash" })?);
        bytes.extend(&part.as_bytes()[3..]);
    }
    Ok(bytes)
}

fn as_text(line: usize, bytes: Vec<u8>) -> Result<String, TranscriptError> {
    String::from_utf8(bytes).map_err(|_| TranscriptError { line, expected: "UTF-8 text" })
}

pub fn parse(text: &str) -> Result<Transcript, TranscriptError> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let lines = (1..).zip(text.lines());
    let mut lines = lines.skip_while(|(_, line)| line.trim().is_empty()).peekable();
    let version = lines.next_if(|(_, line)| line.starts_with(">version"));
    let version = version.map_or(Ok(1), parse_version)?;

    let mut items = Vec::new();
    while let Some((number, line)) = lines.next() {
        let refusal = |expected| TranscriptError { line: number, expected };
        let (marker, rest) = line.split_once(' ').unwrap_or((line, ""));
        let silent = marker.starts_with(">:");
        let plain_rest = || as_text(number, unescaped((number, rest))?);
        match (marker, items.last_mut()) {
            (">" | ">:", _) => items.push(Item::Entry(Entry { silent, ..Entry::of(rest.into()) })),
            (">\\" | ">:\\", _) => {
                items.push(Item::Entry(Entry { silent, ..Entry::of(plain_rest()?) }));
            }
            (">earlier", _) => {
                let rest = plain_rest()?;
                let (word, name) = rest.split_once(' ').unwrap_or((&rest, ""));
                let part = Part::called(word, name).ok_or(refusal("a part of a session"))?;
                let text = as_text(number, parse_block(&mut lines)?)?;
                items.push(Item::Earlier(Earlier { part, text }));
            }
            (">=", Some(Item::Entry(entry))) => entry.results.push(rest.into()),
            (_, Some(Item::Entry(entry))) if line.starts_with('>') => {
                let block = parse_block(&mut lines)?;
                let parse = if version < 3 { parse_older_record } else { parse_record };
                let record = parse(&marker[1..], &plain_rest()?, block);
                let expected = "a space after `>`, or `\\>` if this is output";
                entry.records.push(record.ok_or(refusal(expected))?);
            }
            (_, Some(Item::Entry(entry))) => {
                _ = writeln!(entry.output, "{}", line.strip_prefix('\\').unwrap_or(line));
            }
            _ if line.trim().is_empty() => {}
            _ => return Err(refusal("input behind `> `, as a transcript starts with")),
        }
    }
    Ok(Transcript { version, items })
}

fn parse_version((line, text): Line<'_>) -> Result<u32, TranscriptError> {
    let expected = match text.trim_start_matches(">version").trim().parse() {
        Ok(version @ 1..=VERSION) => return Ok(version),
        Ok(1..) => "a version that this lifesh knows; the transcript is from a later release",
        _ => "a number from 1 up after `>version`",
    };
    Err(TranscriptError { line, expected })
}

/// The bytes of the `>|` lines that come next.
fn parse_block<'a>(
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
) -> Result<Vec<u8>, TranscriptError> {
    let mut bytes = Vec::new();
    while let Some((number, line)) = lines.next_if(|(_, line)| line.starts_with(">|")) {
        let data = &line[2..];
        let unended = data.strip_suffix('\\');
        bytes.extend(unescaped((number, unended.unwrap_or(data)))?);
        if unended.is_none() {
            bytes.push(b'\n');
        }
    }
    Ok(bytes)
}

/// `word` and `rest` are the head of the block.
fn parse_record(word: &str, rest: &str, block: Vec<u8>) -> Option<Record> {
    let second_word = rest.split_once(' ').unwrap_or((rest, ""));
    let ((word, name), found) = match word {
        "fault" => (second_word, Err(parse_fault(&block))),
        "refused" => (second_word, Err(FileError::Refused(parse_refusal(&block)?))),
        _ => ((word, rest), Ok(block)),
    };
    let subject = match word {
        "file" => Subject::File(name.into()),
        "list" => Subject::Listing(name.into()),
        "rule" => Subject::Rule(name.into()),
        "game" => Subject::KeptGame,
        "answer" => Subject::Answer,
        _ => return None,
    };
    Some(Record { subject, found })
}

/// Versions 1 and 2 record everything as a file, and use special paths for the other subjects.
fn parse_older_record(word: &str, path: &str, block: Vec<u8>) -> Option<Record> {
    let mut found = match word {
        "file" => Ok(block),
        "fault" => Err(parse_fault(&block)),
        _ => return None,
    };
    let subject = match path.strip_suffix('/') {
        None if path == "the kept game" => Subject::KeptGame,
        Some("the answer") => Subject::Answer,
        Some(name) if name.starts_with("the rule ") => {
            // Its first line says where it was found.
            if let Ok(bytes) = &mut found {
                bytes.drain(..=bytes.iter().position(|&byte| byte == b'\n')?);
            }
            Subject::Rule(name["the rule ".len()..].into())
        }
        Some(glob) if found.is_ok() => Subject::Listing(glob.into()),
        _ => Subject::File(path.into()),
    };
    Some(Record { subject, found })
}

fn parse_fault(block: &[u8]) -> FileError {
    match String::from_utf8_lossy(block).trim_end() {
        "there is no such file" => FileError::Missing,
        "it is a folder" => FileError::Folder,
        reason => FileError::Other(reason.into()),
    }
}

/// The lines are `LINE:COLUMN` or `-`, the reason, and perhaps some advice.
fn parse_refusal(block: &[u8]) -> Option<Refusal> {
    let mut lines = str::from_utf8(block).ok()?.lines();
    let place = match lines.next()?.split_once(':') {
        Some((line, column)) => Some((line.parse().ok()?, column.parse().ok()?)),
        None => None,
    };
    Some(Refusal { place, reason: lines.next()?.into(), advice: lines.next().map(String::from) })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::model::testing::seeded(200))]

        #[test]
        fn an_entry_comes_back_and_its_input_is_only_text(
            input in "[ -~é\x1b\r\n\u{202e}]*",
            output in r"([>\\|:= a]*\n)*",
            name in "\\PC*",
            bytes: Vec<u8>,
            text: String,
        ) {
            let refusal = Refusal { place: Some((3, 4)), reason: "no".into(), advice: None };
            let records = vec![
                Record { subject: Subject::File(name.clone()), found: Ok(bytes) },
                Record { subject: Subject::Listing(name.clone()), found: Err(FileError::Folder) },
                Record { subject: Subject::KeptGame, found: Err(FileError::Missing) },
                Record { subject: Subject::Rule(name.clone()), found: Err(FileError::Refused(refusal)) },
            ];
            let results = vec![r#"{"ok":true}"#.into()];
            let items = vec![
                Item::Earlier(Earlier { part: Part::Name(name), text }),
                Item::Entry(Entry { input, silent: false, output, results, records }),
            ];
            let mut text = version_line();
            items.iter().for_each(|item| item.write(&mut text));
            prop_assert!(text.split('\n').all(|line| !line.contains(is_control)));
            prop_assert_eq!(parse(&text), Ok(Transcript { version: VERSION, items }));
        }
    }

    #[test]
    fn a_later_version_is_refused_as_that() {
        let error = parse(&format!(">version {}", VERSION + 1)).unwrap_err();
        assert!(error.to_string().ends_with("from a later release"), "{error}");
    }
}
