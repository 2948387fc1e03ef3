//! Hash-consed storage: equal squares, and equal blocks, get the same small id.
//!
//! Squares fill one region of memory from the bottom and blocks fill it from the top, in order of
//! creation, so the memory need not be divided between them in advance.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::index::{EMPTY, Id, Index, Slots};
use super::pages::Pages;
use super::records::{
    BLOCK_SIDE, Block, Children, LAYER_WORDS, SQUARE_WORDS, State, hash_children,
};
use crate::base::bits::{BLANK, Bitmap};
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

pub struct Store<const LAYERS: usize> {
    records: Pages,
    indexes: [Index; 2],
    supply: Mutex<Supply>,
}

impl<const LAYERS: usize> Store<LAYERS> {
    pub fn new(bytes: usize) -> Result<Self, Halt> {
        // Each index is sized for the case in which most records are of its kind.
        let indexes = [Index::new(bytes / 16 * 4)?, Index::new(bytes / 16)?];
        let block_words = LAYERS * LAYER_WORDS;
        let words = (bytes / 16 * 11 / size_of::<u64>() / block_words).max(2) * block_words;
        let supply = Supply {
            counts: [1, 1],
            room: indexes.each_ref().map(Index::room),
            most_room: indexes.each_ref().map(Index::most_room),
            lacks_room: [false; 2],
            record_words: [SQUARE_WORDS, block_words],
            words,
        };
        Ok(Self { records: Pages::reserved(words)?, indexes, supply: Mutex::new(supply) })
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

    pub fn open(&mut self) -> Tables<'_, LAYERS> {
        let words = self.records.shared();
        let [square_index, block_index] = self.indexes.each_mut().map(Index::slots);
        Tables {
            squares: words.as_chunks().0,
            blocks: words.as_chunks().0.as_chunks().0,
            square_index,
            block_index,
            supply: &self.supply,
            spare: Default::default(),
        }
    }
}

/// One thread's handle on the store.
pub struct Tables<'a, const LAYERS: usize> {
    squares: &'a [[AtomicU64; SQUARE_WORDS]],
    /// The same memory; block 0 is the last.
    blocks: &'a [[[AtomicU64; LAYER_WORDS]; LAYERS]],
    pub square_index: Slots<'a>,
    pub block_index: Slots<'a>,
    supply: &'a Mutex<Supply>,
    /// The ids that this thread has reserved but not used, by [`Kind`].
    spare: [Range<Id>; 2],
}

impl<const LAYERS: usize> Drop for Tables<'_, LAYERS> {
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

impl<'a, const LAYERS: usize> Tables<'a, LAYERS> {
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

    #[inline(always)]
    pub fn state(&self, square: Id) -> State {
        bytemuck::cast(self.squares[square as usize][2].load(Acquire))
    }

    #[inline(always)]
    pub fn set_state(&self, square: Id, state: State) {
        self.squares[square as usize][2].store(bytemuck::cast(state), Release);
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
    fn block_words(&self, block: Id) -> &'a [[AtomicU64; LAYER_WORDS]; LAYERS] {
        &self.blocks[self.blocks.len() - 1 - block as usize]
    }

    #[inline(always)]
    pub fn prefetch_block(&self, block: Id) {
        for layer in self.block_words(block) {
            prefetch(&layer[0]);
            prefetch(&layer[LAYER_WORDS / 2]);
        }
    }

    #[inline(always)]
    pub fn block(&self, id: Id) -> Block<LAYERS> {
        let mut block = Block::BLANK;
        for (rows, layer) in block.0.iter_mut().zip(self.block_words(id)) {
            let mut words = [0; LAYER_WORDS];
            for (word, stored) in words.iter_mut().zip(layer) {
                *word = stored.load(Relaxed);
            }
            *rows = bytemuck::cast(words);
        }
        block
    }

    #[inline(always)]
    pub fn set_block(&self, id: Id, block: &Block<LAYERS>) {
        for (index, layer) in self.block_words(id).iter().enumerate() {
            for (stored, word) in layer.iter().zip(block.words(index)) {
                stored.store(word, Relaxed);
            }
        }
    }

    #[inline(always)]
    fn holds_block(&self, id: Id, block: &Block<LAYERS>) -> bool {
        let mut difference = 0;
        for (index, layer) in self.block_words(id).iter().enumerate() {
            for (stored, word) in layer.iter().zip(block.words(index)) {
                difference |= stored.load(Relaxed) ^ word;
            }
        }
        difference == 0
    }

    pub fn add_block(&mut self, block: &Block<LAYERS>, hash: u32) -> Result<Id, Full> {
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

    /// The cells of four blocks.
    #[inline(always)]
    pub fn layers(&self, blocks: Children) -> [Bitmap; LAYERS] {
        let mut layers = [BLANK; LAYERS];
        for half in 0..2 {
            let west = self.block(blocks[2 * half]);
            let east = self.block(blocks[2 * half + 1]);
            for (index, layer) in layers.iter_mut().enumerate() {
                let rows = &mut layer[half * BLOCK_SIDE..][..BLOCK_SIDE];
                for ((row, west), east) in rows.iter_mut().zip(west.0[index]).zip(east.0[index]) {
                    *row = u64::from(west) | u64::from(east) << BLOCK_SIDE;
                }
            }
        }
        layers
    }
}
