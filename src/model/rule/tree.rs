//! Any rule on a 3x3 neighbourhood as a decision tree, whose equal subtrees may be shared.

use super::{Form, LifeLike, Neighbourhood, Reach, Table, TwoState};
use crate::model::cell::State;

/// Each node tests one cell, and has a branch for each state of that cell.
#[derive(Debug, PartialEq, Eq)]
pub struct Tree {
    pub states: usize,
    /// The cells of a [`Neighbourhood`] that are tested, in order. The middle one is last.
    pub cells: &'static [usize],
    /// The index of a child node's first branch or, at the last level, the next state.
    pub branches: Vec<u32>,
    pub root: u32,
}

/// A rule in which a cell's next state depends only on its own state and on one yes-or-no test, the
/// gate, of which neighbours are signals. In WireWorld, the signals are electron heads, and the
/// gate opens if there are one or two.
#[derive(Debug, PartialEq, Eq)]
pub struct Signals {
    /// For each state, whether it is a signal. State 0 is not.
    pub is_signal: Vec<bool>,
    /// The test, as a two-state rule whose live cells are the signals.
    pub gate: TwoState,
    /// For each state, the next state if the gate is shut and if it is open.
    pub next: Vec<[State; 2]>,
}

impl Signals {
    /// The limit is low because each state costs time, even if no cell is in it.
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
    /// The orders in which Golly's trees test the cells.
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
        // The neighbourhoods that open the gate, for a non-signal cell and for a signal cell.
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

    /// Which states are signals, if every neighbour acts either as dead or as one other kind.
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
