//! The 64x64 squares of cells at the bottom of a pattern.
//!
//! Bit order: cell (x, y) is bit `x` of word `y`. The white plane is a subset of the live plane.

use crate::base::bits::{BLANK, Plane, transpose};
use crate::base::hash::hash_words;
use crate::model::cell::{Cell, Colour};
use crate::model::geometry::Orientation;

pub const LEAF_LEVEL: u32 = 6;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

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
