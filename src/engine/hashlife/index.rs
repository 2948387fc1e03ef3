//! A lock-free hash table from a record's hash to its id.
//!
//! A slot holds an id in its low half and the hash in its high half, so most mismatches are found
//! without reading the record. A slot is written once, after its record, and then never changes.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use super::pages::Pages;
use crate::base::control::{Control, Halt};
use crate::engine::kernel::simd::prefetch;

/// The number of a square or a block. Id 0 stands for empty space, and is not in the index.
pub type Id = u32;
pub const EMPTY: Id = 0;

/// The initial size: enough for a small job, and set up in microseconds.
const FIRST_SLOTS: usize = 4096;
const FEWEST_SLOTS: usize = 16;
/// Rehashing this many slots takes about a millisecond.
const SLOTS_PER_TASK: usize = 1 << 17;

pub struct Index {
    pages: Pages,
    most_slots: usize,
}

impl Index {
    /// An index that may grow to `bytes`.
    pub fn new(bytes: usize) -> Result<Self, Halt> {
        let most_slots = (bytes / size_of::<u64>()).clamp(FEWEST_SLOTS, u32::MAX as usize);
        Ok(Self { pages: Pages::in_use(most_slots.min(FIRST_SLOTS))?, most_slots })
    }

    pub fn can_grow(&self) -> bool {
        self.pages.words() < self.most_slots
    }

    /// How many records fit before the index must grow. Probe sequences get long past half full, so
    /// it goes beyond that only when it cannot grow.
    pub fn room(&self) -> usize {
        if self.can_grow() { self.pages.words() / 2 } else { self.most_room() }
    }

    pub fn most_room(&self) -> usize {
        self.most_slots / 5 * 4
    }

    pub fn slots(&mut self) -> Slots<'_> {
        Slots(self.pages.shared())
    }

    pub fn grow(&mut self, control: &Control) -> Result<(), Halt> {
        // Growing stops all threads, so a small index grows faster in order to do it less often.
        let factor = if self.pages.words() < SLOTS_PER_TASK { 4 } else { 2 };
        let size = factor * self.pages.words();
        // Go straight to the limit if it is near: a small last rehash costs as much as a doubling.
        let is_last = size + size / 2 > self.most_slots;
        let mut larger = Pages::in_use(if is_last { self.most_slots } else { size })?;
        let slots = Slots(larger.shared());
        let tasks = self.pages.shared().chunks(SLOTS_PER_TASK).collect();
        let moved = control.map(true, tasks, |old: &[AtomicU64]| {
            control.check()?;
            for entry in old.iter().map(|slot| slot.load(Relaxed)).filter(|&entry| entry != 0) {
                slots.insert((entry >> 32) as u32, entry as Id);
            }
            Ok(())
        });
        moved.into_iter().collect::<Result<(), Halt>>()?;
        self.pages = larger;
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Slots<'a>(&'a [AtomicU64]);

/// The empty slot at which a failed lookup ended.
pub struct Vacancy(usize);

impl Slots<'_> {
    /// The first slot to probe. It rises with the hash, so rehashing writes memory in order.
    #[inline(always)]
    fn home(self, hash: u32) -> usize {
        ((u64::from(hash) * self.0.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn prefetch(self, hash: u32) {
        prefetch(&self.0[self.home(hash)]);
    }

    /// The record that a search for `hash` would look at first.
    #[inline(always)]
    pub fn likely(self, hash: u32) -> Id {
        let entry = self.0[self.home(hash)].load(Relaxed);
        if (entry >> 32) as u32 == hash { entry as Id } else { EMPTY }
    }

    #[inline(always)]
    pub fn find(self, hash: u32, matches: impl Fn(Id) -> bool) -> Result<Id, Vacancy> {
        let mut place = self.home(hash);
        loop {
            let Some(slot) = self.0.get(place) else {
                place = 0;
                continue;
            };
            let entry = slot.load(Acquire);
            if entry == 0 {
                return Err(Vacancy(place));
            }
            if (entry >> 32) as u32 == hash && matches(entry as Id) {
                return Ok(entry as Id);
            }
            place += 1;
        }
    }

    /// Fills the empty slot. Returns false if another thread filled it first.
    #[inline(always)]
    pub fn fill(self, Vacancy(place): Vacancy, hash: u32, id: Id) -> bool {
        let entry = u64::from(hash) << 32 | u64::from(id);
        self.0[place].compare_exchange(0, entry, AcqRel, Relaxed).is_ok()
    }

    /// Adds a record that is known to be new.
    pub fn insert(self, hash: u32, id: Id) {
        while self.find(hash, |_| false).is_err_and(|vacancy| !self.fill(vacancy, hash, id)) {}
    }

    pub fn clear(self, control: &Control) -> Result<(), Halt> {
        self.0.chunks(SLOTS_PER_TASK).try_for_each(|slots| {
            slots.iter().for_each(|slot| slot.store(0, Relaxed));
            control.check()
        })
    }
}
