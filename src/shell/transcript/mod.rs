//! Transcripts: recordings of a session's input and output, which can be replayed.
//!
//! A transcript "carries" a file when it includes a copy, so that a replay does not need the
//! original. [`text`] is the file format, and `docs/transcripts.md` describes it.

pub mod recorder;
pub mod replay;
pub mod text;

use crate::session::earlier::Earlier;
use crate::session::files::Record;

pub const VERSION: u32 = 3;

#[derive(Debug, PartialEq, Eq)]
pub struct Transcript {
    pub version: u32,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Entry(Entry),
    /// A part of the session from before the recording, which the entries below it need.
    Earlier(Earlier),
}

/// One line of input and its results.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub input: String,
    /// Whether it only sets things up, so that its output is neither kept nor compared.
    pub silent: bool,
    pub output: String,
    /// A line of JSON for each command. Versions 1 and 2 have none.
    pub results: Vec<String>,
    pub records: Vec<Record>,
}

impl Entry {
    pub fn of(input: String) -> Self {
        Self { input, ..Self::default() }
    }
}

/// Whether a line of output is the status line, whose format is stable across releases.
fn is_status(line: &str) -> bool {
    line.starts_with("gen ") && line.contains("  pop ")
}
