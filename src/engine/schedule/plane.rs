//! Runs the open plane: a race between tiles and HashLife.
//!
//! Nothing in a pattern says whether it will repeat itself, so both are tried. Tiles run slices of
//! growing length. After each, HashLife gets a share of that work as credit, earns for every step
//! what tiles would have spent on it, and keeps the run for as long as it stays in credit.

use num_bigint::BigUint;
use num_traits::Zero;

use super::run::Run;
use crate::base::control::Halt;
use crate::engine::hashlife::{HashLife, StepError};
use crate::engine::tiles::PASS;
use crate::model::pattern::Pattern;

/// The tile visits in the first slice.
const FIRST_SLICE: u64 = 512;
/// HashLife's credit is the last slice's work divided by this.
const CREDIT_SHARE: u64 = 4;
/// The least credit when the run is so long that this is nothing beside it.
const LONG_RUN_CREDIT: u64 = 1536;
/// What HashLife's first steps cost at the least, for each tile that is awake.
const FIRST_STEPS_COST: u64 = 32;
/// HashLife's first step is 2 to this power; smaller ones cost nearly as much.
const FIRST_STEP: u32 = 6;
/// Slices leave a multiple of this to go, so that HashLife's steps can soon be large.
const ROUND: u64 = 256;
/// The work between exports, which is the most that an interrupt can lose on a huge pattern.
const CHECKPOINT_WORK: u64 = 1 << 25;

/// A count of steps with this many bits will never be got through.
const HOPELESS_BITS: u64 = 40;
/// After so many collections with no larger step to show for them, none is to be expected.
const STALLED_COLLECTIONS: u32 = 16;

/// HashLife as the last run left it.
#[derive(Default)]
pub struct HashLifeCache {
    one_colour: Option<HashLife<1>>,
    two_colours: Option<HashLife<2>>,
}

/// What HashLife may spend, in tile visits.
#[derive(Clone, Copy)]
pub struct WorkLimit {
    credit: u64,
    visits_per_pass: u64,
}

impl WorkLimit {
    pub const UNLIMITED: Self = Self { credit: u64::MAX, visits_per_pass: u64::MAX };

    fn allowance(self, step: u32) -> u64 {
        let earned = u128::from(self.visits_per_pass) << step.min(64) >> PASS.ilog2();
        self.credit.saturating_add(earned.try_into().unwrap_or(u64::MAX))
    }
}

pub fn advance(run: &mut Run<'_>, cache: &mut HashLifeCache) -> Result<(), Halt> {
    let (mut slice, mut visits, mut retries) = (FIRST_SLICE, 0, 3i64);
    let mut limit = head_start(&run.pattern);
    while !run.is_finished() {
        if !run.fits_tiles() {
            return hash_slice(run, cache, WorkLimit::UNLIMITED);
        }
        if let Some(limit) = limit.take() {
            match hash_slice(run, cache, limit) {
                // Tiles may yet do it: they hold one generation, not a history.
                Err(Halt::OutOfMemory)
                    if run.fits_tiles() && (retries > 0 || run.left().bits() < HOPELESS_BITS) =>
                {
                    (*cache, retries) = (HashLifeCache::default(), retries - 1);
                }
                outcome => outcome?,
            }
            continue;
        }
        let work = run.tile_slice(|work| {
            visits + work.visits > slice.max(32 * work.tiles) && work.left.is_multiple_of(ROUND)
        })?;
        // A full memory cuts a slice into several.
        visits += work.visits;
        if visits <= slice {
            continue;
        }
        let spent = std::mem::take(&mut visits);
        slice = spent + spent / 2;
        let to_finish = (run.horizon() / PASS as u64).saturating_mul(work.awake);
        let credit = (spent / CREDIT_SHARE).max(LONG_RUN_CREDIT.min(to_finish / 1024));
        let has_a_chance = to_finish > spent / 2 && credit > FIRST_STEPS_COST * work.awake;
        limit = has_a_chance.then_some(WorkLimit { credit, visits_per_pass: work.awake });
    }
    Ok(())
}

/// HashLife goes first if the pattern is mostly copies of itself, as macrocell files tend to be.
fn head_start(pattern: &Pattern) -> Option<WorkLimit> {
    let leaves = pattern.leaf_count();
    (leaves > 256 && leaves > 2 * pattern.distinct_leaves())
        .then(|| WorkLimit { credit: leaves.saturating_mul(16), visits_per_pass: leaves })
}

