//! Every family of rules on every kind of grid.

use super::*;
use crate::model::testing::{rule_of_any_family, space};

fn colours_and_rule() -> impl Strategy<Value = (Option<Colour>, Rule)> {
    prop_oneof![
        (Just(None), rule_of_any_family(true)),
        (colour().prop_map(Some), rule_of_any_family(false)),
        colour_and_rule(),
    ]
}

/// A soup that fills the space, or 9 cells of each direction that is unbounded.
fn filled(space: Space, seed: u64, colour: Option<Colour>, rule: Rule) -> Case {
    let [width, height] = space.sides().map(|side| side.map_or(9, i64::from));
    Case { cells: soup(seed, (0, 0), (width, height), colour), space, rule }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn tiny_grids_match_the_reference(
        space in prop_oneof![space(1..4, 1..4), space(1..20, 1..20)],
        (colour, rule) in colours_and_rule(),
        (seed, first, second) in (any::<u64>(), 0..20u64, 1..4u64),
    ) {
        filled(space, seed, colour, rule).check(first, second)?;
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn grids_of_several_tiles_match_the_reference(
        space in prop_oneof![space(45..110, 45..70), space(17..20, 225..270)],
        (colour, rule) in colours_and_rule(),
        seed: u64,
    ) {
        prop_assume!(space.sides()[0].unwrap_or(0) < 110 || space.field().is_none());
        filled(space, seed, colour, rule).check(17, 2)?;
    }

    #[test]
    fn the_plane_matches_the_reference((colour, rule) in colours_and_rule(), seed: u64, first in 0..36u64) {
        Case { cells: soup(seed, (-9, 55), (14, 14), colour), space: Space::Open, rule }.check(first, 7)?;
    }

    #[test]
    fn an_engine_that_is_kept_follows_both_stand_ins(
        space in prop_oneof![space(5..30, 5..30), Just(Space::Open)],
        rule in rule_of_any_family(false).prop_filter("B0", Rule::alternates),
        steps in prop::collection::vec(prop_oneof![1..4u64, 8..10u64], 6),
    ) {
        let case = filled(space, 5, Some(Colour::Black), rule.clone());
        let mut world = World { pattern: pattern_of(&case.cells), rule: rule.clone(), ..World::empty(space) };
        let mut engine = Engine::default();
        for &generations in &steps {
            world = engine.advance(&world, &generations.into(), &Control::plain()).world;
        }
        prop_assert_eq!(cells_of(&world.pattern), case.expected(steps.iter().sum()));
    }
}

#[test]
fn seams_are_right_across_slabs_and_threads() {
    for suffix in ["T600+77,530", "T600,530-9", "K600*+1,530", "K601,530*", "C600,531", "S570"] {
        let space: Space = suffix.parse().unwrap();
        let [width, height] = space.sides().map(|side| i64::from(side.unwrap()));
        let corners =
            [(0, 0), (width - 9, 0), (245, height - 9), (width - 9, height - 9), (0, 250)];
        let cells = corners.into_iter().flat_map(|corner| soup(3, corner, (9, 9), None)).collect();
        let case = Case { cells, space, rule: "B13/S2-i34q".parse().unwrap() };
        let expected = pattern_of(&case.expected(19));
        for method in case.methods() {
            let control = Control::unwatched(1 << 30, 2);
            let reached = case.run(19, method, &control);
            assert_eq!(reached.world.pattern, expected, "{method:?} in {space}");
        }
    }
}

#[test]
fn a_spaceship_leaps_along_a_tube() {
    let glider = |at: (i64, i64)| {
        [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| ((at.0 + x, at.1 + y), Colour::Black))
    };
    let case =
        Case { cells: glider((0, 0)).into(), space: "T0,11".parse().unwrap(), rule: Rule::LIFE };
    let way = 11 * (1 << 40) + 3;
    let reached = case.run(4 * way as u64, Method::Chosen, &Control::plain());
    assert_eq!(cells_of(&reached.world.pattern), glider((way, 3)).into());
}
