//! Worlds as PNG, SVG and GIF, in the board's colours or the rule's: each dot is a plain square of pixels.

pub mod axis;
mod chart;
mod drawing;
mod sheet;

use std::io::{self, BufWriter, Write};

use num_traits::ToPrimitive;

pub use self::chart::chart;
pub use self::drawing::Ink;
pub use self::sheet::{Sheet, SheetOptions};
use crate::base::control::Control;
use crate::base::limits;
use crate::base::words::{brief, is_control};
use crate::format::{self, WriteError};
use crate::model::cell::State;
use crate::model::geometry::{Point, Rect};
use crate::model::pattern::Samples;
use crate::model::rule::Rgb;
use crate::model::view::{Window, dots};
use crate::model::world::World;

/// By default the longer side is about `USUAL_SIDE` pixels, at up to `USUAL_SCALE` pixels a dot.
const USUAL_SIDE: u64 = 800;
const USUAL_SCALE: u64 = 16;
/// Rows of dots are sampled this many at a time.
const BAND: usize = 256;

/// The colour of each state.
pub fn palette(world: &World) -> Vec<Rgb> {
    world.rule.colours().unwrap_or_else(|| format::palette(world.has_white()).into())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Png,
    Svg,
    Gif,
}

#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    #[error("expected a path that ends in .png, .svg or .gif")]
    Extension,
    #[error("`fps` works only for a .gif, and for a .png or an .svg, `step` needs `frames` too")]
    NotAnimated,
    #[error("a worksheet is for printing, so it must be a .png or an .svg")]
    AnimatedWorksheet,
    #[error(
        "the picture would be {width}x{height} pixels; the limit is {} a side",
        limits::IMAGE_SIDE
    )]
    TooLarge { width: String, height: String },
    #[error("an SVG may show up to {} cells, dead or alive", limits::SVG_SQUARES)]
    TooManySquares,
    #[error(
        "a sheet, or a picture with a grid, may show up to {} cells, dead or alive",
        limits::SHEET_SQUARES
    )]
    TooManyForSheet,
    #[error("a GIF may have up to {} pixels in all its frames", limits::GIF_PIXELS)]
    TooLong,
}

impl Kind {
    pub fn of(path: &str) -> Result<Self, ImageError> {
        let kinds = [(".png", Self::Png), (".svg", Self::Svg), (".gif", Self::Gif)];
        let known =
            kinds.into_iter().find(|(extension, _)| path.to_lowercase().ends_with(extension));
        known.map(|(_, kind)| kind).ok_or(ImageError::Extension)
    }
}

/// The area and scale of a picture, already checked against the size limits.
pub struct Canvas {
    kind: Kind,
    window: Window,
    scale: usize,
}

impl Canvas {
    pub fn new(
        kind: Kind,
        area: &Rect,
        zoom: u32,
        scale: Option<u64>,
        frames: u64,
    ) -> Result<Self, ImageError> {
        let Rect { corner, width, height } = dots(area, zoom);
        let longer = (&width).max(&height).to_u64().unwrap_or(u64::MAX);
        let scale = scale.unwrap_or((USUAL_SIDE / longer).clamp(1, USUAL_SCALE));
        let size = width
            .to_u64()
            .zip(height.to_u64())
            .filter(|_| longer.saturating_mul(scale) <= limits::IMAGE_SIDE);
        match size {
            None => Err(ImageError::TooLarge {
                width: brief(&(width * scale)),
                height: brief(&(height * scale)),
            }),
            Some((width, height)) if kind == Kind::Svg && width * height > limits::SVG_SQUARES => {
                Err(ImageError::TooManySquares)
            }
            Some((width, height))
                if width * height * scale * scale * frames > limits::GIF_PIXELS =>
            {
                Err(ImageError::TooLong)
            }
            Some((width, height)) => Ok(Self {
                kind,
                window: Window { corner, width: width as usize, height: height as usize, zoom },
                scale: scale as usize,
            }),
        }
    }

    pub fn zoom(&self) -> u32 {
        self.window.zoom
    }

    pub fn pixels(&self) -> [usize; 2] {
        [self.window.width * self.scale, self.window.height * self.scale]
    }

    /// The memory that writing takes: a GIF's encoder needs a whole frame at once.
    pub fn bytes(&self) -> u64 {
        let [width, height] = self.pixels();
        (if self.kind == Kind::Gif {
            2 * width * height
        } else {
            self.window.width * BAND.min(self.window.height)
        }) as u64
    }

    /// Calls `visit` for each row of dots with its number, its band of samples and its row in it.
    fn rows(
        &self,
        world: &World,
        control: &Control,
        mut visit: impl FnMut(usize, &Samples, usize) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        let Window { corner, width, height, zoom } = &self.window;
        for top in (0..*height).step_by(BAND) {
            let corner = Point::new(corner.x.clone(), &corner.y + top);
            let band = world.pattern.sample(&corner, *width, BAND.min(height - top), *zoom);
            for row in 0..band.height {
                control.check()?;
                visit(top + row, &band, row)?;
            }
        }
        Ok(())
    }

