//! Building a world, and looking at its cells.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use num_bigint::BigInt;

use super::error::{Cause, Error};
use crate::base::limits;
use crate::format::rule_file;
use crate::model::cell::{Colour, State};
use crate::model::geometry::{Point, Rect, Size};
use crate::model::rule;
use crate::model::topology::{Border, Field, Space};
use crate::model::world::World;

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

/// The space that a world's cells are in. A field's top-left cell is (0, 0).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grid {
    /// No edges at all.
    #[default]
    Plane,
    /// A field with nothing alive beyond its edges.
    Field {
        /// The number of columns.
        width: u32,
        /// The number of rows.
        height: u32,
    },
    /// A field whose opposite edges join.
    Torus {
        /// The number of columns.
        width: u32,
        /// The number of rows.
        height: u32,
    },
    /// Any grid, as Golly writes it after a rule and a colon: `T0,20` is a tube, and `K30*,20` a
    /// Klein bottle. [`World::grid`] gives this only for those that have no other variant.
    Suffix(String),
}

/// A live cell and its place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LiveCell {
    /// The column, which grows rightwards.
    pub x: BigInt,
    /// The row, which grows downwards.
    pub y: BigInt,
    /// Black, unless the world has white cells.
    pub colour: Colour,
    /// From 1 up. Black is 1 and white is 2.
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
    /// [`OutOfRange`](crate::ErrorKind::OutOfRange) unless a field's sides are from 1 to 65,536,
    /// and [`Malformed`](crate::ErrorKind::Malformed) for a suffix that is no grid.
    pub fn new(grid: Grid, rule: Rule) -> Result<Self, Error> {
        let field = |width: u32, height: u32, border| match Size::checked(&width, &height) {
            Some(size) => Ok(Space::Field(Field { size, border })),
            None => Err(Error::new(Cause::FieldSize)),
        };
        let space = match grid {
            Grid::Plane => Space::Open,
            Grid::Field { width, height } => field(width, height, Border::Dead)?,
            Grid::Torus { width, height } => field(width, height, Border::Wrap)?,
            Grid::Suffix(suffix) => {
                suffix.parse().map_err(|error| Error::new(Cause::Grid(error)))?
            }
        };
        Ok(Self { rule: rule.0, ..Self::empty(space) })
    }

    /// The space that the cells are in.
    pub fn grid(&self) -> Grid {
        match self.space {
            Space::Open => Grid::Plane,
            Space::Field(Field { size: Size { width, height }, border }) => match border {
                Border::Dead => Grid::Field { width, height },
                Border::Wrap => Grid::Torus { width, height },
                Border::Twisted(_) => Grid::Suffix(self.space.suffix()),
            },
            Space::Band(_) => Grid::Suffix(self.space.suffix()),
        }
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

    /// The least columns and rows that hold every live cell, or `None` if there are none.
    pub fn bounds(&self) -> Option<(Range<BigInt>, Range<BigInt>)> {
        let Rect { corner: Point { x, y }, width, height } = self.live_bounds()?;
        Some((x.clone()..x + width, y.clone()..y + height))
    }

    /// The live cells in some columns and rows, in no particular order.
    ///
    /// They are found as they are asked for, so the rectangle and the world may be of any size.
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
