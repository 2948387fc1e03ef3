//! `parent` and `search`. A transcript carries a single answer, so that a replay need not search again.

use std::path::Path;

use num_bigint::BigUint;

use super::error::Error;
use super::files::Subject;
use super::outcome::{Outcome, SearchOutcome};
use super::questions::two_state_world;
use super::{Handled, Session};
use crate::base::control::{Control, Halt};
use crate::model::pattern::Pattern;
use crate::model::rule::TwoState;
use crate::model::topology::Space;
use crate::model::world::World;
use crate::search::{ParentSearch, PeriodicSearch, SearchError, ShipSearch, Verdict};

impl Session {
    pub(super) fn parent(&mut self, parent_search: ParentSearch) -> Handled {
        let (world, rule) = self.world_to_search("parent")?;
        let verdict = self.verdict(
            |solver, control| parent_search.search(&world, rule, solver, control),
            |pattern, control| parent_search.holds(pattern, &world, control),
        )?;
        let Verdict::Found(pattern) = verdict else {
            let is_orphan = verdict == Verdict::None { is_orphan: true };
            return Ok(Outcome::SearchOutcome(SearchOutcome::NoParent {
                parent_search,
                is_orphan,
            })
            .into());
        };
        let back = BigUint::from(parent_search.generations);
        let generation = (&world.generation).max(&back) - &back;
        self.start_from(World {
            pattern,
            generation,
            about: Default::default(),
            ..self.world().clone()
        })?;
        Ok(Outcome::SearchOutcome(SearchOutcome::Found { needs_plane: false }).into())
    }

    pub(super) fn search(&mut self, wanted: PeriodicSearch) -> Handled {
        let (world, rule) = self.world_to_search("search")?;
        let size = world.size().ok_or(Error::NoField(world.space))?;
        let verdict = self.verdict(
            |solver, control| wanted.search(&world, rule, size, solver, control),
            |pattern, control| wanted.holds(pattern, &world, control),
        )?;
        let Verdict::Found(pattern) = verdict else {
            return Ok(Outcome::SearchOutcome(SearchOutcome::NoPattern(wanted)).into());
        };
        self.start_from(self.state.blank().with_pattern(pattern))?;
        let needs_plane = wanted.shift != (0, 0) || world.space.topology().has_seams();
        Ok(Outcome::SearchOutcome(SearchOutcome::Found { needs_plane }).into())
    }

    pub(super) fn search_ship(&mut self, ship: ShipSearch) -> Handled {
        let plane = World { space: Space::Open, ..self.state.blank() };
        let (empty, rule) = two_state_world(&plane, "search", 0, &self.control)?;
        let verdict = self.verdict(
            |_, control| ship.search(rule, control),
            |pattern, control| ship.motion().holds(pattern, &empty, control),
        )?;
        let Verdict::Found(pattern) = verdict else {
            return Ok(Outcome::SearchOutcome(SearchOutcome::NoShip(ship)).into());
        };
        self.start_from(plane.with_pattern(pattern))?;
        Ok(Outcome::SearchOutcome(SearchOutcome::Found { needs_plane: false }).into())
    }

    pub(super) fn search_all(&mut self, wanted: PeriodicSearch, is_strict: bool) -> Handled {
        let (world, rule) = self.world_to_search("search")?;
        let size = world.size().ok_or(Error::NoField(world.space))?;
        Ok(Outcome::Listing(wanted, wanted.list(&world, rule, size, is_strict, &self.control)?)
            .into())
    }

    /// Refuses any world with walls, since a wall could affect any cell that the search tries.
    fn world_to_search(&self, command: &'static str) -> Result<(World, TwoState), Error> {
        if self.world().has_walls() {
            return Err(Error::Walls(command));
        }
        two_state_world(self.world(), command, 0, &self.control)
    }

    /// Runs `search`, or takes its answer from the transcript, then verifies it with `holds`.
    fn verdict(
        &mut self,
        search: impl FnOnce(Option<&Path>, &Control) -> Result<Verdict, SearchError>,
        holds: impl FnOnce(&Pattern, &Control) -> Result<bool, Halt>,
    ) -> Result<Verdict, Error> {
        let control = &self.control;
        let verdict = match self.files.recall(&Subject::Answer).and_then(Result::ok) {
            Some(bytes) => Verdict::from_text(&String::from_utf8_lossy(&bytes), control)
                .ok_or(SearchError::WrongAnswer)?,
            None => search(self.solver.as_deref(), control)?,
        };
        if let Verdict::Found(pattern) = &verdict
            && !holds(pattern, control)?
        {
            return Err(SearchError::WrongAnswer.into());
        }
        self.files.carry(Subject::Answer, Ok(verdict.to_text().as_bytes()));
        Ok(verdict)
    }
}
