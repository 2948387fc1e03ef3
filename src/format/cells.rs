//! Plaintext (`.cells`): `!` comments, then a picture in `.` and `O`.

use num_traits::ToPrimitive;

use super::Loaded;
use super::error::{Problem, ReadError, WriteError};
use super::notes::{self, Note, Notes};
use super::rows::{Row, Sink, draw};
use super::source::Source;
use crate::cell::{Cell, Colour};
use crate::control::Control;
use crate::geometry::{Point, Space};
use crate::pattern::Builder;
use crate::world::World;

/// The glyphs of a one-colour picture.
pub fn cell(glyph: char) -> Option<Cell> {
    match glyph {
        'O' | 'o' | '*' => Some(Some(Colour::Black)),
        '.' | ' ' | '\u{a0}' => Some(None),
        _ => None,
    }
}

pub fn read(source: &mut Source<'_>, control: &Control) -> Result<Loaded, ReadError> {
    let (mut builder, mut notes) = (Builder::new(control), Notes::default());
    let (mut y, mut stars, mut rings, mut unlabelled) = (0, false, false, true);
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
        Row::parse(&line, &line.text, expected, cell)?.add_to(&mut builder, 0, y)?;
        y += 1;
        // That would be the text format without its first line, and its colours would be lost.
        (stars, rings) =
            (stars || line.text.contains('*'), rings || line.text.contains(['O', 'o']));
        if stars && rings && unlabelled {
            return Err(Problem::ColoursWithoutSize.at((line.number, 1)));
        }
    }
    let world =
        World { pattern: builder.finish()?, about: notes.finish(), ..World::empty(Space::Open) };
    Ok(Loaded { world, warnings: Vec::new() })
}

pub fn write(world: &World, sink: &mut Sink<'_>, control: &Control) -> Result<(), WriteError> {
    if world.about.name.is_none() {
        sink.line("!Name:")?;
    }
    notes::write(&world.about, ["!Name: ", "!Author: ", "! "], sink)?;
    let height = world.pattern.bounds().and_then(|bounds| bounds.height.to_i64()).unwrap_or(1);
    draw(&world.pattern.moved_to(&Point::default(), control)?, height, b".", *b"OO", sink)
}
