//! Imports patterns into HashLife's store, and exports them again.

use bytemuck::Zeroable;
use hashbrown::HashMap;

use super::block::Block;
use super::index::{EMPTY, Id};
use super::records::Children;
use super::store::Tables;
use super::walk::Cut;
use crate::base::control::{Budget, Control, Halt};
use crate::model::pattern::leaf::LEAF_LEVEL;
use crate::model::pattern::{Address, Node};

/// At this level (up to 64 leaves) an import checks for an interrupt and caches the result, so that
/// little work is lost when it restarts after the store has grown.
const WAYMARK_LEVEL: u32 = LEAF_LEVEL + 3;

pub struct Import<'a, B: Block> {
    pub tables: Tables<'a, B>,
    pub known: &'a mut HashMap<Address, Id>,
    pub control: &'a Control,
}

impl<B: Block> Import<'_, B> {
    pub fn square(&mut self, node: &Node, level: u32) -> Result<Id, Cut> {
        if node.is_empty() {
            return Ok(EMPTY);
        }
        let is_noted = node.is_shared() || level == WAYMARK_LEVEL;
        if let Some(&id) = is_noted.then(|| self.known.get(&node.address())).flatten() {
            return Ok(id);
        }
        if level == WAYMARK_LEVEL {
            self.control.check().map_err(|_| Cut::Interrupted)?;
        }
        let id = if level == LEAF_LEVEL {
            self.leaf(node)?
        } else {
            let mut children = [EMPTY; 4];
            for (id, child) in children.iter_mut().zip(node.children()) {
                *id = self.square(child, level - 1)?;
            }
            self.tables.join(children, false)?
        };
        if is_noted {
            self.known.insert(node.address(), id);
        }
        Ok(id)
    }

    #[inline(never)] // keeps the layers off the stack frames of a deep recursion
    fn leaf(&mut self, leaf: &Node) -> Result<Id, Cut> {
        let mut layers = B::Layers::zeroed();
        for (index, layer) in layers.as_mut().iter_mut().enumerate() {
            *layer = *leaf.layer(index);
        }
        self.part(&layers, (0, 0), LEAF_LEVEL)
    }

    fn part(&mut self, layers: &B::Layers, corner: (usize, usize), level: u32) -> Result<Id, Cut> {
        let mut children = [EMPTY; 4];
        let half = 1 << (level - 1);
        for (quadrant, id) in children.iter_mut().enumerate() {
            let (x, y) = (corner.0 + quadrant % 2 * half, corner.1 + quadrant / 2 * half);
            *id = if level == B::LEAF {
                let block = B::cut(layers, x, y);
                self.tables.add_block(&block, block.hash())?
            } else {
                self.part(layers, (x, y), level - 1)?
            };
        }
        Ok(self.tables.join(children, level == B::LEAF)?)
    }
}

/// A cache of the pattern nodes that squares were exported as. The next export reuses them, which
/// saves building them again and lets the worlds kept by `undo` share memory.
#[derive(Default)]
pub struct Exported {
    nodes: HashMap<Id, Node>,
    pub bytes: usize,
}

impl Exported {
    pub fn node<B: Block>(
        &mut self,
        tables: &Tables<'_, B>,
        square: Id,
        level: u32,
        budget: &mut Budget<'_>,
    ) -> Result<Node, Halt> {
        if square == EMPTY {
            return Ok(Node::Empty);
        }
        if let Some(node) = self.nodes.get(&square) {
            return Ok(node.clone());
        }
        let children = tables.children(square);
        let node = if level == LEAF_LEVEL {
            leaf(tables, children)
        } else {
            Node::try_branch(|quadrant| self.node(tables, children[quadrant], level - 1, budget))?
        };
        budget.spend(node.bytes())?;
        self.bytes += node.bytes();
        self.nodes.insert(square, node.clone());
        Ok(node)
    }
}

#[inline(never)] // keeps the layers off the stack frames of a deep recursion
fn leaf<B: Block>(tables: &Tables<'_, B>, children: Children) -> Node {
    Node::leaf(B::layers(tables, children).as_ref())
}
