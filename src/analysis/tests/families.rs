//! Tests the analyses under every family of rules, on every kind of grid.

use super::*;
use crate::model::testing::{rule_of_any_family, space};

fn soup(space: Space, rule: &Rule, seed: u64) -> World {
    let [width, height] = space.sides().map(|side| side.unwrap_or(6));
    let black = Palette::Only(Colour::Black);
    let pattern = fill(Size { width, height }, Density::DEFAULT, black, seed, &Control::plain());
    World { pattern: pattern.unwrap(), rule: rule.clone(), ..World::empty(space) }
}

/// Rules in which small soups settle.
fn calm_rule() -> impl Strategy<Value = Rule> {
    let rules = ["B3/S23", "tlife", "B2-a/S12", "B2/S34H", "B24/S13V", "antilife", "B013568/S01"];
    prop::sample::select(rules.to_vec()).prop_map(|rule| rule.parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_grid_settles_where_the_reference_first_repeats(
        space in space(1..5, 1..5).prop_filter("a field", |space| space.field().is_some()),
        rule in rule_of_any_family(false),
        seed: u64,
    ) {
        let control = Control::plain();
        let world = soup(space, &rule, seed);
        let mut history = vec![(cells_of(&world.pattern), false)];
        let onset = loop {
            let (cells, is_odd) = history.last().unwrap();
            let next = (reference::step(cells, space, &rule, (*is_odd).into()), rule.alternates() && !is_odd);
            match history.iter().position(|earlier| *earlier == next) {
                Some(onset) => break onset,
                None => history.push(next),
            }
        };
        let period = (history.len() - onset) as u64;
        let settled = settle(&world, history.len() as u64, &control).unwrap().unwrap();
        prop_assert_eq!((&settled.world.generation, settled.period), (&onset.into(), period));
        let identity = identify(&settled.world, Some(period), &control).unwrap();
        let divides = identity.periodic().is_some_and(|found| period.is_multiple_of(found.period));
        prop_assert!(divides || settled.world.pattern.is_empty() || space.twist().is_some(), "{:?}", identity);
        census(&settled.world, &control).unwrap();
    }

    #[test]
    fn each_object_of_a_census_is_what_its_code_says(
        space in prop_oneof![Just(Space::Open), space(9..16, 9..16)],
        rule in calm_rule(),
        (seed, more) in (any::<u64>(), 0..2u8),
    ) {
        let control = Control::plain();
        let Some(settled) = settle(&soup(space, &rule, seed), 60, &control).unwrap() else { return Ok(()) };
        let world = Stepper::new(&control).advance(&settled.world, more).unwrap();
        let found = census(&world, &control).unwrap().unwrap();
        for code in found.objects.iter().filter_map(|tally| tally.apgcode.as_deref()) {
            let pattern = apgcode::decode(code, &control).unwrap();
            let alone = World { pattern, rule: rule.clone(), ..World::empty(Space::Open) };
            let identity = identify(&alone, None, &control).unwrap();
            prop_assert_eq!(identity.apgcode(), Some(code));
            let Periodic { period, shift: (dx, dy), .. } = *identity.periodic().unwrap();
            let start = cells_of(&alone.pattern);
            let moved: Cells = start.iter().map(|((x, y), colour)| ((x + dx, y + dy), *colour)).collect();
            prop_assert_eq!(reference::advance(&start, Space::Open, &rule, period), moved);
        }
    }
}

#[test]
fn a_code_uses_only_the_symmetries_of_its_rule() {
    let code = |rule: &str, cells: &str| {
        let world = rle(&format!("x = 0, y = 0, rule = {rule}\n{cells}"));
        identify(&world, Some(8), &Control::plain()).unwrap().apgcode().unwrap().to_owned()
    };
    // Three pairs of neighbouring hexagons, and a pair that are not neighbours.
    let pairs = ["2o!", "o$o!", "o$bo!"].map(|cells| code("B/S01H", cells));
    assert_eq!(pairs, ["xs2_3"; 3]);
    assert_ne!(code("B/S01H", "bo$o!"), pairs[0]);
    assert_ne!(code("W0", "2o$o!"), code("W0", "o$2o!"));
}
