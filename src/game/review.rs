//! Reviews the moves of a game: what each was worth, and what would have been better.
//!
//! A move is worth the final score if it gets the best answer found in its round, and nobody
//! adds another cell after that. An opening position with at most [`SOLVABLE`] moves is solved exactly.
//! Elsewhere the best move is the best that a wide search finds.

use num_bigint::BigUint;

use super::board::SeenPositions;
use super::computer::advise;
use super::player::choose;
use super::solve::{moves_open, solve};
use super::{Counts, Game, Level, Move, Squares, Verdict};
use crate::base::control::{Control, Halt};
use crate::model::cell::Colour;

/// With at most this many moves to choose from, `solve` takes well under a second.
const SOLVABLE: u32 = 2_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// Moves are numbered from 1.
    pub number: usize,
    pub played: Move,
    pub worth: Counts,
    pub better: Option<(Squares, Counts)>,
    pub is_decisive: bool,
}

/// A remark on each completed move.
pub fn review(game: &Game, control: &Control) -> Result<Vec<Remark>, Halt> {
    let mut remarks: Vec<Remark> = Vec::new();
    let mut positions = game.positions();
    for (index, played) in game.moves.iter().enumerate() {
        control.report("move", &BigUint::ZERO, index, game.moves.len());
        while positions.now.turn().is_err() && positions.advance() {
            control.check()?;
        }
        let before = positions.now.clone();
        positions.advance();
        if !positions.now.present_move().is_empty() {
            break;
        }
        let silent = control.silent();
        let worth = worth(&positions.now, &silent)?;
        // If the actual answer beats all the sampled ones, the move before it was worth less.
        if let Some(answered) = remarks.last_mut().filter(|_| index % 2 == 1)
            && worth.lead(played.colour) > answered.worth.lead(played.colour)
        {
            answered.worth = worth;
        }
        let better = best_move(&before, &silent)?
            .filter(|(_, best)| best.lead(played.colour) > worth.lead(played.colour));
        let played = played.clone();
        remarks.push(Remark { number: index + 1, played, worth, better, is_decisive: false });
    }
    if let Some(index) = game.verdict().and_then(|end| decisive(&remarks, end.points.leader())) {
        remarks[index].is_decisive = true;
    }
    Ok(remarks)
}

/// The score to expect just after a move.
fn worth(position: &Game, control: &Control) -> Result<Counts, Halt> {
    Ok(match best_move(position, control)? {
        Some((_, points)) => points,
        None => Verdict::played_out(position.board.clone(), &mut SeenPositions::default()).points,
    })
}

/// The best move that can be found, and what it is worth.
fn best_move(position: &Game, control: &Control) -> Result<Option<(Squares, Counts)>, Halt> {
    if position.is_opening() && moves_open(position) <= SOLVABLE.into() {
        let solution = solve(position, control)?;
        return Ok(solution.best.map(|(_, squares)| (squares, solution.points)));
    }
    // A move's worth assumes that no more cells are added, as the heuristic search does.
    let search = if position.settings.has_rounds() { advise } else { choose };
    let Some(advice) = search(position, Level::Hard, control)? else { return Ok(None) };
    // Score the suggestion with `worth` too, so that it compares fairly with the move played.
    let mut after = position.clone();
    if after.play_squares(&advice.squares).is_err() {
        return Ok(None);
    }
    Ok(Some((advice.squares, worth(&after, control)?)))
}

/// The first move after which the result was never again in doubt. A move by the loser counts only
/// if a better one would have changed the result.
fn decisive(remarks: &[Remark], winner: Option<Colour>) -> Option<usize> {
    let in_doubt = remarks.iter().rposition(|remark| remark.worth.leader() != winner);
    let mattered = |&index: &usize| {
        let Remark { played, better, .. } = &remarks[index];
        Some(played.colour) == winner
            || better.as_ref().is_some_and(|(_, points)| points.leader() != winner)
    };
    (in_doubt.map_or(0, |index| index + 1)..remarks.len()).find(mattered)
}
