//! The file system as a replay sees it. Transcripts are untrusted, so a replay reads only under the
//! transcript's folder and the current folder, and writes only to a temporary folder.

use std::collections::{HashMap, VecDeque};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{FileError, Record, Subject};

pub struct Sandbox {
    /// The transcript's folder.
    folder: PathBuf,
    /// The transcript's records for the line being replayed.
    given: VecDeque<Record>,
    /// A temporary folder, created by the first write.
    scratch: Option<TempDir>,
    /// For each path that was written, its stand-in in the scratch folder.
    written: HashMap<PathBuf, PathBuf>,
}

impl Sandbox {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            given: VecDeque::new(),
            scratch: None,
            written: HashMap::new(),
        }
    }

    pub fn give(&mut self, records: Vec<Record>) {
        self.given = records.into();
    }

    /// Removes and returns the first record for `subject` that satisfies `wanted`.
    pub fn take_given(
        &mut self,
        subject: &Subject,
        wanted: impl Fn(&Result<Vec<u8>, FileError>) -> bool,
    ) -> Option<Result<Vec<u8>, FileError>> {
        let is_it = |record: &Record| record.subject == *subject && wanted(&record.found);
        let index = self.given.iter().position(is_it)?;
        Some(self.given.remove(index)?.found)
    }

    /// Where to read a file that the transcript does not carry.
    pub fn source(&self, path: &Path, is_built_in: bool) -> Result<PathBuf, FileError> {
        if let Some(stand_in) = self.written.get(&absolute(path)) {
            return Ok(stand_in.clone());
        }
        if is_built_in {
            return Err(FileError::Missing);
        }
        // A path from another machine may not exist here, so also try the bare file name.
        let name = path.file_name().map(Path::new).filter(|_| leads_outside(path));
        let folders = [self.folder.join("."), ".".into()];
        for wanted in [path].into_iter().chain(name) {
            if let Some(file) = folders.iter().find_map(|folder| file_under(folder, wanted)) {
                return Ok(file);
            }
        }
        // The message is the same whether or not the file exists, so a replay reveals nothing.
        const OUTSIDE: &str =
            "a replay reads only under its transcript's folder and the current one";
        Err(if leads_outside(path) { FileError::Other(OUTSIDE.into()) } else { FileError::Missing })
    }

    /// Where a write to `path` goes instead.
    pub fn target(&mut self, path: &Path) -> io::Result<PathBuf> {
        let scratch = match &mut self.scratch {
            Some(scratch) => scratch,
            none => none.insert(tempfile::tempdir()?),
        };
        let fresh = scratch.path().join(self.written.len().to_string());
        Ok(self.written.entry(absolute(path)).or_insert(fresh).clone())
    }
}

fn leads_outside(path: &Path) -> bool {
    path.has_root() || path.components().any(|part| part == std::path::Component::ParentDir)
}

/// Resolves `path` in `folder`. `None` unless it is a regular file inside, after following links.
fn file_under(folder: &Path, path: &Path) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    let file = folder.join(path).canonicalize().ok()?;
    (file.starts_with(&folder) && file.is_file()).then_some(file)
}

/// One spelling for `a`, `./a` and its full path.
fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}
