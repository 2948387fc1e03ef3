//! Groups cells that lie near each other.

use hashbrown::HashMap;

use crate::geometry::Space;

pub type Spot = (i64, i64);

/// Disjoint sets of the numbers from 0.
pub struct Sets(Vec<usize>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Says whether the two were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}

/// Measures across the seams of a torus, and plainly elsewhere.
#[derive(Clone, Copy)]
pub struct Metric(Option<Spot>);

impl Metric {
    pub fn of(space: Space) -> Self {
        Self(space.torus().map(|size| (size.width.into(), size.height.into())))
    }

    pub fn wrap(self, (x, y): Spot) -> Spot {
        self.0.map_or((x, y), |(width, height)| (x.rem_euclid(width), y.rem_euclid(height)))
    }

    /// The shortest way from one cell to another.
    pub fn offset(self, from: Spot, to: Spot) -> Spot {
        let (x, y) = (to.0 - from.0, to.1 - from.1);
        let shortest = |n: i64, side: i64| (n + side / 2).rem_euclid(side) - side / 2;
        self.0.map_or((x, y), |(width, height)| (shortest(x, width), shortest(y, height)))
    }
}

/// The groups in which each cell is within `reach`, across and down, of another. A group that
/// lies over a seam of a torus comes out whole, with coordinates beyond the field.
pub fn clusters(
    cells: impl IntoIterator<Item = Spot>,
    reach: i64,
    metric: Metric,
) -> Vec<Vec<Spot>> {
    let cells: Vec<Spot> = cells.into_iter().collect();
    // Buckets as wide as a neighbourhood, so that one touches at most two each way, and one more
    // where the seam of a torus leaves a narrow one.
    let side = 2 * reach + 1;
    let bucket = |(x, y): Spot| (x.div_euclid(side), y.div_euclid(side));
    let mut waiting: HashMap<Spot, Vec<Spot>> = HashMap::new();
    cells.iter().for_each(|&cell| waiting.entry(bucket(cell)).or_default().push(cell));

    let (mut groups, mut around) = (Vec::new(), Vec::new());
    for &first in &cells {
        if !waiting.get(&bucket(first)).is_some_and(|left| left.contains(&first)) {
            continue;
        }
        let (mut group, mut from, mut next) = (Vec::new(), first, 1);
        waiting.entry(bucket(first)).or_default().retain(|&cell| cell != first);
        group.push(first);
        loop {
            let ends = |middle: i64, period: Option<i64>| {
                let seam = period
                    .map(|period| (middle + reach).div_euclid(period) * period)
                    .filter(|&seam| seam > middle - reach);
                [middle - reach, middle + reach]
                    .into_iter()
                    .chain(seam.into_iter().flat_map(|seam| [seam - 1, seam]))
            };
            let (width, height) = metric.0.unzip();
            around.clear();
            around.extend(
                ends(from.0, width)
                    .flat_map(|x| ends(from.1, height).map(move |y| bucket(metric.wrap((x, y))))),
            );
            around.dedup();
            for slot in &around {
                let Some(left) = waiting.get_mut(slot) else { continue };
                left.retain(|&cell| {
                    let (dx, dy) = metric.offset(from, cell);
                    let is_near = dx.abs().max(dy.abs()) <= reach;
                    group.extend(is_near.then_some((from.0 + dx, from.1 + dy)));
                    !is_near
                });
            }
            let Some(&cell) = group.get(next) else { break };
            (from, next) = (cell, next + 1);
        }
        groups.push(group);
    }
    groups
}

/// The least and the greatest coordinates of some cells.
pub fn corners(cells: impl IntoIterator<Item = Spot>) -> (Spot, Spot) {
    let widen = |(low, high): (Spot, Spot), (x, y): Spot| {
        ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
    };
    cells.into_iter().fold(((i64::MAX, i64::MAX), (i64::MIN, i64::MIN)), widen)
}

/// The cells in order and moved to touch both axes, and where their corner was.
pub fn normalised(cells: &[Spot]) -> (Vec<Spot>, Spot) {
    let (corner, _) = corners(cells.iter().copied());
    let mut shape: Vec<_> = cells.iter().map(|(x, y)| (x - corner.0, y - corner.1)).collect();
    shape.sort_unstable();
    (shape, corner)
}
