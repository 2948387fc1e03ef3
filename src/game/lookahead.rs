//! How `hard` plays a dynamic game: an alpha-beta search over the rounds to come.
//!
//! What the cells would do if they were left alone says little here, since both sides go on adding
//! to them. So a line of play is followed round by round, and is judged by who has more cells at its
//! end. The search goes one round deeper at a time until its work runs out. Work is counted and not
//! timed, so a game is the same on any machine.

use std::cmp::Reverse;

use super::board::{Board, SeenPositions};
use super::computer::{Advice, Basis, candidates};
use super::score::points;
use super::{Counts, Game, ROUNDS, Square, Squares, Stage, Verdict};
use crate::base::control::{Control, Halt};
use crate::model::cell::Colour;

/// The rows that may be stepped for one move. That takes about a tenth of a second.
const WORK: u64 = 6_000_000;
/// What copying and judging a board costs, in rows.
const BOARD_WORK: u64 = 12;
/// How many of the likeliest moves are followed up, at the first move and after it.
const FIRST_WIDTH: usize = 200;
const WIDTH: usize = 12;
/// How many openings of White's and of Black's are looked at.
const OPENINGS: usize = 300;
const REPLIES: usize = 80_000;
/// How many of Black's each of White's is tried against.
const ANSWERS: usize = 1000;
/// More than any lead in cells is worth.
const WON: i64 = 1_000_000;

/// A moment at which one side is to move.
#[derive(Clone, Copy)]
struct Turn {
    colour: Colour,
    /// 0 in the opening.
    round: u64,
    leader_passed: bool,
}

/// Where a line of play leads.
#[derive(Clone, Copy)]
struct Value {
    /// Higher is better for White.
    score: i64,
    /// The points at its end, or else those that its last cells would get.
    points: Counts,
    is_final: bool,
}

impl Value {
    fn of_end(verdict: Verdict, round: u64) -> Self {
        // Win soon, and lose late, since the other side may slip.
        let margin = verdict.points.lead(Colour::White);
        let score = margin.signum() * (WON + 1000 * (ROUNDS - round) as i64) + margin;
        Self { score, points: verdict.points, is_final: true }
    }

    /// The lead is a share of all the cells, since a few extra matter most when there are few.
    fn of_cells(cells: Counts) -> Self {
        let all = i64::from(cells.white + cells.black);
        let score = 10_000 * cells.lead(Colour::White) / (all + 4);
        Self { score, points: points(cells), is_final: false }
    }

    fn to(self, colour: Colour) -> i64 {
        if colour == Colour::White { self.score } else { -self.score }
    }
}

enum Stop {
    OutOfWork,
    Halt(Halt),
}

struct Search<'a> {
    game: &'a Game,
    control: &'a Control,
    seen: SeenPositions,
    work: u64,
}

/// The best move that can be found for the side whose turn it is, if there is one.
pub fn advise(game: &Game, control: &Control) -> Result<Option<Advice>, Halt> {
    let Ok((colour, _)) = game.turn() else { return Ok(None) };
    let leader_passed = matches!(game.stage, Stage::Round { leader_passed: true, .. });
    let turn = Turn { colour, round: game.round, leader_passed };
    let mut search = Search { game, control, seen: SeenPositions::default(), work: 0 };
    let mut ranked = Vec::new();
    match search.deepen(turn, &mut ranked) {
        Err(Stop::Halt(halt)) => Err(halt),
        Ok(()) | Err(Stop::OutOfWork) => Ok(ranked.into_iter().next().map(|(squares, value)| {
            Advice { colour, squares, points: value.points, basis: Basis::LookingAhead }
        })),
    }
}

