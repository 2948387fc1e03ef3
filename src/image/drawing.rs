//! Lines, cells and labels on a plain background, as SVG or PNG.

use std::convert::Infallible;
use std::io::{BufWriter, Write};

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_7X13;
use embedded_graphics::pixelcolor::Gray8;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle, Rectangle, StrokeAlignment};
pub use embedded_graphics::text::Alignment;
use embedded_graphics::text::Text;

use super::{hex, write_indexed_png, xml_text};
use crate::base::control::{Control, Halt};
use crate::format::{WriteError, palette};
use crate::model::cell::State;
use crate::model::rule::{Rgb, faint_on, plain_on};

/// The width of a character, in pixels.
pub const CHARACTER_WIDTH: i32 = FONT_7X13.character_size.width as i32;

/// A place in pixels from the top left.
pub type Position = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Board,
    Black,
    White,
    /// For the lines of a grid.
    Faint,
    /// For words.
    Label,
    /// A live state of a rule that has colours of its own.
    Of(State),
}

impl Ink {
    /// The ink's palette index. A palette has 256 entries, so the last few states share one.
    fn index(self) -> u8 {
        match self {
            Self::Board => 0,
            Self::Black => 1,
            Self::White => 2,
            Self::Faint => 3,
            Self::Label => 4,
            Self::Of(state) => state.0.saturating_add(4),
        }
    }
}

type Inks = [Rgb; 5];

/// The palette for a rule that has these colours.
pub fn inks_for(states: &[Rgb]) -> Vec<Rgb> {
    let [_, black, white] = palette(true);
    let own = [states[0], black, white, faint_on(states[0]), plain_on(states[0])];
    own.into_iter().chain(states[1..].iter().copied()).take(256).collect()
}

/// The palette for black and white. Lines have a contrast of 3:1 with the background.
pub fn board_inks(has_white: bool) -> Inks {
    const NAVY: Rgb = [0x10, 0x18, 0x50];
    let [ground, black, white] = palette(has_white);
    let lines = if has_white { [0x34, 0x4c, 0x34] } else { [0x74, 0x86, 0x74] };
    [ground, black, white, lines, NAVY]
}

/// The grey is dark enough to survive a photocopier.
pub const ON_PAPER: Inks = [[0xff; 3], [0x00; 3], [0xff; 3], [0x90; 3], [0x00; 3]];

enum Shape {
    Square {
        corner: Position,
        side: u32,
    },
    Ring {
        corner: Position,
        side: u32,
        thickness: u32,
    },
    Line {
        points: Vec<Position>,
        thickness: u32,
    },
    /// `at` is on the baseline.
    Label {
        at: Position,
        text: String,
        alignment: Alignment,
    },
}

pub struct Drawing {
    width: u32,
    height: u32,
    inks: Vec<Rgb>,
    /// From the back to the front.
    shapes: Vec<(Ink, Shape)>,
}

impl Drawing {
    /// The memory to allow for one shape.
    pub const SHAPE_BYTES: u64 = 2 * size_of::<(Ink, Shape)>() as u64;

    pub fn new(width: u32, height: u32, inks: &[Rgb]) -> Self {
        Self { width, height, inks: inks.into(), shapes: Vec::new() }
    }

    pub fn square(&mut self, ink: Ink, corner: Position, side: u32) {
        self.shapes.push((ink, Shape::Square { corner, side }));
    }

    /// A ring that just fits in a square.
    pub fn ring(&mut self, ink: Ink, corner: Position, side: u32, thickness: u32) {
        self.shapes.push((ink, Shape::Ring { corner, side, thickness }));
    }

    pub fn line(&mut self, ink: Ink, thickness: u32, points: impl Into<Vec<Position>>) {
        self.shapes.push((ink, Shape::Line { points: points.into(), thickness }));
    }

    pub fn label(&mut self, ink: Ink, at: Position, alignment: Alignment, text: impl Into<String>) {
        self.shapes.push((ink, Shape::Label { at, text: text.into(), alignment }));
    }

