//! Cuts rows into cells.

use super::lines::{is_blank, marks};
use crate::base::control::{Control, Halt};
use crate::format::Frame;
use crate::format::error::{ReadError, ReadErrorKind, Warning};
use crate::format::io::source::Line;
use crate::format::reading::{Live, Separator, Symbols, is_always_dead};
use crate::model::geometry::Size;
use crate::model::pattern::{Builder, Pattern};

#[derive(Clone)]
pub struct Row {
    pub line: u64,
    pub cells: Vec<char>,
}

impl Row {
    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|&cell| cell == ' ')
    }
}

/// Rows of symbols.
pub struct Table {
    pub separator: Separator,
    pub rows: Vec<Row>,
}

impl Table {
    /// `width` is the cells to a row, if something says so.
    pub fn of(lines: &[Line], width: Option<usize>) -> Result<Self, ReadError> {
        let drawn = || lines.iter().filter(|line| !is_blank(line)).map(|line| line.text.as_str());
        // Where 1 stands alone, a 0 is not drawn if an empty field or a gap stands for it.
        let has_gaps =
            drawn().any(|text| ["\t\t", ",,", "  "].iter().any(|gap| text.contains(gap)));
        let is_ones_alone = drawn().flat_map(marks).all(|mark| mark == '1');
        let draws_dead = draws_dead_cells(drawn()) && !(is_ones_alone && has_gaps);
        // Where a space is a dead cell, only tabs can be told to be an indent.
        let indent_of = |text: &str| {
            text.len() - text.trim_start_matches(|c| c == '\t' || c == ' ' && draws_dead).len()
        };
        let has_inner_tab = drawn().any(|text| {
            text.trim_start().contains('\t')
                && (text.trim().contains('\t') || text.ends_with("\t\t"))
        });
        let indent =
            drawn().map(indent_of).min().filter(|_| draws_dead || !has_inner_tab).unwrap_or(0);
        let mark =
            [',', ';', '|'].into_iter().find(|&mark| drawn().any(|text| text.contains(mark)));
        let separator = match mark.or(has_inner_tab.then_some('\t')) {
            Some(mark) => Separator::Mark(mark),
            None if draws_dead && is_spaced(drawn()) => Separator::Spaces,
            None if !draws_dead && has_empty_odd_columns(lines, width) => {
                Separator::EveryOtherColumn
            }
            None => Separator::None,
        };
        let row = |line: &Line| {
            let text = &line.text[indent.min(indent_of(&line.text))..];
            let text = if draws_dead { text.trim_end() } else { text };
            Ok(Row { line: line.number, cells: cells(line, text, separator, draws_dead)? })
        };
        Ok(Self { separator, rows: lines.iter().map(row).collect::<Result<_, ReadError>>()? })
    }

    pub fn first_line(&self) -> u64 {
        self.rows.first().map_or(1, |row| row.line)
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }

    fn ragged_row(&self) -> Option<&Row> {
        self.rows.iter().find(|row| row.cells.len() != self.rows[0].cells.len())
    }

    pub fn is_rectangle_of_several_rows(&self) -> bool {
        self.rows.len() > 1 && self.width() > 1 && self.ragged_row().is_none()
    }

