//! Decides between tiles and HashLife on the open plane, by counted work.
//!
//! Nothing in a pattern says whether it will repeat itself, so both are tried. Tiles run slices of
//! growing length. After each, HashLife gets some credit, earns for every step what tiles would
//! have spent on it, and keeps the run for as long as it stays in credit.

use num_bigint::BigUint;

use crate::engine::tiles::PASS;
use crate::model::pattern::Pattern;

/// The tile visits in the first slice: about what it costs to set HashLife up.
const FIRST_SLICE: u64 = 512;
/// A slice visits each tile this often at the least, so that importing and exporting, which cost
/// some three visits each, stay a small part of it.
const VISITS_PER_TILE: u64 = 16;
/// A small pattern needs about this much credit before HashLife begins to repeat itself.
const LONG_RUN_CREDIT: u64 = 1536;
/// It is given that early only if tiles would need this many times as much to finish.
const LONG_RUN_FACTOR: u64 = 256;
/// In all its turns HashLife may lose what tiles would spend on the whole run, divided by this.
const LOST_SHARE: u64 = 4;
/// With less, HashLife's first step would seldom be finished.
const LEAST_CREDIT_PER_TILE: u64 = 12;

/// HashLife's first step is 2 to this power; smaller ones cost nearly as much.
const FIRST_STEP: u32 = 6;
/// The same where it is likely to win. Each size of step goes over the top of the tree once more.
const CONFIDENT_STEP: u32 = 10;

/// How the race stands. It goes on from run to run for as long as the world is only advanced.
#[derive(Default)]
pub struct Race {
    /// What HashLife may spend, if it is its turn.
    pub turn: Option<Turn>,
    /// The visits in this slice so far, and how many it is to have.
    visits: u64,
    length: u64,
    /// The tiles that were awake at the end of the last slice.
    awake: u64,
    /// All the visits so far, and the credit that HashLife has used up.
    all_visits: u64,
    lost: u64,
    /// The generations of earlier runs. As many again are expected.
    pub generations: u64,
}

/// What HashLife may spend, in tile visits.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub credit: u64,
    /// The first step is 2 to this power.
    pub first_step: u32,
    visits_per_pass: u64,
    /// The size of the pattern for which that holds.
    leaves: u64,
}

impl Race {
    pub fn new(pattern: &Pattern) -> Self {
        Self { turn: head_start(pattern), length: FIRST_SLICE, ..Self::default() }
    }

    /// Whether a slice that began with so many `tiles` is over after `more` visits.
    pub fn is_slice_over(&self, more: u64, tiles: u64) -> bool {
        self.visits + more > self.length.max(VISITS_PER_TILE * tiles)
    }

    /// Counts some visits, which have left `pattern` with so many tiles `awake`.
    pub fn after_tiles(&mut self, visits: u64, awake: u64, pattern: &Pattern, left: u64) {
        self.visits += visits;
        if self.visits <= self.length {
            return;
        }
        let passes = left.saturating_add(self.generations) / PASS as u64;
        let visits_to_finish = passes.saturating_mul(awake);
        self.all_visits += self.visits;
        let credit = self.credit(awake, visits_to_finish);
        let leaves = pattern.leaf_count();
        let turn = Turn { credit, first_step: FIRST_STEP, visits_per_pass: awake, leaves };
        self.turn = (credit > LEAST_CREDIT_PER_TILE * awake).then_some(turn);
        self.lost += self.turn.map_or(0, |turn| turn.credit);
        // Growing by half keeps the number of turns to the logarithm of the work.
        self.length = self.visits + self.visits / 2;
        self.visits = 0;
        self.awake = awake;
    }

