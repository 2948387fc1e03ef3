//! A built-in pattern that follows the editor's cursor until it is placed.

use crate::model::cell::{Cell, Colour, Palette};
use crate::model::geometry::{Point, corners};
use crate::model::pattern::{LiveCell, Pattern};

pub struct Stamp {
    /// Of its cells, unless it has both colours of its own.
    pub colour: Colour,
    name: &'static str,
    cells: Vec<LiveCell>,
    has_both_colours: bool,
    /// Clockwise.
    quarter_turns: u16,
}

impl Stamp {
    pub fn new(name: &'static str, pattern: &Pattern, colour: Colour) -> Self {
        Self {
            colour,
            name,
            cells: pattern.cells(usize::MAX).unwrap_or_default(),
            has_both_colours: pattern.palette() == Palette::Both,
            quarter_turns: 0,
        }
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
        let ((left, top), _) = corners(self.cells.iter().map(|&(spot, _)| spot));
        let placed = |&((x, y), own): &LiveCell| {
            let point = Point::new(&corner.x + (x - left), &corner.y + (y - top));
            (point, Some(if self.has_both_colours { own } else { self.colour }))
        };
        self.cells.iter().map(placed).collect()
    }

    pub fn command(&self, corner: &Point) -> String {
        let mut command = format!("place {} {} {}", self.name, corner.x, corner.y);
        if !self.has_both_colours {
            command += &format!(" {}", self.colour);
        }
        if self.quarter_turns > 0 {
            command += &format!(" rotate {}", 90 * self.quarter_turns);
        }
        command
    }
}
