//! The files that hold a game or a drawing from one session to the next.
//!
//! Several shells may exit at once, so each takes a lock first. A kept file is never overwritten by
//! an unrelated one: it is renamed instead.

use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use super::{FileError, Files, Subject, replace_with_text};

/// The kept game's name in messages, since its path is different on every machine.
pub const KEPT_GAME: &str = "the kept game";

/// Makes the folder if need be, and locks it until the result is dropped.
pub fn lock_folder(folder: &Path) -> io::Result<File> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    let lock = File::create(folder.join("kept.lock"))?;
    // Some file systems have no locks.
    _ = lock.lock();
    Ok(lock)
}

/// The first of `path_for(1)`, `path_for(2)` and so on that does not exist.
pub fn first_free(path_for: impl Fn(u64) -> PathBuf) -> PathBuf {
    (1..).map(path_for).find(|path| !path.exists()).unwrap_or_default()
}

/// The path of the previous kept game, given that of the current one.
pub fn older_game(path: &Path) -> PathBuf {
    path.with_extension("older")
}

pub fn write_kept_game(path: &Path, text: &str) -> io::Result<()> {
    let _lock = lock_folder(path.parent().unwrap_or(path))?;
    // Only this step can fail on a full disk, so it comes before any game is renamed.
    let new = path.with_extension("new");
    replace_with_text(&new, text)?;

    let old = fs::read_to_string(path).unwrap_or_default();
    let old_moves = old.split("\ngeneration ").next().unwrap_or_default();
    if old.contains("\nmove ") && !text.starts_with(old_moves) {
        let older = older_game(path);
        if older.exists() {
            fs::rename(
                &older,
                first_free(|number| path.with_extension(format!("older.{number}"))),
            )?;
        }
        fs::rename(path, older)?;
    }
    fs::rename(new, path)
}

impl Files {
    pub fn open_kept_game(&mut self) -> Result<Box<dyn Read>, FileError> {
        if self.sandbox.is_some() {
            let found = self.recall(&Subject::KeptGame).unwrap_or(Err(FileError::Missing));
            return Ok(Box::new(Cursor::new(found?)));
        }
        let path = self.kept_game.clone().ok_or(FileError::Missing)?;
        self.open_as(Subject::KeptGame, &path, false)
    }

    pub fn keep_game(&mut self, text: &str) -> Result<(), FileError> {
        let written = match &self.kept_game {
            _ if self.sandbox.is_some() => self.recall_fault(&Subject::KeptGame),
            Some(path) => write_kept_game(path, text).map_err(FileError::from),
            None => Err(FileError::Other("there is no folder to keep it in".into())),
        };
        written.map_err(|error| self.carry_fault(Subject::KeptGame, error))
    }
}
