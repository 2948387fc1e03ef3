//! The arguments of each command that has more than one, built from [`super::tokens`].

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, fail, opt};
use num_bigint::BigUint;
use num_traits::Zero;

use super::tokens::*;
use super::{Command, Expectation, Fill, Quantity, Stamp, table};
use crate::cell::{Cell, Colour, Palette};
use crate::format::Format;
use crate::geometry::{Border, Orientation, Rect};
use crate::pattern::Recolouring;
use crate::view::{Style, ViewChange};

type Outcome<'a> = Parsed<'a, Command>;

/// Reads options in any order into `$target`, each as `parser => |value| effect`.
macro_rules! options {
    ($input:ident, $($parser:expr => |$value:pat_param| $effect:expr,)*) => {{
        let mut rest = $input;
        loop {
            $(if let (after, Some($value)) = opt($parser).parse(rest)? {
                $effect;
                rest = after;
                continue;
            })*
            break rest;
        }
    }};
}

pub fn colour(input: &str) -> Parsed<'_, Colour> {
    choice("`white` or `black`", &[("white", Colour::White), ("black", Colour::Black)]).parse(input)
}

fn cell(input: &str) -> Parsed<'_, Cell> {
    expect("`white`, `black` or `dead`", alt((colour.map(Some), keyword("dead").map(|()| None))))
        .parse(input)
}

pub fn turn(input: &str) -> Parsed<'_, Orientation> {
    const TURNS: &[(&str, Orientation)] = &[
        ("90", Orientation::CLOCKWISE),
        ("180", Orientation::HALF_TURN),
        ("270", Orientation::ANTICLOCKWISE),
        ("-90", Orientation::ANTICLOCKWISE),
    ];
    choice("`90`, `180` or `270`", TURNS).parse(input)
}

pub fn mirror(input: &str) -> Parsed<'_, Orientation> {
    choice("`x` or `y`", &[("x", Orientation::FLIP_X), ("y", Orientation::FLIP_Y)]).parse(input)
}

pub fn count_or_one(input: &str) -> Parsed<'_, BigUint> {
    unless_ended(count).map(|count| count.unwrap_or(1u8.into())).parse(input)
}

/// A name or path that takes the rest of the command.
pub fn whole_name(input: &str) -> Parsed<'_, String> {
    name(fail::<_, (), _>()).parse(input)
}

pub fn save(input: &str) -> Outcome<'_> {
    let format = choice("a format: text, rle, cells, life or macrocell", Format::NAMES);
    let save =
        |(path, format): (String, _)| Command::Save { path: (path != "-").then_some(path), format };
    (path, unless_ended(format)).map(save).parse(input)
}

pub fn set(input: &str) -> Outcome<'_> {
    (cell, points).map(|(cell, points)| Command::Set(cell, points)).parse(input)
}

pub fn toggle(input: &str) -> Outcome<'_> {
    (colour, points).map(|(colour, points)| Command::Toggle(Some(colour), points)).parse(input)
}

pub fn click(input: &str) -> Outcome<'_> {
    points.map(|points| Command::Toggle(None, points)).parse(input)
}

pub fn border(input: &str) -> Outcome<'_> {
    let borders = &[("dead", Some(Border::Dead)), ("wrap", Some(Border::Wrap)), ("open", None)];
    choice("`dead`, `wrap` or `open`", borders).map(Command::Border).parse(input)
}

pub fn rule(input: &str) -> Outcome<'_> {
    match unless_ended(text).parse(input)?.1.map(|spelling| spelling.parse()).transpose() {
        Ok(rule) => Ok(("", Command::Rule(rule))),
        Err(error) => fatal(input, Mistake::Rule(error)),
    }
}

pub fn place(input: &str) -> Outcome<'_> {
    let option = alt((point.map(drop), colour.map(drop), keyword("rotate"), keyword("flip")));
    let (input, name) = name(option).parse(input)?;
    let (input, corner) = opt(point).parse(input)?;
    let mut stamp = Stamp { name, corner, ..Stamp::default() };
    let rest = options!(input,
        colour => |colour| stamp.colour = Some(colour),
        alt((after("rotate", turn), after("flip", mirror))) => |next| stamp.orientation = stamp.orientation.then(next),
    );
    Ok((rest, Command::Place(stamp)))
}

pub fn random(input: &str) -> Outcome<'_> {
    let mut fill = Fill::default();
    let rest = options!(input,
        density => |density| fill.density = Some(density),
        colour => |colour| fill.palette = Some(Palette::Only(colour)),
        keyword("both") => |()| fill.palette = Some(Palette::Both),
        seed => |seed| fill.seed = Some(seed),
    );
    Ok((rest, Command::Random(fill)))
}

pub fn recolour(input: &str) -> Outcome<'_> {
    let recolouring =
        alt((colour.map(Recolouring::To), keyword("swap").map(|()| Recolouring::Swap)));
    expect("`white`, `black` or `swap`", recolouring).map(Command::Recolour).parse(input)
}

pub fn style(input: &str) -> Outcome<'_> {
    choice("`grid`, `classic`, `blocks` or `braille`", Style::NAMES)
        .map(Command::Style)
        .parse(input)
}

pub fn view(input: &str) -> Outcome<'_> {
    fn positive(input: &str) -> Parsed<'_, BigUint> {
        let (rest, number) = length(input)?;
        if number.is_zero() {
            fatal(input, Mistake::Expected("a number from 1 up"))
        } else {
            Ok((rest, number))
        }
    }
    let area = (point, unless_ended(cut(sides(positive)))).map(|(corner, size)| match size {
        Some((width, height)) => ViewChange::Area(Rect::new(corner, width, height)),
        None => ViewChange::Corner(corner),
    });
    let zoom = after("zoom", expect("the cells to a character", positive));
    let zoom = zoom.map(|cells| ViewChange::Zoom((cells - 1u8).bits() as u32));
    let change = alt((keyword("fit").map(|()| ViewChange::Fit), zoom, area));
    expect("`fit`, `zoom` or a point", change).map(Command::View).parse(input)
}

pub fn expectation(input: &str) -> Outcome<'_> {
    const QUANTITIES: &[(&str, Quantity)] = &[
        ("gen", Quantity::Generation),
        ("generation", Quantity::Generation),
        ("pop", Quantity::Population),
        ("population", Quantity::Population),
        ("white", Quantity::Count(Colour::White)),
        ("black", Quantity::Count(Colour::Black)),
    ];
    let expectation = alt((
        (choice("", QUANTITIES), cut(count))
            .map(|(quantity, value)| Expectation::Number(quantity, value)),
        after("cell", (point, cell)).map(|(point, cell)| Expectation::Cell(point, cell)),
        after("same", whole_name).map(Expectation::Same),
    ));
    expect("`gen`, `pop`, `white`, `black`, `cell` or `same`", expectation)
        .map(Command::Expect)
        .parse(input)
}

pub fn record(input: &str) -> Outcome<'_> {
    let target = alt((keyword("off").map(|()| None), path.map(Some)));
    expect("a path, or `off`", target).map(Command::Record).parse(input)
}

pub fn help(input: &str) -> Outcome<'_> {
    match unless_ended(word).parse(input)? {
        (_, Some(topic)) if table::find(topic).is_none() => fatal(input, Mistake::UnknownCommand),
        (rest, topic) => Ok((rest, Command::Help(topic.and_then(table::find)))),
    }
}
