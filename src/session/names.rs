//! Variables, expressions and conditions: the session's side of `let`, `for` and `if`.

use num_bigint::{BigInt, BigUint};

use super::error::Error;
use super::outcome::{Outcome, Warning};
use super::{Handled, Session};
use crate::base::limits;
use crate::language::names::{Segment, escaped, joined};
use crate::language::{
    Condition, Expression, Need, Operand, Quantity, ValueError, Values, unquoted,
};

/// The values that a loop iterates over.
pub type Turns = Box<dyn Iterator<Item = String>>;

impl Session {
    pub(super) fn quantity(&self, quantity: Quantity) -> BigUint {
        let world = self.world();
        match quantity {
            Quantity::Generation => world.generation.clone(),
            Quantity::Population => world.population(),
            Quantity::Count(colour) => world.count(colour),
        }
    }

    fn value_of(&self, expression: &Expression) -> Result<BigInt, ValueError> {
        expression.value(|operand| match operand {
            Operand::Quantity(quantity) => Ok(self.quantity(*quantity).into()),
            Operand::Name(name) => {
                let value =
                    self.names.get(name).ok_or_else(|| ValueError::Undefined(name.clone()))?;
                let not_a_number =
                    |_| ValueError::NotANumber { name: name.clone(), value: value.into() };
                value.parse().map_err(not_a_number)
            }
        })
    }

    pub(super) fn assign(&mut self, name: String, expression: &Expression) -> Handled {
        let value = self.value_of(expression)?;
        self.define(&name, value.to_string())?;
        Ok(Outcome::Assigned { name, value }.into())
    }

    pub fn define(&mut self, name: &str, value: String) -> Result<(), Error> {
        self.memory.afford_names(self.names.bytes() + value.len())?;
        Ok(self.names.set(name, value)?)
    }

    pub fn holds(&mut self, condition: Condition) -> Result<bool, Error> {
        self.share_memory();
        self.carry(Need::Cells)?;
        Ok(self.expect(condition.expectation)?.is_ok() != condition.is_negated)
    }

    /// Evaluates a loop's values before it starts. Warns if a constant range is empty.
    pub fn turns(&mut self, values: &Values) -> Result<(Turns, Option<Warning>), Error> {
        match values {
            Values::Range(from, to) => {
                if from.reads_world() || to.reads_world() {
                    self.carry(Need::Cells)?;
                }
                let first = self.value_of(from)?;
                let last = self.value_of(to)?;
                if &last - &first >= limits::RANGE.into() {
                    return Err(ValueError::RangeTooLong.into());
                }
                let is_typo = first > last && from.is_constant() && to.is_constant();
                let numbers = std::iter::successors(Some(first), |number| Some(number + 1));
                let numbers = numbers.take_while(move |number| *number <= last);
                let turns = Box::new(numbers.map(|number| number.to_string()));
                Ok((turns, is_typo.then_some(Warning::EmptyRange)))
            }
            Values::Words(words) => {
                let mut turns = Vec::new();
                let mut budget = 0;
                for word in words {
                    let found = self.expanded(word)?;
                    budget +=
                        found.iter().map(|value| value.len() + size_of::<String>()).sum::<usize>();
                    self.control.afford(budget as u64)?;
                    turns.extend(found);
                }
                Ok((Box::new(turns.into_iter()), None))
            }
        }
    }

    /// Substitutes variables in `word`, then expands it if it is a glob. Wildcards count only if
    /// they were typed unquoted, not if they come from a variable.
    fn expanded(&mut self, word: &str) -> Result<Vec<String>, Error> {
        let segments = self.names.segments(word)?;
        if segments.len() > limits::VALUE_BYTES {
            return Err(ValueError::ValueTooLong.into());
        }
        let is_wild = |segment: &Segment<'_>| matches!(segment, Segment::Typed(typed) if typed.contains(['*', '?', '[']));
        if word.starts_with(['"', '\'']) || !segments.iter().any(is_wild) {
            return Ok(vec![unquoted(&joined(&segments, escaped))]);
        }
        let glob = unquoted(&joined(&segments, |value| escaped(&glob::Pattern::escape(value))));
        match self.files.glob(&glob).map_err(|error| Error::unreadable(&glob, error))? {
            Some(paths) if !paths.is_empty() => Ok(paths),
            _ => Err(Error::NoMatch(glob)),
        }
    }
}
