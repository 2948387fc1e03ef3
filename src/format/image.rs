//! PNG and PNM pictures, with one pixel or one square of pixels to a cell.

use std::io::Cursor;

use image::{ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};
use num_integer::Integer;

use super::assumed::{Assumed, Drawing};
use super::error::{ReadError, ReadErrorKind, Warning};
use super::{Hints, Loaded};
use crate::base::control::{Control, Halt};
use crate::model::cell::{Cell, Colour};
use crate::model::geometry::Size;
use crate::model::pattern::Builder;
use crate::model::topology::Space;
use crate::model::world::World;

type Rgb = [u8; 3];

const BLACK: Rgb = [0x00; 3];
const WHITE: Rgb = [0xff; 3];
/// The background of an exported picture that has no white cells.
const PALE_GROUND: Rgb = [0xe4, 0xef, 0xdc];
/// The background for two colours. Its contrast is 7:1 with black and 3:1 with white, in grey too.
const MID_GROUND: Rgb = [0x7a, 0x9e, 0x7a];
/// Every background that `export` has ever drawn, so that all its pictures load again.
const GROUNDS: [Rgb; 3] = [PALE_GROUND, MID_GROUND, [0x5f, 0x87, 0x5f]];

/// The colours of dead, black and white cells in an exported picture.
pub fn palette(has_white: bool) -> [Rgb; 3] {
    [if has_white { MID_GROUND } else { PALE_GROUND }, BLACK, WHITE]
}

pub fn read(bytes: &[u8], hints: &Hints, control: &Control) -> Result<Loaded, ReadError> {
    let pixels = decode(bytes, control)?;
    let is_bitmap = bytes.starts_with(b"P1") || bytes.starts_with(b"P4");
    let shades = Shades::of(&pixels, is_bitmap, hints, control)?;
    let cell = |x, y| shades.cell(opaque(pixels.get_pixel(x, y).0));
    // In a PBM bitmap, each pixel is always one cell.
    let side = if is_bitmap { 1 } else { side_of_cell(pixels.dimensions(), cell, control)? };
    let size = Size::checked(&(pixels.width() / side), &(pixels.height() / side));
    let size = size.ok_or(ReadErrorKind::FieldSize)?;

    let mut builder = Builder::new(control);
    for y in 0..size.height {
        control.check()?;
        for x in 0..size.width {
            if let Some(colour) = cell(x * side, y * side) {
                builder.add_word(x.into(), y.into(), 1, colour)?;
            }
        }
    }
    let drawing = Some(Drawing::Pixels { dead: shades.dead, side });
    let assumed = Warning::Assumed(Box::new(Assumed { drawing, ..Assumed::default() }));
    let world = World::empty(Space::dead(size)).with_pattern(builder.finish()?);
    Ok(Loaded::under_life(world, Vec::from_iter((!is_bitmap).then_some(assumed))))
}

fn decode(bytes: &[u8], control: &Control) -> Result<RgbaImage, ReadError> {
    /// Room for each pixel as decoded, and for its four-byte RGBA copy.
    const BYTES_PER_PIXEL: u64 = 12;
    let refusal = |error| match error {
        ImageError::Limits(_) => Halt::OutOfMemory.into(),
        other => ReadError::from(ReadErrorKind::BrokenImage(other.to_string())),
    };
    let format = if bytes.starts_with(b"P") { ImageFormat::Pnm } else { ImageFormat::Png };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(control.memory as u64);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    control.afford((u64::from(width) * u64::from(height)).saturating_mul(BYTES_PER_PIXEL))?;
    let mut decoded = image::DynamicImage::from_decoder(decoder).map_err(refusal)?;
    // Stretch 16-bit greys, or an array of 0s and 1s would be lost in the conversion to 8 bits.
    if let Some(grey) = decoded.as_mut_luma16() {
        let scale = u16::MAX / grey.iter().copied().max().unwrap_or(1).max(1);
        grey.iter_mut().for_each(|shade| *shade *= scale);
    }
    Ok(decoded.into_rgba8())
}

/// None where the picture is transparent, which is always dead.
fn opaque([red, green, blue, alpha]: [u8; 4]) -> Option<Rgb> {
    (alpha >= 0x80).then_some([red, green, blue])
}

/// What the colours of a picture stand for.
struct Shades {
    dead: Rgb,
    /// Whether white pixels are white cells, as on our own board.
    has_white: bool,
    /// Whether every opaque pixel is alive.
    is_cut_out: bool,
}

