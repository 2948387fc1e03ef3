//! Undo and redo, within a given amount of memory.
//!
//! Worlds share their common nodes, so each step is charged only for the memory that the next state
//! does not share. A small world that is a few generations after a stored one is not stored at all,
//! but recomputed when needed.

use std::collections::VecDeque;
use std::sync::Arc;

use num_traits::ToPrimitive;

use super::State;
use super::error::Error;
use crate::base::control::{Control, Halt};
use crate::base::limits;
use crate::engine::Engine;
use crate::model::pattern::Pattern;
use crate::model::pattern::leaf::Leaf;
use crate::model::world::World;

/// Advancing this many leaves by this many generations takes a few milliseconds at most.
const FEW_LEAVES: u64 = 256;
const FEW_GENERATIONS: u64 = 256;
/// The estimated memory for a game, including its board and its moves.
const GAME_BYTES: usize = 4096;

/// Whether advancing `world` by `generations` is so cheap that the result need not be stored.
fn is_brief(world: &World, generations: u64) -> bool {
    let pattern = &world.pattern;
    world.rule.cost() == 1
        && generations <= FEW_GENERATIONS
        && pattern.is_near()
        && pattern.leaf_count() <= FEW_LEAVES
}

/// A stored state. Its world must be advanced by `behind` generations to restore it.
struct Kept {
    state: State,
    behind: u64,
}

impl Kept {
    /// Stores `state`, reusing the world of `before` if its own is cheap to recompute from that.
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

/// A state that `undo` can return to, and the memory charged to it.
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
    /// The total memory charged to `past` and `future`.
    bytes: usize,
    forgotten: bool,
    /// The number of steps ever pushed, including those since dropped or undone.
    pub steps_made: u64,
    /// While recording, the number of undo and redo steps that a replay would also have.
    carried: Option<Steps>,
    group: Option<Group>,
}

/// A loop that is running. Its own steps are in `past`, where they cannot crowd out those before it.
struct Group {
    before: VecDeque<Step>,
    before_bytes: usize,
    was_forgotten: bool,
    /// The state at its start, with its memory. `None` if that is too large to keep.
    start: Option<(State, usize)>,
    steps_made: u64,
    /// `None` once the loop has done something that would leave a replay with other steps.
    carried: Option<Steps>,
}

#[derive(Clone, Copy, Default)]
struct Steps {
    past: usize,
    future: usize,
}

impl History {
    /// With `true`, notes that a replay lacks all the steps so far. With `false`, stops tracking.
    pub fn set_uncarried(&mut self, is_uncarried: bool) {
        self.carried = is_uncarried.then(Steps::default);
        if let Some(group) = &mut self.group {
            group.carried = None;
        }
    }

    /// Whether `undo` would behave differently in a replay, which may lack or still have the step.
    pub fn is_undo_uncarried(&self) -> bool {
        let differs = |steps: Steps| {
            if self.recent().next().is_none() { self.forgotten } else { steps.past == 0 }
        };
        self.carried.is_some_and(differs)
    }

    pub fn is_redo_uncarried(&self) -> bool {
        self.carried.is_some_and(|steps| steps.future == 0 && !self.future.is_empty())
    }

    /// Adds `past` and `future` to the counts of steps that a replay would have.
    fn count_carried(&mut self, past: isize, future: isize) {
        if let Some(steps) = &mut self.carried {
            steps.past = steps.past.saturating_add_signed(past);
            steps.future = steps.future.saturating_add_signed(future).min(self.future.len());
        }
    }

    /// The approximate memory used by the history.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Adds `old` as an undo step, then drops the oldest steps until the total fits `most_bytes`.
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
        // A base world for recomputing has no stored successor to share with, so charge it in full.
        if kept.behind > 0 && self.past.back().is_none_or(|step| step.kept.behind == 0) {
            bytes += kept.state.world.pattern.leaf_count() as usize * Leaf::BYTES;
        }
        self.past.push_back(Step { kept, bytes });
        self.steps_made += 1;
        self.count_carried(1, 0);
        self.bytes += bytes;
        if let Some(group) = &mut self.group {
            // The loop's own steps may always have half of the memory.
            while self.bytes > most_bytes
                && group.before_bytes > most_bytes / 2
                && let Some(oldest) = group.before.pop_front()
            {
                self.bytes -= oldest.bytes;
                group.before_bytes -= oldest.bytes;
                group.was_forgotten = true;
            }
        }
        while (self.bytes > most_bytes || self.past.len() > limits::UNDO_STEPS)
            && let Some(oldest) = self.past.pop_front()
        {
            self.bytes -= oldest.bytes;
            self.forgotten = true;
        }
    }

    pub fn begin_group(&mut self, start: &State, most_bytes: usize) {
        let start_bytes = start.world.pattern.bytes_beyond(&Pattern::default());
        let start =
            (start_bytes <= most_bytes).then(|| (start.clone(), start_bytes.min(most_bytes / 2)));
        self.bytes += start.as_ref().map_or(0, |(_, bytes)| *bytes);
        let before = std::mem::take(&mut self.past);
        self.group = Some(Group {
            before_bytes: self.bytes,
            before,
            was_forgotten: std::mem::take(&mut self.forgotten),
            start,
            steps_made: self.steps_made,
            carried: self.carried,
        });
    }

    /// Puts one step in place of all those since [`Self::begin_group`].
    pub fn end_group(&mut self, present: &State, most_bytes: usize) {
        let Some(mut group) = self.group.take() else { return };
        self.bytes -= group.start.as_ref().map_or(0, |(_, bytes)| *bytes);
        let own = std::mem::replace(&mut self.past, std::mem::take(&mut group.before));
        self.forgotten = group.was_forgotten;
        if self.steps_made == group.steps_made {
            // The loop has only undone and redone, if it has done anything.
            return self.past.extend(own);
        }
        self.bytes -= own
            .iter()
            .chain(self.future.iter().map(|(step, _)| step))
            .map(|step| step.bytes)
            .sum::<usize>();
        self.future.clear();
        let is_carried = group.carried.is_some();
        self.carried =
            self.carried.map(|_| Steps { future: 0, ..group.carried.unwrap_or_default() });
        match group.start {
            Some((start, _)) => self.push(start, present, most_bytes),
            None => {
                *self = Self {
                    forgotten: true,
                    steps_made: self.steps_made,
                    carried: self.carried,
                    ..Self::default()
                }
            }
        }
        if !is_carried {
            self.carried = self.carried.map(|_| Steps::default());
        }
    }

    pub fn undo(&mut self, present: &mut State, control: &Control) -> Result<(), Error> {
        if let Some(group) = self.group.as_mut().filter(|_| self.past.is_empty() && !self.forgotten)
        {
            self.past.extend(group.before.pop_back());
            self.forgotten = self.past.is_empty() && group.was_forgotten;
            group.before_bytes -=
                self.past.back().map_or(0, |step| step.bytes).min(group.before_bytes);
            group.carried = None;
        }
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

    /// The stored undo states, newest first. A state's world may be from earlier in the same run.
    pub fn recent(&self) -> impl Iterator<Item = &State> {
        let before = self.group.iter().flat_map(|group| &group.before);
        before.chain(&self.past).rev().map(|step| &step.kept.state)
    }
}
