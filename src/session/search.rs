//! `parent`, `search` and `soups`. A transcript carries the answers of the first two, so that a
//! replay need not search again.

use std::path::Path;

use num_bigint::BigUint;

use super::error::Error;
use super::files::Subject;
use super::outcome::{Outcome, SearchOutcome};
use super::questions::two_state_world;
use super::{Handled, Session};
use crate::analysis::soups::{self, Recipe, SoupRequest, Source};
use crate::base::control::{Control, Halt};
use crate::language::Soups;
use crate::model::pattern::Pattern;
use crate::model::rule::{Rule, TwoState};
use crate::model::world::{UnplayableError, World};
use crate::search::{ParentSearch, PeriodicSearch, SearchError, Verdict};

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

pub fn soups(soups: &Soups, present: &Rule, control: &Control) -> Handled {
    let Soups { count, first, layout, has_both_colours, .. } = *soups;
    let rule = soups.rule.clone().unwrap_or_else(|| present.clone());
    let rule = rule.base().ok_or(Error::NeedsTwoStates { command: "soups", rule })?;
    if has_both_colours {
        UnplayableError::check_colours(rule)?;
    }
    let source = soups.source.clone().unwrap_or(Source::Seed(0));
    let recipe = Recipe { source, layout, has_both_colours };
    let soup_census =
        soups::search(&SoupRequest { recipe, rule, numbers: first..first + count }, control)?;
    Ok(Outcome::SoupCensus(Box::new(soup_census.ok_or(Error::Explosive(rule))?)).into())
}
