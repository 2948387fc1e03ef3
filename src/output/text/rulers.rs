//! The column and row numbers around a grid.

use std::ops::RangeInclusive;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use crate::model::view::Window;

pub struct Rulers {
    /// The lines above the grid. Each starts one character before the first column's glyph.
    pub columns: Vec<String>,
    /// The columns whose numbers get a tick in the frame.
    pub ticks: Vec<usize>,
    /// One label for each row.
    pub rows: Vec<String>,
    /// The width of the widest row label.
    pub gutter: usize,
}

impl Rulers {
    /// If coordinates have more than `longest` characters, offsets from the corner are shown instead.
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
        let (columns, mut ticks) = match (first.x.to_i64(), last.x.to_i64()) {
            (Some(first @ -99..), Some(last @ ..=99)) if window.zoom == 0 && is_on_screen => {
                let (line, ticks) = numbered(first..=last, 2);
                (vec![line], ticks)
            }
            (Some(first @ -9..), Some(last @ ..=99)) if window.zoom == 0 => {
                (stacked(first..=last), Vec::new())
            }
            _ => {
                let (line, ticks) =
                    spaced(window, |column| label(window.cell(column, 0).x, column, x_fits));
                (vec![line], ticks)
            }
        };
        // Scripts may look for the plain frame.
        ticks.retain(|_| is_on_screen);
        Self { columns, ticks, gutter: rows.iter().map(String::len).max().unwrap_or(0), rows }
    }

    pub fn has_offsets(&self) -> bool {
        self.rows[0].starts_with('+') || self.columns[0].contains('+')
    }
}

/// Numbers columns that are `width` characters wide, each number ending above its column's middle.
/// If the numbers would touch, only the even ones are given, and their columns get ticks.
pub fn numbered(columns: RangeInclusive<i64>, width: usize) -> (String, Vec<usize>) {
    let would_touch = columns.clone().skip(1).any(|x| x.to_string().len() >= width);
    let mut line = String::new();
    let mut ticks = Vec::new();
    for (index, x) in columns.enumerate().filter(|(_, x)| !would_touch || x.is_even()) {
        let room = index * width + width / 2 + 1 - line.len();
        if x.to_string().len() <= room {
            line += &format!("{x:>room$}");
            ticks.extend(would_touch.then_some(index));
        }
    }
    (line, ticks)
}

/// Every column numbered, with the tens or the sign above the units.
fn stacked(columns: RangeInclusive<i64>) -> Vec<String> {
    let line = |place: usize| -> String {
        let digits = columns.clone().map(|x| format!(" {}", &format!("{x:2}")[place..=place]));
        digits.collect::<String>().trim_end().into()
    };
    [line(0), line(1)].into_iter().filter(|line| !line.is_empty()).collect()
}

/// Numbers every few columns, each number starting above its column, and gives those columns.
fn spaced(window: &Window, label: impl Fn(usize) -> String) -> (String, Vec<usize>) {
    let widest = label(0).len().max(label(window.width - 1).len());
    // The smallest round step that leaves a space between labels. A column is two characters.
    let step = [5, 10, 20, 50].into_iter().find(|step| 2 * step > widest + 1).unwrap_or(50);
    let round =
        (0..step).find(|&column| (&window.corner.x + column).mod_floor(&step.into()).is_zero());
    let first = round.filter(|column| 2 * column + widest < 2 * window.width).unwrap_or(0);
    let mut line = String::new();
    let mut ticks = Vec::new();
    for column in (first..window.width).step_by(step) {
        let label = label(column);
        if line.is_empty() || 2 * column + label.len() <= 2 * window.width + 1 {
            line = format!("{line:0$}{label}", 2 * column + 1);
            ticks.push(column);
        }
    }
    (line, ticks)
}
