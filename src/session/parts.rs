//! Commands that crop, copy, place, find and label patterns.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::Zero;

use super::error::Error;
use super::fetch::Fetched;
use super::outcome::{Outcome, Remarks, Reply, Warning};
use super::{Handled, Session, State};
use crate::analysis::find::Phases;
use crate::analysis::parts;
use crate::base::limits;
use crate::language::{Blend, Placement};
use crate::model::geometry::{Point, Rect};
use crate::model::pattern::{Pattern, Recolouring};
use crate::model::topology::{Extent, Space};
use crate::model::world::{Label, UnplayableError, World};

impl Session {
    /// Replaces the cells after a manual edit. The result counts as a new, hand-drawn pattern.
    pub(super) fn build(&mut self, pattern: Pattern) -> Handled {
        let mut world = self.world().with_pattern(pattern);
        let is_changed = world.pattern != self.world().pattern;
        if let Some(about) = world.about.built_on().filter(|_| is_changed) {
            world.about = Arc::new(about);
        }
        let outcome = self.edit(world)?;
        self.state.is_drawn |= is_changed;
        Ok(outcome)
    }

    pub(super) fn crop(&mut self, area: &Rect) -> Handled {
        self.build(self.world().pattern.cropped(area, &self.control)?)
    }

    pub(super) fn erase(&mut self, area: &Rect) -> Handled {
        let pattern = &self.world().pattern;
        self.build(pattern.without(&pattern.cropped(area, &self.control)?, &self.control)?)
    }

    pub(super) fn pick(&mut self, point: Point) -> Handled {
        self.world().check_on_field(&point)?;
        let world = self.world().live(&self.control)?;
        if world.pattern.cell(&point).is_none() {
            return Err(Error::NothingToPick(point));
        }
        self.build(parts::pick(&world, &point, &self.control)?.ok_or(Error::BeyondCensus)?)
    }

    pub(super) fn copy(&mut self, name: String, area: Option<&Rect>) -> Handled {
        let World { pattern, rule, .. } = self.world();
        let pattern =
            area.map_or(Ok(pattern.clone()), |area| pattern.cropped(area, &self.control))?;
        if pattern.is_empty() {
            return Err(Error::NothingToCopy);
        }
        let cells = self.world().with_pattern(pattern.clone()).population();
        let is_split = area.is_none() && lies_over_seam(self.world());
        let world = World { pattern, rule: rule.clone(), ..World::empty(Space::Open) };
        self.copies.keep(&name, world, &self.memory)?;
        Ok(Reply::from(Outcome::Copied { name, cells })
            .warning(is_split.then_some(Warning::SplitBySeam)))
    }

    pub(super) fn place(&mut self, placement: &Placement) -> Handled {
        let Fetched { world: source, mut remarks, .. } = self.fetch(&placement.name)?;
        let mut part = match placement.colour {
            Some(colour) => source
                .live(&self.control)?
                .pattern
                .recoloured(Recolouring::To(colour), &self.control)?,
            None if placement.blend == Blend::Erase && placement.phase.is_zero() => source.pattern,
            None => self.cells_of(source)?,
        };
        if !placement.phase.is_zero() {
            part = self.in_phase(part, &placement.phase, &placement.name)?;
        }
        remarks.warnings.extend(self.asymmetry(placement.orientation));
        let part = part.oriented(placement.orientation, &self.control)?;
        let centred = || self.middle().centring(&part.bounds().unwrap_or_default());
        let corner = placement.corner.clone().unwrap_or_else(centred);
        let part = self.world().fitted(&part, corner, &self.control)?;

        let control = &self.control;
        let world = &self.state.world.pattern;
        let on_dead_cells = || part.without(world, control);
        let built = match placement.blend {
            Blend::Over => {
                let live =
                    |cells: &Pattern| self.state.world.with_pattern(cells.clone()).live(control);
                let new = live(&part)?.pattern;
                let covered =
                    new.population() - new.without(&live(world)?.pattern, control)?.population();
                remarks.warnings.extend((!covered.is_zero()).then_some(Warning::Covered(covered)));
                world.overlaid(&part, control)?
            }
            Blend::Xor => world.without(&part, control)?.overlaid(&on_dead_cells()?, control)?,
            Blend::Erase => world.without(&part, control)?,
        };
        Ok(self.build(built)?.after(remarks))
    }

    /// The cells of `source`, if the current rule has their states. State 2 never becomes white.
    fn cells_of(&self, source: World) -> Result<Pattern, Error> {
        let rule = &self.world().rule;
        if source.has_white() && rule.has_marks() {
            return Err(UnplayableError::White(rule.clone()).into());
        }
        let World { pattern, rule: own, .. } =
            if rule.has_marks() { source } else { source.live(&self.control)? };
        let state = pattern.highest();
        if own.has_states() && state > rule.highest() {
            return Err(UnplayableError::NoSuchState { rule: rule.clone(), state }.into());
        }
        UnplayableError::check_state(rule, state)?;
        Ok(pattern)
    }

    /// Runs `pattern` to `phase` under the current world's rule, since it will be placed there.
    fn in_phase(&self, pattern: Pattern, phase: &BigInt, name: &str) -> Result<Pattern, Error> {
        let alone = World { pattern, rule: self.world().rule.clone(), ..World::empty(Space::Open) };
        let pattern = parts::in_phase(&alone.playable()?, phase, &self.control)?;
        pattern.ok_or_else(|| Error::NoEarlierPhase(name.into()))
    }

    pub(super) fn label(&mut self, label: Label, text: String) -> Handled {
        let world = self.world();
        let comment_bytes = |text: &String| text.len() + size_of::<String>();
        let all_bytes =
            world.about.comments.iter().chain([&text]).map(comment_bytes).sum::<usize>();
        // Allow half of the file reader's limits, to leave room for the tags, name and author.
        let is_too_long =
            2 * text.len() > limits::COMMENT_BYTES || 2 * all_bytes > limits::ALL_COMMENTS_BYTES;
        if is_too_long && !text.is_empty() {
            return Err(Error::LabelTooLong);
        }
        self.control.afford((world.about.bytes() + text.len()) as u64)?;
        let mut about = Arc::clone(&world.about);
        Arc::make_mut(&mut about).set(label, text);
        self.commit(State { game: None, is_browsing: false, ..self.state.labelled(about) })?;
        Ok(Outcome::Labelled.into())
    }

    pub(super) fn phases_of(&mut self, name: &str) -> Result<(Phases, Remarks), Error> {
        let Fetched { world: source, remarks, .. } = self.fetch(name)?;
        // Colours do not matter to a shape.
        let pattern = self.cells_of(source.live(&self.control)?.shape(&self.control)?)?;
        let rule = &self.world().rule;
        let rule = rule.base().map_or_else(|| rule.clone(), Into::into);
        Ok((Phases::of(&pattern, rule, &self.control)?, remarks))
    }

    pub(super) fn find(&mut self, name: &str) -> Handled {
        let (phases, remarks) = self.phases_of(name)?;
        let found = phases.find_in(&self.world().live(&self.control)?, &self.control)?;
        Ok(Reply::from(Outcome::Found { found, is_periodic: phases.is_periodic }).after(remarks))
    }
}

/// Whether cells at opposite edges, which join, are near enough to affect each other.
fn lies_over_seam(world: &World) -> bool {
    let topology = world.space.topology();
    let bounds = world.pattern.bounds().unwrap_or_default();
    let spans = |extent: Extent, used: &BigInt| {
        extent.circumference().is_some_and(|side| used + 1 >= side.into())
    };
    spans(topology.x, &bounds.width) || spans(topology.y, &bounds.height)
}
