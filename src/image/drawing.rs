//! Lines and labels on the board's background, as SVG or PNG.

use std::convert::Infallible;
use std::io::{BufWriter, Write};

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_7X13;
use embedded_graphics::pixelcolor::Gray8;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Line, PrimitiveStyle};
pub use embedded_graphics::text::Alignment;
use embedded_graphics::text::Text;

use super::{PALETTE, hex, write_indexed_png, xml_text};
use crate::format::WriteError;

/// The width of a character, in pixels.
pub const CHARACTER_WIDTH: i32 = FONT_7X13.character_size.width as i32;

/// A place in pixels from the top left.
pub type Position = (i32, i32);

/// Each is its own index into [`INKS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Board,
    Black,
    White,
    /// A shade off the board, for lines that should not catch the eye.
    Faint,
    /// Neither colour of cell.
    Label,
}

const INKS: [[u8; 3]; 5] =
    [PALETTE[0], PALETTE[1], PALETTE[2], [0x74, 0x9a, 0x74], [0xff, 0xf3, 0xb0]];

enum Shape {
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
    /// From the back to the front.
    shapes: Vec<(Ink, Shape)>,
}

impl Drawing {
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, shapes: Vec::new() }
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
        writeln!(svg, r#"<rect {size} fill="{}"/>"#, hex(INKS[Ink::Board as usize]))?;
        for (ink, shape) in &self.shapes {
            writeln!(svg, "{}", shape.svg(&hex(INKS[*ink as usize])))?;
        }
        writeln!(svg, "</svg>")?;
        Ok(svg.flush()?)
    }

    pub fn write_png(&self, output: &mut dyn Write) -> Result<(), WriteError> {
        let size = Size::new(self.width, self.height);
        let inks = vec![Ink::Board as u8; (self.width * self.height) as usize];
        let mut raster = Raster { size, inks };
        for (ink, shape) in &self.shapes {
            shape.draw(Gray8::new(*ink as u8), &mut raster);
        }
        write_indexed_png(output, [self.width, self.height], &INKS, |pixels| {
            Ok(pixels.write_all(&raster.inks)?)
        })
    }
}

impl Shape {
    fn svg(&self, colour: &str) -> String {
        match self {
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

/// Pixels whose level of grey stands for an [`Ink`].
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
