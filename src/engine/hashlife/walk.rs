//! One thread's part in a step: the recursion that finds futures.
//!
//! Every thread walks down from the same root, and marks the squares that it is working on as busy.
//! It skips another thread's busy squares until it has nothing else to do, and then helps with
//! them. No thread ever waits. If two compute the same square, both get the same id for its future.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::index::{EMPTY, Id};
use super::records::{BLOCK_SIDE, Block, Children, Rank, State};
use super::store::{Full, Tables};
use crate::base::bits::set_bits;
use crate::base::control::Control;
use crate::engine::kernel::job::{Job, Kernel, Method};
use crate::engine::kernel::logic::Logic;
use crate::engine::kernel::simd::Simd;
use crate::engine::kernel::states::Stride;
use crate::engine::kernel::window::Window;
use crate::engine::layers::COLOUR_LAYERS;
use crate::model::pattern::inward;
use crate::model::pattern::leaf::LEAF_LEVEL;

/// The cost of stepping a 64x64 square and of splitting a larger one, in tile visits.
const LEAF_WORK: u64 = 2;
const BRANCH_WORK: u64 = 1;
/// A thread takes this much of the shared allowance at a time, and checks then whether it should
/// stop. That is about a tenth of a millisecond of work.
const WORK_PER_DRAW: u64 = 256;

/// Why a walk ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cut {
    Interrupted,
    Spent,
    Full,
    /// Another thread has finished, or has been cut short.
    Overtaken,
}

impl From<Full> for Cut {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// The state that all the threads of a step share.
pub struct Task<'a> {
    pub kernel: &'a Kernel,
    pub control: &'a Control,
    /// The root advances by 2^`step` generations.
    pub step: u32,
    pub allowance: AtomicU64,
    pub is_over: AtomicBool,
}

pub struct Walk<'a, const LAYERS: usize> {
    tables: Tables<'a, LAYERS>,
    task: &'a Task<'a>,
    step: u32,
    /// Keeps the futures of odd and even generations apart under an alternating B0 rule.
    parity: u16,
    /// Half the threads take squares in reverse order, so that they collide less often.
    is_reversed: bool,
    /// Drawn from the allowance, and not yet spent.
    credit: u64,
    age: u8,
    /// The squares that were being worked on when the walk was cut short.
    in_hand: Vec<Id>,
}

impl<'a, const LAYERS: usize> Walk<'a, LAYERS> {
    pub fn new(tables: Tables<'a, LAYERS>, task: &'a Task<'a>, thread: usize) -> Self {
        let is_reversed = thread % 2 == 1;
        let parity = if task.kernel.is_odd { State::FROM_ODD } else { 0 };
        Self {
            tables,
            task,
            step: task.step,
            parity,
            is_reversed,
            credit: 0,
            age: 0,
            in_hand: Vec::new(),
        }
    }

    /// Returns the future of `root`, and the squares that a retry would need if it was cut short.
    pub fn run(mut self, root: Id, level: u32) -> (Result<Id, Cut>, Vec<Id>) {
        let future = self.futures([root], level).map(|[future]| future);
        self.task.is_over.store(true, Relaxed);
        self.task.allowance.fetch_add(self.credit, Relaxed);
        (future, self.in_hand)
    }

    /// The step for squares of `level`: the one asked for, or the largest that they allow. A step
    /// is split only into parts of 16 generations or more, so all parts start with the same parity.
    #[inline(always)]
    fn step_at(&self, level: u32) -> u16 {
        self.step.min(level - 2) as u16 | self.parity
    }

    #[inline(always)]
    fn spend(&mut self, work: u64) -> Result<(), Cut> {
        if self.credit < work {
            self.draw(work)?;
        }
        self.credit -= work;
        Ok(())
    }

