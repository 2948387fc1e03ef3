//! Finds the first generation from which a world is periodic, in constant memory.
//!
//! A limit of `most` generations finds any period up to twice `most`, and always the periods that
//! `identify` finds by default.

use num_bigint::BigUint;
use num_traits::Zero;

use super::Stepper;
use super::cycle::{Cycle, single_steps};
use super::fate::{Moment, fate_in_field, fate_on_plane, first_where};
use super::objects::Classifier;
use crate::base::control::{Control, Halt};
use crate::base::limits;
use crate::engine::Engine;
use crate::model::cell::Colour;
use crate::model::topology::Space;
use crate::model::world::World;

pub const DEFAULT_MOST: u64 = 100_000;

#[derive(Debug, PartialEq)]
pub struct Settled {
    pub world: World,
    /// The period of everything but the escaping spaceships, colours included.
    pub period: u64,
    pub spaceships: usize,
    /// The colours that died out on the way, each with the generation.
    pub died_out: Vec<(Colour, BigUint)>,
}

pub enum Settling {
    Settled(Box<Settled>),
    NotYet,
    TooManyCells,
}

/// Like [`settle`], but checks the world's size first, and ignores marked cells while judging it.
pub fn settle_any(
    world: &World,
    most: u64,
    engine: &mut Engine,
    control: &Control,
) -> Result<Settling, Halt> {
    let unmarked = world.unmarked(control)?;
    if !is_within_reach(&unmarked, control)? {
        return Ok(Settling::TooManyCells);
    }
    let Some(mut settled) = settle(&unmarked, most, control)? else { return Ok(Settling::NotYet) };
    if world.rule.has_marks() {
        let generations = &settled.world.generation - &world.generation;
        settled.world = engine.advance(world, &generations, control).complete()?;
    }
    Ok(Settling::Settled(Box::new(settled)))
}

/// Whether [`settle`] can handle the world. On the plane it must be listable or repeat as a whole.
fn is_within_reach(world: &World, control: &Control) -> Result<bool, Halt> {
    let is_listable = world.population() <= limits::CENSUS_CELLS.into()
        && (world.pattern.is_near() || world.brought_near(control)?.is_some());
    if world.space.field().is_some() || is_listable {
        return Ok(true);
    }
    Ok(Cycle::find(world, single_steps(world), &mut Stepper::new(control))?.is_some())
}

/// None if the world has not settled within `most` generations.
pub fn settle(start: &World, most: u64, control: &Control) -> Result<Option<Settled>, Halt> {
    if let Some((near, offset)) = start.brought_near(control)? {
        let Some(mut settled) = settle(&near, most, control)? else { return Ok(None) };
        settled.world.pattern = settled.world.pattern.shifted(&offset, control)?;
        return Ok(Some(settled));
    }
    let mut classifier = Classifier::new(start, control);
    // The proof comes later than the settling: a cycle must complete, and spaceships get clear.
    const TIME_TO_GET_CLEAR: u64 = 2048;
    let horizon = 2 * most + TIME_TO_GET_CLEAR;
    let report = |done: u64| control.report("gen", &start.generation, done / 2, horizon / 2);
    let fate = match start.space {
        Space::Open | Space::Band(_) => {
            let goes_on = |now: &Moment| {
                report(now.at.min(horizon));
                true
            };
            fate_on_plane(start, horizon, &mut classifier, &goes_on)?
        }
        Space::Field(_) => fate_in_field(start, horizon, &mut classifier.stepper, &report)?,
    };
    let Some(fate) = fate else { return Ok(None) };
    let stepper = &mut classifier.stepper;
    let onset = fate.onset(start, stepper)?;
    if onset.at > most {
        return Ok(None);
    }
    let mut died_out = Vec::new();
    for colour in [Colour::White, Colour::Black] {
        let is_gone = |world: &World| world.count(colour).is_zero();
        if !is_gone(start) && is_gone(&onset.world) {
            let end = first_where(start, onset.at, stepper, |then, _| Ok(is_gone(&then.world)))?;
            died_out.push((colour, end.world.generation));
        }
    }
    let world = onset.world;
    Ok(Some(Settled { world, period: fate.period, spaceships: fate.spaceships, died_out }))
}
