//! Finds a cycle in a series of patterns with Nivasch's stack algorithm, which keeps only
//! fingerprints. A repeated fingerprint is a suspicion; it takes the same cells to confirm it.
//!
//! A shape may come round many times before its colours do, so a suspect is kept until the run is
//! twice as old. That is Brent's search, which finds the cycle whatever the fingerprints are.

use num_bigint::{BigInt, BigUint};

use super::run::Run;
use crate::base::control::Halt;
use crate::model::geometry::Point;
use crate::model::pattern::Pattern;

#[derive(Default)]
pub struct CycleFinder {
    /// Rising.
    fingerprints: Vec<u64>,
    suspect: Option<Suspect>,
}

struct Suspect {
    pattern: Pattern,
    place: Point,
    generation: BigUint,
}

impl CycleFinder {
    /// Takes the run's present pattern, which stands at `place`. Gives a multiple of the period
    /// once it is certain, and how far the pattern moves in it.
    pub fn observe(
        &mut self,
        pattern: &Pattern,
        place: Point,
        run: &Run<'_>,
    ) -> Option<(BigUint, Point)> {
        // The same cells under the other stand-in of a B0 rule are no repeat.
        if run.kernel.alternates() && run.left().bit(0) {
            return None;
        }
        let generation = &run.done;
        if let Some(seen) = self.suspect.take_if(|suspect| suspect.pattern == *pattern) {
            return Some((generation - seen.generation, &place - &seen.place));
        }
        let fingerprint = pattern.fingerprint();
        let stack = &mut self.fingerprints;
        stack.truncate(stack.partition_point(|&older| older <= fingerprint));
        let is_repeat = stack.pop_if(|older| *older == fingerprint).is_some();
        stack.push(fingerprint);
        let has_had_its_time = |suspect: &Suspect| *generation >= &suspect.generation * 2u8;
        if is_repeat && self.suspect.as_ref().is_none_or(has_had_its_time) {
            self.suspect =
                Some(Suspect { pattern: pattern.clone(), place, generation: generation.clone() });
        }
        None
    }
}

/// Runs `slice` after slice, and jumps once all of the pattern repeats, in place or further along.
pub fn advance_with_jumps(
    run: &mut Run<'_>,
    slice: impl Fn(&mut Run<'_>) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let finish = |run: &mut Run<'_>| {
        while !run.is_finished() {
            slice(run)?;
        }
        Ok::<_, Halt>(())
    };
    let mut cycles = CycleFinder::default();
    while !run.is_finished() {
        slice(run)?;
        if run.is_finished() {
            break;
        }
        let place = run.space.endless_part(&run.pattern.bounds().unwrap_or_default().corner);
        let at_home = run.pattern.shifted(&(&Point::default() - &place), run.control)?;
        if let Some((period, shift)) = cycles.observe(&at_home, place, run) {
            // The odd generations go first, since a slice reaches only so far from the origin.
            let periods = run.left() / &period;
            let end = run.total.clone();
            run.total -= period * &periods;
            let outcome = finish(run);
            run.total = end;
            outcome?;
            let periods = BigInt::from(periods);
            let way = Point::new(shift.x * &periods, shift.y * &periods);
            run.pattern = run.pattern.shifted(&way, run.control)?;
            run.done = run.total.clone();
        }
    }
    Ok(())
}
