//! Checks every tree operation against the same operation on a plain map of cells.

use proptest::prelude::*;

use super::*;
use crate::base::control::Control;
use crate::model::geometry::{Orientation, Spot};
use crate::model::testing::{
    Cells, cells_of, pattern_in, pattern_of, scattered, seeded, soup_of_states, states_of,
};

fn mapped(cells: &Cells, map: impl Fn((i64, i64)) -> (i64, i64)) -> Pattern {
    pattern_of(&cells.iter().map(|(&at, &colour)| (map(at), colour)).collect())
}

fn filtered(cells: &Cells, keep: impl Fn(&(i64, i64), &mut Colour) -> bool) -> Pattern {
    let mut cells = cells.clone();
    cells.retain(keep);
    pattern_of(&cells)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn cells_come_back_with_their_bounds(cells in scattered(300)) {
        let pattern = pattern_of(&cells);
        prop_assert_eq!(&cells_of(&pattern), &cells);
        let set = |pattern: Pattern, (&(x, y), &colour)| pattern.with_cell(&Point::new(x, y), Some(colour));
        prop_assert_eq!(&cells.iter().fold(Pattern::default(), set), &pattern);
        for (&(x, y), &colour) in &cells {
            prop_assert_eq!(pattern.cell(&Point::new(x, y)), Some(colour));
        }
        let boxes = cells.keys().map(|&(x, y)| Rect::new(Point::new(x, y), 1, 1));
        prop_assert_eq!(pattern.bounds(), boxes.reduce(|a, b| a.union(&b)));
    }

    #[test]
    fn shifts_move_every_cell(cells in scattered(300), dx in -200..200i64, dy in -200..200i64, aligned: bool) {
        let dx = if aligned { dx * 64 } else { dx };
        let shifted = pattern_of(&cells).shifted(&Point::new(dx, dy), &Control::plain()).unwrap();
        prop_assert_eq!(shifted, mapped(&cells, |(x, y)| (x + dx, y + dy)));
    }

    #[test]
    fn orientations_turn_every_cell(cells in scattered(300)) {
        for first in Orientation::all() {
            let turned = pattern_of(&cells).oriented(first, &Control::plain()).unwrap();
            prop_assert_eq!(turned, mapped(&cells, |at| first.apply(at)));
            for second in Orientation::all() {
                prop_assert_eq!(first.then(second).apply((2, 7)), second.apply(first.apply((2, 7))));
            }
        }
    }

    #[test]
    fn crops_keep_the_inside(cells in scattered(150), x in -200..100i64, y in -200..100i64, w in 1..300i64, h in 1..300i64) {
        let cropped = pattern_of(&cells).cropped(&Rect::new(Point::new(x, y), w, h), &Control::plain());
        let inside = filtered(&cells, |at, _| (x..x + w).contains(&at.0) && (y..y + h).contains(&at.1));
        prop_assert_eq!(cropped.unwrap(), inside);
    }

    #[test]
    fn combinations_work_cell_by_cell(a in scattered(6), b in scattered(6), far in scattered(300)) {
        let control = Control::plain();
        let b: Cells = far.into_iter().chain(b).collect();
        let first = pattern_of(&a);
        let second = pattern_of(&b);
        let both = a.clone().into_iter().chain(b.clone()).collect();
        prop_assert_eq!(first.overlaid(&second, &control).unwrap(), pattern_of(&both));
        prop_assert_eq!(second.without(&first, &control).unwrap(), filtered(&b, |at, _| !a.contains_key(at)));
        let clashes = filtered(&a, |at, colour| b.get(at) == Some(&colour.other()));
        prop_assert_eq!(first.clashing(&second, &control).unwrap(), clashes);
    }

    #[test]
    fn every_operation_keeps_the_states(seed: u64, highest in 1..=255u8, dx in -70..70i64, dy in -70..70i64) {
        let control = Control::plain();
        let cells = soup_of_states(seed, (-20, 50), (40, 30), State(highest));
        let others = soup_of_states(!seed, (dx, 60), (30, 9), State(highest / 2 + 1));
        let (pattern, top) = (pattern_in(&cells), pattern_in(&others));
        let changed = |change: &dyn Fn(Spot, State) -> Option<(Spot, State)>| {
            pattern_in(&cells.iter().filter_map(|(&at, &state)| change(at, state)).collect())
        };
        prop_assert_eq!(&states_of(&pattern), &cells);
        let set = |pattern: Pattern, (&(x, y), &state)| pattern.with_cell(&Point::new(x, y), state);
        let both = pattern_in(&cells.clone().into_iter().chain(others.clone()).collect());
        prop_assert_eq!(&others.iter().fold(pattern.clone(), set), &both);
        prop_assert_eq!(pattern.overlaid(&top, &control).unwrap(), both);
        let apart = changed(&|at, state| (!others.contains_key(&at)).then_some((at, state)));
        prop_assert_eq!(pattern.without(&top, &control).unwrap(), apart);
        let clashes = changed(&|at, state| (*others.get(&at)? != state).then_some((at, state)));
        prop_assert_eq!(pattern.clashing(&top, &control).unwrap(), clashes);
        let moved = changed(&|(x, y), state| Some(((x + dx, y + dy), state)));
        prop_assert_eq!(pattern.shifted(&Point::new(dx, dy), &control).unwrap(), moved);
        for turn in Orientation::all() {
            let turned = changed(&|at, state| Some((turn.apply(at), state)));
            prop_assert_eq!(pattern.oriented(turn, &control).unwrap(), turned);
        }
        let right = changed(&|at, state| (at.0 >= dx).then_some((at, state)));
        prop_assert_eq!(pattern.cropped(&Rect::new(Point::new(dx, 0), 200, 200), &control).unwrap(), right);
        for (state, count) in pattern.state_counts() {
            prop_assert_eq!(count, cells.values().filter(|&&other| other == state).count().into());
        }
    }

    #[test]
    fn samples_show_the_majority(cells in scattered(100), zoom in 0..9u32, left in -9..2i64, top in -9..2i64) {
        let samples = pattern_of(&cells).sample(&Point::new(left, top), 12, 10, zoom);
        for (x, y) in (0..120).map(|n| (n % 12, n / 12)) {
            let inside = cells.iter().filter(|(at, _)| (at.0 >> zoom, at.1 >> zoom) == (left + x, top + y));
            let (white, black): (Vec<_>, Vec<_>) = inside.partition(|(_, colour)| **colour == Colour::White);
            let expected = if white.len() > black.len() { Some(Colour::White) } else { black.first().map(|_| Colour::Black) };
            prop_assert_eq!(samples.get(x as usize, y as usize).cell(), expected);
        }
    }
}

#[test]
fn a_pattern_of_10_to_the_20_cells_is_never_expanded() {
    let control = Control::plain();
    let mut root = Node::leaf(&[[0x0303_0303_0303_0303; 64]]);
    for _ in 0..30 {
        root = Node::branch([(); 4].map(|()| root.clone()));
    }
    let pattern = Pattern::from_root(root, 36);
    assert_eq!(pattern.population(), BigUint::from(1u8) << 70);
    let there = pattern.shifted(&Point::new(12_345, -7), &control).unwrap();
    assert_ne!(there, pattern);
    assert_eq!(there.shifted(&Point::new(-12_345, 7), &control).unwrap(), pattern);
    let half = Rect::new(Point::new(-(1i64 << 35), 1), 1i64 << 36, 1i64 << 34);
    assert_eq!(pattern.cropped(&half, &control).unwrap().population(), BigUint::from(1u8) << 68);
    let edited = pattern.with_cell(&Point::new(3, 3), Some(Colour::White));
    assert!(edited.bytes_beyond(&pattern) < 10_000);
}
