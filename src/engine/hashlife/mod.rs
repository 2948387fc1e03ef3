//! Gosper's HashLife: the engine for long runs of regular patterns on the plane.
//!
//! Equal squares of cells are stored once, and each remembers its future: its central half some
//! generations on, which nothing outside can affect for up to a quarter of its side. The future of
//! a square is put together from the futures of thirteen squares of half the side, so whatever
//! repeats, in space or in time, is computed once.
//!
//! The recursion ends early, at 64x64 squares that the window kernel takes 16 generations on:
//! that is quicker than looking up their parts. Colour is part of a block, so it needs no more.
//!
//! Invariants: empty space is number 0 at every level; a future is stored only once it is
//! complete, so a step that is cut short loses nothing and spoils nothing.

mod arena;
mod store;

use hashbrown::HashMap;

use self::arena::{EMPTY, Id, Value};
use self::store::{BLOCK_SIDE, Block, Square, Store};
use super::kernel::logic::{Job, Kernel, Logic};
use super::kernel::simd::Simd;
use super::kernel::window::Window;
use crate::base::control::{Control, Halt};
use crate::model::pattern::leaf::LEAF_LEVEL;
use crate::model::pattern::{Pattern, inward};

/// The cost of stepping a 64x64 square and of splitting a larger one, in tile visits.
const LEAF_WORK: u64 = 3;
const BRANCH_WORK: u64 = 1;
/// Stepping this many squares takes about a millisecond, and then an interrupt is listened for.
const SQUARES_PER_CHECK: u32 = 1024;

/// Why a step was not finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepError {
    Halt(Halt),
    /// It used up the work that it was allowed.
    Spent,
}

impl From<Halt> for StepError {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

pub struct HashLife<const LAYERS: usize> {
    pub kernel: Kernel,
    store: Store<LAYERS>,
    /// Centred on the origin.
    root: Id,
    level: u32,
}

impl<const LAYERS: usize> HashLife<LAYERS> {
    pub fn new(kernel: Kernel, bytes: usize) -> Result<Self, Halt> {
        Ok(Self { kernel, store: Store::new(bytes)?, root: EMPTY, level: LEAF_LEVEL + 1 })
    }

    /// Makes `pattern` the present, keeping the futures already known.
    pub fn import(&mut self, pattern: &Pattern, control: &Control) -> Result<(), Halt> {
        let level = pattern.level();
        let root = pattern.root_at(level);
        let mut known = HashMap::new();
        self.root = loop {
            match self.store.import(&root, level, &mut known, control) {
                Err(Halt::OutOfMemory) if self.make_room() => {}
                outcome => break outcome?,
            }
        };
        self.level = level;
        Ok(())
    }

    pub fn export(&self, control: &Control) -> Result<Pattern, Halt> {
        let root = self.store.export(self.root, &mut HashMap::new(), &mut control.budget())?;
        Ok(Pattern::from_root(root, self.level))
    }

    /// Finds more room without freeing anything, if there is some.
    pub fn make_room(&mut self) -> bool {
        self.store.rebalance()
    }

    /// Frees what the present does not need, sparing its futures if there is room and
    /// `keep_futures`. After an error the engine is unusable.
    pub fn collect(&mut self, keep_futures: bool, control: &Control) -> Result<(), Halt> {
        self.root = self.store.collect(self.root, keep_futures, control)?;
        if keep_futures && self.store.is_half_full() {
            return self.collect(false, control);
        }
        Ok(())
    }

    /// Advances by 2^`step` generations, taking the work done from `allowance`. If it is cut
    /// short, the present is as it was.
    pub fn step(
        &mut self,
        step: u32,
        allowance: &mut u64,
        control: &Control,
    ) -> Result<(), StepError> {
        let mut root = self.root;
        let mut level = self.level;
        while level > LEAF_LEVEL + 1 && level > step + 1 && self.rim_is_empty(root) {
            root = self.store.join(self.centre(root), level - 1, control)?;
            level -= 1;
        }
        // The pattern must lie in the central quarter, so that it cannot outgrow the central half.
        let padded = (level + 2).max(step + 3);
        while level < padded {
            let mut children = self.store.children(root);
            for (quadrant, child) in children.iter_mut().enumerate() {
                let mut corner = [EMPTY; 4];
                corner[inward(quadrant)] = *child;
                *child = self.store.join(corner, level, control)?;
            }
            level += 1;
            root = self.store.join(children, level, control)?;
        }
        let store = &mut self.store;
        let kernel = self.kernel;
        let mut walk = Walk { store, kernel, control, step, allowance: *allowance, until_check: 0 };
        let future = walk.future(root, level);
        *allowance = walk.allowance;
        self.root = future?;
        self.level = level - 1;
        Ok(())
    }

    fn centre(&self, square: Id) -> [Id; 4] {
        let children = self.store.children(square);
        std::array::from_fn(|quadrant| self.store.children(children[quadrant])[inward(quadrant)])
    }

