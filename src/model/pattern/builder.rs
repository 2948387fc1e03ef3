//! Collects cells in any order and makes a pattern of them.

use hashbrown::HashMap;

use super::leaf::{LEAF_LEVEL, LEAF_SIDE, LIVE, Leaf};
use super::{MIN_LEVEL, Node, Pattern};
use crate::base::bits::{BLANK, Bitmap, low_bits, set_bits};
use crate::base::control::{Budget, Control, Halt};
use crate::model::cell::{MOST_LAYERS, State};
use crate::model::geometry::Spot;

/// About a millisecond of work, after which the builder checks for an interrupt.
const LEAVES_PER_CHECK: usize = 1024;

/// Leaf coordinates: cell coordinates divided by the side of a leaf.
type Slot = (i64, i64);

pub struct Builder<'a> {
    /// The live layer and the white layer, each allocated when first touched.
    drafts: HashMap<Slot, [Option<Box<Bitmap>>; 2]>,
    /// The further layers, which most patterns never have.
    upper_drafts: HashMap<Slot, [Option<Box<Bitmap>>; MOST_LAYERS - 2]>,
    budget: Budget<'a>,
}

impl<'a> Builder<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self { drafts: HashMap::new(), upper_drafts: HashMap::new(), budget: control.budget() }
    }

    /// Adds rows of 64 cells to a layer, top-left at (x, y).
    pub fn add_rows(&mut self, layer: usize, x: i64, y: i64, rows: &[u64]) -> Result<(), Halt> {
        let shift = (x & 63) as u32;
        let first_row = (y & 63) as usize;
        let (upper, lower) = rows.split_at(rows.len().min(LEAF_SIDE - first_row));
        for (down, first_row, rows) in [(0, first_row, upper), (1, 0, lower)] {
            let used = rows.iter().fold(0, |used, row| used | row);
            let slot = (x >> LEAF_LEVEL, (y >> LEAF_LEVEL) + down);
            if used << shift != 0 {
                let west = &mut self.draft(slot, layer)?[first_row..];
                west.iter_mut().zip(rows).for_each(|(to, row)| *to |= row << shift);
            }
            if used.unbounded_shr(64 - shift) != 0 {
                let east = &mut self.draft((slot.0 + 1, slot.1), layer)?[first_row..];
                east.iter_mut().zip(rows).for_each(|(to, row)| *to |= row >> (64 - shift));
            }
        }
        Ok(())
    }

    /// Adds the live cells of `pattern` in black. It must be small enough for [`Pattern::leaves`].
    pub fn add_shape(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        let leaves = pattern.leaves();
        leaves
            .iter()
            .try_for_each(|placed| self.add_rows(LIVE, placed.x, placed.y, &placed.leaf.live))
    }

    /// Adds up to 64 cells to a layer, the lowest bit at (x, y).
    #[inline]
    pub fn add_to_layer(&mut self, layer: usize, x: i64, y: i64, cells: u64) -> Result<(), Halt> {
        let wide = u128::from(cells) << (x & 63);
        for (east, part) in [(0, wide as u64), (1, (wide >> 64) as u64)] {
            if part != 0 {
                let slot = ((x >> LEAF_LEVEL) + east, y >> LEAF_LEVEL);
                self.draft(slot, layer)?[(y & 63) as usize] |= part;
            }
        }
        Ok(())
    }

    /// Adds up to 64 cells of one state.
    pub fn add_word(
        &mut self,
        x: i64,
        y: i64,
        cells: u64,
        state: impl Into<State>,
    ) -> Result<(), Halt> {
        set_bits(state.into().bits().into())
            .try_for_each(|layer| self.add_to_layer(layer, x, y, cells))
    }

    pub fn add_run(
        &mut self,
        x: i64,
        y: i64,
        length: i64,
        state: impl Into<State>,
    ) -> Result<(), Halt> {
        let state = state.into();
        self.budget.control.afford((length as u64 / 64).saturating_mul(Leaf::BYTES as u64))?;
        (0..length).step_by(64).try_for_each(|done| {
            self.add_word(x + done, y, low_bits((length - done).min(64) as usize), state)
        })
    }

    fn draft(&mut self, slot: Slot, layer: usize) -> Result<&mut Bitmap, Halt> {
        let draft = match layer.checked_sub(2) {
            None => &mut self.drafts.entry(slot).or_default()[layer],
            Some(upper) => &mut self.upper_drafts.entry(slot).or_default()[upper],
        };
        if draft.is_none() {
            self.budget.spend(Leaf::BYTES)?;
        }
        Ok(draft.get_or_insert_with(|| Box::new(BLANK)))
    }

    pub fn finish(mut self) -> Result<Pattern, Halt> {
        let mut leaves = Vec::with_capacity(self.drafts.len());
        let layer = |draft: Option<Box<Bitmap>>| draft.map_or(BLANK, |layer| *layer);
        for (slot, drafts) in self.drafts {
            if (leaves.len() + 1).is_multiple_of(LEAVES_PER_CHECK) {
                self.budget.control.check()?;
            }
            let leaf = match (drafts, self.upper_drafts.remove(&slot)) {
                ([Some(live), None], None) => Node::leaf(std::slice::from_ref(&live)),
                (drafts, None) => Node::leaf(&drafts.map(layer)),
                (drafts, Some(upper)) => {
                    Node::leaf(&Vec::from_iter(drafts.into_iter().chain(upper).map(layer)))
                }
            };
            leaves.push((slot, leaf));
        }
        assemble(leaves, &mut self.budget)
    }
}

