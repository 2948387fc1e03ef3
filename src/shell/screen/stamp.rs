//! A pattern that follows the editor's cursor until it is placed.

use crate::model::cell::{Cell, Colour, Palette};
use crate::model::geometry::{Point, Spot, corners};
use crate::model::pattern::{LiveCell, Pattern};

pub struct Stamp {
    /// Of all its cells; none if they keep their own.
    pub colour: Option<Colour>,
    /// Whether it stays in the hand after it is placed.
    pub is_reusable: bool,
    name: &'static str,
    cells: Vec<LiveCell>,
    /// Clockwise.
    quarter_turns: u16,
}

impl Stamp {
    pub fn new(name: &'static str, pattern: &Pattern, colour: Colour) -> Self {
        let cells = pattern.cells(usize::MAX).unwrap_or_default();
        let colour = Some(colour).filter(|_| pattern.palette() != Palette::Both);
        Self { colour, ..Self::of_cells(name, cells, false) }
    }

    pub fn of_cells(name: &'static str, cells: Vec<LiveCell>, is_reusable: bool) -> Self {
        Self { colour: None, is_reusable, name, cells, quarter_turns: 0 }
    }

    /// The top left of its cells.
    pub fn corner(&self) -> Spot {
        corners(self.cells.iter().map(|&(spot, _)| spot)).0
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    pub fn turn(&mut self) {
        self.quarter_turns = (self.quarter_turns + 1) % 4;
        for ((x, y), _) in &mut self.cells {
            (*x, *y) = (-*y, *x);
        }
    }

    /// Where its cells would go, with their top left at `corner`.
    pub fn cells(&self, corner: &Point) -> Vec<(Point, Cell)> {
        let (left, top) = self.corner();
        let placed = |&((x, y), own): &LiveCell| {
            let point = Point::new(&corner.x + (x - left), &corner.y + (y - top));
            (point, self.colour.or(Some(own)))
        };
        self.cells.iter().map(placed).collect()
    }

    pub fn command(&self, corner: &Point) -> String {
        let mut command = format!("place {} {} {}", self.name, corner.x, corner.y);
        if let Some(colour) = self.colour {
            command += &format!(" {colour}");
        }
        if self.quarter_turns > 0 {
            command += &format!(" rotate {}", 90 * self.quarter_turns);
        }
        command
    }
}
