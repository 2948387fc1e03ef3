//! The transcript format, written and read. `docs/scripting.md` describes it to users.
//!
//! | A line that starts | Is |
//! |---|---|
//! | `>version N` | the first line; without it the version is 1 |
//! | `> ` | input |
//! | `>: ` | input from before the recording began; its output is not shown |
//! | `>\ `, `>:\ ` | the same two, for input with control characters, written as in a file |
//! | `>file PATH` | a file that the input above read; its lines follow, each behind `>|` |
//! | `>error PATH` | a file that could not be read or written; the reason follows behind `>|` |
//! | `\` | output that itself starts with `>` or `\` |
//! | anything else | output |

pub mod recorder;
pub mod replay;

use std::borrow::Cow;
use std::fmt::Write;
use std::iter::Peekable;

use crate::base::words::is_control;
use crate::session::files::{FileError, FileRecord};

/// Only a transcript of this version has to replay exactly. Raise it with the first change to
/// plain output after a release.
pub const VERSION: u32 = 2;

/// A transcript with a line that is out of place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: expected {expected}")]
pub struct TranscriptError {
    line: usize,
    expected: &'static str,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Transcript {
    /// None if there is no version line.
    pub version: Option<u32>,
    pub entries: Vec<Entry>,
}

/// One line of input, and what came of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub input: String,
    pub silent: bool,
    pub output: String,
    pub records: Vec<FileRecord>,
}

pub fn version_line(version: u32) -> String {
    format!(">version {version}\n")
}

impl Entry {
    pub fn write(&self, text: &mut String) {
        self.write_input(text);
        for line in self.output.lines().filter(|_| !self.silent) {
            let guard = if line.starts_with(['>', '\\']) { "\\" } else { "" };
            _ = writeln!(text, "{guard}{line}");
        }
        for FileRecord { path, found } in &self.records {
            match found {
                Ok(bytes) => write_block("file", path, bytes, text),
                Err(error) => write_block("fault", path, format!("{error}\n").as_bytes(), text),
            }
        }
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

fn write_block(kind: &str, path: &str, bytes: &[u8], text: &mut String) {
    _ = writeln!(text, ">{kind} {}", escaped(path.as_bytes()));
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

fn unescaped_text((line, text): Line<'_>) -> Result<String, TranscriptError> {
    String::from_utf8(unescaped((line, text))?)
        .map_err(|_| TranscriptError { line, expected: "UTF-8 text" })
}

pub fn parse(text: &str) -> Result<Transcript, TranscriptError> {
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    let mut lines = lines.skip_while(|(_, line)| line.trim().is_empty()).peekable();
    let version = lines.next_if(|(_, line)| line.starts_with(">version"));
    let version = version.map(parse_version).transpose()?;

    let mut entries: Vec<Entry> = Vec::new();
    while let Some((number, line)) = lines.next() {
        let refuse = |expected| Err(TranscriptError { line: number, expected });
        let (marker, rest) = line.split_once(' ').unwrap_or((line, ""));
        let silent = marker.starts_with(">:");
        match (marker, entries.last_mut()) {
            (">" | ">:", _) => {
                entries.push(Entry { input: rest.into(), silent, ..Entry::default() })
            }
            (">\\" | ">:\\", _) => {
                let input = unescaped_text((number, rest))?;
                entries.push(Entry { input, silent, ..Entry::default() });
            }
            (_, None) if line.trim().is_empty() => {}
            (_, None) => return refuse("input behind `> `, as a transcript starts with"),
            (">file" | ">fault", Some(entry)) => {
                let path = unescaped_text((number, rest))?;
                let bytes = parse_block(&mut lines)?;
                let found = if marker == ">file" { Ok(bytes) } else { Err(parse_fault(&bytes)) };
                entry.records.push(FileRecord { path, found });
            }
            _ if line.starts_with('>') => {
                return refuse("a space after `>`, or `\\>` if this is output");
            }
            (_, Some(entry)) => {
                _ = writeln!(entry.output, "{}", line.strip_prefix('\\').unwrap_or(line));
            }
        }
    }
    Ok(Transcript { version, entries })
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

fn parse_fault(reason: &[u8]) -> FileError {
    let reason = String::from_utf8_lossy(reason).trim_end().to_owned();
    [FileError::Missing, FileError::Folder]
        .into_iter()
        .find(|known| known.to_string() == reason)
        .unwrap_or(FileError::Other(reason))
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
            output in r"([>\\|: a]*\n)*",
            path in "\\PC*",
            bytes: Vec<u8>,
        ) {
            let file = FileRecord { path: path.clone(), found: Ok(bytes) };
            let error = FileRecord { path, found: Err(FileError::Folder) };
            let entry = Entry { input, silent: false, output, records: vec![file, error] };
            let mut text = version_line(VERSION);
            entry.write(&mut text);
            prop_assert!(text.split('\n').all(|line| !line.contains(is_control)));
            let expected = Transcript { version: Some(VERSION), entries: vec![entry] };
            prop_assert_eq!(parse(&text), Ok(expected));
        }
    }

    #[test]
    fn a_later_version_is_refused_as_that() {
        let error = parse(&version_line(VERSION + 1)).unwrap_err();
        assert!(error.to_string().ends_with("from a later release"), "{error}");
    }
}
