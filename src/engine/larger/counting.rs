//! Counts the cells in the area round each cell of a rectangle, by running sums: see [`outline`].
//!
//! Sums use the narrowest integer type that holds the greatest count. They wrap all the time, but a
//! count is built from their differences, and so is still correct.

use std::cell::Cell;

use bytemuck::Pod;
use num_traits::{WrappingAdd, WrappingSub};

use super::outline::{self, Edge};
use crate::base::control::{Control, Halt};
use crate::engine::kernel::simd::{AlignedWords, Isa, Simd, Vectorised};
use crate::model::rule::{Area, Larger};

/// Rows of cells: cell (x, y) is bit `x % 64` of word `x / 64` of row `y`.
#[derive(Clone)]
pub struct Rows {
    words: Vec<u64>,
    stride: usize,
}

impl Rows {
    pub fn new(width: usize, height: usize) -> Self {
        let stride = width.div_ceil(64);
        // `add_rows` may write one word past the last row.
        Self { words: vec![0; stride * height + 1], stride }
    }

    fn height(&self) -> usize {
        (self.words.len() - 1) / self.stride
    }

    pub fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.stride..][..self.stride]
    }

    /// Adds up to 64 cells to each row from `y` down, the lowest bit in column `x`.
    pub fn add_rows(&mut self, x: usize, y: usize, rows: impl Iterator<Item = u64>) {
        let starts = (y * self.stride + x / 64..).step_by(self.stride);
        for (start, cells) in starts.zip(rows) {
            self.words[start] |= cells << (x % 64);
            self.words[start + 1] |= cells >> 1 >> (63 - x % 64);
        }
    }

    /// Keeps the squares of one colour of a chessboard: those on which `x + y + parity` is even.
    fn chequered(mut self, parity: usize) -> Self {
        for (y, row) in self.words.chunks_exact_mut(self.stride).enumerate() {
            row.iter_mut().for_each(|word| *word &= (u64::MAX / 3) << ((y + parity) % 2));
        }
        self
    }
}

pub struct Counting {
    isa: Isa,
    range: usize,
    is_chequered: bool,
    edges: Vec<Edge>,
    /// The distinct slopes of the edges.
    slopes: Vec<i64>,
    /// The greatest count.
    most: u32,
    /// The intervals of counts for birth and for survival, each as `(least, most - least)`.
    spans: [Vec<(u32, u32)>; 2],
}

impl Counting {
    pub fn new(rule: &Larger, isa: Isa) -> Self {
        let is_chequered = rule.area == Area::Checkerboard;
        // The sums include the cell itself, except on a checkerboard.
        let itself = u32::from(!is_chequered);
        let most = rule.area.size(rule.range) + itself;
        let spans = |counts: &[std::ops::RangeInclusive<u32>], more: i64| {
            let moved = |count: &u32| i64::from(*count) + more;
            let ends = counts
                .iter()
                .map(|span| (moved(span.start()).max(0), moved(span.end()).min(most.into())));
            let possible = ends.filter(|(least, most)| least <= most);
            possible.map(|(least, most)| (least as u32, (most - least) as u32)).collect()
        };
        let survival = spans(&rule.survival, i64::from(itself) - i64::from(rule.counts_itself));
        let edges = outline::edges(rule.area, rule.range);
        let slopes =
            (-1..=1).filter(|&slope| edges.iter().any(|edge| edge.slope == slope)).collect();
        let range = rule.range as usize;
        Self {
            isa,
            range,
            is_chequered,
            edges,
            slopes,
            most,
            spans: [spans(&rule.birth, 0), survival],
        }
    }

    /// The extra columns needed on each side: the range, plus 2 for edges' ends, in whole bytes.
    pub fn margin(&self) -> usize {
        (self.range + 2).next_multiple_of(8)
    }

    /// The memory that counting a square takes.
    pub fn bytes(&self, side: usize) -> u64 {
        let width = side + 2 * self.margin() + 3 * 64;
        let totals = self.slopes.len() * (2 * self.range + 2) * width * size_of::<u32>();
        (totals + width * width / 2) as u64
    }

