//! Runs the open plane: a race between tiles and HashLife.
//!
//! Nothing in a pattern says whether it will repeat itself, so both are tried. Tiles run slices of
//! growing length. After each, HashLife gets a share of that work as credit, earns for every step
//! what tiles would have spent on it, and keeps the run for as long as it stays in credit.

use num_bigint::BigUint;
use num_traits::Zero;

use super::events::Event;
use super::pace::{HOPELESS_BITS, Pace};
use super::run::Run;
use crate::base::control::Halt;
use crate::engine::hashlife::{HashLife, StepError};
use crate::engine::tiles::PASS;
use crate::model::pattern::Pattern;

/// The tile visits in the first slice: about what it costs to set HashLife up.
const FIRST_SLICE: u64 = 512;
/// A slice visits each tile this often at the least, so that importing and exporting, which cost
/// some three visits each, stay near a tenth of it.
const VISITS_PER_TILE: u64 = 32;
/// HashLife's credit is the last slice's work divided by this, which bounds what trying it wastes.
const CREDIT_SHARE: u64 = 4;
/// A small pattern needs about this much credit before HashLife begins to repeat itself.
const LONG_RUN_CREDIT: u64 = 1536;
/// It is given that early only if tiles would need this many times as much to finish.
const LONG_RUN_FACTOR: u64 = 1024;
/// What HashLife's first steps cost at the least, for each tile that is awake.
const FIRST_STEPS_COST: u64 = 32;
/// How often HashLife may run out of memory on a run that tiles could never finish. Tiles go on a
/// little in between, in case the pattern calms down.
const HOPELESS_RETRIES: u32 = 3;
/// Slices leave a multiple of this to go, so that HashLife's steps can soon be large.
const ROUND: u64 = 256;
/// The work between exports, which is the most that an interrupt can lose on a huge pattern.
const CHECKPOINT_WORK: u64 = 1 << 25;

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
    let mut slice = FIRST_SLICE;
    let mut retries = HOPELESS_RETRIES;
    let mut turn_of_hashlife = head_start(&run.pattern);
    // A full memory cuts a slice into several, so its visits are added up here.
    let mut visits = 0;
    while !run.is_finished() {
        if !run.fits_tiles() {
            return hash_slice(run, cache, WorkLimit::UNLIMITED);
        }
        if let Some(limit) = turn_of_hashlife.take() {
            let outcome = hash_slice(run, cache, limit);
            let has_hope = retries > 0 || run.left().bits() < HOPELESS_BITS;
            if outcome == Err(Halt::OutOfMemory) && run.fits_tiles() && has_hope {
                // Tiles may yet do it: they hold one generation, not a history.
                *cache = HashLifeCache::default();
                retries = retries.saturating_sub(1);
            } else {
                outcome?;
            }
            continue;
        }
        let work = run.tile_slice(|work| {
            let is_long_enough = visits + work.visits > slice.max(VISITS_PER_TILE * work.tiles);
            is_long_enough && work.left.is_multiple_of(ROUND)
        })?;
        visits += work.visits;
        if visits > slice {
            turn_of_hashlife = limit_after(visits, work.awake, run.horizon());
            // Growing by half keeps the number of turns to the logarithm of the work.
            slice = visits + visits / 2;
            visits = 0;
        }
    }
    Ok(())
}

/// What HashLife may spend after a slice of so many `visits`, unless it would be in vain.
fn limit_after(visits: u64, awake: u64, generations_left: u64) -> Option<WorkLimit> {
    let visits_to_finish = (generations_left / PASS as u64).saturating_mul(awake);
    let early_credit = LONG_RUN_CREDIT.min(visits_to_finish / LONG_RUN_FACTOR);
    let credit = (visits / CREDIT_SHARE).max(early_credit);
    let is_nearly_over = visits_to_finish <= visits / 2;
    let can_get_going = credit > FIRST_STEPS_COST * awake;
    (can_get_going && !is_nearly_over).then_some(WorkLimit { credit, visits_per_pass: awake })
}

/// HashLife goes first if the pattern is mostly copies of itself, as macrocell files tend to be.
fn head_start(pattern: &Pattern) -> Option<WorkLimit> {
    /// With fewer leaves, the first slice on tiles is over too soon to be worth saving.
    const MANY_LEAVES: u64 = 256;
    /// The usual share of that slice, which would have visited two tiles for each leaf.
    const CREDIT_PER_LEAF: u64 = 2 * VISITS_PER_TILE / CREDIT_SHARE;
    let leaves = pattern.leaf_count();
    let is_repetitive = leaves > MANY_LEAVES && leaves > 2 * pattern.distinct_leaves();
    let credit = leaves.saturating_mul(CREDIT_PER_LEAF);
    is_repetitive.then_some(WorkLimit { credit, visits_per_pass: leaves })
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
            outcome => {
                Event::WarmStart.note();
                return outcome.map(|()| engine);
            }
        }
    }
    Event::ColdStart.note();
    // The last eighth is for the patterns going in and out.
    let most = run.control.memory / 8 * 7;
    // A system may refuse to set that much aside. Under a hundredth of it would be of no use.
    let sizes = (0..8).map(|halvings| most >> halvings);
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
    let mut left = run.left();
    let mut pace = Pace::default();
    let mut unsaved_work = 0u64;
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
                Event::HashLifeStep.note();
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
            Event::Collection.note();
            engine.collect(pace.ran_out_of_memory(step, &left)?, control)?;
        }
    };
    let outcome = run.catch_up(run.left() - left, outcome, |control| engine.export(control));
    *kept = Some(engine);
    outcome
}
