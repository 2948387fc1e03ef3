//! Detects a store that is too small rather than merely full. In such a store, nearly all the work
//! goes on recomputing squares that garbage collection has dropped.

use hashbrown::HashSet;

use super::block::Block;
use super::index::{EMPTY, Id};
use super::records::hash_children;
use super::store::Tables;
use crate::base::control::{Control, Halt};

/// Detection costs a tenth of the run time, so it starts only after this many collections.
const UNWATCHED_COLLECTIONS: u32 = 16;
/// Thrashing means that under 1 square in `SLOWDOWN` is new, for `PATIENCE` collections in a row.
const SLOWDOWN: usize = 16;
const PATIENCE: u32 = 32;
/// Those rounds must also have made this many squares, which takes a few seconds. A short run is
/// left to finish, however much it recomputes. Tests use a lower limit to save time.
const LEAST_WASTE: usize = if cfg!(test) { 1 << 14 } else { 1 << 23 };
/// The most fingerprints that are kept. Past that, fewer squares are sampled.
const MOST_SAMPLES: usize = 1 << 14;

#[derive(Default)]
pub struct Watch {
    collections: u32,
    wasted_in_a_row: u32,
    wasted_squares: usize,
    /// The fingerprints seen so far that have at least `zeros` trailing zero bits.
    seen: HashSet<u32>,
    zeros: u32,
    /// Squares with this id or higher were made since the last collection.
    pub first_new: Id,
}

impl Watch {
    /// Call this before each collection.
    pub fn is_thrashing<B: Block>(
        &mut self,
        tables: &Tables<'_, B>,
        control: &Control,
    ) -> Result<bool, Halt> {
        self.collections = self.collections.saturating_add(1);
        if self.collections <= UNWATCHED_COLLECTIONS {
            return Ok(false);
        }
        let count = tables.supply().counts[0];
        let mut known = vec![0; count];
        let mut sampled = 0;
        let mut new = 0;
        for square in self.first_new..count as Id {
            control.check_now_and_then(square as usize)?;
            if !tables.state(square).has_future() {
                continue;
            }
            let fingerprint = fingerprint(tables, square, &mut known);
            if fingerprint.trailing_zeros() >= self.zeros {
                sampled += 1;
                new += usize::from(self.seen.insert(fingerprint));
                self.thin_out();
            }
        }
        if SLOWDOWN * (new + 1) < sampled {
            self.wasted_in_a_row += 1;
            self.wasted_squares += count - self.first_new as usize;
        } else {
            self.wasted_in_a_row = 0;
            self.wasted_squares = 0;
        }
        Ok(self.wasted_in_a_row >= PATIENCE && self.wasted_squares >= LEAST_WASTE)
    }

    fn thin_out(&mut self) {
        if self.seen.len() > MOST_SAMPLES {
            self.zeros += 1;
            self.seen.retain(|fingerprint| fingerprint.trailing_zeros() >= self.zeros);
        }
    }
}

/// A hash of a square's cells. Unlike the square's id, it stays the same across collections.
fn fingerprint<B: Block>(tables: &Tables<'_, B>, square: Id, known: &mut [u32]) -> u32 {
    if square != EMPTY && known[square as usize] == 0 {
        let mut parts = tables.children(square);
        for part in &mut parts {
            *part = if tables.state(square).holds_blocks() {
                block_fingerprint(tables, *part)
            } else {
                fingerprint(tables, *part, known)
            };
        }
        known[square as usize] = hash_children(parts);
    }
    known[square as usize]
}

#[inline(never)] // keeps the block off the stack frames of a deep recursion
fn block_fingerprint<B: Block>(tables: &Tables<'_, B>, block: Id) -> u32 {
    tables.block(block).hash()
}
