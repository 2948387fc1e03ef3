//! The rules of the game, written to be checked by eye. Every fast engine is tested against this.

use std::collections::BTreeSet;

use crate::model::cell::Colour;
use crate::model::geometry::Spot;
use crate::model::rule::{Neighbourhood, Rule};
use crate::model::testing::Cells;
use crate::model::topology::Space;

/// The cells of the generation after `generation`.
pub fn step(cells: &Cells, space: Space, rule: Rule, generation: u64) -> Cells {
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

pub fn advance(cells: &Cells, space: Space, rule: Rule, generations: u64) -> Cells {
    (0..generations).fold(cells.clone(), |cells, generation| step(&cells, space, rule, generation))
}
