//! Steps a 64x64 window of cells: the kernel of both the tile engine and HashLife.
//!
//! Nothing is known of the cells outside, so each generation spoils one more ring of the window.
//! After `g` generations the cells at least `g` from its edge are right.
//!
//! Bit order: cell (x, y) is bit `x` of word `y`. For stepping, each lane takes a band of
//! consecutive rows, so the rows above and below are simply the vectors before and after, and only
//! the first and last vector of a generation need their lanes rotated.

use super::logic::{Line, Logic};
use super::simd::{MAX_LANES, MIN_LANES, Simd};
use crate::pattern::leaf::{LEAF_SIDE, Plane};

const MAX_VECTORS: usize = LEAF_SIDE / MIN_LANES;

pub struct Window<S: Simd, const P: usize> {
    simd: S,
    vectors: [[S::Vector; P]; MAX_VECTORS],
}

impl<S: Simd, const P: usize> Window<S, P> {
    /// The rows in a lane's band.
    const BAND: usize = LEAF_SIDE / S::LANES;

    #[inline(always)]
    pub fn new(simd: S, planes: &[Plane; P]) -> Self {
        let mut vectors = [[simd.splat(0); P]; MAX_VECTORS];
        for (row, vectors) in vectors.iter_mut().enumerate().take(Self::BAND) {
            for (vector, plane) in vectors.iter_mut().zip(planes) {
                let mut words = [0; MAX_LANES];
                for lane in 0..S::LANES {
                    words[lane] = plane[lane * Self::BAND + row];
                }
                *vector = simd.load(&words);
            }
        }
        Self { simd, vectors }
    }

    #[inline(always)]
    pub fn write(&self, planes: &mut [Plane; P]) {
        for (row, vectors) in self.vectors.iter().enumerate().take(Self::BAND) {
            for (&vector, plane) in vectors.iter().zip(&mut *planes) {
                let mut words = [0; MAX_LANES];
                self.simd.store(vector, &mut words);
                for lane in 0..S::LANES {
                    plane[lane * Self::BAND + row] = words[lane];
                }
            }
        }
    }

    #[inline(always)]
    fn lines(&self, cells: [S::Vector; P]) -> [Line<S::Vector>; P] {
        let mut lines = [Line::new(cells[0], cells[0], cells[0]); P];
        for (line, cells) in lines.iter_mut().zip(cells) {
            *line = Line::new(self.simd.shift_up(cells), cells, self.simd.shift_down(cells));
        }
        lines
    }

    #[inline(always)]
    pub fn step(&mut self, logic: impl Logic<S::Vector>) {
        let (mut top, mut bottom) = (self.vectors[Self::BAND - 1], self.vectors[0]);
        for plane in 0..P {
            top[plane] = self.simd.rotate_up(top[plane]);
            bottom[plane] = self.simd.rotate_down(bottom[plane]);
        }
        let (mut above, mut middle) = (self.lines(top), self.lines(self.vectors[0]));
        for row in 0..Self::BAND - 1 {
            let below = self.lines(self.vectors[row + 1]);
            self.vectors[row] = logic.next(above, middle, below);
            (above, middle) = (middle, below);
        }
        self.vectors[Self::BAND - 1] = logic.next(above, middle, self.lines(bottom));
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
