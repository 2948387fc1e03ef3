//! Runs Larger than Life in any space, and skips whole periods once the pattern repeats.

use super::cycles::advance_with_jumps;
use super::run::Run;
use crate::base::control::Halt;
use crate::engine::larger::Sums;
use crate::model::rule::Larger;

/// A slice has up to this many generations, so that cycle detection is a small part of its cost.
const ROUND: u64 = 12;

pub fn advance(run: &mut Run<'_>, rule: &Larger) -> Result<(), Halt> {
    let sums = Sums::new(rule, run.space, &run.kernel);
    advance_with_jumps(run, |run| {
        let control = run.control;
        control.enter(Sums::is_parallel(&run.pattern), || {
            let mut left = (run.horizon() - 1) % ROUND + 1;
            while left > 0 {
                let generations = left.min(sums.stride);
                run.pattern = sums.step(&run.pattern, generations as usize, control)?;
                run.done += generations;
                left -= generations;
                run.report(0u8);
            }
            Ok(())
        })
    })
}
