//! Steps a 64x64 window of cells: the kernel of both the tile engine and HashLife.
//!
//! The cells outside are unknown, so each generation makes one more ring of the window invalid.
//! After `g` generations, the cells at least `g` from the edge are correct.
//!
//! Bit order: cell (x, y) is bit `x` of word `y`. For stepping, each lane takes a band of
//! consecutive rows, so the rows above and below are simply the vectors before and after, and only
//! the first and last vector of a generation need their lanes rotated.

use std::hint::black_box;

use super::circuit::Lie;
use super::circuit::machine::Machine;
use super::job::Method;
use super::logic::{Line, Logic, UNROLL};
use super::simd::{MAX_LANES, MIN_LANES, Simd};
use crate::base::bits::{BLANK, Bitmap};
use crate::model::pattern::leaf::LEAF_SIDE;

const MAX_VECTORS: usize = LEAF_SIDE / MIN_LANES;

pub struct Window<S: Simd, const LAYERS: usize> {
    simd: S,
    /// A band's rows, and room for the row below it.
    vectors: [[S::Vector; LAYERS]; MAX_VECTORS + 1],
}

impl<S: Simd, const LAYERS: usize> Window<S, LAYERS> {
    /// The rows in a lane's band.
    const BAND: usize = LEAF_SIDE / S::LANES;

    #[inline(always)]
    pub fn new(simd: S, layers: &[Bitmap; LAYERS]) -> Self {
        // Without this, the optimiser rebuilds each word separately instead of loading vectors.
        let layers = black_box(layers);
        let mut vectors = [[simd.splat(0); LAYERS]; MAX_VECTORS + 1];
        for (index, layer) in layers.iter().enumerate() {
            for block in 0..Self::BAND / S::LANES {
                let row = block * S::LANES;
                let mut square = [simd.splat(0); MAX_LANES];
                for lane in 0..S::LANES {
                    square[lane] = simd.load(&layer[lane * Self::BAND + row..]);
                }
                simd.transpose(&mut square);
                for lane in 0..S::LANES {
                    vectors[row + lane][index] = square[lane];
                }
            }
        }
        Self { simd, vectors }
    }

    #[inline(always)]
    pub fn write(&self, layers: &mut [Bitmap; LAYERS]) {
        for (index, layer) in layers.iter_mut().enumerate() {
            for block in 0..Self::BAND / S::LANES {
                let row = block * S::LANES;
                let mut square = [self.simd.splat(0); MAX_LANES];
                for (vector, layers) in square.iter_mut().zip(&self.vectors[row..row + S::LANES]) {
                    *vector = layers[index];
                }
                self.simd.transpose(&mut square);
                for lane in 0..S::LANES {
                    self.simd.store(square[lane], &mut layer[lane * Self::BAND + row..]);
                }
            }
        }
        black_box(layers);
    }

    #[inline(always)]
    fn lines(&self, cells: [S::Vector; LAYERS]) -> [Line<S::Vector>; LAYERS] {
        let mut lines = [Line::new(cells[0], cells[0], cells[0]); LAYERS];
        for (line, cells) in lines.iter_mut().zip(cells) {
            *line = Line::new(self.simd.shift_up(cells), cells, self.simd.shift_down(cells));
        }
        lines
    }

    /// Advances by one generation. `generation` counts from the start of the job.
    #[inline(always)]
    pub fn step(&mut self, method: &mut Method<'_, S, impl Logic<S::Vector>>, generation: usize) {
        let mut top = self.vectors[Self::BAND - 1];
        let mut bottom = self.vectors[0];
        for layer in 0..LAYERS {
            top[layer] = self.simd.rotate_up(top[layer]);
            bottom[layer] = self.simd.rotate_down(bottom[layer]);
        }
        self.vectors[Self::BAND] = bottom;
        match method {
            Method::Lines(logic) => self.step_by_lines(top, *logic),
            Method::Circuit(machine) => self.step_by_circuit(top, machine, generation),
        }
    }

    #[inline(always)]
    fn step_by_circuit(
        &mut self,
        top: [S::Vector; LAYERS],
        machine: &mut Machine<'_, S>,
        generation: usize,
    ) {
        for line in 0..Self::BAND + 2 {
            let row = if line == 0 { top } else { self.vectors[line - 1] };
            for (layer, cells) in row.into_iter().enumerate() {
                machine.put(
                    layer,
                    line,
                    [self.simd.shift_up(cells), cells, self.simd.shift_down(cells)],
                );
            }
        }
        machine.run(generation, Lie::Rows, LAYERS);
        for row in 0..Self::BAND {
            for layer in 0..LAYERS {
                self.vectors[row][layer] = machine.next(layer, row);
            }
        }
    }

    #[inline(always)]
    fn step_by_lines(&mut self, top: [S::Vector; LAYERS], logic: impl Logic<S::Vector>) {
        let mut above = self.lines(top);
        let mut middle = self.lines(self.vectors[0]);
        for group in 0..Self::BAND / UNROLL {
            for offset in 0..UNROLL {
                let row = group * UNROLL + offset;
                let below = self.lines(self.vectors[row + 1]);
                self.vectors[row] = logic.next(above, middle, below);
                above = middle;
                middle = below;
            }
        }
    }

    /// Counts, for each layer, the set cells that are also set in `mask`.
    #[inline(always)]
    pub fn count(&self, mask: &Window<S, 1>) -> [u16; LAYERS] {
        let mut counts = [0; LAYERS];
        for (layer, count) in counts.iter_mut().enumerate() {
            let mut words = BLANK;
            for row in 0..Self::BAND {
                let cells = self.vectors[row][layer] & mask.vectors[row][0];
                self.simd.store(cells, &mut words[row * S::LANES..]);
            }
            for word in words {
                *count += word.count_ones() as u16;
            }
        }
        counts
    }

    /// Kills every cell that is not set in `mask`.
    #[inline(always)]
    pub fn keep(&mut self, mask: &Window<S, 1>) {
        for (vectors, [mask]) in self.vectors.iter_mut().zip(&mask.vectors).take(Self::BAND) {
            for vector in vectors {
                *vector = *vector & *mask;
            }
        }
    }
}

impl<S: Simd> Window<S, 1> {
    /// Loads words that are already in band order.
    #[inline(always)]
    pub fn from_bands(simd: S, words: &Bitmap) -> Self {
        let mut vectors = [[simd.splat(0)]; MAX_VECTORS + 1];
        for row in 0..Self::BAND {
            vectors[row] = [simd.load(&words[row * S::LANES..])];
        }
        Self { simd, vectors }
    }

    #[inline(always)]
    pub fn write_bands(&self, words: &mut Bitmap) {
        for row in 0..Self::BAND {
            self.simd.store(self.vectors[row][0], &mut words[row * S::LANES..]);
        }
    }
}
