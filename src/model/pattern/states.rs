//! Counts and hashes that distinguish all of a pattern's states. Shared nodes are visited once.

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::leaf::{LEAF_LEVEL, count};
use super::{Address, Node, Pattern};
use crate::base::hash::{hash_words, mix};
use crate::model::cell::State;

impl Pattern {
    /// Each live state that is present and its number of cells, from the lowest up.
    pub fn state_counts(&self) -> Vec<(State, BigUint)> {
        // The distinct squares of a level, and how often each occurs.
        let mut squares = vec![(&self.root, BigUint::from(1u8))];
        for _ in LEAF_LEVEL..self.level {
            let mut below: HashMap<Address, (&Node, BigUint)> = HashMap::new();
            for (square, copies) in &squares {
                for child in square.children().iter().filter(|child| !child.is_empty()) {
                    below.entry(child.address()).or_insert((child, BigUint::ZERO)).1 += copies;
                }
            }
            squares = below.into_values().collect();
        }
        let mut counts = vec![BigUint::ZERO; self.highest().index() + 1];
        for (square, copies) in squares {
            if let Node::Leaf(leaf) = square {
                leaf.each_state(|state, cells| counts[state.index()] += &copies * count(cells));
            }
        }
        let counts = (0..=u8::MAX).map(State).zip(counts);
        counts.filter(|(_, count)| *count != BigUint::ZERO).collect()
    }

    /// Like [`Self::fingerprint`], but it also depends on the cells' states.
    pub fn fingerprint_of_states(&self) -> u64 {
        fn hash(node: &Node, known: &mut HashMap<Address, u64>) -> u64 {
            if let Some(&hash) = known.get(&node.address()) {
                return hash;
            }
            let hash = match node {
                Node::Empty => 0,
                Node::Leaf(leaf) => {
                    leaf.others().iter().map(|layer| hash_words(layer)).fold(leaf.hash, mix)
                }
                Node::Branch(branch) => {
                    branch.children.iter().map(|child| hash(child, known)).fold(0, mix)
                }
            };
            known.insert(node.address(), hash);
            hash
        }
        hash(&self.root, &mut HashMap::new())
    }
}
