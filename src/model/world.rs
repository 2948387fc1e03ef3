//! A world: cells, the space they are in, their rule and their generation.
//!
//! Worlds are values. A copy is cheap, and every change makes a new one, which is why a command
//! that fails changes nothing and why undo is a list of worlds.
//!
//! Invariants: no cell lies outside the field or is in a state that the rule lacks, and both colours
//! are present only under a rule whose births always have a majority.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};

use super::cell::{Cell, Colour, Palette, State};
use super::geometry::{Point, Rect, Size};
use super::pattern::{Pattern, Recolouring};
use super::rule::{Rule, TwoState};
use super::topology::Space;
use crate::base::control::{Control, Halt};
use crate::base::words::{LONGEST_NAME, abridged, brief};

/// Cells, with their grid, rule and generation.
///
/// A world is a value: a clone costs next to nothing, however many cells there are, and shares its
/// memory with the original. A [`Simulator`](crate::Simulator) gives its later generations.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    // Worlds are compared in this order, so what is quick to compare comes first.
    pub(crate) generation: BigUint,
    pub(crate) space: Space,
    pub(crate) rule: Rule,
    pub(crate) pattern: Pattern,
    pub(crate) about: Arc<About>,
}

/// What a file says about its pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
    /// Whether the user set the name, in which case it survives edits to the cells.
    pub is_own_name: bool,
    pub is_own_author: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Name,
    Author,
    Comment,
}

impl About {
    /// About how much memory its comments take.
    pub fn bytes(&self) -> usize {
        /// The size of a `String`, plus the allocator's overhead.
        const OVERHEAD: usize = size_of::<String>() + 24;
        self.comments.iter().map(|text| OVERHEAD + text.len()).sum()
    }

    /// Sets a label or adds a comment. Empty text removes the label, or all the comments.
    pub fn set(&mut self, label: Label, text: String) {
        let text = Some(text).filter(|text| !text.is_empty());
        match (label, text) {
            (Label::Name, name) => {
                self.is_own_name = name.is_some();
                self.name = name;
            }
            (Label::Author, author) => {
                self.is_own_author = author.is_some();
                self.author = author;
            }
            (Label::Comment, Some(comment)) => self.comments.push(comment),
            (Label::Comment, None) => self.comments.clear(),
        }
    }

    /// The labels after the cells are edited: a name and an author from a file become a "Built on"
    /// comment. Returns `None` if nothing changes.
    pub fn built_on(&self) -> Option<Self> {
        let name = self.name.as_deref().filter(|_| !self.is_own_name);
        let author = self.author.as_deref().filter(|_| !self.is_own_author);
        name.or(author)?;
        let brief = |text| abridged(text, LONGEST_NAME);
        let by = author.map(|author| format!(" by {}", brief(author))).unwrap_or_default();
        let mut about = self.clone();
        about.comments.insert(0, format!("Built on {}{by}", brief(name.unwrap_or("a pattern"))));
        about.name.take_if(|_| name.is_some());
        about.author.take_if(|_| author.is_some());
        Some(about)
    }
}

/// Cells that a rule cannot run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnplayableError {
    #[error("two colours need a majority at every birth, but under {rule} {}", match .parents {
        0 => "cells are born with no parents".into(),
        parents => format!("{parents} parents can tie"),
    })]
    ColourTie { rule: TwoState, parents: usize },
    #[error("{} has one colour, which is black", abridged(&.0.to_string(), LONGEST_NAME))]
    White(Rule),
    #[error("{} has no {state}; its states run from 0 to {}",
        abridged(&.rule.to_string(), LONGEST_NAME), .rule.highest_with_white().0)]
    NoSuchState { rule: Rule, state: State },
}

impl UnplayableError {
    pub(crate) fn check_colours(rule: TwoState) -> Result<(), Self> {
        rule.even_birth().map_or(Ok(()), |parents| Err(Self::ColourTie { rule, parents }))
    }

