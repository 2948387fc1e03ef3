//! Cells in bulk, independent of any engine or file format.
//!
//! A [`Pattern`] is an immutable quadtree whose equal squares may be shared. A copy costs nothing,
//! an edit copies one path, and transforms never list cells, so 10^20 are as easy as ten.
//!
//! Invariant: the root is the smallest square centred on the origin that holds every cell, and at
//! least four leaves. Equal patterns therefore have equal trees, whatever made them.

mod builder;
mod combine;
mod crop;
pub mod leaf;
mod listing;
mod node;
mod sample;
mod states;
mod transform;

#[cfg(test)]
mod tests;

use hashbrown::HashSet;
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

pub use self::builder::Builder;
use self::leaf::{LEAF_LEVEL, LEAF_SIDE, LIVE, Leaf};
pub use self::node::{Address, Branch, Node, inward};
pub use self::sample::Samples;
pub use self::transform::Recolouring;
use super::cell::{Cell, Colour, Palette, State};
use super::geometry::{Axis, Point, Rect, Spot};
use crate::base::bits::set_bits;

const MIN_LEVEL: u32 = LEAF_LEVEL + 1;
/// Up to this level, coordinates and their differences fit an `i64` with room to spare.
const MAX_NEAR_LEVEL: u32 = 62;

#[derive(Clone)]
pub struct Pattern {
    root: Node,
    level: u32,
}

/// A leaf with the coordinates of its top-left cell.
pub struct PlacedLeaf<'a> {
    pub x: i64,
    pub y: i64,
    pub leaf: &'a Leaf,
}

/// A live cell near the origin, for patterns small enough to be worth listing.
pub type LiveCell = (Spot, State);

impl Default for Pattern {
    fn default() -> Self {
        Self { root: Node::Empty, level: MIN_LEVEL }
    }
}

impl Pattern {
    /// The pattern whose root, above leaf level, is centred on the origin.
    pub fn from_root(mut root: Node, mut level: u32) -> Self {
        debug_assert!(level >= MIN_LEVEL && root.depth().is_none_or(|depth| depth == level));
        while level > MIN_LEVEL && root.children().iter().enumerate().all(is_all_inward) {
            let quadrants = root.children();
            root =
                Node::branch(std::array::from_fn(|q| quadrants[q].children()[inward(q)].clone()));
            level -= 1;
        }
        Self { root, level }
    }

    pub fn level(&self) -> u32 {
        self.level
    }

    /// The root, padded with empty space to `level` if it is smaller.
    pub fn root_at(&self, level: u32) -> Node {
        (self.level..level).fold(self.root.clone(), |root, _| {
            Node::branch(std::array::from_fn(|quadrant| {
                let mut children: [Node; 4] = Default::default();
                children[inward(quadrant)] = root.children()[quadrant].clone();
                Node::branch(children)
            }))
        })
    }

    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    pub fn population(&self) -> BigUint {
        self.root.population()
    }

    pub fn count(&self, colour: Colour) -> BigUint {
        match colour {
            Colour::White => self.root.white(),
            Colour::Black => self.root.population() - self.root.white(),
        }
    }

    pub fn highest(&self) -> State {
        self.root.highest()
    }

    /// An empty pattern counts as black.
    pub fn palette(&self) -> Palette {
        let mut colours = [Colour::Black, Colour::White].into_iter();
        colours.find(|c| self.count(c.other()).is_zero()).map_or(Palette::Both, Palette::Only)
    }

    /// Whether both share the same root node. This is much quicker than comparing cells.
    pub fn is(&self, other: &Self) -> bool {
        self.level == other.level && self.root.address() == other.root.address()
    }

    /// Patterns with the same live cells, in any colours, have equal fingerprints.
    pub fn fingerprint(&self) -> u64 {
        self.root.hash()
    }

    pub fn leaf_count(&self) -> u64 {
        self.root.leaves()
    }

    /// About how many leaves there are when shared ones count once.
    pub fn distinct_leaves(&self) -> u64 {
        (self.bytes_beyond(&Self::default()) / Leaf::BYTES) as u64
    }

