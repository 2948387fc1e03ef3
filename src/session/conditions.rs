//! Tests the conditions of `expect`, `if` and `while`.

use num_bigint::BigInt;

use super::error::Error;
use super::outcome::{Outcome, Remarks, Reply, Warning};
use super::{Handled, Session};
use crate::analysis::find::Occurrence;
use crate::base::words::decimal;
use crate::language::{
    Comparand, Comparison, Condition, Expectation, Expression, LAST, Need, Test, ValueError,
};
use crate::model::cell::State;

impl Session {
    pub fn holds(&mut self, condition: Condition) -> Result<bool, Error> {
        self.share_memory();
        self.carry(Need::Cells)?;
        Ok(self.expect(condition)?.is_ok())
    }

    /// The inner error says why the condition is false; the outer, why it could not be tested. No
    /// more is tested than is needed, so an earlier test can guard a later one.
    pub(super) fn expect(&mut self, condition: Condition) -> Result<Handled, Error> {
        let whole = (condition.0.len() > 1).then(|| condition.to_string());
        let mut result = Ok(Outcome::Done.into());
        for tests in condition.0 {
            for Test { is_negated, expectation } in tests {
                let spelt = is_negated.then(|| format!("not {expectation}"));
                result = match (self.test(expectation)?, spelt) {
                    (Ok(_), Some(spelt)) => Err(Error::False(spelt)),
                    (Err(_), Some(_)) => Ok(Outcome::Done.into()),
                    (result, None) => result,
                };
                if result.is_err() {
                    break;
                }
            }
            if result.is_ok() {
                break;
            }
        }
        Ok(result.map_err(|error| whole.map_or(error, Error::False)))
    }

    fn test(&mut self, expectation: Expectation) -> Result<Handled, Error> {
        let world = self.world();
        let mut remarks = Remarks::default();
        let failure = match expectation {
            Expectation::Compare(left, comparison, right) => {
                let (holds, found) = self.compare(&left, comparison, &right)?;
                (!holds).then_some(Error::Untrue {
                    left: left.as_typed,
                    comparison,
                    right: right.word,
                    found,
                })
            }
            Expectation::Truth(key) => match self.names.value(&key)? {
                found @ ("false" | "null") => Some(Error::Untrue {
                    left: key.clone(),
                    comparison: Comparison::Equal,
                    right: "true".into(),
                    found: found.into(),
                }),
                _ => None,
            },
            Expectation::Contains(name, point) => {
                let phases;
                (phases, remarks) = self.phases_of(&name)?;
                let found = phases.find_in(&self.world().live(&self.control)?, &self.control)?;
                let is_there =
                    |found: &Occurrence| point.as_ref().is_none_or(|point| found.corner == *point);
                (!found.iter().any(is_there))
                    .then(|| Error::NotContained(name, point.map(Box::new)))
            }
            Expectation::Number(quantity, comparison, expected) => {
                let found = self.quantity(quantity);
                let holds = comparison.holds(found.cmp(&expected));
                (!holds).then_some(Error::WrongNumber { quantity, comparison, expected, found })
            }
            Expectation::Object(name) => {
                let phases;
                (phases, remarks) = self.phases_of(&name)?;
                let holds = phases.is_all_of(&self.world().live(&self.control)?, &self.control)?;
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
                let difference;
                (difference, remarks) = self.difference(&name)?;
                // A warning about the file may explain the difference.
                let doubts =
                    remarks.warnings.iter().filter_map(Warning::of_file).cloned().collect();
                (!difference.is_none()).then_some(Error::NotSame { difference, doubts })
            }
        };
        Ok(failure.map_or_else(|| Ok(Reply::from(Outcome::Done).after(remarks)), Err))
    }

    /// Whether the comparison holds, and the value of its left side.
    fn compare(
        &self,
        left: &Expression,
        comparison: Comparison,
        right: &Comparand,
    ) -> Result<(bool, String), ValueError> {
        let found = self.word_of(left)?;
        let is_ordered = !matches!(comparison, Comparison::Equal | Comparison::Unequal);
        // Beside a word, `gun` is a word too, even if there is a variable of that name.
        let is_value = |name: &str| {
            name.starts_with(LAST)
                || decimal(&found).is_some()
                    && (is_ordered || self.names.get(name).is_some() || left.as_name().is_none())
        };
        let expected = match &right.sum {
            Some(sum)
                if sum.as_name().is_none_or(is_value)
                    && (decimal(&found).is_some() || sum.as_name().is_some() || is_ordered) =>
            {
                self.word_of(sum)?
            }
            _ => right.word.clone(),
        };
        let whole = |word: &str| word.parse::<BigInt>().ok();
        let ordering =
            match (whole(&found).zip(whole(&expected)), decimal(&found), decimal(&expected)) {
                (Some((left, right)), ..) => left.cmp(&right),
                (None, Some(left), Some(right)) => left.total_cmp(&right),
                (None, None, _) if is_ordered => return Err(ValueError::Unordered(found)),
                (None, Some(_), None) if is_ordered => return Err(ValueError::Unordered(expected)),
                _ => found.cmp(&expected),
            };
        Ok((comparison.holds(ordering), found))
    }
}
