//! Keeping the cells inside a rectangle.
//!
//! At any level, each side of the rectangle runs through one column or row of squares, and through
//! all of them at the same offset. So only the sides that cross a square matter, and the recursion
//! carries four flags in place of coordinates that may have thousands of bits.

use num_bigint::BigInt;

use super::leaf::LEAF_LEVEL;
use super::transform::Memo;
use super::{Address, Node, Pattern, half_side, within_leaf};
use crate::base::bits::low_bits;
use crate::base::control::{Control, Halt};
use crate::model::geometry::Rect;

/// The first and the last column, or row, that is kept, counted from the root's top-left.
struct Span {
    first: BigInt,
    last: BigInt,
}

/// Which ends of a span lie within a square.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Ends {
    first: bool,
    last: bool,
}

impl Ends {
    const BOTH: Self = Self { first: true, last: true };
    const NEITHER: Self = Self { first: false, last: false };
}

impl Span {
    /// The part of `length` cells from `start` that a root of `level` holds, if any.
    fn new(start: &BigInt, length: &BigInt, level: u32) -> Option<Self> {
        let half = half_side(level);
        let first = (start + &half).max(BigInt::ZERO);
        let last = (start + length + &half).min(2 * half) - 1;
        (first <= last).then_some(Self { first, last })
    }

    /// The ends in the near (0) or far (1) half of a square, or none if that half is left out.
    fn ends_in_half(&self, ends: Ends, half: usize, half_level: u32) -> Option<Ends> {
        let half_of = |end: &BigInt| usize::from(end.bit(half_level.into()));
        let first = half_of(&self.first);
        let last = half_of(&self.last);
        let is_left_out = ends.first && half < first || ends.last && half > last;
        let ends = Ends { first: ends.first && half == first, last: ends.last && half == last };
        (!is_left_out).then_some(ends)
    }

    /// The columns or rows of a leaf that are kept.
    fn mask(&self, ends: Ends) -> u64 {
        let before_first = if ends.first { low_bits(within_leaf(&self.first)) } else { 0 };
        let up_to_last = if ends.last { low_bits(within_leaf(&self.last) + 1) } else { u64::MAX };
        up_to_last & !before_first
    }
}

struct Crop {
    columns: Span,
    rows: Span,
}

impl Pattern {
    /// The cells inside `area`.
    pub fn cropped(&self, area: &Rect, control: &Control) -> Result<Self, Halt> {
        let columns = Span::new(&area.corner.x, &area.width, self.level);
        let rows = Span::new(&area.corner.y, &area.height, self.level);
        let Some((columns, rows)) = columns.zip(rows) else { return Ok(Self::default()) };
        let crop = Crop { columns, rows };
        let root = crop.node(&self.root, self.level, [Ends::BOTH; 2], &mut Memo::new(control))?;
        Ok(Self::from_root(root, self.level))
    }
}

impl Crop {
    fn node(
        &self,
        node: &Node,
        level: u32,
        [across, down]: [Ends; 2],
        memo: &mut Memo<'_, (Address, [Ends; 2])>,
    ) -> Result<Node, Halt> {
        if node.is_empty() || [across, down] == [Ends::NEITHER; 2] {
            return Ok(node.clone());
        }
        memo.recall((node.address(), [across, down]), |memo| {
            if level == LEAF_LEVEL {
                return Ok(masked(node, self.columns.mask(across), self.rows.mask(down)));
            }
            Node::try_branch(|quadrant| {
                let across = self.columns.ends_in_half(across, quadrant % 2, level - 1);
                let down = self.rows.ends_in_half(down, quadrant / 2, level - 1);
                let Some(ends) = across.zip(down) else { return Ok(Node::Empty) };
                self.node(&node.children()[quadrant], level - 1, ends.into(), memo)
            })
        })
    }
}

fn masked(leaf: &Node, columns: u64, rows: u64) -> Node {
    Node::leaf_from(leaf.highest(), |index| {
        let layer = leaf.layer(index);
        std::array::from_fn(|y| layer[y] & (columns * (rows >> y & 1)))
    })
}
