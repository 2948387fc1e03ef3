//! Builds the decision tree of one transition, covering every order that its symmetry allows.

use hashbrown::HashMap;

use super::diagram::{Diagram, Node, States, UNDECIDED, decided};
use super::symmetries::{Ring, Symmetry};
use crate::format::error::ReadErrorKind;
use crate::model::cell::State;

/// `sets` holds the states that match the middle cell, followed by those for each neighbour.
pub fn tree_of(
    sets: &[Vec<bool>],
    next: State,
    ring: Ring,
    symmetry: &Symmetry,
    diagram: &mut Diagram<'_>,
) -> Result<Node, ReadErrorKind> {
    let asked = ring.asked();
    let middle = diagram.asking(asked.len() - 1, &sets[0], decided(next))?;
    let places = asked.iter().map(|cell| ring.cells.iter().position(|own| own == cell)).collect();
    let mut arranging = Arranging { diagram, places, anything: &vec![true; sets[0].len()], middle };
    match symmetry {
        Symmetry::Any => {
            let mut neighbours = Vec::from_iter(sets[1..].iter().map(Vec::as_slice));
            neighbours.sort_unstable();
            arranging.in_any_order(0, &neighbours, 0, &mut HashMap::new())
        }
        Symmetry::Listed(orders) => arranging.in_orders(orders, &sets[1..]),
    }
}

/// Builds the levels that test a transition's neighbours, above the node for its middle cell.
struct Arranging<'a, 'b> {
    diagram: &'a mut Diagram<'b>,
    /// For each level, the index of the neighbour that it tests. `None` if the cell is not one.
    places: Vec<Option<usize>>,
    anything: &'a States,
    middle: Node,
}

impl Arranging<'_, '_> {
    fn in_orders(
        &mut self,
        orders: &[Vec<usize>],
        sets: &[Vec<bool>],
    ) -> Result<Node, ReadErrorKind> {
        let mut all = UNDECIDED;
        for order in orders {
            let mut node = self.middle;
            for level in (0..self.places.len() - 1).rev() {
                let set = self.places[level].map_or(self.anything, |place| &sets[order[place]]);
                node = self.diagram.asking(level, set, node)?;
            }
            all = self.diagram.or_else(0, all, node)?;
        }
        Ok(all)
    }

    /// Equal `sets` must be adjacent. `used` is a bit mask of the sets that are already placed.
    fn in_any_order(
        &mut self,
        level: usize,
        sets: &[&States],
        used: u8,
        known: &mut HashMap<(usize, u8), Node>,
    ) -> Result<Node, ReadErrorKind> {
        if level == self.places.len() - 1 {
            return Ok(self.middle);
        }
        if let Some(&node) = known.get(&(level, used)) {
            return Ok(node);
        }
        let is_free = |index: usize| used >> index & 1 == 0;
        let is_first_free = |&index: &usize| {
            is_free(index) && !(index > 0 && is_free(index - 1) && sets[index - 1] == sets[index])
        };
        let choices = match self.places[level] {
            Some(_) => (0..sets.len())
                .filter(is_first_free)
                .map(|index| (sets[index], 1 << index))
                .collect(),
            None => vec![(self.anything, 0)],
        };
        let mut all = UNDECIDED;
        for (set, bit) in choices {
            let rest = self.in_any_order(level + 1, sets, used | bit, known)?;
            let node = self.diagram.asking(level, set, rest)?;
            all = self.diagram.or_else(level, all, node)?;
        }
        known.insert((level, used), all);
        Ok(all)
    }
}
