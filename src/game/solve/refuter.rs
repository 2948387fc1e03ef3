//! Black's side of the solver: playouts, and the search for a reply that refutes an opening.

use std::cmp::Reverse;

use super::choices::advance_outwards;
use crate::base::control::{Control, Halt};
use crate::game::board::{Board, SeenPositions};
use crate::game::score::{WORST_VALUE, value};
use crate::game::{Counts, Ending, Settings, Span, Square, Squares, Verdict};
use crate::model::cell::Colour;

/// How many recent refutations are cached. With 16 the usual game takes twice as long.
const REFUTATIONS: usize = 256;
/// Some hundreds of microseconds of playouts.
const PLAYOUTS_BETWEEN_CHECKS: u64 = 256;

/// Plays games out, checking for an interrupt now and then.
#[derive(Clone, Default)]
pub struct Playouts {
    seen: SeenPositions,
    count: u64,
}

impl Playouts {
    fn count_one(&mut self, control: &Control) -> Result<(), Halt> {
        self.count += 1;
        if self.count.is_multiple_of(PLAYOUTS_BETWEEN_CHECKS) { control.check() } else { Ok(()) }
    }

    pub fn after_reply(
        &mut self,
        board: &Board,
        reply: impl Iterator<Item = Square>,
        control: &Control,
    ) -> Result<Verdict, Halt> {
        self.count_one(control)?;
        let mut board = board.clone();
        reply.for_each(|square| board.put(square, Colour::Black));
        Ok(Verdict::played_out(board, &mut self.seen))
    }
}

/// Looks for Black's answers to one opening after another.
#[derive(Clone)]
pub struct Refuter {
    field: Span,
    cells: usize,
    playouts: Playouts,
    /// Replies that refuted earlier openings, most recently used first.
    refutations: Vec<Squares>,
}

impl Refuter {
    pub fn new(settings: &Settings) -> Self {
        Self {
            field: settings.field_span(),
            cells: settings.cells_of(Colour::Black),
            playouts: Playouts::default(),
            refutations: Vec::new(),
        }
    }

    /// The replies that win 4-0. It stops once it has found more than `most`.
    pub fn wins_up_to(
        &mut self,
        board: &Board,
        most: usize,
        control: &Control,
    ) -> Result<Vec<Squares>, Halt> {
        let free = nearest_first(board, self.field);
        let mut places: Vec<_> = (0..self.cells).collect();
        let mut wins = Vec::new();
        while wins.len() <= most {
            let reply = places.iter().map(|&place| free[place]);
            let points = self.playouts.after_reply(board, reply.clone(), control)?.points;
            if value(points) == WORST_VALUE {
                wins.push(reply.collect());
            }
            if !advance_outwards(&mut places, free.len()) {
                break;
            }
        }
        Ok(wins)
    }

    /// The score after Black's best reply, or after the first one whose value is at most `enough`.
    pub fn answer(
        &mut self,
        board: &Board,
        enough: i64,
        control: &Control,
    ) -> Result<Counts, Halt> {
        for index in 0..self.refutations.len() {
            let reply = self.refutations[index].iter().copied();
            if reply.clone().any(|square| board.cell(square).is_some()) {
                continue;
            }
            let points = if enough == WORST_VALUE {
                self.playouts.count_one(control)?;
                quick_end(board.with(&self.refutations[index], Colour::Black))
            } else {
                Some(self.playouts.after_reply(board, reply, control)?.points)
            };
            if let Some(points) = points.filter(|&points| value(points) <= enough) {
                self.refutations[..=index].rotate_right(1);
                return Ok(points);
            }
        }
        self.search(board, enough, control)
    }

    fn search(&mut self, board: &Board, enough: i64, control: &Control) -> Result<Counts, Halt> {
        let free = nearest_first(board, self.field);
        let mut places: Vec<_> = (0..self.cells).collect();
        let mut worst = Counts { white: 4, black: 0 };
        loop {
            let reply = places.iter().map(|&place| free[place]);
            let points = self.playouts.after_reply(board, reply.clone(), control)?.points;
            if value(points) <= enough {
                self.refutations.insert(0, reply.collect());
                self.refutations.truncate(REFUTATIONS);
                return Ok(points);
            }
            worst = std::cmp::min_by_key(worst, points, |&points| value(points));
            if !advance_outwards(&mut places, free.len()) {
                return Ok(worst);
            }
        }
    }
}

/// The score, if a colour soon dies out. No other ending gives 4-0, so repeats need no check.
fn quick_end(mut board: Board) -> Option<Counts> {
    /// If White survives this many generations, it usually survives to the end.
    const GENERATIONS: usize = 32;
    for _ in 0..GENERATIONS {
        board.step();
        if let Some(verdict) = Verdict::at(&board, None) {
            return (verdict.ending == Ending::DiedOut).then_some(verdict.points);
        }
    }
    None
}

/// The free squares, sorted so that those closest to White's cells come first.
fn nearest_first(board: &Board, field: Span) -> Vec<Square> {
    let white: Vec<_> = board.cells().collect();
    let pull = |(x, y): Square| {
        let distances = white.iter().map(|((a, b), _)| (x - a).pow(2) + (y - b).pow(2));
        distances.map(|squared| 1000 / (1 + squared)).sum::<i64>()
    };
    let mut free: Vec<_> = field.squares().filter(|&square| board.cell(square).is_none()).collect();
    free.sort_by_cached_key(|&square| Reverse(pull(square)));
    free
}
