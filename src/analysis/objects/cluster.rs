//! Finds connected components of cells, by a flood fill that removes them from a bitmap.

use std::ops::Range;

use hashbrown::HashMap;

use crate::base::bits::{BLANK, Bitmap, low_bits, set_bits};
use crate::base::control::{Control, Halt};
use crate::model::geometry::Spot;
use crate::model::pattern::leaf::{LEAF_LEVEL, LEAF_SIDE};
use crate::model::pattern::{Pattern, PlacedLeaf};
use crate::model::topology::{Extent, Patch, Topology};

/// Cells within this distance on both axes share a neighbour. Cells further apart cannot interact.
pub const INTERACTION_DISTANCE: i64 = 2;

/// The connected components, where cells within `reach` on both axes are connected. A component
/// that straddles a seam is returned in one piece, with coordinates outside the field.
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
        let topology = self.topology;
        let columns = within_reach(x, reach, topology.x);
        let rows = within_reach(y, reach, topology.y);
        let last = (columns.end - 1, rows.end - 1);
        topology.each_patch::<LEAF_SIDE>((columns.start, rows.start), last, |patch| {
            self.take_patch(&patch, group)
        });
    }

    #[inline]
    fn take_patch(&mut self, patch: &Patch, group: &mut Vec<Spot>) {
        let Some(leaf) = self.leaves.get_mut(&patch.block) else { return };
        let [columns, rows] = patch.in_block();
        let mask = low_bits(columns.len()) << columns.start;
        let found_before = group.len();
        for (y, row) in rows.clone().zip(&mut leaf[rows.clone()]) {
            group.extend(set_bits(*row & mask).map(|x| patch.on_plane(x, y)));
            *row &= !mask;
        }
        // Drop an emptied leaf, or a long reach would scan it again for every nearby cell.
        if rows.len() > LEAF_SIDE / 4 && group.len() > found_before && *leaf == BLANK {
            self.leaves.remove(&patch.block);
        }
    }
}

fn slot(leaf: &PlacedLeaf<'_>) -> Spot {
    (leaf.x >> LEAF_LEVEL, leaf.y >> LEAF_LEVEL)
}

fn within_reach(middle: i64, reach: i64, extent: Extent) -> Range<i64> {
    // Limit the reach to half way round, so that a cell is found at its nearest position.
    let reach = extent.circumference().map_or(reach, |side| reach.min(side / 2));
    middle - reach..middle + reach + 1
}
