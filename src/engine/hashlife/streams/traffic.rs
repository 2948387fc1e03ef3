//! Proves that a square holds nothing but ships that fly one way, and finds the lanes that they use.
//!
//! Suppose that one period moves every cell of a square alike, as far as can be told from inside
//! it. Then so does each later period, for the part that the outside cannot have reached. So the
//! live cells stay on the lanes that they used in the first period. Two such squares whose lanes
//! are clear of each other evolve as if each were alone.

use super::lanes::{LANES, Lanes};
use crate::engine::hashlife::block::Block;
use crate::engine::hashlife::flight::{Axis, PERIOD, inside, snapshots};
use crate::engine::hashlife::index::{EMPTY, Id};
use crate::engine::hashlife::records::Traffic;
use crate::engine::hashlife::walk::{BRANCH_WORK, Cut, LEAF_WORK, Walk};
use crate::model::pattern::leaf::LEAF_LEVEL;

impl<B: Block> Walk<'_, B> {
    /// Whether `front` flies forward, `back` flies back, and the two never touch.
    #[inline(always)]
    pub fn are_apart(&mut self, front: Id, back: Id, level: u32) -> Result<bool, Cut> {
        // A front with no back is seldom worth a proof, which costs about as much as its future.
        if back == EMPTY {
            return Ok(false);
        }
        let back = self.traffic(back, level)?;
        if back.ways & Traffic::BACK == 0 {
            return Ok(false);
        }
        let front = self.traffic(front, level)?;
        Ok(front.ways & Traffic::FORWARD != 0 && self.lanes(front).is_clear_of(&self.lanes(back)))
    }

    #[inline(always)]
    fn traffic(&mut self, square: Id, level: u32) -> Result<Traffic, Cut> {
        let mut traffic = self.tables.traffic(square);
        if !traffic.is_known() {
            traffic = match (square, level) {
                (EMPTY, _) => Traffic::new(Traffic::FORWARD | Traffic::BACK, EMPTY),
                (_, LEAF_LEVEL) => self.leaf_traffic(square)?,
                _ => self.branch_traffic(square, level)?,
            };
            self.tables.set_traffic(square, traffic);
        }
        Ok(traffic)
    }

    #[inline(never)] // keeps the cells off the stack frames of a deep recursion
    fn leaf_traffic(&mut self, leaf: Id) -> Result<Traffic, Cut> {
        self.spend(LEAF_WORK)?;
        let axis = self.axis();
        let phases = snapshots(self.task.kernel, &self.cells(leaf), [0, 1, 2, 3, PERIOD]);
        let way = |way: u16, axis: Axis| {
            let has_no_strays = |(y, row)| axis.strays(&phases[0], &phases[PERIOD], y) & row == 0;
            if inside(&[u64::MAX; _], PERIOD).all(has_no_strays) { way } else { 0 }
        };
        let ways = way(Traffic::FORWARD, axis) | way(Traffic::BACK, axis.reversed());
        if ways == 0 {
            return Ok(Traffic::MIXED);
        }
        let mut lanes = Lanes::NONE;
        lanes.add(axis, (0..PERIOD).flat_map(|phase| inside(&phases[phase], phase)));
        self.stored(ways, lanes)
    }

    /// The nine parts overlap, so every cell is seen with all that lies around it.
    #[inline(never)]
    fn branch_traffic(&mut self, square: Id, level: u32) -> Result<Traffic, Cut> {
        self.spend(BRANCH_WORK)?;
        for child in self.tables.children(square) {
            if self.traffic(child, level - 1)?.ways == 0 {
                return Ok(Traffic::MIXED);
            }
        }
        let nine = self.nine(square, level)?;
        self.joined_traffic(nine, level - 1).inspect_err(|_| self.in_hand.extend(nine))
    }

    fn joined_traffic(&mut self, nine: [Id; 9], level: u32) -> Result<Traffic, Cut> {
        let spacing = 1 << (level - 1).min(LANES.ilog2());
        let mut ways = Traffic::FORWARD | Traffic::BACK;
        let mut lanes = Lanes::NONE;
        for (number, part) in nine.into_iter().enumerate().filter(|&(_, part)| part != EMPTY) {
            let traffic = self.traffic(part, level)?;
            ways &= traffic.ways;
            if ways == 0 {
                return Ok(Traffic::MIXED);
            }
            let (x, y) = (number % 3 * spacing, number / 3 * spacing);
            lanes.add_moved(self.lanes(traffic), self.axis(), x, y);
        }
        self.stored(ways, lanes)
    }

    fn stored(&mut self, ways: u16, lanes: Lanes) -> Result<Traffic, Cut> {
        let block: B = bytemuck::cast(lanes);
        Ok(Traffic::new(ways, self.tables.add_block(&block, block.hash())?))
    }

    #[inline(always)]
    fn lanes(&self, traffic: Traffic) -> Lanes {
        bytemuck::cast(self.tables.block(traffic.lanes))
    }
}
