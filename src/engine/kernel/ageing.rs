//! The ageing of cells under Generations rules, as logic gates. The layers after the first hold a
//! cell's age in binary, so ageing is adding one.
//!
//! The engines lay layers out in different ways. All that matters here is the `gap`, in words,
//! from some cells in one layer to the same cells in the next.

use super::simd::{Bits, Simd};
use crate::base::bits::{BLANK, Bitmap};
use crate::model::cell::State;

#[derive(Clone, Copy, Debug)]
pub struct Ageing {
    pub layers: usize,
    /// The state after which a cell dies.
    last: State,
}

impl Ageing {
    pub fn up_to(last: State) -> Self {
        Self { layers: last.layers(), last }
    }

    /// The cells in state 1, for the vector at the start of `words`.
    #[inline(always)]
    pub fn firing<S: Simd>(self, simd: S, words: &[u64], gap: usize) -> S::Vector {
        let mut firing = simd.load(words);
        for layer in 1..self.layers {
            firing = firing.and_not(simd.load(&words[layer * gap..]));
        }
        firing
    }

    /// Advances that vector by a generation. `lives` is the result of the two-state rule.
    #[inline(always)]
    pub fn step<S: Simd>(self, simd: S, words: &mut [u64], gap: usize, lives: S::Vector) {
        let live = simd.load(words);
        let mut firing = live;
        // No age exceeds the last, so an age that has all the last one's set bits equals it.
        let mut is_last = live;
        for layer in 1..self.layers {
            let digit = simd.load(&words[layer * gap..]);
            firing = firing.and_not(digit);
            if self.last.bits() >> layer & 1 == 1 {
                is_last = is_last & digit;
            }
        }
        let mut carry = live.and_not(firing & lives);
        let dies = carry & is_last;
        simd.store((live | lives).and_not(dies), words);
        for layer in 1..self.layers {
            let digit = simd.load(&words[layer * gap..]);
            simd.store((digit ^ carry).and_not(dies), &mut words[layer * gap..]);
            carry = carry & digit;
        }
    }

    #[inline(always)]
    pub fn firing_in<S: Simd>(self, simd: S, layers: &[Bitmap]) -> Bitmap {
        let mut firing = BLANK;
        for at in (0..firing.len()).step_by(S::LANES) {
            let cells = self.firing(simd, &layers.as_flattened()[at..], BLANK.len());
            simd.store(cells, &mut firing[at..]);
        }
        firing
    }

    #[inline(always)]
    pub fn step_all<S: Simd>(self, simd: S, layers: &mut [Bitmap], lives: &Bitmap) {
        for at in (0..lives.len()).step_by(S::LANES) {
            let words = &mut layers.as_flattened_mut()[at..];
            self.step(simd, words, BLANK.len(), simd.load(&lives[at..]));
        }
    }
}
