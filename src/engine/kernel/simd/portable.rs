//! Vectors as plain arrays, which the compiler turns into NEON, SSE2 or whatever there is.

use std::ops::{BitAnd, BitOr, BitXor};

use super::{Bits, MAX_LANES, Simd};

#[derive(Clone, Copy)]
pub struct Portable<const LANES: usize>;

#[derive(Clone, Copy)]
pub struct Words<const LANES: usize>([u64; LANES]);

impl<const LANES: usize> Words<LANES> {
    #[inline(always)]
    fn from_lanes(lane: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; LANES];
        for (index, word) in words.iter_mut().enumerate() {
            *word = lane(index);
        }
        Self(words)
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl<const LANES: usize> $operator for Words<LANES> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_lanes(|lane| self.0[lane].$method(other.0[lane]))
            }
        }
    )*};
}

lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const LANES: usize> Bits for Words<LANES> {
    const HAS_TERNARY: bool = LANES == MAX_LANES;

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self::from_lanes(|lane| self.0[lane] & !other.0[lane])
    }

    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self::from_lanes(|lane| {
            let is = |input: Self, on| if on == 0 { !input.0[lane] } else { input.0[lane] };
            let rows = (0..8).filter(|row| TABLE >> row & 1 == 1);
            rows.fold(0, |word, row| word | is(a, row & 4) & is(b, row & 2) & is(c, row & 1))
        })
    }
}

macro_rules! unary {
    ($($method:ident: |$words:ident, $lane:ident| $value:expr;)*) => {$(
        #[inline(always)]
        fn $method(self, Words($words): Words<LANES>) -> Words<LANES> {
            Words::from_lanes(|$lane| $value)
        }
    )*};
}

impl<const LANES: usize> Simd for Portable<LANES> {
    type Vector = Words<LANES>;
    const LANES: usize = LANES;

    #[inline(always)]
    fn splat(self, word: u64) -> Words<LANES> {
        Words([word; LANES])
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Words<LANES> {
        let words = &words[..LANES];
        Words::from_lanes(|lane| words[lane])
    }

    #[inline(always)]
    fn store(self, vector: Words<LANES>, words: &mut [u64]) {
        words[..LANES].copy_from_slice(&vector.0);
    }

    unary! {
        shift_up: |words, lane| words[lane] << 1;
        shift_down: |words, lane| words[lane] >> 1;
        top_bit: |words, lane| words[lane] >> 63;
        bottom_bit: |words, lane| words[lane] << 63;
        rotate_up: |words, lane| words[(lane + LANES - 1) % LANES];
        rotate_down: |words, lane| words[(lane + 1) % LANES];
    }
}

/// A single word also works as a vector, for boards that fit in a few words.
impl Bits for u64 {
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & !other
    }
}
