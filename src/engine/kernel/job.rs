//! A compiled rule ([`Kernel`]), and the dispatch that runs a [`Job`] under it.

use std::cell::Cell;
use std::sync::Arc;

use num_bigint::BigUint;

use super::ageing::Ageing;
use super::circuit::machine::Machine;
use super::circuit::{Circuits, WORDS};
use super::logic::{ByTotal, Life, Logic};
use super::simd::{AlignedWords, Isa, Simd, Vectorised};
use crate::model::rule::{Form, LifeLike, Marked, Rule, RuleFile, Signals, TwoState};
use crate::model::topology::Space;

/// How the next cells are computed. A job is compiled once per method, so matching on this is free.
pub enum Method<'a, S: Simd, L> {
    /// A line at a time, in registers.
    Lines(L),
    Circuit(Machine<'a, S>),
}

/// Work that can be compiled for any instruction set and any rule.
pub trait Job {
    type Output;
    fn run<S: Simd>(self, simd: S, method: Method<'_, S, impl Logic<S::Vector>>) -> Self::Output;
}

/// The logic that a two-state rule is compiled to.
#[derive(Clone, Debug)]
pub enum Gates {
    Life,
    ByTotal(LifeLike),
    Circuit(Arc<Circuits>),
}

/// What a rule does with the layers after the first.
#[derive(Clone, Debug)]
pub enum States {
    /// At most one extra layer, for white cells, which the two-state kernels handle themselves.
    Colours,
    Marked(Marked),
    Ageing(Ageing),
    /// WireWorld, or any rule file that behaves the same.
    Wires,
    File(Arc<RuleFile>),
}

/// A rule compiled for an instruction set, with the parity of the current generation.
#[derive(Clone, Debug)]
pub struct Kernel {
    pub isa: Isa,
    /// The gates of the rule's two-state part, or Life's if it has no such part.
    pub gates: Gates,
    pub states: States,
    /// Whether an alternating B0 rule is at an odd generation, and so uses its second stand-in.
    pub is_odd: bool,
    /// Whether cells copied from across a seam evolve correctly. They do not if the seam turns them
    /// and the rule lacks that symmetry. A pass is then limited to one generation.
    pub crosses_seams: bool,
}

impl Kernel {
    pub fn new(rule: &Rule, space: Space, generation: &BigUint) -> Self {
        let turns = space.twist().map_or(&[][..], |twist| twist.turns());
        let (two_state, states) = match rule {
            Rule::TwoState(rule) => (Some(rule), States::Colours),
            Rule::Marked(rule) => (Some(&rule.base), States::Marked(*rule)),
            Rule::Generations(rule) => {
                (Some(&rule.firing), States::Ageing(Ageing::up_to(rule.highest)))
            }
            Rule::Larger(rule) => (None, States::Ageing(Ageing::up_to(rule.highest))),
            Rule::File(file) if file.signals.as_ref().is_some_and(Signals::is_wireworld) => {
                (None, States::Wires)
            }
            Rule::File(file) => {
                (file.signals.as_ref().map(|signals| &signals.gate), States::File(Arc::clone(file)))
            }
        };
        Self {
            isa: Isa::best(),
            gates: two_state.map_or(Gates::Life, Gates::of),
            states,
            is_odd: rule.is_odd_at(generation),
            crosses_seams: turns.iter().all(|&turn| rule.is_symmetric(turn)),
        }
    }

    /// Whether the rule is stepped one cell at a time, without SIMD.
    pub fn is_slow(&self) -> bool {
        matches!(&self.states, States::File(file) if file.signals.is_none())
    }

    pub fn alternates(&self) -> bool {
        matches!(&self.gates, Gates::Circuit(circuits) if circuits.alternate())
    }

    /// Updates the parity after some generations. `is_odd` says whether their number was odd.
    pub fn pass(&mut self, is_odd: bool) {
        self.is_odd ^= is_odd && self.alternates();
    }

    #[inline(always)]
    pub fn run<J: Job>(&self, job: J) -> J::Output {
        thread_local! {
            static WIRES: Cell<AlignedWords> = Cell::default();
        }
        match &self.gates {
            Gates::Life => self.isa.run(UnderLife(job)),
            Gates::ByTotal(counts) => self.isa.run(UnderCounts(*counts, job)),
            Gates::Circuit(circuits) => {
                let mut wires = WIRES.take();
                let words = wires.at_least(WORDS).first_chunk_mut().expect("there are so many");
                let output = self.isa.run(UnderCircuit { kernel: self, circuits, words, job });
                WIRES.set(wires);
                output
            }
        }
    }
}

impl Gates {
    fn of(rule: &TwoState) -> Self {
        match rule.form() {
            Form::LifeLike(LifeLike::LIFE) => Self::Life,
            Form::LifeLike(counts) => Self::ByTotal(counts),
            Form::Counted(_) | Form::Isotropic | Form::Map(_) | Form::Wolfram(_) => {
                let tables = [0u8, 1].map(|generation| rule.table_at(&generation.into()));
                Self::Circuit(Circuits::of(tables, rule.reach()))
            }
        }
    }
}

struct UnderLife<J>(J);

impl<J: Job> Vectorised for UnderLife<J> {
    type Output = J::Output;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> J::Output {
        self.0.run(simd, Method::Lines(Life))
    }
}

struct UnderCounts<J>(LifeLike, J);

impl<J: Job> Vectorised for UnderCounts<J> {
    type Output = J::Output;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> J::Output {
        self.1.run(simd, Method::Lines(&ByTotal::new(simd, self.0)))
    }
}

struct UnderCircuit<'a, J> {
    kernel: &'a Kernel,
    circuits: &'a Circuits,
    words: &'a mut [u64; WORDS],
    job: J,
}

impl<J: Job> Vectorised for UnderCircuit<'_, J> {
    type Output = J::Output;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> J::Output {
        let machine =
            Machine::new(simd, self.kernel.isa, self.circuits, self.kernel.is_odd, self.words);
        self.job.run(simd, Method::<S, Life>::Circuit(machine))
    }
}
