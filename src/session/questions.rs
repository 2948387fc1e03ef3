//! Commands that ask about the world.

use super::error::Error;
use super::outcome::Outcome;
use super::{Handled, Session};
use crate::analysis::census::census;
use crate::analysis::{Difference, Surroundings, settle};
use crate::language::Expectation;
use crate::model::cell::State;
use crate::model::geometry::Point;
use crate::model::view::Overlay;

impl Session {
    /// Why the expectation does not hold, if it does not.
    pub(super) fn failure_of(&mut self, expectation: Expectation) -> Result<Option<Error>, Error> {
        let world = self.world();
        Ok(match expectation {
            Expectation::Numbers(left, comparison, right) => {
                let holds = comparison.holds(left.cmp(&right));
                (!holds).then_some(Error::Untrue { left, comparison, right })
            }
            Expectation::Number(quantity, comparison, expected) => {
                let found = self.quantity(quantity);
                let holds = comparison.holds(found.cmp(&expected));
                (!holds).then_some(Error::WrongNumber { quantity, comparison, expected, found })
            }
            Expectation::Object(name) => {
                let holds = self
                    .phases_of(&name)?
                    .is_all_of(&self.world().live(&self.control)?, &self.control)?;
                (!holds).then_some(Error::NotTheObject(name))
            }
            Expectation::Cell(point, expected) => {
                world.check_on_field(&point)?;
                let found = world.pattern.state(&point);
                // `dead` and `black` ask only whether a marked cell is alive.
                let is_alike = world.rule.has_marks() && State(found.0 % 2) == expected;
                (found != expected && !is_alike).then(|| {
                    let (point, rule) = (Box::new(point), Box::new(world.rule.clone()));
                    Error::WrongCell { point, expected, found, rule }
                })
            }
            Expectation::Same(name) => {
                Some(self.difference(&name)?).filter(|d| !d.is_none()).map(Error::NotSame)
            }
        })
    }

    pub(super) fn why(&mut self, point: Point) -> Handled {
        self.world().check_on_field(&point)?;
        let (world, rule) = self.two_state_world("why", 1)?;
        let table = rule.table_at(&world.generation);
        Ok(Outcome::Why(Box::new(Surroundings::of(&world, rule, table, point))))
    }

    pub(super) fn overlay(&mut self, overlay: Overlay) -> Handled {
        let name = if overlay == Overlay::Changes { "show changes" } else { "show neighbours" };
        let (world, rule) = self.two_state_world(name, 1)?;
        Ok(Outcome::Overlaid(overlay, rule, Box::new(world)))
    }

    pub(super) fn census(&mut self) -> Handled {
        /// More than the period of most objects.
        const AHEAD: u64 = 64;
        let (world, _) = self.two_state_world("census", AHEAD)?;
        census(&world, &self.control)?.map(Outcome::Census).ok_or(Error::BeyondCensus)
    }

    pub(super) fn settle(&mut self, most: Option<u64>) -> Handled {
        let world = self.world().unmarked(&self.control)?;
        if !settle::is_within_reach(&world, &self.control)? {
            return Err(Error::BeyondCensus);
        }
        let most = most.unwrap_or(settle::DEFAULT_MOST);
        let Some(mut settled) = settle::settle(&world, most, &self.control)? else {
            return Ok(Outcome::Unsettled(most));
        };
        if self.world().rule.has_marks() {
            let generations = &settled.world.generation - &world.generation;
            let marked = self.engine.advance(&self.state.world, &generations, &self.control);
            settled.world = marked.complete()?;
        }
        self.arrive(settled.world.clone())?;
        Ok(Outcome::Settled(Box::new(settled)))
    }

    pub(super) fn difference(&mut self, name: &str) -> Result<Box<Difference>, Error> {
        let fetched = self.fetch(name)?;
        let other = self.opened(fetched)?.live(&self.control)?;
        let own = self.world().live(&self.control)?;
        Ok(Box::new(Difference::between(&own, "this world", &other, name, &self.control)?))
    }
}
