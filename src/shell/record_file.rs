//! The file that holds the user's record of games and puzzles.
//!
//! Several shells may add to it, so each takes a lock and reads it afresh. A file that cannot be
//! read, such as one from a later release, is never written over.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use crate::base::control::Control;
use crate::base::limits;
use crate::format::read_game_lines;
use crate::game::Game;
use crate::game::lines::LineError;
use crate::game::record::Record;
use crate::session::error::Error;
use crate::session::files::{lock_folder, replace_with_text};

pub struct RecordFile {
    path: Option<PathBuf>,
    /// What it held when it was last read or written.
    pub latest: Option<Record>,
}

impl RecordFile {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self { path, latest: None }
    }

    pub fn is_kept(&self) -> bool {
        self.path.is_some()
    }

    pub fn refresh(&mut self) {
        self.latest = self.read().ok();
    }

    pub fn next_grade(&self) -> u64 {
        self.latest.clone().unwrap_or_default().next_grade()
    }

    fn path(&self) -> Result<(&Path, String), Error> {
        let path = self.path.as_deref().ok_or(Error::NoRecord)?;
        Ok((path, path.display().to_string()))
    }

    pub fn read(&self) -> Result<Record, Error> {
        let (path, name) = self.path()?;
        let file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Record::default()),
            file => file.map_err(|error| Error::unreadable(&name, error.into()))?,
        };
        let lines = read_game_lines(file, &Control::unwatched(limits::DEFAULT_MEMORY, 1))
            .map_err(|error| Error::reading(&name, error))?;
        Record::read(&lines).map_err(|LineError { line, fault }| Error::BadGame {
            path: name,
            line,
            fault: Box::new(fault),
        })
    }

    pub fn add(&mut self, game: &Game) -> Result<(), Error> {
        let (path, name) = self.path()?;
        let unwritable = |error: io::Error| Error::unwritable(&name, error.into());
        let _lock = lock_folder(path.parent().unwrap_or(path)).map_err(unwritable)?;
        let mut record = self.read()?;
        record.add(game);
        replace_with_text(path, &record.to_string()).map_err(unwritable)?;
        self.latest = Some(record);
        Ok(())
    }
}
