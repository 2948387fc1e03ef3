//! Searches for a spaceship of a given width and any length, one row at a time.
//!
//! The method is that of David Eppstein's paper "Searching for Spaceships". [`order`] puts the rows
//! of all phases in one sequence, [`tables`] say which row may come next, [`probe`] rules out those
//! that lead nowhere, and [`frontier`] tries the rest.

mod frontier;
mod order;
mod probe;
mod tables;
#[cfg(test)]
mod tests;
mod tree;

use self::frontier::Frontier;
use self::order::{Order, Row};
use self::tables::{Mirror, Tables};
use super::error::SearchError;
use super::periodic::PeriodicSearch;
use super::verdict::Verdict;
use crate::base::bits::set_bits;
use crate::base::control::{Control, Halt};
use crate::base::limits;
use crate::model::geometry::{Orientation, Point, Spot};
use crate::model::pattern::Pattern;
use crate::model::rule::TwoState;
use crate::model::symmetry::{Group, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShipSearch {
    pub period: u32,
    pub shift: Spot,
    /// All the phases together must fit in this many cells, across the longer part of the move.
    pub width: u32,
    pub symmetry: Symmetry,
}

impl ShipSearch {
    /// The same speed and symmetry, without the width.
    pub fn motion(&self) -> PeriodicSearch {
        let Self { period, shift, symmetry, .. } = *self;
        PeriodicSearch { period, shift, symmetry, most_cells: None, seed: None }
    }

    pub fn search(&self, rule: TwoState, control: &Control) -> Result<Verdict, SearchError> {
        if rule.fills_space() {
            return Err(SearchError::BirthOnZero);
        }
        if !Orientation::all().all(|turn| rule.is_symmetric(turn)) {
            return Err(SearchError::NotIsotropic);
        }
        let [dx, dy] = [self.shift.0, self.shift.1].map(i64::abs);
        let (aside, ahead) = (dx.min(dy), dx.max(dy));
        let halves = self.halves(aside)?;
        if halves[0].1 > limits::SHIP_WIDTH || self.period > limits::SHIP_PERIOD {
            return Err(SearchError::TooWide);
        }
        if ahead == i64::from(self.period) {
            return Err(SearchError::LightSpeed);
        }
        let is_possible =
            |&(_, bits): &(Mirror, u32)| ahead < self.period.into() && aside < bits.into();
        for (mirror, bits) in halves.into_iter().filter(is_possible) {
            let order = Order::new(self.period as usize, ahead as usize, aside as u32);
            let search = match bits {
                ..=6 => rows_of_ship::<1>,
                7 => rows_of_ship::<2>,
                8 => rows_of_ship::<4>,
                9 => rows_of_ship::<8>,
                10 => rows_of_ship::<16>,
                _ => rows_of_ship::<64>,
            };
            let Some(rows) = search(&order, rule, bits, mirror, control)? else { continue };
            let turn = Orientation::all().find(|turn| turn.turn((aside, -ahead)) == self.shift);
            let turned = |cell| turn.map_or(cell, |turn| turn.turn(cell));
            let ship =
                Pattern::from_spots(first_phase(&rows, order.period, mirror).map(turned), control)?;
            return Ok(Verdict::Found(ship.moved_to(&Point::default(), control)?));
        }
        Ok(Verdict::None { is_orphan: false })
    }

    /// Each mirror to try, with the width of the part that has to be searched. The widest is first.
    fn halves(&self, aside: i64) -> Result<Vec<(Mirror, u32)>, SearchError> {
        let even = (Mirror::Even, self.width / 2);
        let odd = (Mirror::Odd, self.width.div_ceil(2));
        match (self.symmetry.group, aside, self.symmetry.is_even[1]) {
            (Group::C1, ..) => Ok(vec![(Mirror::None, self.width)]),
            (Group::D2Plus, 0, Some(true)) => Ok(vec![even]),
            (Group::D2Plus, 0, Some(false)) => Ok(vec![odd]),
            (Group::D2Plus, 0, None) if self.width.is_multiple_of(2) => Ok(vec![even, odd]),
            (Group::D2Plus, 0, None) => Ok(vec![odd, even]),
            (Group::D2Cross, 1.., _) => Err(SearchError::DiagonalMirror),
            _ => Err(SearchError::SymmetryConflict(self.symmetry.name)),
        }
    }
}

fn rows_of_ship<const WORDS: usize>(
    order: &Order,
    rule: TwoState,
    bits: u32,
    mirror: Mirror,
    control: &Control,
) -> Result<Option<Vec<Row>>, Halt> {
    let tables = Tables::<WORDS>::new(rule, bits, mirror, control);
    let mirrored_bits = (mirror == Mirror::None && order.aside == 0).then_some(bits);
    let rows =
        control.enter(true, || Frontier::new(order, &tables, mirrored_bits, control).search());
    tables.check()?;
    rows
}

fn first_phase(rows: &[Row], period: usize, mirror: Mirror) -> impl Iterator<Item = Spot> {
    let half = (0..)
        .zip(rows.iter().step_by(period))
        .flat_map(|(y, &row)| set_bits(row.into()).map(move |x| (x as i64, y)));
    half.flat_map(move |(x, y)| match mirror {
        Mirror::None => [(x, y); 2],
        Mirror::Odd => [(x, y), (-x, y)],
        Mirror::Even => [(x, y), (-1 - x, y)],
    })
}
