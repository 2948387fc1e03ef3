//! What the cells on the board would become, for a player who is choosing a move.

use super::board::Board;
use super::{Counts, Game, Square};
use crate::model::cell::Cell;

pub struct Preview {
    /// The board with the cell that the player is thinking of.
    before: Board,
    after: Board,
    pub generations: u64,
}

impl Preview {
    /// Looks as far as the next round, or else one generation ahead. The side to move has a cell on
    /// `square` too, if it may put one there.
    pub fn new(game: &Game, square: Square) -> Self {
        let mut before = game.board.clone();
        if let Ok((turn, _)) = game.turn()
            && game.span().contains(square)
            && before.cell(square).is_none()
        {
            before.put(square, turn);
        }
        let most = if game.settings.has_rounds() { game.settings.every } else { 1 };
        let mut after = before.clone();
        let mut generations = 0;
        while generations < most && after.height() > 0 && after.is_within_limit() {
            after.step();
            generations += 1;
        }
        Self { before, after, generations }
    }

    /// What is on a square now, and what will be.
    pub fn change(&self, square: Square) -> [Cell; 2] {
        [self.before.cell(square), self.after.cell(square)]
    }

    pub fn counts(&self) -> Counts {
        self.after.counts()
    }
}
