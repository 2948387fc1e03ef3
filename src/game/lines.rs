//! Reads a file in which each line is a key and its values, as a saved game and the record are.

use std::ops::RangeInclusive;

use super::GameError;
use crate::base::control::Halt;
use crate::base::words::{LONGEST_PHRASE, abridged, listed};
use crate::format::{GAME_HEADING, Line};

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("this is not a saved game, which would begin `{GAME_HEADING}`")]
    NotAGame,
    #[error("it is of version {0}, from a later lifesh")]
    Newer(u64),
    #[error("expected {expected}, found `{}`", abridged(.found, LONGEST_PHRASE))]
    Expected { expected: String, found: String },
    #[error("the file ends too soon: expected {0}")]
    CutShort(String),
    #[error("the referee refuses this: {0}")]
    Referee(#[from] GameError),
    #[error(transparent)]
    Halt(#[from] Halt),
}

#[derive(Debug)]
pub struct LineError {
    pub line: u64,
    pub fault: Fault,
}

pub struct Reader<'a> {
    /// The lines that are still to be read.
    lines: &'a [Line],
    line: u64,
    /// What is left of the present line, last word first.
    pub words: Vec<&'a str>,
}

/// Reads all of `lines`, which has no blank lines or comments, up to a last line that says `end`.
pub fn read<T>(
    lines: &[Line],
    contents: impl FnOnce(&mut Reader<'_>) -> Result<T, Fault>,
) -> Result<T, LineError> {
    let mut reader = Reader { lines, line: 1, words: Vec::new() };
    let result = contents(&mut reader).and_then(|value| reader.end().map(|()| value));
    result.map_err(|fault| LineError { line: reader.line, fault })
}

impl Reader<'_> {
    fn end(&mut self) -> Result<(), Fault> {
        self.begin("end")?;
        self.end_line()?;
        match self.lines.first() {
            Some(line) => Err(self.wrong_line(line, "nothing after `end`")),
            None => Ok(()),
        }
    }

    /// The number of the format's version, which must be no later than `latest`.
    pub fn version(&mut self, latest: u64) -> Result<(), Fault> {
        let version = self.number(1..=u64::MAX)?;
        if version > latest { Err(Fault::Newer(version)) } else { Ok(()) }
    }

    /// Moves on to the next line if it starts with `name`.
    pub fn begins(&mut self, name: &str) -> Result<bool, Fault> {
        self.end_line()?;
        let Some((line, later)) = self.lines.split_first() else { return Ok(false) };
        let mut words = line.text.split_whitespace();
        if !name.split(' ').all(|part| words.next() == Some(part)) {
            return Ok(false);
        }
        self.lines = later;
        self.line = line.number;
        self.words = words.rev().collect();
        Ok(true)
    }

    pub fn begin(&mut self, name: &str) -> Result<(), Fault> {
        if self.begins(name)? {
            return Ok(());
        }
        match self.lines.first() {
            Some(line) => Err(self.wrong_line(line, &format!("`{name}`"))),
            None => Err(Fault::CutShort(format!("`{name}`"))),
        }
    }

    fn wrong_line(&mut self, line: &Line, expected: &str) -> Fault {
        self.line = line.number;
        Fault::Expected { expected: expected.into(), found: line.text.trim().into() }
    }

    fn end_line(&mut self) -> Result<(), Fault> {
        match self.words.pop() {
            Some(word) => {
                Err(Fault::Expected { expected: "the line's end".into(), found: word.into() })
            }
            None => Ok(()),
        }
    }

    pub fn word<T>(
        &mut self,
        expected: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        let word = self.words.pop().ok_or_else(|| Fault::CutShort(expected.into()))?;
        read(word).ok_or_else(|| Fault::Expected { expected: expected.into(), found: word.into() })
    }

    pub fn choice<T: Copy>(&mut self, names: &[(&str, T)]) -> Result<T, Fault> {
        let expected = listed(names.iter().map(|(name, _)| format!("`{name}`")), "or");
        let find = |word: &str| names.iter().find(|(name, _)| *name == word).map(|named| named.1);
        self.word(&expected, find)
    }

    pub fn number(&mut self, range: RangeInclusive<u64>) -> Result<u64, Fault> {
        let expected = match (range.start(), *range.end()) {
            (least, u64::MAX) => format!("a number from {least} up"),
            (least, most) => format!("a number from {least} to {most}"),
        };
        self.word(&expected, |word| word.parse().ok().filter(|number| range.contains(number)))
    }

    pub fn named_number(&mut self, name: &str, range: RangeInclusive<u64>) -> Result<u64, Fault> {
        self.begin(name)?;
        self.number(range)
    }
}
