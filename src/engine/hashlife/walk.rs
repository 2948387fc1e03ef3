//! One thread's part in a step: the recursion that finds futures.
//!
//! Every thread walks down from the same root, and marks the squares that it is working on as busy.
//! It skips another thread's busy squares until it has nothing else to do, and then helps with
//! them. No thread ever waits. If two compute the same square, both get the same id for its future.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::block::Block;
use super::flight::Axis;
use super::index::{EMPTY, Id};
use super::records::{Rank, State};
use super::store::{Full, Tables};
use crate::base::bits::set_bits;
use crate::base::control::Control;
use crate::engine::kernel::job::Kernel;
use crate::model::pattern::inward;
use crate::model::pattern::leaf::LEAF_LEVEL;

/// The cost of stepping a 64x64 square and of splitting a larger one, in tile visits.
pub const LEAF_WORK: u64 = 2;
pub const BRANCH_WORK: u64 = 1;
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
    /// The axis of the streams that are kept apart, if any are.
    pub axis: Option<Axis>,
    pub allowance: AtomicU64,
    pub is_over: AtomicBool,
}

pub struct Walk<'a, B: Block> {
    pub tables: Tables<'a, B>,
    pub task: &'a Task<'a>,
    pub step: u32,
    /// Keeps the futures of odd and even generations apart under an alternating B0 rule.
    parity: u16,
    /// Half the threads take squares in reverse order, so that they collide less often.
    is_reversed: bool,
    /// Drawn from the allowance, and not yet spent.
    credit: u64,
    age: u8,
    /// The squares that were being worked on when the walk was cut short.
    pub in_hand: Vec<Id>,
}

