//! Imports patterns into HashLife's store, and exports them again.

use hashbrown::HashMap;

use super::index::{EMPTY, Id};
use super::records::{BLOCK_SIDE, Block, Children};
use super::store::Tables;
use super::walk::Cut;
use crate::base::control::{Budget, Control, Halt};
use crate::model::pattern::leaf::LEAF_LEVEL;
use crate::model::pattern::{Address, Node};

/// At this level (up to 64 leaves) an import checks for an interrupt and caches the result, so that
/// little work is lost when it restarts after the store has grown.
const WAYMARK_LEVEL: u32 = LEAF_LEVEL + 3;

pub struct Import<'a, const LAYERS: usize> {
    pub tables: Tables<'a, LAYERS>,
    pub known: &'a mut HashMap<Address, Id>,
    pub control: &'a Control,
}

impl<const LAYERS: usize> Import<'_, LAYERS> {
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
        let mut children = [EMPTY; 4];
        if level == LEAF_LEVEL {
            children = self.blocks(node)?;
        } else {
            for (id, child) in children.iter_mut().zip(node.children()) {
                *id = self.square(child, level - 1)?;
            }
        }
        let id = self.tables.join(children, level == LEAF_LEVEL)?;
        if is_noted {
            self.known.insert(node.address(), id);
        }
        Ok(id)
    }

    #[inline(never)] // keeps the layers off the stack frames of a deep recursion
    fn blocks(&mut self, leaf: &Node) -> Result<Children, Cut> {
        let layers = std::array::from_fn(|index| *leaf.layer(index));
        let mut blocks = [EMPTY; 4];
        for (quadrant, id) in blocks.iter_mut().enumerate() {
            let block = Block::cut(&layers, quadrant % 2 * BLOCK_SIDE, quadrant / 2 * BLOCK_SIDE);
            *id = self.tables.add_block(&block, block.hash())?;
        }
        Ok(blocks)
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
    pub fn node<const LAYERS: usize>(
        &mut self,
        tables: &Tables<'_, LAYERS>,
        square: Id,
        budget: &mut Budget<'_>,
    ) -> Result<Node, Halt> {
        if square == EMPTY {
            return Ok(Node::Empty);
        }
        if let Some(node) = self.nodes.get(&square) {
            return Ok(node.clone());
        }
        let children = tables.children(square);
        let node = if tables.state(square).holds_blocks() {
            leaf(tables, children)
        } else {
            Node::try_branch(|quadrant| self.node(tables, children[quadrant], budget))?
        };
        budget.spend(node.bytes())?;
        self.bytes += node.bytes();
        self.nodes.insert(square, node.clone());
        Ok(node)
    }
}

#[inline(never)] // keeps the layers off the stack frames of a deep recursion
fn leaf<const LAYERS: usize>(tables: &Tables<'_, LAYERS>, blocks: Children) -> Node {
    Node::leaf(&tables.layers(blocks))
}
