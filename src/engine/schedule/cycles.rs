//! Finds a cycle in a series of patterns with Nivasch's stack algorithm, which keeps only
//! fingerprints. A repeated fingerprint only suggests a cycle; comparing the cells confirms it.
//!
//! A shape may repeat many times before its colours do, so a candidate is kept until the run is
//! twice as long. That is Brent's algorithm, which finds the cycle whatever the fingerprints are.

use num_bigint::{BigInt, BigUint};

use super::run::Run;
use crate::base::control::Halt;
use crate::model::geometry::Point;
use crate::model::pattern::Pattern;

#[derive(Default)]
pub struct CycleFinder {
    /// Nivasch's stack, in increasing order.
    fingerprints: Vec<u64>,
    suspect: Option<Suspect>,
}

struct Suspect {
    pattern: Pattern,
    place: Point,
    generation: BigUint,
}

impl CycleFinder {
    /// Records the run's current pattern, which is at `place`. Once a cycle is confirmed, returns a
    /// multiple of the period and how far the pattern moves in that time.
    pub fn observe(
        &mut self,
        pattern: &Pattern,
        place: Point,
        run: &Run<'_>,
    ) -> Option<(BigUint, Point)> {
        // Under an alternating B0 rule, only generations of the same parity can be compared.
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

/// Calls `slice` repeatedly, and skips whole periods once the pattern repeats, moved or not.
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
            // Step the remainder before the jump, since a slice cannot work far from the origin.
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
