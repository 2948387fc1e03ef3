//! Stepping. An [`Engine`] takes a pattern to a later generation, choosing among three engines as
//! it goes; all give the same cells.
//!
//! | Module | For |
//! |---|---|
//! | [`dense`] | crowded, busy fields |
//! | [`tiles`] | young chaos on the plane, tubes, strips, and sparse or settled fields |
//! | [`hashlife`] | long or repetitive runs on the plane |
//!
//! Larger than Life has its own engine, [`larger`], and soup searches use [`soup_grid`]. The dense
//! engine runs only two-state and Generations rules.
//!
//! A run is a series of slices. In each, one engine steps the pattern and exports it, so there is
//! always a whole generation to stop on, and no other code needs to know how an engine stores
//! cells. [`schedule`] chooses the engine for each slice.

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

/// The result of a run, which may have stopped early.
pub struct Reached {
    pub world: World,
    /// Why the run stopped early, if it did.
    pub halt: Option<Halt>,
}

impl Reached {
    /// The world if the run finished, and otherwise the reason that it stopped.
    pub fn complete(self) -> Result<World, Halt> {
        self.halt.map_or(Ok(self.world), Err)
    }
}

/// Keeps HashLife's cache between runs, even if the world is edited. A run that starts where the
/// last one ended also resumes the same engine, with the same step size. This affects only speed.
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
        // Move a distant pattern to the origin first, or every HashLife step walks a deep tree.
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

    /// Advances a world on the open plane with HashLife, or returns `None` if `work` runs out. Work
    /// is counted in tile visits, and on one thread it is the same on every machine.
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

    /// Advances by up to `most` generations, and returns the population of each. This is far
    /// quicker than single steps, but may advance by none, so the caller needs a fallback.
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
