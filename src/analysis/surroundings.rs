//! One cell among its neighbours, and what the rule makes of it.

use crate::model::cell::{Cell, Colour};
use crate::model::geometry::Point;
use crate::model::rule::{Neighbourhood, Reach, Table, TwoState};
use crate::model::world::World;

#[derive(Debug)]
pub struct Surroundings {
    pub point: Point,
    /// In the order of [`Neighbourhood::OFFSETS`]. None beyond a dead border.
    pub cells: [Option<Cell>; 9],
    pub rule: TwoState,
    /// The rule's table or, for a B0 rule, the table that emulates it in this generation.
    pub table: Table,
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
    pub fn of(cells: [Cell; 9], table: &Table, reach: Reach) -> Self {
        let count =
            |colour| Neighbourhood::new(cells.map(|cell| cell == Some(colour))).count(reach);
        let lives = table.next(Neighbourhood::new(cells.map(|cell| cell.is_some())));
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
    /// `rule` and `table` must be the world's. The caller keeps them, as B0 tables are slow to
    /// build.
    pub fn of(world: &World, rule: TwoState, table: Table, point: Point) -> Self {
        let topology = world.space.topology();
        // On an unbounded axis the coordinate may not fit an i64, so work relative to the cell.
        let far = world.space.endless_part(&point);
        let (x, y) = (&point - &far).small().unwrap_or_default();
        let cell = |(dx, dy): (i64, i64)| {
            let (x, y) = topology.locate((x + dx, y + dy))?;
            Some(world.pattern.cell(&Point::new(&far.x + x, &far.y + y)))
        };
        Self { cells: Neighbourhood::OFFSETS.map(cell), point, rule, table }
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        Neighbourhood::new(self.cells.map(|cell| cell.flatten().is_some()))
    }

    pub fn cell(&self) -> Cell {
        self.cells[Neighbourhood::MIDDLE].flatten()
    }

    pub fn count(&self, colour: Colour) -> usize {
        Neighbourhood::new(self.cells.map(|cell| cell == Some(Some(colour))))
            .count(self.rule.reach())
    }

    pub fn neighbours(&self) -> usize {
        self.count(Colour::Black) + self.count(Colour::White)
    }

    pub fn change(&self) -> Change {
        Change::of(self.cells.map(Option::flatten), &self.table, self.rule.reach())
    }
}
