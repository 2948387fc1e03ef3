//! The words, numbers and paths of the language, as nom parsers. Each skips the blanks before it.

use std::ops::{Range, RangeInclusive};

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while1};
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{cut, not, opt, recognize, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::{many0_count, many1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{Err, IResult, Parser};
use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};

use crate::base::limits;
use crate::model::geometry::{Point, Size};
use crate::model::random::Density;
use crate::model::rule::RuleError;
use crate::model::topology::GridError;

#[derive(Clone, Debug, PartialEq)]
pub enum SyntaxErrorKind {
    UnknownCommand,
    Unexpected,
    Expected(&'static str),
    TooLarge,
    OutOfRange(&'static str, RangeInclusive<u64>),
    UnclosedQuote,
    TooDeep,
    Rule(RuleError),
    Grid(GridError),
}

/// A parse error, and the input that was left when it occurred.
#[derive(Debug)]
pub struct GrammarError<'a> {
    pub rest: &'a str,
    pub kind: SyntaxErrorKind,
}

impl<'a> ParseError<&'a str> for GrammarError<'a> {
    fn from_error_kind(rest: &'a str, _: ErrorKind) -> Self {
        Self { rest, kind: SyntaxErrorKind::Unexpected }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub type Parsed<'a, T> = IResult<&'a str, T, GrammarError<'a>>;

/// Any parser of the language.
pub trait Token<'a, T>: Parser<&'a str, Output = T, Error = GrammarError<'a>> {}
impl<'a, T, P: Parser<&'a str, Output = T, Error = GrammarError<'a>>> Token<'a, T> for P {}

/// An error that stops the parser from trying any other alternative.
pub fn fatal<T>(rest: &str, kind: SyntaxErrorKind) -> Parsed<'_, T> {
    Err(Err::Failure(GrammarError { rest, kind }))
}

/// Runs `parser`, which must consume all the input.
pub fn whole<'a, T>(mut parser: impl Token<'a, T>, input: &'a str) -> Result<T, GrammarError<'a>> {
    match parser.parse(input) {
        Ok((rest, value)) if rest.trim().is_empty() => Ok(value),
        Ok((rest, _)) => Err(GrammarError { rest, kind: SyntaxErrorKind::Unexpected }),
        Err(Err::Error(error) | Err::Failure(error)) => Err(error),
        Err(Err::Incomplete(_)) => {
            Err(GrammarError { rest: "", kind: SyntaxErrorKind::Unexpected })
        }
    }
}

/// Says what was wanted if `parser` does not match.
pub fn expect<'a, T>(what: &'static str, mut parser: impl Token<'a, T>) -> impl Token<'a, T> {
    move |input: &'a str| match parser.parse(input.trim_start()) {
        Err(Err::Error(_)) => {
            Err(Err::Error(GrammarError { rest: input, kind: SyntaxErrorKind::Expected(what) }))
        }
        other => other,
    }
}

/// Runs `parser`, or returns `None` at the end of the command.
pub fn unless_ended<'a, T>(mut parser: impl Token<'a, T>) -> impl Token<'a, Option<T>> {
    move |input: &'a str| match input.trim() {
        "" => Ok(("", None)),
        _ => parser.parse(input).map(|(rest, value)| (rest, Some(value))),
    }
}

pub fn first_word(text: &str) -> &str {
    text.split(char::is_whitespace).next().unwrap_or_default()
}

pub fn word(input: &str) -> Parsed<'_, &str> {
    take_while1(|c: char| !c.is_whitespace()).parse(input.trim_start())
}

/// One of several words, in any case.
pub fn choice<'a, T: Clone>(
    what: &'static str,
    options: &'static [(&'static str, T)],
) -> impl Token<'a, T> {
    let lookup = |word: &str| options.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    expect(what, word.map_opt(move |word| lookup(word).map(|(_, value)| value.clone())))
}

pub fn keyword<'a>(name: &'static str) -> impl Token<'a, ()> {
    word.map_opt(move |word| name.eq_ignore_ascii_case(word).then_some(()))
}

