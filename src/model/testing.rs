//! Strategies and conversions shared by the unit tests.

use std::collections::BTreeMap;
use std::ops::Range;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::cell::{Colour, State};
use super::geometry::{Axis, Size, Spot};
use super::pattern::Pattern;
use super::rule::{
    Area, Generations, LifeLike, Neighbourhood, Reach, Rule, SHAPES, Table, TwoState,
};
use super::topology::{Band, Border, Field, Space, Twist};
use crate::base::control::Control;
use crate::base::hash::mix;

pub type Cells = BTreeMap<Spot, Colour>;
pub type States = BTreeMap<Spot, State>;

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1970);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub fn pattern_of(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.clone(), &Control::plain()).unwrap()
}

pub fn cells_of(pattern: &Pattern) -> Cells {
    states_of(pattern).into_iter().map(|(at, state)| (at, state.cell().unwrap())).collect()
}

pub fn states_of(pattern: &Pattern) -> States {
    pattern.cells(usize::MAX).unwrap().into_iter().collect()
}

pub fn pattern_in(states: &States) -> Pattern {
    Pattern::from_cells(states.clone(), &Control::plain()).unwrap()
}

/// A soup of all the states up to `highest`, with state 1 the commonest.
pub fn soup_of_states(
    seed: u64,
    (left, top): Spot,
    (width, height): Spot,
    highest: State,
) -> States {
    let cell = |n: i64| {
        let random = mix(seed, n as u64);
        let any = State((random >> 8) as u8 % highest.0 + 1);
        let state = [Some(State::BLACK), Some(State::BLACK), Some(any), None, None]
            [(random >> 32) as usize % 5];
        Some(((left + n % width, top + n / width), state?))
    };
    (0..width * height).filter_map(cell).collect()
}

/// A rule's highest state, usually just below or above a point where another layer is needed.
pub fn highest_state() -> impl Strategy<Value = State> {
    prop_oneof![2..6u8, prop::sample::select(vec![8, 9, 16, 17, 32, 33, 128, 129, 255]), 2..=255u8]
        .prop_map(State)
}

pub fn generations_rule() -> impl Strategy<Value = Rule> {
    let firing = prop_oneof![rule(false), rule_of_any_family(false)];
    let firing =
        firing.prop_filter_map("B0", |rule| rule.two_state().filter(|rule| !rule.fills_space()));
    (firing, highest_state())
        .prop_map(|(firing, highest)| Rule::Generations(Generations { firing, highest }))
}

/// A Larger than Life rule with any area, and with counts that occur in a soup.
pub fn larger_rule(ranges: Range<u32>) -> impl Strategy<Value = Rule> {
    let area = prop::sample::select(Area::LETTERS.to_vec());
    let highest = prop_oneof![Just(State::BLACK), highest_state()];
    let shares = || prop::collection::vec((5..50u32, 0..20u32), 1..3);
    (ranges, area, highest, any::<bool>(), shares(), shares()).prop_map(
        |(range, (letter, area), highest, counts_itself, survival, birth)| {
            let count = |percent: u32| (area.size(range) * percent).div_ceil(100);
            let [survival, birth] = [survival, birth].map(|shares| {
                let span =
                    |&(from, more): &(u32, u32)| format!("{}-{}", count(from), count(from + more));
                Vec::from_iter(shares.iter().map(span)).join(",")
            });
            let (states, middle) = (highest.index() + 1, u8::from(counts_itself));
            format!("R{range},C{states},M{middle},S{survival},B{birth},N{letter}").parse().unwrap()
        },
    )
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
        .prop_map(move |(b, s)| TwoState::life_like(LifeLike::new(b & births, s).unwrap()).into());
    prop_oneof![Just(Rule::LIFE), any]
}

/// A two-state rule of any family, a quarter of them with B0; only odd births if `two_colours`.
pub fn rule_of_any_family(two_colours: bool) -> impl Strategy<Value = Rule> {
    let reaches = [Reach::Moore, Reach::Hexagonal, Reach::VonNeumann];
    (0..8usize, any::<u64>()).prop_map(move |(family, seed)| {
        let reach = reaches.get(family / 2).copied().unwrap_or(Reach::Moore);
        let kind = |cells: Neighbourhood| match family {
            0 | 2 | 4 => 2 * cells.count(reach) + usize::from(cells.is_alive()),
            1 | 3 | 5 => {
                let seen = (0..9).filter(|&n| n == Neighbourhood::MIDDLE || reach.cells().has(n));
                seen.fold(0, |kind, n| 2 * kind + usize::from(cells.has(n)))
            }
            _ => SHAPES.iter().flat_map(|s| s.members).position(|m| m.next(cells)).unwrap(),
        };
        let is_barred = |cells: Neighbourhood| match cells.count(reach) {
            _ if cells.is_alive() => false,
            0 => two_colours || mix(seed, 1 << 20).is_multiple_of(2),
            parents => two_colours && parents % 2 == 0,
        };
        if family == 7 {
            let odd_births = if two_colours { 0b1001_0110 } else { 0b1111_1110 };
            return format!("W{}", seed & odd_births).parse().unwrap();
        }
        let lives = |cells| mix(seed, kind(cells) as u64) >> 20 & 1 == 1 && !is_barred(cells);
        TwoState::of_table(Table::from_fn(lives), reach).into()
    })
}

/// A field with any border, or a band.
pub fn space(widths: Range<u32>, heights: Range<u32>) -> impl Strategy<Value = Space> {
    (widths, heights, 0..8u8, any::<(bool, bool, i8)>()).prop_map(
        |(width, height, kind, (is_x, flag, by))| {
            let along = if is_x { Axis::X } else { Axis::Y };
            let size = Size { width, height: if kind == 6 { width } else { height } };
            let is_shifted = flag && size.along(along).is_multiple_of(2);
            let border = match kind {
                0 => Border::Dead,
                1 => Border::Wrap,
                2 => Border::Twisted(Twist::Shifted(along, by.into())),
                3 | 4 => Border::Twisted(Twist::Klein { along, is_shifted }),
                5 => Border::Twisted(Twist::Cross),
                6 => Border::Twisted(Twist::Sphere),
                _ => {
                    return Space::Band(Band {
                        across: along,
                        side: size.along(along),
                        wraps: flag,
                    });
                }
            };
            Space::Field(Field::new(size, border).unwrap())
        },
    )
}
