//! Hash-consed storage: equal squares, and equal blocks, get the same small id.
//!
//! Squares fill one region of memory from the bottom and blocks fill it from the top, in order of
//! creation, so the memory need not be divided between them in advance.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::block::{Block, Records};
use super::index::{EMPTY, Id, Index, Slots};
use super::pages::Pages;
use super::records::{Children, SQUARE_WORDS, State, Traffic, hash_children};
use crate::base::control::{Control, Halt};
use crate::engine::kernel::simd::prefetch;

/// A thread reserves up to this many ids at once, to avoid lock contention and false sharing.
const NUMBERS_PER_DRAW: usize = 256;

/// There is no room for another record until the store grows or is collected.
#[derive(Clone, Copy, Debug)]
pub struct Full;

#[derive(Clone, Copy)]
pub enum Kind {
    Square,
    Block,
}

/// The id allocator: how many ids are handed out, and the limits. Pairs are indexed by [`Kind`].
pub struct Supply {
    pub counts: [usize; 2],
    /// What the indexes have room for now, and at their largest.
    room: [usize; 2],
    most_room: [usize; 2],
    lacks_room: [bool; 2],
    record_words: [usize; 2],
    words: usize,
}

impl Supply {
    fn words_of(&self, [squares, blocks]: [usize; 2]) -> usize {
        squares * self.record_words[0] + blocks * self.record_words[1]
    }

    /// The memory that the records take, plus half as much again for their indexes.
    pub fn bytes(&self) -> usize {
        self.words_of(self.counts) * size_of::<u64>() * 3 / 2
    }

    /// How full the store would be with `counts` records, from 0 to 1.
    pub fn fullness(&self, counts: [usize; 2]) -> f32 {
        let of_index = |kind: usize| counts[kind] as f32 / self.most_room[kind] as f32;
        (self.words_of(counts) as f32 / self.words as f32).max(of_index(0)).max(of_index(1))
    }

    fn draw(&mut self, kind: Kind) -> Result<Range<Id>, Full> {
        let kind = kind as usize;
        let first = self.counts[kind];
        let free = (self.words - self.words_of(self.counts)) / self.record_words[kind];
        // Reserve fewer when memory is nearly full, so that one kind does not starve the other.
        let count = free.div_ceil(16).min(self.room[kind] - first).min(NUMBERS_PER_DRAW);
        self.counts[kind] += count;
        self.lacks_room[kind] |= first == self.room[kind];
        if count == 0 { Err(Full) } else { Ok(first as Id..(first + count) as Id) }
    }
}

pub struct Store<B: Block> {
    records: Pages,
    indexes: [Index; 2],
    /// A word for each square, once streams are kept apart.
    traffic: Option<Pages>,
    supply: Mutex<Supply>,
    kind: PhantomData<B>,
}

impl<B: Block> Store<B> {
    pub fn new(bytes: usize) -> Result<Self, Halt> {
        // Each index is sized for the case in which most records are of its kind.
        let indexes = [Index::new(bytes / 16 * 4)?, Index::new(bytes / 16)?];
        let words = (bytes / 16 * 11 / size_of::<u64>() / B::WORDS).max(2) * B::WORDS;
        let supply = Supply {
            counts: [1, 1],
            room: indexes.each_ref().map(Index::room),
            most_room: indexes.each_ref().map(Index::most_room),
            lacks_room: [false; 2],
            record_words: [SQUARE_WORDS, B::WORDS],
            words,
        };
        Ok(Self {
            records: Pages::reserved(words)?,
            indexes,
            traffic: None,
            supply: Mutex::new(supply),
            kind: PhantomData,
        })
    }

    pub fn with_traffic(bytes: usize) -> Result<Self, Halt> {
        // The traffic of as many squares as the index can hold takes a fifth as much as the rest.
        let store = Self::new(bytes / 6 * 5)?;
        let traffic = Pages::reserved(store.indexes[Kind::Square as usize].most_room())?;
        Ok(Self { traffic: Some(traffic), ..store })
    }

