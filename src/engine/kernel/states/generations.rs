//! Generations rules: the two-state kernel sees the cells in state 1, and the others grow old.

use super::Stride;
use crate::base::bits::Bitmap;
use crate::engine::kernel::ageing::Ageing;
use crate::engine::kernel::job::Kernel;
use crate::engine::kernel::simd::{Simd, Vectorised};

/// Steps a window whose rows are in band order: see `Kernel::in_bands`.
pub struct Steps<'a> {
    pub kernel: &'a Kernel,
    pub ageing: Ageing,
    pub layers: &'a mut [Bitmap],
    pub stride: Stride<'a>,
}

impl Vectorised for Steps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for _ in 0..self.stride.generations {
            let mut lives = self.ageing.firing_in(simd, self.layers);
            self.kernel.step_bands(&mut lives, self.stride.inside);
            self.ageing.step_all(simd, self.layers, &lives);
        }
    }
}
