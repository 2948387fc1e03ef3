//! Searches for a short circuit that computes a given truth table.
//!
//! Each wire has its own truth table. To separate the neighbourhoods that must give 1 from those
//! that must give 0, first look for a wire that does so, or one gate on two wires. Failing that,
//! split them by the wire that separates them best, and solve each half recursively. Each half
//! treats the other as "don't care", so an existing wire is ever more likely to fit. The splits are
//! randomised from a fixed seed, and the best of several tries is kept.

use std::ops::Not;

use hashbrown::HashMap;

use super::gates::{CELLS, Circuit, GIVEN, Gate, Operation, Wire};
use crate::base::hash::mix;
use crate::model::rule::{Neighbourhood, Table};

/// The search budget, in wires examined over all tries. It takes a few milliseconds.
const EFFORT: usize = 20_000;
const MOST_TRIES: usize = 96;

/// The wires that a try starts with, besides the nine cells.
struct Start {
    has_total: bool,
    /// Groups of cells whose live counts are provided as wires.
    counts: &'static [&'static [Wire]],
}

const STARTS: [Start; 4] = [
    Start { has_total: true, counts: &[] },
    Start { has_total: false, counts: &[] },
    // The four orthogonal neighbours, whose count helps to tell Hensel's letters apart.
    Start { has_total: true, counts: &[&[1, 3, 5, 7]] },
    // The six neighbours on a hexagonal grid.
    Start { has_total: false, counts: &[&[0, 1, 3, 5, 7, 8]] },
];

pub fn compile(table: Table) -> Circuit {
    let cells = (0..CELLS).map(|cell| Table::from_fn(|cells| cells.has(cell)));
    let total = |cells: Neighbourhood| (0..CELLS).filter(|&cell| cells.has(cell)).count();
    let digits =
        (0..GIVEN - CELLS).map(|digit| Table::from_fn(|cells| total(cells) >> digit & 1 == 1));
    let given: Vec<Table> = cells.chain(digits).collect();

    let mut effort = 0;
    let mut attempt = |start: &Start, seed| {
        let mut search =
            Search { tables: given.clone(), gates: Vec::new(), start, seed, effort: 0 };
        start.counts.iter().for_each(|cells| search.add_count(cells));
        let result = search.separate(table, !table);
        effort += search.effort;
        (Circuit::new(&search.gates, result.wire, result.is_inverted), effort)
    };
    let mut best = (attempt(&STARTS[0], 0).0, &STARTS[0]);
    for seed in 1..MOST_TRIES {
        // After two rounds, most tries go to the start that has done best.
        let is_open = seed < 2 * STARTS.len() || seed % 3 == 0;
        let start = if is_open { &STARTS[seed % STARTS.len()] } else { best.1 };
        let (circuit, effort) = attempt(start, seed as u64);
        if circuit.cost() < best.0.cost() {
            best = (circuit, start);
        }
        if effort > EFFORT && seed >= STARTS.len() {
            break;
        }
    }
    best.0
}

/// A wire or its negation. Negation is free, because it is folded into the next gate.
#[derive(Clone, Copy)]
struct Signal {
    wire: Wire,
    is_inverted: bool,
}

impl Not for Signal {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_inverted: !self.is_inverted, ..self }
    }
}

struct Search<'a> {
    /// The truth table of each wire.
    tables: Vec<Table>,
    gates: Vec<Gate>,
    start: &'a Start,
    seed: u64,
    effort: usize,
}

