//! Solvers that work side by side. Each gets the same counted work in a round, and the first of
//! them to answer in a round wins, so the answer is the same on any number of threads.

use num_bigint::BigUint;

use super::problem::Model;
use crate::base::control::{Control, Halt};

pub enum Answer {
    Found(Model),
    /// It is proved that there is none.
    None,
    NotYet,
}

pub trait Solver: Send {
    /// Goes on for about so many steps of about a tenth of a microsecond.
    fn work(&mut self, steps: u64) -> Result<Answer, Halt>;
}

/// A solver that gets only one step in so many.
pub struct Part<'a>(pub &'a mut dyn Solver, pub u64);

impl Solver for Part<'_> {
    fn work(&mut self, steps: u64) -> Result<Answer, Halt> {
        self.0.work(steps / self.1)
    }
}

/// Hands out rounds of work that get slowly longer, so that little of the last is wasted.
#[derive(Default)]
pub struct Rounds {
    done: u64,
}

impl Rounds {
    /// Gives each solver's answer after one more round.
    pub fn next(
        &mut self,
        solvers: Vec<&mut dyn Solver>,
        control: &Control,
    ) -> Result<Vec<Answer>, Halt> {
        /// Some milliseconds, and about a second.
        const SHORTEST: u64 = 40_000;
        const LONGEST: u64 = 10_000_000;
        let steps = (self.done / 12).clamp(SHORTEST, LONGEST);
        self.done += steps;
        // There is no telling how much is left.
        control.report("step", &BigUint::ZERO, self.done, u64::MAX);
        control.map(true, solvers, |solver| solver.work(steps)).into_iter().collect()
    }

    /// The first answer of any solver.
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
