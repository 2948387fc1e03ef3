//! Questions about a world. None of them changes it.

pub mod census;
mod cluster;
mod difference;
mod escape;
pub mod identify;
mod names;
mod orbit;
pub mod settle;
pub mod soups;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

pub use self::difference::Difference;
use crate::cell::Colour;
use crate::control::{Control, Halt};
use crate::engine::Engine;
use crate::world::World;

/// A multiple of all the periods that turn up by chance.
const COMMON_PERIOD: u64 = 840;

/// Advances worlds on behalf of a question, which reports its own progress.
pub struct Stepper<'a> {
    engine: Engine,
    silent: Control,
    pub control: &'a Control,
}

/// The populations at one generation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    pub generation: BigUint,
    pub white: BigUint,
    pub black: BigUint,
}

impl Sample {
    pub fn of(world: &World) -> Self {
        Self {
            generation: world.generation.clone(),
            white: world.count(Colour::White),
            black: world.count(Colour::Black),
        }
    }
}

impl<'a> Stepper<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self { engine: Engine::default(), silent: control.silent(), control }
    }

    pub fn advance(
        &mut self,
        world: &World,
        generations: impl Into<BigUint>,
    ) -> Result<World, Halt> {
        self.silent.check()?;
        self.engine.advance(world, &generations.into(), &self.silent).complete()
    }

    /// Shows `visit` the world now, every `stride` generations, and `total` generations on.
    pub fn walk<E: From<Halt>>(
        &mut self,
        start: &World,
        total: &BigUint,
        stride: &BigUint,
        mut visit: impl FnMut(&World) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut world, mut done) = (start.clone(), BigUint::ZERO);
        visit(&world)?;
        while done < *total {
            let generations = (total - &done).min(stride.clone());
            done += &generations;
            world = self.advance(&world, generations)?;
            self.control.report("gen", &start.generation, done.clone(), total.clone());
            visit(&world)?;
        }
        Ok(())
    }

    /// The populations over the next `total` generations: all of them, or about 500 if that is many.
    pub fn trend(&mut self, world: &World, total: &BigUint) -> Result<Vec<Sample>, Halt> {
        // HashLife is quickest at powers of two.
        let stride = BigUint::from(1u8) << if total.bits() > 10 { total.bits() - 9 } else { 0 };
        let mut samples = Vec::new();
        self.walk(world, total, &stride, |world| {
            samples.push(Sample::of(world));
            Ok(())
        })?;
        Ok(samples)
    }

    /// The period with which `world` already repeats in place, colours included, if it is short or
    /// common enough to find with a modest amount of work.
    pub fn period(&mut self, world: &World) -> Result<Option<u64>, Halt> {
        let mut later = world.clone();
        for period in 1..=affordable_generations(world, 1 << 16).max(2) {
            later = self.advance(&later, 1u8)?;
            if later.pattern == world.pattern {
                return Ok(Some(period));
            }
            if later.pattern.is_empty() {
                return Ok(None);
            }
        }
        self.returns_after(world, COMMON_PERIOD)?
            .then(|| self.least_period(world, COMMON_PERIOD))
            .transpose()
    }

    fn returns_after(&mut self, world: &World, generations: u64) -> Result<bool, Halt> {
        Ok(self.advance(world, generations)?.pattern == world.pattern)
    }

    /// The period of a world that is known to come back after `multiple` generations.
    fn least_period(&mut self, world: &World, multiple: u64) -> Result<u64, Halt> {
        let (mut period, mut unfactored, mut factor) = (multiple, multiple, 2);
        while unfactored > 1 {
            if factor > unfactored / factor {
                factor = unfactored;
            }
            if !unfactored.is_multiple_of(factor) {
                factor += 1;
                continue;
            }
            unfactored /= factor;
            if self.returns_after(world, period / factor)? {
                period /= factor;
            }
        }
        Ok(period)
    }
}

/// How many single generations of `world` can be had for so many steps of one leaf.
fn affordable_generations(world: &World, work: u64) -> u64 {
    const MOST: u64 = 4096;
    (work / world.pattern.distinct_leaves().max(1)).clamp(1, MOST)
}