impl Search<'_> {
    fn signals(&self) -> impl Iterator<Item = Signal> + use<> {
        let has_total = self.start.has_total;
        let wires =
            (0..self.tables.len()).filter(move |w| has_total || !(CELLS..GIVEN).contains(w));
        wires.map(|wire| Signal { wire, is_inverted: false })
    }

    fn table(&self, signal: Signal) -> Table {
        if signal.is_inverted { !self.tables[signal.wire] } else { self.tables[signal.wire] }
    }

    fn gate(&mut self, operation: Operation, inputs: [Wire; 3]) -> Signal {
        let output = self.tables.len();
        self.tables.push(operation.apply(inputs.map(|wire| self.tables[wire])));
        self.gates.push(Gate { operation, inputs, output });
        Signal { wire: output, is_inverted: false }
    }

    fn and(&mut self, a: Signal, b: Signal) -> Signal {
        match (a.is_inverted, b.is_inverted) {
            (false, false) => self.gate(Operation::And, [a.wire, b.wire, b.wire]),
            (false, true) => self.gate(Operation::AndNot, [a.wire, b.wire, b.wire]),
            (true, false) => self.and(b, a),
            (true, true) => !self.gate(Operation::Or, [a.wire, b.wire, b.wire]),
        }
    }

    fn xor(&mut self, a: Signal, b: Signal) -> Signal {
        let sum = self.gate(Operation::Xor, [a.wire, b.wire, b.wire]);
        Signal { is_inverted: a.is_inverted != b.is_inverted, ..sum }
    }

    /// `by` must not be inverted.
    fn select(&mut self, by: Signal, if_set: Signal, if_clear: Signal) -> Signal {
        let is_alike = if_set.is_inverted == if_clear.is_inverted;
        let operation = if is_alike { Operation::Select } else { Operation::SelectOrNot };
        let chosen = self.gate(operation, [by.wire, if_set.wire, if_clear.wire]);
        Signal { is_inverted: if_set.is_inverted, ..chosen }
    }

    /// Adds wires for the binary digits of how many of `cells` are alive.
    fn add_count(&mut self, cells: &[Wire]) {
        let mut column =
            Vec::from_iter(cells.iter().map(|&wire| Signal { wire, is_inverted: false }));
        while column.len() > 1 {
            let mut carries = Vec::new();
            while let [.., a, b] = column[..] {
                column.truncate(column.len() - 2);
                let pair = self.xor(a, b);
                let (sum, carry) = match column.pop() {
                    Some(c) => (self.xor(pair, c), self.select(pair, c, a)),
                    None => (pair, self.and(a, b)),
                };
                column.insert(0, sum);
                carries.push(carry);
            }
            column = carries;
        }
    }

    /// A signal that is set throughout `on` and clear throughout `off`.
    fn separate(&mut self, on: Table, off: Table) -> Signal {
        self.effort += self.tables.len();
        if let Some(found) = self.by_one_gate(on, off) {
            return found;
        }
        let by = self.best_split(on, off);
        let set = self.table(by);
        for (side, within) in [(by, set), (!by, !set)] {
            if (on & !within).is_empty() {
                let rest = self.separate(on, off & within);
                return self.and(side, rest);
            }
            if (off & !within).is_empty() {
                let rest = self.separate(off, on & within);
                return !self.and(side, rest);
            }
        }
        let if_set = self.separate(on & set, off & set);
        let if_clear = self.separate(on & !set, off & !set);
        self.select(by, if_set, if_clear)
    }

    /// Separates `on` from `off` with an existing wire or with one new gate, if that is possible.
    fn by_one_gate(&mut self, on: Table, off: Table) -> Option<Signal> {
        let covering = |part: Table| -> Vec<Signal> {
            let both_ways = self.signals().flat_map(|signal| [signal, !signal]);
            both_ways.filter(|&signal| (part & !self.table(signal)).is_empty()).collect()
        };
        let [covers_on, covers_off] = [on, off].map(covering);
        if let Some(&exact) = covers_on.iter().find(|&&s| (self.table(s) & off).is_empty()) {
            return Some(exact);
        }
        for (covers, other, is_inverted) in [(covers_on, off, false), (covers_off, on, true)] {
            for (index, &a) in covers.iter().enumerate() {
                let left = self.table(a) & other;
                if let Some(&b) =
                    covers[..index].iter().find(|&&b| (self.table(b) & left).is_empty())
                {
                    let both = self.and(a, b);
                    return Some(if is_inverted { !both } else { both });
                }
            }
        }
        let care = on | off;
        let mut earlier = HashMap::with_capacity(self.tables.len());
        for a in self.signals() {
            let table = self.table(a) & care;
            for (wanted, a) in [(on, a), (off, !a)] {
                if let Some(&b) = earlier.get(&(table ^ wanted)) {
                    return Some(self.xor(a, b));
                }
            }
            earlier.entry(table).or_insert(a);
        }
        None
    }

    /// The wire that leaves the least work in the two halves, with a little random noise.
    fn best_split(&mut self, on: Table, off: Table) -> Signal {
        let [ons, offs] = [on.count(), off.count()];
        // Estimates the gates needed to separate this many cases. It is 0 if either count is 0.
        let work = |on: u32, off: u32| (f64::from(on * off) / f64::from(on + off)).powf(0.75);
        let spread = (self.seed % 5) as f64 / 10.0;
        let mut best = (f64::INFINITY, Signal { wire: 0, is_inverted: false });
        for signal in self.signals() {
            let [on_set, off_set] = [on, off].map(|part| (part & self.table(signal)).count());
            if on_set + off_set == 0 || on_set + off_set == ons + offs {
                continue;
            }
            let chance = mix(mix(self.seed, self.effort as u64), signal.wire as u64) % 1024;
            let left = work(on_set, off_set) + work(ons - on_set, offs - off_set);
            let score = left * (1.0 + spread * chance as f64 / 1024.0);
            if score < best.0 {
                best = (score, signal);
            }
        }
        best.1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::rule::Rule;

    #[test]
    fn well_known_rules_take_few_gates() {
        let rules =
            [("B3/S2-i34q", 24), ("B2-a/S12", 14), ("B2/S34H", 14), ("W110", 4), ("B/S", 1)];
        for (rule, most) in rules {
            let gates =
                compile(rule.parse::<Rule>().unwrap().two_state().unwrap().table()).gates.len();
            assert!(gates <= most, "{rule} takes {gates}");
        }
    }
}
