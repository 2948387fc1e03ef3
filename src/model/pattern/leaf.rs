//! The 64x64 squares of cells at the bottom of a pattern.
//!
//! Bit order: cell (x, y) is bit `x` of word `y`. The white plane is a subset of the live plane.

use crate::base::hash::hash_words;
use crate::model::cell::{Cell, Colour};
use crate::model::geometry::Orientation;

pub const LEAF_LEVEL: u32 = 6;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

pub type Plane = [u64; LEAF_SIDE];
pub const BLANK: Plane = [0; LEAF_SIDE];

/// The colour plane is stored only when both colours are present.
#[derive(PartialEq, Eq)]
enum Tint {
    Only(Colour),
    Mixed(Box<Plane>),
}

/// Never empty.
#[derive(PartialEq, Eq)]
pub struct Leaf {
    /// Of the live cells alone, so that nothing takes longer in one colour than in the other.
    pub hash: u64,
    pub population: u16,
    pub white_population: u16,
    pub live: Plane,
    tint: Tint,
}

impl Leaf {
    /// What a leaf of one colour takes on the heap, with its share of the branches above it.
    pub const BYTES: usize = size_of::<Self>() + 96;

    pub fn new(live: &Plane, white: &Plane) -> Option<Self> {
        let count = |plane: &Plane| plane.iter().map(|row| row.count_ones()).sum::<u32>() as u16;
        debug_assert!(
            white.iter().zip(live).all(|(white, live)| white & !live == 0),
            "a white cell is not alive"
        );
        if *live == BLANK {
            return None;
        }
        let population = count(live);
        let (tint, white_population) = if *white == BLANK {
            (Tint::Only(Colour::Black), 0)
        } else if white == live {
            (Tint::Only(Colour::White), population)
        } else {
            (Tint::Mixed(Box::new(*white)), count(white))
        };
        let hash = hash_words(live);
        Some(Self { hash, population, white_population, live: *live, tint })
    }

    pub fn white(&self) -> &Plane {
        match &self.tint {
            Tint::Only(Colour::Black) => &BLANK,
            Tint::Only(Colour::White) => &self.live,
            Tint::Mixed(white) => white,
        }
    }

    /// Plane 0 is the live plane and plane 1 the white one.
    pub fn plane(&self, index: usize) -> &Plane {
        if index == 0 { &self.live } else { self.white() }
    }

    pub fn cell(&self, x: usize, y: usize) -> Cell {
        let is_set = |plane: &Plane| plane[y] >> x & 1 == 1;
        is_set(&self.live).then(|| if is_set(self.white()) { Colour::White } else { Colour::Black })
    }

    pub fn bytes(&self) -> usize {
        Self::BYTES + if matches!(self.tint, Tint::Mixed(_)) { size_of::<Plane>() } else { 0 }
    }
}

/// A word whose lowest `count` bits are set.
#[inline]
pub fn low_bits(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count.min(64) as u32)
}

/// The positions of the set bits, lowest first.
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// Swaps rows with columns, by swapping ever smaller blocks across the diagonal.
#[inline(always)]
pub fn transpose(plane: &mut Plane) {
    #[inline(always)]
    fn swap_blocks<const SIDE: usize>(plane: &mut Plane) {
        let mask = u64::MAX / ((1 << SIDE) + 1);
        for rows in plane.chunks_exact_mut(2 * SIDE) {
            let (upper, lower) = rows.split_at_mut(SIDE);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> SIDE ^ *lower) & mask;
                *upper ^= difference << SIDE;
                *lower ^= difference;
            }
        }
    }
    swap_blocks::<32>(plane);
    swap_blocks::<16>(plane);
    swap_blocks::<8>(plane);
    swap_blocks::<4>(plane);
    swap_blocks::<2>(plane);
    swap_blocks::<1>(plane);
}

pub fn oriented(plane: &Plane, orientation: Orientation) -> Plane {
    let mut plane = *plane;
    if orientation.swap_axes {
        transpose(&mut plane);
    }
    if orientation.flip_x {
        plane = plane.map(u64::reverse_bits);
    }
    if orientation.flip_y {
        plane.reverse();
    }
    plane
}
