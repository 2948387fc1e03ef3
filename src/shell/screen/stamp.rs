//! A pattern that follows the editor's cursor until it is placed.

use crate::language::{Command, Placement};
use crate::model::cell::{Colour, State};
use crate::model::geometry::{Orientation, Point, Spot, corners};
use crate::model::pattern::{LiveCell, Pattern};

pub struct Stamp {
    /// The colour for all its cells, or `None` if they keep their own.
    pub colour: Option<Colour>,
    /// Whether the stamp remains the current tool after it is placed.
    pub is_reusable: bool,
    name: &'static str,
    cells: Vec<LiveCell>,
    orientation: Orientation,
}

impl Stamp {
    pub fn new(name: &'static str, pattern: &Pattern, colour: Option<Colour>) -> Self {
        let cells = pattern.cells(usize::MAX).unwrap_or_default();
        let colour = colour.filter(|_| pattern.highest() == State::BLACK);
        Self { colour, ..Self::of_cells(name, cells, false) }
    }

    pub fn of_cells(name: &'static str, cells: Vec<LiveCell>, is_reusable: bool) -> Self {
        Self { colour: None, is_reusable, name, cells, orientation: Orientation::default() }
    }

    /// The top left of its cells.
    pub fn corner(&self) -> Spot {
        corners(self.cells.iter().map(|&(spot, _)| spot)).0
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    pub fn orient(&mut self, next: Orientation) {
        self.orientation = self.orientation.then(next);
        self.cells.iter_mut().for_each(|(spot, _)| *spot = next.apply(*spot));
    }

    /// Where its cells would go, with their top left at `corner`.
    pub fn cells(&self, corner: &Point) -> Vec<(Point, State)> {
        let (left, top) = self.corner();
        let placed = |&((x, y), own): &LiveCell| {
            let point = Point::new(&corner.x + (x - left), &corner.y + (y - top));
            (point, self.colour.map_or(own, State::from))
        };
        self.cells.iter().map(placed).collect()
    }

    pub fn command(&self, corner: &Point) -> Command {
        let Self { name, colour, orientation, .. } = *self;
        let corner = Some(corner.clone());
        Command::Place(Placement {
            name: name.into(),
            corner,
            colour,
            orientation,
            ..Placement::default()
        })
    }
}
