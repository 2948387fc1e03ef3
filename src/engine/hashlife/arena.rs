//! Storage that gives equal values the same small number.
//!
//! Values lie in one array in the order they were made, and an open-addressed index finds them by
//! hash. Both are mapped straight from the system, which hands over pages only as they are used
//! and can make them huge: HashLife's time goes on cache and page-table misses.

use std::marker::PhantomData;

use bytemuck::Pod;
use memmap2::{MmapMut, MmapOptions};

use crate::base::bits::set_bits;
use crate::base::control::{Control, Halt};
use crate::engine::kernel::simd::prefetch;

/// Number 0 is the all-zero value, which stands for empty space and is not in the index.
pub type Id = u32;
pub const EMPTY: Id = 0;

/// Long loops listen for an interrupt this often.
const BATCH: usize = 1 << 18;

#[cfg(target_os = "linux")]
const HUGE_PAGE: usize = 2 << 20;
/// The values that a new index has room for.
const FIRST_ROOM: usize = 3000;

struct Pages<T>(MmapMut, PhantomData<T>);

impl<T: Pod> Pages<T> {
    fn zeroed(count: usize) -> Result<Self, Halt> {
        let bytes = count * size_of::<T>();
        let map = MmapOptions::new().len(bytes).no_reserve_swap().map_anon();
        let map = map.map_err(|_| Halt::OutOfMemory)?;
        // Small jobs are quicker and leaner without a huge page, so the first stays ordinary.
        #[cfg(target_os = "linux")]
        if let Some(rest @ 1..) = bytes.checked_sub(HUGE_PAGE) {
            let _ = map.advise_range(memmap2::Advice::HugePage, HUGE_PAGE, rest);
        }
        Ok(Self(map, PhantomData))
    }

    #[inline(always)]
    fn items(&self) -> &[T] {
        bytemuck::cast_slice(&self.0)
    }

    #[inline(always)]
    fn get(&self, index: usize) -> &T {
        bytemuck::from_bytes(&self.0[index * size_of::<T>()..][..size_of::<T>()])
    }

    #[inline(always)]
    fn get_mut(&mut self, index: usize) -> &mut T {
        bytemuck::from_bytes_mut(&mut self.0[index * size_of::<T>()..][..size_of::<T>()])
    }
}

pub trait Value: Pod {
    fn hash(&self) -> u32;
    /// Whether both stand for the same cells.
    fn same(&self, other: &Self) -> bool;
}

#[derive(Clone, Copy, Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Entry {
    /// Spares a look at the value for most mismatches, and when the index grows.
    hash: u32,
    id: Id,
}

struct Index {
    entries: Pages<Entry>,
    bits: u32,
}

impl Index {
    fn new(bits: u32) -> Result<Self, Halt> {
        let entries = Pages::zeroed(1 << bits)?;
        // All of an index is soon touched, and its first pages come cheaper together.
        #[cfg(target_os = "linux")]
        let _ = entries.0.advise_range(
            memmap2::Advice::PopulateWrite,
            0,
            entries.0.len().min(HUGE_PAGE),
        );
        Ok(Self { entries, bits })
    }

    fn holding(values: usize) -> Result<Self, Halt> {
        Self::new((8..).find(|&bits| Self::room(bits) > values).unwrap_or(u32::BITS))
    }

    /// The top bits choose the slot, so growing copies the entries in order.
    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        (hash >> (32 - self.bits)) as usize
    }

    /// The first slot from the home of `hash` that is free or that `matches`.
    #[inline(always)]
    fn probe(&self, hash: u32, matches: impl Fn(Id) -> bool) -> (usize, Id) {
        let mut slot = self.home(hash);
        loop {
            let entry = self.entries.get(slot);
            if entry.id == EMPTY || entry.hash == hash && matches(entry.id) {
                return (slot, entry.id);
            }
            slot = (slot + 1) & ((1 << self.bits) - 1);
        }
    }

    fn insert(&mut self, entry: Entry) {
        *self.entries.get_mut(self.probe(entry.hash, |_| false).0) = entry;
    }

    /// How many values an index of this size holds before probes get long.
    fn room(bits: u32) -> usize {
        3 << (bits - 2)
    }
}

pub struct Arena<T> {
    values: Pages<T>,
    count: usize,
    capacity: usize,
    index: Index,
}

impl<T: Value> Arena<T> {
    /// A value and its share of the index when that is at its emptiest.
    const BYTES_EACH: usize = size_of::<T>() + 3 * size_of::<Entry>();

