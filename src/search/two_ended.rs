//! Two backtrackers that explore the same search tree from opposite ends, until they meet.

use super::backtrack::{Backtracker, Plan};
use super::consequences::{ALIVE, Consequences, DEAD};
use super::problem::Problem;
use super::turns::{Answer, Solver};
use crate::base::control::{Control, Halt};

pub struct TwoEndedSearch<'a> {
    /// The dead-first backtracker is listed first and so wins ties, since its patterns are smaller.
    arms: [Backtracker<'a>; 2],
    control: &'a Control,
}

impl<'a> TwoEndedSearch<'a> {
    pub fn new(problem: &Problem<'_>, plan: &'a Plan<'a>, control: &'a Control) -> Self {
        let dead_first = Backtracker::new(problem, plan, Consequences::of(problem.table), control);
        let mut alive_first = dead_first.clone();
        alive_first.first_try = ALIVE;
        Self { arms: [dead_first, alive_first], control }
    }

    fn has_closed(&self) -> bool {
        let [one, other] = &self.arms;
        one.path().zip(other.path()).find(|(one, other)| one != other) == Some((ALIVE, DEAD))
    }
}

impl Solver for TwoEndedSearch<'_> {
    /// Each of the two backtrackers takes `steps` steps.
    fn work(&mut self, steps: u64) -> Result<Answer, Halt> {
        for answer in self.control.map(true, self.arms.iter_mut().collect(), |arm| arm.work(steps))
        {
            match answer? {
                Answer::NotYet => {}
                answer => return Ok(answer),
            }
        }
        Ok(if self.has_closed() { Answer::None } else { Answer::NotYet })
    }
}
