//! The rules of the game, written to be checked by eye. Every fast engine is tested against this.

use std::collections::BTreeSet;

use crate::model::cell::{Colour, State};
use crate::model::geometry::Spot;
use crate::model::rule::{Area, Larger, Marked, Neighbourhood, Rule, StateSet};
use crate::model::testing::{Cells, States};
use crate::model::topology::Space;

/// The cells of the generation after `generation`.
pub fn step(cells: &Cells, space: Space, rule: &Rule, generation: u64) -> Cells {
    let rule = rule.two_state().expect("see `step_states`");
    let table = rule.table_at(&generation.into());
    let topology = space.topology();
    let around =
        |(x, y): Spot| Neighbourhood::OFFSETS.map(|(dx, dy)| topology.locate((x + dx, y + dy)));
    let fate = |at: Spot| {
        let colours = around(at).map(|cell| cells.get(&cell?).copied());
        let count = |colour| {
            Neighbourhood::new(colours.map(|cell| cell == Some(colour))).count(rule.reach())
        };
        let is_mostly_white = count(Colour::White) > count(Colour::Black);
        let majority = if is_mostly_white { Colour::White } else { Colour::Black };
        let lives = table.next(Neighbourhood::new(colours.map(|cell| cell.is_some())));
        lives.then_some((at, colours[Neighbourhood::MIDDLE].unwrap_or(majority)))
    };
    let near_a_cell: BTreeSet<Spot> = cells.keys().copied().flat_map(around).flatten().collect();
    near_a_cell.into_iter().filter_map(fate).collect()
}

pub fn advance(cells: &Cells, space: Space, rule: &Rule, generations: u64) -> Cells {
    (0..generations).fold(cells.clone(), |cells, generation| step(&cells, space, rule, generation))
}

/// The next generation under a rule that is not a two-state one.
pub fn step_states(cells: &States, space: Space, rule: &Rule) -> States {
    let topology = space.topology();
    let range = i64::from(rule.range());
    let offsets =
        Vec::from_iter((-range..=range).flat_map(|dy| (-range..=range).map(move |dx| (dx, dy))));
    let fate = |at @ (x, y): Spot| {
        let state_at = |(dx, dy): Spot| {
            let cell = topology.locate((x + dx, y + dy));
            cell.and_then(|cell| cells.get(&cell)).copied().unwrap_or(State::DEAD)
        };
        let fires = |offset| state_at(offset) == State::BLACK;
        let state = state_at((0, 0));
        let aged = |is_firing_next: bool| match state {
            State::DEAD | State::BLACK if is_firing_next => State::BLACK,
            _ if state == State::DEAD || state == rule.highest() => State::DEAD,
            State(age) => State(age + 1),
        };
        let next = match rule {
            Rule::TwoState(_) => panic!("see `step`"),
            Rule::Marked(Marked { base, marks }) => {
                let is_alive = Neighbourhood::OFFSETS.map(|to| state_at(to).0 % 2 == 1);
                let lives = base.table_at(&0u8.into()).next(Neighbourhood::new(is_alive));
                let around = base.reach().offsets().map(state_at);
                marks.next(state, lives, around.fold(StateSet::default(), StateSet::with))
            }
            Rule::Generations(rule) => aged(
                rule.firing.table().next(Neighbourhood::new(Neighbourhood::OFFSETS.map(fires))),
            ),
            Rule::Larger(rule) => {
                let count = offsets.iter().filter(|&&to| counts(rule, to) && fires(to)).count();
                let spans = if state == State::DEAD { &rule.birth } else { &rule.survival };
                aged(spans.iter().any(|span| span.contains(&(count as u32))))
            }
            Rule::File(file) => file.tree.next(|cell| state_at(Neighbourhood::OFFSETS[cell])),
        };
        next.is_live().then_some((at, next))
    };
    let around = |&(x, y): &Spot| {
        offsets.iter().filter_map(move |(dx, dy)| topology.locate((x + dx, y + dy)))
    };
    let near_a_cell: BTreeSet<Spot> = cells.keys().flat_map(around).collect();
    near_a_cell.into_iter().filter_map(fate).collect()
}

/// Whether the cell at this offset counts as a neighbour. `dx` and `dy` must be within the range.
fn counts(rule: &Larger, (dx, dy): Spot) -> bool {
    let range = i64::from(rule.range);
    match rule.area {
        _ if (dx, dy) == (0, 0) => rule.counts_itself,
        Area::Moore => true,
        Area::VonNeumann => dx.abs() + dy.abs() <= range,
        Area::Circle => (dx as f64).hypot(dy as f64) < range as f64 + 0.5,
        Area::Hexagon => (dx - dy).abs() <= range,
        Area::Cross => dx == 0 || dy == 0,
        Area::Checkerboard => (dx + dy) % 2 != 0,
    }
}
