//! What the numbers above a picture say about its field.

use super::lines::numbers;
use super::separator::Table;
use crate::format::error::{ReadError, ReadErrorKind, Warning};
use crate::format::io::source::Line;
use crate::format::reading::Symbols;
use crate::model::geometry::Size;

#[derive(Default)]
pub struct Header(Option<Stated>);

struct Stated {
    line: u64,
    size: Size,
    /// Whether the numbers might as well mean something else, so that only an exact fit counts.
    is_doubtful: bool,
}

impl Header {
    pub fn of(lines: &[&Line]) -> Result<Self, ReadError> {
        let Some(first) = lines.first() else { return Ok(Self(None)) };
        let all: Vec<Vec<i128>> = lines.iter().filter_map(|line| numbers(&line.text)).collect();
        // A third number is usually the generations to run.
        let (width, height, is_doubtful) = match all.iter().map(Vec::as_slice).collect::<Vec<_>>()[..]
        {
            [&[width, height]] => (width, height, false),
            [&[side]] => (side, side, true),
            [&[width], &[height]]
            | [&[width, height, _]]
            | [&[width, height], &[_]]
            | [&[width], &[height], &[_]] => (width, height, true),
            _ => return Err(ReadErrorKind::UnknownNumbers.at((lines[lines.len() - 1].number, 1))),
        };
        let size =
            Size::checked(&width, &height).ok_or(ReadErrorKind::FieldSize.at((first.number, 1)))?;
        Ok(Self(Some(Stated { line: first.number, size, is_doubtful })))
    }

    pub fn is_given(&self) -> bool {
        self.0.is_some()
    }

    pub fn width(&self) -> Option<usize> {
        self.0.as_ref().map(|stated| stated.size.width as usize)
    }

    /// The empty lines between the size and rows that fill it without them.
    pub fn gap_below(&self, table: &Table) -> usize {
        let gap = table.rows.iter().take_while(|row| row.cells.is_empty()).count();
        let is_gap = |stated: &Stated| drawn_rows(table) == gap + stated.size.height as usize;
        if self.0.as_ref().is_some_and(is_gap) && gap < table.rows.len() { gap } else { 0 }
    }

    pub fn is_filled_by(&self, table: &Table) -> bool {
        self.0.as_ref().is_some_and(|stated| fills(table, stated.size))
    }

    /// Whether the rows are exactly the size with its two numbers swapped, and not as it stands.
    pub fn is_rows_first(&self, table: &Table) -> bool {
        self.0.as_ref().is_some_and(|Stated { size, .. }| {
            !fills(table, *size) && fills(table, size.transposed())
        })
    }

    /// The field that the rows are in. The two numbers are swapped only if just that fits exactly.
    pub fn field(
        &self,
        table: &Table,
        symbols: &Symbols,
        warnings: &mut Vec<Warning>,
    ) -> Result<Option<Size>, ReadError> {
        let Some(Stated { line, size, is_doubtful }) = self.0 else { return Ok(None) };
        let swapped = size.transposed();
        if fills(table, size) {
            return Ok(Some(size));
        }
        if fills(table, swapped) {
            warnings.push(Warning::RowsFirst(swapped));
            return Ok(Some(swapped));
        }
        // Blanks at the right and at the bottom come and go with editors.
        let is_drawn = |cell: &char| *cell != ' ';
        let width = table.rows.iter().filter_map(|row| row.cells.iter().rposition(is_drawn)).max();
        let width = width.map_or(0, |last| last + 1);
        let height = table.rows.iter().rposition(|row| !row.is_blank()).map_or(0, |last| last + 1);
        let is_within = width <= size.width as usize && height <= size.height as usize;
        let is_short = table.rows.len() < size.height as usize;
        if !is_within || is_doubtful && (is_short || symbols.dead != ' ') {
            return Err(ReadErrorKind::OtherSize { size, width, height }.at((line, 1)));
        }
        if is_short {
            warnings.push(Warning::MissingRows {
                found: table.rows.len() as u64,
                height: size.height.into(),
            });
        } else if symbols.dead != ' ' && width < size.width as usize {
            warnings.push(Warning::NarrowRows { found: width, size });
        }
        Ok(Some(size))
    }
}

/// Up to the last row that is not an empty line.
fn drawn_rows(table: &Table) -> usize {
    table.rows.iter().rposition(|row| !row.cells.is_empty()).map_or(0, |last| last + 1)
}

fn fills(table: &Table, size: Size) -> bool {
    (table.width(), drawn_rows(table)) == (size.width as usize, size.height as usize)
}