    /// Grows each full index that can grow, and returns whether any did.
    pub fn grow(&mut self, control: &Control) -> Result<bool, Halt> {
        let supply = self.supply.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut has_grown = false;
        for (kind, index) in self.indexes.iter_mut().enumerate() {
            if std::mem::take(&mut supply.lacks_room[kind]) && index.can_grow() {
                index.grow(control)?;
                supply.room[kind] = index.room();
                has_grown = true;
            }
        }
        Ok(has_grown)
    }

    pub fn open(&mut self) -> Tables<'_, B> {
        let words = self.records.shared();
        let [square_index, block_index] = self.indexes.each_mut().map(Index::slots);
        Tables {
            squares: words.as_chunks().0,
            words,
            square_index,
            block_index,
            traffic: self.traffic.as_mut().map_or(&[], Pages::shared),
            supply: &self.supply,
            spare: Default::default(),
            kind: PhantomData,
        }
    }
}

/// One thread's handle on the store.
pub struct Tables<'a, B: Block> {
    squares: &'a [[AtomicU64; SQUARE_WORDS]],
    /// The same memory; block 0 is the last.
    words: &'a [AtomicU64],
    pub square_index: Slots<'a>,
    pub block_index: Slots<'a>,
    traffic: &'a [AtomicU64],
    supply: &'a Mutex<Supply>,
    /// The ids that this thread has reserved but not used, by [`Kind`].
    spare: [Range<Id>; 2],
    kind: PhantomData<B>,
}

impl<B: Block> Drop for Tables<'_, B> {
    fn drop(&mut self) {
        // Spare ids cannot always be returned, so clear them for the garbage collector.
        for square in self.spare[Kind::Square as usize].clone() {
            self.set_state(square, State::new(false));
        }
        for (count, spare) in self.supply().counts.iter_mut().zip(&self.spare) {
            if *count == spare.end as usize {
                *count = spare.start as usize;
            }
        }
    }
}

impl<B: Block> Records<B> for Tables<'_, B> {
    #[inline(always)]
    fn block(&self, id: Id) -> B {
        self.block(id)
    }

    #[inline(always)]
    fn children(&self, square: Id) -> Children {
        self.children(square)
    }
}

impl<'a, B: Block> Tables<'a, B> {
    /// The same store, for another thread.
    pub fn share(&self) -> Self {
        Self { spare: Default::default(), ..*self }
    }

