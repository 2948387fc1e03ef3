//! Moving between generations.

use std::sync::Arc;

use num_bigint::BigUint;

use super::error::Error;
use super::{Handled, Session, State};
use crate::base::control::Halt;
use crate::engine::Reached;
use crate::model::world::World;

impl Session {
    pub(super) fn next(&mut self, generations: &BigUint) -> Handled {
        let Reached { world, halt } =
            self.engine.advance(&self.state.world, generations, &self.control);
        if let Some(halt) = halt.filter(|_| world.generation == self.world().generation) {
            return Err(Error::Stopped { halt, generation: world.generation });
        }
        self.halt = halt;
        self.arrive(world)
    }

    /// Makes a later or earlier generation of the same run the present.
    pub(super) fn arrive(&mut self, world: World) -> Handled {
        self.commit(State { world, game: None, ..self.state.clone() })
    }

    /// Advances without a step in the history, for an animation that ends with [`Self::keep`].
    pub fn preview(&mut self, generations: &BigUint) -> Option<Halt> {
        let Reached { world, halt } =
            self.engine.advance(&self.state.world, generations, &self.control);
        self.state.world = world;
        halt
    }

    pub fn is_still(&mut self) -> bool {
        let next = self.engine.advance(&self.state.world, &1u8.into(), &self.control).complete();
        next.is_ok_and(|next| next.pattern == self.state.world.pattern)
    }

    /// Makes all that was previewed since `start` one step in the history.
    pub fn keep(&mut self, start: World) {
        let world = std::mem::replace(&mut self.state.world, start);
        _ = self.arrive(world);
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
