//! Steps a 64x64 window under a rule of more than two states.
//!
//! Nothing here is generic over the number of layers or the two-state rule. If a rule has a
//! two-state part, the usual kernel is called on a single layer.

mod generations;
mod marks;
mod signals;
pub mod tree;
mod wires;

use super::job::{Job, Kernel, Method, States};
use super::logic::Logic;
use super::simd::Simd;
use super::window::Window;
use crate::base::bits::{BLANK, Bitmap};

/// How many generations to advance a window, and which of its cells matter.
#[derive(Clone, Copy)]
pub struct Stride<'a> {
    pub generations: usize,
    /// Results this close to the window's edge are not needed. At least `generations`.
    pub margin: usize,
    /// A mask of the cells that may be alive, or `None` if all may.
    pub inside: Option<&'a Bitmap>,
}

impl Kernel {
    /// Steps a window. `layers` must have enough layers for all the rule's states.
    #[inline(never)]
    pub fn step_states(&self, layers: &mut [Bitmap], stride: Stride<'_>) {
        match &self.states {
            States::Colours => unreachable!("colours have kernels of their own"),
            States::Ageing(ageing) => {
                self.in_bands(&mut layers[..ageing.layers], stride, |layers, stride| {
                    self.isa.run(generations::Steps {
                        kernel: self,
                        ageing: *ageing,
                        layers,
                        stride,
                    });
                });
            }
            States::Marked(rule) => marks::step(self, *rule, layers, stride),
            States::Wires => {
                let layers = layers.first_chunk_mut().expect("four states have three layers");
                self.isa.run(wires::Steps { layers, generations: stride.generations });
            }
            States::File(file) => {
                let layers = &mut layers[..file.tree.highest().layers()];
                let Some(signals) = &file.signals else {
                    return tree::step(&file.tree, layers, stride);
                };
                self.in_bands(layers, stride, |layers, stride| {
                    signals::step(self, signals, layers, stride);
                });
            }
        }
    }

    /// Runs `work` with the rows rearranged into band order, as a [`Window`] stores them.
    fn in_bands(
        &self,
        layers: &mut [Bitmap],
        stride: Stride<'_>,
        work: impl FnOnce(&mut [Bitmap], Stride<'_>),
    ) {
        let lanes = self.isa.lanes();
        let band = BLANK.len() / lanes;
        layers.iter_mut().for_each(|layer| *layer = dealt(layer, band));
        let inside = stride.inside.map(|inside| dealt(inside, band));
        work(layers, Stride { inside: inside.as_ref(), ..stride });
        layers.iter_mut().for_each(|layer| *layer = dealt(layer, lanes));
    }

    /// Advances one layer in band order by a generation under the two-state rule, and then clears
    /// the cells that are not `inside`.
    #[inline(never)] // so that it is compiled once
    fn step_bands(&self, layer: &mut Bitmap, inside: Option<&Bitmap>) {
        self.run(StepBands(layer));
        for (row, inside) in layer.iter_mut().zip(inside.into_iter().flatten()) {
            *row &= inside;
        }
    }
}

/// Deals the rows round-robin into `hands` groups, like cards, and concatenates the groups.
fn dealt(rows: &Bitmap, hands: usize) -> Bitmap {
    let length = rows.len() / hands;
    let mut dealt = BLANK;
    for (round, rows) in rows.chunks_exact(hands).enumerate() {
        for (hand, &row) in rows.iter().enumerate() {
            dealt[(hand * length + round) % dealt.len()] = row;
        }
    }
    dealt
}

struct StepBands<'a>(&'a mut Bitmap);

impl Job for StepBands<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, mut method: Method<'_, S, impl Logic<S::Vector>>) {
        let mut window = Window::from_bands(simd, self.0);
        window.step(&mut method, 0);
        window.write_bands(self.0);
    }
}
