//! Proves that a gun, puffer or rake goes on for ever.
//!
//! Repeating is not enough: a sawtooth looks like a gun until its first glider catches up with a
//! spaceship, and a gun whose gliders meet an eater stops growing. So:
//!
//! 1. Check that the rest of the world has settled. Everything then moves in straight lines.
//! 2. Compute the last moment at which two things can first meet. Give up if that is more than
//!    [`limits::GROWTH_WATCH`] generations away.
//! 3. Run the world past that moment, checking that it gains the same population in every period.

use std::collections::BTreeMap;

use num_integer::Integer;

use super::mechanism::{Mechanism, Part};
use super::snapshot::Snapshot;
use crate::analysis::fate::{Effort, Fate, Track, fate_now};
use crate::analysis::objects::{Classifier, Placed, Velocity};
use crate::base::control::Halt;
use crate::base::limits;
use crate::model::geometry::{Point, Spot, corners};
use crate::model::pattern::Pattern;
use crate::model::world::World;

/// The longest period to look for in the rest of the world.
const LONGEST_PERIOD: u64 = 256;

/// Finds a mechanism that goes on for ever and whose period divides one of `periods`. Also returns
/// the generations that the proof took. The world has already run for `age` generations.
pub fn lasting_mechanism(
    world: &World,
    periods: &[u64],
    age: u64,
    classifier: &mut Classifier<'_>,
) -> Result<Option<(Mechanism, u64)>, Halt> {
    let Some(now) = Snapshot::of(world.clone(), classifier.control())? else { return Ok(None) };
    let Some(found) = Part::any(&now, periods, classifier)? else { return Ok(None) };
    let watched = lasts(&found, world, age, classifier)?;
    Ok(watched.map(|watched| (found.mechanism, watched)))
}

/// Proves that `part` goes on for ever, and returns the generations that took (at least `age`).
fn lasts(
    part: &Part,
    world: &World,
    age: u64,
    classifier: &mut Classifier<'_>,
) -> Result<Option<u64>, Halt> {
    let control = classifier.control();
    let Mechanism { period, shift, .. } = part.mechanism;
    let mut rest = world.with_pattern(world.pattern.without(&part.world.pattern, control)?);
    let Some(fate) = fate_now(&rest, Effort::Thorough(LONGEST_PERIOD), classifier)? else {
        return Ok(None);
    };
    // Add a common period, so that an object beside a stream is seen to survive in every phase.
    let needed = last_meeting(part, &fate) + period.lcm(&fate.period) as f64;
    if needed > limits::GROWTH_WATCH as f64 {
        return Ok(None);
    }
    let needed = age.max(needed as u64);

    // After a round, every object that was emitted is in the same phase as before.
    let round = part.heads.iter().fold(period, |round, head| head.object.period.lcm(&round));
    let stepper = &mut classifier.stepper;
    let at_first = part.world.population();
    let after_a_round = stepper.advance(&part.world, round)?.population();
    if after_a_round <= at_first {
        return Ok(None);
    }
    let gain = after_a_round - &at_first;

    let mut world = world.clone();
    let mut done = 0;
    while done < needed {
        // Strides at most double the run, so little time is wasted after a collision.
        let stride = (age + done).min(needed - done).next_multiple_of(round);
        world = stepper.advance(&world, stride)?;
        rest = stepper.advance(&rest, stride)?;
        done += stride;
        if world.population() != &at_first + &gain * (done / round) + rest.population() {
            return Ok(None);
        }
    }
    let periods = (done / period) as i64;
    let way = Point::new(shift.0 * periods, shift.1 * periods);
    let both = part.world.pattern.shifted(&way, control)?.overlaid(&rest.pattern, control)?;
    Ok(both.without(&world.pattern, control)?.is_empty().then_some(done))
}

/// A time after which no stream, and nothing in the `rest`, meets anything for the first time.
fn last_meeting(part: &Part, rest: &Fate) -> f64 {
    let Mechanism { period, shift, .. } = part.mechanism;
    let range = part.world.rule.range();
    // The heads are one period ahead of the rest, and anything may spread this far in a period.
    let margin = period as i64;
    let Some(source) = track_of(&part.world.pattern, margin, shift, period) else { return 0.0 };
    let streams = streams(&part.heads);
    let others = rest.parts.iter().filter_map(|cycle| {
        track_of(&cycle.world.pattern, margin + cycle.period as i64, cycle.shift, cycle.period)
    });
    let others: Vec<Track> = others.collect();

    let mut times = Vec::new();
    for other in &others {
        // An object with the source's velocity meets it in the same way in every period.
        if other.speed() != source.speed() {
            times.push(other.gap_to(&source, range).closed_until(other.speed() - source.speed()));
        }
    }
    for (index, stream) in streams.iter().enumerate() {
        // An object of a stream moves with the source until it is emitted, then at its own speed.
        for other in others.iter().chain([&source]) {
            let waiting = source.speed() - other.speed();
            let flying = stream.speed() - other.speed();
            times.push(stream.gap_to(other, range).closed_until_by(waiting, flying));
        }
        for other in &streams[..index] {
            let flying = stream.speed() - source.speed();
            let other_flying = source.speed() - other.speed();
            times.push(stream.gap_to(other, range).closed_until_by(flying, other_flying));
        }
    }
    times.into_iter().flatten().fold(0.0, f64::max) + period as f64
}

/// One track for all the heads of each velocity.
fn streams(heads: &[Placed]) -> Vec<Track> {
    let mut fleets: BTreeMap<Velocity, Vec<&Placed>> = BTreeMap::new();
    for head in heads {
        fleets.entry(head.object.velocity()).or_default().push(head);
    }
    let track = |fleet: Vec<&Placed>| {
        let bounds = corners(fleet.iter().flat_map(|head| head.envelope()));
        Track::new(bounds, fleet[0].object.shift, fleet[0].object.period)
    };
    fleets.into_values().map(track).collect()
}

/// None if there are no cells.
fn track_of(pattern: &Pattern, margin: i64, shift: Spot, period: u64) -> Option<Track> {
    let cells = pattern.spots(usize::MAX).filter(|cells| !cells.is_empty())?;
    let ((left, top), (right, bottom)) = corners(cells);
    let bounds = ((left - margin, top - margin), (right + margin, bottom + margin));
    Some(Track::new(bounds, shift, period))
}
