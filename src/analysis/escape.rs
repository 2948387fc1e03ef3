//! Proves that the plane has settled: spaceships are told from what stays, each group is seen to
//! repeat, and boxes around them show that none can ever meet another.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use num_integer::Integer;

use super::census::{FIRST_ATTEMPT, listed};
use super::cluster::{Metric, Spot, clusters};
use super::identify::displacement;
use super::orbit::{Lab, Placed};
use super::settle::{Fate, Part, STRIDE};
use super::{COMMON_PERIOD, Stepper, affordable_generations};
use crate::cell::{Colour, Palette};
use crate::control::Halt;
use crate::geometry::Space;
use crate::pattern::{Pattern, PlacedLeaf};
use crate::world::World;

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