    /// Writes a palette index for each pixel.
    fn raster(
        &self,
        world: &World,
        output: &mut dyn Write,
        control: &Control,
    ) -> Result<(), WriteError> {
        let mut pixels = vec![0; self.pixels()[0]];
        self.rows(world, control, |_, band, row| {
            pixels
                .chunks_mut(self.scale)
                .enumerate()
                .for_each(|(x, dot)| dot.fill(band.get(x, row).0));
            (0..self.scale).try_for_each(|_| output.write_all(&pixels))
        })
    }

    pub fn write_png(
        &self,
        world: &World,
        output: &mut dyn Write,
        control: &Control,
    ) -> Result<(), WriteError> {
        let size = self.pixels().map(|side| side as u32);
        write_indexed_png(output, size, &palette(world), |pixels| {
            self.raster(world, pixels, control)
        })
    }

    pub fn write_svg(
        &self,
        world: &World,
        output: &mut dyn Write,
        control: &Control,
    ) -> Result<(), WriteError> {
        let Window { width, height, .. } = &self.window;
        let [across, down] = self.pixels();
        let mut svg = BufWriter::new(output);
        let palette = palette(world);
        let fill = |state: State| hex(palette[state.index()]);
        let size = format!(r#"width="{across}" height="{down}" viewBox="0 0 {width} {height}""#);
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} shape-rendering="crispEdges">"#
        )?;
        if let Some(name) = &world.about.name {
            writeln!(svg, "<title>{}</title>", xml_text(name))?;
        }
        writeln!(svg, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, fill(State::DEAD))?;
        let states = match world.rule.two_state() {
            Some(_) => vec![State::BLACK, State::WHITE],
            None => world.pattern.state_counts().into_iter().map(|(state, _)| state).collect(),
        };
        for cell in states {
            writeln!(svg, r#"<g fill="{}">"#, fill(cell))?;
            self.rows(world, control, |y, band, row| {
                let mut x = 0;
                while x < *width {
                    let run = (x..*width).take_while(|&x| band.get(x, row) == cell).count();
                    if run > 0 {
                        writeln!(svg, r#"<rect x="{x}" y="{y}" width="{run}" height="1"/>"#)?;
                    }
                    x += run + 1;
                }
                Ok(())
            })?;
            writeln!(svg, "</g>")?;
        }
        writeln!(svg, "</svg>")?;
        Ok(svg.flush()?)
    }

    /// The palette index of each pixel, row by row.
    pub fn frame(&self, world: &World, control: &Control) -> Result<Vec<u8>, WriteError> {
        let [width, height] = self.pixels();
        let mut pixels = Vec::with_capacity(width * height);
        self.raster(world, &mut pixels, control)?;
        Ok(pixels)
    }
}

pub struct Gif<'a> {
    encoder: gif::Encoder<BufWriter<&'a mut dyn Write>>,
    size: [u16; 2],
    hundredths: u16,
}

impl<'a> Gif<'a> {
    pub fn begin(
        output: &'a mut dyn Write,
        size: [usize; 2],
        palette: &[[u8; 3]],
        fps: u64,
    ) -> Result<Self, WriteError> {
        let size = size.map(|side| side as u16);
        let encoder =
            gif::Encoder::new(BufWriter::new(output), size[0], size[1], palette.as_flattened());
        let mut encoder = encoder.map_err(gif_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
        let fps = fps.min(limits::GIF_FPS);
        Ok(Self { encoder, size, hundredths: ((100 + fps / 2) / fps) as u16 })
    }

    /// Adds a frame that is shown for `beats` times the usual delay.
    pub fn add(&mut self, pixels: Vec<u8>, beats: u16) -> Result<(), WriteError> {
        let [width, height] = self.size;
        let delay = self.hundredths * beats;
        let frame =
            gif::Frame { width, height, delay, buffer: pixels.into(), ..gif::Frame::default() };
        Ok(self.encoder.write_frame(&frame).map_err(gif_error)?)
    }

    pub fn finish(self) -> Result<(), WriteError> {
        Ok(self.encoder.into_inner().map_err(gif_error)?.flush()?)
    }
}

/// `draw` writes an index into the palette for each pixel, row by row.
fn write_indexed_png(
    output: &mut dyn Write,
    [width, height]: [u32; 2],
    palette: &[[u8; 3]],
    draw: impl FnOnce(&mut dyn Write) -> Result<(), WriteError>,
) -> Result<(), WriteError> {
    let mut output = BufWriter::new(output);
    let mut encoder = png::Encoder::new(&mut output, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.as_flattened());
    let mut writer = encoder.write_header().map_err(io::Error::from)?;
    let mut stream = writer.stream_writer().map_err(io::Error::from)?;
    draw(&mut stream)?;
    stream.finish().map_err(io::Error::from)?;
    writer.finish().map_err(io::Error::from)?;
    Ok(output.flush()?)
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn gif_error(error: gif::EncodingError) -> io::Error {
    if let gif::EncodingError::Io(error) = error { error } else { io::Error::other(error) }
}

/// `text` as XML character data, without the characters that XML cannot hold.
fn xml_text(text: &str) -> String {
    let allowed = text.chars().filter(|&c| !is_control(c) && !matches!(c, '\u{fffe}' | '\u{ffff}'));
    allowed.collect::<String>().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
