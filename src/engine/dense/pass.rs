//! Takes one slab of the folded field through a pass.
//!
//! The slab and its margins are copied into a ring of rows, with a ghost row above and below.
//! A new row overwrites the old row above it, which nothing needs any more, so the slab turns
//! through the ring by one row a generation and needs no second buffer. Each generation spoils one
//! more column of the margins, so each computes one fewer.

use std::ops::Range;

use super::slab::{Fold, Slab};
use crate::engine::kernel::circuit::Lie;
use crate::engine::kernel::circuit::machine::Machine;
use crate::engine::kernel::job::{Job, Method};
use crate::engine::kernel::logic::{Line, Logic, UNROLL};
use crate::engine::kernel::simd::{AlignedWords, MAX_LANES, Simd};

pub struct Pass<'a, const LAYERS: usize> {
    pub fold: Fold,
    pub slab: &'a mut Slab,
    /// The columns to the west and to the east, nearest last and first; none at a dead border.
    pub margins: [Option<&'a Slab>; 2],
    pub generations: usize,
    pub scratch: &'a mut AlignedWords,
}

struct Ring<'a> {
    fold: Fold,
    words: &'a mut [u64],
    row_words: usize,
    /// How far the ring has turned.
    turn: usize,
    /// The columns that are still right.
    columns: Range<usize>,
}

impl Ring<'_> {
    /// The words of a row, where row 0 is the upper ghost and row `depth + 1` the lower.
    #[inline(always)]
    fn row(&self, row: usize) -> Range<usize> {
        let slot = self.turn + row;
        let slots = self.fold.depth + 2;
        let start = if slot < slots { slot } else { slot - slots } * self.row_words;
        start + self.columns.start * self.fold.stride..start + self.columns.end * self.fold.stride
    }

    #[inline(always)]
    fn rows<const N: usize>(&mut self, rows: [Range<usize>; N]) -> [&mut [u64]; N] {
        self.words.get_disjoint_mut(rows).expect("rows of the ring do not overlap")
    }

    /// Where field row `y` is: the start of its first word, and its bit there.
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
    fn fill_ghosts<S: Simd>(&mut self, simd: S) {
        let Fold { height, depth, wraps, .. } = self.fold;
        let fits_exactly = height == 64 * S::LANES * depth;
        if !fits_exactly {
            self.copy_row(wraps.then(|| self.place(0)), self.place(height), S::LANES);
        }
        // Only in an exact torus do the strips at the two ends of a vector meet.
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

impl<const LAYERS: usize> Job for Pass<'_, LAYERS> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, mut method: Method<'_, S, impl Logic<S::Vector>>) {
        let Self { fold, slab, margins, generations, scratch } = self;
        // A dead border is one column that stays empty.
        let [west, east] = margins.map(|margin| margin.map_or(1, |_| generations));
        let width = west + slab.width + east;
        let row_words = width * fold.stride;
        let words = scratch.at_least((fold.depth + 2) * row_words);
        let mut ring = Ring { fold, words, row_words, turn: 0, columns: 0..width };
        for row in 0..fold.depth {
            let [words] = ring.rows([ring.row(row + 1)]);
            let (west_words, rest) = words.split_at_mut(west * fold.stride);
            let (own_words, east_words) = rest.split_at_mut(slab.width * fold.stride);
            own_words.copy_from_slice(slab.row(fold, row, 0..slab.width));
            for (words, margin) in [west_words, east_words].into_iter().zip(margins) {
                match margin {
                    Some(margin) => words.copy_from_slice(margin.row(fold, row, 0..generations)),
                    None => words.fill(0),
                }
            }
        }

        for generation in 0..generations {
            ring.fill_ghosts(simd);
            for row in 0..fold.depth {
                let [above, middle, below] =
                    ring.rows([ring.row(row), ring.row(row + 1), ring.row(row + 2)]);
                match &mut method {
                    Method::Lines(logic) => {
                        step_row::<S, LAYERS>(simd, *logic, above, middle, below)
                    }
                    Method::Circuit(machine) => {
                        step_row_by_circuit::<S, LAYERS>(
                            simd,
                            machine,
                            generation,
                            above,
                            [middle, below],
                        );
                    }
                }
            }
            ring.turn = ring.turn.checked_sub(1).unwrap_or(fold.depth + 1);
            ring.columns.start += usize::from(margins[0].is_some());
            ring.columns.end -= usize::from(margins[1].is_some());
        }

