//! Lazy iteration over the live cells of a rectangle.

use num_bigint::BigInt;

use super::leaf::{LEAF_SIDE, Leaf};
use super::{Node, Pattern, half_side};
use crate::base::bits::set_bits;
use crate::model::cell::State;
use crate::model::geometry::{Point, Rect};

/// A node, and the cells that it covers.
struct Square {
    node: Node,
    area: Rect,
}

impl Pattern {
    /// The live cells of `area`, leaf by leaf. Only one tree path and one leaf's cells are held.
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = (Point, State)> + use<> {
        let half = half_side(self.level);
        let whole = Rect::new(Point::new(-&half, -&half), 2 * &half, 2 * &half);
        let mut pending = vec![Square { node: self.root.clone(), area: whole }];
        let leaves = std::iter::from_fn(move || {
            loop {
                let square = pending.pop()?;
                match &square.node {
                    _ if !square.area.overlaps(&area) => {}
                    Node::Empty => {}
                    Node::Leaf(leaf) => return Some(cells_of(leaf, &square.area.corner, &area)),
                    Node::Branch(_) => pending.extend(square.quarters().rev()),
                }
            }
        });
        leaves.flatten()
    }
}

impl Square {
    fn quarters(&self) -> impl DoubleEndedIterator<Item = Self> {
        let half: BigInt = &self.area.width / 2;
        self.node.children().iter().enumerate().map(move |(quadrant, child)| {
            let Point { x, y } = &self.area.corner;
            let corner = Point::new(x + &half * (quadrant % 2), y + &half * (quadrant / 2));
            Self { node: child.clone(), area: Rect::new(corner, half.clone(), half.clone()) }
        })
    }
}

fn cells_of(leaf: &Leaf, corner: &Point, area: &Rect) -> Vec<(Point, State)> {
    // The columns and rows of the leaf that are wanted.
    let within = |first: BigInt, length: &BigInt| {
        let clamped =
            |n: BigInt| n.max(BigInt::ZERO).try_into().unwrap_or(usize::MAX).min(LEAF_SIDE);
        clamped(first.clone())..clamped(first + length)
    };
    let columns = within(&area.corner.x - &corner.x, &area.width);
    let rows = within(&area.corner.y - &corner.y, &area.height);
    let mut cells = Vec::new();
    for y in rows {
        for x in set_bits(leaf.live[y]).filter(|x| columns.contains(x)) {
            let point = Point::new(&corner.x + x, &corner.y + y);
            cells.push((point, leaf.state(x, y)));
        }
    }
    cells
}
