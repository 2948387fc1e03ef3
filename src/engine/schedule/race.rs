//! Decides between tiles and HashLife on the open plane, by counted work.
//!
//! There is no telling in advance whether HashLife will pay, so both are tried. Tiles go first,
//! unless the pattern is large and either sparse or repetitive, and run slices of growing length.
//!
//! After each slice HashLife gets a budget of work, its credit: little while a soup is calming
//! down, and twice the slice's work if the pattern is steady. Each step earns what tiles would have
//! spent on it, and HashLife keeps the run for as long as it stays in credit. In all, it may lose a
//! quarter of what tiles would spend on the whole run.

use hashbrown::HashSet;
use num_bigint::BigUint;

use crate::engine::tiles::PASS;
use crate::model::pattern::Pattern;

/// The tile visits in the first slice: about what it costs to set HashLife up.
const FIRST_SLICE: u64 = 512;
/// A slice visits each tile at least this often, so that importing and exporting, which cost about
/// three visits each, stay a small part of it.
const VISITS_PER_TILE: u64 = 16;
/// HashLife needs about this much credit on a small pattern before its cache starts to pay.
const LONG_RUN_CREDIT: u64 = 1536;
/// Early credit is limited to the work that tiles would need to finish, divided by this.
const LONG_RUN_FACTOR: u64 = 256;
/// In all its turns HashLife may lose what tiles would spend on the whole run, divided by this.
const LOST_SHARE: u64 = 4;
/// With less credit than this for each awake tile, HashLife would seldom finish its first step.
const LEAST_CREDIT_PER_TILE: u64 = 12;

/// HashLife's first step is 2^6 generations; smaller steps cost nearly as much.
const FIRST_STEP: u32 = 6;
/// The first step when HashLife is likely to win. Each new size recomputes the top of the tree.
const CONFIDENT_STEP: u32 = 10;

/// The state of the race. It carries over between runs for as long as the world is only advanced.
#[derive(Default)]
pub struct Race {
    /// What HashLife may spend, if it is its turn.
    pub turn: Option<Turn>,
    /// The visits in this slice so far, and the number at which the slice ends.
    visits: u64,
    length: u64,
    /// The tiles that were awake at the end of the last slice.
    awake: u64,
    /// All the visits so far, and the credit that HashLife has used up.
    all_visits: u64,
    lost: u64,
    /// The generations of earlier runs. The same number is expected to follow.
    pub generations: u64,
}

/// What HashLife may spend, in tile visits.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub credit: u64,
    /// The first step is 2^`first_step` generations.
    pub first_step: u32,
    visits_per_pass: u64,
    /// The pattern's leaf count when `visits_per_pass` was estimated.
    leaves: u64,
}

impl Race {
    pub fn new(pattern: &Pattern) -> Self {
        Self { turn: head_start(pattern), length: FIRST_SLICE, ..Self::default() }
    }

    /// Whether a slice that began with `tiles` tiles is over after `more` further visits.
    pub fn is_slice_over(&self, more: u64, tiles: u64) -> bool {
        self.visits + more > self.length.max(VISITS_PER_TILE * tiles)
    }

    /// Records work done on tiles. If that ends the slice, decides whether HashLife gets a turn.
    pub fn after_tiles(&mut self, visits: u64, awake: u64, pattern: &Pattern, left: u64) {
        self.visits += visits;
        if self.visits <= self.length {
            return;
        }
        let passes = left.saturating_add(self.generations) / PASS as u64;
        let visits_to_finish = passes.saturating_mul(awake);
        self.all_visits += self.visits;
        let credit = self.credit(awake, visits_to_finish, pattern);
        let leaves = pattern.leaf_count();
        let turn = Turn { credit, first_step: FIRST_STEP, visits_per_pass: awake, leaves };
        self.turn = (credit > LEAST_CREDIT_PER_TILE * awake).then_some(turn);
        self.lost += self.turn.map_or(0, |turn| turn.credit);
        // Each slice is half as long again, so the number of turns is logarithmic in the work.
        self.length = self.visits + self.visits / 2;
        self.visits = 0;
        self.awake = awake;
    }

