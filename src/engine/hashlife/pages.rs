//! Memory that all threads can read and write.
//!
//! It is an anonymous memory map, so the system commits pages only as they are used, and can use
//! huge pages. That matters because HashLife spends most of its time on cache and TLB misses.

use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapOptions};
use zerocopy::FromBytes;

use crate::base::control::Halt;

#[cfg(target_os = "linux")]
const HUGE_PAGE: usize = 2 << 20;

pub struct Pages(MmapMut);

impl Pages {
    /// Maps memory that is filled from both ends inwards, and may stay mostly unused.
    pub fn reserved(words: usize) -> Result<Self, Halt> {
        let pages = Self::zeroed(words)?;
        // Small jobs are quicker and leaner without huge pages, so both ends keep normal pages.
        #[cfg(target_os = "linux")]
        if let Some(middle @ 1..) = pages.0.len().checked_sub(HUGE_PAGE) {
            _ = pages.0.advise_range(memmap2::Advice::HugePage, HUGE_PAGE / 2, middle);
        }
        Ok(pages)
    }

    /// Maps memory that will all be used soon.
    pub fn in_use(words: usize) -> Result<Self, Halt> {
        let pages = Self::zeroed(words)?;
        #[cfg(target_os = "linux")]
        if pages.0.len() >= HUGE_PAGE {
            _ = pages.0.advise(memmap2::Advice::HugePage);
        } else {
            // Faulting normal pages in all at once is cheaper than one at a time.
            _ = pages.0.advise(memmap2::Advice::PopulateWrite);
        }
        Ok(pages)
    }

    fn zeroed(words: usize) -> Result<Self, Halt> {
        let map = MmapOptions::new().len(words * size_of::<u64>()).no_reserve_swap().map_anon();
        map.map(Self).map_err(|_| Halt::OutOfMemory)
    }

    pub fn words(&self) -> usize {
        self.0.len() / size_of::<u64>()
    }

    pub fn shared(&mut self) -> &[AtomicU64] {
        // A mapping is whole words and starts on a page, so this does not fail.
        <[AtomicU64]>::mut_from_bytes(&mut self.0).map_or(&[], |words| words)
    }
}
