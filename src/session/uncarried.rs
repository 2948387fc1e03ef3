//! Tracks which parts of the session a transcript lacks when recording starts mid-session.
//!
//! To "carry" a part is to write it into the transcript as an [`Earlier`]; until then it is
//! "uncarried". People share transcripts, so a part is carried only when a command first uses it.
//! Earlier history, such as the files that were loaded and the undo steps, is never carried.

use num_bigint::BigUint;

use super::Session;
use super::earlier::{self, Earlier, Part};
use super::error::Error;
use crate::language::{Command, Need};
use crate::model::pattern::Pattern;
use crate::model::world::{About, World};

pub struct Uncarried {
    /// How much of the present state a replay would have.
    carried: Need,
    /// Whether a world has been carried without its name, author and comments.
    labels: bool,
    pub last_loaded: bool,
    past: Option<UnknownPast>,
    /// Whether the last command went back to something that a replay would not have.
    went_too_far: bool,
    /// The parts that are waiting to be written to the transcript.
    parts: Vec<Earlier>,
}

/// A replay cannot go back before `first_known`, the generation at which the world was carried.
struct UnknownPast {
    origin: Pattern,
    first_known: BigUint,
}

/// The state when nothing is being recorded.
impl Default for Uncarried {
    fn default() -> Self {
        Self {
            carried: Need::Cells,
            labels: false,
            last_loaded: false,
            past: None,
            went_too_far: false,
            parts: Vec::new(),
        }
    }
}

impl Session {
    /// Starts or stops noting what a transcript needs.
    pub fn set_recording(&mut self, is_on: bool) {
        self.files.keep_records(is_on);
        self.names.set_uncarried(is_on);
        self.copies.set_uncarried(is_on);
        self.history.set_uncarried(is_on);
        let carried = if is_on { Need::Nothing } else { Need::Cells };
        self.uncarried = Uncarried { carried, last_loaded: is_on, ..Uncarried::default() };
    }

    /// Takes the parts carried since the last call. They go above the commands that needed them.
    pub fn take_earlier(&mut self) -> Vec<Earlier> {
        std::mem::take(&mut self.uncarried.parts)
    }

    /// Whether a replay would have the present world.
    pub fn is_world_carried(&self) -> bool {
        self.uncarried.carried == Need::Cells
    }

    /// Whether any state has been carried since the recording began.
    pub(super) fn has_been_carried(&self) -> bool {
        self.uncarried.past.is_some()
    }

    /// Whether the last command went back to before the recording, so that a replay cannot run it.
    pub fn take_went_too_far(&mut self) -> bool {
        std::mem::take(&mut self.uncarried.went_too_far)
    }

    /// Carries as much of the state as a command needs.
    pub fn carry(&mut self, need: Need) -> Result<(), Error> {
        if need <= self.uncarried.carried {
            return Ok(());
        }
        let is_all = need == Need::Cells || self.world().pattern.is_empty();
        let parts = self.snapshot(is_all)?;
        self.uncarried.parts.extend(parts);
        self.uncarried.carried = if is_all { Need::Cells } else { need };
        self.uncarried.labels |= *self.world().about != About::default();
        self.uncarried.past = Some(UnknownPast {
            origin: self.state.origin.pattern.clone(),
            first_known: self.world().generation.clone(),
        });
        self.history.set_uncarried(true);
        Ok(())
    }

    /// Carries the name, author and comments if `command` is about to print them.
    pub(super) fn carry_labels(&mut self, command: &Command) -> Result<(), Error> {
        let prints_them =
            matches!(command, Command::Info | Command::Label(..) | Command::Save { to: None, .. });
        if prints_them && self.uncarried.labels {
            self.uncarried.parts.push(earlier::labels_of(self.world(), &self.control)?);
            self.history.set_uncarried(true);
        }
        Ok(())
    }

    /// Carries the variables that `command` mentions.
    pub fn carry_names(&mut self, command: &str) {
        for (name, text) in self.names.take_uncarried(command) {
            self.uncarried.parts.push(Earlier { part: Part::Name(name), text });
        }
    }

    pub(super) fn carry_last_loaded(&mut self) {
        if std::mem::take(&mut self.uncarried.last_loaded)
            && let Some(text) = self.last_loaded.as_ref().map(ToString::to_string)
        {
            self.uncarried.parts.push(Earlier { part: Part::LastLoaded, text });
        }
    }

    /// The pattern that `copy` stored under `name`. Carries it if the transcript lacks it.
    pub(super) fn copy_named(&mut self, name: &str) -> Result<Option<World>, Error> {
        let Some(copied) = self.copies.named(name) else { return Ok(None) };
        if copied.is_uncarried {
            let part = Part::Copy(name.into());
            self.uncarried.parts.push(Earlier::of_world(part, &copied.world, &self.control)?);
            copied.is_uncarried = false;
        }
        Ok(Some(copied.world.clone()))
    }

    /// Call this after a command creates a new state, which a replay would create too.
    pub(super) fn note_new_state(&mut self) {
        if !self.is_world_carried() && !self.uncarried.went_too_far {
            // The replay's previous state lacks the cells, so a replay cannot undo to it.
            self.history.set_uncarried(true);
            self.uncarried.carried = Need::Cells;
        }
    }

    /// Call before going back to a generation of the present run.
    pub(super) fn note_going_back_to(&mut self, generation: &BigUint) {
        let is_unknown = |past: &UnknownPast| {
            past.origin.is(&self.state.origin.pattern) && *generation < past.first_known
        };
        if self.uncarried.past.as_ref().is_some_and(is_unknown) {
            self.note_going_too_far();
        }
    }

    pub(super) fn note_going_too_far(&mut self) {
        self.uncarried.went_too_far = true;
        self.uncarried.carried = Need::Nothing;
    }
}
