//! Takes one slab of the folded field through a pass.
//!
//! The slab and its margins are copied into a ring buffer of rows, with a ghost row above and
//! below. Each new row overwrites the old row above it, which is no longer needed, so the slab
//! rotates through the ring by one row a generation and needs no second buffer. Each generation
//! makes one more column of each margin invalid, so the next one skips that column.

use std::ops::Range;

use super::row::step_row;
use super::slab::{Fold, Slab};
use crate::engine::kernel::job::{Job, Method};
use crate::engine::kernel::logic::Logic;
use crate::engine::kernel::simd::{AlignedWords, MAX_LANES, Simd};

pub struct Pass<'a> {
    pub fold: Fold,
    pub slab: &'a mut Slab,
    /// The slab's west and east margins; `None` at a dead border.
    pub margins: [Option<&'a Slab>; 2],
    pub generations: usize,
}

pub struct Ring<'a> {
    fold: Fold,
    words: &'a mut [u64],
    row_words: usize,
    /// The slot of the ring that holds row 0.
    turn: usize,
    /// The columns that are still valid.
    columns: Range<usize>,
}

impl Ring<'_> {
    /// The words of a row, where row 0 is the upper ghost and row `depth + 1` the lower.
    #[inline(always)]
    pub fn row(&self, row: usize) -> Range<usize> {
        let slot = self.turn + row;
        let slots = self.fold.depth + 2;
        let start = if slot < slots { slot } else { slot - slots } * self.row_words;
        start + self.columns.start * self.fold.stride..start + self.columns.end * self.fold.stride
    }

    #[inline(always)]
    pub fn rows<const N: usize>(&mut self, rows: [Range<usize>; N]) -> [&mut [u64]; N] {
        self.words.get_disjoint_mut(rows).expect("rows of the ring do not overlap")
    }

    /// The index of the first word of field row `y`, and the row's bit in that word.
    fn place(&self, y: usize) -> (usize, usize) {
        let strip = y / self.fold.depth;
        (self.row(1 + y % self.fold.depth).start + strip / 64, strip % 64)
    }

    /// Overwrites one field row with another, or with dead cells.
    #[inline(always)]
    fn copy_row(
        &mut self,
        from: Option<(usize, usize)>,
        (to, to_bit): (usize, usize),
        lanes: usize,
    ) {
        for offset in (0..self.row(0).len()).step_by(lanes) {
            let cell = from.map_or(0, |(from, bit)| self.words[from + offset] >> bit & 1);
            let word = &mut self.words[to + offset];
            *word = *word & !(1 << to_bit) | cell << to_bit;
        }
    }

    /// Puts what lies beyond the top and bottom of each strip into the ghost rows.
    #[inline(always)]
    pub fn fill_ghosts<S: Simd>(&mut self, simd: S) {
        let Fold { height, depth, wraps, .. } = self.fold;
        let fits_exactly = height == 64 * S::LANES * depth;
        if !fits_exactly {
            self.copy_row(wraps.then(|| self.place(0)), self.place(height), S::LANES);
        }
        // The last strip wraps to the first only on a torus whose height fills the vector exactly.
        let [mut from_above, mut from_below] = [[u64::MAX; MAX_LANES]; 2];
        if !(wraps && fits_exactly) {
            from_above[0] = 0;
            from_below[S::LANES - 1] = 0;
        }
        let from_above = simd.load(&from_above);
        let from_below = simd.load(&from_below);

        let [ghost, last] = self.rows([self.row(0), self.row(depth)]);
        for (ghost, last) in ghost.chunks_exact_mut(S::LANES).zip(last.chunks_exact(S::LANES)) {
            let last = simd.load(last);
            simd.store(
                simd.shift_up(last) | simd.top_bit(simd.rotate_up(last)) & from_above,
                ghost,
            );
        }
        let [ghost, first] = self.rows([self.row(depth + 1), self.row(1)]);
        for (ghost, first) in ghost.chunks_exact_mut(S::LANES).zip(first.chunks_exact(S::LANES)) {
            let first = simd.load(first);
            let carried = simd.bottom_bit(simd.rotate_down(first)) & from_below;
            simd.store(simd.shift_down(first) | carried, ghost);
        }
        if wraps && !fits_exactly {
            self.copy_row(Some(self.place(height - 1)), (self.row(0).start, 0), S::LANES);
        }
    }
}

impl<'a> Pass<'a> {
    /// Copies the slab and its margins into a ring.
    #[inline(always)]
    pub fn ring(&self, scratch: &'a mut AlignedWords) -> Ring<'a> {
        let Self { fold, generations, margins, .. } = *self;
        let [west, east] = self.margin_widths();
        let width = west + self.slab.width + east;
        let row_words = width * fold.stride;
        let words = scratch.at_least((fold.depth + 2) * row_words);
        let mut ring = Ring { fold, words, row_words, turn: 0, columns: 0..width };
        for row in 0..fold.depth {
            let [words] = ring.rows([ring.row(row + 1)]);
            let (west_words, rest) = words.split_at_mut(west * fold.stride);
            let (own_words, east_words) = rest.split_at_mut(self.slab.width * fold.stride);
            own_words.copy_from_slice(self.slab.row(fold, row, 0..self.slab.width));
            for (words, margin) in [west_words, east_words].into_iter().zip(margins) {
                match margin {
                    Some(margin) => words.copy_from_slice(margin.row(fold, row, 0..generations)),
                    None => words.fill(0),
                }
            }
        }
        ring
    }

    /// A dead border is one column that stays empty.
    #[inline(always)]
    fn margin_widths(&self) -> [usize; 2] {
        self.margins.map(|margin| margin.map_or(1, |_| self.generations))
    }

    #[inline(always)]
    pub fn end_generation(&self, ring: &mut Ring<'_>) {
        ring.turn = ring.turn.checked_sub(1).unwrap_or(self.fold.depth + 1);
        ring.columns.start += usize::from(self.margins[0].is_some());
        ring.columns.end -= usize::from(self.margins[1].is_some());
    }

    #[inline(always)]
    pub fn finish(self, mut ring: Ring<'_>) {
        let [west, _] = self.margin_widths();
        let Slab { width, words } = self.slab;
        ring.columns = west..west + *width;
        for (row, words) in words.chunks_exact_mut(*width * self.fold.stride).enumerate() {
            words.copy_from_slice(&ring.words[ring.row(row + 1)]);
        }
    }
}

/// A pass under a two-state rule.
pub struct InColours<'a, const LAYERS: usize> {
    pub pass: Pass<'a>,
    pub scratch: &'a mut AlignedWords,
}

impl<const LAYERS: usize> Job for InColours<'_, LAYERS> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, mut method: Method<'_, S, impl Logic<S::Vector>>) {
        let Self { pass, scratch } = self;
        let mut ring = pass.ring(scratch);
        for generation in 0..pass.generations {
            ring.fill_ghosts(simd);
            for row in 0..pass.fold.depth {
                let [above, middle, below] =
                    ring.rows([ring.row(row), ring.row(row + 1), ring.row(row + 2)]);
                step_row::<S, LAYERS>(simd, &mut method, generation, above, [middle, below]);
            }
            pass.end_generation(&mut ring);
        }
        pass.finish(ring);
    }
}
