//! The recursion over pairs of squares.
//!
//! A pair that cannot be taken apart is stored as a square of twice the side, with the two in its
//! northern half. So is its future. Caching, threads and garbage collection then work unchanged.

use bytemuck::Zeroable;

use crate::base::bits::Bitmap;
use crate::engine::hashlife::block::Block;
use crate::engine::hashlife::flight::{Axis, snapshots};
use crate::engine::hashlife::index::{EMPTY, Id};
use crate::engine::hashlife::walk::{BRANCH_WORK, Cut, LEAF_WORK, Walk};
use crate::model::pattern::leaf::LEAF_LEVEL;

/// For `N` pairs, their first squares and then their second ones.
type Pairs<const N: usize> = [[Id; N]; 2];

impl<B: Block> Walk<'_, B> {
    pub fn pair_futures<const N: usize>(
        &mut self,
        pairs: Pairs<N>,
        level: u32,
    ) -> Result<Pairs<N>, Cut> {
        let mut apart = pairs;
        let mut together = [[EMPTY; 4]; N];
        for (index, record) in together.iter_mut().enumerate() {
            if !self.are_apart(pairs[0][index], pairs[1][index], level)? {
                record[0] = std::mem::take(&mut apart[0][index]);
                record[1] = std::mem::take(&mut apart[1][index]);
            }
        }
        let together = self.tables.join_all(together, false)?;
        self.in_hand.extend_from_slice(apart.as_flattened());
        self.in_hand.extend(together);
        let mut futures =
            self.both(apart, |walk, squares| walk.futures::<N, false>(squares, level))?;
        for (index, record) in self.futures::<N, true>(together, level)?.into_iter().enumerate() {
            // One of the two futures is empty, which is 0.
            let [front, back, ..] = self.tables.children(record);
            futures[0][index] |= front;
            futures[1][index] |= back;
        }
        Ok(futures)
    }

    /// Returns the record of the future of the pair in `record`.
    pub fn step_pair(&mut self, record: Id, level: u32) -> Result<Id, Cut> {
        let [front, back, ..] = self.tables.children(record);
        let held = self.in_hand.len();
        let [front, back] = match level {
            LEAF_LEVEL => self.step_leaf_pair([front, back])?,
            _ => self.step_branch_pair([front, back], level)?,
        };
        let future = self.tables.join([front, back, EMPTY, EMPTY], level == LEAF_LEVEL)?;
        self.in_hand.truncate(held);
        Ok(future)
    }

    #[inline(always)]
    fn both<T: Copy, U>(
        &mut self,
        [front, back]: [T; 2],
        mut change: impl FnMut(&mut Self, T) -> Result<U, Cut>,
    ) -> Result<[U; 2], Cut> {
        Ok([change(self, front)?, change(self, back)?])
    }

    fn step_branch_pair(&mut self, pair: [Id; 2], level: u32) -> Result<[Id; 2], Cut> {
        self.spend(2 * BRANCH_WORK)?;
        let centres = if self.step < level - 2 {
            self.both(pair, |walk, square| walk.nine_centres(square, level))?
        } else {
            let nine = self.both(pair, |walk, square| walk.nine(square, level))?;
            self.pair_futures(nine, level - 1)?
        };
        let four = self.both(centres, |walk, centres| walk.four(centres, level))?;
        let quarters = self.pair_futures(four, level - 1)?;
        self.both(quarters, |walk, quarters| {
            Ok(walk.tables.join(quarters, level - 1 == LEAF_LEVEL)?)
        })
    }

    #[inline(never)] // keeps the cells off the stack frames of a deep recursion
    fn step_leaf_pair(&mut self, pair: [Id; 2]) -> Result<[Id; 2], Cut> {
        const FULL_STEP: usize = 16;
        self.spend(2 * LEAF_WORK)?;
        let mut merged = self.cells(pair[0]);
        if pair[1] != EMPTY {
            merged.iter_mut().zip(self.cells(pair[1])).for_each(|(row, back)| *row |= back);
        }
        let end = 1 << self.step.min(LEAF_LEVEL - 2);
        // A shorter step is no time to tell the ships, so they stay with the other cells for now.
        let times = if end == FULL_STEP { [8, 12, FULL_STEP] } else { [0, 0, end] };
        let periods = snapshots(self.task.kernel, &merged, times);
        let [mut front, mut back] = [B::Layers::zeroed(), B::Layers::zeroed()];
        for (y, ships) in self.axis().reversed().ships(&periods, FULL_STEP) {
            front.as_mut()[0][y] = periods[2][y] & !ships;
            back.as_mut()[0][y] = ships;
        }
        self.both([&front, &back], |walk, layers| {
            let block = B::cut(layers, FULL_STEP, FULL_STEP);
            Ok(walk.tables.add_block(&block, block.hash())?)
        })
    }

    #[inline(always)]
    pub fn cells(&self, leaf: Id) -> Bitmap {
        B::layers(&self.tables, self.tables.children(leaf)).as_ref()[0]
    }

    pub fn axis(&self) -> Axis {
        self.task.axis.expect("only a world with an axis has pairs")
    }
}
