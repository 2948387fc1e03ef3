//! `load` and pastes: making a fetched world the current one.

use std::sync::Arc;

use num_traits::ToPrimitive;

use super::error::Error;
use super::fetch::{Fetched, Source};
use super::outcome::{Note, Outcome, Reply, Warning};
use super::state::Chosen;
use super::{Handled, Session, State};
use crate::format::catalogue::Kind;
use crate::format::{self, Hints, RuleSource};
use crate::language::Load;
use crate::model::geometry::{Point, Rect, Size};
use crate::model::topology::{Field, Space};
use crate::model::view::View;
use crate::model::world::World;

/// The name in messages for an RLE that was pasted instead of a command.
const PASTED: &str = "pasted RLE";
const PASTED_PICTURE: &str = "pasted picture";

impl Session {
    pub(super) fn load(&mut self, load: Load) -> Handled {
        let fetched = self.fetch_with(&load)?;
        let outcome = self.replace(fetched)?;
        self.last_loaded = Some(load);
        self.uncarried.last_loaded = false;
        Ok(outcome)
    }

    pub(super) fn reload(&mut self) -> Handled {
        self.carry_last_loaded();
        self.load(self.last_loaded.clone().ok_or(Error::NothingToReload)?)
    }

    pub(super) fn paste(&mut self, text: &str) -> Handled {
        let is_rle =
            text.lines().any(|line| format::is_rle_header(line) || format::is_bare_rle(line));
        let name = if is_rle { PASTED } else { PASTED_PICTURE };
        // Strip the fences that wrap a paste in a transcript, so line numbers start inside them.
        let inside = text.strip_prefix(format::FENCE).and_then(|text| text.strip_prefix('\n'));
        let inside = inside.and_then(|text| text.trim_end().strip_suffix(format::FENCE));
        let text = inside.unwrap_or(text).as_bytes();
        let loaded = self.with_rule_finder(None, |find, control| {
            format::read_with(text, &Hints::default(), find, control)
        });
        let fetched = Fetched::read(name, loaded)?;
        self.replace(fetched)
    }

    /// Adds a line that followed a pasted RLE to its comments, without making a new undo step.
    pub fn add_comment(&mut self, line: &str) -> Result<(), Error> {
        let State { world, origin, .. } = &mut self.state;
        let origin = Arc::make_mut(origin);
        // Drop the origin's reference first, so that `make_mut` need not copy the comments.
        origin.about = Arc::default();
        let added = format::add_trailing_comment(Arc::make_mut(&mut world.about), line);
        origin.about = Arc::clone(&world.about);
        added.map_err(|kind| Error::reading(PASTED, kind.into()))
    }

    fn replace(&mut self, mut fetched: Fetched) -> Handled {
        let mut remarks = std::mem::take(&mut fetched.remarks);
        let Fetched { source, rule_source, frame, .. } = fetched;
        // On the plane, `border dead` or `border wrap` makes a field of this size.
        let frame = match source {
            Source::Other => frame.map(|frame| frame.size),
            Source::BuiltIn(Kind::World) => fetched.world.size(),
            Source::BuiltIn(_) => None,
        };
        let world = self.opened(fetched)?;
        let keeps_rule = world.rule == self.world().rule;
        if rule_source != RuleSource::Named && self.state.chosen.rule && !keeps_rule {
            remarks.warnings.push(Warning::RuleReset(self.world().rule.clone()));
        }
        let is_centred = matches!(source, Source::BuiltIn(kind) if self.centres(kind));
        if is_centred && world.size() != self.world().size() {
            remarks.notes.extend(world.size().map(Note::Grew));
        }
        if world.about.name.is_some() || world.about.author.is_some() {
            remarks.notes.push(Note::Title);
        }
        let Chosen { border, rule } = self.state.chosen;
        let chosen = Chosen { border: border && source != Source::Other, rule: rule && keeps_rule };
        let start = State::starting_at(world.playable()?, self.state.total);
        self.commit(State { frame, chosen, ..start })?;
        self.workspace.view = View::default();
        Ok(Reply::from(Outcome::Changed).after(remarks))
    }

    /// The world that `load` would make of what was fetched.
    pub(super) fn opened(&self, fetched: Fetched) -> Result<World, Error> {
        let Fetched { mut world, source, rule_source, .. } = fetched;
        let present = &self.world().rule;
        let keeps_rule = match source {
            // A glider is worth trying in a Life-like rule, but means nothing in WireWorld.
            Source::BuiltIn(Kind::Standard) => present.base().is_some(),
            Source::BuiltIn(_) => self.state.chosen.rule && present.base().is_some(),
            Source::Other => self.state.chosen.rule,
        };
        let would_lose_white = world.has_white() && present.has_states();
        if keeps_rule && rule_source == RuleSource::Missing && !would_lose_white {
            world.rule = present.clone();
        }
        match (source, world.size()) {
            (Source::BuiltIn(kind), _) if self.centres(kind) => {
                self.centred_in_present_space(world)
            }
            (Source::BuiltIn(Kind::World), Some(size)) if self.state.chosen.border => {
                let space = match self.world().space {
                    Space::Field(field) => Space::Field(Field::least(size, field.border)),
                    endless => endless.grown_to(size),
                };
                Ok(World { space, ..world })
            }
            _ => Ok(world),
        }
    }

    /// Whether a built-in pattern is centred in the current space instead of bringing its own.
    fn centres(&self, kind: Kind) -> bool {
        match kind {
            Kind::Standard => true,
            Kind::World => false,
            Kind::Plane | Kind::Object => self.state.chosen.border && !self.world().space.is_open(),
        }
    }

    /// Grows the space if necessary. A pattern that has a field needs at least that field's size.
    fn centred_in_present_space(&self, world: World) -> Result<World, Error> {
        /// Room around a pattern that has no field, since its other phases may be a little larger.
        const MARGIN: u32 = 4;
        let bounds =
            Rect { corner: Point::default(), ..world.pattern.bounds().unwrap_or_default() };
        let side = |cells: &num_bigint::BigInt| cells.to_u32().unwrap_or(0) + 2 * MARGIN;
        let around = Size { width: side(&bounds.width), height: side(&bounds.height) };
        let space = self.world().space.grown_to(world.size().unwrap_or(around));
        let pattern = world.pattern.centred_in(&space.spanned(bounds), &self.control)?;
        Ok(World { pattern, space, ..world })
    }
}
