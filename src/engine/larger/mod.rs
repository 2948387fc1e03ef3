//! The engine for Larger than Life.
//!
//! Space is cut into blocks, which are larger for a larger range so that margins never dominate. In
//! each block, only the rectangle within range of a state 1 cell is counted. Its cells and margin
//! are copied out as rows of bits, and [`counting`] finds the next state 1 cells by running sums.
//! If those rows hold all the state that matters (two states, no dead border, no seam that changes
//! the rule), a wider margin lets them advance several generations before they are copied back.

mod counting;
mod outline;

use std::sync::atomic::{AtomicU64, Ordering};

use hashbrown::HashMap;

use self::counting::{Counting, Rows};
use super::kernel::ageing::Ageing;
use super::kernel::job::Kernel;
use super::kernel::simd::Portable;
use crate::base::bits::{BLANK, Bitmap, low_bits, set_bits};
use crate::base::control::{Control, Halt};
use crate::model::cell::{MOST_LAYERS, State};
use crate::model::geometry::{Orientation, Spot, corners};
use crate::model::pattern::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf, corners_of};
use crate::model::pattern::{Node, Pattern, PlacedLeaf};
use crate::model::rule::Larger;
use crate::model::topology::{Extent, Patch, Space, Topology, pieces};

const SMALLEST_BLOCK: usize = 512;
/// A multi-generation step may add at most this many extra columns of margin on each side.
const SPARE_COLUMNS: usize = 24;
/// With fewer leaves a generation is over before a second thread could help.
const PARALLEL_LEAVES: u64 = 48;
/// The vector type for the small amount of work that is done leaf by leaf.
const PLAIN: Portable<4> = Portable;

pub struct Sums {
    counting: Counting,
    ageing: Ageing,
    range: i64,
    /// The side of a block is 2 to this power.
    block_level: u32,
    topology: Topology,
    /// The most generations in one step.
    pub stride: u64,
}

/// What a generation has to do in one block.
#[derive(Default)]
struct Block<'a> {
    /// The leaves whose cells may grow old.
    ageing: Vec<&'a PlacedLeaf<'a>>,
    /// The bounding box of the cells that a state 1 cell can affect in this step.
    stirred: Option<(Spot, Spot)>,
}

/// The cells in state 1, by the coordinates of their leaves.
type Firing = HashMap<Spot, Bitmap>;

impl Sums {
    pub fn new(rule: &Larger, space: Space, kernel: &Kernel) -> Self {
        let block_side = (4 * rule.range as usize).next_power_of_two().max(SMALLEST_BLOCK);
        let counting = Counting::new(rule, kernel.isa);
        let topology = space.topology();
        let has_wall = [topology.x, topology.y].iter().any(|way| matches!(way, Extent::Bounded(_)));
        // The bit rows do not record ages, dead borders or how a seam turns cells.
        let is_enough = rule.highest == State::BLACK && !has_wall && kernel.crosses_seams;
        let further = if is_enough { SPARE_COLUMNS / counting.margin() } else { 0 };
        Self {
            counting,
            ageing: Ageing::up_to(rule.highest),
            range: rule.range.into(),
            block_level: block_side.ilog2(),
            topology,
            stride: 1 + further as u64,
        }
    }

    pub fn is_parallel(pattern: &Pattern) -> bool {
        pattern.leaf_count() >= PARALLEL_LEAVES
    }

    /// `generations` runs from 1 to the stride.
    pub fn step(
        &self,
        pattern: &Pattern,
        generations: usize,
        control: &Control,
    ) -> Result<Pattern, Halt> {
        // Each leaf needs memory for itself, its state 1 cells and its successor.
        let leaf_bytes = (Leaf::BYTES + (self.ageing.layers + 1) * size_of::<Bitmap>()) as u64;
        control.afford(pattern.leaf_count().saturating_mul(leaf_bytes))?;
        if !pattern.is_near() {
            return Err(Halt::OutOfMemory);
        }
        let leaves = pattern.leaves();
        let mut firing = Firing::with_capacity(leaves.len());
        let mut blocks: HashMap<Spot, Block<'_>> = HashMap::new();
        for placed in &leaves {
            control.check()?;
            // With two states no cell ages, so the state 1 cells are the whole pattern.
            if self.ageing.layers > 1 {
                blocks.entry(self.block_of((placed.x, placed.y))).or_default().ageing.push(placed);
            }
            let cells = placed.leaf.in_state(State::BLACK);
            if cells != BLANK {
                self.stir(placed, &cells, self.range * generations as i64, &mut blocks);
                firing.insert((placed.x >> LEAF_LEVEL, placed.y >> LEAF_LEVEL), cells);
            }
        }
        let block_bytes = self.counting.bytes(1 << self.block_level);
        let stirred_leaves = blocks.values().filter_map(|block| block.stirred).map(leaves_in);
        let most_at_once = stirred_leaves.max().unwrap_or(0) * leaf_bytes + block_bytes;
        control.afford(most_at_once)?;
        let made = AtomicU64::new(0);
        let step_block = |block| {
            let leaves = self.step_block(block, &firing, generations, control)?;
            let bytes = leaves.iter().map(|(_, leaf)| leaf.bytes() as u64).sum();
            control.afford(made.fetch_add(bytes, Ordering::Relaxed) + bytes).map(|()| leaves)
        };
        let is_parallel = Self::is_parallel(pattern)
            && control.afford(most_at_once * control.threads as u64).is_ok();
        let blocks = control.map(is_parallel, blocks.into_values().collect(), step_block);
        let blocks = blocks.into_iter().collect::<Result<Vec<_>, _>>()?;
        Pattern::from_leaves(blocks.into_iter().flatten().collect(), control)
    }