/// A keyword, after which `value` must follow.
pub fn after<'a, T>(name: &'static str, value: impl Token<'a, T>) -> impl Token<'a, T> {
    preceded(keyword(name), cut(value))
}

fn digits(input: &str) -> Parsed<'_, &str> {
    recognize((digit1, take_while(|c: char| c.is_ascii_digit() || c == '_'))).parse(input)
}

/// `1000`, `1_000`, `1e6` or `2^40`. The size is checked before anything large is computed.
fn magnitude(input: &str) -> Parsed<'_, BigUint> {
    let (rest, (base, power)) = (digits, opt((one_of("^eE"), digits))).parse(input)?;
    let value = |digits: &str| {
        let digits = digits.trim_start_matches(['0', '_']);
        let fits = digits.len() <= limits::NUMBER_BITS as usize;
        fits.then(|| BigUint::parse_bytes(digits.as_bytes(), 10).unwrap_or_default())
    };
    let raised = |base: BigUint, exponent: &str| {
        let exponent = value(exponent)?.to_u32()?;
        (base.bits().saturating_sub(1) * u64::from(exponent) <= limits::NUMBER_BITS)
            .then(|| base.pow(exponent))
    };
    let number = value(base).and_then(|base| match power {
        None => Some(base),
        Some(('^', exponent)) => raised(base, exponent),
        Some((_, exponent)) => Some(base * raised(10u8.into(), exponent)?),
    });
    match number.filter(limits::allows) {
        Some(number) => Ok((rest, number)),
        None => fatal(input, SyntaxErrorKind::TooLarge),
    }
}

/// `1000`, `1_000` or `1e6`, for use in expressions, where `^` is an operator.
pub fn plain_number(input: &str) -> Parsed<'_, BigUint> {
    let (rest, text) = recognize((digits, opt((one_of("eE"), digits)))).parse(input)?;
    match magnitude(text) {
        Ok((_, number)) => Ok((rest, number)),
        Err(_) => fatal(input, SyntaxErrorKind::TooLarge),
    }
}

fn number_end(input: &str) -> Parsed<'_, ()> {
    not(satisfy(|c| !c.is_whitespace() && c != ',')).parse(input)
}

pub fn count(input: &str) -> Parsed<'_, BigUint> {
    let end = not(satisfy(|c| !c.is_whitespace()));
    expect("a count such as 10, 1e6 or 2^40", terminated(magnitude, end)).parse(input)
}

fn within<'a>(
    what: &'static str,
    range: RangeInclusive<u64>,
    mut number: impl Token<'a, BigUint>,
) -> impl Token<'a, u64> {
    move |input: &'a str| {
        let (rest, number) = number.parse(input)?;
        match number.to_u64().filter(|number| range.contains(number)) {
            Some(number) => Ok((rest, number)),
            None => fatal(input, SyntaxErrorKind::OutOfRange(what, range.clone())),
        }
    }
}

/// `number`, which must not be 0.
pub fn positive<'a>(mut number: impl Token<'a, BigUint>) -> impl Token<'a, BigUint> {
    move |input: &'a str| match number.parse(input)? {
        (_, number) if number.is_zero() => {
            fatal(input, SyntaxErrorKind::Expected("a number from 1 up"))
        }
        parsed => Ok(parsed),
    }
}

/// A count that must lie in `range`.
pub fn bounded<'a>(what: &'static str, range: RangeInclusive<u64>) -> impl Token<'a, u64> {
    within(what, range, expect(what, count))
}

pub fn seed(input: &str) -> Parsed<'_, u64> {
    after("seed", bounded("a seed", 0..=u64::MAX)).parse(input)
}

pub fn coordinate(input: &str) -> Parsed<'_, BigInt> {
    let signed = |(sign, size): (_, BigUint)| {
        if sign == Some('-') { -BigInt::from(size) } else { size.into() }
    };
    terminated((opt(one_of("+-")), magnitude), number_end).map(signed).parse(input)
}

fn comma(input: &str) -> Parsed<'_, ()> {
    opt(char(',')).map(drop).parse(input.trim_start())
}

