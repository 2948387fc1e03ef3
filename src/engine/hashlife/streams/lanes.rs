//! A set of the lines, or lanes, that run along an axis.

use bytemuck::{Pod, Zeroable};

use crate::base::bits::set_bits;
use crate::engine::hashlife::flight::Axis;

/// Lanes are numbered modulo this. That can only make two streams seem nearer than they are.
pub const LANES: usize = 4096;
const LANES_PER_BIT: usize = 4;
const LANES_PER_BYTE: usize = 8 * LANES_PER_BIT;
/// The lanes of neighbouring cells differ by no more than this.
const REACH: i32 = 2;

/// It is the size of a block of one colour, so that the store can keep it as one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Lanes([u8; LANES / LANES_PER_BYTE]);

impl Lanes {
    pub const NONE: Self = Self([0; _]);

    /// Adds the lanes of the live cells in these rows, and those of their neighbours.
    pub fn add(&mut self, axis: Axis, rows: impl Iterator<Item = (usize, u64)>) {
        for lane in rows.flat_map(|(y, row)| set_bits(row).map(move |x| axis.lane(x, y))) {
            for edge in [lane - REACH, lane + REACH] {
                let edge = edge.rem_euclid(LANES as i32) as usize;
                self.0[edge / LANES_PER_BYTE] |= 1 << (edge / LANES_PER_BIT % 8);
            }
        }
    }

    /// Adds the lanes of a square that lies at (x, y). Both must be multiples of 32.
    pub fn add_moved(&mut self, mut other: Self, axis: Axis, x: usize, y: usize) {
        let offset = axis.lane(x % LANES, y % LANES).rem_euclid(LANES as i32) as usize;
        other.0.rotate_right(offset / LANES_PER_BYTE);
        self.0.iter_mut().zip(other.0).for_each(|(byte, more)| *byte |= more);
    }

    pub fn is_empty(&self) -> bool {
        self.is_clear_of(self)
    }

    /// If so, no cell is next to cells of both.
    pub fn is_clear_of(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |shared, (own, other)| shared | own & other) == 0
    }
}
