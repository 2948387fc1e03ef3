//! The chart of `plot`: a line for each colour, in braille dots where the terminal has them.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::glyph::{Glyph, braille, letter, mixed};
use super::{Ground, Role, Text};
use crate::analysis::Sample;
use crate::base::words::brief;
use crate::image::axis::{Axis, generation_marks, label, marks, round_step, widest};
use crate::model::cell::{Colour, Palette};
use crate::model::view::Style;
use crate::output::Scene;

const USUAL_SCREEN: [usize; 2] = [80, 24];
const MOST_ROWS: usize = 33;
/// The command, the legend, the lower axis with its numbers and its title, and the prompt.
const LINES_AROUND: usize = 6;

/// The characters of the axes.
struct Strokes {
    side: char,
    side_tick: char,
    corner: char,
    base: char,
    base_tick: char,
}

const ASCII: Strokes =
    Strokes { side: '|', side_tick: '+', corner: '+', base: '-', base_tick: '+' };
const UNICODE: Strokes =
    Strokes { side: '│', side_tick: '┤', corner: '└', base: '─', base_tick: '┬' };

/// The colours that pass through each dot of the chart, row by row from the top.
struct Canvas {
    dots: Vec<Vec<Option<Palette>>>,
    is_braille: bool,
    ground: Ground,
}

impl Canvas {
    fn line(&mut self, colour: Colour, (x, y): (i32, i32), (to_x, to_y): (i32, i32)) {
        let steps = (to_x - x).abs().max((to_y - y).abs()).max(1);
        let colour = Palette::Only(colour);
        for step in 0..=steps {
            let along = |from: i32, to: i32| {
                ((from * (steps - step) + to * step + steps / 2) / steps) as usize
            };
            let dot = &mut self.dots[along(y, to_y)][along(x, to_x)];
            *dot = Some(mixed(dot.unwrap_or(colour), colour));
        }
    }

    fn glyph(&self, column: usize, row: usize) -> Glyph {
        if self.is_braille {
            return braille(|x, y| self.dots[4 * row + y][2 * column + x], self.ground);
        }
        match self.dots[row][column] {
            Some(Palette::Both) => ('#', Role::Ink(Palette::Both, self.ground)),
            Some(Palette::Only(colour)) => self.letter(colour),
            None => (' ', self.letter(Colour::Black).1),
        }
    }

    fn letter(&self, colour: Colour) -> Glyph {
        (letter(Some(colour), ' ').0, Role::Ink(Palette::Only(colour), self.ground))
    }
}

pub fn draw(samples: &[Sample], scene: &Scene<'_>) -> Text {
    let ([first, .., last] | [first @ last]) = samples else { return Text::default() };
    let is_present =
        |&colour: &Colour| samples.iter().any(|sample| !sample.count(colour).is_zero());
    let colours = Vec::from_iter([Colour::White, Colour::Black].into_iter().filter(is_present));
    // Without colour, only letters can tell two lines apart.
    let is_braille =
        scene.screen.is_some() && scene.has_unicode && (scene.colour || colours.len() < 2);
    let [across, down] = if is_braille { Style::Braille } else { Style::Classic }.dots_per_glyph();
    let strokes = if is_braille { UNICODE } else { ASCII };
    let [screen_columns, screen_rows] = scene.screen.unwrap_or(USUAL_SCREEN);

    // Each mark falls exactly on a row, so that its label is true.
    let most_rows = screen_rows.saturating_sub(LINES_AROUND).clamp(3, MOST_ROWS);
    let one = BigUint::from(1u8);
    let highest =
        samples.iter().flat_map(|sample| [&sample.white, &sample.black]).fold(&one, Ord::max);
    let step = round_step(highest, (most_rows as i32 - 1) / 2);
    let steps = highest.div_ceil(&step).to_usize().unwrap_or(1);
    let rows_per_step = (most_rows - 1) / steps;
    let rows = steps * rows_per_step + 1;
    let cells = Axis {
        least: BigUint::ZERO,
        span: &step * steps,
        first_pixel: ((rows - 1) * down + down / 2) as i32,
        last_pixel: (down / 2) as i32,
    };
    let cell_marks = marks(&cells.least, &cells.span, &step);
    let gutter = widest(&cell_marks);

    // The axis takes two characters, and the last column of the screen is left free.
    let columns = screen_columns.saturating_sub(gutter + 3).max(2);
    let generations = Axis {
        least: first.generation.clone(),
        span: (&last.generation - &first.generation).max(one.clone()),
        first_pixel: 0,
        last_pixel: (columns * across - 1) as i32,
    };

    let dots = vec![vec![None; columns * across]; rows * down];
    let mut canvas =
        Canvas { dots, is_braille, ground: Ground::for_dots(colours.contains(&Colour::White)) };
    for &colour in &colours {
        let point = |sample: &Sample| {
            (generations.pixel(&sample.generation), cells.pixel(sample.count(colour)))
        };
        let mut from = point(first);
        for to in samples.iter().map(point) {
            canvas.line(colour, from, to);
            from = to;
        }
    }

    let mut text = legend(&canvas, &colours, first, last);
    for row in 0..rows {
        let (mark, side) = match row % rows_per_step {
            0 => (label(&cell_marks[steps - row / rows_per_step]), strokes.side_tick),
            _ => (String::new(), strokes.side),
        };
        text.line(Role::Plain, format_args!("{mark:>gutter$} {side}"));
        for (character, role) in (0..columns).map(|column| canvas.glyph(column, row)) {
            text.put(role, character);
        }
    }
    text.append(lower_axis(&generations, &strokes, gutter, columns, across));
    text
}

fn lower_axis(
    generations: &Axis,
    strokes: &Strokes,
    gutter: usize,
    columns: usize,
    across: usize,
) -> Text {
    let left = gutter + 2;
    let mut line = vec![strokes.base; columns];
    let mut numbers = String::new();
    for mark in generation_marks(&generations.least, &generations.span, columns) {
        let column = generations.pixel(&mark) as usize / across;
        let label = label(&mark);
        // A number is centred under its tick, unless that would put it off the screen.
        let end = (left + column + label.len().div_ceil(2)).min(left + columns).max(label.len());
        if numbers.is_empty() || end > numbers.len() + label.len() {
            line[column] = strokes.base_tick;
            numbers += &format!("{label:>0$}", end - numbers.len());
        }
    }
    let mut text = Text::of(Role::Plain, format_args!("{:gutter$} {}", "", strokes.corner));
    text.add(Role::Plain, String::from_iter(line)).line(Role::Plain, numbers);
    text.line(Role::Strong, format_args!("{:>1$}", "generation", left + columns / 2 + 5));
    text
}

fn legend(canvas: &Canvas, colours: &[Colour], first: &Sample, last: &Sample) -> Text {
    let mut text = Text::of(Role::Strong, "cells");
    for &colour in colours {
        let (letter, role) = canvas.letter(colour);
        let sample = if canvas.is_braille { "⠤⠤".into() } else { letter.to_string() };
        let [from, to] = [first, last].map(|sample| brief(sample.count(colour)));
        text.add(Role::Plain, "   ").add(role, sample);
        text.add(Role::Plain, format_args!(" {colour}: first {from}, last {to}"));
    }
    if colours.len() > 1 {
        let sample = if canvas.is_braille { "⠤⠤" } else { "#" };
        text.add(Role::Plain, "   ").add(Role::Ink(Palette::Both, canvas.ground), sample);
        text.add(Role::Plain, " both");
    }
    text
}
