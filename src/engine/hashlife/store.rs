//! HashLife's squares: making them, converting them and collecting the garbage.

use hashbrown::HashMap;

use super::arena::{Arena, EMPTY, Id, Marks, Value};
use crate::base::bits::{BLANK, Bitmap};
use crate::base::control::{Budget, Control, Halt};
use crate::base::hash::{hash_words, mix};
use crate::model::pattern::leaf::LEAF_LEVEL;
use crate::model::pattern::{Address, Node};

/// A block is a quarter of a pattern's leaf.
pub const BLOCK_SIDE: usize = 32;

/// 32x32 cells: cell (x, y) is bit `x` of word `y`.
#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Block<const LAYERS: usize>(pub [[u32; BLOCK_SIDE]; LAYERS]);

impl<const LAYERS: usize> Block<LAYERS> {
    /// The block whose top-left is cell (x, y) of `layers`.
    #[inline(always)]
    pub fn cut(layers: &[Bitmap; LAYERS], x: usize, y: usize) -> Self {
        let mut block = Self([[0; BLOCK_SIDE]; LAYERS]);
        for (rows, layer) in block.0.iter_mut().zip(layers) {
            for (to, row) in rows.iter_mut().zip(&layer[y..]) {
                *to = (row >> x) as u32;
            }
        }
        block
    }
}

impl<const LAYERS: usize> Value for Block<LAYERS> {
    #[inline(always)]
    fn hash(&self) -> u32 {
        self.0
            .iter()
            .fold(0, |hash, &rows| mix(hash, hash_words(&bytemuck::cast::<_, [u64; 16]>(rows))))
            as u32
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        self == other
    }
}

/// A square of side 2^`level`. At [`LEAF_LEVEL`] its children and its future are blocks.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Square {
    pub children: [Id; 4],
    /// The central half, 2^`future_step` generations on.
    pub future: Id,
    pub future_step: u16,
    pub level: u16,
}

impl Square {
    const NO_FUTURE: u16 = u16::MAX;

    #[inline(always)]
    pub fn new(children: [Id; 4], level: u32) -> Self {
        Self { children, future: EMPTY, future_step: Self::NO_FUTURE, level: level as u16 }
    }

    fn holds_blocks(&self) -> bool {
        u32::from(self.level) == LEAF_LEVEL
    }
}

impl Value for Square {
    #[inline(always)]
    fn hash(&self) -> u32 {
        let [north, south]: [u64; 2] = bytemuck::cast(self.children);
        mix(mix(self.level.into(), north), south) as u32
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        self.children == other.children && self.level == other.level
    }
}

pub struct Store<const LAYERS: usize> {
    pub blocks: Arena<Block<LAYERS>>,
    pub squares: Arena<Square>,
    /// What the two may take together.
    bytes: usize,
}

impl<const LAYERS: usize> Store<LAYERS> {
    pub fn new(bytes: usize) -> Result<Self, Halt> {
        Ok(Self { blocks: Arena::new(bytes)?, squares: Arena::new(bytes)?, bytes })
    }

    /// Shares the free memory between the arenas as they have used it so far. False if there is
    /// too little to be worth it.
    pub fn rebalance(&mut self) -> bool {
        let used = self.blocks.bytes() + self.squares.bytes();
        let free = self.bytes.saturating_sub(used);
        let for_blocks = (free as u128 * self.blocks.bytes() as u128 / used as u128) as usize;
        // Neither is starved, in case the pattern changes its habits.
        let for_blocks = for_blocks.clamp(free / 8, free - free / 8);
        self.blocks.allow(for_blocks);
        self.squares.allow(free - for_blocks);
        // Less than this would be gone again at once.
        free > self.bytes / 16
    }

    #[inline(always)]
    pub fn block(&mut self, block: &Block<LAYERS>, control: &Control) -> Result<Id, Halt> {
        if block.0[0] == [0; BLOCK_SIDE] {
            return Ok(EMPTY);
        }
        self.blocks.intern(block, block.hash(), control)
    }

    #[inline(always)]
    pub fn join(&mut self, children: [Id; 4], level: u32, control: &Control) -> Result<Id, Halt> {
        if children == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        let square = Square::new(children, level);
        self.squares.intern(&square, square.hash(), control)
    }

    #[inline(always)]
    pub fn children(&self, square: Id) -> [Id; 4] {
        self.squares.get(square).children
    }

