//! Strategies and conversions shared by the unit tests.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::cell::Colour;
use super::geometry::Spot;
use super::pattern::Pattern;
use super::rule::{LifeLike, Rule};
use crate::base::control::Control;

pub type Cells = BTreeMap<Spot, Colour>;

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1970);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub fn pattern_of(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.clone(), &Control::plain()).unwrap()
}

pub fn cells_of(pattern: &Pattern) -> Cells {
    pattern.cells(usize::MAX).unwrap().into_iter().collect()
}

pub fn colour() -> impl Strategy<Value = Colour> {
    prop_oneof![Just(Colour::Black), Just(Colour::White)]
}

/// A few cells of both colours within `reach` of the origin.
pub fn scattered(reach: i64) -> impl Strategy<Value = Cells> {
    prop::collection::btree_map((-reach..reach, -reach..reach), colour(), 0..60)
}

/// Life half of the time, else any rule; only odd births if `two_colours`.
pub fn rule(two_colours: bool) -> impl Strategy<Value = Rule> {
    let births = if two_colours { 0b0_1010_1010 } else { 0b1_1111_1110 };
    let any = (0..512u16, 0..512u16)
        .prop_map(move |(b, s)| Rule::life_like(LifeLike::new(b & births, s).unwrap()));
    prop_oneof![Just(Rule::LIFE), any]
}
