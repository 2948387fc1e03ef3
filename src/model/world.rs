//! A world: cells, the space they are in, their rule and their generation.
//!
//! Worlds are values. A copy is cheap, and every change makes a new one, which is why a command
//! that fails changes nothing and why undo is a list of worlds.
//!
//! Invariants: no cell lies outside the field, and both colours are present only under a rule
//! whose births always have a majority.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};

use super::cell::{Cell, Colour, Palette};
use super::geometry::{Point, Rect, Size};
use super::pattern::{Pattern, Recolouring};
use super::rule::Rule;
use super::topology::{Border, Field, Space};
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
    /// Whether the user gave the name, so that it holds whatever is built next.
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
    /// With no text it is removed, and so are all the comments.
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

    /// What holds once cells have been added or removed, if that is anything else: a name and an
    /// author from a file are only a credit.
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

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("two colours need a majority at every birth, but under {rule} {parents} parents can tie")]
pub struct ColourTieError {
    rule: Rule,
    parents: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{},{} is outside the {size} field: x runs from 0 to {} and y from 0 to {}",
    brief(&.point.x), brief(&.point.y), .size.width - 1, .size.height - 1)]
pub struct OffFieldError {
    point: Point,
    size: Size,
}

impl World {
    /// The number of generations since generation 0.
    pub fn generation(&self) -> &BigUint {
        &self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        self.pattern.population()
    }

    /// The number of live cells of one colour.
    pub fn count(&self, colour: Colour) -> BigUint {
        self.pattern.count(colour)
    }

    /// The colour of the cell in column `x` and row `y`, or `None` if it is dead.
    pub fn cell(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> Cell {
        self.pattern.cell(&Point::new(x, y))
    }

    pub(crate) fn empty(space: Space) -> Self {
        let (pattern, about) = Default::default();
        Self { pattern, space, rule: Rule::LIFE, generation: BigUint::ZERO, about }
    }

    pub(crate) fn with_pattern(&self, pattern: Pattern) -> Self {
        Self { pattern, ..self.clone() }
    }

    /// The same world with every cell black.
    pub(crate) fn shape(&self, control: &Control) -> Result<Self, Halt> {
        Ok(self.with_pattern(self.pattern.recoloured(Recolouring::To(Colour::Black), control)?))
    }

    /// The same world with its cells moved, and round the edges where they join.
    pub(crate) fn moved(&self, by: &Point, control: &Control) -> Result<Self, Halt> {
        Ok(self.with_pattern(match self.space {
            Space::Field(Field { size, border: Border::Wrap }) => {
                self.pattern.rolled(by, size, control)?
            }
            Space::Field(Field { border: Border::Dead, .. }) | Space::Open => {
                self.pattern.shifted(by, control)?
            }
        }))
    }

    /// None means that no edge limits the cells.
    pub(crate) fn size(&self) -> Option<Size> {
        self.space.field().map(|field| field.size)
    }

    /// The field, or on the open plane the bounds of the cells if there are any.
    pub(crate) fn extent(&self) -> Option<Rect> {
        self.size().map(Size::rect).or_else(|| self.pattern.bounds())
    }

    /// The same cells by the origin, and how far they came, if they are far off but close together.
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
        Ok(Some((
            self.with_pattern(self.pattern.moved_to(&Point::default(), control)?),
            bounds.corner,
        )))
    }

    pub(crate) fn check_on_field(&self, point: &Point) -> Result<(), OffFieldError> {
        match self.size() {
            Some(size) if !size.rect().contains(point) => {
                Err(OffFieldError { point: point.clone(), size })
            }
            _ => Ok(()),
        }
    }

    /// Checks the invariant about colours.
    pub(crate) fn playable(self) -> Result<Self, ColourTieError> {
        if self.pattern.palette() == Palette::Both
            && let Some(parents) = self.rule.even_birth()
        {
            return Err(ColourTieError { rule: self.rule, parents });
        }
        Ok(self)
    }

    /// Whether both invariants hold.
    pub(crate) fn is_sound(&self) -> bool {
        let is_inside = match (self.size(), self.pattern.bounds()) {
            (Some(size), Some(bounds)) => size.rect().encloses(&bounds),
            _ => true,
        };
        is_inside && self.clone().playable().is_ok()
    }

    /// Drops the cells outside the field, and counts them.
    pub(crate) fn clipped(self, control: &Control) -> Result<(Self, BigUint), Halt> {
        let Some(size) = self.size() else { return Ok((self, BigUint::ZERO)) };
        let pattern = self.pattern.cropped(&size.rect(), control)?;
        let dropped = self.population() - pattern.population();
        Ok((Self { pattern, ..self }, dropped))
    }
}
