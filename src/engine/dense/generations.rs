//! A pass under a Generations rule. For each row, the two-state kernel steps the state 1 cells of
//! that row and its two neighbours, and the result decides which of the row's cells age.

use super::pass::Pass;
use super::row::step_row;
use crate::engine::kernel::ageing::Ageing;
use crate::engine::kernel::job::{Job, Kernel, Method};
use crate::engine::kernel::logic::Logic;
use crate::engine::kernel::simd::{AlignedWords, Simd, Vectorised};

pub struct InGenerations<'a> {
    pub pass: Pass<'a>,
    pub scratch: &'a mut AlignedWords,
    pub kernel: &'a Kernel,
    pub ageing: Ageing,
}

impl InGenerations<'_> {
    #[inline(never)] // so that it is compiled once, and not for each number of layers
    pub fn run_on_kernel(self) {
        self.kernel.isa.run(self);
    }
}

impl Vectorised for InGenerations<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { pass, scratch, kernel, ageing } = self;
        let stride = pass.fold.stride;
        let mut ring = pass.ring(scratch);
        let mut firing: [AlignedWords; 3] = Default::default();
        for _ in 0..pass.generations {
            ring.fill_ghosts(simd);
            let columns = ring.row(0).len() / stride;
            let length = columns * S::LANES;
            let mut firing = firing.each_mut().map(|words| &mut words.at_least(length)[..length]);
            for row in 0..pass.fold.depth + 2 {
                firing.rotate_left(1);
                let [words] = ring.rows([ring.row(row)]);
                for (to, words) in firing[2].chunks_exact_mut(S::LANES).zip(words.chunks(stride)) {
                    simd.store(ageing.firing(simd, words, S::LANES), to);
                }
                if row < 2 {
                    continue;
                }
                let [lives, middle, below] = &mut firing;
                step_firing(kernel, lives, [middle, below]);
                let [above, middle] = ring.rows([ring.row(row - 2), ring.row(row - 1)]);
                above.copy_from_slice(middle);
                for column in 1..columns - 1 {
                    let lives = simd.load(&lives[column * S::LANES..]);
                    ageing.step(simd, &mut above[column * stride..], S::LANES, lives);
                }
            }
            pass.end_generation(&mut ring);
        }
        pass.finish(ring);
    }
}

#[inline(never)] // so that it is compiled once, and not for each instruction set again
fn step_firing(kernel: &Kernel, above: &mut [u64], others: [&[u64]; 2]) {
    kernel.run(StepRow { above, others });
}

struct StepRow<'a> {
    above: &'a mut [u64],
    others: [&'a [u64]; 2],
}

impl Job for StepRow<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, mut method: Method<'_, S, impl Logic<S::Vector>>) {
        step_row::<S, 1>(simd, &mut method, 0, self.above, self.others);
    }
}
