//! Finds a cycle in a series of patterns with Nivasch's stack algorithm, which keeps only
//! fingerprints. A repeated fingerprint is a suspicion; it takes the same cells to confirm it.
//!
//! A shape may come round many times before its colours do, so a suspect is kept until the run is
//! twice as old. That is Brent's search, which finds the cycle whatever the fingerprints are.

use num_bigint::BigUint;

use super::run::Run;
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
