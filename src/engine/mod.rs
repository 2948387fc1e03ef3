//! Stepping. An [`Engine`] takes a pattern to a later generation, choosing among three engines as
//! it goes; all give the same cells.
//!
//! | Module | For |
//! |---|---|
//! | [`dense`] | crowded, busy fields |
//! | [`tiles`] | young chaos on the plane, tubes and strips, and fields that are mostly empty or settled |
//! | [`hashlife`] | long or repetitive runs on the plane |
//!
//! Larger than Life has one to itself, [`larger`], and so have soups, the [`soup_grid`].
//!
//! A run is a series of slices. Each steps the pattern and exports it, so there is always a whole
//! generation to stop on. [`schedule`] chooses the engine for each.

mod dense;
mod hashlife;
pub mod kernel;
mod larger;
mod layers;
#[cfg(test)]
pub mod reference;
mod schedule;
pub mod soup_grid;
#[cfg(test)]
mod tests;
mod tiles;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use self::schedule::held::Held;
use self::schedule::race::{Race, Turn};
use self::schedule::run::{HeldEngine, Run};
pub use self::schedule::tally::Population;
use self::schedule::{field, plane, tally};
use self::tiles::PASS;
use crate::base::control::{Control, Halt};
use crate::model::rule::Rule;
use crate::model::topology::Space;
use crate::model::world::World;

/// Where a run got to.
pub struct Reached {
    pub world: World,
    /// Why it is short of what was asked, if it is.
    pub halt: Option<Halt>,
}

impl Reached {
    /// The world, if it got all the way.
    pub fn complete(self) -> Result<World, Halt> {
        self.halt.map_or(Ok(self.world), Err)
    }
}

/// Holds what HashLife has learnt from one run to the next. A run from where the last one ended
/// also goes on with the same engine, as it stood and at the same pace.
#[derive(Default)]
pub struct Engine {
    cache: plane::HashLifeCache,
    race: Option<Held<Race>>,
    held: HeldEngine,
}

impl Engine {
    /// About how much memory HashLife holds between runs. The other engines are kept only if small.
    pub fn bytes(&self) -> usize {
        self.cache.bytes
    }

    pub fn advance(&mut self, world: &World, generations: &BigUint, control: &Control) -> Reached {
        // Every step of HashLife walks down from the root, which is a long way to a far-off pattern.
        let mut near_home = || {
            let Some((near, offset)) = world.brought_near(control)? else { return Ok(None) };
            let Reached { world, halt } = self.run(&near, generations, control);
            let pattern = world.pattern.shifted(&offset, &control.uninterruptible(usize::MAX))?;
            Ok(Some(Reached { world: World { pattern, ..world }, halt }))
        };
        match near_home() {
            Ok(reached) => reached.unwrap_or_else(|| self.run(world, generations, control)),
            Err(halt) => Reached { world: world.clone(), halt: Some(halt) },
        }
    }

    /// The open plane so many generations on, if HashLife gets there with the `work` that is left,
    /// in tile visits. On one thread that work is the same on every machine.
    pub fn leap(
        &mut self,
        world: &World,
        generations: u64,
        work: &mut u64,
        control: &Control,
    ) -> Result<Option<World>, Halt> {
        if matches!(world.rule, Rule::Larger(_)) {
            let cost = world.pattern.leaf_count() * world.rule.cost();
            let Some(left) = work.checked_sub(generations.saturating_mul(cost) / PASS as u64)
            else {
                return Ok(None);
            };
            *work = left;
            return self.advance(world, &generations.into(), control).complete().map(Some);
        }
        let mut run = Run::new(world, &generations.into(), control);
        let before = self.cache.work;
        let turn = Turn::limited(*work, generations.checked_ilog2().unwrap_or(0));
        plane::hash_slice(&mut run, &mut self.cache, turn)?;
        *work = work.saturating_sub(self.cache.work - before);
        Ok(run.is_finished().then(|| run.end(Ok(())).world))
    }

    /// Goes up to so many generations on, and gives the population of each that it passes. It is
    /// far quicker than one at a time, but may go nowhere.
    pub fn tally(
        world: &World,
        most: &BigUint,
        control: &Control,
    ) -> Result<(World, Vec<Population>), Halt> {
        let mut run = Run::new(world, most, control);
        let populations = tally::slice(&mut run)?;
        Ok((run.end(Ok(())).world, populations))
    }

    fn run(&mut self, world: &World, generations: &BigUint, control: &Control) -> Reached {
        let mut run = Run::new(world, generations, control);
        run.held = self.held.take();
        let outcome = self.choose(&mut run);
        self.held = run.held.take();
        run.end(outcome)
    }

    /// Takes a run to its end with the engines that suit its rule and its space.
    fn choose(&mut self, run: &mut Run<'_>) -> Result<(), Halt> {
        match (run.rule(), run.space) {
            (Rule::Larger(rule), _) => {
                self.cache = plane::HashLifeCache::default();
                schedule::larger::advance(run, rule)
            }
            (_, Space::Open) => {
                let held = self.race.take().and_then(|held| held.resumed(&run.position()));
                let mut race = held.unwrap_or_else(|| Race::new(&run.pattern));
                let outcome = plane::advance(run, &mut race, &mut self.cache);
                let done = run.done.to_u64().unwrap_or(u64::MAX);
                race.generations = race.generations.saturating_add(done);
                self.race = Some(Held { engine: race, position: run.position() });
                outcome
            }
            (_, Space::Field(field)) => {
                self.cache = plane::HashLifeCache::default();
                self.race = None;
                field::advance(run, field)
            }
            (_, Space::Band(_)) => field::advance_band(run),
        }
    }
}
