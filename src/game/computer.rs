//! The computer's heuristic search, for games that are too large to solve.
//!
//! A move is judged by a *playout*: running the game to its end with no further moves. Where the
//! other side answers at once, candidate moves go through a series of [`Cut`]s instead. Each move
//! is played against a set of answers, and the best go on to face a larger set.
//!
//! Work is limited by counts, not by time, and all randomness comes from the seed, so a game is the
//! same on any machine. Recorded games depend on that: a change here must keep their moves.

use std::cmp::Reverse;

use super::board::{Board, SeenPositions};
use super::{Counts, Game, Level, Square, Squares, Stage, Verdict};
use crate::base::control::{Control, Halt};
use crate::model::cell::Colour;
use crate::model::random::Random;

/// The most replies that `hard` tries one by one: all of Black's 70,300 at the defaults.
const EVERY_REPLY: usize = 80_000;
/// The counts here are for this limit. They shrink for a larger one, where playouts cost more.
const USUAL_LIMIT: usize = 17;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub colour: Colour,
    pub squares: Squares,
    /// The expected score, after the best answer found if the other side has one to make.
    pub points: Counts,
    pub basis: Basis,
}

/// How the expected score of a move was worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    NoMoreMoves,
    SomeAnswers,
    LookingAhead,
    Solved,
}

/// How much a level searches. The counts make each level beat the one below, and keep `hard` to a
/// fraction of a second at the defaults; `docs/game.md` has the matches.
struct Effort {
    moves: usize,
    cuts: &'static [Cut],
}

/// One elimination round for the candidate moves.
#[derive(Clone, Copy)]
struct Cut {
    /// How many of the other side's answers each move is played against.
    answers: usize,
    /// How many moves go on to the next round.
    going_on: usize,
}

const fn cut(answers: usize, going_on: usize) -> Cut {
    Cut { answers, going_on }
}

fn effort(level: Level, game: &Game) -> Effort {
    const UNANSWERED: &[Cut] = &[cut(0, 1)];
    const HARD_OPENING: &[Cut] = &[cut(40, 100), cut(600, 10), cut(6000, 2), cut(EVERY_REPLY, 1)];
    const HARD_ROUND: &[Cut] = &[cut(24, 24), cut(400, 1)];
    let opens = matches!(game.stage, Stage::Opening { turn: Colour::White, .. });
    let leads_round =
        matches!(game.stage, Stage::Round { turn, .. } if turn == game.settings.leader(game.round));
    match level {
        Level::Easy if opens => Effort { moves: 2, cuts: const { &[cut(2, 1)] } },
        Level::Easy => Effort { moves: 2, cuts: UNANSWERED },
        Level::Normal if opens => Effort { moves: 12, cuts: const { &[cut(12, 1)] } },
        Level::Normal => Effort { moves: 12, cuts: UNANSWERED },
        Level::Hard if opens => Effort { moves: 1000, cuts: HARD_OPENING },
        Level::Hard if leads_round => Effort { moves: 400, cuts: HARD_ROUND },
        Level::Hard => Effort { moves: EVERY_REPLY, cuts: UNANSWERED },
    }
}

/// A move's worst margin of points, mean margin of points and mean lead in cells, in that priority.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Evaluation {
    worst: i64,
    margins: i64,
    leads: i64,
}

struct Judged {
    squares: Squares,
    evaluation: Evaluation,
    /// The score after the answer that is worst for this move.
    points: Counts,
}

struct Search<'a> {
    game: &'a Game,
    random: Random,
    control: &'a Control,
}

/// A move for the side whose turn it is, if there is one.
pub fn advise(game: &Game, level: Level, control: &Control) -> Result<Option<Advice>, Halt> {
    let Ok((colour, cells)) = game.turn() else { return Ok(None) };
    // Each turn of a game has a random stream of its own.
    let stream = game.generation << 16 | (cells as u64) << 1 | colour as u64;
    let random = Random::new(game.settings.seed.unwrap_or(0), stream);
    let mut search = Search { game, random, control };
    let effort = effort(level, game);
    let mut moves = search.moves(&game.board, cells, effort.moves);
    let mut best = None;
    for &Cut { answers, going_on } in effort.cuts {
        let mut ranked = search.judged(moves, colour, answers)?;
        // Before the last cut, a move's mean is a better guide than the worst of a few answers.
        ranked.sort_by_key(|Judged { evaluation, .. }| match going_on {
            1 => Reverse(*evaluation),
            _ => Reverse(Evaluation { worst: 0, ..*evaluation }),
        });
        best = ranked.first().map(|Judged { squares, points, .. }| Advice {
            colour,
            squares: squares.clone(),
            points: *points,
            basis: if answers > 0 { Basis::SomeAnswers } else { Basis::NoMoreMoves },
        });
        moves = ranked.into_iter().take(going_on).map(|judged| judged.squares).collect();
    }
    Ok(best)
}

