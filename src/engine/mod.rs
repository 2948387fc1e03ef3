//! Stepping. An [`Engine`] takes a pattern to a later generation, choosing among three engines as
//! it goes; all give the same cells.
//!
//! | Module | For |
//! |---|---|
//! | [`dense`] | crowded, busy fields |
//! | [`tiles`] | young chaos on the plane, and fields that are mostly empty or settled |
//! | [`hashlife`] | long or repetitive runs on the plane |
//!
//! A run is a series of slices. Each imports the pattern, steps it and exports it again, so there
//! is always a whole generation to stop on. [`schedule`] chooses the engine for each.

mod dense;
mod hashlife;
pub mod kernel;
#[cfg(test)]
pub mod reference;
mod schedule;
#[cfg(test)]
mod tests;
mod tiles;

use num_bigint::BigUint;

use self::kernel::logic::Kernel;
use self::schedule::run::Run;
use self::schedule::{field, plane};
use crate::base::control::{Control, Halt};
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

/// Holds what HashLife has learnt from one run to the next.
#[derive(Default)]
pub struct Engine {
    cache: plane::HashLifeCache,
}

impl Engine {
    pub fn advance(&mut self, world: &World, generations: &BigUint, control: &Control) -> Reached {
        // Every step of HashLife walks down from the root, which is a long way to a far-off pattern.
        let mut near_home = || {
            let Some((near, offset)) = world.brought_near(control)? else { return Ok(None) };
            let Reached { world, halt } = self.run(&near, generations, control);
            let pattern = world.pattern.shifted(&offset, &control.grace(usize::MAX))?;
            Ok(Some(Reached { world: World { pattern, ..world }, halt }))
        };
        match near_home() {
            Ok(reached) => reached.unwrap_or_else(|| self.run(world, generations, control)),
            Err(halt) => Reached { world: world.clone(), halt: Some(halt) },
        }
    }

    fn run(&mut self, world: &World, generations: &BigUint, control: &Control) -> Reached {
        let mut run = Run::new(Kernel::new(&world.rule), world, generations, control);
        let outcome = match run.space {
            Space::Open => plane::advance(&mut run, &mut self.cache),
            Space::Field(field) => {
                self.cache = plane::HashLifeCache::default();
                field::advance(&mut run, field)
            }
        };
        run.end(outcome)
    }
}
