//! Writes a transcript as the session goes.
//!
//! A line is written as it was typed if replaying it would do the same again. Otherwise each of its
//! commands is written on a line of its own, as it really happened.

use super::{Entry, Item, text};
use crate::session::earlier::{Earlier, Part};
use crate::session::files::{FileError, Record, Stream};

/// A line is split into its commands once they have buffered this much, to limit memory.
const MOST_PENDING_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct Recorder {
    file: Option<Stream>,
    /// The current line, or the lines of a block. `None` once they cannot be written as typed.
    lines: Option<Vec<String>>,
    /// The commands of those lines that have run so far. `pending_bytes` is their approximate size.
    pending: Vec<Entry>,
    pending_bytes: usize,
    error: Option<FileError>,
}

impl Recorder {
    pub fn is_on(&self) -> bool {
        self.file.is_some()
    }

    /// Whether the present line is being written as the commands that it has run.
    pub fn is_split(&self) -> bool {
        self.is_on() && self.lines.is_none()
    }

    pub fn start(&mut self, mut file: Stream) -> Result<(), FileError> {
        file.write_whole(text::version_line().as_bytes())?;
        self.stop();
        self.file = Some(file);
        Ok(())
    }

    pub fn stop(&mut self) {
        self.split_line();
        self.file = None;
    }

    /// Takes the write error that stopped the recording, if there was one.
    pub fn take_error(&mut self) -> Option<FileError> {
        self.error.take()
    }

    pub fn begin_line(&mut self, line: &str) {
        self.begin_lines(Vec::from_iter(self.is_on().then(|| line.into())));
    }

    pub fn begin_lines(&mut self, lines: Vec<String>) {
        self.lines = self.is_on().then_some(lines);
        self.pending_bytes = 0;
    }

    /// Gives up on writing the present line as typed.
    pub fn split_line(&mut self) {
        self.lines = None;
        for entry in std::mem::take(&mut self.pending) {
            if !entry.input.is_empty() {
                self.write(Item::Entry(entry));
            }
        }
    }

    pub fn end_line(&mut self) {
        let Some(mut lines) = self.lines.take() else { return };
        let mut whole = Entry::of(lines.pop().unwrap_or_default());
        for input in lines {
            self.write(Item::Entry(Entry::of(input)));
        }
        for entry in std::mem::take(&mut self.pending) {
            whole.output += &entry.output;
            whole.results.extend(entry.results);
            whole.records.extend(entry.records);
        }
        self.write(Item::Entry(whole));
    }

    /// Adds one command.
    pub fn add(&mut self, entry: Entry) {
        if self.lines.is_none() {
            return self.write(Item::Entry(entry));
        }
        let files = entry.records.iter().flat_map(|record| &record.found).map(Vec::len);
        let texts = entry.results.iter().chain([&entry.input, &entry.output]).map(String::len);
        self.pending_bytes += size_of::<Entry>() + files.chain(texts).sum::<usize>();
        self.pending.push(entry);
        if self.pending_bytes > MOST_PENDING_BYTES {
            self.split_line();
        }
    }

    /// Adds what a `for` or `if` line printed or read. Not needed once the block has been split.
    pub fn add_unless_split(&mut self, output: String, records: Vec<Record>) {
        if self.lines.is_some() && !(output.is_empty() && records.is_empty()) {
            self.add(Entry { output, records, ..Entry::default() });
        }
    }

    /// Adds parts of the session from before the recording, above the line in progress.
    pub fn add_earlier(&mut self, parts: Vec<Earlier>) {
        for earlier in parts {
            // Restoring the state above this line would change the results of its earlier commands.
            let is_state = matches!(earlier.part, Part::World | Part::Labels);
            if is_state && self.pending.iter().any(|entry| !entry.results.is_empty()) {
                self.split_line();
            }
            self.write(Item::Earlier(earlier));
        }
    }

    fn write(&mut self, item: Item) {
        let Some(file) = &mut self.file else { return };
        let mut text = String::new();
        item.write(&mut text);
        // A failed write is rolled back, so the transcript still replays.
        if let Err(error) = file.write_whole(text.as_bytes()) {
            self.file = None;
            self.error = Some(error.into());
        }
    }
}
