use super::*;
use crate::model::geometry::Size;
use crate::model::rule::Rule;
use crate::model::topology::Space;
use crate::model::world::World;

fn plane(rule: &str) -> World {
    World { rule: rule.parse::<Rule>().unwrap(), ..World::empty(Space::Open) }
}

fn search(period: u32, shift: Spot, width: u32, symmetry: &str) -> ShipSearch {
    ShipSearch { period, shift, width, symmetry: Symmetry::named(symmetry).unwrap() }
}

/// Any ship that is found is run, to see that it has just that period and move.
fn found(ship: ShipSearch, world: &World, threads: usize) -> Option<Pattern> {
    let control = Control::unwatched(1 << 30, threads);
    let verdict = ship.search(world.rule.base().unwrap(), &control).unwrap();
    let Verdict::Found(pattern) = verdict else { return None };
    assert!(ship.motion().holds(&pattern, world, &control).unwrap(), "{ship:?}");
    Some(pattern)
}

/// The least widths at which qfind finds these ships.
#[test]
fn the_narrowest_ships_of_life_are_those_that_qfind_finds() {
    for (period, shift, least, symmetry) in
        [(3, (-1, 0), 12, "D2_+2"), (4, (0, -1), 13, "D2_+1"), (4, (2, 0), 5, "C1")]
    {
        let exists =
            |width| found(search(period, shift, width, symmetry), &plane("B3/S23"), 2).is_some();
        assert!(exists(least) && !exists(least - 1), "{period}, {shift:?}, {symmetry}");
    }
}

#[test]
fn a_ship_is_found_wherever_the_search_of_a_field_finds_one() {
    const LENGTH: u32 = 6;
    let control = Control::plain();
    let mut ships = 0;
    for rule in ["B3/S23", "B35/S236", "B3/S2-i34q", "B2ce3/S1", "B34/S34"] {
        for (period, shift) in [
            (2, (0, 1)),
            (3, (0, -1)),
            (3, (1, 1)),
            (4, (-1, 1)),
            (4, (0, 2)),
            (4, (2, 2)),
            (5, (0, 1)),
        ] {
            for (width, symmetry) in [(3, "C1"), (4, "C1"), (5, "C1"), (6, "D2_+"), (7, "D2_+")] {
                if shift.0 != 0 && symmetry != "C1" {
                    continue;
                }
                let (ship, world) = (search(period, shift, width, symmetry), plane(rule));
                let size = Size { width: width - shift.0.unsigned_abs() as u32, height: LENGTH };
                let in_field =
                    ship.motion().search(&world, world.rule.base().unwrap(), size, None, &control);
                let fits_field = matches!(in_field, Ok(Verdict::Found(_)));
                assert!(found(ship, &world, 1).is_some() || !fits_field, "{rule}: {ship:?}");
                ships += usize::from(fits_field);
            }
        }
    }
    assert!(ships >= 10, "{ships}");
}

#[test]
fn a_mirror_may_run_through_cells_or_between_them() {
    assert!(found(search(4, (0, 1), 14, "D2_+"), &plane("B3/S23"), 2).is_some());
    assert!(found(search(3, (0, 1), 13, "D2_+"), &plane("B3/S23"), 2).is_some());
    assert!(found(search(3, (0, 1), 13, "D2_+1"), &plane("B3/S23"), 2).is_none());
}

/// Under this rule `2bo$2o$3o$o!` is a ship, which fits six columns only from one phase on.
#[test]
fn a_ship_that_moves_sideways_may_start_in_any_phase() {
    let rule =
        "MAPBTTIEiZ7ElpQQYAgAIgAoBKwElKigBpIYrAgoACAoIAKAIAACcAgoICAAACAAAAAOAAgoKKAoICAQAAACIAAAA";
    assert!(found(search(6, (1, -2), 6, "C1"), &plane(rule), 2).is_some());
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    let [one, three] =
        [1, 3].map(|threads| found(search(4, (0, 1), 13, "D2_+"), &plane("B3/S23"), threads));
    assert!(one.is_some() && one == three);
}
