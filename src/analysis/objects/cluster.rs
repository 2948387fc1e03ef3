//! Groups cells that lie near each other, by a flood fill that takes them out of a bitmap.

use hashbrown::HashMap;

use crate::base::bits::{BLANK, Bitmap, low_bits, set_bits};
use crate::base::control::{Control, Halt};
use crate::model::geometry::Spot;
use crate::model::pattern::leaf::{LEAF_LEVEL, LEAF_SIDE};
use crate::model::pattern::{Pattern, PlacedLeaf};
use crate::model::topology::{Extent, Topology};

/// Cells this near, across and down, share a neighbour. Any further apart cannot affect each other.
pub const NEIGHBOURLY: i64 = 2;

/// The groups in which each cell is within `reach`, across and down, of another. A group that
/// lies over a seam of a torus comes out whole, with coordinates beyond the field.
pub fn clusters(
    pattern: &Pattern,
    reach: i64,
    topology: Topology,
    control: &Control,
) -> Result<Vec<Vec<Spot>>, Halt> {
    let leaves = pattern.leaves();
    let mut unvisited = Unvisited::new(&leaves, topology);
    let mut budget = control.budget();
    let mut groups = Vec::new();
    for leaf in &leaves {
        while let Some(first) = unvisited.take_any(leaf) {
            let mut group = vec![first];
            let mut visited = 0;
            while let Some(&cell) = group.get(visited) {
                budget.spend(size_of::<Spot>())?;
                unvisited.take_around(cell, reach, &mut group);
                visited += 1;
            }
            groups.push(group);
        }
    }
    Ok(groups)
}

/// The cells that are in no group yet, by the coordinates of their leaves.
struct Unvisited {
    leaves: HashMap<Spot, Bitmap>,
    topology: Topology,
}

/// Some columns or rows that lie in one leaf.
struct Stretch {
    /// The first of them, as the cluster counts it.
    start: i64,
    leaf: i64,
    /// The first of them within the leaf.
    offset: usize,
    length: usize,
}

impl Unvisited {
    fn new(leaves: &[PlacedLeaf<'_>], topology: Topology) -> Self {
        let leaves = leaves.iter().map(|placed| (slot(placed), placed.leaf.live)).collect();
        Self { leaves, topology }
    }

    fn take_any(&mut self, leaf: &PlacedLeaf<'_>) -> Option<Spot> {
        let rows = self.leaves.get_mut(&slot(leaf))?;
        let y = rows.iter().position(|&row| row != 0)?;
        let x = rows[y].trailing_zeros();
        rows[y] &= !(1 << x);
        Some((leaf.x + i64::from(x), leaf.y + y as i64))
    }

    fn take_around(&mut self, (x, y): Spot, reach: i64, group: &mut Vec<Spot>) {
        for rows in stretches(y, reach, self.topology.y) {
            for columns in stretches(x, reach, self.topology.x) {
                self.take_block(&columns, &rows, group);
            }
        }
    }

    fn take_block(&mut self, columns: &Stretch, rows: &Stretch, group: &mut Vec<Spot>) {
        let slot = (columns.leaf, rows.leaf);
        let Some(leaf) = self.leaves.get_mut(&slot) else { return };
        let mask = low_bits(columns.length) << columns.offset;
        let found_before = group.len();
        for (y, row) in (rows.start..).zip(&mut leaf[rows.offset..][..rows.length]) {
            let found = (*row & mask) >> columns.offset;
            group.extend(set_bits(found).map(|column| (columns.start + column as i64, y)));
            *row &= !mask;
        }
        // A long reach would search an emptied leaf again for every cell near it.
        if rows.length > LEAF_SIDE / 4 && group.len() > found_before && *leaf == BLANK {
            self.leaves.remove(&slot);
        }
    }
}

fn slot(leaf: &PlacedLeaf<'_>) -> Spot {
    (leaf.x >> LEAF_LEVEL, leaf.y >> LEAF_LEVEL)
}

/// The columns or rows within `reach` of `middle`, cut where a leaf ends or a seam runs.
fn stretches(middle: i64, reach: i64, extent: Extent) -> impl Iterator<Item = Stretch> {
    let side = match extent {
        Extent::Wrapped(side) => Some(i64::from(side)),
        Extent::Unbounded | Extent::Bounded(_) => None,
    };
    // No cell is to be found the long way round.
    let reach = side.map_or(reach, |side| reach.min(side / 2));
    let end = middle + reach + 1;
    let mut next = middle - reach;
    std::iter::from_fn(move || {
        let start = (next < end).then_some(next)?;
        let position = side.map_or(start, |side| start.rem_euclid(side));
        let offset = position.rem_euclid(LEAF_SIDE as i64);
        let to_seam = side.map_or(i64::MAX, |side| side - position);
        let length = (end - start).min(LEAF_SIDE as i64 - offset).min(to_seam);
        next += length;
        let leaf = position >> LEAF_LEVEL;
        Some(Stretch { start, leaf, offset: offset as usize, length: length as usize })
    })
}
