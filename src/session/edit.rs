//! Changing cells and the field by hand.

use num_bigint::BigInt;
use num_traits::Zero;

use super::error::Error;
use super::outcome::{Outcome, Warning};
use super::{Handled, Session, State};
use crate::base::control::Control;
use crate::language::{Fill, Surface};
use crate::model::cell::{self, Colour, Palette};
use crate::model::geometry::{Orientation, Point, Rect, Size};
use crate::model::pattern::Pattern;
use crate::model::random;
use crate::model::random::Density;
use crate::model::topology::{Band, Border, Field, Space};
use crate::model::world::{UnplayableError, World};

impl Session {
    /// Makes `world` the new origin, unless nothing changed: then `back` can still go as far.
    pub(super) fn edit(&mut self, world: World) -> Handled {
        if world == *self.world() {
            return self.arrive(world);
        }
        // A picture keeps its rectangle through a change of rule.
        let frame = self.state.picture_size().filter(|_| world.pattern == self.world().pattern);
        let outcome = self.start_from(world)?;
        self.state.frame = frame;
        Ok(outcome)
    }

    /// Makes `world` both the current world and the origin, which `reset` returns to.
    pub(super) fn start_from(&mut self, world: World) -> Handled {
        let start = State::starting_at(world.playable()?, self.state.total);
        self.commit(State { chosen: self.state.chosen, is_drawn: self.state.is_drawn, ..start })
    }

    pub(super) fn edit_cells(&mut self, pattern: Pattern) -> Handled {
        self.edit(self.world().with_pattern(pattern))
    }

    pub(super) fn paint(
        &mut self,
        points: &[Point],
        new_cell: impl Fn(cell::State) -> cell::State,
    ) -> Handled {
        let mut pattern = self.world().pattern.clone();
        for point in points {
            self.world().check_on_field(point)?;
            self.control.check()?;
            pattern = pattern.with_cell(point, new_cell(pattern.state(point)));
        }
        self.build(pattern)
    }

    pub(super) fn toggle(&mut self, ink: Option<cell::State>, points: &[Point]) -> Handled {
        let ink = ink.or(self.workspace.pen).ok_or(Error::NoPen)?;
        self.paint(points, |state| if state == ink { cell::State::DEAD } else { ink })
    }

    pub(super) fn take_pen(&mut self, pen: Option<cell::State>) -> Handled {
        UnplayableError::check_state(&self.world().rule, pen.unwrap_or_default())?;
        self.workspace.pen = pen;
        Ok(Outcome::Pen(pen).into())
    }

    pub(super) fn resize(&mut self, size: Size) -> Handled {
        let border = match self.world().space {
            Space::Field(field) => field.border,
            Space::Band(Band { wraps: true, .. }) => Border::Wrap,
            Space::Band(Band { wraps: false, .. }) | Space::Open => Border::Dead,
        };
        let was_open = self.world().space.is_open();
        let space = Space::Field(Field::new(size, border)?);
        let (world, cut_off) = moved_into(self.world(), space, &self.control)?;
        let outcome = self.edit(world)?.warning(cut_off);
        // Resizing the plane gives a dead border by default, which does not count as chosen.
        self.state.chosen.border &= !was_open;
        Ok(outcome)
    }

    pub(super) fn border(&mut self, surface: Surface) -> Handled {
        let now = self.world().space;
        let with_space = |space| (World { space, ..self.world().clone() }, None);
        let (world, cut_off) = match (surface, now) {
            (Surface::Exactly(space), _) => moved_into(self.world(), space, &self.control)?,
            (Surface::Bordered(border @ (Border::Dead | Border::Wrap)), Space::Band(band)) => {
                with_space(Space::Band(Band { wraps: matches!(border, Border::Wrap), ..band }))
            }
            (Surface::Bordered(border), _) => {
                let size =
                    self.world().size().or(self.state.picture_size()).ok_or(Error::NoField(now))?;
                with_space(Space::Field(Field::new(size, border)?))
            }
        };
        let outcome = self.edit(world)?.warning(cut_off);
        self.state.chosen.border = true;
        Ok(outcome)
    }

    /// A warning if the rule is not symmetric under `orientation`.
    pub(super) fn asymmetry(&self, orientation: Orientation) -> Option<Warning> {
        let rule = &self.world().rule;
        (!rule.is_symmetric(orientation)).then(|| Warning::NotSymmetric(rule.clone()))
    }

    pub(super) fn random(&mut self, fill: Fill) -> Handled {
        let size = self.world().size().ok_or(Error::NoField(self.world().space))?;
        let density = fill.density.unwrap_or(Density::DEFAULT);
        let has_colours = self.world().rule.two_state().is_some();
        let usual = if has_colours { Palette::Both } else { Palette::Only(Colour::Black) };
        let palette = fill.palette.unwrap_or(usual);
        let soup =
            random::fill(size, density, palette, fill.seed.unwrap_or_default(), &self.control)?;
        let outcome = self.edit(self.state.blank().with_pattern(soup))?;
        self.state.is_drawn = false;
        Ok(outcome)
    }

    /// The area in which a pattern is centred when no position is given.
    pub(super) fn middle(&self) -> Rect {
        self.world().extent().unwrap_or_else(|| self.world().space.spanned(origin()))
    }

    pub(super) fn centre(&mut self) -> Handled {
        let area = self.world().space.spanned(origin());
        self.edit_cells(self.world().pattern.centred_in(&area, &self.control)?)
    }

    pub(super) fn orient(&mut self, orientation: Orientation) -> Handled {
        let turned = self.world().pattern.oriented(orientation, &self.control)?;
        let [before, after] =
            [&self.world().pattern, &turned].map(|pattern| pattern.bounds().unwrap_or_default());
        // Halves round towards zero, so that a turn and its opposite cancel.
        let start = |start: BigInt, before: BigInt, after: BigInt, side: Option<u32>| {
            let start = start + (before - &after) / 2u8;
            side.map_or(start.clone(), |side| start.min(side - after).max(BigInt::ZERO))
        };
        let [width, height] = self.world().space.sides();
        let x = start(before.corner.x, before.width, after.width, width);
        let y = start(before.corner.y, before.height, after.height, height);
        let pattern = self.world().fitted(&turned, Point { x, y }, &self.control)?;
        Ok(self.edit_cells(pattern)?.warning(self.asymmetry(orientation)))
    }
}

/// Moves `world` into `space`, centring the cells along each axis that was infinite before.
pub fn moved_into(
    world: &World,
    space: Space,
    control: &Control,
) -> Result<(World, Option<Warning>), Error> {
    let bounds = world.pattern.bounds().unwrap_or_default();
    let to_middle = &space.spanned(bounds.clone()).centring(&bounds) - &bounds.corner;
    let pattern = world.pattern.shifted(&world.space.endless_part(&to_middle), control)?;
    let (world, dropped) = World { pattern, space, ..world.clone() }.clipped(control)?;
    Ok((world, (!dropped.is_zero()).then_some(Warning::CutOff(dropped))))
}

/// The middle of the plane.
fn origin() -> Rect {
    Rect::new(Point::default(), 1, 1)
}