    /// The cells of four blocks.
    #[inline(always)]
    pub fn layers(&self, blocks: [Id; 4]) -> [Bitmap; LAYERS] {
        let mut layers = [BLANK; LAYERS];
        for (index, layer) in layers.iter_mut().enumerate() {
            for (half, rows) in layer.chunks_exact_mut(BLOCK_SIDE).enumerate() {
                let west = &self.blocks.get(blocks[2 * half]).0[index];
                let east = &self.blocks.get(blocks[2 * half + 1]).0[index];
                for ((row, &west), &east) in rows.iter_mut().zip(west).zip(east) {
                    *row = u64::from(west) | u64::from(east) << BLOCK_SIDE;
                }
            }
        }
        layers
    }

    pub fn import(
        &mut self,
        node: &Node,
        level: u32,
        known: &mut HashMap<Address, Id>,
        control: &Control,
    ) -> Result<Id, Halt> {
        if node.is_empty() {
            return Ok(EMPTY);
        }
        if let Some(&id) = known.get(&node.address()) {
            return Ok(id);
        }
        // Once for up to 256 leaves.
        if level == LEAF_LEVEL + 4 {
            control.check()?;
        }
        let mut children = [EMPTY; 4];
        if level == LEAF_LEVEL {
            children = self.import_leaf(node, control)?;
        } else {
            for (id, child) in children.iter_mut().zip(node.children()) {
                *id = self.import(child, level - 1, known, control)?;
            }
        }
        let id = self.join(children, level, control)?;
        if node.is_shared() {
            known.insert(node.address(), id);
        }
        Ok(id)
    }

    #[inline(never)] // keeps the layers off the stack frames of a deep recursion
    fn import_leaf(&mut self, leaf: &Node, control: &Control) -> Result<[Id; 4], Halt> {
        let layers = std::array::from_fn(|index| *leaf.layer(index));
        let mut block =
            |x, y| self.block(&Block::cut(&layers, x * BLOCK_SIDE, y * BLOCK_SIDE), control);
        Ok([block(0, 0)?, block(1, 0)?, block(0, 1)?, block(1, 1)?])
    }

    pub fn export(
        &self,
        id: Id,
        known: &mut HashMap<Id, Node>,
        budget: &mut Budget<'_>,
    ) -> Result<Node, Halt> {
        if id == EMPTY {
            return Ok(Node::Empty);
        }
        if let Some(node) = known.get(&id) {
            return Ok(node.clone());
        }
        let square = self.squares.get(id);
        let node = if square.holds_blocks() {
            self.export_leaf(square.children)
        } else {
            Node::try_branch(|q| self.export(square.children[q], known, budget))?
        };
        budget.spend(node.bytes())?;
        known.insert(id, node.clone());
        Ok(node)
    }

    #[inline(never)] // as above
    fn export_leaf(&self, blocks: [Id; 4]) -> Node {
        let layers = self.layers(blocks);
        Node::leaf(&layers[0], layers.get(1).unwrap_or(&BLANK))
    }

    pub fn is_half_full(&self) -> bool {
        self.blocks.is_half_full() || self.squares.is_half_full()
    }

    /// Keeps only what `root` is made of, and the futures of that if `keep_futures`. Returns the
    /// root's new number. After an error the store is unusable.
    pub fn collect(&mut self, root: Id, keep_futures: bool, control: &Control) -> Result<Id, Halt> {
        let mut blocks = Marks::new(self.blocks.count());
        let mut squares = Marks::new(self.squares.count());
        let mut pending = Vec::from_iter(squares.insert(root).then_some(root));
        while let Some(id) = pending.pop() {
            control.check_now_and_then(id as usize)?;
            let square = self.squares.get(id);
            for part in square.children.into_iter().chain(keep_futures.then_some(square.future)) {
                if square.holds_blocks() {
                    blocks.insert(part);
                } else if squares.insert(part) {
                    pending.push(part);
                }
            }
        }
        blocks.seal();
        squares.seal();
        self.blocks.compact(&blocks, |_| {}, control)?;
        let renumber = |square: &mut Square| {
            let marks = if square.holds_blocks() { &blocks } else { &squares };
            square.children = square.children.map(|child| marks.renumbered(child));
            if marks.contains(square.future) {
                square.future = marks.renumbered(square.future);
            } else {
                *square = Square::new(square.children, square.level.into());
            }
        };
        self.squares.compact(&squares, renumber, control)?;
        Ok(squares.renumbered(root))
    }
}
