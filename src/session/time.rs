//! Moving between generations.

use std::sync::Arc;

use num_bigint::BigUint;

use super::{Handled, Session, State};
use crate::engine::Reached;
use crate::error::Error;
use crate::world::World;

impl Session {
    pub(super) fn next(&mut self, generations: &BigUint) -> Handled {
        let Reached { world, halt } =
            self.engine.advance(&self.state.world, generations, &self.control);
        self.halt = halt;
        self.arrive(world)
    }

    /// Makes a later or earlier generation of the same run the present.
    pub(super) fn arrive(&mut self, world: World) -> Handled {
        self.commit(State { world, ..self.state.clone() })
    }

    pub(super) fn back(&mut self, generations: &BigUint) -> Handled {
        let now = &self.world().generation;
        if generations > now {
            return Err(Error::BeforeOrigin(self.state.origin.generation.clone()));
        }
        self.goto(&(now - generations))
    }

    pub(super) fn goto(&mut self, generation: &BigUint) -> Handled {
        let State { world, origin, .. } = &self.state;
        if *generation >= world.generation {
            return self.next(&(generation - &world.generation));
        }
        // Life does not run backwards, so run forwards from the nearest world that is still held.
        let same_run = self.history.recent().take_while(|state| Arc::ptr_eq(&state.origin, origin));
        let held = same_run.map(|state| &state.world).chain([&**origin]);
        let start = held
            .filter(|world| world.generation <= *generation)
            .max_by_key(|world| &world.generation);
        let start = start.ok_or_else(|| Error::BeforeOrigin(origin.generation.clone()))?;
        let world = self
            .engine
            .advance(start, &(generation - &start.generation), &self.control)
            .complete()?;
        self.arrive(world)
    }
}
