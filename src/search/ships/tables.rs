//! Tables of what three rows make of the middle one. Each part is built when it is first needed.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::order::Row;
use crate::base::control::{Control, Halt};
use crate::model::rule::{Neighbourhood, TwoState};

/// What lies to the left of a row's bit 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirror {
    None,
    /// The ship is symmetric about the column of bit 0.
    Odd,
    /// The ship is symmetric about the left edge of bit 0.
    Even,
}

/// A bit for each possible row.
#[derive(Clone, Copy)]
pub struct RowSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> RowSet<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    #[inline(always)]
    pub fn has(&self, row: usize) -> bool {
        self.0.get(row / 64).is_some_and(|word| word >> (row % 64) & 1 == 1)
    }

    #[inline(always)]
    pub fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, more)| *word |= more);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }
}

/// For two rows, the rows that may lie below them, sorted by what the middle one then becomes.
#[derive(Clone, Copy)]
pub struct Below<'a> {
    starts: &'a [Row],
    rows: &'a [Row],
}

impl<'a> Below<'a> {
    #[inline(always)]
    pub fn making(self, result: usize) -> &'a [Row] {
        match self.starts.get(result..result + 2) {
            Some(&[start, end]) => &self.rows[start.into()..end.into()],
            _ => &[],
        }
    }
}

/// The parts of a table, by the top row and then the middle one.
type Parts<T> = Vec<OnceLock<Box<[OnceLock<T>]>>>;

pub struct Tables<const WORDS: usize> {
    bits: u32,
    mirror: Mirror,
    /// For three cells of a top row and three of a middle row, a bit for each three cells below.
    lives: [u8; 64],
    /// Every row, those with the fewest cells first. They are the likeliest to lead somewhere.
    likeliest: Vec<Row>,
    below: Parts<Box<[Row]>>,
    results: Parts<RowSet<WORDS>>,
    bytes: AtomicU64,
    control: Control,
    /// Once this is set, new parts are left empty, and so no result of the search can be trusted.
    halt: OnceLock<Halt>,
}

impl<const WORDS: usize> Tables<WORDS> {
    pub fn new(rule: TwoState, bits: u32, mirror: Mirror, control: &Control) -> Self {
        let mut lives = [0; 64];
        let table = rule.table();
        for (cells, neighbourhood) in Neighbourhood::all().enumerate() {
            lives[cells % 64] |= u8::from(table.next(neighbourhood)) << (cells / 64);
        }
        let mut likeliest = Vec::from_iter(0..1 << bits);
        likeliest.sort_by_key(|row: &Row| row.count_ones());
        let (below, results) = (unbuilt(1 << bits).into(), unbuilt(1 << bits).into());
        Self {
            bits,
            mirror,
            lives,
            likeliest,
            below,
            results,
            bytes: 0.into(),
            control: control.clone(),
            halt: OnceLock::new(),
        }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    /// Fails if the search has to stop, and from then on.
    pub fn check(&self) -> Result<(), Halt> {
        if let Err(halt) = self.control.afford(self.bytes()).and_then(|()| self.control.check()) {
            _ = self.halt.set(halt);
        }
        self.halt.get().map_or(Ok(()), |&halt| Err(halt))
    }

    #[inline(always)]
    pub fn below(&self, top: Row, middle: Row) -> Below<'_> {
        let build =
            || self.check().map(|()| self.sorted_by_result(top, middle)).unwrap_or_default();
        let part = self.parts(&self.below, top).get(usize::from(middle));
        let split =
            part.and_then(|part| part.get_or_init(build).split_at_checked((1 << self.bits) + 1));
        let (starts, rows) = split.unwrap_or_default();
        Below { starts, rows }
    }

    /// For each middle row, all that it can become under this top row.
    #[inline(always)]
    pub fn results<'a>(&'a self, top: Row) -> impl Fn(Row) -> &'a RowSet<WORDS> {
        let parts = self.parts(&self.results, top);
        move |middle| {
            let build = || self.check().map_or(RowSet::NONE, |()| self.all_results(top, middle));
            parts.get(usize::from(middle)).map_or(&RowSet::NONE, |part| part.get_or_init(build))
        }
    }

    #[inline(always)]
    fn parts<'a, T>(&self, table: &'a Parts<T>, top: Row) -> &'a [OnceLock<T>] {
        table[usize::from(top)].get_or_init(|| {
            self.bytes.fetch_add((size_of::<OnceLock<T>>() as u64) << self.bits, Relaxed);
            unbuilt(self.check().map_or(0, |()| 1 << self.bits))
        })
    }

    fn all_results(&self, top: Row, middle: Row) -> RowSet<WORDS> {
        let mut set = RowSet::NONE;
        for result in self.each_result(top, middle).into_iter().filter(|row| row >> self.bits == 0)
        {
            set.0[usize::from(result) / 64] |= 1 << (result % 64);
        }
        set
    }

    /// A counting sort: where each result's rows start, and then the rows.
    fn sorted_by_result(&self, top: Row, middle: Row) -> Box<[Row]> {
        let count = 1 << self.bits;
        let results = self.each_result(top, middle);
        let result_of =
            |row: &Row| Some(results[usize::from(*row)].into()).filter(|&it| it < count);
        let mut part = vec![0; count + 1];
        self.likeliest.iter().filter_map(result_of).for_each(|result: usize| part[result] += 1);
        let mut end = 0;
        for start in &mut part {
            end += *start;
            *start = end;
        }
        part.resize(count + 1 + usize::from(end), 0);
        for row in self.likeliest.iter().rev() {
            if let Some(result) = result_of(row) {
                part[result] -= 1;
                let place = count + 1 + usize::from(part[result]);
                part[place] = *row;
            }
        }
        self.bytes.fetch_add(size_of_val(&part[..]) as u64, Relaxed);
        part.into()
    }

    /// What the middle row becomes over each bottom row. A birth outside the width sets a high bit.
    fn each_result(&self, top: Row, middle: Row) -> Vec<Row> {
        const OUTSIDE: Row = 1 << 15;
        // Two columns to the left, so that the three cells about column -1 start at bit 0.
        let widened = |row: Row| match self.mirror {
            Mirror::None => usize::from(row) << 2,
            Mirror::Odd => usize::from(row) << 2 | usize::from(row & 2),
            Mirror::Even => usize::from(row) << 2 | usize::from(row & 1) << 1,
        };
        let [top, middle] = [top, middle].map(widened);
        let cell = |column: u32, bottom: usize| {
            let lives = self.lives[(top >> column & 7) | (middle >> column & 7) << 3];
            let is_inside = (1..=self.bits).contains(&column);
            let bit = if is_inside { 1 << (column - 1) } else { OUTSIDE };
            Row::from(lives >> (bottom >> column & 7) & 1) * bit
        };
        // Add the bottom row's bits one by one. Each settles the cell one column to its left.
        let first = u32::from(self.mirror != Mirror::None);
        let start = |row| (first..3).fold(0, |cells, column| cells | cell(column, widened(row)));
        let mut results = Vec::with_capacity(1 << self.bits);
        results.extend((0..8).map(start).take(1 << self.bits));
        for bit in 3..self.bits + 2 {
            if bit < self.bits {
                results.extend_from_within(..);
            }
            for (high, run) in results.chunks_mut(1 << (bit - 2)).enumerate() {
                let born = cell(bit, high << bit);
                run.iter_mut().for_each(|result| *result |= born);
            }
        }
        results
    }
}

fn unbuilt<T>(count: usize) -> Box<[OnceLock<T>]> {
    std::iter::repeat_with(OnceLock::new).take(count).collect()
}