    pub fn supply(&self) -> MutexGuard<'a, Supply> {
        self.supply.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(always)]
    fn next_number(&mut self, kind: Kind) -> Result<Id, Full> {
        if self.spare[kind as usize].is_empty() {
            self.draw(kind)?;
        }
        Ok(self.spare[kind as usize].start)
    }

    #[cold]
    fn draw(&mut self, kind: Kind) -> Result<(), Full> {
        self.spare[kind as usize] = self.supply().draw(kind)?;
        Ok(())
    }

    #[inline(always)]
    pub fn children(&self, square: Id) -> Children {
        let [north, south, _] = &self.squares[square as usize];
        bytemuck::cast([north.load(Relaxed), south.load(Relaxed)])
    }

    /// Given a square's children, those of each of its nine overlapping parts, in rows.
    #[inline(always)]
    pub fn parts(
        &self,
        [north_west, north_east, south_west, south_east]: Children,
    ) -> [Children; 9] {
        let a = self.children(north_west);
        let b = self.children(north_east);
        let c = self.children(south_west);
        let d = self.children(south_east);
        let north = [a[1], b[0], a[3], b[2]];
        let west = [a[2], a[3], c[0], c[1]];
        let middle = [a[3], b[2], c[1], d[0]];
        let east = [b[2], b[3], d[0], d[1]];
        let south = [c[1], d[0], c[3], d[2]];
        [a, north, b, west, middle, east, c, south, d]
    }

    #[inline(always)]
    pub fn state(&self, square: Id) -> State {
        bytemuck::cast(self.squares[square as usize][2].load(Acquire))
    }

    #[inline(always)]
    pub fn set_state(&self, square: Id, state: State) {
        self.squares[square as usize][2].store(bytemuck::cast(state), Release);
    }

    pub fn has_traffic(&self) -> bool {
        !self.traffic.is_empty()
    }

    #[inline(always)]
    pub fn traffic(&self, square: Id) -> Traffic {
        bytemuck::cast(self.traffic[square as usize].load(Acquire))
    }

    pub fn set_traffic(&self, square: Id, traffic: Traffic) {
        self.traffic[square as usize].store(bytemuck::cast(traffic), Release);
    }

    #[inline(always)]
    pub fn set_square(&self, square: Id, children: Children, state: State) {
        let words: [u64; 2] = bytemuck::cast(children);
        self.squares[square as usize][0].store(words[0], Relaxed);
        self.squares[square as usize][1].store(words[1], Relaxed);
        self.set_state(square, state);
    }

    #[inline(always)]
    pub fn prefetch_square(&self, square: Id) {
        prefetch(&self.squares[square as usize]);
    }

    #[inline(always)]
    pub fn join(&mut self, children: Children, holds_blocks: bool) -> Result<Id, Full> {
        self.join_hashed(children, hash_children(children), holds_blocks)
    }

    /// Finds or creates several squares, prefetching so that their cache misses overlap.
    #[inline(always)]
    pub fn join_all<const N: usize>(
        &mut self,
        parts: [Children; N],
        holds_blocks: bool,
    ) -> Result<[Id; N], Full> {
        let mut hashes = [0; N];
        for (hash, children) in hashes.iter_mut().zip(parts) {
            *hash = hash_children(children);
            self.square_index.prefetch(*hash);
        }
        for hash in hashes {
            self.prefetch_square(self.square_index.likely(hash));
        }
        let mut ids = [EMPTY; N];
        for ((id, children), hash) in ids.iter_mut().zip(parts).zip(hashes) {
            *id = self.join_hashed(children, hash, holds_blocks)?;
        }
        Ok(ids)
    }

    #[inline(always)]
    fn join_hashed(
        &mut self,
        children: Children,
        hash: u32,
        holds_blocks: bool,
    ) -> Result<Id, Full> {
        if children == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        loop {
            // The level need not be compared: any non-empty child square determines it.
            let is_it =
                |id| self.children(id) == children && self.state(id).holds_blocks() == holds_blocks;
            let vacancy = match self.square_index.find(hash, is_it) {
                Ok(id) => return Ok(id),
                Err(vacancy) => vacancy,
            };
            let id = self.next_number(Kind::Square)?;
            self.set_square(id, children, State::new(holds_blocks));
            if self.square_index.fill(vacancy, hash, id) {
                self.spare[Kind::Square as usize].start += 1;
                return Ok(id);
            }
        }
    }

    #[inline(always)]
    fn block_words(&self, block: Id) -> &'a [AtomicU64] {
        &self.words[self.words.len() - (block as usize + 1) * B::WORDS..][..B::WORDS]
    }

    #[inline(always)]
    pub fn prefetch_block(&self, block: Id) {
        const WORDS_PER_CACHE_LINE: usize = 8;
        self.block_words(block).iter().step_by(WORDS_PER_CACHE_LINE).for_each(prefetch);
    }

    #[inline(always)]
    pub fn block(&self, id: Id) -> B {
        let mut block = B::zeroed();
        let words = bytemuck::cast_slice_mut::<B, u64>(std::slice::from_mut(&mut block));
        for (word, stored) in words.iter_mut().zip(self.block_words(id)) {
            *word = stored.load(Relaxed);
        }
        block
    }

    #[inline(always)]
    pub fn set_block(&self, id: Id, block: &B) {
        for (stored, &word) in self.block_words(id).iter().zip(block.words()) {
            stored.store(word, Relaxed);
        }
    }

    #[inline(always)]
    fn holds_block(&self, id: Id, block: &B) -> bool {
        let pairs = self.block_words(id).iter().zip(block.words());
        pairs.fold(0, |difference, (stored, word)| difference | stored.load(Relaxed) ^ word) == 0
    }

    pub fn add_block(&mut self, block: &B, hash: u32) -> Result<Id, Full> {
        if block.is_empty() {
            return Ok(EMPTY);
        }
        loop {
            let vacancy = match self.block_index.find(hash, |id| self.holds_block(id, block)) {
                Ok(id) => return Ok(id),
                Err(vacancy) => vacancy,
            };
            let id = self.next_number(Kind::Block)?;
            self.set_block(id, block);
            if self.block_index.fill(vacancy, hash, id) {
                self.spare[Kind::Block as usize].start += 1;
                return Ok(id);
            }
        }
    }
}
