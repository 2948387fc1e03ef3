//! Classifies a world that keeps growing.
//!
//! 1. Count the population of every generation, which is cheap. [`series`] suggests periods from
//!    it.
//! 2. [`mechanism`] tests the cells for a gun, puffer or rake with one of those periods.
//! 3. [`lasting`] proves that the mechanism goes on for ever.
//! 4. Failing that, [`trend`] tests whether the population is linear, quadratic or a sawtooth.

mod lasting;
mod mechanism;
mod series;
mod snapshot;
mod trend;

use num_traits::ToPrimitive;

use self::lasting::lasting_mechanism;
use self::mechanism::Part;
pub use self::mechanism::{Emission, Mechanism};
use self::snapshot::Snapshot;
use self::trend::LongRun;
pub use self::trend::{LastTrend, Sawtooth};
use super::Stepper;
use super::fate::{Effort, fate_now};
use super::objects::Classifier;
use crate::base::control::{Control, Halt};
use crate::base::limits;
use crate::model::world::World;

/// The first test's generation, and the least gap. Later gaps are a quarter of the run so far.
const FIRST_TEST: u64 = 512;
/// The default budget for counting populations, in leaf steps: about a second.
const LEAF_GENERATIONS: u64 = 1 << 23;

/// Roughly how many times a test for a mechanism runs the world through each candidate period.
const RUNS_PER_TEST: u64 = 4;

