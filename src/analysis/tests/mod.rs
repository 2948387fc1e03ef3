mod families;

use num_bigint::BigUint;
use proptest::prelude::*;

use super::Stepper;
use super::census::census;
use super::cycle::Cycle;
use super::identify::{Identity, Periodic, identify};
use super::objects::{Classifier, split_cycle};
use super::settle::{Settled, settle};
use super::soups::{Layout, Recipe, SoupRequest, Source, search};
use crate::base::control::Control;
use crate::engine::reference;
use crate::format;
use crate::format::apgcode;
use crate::format::catalogue::OBJECTS;
use crate::model::cell::{Colour, Palette};
use crate::model::geometry::{Orientation, Point, Size};
use crate::model::random::{Density, fill};
use crate::model::rule::{Rule, TwoState};
use crate::model::testing::{Cells, cells_of, seeded};
use crate::model::topology::{Border, Field, Space};
use crate::model::world::World;

fn rle(text: &str) -> World {
    format::read(text.as_bytes(), &Control::plain()).unwrap().world
}

fn counts(world: &World) -> String {
    let found = census(world, &Control::plain()).unwrap().unwrap();
    let objects = found.objects.iter().map(|t| {
        format!("{} {}", t.count(), t.name.map(String::from).or(t.apgcode.clone()).unwrap())
    });
    let unsettled =
        (found.unsettled.cells > 0).then(|| format!("{} unsettled", found.unsettled.cells));
    objects.chain(unsettled).collect::<Vec<_>>().join(", ")
}

fn torus(side: u32) -> Space {
    Space::Field(Field { size: Size { width: side, height: side }, border: Border::Wrap })
}

/// The table begins with the objects that soups leave, which are small and have short periods.
fn common_objects() -> Vec<(&'static str, &'static str)> {
    OBJECTS.iter().take(59).map(|object| (object.cells, object.name)).collect()
}

