//! Proves that a world has settled.
//!
//! A world's [`Fate`] is certain once it splits into parts that each repeat, in place or moving,
//! and that can never meet. Running those parts backwards gives what the world would be at any
//! generation if it had always been settled. A binary search then finds the first generation at
//! which the real world matches that.

mod field;
mod plane;
mod ships;
mod track;

pub use self::field::fate_in_field;
pub use self::plane::{Effort, fate_now, fate_on_plane};
pub use self::track::Track;
use super::Stepper;
use super::cycle::Cycle;
use crate::base::control::Halt;
use crate::model::pattern::Pattern;
use crate::model::world::World;

/// Strides are multiples of this number, which the common periods divide.
const STRIDE: u64 = 120;

pub struct Fate {
    /// The generations from the start to the moment that `parts` describes.
    pub at: u64,
    /// The period of everything but the escaping spaceships, colours included.
    pub period: u64,
    /// Together the parts make up the whole world.
    pub parts: Vec<Cycle>,
    pub spaceships: usize,
}

/// The world at some point of a run.
#[derive(Clone)]
pub struct Moment {
    /// The generations since the start.
    pub at: u64,
    pub world: World,
}

impl Fate {
    /// The first settled world after `start`.
    pub fn onset(&self, start: &World, stepper: &mut Stepper<'_>) -> Result<Moment, Halt> {
        first_where(start, self.at, stepper, |moment, stepper| {
            let mut ideal = Pattern::default();
            for part in &self.parts {
                let then = part.rewound(self.at - moment.at, stepper)?;
                ideal = ideal.overlaid(&then.pattern, stepper.control)?;
            }
            Ok(ideal == moment.world.pattern)
        })
    }
}

/// Binary search for the first moment at which `holds` is true. It must be true at `last`.
pub fn first_where(
    start: &World,
    last: u64,
    stepper: &mut Stepper<'_>,
    mut holds: impl FnMut(&Moment, &mut Stepper<'_>) -> Result<bool, Halt>,
) -> Result<Moment, Halt> {
    let mut before = Moment { at: 0, world: start.clone() };
    if holds(&before, stepper)? {
        return Ok(before);
    }
    let mut after = last;
    while after - before.at > 1 {
        let at = before.at.midpoint(after);
        let middle = Moment { at, world: stepper.advance(&before.world, at - before.at)? };
        if holds(&middle, stepper)? {
            after = at;
        } else {
            before = middle;
        }
    }
    Ok(Moment { at: after, world: stepper.advance(&before.world, after - before.at)? })
}

/// The longest period to look for after a run of `horizon` generations has found none. This is at
/// least `horizon`, and more for a small world, which is cheap to run.
fn last_resort(world: &World, horizon: u64) -> u64 {
    const LEAF_GENERATIONS: u64 = 1 << 20;
    let affordable = LEAF_GENERATIONS / world.rule.cost() / world.pattern.leaf_count().max(1);
    horizon.max(affordable).max(super::cycle::single_steps(world))
}
