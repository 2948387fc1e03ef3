//! Guns, puffers and rakes.
//!
//! Lay a world over itself one period later, moved as far as its mechanism has gone. The mechanism
//! matches, and so does its output, since each object lies where the one before it lay. Run alone
//! for a period, the part that matches makes itself again and something more. If that is made of
//! objects that go their own way, it is what one period emits.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::snapshot::Snapshot;
use crate::analysis::Stepper;
use crate::analysis::census::objects_of;
use crate::analysis::cycle::least_divisor;
use crate::analysis::fate::{Effort, fate_now};
use crate::analysis::objects::{Classifier, Velocity};
use crate::base::control::Halt;
use crate::format::catalogue::name_of;
use crate::model::geometry::{Point, Spot};
use crate::model::world::World;

#[derive(Clone, Debug, PartialEq)]
pub struct Mechanism {
    pub period: u64,
    pub shift: Spot,
    /// In each period; commonest first.
    pub emits: Vec<Emission>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Emission {
    pub apgcode: String,
    pub name: Option<&'static str>,
    /// How far the object moves in a period of its own.
    pub shift: Spot,
    pub count: u64,
}

/// How long a mechanism must go on: as long again as it has, and no less than `least`.
#[derive(Clone, Copy)]
pub struct Watch {
    pub age: u64,
    pub least: u64,
}

impl Mechanism {
    pub fn name(&self) -> &'static str {
        match self.shift {
            (0, 0) => "gun",
            _ if self.emits.iter().all(|emission| emission.shift != (0, 0)) => "rake",
            _ => "puffer",
        }
    }

    /// The mechanism whose period divides one of `periods`, and the generations for which it was
    /// seen to go on.
    pub fn find(
        world: &World,
        periods: &[u64],
        watch: Watch,
        classifier: &mut Classifier<'_>,
    ) -> Result<Option<(Self, u64)>, Halt> {
        let Some(now) = Snapshot::of(world.clone(), classifier.control())? else { return Ok(None) };
        let Some(found) = Part::any(&now, periods, classifier)? else { return Ok(None) };
        let watched = found.goes_on(&now, watch, classifier)?;
        Ok(watched.map(|watched| (found.mechanism, watched)))
    }
}

/// A mechanism, and the part of a world that is it and its output.
pub struct Part {
    pub mechanism: Mechanism,
    pub world: World,
}

impl Part {
    /// A part whose period divides one of `periods`, if there is one.
    pub fn any(
        now: &Snapshot,
        periods: &[u64],
        classifier: &mut Classifier<'_>,
    ) -> Result<Option<Self>, Halt> {
        for &period in periods {
            let Some(later) = now.after(period, &mut classifier.stepper)? else { continue };
            for shift in now.likely_shifts(&later, period) {
                if let Some(found) = Self::between(now, &later, period, shift, classifier)? {
                    return found.shortened(now, classifier).map(Some);
                }
            }
        }
        Ok(None)
    }

    /// The part that has this period and shift, if there is one.
    fn between(
        now: &Snapshot,
        later: &Snapshot,
        period: u64,
        shift: Spot,
        classifier: &mut Classifier<'_>,
    ) -> Result<Option<Self>, Halt> {
        /// Debris that matches by chance is shed in a round or two; a broken mechanism in many.
        const ROUNDS: usize = 4;
        let control = classifier.control();
        let mut part = now.matching(later, shift, control)?;
        for _ in 0..ROUNDS {
            let Some(grown) = part.after(period, &mut classifier.stepper)? else { break };
            let remade = part.matching(&grown, shift, control)?;
            if remade.world.population() == part.world.population() {
                let old = part.world.pattern.shifted(&Point::new(shift.0, shift.1), control)?;
                let new = grown.world.with_pattern(grown.world.pattern.without(&old, control)?);
                let emits = emissions(&new, Velocity::new(shift, period), classifier)?;
                let mechanism = emits.map(|emits| Mechanism { period, shift, emits });
                return Ok(mechanism.map(|mechanism| Self { mechanism, world: part.world }));
            }
            part = remade;
        }
        Ok(None)
    }

