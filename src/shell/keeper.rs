//! Saves an unfinished game and an unsaved drawing when the program ends, even by a signal.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Options;
use crate::base::control::Control;
use crate::format::{Format, WriteError, Writer, read_game_lines};
use crate::game::saved::SavedGame;
use crate::model::world::World;
use crate::session::Session;
use crate::session::files::{first_free, lock_folder, older_game, write_kept_game, write_whole};

/// The file that lists the drawings not yet reported to the user, one name on each line.
const NEW_DRAWINGS: &str = "new";

/// Holds a shell's unfinished game and unsaved drawing as of its last command. It can be used from
/// any thread, such as one that waits for signals.
#[derive(Clone, Debug)]
pub struct GameKeeper {
    game_path: Option<PathBuf>,
    drawings: Option<PathBuf>,
    memory: usize,
    latest: Arc<Mutex<Latest>>,
}

#[derive(Debug, Default)]
struct Latest {
    game: Option<SavedGame>,
    drawing: Option<Arc<World>>,
    has_used_board: bool,
}

impl GameKeeper {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            game_path: options.kept_game.clone(),
            drawings: options.kept_drawings.clone(),
            memory: options.memory,
            latest: Arc::default(),
        }
    }

    fn latest(&self) -> MutexGuard<'_, Latest> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn control(&self) -> Control {
        Control::unwatched(self.memory, 1)
    }

    pub(super) fn follow(&self, session: &Session) {
        let mut latest = self.latest();
        latest.drawing.clone_from(&session.unsaved_drawing);
        match session.state.game.as_deref() {
            // A game that has barely begun must not overwrite a kept game that has real moves.
            Some(game) if !game.is_under_way() => {}
            // Save a resumed game even once it is over, or `game resume` would find a stale copy.
            _ if session.has_resumed => latest.game = session.saved_game().or(latest.game.take()),
            _ => latest.game = session.state.unfinished_game().and_then(|_| session.saved_game()),
        }
    }

    pub(super) fn note_board(&self) {
        self.latest().has_used_board = true;
    }

    /// Whether a person has played on the full-screen board, even if a script opened it.
    pub fn has_used_board(&self) -> bool {
        self.latest().has_used_board
    }

    fn is_unfinished_game(&self, path: &Path) -> bool {
        let control = self.control();
        let read = || {
            let file = File::open(path.is_file().then_some(path)?).ok()?;
            SavedGame::read(&read_game_lines(file, &control).ok()?, &control).ok()
        };
        read().is_some_and(|record| record.game.verdict().is_none())
    }

    /// Whether an earlier session has left a game that is not over.
    pub fn has_kept_game(&self) -> bool {
        self.game_path.as_ref().is_some_and(|path| self.is_unfinished_game(path))
    }

    /// The file of the previous kept game, if that game is unfinished. Still older games have the
    /// same path with a number appended.
    pub fn older_game(&self) -> Option<PathBuf> {
        self.game_path.as_deref().map(older_game).filter(|path| self.is_unfinished_game(path))
    }

    /// Writes the game to [`Options::kept_game`], where a bare `game resume` finds it. Says whether
    /// there was one that is not over.
    pub fn keep(&self) -> io::Result<bool> {
        let latest = self.latest();
        let Some((path, record)) = self.game_path.as_ref().zip(latest.game.as_ref()) else {
            return Ok(false);
        };
        write_kept_game(path, &record.to_string())?;
        Ok(record.game.verdict().is_none())
    }

    /// Writes the drawing to a new file in [`Options::kept_drawings`], and gives its path. None if
    /// nothing has been drawn, or all has been saved.
    pub fn keep_drawing(&self) -> io::Result<Option<PathBuf>> {
        let mut latest = self.latest();
        let Some((folder, world)) = self.drawings.as_ref().zip(latest.drawing.take()) else {
            return Ok(None);
        };
        let _lock = lock_folder(folder)?;
        let writer = Writer::exact(&world);
        let extension = if writer.format() == Format::Rle { "rle" } else { "mc" };
        let path = first_free(|number| folder.join(format!("{number}.{extension}")));
        write_whole(&path, |file| match writer.write(file, &self.control()) {
            Err(WriteError::Io(error)) => Err(error),
            written => Ok(written),
        })?
        .map_err(io::Error::other)?;
        let list = fs::read_to_string(folder.join(NEW_DRAWINGS)).unwrap_or_default();
        let name = path.file_name().unwrap_or_default().display();
        fs::write(folder.join(NEW_DRAWINGS), format!("{list}{name}\n"))?;
        Ok(Some(path))
    }

    /// The files of the drawings that have been kept since any session last asked.
    pub fn take_new_drawings(&self) -> Vec<PathBuf> {
        let take = |folder: &PathBuf| {
            let list = Some(folder.join(NEW_DRAWINGS)).filter(|list| list.is_file())?;
            let _lock = lock_folder(folder).ok()?;
            let names = fs::read_to_string(&list).ok()?;
            _ = fs::remove_file(list);
            let paths = names.lines().map(|name| folder.join(name));
            Some(paths.filter(|path| path.is_file()).collect())
        };
        self.drawings.as_ref().and_then(take).unwrap_or_default()
    }
}
