//! Builds a rule table's decision tree from its transitions, without enumerating neighbourhoods.
//!
//! Each transition is a small tree that is undecided wherever it does not apply. Two trees are
//! merged by letting the second decide what the first leaves open. Equal nodes are stored once, so
//! the cost depends on the size of the trees, not on the number of cases that they cover.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};

use crate::base::control::Control;
use crate::base::limits;
use crate::format::error::{Limit, ReadErrorKind};
use crate::model::cell::State;
use crate::model::rule::Tree;

/// The index of a node's first branch or, below the last level, a state.
pub type Node = u32;
/// Marks a subtree, at any level, to which no transition applies.
pub const UNDECIDED: Node = Node::MAX;

/// For each state, whether it is in the set.
pub type States = [bool];

pub struct Diagram<'a> {
    states: usize,
    cells: &'static [usize],
    branches: Vec<Node>,
    /// For each level, a hash table that finds a node by its branches.
    known: Vec<HashTable<Node>>,
    hasher: DefaultHashBuilder,
    joined: HashMap<(Node, Node), Node>,
    /// The number of branches computed so far, including duplicates.
    work: usize,
    control: &'a Control,
}

type Built = Result<Node, ReadErrorKind>;

impl<'a> Diagram<'a> {
    pub fn new(states: usize, cells: &'static [usize], control: &'a Control) -> Self {
        let known = cells.iter().map(|_| HashTable::new()).collect();
        let (branches, hasher, joined) = Default::default();
        Self { states, cells, branches, known, hasher, joined, work: 0, control }
    }

    /// A node that tests the cell at `level`: `next` for a state in `set`, otherwise undecided.
    pub fn asking(&mut self, level: usize, set: &States, next: Node) -> Built {
        self.node(level, |_, state| Ok(if set[state] { next } else { UNDECIDED }))
    }

    /// Merges two trees: follows `first`, or `second` wherever `first` is undecided.
    pub fn or_else(&mut self, level: usize, first: Node, second: Node) -> Built {
        if first == UNDECIDED {
            return Ok(second);
        }
        if second == UNDECIDED || first == second || level == self.cells.len() {
            return Ok(first);
        }
        if let Some(&known) = self.joined.get(&(first, second)) {
            return Ok(known);
        }
        let node = self.node(level, |this, state| {
            let [first, second] = [first, second].map(|node| this.branches[node as usize + state]);
            this.or_else(level + 1, first, second)
        })?;
        self.joined.insert((first, second), node);
        Ok(node)
    }

    /// Counts `branches` towards the work limit, and checks for an interrupt or a lack of memory.
    pub fn spend(&mut self, branches: usize) -> Result<(), ReadErrorKind> {
        /// With few states, looking a node up costs more than computing its branches.
        const LEAST_WORK: usize = 16;
        self.work += branches.max(LEAST_WORK);
        if self.work > limits::RULE_BRANCHES {
            return Err(ReadErrorKind::Limit(Limit::Table));
        }
        self.control.check()?;
        // A vector may hold twice what it uses, and the tables take about as much again.
        Ok(self.control.afford(16 * (self.branches.len() + 2 * self.joined.len()) as u64)?)
    }

    fn node(&mut self, level: usize, mut branch: impl FnMut(&mut Self, usize) -> Built) -> Built {
        self.spend(self.states)?;
        let new =
            (0..self.states).map(|state| branch(self, state)).collect::<Result<Vec<_>, _>>()?;
        let Self { branches, known, hasher, .. } = self;
        let of = |node: &Node| &branches[*node as usize..][..new.len()];
        let entry = known[level].entry(
            hasher.hash_one(&new[..]),
            |node| of(node) == new,
            |node| hasher.hash_one(of(node)),
        );
        let node = *entry.or_insert(branches.len() as Node).get();
        if node as usize == branches.len() {
            branches.extend(new);
        }
        Ok(node)
    }

    /// The final tree. Wherever `root` is undecided, the cell keeps its state.
    pub fn finish(mut self, root: Node) -> Result<Tree, ReadErrorKind> {
        let last = self.cells.len() - 1;
        let mut unchanged = self.node(last, |_, state| Ok(state as Node))?;
        for level in (0..last).rev() {
            unchanged = self.node(level, |_, _| Ok(unchanged))?;
        }
        let root = self.or_else(0, root, unchanged)?;
        let mut tree =
            Tree { states: self.states, cells: self.cells, branches: Vec::new(), root: 0 };
        tree.root = self.copy(0, root, &mut tree.branches, &mut HashMap::new());
        Ok(tree)
    }

    /// Copies only the nodes that are in use, which puts them close together.
    fn copy(
        &self,
        level: usize,
        node: Node,
        to: &mut Vec<Node>,
        copied: &mut HashMap<Node, Node>,
    ) -> Node {
        if level == self.cells.len() {
            return node;
        }
        if let Some(&copy) = copied.get(&node) {
            return copy;
        }
        let branches = self.branches[node as usize..][..self.states].iter();
        let branches = Vec::from_iter(branches.map(|&next| self.copy(level + 1, next, to, copied)));
        let copy = to.len() as Node;
        to.extend(branches);
        copied.insert(node, copy);
        copy
    }
}

pub fn decided(state: State) -> Node {
    state.0.into()
}
