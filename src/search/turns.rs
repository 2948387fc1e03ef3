//! Runs solvers side by side in rounds of counted work. If several answer in the same round, the
//! first in the list wins, so the answer is the same on any number of threads.

use num_bigint::BigUint;

use super::problem::Model;
use crate::base::control::{Control, Halt};

pub enum Answer {
    Found(Model),
    /// The problem is proved to have no solution.
    None,
    NotYet,
}

pub trait Solver: Send {
    /// Continues the search for about `steps` steps, each roughly a tenth of a microsecond.
    fn work(&mut self, steps: u64) -> Result<Answer, Halt>;
}

/// A solver whose share of each round is divided by the given number.
pub struct Part<'a>(pub &'a mut dyn Solver, pub u64);

impl Solver for Part<'_> {
    fn work(&mut self, steps: u64) -> Result<Answer, Halt> {
        self.0.work(steps / self.1)
    }
}

/// Hands out rounds of work that lengthen slowly, so that little is wasted in the last round.
#[derive(Default)]
pub struct Rounds {
    done: u64,
}

impl Rounds {
    /// Runs one more round, and returns each solver's answer.
    pub fn next(
        &mut self,
        solvers: Vec<&mut dyn Solver>,
        control: &Control,
    ) -> Result<Vec<Answer>, Halt> {
        /// A round lasts from a few milliseconds to about a second.
        const SHORTEST: u64 = 40_000;
        const LONGEST: u64 = 10_000_000;
        let steps = (self.done / 12).clamp(SHORTEST, LONGEST);
        self.done += steps;
        // The total amount of work is unknown.
        control.report("step", &BigUint::ZERO, self.done, u64::MAX);
        control.map(true, solvers, |solver| solver.work(steps)).into_iter().collect()
    }

    /// Runs rounds until a solver finds a model or proves that there is none.
    pub fn finish(
        &mut self,
        solvers: &mut [&mut dyn Solver],
        control: &Control,
    ) -> Result<Option<Model>, Halt> {
        loop {
            let working =
                solvers.iter_mut().map(|solver| &mut **solver as &mut dyn Solver).collect();
            for answer in self.next(working, control)? {
                match answer {
                    Answer::Found(model) => return Ok(Some(model)),
                    Answer::None => return Ok(None),
                    Answer::NotYet => {}
                }
            }
        }
    }
}
