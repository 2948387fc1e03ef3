//! An area as the straight edges of its outline, from which its cells can be counted at a cost that
//! goes by the number of edges and not by their length.
//!
//! Let `before(x, y)` be the cells of row `y` that are left of column `x`. A row of the area has
//! `before` at its right end less `before` at its left. So the area has the sum of `before` down
//! its right side, less that down its left. If `before` is kept added up along every line of some
//! slope, the sum down an edge of that slope is the difference of two such totals.

use crate::model::geometry::Spot;
use crate::model::rule::Area;

/// The total at `plus`, less the total at `minus`. Both are seen from the middle of the area.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// The columns that its line goes right for each row down: -1, 0 or 1.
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
