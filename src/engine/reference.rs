//! The rules of the game, written to be checked by eye. Every fast engine is tested against this.

use std::collections::BTreeMap;

use crate::model::cell::Colour;
use crate::model::geometry::{Border, Space};
use crate::model::rule::Rule;

pub type Cells = BTreeMap<(i64, i64), Colour>;

const NEIGHBOURS: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The cell that (x, y) stands for, if the space has one.
fn locate(space: Space, (x, y): (i64, i64)) -> Option<(i64, i64)> {
    let Space::Field(field) = space else { return Some((x, y)) };
    let (width, height) = (i64::from(field.size.width), i64::from(field.size.height));
    let wrapped = (x.rem_euclid(width), y.rem_euclid(height));
    (field.border == Border::Wrap || wrapped == (x, y)).then_some(wrapped)
}

pub fn step(cells: &Cells, space: Space, rule: Rule) -> Cells {
    let mut neighbours: BTreeMap<_, Vec<Colour>> = cells.keys().map(|&at| (at, vec![])).collect();
    for (&(x, y), &colour) in cells {
        for at in NEIGHBOURS.iter().filter_map(|(dx, dy)| locate(space, (x + dx, y + dy))) {
            neighbours.entry(at).or_default().push(colour);
        }
    }
    let fate = |(at, around): ((i64, i64), Vec<Colour>)| {
        let whites = around.iter().filter(|&&colour| colour == Colour::White).count();
        let majority = if 2 * whites > around.len() { Colour::White } else { Colour::Black };
        match cells.get(&at) {
            Some(&colour) => rule.survives(around.len()).then_some((at, colour)),
            None => rule.is_born(around.len()).then_some((at, majority)),
        }
    };
    neighbours.into_iter().filter_map(fate).collect()
}

pub fn advance(cells: &Cells, space: Space, rule: Rule, generations: u64) -> Cells {
    (0..generations).fold(cells.clone(), |cells, _| step(&cells, space, rule))
}
