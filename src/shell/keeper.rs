//! Keeps an unfinished game when the program ends, however it ends.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::control::{Control, Unwatched};
use crate::base::limits;
use crate::format::read_game_lines;
use crate::game::record::Record;
use crate::session::Session;
use crate::session::files::write_kept_game;

/// Holds a shell's unfinished game as of its last command. It can be used from any thread, such
/// as one that waits for signals.
#[derive(Clone, Debug)]
pub struct GameKeeper {
    path: Option<PathBuf>,
    latest: Arc<Mutex<Option<Record>>>,
}

impl GameKeeper {
    pub(super) fn new(path: Option<PathBuf>) -> Self {
        Self { path, latest: Arc::default() }
    }

    pub(super) fn follow(&self, session: &Session) {
        if self.path.is_none() {
            return;
        }
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if session.has_resumed {
            // Even its end is written back, or the next `game resume` would go back in time.
            *latest = session.game_record().or(latest.take());
        } else {
            *latest = session.state.unfinished_game().and_then(|_| session.game_record());
        }
    }

    /// Whether an earlier session has left a game that is not over.
    pub fn has_kept_game(&self) -> bool {
        let control = Control::new(Arc::new(Unwatched), limits::DEFAULT_MEMORY, 1);
        let read = |path: &PathBuf| {
            let file = File::open(path.is_file().then_some(path)?).ok()?;
            Record::read(&read_game_lines(file, &control).ok()?, &control).ok()
        };
        self.path.as_ref().and_then(read).is_some_and(|record| record.game.verdict().is_none())
    }

    /// Writes the game to [`Options::kept_game`](super::Options::kept_game), where a bare
    /// `game resume` finds it. Says whether there was one that is not over.
    pub fn keep(&self) -> io::Result<bool> {
        let latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let Some((path, record)) = self.path.as_ref().zip(latest.as_ref()) else {
            return Ok(false);
        };
        write_kept_game(path, &record.to_string())?;
        Ok(record.game.verdict().is_none())
    }
}
