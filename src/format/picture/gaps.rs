//! Decides whether empty lines are dead rows, double spacing or gaps between pictures.
//!
//! The other rows are the clue. An author who omits trailing dead cells also leaves a dead row
//! empty, but one who draws every cell does not.

use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::rows::Row;
use crate::model::geometry::Size;

pub struct Spacing {
    /// Whether dead cells have a symbol other than a space.
    pub draws_dead: bool,
    /// Whether dead cells are dots, dashes or spaces, with nothing between the cells.
    pub is_dotted: bool,
    pub is_plaintext: bool,
    /// Whether no text stands above the rows.
    pub is_at_top: bool,
    /// The size stated in the file.
    pub stated: Option<Size>,
    /// The size that `check` expects an answer to have.
    pub expected: Option<Size>,
}

/// The rows of one picture.
pub struct Part {
    pub rows: Vec<Row>,
    pub is_double_spaced: bool,
}

impl Spacing {
    pub fn parts(&self, mut rows: Vec<Row>) -> Vec<Part> {
        let single = |rows| Part { rows, is_double_spaced: false };
        if self.is_plaintext && self.stated.is_none() {
            return vec![single(rows)];
        }
        if let Some(first) = self.double_spaced_from(&rows) {
            let rows = rows.into_iter().skip(first).step_by(2).collect();
            return vec![Part { rows, is_double_spaced: true }];
        }
        rows.drain(..self.gap_above(&rows));
        let height = self.stated.or(self.expected).map(|size| size.height as usize);
        if height.is_some_and(|height| without_empty_end(&rows).len() <= height) {
            return vec![single(rows)];
        }
        let mut parts = Vec::from_iter(rows.split(is_empty).filter(|part| !part.is_empty()));
        if !self.are_pictures(&parts) {
            parts = vec![if height.is_some() { self.as_drawn(&rows) } else { &rows }];
        }
        if parts.len() == 1 && parts[0].len() == rows.len() {
            return vec![single(rows)];
        }
        parts.into_iter().map(|part| single(part.to_vec())).collect()
    }

    /// Drops trailing empty lines, unless they may be dead rows whose spaces were stripped.
    fn as_drawn<'a>(&self, rows: &'a [Row]) -> &'a [Row] {
        if self.draws_dead { without_empty_end(rows) } else { rows }
    }

    /// Whether the rows include their trailing dead cells, so that an empty line cannot be a row.
    fn is_drawn_in_full(&self, rows: &[Row]) -> bool {
        let mut filled = rows.iter().filter(|row| !is_empty(row));
        let width = filled.clone().next().map_or(0, |row| row.width);
        let shows_dead_end = filled.clone().any(|row| row.width > row.end().max(1));
        let has_digits = self.draws_dead && !self.is_dotted;
        filled.all(|row| row.width == width) && (shows_dead_end || has_digits)
    }

    /// The index of the first row, if the picture is double spaced (as pasting can leave it).
    fn double_spaced_from(&self, rows: &[Row]) -> Option<usize> {
        let width = self.stated.map_or(1, |size| size.width.min(size.height) as usize);
        let is_sure = |index: &usize| rows[*index].drawn > 0 || rows[*index].width >= width;
        let sure = Vec::from_iter((0..rows.len()).filter(is_sure));
        let (&first, &last) = (sure.first()?, sure.last()?);
        let height = self.stated.or(self.expected).map(|size| size.height as usize);
        let is_regular = sure.windows(2).all(|pair| pair[1] - pair[0] == 2);
        let is_telling = sure.len() > 2 || sure.len() == 2 && self.is_drawn_in_full(rows);
        if self.draws_dead && is_regular && is_telling && height.is_none_or(|height| last >= height)
        {
            return Some(first);
        }
        // With trailing spaces stripped, the dead lower half of a world looks like blank lines. In
        // that case, require twice the stated number of lines and at least three live rows.
        let height = self.stated?.height as usize;
        let live_rows = rows.iter().filter(|row| !row.is_dead()).count();
        let is_stripped = live_rows >= 3 && rows.len().abs_diff(2 * height) <= 1;
        let is_every_other = sure.iter().all(|index| index % 2 == last % 2);
        let is_too_long = last >= height && without_empty_end(rows).len() != first + height;
        (is_every_other && last / 2 < height && (is_too_long || is_stripped)).then_some(last % 2)
    }

    /// The number of leading empty lines that are not rows.
    fn gap_above(&self, rows: &[Row]) -> usize {
        let gap = rows.iter().take_while(|row| is_empty(row)).count();
        let lines = without_empty_end(rows).len();
        let first_part = rows[gap..].split(is_empty).next().unwrap_or_default();
        let is_full = self.is_drawn_in_full(first_part);
        let drawn = first_part.first().and_then(|row| Size::checked(&row.width, &(lines - gap)));
        let is_rows_first =
            is_full && drawn.is_some() && drawn == self.stated.map(Size::transposed);
        let are_rows = match self.stated.or(self.expected).map(|size| size.height as usize) {
            _ if gap == rows.len() => true,
            Some(height) if lines == gap + height => false,
            Some(_) if is_rows_first => false,
            Some(height) if lines == height && self.is_dotted => true,
            Some(_) if !self.draws_dead && self.stated.is_some() => true,
            Some(_) => !is_full,
            None => !is_full && (self.is_at_top || !self.draws_dead),
        };
        if are_rows { 0 } else { gap }
    }

    /// Whether the groups of rows between empty lines are separate pictures.
    fn are_pictures(&self, parts: &[&[Row]]) -> bool {
        let are_full = parts.iter().all(|part| is_rectangle(part))
            && parts.iter().any(|part| self.is_drawn_in_full(part));
        let are_alike = parts.iter().all(|part| part.len() == parts[0].len());
        let are_tall = parts.iter().all(|part| part.len() > 1);
        match self.draws_dead {
            true if self.expected.is_some() => true,
            true => are_full && (are_tall || !self.is_dotted),
            false => are_full && (are_tall && are_alike || self.expected.is_some()),
        }
    }
}

fn is_empty(row: &Row) -> bool {
    row.width == 0
}

pub fn without_empty_end(rows: &[Row]) -> &[Row] {
    &rows[..rows.iter().rposition(|row| !is_empty(row)).map_or(0, |last| last + 1)]
}

pub fn is_rectangle(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.width == rows[0].width)
}

/// Fails if the rows differ in width, unless they consistently omit their trailing dead cells.
pub fn check_even(rows: &[Row]) -> Result<(), ReadError> {
    let rows = without_empty_end(rows);
    let widest = rows.iter().map(|row| row.width).max().unwrap_or(0);
    let all_end_alive = rows.iter().all(|row| row.width <= row.end().max(1));
    if all_end_alive && rows.iter().filter(|row| row.width < widest).count() > 1 {
        return Ok(());
    }
    match rows.iter().find(|row| row.width != rows[0].width) {
        Some(row) => {
            let kind = ReadErrorKind::Ragged { found: row.width, expected: rows[0].width };
            Err(kind.at((row.line, 1)))
        }
        None => Ok(()),
    }
}