impl Shades {
    fn of(
        pixels: &RgbaImage,
        is_bitmap: bool,
        hints: &Hints,
        control: &Control,
    ) -> Result<Self, ReadError> {
        let mut counts: Vec<(Rgb, u64)> = Vec::new();
        let mut is_transparent = false;
        for (turn, pixel) in pixels.pixels().enumerate() {
            control.check_now_and_then(turn)?;
            let Some(colour) = opaque(pixel.0) else {
                is_transparent = true;
                continue;
            };
            match counts.iter_mut().find(|(known, _)| *known == colour) {
                Some((_, count)) => *count += 1,
                None => counts.push((colour, 1)),
            }
            if counts.len() > 3 {
                return Err(ReadErrorKind::ManyColours.into());
            }
        }
        let mut others = counts
            .iter()
            .map(|(colour, _)| *colour)
            .filter(|colour| ![BLACK, WHITE].contains(colour));
        let own_ground =
            others.next().filter(|colour| GROUNDS.contains(colour) && others.next().is_none());
        if let Some(dead) = own_ground.filter(|_| hints.live.is_none()) {
            return Ok(Self { dead, has_white: true, is_cut_out: false });
        }
        let plain = |dead| Ok(Self { dead, has_white: false, is_cut_out: false });
        counts.sort_by_key(|(colour, _)| colour.iter().map(|&part| u32::from(part)).sum::<u32>());
        match (&counts[..], hints.live.as_deref()) {
            ([] | [_], _) if is_transparent => Ok(Self { is_cut_out: true, ..plain(WHITE)? }),
            ([_, _, _, ..], _) => Err(ReadErrorKind::ManyColours.into()),
            (&[_, (light, _)], Some("dark" | "black")) => plain(light),
            (&[(dark, _), _], Some("light" | "white")) => plain(dark),
            (_, Some("dark" | "black")) => plain(WHITE),
            (_, Some("light" | "white")) => plain(BLACK),
            (_, Some(_)) => {
                Err(ReadErrorKind::Expected("`live dark` or `live light` for an image").into())
            }
            (_, None) if is_bitmap => plain(WHITE),
            // The background is dead. A colour needs a clear majority to count as that.
            (&[(dark, darks), (_, lights)], None) if 2 * darks > 3 * lights => plain(dark),
            (&[(_, darks), (light, lights)], None) if 2 * lights > 3 * darks => plain(light),
            (&[(only, _)], None) => plain(only),
            (_, None) => Err(ReadErrorKind::WhichShade.into()),
        }
    }

    fn cell(&self, pixel: Option<Rgb>) -> Cell {
        match pixel? {
            colour if colour == self.dead && !self.is_cut_out => None,
            colour if self.has_white && colour == WHITE => Some(Colour::White),
            _ => Some(Colour::Black),
        }
    }
}

/// The side of a cell in pixels: the largest uniform square that tiles the whole picture.
fn side_of_cell(
    (width, height): (u32, u32),
    cell: impl Fn(u32, u32) -> Cell,
    control: &Control,
) -> Result<u32, Halt> {
    let mut side = width.gcd(&height).max(1);
    for y in 0..height {
        control.check()?;
        for x in 0..width {
            if x > 0 && cell(x, y) != cell(x - 1, y) {
                side = side.gcd(&x);
            }
            if y > 0 && cell(x, y) != cell(x, y - 1) {
                side = side.gcd(&y);
            }
        }
    }
    let squares = |length: u32| (0..length).step_by(side as usize);
    let mut live = squares(height).flat_map(|y| squares(width).map(move |x| (x, y)));
    let is_alive = |x: u32, y: u32| x < width && y < height && cell(x, y).is_some();
    let has_neighbour = |(x, y): (u32, u32)| {
        let later =
            [(x + side, y), (x.wrapping_sub(side), y + side), (x, y + side), (x + side, y + side)];
        is_alive(x, y) && later.into_iter().any(|(x, y)| is_alive(x, y))
    };
    Ok(match live.clone().any(|(x, y)| is_alive(x, y)) {
        false => 1,
        // Isolated cells would all die at once, so read each square as a 2x2 block.
        true if side % 2 == 0 && !live.any(has_neighbour) => side / 2,
        true => side,
    })
}
