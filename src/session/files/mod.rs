//! The session's only way to the file system.
//!
//! It notes what it finds there as [`FileRecord`]s. A transcript carries them, and a replay is answered
//! from them and writes only to a scratch folder, so it comes out the same on any machine.

mod kept;
mod listing;
mod replace;
mod rules;
mod sandbox;
mod stream;

use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::path::{Path, PathBuf, is_separator};
use std::sync::Arc;

use same_file::Handle;

pub use self::kept::{KEPT_GAME, write_kept_game};
pub use self::rules::RuleFolders;
use self::sandbox::Sandbox;
pub use self::stream::Stream;
use crate::base::control::Monitor;
use crate::base::limits;

/// Why a file could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("there is no such file")]
    Missing,
    #[error("it is a folder")]
    Folder,
    /// The wait for the other end of a pipe was given up.
    #[error("interrupted")]
    Interrupted,
    #[error("{0}")]
    Other(String),
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Self::Missing,
            ErrorKind::IsADirectory => Self::Folder,
            ErrorKind::StorageFull => Self::Other("the disk is full".into()),
            _ => {
                let message = error.to_string().to_lowercase();
                Self::Other(message.split(" (os error").next().unwrap_or_default().into())
            }
        }
    }
}

/// What a command found at a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileRecord {
    pub path: String,
    pub found: Result<Vec<u8>, FileError>,
}

pub struct Files {
    home: Option<PathBuf>,
    /// Where a game is kept between sessions.
    pub kept_game: Option<PathBuf>,
    pub rule_folders: RuleFolders,
    monitor: Arc<dyn Monitor>,
    /// Stands in for the disk during a replay.
    sandbox: Option<Sandbox>,
    /// The transcript that is being recorded, which nothing else may replace.
    recording: Option<Handle>,
    records: Vec<FileRecord>,
}

impl Files {
    pub fn new(home: Option<PathBuf>, monitor: Arc<dyn Monitor>) -> Self {
        Self {
            home,
            kept_game: None,
            rule_folders: RuleFolders::default(),
            monitor,
            sandbox: None,
            recording: None,
            records: Vec::new(),
        }
    }

    pub fn begin_replay(&mut self, folder: &Path) {
        self.sandbox = Some(Sandbox::new(folder));
    }

    /// Sets what the next line of a replay will find, in order.
    pub fn give(&mut self, records: Vec<FileRecord>) {
        if let Some(sandbox) = &mut self.sandbox {
            sandbox.give(records);
        }
    }

    /// What has been found since the last call.
    pub fn take_records(&mut self) -> Vec<FileRecord> {
        std::mem::take(&mut self.records)
    }

    /// Has the transcript carry some text that is no file's.
    pub fn remember(&mut self, name: &str, text: String) {
        self.records.push(FileRecord { path: name.into(), found: Ok(text.into_bytes()) });
    }

    /// In a replay, the text that was remembered here.
    pub fn recall(&mut self, name: &str) -> Option<String> {
        let bytes = self.sandbox.as_mut()?.take_given(name, |_| true)?.ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn expand(&self, path: &str) -> PathBuf {
        let in_home =
            path.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(is_separator));
        match in_home.zip(self.home.as_ref()) {
            Some((rest, home)) => home.join(rest.trim_start_matches(is_separator)),
            None => path.into(),
        }
    }

    /// Opens a file. If `path` also names something built in, a replay does not look on the disk.
    pub fn open(&mut self, path: &str, is_built_in: bool) -> Result<Box<dyn Read>, FileError> {
        let mut real = self.expand(path);
        if let Some(sandbox) = &mut self.sandbox {
            if let Some(found) = sandbox.take_given(path, |_| true) {
                return Ok(Box::new(Cursor::new(found?)));
            }
            real = sandbox.source(&real, is_built_in)?;
        } else if path == "-" && !real.exists() {
            real = "/dev/stdin".into();
        }
        self.open_as(path, &real, is_built_in)
    }

    /// Opens the file at `real`, and notes what it finds under `path`.
    fn open_as(
        &mut self,
        path: &str,
        real: &Path,
        is_built_in: bool,
    ) -> Result<Box<dyn Read>, FileError> {
        match self.read_start(real) {
            Ok((start, rest)) if start.len() as u64 > limits::ATTACHMENT_BYTES => {
                Ok(Box::new(Cursor::new(start).chain(rest)))
            }
            Ok((whole, _)) => {
                self.records.push(FileRecord { path: path.into(), found: Ok(whole.clone()) });
                Ok(Box::new(Cursor::new(whole)))
            }
            Err(error) => {
                let error = if real.is_dir() { FileError::Folder } else { error.into() };
                let is_usual =
                    is_built_in && matches!(error, FileError::Missing | FileError::Folder);
                Err(if is_usual { error } else { self.note(path, error) })
            }
        }
    }