#[test]
fn every_name_is_of_one_canonical_object() {
    let control = Control::plain();
    for (code, name) in common_objects() {
        let world =
            World::empty(Space::Open).with_pattern(apgcode::decode(code, &control).unwrap());
        let Ok(Identity::Periodic(found)) = identify(&world, None, &control) else {
            panic!("{name}")
        };
        assert_eq!((found.apgcode.as_deref(), counts(&world)), (Some(code), format!("1 {name}")));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn an_object_is_itself_however_it_lies(
        (code, name) in prop::sample::select(common_objects()),
        orientation in prop::sample::select(Vec::from_iter(Orientation::all())),
        (x, y, phase, wrap) in (-70..70i64, -70..70i64, 0..30u64, any::<bool>()),
    ) {
        let control = Control::plain();
        let turned = apgcode::decode(code, &control).unwrap().oriented(orientation, &control).unwrap();
        let mut world = World::empty(Space::Open).with_pattern(turned.moved_to(&Point::new(x, y), &control).unwrap());
        if wrap {
            world.space = torus(24);
            let home = turned.moved_to(&Point::default(), &control).unwrap();
            world.pattern = home.rolled(&Point::new(x, y), &world.size().unwrap().rect(), &control).unwrap();
        }
        let world = Stepper::new(&control).advance(&world, phase).unwrap();
        let Ok(Identity::Periodic(found)) = identify(&world, None, &control) else { panic!("{name}") };
        prop_assert_eq!((found.apgcode.as_deref(), found.name), (Some(code), Some(name)));
        prop_assert_eq!(counts(&world), format!("1 {name}"));
    }

    #[test]
    fn a_field_settles_where_the_reference_first_repeats(side in 1..13u32, wrap: bool, seed: u64) {
        let control = Control::plain();
        let size = Size { width: side, height: side };
        let space = if wrap { torus(side) } else { Space::dead(size) };
        let world = World::empty(space).with_pattern(fill(size, Density::DEFAULT, Palette::Both, seed, &control).unwrap());
        let mut history = vec![cells_of(&world.pattern)];
        let onset = loop {
            let next = reference::step(history.last().unwrap(), space, &world.rule, 0);
            match history.iter().position(|earlier| *earlier == next) {
                Some(onset) => break onset,
                None => history.push(next),
            }
        };
        let settled = settle(&world, onset as u64, &control).unwrap().unwrap();
        prop_assert_eq!((&settled.world.generation, settled.period), (&onset.into(), (history.len() - onset) as u64));
        for (colour, generation) in settled.died_out {
            let gone = history.iter().position(|cells| !cells.values().any(|&cell| cell == colour));
            prop_assert_eq!(Some(generation), gone.map(BigUint::from));
        }
        prop_assert!(onset == 0 || settle(&world, onset as u64 - 1, &control).unwrap().is_none());
    }
}

#[test]
fn methuselahs_settle_at_their_published_generations() {
    for (cells, generation, left) in [
        ("b2o$2o$bo!", 1103, "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf"),
        (
            "bo$3bo$2o2b3o!",
            5206,
            "41 blinker, 34 block, 30 beehive, 13 glider, 8 boat, 5 loaf, 3 ship, 2 barge, 2 pond, 1 mango",
        ),
        ("6bo$2o$bo3b3o!", 130, ""),
    ] {
        let settled = settle(&rle(cells), 10_000, &Control::plain()).unwrap().unwrap();
        assert_eq!(
            (&settled.world.generation, counts(&settled.world).as_str()),
            (&BigUint::from(generation as u32), left)
        );
    }
}

#[test]
fn a_glider_on_its_way_to_a_block_has_not_settled() {
    let world = rle("bo$2bo$3o1000$1001b2o$1001b2o!");
    assert!(settle(&world, 100, &Control::plain()).unwrap().is_none());
    assert!(
        settle(&world, 9000, &Control::plain()).unwrap().unwrap().world.generation > 3900u32.into()
    );
}

#[test]
fn neighbours_are_split_and_dependants_are_not() {
    for (cells, expected) in [
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", "4 blinker"),
        ("2ob2o$2ob2o!", "2 block"),
        ("2o$o2bo$2b2o!", "1 aircraft carrier"),
        ("2o$o$3bo$2b2o!", "1 beacon"),
        // The queen bee shuttle needs its blocks.
        ("9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!", "1 xp30_w33z8kqrqk8zzzw33"),
        ("b2o20b2o$2o21b2o$bo!", "1 block, 5 unsettled"),
        // Alone these are a blinker and a block, but they are about to meet.
        ("o2b2o$o2b2o$o!", "7 unsettled"),
        ("x = 4, y = 1, rule = B3/S23:T4,9\n4o!", "4 unsettled"),
    ] {
        assert_eq!(counts(&rle(cells)), expected, "{cells}");
    }
}

#[test]
fn a_search_adds_up_however_it_is_split() {
    let recipe = Recipe { source: Source::Seed(1), layout: Layout::PLAIN, has_both_colours: false };
    let run = |first: u64, soups: u64, threads| {
        let control = Control::unwatched(1 << 30, threads);
        let order = SoupRequest {
            recipe: recipe.clone(),
            rule: TwoState::LIFE,
            numbers: first..first + soups,
        };
        search(&order, &control).unwrap().unwrap()
    };
    let whole = run(0, 60, 3);
    let halves = [run(0, 25, 1), run(25, 35, 2)];
    assert_eq!(whole, run(0, 60, 1));
    for find in &whole.finds {
        let parts = halves
            .iter()
            .flat_map(|half| &half.finds)
            .filter(|part| part.tally.apgcode == find.tally.apgcode);
        assert_eq!(parts.map(|part| part.tally.count()).sum::<u64>(), find.tally.count());
    }
    let (soup, lifespan) = whole.longest.unwrap();
    let settled =
        settle(&recipe.world(soup, &Control::plain()).unwrap(), lifespan, &Control::plain())
            .unwrap()
            .unwrap();
    assert_eq!(settled.world.generation, lifespan.into());
}

/// A figure eight and a caterer, whose sparks meet once in 24 generations.
const PERIOD_24: &str = "4b2o6bo$2bob2o4bo3b4o$bo8bo3bo$4bo5bo$2obo9bo$2o9b2o!";
/// Two pentadecathlons that pass a glider back and forth.
const PERIOD_60: &str = "27bo4bo$16b2o7b2ob4ob2o$17b2o8bo4bo$16bo$2bo4bo$2ob4ob2o$2bo4bo!";
const GUN_AND_EATER: &str = "xp30_178czy4go8zy61zy4g8gcy0634y28su3xsswoozw33x1243cyb13";

fn from_code(code: &str) -> World {
    World::empty(Space::Open).with_pattern(apgcode::decode(code, &Control::plain()).unwrap())
}

fn after(world: &World, generations: u64) -> World {
    Stepper::new(&Control::plain()).advance(world, generations).unwrap()
}

/// `world` with the cells of `other` added, shifted by `(x, y)`.
fn beside(world: &World, other: &World, x: i64, y: i64) -> World {
    let control = Control::plain();
    let other = other.pattern.shifted(&Point::new(x, y), &control).unwrap();
    world.with_pattern(world.pattern.overlaid(&other, &control).unwrap())
}

fn periodic(world: &World) -> Periodic {
    match identify(world, None, &Control::plain()).unwrap() {
        Identity::Periodic(found) => found,
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_oscillator_whose_parts_seldom_touch_is_one_object_in_every_phase() {
    for (start, period) in
        [(rle(PERIOD_24), 24), (rle(PERIOD_60), 60), (from_code(GUN_AND_EATER), 30)]
    {
        let found = periodic(&start);
        assert_eq!(found.period, period);
        let alone = format!("1 {}", found.apgcode.unwrap());
        let control = Control::plain();
        for phase in (0..period).map(|phase| after(&start, phase)) {
            assert_eq!(counts(&phase), alone);
            let with_glider = beside(&phase, &rle("bo$2bo$3o!"), 100, 100);
            assert_eq!(counts(&with_glider), format!("{alone}, 1 glider"));
            let on_torus = World { space: torus(50), ..phase.clone() };
            let over_seams = on_torus.moved(&Point::new(-9, -3), &control).unwrap();
            assert_eq!(counts(&over_seams), alone);
        }
    }
}

#[test]
fn parts_that_seldom_touch_are_one_object_beside_chaos_too() {
    let start = rle(PERIOD_24);
    let expected = format!("1 {}, 5 unsettled", periodic(&start).apgcode.unwrap());
    for phase in 0..24 {
        assert_eq!(counts(&beside(&after(&start, phase), &rle("b2o$2o$bo!"), 500, 0)), expected);
    }
}

#[test]
fn what_is_periodic_has_settled_already() {
    let control = Control::plain();
    for (start, period) in
        [(rle(PERIOD_24), 24), (rle(PERIOD_60), 60), (from_code(GUN_AND_EATER), 30)]
    {
        for phase in (0..period).step_by(7).map(|phase| after(&start, phase)) {
            let settled = settle(&phase, 0, &control).unwrap().unwrap();
            assert_eq!(
                (settled.world, settled.period, settled.spaceships),
                (phase.clone(), period, 0)
            );
            let with_glider = beside(&phase, &rle("bo$2bo$3o!"), 100, 100);
            let settled = settle(&with_glider, 0, &control).unwrap().unwrap();
            assert_eq!((settled.period, settled.spaceships), (period, 1));
        }
    }
}

#[test]
fn a_long_period_is_found_whatever_its_factors() {
    // Each 15 cells more between the pentadecathlons add 120 generations to the glider's trip.
    let shuttle = |steps: i64| {
        let far = rle("27bo4bo$25b2ob4ob2o$27bo4bo!");
        beside(&rle("$16b2o$17b2o$16bo$2bo4bo$2ob4ob2o$2bo4bo!"), &far, 15 * steps, -15 * steps)
    };
    for steps in [1, 70] {
        let settled = settle(&shuttle(steps), 0, &Control::plain()).unwrap().unwrap();
        assert_eq!(settled.period, 60 + 120 * steps as u64);
        assert!(counts(&shuttle(steps)).starts_with(&format!("1 xp{}_", settled.period)));
    }
    // A glider moves one cell every four generations.
    let glider = World { space: torus(65_521), ..rle("bo$2bo$3o!") };
    let settled = settle(&glider, 0, &Control::plain()).unwrap().unwrap();
    assert_eq!((settled.world, settled.period), (glider, 4 * 65_521));
}

/// Whether the parts evolve the same separately as together, on the reference engine.
fn are_independent(parts: &[Cells], world: &World, generations: u64) -> bool {
    let step = |cells: &Cells| reference::step(cells, world.space, &world.rule, 0);
    let mut parts = parts.to_vec();
    let mut whole = cells_of(&world.pattern);
    (0..generations).all(|_| {
        parts = parts.iter().map(step).collect();
        whole = step(&whole);
        parts.iter().map(Cells::len).sum::<usize>() == whole.len()
            && parts.iter().flatten().all(|(cell, _)| whole.contains_key(cell))
    })
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_settled_field_has_one_census_under_any_rule(
        rule in prop::sample::select(&["B3/S23", "B36/S23", "B36/S125", "B3/S12345", "B368/S245", "B3678/S34678"][..]),
        side in 4..28u32,
        wrap: bool,
        seed: u64,
    ) {
        let control = Control::plain();
        let size = Size { width: side, height: side };
        let space = if wrap { torus(side) } else { Space::dead(size) };
        let pattern = fill(size, Density::DEFAULT, Palette::Only(Colour::Black), seed, &control).unwrap();
        let soup = World { pattern, rule: rule.parse().unwrap(), ..World::empty(space) };
        let Some(Settled { world, period, .. }) = settle(&soup, 3000, &control).unwrap() else {
            return Err(TestCaseError::reject("not settled"));
        };
        let cells = cells_of(&world.pattern);
        prop_assert_eq!(&reference::advance(&cells, space, &world.rule, period), &cells);

        let first = counts(&world);
        prop_assert!(!first.contains("unsettled"), "{}", first);
        for phase in 1..period.min(6) {
            prop_assert_eq!(&counts(&after(&world, phase)), &first);
        }

        // Each object, and the cells that the border holds, must be independent of the others.
        let cycle = Cycle::in_place(world.clone(), period);
        let mut held = cells;
        let mut parts = Vec::new();
        for placed in split_cycle(&cycle, &mut Classifier::new(&world, &control)).unwrap() {
            let own = placed.cells().map(|cell| held.remove_entry(&space.topology().locate(cell)?));
            parts.push(own.collect::<Option<Cells>>().unwrap());
        }
        parts.push(held);
        prop_assert!(are_independent(&parts, &world, period.min(60)));
    }
}
