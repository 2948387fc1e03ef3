//! Steps any rule file through its decision tree, one cell at a time. After the first generation
//! only cells next to a change are evaluated, and typical patterns have few of those.

use super::Stride;
use crate::base::bits::{BLANK, Bitmap, as_bytes, low_bits, lowest_bits, set_bits};
use crate::model::cell::State;
use crate::model::pattern::leaf::LEAF_SIDE as SIDE;
use crate::model::rule::Tree;

/// A state for each cell, row by row.
pub type Cells = [u8; SIDE * SIDE];

pub fn step(tree: &Tree, layers: &mut [Bitmap], stride: Stride<'_>) {
    if tree.cells == Tree::MOORE {
        step_by::<true>(tree, layers, stride);
    } else {
        step_by::<false>(tree, layers, stride);
    }
}

fn step_by<const HAS_CORNERS: bool>(tree: &Tree, layers: &mut [Bitmap], stride: Stride<'_>) {
    // Two buffers alternate. A changed cell is always re-evaluated, so no stale value survives.
    let [mut cells, mut next] = [unpacked(layers); 2];
    let (mut cells, mut next) = (&mut cells, &mut next);
    // Empty space stays empty, so the first generation treats the live cells as the changes.
    let mut changed = layers[0];
    for left in (0..stride.generations).rev() {
        // Cells nearer the edge cannot affect the wanted cells in the generations that are left.
        let edge = stride.margin - left;
        let before = std::mem::replace(&mut changed, BLANK);
        for y in edge..SIDE - edge {
            let column = before[y - 1] | before[y] | before[y + 1];
            let spreading = if HAS_CORNERS { column } else { before[y] };
            let allowed = stride.inside.map_or(u64::MAX, |inside| inside[y]);
            let wanted = low_bits(SIDE - 2 * edge) << edge & allowed;
            let mut changes = 0;
            for x in set_bits((column | spreading << 1 | spreading >> 1) & wanted) {
                let at = y * SIDE + x;
                let state = fate::<HAS_CORNERS>(tree, cells, at);
                next[at] = state;
                changes |= u64::from(state != cells[at]) << x;
            }
            changed[y] = changes;
        }
        std::mem::swap(&mut cells, &mut next);
    }
    pack(cells, layers);
}

#[inline(always)]
fn fate<const HAS_CORNERS: bool>(tree: &Tree, cells: &Cells, at: usize) -> u8 {
    let around = &cells[at - SIDE - 1..][..2 * SIDE + 3];
    let mut node = tree.root;
    for cell in if HAS_CORNERS { Tree::MOORE } else { Tree::VON_NEUMANN } {
        node = tree.branches[node as usize + usize::from(around[cell / 3 * SIDE + cell % 3])];
    }
    node as u8
}

/// Converts layers to a byte per cell, eight cells at a time.
pub fn unpacked(layers: &[Bitmap]) -> Cells {
    let mut cells = [0; _];
    for (group, states) in cells.as_chunks_mut().0.iter_mut().enumerate() {
        let eight = |layer: &Bitmap| (layer[group / 8] >> (group % 8 * 8)) as u8;
        if eight(&layers[0]) != 0 {
            let others =
                layers[1..].iter().rev().fold(0, |sum, layer| 2 * sum + as_bytes(eight(layer)));
            *states = (as_bytes(eight(&layers[0])) + others).to_le_bytes();
        }
    }
    cells
}

pub fn pack(cells: &Cells, layers: &mut [Bitmap]) {
    layers.fill(BLANK);
    for (group, states) in cells.as_chunks::<8>().0.iter().enumerate() {
        if *states == [State::DEAD.0; 8] {
            continue;
        }
        let live = u64::from_le_bytes(states.map(|state| state.min(1)));
        let others = u64::from_le_bytes(*states) - live;
        for (index, layer) in layers.iter_mut().enumerate() {
            let bytes = if index == 0 { live } else { others >> (index - 1) };
            layer[group / 8] |= u64::from(lowest_bits(bytes)) << (group % 8 * 8);
        }
    }
}
