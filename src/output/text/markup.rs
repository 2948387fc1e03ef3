//! Lines of text tagged by meaning.

use std::fmt::{Display, Write};

use super::theme;
use crate::base::words::escape_controls;
use crate::model::cell::{Cell, Colour};
use crate::model::rule::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// Rulers, frames and asides.
    Faint,
    Strong,
    /// A word that can be typed.
    Command,
    Error,
    Warning,
    /// Part of the board, with the cell that its glyph stands for and the cell behind the glyph.
    Board {
        ink: Cell,
        paper: Cell,
    },
    /// An empty square of a game's board that is outside the opening field.
    Outskirts,
    /// A live cell that fills its character with its colour.
    Solid(Colour),
    /// The same in the colour of a state.
    Tinted(Rgb),
    /// Part of a board that has the colours of states.
    Shaded {
        ink: Rgb,
        paper: Rgb,
    },
    /// A cell of the last move of a game.
    Latest(Colour),
    /// The count of a cell's neighbours.
    Counted(Cell),
    /// A cell that is about to be born, or that is here and should not be.
    Added,
    /// A cell that is about to die, or that should be here and is not.
    Removed,
    /// Any other mark on the board.
    Mark,
    /// Where the editor's cursor is.
    Cursor(Cell),
}

impl Role {
    pub const fn cell(ink: Cell) -> Self {
        Self::Board { ink, paper: None }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Text {
    lines: Vec<Vec<(Role, String)>>,
}

impl Text {
    pub fn of(role: Role, line: impl Display) -> Self {
        let mut text = Self::default();
        text.line(role, line);
        text
    }

    /// Starts a new line.
    pub fn line(&mut self, role: Role, words: impl Display) -> &mut Self {
        self.lines.push(Vec::new());
        self.add(role, words)
    }

    /// Continues the last line.
    pub fn add(&mut self, role: Role, words: impl Display) -> &mut Self {
        if let Some(span) = self.span(role) {
            _ = write!(span, "{words}");
        }
        self
    }

    /// [`Self::add`] for the characters of a board, which are too many to format one by one.
    pub fn put(&mut self, role: Role, character: char) -> &mut Self {
        if let Some(span) = self.span(role) {
            span.push(character);
        }
        self
    }

    /// The end of the last line, in `role`.
    fn span(&mut self, role: Role) -> Option<&mut String> {
        let line = self.lines.last_mut()?;
        if line.last().is_none_or(|(last, _)| *last != role) {
            line.push((role, String::new()));
        }
        line.last_mut().map(|(_, span)| span)
    }

    pub fn append(&mut self, mut other: Self) -> &mut Self {
        self.lines.append(&mut other.lines);
        self
    }

    pub fn height(&self) -> usize {
        self.lines.len()
    }

    /// Adds empty lines until there are at least so many.
    pub fn pad(&mut self, height: usize) {
        self.lines.resize(height.max(self.height()), Vec::new());
    }

    /// Breaks the lines between words, so that none is wider than `columns` if it can be helped.
    pub fn wrapped(&self, columns: usize) -> Self {
        let mut text = Self::default();
        for line in &self.lines {
            text.line(Role::Plain, "");
            let mut used = 0;
            for (role, span) in line {
                for word in span.split_inclusive(' ') {
                    if used > 0 && used + word.trim_end().chars().count() > columns {
                        text.line(Role::Plain, "");
                        used = 0;
                    }
                    if used > 0 || word != " " {
                        text.add(*role, word);
                        used += word.chars().count();
                    }
                }
            }
        }
        text
    }

    /// Continues each line, from `column` on, with the same line of `right`.
    pub fn put_beside(&mut self, right: Self, column: usize) {
        self.pad(right.height());
        for (line, more) in self.lines.iter_mut().zip(right.lines) {
            let used: usize = line.iter().map(|(_, span)| span.chars().count()).sum();
            line.push((Role::Plain, " ".repeat(column.saturating_sub(used))));
            line.extend(more);
        }
    }

    /// Cuts off whatever would not fit on a screen.
    pub fn clip(&mut self, [columns, rows]: [usize; 2]) {
        self.lines.truncate(rows);
        for line in &mut self.lines {
            let mut room = columns;
            for (_, span) in line {
                span.truncate(span.char_indices().nth(room).map_or(span.len(), |(end, _)| end));
                room -= span.chars().count();
            }
        }
    }

    /// Each line as it is to be written. This is the only way out of a `Text`, so nothing from a
    /// file or a user can reach a terminal as a control code.
    pub fn painted_lines(&self, colour: bool) -> impl Iterator<Item = String> {
        self.lines.iter().map(move |spans| {
            let mut line = String::new();
            spans.iter().for_each(|(role, span)| {
                theme::paint(&mut line, colour.then_some(*role), &escape_controls(span))
            });
            line
        })
    }

    pub fn painted(&self, colour: bool) -> String {
        self.painted_lines(colour).fold(String::new(), |all, line| all + &line + "\n")
    }
}
