//! Commands that ask about the world.

use super::error::Error;
use super::outcome::Outcome;
use super::{Handled, Session};
use crate::analysis::{Difference, Surroundings, settle};
use crate::language::Expectation;
use crate::model::geometry::Point;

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
                let holds = self.phases_of(&name)?.is_all_of(self.world(), &self.control)?;
                (!holds).then_some(Error::NotTheObject(name))
            }
            Expectation::Cell(point, expected) => {
                world.check_on_field(&point)?;
                let found = world.pattern.state(&point);
                (found != expected).then(|| {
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
        let rule = self.two_state_rule("why")?;
        let table = rule.table_at(&self.world().generation);
        Ok(Outcome::Why(Box::new(Surroundings::of(self.world(), rule, table, point))))
    }

    pub(super) fn settle(&mut self, most: Option<u64>) -> Handled {
        if !settle::is_within_reach(self.world(), &self.control)? {
            return Err(Error::BeyondCensus);
        }
        let most = most.unwrap_or(settle::DEFAULT_MOST);
        let Some(settled) = settle::settle(self.world(), most, &self.control)? else {
            return Ok(Outcome::Unsettled(most));
        };
        self.arrive(settled.world.clone())?;
        Ok(Outcome::Settled(Box::new(settled)))
    }

    pub(super) fn difference(&mut self, name: &str) -> Result<Box<Difference>, Error> {
        let fetched = self.fetch(name)?;
        let other = self.opened(fetched)?;
        Ok(Box::new(Difference::between(self.world(), "this world", &other, name, &self.control)?))
    }
}
