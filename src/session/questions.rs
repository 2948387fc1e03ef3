//! Commands that ask about the world.

use std::io::{BufWriter, Write};

use num_bigint::BigUint;

use super::{Handled, Session};
use crate::analysis::{Difference, Sample, Stepper, settle};
use crate::command::{Expectation, Quantity};
use crate::error::Error;
use crate::format::WriteError;
use crate::limits;
use crate::outcome::Outcome;

impl Session {
    pub(super) fn expect(&mut self, expectation: Expectation) -> Handled {
        let world = self.world();
        let failure = match expectation {
            Expectation::Number(quantity, expected) => {
                let found = match quantity {
                    Quantity::Generation => world.generation.clone(),
                    Quantity::Population => world.population(),
                    Quantity::Count(colour) => world.count(colour),
                };
                (found != expected).then_some(Error::WrongNumber { quantity, expected, found })
            }
            Expectation::Cell(point, expected) => {
                self.check_on_field(&point)?;
                let found = world.pattern.cell(&point);
                (found != expected).then_some(Error::WrongCell { point, expected, found })
            }
            Expectation::Same(name) => {
                Some(self.difference(&name)?).filter(|d| !d.is_none()).map(Error::NotSame)
            }
        };
        failure.map_or(Ok(Outcome::Done), Err)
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

    pub(super) fn plot(&mut self, generations: &BigUint, path: Option<String>) -> Handled {
        let world = self.world().clone();
        let Some(path) = path else {
            return Ok(Outcome::Trend(Stepper::new(&self.control).trend(&world, generations)?));
        };
        if *generations > limits::PLOT_ROWS.into() {
            return Err(Error::TooManyRows);
        }
        self.write_file(&path, |file, control| {
            let mut file = BufWriter::new(file);
            writeln!(file, "generation,white,black,population")?;
            Stepper::new(control).walk(&world, generations, &1u8.into(), |world| {
                let Sample { generation, white, black } = Sample::of(world);
                writeln!(file, "{generation},{white},{black},{}", &white + &black)
                    .map_err(WriteError::Io)
            })?;
            Ok(file.flush()?)
        })?;
        Ok(Outcome::TrendSaved { path, rows: generations + 1u8 })
    }

    pub(super) fn difference(&mut self, name: &str) -> Result<Box<Difference>, Error> {
        let fetched = self.fetch(name)?;
        let other = self.opened(fetched)?;
        Ok(Box::new(Difference::between(self.world(), &other, name, &self.control)?))
    }
}
