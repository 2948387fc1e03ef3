//! Operations on two patterns, cell by cell.

use super::leaf::{LEAF_LEVEL, LIVE};
use super::node::highest;
use super::transform::Memo;
use super::{Address, Node, Pattern};
use crate::base::bits::{BLANK, Bitmap};
use crate::base::control::{Control, Halt};

#[derive(Clone, Copy)]
struct Operation {
    /// Given two leaves, returns a mask of the first one's cells to keep.
    kept: fn([&Node; 2]) -> Bitmap,
    /// Whether the first is kept whole where the second is empty.
    keeps_first: bool,
    /// Whether all of the second is added.
    keeps_second: bool,
}

fn dead_in_second([_, second]: [&Node; 2]) -> Bitmap {
    second.layer(LIVE).map(|row| !row)
}

fn unlike_second(pair @ [first, second]: [&Node; 2]) -> Bitmap {
    let mut cells = BLANK;
    for index in 1..highest(pair).layers() {
        for (y, row) in cells.iter_mut().enumerate() {
            *row |= (first.layer(index)[y] ^ second.layer(index)[y]) & second.layer(LIVE)[y];
        }
    }
    cells
}

impl Pattern {
    /// This pattern with the live cells of `top` laid over it.
    pub fn overlaid(&self, top: &Self, control: &Control) -> Result<Self, Halt> {
        let operation = Operation { kept: dead_in_second, keeps_first: true, keeps_second: true };
        self.combined(top, operation, control)
    }

    /// The cells that are dead in `other`.
    pub fn without(&self, other: &Self, control: &Control) -> Result<Self, Halt> {
        let operation = Operation { kept: dead_in_second, keeps_first: true, keeps_second: false };
        self.combined(other, operation, control)
    }

    /// The live cells that are also alive in `other`, but in a different state.
    pub fn clashing(&self, other: &Self, control: &Control) -> Result<Self, Halt> {
        let operation = Operation { kept: unlike_second, keeps_first: false, keeps_second: false };
        self.combined(other, operation, control)
    }

    fn combined(
        &self,
        other: &Self,
        operation: Operation,
        control: &Control,
    ) -> Result<Self, Halt> {
        let level = self.level.max(other.level);
        let roots = [self.root_at(level), other.root_at(level)];
        let root = combine(roots.each_ref(), level, operation, &mut Memo::new(control))?;
        Ok(Self::from_root(root, level))
    }
}

fn combine(
    pair: [&Node; 2],
    level: u32,
    operation: Operation,
    memo: &mut Memo<'_, [Address; 2]>,
) -> Result<Node, Halt> {
    let kept = |node: &Node, keep| Ok(if keep { node.clone() } else { Node::Empty });
    match pair {
        [first, Node::Empty] => kept(first, operation.keeps_first),
        [Node::Empty, second] => kept(second, operation.keeps_second),
        _ => memo.recall(pair.map(Node::address), |memo| {
            if level == LEAF_LEVEL {
                return Ok(combine_leaves(pair, operation));
            }
            Node::try_branch(|q| {
                combine(pair.map(|node| &node.children()[q]), level - 1, operation, memo)
            })
        }),
    }
}

#[inline(never)] // keeps the layers off the stack frames of a deep recursion
fn combine_leaves(pair @ [first, second]: [&Node; 2], operation: Operation) -> Node {
    let kept = (operation.kept)(pair);
    Node::leaf_from(highest(pair), |index| {
        let first = first.layer(index);
        let added = if operation.keeps_second { second.layer(index) } else { &BLANK };
        std::array::from_fn(|y| first[y] & kept[y] | added[y])
    })
}
