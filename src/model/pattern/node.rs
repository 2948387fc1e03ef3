//! The shared, immutable quadtree behind a pattern.
//!
//! A node of level `k` is a square of side 2^k. A square without live cells is always
//! [`Node::Empty`], so equal cells have equal trees.

use std::sync::Arc;

use hashbrown::HashSet;
use num_bigint::BigUint;

use super::leaf::{LEAF_LEVEL, Leaf};
use crate::base::bits::{BLANK, Bitmap};
use crate::base::hash::mix;
use crate::model::cell::{MOST_LAYERS, State};

#[derive(Clone, Default)]
pub enum Node {
    #[default]
    Empty,
    Leaf(Arc<Leaf>),
    Branch(Arc<Branch>),
}

pub struct Branch {
    /// North-west, north-east, south-west, south-east: the index is `2 * south + east`.
    pub children: [Node; 4],
    population: BigUint,
    white: BigUint,
    leaves: u64,
    hash: u64,
    highest: State,
}

impl Branch {
    pub const BYTES: usize = size_of::<Self>() + 32;
}

/// A node's address, used as a cache key for shared nodes. Valid only while the node is alive.
pub type Address = usize;

/// Which quarter of a quadrant touches the centre of the whole: the diagonally opposite one.
pub const fn inward(quadrant: usize) -> usize {
    3 - quadrant
}

/// The highest state in any of the nodes.
pub fn highest<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> State {
    nodes.into_iter().map(Node::highest).max().unwrap_or_default()
}

static NO_CHILDREN: [Node; 4] = [const { Node::Empty }; 4];

impl Node {
    /// The live layer comes first, and layers that are left out are blank.
    pub fn leaf(layers: &[Bitmap]) -> Self {
        let leaf = layers.split_first().and_then(|(live, others)| Leaf::new(live, others));
        leaf.map_or(Self::Empty, |leaf| Self::Leaf(Arc::new(leaf)))
    }

    /// The leaf with states up to `highest`, each of whose layers is made by `layer`.
    #[inline(never)] // keeps the layers off the stack frames of a deep recursion
    pub fn leaf_from(highest: State, mut layer: impl FnMut(usize) -> Bitmap) -> Self {
        match highest.layers() {
            1 => Self::leaf(&[layer(0)]),
            2 => Self::leaf(&[layer(0), layer(1)]),
            count => {
                let mut layers = [BLANK; MOST_LAYERS];
                (0..count).for_each(|index| layers[index] = layer(index));
                Self::leaf(&layers[..count])
            }
        }
    }

    pub fn branch(children: [Self; 4]) -> Self {
        if children.iter().all(Self::is_empty) {
            return Self::Empty;
        }
        debug_assert!(
            !children.iter().any(Self::is_leaf)
                || children.iter().all(|child| child.is_leaf() || child.is_empty()),
            "the children of a branch are of different levels"
        );
        let mut population = BigUint::ZERO;
        let mut white = BigUint::ZERO;
        for child in &children {
            match child {
                Self::Empty => {}
                Self::Leaf(leaf) => {
                    population += leaf.population;
                    white += leaf.white_population;
                }
                Self::Branch(branch) => {
                    population += &branch.population;
                    white += &branch.white;
                }
            }
        }
        Self::Branch(Arc::new(Branch {
            population,
            white,
            leaves: children.iter().map(Self::leaves).fold(0, u64::saturating_add),
            hash: children.iter().map(Self::hash).fold(0, mix),
            highest: highest(&children),
            children,
        }))
    }

    /// The branch whose child at each index is made by `child`.
    pub fn try_branch<E>(mut child: impl FnMut(usize) -> Result<Self, E>) -> Result<Self, E> {
        Ok(Self::branch([child(0)?, child(1)?, child(2)?, child(3)?]))
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    fn is_leaf(&self) -> bool {
        matches!(self, Self::Leaf(_))
    }

    /// The level of a non-empty node, found by descending to one of its leaves.
    pub fn depth(&self) -> Option<u32> {
        let first_child = |node: &&Self| node.children().iter().position(|child| !child.is_empty());
        let path =
            std::iter::successors(Some(self), |node| Some(&node.children()[first_child(node)?]));
        (!self.is_empty()).then(|| LEAF_LEVEL + path.count() as u32 - 1)
    }

    pub fn children(&self) -> &[Self; 4] {
        match self {
            Self::Branch(branch) => &branch.children,
            _ => &NO_CHILDREN,
        }
    }

    /// A layer of a node at leaf level.
    pub fn layer(&self, index: usize) -> &Bitmap {
        match self {
            Self::Leaf(leaf) => leaf.layer(index),
            _ => &BLANK,
        }
    }

    fn summary<T: Default>(&self, leaf: fn(&Leaf) -> T, branch: fn(&Branch) -> T) -> T {
        match self {
            Self::Empty => T::default(),
            Self::Leaf(node) => leaf(node),
            Self::Branch(node) => branch(node),
        }
    }

    pub fn population(&self) -> BigUint {
        self.summary(|leaf| leaf.population.into(), |branch| branch.population.clone())
    }

    pub fn white(&self) -> BigUint {
        self.summary(|leaf| leaf.white_population.into(), |branch| branch.white.clone())
    }

    pub fn highest(&self) -> State {
        self.summary(|leaf| leaf.highest, |branch| branch.highest)
    }

    /// How many leaves there would be if none were shared; saturates.
    pub fn leaves(&self) -> u64 {
        self.summary(|_| 1, |branch| branch.leaves)
    }

    pub fn hash(&self) -> u64 {
        self.summary(|leaf| leaf.hash, |branch| branch.hash)
    }

    pub fn address(&self) -> Address {
        self.summary(|leaf| std::ptr::from_ref(leaf).addr(), |node| std::ptr::from_ref(node).addr())
    }

    /// Whether anything else refers to this node. If not, a walk cannot meet it twice.
    pub fn is_shared(&self) -> bool {
        match self {
            Self::Empty => false,
            Self::Leaf(leaf) => Arc::strong_count(leaf) > 1,
            Self::Branch(branch) => Arc::strong_count(branch) > 1,
        }
    }

    /// The heap memory of this node alone.
    pub fn bytes(&self) -> usize {
        self.summary(Leaf::bytes, |branch| Branch::BYTES + branch.population.bits() as usize / 4)
    }

    /// Compares cells. `equal` holds the pairs of shared nodes already found to match.
    pub fn same_cells(&self, other: &Self, equal: &mut HashSet<(Address, Address)>) -> bool {
        let pair = (self.address(), other.address());
        if pair.0 == pair.1 {
            return true;
        }
        match (self, other) {
            (Self::Leaf(a), Self::Leaf(b)) => a == b,
            (Self::Branch(a), Self::Branch(b)) if a.hash == b.hash && a.white == b.white => {
                let met_before = (self.is_shared() || other.is_shared()) && !equal.insert(pair);
                met_before
                    || a.children.iter().zip(&b.children).all(|(a, b)| a.same_cells(b, equal))
            }
            _ => false,
        }
    }

    /// The memory held by this node that `other` does not hold in the same place.
    pub fn bytes_beyond(&self, other: &Self, counted: &mut HashSet<Address>) -> usize {
        let address = self.address();
        if self.is_empty() || address == other.address() {
            return 0;
        }
        if self.is_shared() && !counted.insert(address) {
            return 0;
        }
        let pairs = self.children().iter().zip(other.children());
        self.bytes() + pairs.map(|(mine, theirs)| mine.bytes_beyond(theirs, counted)).sum::<usize>()
    }
}
