//! Generates puzzles. Every opening of the usual static game loses 0-4 to some reply, and the level
//! sets how many such replies there are. A seed must always give the same puzzle.

use std::ops::RangeInclusive;

use super::computer::random_cluster;
use super::solve::Refuter;
use super::{Game, Level, Squares};
use crate::base::control::{Control, Halt};
use crate::model::cell::Colour;
use crate::model::random::Random;

/// The random stream for puzzles. The computer's moves use streams far below it.
const STREAM: u64 = u64::MAX;

/// How many of the 70,300 replies may win. Half of random openings have 150 to 400, and one in
/// thirty has under 50.
fn wanted(level: Level) -> RangeInclusive<u64> {
    match level {
        Level::Easy => 400..=u64::MAX,
        Level::Normal => 100..=200,
        Level::Hard => 1..=40,
    }
}

/// White's cells for a game that has not begun.
pub fn opening(game: &Game, control: &Control) -> Result<Squares, Halt> {
    let wanted = wanted(game.settings.level);
    let mut random = Random::new(game.settings.seed.unwrap_or(0), STREAM);
    let mut refuter = Refuter::new(&game.settings);
    let free = game.free_squares();
    loop {
        let squares = random_cluster(&mut random, &free, game.settings.cells);
        let board = game.board.with(&squares, Colour::White);
        let wins = refuter.wins_up_to(&board, *wanted.end(), control)?;
        if wins.is_some_and(|wins| wanted.contains(&wins)) {
            return Ok(squares);
        }
    }
}

/// Counts the replies to a game's opening that win 4-0.
pub fn winning_replies(game: &Game, control: &Control) -> Result<u64, Halt> {
    let opening = game.moves.first().map_or(&[][..], |first| &first.squares);
    let board = Game::new(game.settings).board.with(opening, Colour::White);
    Ok(Refuter::new(&game.settings).wins_up_to(&board, u64::MAX, control)?.unwrap_or(0))
}
