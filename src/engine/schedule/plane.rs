//! Runs the open plane, alternating between tiles and HashLife.

use num_bigint::BigUint;
use num_traits::Zero;

use super::events::Event;
use super::held::{Held, Position};
use super::pace::{HOPELESS_BITS, Pace};
use super::race::{Race, Turn};
use super::run::{HeldEngine, Run};
use crate::base::control::Halt;
use crate::engine::hashlife::{Block, Bytes, HashLife, Planes, StepError};
use crate::engine::layers::with_layers;
use crate::model::pattern::Pattern;

/// How often HashLife may run out of memory on a run that is too long for tiles. Tiles run briefly
/// between the attempts, in case the pattern calms down.
const HOPELESS_RETRIES: u32 = 3;
/// Tile slices leave a multiple of this many generations, so that HashLife's steps can be large.
const ROUND: u64 = 64;
/// A run this long gives HashLife a chance of cache hits.
const LONG_RUN: u64 = 256;
/// The work between exports, which is the most that an interrupt can lose on a huge pattern.
const CHECKPOINT_WORK: u64 = 1 << 25;

/// HashLife as the last run left it.
#[derive(Default)]
pub struct HashLifeCache {
    engine: HeldEngine,
    pace: Pace,
    /// The peak memory that HashLife has used.
    pub bytes: usize,
    /// The total work that HashLife has done, in tile visits.
    pub work: u64,
}

pub fn advance(run: &mut Run<'_>, race: &mut Race, cache: &mut HashLifeCache) -> Result<(), Halt> {
    let mut retries = HOPELESS_RETRIES;
    // With a slow kernel, lookups are cheap by comparison, so HashLife has little to lose.
    if run.kernel.is_slow() && run.horizon() >= LONG_RUN {
        race.turn = Some(Turn::UNLIMITED);
    }
    while !run.is_finished() {
        if !run.fits_tiles() {
            return hash_slice(run, cache, Turn::UNLIMITED).map(drop);
        }
        let Some(turn) = race.turn.take() else {
            let work = run.tile_slice(|work| {
                race.is_slice_over(work.visits, work.tiles) && work.left.is_multiple_of(ROUND)
            })?;
            race.after_tiles(work.visits, work.awake, &run.pattern, run.horizon());
            continue;
        };
        let outcome = hash_slice(run, cache, turn);
        let has_hope = retries > 0 || run.left().bits() < HOPELESS_BITS;
        if matches!(outcome, Err(Halt::OutOfMemory)) && run.fits_tiles() && has_hope {
            // Tiles may still fit: they hold one generation and no cache.
            *cache = HashLifeCache::default();
            retries = retries.saturating_sub(1);
        } else {
            race.turn = outcome?;
        }
    }
    Ok(())
}

/// Steps with HashLife until its turn or the run ends. Returns the rest of the turn, if any.
pub fn hash_slice(
    run: &mut Run<'_>,
    cache: &mut HashLifeCache,
    turn: Turn,
) -> Result<Option<Turn>, Halt> {
    run.held = None;
    if run.kernel.is_slow() {
        return on_hashlife::<Bytes>(run, cache, turn);
    }
    with_layers!(run.layers(), |LAYERS| on_hashlife::<Planes<LAYERS>>(run, cache, turn))
}

fn start_hashlife<B: Block>(
    run: &Run<'_>,
    kept: Option<Held<HashLife<B>>>,
    pace: &mut Pace,
    turn: Turn,
) -> Result<HashLife<B>, Halt> {
    if let Some(mut held) = kept.filter(|held| held.position.rule == *run.rule()) {
        if held.is_at(&run.position()) {
            Event::Resumed.note();
            return Ok(held.engine);
        }
        *pace = Pace::starting_at(turn.first_step);
        match held.engine.import(&run.pattern, run.control) {
            Err(Halt::OutOfMemory) => {}
            outcome => {
                Event::WarmStart.note();
                return outcome.map(|()| held.engine);
            }
        }
    }
    Event::ColdStart.note();
    *pace = Pace::starting_at(turn.first_step);
    // Leave an eighth of the memory for the imported and exported patterns.
    let most = run.control.memory / 8 * 7;
    // The system may refuse so large a mapping, so try halving it, down to 1/128.
    let sizes = (0..8).map(|halvings| most >> halvings);
    let mut engines = sizes.filter_map(|bytes| HashLife::new(bytes).ok());
    let mut engine = engines.next().ok_or(Halt::OutOfMemory)?;
    engine.import(&run.pattern, run.control)?;
    Ok(engine)
}