    /// The same mechanism with its least period.
    fn shortened(mut self, now: &Snapshot, classifier: &mut Classifier<'_>) -> Result<Self, Halt> {
        least_divisor(self.mechanism.period, |period| {
            let Mechanism { period: longer, shift: (dx, dy), emits } = &self.mechanism;
            let times = longer / period;
            let is_whole = [*dx, *dy].iter().all(|way| way.unsigned_abs().is_multiple_of(times))
                && emits.iter().all(|emission| emission.count.is_multiple_of(times));
            if !is_whole || !now.world.rule.allows_period(period) {
                return Ok(false);
            }
            let shift = (dx / times as i64, dy / times as i64);
            let Some(later) = now.after(period, &mut classifier.stepper)? else { return Ok(false) };
            let shorter = Self::between(now, &later, period, shift, classifier)?;
            // One of two guns may have the shorter period by itself.
            let is_all = |shorter: &Self| shorter.output() * times == self.output();
            Ok(shorter.filter(is_all).map(|shorter| self = shorter).is_some())
        })?;
        Ok(self)
    }

    fn output(&self) -> u64 {
        self.mechanism.emits.iter().map(|emission| emission.count).sum()
    }

    /// The generations after which the mechanism still does the same, if it does and the rest of
    /// the world has settled and keeps out of its way.
    fn goes_on(
        &self,
        now: &Snapshot,
        watch: Watch,
        classifier: &mut Classifier<'_>,
    ) -> Result<Option<u64>, Halt> {
        /// Of the oscillators that may lie about.
        const LONGEST_PERIOD: u64 = 256;
        let control = classifier.control();
        let Mechanism { period, shift, .. } = self.mechanism;
        let rest = now.world.with_pattern(now.world.pattern.without(&self.world.pattern, control)?);
        let generations = watch.age.max(watch.least).div_ceil(period).max(2) * period;
        let stepper = &mut classifier.stepper;
        let Some(then) = grown_steadily(&now.world, watch.age, generations, stepper)? else {
            return Ok(None);
        };
        let Some(then) = Snapshot::of(then, control)? else { return Ok(None) };
        let rest_then = stepper.advance(&rest, generations)?;
        if !rest_then.pattern.without(&then.world.pattern, control)?.is_empty() {
            return Ok(None);
        }
        let Some(later) = then.after(period, stepper)? else { return Ok(None) };
        let again = Self::between(&then, &later, period, shift, classifier)?;
        let goes_on = again.is_some_and(|again| again.mechanism == self.mechanism)
            && (rest.pattern.is_empty()
                || fate_now(&rest_then, Effort::Thorough(LONGEST_PERIOD), classifier)?.is_some());
        Ok(goes_on.then_some(generations + period))
    }
}

/// The world so many generations on, unless it explodes on the way, which could take any time.
fn grown_steadily(
    start: &World,
    age: u64,
    generations: u64,
    stepper: &mut Stepper<'_>,
) -> Result<Option<World>, Halt> {
    let mut world = start.clone();
    let mut done = 0;
    while done < generations {
        let stride = (age + done).min(generations - done);
        world = stepper.advance(&world, stride)?;
        done += stride;
        if world.population() * age > (start.population() + 1000u16) * 4u8 * (age + done) {
            return Ok(None);
        }
    }
    Ok(Some(world))
}

/// The objects that the cells are, if there are some and none keeps `pace`.
fn emissions(
    new: &World,
    pace: Velocity,
    classifier: &mut Classifier<'_>,
) -> Result<Option<Vec<Emission>>, Halt> {
    if new.pattern.is_empty() {
        return Ok(None);
    }
    let mut counts = BTreeMap::new();
    let mut cells = 0;
    for placed in objects_of(new, classifier)? {
        let object = &placed.object;
        if object.velocity() == pace {
            return Ok(None);
        }
        cells += object.cells.len();
        *counts.entry((object.apgcode.clone(), object.shift)).or_default() += 1;
    }
    let emission = |((apgcode, shift), count): ((String, _), _)| Emission {
        name: name_of(&apgcode, &new.rule),
        apgcode,
        shift,
        count,
    };
    let mut emits: Vec<_> = counts.into_iter().map(emission).collect();
    emits.sort_by_key(|emission| Reverse(emission.count));
    Ok((new.population() == cells.into()).then_some(emits))
}
