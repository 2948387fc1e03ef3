//! Notices when much of HashLife's work goes on two streams that pass each other.
//!
//! It looks at a few places in a few squares, so it may be wrong, which costs only time.

use std::ops::Range;

use super::lanes::{LANES, Lanes};
use crate::base::bits::Bitmap;
use crate::base::hash::mix;
use crate::engine::hashlife::block::Block;
use crate::engine::hashlife::flight::{Axis, PERIOD, inside, snapshots};
use crate::engine::hashlife::index::{EMPTY, Id};
use crate::engine::hashlife::store::Tables;
use crate::engine::kernel::job::Kernel;

const SAMPLES: usize = 48;
const PLACES_PER_SAMPLE: u64 = 32;
/// Streams pay if at least this many of the samples hold two of them and nothing else. Late in a run
/// it takes more, since there is less time to make up for the cache that is lost.
const ENOUGH_EARLY: usize = 20;
const ENOUGH_LATE: usize = 42;

/// The work after which it is first worth looking: some 50 ms. Tests cannot wait so long.
const FIRST_LOOK: u64 = if cfg!(test) { 1 << 12 } else { 1 << 18 };

/// Looks for streams each time that the work on a pattern has doubled.
pub struct Lookout {
    /// The axis of the streams that are kept apart, if any are.
    pub axis: Option<Axis>,
    /// Whether nearly all of the run is still to come.
    pub is_early: bool,
    pub work: u64,
    next_look: u64,
}

impl Default for Lookout {
    fn default() -> Self {
        Self { axis: None, is_early: true, work: 0, next_look: FIRST_LOOK }
    }
}

impl Lookout {
    pub fn work_until_look(&self) -> u64 {
        self.next_look.saturating_sub(self.work)
    }

    /// The axis of streams that should be kept apart from now on.
    pub fn look<B: Block>(&mut self, tables: &Tables<'_, B>, kernel: &Kernel) -> Option<Axis> {
        self.next_look = self.work.saturating_mul(2);
        if const { !B::IS_ONE_COLOUR } || self.axis.is_some() || kernel.alternates() {
            return None;
        }
        let count = tables.supply().counts[0] as Id;
        let enough = if self.is_early { ENOUGH_EARLY } else { ENOUGH_LATE };
        crowded_axis(tables, kernel, count / 2..count, enough)
    }
}

/// The axis along which `enough` samples of these squares have two streams.
fn crowded_axis<B: Block>(
    tables: &Tables<'_, B>,
    kernel: &Kernel,
    squares: Range<Id>,
    enough: usize,
) -> Option<Axis> {
    let spacing = (squares.len() / SAMPLES).max(1);
    let was_stepped = |&square: &Id| tables.state(square).has_future();
    let sample = |start| (start..squares.end).take(spacing).find(was_stepped);
    let samples = squares.clone().step_by(spacing).filter_map(sample);
    let branches = samples.filter(|&square| !tables.state(square).holds_blocks());
    let axes =
        Vec::from_iter(branches.filter_map(|square| axis_of_streams(tables, kernel, square)));
    Axis::ALL.into_iter().find(|axis| axes.iter().filter(|&it| it == axis).count() >= enough)
}

fn axis_of_streams<B: Block>(tables: &Tables<'_, B>, kernel: &Kernel, square: Id) -> Option<Axis> {
    /// Ships cannot be told from other things any nearer to a leaf's edge.
    const MARGIN: usize = 2 * PERIOD;
    // Each axis that is still possible, with the lanes in use forwards and back.
    let mut axes = Vec::from(Axis::ALL.map(|axis| (axis, [Lanes::NONE; 2])));
    for (x, y, cells) in (0..PLACES_PER_SAMPLE).filter_map(|seed| random_leaf(tables, square, seed))
    {
        let periods = snapshots(kernel, &cells, [0, PERIOD, 2 * PERIOD]);
        axes.retain_mut(|(axis, in_use)| {
            let mut others = periods[2];
            for (in_use, way) in in_use.iter_mut().zip([*axis, axis.reversed()]) {
                let mut lanes = Lanes::NONE;
                lanes.add(
                    *axis,
                    way.ships(&periods, MARGIN).inspect(|&(y, ships)| others[y] &= !ships),
                );
                in_use.add_moved(lanes, *axis, x, y);
            }
            inside(&others, MARGIN).all(|(_, row)| row == 0)
        });
        if axes.is_empty() {
            break;
        }
    }
    axes.into_iter().find_map(|(axis, [forward, back])| {
        (!forward.is_empty() && !back.is_empty() && forward.is_clear_of(&back)).then_some(axis)
    })
}

/// A leaf of a branch, chosen at random among those that overlap, with its place modulo [`LANES`].
fn random_leaf<B: Block>(
    tables: &Tables<'_, B>,
    square: Id,
    mut seed: u64,
) -> Option<(usize, usize, Bitmap)> {
    let mut children = tables.children(square);
    // In halves of the side of the square that has those children.
    let (mut x, mut y) = (0, 0);
    loop {
        let are_leaves = children.iter().any(|&child| tables.state(child).holds_blocks());
        let parts = tables.parts(children);
        seed = mix(seed, square.into());
        let part = (0..9).map(|n| (seed as usize % 9 + n) % 9).find(|&n| parts[n] != [EMPTY; 4])?;
        children = parts[part];
        (x, y) = ((2 * x + part % 3) % LANES, (2 * y + part / 3) % LANES);
        if are_leaves {
            return Some((32 * x, 32 * y, B::layers(tables, children).as_ref()[0]));
        }
    }
}
