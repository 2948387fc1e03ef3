//! Commands while a game is on.

use std::sync::Arc;

use super::error::Error;
use super::outcome::{Note, Outcome, Position, Remarks, Warning};
use super::questions::two_state_rule;
use super::{Attempt, Handled, Session, State};
use crate::base::control::Control;
use crate::game::puzzle::Clue;
use crate::game::{
    Game, GameError, Level, Outlook, Settings, Stage, Total, Variant, player, puzzle, review, solve,
};
use crate::language::{Command, Effect};
use crate::model::cell::Colour;
use crate::model::geometry::Point;
use crate::model::view::View;
use crate::model::world::World;

impl Session {
    pub(super) fn game(&self) -> Result<Game, Error> {
        Ok(self.state.game.as_deref().ok_or(GameError::NoGame)?.clone())
    }

    /// Runs a command under the game's rules. `None` if it should run as an ordinary command.
    pub(super) fn referee(&mut self, effect: Effect<'_>) -> Option<Handled> {
        let is_over = self.state.game.as_ref()?.verdict().is_some();
        match effect {
            // While browsing, the position is an ordinary world, and changing it leaves the game.
            _ if self.state.is_browsing => None,
            Effect::Paints { colour, points } => Some(self.play_move(colour, points)),
            Effect::Erases(points) => Some(self.take_back(points)),
            Effect::Advances(most) => Some(self.run_game(most)),
            Effect::Alters | Effect::Seeks if is_over => None,
            Effect::Alters | Effect::Seeks => Some(Err(GameError::AltersBoard.into())),
            Effect::None | Effect::Restores | Effect::Plays | Effect::Delegates => None,
        }
    }

    pub(super) fn begin_game(&mut self, settings: Settings) -> Handled {
        two_state_rule(self.world(), "game")?;
        settings.check().map_err(GameError::from)?;
        let mut game = Game::new(settings);
        if settings.variant == Variant::Puzzle {
            for squares in puzzle::opening(&game, &self.control)? {
                game.play_squares(&squares)?;
            }
        }
        game.outlook = Some(Outlook::of(&game, &self.control)?);
        let moves = computer_moves(&mut game, &self.control)?;
        let reply = self.commit_game(game, None, self.state.total.before(settings))?;
        self.workspace.view = View::default();
        self.workspace.attempt = Attempt::default();
        Ok(reply.noting([Note::GameBegan]).noting(moves))
    }

    pub(super) fn rematch(&mut self) -> Handled {
        let was_solved = self.state.game.as_deref().is_some_and(puzzle::is_solved)
            && !self.workspace.attempt.has_seen_answer;
        let settings =
            self.state.total.latest.ok_or(GameError::NoGame)?.settings.for_rematch(was_solved);
        let notes = Vec::from_iter(settings.seed.map(|seed| Note::Seed { seed, picked: false }));
        let warnings = Vec::from_iter(self.state.unfinished_game().map(|_| Warning::GameDropped));
        Ok(self.begin_game(settings)?.after(Remarks { notes, warnings }))
    }

    pub(super) fn retry(&mut self, number: Option<u64>) -> Handled {
        let game = self.game()?;
        let total = self.state.total;
        let total = game.verdict().map_or(total, |verdict| total.without(verdict));
        self.commit_game(game.before_move(number)?, None, total)
    }

    pub(super) fn hint(&mut self) -> Handled {
        let game = self.game()?;
        game.turn()?;
        let Some(advice) = player::choose(&game, Level::Hard, &self.control)? else {
            return Ok(Outcome::Done.into());
        };
        if game.settings.variant != Variant::Puzzle {
            return Ok(Outcome::Advice(advice, None).into());
        }
        let attempt = &mut self.workspace.attempt;
        let clue = Clue::new(&advice.squares, advice.points, attempt.hints);
        attempt.hints += usize::from(clue != Clue::Hopeless);
        attempt.has_seen_answer |= clue == Clue::Cells(advice.squares.clone());
        Ok(Outcome::Advice(advice, Some(clue)).into())
    }

    pub(super) fn solve(&mut self) -> Handled {
        let game = self.game()?;
        if game.settings.has_rounds() {
            return Err(GameError::NotStatic.into());
        }
        let solution = solve::solve(&game, &self.control)?;
        self.workspace.attempt.has_seen_answer |=
            game.settings.variant == Variant::Puzzle && solution.best.is_some();
        Ok(Outcome::Solution(solution).into())
    }