impl Pattern {
    /// The pattern of the given leaves, each with its leaf coordinates.
    pub fn from_leaves(leaves: Vec<(Slot, Node)>, control: &Control) -> Result<Self, Halt> {
        assemble(leaves, &mut control.budget())
    }

    pub fn from_cells(
        cells: impl IntoIterator<Item = (Spot, impl Into<State>)>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let mut builder = Builder::new(control);
        for (count, ((x, y), state)) in (1..).zip(cells) {
            control.check_now_and_then(count)?;
            builder.add_word(x, y, 1, state)?;
        }
        builder.finish()
    }

    /// Black cells at `spots`.
    pub fn from_spots(
        spots: impl IntoIterator<Item = Spot>,
        control: &Control,
    ) -> Result<Self, Halt> {
        Self::from_cells(spots.into_iter().map(|spot| (spot, State::BLACK)), control)
    }
}

fn assemble(mut leaves: Vec<(Slot, Node)>, budget: &mut Budget<'_>) -> Result<Pattern, Halt> {
    let reach = leaves.iter().fold(0, |reach, ((x, y), _)| reach | x.max(&!x) | y.max(&!y));
    let level = MIN_LEVEL + (i64::BITS - reach.leading_zeros());
    let half = 1 << (level - MIN_LEVEL);
    for ((x, y), _) in &mut leaves {
        *x += half;
        *y += half;
    }
    Ok(Pattern::from_root(square(&mut leaves, level, budget)?, level))
}

/// The node of `level` that holds `leaves`, whose slots count from the top-left of the root.
fn square(leaves: &mut [(Slot, Node)], level: u32, budget: &mut Budget<'_>) -> Result<Node, Halt> {
    let [(_, first), ..] = leaves else { return Ok(Node::Empty) };
    if level == LEAF_LEVEL {
        return Ok(std::mem::take(first));
    }
    if leaves.len() == 1 {
        // `Leaf::BYTES` covers a leaf's share of a dense tree. An isolated leaf needs more.
        budget.spend(super::Branch::BYTES)?;
    } else if leaves.len() > LEAVES_PER_CHECK {
        budget.control.check()?;
    }
    let bit = 1 << (level - MIN_LEVEL);
    let (north, south) = partition(leaves, |(_, y)| y & bit == 0);
    let (north_west, north_east) = partition(north, |(x, _)| x & bit == 0);
    let (south_west, south_east) = partition(south, |(x, _)| x & bit == 0);
    let quadrants = [north_west, north_east, south_west, south_east];
    Node::try_branch(|quadrant| square(quadrants[quadrant], level - 1, budget))
}

type Leaves<'a> = &'a mut [(Slot, Node)];

fn partition(leaves: Leaves<'_>, goes_first: impl Fn(Slot) -> bool) -> (Leaves<'_>, Leaves<'_>) {
    let mut boundary = 0;
    for index in 0..leaves.len() {
        if goes_first(leaves[index].0) {
            leaves.swap(boundary, index);
            boundary += 1;
        }
    }
    leaves.split_at_mut(boundary)
}
