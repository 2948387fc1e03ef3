//! What the population does in the long run.
//!
//! HashLife takes the world as far as a set amount of work allows, which for a regular pattern is
//! trillions of generations. Each octave of time, from one power of two to the next, gives eight
//! samples. A sawtooth looks linear for several octaves, and so does t log t to a lax eye, so a
//! trend counts only if it is exact over many.

use num_traits::ToPrimitive;

use super::{GrowthKind, populations};
use crate::analysis::Stepper;
use crate::base::control::{Control, Halt};
use crate::base::limits;
use crate::engine::Engine;
use crate::model::world::World;

const SAMPLES_PER_OCTAVE: usize = 8;
/// The generation of the first sample.
const START: u64 = 64;

/// What was seen of a world that fits no kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LastTrend {
    pub generations: u64,
    /// At the end of them.
    pub population: u128,
    /// The power of time as which the population has lately grown, if it has.
    pub exponent: Option<f64>,
}

/// A population that falls back to a floor again and again, from ever greater heights.
#[derive(Clone, Debug, PartialEq)]
pub struct Sawtooth {
    /// The most that was left at the end of those falls.
    pub floor: u128,
    /// The greatest sample before each of the last falls.
    pub peaks: Vec<u128>,
}

#[derive(Clone, Copy)]
struct Sample {
    generation: u64,
    population: u128,
}

/// The end of a fall lies between `before` and the generation `until`.
struct Dip {
    before: World,
    from: u64,
    until: u64,
    peak: u128,
}

pub struct LongRun {
    engine: Engine,
    control: Control,
    work: u64,
    samples: Vec<Sample>,
    /// Only those after a peak of twice the height of the one before.
    dips: Vec<Dip>,
}

impl LongRun {
    /// Follows a world for so much `work`, in tile visits. None if that gives not even a sample.
    pub fn of(world: &World, work: u64, control: &Control) -> Result<Option<Self>, Halt> {
        // Threads would make the work, and so the answer, differ from one run to the next.
        let alone = Control::new(control.silent().monitor, control.memory / 2, 1);
        let mut run =
            Self { engine: Engine::default(), control: alone, work, samples: vec![], dips: vec![] };
        let mut previous = world.clone();
        let mut present = world.clone();
        let mut generation = 0;
        while generation < limits::GROWTH_LEAPS && !present.pattern.is_empty() {
            let stride = if generation == 0 { START } else { stride_from(generation) };
            let Some(next) = run.leap(&present, stride)? else { break };
            generation += stride;
            run.samples.push(Sample { generation, population: population(&next) });
            run.note_dip(&previous);
            previous = std::mem::replace(&mut present, next);
            control.report("gen", &world.generation, generation, limits::GROWTH_LEAPS);
        }
        // Confirming a trend may take as long again.
        run.work = work;
        Ok((!run.samples.is_empty()).then_some(run))
    }

    fn leap(&mut self, world: &World, generations: u64) -> Result<Option<World>, Halt> {
        match self.engine.leap(world, generations, &mut self.work, &self.control) {
            // What was seen until then is still an answer.
            Err(Halt::OutOfMemory) => Ok(None),
            outcome => outcome,
        }
    }

    /// Notes the last sample but one, if it is a low point. `before` is the world of the one before.
    fn note_dip(&mut self, before: &World) {
        let [earlier @ .., first, low, last] = &self.samples[..] else { return };
        let peak = earlier.iter().chain([first]).map(|sample| sample.population).max().unwrap_or(0);
        let is_low =
            low.population < first.population.min(peak / 2) && low.population <= last.population;
        if is_low && self.dips.last().is_none_or(|dip| peak >= 2 * dip.peak) {
            let before = before.clone();
            self.dips.push(Dip { before, from: first.generation, until: last.generation, peak });
        }
    }

    pub fn seen(&self) -> LastTrend {
        /// Over fewer, a wave of the population would pass for a trend.
        const OCTAVES: usize = 4;
        let Sample { generation, population } = self.samples[self.samples.len() - 1];
        let exponent = match self.octaves()[..] {
            [.., first, _, _, _, last] if first > 0.0 => (last / first).log2() / OCTAVES as f64,
            _ => 0.0,
        };
        let exponent = (exponent * 100.0).round() / 100.0;
        LastTrend {
            generations: generation,
            population,
            exponent: (exponent > 0.0).then_some(exponent),
        }
    }

