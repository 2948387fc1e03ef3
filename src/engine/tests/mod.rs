//! Checks every engine against the reference, on every instruction set of this machine.

mod families;
mod golly;
mod scheduling;
mod states;
mod warmth;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use num_traits::ToPrimitive;
use proptest::prelude::*;

use super::kernel::simd::Isa;
use super::schedule::plane::HashLifeCache;
use super::schedule::race::Turn;
use super::*;
use crate::base::control::Monitor;
use crate::base::hash::mix;
use crate::model::cell::Colour;
use crate::model::geometry::Size;
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::testing::{Cells, cells_of, colour, pattern_of, rule, seeded};
use crate::model::topology::{Border, Field};

#[derive(Clone, Copy, Debug)]
enum Method {
    Chosen,
    Dense,
    Tiles,
    HashLife,
}

#[derive(Clone, Debug)]
struct Case {
    cells: Cells,
    space: Space,
    rule: Rule,
}

impl Case {
    fn expected(&self, generations: u64) -> Cells {
        reference::advance(&self.cells, self.space, &self.rule, generations)
    }

    fn methods(&self) -> [Method; 3] {
        let special = match self.space {
            Space::Open => Method::HashLife,
            Space::Field(_) => Method::Dense,
            Space::Band(_) => Method::Tiles,
        };
        [Method::Chosen, Method::Tiles, special]
    }

    fn world(&self) -> World {
        World {
            pattern: pattern_of(&self.cells),
            rule: self.rule.clone(),
            ..World::empty(self.space)
        }
    }

    fn run(&self, generations: u64, method: Method, control: &Control) -> Reached {
        run_on(&self.world(), generations, method, Isa::best(), control)
    }

    /// Checks `next first; next second` on every method and instruction set.
    fn check(&self, first: u64, second: u64) -> Result<(), TestCaseError> {
        let start = self.world();
        let expected = pattern_of(&self.expected(first + second));
        for isa in Isa::available() {
            for method in self.methods() {
                let midway = run_on(&start, first, method, isa, &Control::plain()).world;
                let end = run_on(&midway, second, method, isa, &Control::plain()).world.pattern;
                prop_assert_eq!(&end, &expected, "{:?} on {:?}", method, isa);
            }
        }
        Ok(())
    }
}

fn run_on(world: &World, generations: u64, method: Method, isa: Isa, control: &Control) -> Reached {
    let mut run = Run::new(world, &generations.into(), control);
    run.kernel.isa = isa;
    let mut outcome = Ok(());
    while outcome.is_ok() && !run.is_finished() {
        outcome = match (method, world.space) {
            (Method::Tiles, _) => run.tile_slice(|_| false).map(drop),
            (Method::Dense, Space::Field(field)) => field::dense_slice(&mut run, field),
            (Method::HashLife, _) => {
                plane::hash_slice(&mut run, &mut HashLifeCache::default(), Turn::UNLIMITED)
                    .map(drop)
            }
            _ => Engine::default().choose(&mut run),
        };
    }
    run.end(outcome)
}

/// A soup in one colour, or in both if `colour` is `None`.
pub fn soup(
    seed: u64,
    (left, top): (i64, i64),
    (width, height): (i64, i64),
    colour: Option<Colour>,
) -> Cells {
    let cell = |n: i64| {
        let random = mix(seed, n as u64);
        let either = if random & 8 == 0 { Colour::Black } else { Colour::White };
        (random % 5 < 2).then_some(((left + n % width, top + n / width), colour.unwrap_or(either)))
    };
    (0..width * height).filter_map(cell).collect()
}

fn colour_and_rule() -> impl Strategy<Value = (Option<Colour>, Rule)> {
    prop_oneof![(Just(None), rule(true)), (colour().prop_map(Some), rule(false))]
}

fn field(width: u32, height: u32, wrap: bool) -> Space {
    let border = if wrap { Border::Wrap } else { Border::Dead };
    Space::Field(Field { size: Size { width, height }, border })
}

/// Fields with one side next to a boundary of words, vectors, tiles or slabs.
fn field_case() -> impl Strategy<Value = Case> {
    let boundary =
        prop::sample::select(vec![2u32, 8, 16, 48, 56, 64, 96, 128, 192, 256, 512, 768, 1024]);
    let long = (boundary, 0..3u32).prop_map(|(side, offset)| side + offset - 1);
    let short = prop_oneof![1..3u32, 3..9u32];
    (long, short, any::<(bool, bool, u64)>(), colour_and_rule()).prop_map(
        |(long, short, (tall, wrap, seed), (colour, rule))| {
            let (width, height) = if tall { (short, long) } else { (long, short) };
            let cells = soup(seed, (0, 0), (width.into(), height.into()), colour);
            Case { cells, space: field(width, height, wrap), rule }
        },
    )
}

fn plane_case() -> impl Strategy<Value = Case> {
    ((-70..70i64, -70..70i64), (1..24i64, 1..24i64), any::<u64>(), colour_and_rule()).prop_map(
        |(corner, size, seed, (colour, rule))| Case {
            cells: soup(seed, corner, size, colour),
            space: Space::Open,
            rule,
        },
    )
}