pub enum GrowthVerdict {
    Grows(Growth),
    /// The world has settled within `looked` generations.
    Settles {
        looked: u64,
        period: u64,
    },
    /// No verdict. Holds the long-run trend, if the world grew at all.
    Unclear(Option<LastTrend>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Growth {
    pub kind: GrowthKind,
    /// The generations for which it was watched.
    pub looked: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GrowthKind {
    Mechanism(Mechanism),
    /// Judged from the population alone.
    Linear,
    /// Judged from the population alone.
    Quadratic,
    /// Judged from the population alone.
    Sawtooth(Sawtooth),
}

impl Growth {
    pub fn name(&self) -> &'static str {
        match &self.kind {
            GrowthKind::Mechanism(mechanism) => mechanism.name(),
            GrowthKind::Linear => "linear",
            GrowthKind::Quadratic => "quadratic",
            GrowthKind::Sawtooth(_) => "sawtooth",
        }
    }

    pub fn mechanism(&self) -> Option<&Mechanism> {
        match &self.kind {
            GrowthKind::Mechanism(mechanism) => Some(mechanism),
            GrowthKind::Linear | GrowthKind::Quadratic | GrowthKind::Sawtooth(_) => None,
        }
    }
}

/// Judges how a one-colour world grows, within `asked` generations or else the default budget.
pub fn judge_growth(
    shape: &World,
    asked: Option<u64>,
    classifier: &mut Classifier<'_>,
) -> Result<GrowthVerdict, Halt> {
    if !shape.space.is_open() {
        return Ok(GrowthVerdict::Unclear(None));
    }
    let control = classifier.control();
    let near = shape.brought_near(control)?;
    let start = near.map_or_else(|| shape.clone(), |(near, _)| near);
    let mut world = start.clone();
    // Only two-state rules have objects to emit, and a quick way to count their cells.
    let has_objects = shape.rule.two_state().is_some();
    let usual =
        if has_objects { LEAF_GENERATIONS } else { LEAF_GENERATIONS / 32 / shape.rule.cost() };
    let mut work_left = if asked.is_some() { u64::MAX } else { usual };
    // Strides are even, so that a B0 rule is at the same point of its alternation in every test.
    let most = asked.unwrap_or(u64::MAX).min(limits::GROWTH_GENERATIONS) / 2 * 2;
    let mut counts = Vec::new();
    let mut looked = 0;
    let mut asked_fate = 0;
    let mut tried_periods = Vec::new();
    let mut tried_at = 0;
    while looked < most && world.pattern.is_near() {
        let stride = (looked / 8 * 2).max(FIRST_TEST).min(most - looked);
        let work = stride.saturating_mul(world.pattern.leaf_count());
        if work > work_left || world.pattern.leaf_count() > limits::GROWTH_LEAVES {
            break;
        }
        work_left -= work;
        looked += stride;
        control.afford(looked * size_of::<i64>() as u64)?;
        // The next run reports its starting generation again, so drop the duplicate.
        counts.pop();
        world = classifier.stepper.each_population(&world, &stride.into(), |sample| {
            counts.push(sample.black.to_i64().unwrap_or(i64::MAX));
            Ok::<_, Halt>(())
        })?;
        // A repeating population is no proof: a slow mechanism can go a long time without growing.
        if let Some(period) = series::period(&counts).filter(|_| looked >= 2 * asked_fate) {
            asked_fate = looked;
            if let Some(fate) = fate_now(&world, Effort::Thorough(4 * period), classifier)? {
                return Ok(GrowthVerdict::Settles { looked, period: fate.period });
            }
        }
        let mut periods = series::likely_periods(&counts, control)?;
        periods.retain(|&period| has_objects && shape.rule.allows_period(period));
        // The test is expensive, so failed periods are retried only once the run has doubled.
        if periods.is_empty() || periods == tried_periods && looked < 2 * tried_at {
            continue;
        }
        if let Some((found, further)) = lasting_mechanism(&world, &periods, looked, classifier)? {
            let kind = GrowthKind::Mechanism(found);
            return Ok(GrowthVerdict::Grows(Growth { kind, looked: looked + further }));
        }
        let generations = periods.iter().sum::<u64>() * RUNS_PER_TEST;
        work_left = work_left.saturating_sub(generations * world.pattern.leaf_count());
        tried_periods = periods;
        tried_at = looked;
    }
    let at_first = start.population().to_i64().unwrap_or(i64::MAX);
    let has_grown = counts.iter().any(|count| count - at_first > at_first / 32);
    if looked < FIRST_TEST || !has_grown {
        return Ok(GrowthVerdict::Unclear(None));
    }
    long_run(&start, asked, control)
}

/// Classifies a world that has grown, from its population alone.
fn long_run(start: &World, asked: Option<u64>, control: &Control) -> Result<GrowthVerdict, Halt> {
    /// The default budget, in HashLife tile visits: a second or two.
    const USUAL_WORK: u64 = 1 << 22;
    /// Each multiple of this many generations asked for adds `USUAL_WORK` to the budget.
    const USUAL_GENERATIONS: u64 = 4096;
    const MOST_TIMES: u64 = 64;
    let times = (asked.unwrap_or(0) / USUAL_GENERATIONS).clamp(1, MOST_TIMES);
    let work = times * USUAL_WORK / start.rule.cost();
    let Some(mut run) = LongRun::of(start, work, control)? else {
        return Ok(GrowthVerdict::Unclear(None));
    };
    let bounds = start.pattern.bounds().unwrap_or_default();
    let extent = bounds.width.max(bounds.height).to_u64().unwrap_or(u64::MAX);
    let seen = run.seen();
    Ok(match run.kind(start, extent)? {
        Some(kind) => GrowthVerdict::Grows(Growth { kind, looked: seen.generations }),
        None => GrowthVerdict::Unclear(Some(seen)),
    })
}

/// The population now and in each of the next `generations`.
pub fn populations(
    shape: &World,
    generations: u64,
    stepper: &mut Stepper<'_>,
) -> Result<Vec<i64>, Halt> {
    let mut counts = Vec::new();
    stepper.each_population(shape, &generations.into(), |sample| {
        counts.push(sample.black.to_i64().unwrap_or(i64::MAX));
        Ok::<_, Halt>(())
    })?;
    Ok(counts)
}

/// Splits a long-run, one-colour world into its mechanisms (each with its output) and the rest.
pub fn split_mechanisms(
    shape: &World,
    classifier: &mut Classifier<'_>,
) -> Result<(Vec<(Mechanism, World)>, World), Halt> {
    /// Enough for a switch engine of each kind, whose periods are 288 and 384.
    const GENERATIONS: u64 = 2048;
    /// Two for each of the eight copies in the most symmetric soup.
    const MOST: usize = 16;
    let control = classifier.control();
    let mut parts = Vec::new();
    let mut rest = shape.clone();
    while parts.len() < MOST {
        let counts = populations(&rest, GENERATIONS, &mut classifier.stepper)?;
        let mut periods = series::likely_periods(&counts, control)?;
        periods.retain(|&period| shape.rule.allows_period(period));
        let Some(now) = Snapshot::of(rest.clone(), control)? else { break };
        let Some(Part { mechanism, world, .. }) = Part::any(&now, &periods, classifier)? else {
            break;
        };
        rest.pattern = rest.pattern.without(&world.pattern, control)?;
        parts.push((mechanism, world));
    }
    Ok((parts, rest))
}
