//! How large HashLife's steps are.

use num_bigint::BigUint;

use crate::base::control::Halt;

/// HashLife's first step is 2 to this power; smaller ones cost nearly as much.
const FIRST_STEP: u32 = 6;
/// Each step is 2 to this power times the last. A new size reuses none of the top futures, so the
/// fewer sizes the better.
const GROWTH: u32 = 2;
/// After running out of memory, the size that fits is kept for a while, or it would fail again.
const STEPS_BEFORE_GROWING: u32 = 4;
/// A count of steps with this many bits will never be got through.
pub const HOPELESS_BITS: u64 = 40;
/// After so many collections with no larger step to show for them, none is to be expected.
const STALLED_COLLECTIONS: u32 = 16;

/// Chooses the size of HashLife's steps: growing while all is well, halving when one does not
/// fit in memory.
pub struct Pace {
    /// The next step is 2 to this power.
    pub step: u32,
    /// Steps that must succeed before the next may be larger.
    wait: u32,
    /// Collections since the last success.
    failures: u32,
    /// The largest step so far, and the collections since it was first made.
    record: u32,
    stalled: u32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { step: FIRST_STEP, wait: 0, failures: 0, record: 0, stalled: 0 }
    }
}

impl Pace {
    pub fn succeeded(&mut self, step: u32) {
        self.failures = 0;
        if step > self.record {
            self.record = step;
            self.stalled = 0;
        }
        match self.wait.checked_sub(1) {
            Some(wait) => self.wait = wait,
            None => self.step = self.step.max(step + GROWTH),
        }
    }

    /// Whether the collection that follows may keep known futures, or an error if nothing is left
    /// to try.
    pub fn ran_out_of_memory(&mut self, step: u32, left: &BigUint) -> Result<bool, Halt> {
        self.stalled = self.stalled.saturating_add(1);
        let is_hopeless =
            self.stalled > STALLED_COLLECTIONS && (left >> self.record).bits() >= HOPELESS_BITS;
        // One generation has failed with the futures kept, and again with nothing kept.
        let is_too_large = step == 0 && self.failures >= 2;
        if is_hopeless || is_too_large {
            return Err(Halt::OutOfMemory);
        }
        // The first failure may be down to old garbage alone.
        self.step = if self.failures == 0 { step } else { step.saturating_sub(1) };
        self.wait = STEPS_BEFORE_GROWING;
        self.failures += 1;
        Ok(self.failures == 1)
    }
}
