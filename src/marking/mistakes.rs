//! The usual bugs of a Life program, each of which can be run to see what it would show.

use super::array::{self, LoopMistake, Misread};
use super::verdict::{Cause, Misreading};
use crate::analysis::Stepper;
use crate::base::control::{Control, Halt};
use crate::base::limits;
use crate::model::geometry::{Orientation, Point, Size};
use crate::model::pattern::Pattern;
use crate::model::rule::{Form, Rule, TwoState};
use crate::model::topology::{Border, Field, Space};
use crate::model::world::World;

/// Popular rules that people try out and forget to change back, and Life with one test left out.
const WELL_KNOWN: &str = "B3/S23 B23/S3 B2/S B3678/S34678 B1357/S1357 B3/S012345678 B3/S12345 \
    B3/S2345678 B3/S0123 B345678/S23 B345678/S2345678 B3/S B/S23";

#[derive(Clone, Debug, PartialEq)]
pub enum Mistake {
    /// The edges wrap when they should not, or the other way round.
    OtherBorder,
    /// The field is a window on the plane.
    Open,
    Loop(LoopMistake),
    SelfCount,
    Rule(Rule),
    Misread(Misread),
    /// These cells were read in place of the world.
    StartsFrom(Pattern),
    /// Each generation is right, but is turned or moved as it is printed.
    Turned(Orientation),
    Shifted(Point),
}

impl Mistake {
    /// The mistakes in running `start`, likeliest first, except those that would take too long.
    pub fn all(start: &World, generations: u64) -> Vec<Self> {
        let Some(rule) = start.rule.two_state().filter(|rule| !rule.fills_space()) else {
            return Vec::new();
        };
        let mut all = Vec::new();
        match start.space {
            Space::Field(Field { border: Border::Dead | Border::Wrap, .. }) => {
                all.extend([Self::OtherBorder, Self::Open]);
                all.extend(
                    LoopMistake::AT_EDGES
                        .iter()
                        .chain(&LoopMistake::IN_PLACE)
                        .copied()
                        .map(Self::Loop),
                );
                all.extend(Misread::ALL.map(Self::Misread));
            }
            Space::Open => all.extend(LoopMistake::IN_PLACE.map(Self::Loop)),
            // The usual bugs are about plain arrays.
            Space::Field(_) | Space::Band(_) => {}
        }
        if let Form::LifeLike(counts) = rule.form() {
            let is_plain = !all.is_empty();
            all.push(Self::SelfCount);
            let well_known = WELL_KNOWN.split(' ').filter_map(|rule| rule.parse().ok());
            all.extend(counts.variations().map(Rule::from).chain(well_known).map(Self::Rule));
            all.extend(LoopMistake::of_neighbours().filter(|_| is_plain).map(Self::Loop));
        }
        all.retain(|mistake| mistake.can_run(start, generations));
        all
    }

    /// The mistakes in printing that might turn `right` into `given`.
    pub fn of_output(given: &World, right: &World) -> Vec<Self> {
        let corner = |world: &World| world.pattern.bounds().unwrap_or_default().corner;
        let turns = [
            Orientation::TRANSPOSE,
            Orientation::FLIP_X,
            Orientation::FLIP_Y,
            Orientation::HALF_TURN,
        ];
        turns
            .map(Self::Turned)
            .into_iter()
            .chain([Self::Shifted(&corner(given) - &corner(right))])
            .collect()
    }

    pub fn can_run(&self, start: &World, generations: u64) -> bool {
        let extent = start.extent().unwrap_or_default();
        // On the plane, a mistake may grow by one cell a generation on every side.
        let growth = if start.size().is_some() { 0 } else { 2 * u128::from(generations) };
        let work = (extent.width + growth) * (extent.height + growth) * generations.max(1);
        match self {
            Self::Turned(_) | Self::Shifted(_) | Self::StartsFrom(_) => true,
            // There are many of these, and the engines cannot run them.
            Self::Loop(LoopMistake::Neighbour { .. }) => work <= (limits::MISTAKE_WORK / 16).into(),
            _ => work <= limits::MISTAKE_WORK.into(),
        }
    }

    /// Whether it is one of a large family, of which some member may fit by chance.
    pub fn is_rare(&self) -> bool {
        matches!(self, Self::Rule(_) | Self::Loop(LoopMistake::Neighbour { .. }))
    }

