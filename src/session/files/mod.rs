//! The session's only way to the file system.
//!
//! It logs what it reads as [`Record`]s, which a transcript stores. A replay reads from those and
//! writes only to a scratch folder, so it gives the same result on any machine.

mod contents;
mod kept;
mod listing;
mod record;
mod replace;
mod rules;
mod sandbox;
mod stream;

use std::convert::Infallible;
use std::fs::{File, TryLockError};
use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::path::{Path, PathBuf, is_separator};
use std::sync::Arc;

pub use self::contents::{Contents, POPULATIONS_HEADING};
pub use self::kept::{KEPT_GAME, first_free, lock_folder, older_game, write_kept_game};
pub use self::listing::is_clutter;
use self::record::Records;
pub use self::record::{Record, Subject};
pub use self::replace::write_whole;
pub use self::rules::RuleFolders;
use self::sandbox::Sandbox;
pub use self::stream::Stream;
use crate::base::control::{Control, Monitor};
use crate::base::limits;
use crate::format::Refusal;

/// Why a file could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("there is no such file")]
    Missing,
    #[error("it is a folder")]
    Folder,
    /// Waiting for the other end of a pipe was interrupted.
    #[error("interrupted")]
    Interrupted,
    #[error("it exists and is not {0}; add `replace` to write over it")]
    OtherKind(Contents),
    /// In a replay: the transcript says that what is in the file was refused.
    #[error("{}", .0.reason)]
    Refused(Refusal),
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

pub struct Files {
    home: Option<PathBuf>,
    /// Where a game is kept between sessions.
    pub kept_game: Option<PathBuf>,
    pub rule_folders: RuleFolders,
    monitor: Arc<dyn Monitor>,
    /// Stands in for the disk during a replay.
    sandbox: Option<Sandbox>,
    /// None unless a transcript is being recorded.
    records: Option<Records>,
}

impl Files {
    pub fn new(home: Option<PathBuf>, monitor: Arc<dyn Monitor>) -> Self {
        Self {
            home,
            kept_game: None,
            rule_folders: RuleFolders::default(),
            monitor,
            sandbox: None,
            records: None,
        }
    }

    pub fn begin_replay(&mut self, folder: &Path) {
        self.sandbox = Some(Sandbox::new(folder));
    }

    /// Sets the records that the next line of a replay will read, in order.
    pub fn give(&mut self, records: Vec<Record>) {
        if let Some(sandbox) = &mut self.sandbox {
            sandbox.give(records);
        }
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
        let subject = Subject::File(path.into());
        if let Some(found) = self.recall(&subject) {
            return Ok(Box::new(Cursor::new(found?)));
        }
        let mut real = self.expand(path);
        if let Some(sandbox) = &self.sandbox {
            real = sandbox.source(&real, is_built_in)?;
        } else if path == "-" && !real.exists() {
            real = "/dev/stdin".into();
        }
        self.open_as(subject, &real, is_built_in)
    }

    /// Opens the file at `real`, and stores it in the transcript as `subject`.
    fn open_as(
        &mut self,
        subject: Subject,
        real: &Path,
        is_built_in: bool,
    ) -> Result<Box<dyn Read>, FileError> {
        match self.read_start(real) {
            Ok((start, rest)) if start.len() as u64 > limits::ATTACHMENT_BYTES => {
                Ok(Box::new(Cursor::new(start).chain(rest)))
            }
            Ok((whole, _)) => {
                self.carry(subject, Ok(&whole));
                Ok(Box::new(Cursor::new(whole)))
            }
            Err(error) => {
                let error = if real.is_dir() { FileError::Folder } else { error.into() };
                let is_usual =
                    is_built_in && matches!(error, FileError::Missing | FileError::Folder);
                Err(if is_usual { error } else { self.carry_fault(subject, error) })
            }
        }
    }

    /// Reads one byte more than a transcript can store. Returns those bytes and the open stream.
    fn read_start(&self, path: &Path) -> io::Result<(Vec<u8>, Stream)> {
        let mut file = Stream::open(path, &self.monitor)?;
        let mut start = Vec::new();
        (&mut file).take(limits::ATTACHMENT_BYTES + 1).read_to_end(&mut start)?;
        Ok((start, file))
    }

    /// Stores a write error in the transcript, rewording "no such file" as a missing folder.
    fn carry_write_fault(&mut self, path: &str, error: FileError) -> FileError {
        let error = match error {
            FileError::Missing => FileError::Other("its folder does not exist".into()),
            error => error,
        };
        self.carry_fault(Subject::File(path.into()), error)
    }

