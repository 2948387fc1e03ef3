//! The chart of `plot`.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::board::letter;
use super::{Role, Text};
use crate::analysis::Sample;
use crate::base::words::brief;
use crate::model::cell::Colour;

const USUAL_SCREEN: [usize; 2] = [80, 24];
const MOST_ROWS: usize = 16;
/// The axis, its labels, the legend and the prompt.
const LINES_AROUND: usize = 6;

pub fn draw(samples: &[Sample], screen: Option<[usize; 2]>) -> Text {
    let ([first, .., last] | [first @ last]) = samples else { return Text::default() };
    let [columns, rows] = screen.unwrap_or(USUAL_SCREEN);
    let top = samples
        .iter()
        .flat_map(|sample| [&sample.white, &sample.black])
        .max()
        .cloned()
        .unwrap_or_default()
        .max(1u8.into());
    // Each row stands for a whole number of cells, so that its label is exact.
    let most_steps = rows.saturating_sub(LINES_AROUND).clamp(2, MOST_ROWS) - 1;
    let per_row = (&top + most_steps - 1u8) / most_steps;
    let row_of =
        |count: &BigUint| ((count * 2u8 + &per_row) / (&per_row * 2u8)).to_usize().unwrap_or(0);
    let labels: Vec<_> = (0..=row_of(&top)).map(|row| brief(&(&per_row * row))).collect();
    let gutter = labels.iter().map(String::len).max().unwrap_or(0);

    let room = columns.saturating_sub(gutter + 3).max(2);
    let width = samples.len().min(room);
    let repeat = (room / samples.len()).clamp(1, 4);
    let mut marks = vec![vec![[false; 2]; width]; labels.len()];
    let colours: Vec<_> = [Colour::White, Colour::Black]
        .into_iter()
        .filter(|&colour| samples.iter().any(|s| !s.count(colour).is_zero()))
        .collect();
    for (index, sample) in samples.iter().enumerate() {
        colours.iter().for_each(|&colour| {
            marks[row_of(sample.count(colour))][index * width / samples.len()][colour as usize] =
                true
        });
    }

    let mut text = Text::default();
    for (label, row) in labels.iter().zip(&marks).rev() {
        text.line(Role::Faint, format_args!("{label:>gutter$} |"));
        for mark in row {
            let (glyph, role) = match mark {
                [true, true] => ('#', Role::Mark),
                [black, white] => {
                    letter(black.then_some(Colour::Black).or(white.then_some(Colour::White)), ' ')
                }
            };
            text.add(role, format_args!("{glyph:repeat$}"));
        }
    }
    let start = brief(&first.generation);
    let end = brief(&last.generation);
    let length = (width - 1) * repeat + 1;
    text.line(Role::Faint, format_args!("{:gutter$} +{}", "", "-".repeat(width * repeat)));
    text.line(
        Role::Faint,
        format_args!(
            "{:gutter$}  {start} {end:>rest$}",
            "",
            rest = length.saturating_sub(start.len() + 1)
        ),
    );
    text.line(Role::Plain, "cells by generation");
    for &colour in &colours {
        let (glyph, role) = letter(Some(colour), ' ');
        let [from, to] = [first, last].map(|sample| brief(sample.count(colour)));
        text.add(Role::Plain, "; ")
            .add(role, glyph)
            .add(Role::Plain, format_args!(" {colour}, first {from}, last {to}"));
    }
    text
}
