//! Steps any rule file through its decision tree, one cell at a time. After the first generation
//! only cells next to a change are evaluated, and typical patterns have few of those.

use super::Stride;
use crate::base::bits::{BLANK, Bitmap, ONES, as_bytes, low_bits, lowest_bits, set_bits};
use crate::model::pattern::leaf::LEAF_SIDE;
use crate::model::rule::Tree;

/// A state for each cell, row by row.
pub type Cells<const SIDE: usize = LEAF_SIDE> = [[u8; SIDE]; SIDE];

pub fn step(tree: &Tree, layers: &mut [Bitmap], stride: Stride<'_>) {
    let mut cells = unpacked(layers);
    step_cells(tree, &mut cells, stride);
    pack(&cells, layers);
}

pub fn step_cells<const SIDE: usize>(tree: &Tree, cells: &mut Cells<SIDE>, stride: Stride<'_>) {
    if tree.cells == Tree::MOORE {
        step_by::<SIDE, true>(tree, cells, stride);
    } else {
        step_by::<SIDE, false>(tree, cells, stride);
    }
}

fn step_by<const SIDE: usize, const HAS_CORNERS: bool>(
    tree: &Tree,
    start: &mut Cells<SIDE>,
    stride: Stride<'_>,
) {
    // Two buffers alternate. A changed cell is always re-evaluated, so no stale value survives.
    let [mut cells, mut next] = [*start; 2];
    let (mut cells, mut next) = (cells.as_flattened_mut(), next.as_flattened_mut());
    // Empty space stays empty, so the first generation treats the live cells as the changes.
    let mut changed = [0; SIDE];
    for (group, &states) in cells.as_chunks().0.iter().enumerate() {
        let live = lowest_bits(alive(u64::from_le_bytes(states)));
        changed[group * 8 / SIDE] |= u64::from(live) << (group * 8 % SIDE);
    }
    for left in (0..stride.generations).rev() {
        // Cells nearer the edge cannot affect the wanted cells in the generations that are left.
        let edge = stride.margin - left;
        let before = std::mem::replace(&mut changed, [0; SIDE]);
        for y in edge..SIDE - edge {
            let column = before[y - 1] | before[y] | before[y + 1];
            let spreading = if HAS_CORNERS { column } else { before[y] };
            let allowed = stride.inside.map_or(u64::MAX, |inside| inside[y]);
            let wanted = low_bits(SIDE - 2 * edge) << edge & allowed;
            let mut changes = 0;
            for x in set_bits((column | spreading << 1 | spreading >> 1) & wanted) {
                let at = y * SIDE + x;
                let state = fate::<SIDE, HAS_CORNERS>(tree, cells, at);
                next[at] = state;
                changes |= u64::from(state != cells[at]) << x;
            }
            changed[y] = changes;
        }
        std::mem::swap(&mut cells, &mut next);
    }
    start.as_flattened_mut().copy_from_slice(cells);
}

#[inline(always)]
fn fate<const SIDE: usize, const HAS_CORNERS: bool>(tree: &Tree, cells: &[u8], at: usize) -> u8 {
    let around = &cells[at - SIDE - 1..][..2 * SIDE + 3];
    let mut node = tree.root;
    for cell in if HAS_CORNERS { Tree::MOORE } else { Tree::VON_NEUMANN } {
        node = tree.branches[node as usize + usize::from(around[cell / 3 * SIDE + cell % 3])];
    }
    node as u8
}

/// 1 in each byte that is not 0.
#[inline(always)]
fn alive(states: u64) -> u64 {
    // Adding 0x7f carries any low bit to the top of its byte.
    let low = 0x7f * ONES;
    (((states & low) + low) | states) >> 7 & ONES
}

/// The states of eight cells from (x, y) on, one in each byte.
#[inline(always)]
pub fn eight_states(layers: &[Bitmap], x: usize, y: usize) -> u64 {
    let eight = |layer: &Bitmap| as_bytes((layer[y] >> x) as u8);
    match eight(&layers[0]) {
        0 => 0,
        live => live + layers[1..].iter().rev().fold(0, |sum, layer| 2 * sum + eight(layer)),
    }
}

/// The reverse of [`eight_states`], for cells that are dead in `layers`.
#[inline(always)]
pub fn add_eight_states(layers: &mut [Bitmap], x: usize, y: usize, states: u64) {
    if states != 0 {
        let live = alive(states);
        for (index, layer) in layers.iter_mut().enumerate() {
            let bytes = if index == 0 { live } else { (states - live) >> (index - 1) };
            layer[y] |= u64::from(lowest_bits(bytes)) << x;
        }
    }
}

pub fn unpacked(layers: &[Bitmap]) -> Cells {
    let mut cells = [[0; _]; _];
    for (group, states) in cells.as_flattened_mut().as_chunks_mut().0.iter_mut().enumerate() {
        *states = eight_states(layers, group % 8 * 8, group / 8).to_le_bytes();
    }
    cells
}

pub fn pack(cells: &Cells, layers: &mut [Bitmap]) {
    layers.fill(BLANK);
    for (group, &states) in cells.as_flattened().as_chunks().0.iter().enumerate() {
        add_eight_states(layers, group % 8 * 8, group / 8, u64::from_le_bytes(states));
    }
}
