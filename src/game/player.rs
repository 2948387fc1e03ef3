//! Chooses the move that the computer makes or suggests. `hard` uses the exact solver where that
//! takes only seconds; everything else uses the heuristic search.

use super::computer::{Advice, Basis, advise};
use super::outlook::known_value;
use super::solve::{moves_open, solve};
use super::{Game, Level, WORST_VALUE, lookahead, value};
use crate::base::control::{Control, Halt};
use crate::model::cell::Colour;

/// The most openings, and the most replies, that can be solved in a few seconds.
const SOLVED_OPENINGS: u32 = 30_000_000;
const SOLVED_REPLIES: u32 = 10_000_000;

/// A move for the side whose turn it is, if there is one.
pub fn choose(game: &Game, level: Level, control: &Control) -> Result<Option<Advice>, Halt> {
    let Ok((colour, _)) = game.turn() else { return Ok(None) };
    if level == Level::Hard && game.settings.has_rounds() {
        return lookahead::advise(game, control);
    }
    if level != Level::Hard || !is_worth_solving(game, colour) {
        return advise(game, level, control);
    }
    let solution = solve(game, control)?;
    let points = solution.points;
    let best =
        solution.best.map(|(_, squares)| Advice { colour, squares, points, basis: Basis::Solved });
    // For White the solver starts from the heuristic move, and keeps it unless another is better.
    if colour == Colour::White {
        return Ok(best);
    }
    let usual = advise(game, level, control)?;
    Ok(usual.filter(|usual| value(usual.points) == value(points)).or(best))
}

fn is_worth_solving(game: &Game, colour: Colour) -> bool {
    let most = match colour {
        // Every opening loses 0-4, so solving cannot find a better one.
        Colour::White if known_value(&game.settings) == Some(WORST_VALUE) => return false,
        Colour::White => SOLVED_OPENINGS,
        Colour::Black => SOLVED_REPLIES,
    };
    moves_open(game) <= most.into()
}
