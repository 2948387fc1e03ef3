//! How large HashLife's steps are.

use num_bigint::BigUint;

use crate::base::control::Halt;
use crate::engine::hashlife::Needs;

/// Each step is 2 to this power times the last. A new size reuses none of the top futures, so the
/// fewer sizes the better.
const GROWTH: u32 = 2;
/// After running out of memory, the size that fits is kept for a while, or it would fail again.
const STEPS_BEFORE_GROWING: u32 = 4;
/// With more of the store than this in use after a collection, the next would come too soon.
const MOST_NEEDED: f32 = 0.8;
/// A step that holds more of the store than this crowds out the futures that it needs.
const MOST_FOR_STEP: f32 = 0.3;
/// A count of steps with this many bits will never be got through.
pub const HOPELESS_BITS: u64 = 40;
/// After so many collections with no larger step to show for them, none is to be expected.
const STALLED_COLLECTIONS: u32 = 16;

/// Chooses the size of HashLife's steps: growing while all is well, shrinking when one does not
/// fit in memory.
#[derive(Default)]
pub struct Pace {
    /// The next step is 2 to this power.
    pub step: u32,
    /// Steps that must succeed before the next may be larger.
    wait: u32,
    /// The largest step so far, and the collections since it was first made.
    record: u32,
    stalled: u32,
}

impl Pace {
    pub fn starting_at(step: u32) -> Self {
        Self { step, ..Self::default() }
    }

    pub fn succeeded(&mut self, step: u32) {
        if step > self.record {
            self.record = step;
            self.stalled = 0;
        }
        match self.wait.checked_sub(1) {
            Some(wait) => self.wait = wait,
            None => self.step = self.step.max(step + GROWTH),
        }
    }

    /// After a collection that has left what it `needs`: whether the step is worth
    /// going on with. If not, the next is smaller. It is an error if nothing is left to try.
    pub fn can_go_on(&mut self, step: u32, needs: Needs, left: &BigUint) -> Result<bool, Halt> {
        self.stalled = self.stalled.saturating_add(1);
        if self.stalled > STALLED_COLLECTIONS && (left >> self.record).bits() >= HOPELESS_BITS {
            return Err(Halt::OutOfMemory);
        }
        let is_full = needs.present + needs.step > MOST_NEEDED;
        let is_crowded = needs.step > MOST_FOR_STEP && step > 0;
        if is_full || is_crowded {
            self.step = step.checked_sub(1).ok_or(Halt::OutOfMemory)?.saturating_sub(1);
            self.wait = STEPS_BEFORE_GROWING;
        }
        Ok(!is_full && !is_crowded)
    }
}
