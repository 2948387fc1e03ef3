//! The session's only way to the file system.
//!
//! It notes what it finds there as [`Fact`]s. A transcript carries them, and a replay is answered
//! from them and writes only to a scratch folder, so it comes out the same on any machine.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("there is no such file")]
    Missing,
    #[error("it is a folder")]
    Folder,
    #[error("{0}")]
    Other(String),
}

impl From<io::Error> for Fault {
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
pub struct Fact {
    pub path: String,
    pub found: Result<Vec<u8>, Fault>,
}

struct Replay {
    /// The transcript's folder, for files that it names but does not carry.
    folder: PathBuf,
    given: Vec<Fact>,
    scratch: Option<tempfile::TempDir>,
    written: HashMap<PathBuf, PathBuf>,
}

pub struct Files {
    home: Option<PathBuf>,
    replay: Option<Replay>,
    learnt: Vec<Fact>,
}

impl Files {
    pub fn new(home: Option<PathBuf>) -> Self {
        Self { home, replay: None, learnt: Vec::new() }
    }

    pub fn begin_replay(&mut self, folder: &Path) {
        self.replay = Some(Replay {
            folder: folder.into(),
            given: Vec::new(),
            scratch: None,
            written: HashMap::new(),
        });
    }

    /// Sets what the next line of a replay will find, in order.
    pub fn give(&mut self, facts: Vec<Fact>) {
        if let Some(replay) = &mut self.replay {
            replay.given = facts;
        }
    }

    /// What has been found since the last call.
    pub fn take_facts(&mut self) -> Vec<Fact> {
        std::mem::take(&mut self.learnt)
    }

    fn expand(&self, path: &str) -> PathBuf {
        let in_home = path
            .strip_prefix('~')
            .filter(|rest| rest.is_empty() || rest.starts_with(std::path::is_separator));
        match in_home.zip(self.home.as_ref()) {
            Some((rest, home)) => home.join(rest.trim_start_matches(std::path::is_separator)),
            None => path.into(),
        }
    }

    fn take_given(
        &mut self,
        path: &str,
        wanted: impl Fn(&Fact) -> bool,
    ) -> Option<Result<Vec<u8>, Fault>> {
        let given = &mut self.replay.as_mut()?.given;
        let index = given.iter().position(|fact| fact.path == path && wanted(fact))?;
        Some(given.remove(index).found)
    }

    /// Opens a file. If `path` also names something built in, a replay does not look on the disk.
    pub fn open(&mut self, path: &str, is_built_in: bool) -> Result<Box<dyn Read>, Fault> {
        if let Some(found) = self.take_given(path, |_| true) {
            return Ok(Box::new(Cursor::new(found?)));
        }
        let mut real = self.expand(path);
        if let Some(replay) = &self.replay {
            real = match replay.written.get(&spelt_alike(&real)) {
                Some(scratch) => scratch.clone(),
                None if is_built_in => return Err(Fault::Missing),
                None => {
                    Some(replay.folder.join(&real)).filter(|beside| beside.exists()).unwrap_or(real)
                }
            };
        }
        let opened = (|| {
            let mut file = File::open(&real)?;
            let mut start = Vec::new();
            (&mut file).take(limits::ATTACHMENT_BYTES + 1).read_to_end(&mut start)?;
            Ok((start, file))
        })();
        let (start, rest) = opened.map_err(|error: io::Error| {
            let fault = if real.is_dir() { Fault::Folder } else { error.into() };
            if !is_built_in {
                self.learnt.push(Fact { path: path.into(), found: Err(fault.clone()) });
            }
            fault
        })?;
        if start.len() as u64 > limits::ATTACHMENT_BYTES {
            return Ok(Box::new(Cursor::new(start).chain(rest)));
        }
        self.learnt.push(Fact { path: path.into(), found: Ok(start.clone()) });
        Ok(Box::new(Cursor::new(start)))
    }

    /// Where a write to `path` really goes.
    fn target(&mut self, path: &str) -> Result<PathBuf, Fault> {
        if let Some(Err(fault)) = self.take_given(path, |fact| fact.found.is_err()) {
            return Err(fault);
        }
        let real = self.expand(path);
        let Some(replay) = &mut self.replay else { return Ok(real) };
        let scratch = match &mut replay.scratch {
            Some(scratch) => scratch,
            none => none.insert(tempfile::tempdir()?),
        };
        let fresh = scratch.path().join(replay.written.len().to_string());
        Ok(replay.written.entry(spelt_alike(&real)).or_insert(fresh).clone())
    }

    /// Notes a fault in writing, in the words that suit a write.
    fn failed(&mut self, path: &str, fault: Fault) -> Fault {
        let fault = if fault == Fault::Missing {
            Fault::Other("its folder does not exist".into())
        } else {
            fault
        };
        self.learnt.push(Fact { path: path.into(), found: Err(fault.clone()) });
        fault
    }

    /// Starts a transcript. It may replace another, but not a world or a script named by mistake.
    pub fn create_transcript(&mut self, path: &str) -> Result<File, Fault> {
        let file = self.target(path).and_then(|target| {
            let mut start = Vec::new();
            if target.is_file() {
                File::open(&target)?.take(4096).read_to_end(&mut start)?;
            }
            match String::from_utf8_lossy(&start)
                .trim_start_matches('\u{feff}')
                .trim_start()
                .chars()
                .next()
            {
                None | Some('>') => Ok(File::create(target)?),
                Some(_) => Err(Fault::Other("it exists and is not a transcript".into())),
            }
        });
        file.map_err(|fault| self.failed(path, fault))
    }

    /// Replaces a file with what `write` writes, whole or not at all. The outer error is the file's
    /// and the inner one is `write`'s own.
    pub fn replace<E>(
        &mut self,
        path: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<Result<(), E>>,
    ) -> Result<Result<(), E>, Fault> {
        let written = self.target(path).and_then(|target| Ok(write_whole(&target, write)?));
        written.map_err(|fault| self.failed(path, fault))
    }
}

/// One spelling for `a`, `./a` and its full path.
fn spelt_alike(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

fn write_whole<E>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<Result<(), E>>,
) -> io::Result<Result<(), E>> {
    match fs::metadata(path) {
        Ok(existing) if existing.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        // A device or a pipe must be written to, not replaced.
        Ok(existing) if !existing.is_file() => {
            return write(&mut File::options().write(true).open(path)?);
        }
        Ok(existing) if existing.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => {}
    }
    let mut file = AtomicWriteFile::open(follow_links(path)?)?;
    let outcome = write(&mut file)?;
    if outcome.is_ok() {
        file.commit()?;
    }
    Ok(outcome)
}

/// The path at the end of any symbolic links, whether or not a file is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}
