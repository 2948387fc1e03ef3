//! Generates puzzles. Every opening of the usual static game loses 0-4 to some reply, and a puzzle
//! asks for one. The solver counts those replies, and that gives the grade. In the lower grades some
//! of Black's cells are given. A seed must always give the same puzzle.

use std::ops::RangeInclusive;

use super::computer::random_cluster;
use super::solve::Refuter;
use super::{Counts, Ending, Game, Level, Settings, Square, Squares, Variant};
use crate::base::control::{Control, Halt};
use crate::model::cell::Colour;
use crate::model::random::Random;

/// The random stream for puzzles. The computer's moves use streams far below it.
const STREAM: u64 = u64::MAX;

/// For each grade, the cells that are given and how many ways to finish may win. With two, one and
/// none given there are 74, 2775 and 70,300 ways, so the share that wins falls from grade to grade.
const GRADES: [(usize, RangeInclusive<usize>); 8] = [
    (2, 5..=10),
    (2, 2..=3),
    (2, 1..=1),
    (1, 27..=37),
    (1, 16..=24),
    (0, 250..=390),
    (0, 100..=200),
    (0, 1..=40),
];

fn wanted(settings: &Settings) -> (usize, RangeInclusive<usize>) {
    match (settings.grade, settings.level) {
        (Some(grade), _) => GRADES[grade as usize - 1].clone(),
        (None, Level::Easy) => (0, 400..=usize::MAX),
        (None, Level::Normal) => (0, 100..=200),
        (None, Level::Hard) => (0, 1..=40),
    }
}

/// How many of Black's cells are on the board from the start.
pub fn given_cells(settings: &Settings) -> usize {
    wanted(settings).0
}

pub fn given_in(game: &Game) -> &[Square] {
    let reply = game.moves.get(1).map_or(&[][..], |reply| &reply.squares);
    &reply[..given_cells(&game.settings).min(reply.len())]
}

pub fn is_solved(game: &Game) -> bool {
    let verdict = game.verdict().filter(|verdict| !matches!(verdict.ending, Ending::Resigned(_)));
    game.settings.variant == Variant::Puzzle
        && verdict.is_some_and(|verdict| verdict.points == Counts { white: 0, black: 4 })
}

/// The cells that a puzzle starts with, in the order in which they are played.
pub fn opening(game: &Game, control: &Control) -> Result<Vec<Squares>, Halt> {
    let (given, wanted) = wanted(&game.settings);
    let stream = STREAM - game.settings.grade.unwrap_or(0);
    let mut random = Random::new(game.settings.seed.unwrap_or(0), stream);
    let mut refuter = Refuter::new(&game.settings);
    let free = game.free_squares();
    loop {
        let white = random_cluster(&mut random, &free, game.settings.cells);
        let board = game.board.with(&white, Colour::White);
        let most = if given == 0 { *wanted.end() } else { usize::MAX };
        let wins = refuter.wins_up_to(&board, most, control)?;
        // The nearest replies come first, and those make the most natural puzzles.
        let tried = if given == 0 { 1 } else { wins.len() };
        let mut starts = wins.iter().take(tried).map(|reply| &reply[..given]);
        if let Some(black) = starts.find(|start| wanted.contains(&count_with(start, &wins))) {
            return Ok([white, black.into()]
                .into_iter()
                .filter(|cells| !cells.is_empty())
                .collect());
        }
    }
}

fn count_with(cells: &[Square], replies: &[Squares]) -> usize {
    replies.iter().filter(|reply| cells.iter().all(|cell| reply.contains(cell))).count()
}

/// Counts the ways to finish a puzzle that win 4-0.
pub fn winning_replies(game: &Game, control: &Control) -> Result<u64, Halt> {
    let opening = game.moves.first().map_or(&[][..], |first| &first.squares);
    let board = Game::new(game.settings).board.with(opening, Colour::White);
    let wins = Refuter::new(&game.settings).wins_up_to(&board, usize::MAX, control)?;
    Ok(count_with(given_in(game), &wins) as u64)
}

/// How much of an answer a hint gives away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clue {
    /// One of its cells is in this ninth of the field, which is given by its column and row from 0 to 2.
    Area(Square),
    /// These of its cells.
    Cells(Squares),
    /// The cells that have been placed are not part of any answer.
    Hopeless,
}

impl Clue {
    const AREA_SIDE: i64 = 3;

    /// Each hint after the first gives one more cell of the `best` move, which gets these `points`.
    pub fn new(best: &[Square], points: Counts, earlier_hints: usize) -> Self {
        match (best.first(), earlier_hints) {
            (Some((x, y)), 0) if points.white == 0 && points.black == 4 => {
                Self::Area((x / Self::AREA_SIDE, y / Self::AREA_SIDE))
            }
            _ if points.white == 0 && points.black == 4 => {
                Self::Cells(best.iter().copied().take(earlier_hints).collect())
            }
            _ => Self::Hopeless,
        }
    }

    pub fn squares(&self) -> Squares {
        const SIDE: i64 = Clue::AREA_SIDE;
        match self {
            Self::Area((x, y)) => {
                (0..SIDE * SIDE).map(|n| (x * SIDE + n % SIDE, y * SIDE + n / SIDE)).collect()
            }
            Self::Cells(cells) => cells.clone(),
            Self::Hopeless => Vec::new(),
        }
    }
}