    /// The memory that this pattern takes beyond what it shares with `other`.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let level = self.level.max(other.level);
        self.root_at(level).bytes_beyond(&other.root_at(level), &mut HashSet::new())
    }

    /// Whether all coordinates fit an `i64`.
    pub fn is_near(&self) -> bool {
        self.level <= MAX_NEAR_LEVEL
    }

    /// Every leaf, with a shared leaf listed once for each position. The caller must check
    /// [`Self::is_near`] and [`Self::leaf_count`] first.
    pub fn leaves(&self) -> Vec<PlacedLeaf<'_>> {
        fn walk<'a>(node: &'a Node, x: i64, y: i64, half: i64, out: &mut Vec<PlacedLeaf<'a>>) {
            match node {
                Node::Empty => {}
                Node::Leaf(leaf) => out.push(PlacedLeaf { x, y, leaf }),
                Node::Branch(branch) => {
                    for (q, child) in (0..).zip(&branch.children) {
                        walk(child, x + q % 2 * half, y + q / 2 * half, half / 2, out);
                    }
                }
            }
        }
        let mut leaves = Vec::new();
        let half = 1 << (self.level - 1);
        walk(&self.root, -half, -half, half, &mut leaves);
        leaves
    }

    /// The live cells, or `None` if there are more than `most` or they are not near the origin.
    pub fn cells(&self, most: usize) -> Option<Vec<LiveCell>> {
        if !self.is_near() || self.population() > most.into() {
            return None;
        }
        let mut cells = Vec::new();
        for PlacedLeaf { x, y, leaf } in self.leaves() {
            for (row, &word) in leaf.live.iter().enumerate() {
                let cell = |column| ((x + column as i64, y + row as i64), leaf.state(column, row));
                cells.extend(set_bits(word).map(cell));
            }
        }
        Some(cells)
    }

    /// Where the cells of [`Self::cells`] are, without their states.
    pub fn spots(&self, most: usize) -> Option<Vec<Spot>> {
        Some(self.cells(most)?.into_iter().map(|(spot, _)| spot).collect())
    }

    /// Like [`Self::state`], but avoids big integers.
    pub fn state_at(&self, (x, y): Spot) -> State {
        if !self.is_near() {
            return self.state(&Point::new(x, y));
        }
        let half = 1 << (self.level - 1);
        if ![x, y].iter().all(|position| (-half..half).contains(position)) {
            return State::DEAD;
        }
        let [x, y] = [x, y].map(|position| (position + half) as u64);
        let mut node = &self.root;
        for level in (LEAF_LEVEL..self.level).rev() {
            node = &node.children()[(2 * (y >> level & 1) + (x >> level & 1)) as usize];
        }
        match node {
            Node::Leaf(leaf) => leaf.state(x as usize % LEAF_SIDE, y as usize % LEAF_SIDE),
            _ => State::DEAD,
        }
    }

    pub fn state(&self, point: &Point) -> State {
        let path = Path::to(point, self.level);
        if path.level > self.level {
            return State::DEAD;
        }
        let levels = (LEAF_LEVEL..self.level).rev();
        match levels.fold(&self.root, |node, level| &node.children()[path.quadrant(level)]) {
            Node::Leaf(leaf) => leaf.state(path.column, path.row),
            _ => State::DEAD,
        }
    }

    pub fn cell_at(&self, spot: Spot) -> Cell {
        self.state_at(spot).cell()
    }

    pub fn cell(&self, point: &Point) -> Cell {
        self.state(point).cell()
    }

    pub fn with_cell(&self, point: &Point, state: impl Into<State>) -> Self {
        fn set(node: &Node, level: u32, path: &Path, state: State) -> Node {
            if level == LEAF_LEVEL {
                return Node::leaf_from(node.highest().max(state), |index| {
                    let mut layer = *node.layer(index);
                    let bit = u64::from(state.bits() >> index & 1);
                    layer[path.row] = layer[path.row] & !(1 << path.column) | bit << path.column;
                    layer
                });
            }
            let mut children = node.children().clone();
            let child = &mut children[path.quadrant(level - 1)];
            *child = set(child, level - 1, path, state);
            Node::branch(children)
        }
        let path = Path::to(point, self.level);
        let root = set(&self.root_at(path.level), path.level, &path, state.into());
        Self::from_root(root, path.level)
    }

    /// The bounding box of the live cells.
    pub fn bounds(&self) -> Option<Rect> {
        let corner = |far| Point::new(self.extreme(Axis::X, far), self.extreme(Axis::Y, far));
        (!self.is_empty()).then(|| Rect::spanning(corner(false), &corner(true)))
    }

    /// The lowest coordinate of a live cell, or the highest if `far`. It descends the tree level by
    /// level, keeping the distinct nodes nearest that side.
    fn extreme(&self, axis: Axis, far: bool) -> BigInt {
        let mut frontier = vec![&self.root];
        let mut offset = BigUint::ZERO;
        for level in (LEAF_LEVEL..self.level).rev() {
            let half = |second: bool| -> Vec<&Node> {
                let quadrants = match axis {
                    Axis::X => [0, 2].map(|q| q + usize::from(second)),
                    Axis::Y => [0, 1].map(|q| q + 2 * usize::from(second)),
                };
                let nodes = frontier.iter().flat_map(|node| quadrants.map(|q| &node.children()[q]));
                nodes.filter(|node| !node.is_empty()).collect()
            };
            let outer = half(far);
            offset.set_bit(level.into(), far != outer.is_empty());
            frontier = if outer.is_empty() { half(!far) } else { outer };
            frontier.sort_unstable_by_key(|node| node.address());
            frontier.dedup_by_key(|node| node.address());
        }
        let rows = frontier.iter().flat_map(|node| node.layer(LIVE).iter().enumerate());
        let used = rows.fold(0, |used, (y, &row)| match axis {
            Axis::X => used | row,
            Axis::Y => used | u64::from(row != 0) << y,
        });
        let within = if far { 63 - used.leading_zeros() } else { used.trailing_zeros() };
        BigInt::from(offset) + within - half_side(self.level)
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.level == other.level && self.root.same_cells(&other.root, &mut HashSet::new())
    }
}