    fn block_of(&self, (x, y): Spot) -> Spot {
        (x >> self.block_level, y >> self.block_level)
    }

    /// Grows each block's `stirred` box to cover everything within `reach` of a leaf's `cells`.
    fn stir(
        &self,
        placed: &PlacedLeaf<'_>,
        cells: &Bitmap,
        reach: i64,
        blocks: &mut HashMap<Spot, Block<'_>>,
    ) {
        let ((left, top), (right, bottom)) = corners_of(cells);
        let first = (placed.x + left - reach, placed.y + top - reach);
        let last = (placed.x + right + reach, placed.y + bottom + reach);
        self.topology.each_patch::<SMALLEST_BLOCK>(first, last, |patch| {
            let [columns, rows] = patch.in_block();
            let [left, top] = [patch.block.0, patch.block.1].map(|n| n * SMALLEST_BLOCK as i64);
            let first = (left + columns.start as i64, top + rows.start as i64);
            let last = (left + columns.end as i64 - 1, top + rows.end as i64 - 1);
            let stirred = &mut blocks.entry(self.block_of(first)).or_default().stirred;
            let (low, high) = stirred.unwrap_or((first, last));
            *stirred = Some(corners([low, high, first, last]));
        });
    }

    fn step_block(
        &self,
        block: Block<'_>,
        firing: &Firing,
        generations: usize,
        control: &Control,
    ) -> Result<Vec<(Spot, Node)>, Halt> {
        let mut lives = match block.stirred {
            Some((first, last)) => self.firing_next(first, last, firing, generations, control)?,
            None => Firing::new(),
        };
        let mut leaves = Vec::new();
        let mut layers = [BLANK; MOST_LAYERS];
        let layers = &mut layers[..self.ageing.layers];
        for PlacedLeaf { x, y, leaf } in block.ageing {
            let slot = (x >> LEAF_LEVEL, y >> LEAF_LEVEL);
            layers.iter_mut().enumerate().for_each(|(index, layer)| *layer = *leaf.layer(index));
            self.ageing.step_all(PLAIN, layers, &lives.remove(&slot).unwrap_or(BLANK));
            leaves.push((slot, Node::leaf(layers)));
        }
        leaves.extend(lives.into_iter().map(|(slot, born)| (slot, Node::leaf(&[born]))));
        leaves.retain(|(_, leaf)| !leaf.is_empty());
        Ok(leaves)
    }

    /// The cells from `first` to `last` whose counts are right for birth or for survival.
    fn firing_next(
        &self,
        first: Spot,
        last: Spot,
        firing: &Firing,
        generations: usize,
        control: &Control,
    ) -> Result<Firing, Halt> {
        // Align to a leaf, so that each word of the result belongs to one leaf.
        let left = first.0 >> LEAF_LEVEL << LEAF_LEVEL;
        let [width, height] = [last.0 - left + 1, last.1 - first.1 + 1].map(|side| side as usize);
        let margin = self.counting.margin();
        let reach = self.range * generations as i64;
        let width_with = |margins: usize| width + 2 * margins * margin;
        let mut rows = Rows::new(width_with(generations), height + 2 * reach as usize);
        let corner = (left - (generations * margin) as i64, first.1 - reach);
        let end = (last.0 + reach, last.1 + reach);
        self.topology.each_patch::<LEAF_SIDE>(corner, end, |patch| {
            if let Some(cells) = firing.get(&patch.block) {
                copy_patch(&patch, cells, corner, &mut rows);
            }
        });
        for margins in (0..generations).rev() {
            rows = self.counting.next(&rows, width_with(margins), control)?;
        }

        let mut lives = Firing::new();
        for (column, x) in (0..width).step_by(LEAF_SIDE).enumerate() {
            // Mask off the columns after `last`, which may be outside the field.
            let wanted = low_bits(width - x);
            for down in pieces::<LEAF_SIDE>(first.1..last.1 + 1) {
                let mut cells = BLANK;
                for y in 0..down.length {
                    cells[down.start + y] = rows.row(down.offset + y)[column] & wanted;
                }
                if cells != BLANK {
                    lives.insert(((left >> LEAF_LEVEL) + column as i64, down.block), cells);
                }
            }
        }
        Ok(lives)
    }
}

fn leaves_in((first, last): (Spot, Spot)) -> u64 {
    let side = |first: i64, last: i64| ((last >> LEAF_LEVEL) - (first >> LEAF_LEVEL) + 1) as u64;
    side(first.0, last.0) * side(first.1, last.1)
}

/// Adds a patch of a leaf to the rows whose top-left is at `corner`.
fn copy_patch(patch: &Patch, cells: &Bitmap, corner: Spot, to: &mut Rows) {
    let [columns, rows] = patch.in_block();
    let wanted = low_bits(columns.len()) << columns.start;
    let place = |x: usize, y: usize| {
        let (x, y) = patch.on_plane(x, y);
        ((x - corner.0) as usize, (y - corner.1) as usize)
    };
    if patch.turn == Orientation::default() {
        let (x, y) = place(columns.start, rows.start);
        return to.add_rows(x, y, cells[rows].iter().map(|row| (row & wanted) >> columns.start));
    }
    for row in rows {
        for column in set_bits(cells[row] & wanted) {
            let (x, y) = place(column, row);
            to.add_rows(x, y, std::iter::once(1));
        }
    }
}
