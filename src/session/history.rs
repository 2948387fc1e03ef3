//! Undo and redo, within a fixed amount of memory.
//!
//! Worlds share whatever they have in common, so each is charged only for what its successor does
//! not hold. The limit is the same on every machine, so that replays are too.

use std::collections::VecDeque;
use std::sync::Arc;

use super::State;
use super::error::Error;
use crate::base::limits;
use crate::model::world::World;

#[derive(Default)]
pub struct History {
    /// Oldest first, each with its charge in bytes.
    past: VecDeque<(State, usize)>,
    /// Undone states, each with the charge of the state before it.
    future: Vec<(State, usize)>,
    bytes: usize,
    forgotten: bool,
}

impl History {
    pub fn push(&mut self, old: State, new: &State) {
        let charge = |world: &World| world.pattern.bytes_beyond(&new.world.pattern);
        let mut bytes = charge(&old.world);
        if old.origin.generation != old.world.generation && !Arc::ptr_eq(&old.origin, &new.origin) {
            bytes += charge(&old.origin);
        }
        if !Arc::ptr_eq(&old.world.about, &new.world.about) {
            bytes += old
                .world
                .about
                .comments
                .iter()
                .map(|text| size_of::<String>() + text.len())
                .sum::<usize>();
        }
        // A command that changed nothing is still a step, since scripts count them.
        if old != *new {
            self.future.clear();
        }
        self.past.push_back((old, bytes));
        self.bytes += bytes;
        while self.bytes > limits::UNDO_BYTES || self.past.len() > limits::UNDO_STEPS {
            self.bytes -= self.past.pop_front().map_or(0, |(_, bytes)| bytes);
            self.forgotten = true;
        }
    }

    pub fn undo(&mut self, present: &mut State) -> Result<(), Error> {
        let (state, bytes) =
            self.past.pop_back().ok_or(Error::NothingToUndo { forgotten: self.forgotten })?;
        self.bytes -= bytes;
        self.future.push((std::mem::replace(present, state), bytes));
        Ok(())
    }

    pub fn redo(&mut self, present: &mut State) -> Result<(), Error> {
        let (state, bytes) = self.future.pop().ok_or(Error::NothingToRedo)?;
        self.bytes += bytes;
        self.past.push_back((std::mem::replace(present, state), bytes));
        Ok(())
    }

    /// The states that can be undone to, newest first.
    pub fn recent(&self) -> impl Iterator<Item = &State> {
        self.past.iter().rev().map(|(state, _)| state)
    }
}