impl std::fmt::Debug for Pattern {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.cells(100) {
            Some(cells) => write!(f, "{cells:?}"),
            None => write!(f, "{} cells in {:?}", self.population(), self.bounds()),
        }
    }
}

/// Whether a quadrant has cells only in its quarter that touches the centre of the whole.
fn is_all_inward((quadrant, node): (usize, &Node)) -> bool {
    let mut quarters = node.children().iter().enumerate();
    quarters.all(|(quarter, child)| quarter == inward(quadrant) || child.is_empty())
}

fn half_side(level: u32) -> BigInt {
    BigInt::from(1) << (level - 1)
}

/// The level of a centred root that holds `point`.
fn level_holding(point: &Point) -> u32 {
    point.x.bits().max(point.y.bits()) as u32 + 1
}

/// The path from a centred root down to one cell.
struct Path {
    level: u32,
    /// The cell, counted from the root's top-left.
    offset: Point,
    column: usize,
    row: usize,
}

impl Path {
    fn to(point: &Point, least_level: u32) -> Self {
        let fits = |n: &BigInt| (-half_side(least_level)..half_side(least_level)).contains(n);
        let level =
            if fits(&point.x) && fits(&point.y) { least_level } else { level_holding(point) };
        let offset = Point::new(&point.x + half_side(level), &point.y + half_side(level));
        Self { level, column: within_leaf(&offset.x), row: within_leaf(&offset.y), offset }
    }

    /// Which child of `level` the cell is in.
    fn quadrant(&self, level: u32) -> usize {
        2 * usize::from(self.offset.y.bit(level.into()))
            + usize::from(self.offset.x.bit(level.into()))
    }
}

/// The position within its leaf of a coordinate that is not negative.
fn within_leaf(offset: &BigInt) -> usize {
    offset.iter_u32_digits().next().unwrap_or(0) as usize % LEAF_SIDE
}
