//! The 64x64 squares of cells at the bottom of a pattern.
//!
//! Bit order: cell (x, y) is bit `x` of word `y`. The white layer is a subset of the live layer.

use crate::base::bits::{BLANK, Bitmap, transpose};
use crate::base::hash::hash_words;
use crate::model::cell::{Cell, Colour};
use crate::model::geometry::Orientation;

pub const LEAF_LEVEL: u32 = 6;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// A cell's state is a bit in each of two layers: whether it is alive, and whether it is white.
pub const LIVE: usize = 0;
pub const WHITE: usize = 1;

/// The white layer is stored only when both colours are present.
#[derive(PartialEq, Eq)]
enum Tint {
    Only(Colour),
    Mixed(Box<Bitmap>),
}

/// Never empty.
#[derive(PartialEq, Eq)]
pub struct Leaf {
    /// Of the live cells alone, so that nothing takes longer in one colour than in the other.
    pub hash: u64,
    pub population: u16,
    pub white_population: u16,
    pub live: Bitmap,
    tint: Tint,
}

impl Leaf {
    /// What a leaf of one colour takes on the heap, with its share of the branches above it.
    pub const BYTES: usize = size_of::<Self>() + 96;

    pub fn new(live: &Bitmap, white: &Bitmap) -> Option<Self> {
        let count = |layer: &Bitmap| layer.iter().map(|row| row.count_ones()).sum::<u32>() as u16;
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

    pub fn white(&self) -> &Bitmap {
        match &self.tint {
            Tint::Only(Colour::Black) => &BLANK,
            Tint::Only(Colour::White) => &self.live,
            Tint::Mixed(white) => white,
        }
    }

    /// The [`LIVE`] or the [`WHITE`] layer.
    pub fn layer(&self, index: usize) -> &Bitmap {
        if index == LIVE { &self.live } else { self.white() }
    }

    pub fn cell(&self, x: usize, y: usize) -> Cell {
        let is_set = |layer: &Bitmap| layer[y] >> x & 1 == 1;
        is_set(&self.live).then(|| if is_set(self.white()) { Colour::White } else { Colour::Black })
    }

    pub fn bytes(&self) -> usize {
        Self::BYTES + if matches!(self.tint, Tint::Mixed(_)) { size_of::<Bitmap>() } else { 0 }
    }
}

pub fn oriented(bitmap: &Bitmap, orientation: Orientation) -> Bitmap {
    let mut bitmap = *bitmap;
    if orientation.swap_axes {
        transpose(&mut bitmap);
    }
    if orientation.flip_x {
        bitmap = bitmap.map(u64::reverse_bits);
    }
    if orientation.flip_y {
        bitmap.reverse();
    }
    bitmap
}