    pub(crate) fn check_state(rule: &Rule, state: State) -> Result<(), Self> {
        match state {
            _ if state <= rule.highest_with_white() => Ok(()),
            State::WHITE => Err(Self::White(rule.clone())),
            _ => Err(Self::NoSuchState { rule: rule.clone(), state }),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{},{} is outside the {}", brief(&.point.x), brief(&.point.y), described(*.space))]
pub struct OffFieldError {
    point: Point,
    space: Space,
}

#[derive(Debug, thiserror::Error)]
pub enum PlaceError {
    #[error(transparent)]
    Halt(#[from] Halt),
    #[error("the pattern would cover {area}, which does not fit the {}", described(*.space))]
    DoesNotFit { area: Box<Rect>, space: Space },
}

fn described(space: Space) -> String {
    match space.sides().map(|side| side.map(|side| side - 1)) {
        [Some(x), Some(y)] => {
            format!("{}x{} field: x runs from 0 to {x} and y from 0 to {y}", x + 1, y + 1)
        }
        [Some(x), None] => format!("{}: x runs from 0 to {x}", space.border_name()),
        [None, y] => format!("{}: y runs from 0 to {}", space.border_name(), y.unwrap_or(0)),
    }
}

impl World {
    /// The number of generations since generation 0.
    pub fn generation(&self) -> &BigUint {
        &self.generation
    }

    /// The number of live cells, which are those in any state but 0. Under a History or a Super
    /// rule they are those in odd states.
    pub fn population(&self) -> BigUint {
        self.pattern.population() - self.marks()
    }

    /// The number of live cells of one colour. Under a rule of more than two states, all are black.
    pub fn count(&self, colour: Colour) -> BigUint {
        match colour {
            _ if !self.rule.has_states() => self.pattern.count(colour),
            Colour::Black => self.population(),
            Colour::White => BigUint::ZERO,
        }
    }

    /// The colour of the cell in column `x` and row `y`, or `None` if it is dead.
    pub fn cell(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> Cell {
        self.rule.colour_of(self.pattern.state(&Point::new(x, y)))
    }

    /// Whether any cell is white. State 2 of a multi-state rule does not count.
    pub(crate) fn has_white(&self) -> bool {
        !self.rule.has_states() && self.pattern.highest() == State::WHITE
    }

    pub(crate) fn has_both_colours(&self) -> bool {
        !self.rule.has_states() && self.pattern.palette() == Palette::Both
    }

    pub(crate) fn empty(space: Space) -> Self {
        let (pattern, about) = Default::default();
        Self { pattern, space, rule: Rule::LIFE, generation: BigUint::ZERO, about }
    }

    pub(crate) fn with_pattern(&self, pattern: Pattern) -> Self {
        Self { pattern, ..self.clone() }
    }

    /// The same world with white cells made black. Colour does not affect which cells live.
    pub(crate) fn shape(&self, control: &Control) -> Result<Self, Halt> {
        if !self.has_white() {
            return Ok(self.clone());
        }
        Ok(self.with_pattern(self.pattern.recoloured(Recolouring::To(Colour::Black), control)?))
    }

    /// The same world with its cells moved, wrapping round the edges of a torus or a tube.
    pub(crate) fn moved(&self, by: &Point, control: &Control) -> Result<Self, Halt> {
        if !self.space.topology().is_round() {
            return Ok(self.with_pattern(self.pattern.shifted(by, control)?));
        }
        let along = self.space.endless_part(by);
        let pattern = self.pattern.shifted(&along, control)?;
        let area =
            self.space.spanned(pattern.bounds().unwrap_or_else(|| Rect::new(along.clone(), 1, 1)));
        Ok(self.with_pattern(pattern.rolled(&(by - &along), &area, control)?))
    }

    /// None unless the world is a field.
    pub(crate) fn size(&self) -> Option<Size> {
        self.space.field().map(|field| field.size)
    }

    /// The field, or else the part of the space that holds the cells. `None` if there are none.
    pub(crate) fn extent(&self) -> Option<Rect> {
        let cells = || Some(self.space.spanned(self.pattern.bounds()?));
        self.size().map(Size::rect).or_else(cells)
    }

    /// Whether both worlds have the same cells and the same B0 phase, and so the same future.
    pub(crate) fn is_in_state_of(&self, other: &Self) -> bool {
        self.is_odd() == other.is_odd() && self.pattern == other.pattern
    }

    /// Whether the second of the two alternating rules that emulate a B0 rule applies next.
    pub(crate) fn is_odd(&self) -> bool {
        self.rule.is_odd_at(&self.generation)
    }

    /// If the pattern is compact but far away, moves it near the origin and returns the offset too.
    pub(crate) fn brought_near(&self, control: &Control) -> Result<Option<(Self, Point)>, Halt> {
        /// Leaves the cells room to grow a hundredfold and still be near.
        const COMPACT_BITS: u64 = 55;
        let is_compact =
            |bounds: &Rect| bounds.width.bits().max(bounds.height.bits()) <= COMPACT_BITS;
        let Some(bounds) =
            (!self.pattern.is_near()).then(|| self.pattern.bounds()).flatten().filter(is_compact)
        else {
            return Ok(None);
        };
        let offset = self.space.endless_part(&bounds.corner);
        let near = self.pattern.shifted(&(&Point::default() - &offset), control)?;
        Ok(Some((self.with_pattern(near), offset)))
    }

    /// `cells` with their top left at `corner`, if the space holds them there.
    pub(crate) fn fitted(
        &self,
        cells: &Pattern,
        corner: Point,
        control: &Control,
    ) -> Result<Pattern, PlaceError> {
        let Some(bounds) = cells.bounds() else { return Ok(Pattern::default()) };
        let area = Rect { corner, ..bounds };
        if !self.space.encloses(&area) {
            return Err(PlaceError::DoesNotFit { area: Box::new(area), space: self.space });
        }
        Ok(cells.moved_to(&area.corner, control)?)
    }

    /// Moves the cells. They wrap round a torus or a tube, and must stay inside any other field.
    pub(crate) fn shifted(&self, by: &Point, control: &Control) -> Result<Self, PlaceError> {
        if self.space.topology().is_round() {
            return Ok(self.moved(by, control)?);
        }
        let corner = self.pattern.bounds().unwrap_or_default().corner;
        let corner = Point::new(corner.x + &by.x, corner.y + &by.y);
        Ok(self.with_pattern(self.fitted(&self.pattern, corner, control)?))
    }

    pub(crate) fn check_on_field(&self, point: &Point) -> Result<(), OffFieldError> {
        if self.space.encloses(&Rect::new(point.clone(), 1, 1)) {
            return Ok(());
        }
        Err(OffFieldError { point: point.clone(), space: self.space })
    }

    /// Checks the invariants about states and colours.
    pub(crate) fn playable(self) -> Result<Self, UnplayableError> {
        UnplayableError::check_state(&self.rule, self.pattern.highest())?;
        if let Some(rule) = self.rule.two_state().filter(|_| self.has_both_colours()) {
            UnplayableError::check_colours(rule)?;
        }
        Ok(self)
    }

    /// Whether all the invariants hold.
    pub(crate) fn is_valid(&self) -> bool {
        let is_inside = self.pattern.bounds().is_none_or(|bounds| self.space.encloses(&bounds));
        is_inside && self.clone().playable().is_ok()
    }

    /// Drops the cells outside the field, and counts them.
    pub(crate) fn clipped(self, control: &Control) -> Result<(Self, BigUint), Halt> {
        let extent = (!self.space.is_open()).then(|| self.extent()).flatten();
        let Some(extent) = extent else { return Ok((self, BigUint::ZERO)) };
        let pattern = self.pattern.cropped(&extent, control)?;
        let dropped = self.pattern.population() - pattern.population();
        Ok((Self { pattern, ..self }, dropped))
    }
}
