//! The computer player.
//!
//! A move is judged by playing the game out with no further moves. Where the other side answers at
//! once, moves go through a series of heats instead: each meets a set of answers, and the best go
//! on to meet more. The work is fixed by counts, and all chance comes from the seed, so a game is
//! the same on any machine. Recorded games depend on that: a change here must keep their moves.

use std::cmp::Reverse;

use super::board::{Board, Trail};
use super::{Counts, Game, Level, Square, Stage, Verdict};
use crate::base::control::{Control, Halt};
use crate::model::cell::Colour;
use crate::model::random::Random;

/// The cells of a move; none is a pass.
pub type Move = Vec<Square>;

/// The most replies that `hard` tries one by one: all of Black's 70,300 at the defaults.
const EVERY_REPLY: usize = 80_000;
/// The cost of a playout grows with the limit; the counts here are for this one.
const USUAL_LIMIT: usize = 17;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub colour: Colour,
    pub squares: Move,
    /// Against the best answer that was found, if there is one to make.
    pub points: Counts,
    pub answered: bool,
}

/// The moves tried, then for each heat the answers that they meet and how many of them go on.
type Effort = (usize, &'static [(usize, usize)]);

fn effort(level: Level, stage: Stage) -> Effort {
    match (stage, level) {
        (Stage::Opening { turn: Colour::White, .. }, Level::Easy) => (2, &[(2, 1)]),
        (Stage::Opening { turn: Colour::White, .. }, Level::Normal) => (12, &[(12, 1)]),
        (Stage::Opening { turn: Colour::White, .. }, Level::Hard) => {
            (1000, &[(40, 100), (600, 10), (6000, 2), (EVERY_REPLY, 1)])
        }
        (_, Level::Easy) => (2, &[]),
        (_, Level::Normal) => (12, &[]),
        (Stage::Round { turn: Colour::White, .. }, Level::Hard) => (400, &[(24, 24), (400, 1)]),
        (_, Level::Hard) => (EVERY_REPLY, &[]),
    }
}

/// How a move did: its worst margin of points, and its margins and leads in cells added up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Evaluation {
    worst: i64,
    margins: i64,
    leads: i64,
}

struct Search<'a> {
    game: &'a Game,
    random: Random,
    control: &'a Control,
}

/// A move for the side whose turn it is, if there is one.
pub fn advise(game: &Game, level: Level, control: &Control) -> Result<Option<Advice>, Halt> {
    let Ok((colour, cells)) = game.turn() else { return Ok(None) };
    let stream = game.generation << 16 | (cells as u64) << 1 | colour as u64;
    let mut search =
        Search { game, random: Random::new(game.settings.seed.unwrap_or(0), stream), control };
    let (tries, heats) = effort(level, game.stage);
    let mut moves = search.moves(&game.board, cells, tries);
    let answer_cells =
        if matches!(game.stage, Stage::Opening { .. }) { game.settings.cells - 2 } else { 1 };
    let mut best = None;
    for &(answers, going_on) in if heats.is_empty() { &[(0, 1)] } else { heats } {
        let mut ranked = Vec::new();
        for batch in moves.chunks(if answers == 0 { 4096 } else { 1 }) {
            let results = match answers {
                0 => search
                    .verdicts(&game.board, batch, colour)?
                    .into_iter()
                    .map(|verdict| vec![verdict])
                    .collect(),
                _ => {
                    let board = with_move(&game.board, &batch[0], colour);
                    let answers = search.moves(&board, answer_cells, answers);
                    vec![search.verdicts(&board, &answers, colour.other())?]
                }
            };
            ranked.extend(
                batch
                    .iter()
                    .zip(results)
                    .map(|(squares, verdicts)| (judge(&verdicts, colour), squares.clone())),
            );
        }
        // Until the last heat a move's average says more than the worst of a few answers.
        ranked.sort_by_key(|((evaluation, _), _)| {
            Reverse(if going_on == 1 {
                *evaluation
            } else {
                Evaluation { worst: 0, ..*evaluation }
            })
        });
        best = ranked.first().map(|((_, points), squares)| Advice {
            colour,
            squares: squares.clone(),
            points: *points,
            answered: answers > 0,
        });
        moves = ranked.into_iter().take(going_on).map(|(_, squares)| squares).collect();
    }
    Ok(best)
}

fn with_move(board: &Board, squares: &[Square], colour: Colour) -> Board {
    let mut board = board.clone();
    squares.iter().for_each(|&square| board.put(square, colour));
    board
}

