//! Whole runs through [`Engine::advance`]. Each test also checks that the intended events happened.

use super::*;
use crate::engine::schedule::events::Event;
use crate::format;
use crate::model::geometry::Point;
use crate::model::pattern::Node;

/// Advances `world`, checks the result against the reference, and returns it with the events.
fn checked(
    engine: &mut Engine,
    world: &World,
    generations: u64,
    control: &Control,
) -> (World, Vec<Event>) {
    Event::take_log();
    let later = engine.advance(world, &generations.into(), control).complete().unwrap();
    let expected =
        reference::advance(&cells_of(&world.pattern), world.space, &world.rule, generations);
    assert_eq!(later.pattern, pattern_of(&expected));
    assert_eq!(later.generation, &world.generation + generations);
    (later, Event::take_log())
}

fn on_plane(cells: &Cells) -> World {
    World::empty(Space::Open).with_pattern(pattern_of(cells))
}

/// A grid of identical leaves that each hold `cells`. The repetition makes HashLife go first.
fn copies(cells: &Cells, across: i64, down: i64, spacing: i64) -> Pattern {
    let tile = pattern_of(cells);
    let [placed] = &tile.leaves()[..] else { panic!("the cells are in one leaf") };
    let leaf = Node::leaf(&[placed.leaf.live, *placed.leaf.layer(1)]);
    let slots = (0..across * down).map(|n| (n % across * spacing, n / across * spacing));
    Pattern::from_leaves(slots.map(|slot| (slot, leaf.clone())).collect(), &Control::plain())
        .unwrap()
}

#[test]
fn tiles_hand_a_long_run_over_to_hashlife_which_stays_warm() {
    let control = Control::plain();
    // A pentadecathlon never lets its tiles sleep, and a glider flies off.
    let rle = "2bo4bo$2ob4ob2o$2bo4bo20$21bo$22bo$20b3o!";
    let start = format::read(rle.as_bytes(), &control).unwrap().world;
    let mut engine = Engine::default();
    let (_, events) = checked(&mut engine, &start, 12_345, &control);
    assert!(events.starts_with(&[Event::TileSlice, Event::ColdStart]), "{events:?}");
    assert!(events.contains(&Event::HashLifeStep), "{events:?}");

    // Some cached futures can be reused, and others are for a different step size.
    let moved = start.pattern.shifted(&Point::new(64, 3), &control).unwrap();
    let both = start.with_pattern(start.pattern.overlaid(&moved, &control).unwrap());
    let (_, events) = checked(&mut engine, &both, 11_111, &control);
    assert!(
        events.contains(&Event::WarmStart) && !events.contains(&Event::ColdStart),
        "{events:?}"
    );
}

#[test]
fn futures_are_kept_for_the_same_rule_and_colours_and_for_no_other() {
    const GENERATIONS: u64 = 24;
    let control = Control::plain();
    let black = soup(1, (26, 26), (12, 12), Some(Colour::Black));
    let white = soup(1, (26, 26), (12, 12), Some(Colour::White));
    let mixed = soup(1, (26, 26), (12, 12), None);
    let mut engine = Engine::default();
    for (cells, rule, start) in [
        (&black, "B3/S23", Event::ColdStart),
        (&black, "B3/S23", Event::WarmStart),
        (&white, "B3/S23", Event::WarmStart),
        (&black, "B36/S23", Event::ColdStart),
        (&black, "B35/S236", Event::ColdStart),
        (&white, "B35/S236", Event::WarmStart),
        (&mixed, "B35/S236", Event::ColdStart),
        (&mixed, "B3/S23", Event::ColdStart),
        (&mixed, "B3/S23", Event::WarmStart),
    ] {
        let rule: Rule = rule.parse().unwrap();
        let world = World {
            pattern: copies(cells, 17, 17, 2),
            rule: rule.clone(),
            ..World::empty(Space::Open)
        };
        Event::take_log();
        let later = engine.advance(&world, &GENERATIONS.into(), &control).complete().unwrap();
        assert_eq!(Event::take_log(), [start, Event::HashLifeStep], "{rule}");
        // In so few generations each copy stays in its own leaf.
        let one = reference::advance(cells, Space::Open, &rule, GENERATIONS);
        assert_eq!(later.pattern, copies(&one, 17, 17, 2), "{rule}");
    }
}

#[test]
fn a_field_goes_from_the_dense_engine_to_tiles_as_it_calms_down() {
    // Pairs of cells all over the field, which nearly all die at once, and a glider that goes on.
    let lone = (0..1024 * 1024).step_by(61).map(|n| ((n % 1024, n / 1024), Colour::Black));
    let lone = lone.filter(|((x, y), _)| *x > 20 || *y > 20);
    let pairs = lone.flat_map(|((x, y), colour)| [((x, y), colour), (((x + 1) % 1024, y), colour)]);
    let glider = [(5, 4), (6, 5), (4, 6), (5, 6), (6, 6)].map(|cell| (cell, Colour::White));
    let cells: Cells = pairs.chain(glider).collect();
    let world = World { space: field(1024, 1024, true), ..on_plane(&cells) };
    let (_, events) = checked(&mut Engine::default(), &world, 2000, &Control::plain());
    assert_eq!(events, [Event::DenseSlice, Event::TileSlice]);
}