        ring.columns = west..west + slab.width;
        for (row, words) in slab.words.chunks_exact_mut(slab.width * fold.stride).enumerate() {
            words.copy_from_slice(&ring.words[ring.row(row + 1)]);
        }
    }
}

/// Writes the next generation of `middle` over `above`, except for the first and last column.
#[inline(always)]
fn step_row<S: Simd, const LAYERS: usize>(
    simd: S,
    logic: impl Logic<S::Vector>,
    above: &mut [u64],
    middle: &[u64],
    below: &[u64],
) {
    let stride = LAYERS * S::LANES;
    let (start, above) = above.split_at_mut(2 * stride);
    let mut west = lines::<S, LAYERS>(simd, start, middle, below);
    let mut centre = lines(simd, &start[stride..], &middle[stride..], &below[stride..]);
    let mut target = &mut start[stride..];
    let middle = &middle[2 * stride..];
    let below = &below[2 * stride..];
    // A column is read before the one to its west is overwritten.
    macro_rules! walk {
        ($above:expr, $middle:expr, $below:expr) => {
            let rest = $middle.chunks_exact(stride).zip($below.chunks_exact(stride));
            for (above, (middle, below)) in $above.chunks_exact_mut(stride).zip(rest) {
                let east = lines(simd, above, middle, below);
                for (layer, cells) in logic.next(west, centre, east).into_iter().enumerate() {
                    simd.store(cells, &mut target[layer * S::LANES..]);
                }
                west = centre;
                centre = east;
                target = above;
            }
        };
    }
    let group = UNROLL * stride;
    let whole = above.len() / (UNROLL * stride) * UNROLL * stride;
    let (groups, remainder) = above.split_at_mut(whole);
    let rest = middle.chunks_exact(group).zip(below.chunks_exact(group));
    for (above, (middle, below)) in groups.chunks_exact_mut(group).zip(rest) {
        walk!(above, middle, below);
    }
    walk!(remainder, middle[whole..], below[whole..]);
}

/// As [`step_row`], a batch of columns at a time.
#[inline(always)]
fn step_row_by_circuit<S: Simd, const LAYERS: usize>(
    simd: S,
    machine: &mut Machine<'_, S>,
    generation: usize,
    above: &mut [u64],
    [middle, below]: [&[u64]; 2],
) {
    let stride = LAYERS * S::LANES;
    let batch = Machine::<S>::LINES;
    let inner = above.len() / stride - 2;
    for first in (0..inner).step_by(batch) {
        let count = batch.min(inner - first);
        for layer in 0..LAYERS {
            // The first column of a later batch has been overwritten, but the machine still has it.
            let kept = usize::from(first > 0);
            if first > 0 {
                machine.put(layer, 0, machine.line(layer, batch));
            }
            for line in kept..count + 2 {
                let at = (first + line) * stride + layer * S::LANES;
                let cells =
                    [simd.load(&above[at..]), simd.load(&middle[at..]), simd.load(&below[at..])];
                machine.put(layer, line, cells);
            }
        }
        machine.run(generation, Lie::Columns, LAYERS);
        for line in 0..count {
            for layer in 0..LAYERS {
                simd.store(
                    machine.next(layer, line),
                    &mut above[(first + line + 1) * stride + layer * S::LANES..],
                );
            }
        }
    }
}

#[inline(always)]
fn lines<S: Simd, const LAYERS: usize>(
    simd: S,
    above: &[u64],
    middle: &[u64],
    below: &[u64],
) -> [Line<S::Vector>; LAYERS] {
    let mut lines = [Line::new(simd.load(above), simd.load(middle), simd.load(below)); LAYERS];
    if LAYERS == 2 {
        let above = &above[S::LANES..];
        let middle = &middle[S::LANES..];
        let below = &below[S::LANES..];
        lines[LAYERS - 1] = Line::new(simd.load(above), simd.load(middle), simd.load(below));
    }
    lines
}
