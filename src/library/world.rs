//! Building a world, and looking at its cells.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use num_bigint::BigInt;

use super::error::{Cause, Error};
use super::grid::Grid;
use crate::base::limits;
use crate::base::words::is_control;
use crate::format::rule_file;
use crate::model::cell::{Colour, State};
use crate::model::geometry::{Point, Rect};
use crate::model::rule;
use crate::model::topology::Space;
use crate::model::world::{Label, UnplayableError, World};

/// How cells are born and survive. Parse one from text such as `B36/S23`, `345/2/4` or
/// `WireWorld`, or read one with [`Simulator::add_rule`](crate::Simulator::add_rule). The default
/// is Life.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule(pub(super) rule::Rule);

impl Rule {
    /// The number of its states, from 2 to 256. White does not count as one.
    pub fn states(&self) -> usize {
        self.0.highest().index() + 1
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self(rule::Rule::LIFE)
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(spelling: &str) -> Result<Self, Error> {
        let built_in = rule_file::built_in(spelling.trim()).map(rule::Rule::File);
        built_in.map_or_else(|| spelling.parse(), Ok).map(Self).map_err(Error::new)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A live cell and its coordinates.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LiveCell {
    /// The column, which grows rightwards.
    pub x: BigInt,
    /// The row, which grows downwards.
    pub y: BigInt,
    /// Black, unless the world has white cells.
    pub colour: Colour,
    /// The state number, from 1 up. Black is 1 and white is 2.
    pub state: u8,
}

/// The empty plane, under Life.
impl Default for World {
    fn default() -> Self {
        Self::empty(Space::Open)
    }
}

impl World {
    /// An empty world at generation 0.
    ///
    /// # Errors
    ///
    /// [`OutOfRange`](crate::ErrorKind::OutOfRange) unless each side is from 1 to 65,536.
    pub fn new(grid: Grid, rule: Rule) -> Result<Self, Error> {
        Ok(Self { rule: rule.0, ..Self::empty(grid.space()?) })
    }

    /// The space that the cells are in.
    pub fn grid(&self) -> Grid {
        Grid::of(self.space)
    }

    /// What the pattern is called, if its file said so.
    pub fn name(&self) -> Option<&str> {
        self.about.name.as_deref()
    }

    /// Who found or built the pattern.
    pub fn author(&self) -> Option<&str> {
        self.about.author.as_deref()
    }

    /// The other comments from the pattern's file, one per line.
    pub fn comments(&self) -> &[String] {
        &self.about.comments
    }

    /// Names the pattern, or with `""` takes its name away. A line break becomes a space.
    pub fn set_name(&mut self, name: &str) {
        Arc::make_mut(&mut self.about).set(Label::Name, name.replace(is_control, " "));
    }

    /// As [`Self::set_name`], for the author.
    pub fn set_author(&mut self, author: &str) {
        Arc::make_mut(&mut self.about).set(Label::Author, author.replace(is_control, " "));
    }

    /// Changes the rule and keeps the cells.
    ///
    /// # Errors
    ///
    /// As [`Self::set_state`], if a cell has a state or colour that the new rule does not allow.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        if self.rule.has_states() && !rule.0.has_states() && self.pattern.highest() > State::BLACK {
            // Otherwise cells in state 2 would silently become white.
            let state = self.pattern.highest();
            return Err(Error::new(UnplayableError::NoSuchState { rule: rule.0, state }));
        }
        *self = Self { rule: rule.0, ..self.clone() }.playable().map_err(Error::new)?;
        Ok(())
    }

    /// The rule that the cells follow.
    pub fn rule(&self) -> Rule {
        Rule(self.rule.clone())
    }

    /// Gives the cell in column `x` and row `y` a colour, or kills it with `None`. Clones of the
    /// world are not affected.
    ///
    /// # Errors
    ///
    /// [`OutOfRange`](crate::ErrorKind::OutOfRange) for a cell outside the field or past 2^4096,
    /// and [`ColourTie`](crate::ErrorKind::ColourTie) if the rule cannot have two colours.
    pub fn set_cell(
        &mut self,
        x: impl Into<BigInt>,
        y: impl Into<BigInt>,
        cell: Option<Colour>,
    ) -> Result<(), Error> {
        self.set_state(x, y, State::from(cell).0)
    }

    /// The state of the cell in column `x` and row `y`. Dead is 0, black is 1 and white is 2.
    pub fn state(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> u8 {
        self.pattern.state(&Point::new(x, y)).0
    }

    /// As [`Self::set_cell`], for any state.
    ///
    /// # Errors
    ///
    /// Also [`OutOfRange`](crate::ErrorKind::OutOfRange) for a state that the rule lacks.
    pub fn set_state(
        &mut self,
        x: impl Into<BigInt>,
        y: impl Into<BigInt>,
        state: u8,
    ) -> Result<(), Error> {
        let point = Point::new(x, y);
        if !limits::allows(point.x.magnitude()) || !limits::allows(point.y.magnitude()) {
            return Err(Error::new(Cause::Coordinate));
        }
        self.check_on_field(&point).map_err(Error::new)?;
        let changed = self.with_pattern(self.pattern.with_cell(&point, State(state)));
        *self = changed.playable().map_err(Error::new)?;
        Ok(())
    }

    /// The bounding box of the live cells as (columns, rows), or `None` if the world is empty.
    pub fn bounds(&self) -> Option<(Range<BigInt>, Range<BigInt>)> {
        let Rect { corner: Point { x, y }, width, height } = self.live_bounds()?;
        Some((x.clone()..x + width, y.clone()..y + height))
    }

    /// The live cells in some columns and rows, in no particular order.
    ///
    /// The iterator is lazy, so the rectangle and the world may be of any size.
    pub fn cells_in<X: Into<BigInt>, Y: Into<BigInt>>(
        &self,
        columns: Range<X>,
        rows: Range<Y>,
    ) -> impl Iterator<Item = LiveCell> + use<X, Y> {
        let corner = Point::new(columns.start, rows.start);
        let size = &Point::new(columns.end, rows.end) - &corner;
        let cells = self.pattern.cells_in(Rect::new(corner, size.x, size.y));
        let rule = self.rule.clone();
        cells.filter_map(move |(Point { x, y }, state)| {
            Some(LiveCell { x, y, colour: rule.colour_of(state)?, state: state.0 })
        })
    }
}
