//! The chart of `plot` as a picture: a line for each colour, over round-numbered axes.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::drawing::{Alignment, CHARACTER_WIDTH, Drawing, Ink, ON_BOARD, Position};
use crate::analysis::Sample;
use crate::base::words::brief;
use crate::model::cell::Colour;

const WIDTH: i32 = 800;
const HEIGHT: i32 = 450;
/// Room for the legend above the chart, and for the generations below it.
const MARGIN: i32 = 44;
/// Between a label and what it names.
const GAP: i32 = 8;
/// The most steps between the marks of an axis.
const MOST_STEPS: i32 = 8;

/// A range of numbers, laid along a range of pixels.
struct Axis {
    least: BigUint,
    span: BigUint,
    first_pixel: i32,
    last_pixel: i32,
}

impl Axis {
    fn pixel(&self, value: &BigUint) -> i32 {
        let length = self.last_pixel - self.first_pixel;
        let halves = (value - &self.least) * length.unsigned_abs() * 2u8 / &self.span;
        self.first_pixel + length.signum() * (halves.to_i32().unwrap_or(0) + 1) / 2
    }
}

/// The multiples of `step` from `least` to `span` beyond it.
fn marks(least: &BigUint, span: &BigUint, step: &BigUint) -> Vec<BigUint> {
    let most = least + span;
    let first = least.next_multiple_of(step);
    let multiples = std::iter::successors(Some(first), |mark| Some(mark + step));
    multiples.take_while(|mark| *mark <= most).collect()
}

/// As many round generations as have room for their labels in `width` pixels.
fn generation_marks(first: &BigUint, span: &BigUint, width: i32) -> Vec<BigUint> {
    let mut choices =
        (2..=MOST_STEPS).rev().map(|steps| marks(first, span, &round_step(span, steps)));
    let fits = |marks: &Vec<BigUint>| (marks.len() as i32 + 1) * (widest(marks) + 2 * GAP) <= width;
    choices.find(fits).unwrap_or_else(|| vec![first.clone()])
}

/// The least of 1, 2, 5, 10, 20 and so on that covers `span` in so many steps.
fn round_step(span: &BigUint, steps: i32) -> BigUint {
    let mut power = BigUint::from(1u8);
    loop {
        let candidates = [1u8, 2, 5].map(|digit| &power * digit);
        match candidates.into_iter().find(|step| step * steps.unsigned_abs() >= *span) {
            Some(step) => return step,
            None => power *= 10u8,
        }
    }
}

/// A long round number is written as `2.5e29`.
fn label(number: &BigUint) -> String {
    const LONG: usize = 9;
    let digits = number.to_string();
    let significant = digits.trim_end_matches('0');
    if digits.len() <= LONG || significant.len() > LONG {
        return brief(number);
    }
    let (first, rest) = significant.split_at(1);
    let point = if rest.is_empty() { "" } else { "." };
    format!("{first}{point}{rest}e{}", digits.len() - 1)
}

/// The pixels that the longest label takes.
fn widest(marks: &[BigUint]) -> i32 {
    marks.iter().map(|mark| label(mark).len() as i32 * CHARACTER_WIDTH).max().unwrap_or(0)
}

pub fn chart(samples: &[Sample]) -> Drawing {
    let mut drawing = Drawing::new(WIDTH as u32, HEIGHT as u32, &ON_BOARD);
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
    let generation_marks = generation_marks(&first.generation, &span, WIDTH - gutter);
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
    // White is the thinner and goes on top, so that both show where they are level.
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

/// Gives the place for the next words on the line.
fn draw_words(drawing: &mut Drawing, ink: Ink, (x, y): Position, words: &str) -> Position {
    drawing.label(ink, (x, y), Alignment::Left, words);
    (x + (words.len() as i32 + 3) * CHARACTER_WIDTH, y)
}
