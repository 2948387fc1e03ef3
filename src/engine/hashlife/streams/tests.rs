use proptest::prelude::*;

use crate::base::control::{Control, Halt};
use crate::base::hash::mix;
use crate::engine::Engine;
use crate::engine::hashlife::flight::Axis;
use crate::engine::hashlife::store::Store;
use crate::engine::hashlife::{HashLife, Planes, StepError};
use crate::engine::kernel::job::Kernel;
use crate::engine::schedule::events::Event;
use crate::engine::schedule::run::Run;
use crate::model::geometry::Spot;
use crate::model::pattern::Pattern;
use crate::model::testing::seeded;
use crate::model::topology::Space;
use crate::model::world::World;

const GLIDER: &[Spot] = &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const LIGHTWEIGHT: &[Spot] =
    &[(0, 0), (3, 0), (4, 1), (0, 2), (4, 2), (1, 3), (2, 3), (3, 3), (4, 3)];
const BLOCK: &[Spot] = &[(0, 0), (1, 0), (0, 1), (1, 1)];

/// Two irregular streams that pass each other along one of [`Axis::ALL`], `gap` lanes apart. Each
/// of the `blocks` lies so far along the axis, and so far beside it.
fn streams(axis: usize, ships: i64, gap: i64, seed: u64, blocks: &[Spot]) -> World {
    let (ship, slope) = if axis < 2 { (GLIDER, 1) } else { (LIGHTWEIGHT, 0) };
    let mut cells = Vec::new();
    let mut put = |shape: &[Spot], way: i64, (along, aside): Spot| {
        cells.extend(shape.iter().map(|(x, y)| (along + way * x, slope * along + aside + way * y)));
    };
    for (way, aside) in [(1, 0), (-1, gap)] {
        for number in -ships / 2..ships / 2 {
            let jitter = mix(seed, (2 * number + aside.signum()) as u64) % 32;
            put(ship, way, (48 * number + jitter as i64, aside));
        }
    }
    blocks.iter().for_each(|&place| put(BLOCK, 1, place));
    let turned = cells.into_iter().map(|(x, y)| [(x, y), (x, -y), (x, y), (y, x)][axis]);
    World::empty(Space::Open).with_pattern(Pattern::from_spots(turned, &Control::plain()).unwrap())
}

fn on_tiles(world: &World, generations: u64) -> Pattern {
    let control = Control::plain();
    let mut run = Run::new(world, &generations.into(), &control);
    while !run.is_finished() {
        run.tile_slice(|_| false).unwrap();
    }
    run.pattern
}

proptest! {
    #![proptest_config(seeded(60))]

    /// The gaps run from a collision, through the nearest misses, to a clear pass.
    #[test]
    fn streams_kept_apart_evolve_as_on_tiles(
        (axis, gap, seed) in (0..4usize, prop_oneof![4..16i64, 16..200i64, 4090..4110i64], any::<u64>()),
        blocks in prop::collection::vec((-1500..1500i64, -12..20i64), 0..3),
        steps in prop::collection::vec(prop_oneof![0..6u32, 6..10u32], 2..5),
        rule in prop::sample::select(vec!["B3/S23", "B36/S23", "B3/S23-a"]),
        (bytes, threads) in (prop_oneof![Just(1usize << 20), Just(1 << 26)], 1..3usize),
    ) {
        let world = World { rule: rule.parse().unwrap(), ..streams(axis, 40, gap, seed, &blocks) };
        let control = Control::unwatched(1 << 30, threads);
        let kernel = Kernel::new(&world.rule, Space::Open, &world.generation);
        let mut engine = HashLife::<Planes<1>>::on(Store::with_traffic(bytes).unwrap(), bytes);
        engine.import(&world.pattern, &control).unwrap();
        engine.lookout.axis = Some(Axis::ALL[axis]);
        for &step in &steps {
            while let Err(error) = engine.step(&kernel, step, &mut { u64::MAX }, &control) {
                prop_assert_eq!(error, StepError::Halt(Halt::OutOfMemory));
                engine.collect(true, &control).unwrap();
            }
            if seed % 2 == 0 {
                engine.collect(false, &control).unwrap();
            }
        }
        let generations = steps.iter().map(|step| 1 << step).sum();
        prop_assert!(engine.export(&control).unwrap() == on_tiles(&world, generations));
    }
}

#[test]
fn streams_are_noticed_on_every_axis_but_only_if_they_pass() {
    let is_noticed = |world: &World| {
        Event::take_log();
        let mut work = u64::MAX;
        let later = Engine::default().leap(world, 1 << 13, &mut work, &Control::plain());
        assert!(later.unwrap().unwrap().pattern == on_tiles(world, 1 << 13));
        Event::take_log().contains(&Event::StreamsApart)
    };
    for axis in 0..4 {
        assert!(is_noticed(&streams(axis, 400, 70, 1, &[])), "axis {axis}");
    }
    assert!(!is_noticed(&streams(0, 30, 3, 1, &[])));
}
