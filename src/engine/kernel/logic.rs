//! Life-like rules as logic gates: one description that every engine and instruction set shares.
//!
//! Each bit of a vector is its own cell, so a count is a few vectors, one for each binary digit.
//! A kernel first adds up a [`Line`] of three cells, then combines three neighbouring lines. A line
//! serves three cells, so kernels keep the last two as they walk.
//!
//! `LAYERS` is the number of layers: the live layer alone, or it and the white layer.

use super::simd::{Bits, Simd};
use crate::model::rule::LifeLike;

/// Kernels unroll their loops by this many lines. Without unrolling, a quarter of the instructions
/// would only move the last two lines from register to register.
pub const UNROLL: usize = 4;

/// A number from 0 to 3 in each bit position.
#[derive(Clone, Copy)]
struct Sum<V> {
    ones: V,
    twos: V,
}

#[inline(always)]
fn add2<V: Bits>(a: V, b: V) -> Sum<V> {
    Sum { ones: a ^ b, twos: a & b }
}

#[inline(always)]
fn add3<V: Bits>(a: V, b: V, c: V) -> Sum<V> {
    if V::HAS_TERNARY {
        return Sum { ones: V::ternary::<0x96>(a, b, c), twos: V::ternary::<0xe8>(a, b, c) };
    }
    let pair = add2(a, b);
    Sum { ones: pair.ones ^ c, twos: pair.twos | pair.ones & c }
}

/// Three cells in a line, in one layer.
#[derive(Clone, Copy)]
pub struct Line<V> {
    pub middle: V,
    ends: Sum<V>,
    all: Sum<V>,
}

impl<V: Bits> Line<V> {
    #[inline(always)]
    pub fn new(one_end: V, middle: V, other_end: V) -> Self {
        Self { middle, ends: add2(one_end, other_end), all: add3(one_end, other_end, middle) }
    }

    /// The line of the cell one bit lower, to serve as a [`Logic`]'s `before` or `after`.
    #[inline(always)]
    pub fn shifted_up<S: Simd<Vector = V>>(self, simd: S) -> Self {
        Self {
            all: Sum { ones: simd.shift_up(self.all.ones), twos: simd.shift_up(self.all.twos) },
            ..self
        }
    }

    #[inline(always)]
    pub fn shifted_down<S: Simd<Vector = V>>(self, simd: S) -> Self {
        Self {
            all: Sum { ones: simd.shift_down(self.all.ones), twos: simd.shift_down(self.all.twos) },
            ..self
        }
    }
}

/// The three lines of a 3x3 block, in one layer.
type Block<V> = [Line<V>; 3];

/// The digits of the number of cells in a block, centre included, lowest first.
#[inline(always)]
pub fn total<V: Bits>([a, b, c]: Block<V>) -> [V; 4] {
    let low = add3(a.all.ones, b.all.ones, c.all.ones);
    let high = add3(a.all.twos, b.all.twos, c.all.twos);
    let twos = add2(low.twos, high.ones);
    let fours = add2(twos.twos, high.twos);
    [low.ones, twos.ones, fours.ones, fours.twos]
}

/// Whether a block has one cell or two.
#[inline(always)]
pub fn one_or_two<V: Bits>([a, b, c]: Block<V>) -> V {
    let low = add3(a.all.ones, b.all.ones, c.all.ones);
    let high = add3(a.all.twos, b.all.twos, c.all.twos);
    // Exactly one of the four digits is set, and it is not `high.twos`, which is worth four.
    let too_many = high.twos | low.twos & high.ones;
    (low.ones ^ (low.twos | high.ones)).and_not(too_many)
}

pub trait Logic<V: Bits>: Copy {
    /// Whether the centre of the block is alive next.
    fn lives(self, live: Block<V>) -> V;

    /// Whether most neighbours are white. It need only be right where a cell is born.
    #[inline(always)]
    fn white_majority(self, live: Block<V>, white: Block<V>) -> V {
        white_majority(live, white)
    }

