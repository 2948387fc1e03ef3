//! Variables and expressions: the session's side of `let`, `for` and sums in brackets.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::error::Error;
use super::outcome::{Outcome, Warning};
use super::{Handled, Session};
use crate::base::limits;
use crate::language::names::{Segment, escaped, joined, sums_in};
use crate::language::{Expression, Need, Operand, Quantity, ValueError, Values, unquoted};

/// The values that a loop iterates over.
pub struct Turns {
    pub count: u64,
    pub values: Box<dyn Iterator<Item = String>>,
}

impl Session {
    pub(super) fn quantity(&self, quantity: Quantity) -> BigUint {
        let world = self.world();
        match quantity {
            Quantity::Generation => world.generation.clone(),
            Quantity::Population => world.population(),
            Quantity::Count(colour) => world.count(colour),
        }
    }

    pub(super) fn value_of(&self, expression: &Expression) -> Result<BigInt, ValueError> {
        expression.value(|operand| match operand {
            Operand::Quantity(quantity) => Ok(self.quantity(*quantity).into()),
            Operand::Name(name) => {
                let value = self.names.value(name)?;
                let not_a_number =
                    |_| ValueError::NotANumber { name: name.clone(), value: value.into() };
                value.parse().map_err(not_a_number)
            }
        })
    }

    /// A name that stands alone may be a word. Anything else is a whole number.
    pub(super) fn word_of(&self, expression: &Expression) -> Result<String, ValueError> {
        match expression.as_name() {
            Some(name) => self.names.value(name).map(String::from),
            None => self.value_of(expression).map(|number| number.to_string()),
        }
    }

    /// `command` with values in place of its sums and its variables. `None` if it has none.
    pub fn expanded_command(&mut self, command: &str) -> Result<Option<String>, Error> {
        self.carry_names(command);
        let sums = sums_in(command);
        if sums.is_empty() {
            return Ok(self.names.replaced(command)?);
        }
        let mut text = String::new();
        let mut copied = 0;
        for (place, sum) in sums {
            if sum.reads_world() {
                self.carry(Need::Cells)?;
            }
            text += &command[copied..place.start];
            text += &self.value_of(&sum)?.to_string();
            copied = place.end;
            self.control.afford(text.len() as u64)?;
        }
        text += &command[copied..];
        Ok(self.names.replaced(&text)?.or(Some(text)))
    }

    pub(super) fn assign(&mut self, name: String, expression: &Expression) -> Handled {
        let value = self.word_of(expression)?;
        self.define(&name, value.clone())?;
        Ok(Outcome::Assigned { name, value }.into())
    }

    pub fn define(&mut self, name: &str, value: String) -> Result<(), Error> {
        self.memory.afford_names(self.names.bytes() + value.len())?;
        Ok(self.names.set(name, value)?)
    }

    /// Evaluates a loop's values before it starts. Warns if a constant range is empty.
    pub fn turns(&mut self, values: &Values) -> Result<(Turns, Option<Warning>), Error> {
        match values {
            Values::Range { first, last, step } => {
                let parts = || [first, last].into_iter().chain(step);
                if parts().any(Expression::reads_world) {
                    self.carry(Need::Cells)?;
                }
                let [first, last] = [self.value_of(first)?, self.value_of(last)?];
                let step = step.as_ref().map_or(Ok(1.into()), |step| self.value_of(step))?;
                if step.is_zero() {
                    return Err(ValueError::ZeroStep.into());
                }
                let count = ((last - &first).div_floor(&step) + 1u8).max(BigInt::ZERO);
                let count = count
                    .to_u64()
                    .filter(|&count| count <= limits::RANGE)
                    .ok_or(ValueError::RangeTooLong)?;
                let is_typo = count == 0 && parts().all(Expression::is_constant);
                let values =
                    Box::new((0..count).map(move |turn| (&first + &step * turn).to_string()));
                Ok((Turns { count, values }, is_typo.then_some(Warning::EmptyRange)))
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
                Ok((Turns { count: turns.len() as u64, values: Box::new(turns.into_iter()) }, None))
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
