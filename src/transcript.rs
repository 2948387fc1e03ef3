//! The transcript format, written and read. `docs/scripting.md` describes it to users.
//!
//! | A line that starts | Is |
//! |---|---|
//! | `> ` | input |
//! | `>: ` | input from before the recording began; its output is not shown |
//! | `>file PATH` | a file that the input above read; its lines follow, each behind `>|` |
//! | `>fault PATH` | a file that could not be read or written; the reason follows behind `>|` |
//! | `\` | output that itself starts with `>` or `\` |
//! | anything else | output |

use std::borrow::Cow;
use std::fmt::Write;

use crate::files::{Fact, Fault};

/// A transcript with a line that is out of place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: expected {expected}")]
pub struct TranscriptError {
    line: usize,
    expected: &'static str,
}

/// Some input, and what came of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub input: String,
    pub silent: bool,
    pub output: String,
    pub facts: Vec<Fact>,
}

impl Entry {
    pub fn write(&self, text: &mut String) {
        for line in self.input.split('\n') {
            let prefix = if self.silent { ">:" } else { ">" };
            _ = writeln!(text, "{prefix}{}{line}", if line.is_empty() { "" } else { " " });
        }
        for line in self.output.lines().filter(|_| !self.silent) {
            _ = writeln!(text, "{}{line}", if line.starts_with(['>', '\\']) { "\\" } else { "" });
        }
        for Fact { path, found } in &self.facts {
            let reason = found.as_ref().err().map(|fault| format!("{fault}\n"));
            let kind = if reason.is_some() { "fault" } else { "file" };
            _ = writeln!(text, ">{kind} {}", escaped(path.as_bytes()));
            let bytes =
                reason.as_ref().map_or(found.as_deref().unwrap_or_default(), String::as_bytes);
            for line in bytes.split_inclusive(|&byte| byte == b'\n') {
                // A backslash at the end stands for a missing line ending.
                let (line, end) = line.strip_suffix(b"\n").map_or((line, "\\"), |line| (line, ""));
                _ = writeln!(text, ">|{}{end}", escaped(line));
            }
        }
    }
}

/// Printable ASCII as it is, and any other byte or a backslash as `\xNN`.
fn escaped(bytes: &[u8]) -> Cow<'_, str> {
    let is_plain = |byte: &u8| (b' '..=b'~').contains(byte) && *byte != b'\\';
    if bytes.iter().fold(true, |all, byte| all & is_plain(byte)) {
        return String::from_utf8_lossy(bytes);
    }
    let spelt = |byte: &u8| {
        if is_plain(byte) { char::from(*byte).to_string() } else { format!("\\x{byte:02x}") }
    };
    bytes.iter().map(spelt).collect::<String>().into()
}

fn unescaped(text: &str) -> Option<Vec<u8>> {
    let mut parts = text.split('\\');
    let mut bytes = Vec::from(parts.next()?);
    for part in parts {
        bytes.push(u8::from_str_radix(part.strip_prefix('x')?.get(..2)?, 16).ok()?);
        bytes.extend(&part.as_bytes()[3..]);
    }
    Some(bytes)
}

pub fn parse(text: &str) -> Result<Vec<Entry>, TranscriptError> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut lines = (1..).zip(text.trim_start_matches('\u{feff}').lines()).peekable();
    while let Some((number, line)) = lines.next() {
        let refuse = |expected| TranscriptError { line: number, expected };
        let (marker, rest) = line.split_once(' ').unwrap_or((line, ""));
        match (marker, entries.last_mut()) {
            (">" | ">:", _) => entries.push(Entry {
                input: rest.into(),
                silent: marker == ">:",
                ..Entry::default()
            }),
            (_, None) if line.trim().is_empty() => {}
            (_, None) => return Err(refuse("input behind `> `, as a transcript starts with")),
            (">file" | ">fault", Some(entry)) => {
                let path = unescaped(rest).and_then(|path| String::from_utf8(path).ok());
                let mut bytes = Vec::new();
                while let Some((line, data)) = lines.next_if(|(_, line)| line.starts_with(">|")) {
                    let (data, end) =
                        data[2..].strip_suffix('\\').map_or((&data[2..], "\n"), |data| (data, ""));
                    bytes.extend(
                        unescaped(data).ok_or(TranscriptError {
                            line,
                            expected: "`\\xNN` after a backslash",
                        })?,
                    );
                    bytes.extend(end.bytes());
                }
                let found = if marker == ">file" { Ok(bytes) } else { Err(fault(&bytes)) };
                entry.facts.push(Fact { path: path.ok_or(refuse("a path"))?, found });
            }
            _ if line.starts_with('>') => {
                return Err(refuse("a space after `>`, or `\\>` if this is output"));
            }
            (_, Some(entry)) => {
                _ = writeln!(entry.output, "{}", line.strip_prefix('\\').unwrap_or(line))
            }
        }
    }
    Ok(entries)
}

fn fault(reason: &[u8]) -> Fault {
    let reason = String::from_utf8_lossy(reason).trim_end().to_owned();
    [Fault::Missing, Fault::Folder]
        .into_iter()
        .find(|known| known.to_string() == reason)
        .unwrap_or(Fault::Other(reason))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn an_entry_comes_back(input in "[ -~é]*", output in r"([>\\|: a]*\n)*", path in "\\PC*", bytes: Vec<u8>) {
            let facts = vec![Fact { path: path.clone(), found: Ok(bytes) }, Fact { path, found: Err(Fault::Folder) }];
            let (entry, mut text) = (Entry { input, silent: false, output, facts }, String::new());
            entry.write(&mut text);
            prop_assert_eq!(parse(&text), Ok(vec![entry]));
        }
    }
}
