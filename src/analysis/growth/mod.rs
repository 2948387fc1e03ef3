//! What a world that keeps growing is.
//!
//! The population of every generation is cheap to count. Once it has a rhythm, that suggests a
//! period, and [`mechanism`] tests the cells themselves for a gun, puffer or rake of that period.
//! [`lasting`] shows that it goes on for ever. Failing that, the [`trend`] of the population may
//! be linear, quadratic or a sawtooth.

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

/// The generations after which the first test is made. Each later one comes a quarter further on.
const FIRST_TEST: u64 = 512;
/// The generations of one leaf that are counted unless more are asked for: about a second.
const LEAF_GENERATIONS: u64 = 1 << 23;

/// About how often a test for a mechanism runs the world for each of its periods.
const RUNS_PER_TEST: u64 = 4;

pub enum GrowthVerdict {
    Grows(Growth),
    /// It has stopped growing for good within so many generations.
    Settles {
        looked: u64,
        period: u64,
    },
    /// With what was seen in the long run, if it grew at all.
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

/// What becomes of a world of one colour, if that shows within the generations `asked`, or by default within
/// what a second allows.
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
    // Strides are even, so that a B0 rule has the same stand-in due at every test.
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
        // Each stretch begins with the generation that ended the one before.
        counts.pop();
        world = classifier.stepper.each_population(&world, &stride.into(), |sample| {
            counts.push(sample.black.to_i64().unwrap_or(i64::MAX));
            Ok::<_, Halt>(())
        })?;
        // A mechanism with a long period can keep its population for a long time.
        if let Some(period) = series::period(&counts).filter(|_| looked >= 2 * asked_fate) {
            asked_fate = looked;
            if let Some(fate) = fate_now(&world, Effort::Thorough(4 * period), classifier)? {
                return Ok(GrowthVerdict::Settles { looked, period: fate.period });
            }
        }
        let mut periods = series::likely_periods(&counts, control)?;
        periods.retain(|&period| has_objects && shape.rule.allows_period(period));
        // The test is dear, so periods that have failed wait until the run is twice as long.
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

/// What the population alone says of a world that has grown.
fn long_run(start: &World, asked: Option<u64>, control: &Control) -> Result<GrowthVerdict, Halt> {
    /// HashLife's tile visits in a second or two.
    const USUAL_WORK: u64 = 1 << 22;
    /// Asking for more generations than these buys more work.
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

/// The population now and in each of so many generations.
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

/// Each mechanism of an old world of one colour, with its cells and its output's, and the rest.
pub fn split_mechanisms(
    shape: &World,
    classifier: &mut Classifier<'_>,
) -> Result<(Vec<(Mechanism, World)>, World), Halt> {
    /// Enough for a switch engine of each kind, whose periods are 288 and 384.
    const GENERATIONS: u64 = 2048;
    /// Two for each image of the most symmetric soup.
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