impl<'a, B: Block> Walk<'a, B> {
    pub fn new(tables: Tables<'a, B>, task: &'a Task<'a>, thread: usize) -> Self {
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
    pub fn run(mut self, root: [Id; 2], level: u32) -> (Result<[Id; 2], Cut>, Vec<Id>) {
        let future = if const { B::IS_ONE_COLOUR } && self.task.axis.is_some() {
            self.pair_futures(root.map(|square| [square]), level)
                .map(|[[front], [back]]| [front, back])
        } else {
            self.futures::<1, false>([root[0]], level).map(|[future]| [future, EMPTY])
        };
        self.task.is_over.store(true, Relaxed);
        self.task.allowance.fetch_add(self.credit, Relaxed);
        (future, self.in_hand)
    }

    /// The step for squares of `level`: the one asked for, or the largest that they allow. A step
    /// is split only into parts of 16 generations or more, so all parts start with the same parity.
    #[inline(always)]
    fn step_at<const PAIRS: bool>(&self, level: u32) -> u16 {
        self.step.min(level - 2) as u16 | if PAIRS { State::OF_PAIR } else { self.parity }
    }

    #[inline(always)]
    pub fn spend(&mut self, work: u64) -> Result<(), Cut> {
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

    /// With `PAIRS`, the squares are records of pairs, and `level` is that of the pairs.
    #[inline(always)]
    pub fn futures<const N: usize, const PAIRS: bool>(
        &mut self,
        squares: [Id; N],
        level: u32,
    ) -> Result<[Id; N], Cut> {
        let step = self.step_at::<PAIRS>(level);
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
            let found = if level == B::LEAF && !PAIRS {
                self.step_leaves(&squares, &mut futures, unknown)
            } else {
                self.step_branches::<PAIRS>(&squares, &mut futures, unknown, level)
            };
            found.inspect_err(|_| self.in_hand.extend(squares))?;
        }
        Ok(futures)
    }

    #[inline(always)]
    fn remember<const PAIRS: bool>(&self, square: Id, future: Id, level: u32) {
        let mut state = State::new(level == B::LEAF && !PAIRS);
        state.future = future;
        state.step = self.step_at::<PAIRS>(level);
        state.rank = Rank::new(self.age);
        self.tables.set_state(square, state);
    }

    /// Fills in the `futures` of the squares whose bits are set in `unknown`.
    fn step_branches<const PAIRS: bool>(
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
            } else if state.step != self.step_at::<PAIRS>(level) {
                state.step = State::BUSY;
                self.tables.set_state(square, state);
                state.future = if PAIRS {
                    self.step_pair(square, level)?
                } else {
                    self.step_branch(square, level)?
                };
                self.remember::<PAIRS>(square, state.future, level);
            }
            futures[index as usize] = state.future;
        }
        Ok(())
    }

    /// Nine overlapping squares of half the side are each reduced to their centre. Those are joined
    /// into four squares, whose futures are the quarters of this square's future.
    #[inline(always)]
    fn step_branch(&mut self, square: Id, level: u32) -> Result<Id, Cut> {
        // Work is counted in the same squares whatever the size of a block.
        self.spend(match level {
            ..LEAF_LEVEL => 0,
            LEAF_LEVEL => LEAF_WORK,
            _ => BRANCH_WORK,
        })?;
        if self.step < level - 2 {
            let centres = self.nine_centres(square, level)?;
            return self.finish_branch(centres, level);
        }
        let nine = self.nine(square, level)?;
        let centres = self.futures::<9, false>(nine, level - 1)?;
        self.finish_branch(centres, level).inspect_err(|_| self.in_hand.extend(nine))
    }

    #[inline(always)]
    fn finish_branch(&mut self, centres: [Id; 9], level: u32) -> Result<Id, Cut> {
        let four = self.four(centres, level)?;
        let quarters = self.futures::<4, false>(four, level - 1)?;
        let future = self.tables.join(quarters, level - 1 == B::LEAF);
        Ok(future.inspect_err(|_| self.in_hand.extend(four))?)
    }

    #[inline(always)]
    pub fn nine(&mut self, square: Id, level: u32) -> Result<[Id; 9], Cut> {
        let children @ [north_west, north_east, south_west, south_east] =
            self.tables.children(square);
        let [_, north, _, west, middle, east, _, south, _] = self.tables.parts(children);
        let [north, west, middle, east, south] =
            self.tables.join_all([north, west, middle, east, south], level - 1 == B::LEAF)?;
        Ok([north_west, north, north_east, west, middle, east, south_west, south, south_east])
    }

    #[inline(always)]
    pub fn four(&mut self, centres: [Id; 9], level: u32) -> Result<[Id; 4], Cut> {
        let from = |n: usize| [centres[n], centres[n + 1], centres[n + 3], centres[n + 4]];
        Ok(self.tables.join_all([from(0), from(1), from(3), from(4)], level - 1 == B::LEAF)?)
    }

    /// The central halves, as they are now, of a square's nine parts.
    #[inline(never)]
    pub fn nine_centres(&mut self, square: Id, level: u32) -> Result<[Id; 9], Cut> {
        let squares = self.tables.parts(self.tables.children(square));
        if level - 1 == B::LEAF {
            let mut centres = [EMPTY; 9];
            for (centre, blocks) in centres.iter_mut().zip(squares) {
                if blocks != [EMPTY; 4] {
                    let block = B::centre(&self.tables, blocks);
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
        Ok(self.tables.join_all(inner, level - 2 == B::LEAF)?)
    }

    /// Like [`Self::step_branches`]. Each leaf's data is prefetched while another is being stepped.
    #[inline(never)]
    fn step_leaves(&mut self, leaves: &[Id], futures: &mut [Id], unknown: u64) -> Result<(), Cut> {
        if B::LEAF == LEAF_LEVEL {
            self.spend(LEAF_WORK * u64::from(unknown.count_ones()))?;
        }
        for index in set_bits(unknown) {
            let blocks = self.tables.children(leaves[index]);
            blocks.into_iter().for_each(|block| self.tables.prefetch_block(block));
        }
        let generations = 1 << self.step.min(B::LEAF - 2);
        let mut stepped: Option<(usize, B, u32)> = None;
        for index in set_bits(unknown).map(Some).chain([None]) {
            let next = index.map(|index| {
                let blocks = self.tables.children(leaves[index]);
                let block = B::future(&self.tables, blocks, self.task.kernel, generations);
                let hash = block.hash();
                self.tables.block_index.prefetch(hash);
                (index, block, hash)
            });
            if let Some((index, block, hash)) = &stepped {
                futures[*index] = self.tables.add_block(block, *hash)?;
                self.remember::<false>(leaves[*index], futures[*index], B::LEAF);
            }
            stepped = next;
        }
        Ok(())
    }
}