    /// Where a write to `path` really goes.
    fn target(&mut self, path: &str) -> Result<PathBuf, FileError> {
        let real = self.expand(path);
        self.recall_fault(&Subject::File(path.into()))?;
        // `Path` drops a final `/` or `/.`, and a file would be made in the folder's place.
        if matches!(path.rsplit(is_separator).next(), Some("" | "." | "..")) {
            return Err(FileError::Other("it names a folder; add a file's name".into()));
        }
        match &mut self.sandbox {
            Some(sandbox) => Ok(sandbox.target(&real)?),
            None => Ok(real),
        }
    }

    /// Makes a folder, unless it is there. A replay makes its folders as it needs them.
    pub fn make_folder(&mut self, path: &str) -> Result<(), FileError> {
        let made = match self.sandbox {
            Some(_) => self.recall_fault(&Subject::File(path.into())),
            None => std::fs::create_dir_all(self.expand(path)).map_err(FileError::from),
        };
        made.map_err(|error| self.carry_write_fault(path, error))
    }

    /// Starts a transcript. An existing file is replaced only if `is_transcript` accepts its start.
    pub fn begin_recording(
        &mut self,
        path: &str,
        is_transcript: fn(&str) -> bool,
    ) -> Result<Stream, FileError> {
        let stream = self.target(path).and_then(|target| {
            if let Some(stream) = Stream::unless_replaceable(&target, &self.monitor)? {
                return Ok(stream);
            }
            // It is emptied only once it is known to be a transcript that no shell is writing.
            let file = File::options().append(true).create(true).open(&target)?;
            if !is_transcript(&self.first_lines(&target)?) {
                return Err(FileError::Other("it exists and is not a transcript".into()));
            }
            lock_against_recording(&file)?;
            file.set_len(0)?;
            Ok(Stream::new(file, &self.monitor))
        });
        stream.map_err(|error| self.carry_write_fault(path, error))
    }

    /// Starts or stops keeping the [`Record`]s that a transcript needs.
    pub fn keep_records(&mut self, keeps: bool) {
        self.records = keeps.then(Records::default);
    }

    /// A file's text. For a large file, only the whole lines at its start.
    fn first_lines(&self, path: &Path) -> io::Result<String> {
        let (mut start, _) = self.read_start(path)?;
        let last_ending = start.iter().rposition(|&byte| byte == b'\n');
        if let Some(end) = last_ending.filter(|_| start.len() as u64 > limits::ATTACHMENT_BYTES) {
            start.truncate(end);
        }
        Ok(String::from_utf8_lossy(&start).into_owned())
    }

    /// Atomically replaces a file with what `write` writes. The outer error is the file's and the
    /// inner one is `write`'s. If `only` is given, an existing file must be of that kind.
    pub fn replace<E>(
        &mut self,
        path: &str,
        only: Option<Contents>,
        control: &Control,
        write: impl FnOnce(&mut dyn Write) -> io::Result<Result<(), E>>,
    ) -> Result<Result<(), E>, FileError> {
        let written = self.target(path).and_then(|target| {
            if let Some(mut stream) = Stream::unless_replaceable(&target, &self.monitor)? {
                return Ok(write(&mut stream)?);
            }
            File::open(&target).map_or(Ok(()), |old| lock_against_recording(&old))?;
            if let Some(contents) = only.filter(|_| target.exists())
                && !contents.may_replace(&self.read_start(&target)?.0, control)
            {
                return Err(FileError::OtherKind(contents));
            }
            Ok(write_whole(&target, write)?)
        });
        written.map_err(|error| self.carry_write_fault(path, error))
    }
}

/// Atomically replaces a file with `text`, unless a shell is recording to it.
pub fn replace_with_text(path: &Path, text: &str) -> io::Result<()> {
    if let Ok(old) = File::open(path) {
        lock_against_recording(&old).map_err(io::Error::other)?;
    }
    let write = |file: &mut dyn Write| file.write_all(text.as_bytes()).map(Ok::<_, Infallible>);
    write_whole(path, write).map(drop)
}

/// Locks a file for as long as it is open. A shell holds this lock on the transcript that it records.
fn lock_against_recording(file: &File) -> Result<(), FileError> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(FileError::Other("it is a transcript that is being recorded".into()))
        }
        // Some file systems have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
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