/// `3 4` or `3,4`.
pub fn point(input: &str) -> Parsed<'_, Point> {
    let x = expect("a point: X Y", coordinate);
    let y = cut(expect("a Y after the X", coordinate));
    (x, comma, y).map(|(x, (), y)| Point { x, y }).parse(input)
}

pub fn points(input: &str) -> Parsed<'_, Vec<Point>> {
    many1(terminated(point, comma)).parse(input)
}

/// `20`, `20 7` or `20x7`, each side read by `side`.
pub fn sides<'a, T: Clone>(side: fn(&'a str) -> Parsed<'a, T>) -> impl Token<'a, (T, T)> {
    let separator = |input: &'a str| one_of("xX×,").parse(input.trim_start());
    (side, opt(alt((preceded(separator, cut(side)), side))))
        .map(|(width, height): (T, Option<T>)| (width.clone(), height.unwrap_or(width)))
}

pub fn length(input: &str) -> Parsed<'_, BigUint> {
    let end = not(satisfy(|c| !c.is_whitespace() && !"xX×,".contains(c)));
    expect("a size such as 20 or 20x7", terminated(magnitude, end)).parse(input)
}

pub fn size(input: &str) -> Parsed<'_, Size> {
    let side = |input| within("a side", 1..=limits::FIELD_SIDE.into(), length).parse(input);
    sides(side)
        .map(|(width, height)| Size { width: width as u32, height: height as u32 })
        .parse(input)
}

/// `35%`, `12.5%`, or a whole number without the sign.
pub fn density(input: &str) -> Parsed<'_, Density> {
    let number = recognize((digit1, opt((char('.'), digit1))));
    let sign = (take_while(char::is_whitespace), char('%'));
    let (rest, (text, sign)) =
        terminated((number, opt(sign)), number_end).parse(input.trim_start())?;
    if sign.is_none() && text.contains('.') {
        // `0.5` is more likely to mean a half than half a percent.
        return fatal(input, SyntaxErrorKind::Expected("a percentage with its sign, such as 50%"));
    }
    match text.parse::<f64>() {
        Ok(percent) if percent <= 100.0 => Ok((rest, Density((percent * 100.0).round() as u16))),
        _ => fatal(input, SyntaxErrorKind::OutOfRange("a percentage", 0..=100)),
    }
}

/// Reads one word, removing its quotes and escapes. Returns `None` if a quote is unclosed.
///
/// A quote counts only at the start of a word, so `don't` needs no escape. A backslash before a
/// letter or digit is kept, so Windows paths need no escapes either.
fn unquote(text: &str, ends: impl Fn(char) -> bool) -> Option<(String, &str)> {
    let mut quote = text.chars().next().filter(|c| "\"'".contains(*c));
    let mut chars = text.char_indices().skip(usize::from(quote.is_some())).peekable();
    let mut word = String::new();
    while let Some((at, c)) = chars.next() {
        match c {
            _ if Some(c) == quote => quote = None,
            '\\' if quote != Some('\'') => {
                word.push(chars.next_if(|(_, c)| !c.is_alphanumeric()).map_or(c, |(_, c)| c))
            }
            _ if quote.is_none() && ends(c) => return Some((word, &text[at..])),
            _ => word.push(c),
        }
    }
    quote.is_none().then_some((word, &text[text.len()..]))
}

/// `text` as one word that [`path`] reads back.
pub fn quoted(text: &str) -> String {
    if !text.is_empty() && !text.contains(|c: char| c.is_whitespace() || "\"'\\;#$".contains(c)) {
        return text.into();
    }
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('$', "\\$"))
}

/// Removes the quotes and escapes from one word.
pub fn unquoted(word: &str) -> String {
    unquote(word, |_| false).map_or_else(|| word.into(), |(word, _)| word)
}

pub fn is_one_quoted_word(text: &str) -> bool {
    text.starts_with(['"', '\'']) && matches!(unquote(text, char::is_whitespace), Some((_, "")))
}

/// One word without its quotes. It is empty if it is `""`.
pub fn field(input: &str) -> Parsed<'_, String> {
    word(input)?;
    match unquote(input.trim_start(), char::is_whitespace) {
        None => fatal(input, SyntaxErrorKind::UnclosedQuote),
        Some((word, rest)) => Ok((rest, word)),
    }
}

