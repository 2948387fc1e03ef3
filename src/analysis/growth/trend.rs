//! Classifies growth from the population alone.
//!
//! HashLife runs the world as far as a fixed budget of work allows, up to [`limits::GROWTH_LEAPS`]
//! generations. Each *octave* of time, from one power of two to the next, gives eight samples. A
//! sawtooth looks linear for several octaves, and so does t log t, so the tests are strict:
//!
//! - Sawtooth: three falls to about the same population, each from at least twice the last height.
//! - Linear: a constant gain per generation, to 0.2%, over the late octaves (at least six).
//! - Quadratic: a constant acceleration, to 10%, over the late octaves (at least three).
//!
//! The late octaves are the later half of those that remain after a glider could have crossed the
//! pattern. None of this is a proof: the pattern may change after the last sample.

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

/// What was measured of a world that fits no kind of growth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LastTrend {
    pub generations: u64,
    /// The population after `generations`.
    pub population: u128,
    /// The k for which the population has lately grown like t^k, if it has grown.
    pub exponent: Option<f64>,
}

/// A population that falls back to a floor again and again, from ever greater heights.
#[derive(Clone, Debug, PartialEq)]
pub struct Sawtooth {
    /// The highest of the minimum populations of the last three falls.
    pub floor: u128,
    /// The greatest sample before each of those falls.
    pub peaks: Vec<u128>,
}

#[derive(Clone, Copy)]
struct Sample {
    generation: u64,
    population: u128,
}

/// A minimum of the population between generations `from` and `until`. `before` is at `from`.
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
    /// Only the dips whose peak is at least twice the previous dip's.
    dips: Vec<Dip>,
}

impl LongRun {
    /// Runs a world for `work` tile visits. Returns None if that is too little for one sample.
    pub fn of(world: &World, work: u64, control: &Control) -> Result<Option<Self>, Halt> {
        // Use one thread: with more, the work counted, and so the answer, would vary between runs.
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
        // Confirming a trend gets a fresh budget of the same size.
        run.work = work;
        Ok((!run.samples.is_empty()).then_some(run))
    }

    fn leap(&mut self, world: &World, generations: u64) -> Result<Option<World>, Halt> {
        match self.engine.leap(world, generations, &mut self.work, &self.control) {
            // The samples taken so far can still give an answer.
            Err(Halt::OutOfMemory) => Ok(None),
            outcome => outcome,
        }
    }

    /// Records a dip if the last sample but one is a minimum. `before` is the world a sample
    /// earlier.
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
        /// Over fewer octaves, a fluctuation could be mistaken for a trend.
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

    /// The kind of growth, if any fits. `extent` is the longer side of the starting bounding box.
    pub fn kind(&mut self, world: &World, extent: u64) -> Result<Option<GrowthKind>, Halt> {
        if let Some(sawtooth) = self.sawtooth()? {
            return Ok(Some(GrowthKind::Sawtooth(sawtooth)));
        }
        // Until a glider could have crossed the pattern, its output may yet run into something.
        let crossed = (extent.saturating_mul(4) / START).checked_ilog2().unwrap_or(0) as usize;
        let octaves = self.octaves();
        // Ignore the first half of the remaining octaves, while the pattern starts up.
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

    /// The sum of each octave's samples, oldest first. The last octave ends at the last sample.
    fn octaves(&self) -> Vec<f64> {
        let total = |octave: &[Sample]| octave.iter().map(|sample| sample.population as f64).sum();
        self.samples.rchunks_exact(SAMPLES_PER_OCTAVE).rev().map(total).collect()
    }

    /// Whether a generation between two samples fits the same curve, since a replicator is at its
    /// emptiest at powers of two. The test is made `octaves` before the end, where it is cheap.
    fn holds_between_samples(&mut self, world: &World, octaves: usize) -> Result<bool, Halt> {
        let index = self.samples.len() - octaves * SAMPLES_PER_OCTAVE;
        let [before, after] = [self.samples[index], self.samples[index + 1]];
        let stride = after.generation - before.generation;
        let Some(round) = self.leap(world, before.generation)? else { return Ok(false) };
        // An even number whose binary digits alternate.
        let Some(between) = self.leap(&round, stride / 3 * 2)? else { return Ok(false) };
        Ok((before.population / 2..=after.population * 2).contains(&population(&between)))
    }

    fn sawtooth(&mut self) -> Result<Option<Sawtooth>, Halt> {
        let dips = std::mem::take(&mut self.dips);
        let [.., first, second, third] = &dips[..] else { return Ok(None) };
        // If the next fall is long overdue, the sawtooth has stopped.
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
        /// In a span this short, oscillation hides the slope, so every generation is counted.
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
        // A world this large is nowhere near a floor, and would be slow to count.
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

/// Cancels the term of a series that grows by `factor` from each number to the next.
fn without_term(numbers: &[f64], factor: f64) -> Vec<f64> {
    numbers.windows(2).map(|pair| pair[1] - factor * pair[0]).collect()
}

fn last(numbers: &[f64], count: usize) -> &[f64] {
    numbers.len().checked_sub(count).map_or(&[], |start| &numbers[start..])
}

/// Whether `numbers` is a geometric series with ratio `factor`, to a relative error of `share`.
fn grows_by(factor: f64, share: f64, numbers: &[f64]) -> bool {
    let level: Vec<f64> = (0..).zip(numbers).map(|(at, number)| number / factor.powi(at)).collect();
    let mean = level.iter().sum::<f64>() / level.len() as f64;
    mean > 0.0 && level.iter().all(|number| (number - mean).abs() <= share * mean)
}
