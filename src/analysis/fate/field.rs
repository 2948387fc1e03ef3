//! The fate of a field, which has settled when it repeats as a whole.

use super::{Fate, Moment, STRIDE, last_resort};
use crate::analysis::Stepper;
use crate::analysis::cycle::{Cycle, least_divisor, returns_after};
use crate::base::control::Halt;
use crate::model::world::World;

/// A field with at most this many leaves is cheap enough to check in every generation.
const SMALL_FIELD: u64 = 4;

/// Brent's cycle detection. Large fields advance in strides, which finds a multiple of the period.
pub fn fate_in_field(
    start: &World,
    horizon: u64,
    stepper: &mut Stepper<'_>,
    report: &dyn Fn(u64),
) -> Result<Option<Fate>, Halt> {
    let stride = if start.pattern.leaf_count() <= SMALL_FIELD { 1 } else { STRIDE };
    let mut marked = Moment { at: 0, world: start.clone() };
    let mut world = start.clone();
    let mut at = 0;
    // A mark may be set just before the cycle begins, and the next mark comes twice as late.
    while at < 2 * horizon {
        world = stepper.advance(&world, stride)?;
        at += stride;
        report(at / 2);
        if world.is_in_state_of(&marked.world) {
            let period = least_divisor(at - marked.at, |n| returns_after(&world, n, stepper))?;
            let parts = vec![Cycle::in_place(marked.world, period)];
            return Ok(Some(Fate { at: marked.at, period, parts, spaceships: 0 }));
        }
        if at > 2 * marked.at {
            marked = Moment { at, world: world.clone() };
        }
    }
    // The period may be long, or have no factor in common with the stride.
    let Some(cycle) = Cycle::find(&world, last_resort(&world, horizon), stepper)? else {
        return Ok(None);
    };
    let period = cycle.period_in_place(stepper.control)?;
    Ok(Some(Fate { at, period, parts: vec![cycle], spaceships: 0 }))
}