    /// Applies the rule once to `around`: birth to its clear cells and survival to its set cells.
    /// The result has `width` columns. It omits the margins, and `range` rows at each end.
    pub fn next(&self, around: &Rows, width: usize, control: &Control) -> Result<Rows, Halt> {
        if !self.is_chequered {
            return self.next_by(around, around, width, control);
        }
        // On a chessboard, the cells of each colour count only those of the other colour.
        let of_colour = |parity: usize| {
            let others = around.clone().chequered(parity + self.range + 1);
            Ok(self.next_by(&others, around, width, control)?.chequered(parity))
        };
        let mut next = of_colour(0)?;
        next.words.iter_mut().zip(of_colour(1)?.words).for_each(|(word, more)| *word |= more);
        Ok(next)
    }

    fn next_by(
        &self,
        counted: &Rows,
        own: &Rows,
        width: usize,
        control: &Control,
    ) -> Result<Rows, Halt> {
        thread_local! {
            static SUMS: Cell<AlignedWords> = Cell::default();
        }
        /// A larger scratch buffer than this is freed after use.
        const KEPT_BYTES: u64 = 4 << 20;
        let mut scratch = SUMS.take();
        let sweep = Sweep { counting: self, counted, own, width, control, scratch: &mut scratch };
        let next = self.isa.run(sweep);
        if self.bytes(width) <= KEPT_BYTES {
            SUMS.set(scratch);
        }
        next
    }
}

trait Sum: Pod + Ord + WrappingAdd + WrappingSub {
    /// For each byte and bit position, the number of set bits below that position.
    const BEFORE: &'static [[Self; 8]; 256];

    fn wrapped(number: u32) -> Self;
}

macro_rules! sums {
    ($($sum:ty),*) => {$(
        impl Sum for $sum {
            const BEFORE: &'static [[Self; 8]; 256] = &{
                let mut table = [[0; 8]; 256];
                let mut at = 0;
                while at < 256 * 8 {
                    table[at / 8][at % 8] = (at / 8 % (1 << (at % 8))).count_ones() as Self;
                    at += 1;
                }
                table
            };

            #[inline(always)]
            fn wrapped(number: u32) -> Self {
                number as Self
            }
        }
    )*};
}

sums!(u8, u16, u32);

/// Sweeps down the rows, keeping running totals for as many rows as an area spans.
struct Sweep<'a> {
    counting: &'a Counting,
    counted: &'a Rows,
    own: &'a Rows,
    width: usize,
    control: &'a Control,
    scratch: &'a mut AlignedWords,
}

impl Vectorised for Sweep<'_> {
    type Output = Result<Rows, Halt>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        match self.counting.most {
            ..=0xff => self.run_with::<u8>(simd),
            0x100..=0xffff => self.run_with::<u16>(simd),
            _ => self.run_with::<u32>(simd),
        }
    }
}

impl Sweep<'_> {
    #[inline(always)]
    fn run_with<T: Sum>(self, simd: impl Simd) -> Result<Rows, Halt> {
        let Self { counting, counted, own, control, scratch, .. } = self;
        let Counting { range, ref slopes, .. } = *counting;
        let margin = counting.margin();
        let width = self.width.next_multiple_of(64);
        // The last word of counts may reach one word past the cells.
        let length = 64 * (counted.stride + 1);
        let depth = 2 * range + 2;
        let sums = (slopes.len() * depth + 1) * length;
        let sums: &mut [T] = bytemuck::cast_slice_mut(scratch.at_least(sums * size_of::<T>() / 8));
        let (before, totals) = sums.split_at_mut(length);
        let used = 64 * counted.stride;
        // Each slope has a ring buffer of rows of totals. This finds the start of one row.
        let start = |slope: usize, row: usize| {
            (slope * depth + if row < depth { row } else { row - depth }) * length
        };
        for slope in 0..slopes.len() {
            totals[start(slope, 0)..][..length].fill(T::zeroed());
        }
        let mut next = Rows::new(width, counted.height() - 2 * range);
        let mut ends = vec![[0; 2]; counting.edges.len()];
        for (y, in_ring) in (0..counted.height()).zip((0..depth).cycle()) {
            if y % 16 == 0 {
                control.check()?;
            }
            let newest = if in_ring + 1 < depth { in_ring + 1 } else { 0 };
            add_along(counted.row(y), before);
            for (index, &slope) in slopes.iter().enumerate() {
                let rows = [in_ring, newest].map(|row| start(index, row));
                let rows = totals.get_disjoint_mut(rows.map(|start| start..start + used));
                let [above, here] = rows.expect("rows are apart");
                add_down(above, before, slope, here);
            }
            let Some(done) = y.checked_sub(2 * range) else { continue };
            for (ends, edge) in ends.iter_mut().zip(&counting.edges) {
                let slope = slopes.iter().position(|&slope| slope == edge.slope).unwrap_or(0);
                *ends = [edge.plus, edge.minus].map(|(dx, dy)| {
                    // The newest row has the totals down to the bottom of the area.
                    let older_by = (range as i64 - dy) as usize;
                    let row = start(slope, newest + depth - older_by);
                    row + margin.wrapping_add_signed(dx as isize)
                });
            }
            let own = &own.words[(done + range) * own.stride + margin / 64..];
            let lives = &mut next.words[done * next.stride..][..next.stride];
            for (column, (lives, own)) in lives.iter_mut().zip(own.windows(2)).enumerate() {
                let counts = counts_at(&totals[64 * column..], &ends);
                let is_set =
                    ((u128::from(own[1]) << 64 | u128::from(own[0])) >> (margin % 64)) as u64;
                let born = within(simd, &counts, &counting.spans[0]) & !is_set;
                *lives = born | within(simd, &counts, &counting.spans[1]) & is_set;
            }
        }
        Ok(next)
    }
}

