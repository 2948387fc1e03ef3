//! Whole-number arithmetic, for `let`, the ends of a range, and a sum in brackets.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, one_of};
use nom::combinator::{consumed, cut, opt};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::tokens::{Parsed, SyntaxErrorKind, expect, fatal, plain_number, reference};
use crate::base::limits;
use crate::base::words::{LONGEST_PHRASE, LONGEST_WORD, abridged};
use crate::model::cell::Colour;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ValueError {
    #[error("nothing is called `{0}`")]
    Undefined(String),
    #[error("`{name}` is `{}`, which is not a whole number", abridged(.value, LONGEST_WORD))]
    NotANumber { name: String, value: String },
    /// The key that was asked for, and those that there are in its place.
    #[error("there is no `{}`", abridged(.0, LONGEST_PHRASE))]
    NoSuchKey(String, Vec<String>),
    #[error("there is no `last` yet, since no command has run")]
    NoLast,
    #[error("`{}` is not a number, so it can be compared only with `=` or `!=`", abridged(.0, LONGEST_WORD))]
    Unordered(String),
    #[error("a step must not be 0")]
    ZeroStep,
    #[error("this divides by zero")]
    DivisionByZero,
    #[error("a power must not be negative, since all numbers are whole")]
    NegativePower,
    #[error("the result is too large: the limit is 2^{}", limits::NUMBER_BITS)]
    TooLarge,
    #[error("a range may have up to {} numbers", limits::RANGE)]
    RangeTooLong,
    #[error("a value may have up to {} bytes", limits::VALUE_BYTES)]
    ValueTooLong,
    #[error("there may be up to {} names", limits::NAMES)]
    TooManyNames,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Generation,
    Population,
    Count(Colour),
}

impl Quantity {
    pub const NAMES: &[(&str, Self)] = &[
        ("gen", Self::Generation),
        ("generation", Self::Generation),
        ("pop", Self::Population),
        ("population", Self::Population),
        ("white", Self::Count(Colour::White)),
        ("black", Self::Count(Colour::Black)),
    ];

    pub fn named(word: &str) -> Option<Self> {
        let found = Self::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|&(_, quantity)| quantity)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    /// The terms in postfix order, so that a long sum does not make a deep tree.
    terms: Vec<Term>,
    pub as_typed: String,
}

#[derive(Clone, Debug, PartialEq)]
enum Term {
    Number(BigInt),
    Value(Operand),
    /// One of `+-*/%^`.
    Operator(char),
}

/// A value that the session must look up: a variable, a key of `last`, or a quantity such as the population.
#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    Name(String),
    Quantity(Quantity),
}

impl Expression {
    /// Whether the expression uses no variables and no quantities.
    pub fn is_constant(&self) -> bool {
        !self.terms.iter().any(|term| matches!(term, Term::Value(_)))
    }

    /// The variable or the key, if that is all that there is.
    pub fn as_name(&self) -> Option<&str> {
        if let [Term::Value(Operand::Name(name))] = &self.terms[..] { Some(name) } else { None }
    }

    pub fn reads_world(&self) -> bool {
        self.terms.iter().any(|term| matches!(term, Term::Value(Operand::Quantity(_))))
    }

    pub fn value(
        &self,
        look_up: impl Fn(&Operand) -> Result<BigInt, ValueError>,
    ) -> Result<BigInt, ValueError> {
        let mut stack = Vec::new();
        for term in &self.terms {
            let value = match term {
                Term::Number(number) => number.clone(),
                Term::Value(operand) => look_up(operand)?,
                Term::Operator(operator) => {
                    let right = stack.pop().unwrap_or_default();
                    apply(*operator, stack.pop().unwrap_or_default(), right)?
                }
            };
            if !limits::allows(value.magnitude()) {
                return Err(ValueError::TooLarge);
            }
            stack.push(value);
        }
        Ok(stack.pop().unwrap_or_default())
    }
}

