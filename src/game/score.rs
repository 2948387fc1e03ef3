//! How a game ends, and what each side gets.

use super::board::{Board, Counts, SeenPositions};
use crate::model::cell::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    DiedOut,
    Limit,
    /// The side with the lower mean picked the phase that was scored; neither, if the means tie.
    Cycle {
        period: usize,
        picked_by: Option<Colour>,
        varies: bool,
    },
    Resigned(Colour),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub ending: Ending,
    /// The cells that were scored.
    pub cells: Counts,
    pub points: Counts,
}

/// The lowest possible [`value`]: Black wins 4-0.
pub const WORST_VALUE: i64 = -4;

/// White's points less Black's.
pub fn value(points: Counts) -> i64 {
    points.lead(Colour::White)
}

/// The scoring table.
pub fn points(cells: Counts) -> Counts {
    let for_side = |mine: u32, theirs: u32| match (mine, theirs) {
        (0, 0) => 1,
        (0, _) => 0,
        (1..=2, 0) => 2,
        (3..=5, 0) => 3,
        _ if mine == theirs => 2,
        _ if mine < theirs => 1,
        _ if mine - theirs <= 5 => 3,
        _ => 4,
    };
    Counts { white: for_side(cells.white, cells.black), black: for_side(cells.black, cells.white) }
}

impl Verdict {
    fn counted(ending: Ending, cells: Counts) -> Self {
        Self { ending, cells, points: points(cells) }
    }

    pub fn resigned(loser: Colour, cells: Counts) -> Self {
        let white = if loser == Colour::White { 0 } else { 4 };
        Self { ending: Ending::Resigned(loser), cells, points: Counts { white, black: 4 - white } }
    }

    pub fn of_cycle(phases: &[Counts]) -> Self {
        let white_lead: i64 = phases.iter().map(|phase| phase.lead(Colour::White)).sum();
        let picked_by =
            (white_lead != 0).then_some(if white_lead < 0 { Colour::White } else { Colour::Black });
        let ending = Ending::Cycle {
            period: phases.len(),
            picked_by,
            varies: phases.iter().any(|phase| *phase != phases[0]),
        };
        let best =
            picked_by.and_then(|side| phases.iter().rev().max_by_key(|phase| phase.lead(side)));
        best.map_or(
            Self { ending, cells: phases[0], points: Counts { white: 2, black: 2 } },
            |&cells| Self::counted(ending, cells),
        )
    }

    /// The verdict, if the game ends at this board. Repeats are detected only if `seen` is given.
    pub fn at(board: &Board, seen: Option<&mut SeenPositions>) -> Option<Self> {
        if !board.has_both_colours() {
            Some(Self::counted(Ending::DiedOut, board.counts()))
        } else if !board.is_within_limit() {
            Some(Self::counted(Ending::Limit, board.counts()))
        } else {
            seen?.visit(board).map(|phases| Self::of_cycle(&phases))
        }
    }

    /// How the game ends if nobody adds another cell.
    pub fn played_out(mut board: Board, seen: &mut SeenPositions) -> Self {
        seen.clear();
        loop {
            match Self::at(&board, Some(seen)) {
                Some(verdict) => return verdict,
                None => board.step(),
            }
        }
    }
}
