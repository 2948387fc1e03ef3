//! Advances worlds for the analyses.

use num_bigint::BigUint;

use crate::base::control::{Control, Halt};
use crate::engine::{Engine, Population};
use crate::model::cell::Colour;
use crate::model::pattern::{Pattern, Recolouring};
use crate::model::world::World;

/// An engine whose progress reports are silenced, so that an analysis can report its own.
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

    pub fn count(&self, colour: Colour) -> &BigUint {
        match colour {
            Colour::White => &self.white,
            Colour::Black => &self.black,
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

    /// Calls `visit` with the world now, after every `stride` generations, and after `total`.
    pub fn walk<E: From<Halt>>(
        &mut self,
        start: &World,
        total: &BigUint,
        stride: &BigUint,
        mut visit: impl FnMut(&World) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut world = start.clone();
        let mut done = BigUint::ZERO;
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

    /// Calls `visit` with the population now and in each of the next `total` generations. Returns
    /// the final world.
    pub fn each_population<E: From<Halt>>(
        &mut self,
        start: &World,
        total: &BigUint,
        mut visit: impl FnMut(Sample) -> Result<(), E>,
    ) -> Result<World, E> {
        let end = &start.generation + total;
        let mut world = start.clone();
        visit(Sample::of(&world))?;
        while world.generation < end {
            self.silent.check()?;
            let (later, populations) =
                Engine::tally(&world, &(&end - &world.generation), &self.silent)?;
            for (ahead, &Population { white, black }) in (1u64..).zip(&populations) {
                let generation = &world.generation + ahead;
                visit(Sample { generation, white: white.into(), black: black.into() })?;
            }
            world = later;
            if populations.is_empty() {
                world = self.advance(&world, 1u8)?;
                visit(Sample::of(&world))?;
            }
            let done = &world.generation - &start.generation;
            self.control.report("gen", &start.generation, done, total.clone());
        }
        Ok(world)
    }

    /// The populations over the next `total` generations: all of them, or up to about 512 if long.
    pub fn trend(&mut self, world: &World, total: &BigUint) -> Result<Vec<Sample>, Halt> {
        /// 2^8 to 2^9 samples are enough for a plot on a screen or in a picture.
        const STRIDES_BITS: u64 = 9;
        let mut samples = Vec::new();
        let mut keep = |sample| {
            samples.push(sample);
            Ok::<_, Halt>(())
        };
        if total.bits() > STRIDES_BITS + 1 {
            // HashLife is quickest at powers of two.
            let stride = BigUint::from(1u8) << (total.bits() - STRIDES_BITS);
            self.walk(world, total, &stride, |world| keep(Sample::of(world)))?;
        } else {
            self.each_population(world, total, keep)?;
        }
        Ok(samples)
    }

    /// Every cell that is alive in any of `generations` generations, starting with this one, in
    /// black. Works for a world of any size.
    pub fn envelope(&mut self, world: &World, generations: u64) -> Result<Pattern, Halt> {
        let control = self.control;
        let mut envelope = Pattern::default();
        let mut bytes = 0;
        let mut phase = world.unmarked(control)?.shape(control)?;
        let mut marked = phase.clone();
        for generation in 0..generations {
            if generation > 0 {
                phase = self.advance(&phase, 1u8)?;
                control.report("gen", &world.generation, generation, generations - 1);
                // Brent's cycle detection: once the world repeats, the envelope is complete.
                if phase.is_in_state_of(&marked) {
                    break;
                }
            }
            if generation.is_power_of_two() {
                marked = phase.clone();
            }
            let live =
                phase.live(control)?.pattern.recoloured(Recolouring::To(Colour::Black), control)?;
            let larger = envelope.overlaid(&live, control)?;
            // The running sum overestimates memory, so measure exactly on reaching the limit.
            bytes += larger.bytes_beyond(&envelope);
            if control.afford(bytes as u64).is_err() {
                bytes = 2 * larger.bytes_beyond(&Pattern::default());
            }
            envelope = larger;
            control.afford(bytes as u64)?;
        }
        Ok(envelope)
    }
}
