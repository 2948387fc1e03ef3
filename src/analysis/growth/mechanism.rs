//! Detects a *mechanism*: a gun, puffer or rake.
//!
//! 1. Compare the world with itself one period later, shifted by the mechanism's movement. The
//!    mechanism matches, and so does its output, since each object lies where the previous one lay.
//! 2. Run the matching part alone for a period. It must reproduce itself, plus some new cells.
//! 3. If the new cells are objects that move away from the mechanism or are left behind by it, they
//!    are the output of one period.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::snapshot::Snapshot;
use crate::analysis::census::objects_of;
use crate::analysis::cycle::least_divisor;
use crate::analysis::objects::{Classifier, Placed, Velocity};
use crate::base::control::Halt;
use crate::format::catalogue::name_of;
use crate::model::geometry::{Point, Spot};
use crate::model::rule::Rule;
use crate::model::world::World;

#[derive(Clone, Debug, PartialEq)]
pub struct Mechanism {
    pub period: u64,
    pub shift: Spot,
    /// The objects emitted in each period, commonest first.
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

impl Mechanism {
    pub fn name(&self) -> &'static str {
        match self.shift {
            (0, 0) => "gun",
            _ if self.emits_only_ships() => "rake",
            _ => "puffer",
        }
    }

    pub fn emits_only_ships(&self) -> bool {
        self.emits.iter().all(|emission| emission.shift != (0, 0))
    }
}

/// A mechanism, with the cells that make up it and its output.
pub struct Part {
    pub mechanism: Mechanism,
    pub world: World,
    /// The objects emitted in the next period: the head of each stream.
    pub heads: Vec<Placed>,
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
        /// Chance matches drop out within a round or two. A broken mechanism takes many more.
        const ROUNDS: usize = 4;
        let control = classifier.control();
        let mut part = now.matching(later, shift, control)?;
        for _ in 0..ROUNDS {
            let Some(grown) = part.after(period, &mut classifier.stepper)? else { break };
            let remade = part.matching(&grown, shift, control)?;
            if remade.world.population() == part.world.population() {
                let old = part.world.pattern.shifted(&Point::new(shift.0, shift.1), control)?;
                let new = grown.world.with_pattern(grown.world.pattern.without(&old, control)?);
                let heads = emitted_objects(&new, Velocity::new(shift, period), classifier)?;
                return Ok(heads.map(|heads| {
                    let emits = emissions(&heads, &new.rule);
                    Self { mechanism: Mechanism { period, shift, emits }, world: part.world, heads }
                }));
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
            // With two guns, one alone may have the shorter period, so require all of the output.
            let is_all = |shorter: &Self| shorter.output() * times == self.output();
            Ok(shorter.filter(is_all).map(|shorter| self = shorter).is_some())
        })?;
        Ok(self)
    }

    fn output(&self) -> u64 {
        self.mechanism.emits.iter().map(|emission| emission.count).sum()
    }
}

/// Splits `new` into objects. None if it is empty, cells are left over, or any moves at `pace`.
fn emitted_objects(
    new: &World,
    pace: Velocity,
    classifier: &mut Classifier<'_>,
) -> Result<Option<Vec<Placed>>, Halt> {
    if new.pattern.is_empty() {
        return Ok(None);
    }
    let objects = objects_of(new, classifier)?;
    let cells: usize = objects.iter().map(|placed| placed.object.cells.len()).sum();
    let all_leave = objects.iter().all(|placed| placed.object.velocity() != pace);
    Ok((all_leave && new.population() == cells.into()).then_some(objects))
}

fn emissions(heads: &[Placed], rule: &Rule) -> Vec<Emission> {
    let mut counts = BTreeMap::new();
    for Placed { object, .. } in heads {
        *counts.entry((object.apgcode.clone(), object.shift)).or_default() += 1;
    }
    let emission = |((apgcode, shift), count): ((String, _), _)| Emission {
        name: name_of(&apgcode, rule),
        apgcode,
        shift,
        count,
    };
    let mut emits: Vec<_> = counts.into_iter().map(emission).collect();
    emits.sort_by_key(|emission| Reverse(emission.count));
    emits
}
