//! The column and row numbers around a grid.

use std::ops::RangeInclusive;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use crate::model::view::Window;

pub struct Rulers {
    /// The lines above the grid, starting at the first column's glyph less one.
    pub columns: Vec<String>,
    /// One label for each row.
    pub rows: Vec<String>,
    /// The width of the widest row label.
    pub gutter: usize,
}

impl Rulers {
    /// Coordinates of over `longest` characters give way to offsets in dots from the corner.
    pub fn new(window: &Window, longest: usize, is_on_screen: bool) -> Self {
        let label = |cell: BigInt, offset: usize, fits: bool| {
            if fits { cell.to_string() } else { format!("+{offset}") }
        };
        let first = window.cell(0, 0);
        let last = window.cell(window.width - 1, window.height - 1);
        let fits = |a: &BigInt, b: &BigInt| a.to_string().len().max(b.to_string().len()) <= longest;
        let x_fits = fits(&first.x, &last.x);
        let y_fits = fits(&first.y, &last.y);
        let rows: Vec<_> =
            (0..window.height).map(|row| label(window.cell(0, row).y, row, y_fits)).collect();
        let columns = match (first.x.to_i64(), last.x.to_i64()) {
            (Some(first @ -9..), Some(last @ ..=99)) if window.zoom == 0 => {
                if is_on_screen {
                    staggered(first..=last, 2, 0)
                } else {
                    stacked(first..=last)
                }
            }
            _ => vec![spaced(window, |column| label(window.cell(column, 0).x, column, x_fits))],
        };
        Self { columns, gutter: rows.iter().map(String::len).max().unwrap_or(0), rows }
    }

    pub fn has_offsets(&self) -> bool {
        self.rows[0].starts_with('+') || self.columns[0].contains('+')
    }
}

/// Every column numbered in full, at `width` characters to a column from `left` on. If the numbers
/// would touch, the even ones go on a line above the odd ones.
pub fn staggered(columns: RangeInclusive<i64>, width: usize, left: usize) -> Vec<String> {
    let would_touch = columns.clone().any(|x| x.to_string().len() >= width);
    let mut lines = vec![String::new(); 1 + usize::from(would_touch)];
    for (index, x) in columns.enumerate() {
        let line = &mut lines[usize::from(would_touch && x.is_odd())];
        let end = left + index * width + width / 2 + 1;
        *line += &format!("{x:>0$}", end.saturating_sub(line.len()));
    }
    lines
}

/// Every column numbered, with the tens or the sign above the units.
fn stacked(columns: RangeInclusive<i64>) -> Vec<String> {
    let line = |place: usize| -> String {
        let digits = columns.clone().map(|x| format!(" {}", &format!("{x:2}")[place..=place]));
        digits.collect::<String>().trim_end().into()
    };
    [line(0), line(1)].into_iter().filter(|line| !line.is_empty()).collect()
}

/// Some columns numbered in full, each number starting above its column.
fn spaced(window: &Window, label: impl Fn(usize) -> String) -> String {
    let widest = label(0).len().max(label(window.width - 1).len());
    // The least round step that leaves a space between labels, at two characters to a column.
    let step = [5, 10, 20, 50].into_iter().find(|step| 2 * step > widest + 1).unwrap_or(50);
    let round =
        (0..step).find(|&column| (&window.corner.x + column).mod_floor(&step.into()).is_zero());
    let first = round.filter(|column| 2 * column + widest < 2 * window.width).unwrap_or(0);
    let mut line = String::new();
    for column in (first..window.width).step_by(step) {
        let label = label(column);
        if line.is_empty() || 2 * column + label.len() <= 2 * window.width + 1 {
            line = format!("{line:0$}{label}", 2 * column + 1);
        }
    }
    line
}
