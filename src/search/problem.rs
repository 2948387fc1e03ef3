//! A constraint problem: unknown cells, and the conditions that they must satisfy.

use std::ops::Not;

use hashbrown::HashSet;

use super::cover::cover;
use crate::base::control::{Budget, Control, Halt};
use crate::model::rule::Table;

/// A variable or its negation, numbered as in DIMACS. Variable 1 is always true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Literal(pub i32);

impl Literal {
    pub const TRUE: Self = Self(1);
    pub const FALSE: Self = Self(-1);

    pub fn known(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    pub fn variable(self) -> usize {
        self.0.unsigned_abs() as usize
    }

    pub fn is_known(self) -> bool {
        self.variable() == 1
    }

    /// This literal if `value` is true, and otherwise its negation.
    pub fn is(self, value: bool) -> Self {
        if value { self } else { !self }
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}

/// A value for each variable, by its number.
#[derive(Clone, Debug)]
pub struct Model(pub Vec<bool>);

impl Model {
    pub fn holds(&self, literal: Literal) -> bool {
        self.0[literal.variable()] == (literal.0 > 0)
    }
}

/// The nine cells of a neighbourhood in reading order, and then the middle one a generation later.
pub type Step = [Literal; 10];

pub struct Problem<'a> {
    pub table: Table,
    pub variables: usize,
    pub steps: Vec<Step>,
    known_steps: HashSet<Step>,
    /// The other clauses, each ended by a 0.
    clauses: Vec<Literal>,
    /// Tracks roughly how much memory the problem takes.
    pub budget: Budget<'a>,
}

/// A solver's memory overhead for each clause, besides its literals, and for each variable.
const CLAUSE_BYTES: usize = 48;
const VARIABLE_BYTES: u64 = 128;
/// The memory for one step, in the problem and in the two backtrackers together.
const STEP_BYTES: usize = 512;

pub fn bytes_of_clause(literals: usize) -> u64 {
    (CLAUSE_BYTES + 2 * literals * size_of::<Literal>()) as u64
}

impl<'a> Problem<'a> {
    pub fn new(table: Table, control: &'a Control) -> Self {
        let (steps, known_steps, clauses) = Default::default();
        Self { table, variables: 1, steps, known_steps, clauses, budget: control.budget() }
    }

    pub fn fresh(&mut self) -> Literal {
        self.variables += 1;
        self.budget.spent += VARIABLE_BYTES;
        Literal(self.variables as i32)
    }

    /// Requires that the rule maps the first nine cells to the tenth.
    pub fn step(&mut self, step: Step) -> Result<(), Halt> {
        if self.known_steps.insert(step) {
            self.steps.push(step);
            self.budget.spend(STEP_BYTES)?;
        }
        Ok(())
    }

    /// Adds a clause: at least one of `literals` must be true.
    pub fn any(&mut self, literals: impl IntoIterator<Item = Literal>) -> Result<(), Halt> {
        let start = self.clauses.len();
        self.clauses.extend(literals.into_iter().filter(|&literal| literal != Literal::FALSE));
        if self.clauses[start..].contains(&Literal::TRUE) {
            self.clauses.truncate(start);
            return Ok(());
        }
        self.clauses.push(Literal(0));
        self.budget.spend(bytes_of_clause(self.clauses.len() - start) as usize)
    }

    /// Requires that at most `most` of `literals` are true, using Sinz's sequential counter.
    pub fn at_most(&mut self, most: usize, literals: &[Literal]) -> Result<(), Halt> {
        if most >= literals.len() {
            return Ok(());
        }
        // `counts[n]` is true if at least `n` of the literals so far are true.
        let mut counts = vec![Literal::TRUE];
        for &literal in literals {
            if counts.len() > most {
                self.any([!counts[most], !literal])?;
            }
            let mut next = vec![Literal::TRUE];
            for n in 1..=counts.len().min(most) {
                next.push(self.fresh());
                self.any([!counts[n - 1], !literal, next[n]])?;
                self.any([!*counts.get(n).unwrap_or(&Literal::FALSE), next[n]])?;
            }
            counts = next;
        }
        Ok(())
    }

    /// Calls `visit` with every clause of the problem in conjunctive normal form.
    pub fn each_clause(
        &self,
        mut visit: impl FnMut(&[Literal]) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        visit(&[Literal::TRUE])?;
        let cubes = cover(self.table);
        let mut clause = Vec::new();
        for step in &self.steps {
            self.budget.control.check()?;
            for cube in cubes.iter().filter(|cube| step[9].is(cube.lives) != Literal::TRUE) {
                clause.clear();
                clause.extend(cube.cells.iter().map(|&(cell, is_alive)| step[cell].is(!is_alive)));
                clause.push(step[9].is(cube.lives));
                if !clause.contains(&Literal::TRUE) {
                    clause.retain(|&literal| literal != Literal::FALSE);
                    visit(&clause)?;
                }
            }
        }
        for (count, clause) in (1..).zip(self.clauses.split_inclusive(|literal| literal.0 == 0)) {
            self.budget.control.check_now_and_then(count)?;
            visit(&clause[..clause.len() - 1])?;
        }
        Ok(())
    }
}
