//! Best play in a static game, by exhaustive search.
//!
//! For Black, every reply is tried. For White, every opening is tried up to symmetry, but is
//! dropped as soon as one reply *refutes* it, by making it no better than the best opening so far.
//! Replies that refuted recent openings are tried first and nearly always work again, so most
//! openings cost only a few playouts.

mod choices;
mod refuter;
mod symmetry;

use std::cmp::Reverse;

use num_bigint::BigUint;

use self::choices::Choices;
use self::refuter::Playouts;
pub use self::refuter::Refuter;
use self::symmetry::Symmetries;
use super::computer::advise;
use super::score::{WORST_VALUE, value};
use super::{Counts, Game, Level, Square, Squares, Verdict};
use crate::base::control::{Control, Halt};
use crate::model::cell::Colour;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The score with best play.
    pub points: Counts,
    /// Whose move it is, and a move that gets that score. None once both have moved.
    pub best: Option<(Colour, Squares)>,
    /// Present only on Black's turn.
    pub replies: Option<Replies>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replies {
    /// How many replies give Black the same margin of points as the best one.
    pub best: u64,
    pub all: BigUint,
}

/// How many moves the side to move has in the opening.
pub fn moves_open(game: &Game) -> BigUint {
    let cells = game.turn().map_or(0, |(_, left)| left);
    Choices { of: game.free_squares().len(), size: cells }.count()
}

pub fn solve(game: &Game, control: &Control) -> Result<Solution, Halt> {
    match game.turn() {
        Ok((Colour::White, left)) => best_opening(game, left, control),
        Ok((Colour::Black, left)) => best_replies(game, left, control),
        Err(_) => {
            let mut game = game.clone();
            while game.step().is_ok() {
                control.check()?;
            }
            let points = game.verdict().map(|verdict| verdict.points).unwrap_or_default();
            Ok(Solution { points, best: None, replies: None })
        }
    }
}

fn squares_at(places: &[usize], squares: &[Square]) -> Squares {
    let mut chosen: Squares = places.iter().map(|&place| squares[place]).collect();
    chosen.sort_unstable_by_key(|&(x, y)| (y, x));
    chosen
}

/// What one thread has found among Black's replies.
#[derive(Clone, Default)]
struct Tally {
    playouts: Playouts,
    best: Option<(Verdict, Vec<usize>)>,
    /// The number of replies with each value, starting from `WORST_VALUE`.
    by_value: [u64; 9],
}

/// Ranks Black's replies by margin of points, then by Black's points, then by lead in cells.
fn merit(verdict: &Verdict) -> impl Ord + use<> {
    (-value(verdict.points), verdict.points.black, verdict.cells.lead(Colour::Black))
}

fn best_replies(game: &Game, left: usize, control: &Control) -> Result<Solution, Halt> {
    let free = game.free_squares();
    let choices = Choices { of: free.len(), size: left };
    let try_reply = |tally: &mut Tally, places: &[usize]| {
        let reply = places.iter().map(|&place| free[place]);
        let verdict = tally.playouts.after_reply(&game.board, reply, control)?;
        tally.by_value[(value(verdict.points) - WORST_VALUE) as usize] += 1;
        if tally.best.as_ref().is_none_or(|(best, _)| merit(&verdict) > merit(best)) {
            tally.best = Some((verdict, places.to_vec()));
        }
        Ok(())
    };
    let tallies = choices.visit("reply", control, Tally::default(), |_| true, try_reply)?;

    let found = tallies.iter().flat_map(|tally| &tally.best);
    let best = found.max_by_key(|(verdict, places)| (merit(verdict), Reverse(places)));
    let points = best.map(|(verdict, _)| verdict.points).unwrap_or_default();
    let as_good =
        tallies.iter().map(|tally| tally.by_value[(value(points) - WORST_VALUE) as usize]);
    Ok(Solution {
        points,
        best: best.map(|(_, places)| (Colour::Black, squares_at(places, &free))),
        replies: Some(Replies { best: as_good.sum(), all: choices.count() }),
    })
}

/// What one thread has found among White's openings.
#[derive(Clone)]
struct Leader {
    refuter: Refuter,
    points: Counts,
    /// Empty until an opening beats the one that the search began with.
    places: Vec<usize>,
}

fn best_opening(game: &Game, left: usize, control: &Control) -> Result<Solution, Halt> {
    let fresh = Refuter::new(&game.settings);
    let exact = |opening: &[Square]| {
        fresh.clone().answer(&game.board.with(opening, Colour::White), WORST_VALUE, control)
    };
    let symmetries = Symmetries::of(game.settings.field_span(), game.present_move());
    let choices = Choices { of: symmetries.squares.len(), size: left };
    control.report("opening", &BigUint::ZERO, 0u8, choices.count());

    // Start from the heuristic opening: a good bound prunes more, and it is preferred in a tie.
    let first =
        advise(game, Level::Hard, control)?.map(|advice| advice.squares).unwrap_or_default();
    let start = Leader { refuter: fresh.clone(), points: exact(&first)?, places: Vec::new() };
    let try_opening = |leader: &mut Leader, places: &[usize]| {
        let mut board = game.board.clone();
        places.iter().for_each(|&place| board.put(symmetries.squares[place], Colour::White));
        let points = leader.refuter.answer(&board, value(leader.points), control)?;
        if value(points) > value(leader.points) {
            leader.points = points;
            leader.places = places.to_vec();
        }
        Ok(())
    };
    let is_first = |places: &[usize]| symmetries.is_first(places);
    let leaders = choices.visit("opening", control, start, is_first, try_opening)?;

    // Break ties by the earliest opening, so that the answer does not depend on thread scheduling.
    let best = leaders.iter().max_by_key(|leader| (value(leader.points), Reverse(&leader.places)));
    let opening = match best.filter(|leader| !leader.places.is_empty()) {
        Some(leader) => squares_at(&leader.places, &symmetries.squares),
        None => first,
    };
    Ok(Solution { points: exact(&opening)?, best: Some((Colour::White, opening)), replies: None })
}
