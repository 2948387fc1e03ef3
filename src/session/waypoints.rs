//! Worlds that were passed on the way to an earlier generation, so that going back again is quick.
//!
//! Life does not run backwards, so `back` runs forwards from a stored world. It does so in strides
//! that halve, and keeps the world after each. A series of `back`s then takes a logarithmic number
//! of generations for each, and not the whole run.

use std::sync::{Arc, Weak};

use num_bigint::BigUint;

use crate::base::control::{Control, Halt};
use crate::engine::Engine;
use crate::model::pattern::Pattern;
use crate::model::world::World;

/// The longest stride that is worth a world is 2 to this power.
const LEVELS: u64 = 20;
/// The worlds may take the memory that is free, divided by this.
const SHARE: usize = 8;

#[derive(Default)]
pub struct Waypoints {
    origin: Weak<World>,
    /// In order of generation, each with the memory that it takes.
    worlds: Vec<(World, usize)>,
}

impl Waypoints {
    pub fn bytes(&self) -> usize {
        self.worlds.iter().map(|(_, bytes)| bytes).sum()
    }

    /// Forgets the worlds, unless they evolved from `origin`.
    pub fn follow(&mut self, origin: &Arc<World>) {
        if self.origin.as_ptr() != Arc::as_ptr(origin) {
            *self = Self { origin: Arc::downgrade(origin), worlds: Vec::new() };
        }
    }

    /// The latest world that is not after `generation`. It forgets those that are.
    pub fn latest(&mut self, generation: &BigUint) -> Option<&World> {
        self.worlds.retain(|(world, _)| world.generation <= *generation);
        self.worlds.last().map(|(world, _)| world)
    }

    /// Runs `start` to `generation`. `start` must not be before any of the worlds.
    pub fn run(
        &mut self,
        start: &World,
        generation: &BigUint,
        engine: &mut Engine,
        control: &Control,
    ) -> Result<World, Halt> {
        let distance = generation - &start.generation;
        let mut world =
            engine.advance(start, &(&distance >> LEVELS << LEVELS), control).complete()?;
        for level in (0..LEVELS).rev().filter(|&level| distance.bit(level)) {
            if self.worlds.last().is_none_or(|(last, _)| last.generation < world.generation) {
                self.worlds.push((world.clone(), world.pattern.bytes_beyond(&Pattern::default())));
            }
            while self.bytes() > control.memory / SHARE || self.worlds.len() > 2 * LEVELS as usize {
                self.worlds.remove(0);
            }
            world = engine.advance(&world, &(1u64 << level).into(), control).complete()?;
        }
        Ok(world)
    }
}
