//! The file that holds a game from one session to the next.

use std::convert::Infallible;
use std::io::{self, Cursor, Read};
use std::path::Path;

use super::{FileError, Files, Subject, replace};

/// What messages call it, since its path is different on every machine.
pub const KEPT_GAME: &str = "the kept game";

pub fn write_kept_game(path: &Path, text: &str) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    // Another game that is in the way is moved aside, in case it was still wanted.
    let old = std::fs::read_to_string(path).unwrap_or_default();
    let old_moves = old.split("\ngeneration ").next().unwrap_or_default();
    if !text.starts_with(old_moves) {
        std::fs::rename(path, path.with_extension("older"))?;
    }
    replace::write_whole(path, |file| file.write_all(text.as_bytes()).map(Ok::<_, Infallible>))?;
    Ok(())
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
