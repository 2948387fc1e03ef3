//! A small two-colour board for the referee and the search, where the general engines would spend
//! more time setting up than stepping.
//!
//! Bit order: cell (x, y) of the world is bit `x + origin` of row `y + origin`. Invariants: live
//! cells are within the limit plus one, and rows outside `top..bottom` are empty.

use super::settings::{Span, Square};
use crate::base::bits::{low_bits, set_bits};
use crate::base::hash::mix;
use crate::engine::kernel::logic::{Life, Line, Logic};
use crate::model::cell::{Cell, Colour};
use crate::model::pattern::LiveCell;

const ROWS: usize = 64;

/// Two bit masks for a row: its live cells and its white cells.
type Row = [u64; 2];

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    rows: [Row; ROWS],
    top: usize,
    bottom: usize,
    /// Two bit masks: the columns that have black cells, and those that have white ones.
    columns: [u64; 2],
    /// The bit index, and also the row index, of world coordinate 0.
    origin: i64,
    /// A mask of the columns within the limit. The same mask serves for the rows.
    within: u64,
}

fn count(rows: &[Row]) -> Counts {
    let total = |layer: usize| rows.iter().map(|row| row[layer].count_ones()).sum::<u32>();
    Counts { white: total(1), black: total(0) - total(1) }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub white: u32,
    pub black: u32,
}

impl Counts {
    pub fn of(self, colour: Colour) -> u32 {
        if colour == Colour::White { self.white } else { self.black }
    }

    /// The colour with the higher count, or None in a tie.
    pub fn leader(self) -> Option<Colour> {
        [Colour::White, Colour::Black].into_iter().find(|&colour| self.lead(colour) > 0)
    }

    /// How far `colour` is ahead.
    pub fn lead(self, colour: Colour) -> i64 {
        i64::from(self.of(colour)) - i64::from(self.of(colour.other()))
    }
}

impl Board {
    pub fn new(limit: Span) -> Self {
        // A cell that has just passed the limit needs a row and a column too.
        let origin = 1 - limit.first;
        let within = low_bits(limit.length()) << 1;
        Self { rows: [[0; 2]; ROWS], top: ROWS, bottom: 0, columns: [0; 2], origin, within }
    }

    fn index(&self, coordinate: i64) -> usize {
        (coordinate + self.origin) as usize
    }

    pub fn cell(&self, (x, y): Square) -> Cell {
        let [live, white] = self.rows[self.index(y)].map(|layer| layer >> self.index(x) & 1 == 1);
        live.then_some(if white { Colour::White } else { Colour::Black })
    }

    /// Puts a cell on an empty square.
    pub fn put(&mut self, (x, y): Square, colour: Colour) {
        let bit = 1 << self.index(x);
        let y = self.index(y);
        self.rows[y][0] |= bit;
        self.rows[y][1] |= if colour == Colour::White { bit } else { 0 };
        self.columns[colour as usize] |= bit;
        self.top = self.top.min(y);
        self.bottom = self.bottom.max(y + 1);
    }

    /// This board with some more cells.
    pub fn with(&self, squares: &[Square], colour: Colour) -> Self {
        let mut board = self.clone();
        squares.iter().for_each(|&square| board.put(square, colour));
        board
    }

    fn used(&self) -> &[Row] {
        self.rows.get(self.top..self.bottom).unwrap_or_default()
    }

    pub fn cells(&self) -> impl Iterator<Item = LiveCell> {
        let square = move |x: usize, y: usize| (x as i64 - self.origin, y as i64 - self.origin);
        let squares = (self.top..self.bottom)
            .flat_map(move |y| set_bits(self.rows[y][0]).map(move |x| square(x, y)));
        squares.filter_map(move |square| Some((square, self.cell(square)?.into())))
    }

    /// The rows from the first live cell to the last.
    pub fn height(&self) -> usize {
        self.used().len()
    }

    /// The empty squares within the limit that are at most 2 from a live cell, row by row. A cell
    /// anywhere else would die with no effect.
    pub fn near_squares(&self) -> impl Iterator<Item = Square> {
        set_bits(self.within).flat_map(move |y| {
            let around = &self.rows[y.saturating_sub(2)..ROWS.min(y + 3)];
            let live = around.iter().fold(0, |all, row| all | row[0]);
            let near = live | live << 1 | live << 2 | live >> 1 | live >> 2;
            let free = near & self.within & !self.rows[y][0];
            set_bits(free).map(move |x| (x as i64 - self.origin, y as i64 - self.origin))
        })
    }

    pub fn counts(&self) -> Counts {
        count(self.used())
    }

    pub fn has_both_colours(&self) -> bool {
        self.columns.iter().all(|&columns| columns != 0)
    }

    /// The board must not be empty.
    pub fn is_within_limit(&self) -> bool {
        let rows = 1 << self.top | 1 << (self.bottom - 1);
        (self.columns[0] | self.columns[1] | rows) & !self.within == 0
    }

    /// Advances one generation. The board must be within the limit and not empty.
    pub fn step(&mut self) {
        let lines = |row: Row| row.map(|cells| Line::new(cells << 1, cells, cells >> 1));
        let mut above = lines([0; 2]);
        let mut middle = lines([0; 2]);
        let rows = self.top - 1..=self.bottom;
        let mut occupied = 0u64;
        self.columns = [0; 2];
        for y in rows {
            let below = lines(self.rows[(y + 1) % ROWS]);
            let [live, white] = Life.next(above, middle, below);
            self.rows[y % ROWS] = [live, white];
            self.columns = [self.columns[0] | live ^ white, self.columns[1] | white];
            occupied |= u64::from(live != 0) << y;
            above = middle;
            middle = below;
        }
        self.top = occupied.trailing_zeros() as usize;
        self.bottom = ROWS - occupied.leading_zeros() as usize;
    }
}

/// The patterns seen so far in a game, moved to the origin, for detecting the first repeat.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeenPositions {
    hashes: Vec<u64>,
    /// The index in `rows` at which each generation ends.
    ends: Vec<usize>,
    rows: Vec<Row>,
}

impl SeenPositions {
    pub fn clear(&mut self) {
        self.hashes.clear();
        self.ends.clear();
        self.rows.clear();
    }

    fn generation(&self, number: usize) -> &[Row] {
        &self.rows[number.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[number]]
    }

    /// Records a generation or, if it is a repeat, returns the counts for each phase of the cycle.
    pub fn visit(&mut self, board: &Board) -> Option<Vec<Counts>> {
        let left = (board.columns[0] | board.columns[1]).trailing_zeros();
        let start = self.rows.len();
        self.rows.extend(board.used().iter().map(|row| row.map(|cells| cells >> left)));
        let fold = |hash: u64, [live, white]: &Row| {
            hash.rotate_left(13).wrapping_add(live.wrapping_mul(0x9e37_79b9) ^ white)
        };
        let hash = mix(0, self.rows[start..].iter().fold(0, fold));
        let repeats = |&number: &usize| {
            self.hashes[number] == hash && *self.generation(number) == self.rows[start..]
        };
        if self.hashes.contains(&hash)
            && let Some(first) = (0..self.hashes.len()).find(repeats)
        {
            return Some(
                (first..self.hashes.len()).map(|number| count(self.generation(number))).collect(),
            );
        }
        self.hashes.push(hash);
        self.ends.push(self.rows.len());
        None
    }
}