    /// Drops the blank lines that are not rows.
    pub fn without_spacing(
        mut self,
        symbols: &Symbols,
        has_size: bool,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self, ReadError> {
        if symbols.dead == ' ' {
            // Under a size, an empty line at the end may be a row that an editor has stripped.
            while !has_size && self.rows.pop_if(|row| row.cells.is_empty()).is_some() {}
            return Ok(self);
        }
        let drawn: Vec<usize> =
            (0..self.rows.len()).filter(|&y| !self.rows[y].is_blank()).collect();
        let mut gaps = drawn.windows(2).map(|pair| (pair[1] - pair[0], self.rows[pair[1]].line));
        if drawn.len() > 1 && gaps.clone().all(|(gap, _)| gap == 2) {
            warnings.push(Warning::DoubleSpaced);
        } else if let Some((_, line)) = gaps.find(|&(gap, _)| gap > 1) {
            return Err(ReadErrorKind::SeveralPictures.at((line, 1)));
        }
        self.rows.retain(|row| !row.is_blank());
        // People leave out the last dots of a row, but a short row of digits has lost something.
        let must_be_even = self.separator != Separator::None || !is_always_dead(symbols.dead);
        match self.ragged_row().filter(|_| must_be_even) {
            Some(Row { line, cells }) => {
                let kind = ReadErrorKind::Ragged {
                    found: cells.len(),
                    expected: self.rows[0].cells.len(),
                };
                Err(kind.at((*line, 1)))
            }
            None => Ok(self),
        }
    }

    pub fn pattern(&self, symbols: &Symbols, control: &Control) -> Result<Pattern, Halt> {
        let mut builder = Builder::new(control);
        for (y, row) in (0..).zip(&self.rows) {
            control.check()?;
            for (x, &cell) in (0..).zip(&row.cells) {
                if let Some(colour) = symbols.cell(cell) {
                    builder.add_word(x, y, 1, colour)?;
                }
            }
        }
        builder.finish()
    }

    /// Says if the cells look as though each had been drawn two characters wide, or none were dead.
    pub fn doubt(&self, symbols: &Symbols) -> Option<Warning> {
        /// Fewer cells could lie so by chance, and a block is two wide by right.
        const TELLING: usize = 5;
        let is_alive = |cell: &char| symbols.cell(*cell).is_some();
        let cells = || self.rows.iter().flat_map(|row| &row.cells);
        if cells().filter(|cell| is_alive(cell)).count() < TELLING
            || self.separator != Separator::None
        {
            return None;
        }
        if symbols.live == Live::BlackAndWhite && cells().all(is_alive) {
            return Some(Warning::NoDeadCells);
        }
        let mut pairs = self.rows.iter().flat_map(|row| row.cells.chunks(2));
        let is_doubled =
            pairs.clone().all(|pair| pair.first() == pair.get(1)) && !cells().all(is_alive);
        let is_spaced = symbols.dead == ' ' && pairs.all(|pair| !pair.get(1).is_some_and(is_alive));
        (is_doubled || is_spaced).then_some(Warning::TwoWide)
    }

    pub fn frame(&self, symbols: &Symbols) -> Option<Frame> {
        let size = Size::checked(&self.width(), &self.rows.len())?;
        Some(Frame { size, is_exact: symbols.dead != ' ' && self.ragged_row().is_none() })
    }
}

/// Whether dead cells have a symbol other than a space.
fn draws_dead_cells<'a>(rows: impl Iterator<Item = &'a str>) -> bool {
    let mut marks = rows.flat_map(str::chars).filter(|c| !" \t,;|".contains(*c));
    let Some(first) = marks.next() else { return false };
    let is_twin = |mark: char| {
        mark.eq_ignore_ascii_case(&first) || "*Oo".contains(mark) && "*Oo".contains(first)
    };
    is_always_dead(first) || "01".contains(first) || marks.any(|mark| !is_twin(mark))
}

/// Whether every symbol stands apart, and some row has several.
fn is_spaced<'a>(mut rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut words = rows.clone().flat_map(str::split_whitespace);
    words.all(|word| word.chars().nth(1).is_none()) && rows.any(|row| row.trim().contains(' '))
}

fn has_empty_odd_columns(lines: &[Line], width: Option<usize>) -> bool {
    let Some(width @ 2..) = width else { return false };
    // With cells only in the first column, it would make no difference.
    lines.iter().any(|line| line.text.trim_end().len() > 1)
        && lines.iter().filter(|line| !line.text.is_empty()).all(|line| {
            let is_twice_as_long = line.text.chars().count().div_ceil(2) == width;
            is_twice_as_long && line.text.chars().skip(1).step_by(2).all(|c| c == ' ')
        })
}

fn cells(
    line: &Line,
    text: &str,
    separator: Separator,
    draws_dead: bool,
) -> Result<Vec<char>, ReadError> {
    let mark = match separator {
        Separator::Spaces => return Ok(text.chars().filter(|&c| c != ' ').collect()),
        Separator::EveryOtherColumn => return Ok(text.chars().step_by(2).collect()),
        Separator::None => {
            // A space among drawn dead cells may be a cell, or only a gap.
            let stray = text.find(|c| c == '\t' || c == ' ' && draws_dead);
            let Some(at) = stray else { return Ok(text.chars().collect()) };
            let found = text[at..].chars().next().unwrap_or(' ');
            let expected = "a cell, or the same gap between all the cells";
            return Err(line.error(&text[at..], ReadErrorKind::Character { found, expected }));
        }
        Separator::Mark(_) if text.is_empty() => return Ok(Vec::new()),
        Separator::Mark(mark) => mark,
    };
    // A mark after the last cell ends the row, unless an empty field is a dead cell.
    let text = text.strip_suffix(mark).filter(|_| draws_dead).unwrap_or(text);
    let cell = |field: &str| {
        let mut symbols = field.trim().chars();
        let symbol = symbols.next().unwrap_or(' ');
        match symbols.next() {
            None => Ok(symbol),
            Some(_) => Err(line.error(field, ReadErrorKind::Expected("one symbol for each cell"))),
        }
    };
    text.split(mark).map(cell).collect()
}
