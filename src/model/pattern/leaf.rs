//! The 64x64 squares of cells at the bottom of a pattern.
//!
//! Bit order: cell (x, y) is bit `x` of word `y`. Every other layer is a subset of the live layer.

use crate::base::bits::{BLANK, Bitmap, transpose};
use crate::base::hash::hash_words;
use crate::model::cell::{Colour, State};
use crate::model::geometry::{Orientation, Spot};

pub const LEAF_LEVEL: u32 = 6;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// The first two layers: see [`crate::model::cell::MOST_LAYERS`].
pub const LIVE: usize = 0;
pub const WHITE: usize = 1;

/// The layers after the live one. A leaf of one colour does not need to store them.
#[derive(PartialEq, Eq)]
enum ExtraLayers {
    Only(Colour),
    /// The layers up to the last one that is not blank.
    Mixed(Box<[Bitmap]>),
}

/// A 64x64 square with at least one live cell.
#[derive(PartialEq, Eq)]
pub struct Leaf {
    /// A hash of the live layer alone, so that swapping the colours never changes the work done.
    pub hash: u64,
    pub population: u16,
    pub white_population: u16,
    pub highest: State,
    pub live: Bitmap,
    extra_layers: ExtraLayers,
}

impl Leaf {
    /// What a leaf of one colour takes on the heap, with its share of the branches above it.
    pub const BYTES: usize = size_of::<Self>() + 96;

    /// Layers that are left out are blank.
    pub fn new(live: &Bitmap, mut others: &[Bitmap]) -> Option<Self> {
        debug_assert!(
            others.iter().all(|layer| layer.iter().zip(live).all(|(row, live)| row & !live == 0)),
            "a dead cell has a state"
        );
        if *live == BLANK {
            return None;
        }
        while let [lower @ .., last] = others
            && *last == BLANK
        {
            others = lower;
        }
        let population = count(live);
        let (extra_layers, white_population, highest) = match others {
            [] => (ExtraLayers::Only(Colour::Black), 0, State::BLACK),
            [white] if white == live => {
                (ExtraLayers::Only(Colour::White), population, State::WHITE)
            }
            [white] => (ExtraLayers::Mixed(others.into()), count(white), State::WHITE),
            _ => {
                let white = count(&in_state(live, others, State::WHITE));
                (ExtraLayers::Mixed(others.into()), white, highest(live, others))
            }
        };
        let hash = hash_words(live);
        Some(Self { hash, population, white_population, highest, live: *live, extra_layers })
    }

    /// The layers after the live one, up to the last that is not blank.
    pub fn others(&self) -> &[Bitmap] {
        match &self.extra_layers {
            ExtraLayers::Only(Colour::Black) => &[],
            ExtraLayers::Only(Colour::White) => std::slice::from_ref(&self.live),
            ExtraLayers::Mixed(others) => others,
        }
    }

    pub fn layer(&self, index: usize) -> &Bitmap {
        if index == LIVE { &self.live } else { self.others().get(index - 1).unwrap_or(&BLANK) }
    }

    pub fn state(&self, x: usize, y: usize) -> State {
        let bit = |layer: &Bitmap| (layer[y] >> x & 1) as u16;
        let others = self.others().iter().rev().fold(0, |bits, layer| bits << 1 | bit(layer));
        State::of_bits(others << 1 | bit(&self.live))
    }

    /// The cells that are in `state`, which must not be 0.
    pub fn in_state(&self, state: State) -> Bitmap {
        if state > self.highest { BLANK } else { in_state(&self.live, self.others(), state) }
    }

    /// Calls `visit` with each live state that is present and its cells, lowest state first.
    pub fn each_state(&self, mut visit: impl FnMut(State, &Bitmap)) {
        fn split(
            cells: &Bitmap,
            layers: &[Bitmap],
            bits: u16,
            visit: &mut dyn FnMut(State, &Bitmap),
        ) {
            match layers {
                _ if *cells == BLANK => {}
                [] => visit(State::of_bits(bits << 1 | 1), cells),
                [lower @ .., top] => {
                    split(&std::array::from_fn(|y| cells[y] & !top[y]), lower, bits << 1, visit);
                    split(&std::array::from_fn(|y| cells[y] & top[y]), lower, bits << 1 | 1, visit);
                }
            }
        }
        split(&self.live, self.others(), 0, &mut visit);
    }

    pub fn bytes(&self) -> usize {
        Self::BYTES
            + if let ExtraLayers::Mixed(others) = &self.extra_layers {
                size_of_val(&**others)
            } else {
                0
            }
    }
}

pub fn count(layer: &Bitmap) -> u16 {
    layer.iter().map(|row| row.count_ones()).sum::<u32>() as u16
}

/// `others` must have enough layers to hold `state`.
fn in_state(live: &Bitmap, others: &[Bitmap], state: State) -> Bitmap {
    let mut cells = *live;
    for (index, layer) in (1..).zip(others) {
        let unwanted = if state.bits() >> index & 1 == 1 { 0 } else { u64::MAX };
        cells.iter_mut().zip(layer).for_each(|(cells, row)| *cells &= row ^ unwanted);
    }
    cells
}

/// Finds the highest state bit by bit, narrowing down the cells from the top layer.
fn highest(live: &Bitmap, others: &[Bitmap]) -> State {
    let mut cells = *live;
    let mut bits = 0;
    for layer in others.iter().rev() {
        let higher: Bitmap = std::array::from_fn(|y| cells[y] & layer[y]);
        bits <<= 1;
        if higher != BLANK {
            cells = higher;
            bits |= 1;
        }
    }
    State::of_bits(bits << 1 | 1)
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

/// The corners of the bounding box of `cells`, which must not be empty.
pub fn corners_of(cells: &Bitmap) -> (Spot, Spot) {
    let columns = cells.iter().fold(0, |columns, row| columns | row);
    let rows = cells.iter().rev().fold(0, |rows, &row| rows << 1 | u64::from(row != 0));
    let first = (columns.trailing_zeros().into(), rows.trailing_zeros().into());
    (first, (columns.ilog2().into(), rows.ilog2().into()))
}