    /// Whether all the cells are in the central half.
    fn rim_is_empty(&self, square: Id) -> bool {
        self.store.children(square).into_iter().enumerate().all(|(quadrant, child)| {
            let mut quarters = self.store.children(child).into_iter().enumerate();
            quarters.all(|(quarter, part)| quarter == inward(quadrant) || part == EMPTY)
        })
    }
}

/// One step in progress.
struct Walk<'a, const LAYERS: usize> {
    store: &'a mut Store<LAYERS>,
    kernel: Kernel,
    control: &'a Control,
    step: u32,
    allowance: u64,
    until_check: u32,
}

impl<const LAYERS: usize> Walk<'_, LAYERS> {
    /// The step that squares of `level` take: the one asked for, or the largest they can.
    #[inline(always)]
    fn step_at(&self, level: u32) -> u16 {
        self.step.min(level - 2) as u16
    }

    #[inline(always)]
    fn future(&mut self, id: Id, level: u32) -> Result<Id, StepError> {
        let square = self.store.squares.get(id);
        if id == EMPTY || square.future_step == self.step_at(level) {
            return Ok(square.future);
        }
        let children = square.children;
        let future = if level == LEAF_LEVEL {
            self.step_leaf(children)
        } else {
            self.step_branch(children, level)
        }?;
        let step = self.step_at(level);
        let square = self.store.squares.get_mut(id);
        square.future = future;
        square.future_step = step;
        Ok(future)
    }

    fn spend(&mut self, work: u64) -> Result<(), StepError> {
        if self.until_check == 0 {
            self.control.check()?;
            self.until_check = SQUARES_PER_CHECK;
        }
        self.until_check -= 1;
        self.allowance = self.allowance.checked_sub(work).ok_or(StepError::Spent)?;
        Ok(())
    }

    #[inline(never)]
    fn step_leaf(&mut self, blocks: [Id; 4]) -> Result<Id, StepError> {
        self.spend(LEAF_WORK)?;
        let generations = 1 << self.step_at(LEAF_LEVEL);
        let block = self.kernel.run(StepLeaf { store: self.store, blocks, generations });
        Ok(self.store.block(&block, self.control)?)
    }

    #[inline(never)]
    fn step_branch(&mut self, children: [Id; 4], level: u32) -> Result<Id, StepError> {
        self.spend(BRANCH_WORK)?;
        let [north_west, north_east, south_west, south_east] = children;
        let [a, b, c, d] = children.map(|child| self.store.children(child));
        let [north, west, centre, east, south] = self.join_all(
            [
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ],
            level - 1,
        )?;
        // Nine overlapping squares of half the side, each reduced to its centre ...
        let mut nine =
            [north_west, north, north_east, west, centre, east, south_west, south, south_east];
        let two_halves = self.step >= level - 2;
        for square in &mut nine {
            *square = if two_halves {
                self.future(*square, level - 1)
            } else {
                self.present(*square, level - 1)
            }?;
        }
        // ... make four, whose futures are the quarters of this one.
        let quarters = [0, 1, 3, 4].map(|n| [nine[n], nine[n + 1], nine[n + 3], nine[n + 4]]);
        let mut quarters = self.join_all(quarters, level - 1)?;
        for square in &mut quarters {
            *square = self.future(*square, level - 1)?;
        }
        Ok(self.store.join(quarters, level - 1, self.control)?)
    }

    /// Joins several squares, with their cache misses overlapping.
    #[inline(always)]
    fn join_all<const N: usize>(
        &mut self,
        parts: [[Id; 4]; N],
        level: u32,
    ) -> Result<[Id; N], Halt> {
        let mut hashes = [0; N];
        for (hash, children) in hashes.iter_mut().zip(parts) {
            *hash = Square::new(children, level).hash();
            self.store.squares.prefetch_index(*hash);
        }
        let mut ids = [EMPTY; N];
        for ((id, children), hash) in ids.iter_mut().zip(parts).zip(hashes) {
            if children != [EMPTY; 4] {
                *id =
                    self.store.squares.intern(&Square::new(children, level), hash, self.control)?;
            }
        }
        Ok(ids)
    }

    /// The central half of a square as it is now.
    #[inline(never)]
    fn present(&mut self, id: Id, level: u32) -> Result<Id, StepError> {
        let store = &mut *self.store;
        let children = store.children(id);
        Ok(if id == EMPTY {
            EMPTY
        } else if level == LEAF_LEVEL {
            store.block(
                &Block::cut(&store.layers(children), BLOCK_SIDE / 2, BLOCK_SIDE / 2),
                self.control,
            )?
        } else {
            let centre = std::array::from_fn(|q| store.children(children[q])[inward(q)]);
            store.join(centre, level - 1, self.control)?
        })
    }
}

struct StepLeaf<'a, const LAYERS: usize> {
    store: &'a Store<LAYERS>,
    blocks: [Id; 4],
    generations: usize,
}

impl<const LAYERS: usize> Job for StepLeaf<'_, LAYERS> {
    type Output = Block<LAYERS>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, logic: impl Logic<S::Vector>) -> Block<LAYERS> {
        let mut layers = self.store.layers(self.blocks);
        let mut window = Window::new(simd, &layers);
        for _ in 0..self.generations {
            window.step(logic);
        }
        window.write(&mut layers);
        Block::cut(&layers, BLOCK_SIDE / 2, BLOCK_SIDE / 2)
    }
}
