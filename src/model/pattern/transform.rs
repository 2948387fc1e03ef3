//! Moving, turning, cutting and recolouring a pattern. Each distinct square is worked on once.

use std::hash::Hash;

use hashbrown::HashMap;
use num_bigint::BigInt;
use num_integer::Integer;

use super::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf, oriented};
use super::node::highest;
use super::{Address, Node, Pattern, half_side, level_holding, within_leaf};
use crate::base::bits::{BLANK, set_bits};
use crate::base::control::{Budget, Control, Halt};
use crate::model::cell::{Colour, MOST_LAYERS, State};
use crate::model::geometry::{Orientation, Point, Rect};

/// The identity permutation of the quadrants.
const UNTURNED: [usize; 4] = [0, 1, 2, 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recolouring {
    To(Colour),
    Swap,
}

/// A cache of the nodes that an operation has made so far, keyed by its inputs.
pub(super) struct Memo<'a, K> {
    made: HashMap<K, Node>,
    budget: Budget<'a>,
}

impl<'a, K: Hash + Eq> Memo<'a, K> {
    pub fn new(control: &'a Control) -> Self {
        Self { made: HashMap::new(), budget: control.budget() }
    }

    pub fn recall(
        &mut self,
        key: K,
        make: impl FnOnce(&mut Self) -> Result<Node, Halt>,
    ) -> Result<Node, Halt> {
        if let Some(node) = self.made.get(&key) {
            return Ok(node.clone());
        }
        let node = make(self)?;
        self.budget.spend(node.bytes() + size_of::<(K, Node)>())?;
        self.made.insert(key, node.clone());
        Ok(node)
    }
}

impl Pattern {
    pub fn shifted(&self, by: &Point, control: &Control) -> Result<Self, Halt> {
        if self.is_empty() || *by == Point::default() {
            return Ok(self.clone());
        }
        let level = self.level.max(level_holding(by)) + 1;
        let offset = Point::new(half_side(level) - &by.x, half_side(level) - &by.y);
        let source = self.root_at(level + 1);
        let root = cut_out(source.children().each_ref(), level, &offset, &mut Memo::new(control))?;
        Ok(Self::from_root(root, level))
    }

    /// Shifts the cells within `area`, wrapping at its edges. `area` must contain every cell.
    pub fn rolled(&self, by: &Point, area: &Rect, control: &Control) -> Result<Self, Halt> {
        // The area splits into four parts, according to which edges each part wraps across.
        let dx = by.x.mod_floor(&area.width);
        let dy = by.y.mod_floor(&area.height);
        let mut rolled = Self::default();
        for x in [dx.clone(), &dx - &area.width] {
            for y in [dy.clone(), &dy - &area.height] {
                let way = Point::new(x.clone(), y);
                let part =
                    self.cropped(&Rect { corner: &area.corner - &way, ..area.clone() }, control)?;
                rolled = rolled.overlaid(&part.shifted(&way, control)?, control)?;
            }
        }
        Ok(rolled)
    }

    /// The pattern with the top-left of its bounds at `corner`.
    pub fn moved_to(&self, corner: &Point, control: &Control) -> Result<Self, Halt> {
        self.shifted(&(corner - &self.bounds().unwrap_or_default().corner), control)
    }

    pub fn centred_in(&self, area: &Rect, control: &Control) -> Result<Self, Halt> {
        self.moved_to(&area.centring(&self.bounds().unwrap_or_default()), control)
    }

    /// Turns or mirrors about the origin, as [`Orientation::apply`] does to a cell.
    pub fn oriented(&self, orientation: Orientation, control: &Control) -> Result<Self, Halt> {
        let mut source = [0; 4];
        for quadrant in 0..4 {
            let (x, y) = orientation.apply((quadrant % 2 - 1, quadrant / 2 - 1));
            source[(2 * (y + 1) + x + 1) as usize] = quadrant as usize;
        }
        let turn = |leaf: &Leaf| {
            Node::leaf_from(leaf.highest, |index| oriented(leaf.layer(index), orientation))
        };
        self.rebuilt(source, &turn, control)
    }