/// The evaluation of the verdicts that one move led to, and the points of the worst.
fn judge(verdicts: &[Verdict], colour: Colour) -> (Evaluation, Counts) {
    let worst = verdicts
        .iter()
        .map(|verdict| verdict.points)
        .min_by_key(|points| points.lead(colour))
        .unwrap_or_default();
    // Means, scaled to stay whole, since moves may not have the same number of answers.
    let mean = |value: &dyn Fn(&Verdict) -> i64| {
        (verdicts.iter().map(value).sum::<i64>() << 16) / verdicts.len().max(1) as i64
    };
    let evaluation = Evaluation {
        worst: worst.lead(colour),
        margins: mean(&|v| v.points.lead(colour)),
        leads: mean(&|v| v.cells.lead(colour)),
    };
    (evaluation, worst)
}

impl Search<'_> {
    /// How the game ends after each of `moves`.
    fn verdicts(
        &self,
        board: &Board,
        moves: &[Move],
        colour: Colour,
    ) -> Result<Vec<Verdict>, Halt> {
        let limit = self.game.settings.limit;
        let control = self.control;
        let batches =
            control.map(moves.len() > 128, moves.chunks(64).collect(), |batch: &[Move]| {
                control.check()?;
                let mut trail = Trail::default();
                Ok(batch
                    .iter()
                    .map(|squares| {
                        Verdict::played_out(with_move(board, squares, colour), limit, &mut trail)
                    })
                    .collect())
            });
        Ok(batches.into_iter().collect::<Result<Vec<Vec<_>>, Halt>>()?.concat())
    }

    /// Every move of so many cells if there are no more than `most`, or else a sample.
    fn moves(&mut self, board: &Board, cells: usize, most: usize) -> Vec<Move> {
        let (first, last) = self.game.span();
        let squares = (first..=last).flat_map(|y| (first..=last).map(move |x| (x, y)));
        let mut free: Vec<Square> =
            squares.filter(|&square| board.cell(square).is_none()).collect();
        let in_round = matches!(self.game.stage, Stage::Round { .. });
        if in_round {
            // A cell further off than this dies without a trace, which is no better than a pass.
            let live: Vec<_> = board.cells().collect();
            free.retain(|(x, y)| {
                live.iter().any(|((a, b), _)| (x - a).abs().max((y - b).abs()) <= 2)
            });
        }
        let ways = (0..cells).try_fold(1usize, |ways, n| {
            Some(ways.checked_mul(free.len().saturating_sub(n))? / (n + 1))
        });
        let scaled = (most * USUAL_LIMIT.pow(3) / self.game.settings.limit.max(USUAL_LIMIT).pow(3))
            .max(most.min(8));
        let is_last_word =
            most == EVERY_REPLY && self.game.turn().is_ok_and(|(turn, _)| turn == Colour::Black);
        let mut moves = Vec::from_iter(in_round.then(Vec::new));
        if ways.is_some_and(|ways| ways <= if is_last_word { most } else { scaled }) {
            combinations(&free, cells, &mut Vec::new(), &mut moves);
        } else {
            moves.extend((0..scaled).map(|_| self.huddle(&free, cells)));
        }
        moves
    }

    /// Free squares that are mostly close together, as cells must be to last.
    fn huddle(&mut self, free: &[Square], cells: usize) -> Move {
        let mut squares = vec![free[self.random.below(free.len())]];
        while squares.len() < cells {
            let (x, y) = squares[self.random.below(squares.len())];
            let reach = [1, 1, 1, 2, 2, 8][self.random.below(6)];
            let mut nearby = |n: i64| n - reach + self.random.below(2 * reach as usize + 1) as i64;
            let square = (nearby(x), nearby(y));
            if free.binary_search_by_key(&(square.1, square.0), |&(x, y)| (y, x)).is_ok()
                && !squares.contains(&square)
            {
                squares.push(square);
            }
        }
        squares.sort_unstable_by_key(|&(x, y)| (y, x));
        squares
    }
}

fn combinations(free: &[Square], cells: usize, chosen: &mut Move, all: &mut Vec<Move>) {
    if chosen.len() == cells {
        return all.push(chosen.clone());
    }
    for (index, &square) in
        free.iter().enumerate().take((free.len() + chosen.len() + 1).saturating_sub(cells))
    {
        chosen.push(square);
        combinations(&free[index + 1..], cells, chosen, all);
        chosen.pop();
    }
}
