//! Boxes that move at a steady speed, and show that what they hold can never meet.

use crate::analysis::Stepper;
use crate::analysis::cycle::Cycle;
use crate::analysis::objects::{NEIGHBOURLY, Placed};
use crate::base::control::Halt;
use crate::model::geometry::{Spot, corners};
use crate::model::pattern::PlacedLeaf;
use crate::model::pattern::leaf::corners_of;
use crate::model::topology::Space;

/// A box that holds something for ever.
#[derive(Clone, Copy)]
pub struct Track {
    low: Spot,
    high: Spot,
    shift: Spot,
    period: u64,
}

impl Track {
    /// The track of something that stays between two corners for one period.
    pub fn new((low, high): (Spot, Spot), shift: Spot, period: u64) -> Self {
        // What it holds jumps a period at a time, while the box glides.
        let dx = shift.0.abs();
        let dy = shift.1.abs();
        Self { low: (low.0 - dx, low.1 - dy), high: (high.0 + dx, high.1 + dy), shift, period }
    }

    pub fn of_ship(ship: &Placed) -> Self {
        Self::new(corners(ship.envelope()), ship.object.shift, ship.object.period)
    }

    /// One track for each leaf that a cycle uses, so that spaceships may pass between them.
    pub fn of_cycle(cycle: &Cycle, stepper: &mut Stepper<'_>) -> Result<Vec<Self>, Halt> {
        let envelope = cycle.envelope(stepper)?;
        let track = |PlacedLeaf { x, y, leaf }| {
            let ((left, top), (right, bottom)) = corners_of(&leaf.live);
            let (low, high) = ((x + left, y + top), (x + right, y + bottom));
            Self::new((low, high), cycle.shift, cycle.period)
        };
        Ok(envelope.leaves().into_iter().map(track).collect())
    }

    /// Whether the two never come close enough to affect each other. Across a tube there is no
    /// telling, so only the way along it counts.
    pub fn avoids(&self, other: &Self, space: Space, range: u32) -> bool {
        // One more than cells need, for the rounding of speeds.
        let close = NEIGHBOURLY * i64::from(range) + 1;
        // The time in which they are close on both axes.
        let mut from = 0.0;
        let mut until = f64::INFINITY;
        let axes = [|spot: Spot| spot.0, |spot: Spot| spot.1].into_iter().zip(space.sides());
        for (axis, _) in axes.filter(|(_, side)| side.is_none()) {
            let speed = axis(self.shift) as f64 / self.period as f64
                - axis(other.shift) as f64 / other.period as f64;
            // They are close on this axis while the way made is between these two.
            let least = (axis(other.low) - axis(self.high) - close) as f64;
            let most = (axis(other.high) - axis(self.low) + close) as f64;
            if speed != 0.0 {
                from = (least / speed).min(most / speed).max(from);
                until = (least / speed).max(most / speed).min(until);
            } else if !(least..=most).contains(&0.0) {
                return true;
            }
        }
        from > until
    }
}