fn on_hashlife<B: Block>(
    run: &mut Run<'_>,
    cache: &mut HashLifeCache,
    turn: Turn,
) -> Result<Option<Turn>, Halt> {
    let HashLifeCache { engine: kept, pace, bytes, work: all_work } = cache;
    let of_this_kind = kept.take().and_then(|Held { engine, position }| {
        Some(Held { engine: *engine.downcast::<HashLife<B>>().ok()?, position })
    });
    let engine = start_hashlife(run, of_this_kind, pace, turn)?;
    let mut slice = Slice {
        left: run.left(),
        run,
        engine,
        pace,
        turn,
        work: 0,
        unsaved_work: 0,
        is_spoilt: false,
    };
    let mut largest = u32::MAX;
    let outcome = loop {
        let Some(zeros) = slice.left.trailing_zeros() else { break Ok(()) };
        // Take the small steps (the low bits of `left`) first, while the pattern is smallest.
        let step = slice.pace.step.min(zeros as u32).min(largest);
        let work_before = slice.work;
        match slice.step(step) {
            Ok(()) if slice.left.is_zero() => break Ok(()),
            Ok(()) => {}
            Err(StepError::Spent) => break Ok(()),
            Err(StepError::Halt(halt)) => break Err(halt),
        }
        // An abandoned step is wasted work, so start only one that the credit is likely to cover.
        let work = slice.work - work_before;
        if slice.turn.largest_step(step, work).is_none() {
            slice.export(Ok(()))?;
            slice.turn.allow_for_growth(&slice.run.pattern, step);
        }
        match slice.turn.largest_step(step, work) {
            Some(affordable) => largest = affordable,
            None => break Ok(()),
        }
    };
    let outcome = slice.export(outcome);
    let Slice { mut engine, left, mut turn, work, is_spoilt, .. } = slice;
    *bytes = engine.bytes().max(*bytes);
    *all_work = all_work.saturating_add(work);
    if !is_spoilt {
        // If the export failed, record an empty pattern, so that only the cache is reused.
        let pattern = if left == run.left() { run.pattern.clone() } else { Pattern::default() };
        *kept = Some(Held {
            engine: Box::new(engine),
            position: Position { pattern, ..run.position() },
        });
    }
    outcome?;
    // The next run may use a very different step size, so carry over only a little credit.
    turn.credit = turn.credit.min(work.saturating_mul(4));
    Ok(left.is_zero().then_some(turn))
}

/// A HashLife turn in progress.
struct Slice<'a, 'run, B: Block> {
    run: &'a mut Run<'run>,
    engine: HashLife<B>,
    pace: &'a mut Pace,
    turn: Turn,
    /// The generations left, counted from the engine's current generation.
    left: BigUint,
    work: u64,
    unsaved_work: u64,
    /// Whether a garbage collection failed part way, which leaves the engine unusable.
    is_spoilt: bool,
}

impl<B: Block> Slice<'_, '_, B> {
    /// Advances by 2^`step` generations, unless that proves too large a step for the memory.
    fn step(&mut self, step: u32) -> Result<(), StepError> {
        let control = self.run.control;
        let mut kernel = self.run.kernel.clone();
        kernel.pass((self.run.left() - &self.left).bit(0));
        self.turn.earn(step);
        self.engine.lookout.is_early = &self.left * 8u8 > &self.run.total * 7u8;
        loop {
            let before = self.turn.credit;
            let stepped = self.engine.step(&kernel, step, &mut self.turn.credit, control);
            self.work += before - self.turn.credit;
            self.unsaved_work += before - self.turn.credit;
            match stepped {
                Ok(()) => break,
                Err(StepError::Spent) => {
                    self.export(Ok(()))?;
                    if !self.turn.allow_for_growth(&self.run.pattern, step) {
                        return stepped;
                    }
                }
                Err(StepError::Halt(Halt::Interrupted)) => return stepped,
                Err(StepError::Halt(Halt::OutOfMemory)) => {
                    if !self.make_room(step)? {
                        return Ok(());
                    }
                }
            }
        }
        Event::HashLifeStep.note();
        if self.engine.lookout.axis.is_some() {
            Event::StreamsApart.note();
        }
        self.left -= BigUint::from(1u8) << step;
        self.pace.succeeded(step);
        self.run.report(self.run.left() - &self.left);
        if self.unsaved_work > CHECKPOINT_WORK {
            self.export(Ok(()))?;
        }
        Ok(())
    }

    /// Collects garbage, and returns whether to resume the step that ran out of memory.
    fn make_room(&mut self, step: u32) -> Result<bool, Halt> {
        let control = self.run.control;
        self.export(Ok(()))?;
        Event::Collection.note();
        self.is_spoilt = true;
        let needs = self.engine.collect(true, control)?;
        let goes_on = self.pace.can_go_on(step, needs, &self.left)?;
        if !goes_on {
            self.engine.collect(false, control)?;
        }
        self.is_spoilt = false;
        Ok(goes_on)
    }

    fn export(&mut self, outcome: Result<(), Halt>) -> Result<(), Halt> {
        self.unsaved_work = 0;
        let ahead = self.run.left() - &self.left;
        self.run.catch_up(ahead, outcome, |control| self.engine.export(control))
    }
}
