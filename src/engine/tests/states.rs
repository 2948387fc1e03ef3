//! History, Generations, Larger than Life and rule files.

use std::fmt::Write;

use super::*;
use crate::format::rule_file;
use crate::model::cell::State;
use crate::model::testing::{
    States, generations_rule, larger_rule, pattern_in, soup_of_states, space, states_of,
};

/// A random tree rule with a few nodes per level, under which empty space stays empty. With
/// `has_signals`, its nodes only distinguish odd neighbours from even ones.
fn tree_rule() -> impl Strategy<Value = Rule> {
    let states = prop_oneof![2..6usize, 6..40usize, Just(256)];
    (states, any::<(bool, bool, u64)>()).prop_map(|(states, (is_moore, has_signals, seed))| {
        let levels = if is_moore { 9 } else { 5 };
        let width = if has_signals { 2 } else { 4 };
        let mut text =
            format!("@RULE Test\n@TREE\nnum_states={states}\nnum_neighbors={}\n", levels - 1);
        _ = writeln!(text, "num_nodes={}", levels * width);
        for level in 1..=levels {
            // Empty space goes through the last node of each level, which makes the root last too.
            for node in 0..width {
                _ = write!(text, "{level}");
                for state in 0..states {
                    let kind = if has_signals && level > 1 { state % 2 } else { state };
                    let random = mix(seed, (level << 20 | node << 10 | kind) as u64) as usize >> 8;
                    let is_empty = kind == 0 && node == width - 1;
                    let branch = match level {
                        1 if is_empty => 0,
                        1 => random % states,
                        _ => {
                            (level - 2) * width + if is_empty { width - 1 } else { random % width }
                        }
                    };
                    _ = write!(text, " {branch}");
                }
                text.push('\n');
            }
        }
        let file = rule_file::read(text.as_bytes(), &Control::plain()).unwrap();
        assert!(file.signals.is_some() || !has_signals || states > 32);
        Rule::File(file)
    })
}

fn wireworld() -> Rule {
    Rule::File(rule_file::built_in("WireWorld").unwrap())
}

fn marked_rule() -> impl Strategy<Value = Rule> {
    "(Life|B36/S23|B2-a/S12|B2/S34H|B13/S012V|B0137/S0268)(History|Super)"
        .prop_map(|name| name.parse().unwrap())
}

fn near_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![3 => marked_rule(), 4 => generations_rule(), 4 => tree_rule(), 1 => Just(wireworld())]
}

fn filled(space: Space, rule: &Rule, seed: u64) -> States {
    let [width, height] = space.sides().map(|side| i64::from(side.unwrap_or(13)));
    let corner = if space.is_open() { (-9, 55) } else { (0, 0) };
    soup_of_states(seed, corner, (width, height), rule.highest())
}

