//! What HashLife stores about a square, which is made of blocks or of smaller squares.

use super::index::{EMPTY, Id};
use crate::base::hash::hash_pair;

/// The words in a square: its northern children, its southern ones, and its [`State`].
pub const SQUARE_WORDS: usize = 3;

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
    /// A flag in `step`: this is the future of the pair of squares that the record holds.
    pub const OF_PAIR: u16 = 1 << 15;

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

/// What is known of a square's ships, while streams are kept apart. It too fits one word.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Traffic {
    /// The block that holds the set of their lanes.
    pub lanes: Id,
    /// A flag for each way in which everything in the square flies. Empty space flies both ways.
    pub ways: u16,
    is_known: u16,
}

impl Traffic {
    pub const FORWARD: u16 = 1;
    pub const BACK: u16 = 2;
    pub const UNKNOWN: Self = Self { lanes: EMPTY, ways: 0, is_known: 0 };
    pub const MIXED: Self = Self::new(0, EMPTY);

    pub const fn new(ways: u16, lanes: Id) -> Self {
        Self { lanes, ways, is_known: 1 }
    }

    pub fn is_known(self) -> bool {
        self.is_known != 0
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