/// Every way to put `cells` cells on `board` if there are at most `most`, or else a random sample.
pub fn candidates(
    game: &Game,
    board: &Board,
    cells: usize,
    most: usize,
    control: &Control,
) -> Vec<Squares> {
    let random = Random::new(game.settings.seed.unwrap_or(0), cells as u64);
    Search { game, random, control }.moves(board, cells, most)
}

/// Judges a move by the verdicts that it led to.
fn judge(squares: Squares, verdicts: &[Verdict], colour: Colour) -> Judged {
    let worst = verdicts
        .iter()
        .map(|verdict| verdict.points)
        .min_by_key(|points| points.lead(colour))
        .unwrap_or_default();
    // Use fixed-point means, since moves may have different numbers of answers.
    let mean = |value: &dyn Fn(&Verdict) -> i64| {
        (verdicts.iter().map(value).sum::<i64>() << 16) / verdicts.len().max(1) as i64
    };
    let evaluation = Evaluation {
        worst: worst.lead(colour),
        margins: mean(&|v| v.points.lead(colour)),
        leads: mean(&|v| v.cells.lead(colour)),
    };
    Judged { squares, evaluation, points: worst }
}

impl Search<'_> {
    /// Judges each of `moves` against up to `answers` answers.
    fn judged(
        &mut self,
        moves: Vec<Squares>,
        colour: Colour,
        answers: usize,
    ) -> Result<Vec<Judged>, Halt> {
        let game = self.game;
        if answers == 0 {
            let verdicts = self.verdicts(&game.board, &moves, colour)?;
            let both = moves.into_iter().zip(verdicts);
            return Ok(both.map(|(squares, verdict)| judge(squares, &[verdict], colour)).collect());
        }
        let is_opening = matches!(game.stage, Stage::Opening { .. });
        let answer_cells = if is_opening { game.settings.cells_of(Colour::Black) } else { 1 };
        let mut judged = Vec::new();
        for squares in moves {
            let board = game.board.with(&squares, colour);
            let answers = self.moves(&board, answer_cells, answers);
            judged.push(judge(squares, &self.verdicts(&board, &answers, colour.other())?, colour));
        }
        Ok(judged)
    }

    /// How the game ends after each of `moves`.
    fn verdicts(
        &self,
        board: &Board,
        moves: &[Squares],
        colour: Colour,
    ) -> Result<Vec<Verdict>, Halt> {
        /// The playouts between two checks for an interrupt: a few hundred microseconds.
        const BATCH: usize = 64;
        let control = self.control;
        let play_out = |batch: &[Squares]| {
            control.check()?;
            let mut seen = SeenPositions::default();
            let boards = batch.iter().map(|squares| board.with(squares, colour));
            Ok(boards.map(|board| Verdict::played_out(board, &mut seen)).collect())
        };
        let batches = control.map(moves.len() > 2 * BATCH, moves.chunks(BATCH).collect(), play_out);
        Ok(batches.into_iter().collect::<Result<Vec<Vec<_>>, Halt>>()?.concat())
    }

    /// Every move of `cells` cells if there are at most `most`, or else a random sample.
    fn moves(&mut self, board: &Board, cells: usize, most: usize) -> Vec<Squares> {
        let in_round = matches!(self.game.stage, Stage::Round { .. });
        let free: Vec<Square> = match in_round {
            true => board.near_squares().collect(),
            false => {
                self.game.span().squares().filter(|&square| board.cell(square).is_none()).collect()
            }
        };
        let ways = (0..cells).try_fold(1usize, |ways, n| {
            Some(ways.checked_mul(free.len().saturating_sub(n))? / (n + 1))
        });
        // A playout costs about the cube of the limit, so scale the count down, but not below 8.
        let scaled = (most * USUAL_LIMIT.pow(3) / self.game.settings.limit.max(USUAL_LIMIT).pow(3))
            .max(most.min(8));
        let is_last_word =
            most == EVERY_REPLY && self.game.turn().is_ok_and(|(turn, _)| turn == Colour::Black);
        let mut moves = Vec::from_iter(in_round.then(Vec::new));
        if ways.is_some_and(|ways| ways <= if is_last_word { most } else { scaled }) {
            combinations(&free, cells, &mut Vec::new(), &mut moves);
        } else {
            moves.extend((0..scaled).map(|_| random_cluster(&mut self.random, &free, cells)));
        }
        moves
    }
}

/// Picks random free squares that are mostly close together, since isolated cells die at once.
pub fn random_cluster(random: &mut Random, free: &[Square], cells: usize) -> Squares {
    let mut squares = vec![free[random.below(free.len())]];
    while squares.len() < cells {
        let (x, y) = squares[random.below(squares.len())];
        // Usually adjacent, often within 2 squares, and occasionally within 8.
        let reach = [1, 1, 1, 2, 2, 8][random.below(6)];
        let mut nearby = |n: i64| n - reach + random.below(2 * reach as usize + 1) as i64;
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

fn combinations(free: &[Square], cells: usize, chosen: &mut Squares, all: &mut Vec<Squares>) {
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