    /// The warning to give if `command` leaves the game as a side effect.
    pub(super) fn would_leaving_surprise(&self, command: &Command) -> Option<Warning> {
        let game = self.state.game.as_ref()?;
        match command {
            Command::Undo if !game.moves.is_empty() => Some(Warning::GameUndone),
            Command::Load(_) | Command::Game(_) | Command::Undo | Command::Redo => None,
            _ => self.state.is_browsing.then_some(Warning::GameLeft),
        }
    }

    pub(super) fn leave_game(&mut self) -> Handled {
        self.game()?;
        self.arrive(self.world().clone())
    }

    pub(super) fn play_move(&mut self, colour: Option<Colour>, points: &[Point]) -> Handled {
        let mut game = self.game()?;
        game.play(colour, points)?;
        self.after_move(game)
    }

    fn take_back(&mut self, points: &[Point]) -> Handled {
        let mut game = self.game()?;
        game.take_back(points)?;
        self.after_move(game)
    }

    pub(super) fn resign(&mut self, colour: Option<Colour>) -> Handled {
        let mut game = self.game()?;
        game.resign(colour)?;
        self.after_move(game)
    }

    pub(super) fn score(&mut self) -> Handled {
        if self.state.total.games == 0 {
            self.game()?;
        }
        Ok(Outcome::Score.into())
    }

    /// Runs until a person has to move, the game ends, or `most` generations have passed.
    fn run_game(&mut self, most: Option<u64>) -> Handled {
        let mut game = self.game()?;
        let mut origin = self.state.origin.clone();
        let mut notes = Vec::new();
        for _ in 0..most.unwrap_or(u64::MAX) {
            self.control.check()?;
            game.step()?;
            let moves = computer_moves(&mut game, &self.control)?;
            if !moves.is_empty() {
                origin = Arc::new(game.world(&self.control)?);
            }
            notes.extend(moves);
            if game.stage != Stage::Running {
                break;
            }
        }
        self.go_on_with(game, Some(origin), notes)
    }

    fn after_move(&mut self, mut game: Game) -> Handled {
        let moves = computer_moves(&mut game, &self.control)?;
        self.go_on_with(game, None, moves)
    }

    /// Commits a later position of the current game, and scores the game if it has just ended.
    fn go_on_with(
        &mut self,
        game: Game,
        origin: Option<Arc<World>>,
        mut notes: Vec<Note>,
    ) -> Handled {
        let mut total = self.state.total;
        if let Some(verdict) = game.verdict().filter(|_| self.state.unfinished_game().is_some()) {
            total = total.after(verdict);
            notes.push(Note::GameEnded);
        }
        Ok(self.commit_game(game, origin, total)?.noting(notes))
    }

    /// Commits `game`. The origin defaults to the game's current position.
    pub(super) fn commit_game(
        &mut self,
        game: Game,
        origin: Option<Arc<World>>,
        total: Total,
    ) -> Handled {
        let state = State::starting_at(game.world(&self.control)?, total);
        self.commit(State {
            origin: origin.unwrap_or(state.origin),
            game: Some(Arc::new(game)),
            ..state
        })
    }
}

/// Has the computer make its moves, if any are due.
pub fn computer_moves(game: &mut Game, control: &Control) -> Result<Vec<Note>, Error> {
    let mut moves = Vec::new();
    while game.turn().is_ok_and(|(turn, _)| game.settings.is_computer(turn))
        && let Some(advice) = player::choose(game, game.settings.level, control)?
    {
        game.play_squares(&advice.squares)?;
        moves.push(Note::ComputerMoved(advice.colour, advice.squares));
    }
    Ok(moves)
}

pub fn review(game: Game, number: Option<u64>, control: &Control) -> Handled {
    let mut remarks = review::review(&game, control)?;
    let Some(wanted) = number else { return Ok(Outcome::Review(remarks).into()) };
    if wanted > remarks.len() as u64 {
        return Err(GameError::NoSuchMove { wanted, made: remarks.len() }.into());
    }
    let remark = remarks.swap_remove(wanted as usize - 1);
    let game = game.after_moves(remark.number, control)?;
    let world = game.world(control)?;
    Ok(Outcome::Position(Box::new(Position { remark, game, world })).into())
}
