//! Undo and redo, within a given amount of memory.
//!
//! Worlds share whatever they have in common, so each is charged only for what its successor does
//! not hold. A small world that is a few generations on from another is not held at all, but found
//! again when it is wanted.

use std::collections::VecDeque;
use std::sync::Arc;

use num_traits::ToPrimitive;

use super::State;
use super::error::Error;
use crate::base::control::{Control, Halt};
use crate::base::limits;
use crate::engine::Engine;
use crate::model::pattern::leaf::Leaf;
use crate::model::world::World;

/// A world of so few leaves goes so many generations on in some milliseconds at the most.
const FEW_LEAVES: u64 = 256;
const FEW_GENERATIONS: u64 = 256;
/// About what a game takes, with its board and its moves.
const GAME_BYTES: usize = 4096;

/// Whether `world` so many generations on is too cheap to be worth holding.
fn is_brief(world: &World, generations: u64) -> bool {
    let pattern = &world.pattern;
    world.rule.cost() == 1
        && generations <= FEW_GENERATIONS
        && pattern.is_near()
        && pattern.leaf_count() <= FEW_LEAVES
}

/// A state, whose world is so many generations `behind`.
struct Kept {
    state: State,
    behind: u64,
}

impl Kept {
    /// `state`, without its world if that follows briefly from the one that is kept `before` it.
    fn new(state: State, before: Option<&Self>) -> Self {
        let shortcut = |Self { state: base, .. }: &Self| {
            let is_same_run = Arc::ptr_eq(&base.origin, &state.origin)
                && base.game.is_none()
                && state.game.is_none()
                && base.world.generation < state.world.generation;
            let ahead = is_same_run.then(|| &state.world.generation - &base.world.generation)?;
            let behind = ahead.to_u64().filter(|&ahead| is_brief(&base.world, ahead))?;
            Some((base.world.clone(), behind))
        };
        match before.and_then(shortcut) {
            Some((world, behind)) => Self { state: State { world, ..state }, behind },
            None => Self { state, behind: 0 },
        }
    }

    fn restored(&self, control: &Control) -> Result<State, Halt> {
        let mut state = self.state.clone();
        if self.behind > 0 {
            let reached = Engine::default().advance(&state.world, &self.behind.into(), control);
            state.world = reached.complete()?;
        }
        Ok(state)
    }
}

/// A state that can be undone to, and its charge in bytes.
struct Step {
    kept: Kept,
    bytes: usize,
}

#[derive(Default)]
pub struct History {
    /// Oldest first.
    past: VecDeque<Step>,
    /// Undone steps, each with the state that it led to.
    future: Vec<(Step, Kept)>,
    /// Of both the past and the future.
    bytes: usize,
    forgotten: bool,
    /// All that there have ever been.
    pub steps_made: u64,
    /// While recording, the steps either way that a replay would have too.
    carried: Option<Steps>,
}

#[derive(Clone, Copy, Default)]
struct Steps {
    past: usize,
    future: usize,
}

impl History {
    /// Says whether there is a replay that would have none of the steps so far.
    pub fn set_uncarried(&mut self, is_uncarried: bool) {
        self.carried = is_uncarried.then(Steps::default);
    }

    /// Whether `undo` would do otherwise in a replay, which may also have more memory.
    pub fn is_undo_uncarried(&self) -> bool {
        let differs =
            |steps: Steps| if self.past.is_empty() { self.forgotten } else { steps.past == 0 };
        self.carried.is_some_and(differs)
    }

    pub fn is_redo_uncarried(&self) -> bool {
        self.carried.is_some_and(|steps| steps.future == 0 && !self.future.is_empty())
    }

    /// Counts a step that has been added to the past or taken from it, and the same for the future.
    fn count_carried(&mut self, past: isize, future: isize) {
        if let Some(steps) = &mut self.carried {
            steps.past = steps.past.saturating_add_signed(past);
            steps.future = steps.future.saturating_add_signed(future).min(self.future.len());
        }
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The oldest steps are dropped if all would take more than `most_bytes`.
    pub fn push(&mut self, old: State, new: &State, most_bytes: usize) {
        // A command that changed nothing is still a step, since scripts count them.
        if old != *new {
            self.bytes -= self.future.drain(..).map(|(step, _)| step.bytes).sum::<usize>();
        }
        let charge = |world: &World| world.pattern.bytes_beyond(&new.world.pattern);
        let mut bytes = size_of::<Step>() + old.game.as_ref().map_or(0, |_| GAME_BYTES);
        if !Arc::ptr_eq(&old.origin, &new.origin) {
            bytes += size_of::<World>();
        }
        if old.origin.generation != old.world.generation && !Arc::ptr_eq(&old.origin, &new.origin) {
            bytes += charge(&old.origin);
        }
        if !Arc::ptr_eq(&old.world.about, &new.world.about) {
            bytes += old.world.about.bytes();
        }
        let kept = Kept::new(old, self.past.back().map(|step| &step.kept));
        if kept.behind == 0 {
            bytes += charge(&kept.state.world);
        }
        // The world that others follow from has no successor that is held, to share anything with.
        if kept.behind > 0 && self.past.back().is_none_or(|step| step.kept.behind == 0) {
            bytes += kept.state.world.pattern.leaf_count() as usize * Leaf::BYTES;
        }
        self.past.push_back(Step { kept, bytes });
        self.steps_made += 1;
        self.count_carried(1, 0);
        self.bytes += bytes;
        while (self.bytes > most_bytes || self.past.len() > limits::UNDO_STEPS)
            && let Some(oldest) = self.past.pop_front()
        {
            self.bytes -= oldest.bytes;
            self.forgotten = true;
        }
    }

    pub fn undo(&mut self, present: &mut State, control: &Control) -> Result<(), Error> {
        let step = self.past.back().ok_or(Error::NothingToUndo { forgotten: self.forgotten })?;
        let undone = std::mem::replace(present, step.kept.restored(control)?);
        let undone = Kept::new(undone, Some(&step.kept));
        self.future.extend(self.past.pop_back().map(|step| (step, undone)));
        self.count_carried(-1, 1);
        Ok(())
    }

    pub fn redo(&mut self, present: &mut State, control: &Control) -> Result<(), Error> {
        let (_, undone) = self.future.last().ok_or(Error::NothingToRedo)?;
        *present = undone.restored(control)?;
        self.past.extend(self.future.pop().map(|(step, _)| step));
        self.count_carried(1, -1);
        Ok(())
    }

    /// The states that can be undone to, or earlier ones of the same runs, newest first.
    pub fn recent(&self) -> impl Iterator<Item = &State> {
        self.past.iter().rev().map(|step| &step.kept.state)
    }
}