    #[cold]
    fn draw(&mut self, least: u64) -> Result<(), Cut> {
        self.task.control.check().map_err(|_| Cut::Interrupted)?;
        if self.task.is_over.load(Relaxed) {
            return Err(Cut::Overtaken);
        }
        let less = |left: u64| (left >= least).then(|| left.saturating_sub(WORK_PER_DRAW));
        let before = self.task.allowance.fetch_update(Relaxed, Relaxed, less);
        self.credit += before.map_err(|_| Cut::Spent)?.min(WORK_PER_DRAW);
        let supply = self.tables.supply();
        // Age stays 0 until the store is half full, so most runs never have to update a rank.
        let past_half = (2.0 * supply.fullness(supply.counts) - 1.0).clamp(0.0, 1.0);
        self.age = (past_half * f32::from(Rank::LAST_AGE)).ceil() as u8;
        Ok(())
    }

    #[inline(always)]
    fn futures<const N: usize>(&mut self, squares: [Id; N], level: u32) -> Result<[Id; N], Cut> {
        let step = self.step_at(level);
        let mut futures = [EMPTY; N];
        let mut unknown = 0;
        for (index, (future, square)) in futures.iter_mut().zip(squares).enumerate() {
            let mut state = self.tables.state(square);
            *future = state.future;
            unknown |= u64::from((state.step != step) & (square != EMPTY)) << index;
            if state.rank.age() < self.age && state.step == step {
                state.rank = Rank::wanted_again(self.age);
                self.tables.set_state(square, state);
            }
        }
        if unknown != 0 {
            let found = if level == LEAF_LEVEL {
                self.step_leaves(&squares, &mut futures, unknown)
            } else {
                self.step_branches(&squares, &mut futures, unknown, level)
            };
            found.inspect_err(|_| self.in_hand.extend(squares))?;
        }
        Ok(futures)
    }

    #[inline(always)]
    fn remember(&self, square: Id, future: Id, level: u32) {
        let mut state = State::new(level == LEAF_LEVEL);
        state.future = future;
        state.step = self.step_at(level);
        state.rank = Rank::new(self.age);
        self.tables.set_state(square, state);
    }

    /// Fills in the `futures` of the squares whose bits are set in `unknown`.
    fn step_branches(
        &mut self,
        squares: &[Id],
        futures: &mut [Id],
        mut unknown: u64,
        level: u32,
    ) -> Result<(), Cut> {
        let mut left_to_others = 0u64;
        while unknown | left_to_others != 0 {
            let is_helping = unknown == 0;
            let choices = if is_helping { &mut left_to_others } else { &mut unknown };
            let index = if self.is_reversed { choices.ilog2() } else { choices.trailing_zeros() };
            *choices &= !(1 << index);
            let square = squares[index as usize];
            let mut state = self.tables.state(square);
            if state.step == State::BUSY && !is_helping {
                left_to_others |= 1 << index;
            } else if state.step != self.step_at(level) {
                state.step = State::BUSY;
                self.tables.set_state(square, state);
                state.future = self.step_branch(square, level)?;
                self.remember(square, state.future, level);
            }
            futures[index as usize] = state.future;
        }
        Ok(())
    }

    #[inline(always)]
    fn step_branch(&mut self, square: Id, level: u32) -> Result<Id, Cut> {
        self.spend(BRANCH_WORK)?;
        let are_leaves = level - 1 == LEAF_LEVEL;
        let [north_west, north_east, south_west, south_east] = self.tables.children(square);
        let a = self.tables.children(north_west);
        let b = self.tables.children(north_east);
        let c = self.tables.children(south_west);
        let d = self.tables.children(south_east);
        let between = [
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ];
        // Nine overlapping squares of half the side, each reduced to its centre ...
        if self.step < level - 2 {
            let [north, west, middle, east, south] = between;
            let centres =
                self.centres([a, north, b, west, middle, east, c, south, d], level - 1)?;
            return self.finish_branch(centres, level);
        }
        let [north, west, middle, east, south] = self.tables.join_all(between, are_leaves)?;
        let nine =
            [north_west, north, north_east, west, middle, east, south_west, south, south_east];
        let centres = self.futures(nine, level - 1)?;
        self.finish_branch(centres, level).inspect_err(|_| self.in_hand.extend(nine))
    }

