//! The chart of `plot` as a picture: a line for each colour, over round-numbered axes.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use super::axis::{self, Axis, MOST_STEPS, generation_marks, label, marks, round_step};
use super::drawing::{Alignment, CHARACTER_WIDTH, Drawing, Ink, Position, board_inks};
use crate::analysis::Sample;
use crate::model::cell::Colour;

const WIDTH: i32 = 800;
const HEIGHT: i32 = 450;
/// Room for the legend above the chart, and for the generations below it.
const MARGIN: i32 = 44;
/// The pixels between a label and the thing that it labels.
const GAP: i32 = 8;

/// The pixels that the longest label takes.
fn widest(marks: &[BigUint]) -> i32 {
    axis::widest(marks) as i32 * CHARACTER_WIDTH
}

pub fn chart(samples: &[Sample]) -> Drawing {
    let has_white = samples.iter().any(|sample| !sample.white.is_zero());
    let mut drawing = Drawing::new(WIDTH as u32, HEIGHT as u32, &board_inks(has_white));
    let [first, .., last] = samples else { return drawing };
    let one = BigUint::from(1u8);

    let counts = samples.iter().flat_map(|sample| [&sample.white, &sample.black]);
    let highest = counts.fold(&one, Ord::max);
    let cell_step = round_step(highest, MOST_STEPS);
    let cells = Axis {
        least: BigUint::ZERO,
        span: highest.next_multiple_of(&cell_step),
        first_pixel: HEIGHT - MARGIN,
        last_pixel: MARGIN,
    };
    let cell_marks = marks(&cells.least, &cells.span, &cell_step);
    let gutter = widest(&cell_marks);
    let span = &last.generation - &first.generation;
    let generation_marks =
        generation_marks(&first.generation, &span, ((WIDTH - gutter) / CHARACTER_WIDTH) as usize);
    let overhang = widest(&generation_marks) / 2;
    let generations = Axis {
        least: first.generation.clone(),
        span,
        first_pixel: gutter.max(overhang) + 2 * GAP,
        last_pixel: WIDTH - overhang - 2 * GAP,
    };

    draw_cell_marks(&mut drawing, &cell_marks, &cells, &generations);
    draw_generation_marks(&mut drawing, &generation_marks, &cells, &generations);
    let mut legend = (generations.first_pixel, MARGIN / 2);
    legend = draw_words(&mut drawing, Ink::Label, legend, "cells by generation");
    // White is thinner and drawn on top, so that both lines show where they overlap.
    for (colour, ink, thickness) in [(Colour::Black, Ink::Black, 3), (Colour::White, Ink::White, 2)]
    {
        if samples.iter().all(|sample| sample.count(colour).is_zero()) {
            continue;
        }
        let point = |sample: &Sample| {
            (generations.pixel(&sample.generation), cells.pixel(sample.count(colour)))
        };
        drawing.line(ink, thickness, Vec::from_iter(samples.iter().map(point)));
        legend = draw_words(&mut drawing, ink, legend, colour.name());
    }
    drawing
}

fn draw_cell_marks(drawing: &mut Drawing, marks: &[BigUint], cells: &Axis, generations: &Axis) {
    let left = generations.first_pixel;
    for mark in marks {
        let y = cells.pixel(mark);
        drawing.line(Ink::Faint, 1, [(left, y), (generations.last_pixel, y)]);
        drawing.label(Ink::Label, (left - GAP, y + GAP / 2), Alignment::Right, label(mark));
    }
}

fn draw_generation_marks(
    drawing: &mut Drawing,
    marks: &[BigUint],
    cells: &Axis,
    generations: &Axis,
) {
    let bottom = cells.first_pixel;
    for mark in marks {
        let x = generations.pixel(mark);
        drawing.line(Ink::Faint, 1, [(x, cells.last_pixel), (x, bottom)]);
        drawing.label(Ink::Label, (x, bottom + MARGIN / 2), Alignment::Center, label(mark));
    }
}

/// Draws `words` and returns the position for the next words on the line.
fn draw_words(drawing: &mut Drawing, ink: Ink, (x, y): Position, words: &str) -> Position {
    drawing.label(ink, (x, y), Alignment::Left, words);
    (x + (words.len() as i32 + 3) * CHARACTER_WIDTH, y)
}
