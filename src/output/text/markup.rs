//! Lines of text tagged by meaning.

use std::fmt::{Display, Write};
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::theme;
use crate::base::words::escape_controls;
use crate::model::cell::{Cell, Colour, Palette};
use crate::model::rule::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// Rulers, frames and side notes.
    Faint,
    Strong,
    /// A word that can be typed.
    Command,
    Error,
    Warning,
    /// Part of the board. `ink` gives the foreground colour and `paper` the background.
    Board {
        ink: Cell,
        paper: Cell,
    },
    /// A stone, or some braille dots, in the colours of the cells that it stands for.
    Ink(Palette, Ground),
    /// An empty square of a game's board that is outside the opening field.
    Outskirts,
    /// A live cell that fills its character with its colour.
    Solid(Colour),
    /// A cell that fills its character with its state's colour.
    Tinted(Rgb),
    /// Part of a board under a rule that gives each state its own colour.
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

/// The background of [`Role::Ink`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Board,
    /// A pale background, which shows thin black dots better but would hide white ones.
    Pale,
    Outskirts,
    /// Under the stones of a game's last move.
    Latest,
}

impl Ground {
    pub fn for_dots(has_white: bool) -> Self {
        if has_white { Self::Board } else { Self::Pale }
    }
}

impl Role {
    pub const fn cell(ink: Cell) -> Self {
        Self::Board { ink, paper: None }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Text {
    lines: Vec<Line>,
}

type Line = Vec<(Role, String)>;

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

    /// As [`Self::add`], but skips formatting, which is too slow for every character of a board.
    pub fn put(&mut self, role: Role, character: char) -> &mut Self {
        if let Some(span) = self.span(role) {
            span.push(character);
        }
        self
    }

    /// The last span of the last line. Starts a new span if that one has a different role.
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

    pub fn has(&self, role: Role) -> bool {
        self.lines.iter().flatten().any(|(used, _)| *used == role)
    }

    pub fn height(&self) -> usize {
        self.lines.len()
    }

    /// Adds empty lines until the text is `height` lines tall.
    pub fn pad(&mut self, height: usize) {
        self.lines.resize(height.max(self.height()), Vec::new());
    }

    /// Breaks the lines that are wider than `columns` between words.
    pub fn wrapped(&self, columns: usize) -> Self {
        Self { lines: self.lines.iter().flat_map(|line| wrap(line, columns)).collect() }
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

    /// Cuts off whatever would not fit on a screen, after a whole word if possible.
    pub fn clip(&mut self, [columns, rows]: [usize; 2]) {
        self.lines.truncate(rows);
        for line in &mut self.lines {
            *line = wrap(line, columns).swap_remove(0);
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

/// Wraps a line at `columns`, repeating its indent. Always returns at least one line.
fn wrap(line: &Line, columns: usize) -> Vec<Line> {
    let plain = String::from_iter(line.iter().map(|(_, span)| span.as_str()));
    let words = plain.trim_start_matches(' ');
    if plain.width() <= columns || words.is_empty() {
        return vec![line.clone()];
    }
    let indent = plain.len() - words.len();
    let options = textwrap::Options::new(columns.saturating_sub(indent))
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    let mut end = indent;
    let with_roles = |piece: &str| {
        let start = end + plain[end..].find(piece).unwrap_or(0);
        end = start + piece.len();
        [part(line, 0..indent), part(line, start..end)].concat()
    };
    textwrap::wrap(words, options).iter().map(AsRef::as_ref).map(with_roles).collect()
}

/// The spans that cover a range of a line's bytes.
fn part(line: &Line, bytes: Range<usize>) -> Line {
    let mut offset = 0;
    let cut = line.iter().map(|(role, span)| {
        let [start, end] =
            [bytes.start, bytes.end].map(|at| at.saturating_sub(offset).min(span.len()));
        offset += span.len();
        (*role, span[start..end].to_owned())
    });
    cut.filter(|(_, span)| !span.is_empty()).collect()
}
