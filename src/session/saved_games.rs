//! `game save` and `game resume`.

use std::io::Read;

use super::error::Error;
use super::files::{Contents, FileError, KEPT_GAME, Subject};
use super::outcome::{Note, Outcome, Warning};
use super::referee::computer_moves;
use super::{Handled, Session};
use crate::base::control::Control;
use crate::format;
use crate::game::record::{Fault, Record, RecordError};
use crate::game::{GameError, Outlook};
use crate::language::Destination;
use crate::model::view::View;

impl Session {
    pub fn game_record(&self) -> Option<Record> {
        Some(Record { game: self.state.game.as_deref()?.clone(), total: self.state.total })
    }

    pub(super) fn save_game(&mut self, to: Option<Destination>) -> Handled {
        let text = self.game_record().ok_or(GameError::NoGame)?.to_string();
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

    fn open_game(&mut self, path: Option<&str>) -> Result<Record, Error> {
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
        let Record { mut game, total } =
            self.reading(subject, |session| session.open_game(path.as_deref()))?;
        // A file that was written by hand may stop where the computer is to move.
        let moves = computer_moves(&mut game, &self.control)?;
        game.outlook = Some(Outlook::of(&game, &self.control)?);
        let dropped = self.state.unfinished_game().map(|_| Warning::GameDropped);
        let last_move = game.moves.last().map_or(0, |last| last.generation);
        let origin = game.at_generation(last_move, &self.control)?.world(&self.control)?;
        let outcome = self.commit_game(game, Some(origin.into()), total)?;
        self.workspace.view = View::default();
        self.has_resumed |= path.is_none();
        Ok(outcome.noting(moves).noting([Note::GameResumed(path)]).warning(dropped))
    }
}

/// Reads a saved game. `name` is the file's name in error messages.
pub fn read_game(file: impl Read, name: &str, control: &Control) -> Result<Record, Error> {
    let lines =
        format::read_game_lines(file, control).map_err(|error| Error::reading(name, error))?;
    Record::read(&lines, control).map_err(|RecordError { line, fault }| match fault {
        Fault::Halt(halt) => halt.into(),
        fault => Error::BadGame { path: name.into(), line, fault: Box::new(fault) },
    })
}
