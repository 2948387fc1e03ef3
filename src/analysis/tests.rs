use proptest::prelude::*;

use super::census::census;
use super::identify::{Identity, identify};
use super::names::NAMES;
use super::settle::settle;
use super::soups::{Soup, search};
use super::*;
use crate::engine::reference;
use crate::format::{self, apgcode};
use crate::geometry::{Border, Field, Orientation, Point, Size, Space};
use crate::random::{Density, fill};
use crate::testing::{cells_of, seeded};

fn rle(text: &str) -> World {
    format::read(text.as_bytes(), &Control::plain()).unwrap().world
}

fn counts(world: &World) -> String {
    let found = census(world, &Control::plain()).unwrap().unwrap();
    let objects = found.objects.iter().map(|t| {
        format!("{} {}", t.count(), t.name.map(String::from).or(t.apgcode.clone()).unwrap())
    });
    let unsettled = (found.unsettled[1] > 0).then(|| format!("{} unsettled", found.unsettled[1]));
    objects.chain(unsettled).collect::<Vec<_>>().join(", ")
}

fn torus(side: u32) -> Space {
    Space::Field(Field { size: Size { width: side, height: side }, border: Border::Wrap })
}

#[test]
fn every_name_is_of_one_canonical_object() {
    let control = Control::plain();
    for (code, name) in NAMES {
        let world =
            World::empty(Space::Open).with_pattern(apgcode::decode(code, &control).unwrap());
        let Ok(Identity::Periodic(found)) = identify(&world, None, &control) else {
            panic!("{name}")
        };
        assert_eq!((found.apgcode.as_deref(), counts(&world)), (Some(*code), format!("1 {name}")));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn an_object_is_itself_however_it_lies(
        (code, name) in prop::sample::select(NAMES),
        orientation in prop::sample::select(Vec::from_iter(Orientation::all())),
        (x, y, phase, wrap) in (-70..70i64, -70..70i64, 0..30u64, any::<bool>()),
    ) {
        let control = Control::plain();
        let turned = apgcode::decode(code, &control).unwrap().oriented(orientation, &control).unwrap();
        let mut world = World::empty(Space::Open).with_pattern(turned.moved_to(&Point::new(x, y), &control).unwrap());
        if wrap {
            world.space = torus(24);
            let home = turned.moved_to(&Point::default(), &control).unwrap();
            world.pattern = home.rolled(&Point::new(x, y), world.size().unwrap(), &control).unwrap();
        }
        let world = Stepper::new(&control).advance(&world, phase).unwrap();
        let Ok(Identity::Periodic(found)) = identify(&world, None, &control) else { panic!("{name}") };
        prop_assert_eq!((found.apgcode.as_deref(), found.name), (Some(code), Some(name)));
        prop_assert_eq!(counts(&world), format!("1 {name}"));
    }

    #[test]
    fn a_field_settles_where_the_reference_first_repeats(side in 1..13u32, wrap: bool, seed: u64) {
        let (control, size) = (Control::plain(), Size { width: side, height: side });
        let space = if wrap { torus(side) } else { Space::dead(size) };
        let world = World::empty(space).with_pattern(fill(size, Density::DEFAULT, crate::cell::Palette::Both, seed, &control).unwrap());
        let mut history = vec![cells_of(&world.pattern)];
        let onset = loop {
            let next = reference::step(history.last().unwrap(), space, world.rule);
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
    let run = |index, soups, threads| {
        let control =
            Control::new(std::sync::Arc::new(crate::control::Unwatched), 1 << 30, threads);
        search(Soup { seed: 1, index }, soups, &control).unwrap()
    };
    let (whole, halves) = (run(0, 60, 3), [run(0, 25, 1), run(25, 35, 2)]);
    assert_eq!(whole, run(0, 60, 1));
    for find in &whole.finds {
        let parts =
            halves.iter().flat_map(|half| &half.finds).filter(|part| part.apgcode == find.apgcode);
        assert_eq!(parts.map(|part| part.count).sum::<u64>(), find.count);
    }
    let (soup, lifespan) = whole.longest.unwrap();
    let settled = settle(&soup.world(&Control::plain()).unwrap(), lifespan, &Control::plain())
        .unwrap()
        .unwrap();
    assert_eq!(settled.world.generation, lifespan.into());
}