pub fn path(input: &str) -> Parsed<'_, String> {
    expect("a path", verify(field, |word: &str| !word.is_empty())).parse(input)
}

/// A path or a pattern's name. It may be several words, and ends where `stop` matches.
pub fn name<'a, T>(mut stop: impl Token<'a, T>) -> impl Token<'a, String> {
    move |input: &'a str| {
        let (mut rest, mut name) = expect("a pattern's name or a path", path).parse(input)?;
        while !rest.trim().is_empty() && matches!(stop.parse(rest), Err(Err::Error(_))) {
            let word;
            (rest, word) = path(rest)?;
            name.extend([" ", &word]);
        }
        Ok((rest, name))
    }
}

/// The rest of the command, without its quotes if it is all one quoted word.
pub fn text(input: &str) -> Parsed<'_, String> {
    let input = input.trim();
    if is_one_quoted_word(input) {
        return Ok(("", unquoted(input)));
    }
    Ok(("", input.replace("\\;", ";").replace("\\#", "#")))
}

pub fn identifier(input: &str) -> Parsed<'_, &str> {
    let rest = take_while(|c: char| c.is_ascii_alphanumeric() || c == '_');
    recognize((satisfy(|c| c.is_ascii_alphabetic()), rest)).parse(input)
}

/// How every key of the latest result begins.
pub const LAST: &str = "last.";

/// `last.period`, `last.bounds.2` or `last.found.$n.x`.
pub fn key(input: &str) -> Parsed<'_, &str> {
    let part = || alt((identifier, digit1, recognize((char('$'), identifier))));
    recognize((tag(LAST), part(), many0_count((char('.'), part())))).parse(input)
}

/// `x`, `$x`, `${x}`, `last.KEY` or `${last.KEY}`.
pub fn reference(input: &str) -> Parsed<'_, &str> {
    let braced = delimited(tag("${"), alt((key, identifier)), char('}'));
    alt((braced, preceded(char('$'), identifier), key, identifier)).parse(input)
}

/// The byte range of each command in a line, split at semicolons, without blanks or any comment.
pub fn split(line: &str) -> Vec<Range<usize>> {
    let ends_word = |c: char| c.is_whitespace() || c == ';' || c == '#';
    let mut commands = Vec::new();
    let mut command = None::<Range<usize>>;
    let mut rest = line.trim_start();
    let mut quotes_close = true;
    while !rest.is_empty() {
        let start = line.len() - rest.len();
        let so_far = command.clone().map_or("", |command| &line[command]);
        if rest.starts_with('#') && !wants_symbols(so_far) {
            break;
        }
        rest = rest.trim_start_matches('#');
        if let Some(after) = line[start..].strip_prefix(';') {
            commands.extend(command.take());
            rest = after;
        } else {
            // An unclosed quote is left for the command to reject or print.
            let word = quotes_close.then(|| unquote(rest, ends_word)).flatten();
            quotes_close = word.is_some();
            rest =
                word.map_or_else(|| rest.trim_start_matches(|c| !ends_word(c)), |(_, rest)| rest);
            command = Some(command.map_or(start, |command| command.start)..line.len() - rest.len());
        }
        rest = rest.trim_start();
    }
    commands.extend(command);
    commands
}

/// After `load PATH live`, a `#` is a cell symbol and does not start a comment.
fn wants_symbols(command: &str) -> bool {
    let last_word = command.rsplit(char::is_whitespace).next().unwrap_or_default();
    first_word(command).eq_ignore_ascii_case("load") && last_word.eq_ignore_ascii_case("live")
}

/// Parses options in any order, each given as `parser => |value| effect`. Yields the rest.
macro_rules! options {
    ($input:ident, $($parser:expr => |$value:pat_param| $effect:expr,)*) => {{
        let mut rest = $input;
        loop {
            $(if let (after, Some($value)) = nom::combinator::opt($parser).parse(rest)? {
                $effect;
                rest = after;
                continue;
            })*
            break rest;
        }
    }};
}
pub(super) use options;
