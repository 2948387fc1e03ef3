//! One cell among its neighbours, and what the rule makes of it.

use num_bigint::BigInt;

use crate::model::cell::{Cell, Colour};
use crate::model::geometry::Point;
use crate::model::rule::{Neighbourhood, Rule};
use crate::model::topology::Extent;
use crate::model::world::World;

#[derive(Debug)]
pub struct Surroundings {
    pub point: Point,
    /// In the order of [`Neighbourhood::OFFSETS`]. None beyond a dead border.
    pub cells: [Option<Cell>; 9],
    pub rule: Rule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Born(Colour),
    Survives(Colour),
    Dies(Colour),
    StaysDead,
}

impl Change {
    /// What becomes of the middle one of nine cells.
    pub fn of(cells: [Cell; 9], rule: &Rule) -> Self {
        let count = |colour| cells.iter().filter(|&&cell| cell == Some(colour)).count();
        let lives = rule.next(Neighbourhood::new(cells.map(|cell| cell.is_some())));
        match (cells[Neighbourhood::MIDDLE], lives) {
            (Some(colour), true) => Self::Survives(colour),
            (Some(colour), false) => Self::Dies(colour),
            (None, true) if count(Colour::White) > count(Colour::Black) => {
                Self::Born(Colour::White)
            }
            (None, true) => Self::Born(Colour::Black),
            (None, false) => Self::StaysDead,
        }
    }

    pub fn next(self) -> Cell {
        match self {
            Self::Born(colour) | Self::Survives(colour) => Some(colour),
            Self::Dies(_) | Self::StaysDead => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Born(_) => "born",
            Self::Survives(_) => "survives",
            Self::Dies(_) => "dies",
            Self::StaysDead => "stays dead",
        }
    }
}

impl Surroundings {
    pub fn of(world: &World, point: Point) -> Self {
        let topology = world.space.topology();
        let locate = |position: BigInt, extent: Extent| match i64::try_from(&position) {
            Ok(near) => extent.locate(near).map(BigInt::from),
            Err(_) => extent.side().is_none().then_some(position),
        };
        let cell = |(dx, dy): (i64, i64)| {
            let x = locate(&point.x + dx, topology.x)?;
            let y = locate(&point.y + dy, topology.y)?;
            Some(world.pattern.cell(&Point { x, y }))
        };
        Self { cells: Neighbourhood::OFFSETS.map(cell), point, rule: world.rule }
    }

    pub fn cell(&self) -> Cell {
        self.cells[Neighbourhood::MIDDLE].flatten()
    }

    pub fn count(&self, colour: Colour) -> usize {
        let all = self.cells.iter().filter(|&&cell| cell == Some(Some(colour))).count();
        all - usize::from(self.cell() == Some(colour))
    }

    pub fn neighbours(&self) -> usize {
        self.count(Colour::Black) + self.count(Colour::White)
    }

    pub fn change(&self) -> Change {
        Change::of(self.cells.map(Option::flatten), &self.rule)
    }
}
