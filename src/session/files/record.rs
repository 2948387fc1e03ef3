//! Records of what commands read from outside the session, such as files and folder listings.
//!
//! A transcript "carries" a record when it includes a copy of the data. A replay then uses that
//! copy instead of the disk.

use super::{FileError, Files};
use crate::base::limits;

/// What a command has looked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    File(String),
    /// The names in a folder, or those that a glob matches.
    Listing(String),
    /// The file of the rule with this name.
    Rule(String),
    KeptGame,
    /// The answer of `parent` or `search`, so that a replay need not search again.
    Answer,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub subject: Subject,
    pub found: Result<Vec<u8>, FileError>,
}

/// The records of the running command. They are kept only while a transcript is being written.
#[derive(Default)]
pub struct Records {
    list: Vec<Record>,
    bytes: usize,
}

impl Files {
    /// Takes the records made since the last call.
    pub fn take_records(&mut self) -> Vec<Record> {
        self.records.as_mut().map(|records| std::mem::take(records).list).unwrap_or_default()
    }

    /// Adds a record for the transcript to carry.
    pub fn carry(&mut self, subject: Subject, found: Result<&[u8], FileError>) {
        let Some(records) = &mut self.records else { return };
        let length = found.as_ref().map_or(0, |bytes| bytes.len());
        // Over the size limit, a file is left out, and a replay looks for it on disk.
        if matches!(subject, Subject::File(_)) && records.bytes + length > limits::CARRIED_BYTES {
            return;
        }
        records.bytes += length;
        records.list.push(Record { subject, found: found.map(Vec::from) });
    }

    /// How many records there are, for [`Self::withdraw`].
    pub fn record_count(&self) -> usize {
        self.records.as_ref().map_or(0, |records| records.list.len())
    }

    /// Replaces all but the first `count` records with the reason why `subject` was refused. A file
    /// that was opened by mistake may be private, and a replay needs only to fail in the same way.
    pub fn withdraw(&mut self, count: usize, subject: Subject, reason: FileError) {
        let Some(records) = &mut self.records else { return };
        let withdrawn = records.list.drain(count..).flat_map(|record| record.found);
        records.bytes -= withdrawn.map(|bytes| bytes.len()).sum::<usize>();
        self.carry(subject, Err(reason));
    }

    /// In a replay, what was found when the transcript was recorded.
    pub fn recall(&mut self, subject: &Subject) -> Option<Result<Vec<u8>, FileError>> {
        self.sandbox.as_mut()?.take_given(subject, |_| true)
    }

    /// In a replay, why a write failed when the transcript was recorded, if it did.
    pub(super) fn recall_fault(&mut self, subject: &Subject) -> Result<(), FileError> {
        let sandbox = self.sandbox.as_mut();
        let fault = sandbox.and_then(|sandbox| sandbox.take_given(subject, Result::is_err));
        fault.transpose().map(drop)
    }

    /// Records `error` and returns it. After an interrupt, just returns `Interrupted`.
    pub(super) fn carry_fault(&mut self, subject: Subject, error: FileError) -> FileError {
        if self.monitor.interrupted() {
            return FileError::Interrupted;
        }
        self.carry(subject, Err(error.clone()));
        error
    }
}
