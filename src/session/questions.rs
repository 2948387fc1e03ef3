//! Commands that ask about the world.

use super::error::Error;
use super::outcome::{Outcome, Remarks};
use super::{Handled, Session};
use crate::analysis::settle::Settling;
use crate::analysis::{Difference, Stepper, Surroundings, census, settle};
use crate::base::control::Control;
use crate::model::geometry::Point;
use crate::model::rule::TwoState;
use crate::model::view::Overlay;
use crate::model::world::World;

impl Session {
    pub(super) fn settle(&mut self, most: Option<u64>) -> Handled {
        let most = most.unwrap_or(settle::DEFAULT_MOST);
        match settle::settle_any(&self.state.world, most, &mut self.engine, &self.control)? {
            Settling::Settled(settled) => {
                self.arrive(settled.world.clone())?;
                Ok(Outcome::Settled(settled).into())
            }
            Settling::NotYet => Ok(Outcome::Unsettled(most).into()),
            Settling::TooManyCells => Err(Error::BeyondCensus),
        }
    }

    pub(super) fn difference(&mut self, name: &str) -> Result<(Box<Difference>, Remarks), Error> {
        let mut fetched = self.fetch(name)?;
        let remarks = std::mem::take(&mut fetched.remarks);
        let other = self.opened(fetched)?.live(&self.control)?;
        let own = self.world().live(&self.control)?;
        Ok((
            Box::new(Difference::between(&own, "this world", &other, name, &self.control)?),
            remarks,
        ))
    }
}

pub fn why(world: &World, point: Point, control: &Control) -> Handled {
    world.check_on_field(&point)?;
    let (world, rule) = two_state_world(world, "why", 1, control)?;
    let table = rule.table_at(&world.generation);
    Ok(Outcome::Why(Box::new(Surroundings::of(&world, rule, table, point))).into())
}

pub fn overlay(world: &World, overlay: Overlay, control: &Control) -> Handled {
    let name = if overlay == Overlay::Changes { "show changes" } else { "show neighbours" };
    let (world, rule) = two_state_world(world, name, 1, control)?;
    Ok(Outcome::Overlaid(overlay, rule, Box::new(world)).into())
}

pub fn census(world: &World, control: &Control) -> Handled {
    /// More than the period of most objects.
    const AHEAD: u64 = 64;
    let (world, _) = two_state_world(world, "census", AHEAD, control)?;
    Ok(Outcome::Census(census::census(&world, control)?.ok_or(Error::BeyondCensus)?).into())
}

/// The rule, for a command that works only with two states.
pub fn two_state_rule(world: &World, command: &'static str) -> Result<TwoState, Error> {
    let rule = &world.rule;
    rule.base().ok_or_else(|| Error::NeedsTwoStates { command, rule: rule.clone() })
}

/// The live cells and their rule, for a command that works only with two states. Such commands
/// ignore walls, so this fails if a wall has any effect within `ahead` generations.
pub fn two_state_world(
    world: &World,
    command: &'static str,
    ahead: u64,
    control: &Control,
) -> Result<(World, TwoState), Error> {
    let rule = two_state_rule(world, command)?;
    let live = world.live(control)?;
    if world.has_walls() {
        let mut stepper = Stepper::new(control);
        let mut walled = world.unmarked(control)?;
        let mut free = live.clone();
        for _ in 0..ahead {
            walled = stepper.advance(&walled, 1u8)?;
            free = stepper.advance(&free, 1u8)?;
            if walled.live(control)?.pattern != free.pattern {
                return Err(Error::Walls(command));
            }
        }
    }
    Ok((live, rule))
}
