//! Life 1.05, which is blocks of picture, and Life 1.06, which is a list of coordinates.

use super::Loaded;
use super::error::{Limit, ReadError, ReadErrorKind, Warning, WriteError};
use super::golly::FileRule;
use super::io::sink::Sink;
use super::io::source::{Line, Source};
use super::notes::{Note, Notes, tagged};
use super::picture::plaintext;
use super::picture::rows::{Row, for_each_word, in_reading_order};
use crate::base::bits::set_bits;
use crate::base::control::Control;
use crate::model::cell::Colour;
use crate::model::geometry::Point;
use crate::model::pattern::Builder;
use crate::model::world::World;

/// As far out as a pattern that can be written this way reaches.
const REACH: u64 = 1 << 61;

fn coordinates(line: &Line, text: &str) -> Result<(i64, i64), ReadError> {
    let mut words =
        text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let mut number = || {
        let word = words.next().unwrap_or(&text[text.len()..]);
        match word.parse::<i128>() {
            Ok(number) if number.unsigned_abs() <= REACH.into() => Ok(number as i64),
            Ok(_) => Err(line.error(word, ReadErrorKind::Limit(Limit::Reach))),
            Err(_) => Err(line.error(word, ReadErrorKind::Expected("two whole numbers, x and y"))),
        }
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
    mut body: impl FnMut(&Line, &mut Builder<'_>) -> Result<(), ReadError>,
) -> Result<Loaded, ReadError> {
    let mut builder = Builder::new(control);
    let mut notes = Notes::default();
    let mut file_rule = FileRule::default();
    while let Some(line) = source.line()? {
        match (line.text.trim_start().chars().next(), tagged(&line.text)) {
            (None, _) => {}
            (Some('#'), (tag, _)) if tag.eq_ignore_ascii_case("life") => {}
            // By the format `#N` means the normal rule, but people use it for a name too.
            (Some('#'), ("N", name)) if name.trim().is_empty() => file_rule.restate("Life")?,
            (Some('#'), ("N", name)) => {
                if !file_rule.runs_like(&FileRule::default()) {
                    file_rule.warn(Warning::NameAfterRule);
                }
                notes.add(Note::Name, name, &line)?;
            }
            (Some('#'), ("R", rule)) => {
                file_rule.restate(rule).map_err(|kind| line.error(rule.trim(), kind))?;
            }
            (Some('#'), (tag, _)) if tag != "P" => notes.add_tagged(&line)?,
            _ => body(&line, &mut builder)?,
        }
    }
    Ok(file_rule.load(&builder.finish()?, &Point::default(), notes, control)?)
}

pub fn read_105(source: &mut Source<'_>, control: &Control) -> Result<Loaded, ReadError> {
    let mut x = 0;
    let mut y = 0;
    read(source, control, |line, builder| {
        match line.text.trim().strip_prefix("#P") {
            Some("") => (x, y) = (0, 0),
            Some(corner) => (x, y) = coordinates(line, corner)?,
            None => {
                Row::parse(line, line.text.trim(), "`.` or `*`", plaintext::cell)?
                    .add_to(builder, x, y)?;
                y += 1;
            }
        }
        Ok(())
    })
}

pub fn read_106(source: &mut Source<'_>, control: &Control) -> Result<Loaded, ReadError> {
    read(source, control, |line, builder| {
        let (x, y) = coordinates(line, &line.text)?;
        Ok(builder.add_word(x, y, 1, Colour::Black)?)
    })
}

pub fn write_106(world: &World, sink: &mut Sink<'_>, _: &Control) -> Result<(), WriteError> {
    sink.line("#Life 1.06")?;
    for_each_word(&in_reading_order(&world.pattern), |word| {
        set_bits(word.live)
            .try_for_each(|bit| sink.line(format_args!("{} {}", word.x + bit as i64, word.y)))
    })
}
