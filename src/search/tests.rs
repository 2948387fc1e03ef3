//! Tests the searches against brute force over small fields, using the reference engine.

use proptest::prelude::*;

use super::*;
use crate::base::control::Control;
use crate::engine::reference::advance;
use crate::model::cell::Colour;
use crate::model::geometry::{Size, Spot};
use crate::model::rule::{Rule, TwoState};
use crate::model::symmetry::Symmetry;
use crate::model::testing::{Cells, cells_of, pattern_of, rule_of_any_family, seeded, space};
use crate::model::topology::Space;
use crate::model::world::World;

/// Decodes `number` as a pattern, with one digit in base `colours + 1` for each cell.
fn numbered(size: Size, colours: u32, number: u32) -> Cells {
    let cell = |n: u32| {
        let colour = [None, Some(Colour::Black), Some(Colour::White)]
            [(number / (colours + 1).pow(n) % (colours + 1)) as usize];
        Some((((n % size.width).into(), (n / size.width).into()), colour?))
    };
    (0..size.width * size.height).filter_map(cell).collect()
}

fn every_pattern(size: Size, colours: u32) -> impl Iterator<Item = Cells> {
    (0..(colours + 1).pow(size.width * size.height)).map(move |n| numbered(size, colours, n))
}

fn rule(two_colours: bool) -> impl Strategy<Value = Rule> {
    let any = rule_of_any_family(two_colours).prop_filter("no B0", |rule| !rule.fills_space());
    prop_oneof![Just(Rule::LIFE), any]
}

#[test]
fn life_takes_190_clauses_a_cell() {
    assert_eq!(cover::cover(TwoState::LIFE.table()).len(), 190);
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_parent_is_found_just_when_there_is_one(
        (colours, rule, space) in prop_oneof![
            (Just(1), rule(false), space(2..4, 2..4)),
            (Just(2), rule(true), space(2..3, 2..4)),
        ].prop_filter("a field", |case| case.2.field().is_some()),
        (number, is_evolved, generations) in (any::<u16>(), any::<bool>(), 1..3u32),
    ) {
        let size = space.field().unwrap().size;
        let start = numbered(size, colours, number.into());
        let target = advance(&start, space, &rule, if is_evolved { generations.into() } else { 0 });
        let becomes_it = |cells: Cells| advance(&cells, space, &rule, generations.into()) == target;
        let world = World { pattern: pattern_of(&target), rule: rule.clone(), ..World::empty(space) };
        match (ParentSearch { generations, margin: 3 }).search(&world, rule.two_state().unwrap(), None, &Control::plain()).unwrap() {
            Verdict::Found(parent) => prop_assert!(becomes_it(cells_of(&parent))),
            Verdict::None { .. } => prop_assert!(!every_pattern(size, colours).any(becomes_it)),
        }
    }

    #[test]
    fn a_periodic_pattern_is_found_just_when_there_is_one(
        rule in rule(false),
        (width, height) in prop_oneof![Just((3, 3)), Just((2, 5)), Just((5, 2))],
        (period, shift) in (1..5u32, prop_oneof![3 => Just((0, 0)), 1 => (-1..2i64, -1..2i64)]),
        (most_cells, seed, given) in (prop::option::of(0..6usize), prop::option::of(any::<u64>()), prop::option::weighted(0.3, 0..2i64)),
        is_mirrored: bool,
    ) {
        let size = Size { width, height };
        let is_mirrored = is_mirrored && shift.1 == 0 && rule.is_symmetric(crate::model::geometry::Orientation::FLIP_Y);
        let symmetry = if is_mirrored { Symmetry::named("D2_+").unwrap() } else { Symmetry::NONE };
        let given: Cells = given.map(|x| ((x, 1), Colour::Black)).into_iter().collect();
        let moved = |cells: &Cells, (dx, dy): Spot| -> Cells { cells.iter().map(|((x, y), c)| ((x + dx, y + dy), *c)).collect() };
        let is_wanted = |cells: Cells| {
            let mut phase = cells.clone();
            let mut fits = !cells.is_empty() && cells.len() <= most_cells.unwrap_or(99) && given.keys().all(|at| cells.contains_key(at));
            fits &= !is_mirrored || cells.keys().all(|&(x, y)| cells.contains_key(&(x, i64::from(height) - 1 - y)));
            for done in 1..=i64::from(period) {
                if !fits || !phase.keys().all(|&(x, y)| (0..width.into()).contains(&x) && (0..height.into()).contains(&y)) {
                    return false;
                }
                phase = advance(&phase, Space::Open, &rule, 1);
                let is_whole = [shift.0, shift.1].iter().all(|way| way * done % i64::from(period) == 0);
                let so_far = (shift.0 * done / i64::from(period), shift.1 * done / i64::from(period));
                fits = (is_whole && phase == moved(&cells, so_far)) == (done == i64::from(period));
            }
            fits
        };
        let world = World { pattern: pattern_of(&given), rule: rule.clone(), ..World::empty(Space::dead(size)) };
        let wanted = PeriodicSearch { period, shift, symmetry, most_cells, seed };
        match wanted.search(&world, rule.two_state().unwrap(), size, None, &Control::plain()).unwrap() {
            Verdict::Found(pattern) => prop_assert!(is_wanted(cells_of(&pattern))),
            Verdict::None { .. } => prop_assert!(!every_pattern(size, 1).any(is_wanted)),
        }
    }
}

/// Too large for the brute force above, and for the backtrackers' head start.
#[test]
fn backtrackers_that_meet_have_missed_nothing() {
    let search = |width, height, seed| {
        let size = Size { width, height };
        let wanted = PeriodicSearch {
            period: 3,
            shift: (0, 1),
            symmetry: Symmetry::NONE,
            most_cells: None,
            seed,
        };
        let verdict = wanted.search(
            &World::empty(Space::dead(size)),
            TwoState::LIFE,
            size,
            None,
            &Control::plain(),
        );
        matches!(verdict.unwrap(), Verdict::Found(_))
    };
    // With a seed only the SAT solver is asked.
    for (width, height, is_there) in [(7, 7, false), (15, 4, false), (16, 5, true)] {
        assert_eq!([None, Some(1)].map(|seed| search(width, height, seed)), [is_there; 2]);
    }
}
