//! The neighbourhoods of a table, and the symmetries that each can have.

use crate::model::geometry::Orientation;
use crate::model::rule::{Neighbourhood, Tree};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ring {
    pub name: &'static str,
    /// The neighbours as cells of a [`Neighbourhood`], clockwise as a transition lists them.
    pub cells: &'static [usize],
    /// The supported symmetries, other than `none` and `permute`.
    symmetries: &'static [&'static str],
}

pub const RINGS: [Ring; 4] = [
    Ring {
        name: "Moore",
        cells: &[1, 2, 5, 8, 7, 6, 3, 0],
        symmetries: &[
            "rotate4",
            "rotate8",
            "reflect_horizontal",
            "rotate4reflect",
            "rotate8reflect",
        ],
    },
    Ring {
        name: "vonNeumann",
        cells: &[1, 5, 7, 3],
        symmetries: &["rotate4", "reflect_horizontal", "rotate4reflect"],
    },
    Ring {
        name: "hexagonal",
        cells: &[1, 5, 8, 7, 3, 0],
        symmetries: &["rotate2", "rotate3", "rotate6", "rotate6reflect"],
    },
    Ring { name: "oneDimensional", cells: &[3, 5], symmetries: &["reflect"] },
];

/// The orders in which a transition's neighbours may match.
pub enum Symmetry {
    Any,
    /// Each order maps a neighbour to the entry of the transition that it must match.
    Listed(Vec<Vec<usize>>),
}

impl Ring {
    /// The cells that the decision tree tests for this neighbourhood.
    pub fn asked(self) -> &'static [usize] {
        if self.cells.len() > 4 { Tree::MOORE } else { Tree::VON_NEUMANN }
    }

    pub fn symmetry_names(self) -> impl Iterator<Item = &'static str> {
        ["none"].iter().chain(self.symmetries).chain(&["permute"]).copied()
    }

    pub fn symmetry(self, name: &str) -> Option<Symmetry> {
        let name = self.symmetry_names().find(|known| known.eq_ignore_ascii_case(name))?;
        let length = self.cells.len();
        // On a line, a reflection is a half turn.
        let digit = name.chars().find_map(|c| c.to_digit(10));
        let turns = if name == "reflect" { 2 } else { digit.unwrap_or(1) as usize };
        let mut orders = Vec::new();
        for turn in (0..length).step_by(length / turns) {
            orders.push((0..length).map(|place| (place + turn) % length).collect());
            if name.contains("reflect") {
                orders.push((0..length).map(|place| (length - place + turn) % length).collect());
            }
        }
        Some(if name == "permute" { Symmetry::Any } else { Symmetry::Listed(orders) })
    }

    /// The rotations and reflections under which a table with this symmetry is invariant.
    pub fn orientations(self, symmetry: &Symmetry) -> Vec<Orientation> {
        let order = |orientation: Orientation| -> Option<Vec<usize>> {
            let offsets = || self.cells.iter().map(|&cell| Neighbourhood::OFFSETS[cell]);
            offsets().map(|from| offsets().position(|to| to == orientation.turn(from))).collect()
        };
        let is_kept = |&orientation: &Orientation| match (order(orientation), symmetry) {
            (None, _) => false,
            (Some(_), Symmetry::Any) => true,
            (Some(order), Symmetry::Listed(orders)) => orders.contains(&order),
        };
        Orientation::all().filter(is_kept).collect()
    }
}
