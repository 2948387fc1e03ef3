//! A short hash of a world, which a transcript uses to check that a replay reaches the same world.
//!
//! Saved transcripts contain digests, so the algorithm must never change. A quadtree node's digest
//! is the SHA-256 of its four children's digests or, for a 64x64 leaf, of its layers of bits.

use hashbrown::HashMap;
use sha2::{Digest, Sha256};

use super::pattern::{Address, Node};
use super::world::World;

type Hash = [u8; 32];

impl World {
    /// Sixteen hexadecimal digits that stand for its cells, its generation, its grid and its rule.
    pub(crate) fn digest(&self) -> String {
        let level = self.pattern.level();
        let mut hasher = Sha256::new();
        hasher.update(format!("{} {} {} {level}", self.generation, self.rule, self.space.suffix()));
        hasher.update(hash_of(&self.pattern.root_at(level), &mut HashMap::new()));
        hasher.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

/// `known` caches the hashes of shared nodes.
fn hash_of(node: &Node, known: &mut HashMap<Address, Hash>) -> Hash {
    if let Some(&hash) = known.get(&node.address()) {
        return hash;
    }
    let hash = match node {
        Node::Empty => return Hash::default(),
        Node::Leaf(_) => hash_of_leaf(node),
        Node::Branch(branch) => {
            let quarters = branch.children.each_ref().map(|child| hash_of(child, known));
            Sha256::digest(quarters.as_flattened()).into()
        }
    };
    if node.is_shared() {
        known.insert(node.address(), hash);
    }
    hash
}

#[inline(never)] // keeps the layers off the stack frames of a deep recursion
fn hash_of_leaf(leaf: &Node) -> Hash {
    let mut hasher = Sha256::new();
    for index in 0..leaf.highest().layers() {
        hasher.update(leaf.layer(index).map(u64::to_le_bytes).as_flattened());
    }
    hasher.finalize().into()
}
