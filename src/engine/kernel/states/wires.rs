//! Dedicated gates for WireWorld. It needs a third as many as [`super::signals`] would run, and
//! they stay in registers.

use crate::base::bits::{BLANK, Bitmap};
use crate::engine::kernel::job::Method;
use crate::engine::kernel::logic::{Line, Logic, one_or_two};
use crate::engine::kernel::simd::{Bits, Simd, Vectorised};
use crate::engine::kernel::window::Window;

/// Empty cells never change, so the edge of a field needs no mask.
pub struct Steps<'a> {
    /// All non-empty cells, the electron tails, and the idle wires.
    pub layers: &'a mut [Bitmap; 3],
    pub generations: usize,
}

impl Vectorised for Steps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let [live, tails, wires] = self.layers;
        let mut planes = [BLANK, *tails, *wires];
        for (y, heads) in planes[HEADS].iter_mut().enumerate() {
            *heads = live[y] & !tails[y] & !wires[y];
        }
        let mut window = Window::new(simd, &planes);
        for generation in 0..self.generations {
            window.step(&mut Method::Lines(Electrons), generation);
        }
        window.write(&mut planes);
        (*tails, *wires) = (planes[TAILS], planes[WIRES]);
    }
}

const HEADS: usize = 0;
const TAILS: usize = 1;
const WIRES: usize = 2;

#[derive(Clone, Copy)]
struct Electrons;

impl<V: Bits> Logic<V> for Electrons {
    /// For a wire, whether it becomes a head.
    #[inline(always)]
    fn lives(self, heads: [Line<V>; 3]) -> V {
        one_or_two(heads)
    }

    #[inline(always)]
    fn next<const LAYERS: usize>(
        self,
        before: [Line<V>; LAYERS],
        middle: [Line<V>; LAYERS],
        after: [Line<V>; LAYERS],
    ) -> [V; LAYERS] {
        let wires = middle[WIRES].middle;
        let heads = wires & self.lives([before[HEADS], middle[HEADS], after[HEADS]]);
        let mut next = [heads; LAYERS];
        next[TAILS] = middle[HEADS].middle;
        next[WIRES] = (wires ^ heads) | middle[TAILS].middle;
        next
    }
}
