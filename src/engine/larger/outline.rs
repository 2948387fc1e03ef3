//! Describes a neighbourhood by the straight edges of its outline. The cost of counting its cells
//! then depends on the number of edges, and not on their length.
//!
//! Let `before(x, y)` count the cells of row `y` to the left of column `x`. One row of the area
//! holds `before` at its right end minus `before` at its left end. So the area holds the sum of
//! `before` down its right side minus the sum down its left. Given running totals of `before` along
//! every line of some slope, the sum down an edge of that slope is the difference of two totals.

use crate::model::geometry::Spot;
use crate::model::rule::Area;

/// An edge adds the total at `plus` and subtracts that at `minus`, both relative to the centre.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// How many columns the edge moves right for each row down: -1, 0 or 1.
    pub slope: i64,
    pub plus: Spot,
    pub minus: Spot,
}

/// A checkerboard has the outline of the whole square.
pub fn edges(area: Area, range: u32) -> Vec<Edge> {
    let rows = -i64::from(range)..=range.into();
    let right = Vec::from_iter(rows.clone().map(|y| (area.columns(range, y).end() + 1, y)));
    let left = Vec::from_iter(rows.map(|y| (*area.columns(range, y).start(), y)));
    let taken_away = |Edge { slope, plus, minus }| Edge { slope, plus: minus, minus: plus };
    side(&right).into_iter().chain(side(&left).into_iter().map(taken_away)).collect()
}

fn side(mut places: &[Spot]) -> Vec<Edge> {
    let mut edges = Vec::new();
    while let [(x, y), rest @ ..] = places {
        let slope = rest.first().map(|next| next.0 - x).filter(|way| way.abs() <= 1).unwrap_or(0);
        let length = places.iter().take_while(|place| place.0 - x == slope * (place.1 - y)).count();
        edges.push(Edge { slope, plus: places[length - 1], minus: (x - slope, y - 1) });
        places = &places[length..];
    }
    edges
}