/// The counts of 64 cells, given where the totals at the two ends of each edge are.
#[inline(always)]
fn counts_at<T: Sum>(totals: &[T], ends: &[[usize; 2]]) -> [T; 64] {
    let mut counts = [T::zeroed(); 64];
    for &[plus, minus] in ends {
        let (plus, minus) = (&totals[plus..][..64], &totals[minus..][..64]);
        for ((count, plus), minus) in counts.iter_mut().zip(plus).zip(minus) {
            *count = count.wrapping_add(&plus.wrapping_sub(minus));
        }
    }
    counts
}

/// Prefix sums: for each cell of a row, how many cells before it are set. All the sums packed in a
/// word are added at once. Their top bits are applied afterwards, so none carries into the next.
#[inline(always)]
fn add_along<T: Sum>(row: &[u64], before: &mut [T]) {
    let size = size_of::<T>();
    let top = 1 << (8 * size - 1);
    let in_each_sum = u64::MAX / (2 * top - 1);
    let before: &mut [u64] = bytemuck::cast_slice_mut(before);
    let mut so_far = 0;
    for (&word, before) in row.iter().zip(before.chunks_exact_mut(8 * size)) {
        let tops = (so_far & top) * in_each_sum;
        let mut rest = so_far % top * in_each_sum;
        if word == 0 {
            before.fill(rest | tops);
            continue;
        }
        for (cells, before) in word.to_le_bytes().into_iter().zip(before.chunks_exact_mut(size)) {
            let more = bytemuck::bytes_of(&T::BEFORE[usize::from(cells)]).as_chunks().0;
            for (to, more) in before.iter_mut().zip(more) {
                *to = (rest + u64::from_ne_bytes(*more)) ^ tops;
            }
            rest += u64::from(cells.count_ones()) * in_each_sum;
        }
        so_far += u64::from(word.count_ones());
    }
}

/// Extends the totals by one row along lines of `slope`. No edge reads the first or last column.
#[inline(always)]
fn add_down<T: Sum>(above: &[T], row: &[T], slope: i64, here: &mut [T]) {
    let first = usize::from(slope > 0);
    let above = &above[usize::from(slope < 0)..];
    for ((to, above), more) in here[first..].iter_mut().zip(above).zip(&row[first..]) {
        *to = above.wrapping_add(more);
    }
}

/// A bit for each count that is in one of the spans.
#[inline(always)]
fn within<T: Sum>(simd: impl Simd, counts: &[T; 64], spans: &[(u32, u32)]) -> u64 {
    let mut bits = 0;
    for &(least, more) in spans {
        let mut is_within = [0u8; 64];
        for (is_within, count) in is_within.iter_mut().zip(counts) {
            let past_least = count.wrapping_sub(&T::wrapped(least));
            *is_within = u8::from(past_least <= T::wrapped(more)).wrapping_neg();
        }
        bits |= simd.bits_of(&is_within);
    }
    bits
}