    /// Of several mistakes that all fit, the one with the lowest rank is named.
    pub fn rank(&self) -> u8 {
        match self {
            _ if self.is_rare() => 3,
            Self::Shifted(_) => 1,
            Self::Misread(_) => 2,
            Self::StartsFrom(_) => 4,
            _ => 0,
        }
    }

    pub fn cause(&self, start: &World) -> Cause {
        match self {
            Self::OtherBorder if start.space.topology().has_seams() => Cause::DoesNotWrap,
            Self::OtherBorder => Cause::Wraps,
            Self::Open => Cause::Open,
            Self::Loop(mistake) => mistake.cause(),
            Self::SelfCount => Cause::SelfCount,
            Self::Rule(rule) => Cause::Rule(rule.clone()),
            Self::Misread(how) => Cause::Reading(how.kind()),
            Self::StartsFrom(_) => Cause::Reading(Misreading::Other),
            Self::Turned(turn) if turn.swap_axes => Cause::Transposed,
            Self::Turned(turn) => Cause::Mirrored { across: turn.flip_x, down: turn.flip_y },
            Self::Shifted(by) => Cause::Shifted(by.clone()),
        }
    }
}

/// A program with one mistake, part of the way through its run.
pub struct Run<'a> {
    mistake: &'a Mistake,
    /// The size of the field that it was given.
    size: Option<Size>,
    world: World,
    done: u64,
}

impl<'a> Run<'a> {
    pub fn new(mistake: &'a Mistake, start: &World, control: &Control) -> Result<Self, Halt> {
        let mut world = start.clone();
        match (mistake, start.space.field(), start.rule.two_state().map(|rule| rule.form())) {
            (Mistake::OtherBorder, Some(Field { size, .. }), _) => {
                let border =
                    if start.space.topology().has_seams() { Border::Dead } else { Border::Wrap };
                world.space = Space::Field(Field { size, border });
            }
            (Mistake::Open, ..) => world.space = Space::Open,
            (Mistake::SelfCount, _, Some(Form::LifeLike(counts))) => {
                // A live cell that counts itself survives with one neighbour fewer.
                world.rule =
                    TwoState::life_like(counts.with_survival(|count| counts.survives(count + 1)))
                        .into();
            }
            (Mistake::Rule(rule), ..) => world.rule = rule.clone(),
            (Mistake::Misread(how), Some(field), _) => {
                world = how.applied_to(start, field, control)?
            }
            (Mistake::StartsFrom(cells), ..) => {
                world = start.with_pattern(cells.clone()).clipped(control)?.0
            }
            _ => {}
        }
        Ok(Self { mistake, size: start.size(), world, done: 0 })
    }

    /// What the program shows after so many generations, which must be no fewer than last time.
    pub fn after(&mut self, generations: u64, stepper: &mut Stepper<'_>) -> Result<World, Halt> {
        let control = stepper.control;
        self.world = match self.mistake {
            Mistake::Loop(mistake) => {
                array::advance(&self.world, *mistake, self.done..generations, control)?
            }
            _ => stepper.advance(&self.world, generations - self.done)?,
        };
        self.done = generations;
        let mut shown = self.world.clone();
        match (self.mistake, self.size) {
            (Mistake::Open, Some(size)) => shown.space = Space::dead(size),
            (Mistake::Shifted(by), _) => shown.pattern = shown.pattern.shifted(by, control)?,
            (Mistake::Turned(turn), size) => {
                let whole = size.map(Size::rect).or(shown.pattern.bounds()).unwrap_or_default();
                let bounds = shown.pattern.bounds().unwrap_or_default();
                let beyond = &whole.last() - &bounds.last();
                let corner = match turn.swap_axes {
                    true => Point::new(bounds.corner.y, bounds.corner.x),
                    false => Point {
                        x: if turn.flip_x { whole.corner.x + beyond.x } else { bounds.corner.x },
                        y: if turn.flip_y { whole.corner.y + beyond.y } else { bounds.corner.y },
                    },
                };
                shown.pattern =
                    shown.pattern.oriented(*turn, control)?.moved_to(&corner, control)?;
                if let Some(size) = size.filter(|_| turn.swap_axes) {
                    shown.space = Space::dead(size.transposed());
                }
            }
            _ => {}
        }
        Ok(shown.clipped(control)?.0)
    }
}
