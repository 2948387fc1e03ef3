//! Any rule of nine cells as a decision tree, whose equal branches may be shared.

use super::{Form, LifeLike, Neighbourhood, Reach, Table, TwoState};
use crate::model::cell::State;

/// A node has a branch for each state of the cell that it asks about.
#[derive(Debug, PartialEq, Eq)]
pub struct Tree {
    pub states: usize,
    /// The cells of a [`Neighbourhood`] that are asked about, in order. The middle one is last.
    pub cells: &'static [usize],
    /// Where the branches of the next node begin, or after the last cell the next state.
    pub branches: Vec<u32>,
    pub root: u32,
}

/// A rule under which a cell sees only which cells have a signal, and draws one conclusion from
/// that. WireWorld is one: the signal is an electron's head, and a wire asks if it sees one or two.
#[derive(Debug, PartialEq, Eq)]
pub struct Signals {
    /// For each state, whether it is a signal. State 0 is not.
    pub is_signal: Vec<bool>,
    /// Draws the conclusion, with signals as its live cells.
    pub gate: TwoState,
    /// For each state, the next where the gate is shut and where it is open.
    pub next: Vec<[State; 2]>,
}

impl Signals {
    /// Each state costs time whether or not any cell is in it.
    pub const MOST_STATES: usize = 32;

    pub fn is_wireworld(&self) -> bool {
        let next = [[0, 0], [2, 2], [3, 3], [3, 1]].map(|states| states.map(State));
        let opens_rightly = |counts: LifeLike| (0..=8).filter(|&n| counts.is_born(n)).eq([1, 2]);
        self.is_signal == [false, true, false, false]
            && self.next == next
            && matches!(self.gate.form(), Form::LifeLike(counts) if opens_rightly(counts))
    }
}

impl Tree {
    /// The orders in which Golly asks.
    pub const MOORE: &[usize] = &[0, 2, 6, 8, 1, 3, 5, 7, 4];
    pub const VON_NEUMANN: &[usize] = &[1, 3, 5, 7, 4];

    pub fn highest(&self) -> State {
        State((self.states - 1) as u8)
    }

    /// The next state of the middle cell, given the state of each.
    pub fn next(&self, state_of: impl Fn(usize) -> State) -> State {
        let follow = |node: u32, &cell| self.branches[node as usize + state_of(cell).index()];
        State(self.cells.iter().fold(self.root, follow) as u8)
    }

    /// The same rule as [`Signals`], if it is of that kind and has few enough states to gain by it.
    pub fn signals(&self) -> Option<Signals> {
        if self.states > Signals::MOST_STATES {
            return None;
        }
        let is_signal = self.two_kinds_of_neighbour()?;
        let signal = State(is_signal.iter().position(|&is| is).unwrap_or(0) as u8);
        // What opens the gate for a cell that is no signal, and for one that is.
        let mut openings = [None; 2];
        let mut next = Vec::new();
        for (state, &is_signal) in (0..=u8::MAX).map(State).zip(&is_signal) {
            let fate = |around: Neighbourhood| {
                self.next(|cell| match cell {
                    Neighbourhood::MIDDLE => state,
                    _ if around.has(cell) => signal,
                    _ => State::DEAD,
                })
            };
            let shut = fate(Neighbourhood::EMPTY);
            let open = Neighbourhood::all().map(fate).find(|&fate| fate != shut).unwrap_or(shut);
            if Neighbourhood::all().map(fate).any(|fate| fate != shut && fate != open) {
                return None;
            }
            let opening = Table::from_fn(|around| fate(around) != shut);
            if open != shut && *openings[usize::from(is_signal)].get_or_insert(opening) != opening {
                return None;
            }
            next.push([shut, open]);
        }
        let table = Table::from_fn(|around| {
            openings[usize::from(around.is_alive())].is_some_and(|opening| opening.next(around))
        });
        Some(Signals { is_signal, gate: TwoState::of_table(table, Reach::Moore), next })
    }

    /// For each state, whether a neighbour in it is unlike a dead one, if all such are alike.
    fn two_kinds_of_neighbour(&self) -> Option<Vec<bool>> {
        let mut is_signal: Option<Vec<bool>> = None;
        let mut nodes = vec![self.root];
        for _ in 1..self.cells.len() {
            let mut below = Vec::new();
            for &node in &nodes {
                let branches = &self.branches[node as usize..][..self.states];
                below.push(branches[0]);
                let Some(&other) = branches.iter().find(|&&to| to != branches[0]) else { continue };
                below.push(other);
                let kinds = Vec::from_iter(branches.iter().map(|&to| to == other));
                let has_third = branches.iter().any(|&to| to != other && to != branches[0]);
                if has_third || *is_signal.get_or_insert_with(|| kinds.clone()) != kinds {
                    return None;
                }
            }
            nodes = below;
        }
        Some(is_signal.unwrap_or_else(|| vec![false; self.states]))
    }
}
