//! History and Super rules: the two-state kernel steps the odd states, then the marks are updated.
//!
//! History's seven states are stepped as logic gates. Super's further states are stepped one cell
//! at a time, and only in windows that contain such a state.

use super::Stride;
use super::tree::{pack, unpacked};
use crate::base::bits::{BLANK, Bitmap, set_bits};
use crate::engine::kernel::job::Kernel;
use crate::engine::kernel::simd::{Simd, Vectorised};
use crate::model::cell::State;
use crate::model::pattern::leaf::LEAF_SIDE as SIDE;
use crate::model::rule::{Marked, Marks, Reach, StateSet};

/// History's layers: whether a cell's state is non-zero, then the binary digits of `state - 1`.
type Layers = [Bitmap; 4];

pub fn step(kernel: &Kernel, rule: Marked, layers: &mut [Bitmap], stride: Stride<'_>) {
    let reach = rule.base.reach();
    let layers = &mut layers[..rule.marks.highest().layers()];
    let (low, high) = layers.split_first_chunk_mut().expect("seven states have four layers");
    let [_, is_dead, twos, fours]: &Layers = low;
    let is_above_6 = |y: usize| twos[y] & fours[y] != 0 || high.iter().any(|layer| layer[y] != 0);
    if (0..SIDE).any(is_above_6) {
        return step_by_cells(kernel, rule, layers, stride);
    }
    // Walls never change, so the cells beside them are found once.
    let walls = std::array::from_fn(|y| is_dead[y] & fours[y]);
    let mut all = [low[0], low[1], low[2], low[3], beside(&walls, reach)];
    kernel.in_bands(&mut all, stride, |all, stride| {
        let (layers, [is_by_wall]) = all.split_first_chunk_mut().expect("there are five") else {
            return;
        };
        let leaves_trail = rule.marks != Marks::Walls;
        kernel.isa.run(Steps { kernel, layers, is_by_wall, leaves_trail, stride });
    });
    low.copy_from_slice(&all[..4]);
}

/// The cells that have a neighbour in `cells`.
fn beside(cells: &Bitmap, reach: Reach) -> Bitmap {
    let mut beside = BLANK;
    if *cells == BLANK {
        return beside;
    }
    for (dx, dy) in reach.offsets() {
        for (y, row) in beside.iter_mut().enumerate() {
            let theirs = cells.get(y.wrapping_add_signed(dy as isize)).copied().unwrap_or(0);
            *row |= if dx < 0 { theirs << -dx } else { theirs >> dx };
        }
    }
    beside
}

/// Steps a window whose rows are in band order: see `Kernel::in_bands`.
struct Steps<'a> {
    kernel: &'a Kernel,
    layers: &'a mut Layers,
    is_by_wall: &'a Bitmap,
    leaves_trail: bool,
    stride: Stride<'a>,
}

impl Vectorised for Steps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let [is_any, is_dead, twos, fours] = self.layers;
        let trail = if self.leaves_trail { u64::MAX } else { 0 };
        for _ in 0..self.stride.generations {
            let mut by_rule: Bitmap = std::array::from_fn(|y| is_any[y] & !is_dead[y]);
            self.kernel.step_bands(&mut by_rule, self.stride.inside);
            for y in 0..SIDE {
                let was_alive = is_any[y] & !is_dead[y];
                let is_wall = is_dead[y] & fours[y];
                let lives = by_rule[y] & !is_wall & !(was_alive & self.is_by_wall[y]);
                // State 5 dies into 4. Other changes touch only the first two layers.
                let dying_five = was_alive & fours[y] & !lives;
                twos[y] |= dying_five;
                fours[y] &= !dying_five;
                is_any[y] = is_any[y] & trail | is_wall | lives;
                is_dead[y] = is_any[y] & !lives;
            }
        }
    }
}

fn step_by_cells(kernel: &Kernel, rule: Marked, layers: &mut [Bitmap], stride: Stride<'_>) {
    let distance = |(dx, dy)| (dy * SIDE as i64 + dx) as isize;
    let neighbours = Vec::from_iter(rule.base.reach().offsets().map(distance));
    for _ in 0..stride.generations {
        let alive: Bitmap = std::array::from_fn(|y| layers[0][y] & !layers[1][y]);
        let mut lives = [alive];
        kernel.in_bands(&mut lives, stride, |lives, stride| {
            kernel.step_bands(&mut lives[0], stride.inside);
        });
        let cells = unpacked(layers);
        let mut next = cells;
        let cells = cells.as_flattened();
        // Skip the outermost cells: they lack some neighbours, and their results are not used.
        for y in 1..SIDE - 1 {
            // A dead cell below state 8 changes only if it is born.
            let is_high = layers[2][y] & layers[3][y] | layers[4][y] | layers[5][y];
            for x in set_bits((alive[y] | lives[0][y] | is_high) & u64::MAX >> 1 & !1) {
                let at = y * SIDE + x;
                let states = neighbours.iter().map(|&by| State(cells[at.wrapping_add_signed(by)]));
                let around = states.fold(StateSet::default(), StateSet::with);
                next[y][x] = rule.marks.next(State(cells[at]), lives[0][y] >> x & 1 == 1, around).0;
            }
        }
        pack(&next, layers);
    }
}