    fn credit(&self, awake: u64, visits_to_finish: u64, pattern: &Pattern) -> u64 {
        let least = self.visits / 8;
        let most = 2 * self.visits;
        let by_slice = if awake.abs_diff(self.awake) <= self.awake / 8 {
            // The pattern is steady, but its period may be long, so be generous.
            most
        } else if awake > self.awake && has_many_copies(pattern) {
            // The pattern is growing by copies of itself, as a replicator does.
            most
        } else if awake > self.awake && self.awake > 0 {
            // The pattern is growing. HashLife wins on a breeder and loses on an explosive rule,
            // and on a long run it costs little to find out which this is.
            (visits_to_finish / LONG_RUN_FACTOR).clamp(least, most)
        } else {
            // A soup is calming down, so tiles will need far less work than the estimate.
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
    /// With fewer leaves, the first slice on tiles is too short to be worth skipping.
    const MANY_LEAVES: u64 = 256;
    /// Half the work of that slice, which would have had two tiles for each leaf.
    const CREDIT_PER_LEAF: u64 = VISITS_PER_TILE;
    /// A leaf with fewer cells holds only a few common objects. Soup ash has four times as many.
    const SPARSE_LEAF: u32 = 30;
    let leaves = pattern.leaf_count();
    let is_sparse = || pattern.population() < BigUint::from(leaves) * SPARSE_LEAF;
    let is_repetitive = || leaves > 2 * pattern.distinct_leaves();
    let credit = leaves.saturating_mul(CREDIT_PER_LEAF);
    let turn = Turn { credit, first_step: CONFIDENT_STEP, visits_per_pass: leaves, leaves };
    (leaves > MANY_LEAVES && (is_sparse() || is_repetitive())).then_some(turn)
}

/// Tiles export each leaf separately, so equal ones are told by their cells.
fn has_many_copies(pattern: &Pattern) -> bool {
    let leaves = pattern.leaves();
    let distinct: HashSet<u64> = leaves.iter().map(|placed| placed.leaf.hash).collect();
    leaves.len() > 2 * distinct.len()
}

impl Turn {
    pub const UNLIMITED: Self =
        Self { credit: u64::MAX, first_step: CONFIDENT_STEP, visits_per_pass: u64::MAX, leaves: 1 };

    /// A turn with a fixed budget, for a run that HashLife must finish alone or give up.
    pub fn limited(credit: u64, first_step: u32) -> Self {
        Self { credit, first_step, visits_per_pass: 0, leaves: 1 }
    }

    /// Adds what tiles would spend on 2^`step` generations.
    pub fn earn(&mut self, step: u32) {
        self.credit = self.credit.saturating_add(visits(self.visits_per_pass, step));
    }

    /// The largest step that the credit covers, if it loses work at the same rate as the last step,
    /// which took `work`. `None` if the credit would not cover even the same step again.
    pub fn largest_step(&self, step: u32, work: u64) -> Option<u32> {
        let Some(loss @ 1..) = work.checked_sub(visits(self.visits_per_pass, step)) else {
            return Some(u32::MAX);
        };
        Some(step + (self.credit / loss).checked_ilog2()?)
    }

    /// Tiles cost more on a pattern that has grown, so this adds the difference for one step to the
    /// credit. Returns whether that cost has grown by more than a quarter.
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

/// The tile visits for 2^`step` generations. A short pass counts as a full one, due to the export.
fn visits(per_pass: u64, step: u32) -> u64 {
    let passes = step.saturating_sub(PASS.ilog2()).min(u64::BITS);
    (u128::from(per_pass) << passes).try_into().unwrap_or(u64::MAX)
}
