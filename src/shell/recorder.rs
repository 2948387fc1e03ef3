//! Writes a transcript as the session goes.
//!
//! A line is written as it was typed if replaying it would do the same again. Otherwise each of its
//! commands is written on a line of its own, as it really happened.

use std::fs::File;
use std::io::Write;

use crate::files::Fault;
use crate::limits;
use crate::transcript::Entry;

#[derive(Default)]
pub struct Recorder {
    file: Option<File>,
    /// The line in progress, while it can still be written as typed.
    line: Option<String>,
    /// Its commands so far.
    pending: Vec<Entry>,
    /// Every change so far, as silent entries: a recording that begins late starts with these.
    journal: String,
    journal_full: bool,
    fault: Option<Fault>,
}

impl Recorder {
    pub fn is_on(&self) -> bool {
        self.file.is_some()
    }

    pub fn can_start(&self) -> bool {
        !self.journal_full
    }

    pub fn start(&mut self, mut file: File) -> Result<(), Fault> {
        file.write_all(self.journal.as_bytes())?;
        self.stop();
        self.file = Some(file);
        Ok(())
    }

    pub fn stop(&mut self) {
        self.split_line();
        self.file = None;
    }

    /// Why the recording has ended by itself, if it just has.
    pub fn take_fault(&mut self) -> Option<Fault> {
        self.fault.take()
    }

    pub fn begin_line(&mut self, line: &str) {
        self.line = self.is_on().then(|| line.into());
    }

    /// Gives up on writing the present line as typed.
    pub fn split_line(&mut self) {
        self.line = None;
        std::mem::take(&mut self.pending).iter().for_each(|entry| self.write(entry));
    }

    pub fn end_line(&mut self) {
        let Some(input) = self.line.take() else { return };
        let mut whole = Entry { input, ..Entry::default() };
        for entry in std::mem::take(&mut self.pending) {
            whole.output += &entry.output;
            whole.facts.extend(entry.facts);
        }
        self.write(&whole);
    }

    /// Adds one command. `lasts` says whether later commands could depend on it.
    pub fn add(&mut self, mut entry: Entry, lasts: bool) {
        if lasts && !self.journal_full {
            entry.silent = true;
            entry.write(&mut self.journal);
            entry.silent = false;
            if self.journal.len() > limits::JOURNAL_BYTES {
                (self.journal, self.journal_full) = (String::new(), true);
            }
        }
        if self.line.is_some() { self.pending.push(entry) } else { self.write(&entry) }
    }

    fn write(&mut self, entry: &Entry) {
        let Some(file) = &mut self.file else { return };
        let mut text = String::new();
        entry.write(&mut text);
        let length = file.metadata().map(|metadata| metadata.len());
        if let Err(error) = file.write_all(text.as_bytes()) {
            // Without the half entry, the transcript still replays.
            _ = length.and_then(|length| file.set_len(length));
            (self.file, self.fault) = (None, Some(error.into()));
        }
    }
}
