//! The fate of the plane, a tube or a strip.
//!
//! 1. Separate the spaceships from the rest of the world.
//! 2. Check that the rest repeats, and that each fleet (the ships of one velocity) repeats.
//! 3. Check from their tracks that none of these can ever meet another.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_integer::Integer;

use super::ships::{Ship, cells_of, leaving_ships, lone_ships};
use super::track::Track;
use super::{Fate, Moment, STRIDE, last_resort};
use crate::analysis::Stepper;
use crate::analysis::cycle::{COMMON_PERIOD, Cycle, returns_after};
use crate::analysis::objects::{Classifier, Velocity, can_list};
use crate::base::control::Halt;
use crate::model::pattern::Pattern;
use crate::model::world::World;

/// By this generation most Life soups have settled, and a quick test has proved it.
const FIRST_THOROUGH_TEST: u64 = 8192;
/// The budget, in leaf steps, that limits the period sought by a thorough test during the run.
const THOROUGH_WORK: u64 = 1 << 13;

/// How hard to look for a fate.
#[derive(Clone, Copy)]
pub enum Effort {
    /// Enough for ash: finds common periods, and assumes that every spaceship escapes.
    Quick,
    /// Also finds periods up to this, spaceships of any size, and gliders within an oscillator.
    Thorough(u64),
}

/// Runs the world until its fate is certain, `horizon` is reached or `goes_on` returns false. The
/// test is expensive, so it runs when the population repeats, and otherwise at growing intervals.
pub fn fate_on_plane(
    start: &World,
    horizon: u64,
    classifier: &mut Classifier<'_>,
    goes_on: &dyn Fn(&Moment) -> bool,
) -> Result<Option<Fate>, Halt> {
    let mut now = Moment { at: 0, world: start.clone() };
    let mut tested_at = 0;
    let mut next_thorough = FIRST_THOROUGH_TEST;
    let mut is_growing = false;
    while now.at < horizon {
        // A sixth of the run so far, which limits both the number of tests and the overshoot.
        let stride = (now.at / (6 * STRIDE)).max(1) * STRIDE;
        let before = now.world.population();
        now.world = classifier.stepper.advance(&now.world, stride)?;
        now.at += stride;
        if !goes_on(&now) {
            return Ok(None);
        }
        // Skip thorough tests while it grows: listing a gun's or puffer's cells only wastes memory.
        is_growing = has_grown(&before, &now.world.population());
        let effort = if !is_growing && now.at >= horizon {
            Effort::Thorough(last_resort(&now.world, horizon))
        } else if !is_growing && now.at >= next_thorough {
            next_thorough = now.at.saturating_mul(4);
            Effort::Thorough(
                THOROUGH_WORK / now.world.rule.cost() / now.world.pattern.leaf_count().max(1),
            )
        } else if now.world.population() == before && now.at > tested_at + tested_at / 4 {
            Effort::Quick
        } else {
            continue;
        };
        tested_at = now.at;
        if let Some(fate) = fate_now(&now.world, effort, classifier)? {
            return Ok(Some(Fate { at: now.at, ..fate }));
        }
    }
    // What looked like growth may have been a large oscillator in its expanding phases.
    let effort = Effort::Thorough(last_resort(start, horizon));
    if is_growing { fate_with(start, &[], effort, &mut classifier.stepper) } else { Ok(None) }
}

/// In one stride a gun grows by a sixth. Ash grows by under a sixteenth, plus a few pulsars.
fn has_grown(before: &BigUint, after: &BigUint) -> bool {
    *after > before + before / 16u8 + 1000u16
}

/// The fate of a world, if it can be shown to have settled already.
pub fn fate_now(
    world: &World,
    effort: Effort,
    classifier: &mut Classifier<'_>,
) -> Result<Option<Fate>, Halt> {
    if !can_list(&world.pattern, classifier.control())? {
        return fate_with(world, &[], effort, &mut classifier.stepper);
    }
    // Most of ash is still lifes and blinkers, which a quick test need not name.
    let staying = match effort {
        Effort::Quick => classifier.stepper.advance(world, 2u8)?.pattern,
        Effort::Thorough(_) => Pattern::default(),
    };
    let ships = lone_ships(world, &staying, classifier)?;
    let stepper = &mut classifier.stepper;
    let fate = fate_with(world, &ships, effort, stepper)?;
    if fate.is_some() || matches!(effort, Effort::Quick) {
        return Ok(fate);
    }
    // A ship may belong to an oscillator, like a glider on its way from a gun to an eater.
    let leaving = leaving_ships(world, &ships, stepper.control)?;
    if leaving.len() < ships.len()
        && let Some(fate) = fate_with(world, &leaving, effort, stepper)?
    {
        return Ok(Some(fate));
    }
    if leaving.is_empty() { Ok(None) } else { fate_with(world, &[], effort, stepper) }
}

/// The fate in which `ships` fly off, and all the rest repeats as one.
fn fate_with(
    world: &World,
    ships: &[Ship],
    effort: Effort,
    stepper: &mut Stepper<'_>,
) -> Result<Option<Fate>, Halt> {
    let control = stepper.control;
    let rest = world.pattern.without(&cells_of(ships, world, control)?, control)?;
    let Some(rest) = cycle_of(&world.with_pattern(rest), effort, stepper)? else {
        return Ok(None);
    };
    let mut obstacles = if ships.is_empty() { vec![] } else { Track::of_cycle(&rest, stepper)? };
    let mut fate = Fate {
        at: 0,
        // The rest may itself be one large spaceship, in which case nothing stays.
        period: if rest.escapes() { 1 } else { rest.period_in_place(control)? },
        spaceships: ships.len() + usize::from(rest.escapes()),
        parts: vec![rest],
    };

    let mut fleets: BTreeMap<Velocity, Vec<Ship>> = BTreeMap::new();
    for ship in ships {
        fleets.entry(ship.velocity()).or_default().push(ship.clone());
    }
    for fleet in fleets.values() {
        let tracks: Vec<Track> = fleet.iter().map(|ship| ship.track).collect();
        for track in &tracks {
            control.check()?;
            if !obstacles
                .iter()
                .all(|obstacle| track.avoids(obstacle, world.space, world.rule.range()))
            {
                return Ok(None);
            }
        }
        let Some(cycle) = cycle_of_fleet(fleet, world, stepper)? else { return Ok(None) };
        fate.parts.push(cycle);
        obstacles.extend(tracks);
    }
    Ok(Some(fate))
}

fn cycle_of(
    world: &World,
    effort: Effort,
    stepper: &mut Stepper<'_>,
) -> Result<Option<Cycle>, Halt> {
    match effort {
        Effort::Thorough(longest) => Cycle::find(world, longest, stepper),
        // Ash has such a short period that stepping to it beats testing the divisors of 840.
        Effort::Quick if returns_after(world, COMMON_PERIOD, stepper)? => {
            Cycle::by_steps(world, stepper).map(Some)
        }
        Effort::Quick => Ok(None),
    }
}

/// The cycle of ships of one velocity, if they repeat together.
fn cycle_of_fleet(
    fleet: &[Ship],
    world: &World,
    stepper: &mut Stepper<'_>,
) -> Result<Option<Cycle>, Halt> {
    let control = stepper.control;
    let period = fleet.iter().fold(1, |period, ship| ship.period.lcm(&period));
    let world = world.with_pattern(cells_of(fleet, world, control)?);
    let shape = world.shape(control)?;
    let later = stepper.advance(&shape, period)?;
    match Cycle::between(&shape, &later, period, control)? {
        Some(cycle) => cycle.coloured_as(&world, stepper),
        None => Ok(None),
    }
}
