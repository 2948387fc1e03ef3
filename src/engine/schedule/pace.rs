//! How large HashLife's steps are.

use num_bigint::BigUint;

use crate::base::control::Halt;
use crate::engine::hashlife::Needs;

/// Each step is 2^`GROWTH` times the last. A new step size cannot reuse the cached futures of the
/// largest squares, so the fewer sizes the better.
const GROWTH: u32 = 2;
/// After running out of memory, the smaller step size is kept for this many steps.
const STEPS_BEFORE_GROWING: u32 = 4;
/// If the store is fuller than this after a collection, the next collection would come too soon.
const MOST_NEEDED: f32 = 0.8;
/// If a step's partial results take more of the store than this, too few cached futures fit.
const MOST_FOR_STEP: f32 = 0.3;
/// A run is hopeless if the number of steps that it still needs has this many bits.
pub const HOPELESS_BITS: u64 = 40;
/// After this many collections without a new largest step, the step size is assumed to be stuck.
const STALLED_COLLECTIONS: u32 = 16;

/// Chooses the size of HashLife's steps: growing while all is well, shrinking when one does not
/// fit in memory.
#[derive(Default)]
pub struct Pace {
    /// The next step is 2^`step` generations.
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

    /// Decides, after a collection, whether to resume the step. If not, the next step is smaller.
    /// Fails if one generation does not fit, or if the steps that fit are too small ever to finish.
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
