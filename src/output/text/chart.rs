//! The chart of `plot`.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::glyph::{Glyph, letter};
use super::{Role, Text};
use crate::analysis::Sample;
use crate::base::words::brief;
use crate::model::cell::Colour;

const USUAL_SCREEN: [usize; 2] = [80, 24];
const MOST_ROWS: usize = 16;
/// The axis, its labels, the legend and the prompt.
const LINES_AROUND: usize = 6;
/// A few samples are drawn wider, but not so wide that they stop looking like a line.
const WIDEST_COLUMN: usize = 4;

/// Which colours pass through one character of the chart.
#[derive(Clone, Copy, Default)]
struct Mark {
    white: bool,
    black: bool,
}

impl Mark {
    fn glyph(self) -> Glyph {
        match (self.white, self.black) {
            (true, true) => ('#', Role::Mark),
            (true, false) => letter(Some(Colour::White), ' '),
            (false, true) => letter(Some(Colour::Black), ' '),
            (false, false) => letter(None, ' '),
        }
    }
}

/// The rows of the chart, from the bottom. Each stands for a whole number of cells, so that its
/// label is exact.
struct Rows {
    cells_each: BigUint,
    labels: Vec<String>,
}

impl Rows {
    fn new(samples: &[Sample], most: usize) -> Self {
        let counts = samples.iter().flat_map(|sample| [&sample.white, &sample.black]);
        let highest = counts.max().cloned().unwrap_or_default().max(1u8.into());
        let cells_each = highest.div_ceil(&(most - 1).into());
        let mut rows = Self { cells_each, labels: Vec::new() };
        rows.labels =
            (0..=rows.nearest(&highest)).map(|row| brief(&(&rows.cells_each * row))).collect();
        rows
    }

    fn nearest(&self, count: &BigUint) -> usize {
        ((count * 2u8 + &self.cells_each) / (&self.cells_each * 2u8)).to_usize().unwrap_or(0)
    }
}

pub fn draw(samples: &[Sample], screen: Option<[usize; 2]>) -> Text {
    let ([first, .., last] | [first @ last]) = samples else { return Text::default() };
    let [screen_columns, screen_rows] = screen.unwrap_or(USUAL_SCREEN);
    let rows = Rows::new(samples, screen_rows.saturating_sub(LINES_AROUND).clamp(2, MOST_ROWS));
    let gutter = rows.labels.iter().map(String::len).max().unwrap_or(0);
    // The axis takes two characters, and the last column of the screen is left free.
    let room = screen_columns.saturating_sub(gutter + 3).max(2);
    let columns = samples.len().min(room);
    let column_width = (room / samples.len()).clamp(1, WIDEST_COLUMN);
    let is_present =
        |&colour: &Colour| samples.iter().any(|sample| !sample.count(colour).is_zero());
    let colours: Vec<_> = [Colour::White, Colour::Black].into_iter().filter(is_present).collect();

    let mut text = Text::default();
    for (label, row) in rows.labels.iter().zip(marks(samples, &colours, &rows, columns)).rev() {
        text.line(Role::Faint, format_args!("{label:>gutter$} |"));
        for (glyph, role) in row.into_iter().map(Mark::glyph) {
            text.add(role, format_args!("{glyph:column_width$}"));
        }
    }
    let start = brief(&first.generation);
    let end = brief(&last.generation);
    let rest = ((columns - 1) * column_width).saturating_sub(start.len());
    text.line(Role::Faint, format_args!("{:gutter$} +{}", "", "-".repeat(columns * column_width)));
    text.line(Role::Faint, format_args!("{:gutter$}  {start} {end:>rest$}", ""));
    text.append(legend(&colours, first, last));
    text
}

fn marks(samples: &[Sample], colours: &[Colour], rows: &Rows, columns: usize) -> Vec<Vec<Mark>> {
    let mut marks = vec![vec![Mark::default(); columns]; rows.labels.len()];
    for (index, sample) in samples.iter().enumerate() {
        for &colour in colours {
            let mark =
                &mut marks[rows.nearest(sample.count(colour))][index * columns / samples.len()];
            match colour {
                Colour::White => mark.white = true,
                Colour::Black => mark.black = true,
            }
        }
    }
    marks
}

fn legend(colours: &[Colour], first: &Sample, last: &Sample) -> Text {
    let mut text = Text::of(Role::Plain, "cells by generation");
    for &colour in colours {
        let (glyph, role) = letter(Some(colour), ' ');
        let from = brief(first.count(colour));
        let to = brief(last.count(colour));
        text.add(Role::Plain, "; ").add(role, glyph);
        text.add(Role::Plain, format_args!(" {colour}, first {from}, last {to}"));
    }
    text
}
