//! Operations on two patterns, cell by cell.

use super::leaf::{LEAF_LEVEL, LIVE, WHITE};
use super::transform::Memo;
use super::{Address, Node, Pattern};
use crate::base::bits::BLANK;
use crate::base::control::{Control, Halt};

/// The live and white words of one row.
type Row = [u64; 2];

/// An operation, and which operand it returns whole when the other is empty.
#[derive(Clone, Copy)]
struct Operation {
    row: fn(Row, Row) -> Row,
    keeps_first: bool,
    keeps_second: bool,
}

impl Pattern {
    /// This pattern with the live cells of `top` laid over it.
    pub fn overlaid(&self, top: &Self, control: &Control) -> Result<Self, Halt> {
        let row = |[live, white]: Row, top: Row| [live | top[0], white & !top[0] | top[1]];
        self.combined(top, Operation { row, keeps_first: true, keeps_second: true }, control)
    }

    /// The cells that are dead in `other`.
    pub fn without(&self, other: &Self, control: &Control) -> Result<Self, Halt> {
        let row = |mine: Row, other: Row| mine.map(|word| word & !other[0]);
        self.combined(other, Operation { row, keeps_first: true, keeps_second: false }, control)
    }

    /// The cells that have the other colour in `other`.
    pub fn clashing(&self, other: &Self, control: &Control) -> Result<Self, Halt> {
        let row = |mine: Row, other: Row| mine.map(|word| word & other[0] & (mine[1] ^ other[1]));
        self.combined(other, Operation { row, keeps_first: false, keeps_second: false }, control)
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
fn combine_leaves(pair: [&Node; 2], operation: Operation) -> Node {
    let mut live = BLANK;
    let mut white = BLANK;
    for y in 0..live.len() {
        let [first, second] = pair.map(|node| [node.layer(LIVE)[y], node.layer(WHITE)[y]]);
        [live[y], white[y]] = (operation.row)(first, second);
    }
    Node::leaf(&live, &white)
}