    /// An arena that can be allowed up to `bytes`, and starts with half of that.
    pub fn new(bytes: usize) -> Result<Self, Halt> {
        // A slot of the index is chosen by a 32-bit hash, and the index must be able to double.
        let reserved = (bytes / Self::BYTES_EACH).clamp(1, Index::room(31));
        let values = Pages::zeroed(reserved)?;
        let capacity = reserved.div_ceil(2);
        Ok(Self { values, count: 1, capacity, index: Index::holding(capacity.min(FIRST_ROOM))? })
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn bytes(&self) -> usize {
        self.count * Self::BYTES_EACH
    }

    /// Lets it grow by `bytes` from here, and no more.
    pub fn allow(&mut self, bytes: usize) {
        self.capacity = (self.count + bytes / Self::BYTES_EACH).min(self.values.items().len());
    }

    pub fn is_half_full(&self) -> bool {
        self.count > self.capacity / 2
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> &T {
        self.values.get(id as usize)
    }

    /// The caller must not change what [`Value::same`] looks at.
    #[inline(always)]
    pub fn get_mut(&mut self, id: Id) -> &mut T {
        self.values.get_mut(id as usize)
    }

    #[inline(always)]
    pub fn prefetch_index(&self, hash: u32) {
        prefetch(self.index.entries.get(self.index.home(hash)));
    }

    #[inline(always)]
    pub fn intern(&mut self, value: &T, hash: u32, control: &Control) -> Result<Id, Halt> {
        let (slot, found) = self.index.probe(hash, |id| self.get(id).same(value));
        if found != EMPTY {
            return Ok(found);
        }
        if self.count == self.capacity {
            return Err(Halt::OutOfMemory);
        }
        let entry = Entry { hash, id: self.count as Id };
        if self.count < Index::room(self.index.bits) {
            *self.index.entries.get_mut(slot) = entry;
        } else {
            self.grow_index(control)?;
            self.index.insert(entry);
        }
        *self.get_mut(entry.id) = *value;
        self.count += 1;
        Ok(entry.id)
    }

    #[cold]
    fn grow_index(&mut self, control: &Control) -> Result<(), Halt> {
        let mut larger = Index::new(self.index.bits + 1)?;
        for entries in self.index.entries.items().chunks(BATCH) {
            control.check()?;
            entries
                .iter()
                .filter(|entry| entry.id != EMPTY)
                .for_each(|&entry| larger.insert(entry));
        }
        self.index = larger;
        Ok(())
    }

    /// Drops the unmarked values and renumbers the rest, passing each through `rewrite`. After an
    /// error the arena is unusable.
    pub fn compact(
        &mut self,
        marks: &Marks,
        rewrite: impl Fn(&mut T),
        control: &Control,
    ) -> Result<(), Halt> {
        let survivors = marks.ids().count();
        self.index = Index::holding(survivors)?;
        self.count = 1;
        for old in marks.ids().filter(|&id| id != EMPTY) {
            if self.count.is_multiple_of(BATCH) {
                control.check()?;
            }
            let mut value = *self.get(old);
            let id = self.count as Id;
            rewrite(&mut value);
            *self.get_mut(id) = value;
            self.index.insert(Entry { hash: value.hash(), id });
            self.count += 1;
        }
        Ok(())
    }
}

/// The values that a collection keeps. A survivor's new number is the count of those before it.
pub struct Marks {
    words: Vec<u64>,
    before: Vec<Id>,
}

impl Marks {
    pub fn new(count: usize) -> Self {
        let mut marks = Self { words: vec![0; count.div_ceil(64)], before: Vec::new() };
        marks.insert(EMPTY);
        marks
    }

    /// Marks `id` and says whether that is new.
    pub fn insert(&mut self, id: Id) -> bool {
        let new = !self.contains(id);
        self.words[id as usize / 64] |= 1 << (id % 64);
        new
    }

    pub fn contains(&self, id: Id) -> bool {
        self.words[id as usize / 64] >> (id % 64) & 1 == 1
    }

    fn ids(&self) -> impl Iterator<Item = Id> {
        let bits = |(index, &word)| set_bits(word).map(move |bit| 64 * index + bit);
        self.words.iter().enumerate().flat_map(bits).map(|id: usize| id as Id)
    }

    /// Ends the marking, after which [`Self::renumbered`] works.
    pub fn seal(&mut self) {
        let running =
            |count: &mut Id, word: &u64| Some(std::mem::replace(count, *count + word.count_ones()));
        self.before = self.words.iter().scan(0, running).collect();
    }

    pub fn renumbered(&self, id: Id) -> Id {
        let word = id as usize / 64;
        self.before[word] + (self.words[word] & ((1 << (id % 64)) - 1)).count_ones()
    }
}