    /// Reads one byte more than a transcript would carry, and gives the rest of the file too.
    fn read_start(&self, path: &Path) -> io::Result<(Vec<u8>, Stream)> {
        let mut file = Stream::open(path, &self.monitor)?;
        let mut start = Vec::new();
        (&mut file).take(limits::ATTACHMENT_BYTES + 1).read_to_end(&mut start)?;
        Ok((start, file))
    }

    /// Notes an error for the transcript, unless it is only the sign of an interrupt.
    fn note(&mut self, path: &str, error: FileError) -> FileError {
        if self.monitor.interrupted() {
            return FileError::Interrupted;
        }
        self.records.push(FileRecord { path: path.into(), found: Err(error.clone()) });
        error
    }

    /// Notes an error in the words that suit a write.
    fn note_writing(&mut self, path: &str, error: FileError) -> FileError {
        match error {
            FileError::Missing => {
                self.note(path, FileError::Other("its folder does not exist".into()))
            }
            error => self.note(path, error),
        }
    }

    /// Where a write to `path` really goes.
    fn target(&mut self, path: &str) -> Result<PathBuf, FileError> {
        let real = self.expand(path);
        if let Some(sandbox) = &mut self.sandbox
            && let Some(Err(error)) = sandbox.take_given(path, |record| record.found.is_err())
        {
            return Err(error);
        }
        // `Path` drops a final `/` or `/.`, and a file would be made in the folder's place.
        if matches!(path.rsplit(is_separator).next(), Some("" | "." | "..")) {
            return Err(FileError::Other("it names a folder; add a file's name".into()));
        }
        match &mut self.sandbox {
            Some(sandbox) => Ok(sandbox.target(&real)?),
            None => Ok(real),
        }
    }

    /// Starts a transcript. It may replace a file whose start `is_transcript`, but no other.
    pub fn begin_recording(
        &mut self,
        path: &str,
        is_transcript: fn(&str) -> bool,
    ) -> Result<Stream, FileError> {
        let stream = self.target(path).and_then(|target| {
            if let Some(stream) = Stream::unless_replaceable(&target, &self.monitor)? {
                return Ok(stream);
            }
            if target.exists() && !is_transcript(&self.first_lines(&target)?) {
                return Err(FileError::Other("it exists and is not a transcript".into()));
            }
            let file = File::create(target)?;
            self.recording = Some(Handle::from_file(file.try_clone()?)?);
            Ok(Stream::new(file, &self.monitor))
        });
        stream.map_err(|error| self.note_writing(path, error))
    }

    pub fn end_recording(&mut self) {
        self.recording = None;
    }

    /// A file's text, or as many whole lines as there are in its start.
    fn first_lines(&self, path: &Path) -> io::Result<String> {
        let (mut start, _) = self.read_start(path)?;
        let last_ending = start.iter().rposition(|&byte| byte == b'\n');
        if let Some(end) = last_ending.filter(|_| start.len() as u64 > limits::ATTACHMENT_BYTES) {
            start.truncate(end);
        }
        Ok(String::from_utf8_lossy(&start).into_owned())
    }

    /// Replaces a file with what `write` writes, whole or not at all. The outer error is the file's
    /// and the inner one is `write`'s own.
    pub fn replace<E>(
        &mut self,
        path: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<Result<(), E>>,
    ) -> Result<Result<(), E>, FileError> {
        let written = self.target(path).and_then(|target| {
            if let Some(mut stream) = Stream::unless_replaceable(&target, &self.monitor)? {
                return Ok(write(&mut stream)?);
            }
            if self.recording.is_some() && Handle::from_path(&target).ok() == self.recording {
                return Err(FileError::Other("it is the transcript that is being recorded".into()));
            }
            Ok(replace::write_whole(&target, write)?)
        });
        written.map_err(|error| self.note_writing(path, error))
    }
}

/// `path`, then each path that it leads to as a symbolic link, whether or not a file is there.
fn link_chain(path: &Path) -> io::Result<Vec<PathBuf>> {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let chain: Vec<_> = std::iter::successors(Some(path.into()), follow).take(MOST_LINKS).collect();
    if chain.len() == MOST_LINKS {
        return Err(io::Error::other("its links go round in a circle"));
    }
    Ok(chain)
}