    pub fn write_svg(&self, output: &mut dyn Write) -> Result<(), WriteError> {
        let Self { width, height, .. } = self;
        let mut svg = BufWriter::new(output);
        let size = format!(r#"width="{width}" height="{height}""#);
        let font = r#"font-family="monospace" font-size="12""#;
        let view = format!(r#"viewBox="0 0 {width} {height}""#);
        writeln!(svg, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {view} {font}>"#)?;
        writeln!(
            svg,
            r#"<rect {size} fill="{}"/>"#,
            hex(self.inks[usize::from(Ink::Board.index())])
        )?;
        for (ink, shape) in &self.shapes {
            writeln!(svg, "{}", shape.svg(&hex(self.inks[usize::from(ink.index())])))?;
        }
        writeln!(svg, "</svg>")?;
        Ok(svg.flush()?)
    }

    /// The ink of each pixel, row by row.
    pub fn pixels(&self, control: &Control) -> Result<Vec<u8>, Halt> {
        let size = Size::new(self.width, self.height);
        let inks = vec![Ink::Board.index(); (self.width * self.height) as usize];
        let mut raster = Raster { size, inks };
        for (ink, shape) in &self.shapes {
            control.check()?;
            shape.draw(Gray8::new(ink.index()), &mut raster);
        }
        Ok(raster.inks)
    }

    pub fn write_png(&self, output: &mut dyn Write, control: &Control) -> Result<(), WriteError> {
        let pixels = self.pixels(control)?;
        write_indexed_png(output, [self.width, self.height], &self.inks, |output| {
            pixels.chunks(self.width as usize).try_for_each(|row| {
                control.check()?;
                Ok(output.write_all(row)?)
            })
        })
    }
}

impl Shape {
    fn svg(&self, colour: &str) -> String {
        match self {
            Self::Square { corner: (x, y), side } => {
                format!(r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{colour}"/>"#)
            }
            Self::Ring { corner: (x, y), side, thickness } => {
                let [x, y] = [x, y].map(|&start| f64::from(start) + f64::from(*side) / 2.0);
                let radius = f64::from(side - thickness) / 2.0;
                let pen = format!(r#"stroke="{colour}" stroke-width="{thickness}""#);
                format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="none" {pen}/>"#)
            }
            Self::Line { points, thickness } => {
                let points: Vec<_> = points.iter().map(|(x, y)| format!("{x},{y}")).collect();
                let points = points.join(" ");
                let pen = format!(r#"stroke="{colour}" stroke-width="{thickness}""#);
                format!(
                    r#"<polyline {pen} stroke-linejoin="round" fill="none" points="{points}"/>"#
                )
            }
            Self::Label { at: (x, y), text, alignment } => {
                let anchor = match alignment {
                    Alignment::Left => "start",
                    Alignment::Center => "middle",
                    Alignment::Right => "end",
                };
                let text = xml_text(text);
                format!(
                    r#"<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{text}</text>"#
                )
            }
        }
    }

    fn draw(&self, ink: Gray8, raster: &mut Raster) {
        match self {
            Self::Square { corner, side } => {
                let square = Rectangle::new((*corner).into(), Size::new_equal(*side));
                let Ok(()) = raster.fill_solid(&square, ink);
            }
            Self::Ring { corner, side, thickness } => {
                let mut style = PrimitiveStyle::with_stroke(ink, *thickness);
                style.stroke_alignment = StrokeAlignment::Inside;
                let Ok(()) = Circle::new((*corner).into(), *side).into_styled(style).draw(raster);
            }
            Self::Line { points, thickness } => {
                let style = PrimitiveStyle::with_stroke(ink, *thickness);
                for ends in points.windows(2) {
                    let line = Line::new(ends[0].into(), ends[1].into());
                    let Ok(()) = line.into_styled(style).draw(raster);
                }
            }
            Self::Label { at, text, alignment } => {
                let style = MonoTextStyle::new(&FONT_7X13, ink);
                let Ok(_) =
                    Text::with_alignment(text, (*at).into(), style, *alignment).draw(raster);
            }
        }
    }
}

/// A pixel buffer in which each grey level is the index of an [`Ink`].
struct Raster {
    size: Size,
    inks: Vec<u8>,
}

impl OriginDimensions for Raster {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Raster {
    type Color = Gray8;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Gray8>>,
    {
        let bounds = self.bounding_box();
        for Pixel(at, ink) in pixels.into_iter().filter(|Pixel(at, _)| bounds.contains(*at)) {
            self.inks[at.y as usize * self.size.width as usize + at.x as usize] = ink.luma();
        }
        Ok(())
    }
}
