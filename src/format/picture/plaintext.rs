//! Plaintext (`.cells`): `!` comments, then a picture in `.` and `O`.

use num_traits::ToPrimitive;

use super::rows::{Row, draw};
use crate::base::control::Control;
use crate::base::limits;
use crate::format::error::{Limit, ReadError, ReadErrorKind, WriteError};
use crate::format::io::sink::Sink;
use crate::format::io::source::{Line, Source};
use crate::format::notes::{Note, Notes};
use crate::format::{Frame, Loaded, notes};
use crate::model::cell::{Cell, Colour};
use crate::model::geometry::{Point, Size};
use crate::model::pattern::Builder;
use crate::model::topology::Space;
use crate::model::world::World;

/// The glyphs of a one-colour picture.
pub fn cell(glyph: char) -> Option<Cell> {
    match glyph {
        'O' | 'o' | '*' => Some(Some(Colour::Black)),
        '.' | ' ' | '\u{a0}' => Some(None),
        _ => None,
    }
}

pub fn read(source: &mut Source<'_>, control: &Control) -> Result<Loaded, ReadError> {
    let mut builder = Builder::new(control);
    let mut notes = Notes::default();
    let mut y = 0;
    let mut stars = false;
    let mut rings = false;
    let mut unlabelled = true;
    let mut first_count = None;
    let mut extent = Extent::default();
    while let Some(line) = source.line()? {
        if let Some(comment) =
            line.text.trim_start().strip_prefix(if y == 0 { &['!', '#'][..] } else { &['!'] })
        {
            unlabelled &= !line.text.trim_start().starts_with('!');
            match comment.trim_start().split_once(':') {
                Some(("Name", name)) => notes.add(Note::Name, name, &line)?,
                Some(("Author", author)) => notes.add(Note::Author, author, &line)?,
                _ => notes.add(Note::Comment, comment, &line)?,
            }
            continue;
        }
        if y == 0 && unlabelled && line.text.trim().is_empty() {
            continue;
        }
        let expected = match y {
            0 if unlabelled => "a size such as `9 9`, an RLE header, or a picture in `.` and `O`",
            _ => "`.` or `O`",
        };
        if !unlabelled && line.text.contains(|c: char| c.is_ascii_digit()) {
            first_count.get_or_insert(line.number);
            add_counted_row(&line, y, &mut builder)?;
        } else {
            Row::parse(&line, &line.text, expected, cell)?.add_to(&mut builder, 0, y)?;
        }
        y += 1;
        extent.add(if line.text.contains('.') { line.text.trim_end() } else { &line.text });
        // That would be the text format without its first line, and its colours would be lost.
        stars = stars || line.text.contains('*');
        rings = rings || line.text.contains(['O', 'o']);
        if stars && rings && unlabelled {
            return Err(ReadErrorKind::ColoursWithoutSize.at((line.number, 1)));
        }
    }
    let pattern = builder.finish()?;
    // Its digits were more likely meant as cells.
    if let Some(line) = first_count.filter(|_| pattern.is_empty()) {
        return Err(
            ReadErrorKind::Expected("`O` for a live cell; a digit is a count").at((line, 1))
        );
    }
    let world = World { pattern, about: notes.finish(), ..World::empty(Space::Open) };
    let frame = extent.frame().filter(|_| first_count.is_none());
    Ok(Loaded { frame, ..Loaded::under_life(world, Vec::new()) })
}

/// How far the rows so far reach.
#[derive(Default)]
struct Extent {
    lines: usize,
    /// Up to the last line that is not empty.
    height: usize,
    width: usize,
    /// The characters of all the rows, and the dots among them.
    characters: usize,
    dots: usize,
}

impl Extent {
    fn add(&mut self, row: &str) {
        let length = row.chars().count();
        self.lines += 1;
        self.height = if length > 0 { self.lines } else { self.height };
        self.width = self.width.max(length);
        self.characters += length;
        self.dots += row.bytes().filter(|&byte| byte == b'.').count();
    }

    fn frame(&self) -> Option<Frame> {
        let size = Size::checked(&self.width, &self.height)?;
        Some(Frame { size, is_exact: self.dots > 0 && self.characters as u64 == size.area() })
    }
}

/// Adds a row of dblife, David Bell's form of the format, in which `3.O` stands for `...O`.
fn add_counted_row(line: &Line, y: i64, builder: &mut Builder<'_>) -> Result<(), ReadError> {
    let mut rest = line.text.trim_end();
    let mut x = 0;
    while !rest.is_empty() {
        let item = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let length = match &rest[..rest.len() - item.len()] {
            "" => 1,
            digits => digits.parse().unwrap_or(i64::MAX),
        };
        if length == 0 {
            return Err(line.error(rest, ReadErrorKind::Expected("a count from 1 up")));
        }
        if length > limits::LIVE_RUN {
            return Err(line.error(rest, ReadErrorKind::Limit(Limit::LiveRun)));
        }
        let expected = "`.` or `O` after a count";
        let found = item
            .chars()
            .next()
            .ok_or_else(|| line.error(item, ReadErrorKind::Expected(expected)))?;
        // A blank after a number parts numbers; it is not what they count.
        match cell(found).filter(|_| item.len() == rest.len() || !found.is_whitespace()) {
            None => return Err(line.error(item, ReadErrorKind::Character { found, expected })),
            Some(None) => {}
            Some(Some(colour)) => builder.add_run(x, y, length, colour)?,
        }
        x += length;
        rest = &item[found.len_utf8()..];
    }
    Ok(())
}

pub fn write(world: &World, sink: &mut Sink<'_>, control: &Control) -> Result<(), WriteError> {
    if world.about.name.is_none() {
        sink.line("!Name:")?;
    }
    notes::write(&world.about, ["!Name: ", "!Author: ", "! "], sink)?;
    let height = world.pattern.bounds().and_then(|bounds| bounds.height.to_i64()).unwrap_or(1);
    draw(&world.pattern.moved_to(&Point::default(), control)?, height, b".", *b"OO", sink)
}