#[test]
fn a_vast_dense_field_is_abandoned_when_interrupted_and_right_when_not() {
    const LEAVES: i64 = 200;
    let cells = soup(5, (0, 0), (64, 64), None);
    let space = field(64 * LEAVES as u32, 64 * LEAVES as u32, true);
    let world = World::empty(space).with_pattern(copies(&cells, LEAVES, LEAVES, 1));
    let mut engine = Engine::default();

    let counter = Arc::new(CheckCounter(0.into()));
    let control = Control::new(counter.clone(), 1 << 30, 2);
    let later = engine.advance(&world, &3u8.into(), &control).complete().unwrap();
    // A torus of copies behaves as one copy does on a torus of its own.
    let one = reference::advance(&cells, field(64, 64, true), &Rule::LIFE, 3);
    assert_eq!(later.pattern, copies(&one, LEAVES, LEAVES, 1));

    // Importing, the pass and exporting each check for an interrupt once per slab.
    let slabs = (64 * LEAVES as u64) / 128;
    assert!(counter.0.load(Ordering::Relaxed) > 3 * slabs);
    let control = Control::new(Arc::new(InterruptAfter((slabs + slabs / 2).into())), 1 << 30, 2);
    Event::take_log();
    let reached = engine.advance(&world, &3u8.into(), &control);
    assert_eq!(Event::take_log(), [Event::DenseSlice, Event::DenseAbandoned]);
    assert_eq!((reached.halt, reached.world), (Some(Halt::Interrupted), world));
}

#[test]
fn collecting_garbage_changes_nothing() {
    for (colour, rule, generations, kilobytes) in [
        (Some(Colour::Black), "B3/S23", 300, 24),
        (Some(Colour::White), "B36/S23", 300, 40),
        (None, "B3/S23", 300, 60),
        (None, "B357/S238", 300, 40),
        (Some(Colour::Black), "B368/S245", 300, 20),
    ] {
        let cells = soup(kilobytes as u64, (-20, -20), (40, 40), colour);
        let case = Case { cells, space: Space::Open, rule: rule.parse().unwrap() };
        let control = Control::unwatched(kilobytes << 10, 1);
        Event::take_log();
        let reached = case.run(generations, Method::HashLife, &control);
        assert!(Event::take_log().contains(&Event::Collection), "{rule}");
        assert_eq!(cells_of(&reached.complete().unwrap().pattern), case.expected(generations));
    }
}

#[test]
fn hashlife_stops_on_a_whole_generation_when_not_even_one_fits() {
    let cells = soup(2, (-20, -20), (40, 40), Some(Colour::Black));
    let case = Case { cells, space: Space::Open, rule: "B2/S".parse().unwrap() };
    let control = Control::unwatched(20 << 10, 1);
    let reached = case.run(1000, Method::HashLife, &control);
    let done = reached.world.generation.to_u64().unwrap();
    assert!(reached.halt == Some(Halt::OutOfMemory) && done > 0, "{done}");
    assert_eq!(cells_of(&reached.world.pattern), case.expected(done));
}

#[test]
fn hashlife_finishes_under_a_ceiling_far_below_what_it_makes() {
    let case =
        Case { cells: soup(7, (0, 0), (64, 64), None), space: Space::Open, rule: Rule::LIFE };
    let run = |method, control| case.run(5000, method, &control);
    let tight = run(Method::HashLife, Control::unwatched(150 << 10, 1));
    let collections = Event::take_log().into_iter().filter(|&event| event == Event::Collection);
    assert!(collections.count() > 1);
    assert_eq!(tight.complete().unwrap(), run(Method::Tiles, Control::plain()).world);
}

#[test]
fn hashlife_gives_the_same_cells_on_any_threads_and_in_any_memory() {
    let case =
        Case { cells: soup(8, (0, 0), (256, 256), None), space: Space::Open, rule: Rule::LIFE };
    let run = |method, control| case.run(3000, method, &control).complete();
    let expected = run(Method::Tiles, Control::plain()).unwrap();
    for threads in [2, 3, 8] {
        for (bytes, is_tight) in [(1 << 30, false), (1 << 20, true)] {
            Event::take_log();
            let control = Control::unwatched(bytes, threads);
            assert_eq!(run(Method::HashLife, control).unwrap(), expected, "{threads} in {bytes}");
            assert_eq!(Event::take_log().contains(&Event::Collection), is_tight);
        }
    }
}

#[test]
fn a_rule_that_spreads_in_copies_goes_to_hashlife() {
    // Here each cell is the parity of its neighbours, so every 2^k generations make eight copies.
    let cells = soup(1, (0, 0), (5, 5), Some(Colour::Black));
    let world = World { rule: "B1357/S1357".parse().unwrap(), ..on_plane(&cells) };
    // The check counter stops a run that takes far longer than it should.
    let control = Control::new(Arc::new(CheckCounter(99_000.into())), 1 << 30, 1);
    let later = Engine::default().advance(&world, &(1u32 << 20).into(), &control).complete();
    let places = (0..9).filter(|&place| place != 4).map(|place| (place % 3 - 1, place / 3 - 1));
    let copy = |(across, down): (i64, i64)| {
        cells.iter().map(move |(&(x, y), &colour)| ((x + (across << 20), y + (down << 20)), colour))
    };
    assert_eq!(cells_of(&later.unwrap().pattern), places.flat_map(copy).collect());
}

#[test]
fn hashlife_stops_when_it_does_nothing_but_redo_what_it_has_forgotten() {
    // This store cannot hold all 30 phases of the gun, so each is dropped before it is reused.
    let gun = format::catalogue::find("gosper-gun").unwrap().read(&Control::plain()).unwrap();
    let case = Case { cells: cells_of(&gun.world.pattern), space: Space::Open, rule: Rule::LIFE };
    let control = Control::new(Arc::new(CheckCounter(0.into())), 40 << 10, 1);
    let reached = case.run(1 << 30, Method::HashLife, &control);
    assert_eq!(reached.halt, Some(Halt::OutOfMemory));
    assert!(reached.world.generation > 64u8.into());
}