/// Steps with HashLife until the run is over or it has used up its limit.
pub fn hash_slice(
    run: &mut Run<'_>,
    cache: &mut HashLifeCache,
    limit: WorkLimit,
) -> Result<(), Halt> {
    if run.has_two_colours() {
        cache.one_colour = None;
        on_hashlife(run, &mut cache.two_colours, limit)
    } else {
        cache.two_colours = None;
        on_hashlife(run, &mut cache.one_colour, limit)
    }
}

fn start_hashlife<const LAYERS: usize>(
    run: &Run<'_>,
    kept: Option<HashLife<LAYERS>>,
) -> Result<HashLife<LAYERS>, Halt> {
    if let Some(mut engine) = kept.filter(|engine| engine.kernel.gates == run.kernel.gates) {
        match engine.import(&run.pattern, run.control) {
            Err(Halt::OutOfMemory) => {}
            outcome => return outcome.map(|()| engine),
        }
    }
    // The rest is for the patterns going in and out. A system may refuse to set that much aside.
    let sizes = (0..8).map(|halvings| (run.control.memory / 8 * 7) >> halvings);
    let mut engines = sizes.filter_map(|bytes| HashLife::new(run.kernel, bytes).ok());
    let mut engine = engines.next().ok_or(Halt::OutOfMemory)?;
    engine.import(&run.pattern, run.control)?;
    Ok(engine)
}

fn on_hashlife<const LAYERS: usize>(
    run: &mut Run<'_>,
    kept: &mut Option<HashLife<LAYERS>>,
    mut limit: WorkLimit,
) -> Result<(), Halt> {
    let control = run.control;
    let mut engine = start_hashlife(run, kept.take())?;
    let (mut left, mut pace, mut unsaved_work) = (run.left(), Pace::default(), 0u64);
    let outcome = loop {
        let Some(zeros) = left.trailing_zeros() else { break Ok(()) };
        // Low bits go first, while the pattern is at its smallest.
        let step = pace.step.min(zeros as u32);
        let allowance = limit.allowance(step);
        limit.credit = allowance;
        let stepped = engine.step(step, &mut limit.credit, control);
        unsaved_work += allowance - limit.credit;
        match stepped {
            Ok(()) => {
                left -= BigUint::from(1u8) << step;
                pace.succeeded(step);
                run.report(run.left() - &left);
            }
            Err(StepError::Spent) => break Ok(()),
            Err(StepError::Halt(Halt::Interrupted)) => break Err(Halt::Interrupted),
            Err(StepError::Halt(Halt::OutOfMemory)) => {}
        }
        let full = stepped.is_err() && !engine.make_room();
        if !left.is_zero() && (full || unsaved_work > CHECKPOINT_WORK) {
            run.catch_up(run.left() - &left, Ok(()), |control| engine.export(control))?;
            unsaved_work = 0;
        }
        if full {
            engine.collect(pace.ran_out_of_memory(step, &left)?, control)?;
        }
    };
    let outcome = run.catch_up(run.left() - left, outcome, |control| engine.export(control));
    *kept = Some(engine);
    outcome
}

/// Chooses the size of HashLife's steps: doubling while all is well, halving when one does not
/// fit in memory.
struct Pace {
    step: u32,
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
    fn succeeded(&mut self, step: u32) {
        self.failures = 0;
        if step > self.record {
            (self.record, self.stalled) = (step, 0);
        }
        match self.wait.checked_sub(1) {
            Some(wait) => self.wait = wait,
            None => self.step = self.step.max(step + 2),
        }
    }

    /// Whether the collection that follows may keep known futures, or an error if nothing is left
    /// to try.
    fn ran_out_of_memory(&mut self, step: u32, left: &BigUint) -> Result<bool, Halt> {
        self.stalled = self.stalled.saturating_add(1);
        let is_hopeless =
            self.stalled > STALLED_COLLECTIONS && (left >> self.record).bits() >= HOPELESS_BITS;
        if is_hopeless || step == 0 && self.failures >= 2 {
            return Err(Halt::OutOfMemory);
        }
        // The first failure may be down to old garbage alone.
        self.step = if self.failures == 0 { step } else { step.saturating_sub(1) };
        self.wait = 4;
        self.failures += 1;
        Ok(self.failures == 1)
    }
}
