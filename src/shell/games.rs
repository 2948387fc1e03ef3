//! The forms of `game` that depend on the terminal, the date or the user's record.

use std::time::UNIX_EPOCH;

use chrono::{Days, NaiveDate};

use super::output::Execution;
use super::{Flow, Host, Shell};
use crate::game::record::Record;
use crate::game::{Settings, Variant};
use crate::language::Command;
use crate::output::text::diagnostic::Site;
use crate::session::error::Error;
use crate::session::outcome::{Note, Outcome, Reply, Warning};

const NAME: Option<&str> = Some("game");

impl Shell {
    pub(super) fn open_board(
        &mut self,
        settings: Settings,
        site: Site<'_>,
        host: &mut dyn Host,
    ) -> Flow {
        let result = self.session.run(Command::Game(Some(settings)), &mut || host.seed());
        let terminal = (result.is_ok() && !self.options.json).then(|| host.terminal()).flatten();
        let execution = Execution::new(NAME, site.clone(), result);
        let Some(terminal) = terminal else { return self.conclude(execution, host) };
        self.transcribe(&execution);
        self.recorder.split_line();
        self.run_board(terminal, host);
        self.conclude_unrecorded(Execution::new(NAME, site, Ok(Outcome::Shown.into())), host)
    }

    pub(super) fn daily_puzzle(host: &dyn Host) -> Result<Settings, Error> {
        const DAY_SECONDS: u64 = 24 * 60 * 60;
        let since_1970 = host.now().and_then(|now| now.duration_since(UNIX_EPOCH).ok());
        let days = Days::new(since_1970.ok_or(Error::NoDate)?.as_secs() / DAY_SECONDS);
        NaiveDate::default().checked_add_days(days).map(Settings::daily).ok_or(Error::NoDate)
    }

    /// A script gets the usual puzzle, since it must not depend on the record.
    pub(super) fn next_puzzle(&mut self, host: &mut dyn Host) -> Settings {
        if !self.has_record() {
            return Settings::new(Variant::Puzzle);
        }
        self.record.refresh();
        Settings::puzzle(self.record.next_grade(), Some(host.seed()))
    }

    /// The transcript says which puzzle it was, so that a replay gets the same one.
    pub(super) fn begin_puzzle(
        &mut self,
        settings: Result<Settings, Error>,
        site: Site<'_>,
        host: &mut dyn Host,
    ) -> Flow {
        let spelt = settings
            .as_ref()
            .ok()
            .filter(|it| it.seed.is_some())
            .map(|it| Command::Game(Some(*it)).to_string());
        let result =
            settings.and_then(|it| self.session.run(Command::Game(Some(it)), &mut || host.seed()));
        self.conclude(Execution::new(NAME, site, result).recorded_as(spelt), host)
    }

    /// This stays out of the transcript, since a replay has no record.
    pub(super) fn show_record(&mut self, site: Site<'_>, host: &mut dyn Host) -> Flow {
        let record = if self.has_record() { self.record.read() } else { Err(Error::NoRecord) };
        self.recorder.split_line();
        self.conclude_unrecorded(
            Execution::new(NAME, site, record.map(|it| Outcome::Record(it).into())),
            host,
        )
    }

    fn has_record(&self) -> bool {
        self.has_player && self.record.is_kept()
    }

    /// Runs a command, and adds the result to the record if a person has just finished a game. Only
    /// its first ending counts, however often moves are taken back.
    pub(super) fn run_and_count(
        &mut self,
        command: Command,
        pick_seed: &mut dyn FnMut() -> u64,
    ) -> Result<Reply, Error> {
        let reply = self.session.run(command, pick_seed)?;
        let has_ended = reply.notes.iter().any(|note| matches!(note, Note::GameEnded));
        let attempt = self.session.workspace.attempt;
        let is_due =
            has_ended && self.has_record() && !attempt.is_counted && !attempt.has_seen_answer;
        let Some(game) =
            self.session.state.game.as_deref().filter(|game| is_due && Record::counts(game))
        else {
            return Ok(reply);
        };
        self.session.workspace.attempt.is_counted = true;
        Ok(reply
            .warning(self.record.add(game).err().map(|error| Warning::NotCounted(Box::new(error)))))
    }
}