    fn credit(&self, awake: u64, visits_to_finish: u64) -> u64 {
        let least = self.visits / 8;
        let most = 2 * self.visits;
        let by_slice = if awake.abs_diff(self.awake) <= self.awake / 8 {
            // What is steady may repeat itself only after a long period.
            most
        } else if awake > self.awake && self.awake > 0 {
            // A breeder needs HashLife and an explosive rule does not. On a long run, finding out
            // costs nothing to speak of.
            (visits_to_finish / LONG_RUN_FACTOR).clamp(least, most)
        } else {
            // A soup is calming down, and will need far less than it seems to.
            least
        };
        let early = LONG_RUN_CREDIT.min(visits_to_finish / LONG_RUN_FACTOR);
        let may_lose = visits_to_finish.saturating_add(self.all_visits) / LOST_SHARE;
        by_slice.max(early).min(may_lose.saturating_sub(self.lost)).min(visits_to_finish / 2)
    }
}

/// HashLife goes first if the pattern is mostly copies of itself or of common objects, as large
/// machines are.
fn head_start(pattern: &Pattern) -> Option<Turn> {
    /// With fewer leaves, the first slice on tiles is over too soon to be worth saving.
    const MANY_LEAVES: u64 = 256;
    /// Half of that slice, which would have visited two tiles for each leaf.
    const CREDIT_PER_LEAF: u64 = VISITS_PER_TILE;
    /// So few cells in a leaf are a few common objects. The ash of a soup has four times as many.
    const SPARSE_LEAF: u32 = 30;
    let leaves = pattern.leaf_count();
    let is_sparse = || pattern.population() < BigUint::from(leaves) * SPARSE_LEAF;
    let is_repetitive = || leaves > 2 * pattern.distinct_leaves();
    let credit = leaves.saturating_mul(CREDIT_PER_LEAF);
    let turn = Turn { credit, first_step: CONFIDENT_STEP, visits_per_pass: leaves, leaves };
    (leaves > MANY_LEAVES && (is_sparse() || is_repetitive())).then_some(turn)
}

impl Turn {
    pub const UNLIMITED: Self =
        Self { credit: u64::MAX, first_step: CONFIDENT_STEP, visits_per_pass: u64::MAX, leaves: 1 };

    /// A turn that earns nothing, for a run that HashLife makes alone or not at all.
    pub fn limited(credit: u64, first_step: u32) -> Self {
        Self { credit, first_step, visits_per_pass: 0, leaves: 1 }
    }

    /// Adds what tiles would spend on 2^`step` generations.
    pub fn earn(&mut self, step: u32) {
        self.credit = self.credit.saturating_add(visits(self.visits_per_pass, step));
    }

    /// After a step that took so much `work`: the largest that there is credit for, if the next
    /// goes as badly. None if not even another such.
    pub fn largest_step(&self, step: u32, work: u64) -> Option<u32> {
        let Some(loss @ 1..) = work.checked_sub(visits(self.visits_per_pass, step)) else {
            return Some(u32::MAX);
        };
        Some(step + (self.credit / loss).checked_ilog2()?)
    }

    /// If the pattern has grown, so has what tiles would spend on it. Adds the difference for a
    /// step that was given up, and says whether there was one to speak of.
    pub fn allow_for_growth(&mut self, pattern: &Pattern, step: u32) -> bool {
        let leaves = pattern.leaf_count();
        let scaled =
            u128::from(self.visits_per_pass) * u128::from(leaves) / u128::from(self.leaves.max(1));
        let more = u64::try_from(scaled).unwrap_or(u64::MAX).saturating_sub(self.visits_per_pass);
        let has_grown = more > self.visits_per_pass / 4;
        self.credit = self.credit.saturating_add(visits(more, step));
        self.visits_per_pass = self.visits_per_pass.saturating_add(more);
        self.leaves = leaves;
        has_grown
    }
}

/// A short pass costs about as much as a full one, since the result has to be exported.
fn visits(per_pass: u64, step: u32) -> u64 {
    let passes = step.saturating_sub(PASS.ilog2()).min(u64::BITS);
    (u128::from(per_pass) << passes).try_into().unwrap_or(u64::MAX)
}
