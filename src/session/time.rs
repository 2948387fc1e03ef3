//! Moving between generations.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::error::Error;
use super::outcome::{Outcome, Reply};
use super::questions::two_state_world;
use super::{Handled, Session, State};
use crate::analysis::rewind::rewind;
use crate::base::control::{Control, Halt};
use crate::engine::Reached;
use crate::game::Game;
use crate::model::topology::Space;
use crate::model::world::World;

impl Session {
    pub(super) fn next(&mut self, generations: &BigUint) -> Handled {
        let Reached { world, halt } = self.advance(generations);
        if let Some(halt) = halt.filter(|_| world.generation == self.world().generation) {
            return Err(Error::Stopped { halt, generation: world.generation });
        }
        Ok(Reply { halt, ..self.go_to(world)? })
    }

    /// Computes a later world. In a finished game, the recorded moves are replayed on the way.
    fn advance(&mut self, generations: &BigUint) -> Reached {
        let now = &self.state.world;
        let target = &now.generation + generations;
        let game = self.state.game.as_ref().filter(|game| now.generation < game.generation.into());
        match game.map(|game| as_played(game, &target, &self.control)) {
            None => self.engine.advance(now, generations, &self.control),
            Some(Ok(last)) => {
                self.engine.advance(&last, &(target - &last.generation), &self.control)
            }
            Some(Err(halt)) => Reached { world: now.clone(), halt: Some(halt) },
        }
    }

    /// Moves to another generation of the same run, and leaves any game.
    pub(super) fn arrive(&mut self, world: World) -> Handled {
        self.commit(State { world, game: None, is_browsing: false, ..self.state.clone() })
    }

    /// As [`Self::arrive`], but keeps a finished game so that it can be browsed.
    fn go_to(&mut self, world: World) -> Handled {
        let Some(game) = &self.state.game else { return self.arrive(world) };
        let mut moves = game.moves.iter().map(|made| BigUint::from(made.generation));
        let last_move = moves.rfind(|made| *made <= world.generation).unwrap_or_default();
        let origin = Arc::new(as_played(game, &last_move, &self.control)?);
        self.commit(State { world, origin, is_browsing: true, ..self.state.clone() })
    }

    /// Advances without a step in the history, for an animation that ends with [`Self::keep`].
    pub fn preview(&mut self, generations: &BigUint) -> Option<Halt> {
        self.share_memory();
        let Reached { world, halt } = self.advance(generations);
        self.state.world = world;
        halt
    }

    pub fn is_still(&mut self) -> bool {
        let world = &self.state.world;
        let mut stays_for = |generations: u8| {
            let later = self.engine.advance(world, &generations.into(), &self.control).complete();
            later.is_ok_and(|later| later.pattern == world.pattern)
        };
        stays_for(1) && (!world.rule.alternates() || stays_for(2))
    }

    /// Makes all that was previewed since `start` one step in the history.
    pub fn keep(&mut self, start: World) {
        let world = std::mem::replace(&mut self.state.world, start);
        _ = self.go_to(world);
    }

    pub(super) fn undo(&mut self) -> Handled {
        if self.history.is_undo_uncarried() {
            self.note_going_too_far();
        }
        self.history.undo(&mut self.state, &self.control)?;
        self.memory.measure(&self.state);
        Ok(Outcome::Changed.into())
    }

    /// Starts a series of commands that are to be one undo step.
    pub fn begin_group(&mut self) {
        self.history.begin_group(&self.state, self.memory.for_undo());
    }

    /// Ends that series. It `is_split` if a transcript has its commands one by one.
    pub fn end_group(&mut self, is_split: bool) {
        self.history.end_group(&self.state, self.memory.for_undo());
        if is_split {
            self.history.set_uncarried(true);
        }
    }

    pub(super) fn rewind(&mut self, generations: u64) -> Handled {
        let (world, _) = two_state_world(self.world(), "rewind", 0, &self.control)?;
        if self.world().has_walls() {
            return Err(Error::Walls("rewind"));
        }
        let earlier = rewind(&world, generations, &self.control)?
            .ok_or(Error::BeyondCensus)?
            .map_err(Error::Rewind)?;
        self.start_from(World { rule: self.world().rule.clone(), ..earlier })
    }

    /// The number of undo steps ever made.
    pub fn steps_made(&self) -> u64 {
        self.history.steps_made
    }

    pub(super) fn redo(&mut self) -> Handled {
        if self.history.is_redo_uncarried() {
            self.note_going_too_far();
        }
        self.history.redo(&mut self.state, &self.control)?;
        self.memory.measure(&self.state);
        Ok(Outcome::Changed.into())
    }

    pub(super) fn back(&mut self, generations: &BigUint) -> Handled {
        let now = &self.world().generation.clone();
        if generations > now {
            self.note_going_back_to(&BigUint::ZERO);
            let origin = &self.state.origin.generation;
            return Err(Error::BeforeOrigin(match self.state.game {
                Some(_) => BigUint::ZERO,
                None => origin.clone(),
            }));
        }
        self.goto(&(now - generations))
    }

    pub(super) fn goto(&mut self, generation: &BigUint) -> Handled {
        self.note_going_back_to(generation);
        let State { world, origin, .. } = &self.state;
        if *generation >= world.generation {
            return self.next(&(generation - &world.generation));
        }
        if let Some(game) = &self.state.game
            && *generation <= game.generation.into()
        {
            return self.go_to(as_played(game, generation, &self.control)?);
        }
        /// Running this far is quicker than looking through the undo steps for a nearer world.
        const NEAR: u32 = 64;
        self.waypoints.follow(origin);
        let passed = self.waypoints.latest(generation).cloned();
        let is_near =
            passed.as_ref().is_some_and(|world| generation - &world.generation <= NEAR.into());
        let same_run = self
            .history
            .recent()
            .take_while(|state| !is_near && Arc::ptr_eq(&state.origin, origin));
        let held = same_run.map(|state| &state.world).chain([&**origin]).chain(&passed);
        let start = held
            .filter(|world| world.generation <= *generation)
            .max_by_key(|world| &world.generation);
        let start = start.ok_or_else(|| Error::BeforeOrigin(origin.generation.clone()))?;
        let world = self.waypoints.run(start, generation, &mut self.engine, &self.control)?;
        self.go_to(world)
    }
}

/// A game's world at `generation`, or at the game's end if that is earlier. Ignores Ctrl-C, so that
/// an interrupted run can always be kept; the longest game takes a few milliseconds.
fn as_played(game: &Game, generation: &BigUint, control: &Control) -> Result<World, Halt> {
    let control = control.uninterruptible(control.memory);
    let position = game.at_generation(generation.to_u64().unwrap_or(u64::MAX), &control)?;
    Ok(World { space: Space::Open, ..position.world(&control)? })
}