impl Search<'_> {
    fn leads(&self, turn: Turn) -> bool {
        turn.colour == self.game.settings.leader(turn.round)
    }

    /// Keeps the best move so far at the front of `ranked`, looking further and further ahead.
    fn deepen(&mut self, turn: Turn, ranked: &mut Vec<(Squares, Value)>) -> Result<(), Stop> {
        let board = &self.game.board;
        *ranked = self.ranked(board, turn, true)?;
        ranked.truncate(if turn.round == 0 && turn.colour == Colour::White {
            OPENINGS
        } else {
            FIRST_WIDTH
        });
        // This first ranking is needed however long it takes.
        self.work = 0;
        for rounds in u64::from(!self.leads(turn))..=ROUNDS - turn.round {
            let mut best = -i64::MAX;
            for index in 0..ranked.len() {
                let value = self.after(board, turn, &ranked[index].0, rounds, [best, i64::MAX])?;
                ranked[index].1 = value;
                if value.to(turn.colour) > best {
                    best = value.to(turn.colour);
                    ranked[..=index].rotate_right(1);
                }
            }
            if best.abs() >= WON {
                break;
            }
            ranked.sort_by_key(|(_, value)| Reverse(value.to(turn.colour)));
        }
        Ok(())
    }

    /// The moves, best first by how things would stand at the next round if nothing more were added.
    fn ranked(
        &mut self,
        board: &Board,
        turn: Turn,
        is_first: bool,
    ) -> Result<Vec<(Squares, Value)>, Stop> {
        let moves = if turn.round > 0 {
            let squares = board.near_squares().map(|square| vec![square]);
            [Vec::new()].into_iter().chain(squares).collect()
        } else {
            let cells = if is_first {
                self.game.turn().map_or(0, |(_, left)| left)
            } else {
                self.game.settings.cells_of(turn.colour)
            };
            let most = match turn.colour {
                Colour::White => OPENINGS,
                // Each reply is run to the first round, which may be far off.
                Colour::Black if is_first => REPLIES * 3 / self.game.settings.every.max(3) as usize,
                Colour::Black => ANSWERS,
            };
            candidates(self.game, board, cells, most, self.control)
        };
        let mut ranked = Vec::with_capacity(moves.len());
        for squares in moves {
            self.control.check_now_and_then(ranked.len()).map_err(Stop::Halt)?;
            let is_last = turn.round == ROUNDS || turn.leader_passed && squares.is_empty();
            let value = self.run(&mut board.with(&squares, turn.colour), turn.round, is_last)?;
            ranked.push((squares, value));
        }
        ranked.sort_by_key(|(_, value)| Reverse(value.to(turn.colour)));
        Ok(ranked)
    }

    /// Runs to the next round, or to the end of the game if this round `is_last`.
    fn run(&mut self, board: &mut Board, round: u64, is_last: bool) -> Result<Value, Stop> {
        self.seen.clear();
        if is_last {
            self.seen.visit(board);
        }
        self.work += BOARD_WORK;
        for _ in 0..if is_last { u64::MAX } else { self.game.settings.every } {
            self.work += board.height() as u64 * if is_last { 3 } else { 1 };
            board.step();
            if let Some(verdict) = Verdict::at(board, is_last.then_some(&mut self.seen)) {
                return Ok(Value::of_end(verdict, round));
            }
        }
        Ok(Value::of_cells(board.counts()))
    }

    /// The value of a move, looking at `rounds` more rounds after this one. It is exact only between
    /// the two `bounds`, which are from the mover's side.
    fn after(
        &mut self,
        board: &Board,
        turn: Turn,
        squares: &[Square],
        rounds: u64,
        [low, high]: [i64; 2],
    ) -> Result<Value, Stop> {
        let mut board = board.with(squares, turn.colour);
        if self.leads(turn) {
            let next =
                Turn { colour: turn.colour.other(), leader_passed: squares.is_empty(), ..turn };
            return self.best(&board, next, rounds, [-high, -low]);
        }
        let is_last = turn.round == ROUNDS || turn.leader_passed && squares.is_empty();
        let value = self.run(&mut board, turn.round, is_last)?;
        if value.is_final || rounds == 0 {
            return Ok(value);
        }
        let round = turn.round + 1;
        let next = Turn { colour: self.game.settings.leader(round), round, leader_passed: false };
        self.best(&board, next, rounds - 1, [-high, -low])
    }

    fn best(
        &mut self,
        board: &Board,
        turn: Turn,
        rounds: u64,
        [mut low, high]: [i64; 2],
    ) -> Result<Value, Stop> {
        self.control.check().map_err(Stop::Halt)?;
        if self.work > WORK {
            return Err(Stop::OutOfWork);
        }
        let ranked = self.ranked(board, turn, false)?;
        let mut best = ranked[0].1;
        if !self.leads(turn) && rounds == 0 {
            return Ok(best);
        }
        for (index, (squares, _)) in ranked.iter().take(WIDTH).enumerate() {
            let value = self.after(board, turn, squares, rounds, [low, high])?;
            if index == 0 || value.to(turn.colour) > best.to(turn.colour) {
                best = value;
            }
            low = low.max(value.to(turn.colour));
            if low >= high {
                break;
            }
        }
        Ok(best)
    }
}
