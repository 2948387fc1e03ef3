//! The part of a field that a symmetric pattern can fill, and the order in which it is filled.

use crate::model::geometry::{Axis, Orientation, Size, Spot};
use crate::model::symmetry::{Symmetry, turned_about};

/// A rectangle with its top-left corner at the origin.
pub struct Frame {
    width: i64,
    height: i64,
    pub turns: Vec<Orientation>,
    /// The frame is filled one line at a time along this axis. Each line is perpendicular to it.
    along: Axis,
    is_backwards: bool,
}

impl Frame {
    /// The largest frame in `size` with the symmetry, turned to suit `shift`. None if no turn does.
    pub fn new(size: Size, symmetry: Symmetry, shift: Spot) -> Option<Self> {
        let laid = |way: Orientation| {
            let members = symmetry.group.members().into_iter();
            let turns = Vec::from_iter(members.map(|turn| way.inverse().then(turn).then(way)));
            turns.iter().all(|turn| turn.turn(shift) == shift).then_some((way, turns))
        };
        let (way, turns) =
            [Orientation::default(), Orientation::CLOCKWISE].into_iter().find_map(laid)?;
        let mut sides = [size.width, size.height].map(i64::from);
        if turns.iter().any(|turn| turn.swap_axes) {
            sides = [sides[0].min(sides[1]); 2];
        }
        for (side, is_even) in sides
            .iter_mut()
            .zip(if way.swap_axes { [1, 0] } else { [0, 1] }.map(|n| symmetry.is_even[n]))
        {
            *side -= i64::from(is_even.is_some_and(|is_even| is_even != (*side % 2 == 0)));
        }
        // The cost depends on the independent cells in a line, so choose the axis with fewer.
        let own = |side: i64, mirror| if turns.contains(&mirror) { (side + 1) / 2 } else { side };
        let is_long = own(sides[0], Orientation::FLIP_X) > own(sides[1], Orientation::FLIP_Y);
        // Start at a spaceship's front, where there are the fewest possibilities.
        let (along, way) = if is_long { (Axis::X, shift.0) } else { (Axis::Y, shift.1) };
        Some(Self { width: sides[0], height: sides[1], turns, along, is_backwards: way > 0 })
    }

    pub fn contains(&self, (x, y): Spot) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    pub fn images(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        self.turns
            .iter()
            .map(move |&turn| turned_about(spot, turn, (self.width - 1, self.height - 1)))
    }

    pub fn grown(&self, margin: i64) -> impl Iterator<Item = Spot> {
        (-margin..self.height + margin)
            .flat_map(move |y| (-margin..self.width + margin).map(move |x| (x, y)))
    }

    /// The lines in order. Each runs from its middle outwards or, with a symmetry, from one end.
    pub fn lines(&self) -> impl Iterator<Item = Vec<Spot>> {
        let (count, length) = match self.along {
            Axis::X => (self.width, self.height),
            Axis::Y => (self.height, self.width),
        };
        let outwards =
            move |n: i64| (length - 1) / 2 + if n % 2 == 0 { -n / 2 } else { (n + 1) / 2 };
        let place = move |n| if self.turns.len() == 1 { outwards(n) } else { n };
        (0..count).map(move |line| {
            let line = if self.is_backwards { count - 1 - line } else { line };
            Vec::from_iter(
                (0..length)
                    .map(place)
                    .map(|n| if self.along == Axis::X { (line, n) } else { (n, line) }),
            )
        })
    }

    /// Whether a pattern keeps its symmetry when it is shifted along the search axis.
    pub fn slides(&self) -> bool {
        let way = if self.along == Axis::X { (1, 0) } else { (0, 1) };
        self.turns.iter().all(|turn| turn.turn(way) == way)
    }
}
