//! The engine for soup searches: a reusable 768x512 piece of the plane, in one colour.
//!
//! It works like the tile engine but at a finer grain, since a soup is mostly ash with a few small
//! active spots. The grid is cut into vertical strips 24 cells wide, and those into groups of 8
//! rows. A pass stacks the awake groups in one long column, with 4 cells of margin all round, and
//! advances that column by 4 generations.
//!
//! Invariant: a group is awake unless it and its margin are the same as one pass ago.
//!
//! Bit order: cell (x, y) of a strip is bit `x` of its word `y`.

mod cells;
mod pass;

pub use self::cells::{Cells, Corners};
use self::cells::{GROUP, STRIPS};
use super::kernel::job::Kernel;
use crate::base::bits::set_bits;
use crate::model::geometry::Spot;
use crate::model::rule::Rule;
use crate::model::topology::Space;

/// The generations in a pass, and so the width of the margin.
pub const PASS: u64 = 4;

/// A bit for each group of each strip.
type Groups = [u64; STRIPS];

/// The pattern has reached the edge of the grid.
#[derive(Debug)]
pub struct HitEdge;

pub struct SoupGrid {
    kernel: Kernel,
    cells: Cells,
    awake: Groups,
    /// The column that is stepped, and its next generation.
    columns: [Vec<u32>; 2],
}

impl SoupGrid {
    /// The most memory that a grid takes, including a copy of its cells and their envelope.
    pub const BYTES: u64 = 6 * Cells::BYTES;

    /// An empty grid. Passes have an even length, so it is always at an even generation.
    pub fn new(rule: &Rule) -> Self {
        Self {
            kernel: Kernel::new(rule, Space::Open, &0u8.into()),
            cells: Cells::default(),
            awake: [0; STRIPS],
            columns: Default::default(),
        }
    }

    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    pub fn extremes(&mut self) -> Option<[Spot; 4]> {
        self.cells.extremes()
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        self.awake = [0; STRIPS];
    }

    /// Makes a dead cell alive, or a live one dead. The origin is in the middle of the grid.
    pub fn flip(&mut self, spot: Spot) -> Result<(), HitEdge> {
        let reach = PASS as i64;
        let (left, top) = Cells::group_at((spot.0 - reach, spot.1 - reach))?;
        let (right, bottom) = Cells::group_at((spot.0 + reach, spot.1 + reach))?;
        for strip in [left, right] {
            self.awake[strip] |= 1 << top | 1 << bottom;
        }
        self.cells.flip(spot)
    }

    /// Whether every further pass would change nothing.
    pub fn is_asleep(&self) -> bool {
        self.awake == [0; STRIPS]
    }

    pub fn is_awake_at(&self, spot: Spot) -> bool {
        Cells::group_at(spot).is_ok_and(|(strip, group)| self.awake[strip] >> group & 1 == 1)
    }

    /// A hash of the cells in the awake groups.
    pub fn fingerprint(&self) -> u64 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut print = 0u64;
        for (strip, &awake) in self.awake.iter().enumerate() {
            for group in set_bits(awake) {
                let words: [u64; GROUP / 2] = bytemuck::cast(*self.cells.group(strip, group));
                let mixed =
                    words.iter().fold(group as u64, |mixed, word| mixed.rotate_left(13) ^ word);
                print = (print.rotate_left(29) ^ mixed).wrapping_mul(ODD);
            }
        }
        print
    }

    pub fn advance(&mut self, passes: u64) -> Result<(), HitEdge> {
        let Self { kernel, cells, awake, columns } = self;
        kernel.run(pass::Passes { cells, awake, columns, passes, envelope: None })
    }

    /// Like [`Self::advance`], but also records in `envelope` every cell that is alive on the way.
    pub fn advance_with_envelope(
        &mut self,
        passes: u64,
        envelope: &mut Cells,
    ) -> Result<(), HitEdge> {
        let Self { kernel, cells, awake, columns } = self;
        envelope.clear();
        // Wake everything: a sleeping group may still oscillate within a pass.
        for (strip, groups) in cells.occupied().into_iter().enumerate() {
            let near = groups | groups << 1 | groups >> 1;
            awake[strip.saturating_sub(1)..STRIPS.min(strip + 2)]
                .iter_mut()
                .for_each(|awake| *awake |= near);
        }
        kernel.run(pass::Passes { cells, awake, columns, passes, envelope: Some(envelope) })
    }

    /// Advances `rows` by one pass, separately from the grid. Their outer cells become invalid.
    pub fn advance_alone(&mut self, rows: &mut [u32]) {
        self.kernel.run(pass::Alone { rows, columns: &mut self.columns });
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::kernel::simd::Isa;
    use crate::engine::reference::advance;
    use crate::engine::tests::soup;
    use crate::model::cell::Colour;
    use crate::model::testing::{Cells, rule_of_any_family, seeded};

    proptest! {
        #![proptest_config(seeded(30))]

        #[test]
        fn a_soup_grid_matches_the_reference(
            rule in prop_oneof![Just(Rule::LIFE), rule_of_any_family(false)],
            (seed, corner, passes) in (any::<u64>(), (-30..30i64, -30..30i64), 1..8u64),
        ) {
            let start = soup(seed, corner, (20, 12), Some(Colour::Black));
            let expected = advance(&start, Space::Open, &rule, passes * PASS);
            for isa in Isa::available() {
                let mut soup_grid = SoupGrid::new(&rule);
                soup_grid.kernel.isa = isa;
                start.keys().try_for_each(|&cell| soup_grid.flip(cell)).unwrap();
                soup_grid.advance(passes).unwrap();
                let mut found = Cells::new();
                soup_grid.cells.take_clusters(|cells| {
                    found.extend(cells.iter().map(|&cell| (cell, Colour::Black)));
                    Ok::<_, HitEdge>(())
                }).unwrap();
                prop_assert_eq!(&found, &expected, "{}", isa.name());
            }
        }
    }
}
