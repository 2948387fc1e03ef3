//! The built-in SAT solver, a wrapper round the batsat crate.

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, Var, lbool};

use super::problem::{Literal, Model, Problem, bytes_of_clause};
use super::turns::{Answer, Solver};
use crate::base::control::{Control, Halt};

/// A conflict takes about as long as this many of the backtracker's steps.
const WORK_PER_CONFLICT: u64 = 300;

pub struct Sat<'a> {
    solver: batsat::Solver<Watcher<'a>>,
    variables: Vec<Var>,
}

struct Watcher<'a> {
    control: &'a Control,
    conflicts_left: u64,
    bytes: u64,
}

impl Callbacks for Watcher<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
            self.bytes += bytes_of_clause(clause.len());
        }
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.bytes = self.bytes.saturating_sub(bytes_of_clause(clause.len()));
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.halt().is_err()
    }
}

impl Watcher<'_> {
    fn halt(&self) -> Result<(), Halt> {
        self.control.check().and(self.control.afford(self.bytes))
    }
}

impl<'a> Sat<'a> {
    /// Without a seed, cells are first tried dead.
    pub fn new(
        problem: &Problem<'_>,
        seed: Option<u64>,
        control: &'a Control,
    ) -> Result<Self, Halt> {
        /// batsat's generator takes a positive number below this.
        const SEEDS: u64 = (1 << 31) - 2;
        // Slow activity decay and rare restarts find parents sooner, and smaller ones.
        let mut options =
            SolverOpts { var_decay: 0.99, restart_first: 1000, ..SolverOpts::default() };
        if let Some(seed) = seed {
            options.random_seed = (1 + seed % SEEDS) as f64;
            options.rnd_init_act = true;
            options.random_var_freq = 0.02;
        }
        let mut bytes = problem.budget.spent;
        problem.each_clause(|clause| {
            bytes += bytes_of_clause(clause.len());
            control.afford(bytes)
        })?;
        let watcher = Watcher { control, conflicts_left: 0, bytes };
        let mut solver = batsat::Solver::new(options, watcher);
        let variables = (0..=problem.variables).map(|_| solver.new_var_default()).collect();
        let mut sat = Self { solver, variables };
        let mut literals = Vec::new();
        problem.each_clause(|clause| {
            literals.clear();
            literals.extend(clause.iter().map(|&literal| sat.literal(literal)));
            sat.solver.add_clause_reuse(&mut literals);
            Ok(())
        })?;
        Ok(sat)
    }

    fn literal(&self, literal: Literal) -> Lit {
        Lit::new(self.variables[literal.variable()], literal.0 > 0)
    }

    fn solve(&mut self, assumed: &[Literal], conflicts: u64) -> Result<Answer, Halt> {
        self.solver.cb_mut().conflicts_left = conflicts.max(1);
        let assumed = Vec::from_iter(assumed.iter().map(|&literal| self.literal(literal)));
        let result = self.solver.solve_limited(&assumed);
        if result == lbool::TRUE {
            let values = self.solver.get_model().iter().map(|&value| value == lbool::TRUE);
            return Ok(Answer::Found(Model(values.collect())));
        }
        if result == lbool::FALSE {
            Ok(Answer::None)
        } else {
            self.solver.cb().halt().map(|()| Answer::NotYet)
        }
    }

    /// A model in which all of `cells` are dead, if a brief search finds one.
    pub fn without(&mut self, cells: &[Literal]) -> Result<Option<Model>, Halt> {
        const CONFLICTS: u64 = 300;
        let killed = Vec::from_iter(cells.iter().map(|&cell| !cell));
        Ok(match self.solve(&killed, CONFLICTS)? {
            Answer::Found(model) => Some(model),
            Answer::None | Answer::NotYet => None,
        })
    }

    /// Reduces the live `cells` of `model` by briefly trying to force each one dead in turn. The
    /// cells in `kept_dead` stay dead.
    pub fn thinned(
        &mut self,
        mut model: Model,
        cells: &[Literal],
        kept_dead: &[Literal],
    ) -> Result<Model, Halt> {
        /// The total budget: some tens of milliseconds.
        const PROPAGATIONS: u64 = 60_000;
        const CONFLICTS_A_TRY: u64 = 20;
        /// Thinning stops after this many propagations without an improvement.
        const PATIENCE: u64 = 12_000;
        let last = self.solver.num_propagations() + PROPAGATIONS;
        let mut end = self.solver.num_propagations() + PATIENCE;
        let count = |model: &Model| cells.iter().filter(|&&cell| model.holds(cell)).count();
        // Use a scattered order, so that stopping early does not thin only the top rows.
        let mut order = cells.to_vec();
        order.sort_by_key(|cell| cell.variable().reverse_bits());
        let mut killed = Vec::from_iter(kept_dead.iter().map(|&cell| !cell));
        for cell in order {
            if self.solver.num_propagations() > end {
                break;
            }
            killed.push(!cell);
            if !model.holds(cell) {
                continue;
            }
            match self.solve(&killed, CONFLICTS_A_TRY)? {
                Answer::Found(thinner) if count(&thinner) <= count(&model) => {
                    if count(&thinner) < count(&model) {
                        end = last.min(self.solver.num_propagations() + PATIENCE);
                    }
                    model = thinner;
                }
                _ => _ = killed.pop(),
            }
        }
        Ok(model)
    }
}

impl Solver for Sat<'_> {
    fn work(&mut self, steps: u64) -> Result<Answer, Halt> {
        self.solve(&[], steps / WORK_PER_CONFLICT)
    }
}
