//! The earlier positions of a game, found by playing it again.

use super::{Game, GameError, Variant, puzzle};
use crate::base::control::{Control, Halt};

impl Game {
    /// Each position in turn: the empty field, then one for every move and every generation.
    pub fn positions(&self) -> Positions<'_> {
        Positions { played: self, now: Self { outlook: self.outlook, ..Self::new(self.settings) } }
    }

    /// The position at a generation, with all of that generation's moves made.
    pub fn at_generation(&self, generation: u64, control: &Control) -> Result<Self, Halt> {
        let mut positions = self.positions();
        while (positions.now.generation < generation || positions.is_move_next())
            && positions.advance()
        {
            control.check()?;
        }
        Ok(positions.now)
    }

    /// The position in which a person was about to make the move with this `number`, or else their
    /// last move.
    pub fn before_move(&self, number: Option<u64>) -> Result<Self, GameError> {
        let index = match number {
            Some(number) => number as usize - 1,
            None if self.settings.variant == Variant::Puzzle => 1,
            None => self.persons_last_move().ok_or(GameError::NothingToRetry)?,
        };
        let made = self.finished_moves().len();
        match self.moves.get(index) {
            None if number.is_none() => {}
            None => return Err(GameError::NoSuchMove { wanted: index as u64 + 1, made }),
            Some(played) if self.settings.is_computer(played.colour) => {
                return Err(GameError::ComputersMove(index as u64 + 1));
            }
            Some(_) => {}
        }
        let mut positions = self.positions();
        while (positions.now.moves.len() < index || positions.now.turn().is_err())
            && positions.advance()
        {}
        let mut earlier = positions.now;
        let given = puzzle::given_in(self);
        if !given.is_empty() {
            earlier.play_squares(given)?;
        }
        Ok(earlier)
    }

    /// The position just after the first `count` moves.
    pub fn after_moves(&self, count: usize, control: &Control) -> Result<Self, Halt> {
        let mut positions = self.positions();
        while positions.now.moves.len() < count && positions.advance() {
            control.check()?;
        }
        Ok(positions.now)
    }
}

pub struct Positions<'a> {
    played: &'a Game,
    pub now: Game,
}

impl Positions<'_> {
    fn is_move_next(&self) -> bool {
        let next = self.played.moves.get(self.now.moves.len());
        next.is_some_and(|next| next.generation == self.now.generation)
    }

    /// Replays the next move, or else the next generation. Returns false at the end.
    pub fn advance(&mut self) -> bool {
        if self.is_move_next() {
            return self.now.play_squares(&self.played.moves[self.now.moves.len()].squares).is_ok();
        }
        self.now.generation < self.played.generation && self.now.step().is_ok()
    }
}
