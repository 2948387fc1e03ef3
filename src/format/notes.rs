//! Collecting and writing a pattern's name, author and comments.

use std::sync::Arc;

use super::error::{Limit, ReadError, ReadErrorKind, WriteError};
use super::io::sink::Sink;
use super::io::source::Line;
use crate::base::limits;
use crate::model::world::About;

#[derive(Default)]
pub struct Notes {
    about: About,
    bytes: usize,
}

#[derive(Clone, Copy)]
pub enum Note {
    Name,
    Author,
    Comment,
}

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.bytes == 0
    }

    /// A second name or author becomes a comment.
    pub fn add(&mut self, note: Note, text: &str, line: &Line) -> Result<(), ReadError> {
        self.bytes += text.len() + size_of::<String>();
        if self.bytes > limits::ALL_COMMENTS_BYTES {
            return Err(ReadErrorKind::Limit(Limit::Comments).at((line.number, 1)));
        }
        let About { name, author, comments, .. } = &mut self.about;
        match (note, text.trim()) {
            (Note::Name | Note::Author, "") => {}
            (Note::Name, text) if name.is_none() => *name = Some(text.into()),
            (Note::Author, text) if author.is_none() => *author = Some(text.into()),
            _ => comments.push(text.strip_prefix(' ').unwrap_or(text).trim_end().into()),
        }
        Ok(())
    }

    pub fn add_comment(&mut self, text: &str, line: &Line) -> Result<(), ReadError> {
        self.add(Note::Comment, text, line)
    }

    /// Adds a `#` line of an RLE or macrocell file.
    pub fn add_tagged(&mut self, line: &Line) -> Result<(), ReadError> {
        match tagged(&line.text) {
            ("N", text) => self.add(Note::Name, text, line),
            ("O", text) => self.add(Note::Author, text, line),
            ("C" | "c" | "D", text) => self.add(Note::Comment, text, line),
            _ => self.add(Note::Comment, line.text.trim_start().trim_start_matches('#'), line),
        }
    }

    pub fn finish(self) -> Arc<About> {
        Arc::new(self.about)
    }
}

/// The text of a line that follows an RLE's `!`, without any comment tag; none if it is blank.
pub fn trailing_comment(line: &str) -> Option<&str> {
    let text = match tagged(line) {
        ("C" | "c" | "D", text) if line.trim_start().starts_with('#') => text,
        _ => line.trim_start_matches('#'),
    };
    Some(text.trim()).filter(|text| !text.is_empty())
}

/// Adds a line from after an RLE's `!` to the comments of an already loaded pattern.
pub fn add_trailing_comment(about: &mut About, line: &str) -> Result<(), ReadErrorKind> {
    // The line must still fit the limit when it is saved with a `#C ` prefix.
    if line.len() + "#C ".len() > limits::COMMENT_BYTES {
        return Err(ReadErrorKind::Limit(Limit::Line));
    }
    about.comments.extend(trailing_comment(line).map(String::from));
    Ok(())
}

/// Splits `#TAG rest` after the tag.
pub fn tagged(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    let line = line.strip_prefix('#').unwrap_or(line);
    // A position, rule or generation may follow its tag letter without a space.
    let value = line
        .strip_prefix(['P', 'R', 'r', 'G'])
        .map(|rest| rest.strip_prefix(['B', 'b', '-', '/']).unwrap_or(rest));
    let is_joined = value.is_some_and(|value| value.starts_with(|c: char| c.is_ascii_digit()));
    line.split_at(if is_joined { 1 } else { line.find(char::is_whitespace).unwrap_or(line.len()) })
}

/// Writes the name, author and comments, each with its own prefix.
pub fn write(about: &About, prefixes: [&str; 3], sink: &mut Sink<'_>) -> Result<(), WriteError> {
    let notes = [about.name.as_slice(), about.author.as_slice(), &about.comments];
    for (prefix, lines) in prefixes.into_iter().zip(notes) {
        for text in lines {
            let (mut prefix, mut rest) = (prefix, text.as_str());
            // Golly would read the end of a longer line as cells, so wrap it onto a comment line.
            while rest.len() > limits::GOLLY_LINE_BYTES {
                let (start, end) =
                    rest.split_at(rest.floor_char_boundary(limits::GOLLY_LINE_BYTES));
                sink.line(format_args!("{prefix}{start}"))?;
                (prefix, rest) = (prefixes[2], end);
            }
            sink.line(format!("{prefix}{rest}").trim_end())?;
        }
    }
    Ok(())
}