    /// The kind of growth of a world that was `extent` cells across, if one holds.
    pub fn kind(&mut self, world: &World, extent: u64) -> Result<Option<GrowthKind>, Halt> {
        if let Some(teeth) = self.teeth()? {
            return Ok(Some(GrowthKind::Sawtooth(teeth)));
        }
        // Until a glider could have crossed the pattern, its output may yet run into something.
        let crossed = (extent.saturating_mul(4) / START).checked_ilog2().unwrap_or(0) as usize;
        let octaves = self.octaves();
        // The earlier half of the rest is left for the pattern to get going.
        let late = octaves.len().saturating_sub(crossed) / 2;
        // A term in t doubles from one octave to the next, and one in t squared quadruples.
        let gains = without_term(&octaves, 1.0);
        let kind = if late >= 6 && grows_by(2.0, 0.002, last(&gains, late)) {
            GrowthKind::Linear
        } else if late >= 2 && grows_by(4.0, 0.1, last(&without_term(&gains, 2.0), late.max(3))) {
            GrowthKind::Quadratic
        } else {
            return Ok(None);
        };
        Ok(self.holds_between_samples(world, late)?.then_some(kind))
    }

    /// The total population of the samples of each octave, counted back from the last.
    fn octaves(&self) -> Vec<f64> {
        let total = |octave: &[Sample]| octave.iter().map(|sample| sample.population as f64).sum();
        self.samples.rchunks_exact(SAMPLES_PER_OCTAVE).rev().map(total).collect()
    }

    /// Whether a generation that is no round number lies on the same curve. A replicator is at its
    /// emptiest at the powers of two. It is tried so many `octaves` back, where that is cheap.
    fn holds_between_samples(&mut self, world: &World, octaves: usize) -> Result<bool, Halt> {
        let index = self.samples.len() - octaves * SAMPLES_PER_OCTAVE;
        let [before, after] = [self.samples[index], self.samples[index + 1]];
        let stride = after.generation - before.generation;
        let Some(round) = self.leap(world, before.generation)? else { return Ok(false) };
        // An even number whose binary digits alternate.
        let Some(between) = self.leap(&round, stride / 3 * 2)? else { return Ok(false) };
        Ok((before.population / 2..=after.population * 2).contains(&population(&between)))
    }

    fn teeth(&mut self) -> Result<Option<Sawtooth>, Halt> {
        let dips = std::mem::take(&mut self.dips);
        let [.., first, second, third] = &dips[..] else { return Ok(None) };
        // It has stopped if the next fall is overdue.
        let due = 4.0 * third.until as f64 * (third.until as f64 / second.until as f64);
        if self.seen().generations as f64 > due {
            return Ok(None);
        }
        let mut floors = Vec::new();
        for dip in [first, second, third] {
            let Some(floor) = self.floor(dip)? else { return Ok(None) };
            floors.push(floor);
        }
        let lowest = floors.iter().copied().min().unwrap_or(0);
        let floor = floors.iter().copied().max().unwrap_or(0);
        let is_level = floor <= lowest + lowest / 2 && 4 * floor <= third.peak;
        Ok(is_level.then(|| Sawtooth { floor, peaks: vec![first.peak, second.peak, third.peak] }))
    }

    /// The least population in a dip, found by closing in on the lowest of ever finer samples.
    fn floor(&mut self, dip: &Dip) -> Result<Option<u128>, Halt> {
        /// Over fewer generations the flicker of guns hides the slope, so each is counted.
        const COUNTED: u64 = 4096;
        let mut start = dip.before.clone();
        let mut span = dip.until - dip.from;
        while span > COUNTED {
            let stride = 1 << (span / 4).ilog2();
            let mut world = start.clone();
            let mut lowest = population(&world);
            for _ in 0..span / stride {
                let Some(next) = self.leap(&world, stride)? else { return Ok(None) };
                if population(&next) < lowest {
                    lowest = population(&next);
                    start = world;
                }
                world = next;
            }
            span = 2 * stride;
        }
        // What is still so large is nowhere near a floor, and would be slow to count.
        if start.pattern.leaf_count() > COUNTED {
            return Ok(None);
        }
        let counts = populations(&start, span, &mut Stepper::new(&self.control))?;
        Ok(counts.into_iter().min().map(|least| least as u128))
    }
}

fn stride_from(generation: u64) -> u64 {
    (1 << generation.ilog2()) / SAMPLES_PER_OCTAVE as u64
}

fn population(world: &World) -> u128 {
    world.population().to_u128().unwrap_or(u128::MAX)
}

/// A series without its term that grows by `factor` from each number to the next.
fn without_term(numbers: &[f64], factor: f64) -> Vec<f64> {
    numbers.windows(2).map(|pair| pair[1] - factor * pair[0]).collect()
}

fn last(numbers: &[f64], count: usize) -> &[f64] {
    numbers.len().checked_sub(count).map_or(&[], |start| &numbers[start..])
}

/// Whether each number is `factor` times the one before, all within a `share` of one such series.
fn grows_by(factor: f64, share: f64, numbers: &[f64]) -> bool {
    let level: Vec<f64> = (0..).zip(numbers).map(|(at, number)| number / factor.powi(at)).collect();
    let mean = level.iter().sum::<f64>() / level.len() as f64;
    mean > 0.0 && level.iter().all(|number| (number - mean).abs() <= share * mean)
}