    /// The next layers of the centre of `middle`.
    #[inline(always)]
    fn next<const LAYERS: usize>(
        self,
        before: [Line<V>; LAYERS],
        middle: [Line<V>; LAYERS],
        after: [Line<V>; LAYERS],
    ) -> [V; LAYERS] {
        let live = [before[0], middle[0], after[0]];
        let mut next = [self.lives(live); LAYERS];
        if LAYERS == 2 {
            let white = [before[LAYERS - 1], middle[LAYERS - 1], after[LAYERS - 1]];
            let born_white = self.white_majority(live, white).and_not(live[1].middle);
            next[LAYERS - 1] = next[0] & (white[1].middle | born_white);
        }
        next
    }
}

/// B3/S23, in 19 two-input gates a cell or 9 three-input ones, lines included.
#[derive(Clone, Copy)]
pub struct Life;

impl<V: Bits> Logic<V> for Life {
    #[inline(always)]
    fn lives(self, [a, b, c]: Block<V>) -> V {
        if V::HAS_TERNARY {
            // A total of 3, or of 4 with a live centre. The tables were found by search.
            let low = add3(a.all.ones, b.all.ones, c.all.ones);
            let high = add3(a.all.twos, b.all.twos, c.all.twos);
            let first = V::ternary::<22>(low.ones, low.twos, high.twos);
            let second = V::ternary::<41>(high.ones, high.twos, first);
            return V::ternary::<168>(low.ones, b.middle, second);
        }
        // Two or three neighbours means that exactly one of the four twos digits is set: an odd
        // number of them are set, and all of those are in the same pair.
        let low = add3(a.all.ones, c.all.ones, b.ends.ones);
        let odd = (a.all.twos ^ c.all.twos) ^ (low.twos ^ b.ends.twos);
        let one_pair = (a.all.twos | c.all.twos) ^ (low.twos | b.ends.twos);
        odd & one_pair & (low.ones | b.middle)
    }

    #[inline(always)]
    fn white_majority(self, _: Block<V>, [a, b, c]: Block<V>) -> V {
        // A birth has three parents, so two white ones are a majority.
        a.all.twos | b.all.twos | c.all.twos | add3(a.all.ones, b.all.ones, c.all.ones).twos
    }
}

/// Any Life-like rule, as a table indexed by the block's total and read with multiplexers.
#[derive(Clone, Copy)]
pub struct ByTotal<V> {
    /// By total: the fate of a dead centre, and whether that of a live one differs.
    fates: [[V; 2]; 10],
}

impl<V: Bits> ByTotal<V> {
    #[inline(always)]
    pub fn new<S: Simd<Vector = V>>(simd: S, rule: LifeLike) -> Self {
        let mut fates = [[simd.splat(0); 2]; 10];
        for (total, fate) in fates.iter_mut().enumerate().skip(1) {
            let born = u64::from(rule.is_born(total)).wrapping_neg();
            let survives = u64::from(rule.survives(total - 1)).wrapping_neg();
            *fate = [simd.splat(born), simd.splat(born ^ survives)];
        }
        Self { fates }
    }

    /// The fate for a total of `even` or `even + 1`.
    #[inline(always)]
    fn fate(&self, even: usize, odd: V, centre: V) -> V {
        let [low, high] = [self.fates[even], self.fates[even + 1]];
        select(odd, low[0] ^ low[1] & centre, high[0] ^ high[1] & centre)
    }
}

#[inline(always)]
fn select<V: Bits>(condition: V, if_clear: V, if_set: V) -> V {
    if_clear ^ (if_clear ^ if_set) & condition
}

impl<V: Bits> Logic<V> for &ByTotal<V> {
    #[inline(always)]
    fn lives(self, live: Block<V>) -> V {
        let [ones, twos, fours, eights] = total(live);
        let centre = live[1].middle;
        let below_4 = select(twos, self.fate(0, ones, centre), self.fate(2, ones, centre));
        let from_4 = select(twos, self.fate(4, ones, centre), self.fate(6, ones, centre));
        select(eights, select(fours, below_4, from_4), self.fate(8, ones, centre))
    }
}

/// Whether most of a block's live cells are white. Valid only for 1, 3, 5 or 7 live cells.
#[inline(always)]
pub fn white_majority<V: Bits>(live: Block<V>, white: Block<V>) -> V {
    // Compare the white count with half the live count, digit by digit.
    let [_, half_ones, half_twos, _] = total(live);
    let [ones, twos, fours, _] = total(white);
    fours | select(twos ^ half_twos, ones.and_not(half_ones), twos)
}