    pub fn recoloured(&self, recolouring: Recolouring, control: &Control) -> Result<Self, Halt> {
        match recolouring {
            Recolouring::To(Colour::Black) if self.highest() <= State::BLACK => Ok(self.clone()),
            Recolouring::To(Colour::White) if self.count(Colour::White) == self.population() => {
                Ok(self.clone())
            }
            Recolouring::To(colour) => {
                let paint = |leaf: &Leaf| Node::leaf_from(colour.into(), |_| leaf.live);
                self.rebuilt(UNTURNED, &paint, control)
            }
            Recolouring::Swap => {
                let swap = |state| match state {
                    State::BLACK => State::WHITE,
                    State::WHITE => State::BLACK,
                    other => other,
                };
                self.with_states(&swap, control)
            }
        }
    }

    /// Replaces the state of each live cell with `new(state)`.
    pub fn with_states(
        &self,
        new: &dyn Fn(State) -> State,
        control: &Control,
    ) -> Result<Self, Halt> {
        let paint = |leaf: &Leaf| {
            let mut layers = [BLANK; MOST_LAYERS];
            leaf.each_state(|state, cells| {
                for index in set_bits(new(state).bits().into()) {
                    layers[index].iter_mut().zip(cells).for_each(|(row, cells)| *row |= cells);
                }
            });
            Node::leaf(&layers)
        };
        // Some cells may have died.
        let Self { root, level } = self.rebuilt(UNTURNED, &paint, control)?;
        Ok(Self::from_root(root, level))
    }

    /// Maps every leaf, and takes each child of a branch from the quadrant that `source` names.
    fn rebuilt(
        &self,
        source: [usize; 4],
        map: &dyn Fn(&Leaf) -> Node,
        control: &Control,
    ) -> Result<Self, Halt> {
        fn rebuild(
            node: &Node,
            source: [usize; 4],
            map: &dyn Fn(&Leaf) -> Node,
            memo: &mut Memo<'_, Address>,
        ) -> Result<Node, Halt> {
            memo.recall(node.address(), |memo| match node {
                Node::Empty => Ok(Node::Empty),
                Node::Leaf(leaf) => Ok(map(leaf)),
                Node::Branch(branch) => {
                    Node::try_branch(|q| rebuild(&branch.children[source[q]], source, map, memo))
                }
            })
        }
        let root = rebuild(&self.root, source, map, &mut Memo::new(control))?;
        Ok(Self { root, level: self.level })
    }
}

/// Cuts a square of `level` out of a 2x2 block of such squares, at `offset` modulo their side.
fn cut_out(
    mut quad: [&Node; 4],
    level: u32,
    offset: &Point,
    memo: &mut Memo<'_, [Address; 4]>,
) -> Result<Node, Halt> {
    let aligned = |n: &BigInt| n.trailing_zeros().is_none_or(|zeros| zeros >= level.into());
    if aligned(&offset.x) && aligned(&offset.y) {
        return Ok(quad[0].clone());
    }
    // Blank the squares that the cut does not touch, so that they do not cause cache misses.
    if aligned(&offset.x) {
        quad[1] = &Node::Empty;
        quad[3] = &Node::Empty;
    }
    if aligned(&offset.y) {
        quad[2] = &Node::Empty;
        quad[3] = &Node::Empty;
    }
    if quad.iter().all(|node| node.is_empty()) {
        return Ok(Node::Empty);
    }
    memo.recall(quad.map(Node::address), |memo| {
        if level == LEAF_LEVEL {
            return Ok(cut_out_leaf(quad, within_leaf(&offset.x), within_leaf(&offset.y)));
        }
        let [east, south] = [&offset.x, &offset.y].map(|n| usize::from(n.bit((level - 1).into())));
        let grandchild =
            |x: usize, y: usize| &quad[y / 2 * 2 + x / 2].children()[y % 2 * 2 + x % 2];
        Node::try_branch(|q| {
            let x = east + q % 2;
            let y = south + q / 2;
            let quad = std::array::from_fn(|n| grandchild(x + n % 2, y + n / 2));
            cut_out(quad, level - 1, offset, memo)
        })
    })
}

fn cut_out_leaf(quad: [&Node; 4], x: usize, y: usize) -> Node {
    Node::leaf_from(highest(quad), |index| {
        let [north_west, north_east, south_west, south_east] = quad.map(|node| node.layer(index));
        let mut layer = BLANK;
        let (upper, lower) = layer.split_at_mut(LEAF_SIDE - y);
        for (rows, west, east) in
            [(upper, &north_west[y..], &north_east[y..]), (lower, south_west, south_east)]
        {
            for ((row, west), east) in rows.iter_mut().zip(west).zip(east) {
                *row = west >> x | east << 1 << (63 - x);
            }
        }
        layer
    })
}
