//! Finds the first generation from which a world is periodic, in constant memory.
//!
//! First the world runs until its [`Fate`] is certain: parts that each repeat, in place or moving,
//! and that can never meet. The fate says what the world would be at any generation if it had
//! always been settled, and a binary search finds the first at which it really is that.

use num_bigint::BigUint;
use num_traits::Zero;

use super::Stepper;
use super::cluster::Spot;
use super::escape::fate_on_plane;
use super::orbit::Lab;
use crate::cell::Colour;
use crate::control::{Control, Halt};
use crate::geometry::{Point, Space};
use crate::limits;
use crate::pattern::Pattern;
use crate::world::World;

pub const DEFAULT_MOST: u64 = 100_000;
/// Strides are multiples of this, which the common periods divide.
pub(super) const STRIDE: u64 = 120;

#[derive(Debug, PartialEq)]
pub struct Settled {
    pub world: World,
    /// Of what stays, colours included.
    pub period: u64,
    pub spaceships: usize,
    /// The colours that died out on the way, each with the generation.
    pub died_out: Vec<(Colour, BigUint)>,
}

/// Cells that come back every `period` generations, moved by `shift`.
pub(super) struct Part {
    pub world: World,
    pub period: u64,
    pub shift: Spot,
}

pub(super) struct Fate {
    /// The generations from the start to the world that the parts are of.
    pub at: u64,
    pub world: World,
    /// What stays, then the fleets.
    pub parts: Vec<Part>,
    pub spaceships: usize,
}

/// Whether [`settle`] can tell: on the plane it must list the cells, unless they repeat in place.
pub fn is_within_reach(world: &World, control: &Control) -> Result<bool, Halt> {
    let is_listable = world.population() <= limits::CENSUS_CELLS.into()
        && (world.pattern.is_near() || world.brought_near(control)?.is_some());
    Ok(world.space != Space::Open || is_listable || Stepper::new(control).period(world)?.is_some())
}

/// None if the world has not settled within `most` generations.
pub fn settle(start: &World, most: u64, control: &Control) -> Result<Option<Settled>, Halt> {
    if let Some((near, offset)) = start.brought_near(control)? {
        let Some(mut settled) = settle(&near, most, control)? else { return Ok(None) };
        settled.world.pattern = settled.world.pattern.shifted(&offset, control)?;
        return Ok(Some(settled));
    }
    let mut lab = Lab::new(Stepper::new(control), start.rule);
    // Being sure takes longer than settling: a cycle must come round, and spaceships get clear.
    let horizon = 2 * most + 2048;
    let report = |done: u64| control.report("gen", &start.generation, done / 2, horizon / 2);
    let fate = match start.space {
        Space::Open => fate_on_plane(start, horizon, &mut lab, &report)?,
        Space::Field(_) => fate_in_field(start, horizon, &mut lab.stepper, &report)?,
    };
    let Some(fate) = fate else { return Ok(None) };
    let (generations, world) = fate.onset(start, &mut lab.stepper)?;
    if generations > most {
        return Ok(None);
    }
    let mut died_out = Vec::new();
    for colour in [Colour::White, Colour::Black] {
        let is_gone = |world: &World| world.count(colour).is_zero();
        if !is_gone(start) && is_gone(&world) {
            let (_, then) = first_where(start, generations, &mut lab.stepper, |_, world, _| {
                Ok(is_gone(world))
            })?;
            died_out.push((colour, then.generation));
        }
    }
    Ok(Some(Settled { world, period: fate.parts[0].period, spaceships: fate.spaceships, died_out }))
}

/// The first generation after `start`, up to `last`, from which `holds` is true, as it is at `last`.
fn first_where(
    start: &World,
    last: u64,
    stepper: &mut Stepper<'_>,
    mut holds: impl FnMut(u64, &World, &mut Stepper<'_>) -> Result<bool, Halt>,
) -> Result<(u64, World), Halt> {
    if holds(0, start, stepper)? {
        return Ok((0, start.clone()));
    }
    let (mut low, mut high, mut before) = (0, last, start.clone());
    while high - low > 1 {
        let middle = low.midpoint(high);
        let world = stepper.advance(&before, middle - low)?;
        if holds(middle, &world, stepper)? {
            high = middle
        } else {
            (low, before) = (middle, world)
        }
    }
    Ok((high, stepper.advance(&before, high - low)?))
}

impl Fate {
    /// The generations from `start` to the first settled world, and that world.
    pub fn onset(&self, start: &World, stepper: &mut Stepper<'_>) -> Result<(u64, World), Halt> {
        first_where(start, self.at, stepper, |generation, world, stepper| {
            let mut ideal = Pattern::default();
            for Part { world, period, shift } in &self.parts {
                let periods = (self.at - generation).div_ceil(*period);
                let phase =
                    stepper.advance(world, periods * period - (self.at - generation))?.pattern;
                let back = Point::new(
                    -i128::from(shift.0) * i128::from(periods),
                    -i128::from(shift.1) * i128::from(periods),
                );
                ideal = ideal.overlaid(&phase.shifted(&back, stepper.control)?, stepper.control)?;
            }
            Ok(ideal == world.pattern)
        })
    }

    pub fn in_place(at: u64, world: World, period: u64) -> Self {
        Self {
            at,
            parts: vec![Part { world: world.clone(), period, shift: (0, 0) }],
            world,
            spaceships: 0,
        }
    }
}

/// Brent's cycle search. Large fields go in strides, and so find a multiple of the period.
fn fate_in_field(
    start: &World,
    horizon: u64,
    stepper: &mut Stepper<'_>,
    report: &dyn Fn(u64),
) -> Result<Option<Fate>, Halt> {
    let stride = if start.pattern.leaf_count() <= 4 { 1 } else { STRIDE };
    let (mut marked, mut marked_at, mut world, mut at) = (start.clone(), 0, start.clone(), 0);
    while at < 2 * horizon {
        (world, at) = (stepper.advance(&world, stride)?, at + stride);
        report(at / 2);
        if world.pattern == marked.pattern {
            let period = stepper.least_period(&marked, at - marked_at)?;
            return Ok(Some(Fate::in_place(marked_at, marked, period)));
        }
        if at > 2 * marked_at {
            (marked, marked_at) = (world.clone(), at);
        }
    }
    Ok(None)
}