/// Lets the given number of interrupt checks pass, and interrupts at every later one.
struct InterruptAfter(AtomicU64);

impl Monitor for InterruptAfter {
    fn interrupted(&self) -> bool {
        self.0
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1))
            .is_err()
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn fields_match_the_reference(case in field_case(), first in 0..20u64, second in 1..4u64) {
        case.check(first, second)?;
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_plane_matches_the_reference(case in plane_case(), first in 0..36u64, second in 1..9u64) {
        case.check(first, second)?;
    }

    #[test]
    fn a_corner_of_a_field_matches_the_reference(width in 40..150u32, height in 40..150u32, wrap: bool, seed: u64) {
        let cells = soup(seed, (i64::from(width) - 12, i64::from(height) - 12), (12, 12), None);
        Case { cells, space: field(width, height, wrap), rule: Rule::LIFE }.check(150, 9)?;
    }

    #[test]
    fn an_interrupt_stops_on_a_whole_generation(case in prop_oneof![field_case(), plane_case()], checks in 0..8u64) {
        for method in case.methods() {
            let control = Control::new(Arc::new(InterruptAfter(checks.into())), 1 << 30, 1);
            let reached = case.run(37, method, &control);
            let generations = reached.world.generation.to_u64().unwrap();
            prop_assert_eq!(reached.halt, (generations < 37).then_some(Halt::Interrupted));
            prop_assert_eq!(cells_of(&reached.world.pattern), case.expected(generations), "{:?}", method);
        }
    }

    #[test]
    fn a_small_field_jumps_to_the_right_phase(width in 1..9u32, height in 1..9u32, wrap: bool, seed: u64, far in 1u64 << 50..1 << 60) {
        let cells = soup(seed, (0, 0), (width.into(), height.into()), None);
        let case = Case { cells, space: field(width, height, wrap), rule: Rule::LIFE };
        let mut history = vec![case.cells.clone()];
        let start = loop {
            let next = reference::step(history.last().unwrap(), case.space, &case.rule, 0);
            match history.iter().position(|earlier| *earlier == next) {
                Some(start) => break start,
                None => history.push(next),
            }
        };
        let phase = start + (far as usize - start) % (history.len() - start);
        let reached = case.run(far, Method::Chosen, &Control::plain());
        prop_assert_eq!(&cells_of(&reached.world.pattern), &history[phase]);
    }
}

#[test]
fn large_worlds_are_the_same_on_any_number_of_threads() {
    for space in [field(1100, 530, false), field(1100, 530, true), Space::Open] {
        let corners = [(0, 0), (500, 490), (1060, 490), (1060, 0)];
        let cells = corners.into_iter().flat_map(|corner| soup(3, corner, (40, 40), None));
        let case = Case {
            cells: cells.chain(soup(4, (0, 250), (1100, 6), None)).collect(),
            space,
            rule: Rule::LIFE,
        };
        let expected = pattern_of(&case.expected(35));
        for (threads, method) in
            (1..4).flat_map(|threads| case.methods().map(|method| (threads, method)))
        {
            let control = Control::unwatched(1 << 30, threads);
            let reached = case.run(35, method, &control);
            assert_eq!(
                reached.world.pattern, expected,
                "{method:?} on {threads} threads in {space}"
            );
        }
    }
}

/// Counts the interrupt checks, as a measure of the work done.
struct CheckCounter(AtomicU64);

impl Monitor for CheckCounter {
    fn interrupted(&self) -> bool {
        // A run that has missed its cycle is stopped, so that the test fails instead of hanging.
        self.0.fetch_add(1, Ordering::Relaxed) > 100_000
    }
}

#[test]
fn swapping_the_colours_changes_neither_the_cells_nor_the_work() {
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let glider_at = |at: i64, colour| glider.map(|(x, y)| ((x + at, y + at), colour));
    let swapped =
        |cells: &Cells| -> Cells { cells.iter().map(|(&at, c)| (at, c.other())).collect() };
    let one = Cells::from(glider_at(0, Colour::Black));
    // The shape repeats twice as often as the colours do.
    let two = one.clone().into_iter().chain(glider_at(77, Colour::White)).collect();
    for (cells, side) in [(one, 11), (two, 154)] {
        let case = Case { cells, space: field(side, side, true), rule: Rule::LIFE };
        let generations = 1_000_000_000;
        let [black, white] = [case.cells.clone(), swapped(&case.cells)].map(|cells| {
            let counter = Arc::new(CheckCounter(0.into()));
            let control = Control::new(counter.clone(), 1 << 30, 1);
            let reached = Case { cells, ..case.clone() }.run(generations, Method::Chosen, &control);
            (cells_of(&reached.complete().unwrap().pattern), counter.0.load(Ordering::Relaxed))
        });
        assert_eq!(black.0, case.expected(generations % (4 * u64::from(side))));
        assert_eq!((swapped(&black.0), black.1), white);
    }
}
