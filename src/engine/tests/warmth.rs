//! Runs that resume where the last one ended, and runs that count every generation's population.

use super::*;
use crate::engine::schedule::events::Event;

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_series_of_runs_matches_the_reference(
        mut case in prop_oneof![field_case(), plane_case()],
        runs in prop::collection::vec((prop_oneof![1..3u64, 7..10u64], 0..8u8), 1..8),
    ) {
        let mut engine = Engine::default();
        let mut world = case.world();
        for (generations, change) in runs {
            // Sometimes the same cells continue under a different rule or border.
            match (change, &mut case.space) {
                (0, _) => case.rule = Rule::LIFE,
                (1, Space::Field(field)) => field.border = Border::Dead,
                _ => {}
            }
            world = World { rule: case.rule.clone(), space: case.space, ..world };
            world = engine.advance(&world, &generations.into(), &Control::plain()).world;
            case.cells = case.expected(generations);
            prop_assert_eq!(&cells_of(&world.pattern), &case.cells);
        }
    }

    #[test]
    fn every_generation_is_counted_as_the_reference_has_it(
        mut case in prop_oneof![field_case(), plane_case()],
    ) {
        let (later, populations) = Engine::tally(&case.world(), &35u8.into(), &Control::plain())?;
        prop_assert_eq!(populations.len(), 32);
        for population in populations {
            case.cells = case.expected(1);
            let count = |colour| case.cells.values().filter(|&&cell| cell == colour).count() as u64;
            prop_assert_eq!([population.white, population.black], [count(Colour::White), count(Colour::Black)]);
        }
        prop_assert_eq!(cells_of(&later.pattern), case.cells);
    }
}

#[test]
fn each_engine_goes_on_from_where_it_stood() {
    let control = Control::plain();
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|cell| (cell, Colour::White));
    for (cells, space, stride, slice) in [
        (soup(1, (0, 0), (200, 200), None), field(200, 200, true), 1u32, Event::DenseSlice),
        (soup(1, (0, 0), (40, 40), None), Space::Open, 1, Event::TileSlice),
        (glider.into(), Space::Open, 1 << 20, Event::HashLifeStep),
    ] {
        let mut engine = Engine::default();
        let start = Case { cells, space, rule: Rule::LIFE }.world();
        let world = engine.advance(&start, &stride.into(), &control).world;
        Event::take_log();
        let world = engine.advance(&world, &stride.into(), &control).world;
        let events = Event::take_log();
        assert!(events.len() == 2 && events.contains(&slice), "{events:?}");
        assert!(events.contains(&Event::Resumed), "{events:?}");
        assert_eq!(world, Engine::default().advance(&start, &(2 * stride).into(), &control).world);
    }
}
