//! The conditions of `expect`, `if` and `while`.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, eof, fail, opt, peek, verify};
use nom::multi::many0;
use nom::sequence::{preceded, terminated};

use super::command::{Comparand, Comparison, Condition, Expectation, Test};
use super::expression::{Quantity, operand};
use super::grammar::cell;
use super::tokens::*;

pub fn condition(input: &str) -> Parsed<'_, Condition> {
    let all = || (test, many0(after("and", test))).map(first_and_rest);
    (all(), many0(after("or", all()))).map(first_and_rest).map(Condition).parse(input)
}

fn first_and_rest<T>((first, rest): (T, Vec<T>)) -> Vec<T> {
    [first].into_iter().chain(rest).collect()
}

fn test(input: &str) -> Parsed<'_, Test> {
    let test =
        |(not, expectation): (Option<()>, _)| Test { is_negated: not.is_some(), expectation };
    (opt(keyword("not")), expectation).map(test).parse(input)
}

/// An `and` or an `or` before another test. One that is part of a name, as in `fore and back`, is not.
fn joint(input: &str) -> Parsed<'_, ()> {
    let is_first = |word: &str| {
        Quantity::named(word).is_some()
            || ["not", "cell", "same", "object", "contains"]
                .iter()
                .any(|first| first.eq_ignore_ascii_case(word))
    };
    let start = alt((
        verify(word, is_first).map(drop),
        blank_then(key).map(drop),
        (operand, comparison).map(drop),
    ));
    preceded(alt((keyword("and"), keyword("or"))), start).parse(input)
}

fn blank_then<'a, T>(mut parser: impl Token<'a, T>) -> impl Token<'a, T> {
    move |input: &'a str| parser.parse(input.trim_start())
}

fn test_end(input: &str) -> Parsed<'_, ()> {
    peek(alt((blank_then(eof).map(drop), keyword("and"), keyword("or")))).parse(input)
}

fn expectation(input: &str) -> Parsed<'_, Expectation> {
    let sign = || opt(comparison).map(|sign| sign.unwrap_or(Comparison::Equal));
    let of_world = || peek(verify(word, |word: &str| Quantity::named(word).is_some()));
    let expectation = alt((
        after("object", name(joint)).map(Expectation::Object),
        after("cell", (point, cell)).map(|(point, cell)| Expectation::Cell(point, cell)),
        after("same", name(joint)).map(Expectation::Same),
        after("contains", (name(alt((joint, point.map(drop)))), opt(point)))
            .map(|(name, point)| Expectation::Contains(name, point)),
        terminated((choice("", Quantity::NAMES), sign(), count), test_end)
            .map(|(quantity, comparison, value)| Expectation::Number(quantity, comparison, value)),
        preceded(of_world(), (operand, sign(), cut(expect("a number", operand)))).map(
            |(left, comparison, right)| {
                Expectation::Compare(
                    left,
                    comparison,
                    Comparand { word: right.as_typed.clone(), sum: Some(right) },
                )
            },
        ),
        terminated(blank_then(key), test_end).map(|key| Expectation::Truth(key.into())),
        (operand, comparison, cut(comparand))
            .map(|(left, comparison, right)| Expectation::Compare(left, comparison, right)),
        preceded(
            alt((coordinate.map(drop), key.map(drop))),
            cut(expect("a sign such as `=` or `<`", fail())),
        ),
    ));
    expect("`gen`, `pop`, `white`, `black`, `cell`, `object`, `same`, `contains`, `last.KEY` or a comparison", expectation).parse(input)
}

fn comparand(input: &str) -> Parsed<'_, Comparand> {
    let sum = terminated(operand, test_end)
        .map(|sum| Comparand { word: sum.as_typed.clone(), sum: Some(sum) });
    let empty = verify(field, str::is_empty);
    let word = alt((empty, name(joint))).map(|word| Comparand { word, sum: None });
    // What starts like a sum, such as `c/4` or `2x2`, may turn out to be a word.
    match opt(sum).parse(input) {
        Ok((rest, Some(sum))) => Ok((rest, sum)),
        _ => expect("a number or a word", word).parse(input),
    }
}

fn comparison(input: &str) -> Parsed<'_, Comparison> {
    let signed =
        |(sign, comparison)| Some((input.trim_start().strip_prefix::<&str>(sign)?, comparison));
    Comparison::SIGNS.into_iter().find_map(signed).map_or_else(|| fail().parse(input), Ok)
}