fn apply(operator: char, left: BigInt, right: BigInt) -> Result<BigInt, ValueError> {
    Ok(match operator {
        '+' => left + right,
        '-' => left - right,
        '*' => left * right,
        '/' | '%' if right.is_zero() => return Err(ValueError::DivisionByZero),
        // Floor division keeps `x % 4` between 0 and 3 even when `x` is negative.
        '/' => left.div_floor(&right),
        '%' => left.mod_floor(&right),
        _ => power(left, &right)?,
    })
}

/// The size is checked before anything large is computed.
fn power(base: BigInt, exponent: &BigInt) -> Result<BigInt, ValueError> {
    if exponent.is_negative() {
        return Err(ValueError::NegativePower);
    }
    if base.abs() <= BigInt::one() && !exponent.is_zero() {
        return Ok(if exponent.is_even() { base.abs() } else { base });
    }
    let fits = |n: &u32| base.bits().saturating_sub(1) * u64::from(*n) <= limits::NUMBER_BITS;
    exponent.to_u32().filter(fits).map(|n| base.pow(n)).ok_or(ValueError::TooLarge)
}

pub fn expression(input: &str) -> Parsed<'_, Expression> {
    let (rest, (text, terms)) = consumed(|input| sum(input, 0)).parse(input)?;
    Ok((rest, Expression { terms, as_typed: text.trim().into() }))
}

/// A number, a name or a sum in brackets, with or without a sign or a power.
pub fn operand(input: &str) -> Parsed<'_, Expression> {
    let (rest, (text, terms)) = consumed(|input| signed(input, 0)).parse(input)?;
    Ok((rest, Expression { terms, as_typed: text.trim().into() }))
}

/// A sum in brackets, and nothing after them.
pub fn bracketed(input: &str) -> Parsed<'_, Expression> {
    (char('('), expression, char(')')).map(|(_, sum, _)| sum).parse(input)
}

type Terms<'a> = Parsed<'a, Vec<Term>>;

fn sum(input: &str, depth: usize) -> Terms<'_> {
    chain(input, "+-", |input| chain(input, "*/%", |input| signed(input, depth)))
}

/// Parses operands joined by any of `operators`, which are left-associative.
fn chain<'a>(
    input: &'a str,
    operators: &'static str,
    operand: impl Fn(&'a str) -> Terms<'a>,
) -> Terms<'a> {
    let (mut rest, mut terms) = operand(input)?;
    while let (after, Some(operator)) = opt(one_of(operators)).parse(rest.trim_start())? {
        let right;
        (rest, right) = cut(&operand).parse(after)?;
        terms.extend(right);
        terms.push(Term::Operator(operator));
    }
    Ok((rest, terms))
}

/// Parses signs and powers. `^` is right-associative and binds more tightly than a sign.
fn signed(input: &str, depth: usize) -> Terms<'_> {
    if depth > limits::NESTING {
        return fatal(input, SyntaxErrorKind::TooDeep);
    }
    let deeper = |input| signed(input, depth + 1);
    let (rest, left, operator) = match opt(one_of("+-")).parse(input.trim_start())? {
        (rest, Some(sign)) => (rest, vec![Term::Number(BigInt::ZERO)], sign),
        (rest, None) => {
            let (rest, base) = atom(rest, depth)?;
            let Some(rest) = rest.trim_start().strip_prefix('^') else { return Ok((rest, base)) };
            (rest, base, '^')
        }
    };
    let (rest, right) = cut(deeper).parse(rest)?;
    Ok((rest, [left, right, vec![Term::Operator(operator)]].concat()))
}

fn atom(input: &str, depth: usize) -> Terms<'_> {
    let operand = |name: &str| match Quantity::named(name) {
        Some(quantity) => Operand::Quantity(quantity),
        None => Operand::Name(name.into()),
    };
    let inner = (|input| sum(input, depth + 1), expect("`)`", char(')')));
    let atom = alt((
        plain_number.map(|number| vec![Term::Number(number.into())]),
        reference.map(|name| vec![Term::Value(operand(name))]),
        (char('('), cut(inner)).map(|(_, (terms, _))| terms),
    ));
    expect("a number, a name or `(`", atom).parse(input)
}
