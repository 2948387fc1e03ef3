//! `game save`, `game resume`, and a game that is pasted.

use std::io::Read;

use super::error::Error;
use super::files::{Contents, FileError, KEPT_GAME, Subject};
use super::outcome::{Note, Outcome, Warning};
use super::referee::computer_moves;
use super::{Attempt, Handled, Session};
use crate::base::control::Control;
use crate::format;
use crate::game::lines::{Fault, LineError};
use crate::game::saved::SavedGame;
use crate::game::{GameError, Outlook};
use crate::language::Destination;
use crate::model::view::View;

impl Session {
    pub fn saved_game(&self) -> Option<SavedGame> {
        Some(SavedGame { game: self.state.game.as_deref()?.clone(), total: self.state.total })
    }

    pub(super) fn save_game(&mut self, to: Option<Destination>) -> Handled {
        let text = self.saved_game().ok_or(GameError::NoGame)?.to_string();
        match &to {
            Some(to) if to.path == "-" => return Ok(Outcome::File(text).into()),
            Some(to) => {
                self.write_file(to, Contents::Game, |file, _| Ok(file.write_all(text.as_bytes())?))?
            }
            None => {
                self.files.keep_game(&text).map_err(|error| Error::unwritable(KEPT_GAME, error))?
            }
        }
        Ok(Outcome::GameSaved(to.map(|to| to.path)).into())
    }

    fn open_game(&mut self, path: Option<&str>) -> Result<SavedGame, Error> {
        let name = path.unwrap_or(KEPT_GAME);
        let file = match path {
            Some(path) => self.files.open(path, false),
            None => self.files.open_kept_game(),
        };
        let file = file.map_err(|error| match error {
            FileError::Missing if path.is_none() => Error::NoKeptGame,
            error => Error::unreadable(name, error),
        })?;
        read_game(file, name, &self.control)
    }

    pub(super) fn resume_game(&mut self, path: Option<String>) -> Handled {
        let subject = path.clone().map_or(Subject::KeptGame, Subject::File);
        let saved = self.reading(subject, |session| session.open_game(path.as_deref()))?;
        let reply = self.take_up_game(saved)?;
        self.has_resumed |= path.is_none();
        Ok(reply.noting([Note::GameResumed(path)]))
    }

    pub(super) fn paste_game(&mut self, text: &str) -> Handled {
        let saved = read_game(text.as_bytes(), "the pasted game", &self.control)?;
        Ok(self.take_up_game(saved)?.noting([Note::GameResumed(None)]))
    }

    fn take_up_game(&mut self, SavedGame { mut game, total }: SavedGame) -> Handled {
        // A file that was written by hand may stop where the computer is to move.
        let moves = computer_moves(&mut game, &self.control)?;
        game.outlook = Some(Outlook::of(&game, &self.control)?);
        let dropped = self.state.unfinished_game().filter(|present| {
            // In a game by message, each paste carries on from the last.
            present.settings != game.settings || !game.moves.starts_with(present.finished_moves())
        });
        let dropped = dropped.map(|_| Warning::GameDropped);
        let last_move = game.moves.last().map_or(0, |last| last.generation);
        let origin = game.at_generation(last_move, &self.control)?.world(&self.control)?;
        let is_over = game.verdict().is_some();
        let outcome = self.commit_game(game, Some(origin.into()), total)?;
        self.workspace.view = View::default();
        self.workspace.attempt = Attempt { is_counted: is_over, ..Attempt::default() };
        Ok(outcome.noting(moves).warning(dropped))
    }
}

/// Reads a saved game. `name` is the file's name in error messages.
pub fn read_game(file: impl Read, name: &str, control: &Control) -> Result<SavedGame, Error> {
    let lines =
        format::read_game_lines(file, control).map_err(|error| Error::reading(name, error))?;
    SavedGame::read(&lines, control).map_err(|LineError { line, fault }| match fault {
        Fault::Halt(halt) => halt.into(),
        fault => Error::BadGame { path: name.into(), line, fault: Box::new(fault) },
    })
}