    /// ... are joined into four squares, whose futures are the quarters of this square's future.
    #[inline(always)]
    fn finish_branch(&mut self, nine: [Id; 9], level: u32) -> Result<Id, Cut> {
        let are_leaves = level - 1 == LEAF_LEVEL;
        let from = |n: usize| [nine[n], nine[n + 1], nine[n + 3], nine[n + 4]];
        let four = self.tables.join_all([from(0), from(1), from(3), from(4)], are_leaves)?;
        let quarters = self.futures(four, level - 1)?;
        Ok(self.tables.join(quarters, are_leaves).inspect_err(|_| self.in_hand.extend(four))?)
    }

    /// The central halves, as they are now, of the squares with these children.
    #[inline(never)]
    fn centres(&mut self, squares: [Children; 9], level: u32) -> Result<[Id; 9], Cut> {
        if level == LEAF_LEVEL {
            let mut centres = [EMPTY; 9];
            for (centre, blocks) in centres.iter_mut().zip(squares) {
                if blocks != [EMPTY; 4] {
                    let block = Block::centre(&self.tables.layers(blocks));
                    *centre = self.tables.add_block(&block, block.hash())?;
                }
            }
            return Ok(centres);
        }
        let mut inner = squares;
        for children in &mut inner {
            for (quadrant, child) in children.iter_mut().enumerate() {
                *child = self.tables.children(*child)[inward(quadrant)];
            }
        }
        Ok(self.tables.join_all(inner, level - 1 == LEAF_LEVEL)?)
    }

    /// Like [`Self::step_branches`]. Each leaf's data is prefetched while another is being stepped.
    #[inline(never)]
    fn step_leaves(&mut self, leaves: &[Id], futures: &mut [Id], unknown: u64) -> Result<(), Cut> {
        self.spend(LEAF_WORK * u64::from(unknown.count_ones()))?;
        for index in set_bits(unknown) {
            let blocks = self.tables.children(leaves[index]);
            blocks.into_iter().for_each(|block| self.tables.prefetch_block(block));
        }
        let generations = 1 << self.step.min(LEAF_LEVEL - 2);
        let mut stepped: Option<(usize, Block<LAYERS>, u32)> = None;
        for index in set_bits(unknown).map(Some).chain([None]) {
            let next = index.map(|index| {
                let blocks = self.tables.children(leaves[index]);
                let job = StepLeaf { tables: &self.tables, blocks, generations };
                let block = if const { LAYERS > COLOUR_LAYERS } {
                    job.run_states(self.task.kernel)
                } else {
                    self.task.kernel.run(job)
                };
                let hash = block.hash();
                self.tables.block_index.prefetch(hash);
                (index, block, hash)
            });
            if let Some((index, block, hash)) = &stepped {
                futures[*index] = self.tables.add_block(block, *hash)?;
                self.remember(leaves[*index], futures[*index], LEAF_LEVEL);
            }
            stepped = next;
        }
        Ok(())
    }
}

struct StepLeaf<'a, const LAYERS: usize> {
    tables: &'a Tables<'a, LAYERS>,
    blocks: Children,
    generations: usize,
}

impl<const LAYERS: usize> StepLeaf<'_, LAYERS> {
    fn run_states(self, kernel: &Kernel) -> Block<LAYERS> {
        let mut layers = self.tables.layers(self.blocks);
        let stride = Stride { generations: self.generations, margin: BLOCK_SIDE / 2, inside: None };
        kernel.step_states(&mut layers, stride);
        Block::centre(&layers)
    }
}

impl<const LAYERS: usize> Job for StepLeaf<'_, LAYERS> {
    type Output = Block<LAYERS>;

    #[inline(always)]
    fn run<S: Simd>(
        self,
        simd: S,
        mut method: Method<'_, S, impl Logic<S::Vector>>,
    ) -> Block<LAYERS> {
        let mut layers = self.tables.layers(self.blocks);
        let mut window = Window::new(simd, &layers);
        for generation in 0..self.generations {
            window.step(&mut method, generation);
        }
        window.write(&mut layers);
        Block::centre(&layers)
    }
}
