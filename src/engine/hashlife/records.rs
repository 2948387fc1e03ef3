//! What HashLife stores: blocks of cells, and squares made of blocks or of smaller squares.

use super::index::{EMPTY, Id};
use crate::base::bits::Bitmap;
use crate::base::hash::{hash_pair, hash_words, mix};

/// A block is a quarter of a pattern's leaf.
pub const BLOCK_SIDE: usize = 32;
/// The words in one layer of a block.
pub const LAYER_WORDS: usize = BLOCK_SIDE / 2;
/// The words in a square: its northern children, its southern ones, and its [`State`].
pub const SQUARE_WORDS: usize = 3;

/// 32x32 cells: cell (x, y) is bit `x` of word `y`.
#[derive(Clone, Copy)]
pub struct Block<const LAYERS: usize>(pub [[u32; BLOCK_SIDE]; LAYERS]);

impl<const LAYERS: usize> Block<LAYERS> {
    pub const BLANK: Self = Self([[0; BLOCK_SIDE]; LAYERS]);

    /// The block whose top-left is cell (x, y) of `layers`.
    #[inline(always)]
    pub fn cut(layers: &[Bitmap; LAYERS], x: usize, y: usize) -> Self {
        let mut block = Self::BLANK;
        for (rows, layer) in block.0.iter_mut().zip(layers) {
            for (to, row) in rows.iter_mut().zip(&layer[y..]) {
                *to = (row >> x) as u32;
            }
        }
        block
    }

    #[inline(always)]
    pub fn centre(layers: &[Bitmap; LAYERS]) -> Self {
        Self::cut(layers, BLOCK_SIDE / 2, BLOCK_SIDE / 2)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0[0].iter().fold(0, |all, row| all | row) == 0
    }

    #[inline(always)]
    pub fn words(&self, layer: usize) -> [u64; LAYER_WORDS] {
        bytemuck::cast(self.0[layer])
    }

    #[inline(always)]
    pub fn hash(&self) -> u32 {
        (0..LAYERS).fold(0, |hash, layer| mix(hash, hash_words(&self.words(layer)))) as u32
    }
}

/// North-west, north-east, south-west, south-east.
pub type Children = [Id; 4];

#[inline(always)]
pub fn hash_children(children: Children) -> u32 {
    hash_pair(bytemuck::cast(children)) as u32
}

/// The rest of a square's record. It fits one word, so threads read and write it atomically.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct State {
    /// The central half, 2^`step` generations later. It is a block if the children are blocks.
    pub future: Id,
    pub step: u16,
    pub rank: Rank,
    holds_blocks: u8,
}

impl State {
    /// Values of `step` when no future is cached. `BUSY` means that a thread has started on it.
    const UNKNOWN: u16 = u16::MAX;
    pub const BUSY: u16 = u16::MAX - 1;
    /// A flag in `step`: the step starts on an odd generation of an alternating B0 rule.
    pub const FROM_ODD: u16 = 1 << 14;

    #[inline(always)]
    pub fn new(holds_blocks: bool) -> Self {
        Self {
            future: EMPTY,
            step: Self::UNKNOWN,
            rank: Rank::new(0),
            holds_blocks: holds_blocks.into(),
        }
    }

    #[inline(always)]
    pub fn holds_blocks(self) -> bool {
        self.holds_blocks != 0
    }

    pub fn has_future(self) -> bool {
        self.step < Self::BUSY
    }
}

/// The priority of a cached future in garbage collection.
///
/// Most futures are used by their neighbours at once, and never again. So futures that were reused
/// later rank first, then those that were reused before the last collection, then the rest. Within
/// a tier the most recent rank first. Time is measured by an "age" that rises as the store fills.
#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Rank(u8);

impl Rank {
    pub const LAST_AGE: u8 = 8;
    const TIER: u8 = 16;

    #[inline(always)]
    pub fn new(age: u8) -> Self {
        Self(age)
    }

    #[inline(always)]
    pub fn wanted_again(age: u8) -> Self {
        Self(2 * Self::TIER + age)
    }

    #[inline(always)]
    pub fn age(self) -> u8 {
        self.0 % Self::TIER
    }

    pub fn after_collection(self) -> Self {
        Self((self.0 / Self::TIER).saturating_sub(1) * Self::TIER)
    }

    pub fn best_first() -> impl Iterator<Item = Self> {
        let latest_first = || (0..=Self::LAST_AGE).rev();
        let proven = latest_first().map(Self::wanted_again);
        proven.chain([Self(Self::TIER)]).chain(latest_first().map(Self::new))
    }
}
