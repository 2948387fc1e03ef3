//! Finds the first generation from which a world is periodic, in constant memory.
//!
//! First the world runs until its [`Fate`] is certain: parts that each repeat, in place or moving,
//! and that can never meet. The fate says what the world would be at any generation if it had
//! always been settled, and a binary search finds the first at which it really is that.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use super::census::{FIRST_ATTEMPT, listed};
use super::cluster::{Metric, Spot, clusters};
use super::identify::displacement;
use super::orbit::{Lab, Placed};
use super::{COMMON_PERIOD, Stepper, affordable_generations};
use crate::cell::{Colour, Palette};
use crate::control::{Control, Halt};
use crate::geometry::{Point, Space};
use crate::limits;
use crate::pattern::{Pattern, PlacedLeaf};
use crate::world::World;

pub const DEFAULT_MOST: u64 = 100_000;
/// Strides are multiples of this, which the common periods divide.
const STRIDE: u64 = 120;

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
struct Part {
    world: World,
    period: u64,
    shift: Spot,
}

pub(super) struct Fate {
    /// The generations from the start to the world that the parts are of.
    pub at: u64,
    pub world: World,
    /// What stays, then the fleets.
    parts: Vec<Part>,
    spaceships: usize,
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

    fn in_place(at: u64, world: World, period: u64) -> Self {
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

/// Runs the plane until its fate is certain. The test is dear, so it is made when the population
/// has come round, and otherwise ever more rarely.
pub(super) fn fate_on_plane(
    start: &World,
    horizon: u64,
    lab: &mut Lab<'_>,
    report: &dyn Fn(u64),
) -> Result<Option<Fate>, Halt> {
    let mut next_thorough = 8192;
    let (mut world, mut at, mut tested_at) = (start.clone(), 0, 0);
    while at < horizon {
        let stride = (at / (6 * STRIDE)).max(1) * STRIDE;
        let before = world.population();
        (world, at) = (lab.stepper.advance(&world, stride)?, at + stride);
        report(at.min(horizon));
        let looks_settled = world.population() == before && at > tested_at + tested_at / 4;
        // Listing the cells of a gun or a puffer would take ever more memory, to no end.
        let is_growing = world.population() > &before + &before / 16u8 + 1000u16;
        let is_due = !is_growing && (at >= horizon || at >= next_thorough);
        if looks_settled || is_due {
            tested_at = at;
            next_thorough = if is_due { at.saturating_mul(4) } else { next_thorough };
            if let Some(fate) = certain_fate(&world, at, is_due, lab)? {
                return Ok(Some(fate));
            }
        }
    }
    Ok(None)
}

/// A box that moves at a steady speed, and holds something for ever.
#[derive(Clone, Copy)]
struct Track {
    low: Spot,
    high: Spot,
    shift: Spot,
    period: u64,
}

impl Track {
    fn of(ship: &Placed) -> Self {
        let (orbit, (x, y)) = (&ship.object.orbit, ship.corner);
        let (low, high) = orbit.envelope();
        // The ship jumps a period at a time while the box glides.
        let (dx, dy) = (orbit.shift.0.abs(), orbit.shift.1.abs());
        Self {
            low: (x + low.0 - dx, y + low.1 - dy),
            high: (x + high.0 + dx, y + high.1 + dy),
            shift: orbit.shift,
            period: orbit.period(),
        }
    }

    /// The shift and the period in lowest terms.
    fn velocity(&self) -> (Spot, i64) {
        let common = self.shift.0.gcd(&self.shift.1).gcd(&(self.period as i64));
        ((self.shift.0 / common, self.shift.1 / common), self.period as i64 / common)
    }

    /// Whether the two never come close enough to affect each other.
    fn avoids(&self, other: &Self) -> bool {
        const CLOSE: i64 = 3;
        let (mut from, mut until) = (0.0, f64::INFINITY);
        for axis in [|spot: Spot| spot.0, |spot: Spot| spot.1] {
            let speed = axis(self.shift) as f64 / self.period as f64
                - axis(other.shift) as f64 / other.period as f64;
            // They are close on this axis while the way made is between these two.
            let (least, most) = (
                (axis(other.low) - axis(self.high) - CLOSE) as f64,
                (axis(other.high) - axis(self.low) + CLOSE) as f64,
            );
            if speed == 0.0 {
                until = if (least..=most).contains(&0.0) { until } else { -1.0 };
            } else {
                from = (least / speed).min(most / speed).max(from);
                until = (least / speed).max(most / speed).min(until);
            }
        }
        from > until
    }
}

fn certain_fate(
    world: &World,
    at: u64,
    thorough: bool,
    lab: &mut Lab<'_>,
) -> Result<Option<Fate>, Halt> {
    let control = lab.stepper.control;
    let Some(cells) = listed(&world.pattern, control)? else {
        return Ok(lab
            .stepper
            .period(world)?
            .map(|period| Fate::in_place(at, world.clone(), period)));
    };
    let mut ships = Vec::new();
    for group in
        clusters(cells.iter().map(|&(cell, _)| cell), FIRST_ATTEMPT.0, Metric::of(Space::Open))
    {
        control.check()?;
        if let Some((corner, objects)) = lab.objects(&group, FIRST_ATTEMPT.1)? {
            ships
                .extend(Placed::all(corner, &objects).filter(|placed| placed.object.orbit.moves()));
        }
    }

    // Ships of one velocity are a fleet, which has to repeat as a whole.
    let mut staying: HashMap<Spot, Colour> = cells.into_iter().collect();
    let mut fleets: BTreeMap<_, (Vec<Track>, Vec<_>)> = BTreeMap::new();
    for ship in &ships {
        let track = Track::of(ship);
        let (tracks, cells) = fleets.entry(track.velocity()).or_default();
        tracks.push(track);
        cells.extend(ship.cells(0).filter_map(|cell| staying.remove_entry(&cell)));
    }
    let rest = world.with_pattern(Pattern::from_cells(staying, control)?);
    let Some((rest, obstacles)) = repeating(rest, thorough, &mut lab.stepper)? else {
        return Ok(None);
    };
    let (mut parts, mut passed, mut spaceships) = (vec![rest], vec![obstacles], ships.len());
    if parts[0].shift != (0, 0) {
        // What was left is itself one great spaceship.
        parts.insert(
            0,
            Part { world: world.with_pattern(Pattern::default()), period: 1, shift: (0, 0) },
        );
        spaceships += 1;
    }
    for (tracks, cells) in fleets.into_values() {
        for track in &tracks {
            control.check()?;
            if !passed.iter().flatten().all(|other| track.avoids(other)) {
                return Ok(None);
            }
        }
        let period = tracks.iter().fold(1, |period, track| period.lcm(&track.period));
        let Some(fleet) = fleet(
            world.with_pattern(Pattern::from_cells(cells, control)?),
            period,
            &mut lab.stepper,
        )?
        else {
            return Ok(None);
        };
        parts.push(fleet);
        passed.push(tracks);
    }
    Ok(Some(Fate { at, world: world.clone(), parts, spaceships }))
}

/// The part that ships make, if they repeat together. Their colours may take a few periods.
fn fleet(world: World, period: u64, stepper: &mut Stepper<'_>) -> Result<Option<Part>, Halt> {
    let mut later = world.clone();
    for periods in 1..=if world.pattern.palette() == Palette::Both { 12 } else { 1 } {
        later = stepper.advance(&later, period)?;
        if let Some(shift) =
            displacement(&world, &later.pattern, periods * period, stepper.control)?
        {
            return Ok(Some(Part { world, period: periods * period, shift }));
        }
    }
    Ok(None)
}

/// `world` as a part, with boxes that hold it for ever, if it repeats in place or moving. Only a
/// `thorough` search looks for movement and uncommon periods.
fn repeating(
    world: World,
    thorough: bool,
    stepper: &mut Stepper<'_>,
) -> Result<Option<(Part, Vec<Track>)>, Halt> {
    let longest = match stepper.returns_after(&world, COMMON_PERIOD)? {
        true => COMMON_PERIOD,
        false if thorough => affordable_generations(&world, 1 << 13),
        false => 0,
    };
    // For each leaf, the columns and the rows that have had a cell.
    let (mut later, mut used) = (world.clone(), HashMap::<Spot, [u64; 2]>::new());
    for period in 1..=longest {
        if !later.pattern.is_near() {
            break;
        }
        for PlacedLeaf { x, y, leaf } in later.pattern.leaves() {
            let [columns, rows] = used.entry((x, y)).or_default();
            (0..).zip(leaf.live).for_each(|(y, row)| {
                (*columns, *rows) = (*columns | row, *rows | u64::from(row != 0) << y)
            });
        }
        later = stepper.advance(&later, 1u8)?;
        if let Some(shift) = displacement(&world, &later.pattern, period, stepper.control)? {
            let span = |start: i64, bits: u64, slack: i64| {
                (
                    start + i64::from(bits.trailing_zeros()) - slack.abs(),
                    start + i64::from(bits.ilog2()) + slack.abs(),
                )
            };
            let boxes = used.into_iter().map(|((x, y), [columns, rows])| {
                let ((left, right), (top, bottom)) =
                    (span(x, columns, shift.0), span(y, rows, shift.1));
                Track { low: (left, top), high: (right, bottom), shift, period }
            });
            return Ok(Some((Part { world, period, shift }, boxes.collect())));
        }
    }
    Ok(None)
}