/// Checks `next first; next second` on every engine that runs the rule, and every instruction set.
fn check(
    cells: &States,
    space: Space,
    rule: &Rule,
    first: u64,
    second: u64,
) -> Result<(), TestCaseError> {
    let step = |cells: States, _| reference::step_states(&cells, space, rule);
    let expected = (0..first + second).fold(cells.clone(), step);
    let start = World { pattern: pattern_in(cells), rule: rule.clone(), ..World::empty(space) };
    let methods: &[Method] = match (rule, space) {
        (Rule::Larger(_), _) => &[Method::Chosen],
        (_, Space::Open) => &[Method::Chosen, Method::Tiles, Method::HashLife],
        (Rule::Generations(_), Space::Field(_)) => &[Method::Chosen, Method::Tiles, Method::Dense],
        _ => &[Method::Chosen],
    };
    for (isa, threads) in Isa::available().into_iter().zip([1, 2].into_iter().cycle()) {
        let control = Control::unwatched(1 << 30, threads);
        for &method in methods {
            let midway = run_on(&start, first, method, isa, &control).complete().unwrap();
            let end = run_on(&midway, second, method, isa, &control).complete().unwrap();
            prop_assert!(states_of(&end.pattern) == expected, "{:?} on {:?}", method, isa);
            prop_assert!(end.is_valid());
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn small_spaces_match_the_reference(space in space(1..20, 1..20), rule in near_rule(), seed: u64, first in 0..20u64) {
        check(&filled(space, &rule, seed), space, &rule, first, 3)?;
    }

    #[test]
    fn larger_than_life_matches_the_reference_in_small_spaces(
        space in prop_oneof![5 => space(1..24, 1..24), 1 => Just(Space::Open)],
        rule in larger_rule(1..5),
        seed: u64,
        first in 1..6u64,
    ) {
        check(&filled(space, &rule, seed), space, &rule, first, 1)?;
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_plane_matches_the_reference(rule in near_rule(), seed: u64, first in 0..34u64) {
        check(&filled(Space::Open, &rule, seed), Space::Open, &rule, first, 3)?;
    }

    #[test]
    fn long_fields_match_the_reference(
        space in prop_oneof![space(500..530, 2..5), space(2..5, 500..530)]
            .prop_filter("a sphere is square", |space| space.sides()[0] != space.sides()[1]),
        rule in near_rule(),
        seed: u64,
    ) {
        check(&filled(space, &rule, seed), space, &rule, 17, 2)?;
    }

    /// Range 8 and up needs 16-bit sums, and there is a block boundary at 512.
    #[test]
    fn larger_than_life_matches_the_reference_across_blocks(space in space(520..600, 520..600), rule in larger_rule(6..12), seed: u64) {
        let corners = [(0, 0), (500, 500)].into_iter();
        let cells = corners.flat_map(|corner| soup_of_states(seed, corner, (20, 20), rule.highest()));
        check(&cells.collect(), space, &rule, 2, 0)?;
    }
}

/// Counts here exceed 2^16. The pattern is a full square, so each count is a product of overlaps.
#[test]
fn a_great_range_counts_exactly() {
    let (side, range) = (300, 200);
    let rule = format!("R{range},C0,M1,S70000..80000,B40000..50000,NM").parse().unwrap();
    let square = (0..side * side).map(|n| (n % side, n / side));
    let pattern = Pattern::from_spots(square, &Control::plain()).unwrap();
    let world = World { pattern, rule, ..World::empty(Space::Open) };
    let overlap = |at: i64| ((at + range).min(side - 1) - (at - range).max(0) + 1).max(0);
    let lives = |&(x, y): &(i64, i64)| {
        let is_alive = (0..side).contains(&x) && (0..side).contains(&y);
        if is_alive { 70_000..=80_000 } else { 40_000..=50_000 }
            .contains(&(overlap(x) * overlap(y)))
    };
    let all = (-range..side + range).flat_map(|y| (-range..side + range).map(move |x| (x, y)));
    let expected = Pattern::from_spots(all.filter(lives), &Control::plain()).unwrap();
    assert!(!expected.is_empty());
    assert!(
        run_on(&world, 1, Method::Chosen, Isa::best(), &Control::plain()).world.pattern == expected
    );
}

#[test]
fn a_spaceship_of_each_family_jumps_to_any_generation() {
    // Under range 1 this is Life, and the cells are its glider.
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|at| (at, State::BLACK));
    let domino =
        [((0, 0), 1), ((1, 0), 1), ((0, 1), 2), ((1, 1), 2)].map(|(at, state)| (at, State(state)));
    let far = 1i64 << 50;
    for (rule, cells, shift) in [
        ("R1,C0,M0,S2..3,B3..3,NM", &glider[..], (far / 4, far / 4)),
        ("/2/3", &domino[..], (0, -far)),
    ] {
        let pattern = pattern_in(&cells.iter().copied().collect());
        let world = World { pattern, rule: rule.parse().unwrap(), ..World::empty(Space::Open) };
        let reached = run_on(&world, far as u64, Method::Chosen, Isa::best(), &Control::plain());
        let moved = cells.iter().map(|&((x, y), state)| ((x + shift.0, y + shift.1), state));
        assert_eq!(states_of(&reached.complete().unwrap().pattern), moved.collect(), "{rule}");
    }
}
