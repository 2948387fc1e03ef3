//! The prompt's history between runs: a text file of one command line each, oldest first.
//!
//! A line is appended as soon as it is entered, under a lock, so a crash loses nothing and several
//! shells can share the file. Any failure here costs only the history.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use lifesh::escape_controls;

use crate::environment;

pub const LINES: usize = 10_000;
/// Longer lines, and pastes, are recalled only within their session.
const LONGEST: usize = 4096;

pub struct History {
    folder: PathBuf,
}

impl History {
    pub fn find() -> Option<Self> {
        Some(Self { folder: environment::state_folder()? })
    }

    /// Opens the history file and its lock file. The lock is held until that file is dropped.
    fn open(&self) -> io::Result<(File, File)> {
        create_private(&self.folder)?;
        // The lock is a separate file because trimming replaces the history file.
        let lock = File::create(self.folder.join("history.lock"))?;
        _ = lock.lock();
        Ok((
            File::options()
                .read(true)
                .append(true)
                .create(true)
                .open(self.folder.join("history"))?,
            lock,
        ))
    }

    /// Reads the last [`LINES`] lines. The file is trimmed to them once it has twice as many.
    pub fn load(&self) -> io::Result<Vec<String>> {
        let (mut file, _lock) = self.open()?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        let mut lines: Vec<String> =
            text.lines().map(|line| escape_controls(line).into()).collect();
        if lines.drain(..lines.len().saturating_sub(LINES)).count() >= LINES {
            let mut trimmed = AtomicWriteFile::open(self.folder.join("history"))?;
            trimmed.write_all((lines.join("\n") + "\n").as_bytes())?;
            trimmed.commit()?;
        }
        Ok(lines)
    }

    pub fn append(&self, line: &str) -> io::Result<()> {
        if line.len() > LONGEST || line.contains(['\n', '\r']) {
            return Ok(());
        }
        let (mut file, _lock) = self.open()?;
        file.write_all(format!("{line}\n").as_bytes())
    }
}

/// Creates a folder that only its owner can read, or tightens an existing one's permissions.
#[cfg(unix)]
fn create_private(folder: &Path) -> io::Result<()> {
    use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
    const OWNER_ONLY: u32 = 0o700;
    fs::DirBuilder::new().recursive(true).mode(OWNER_ONLY).create(folder)?;
    if fs::metadata(folder)?.permissions().mode() & 0o077 != 0 {
        _ = fs::set_permissions(folder, PermissionsExt::from_mode(OWNER_ONLY));
    }
    Ok(())
}

#[cfg(not(unix))]
fn create_private(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}
