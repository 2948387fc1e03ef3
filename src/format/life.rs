//! Life 1.05, which is blocks of picture, and Life 1.06, which is a list of coordinates.

use super::Loaded;
use super::error::{Limit, ReadError, ReadErrorKind, Warning, WriteError};
use super::golly::FileRule;
use super::io::sink::Sink;
use super::io::source::{Line, Source};
use super::notes::{Note, Notes, tagged};
use super::picture::classify::is_our_symbol;
use super::rows::{Row, for_each_word, in_reading_order};
use crate::base::bits::set_bits;
use crate::base::control::{Control, Halt};
use crate::model::cell::Colour;
use crate::model::geometry::Point;
use crate::model::pattern::{Builder, Pattern};
use crate::model::world::World;

/// The furthest that a cell may be from the origin, or from the first cell if that is far out.
const REACH: u128 = 1 << 61;

/// Collects cells that are close to each other, but may be very far from the origin.
pub struct Points<'a> {
    builder: Builder<'a>,
    control: &'a Control,
    /// The offset of the builder's coordinates, set by the first cell.
    origin: Option<(i128, i128)>,
}

impl<'a> Points<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self { builder: Builder::new(control), control, origin: None }
    }

    pub fn add(&mut self, (x, y): (i128, i128)) -> Result<(), ReadErrorKind> {
        // The parsers return `i128::MAX` for a number that is too long.
        if x == i128::MAX || y == i128::MAX {
            return Err(ReadErrorKind::Limit(Limit::Reach));
        }
        let start = |n: i128| if n.unsigned_abs() <= REACH { 0 } else { n };
        let (left, top) = *self.origin.get_or_insert((start(x), start(y)));
        let x = within_reach(x.saturating_sub(left))?;
        let y = within_reach(y.saturating_sub(top))?;
        Ok(self.builder.add_word(x, y, 1, Colour::Black)?)
    }

    pub fn finish(self) -> Result<Pattern, Halt> {
        let (left, top) = self.origin.unwrap_or_default();
        self.builder.finish()?.shifted(&Point::new(left, top), self.control)
    }
}

fn within_reach(number: i128) -> Result<i64, ReadErrorKind> {
    let is_near = number.unsigned_abs() <= REACH;
    if is_near { Ok(number as i64) } else { Err(ReadErrorKind::Limit(Limit::Reach)) }
}

fn coordinates(line: &Line, text: &str) -> Result<(i128, i128), ReadError> {
    let mut words =
        text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let mut number = || {
        let word = words.next().unwrap_or(&text[text.len()..]);
        word.parse()
            .map_err(|_| line.error(word, ReadErrorKind::Expected("two whole numbers, x and y")))
    };
    let point = (number()?, number()?);
    words.next().map_or(Ok(point), |word| {
        Err(line.error(word, ReadErrorKind::Expected("the end of the line after x and y")))
    })
}

/// Reads the `#` lines that both versions have, and hands every other line to `body`.
fn read(
    source: &mut Source<'_>,
    control: &Control,
    mut body: impl FnMut(&Line, &mut Points<'_>) -> Result<(), ReadError>,
) -> Result<Loaded, ReadError> {
    let mut points = Points::new(control);
    let mut notes = Notes::default();
    let mut file_rule = FileRule::default();
    while let Some(line) = source.line()? {
        match (line.text.trim_start().chars().next(), tagged(&line.text)) {
            (None, _) => {}
            (Some('#'), (tag, _)) if tag.eq_ignore_ascii_case("life") => {}
            // In this format `#N` means the normal rule, but people also use it for a name.
            (Some('#'), ("N", name)) if name.trim().is_empty() => {
                file_rule.restate("Life", &line)?
            }
            (Some('#'), ("N", name)) => {
                if !file_rule.runs_like(&FileRule::default()) {
                    file_rule.warn(Warning::NameAfterRule);
                }
                notes.add(Note::Name, name, &line)?;
            }
            (Some('#'), ("R", rule)) => file_rule.restate(rule, &line)?,
            (Some('#'), (tag, _)) if tag != "P" => notes.add_tagged(&line)?,
            _ => body(&line, &mut points)?,
        }
    }
    Ok(file_rule.load(&points.finish()?, &Point::default(), notes, control)?)
}

pub fn read_105(source: &mut Source<'_>, control: &Control) -> Result<Loaded, ReadError> {
    let mut x = 0;
    let mut y = 0;
    read(source, control, |line, points| {
        match line.text.trim().strip_prefix("#P") {
            Some("") => (x, y) = (0, 0),
            Some(corner) => {
                let (left, top) = coordinates(line, corner)?;
                x = within_reach(left).map_err(|kind| line.error(corner.trim(), kind))?;
                y = within_reach(top).map_err(|kind| line.error(corner.trim(), kind))?;
            }
            None => {
                row_of(line)?.add_to(&mut points.builder, x, y)?;
                y += 1;
            }
        }
        Ok(())
    })
}

fn row_of(line: &Line) -> Result<Row, ReadError> {
    let text = line.text.trim();
    let mut row = Row::new(line.number);
    for (at, found) in text.char_indices() {
        if !is_our_symbol(found) && !found.is_whitespace() {
            let kind = ReadErrorKind::Character { found, expected: "`.` or `*`" };
            return Err(line.error(&text[at..], kind));
        }
        row.push(found, "*Oo".contains(found).then_some(Colour::Black));
    }
    Ok(row)
}

pub fn read_106(source: &mut Source<'_>, control: &Control) -> Result<Loaded, ReadError> {
    read(source, control, |line, points| {
        points.add(coordinates(line, &line.text)?).map_err(|kind| kind.at((line.number, 1)))
    })
}

pub fn write_106(world: &World, sink: &mut Sink<'_>, _: &Control) -> Result<(), WriteError> {
    sink.line("#Life 1.06")?;
    for_each_word(&in_reading_order(&world.pattern), |word| {
        set_bits(word.live)
            .try_for_each(|bit| sink.line(format_args!("{} {}", word.x + bit as i64, word.y)))
    })
}
