//! Bounding boxes that move at constant velocity, used to prove that two objects never meet.

use std::ops::Sub;

use crate::analysis::Stepper;
use crate::analysis::cycle::Cycle;
use crate::analysis::objects::{INTERACTION_DISTANCE, Placed};
use crate::base::control::Halt;
use crate::model::geometry::{Spot, corners};
use crate::model::pattern::PlacedLeaf;
use crate::model::pattern::leaf::corners_of;
use crate::model::topology::Space;

/// A moving box that contains an object at every generation.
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
        // The box moves smoothly but the object does not, so pad the box by one period's shift.
        let dx = shift.0.abs();
        let dy = shift.1.abs();
        Self { low: (low.0 - dx, low.1 - dy), high: (high.0 + dx, high.1 + dy), shift, period }
    }

    pub fn of_ship(ship: &Placed) -> Self {
        Self::new(corners(ship.envelope()), ship.object.shift, ship.object.period)
    }

    /// One track for each leaf of the cycle's envelope, so that spaceships may pass between them.
    pub fn of_cycle(cycle: &Cycle, stepper: &mut Stepper<'_>) -> Result<Vec<Self>, Halt> {
        let envelope = cycle.envelope(stepper)?;
        let track = |PlacedLeaf { x, y, leaf }| {
            let ((left, top), (right, bottom)) = corners_of(&leaf.live);
            let (low, high) = ((x + left, y + top), (x + right, y + bottom));
            Self::new((low, high), cycle.shift, cycle.period)
        };
        Ok(envelope.leaves().into_iter().map(track).collect())
    }

    pub fn speed(&self) -> Speed {
        Speed([self.shift.0, self.shift.1].map(|way| way as f64 / self.period as f64))
    }

    /// Whether the two boxes never come close enough to interact. On a tube or strip, only their
    /// separation along the unbounded axis counts.
    pub fn avoids(&self, other: &Self, space: Space, range: u32) -> bool {
        let mut gap = self.gap_to(other, range);
        for (axis, side) in gap.0.iter_mut().zip(space.sides()) {
            if side.is_some() {
                *axis = [f64::NEG_INFINITY, f64::INFINITY];
            }
        }
        gap.closed_until(self.speed() - other.speed()).is_none()
    }

    pub fn gap_to(&self, other: &Self, range: u32) -> Gap {
        // One cell more than the interaction distance, to allow for rounding in the speeds.
        let close = INTERACTION_DISTANCE * i64::from(range) + 1;
        let axes = [|spot: Spot| spot.0, |spot: Spot| spot.1];
        Gap(axes.map(|axis| {
            let least = axis(other.low) - axis(self.high) - close;
            let most = axis(other.high) - axis(self.low) + close;
            [least as f64, most as f64]
        }))
    }
}

/// Cells per generation, rightwards and downwards.
#[derive(Clone, Copy, PartialEq)]
pub struct Speed([f64; 2]);

impl Sub for Speed {
    type Output = Self;

    fn sub(self, Self([dx, dy]): Self) -> Self {
        Self([self.0[0] - dx, self.0[1] - dy])
    }
}

/// On each axis, the range of displacements that bring one box close to another.
pub struct Gap([[f64; 2]; 2]);

impl Gap {
    /// The last time at which the boxes are close, if they ever are.
    pub fn closed_until(&self, Speed(speed): Speed) -> Option<f64> {
        let mut from = 0.0;
        let mut until = f64::INFINITY;
        for ([least, most], speed) in self.0.into_iter().zip(speed) {
            if speed != 0.0 {
                from = (least / speed).min(most / speed).max(from);
                until = (least / speed).max(most / speed).min(until);
            } else if !(least..=most).contains(&0.0) {
                return None;
            }
        }
        (from <= until).then_some(until)
    }

    /// Like [`Self::closed_until`], for a box that moves at speed `first` for any length of time
    /// and then at `second`, as a gun's or puffer's output does. If the speeds are parallel, the
    /// same meeting may recur for ever, so this returns the time until the boxes have passed once.
    pub fn closed_until_by(&self, first: Speed, second: Speed) -> Option<f64> {
        let (Speed([ax, ay]), Speed([bx, by])) = (first, second);
        let area = ax * by - ay * bx;
        if area.abs() < f64::EPSILON {
            let passes = [first, second].map(|speed| self.closed_until(speed));
            return passes.into_iter().flatten().filter(|time| time.is_finite()).reduce(f64::max);
        }
        // Solve for the time spent at each speed to reach each corner of the gap.
        let [across, down] = self.0;
        let mut longest = [f64::NEG_INFINITY; 2];
        for (x, y) in across.into_iter().flat_map(|x| down.map(|y| (x, y))) {
            longest[0] = longest[0].max((x * by - y * bx) / area);
            longest[1] = longest[1].max((y * ax - x * ay) / area);
        }
        longest.iter().all(|&time| time >= 0.0).then(|| longest.iter().sum())
    }
}
