//! Writes the text format and plaintext.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::base::control::Control;
use crate::base::limits;
use crate::format::error::WriteError;
use crate::format::io::sink::Sink;
use crate::format::rows::draw;
use crate::format::{Format, notes};
use crate::model::geometry::{Point, Size};
use crate::model::world::World;

/// The field that a text file will have: the world's own, or one just large enough.
pub fn text_size(world: &World) -> Result<Size, WriteError> {
    let Some(extent) = world.extent() else { return Ok(Size { width: 1, height: 1 }) };
    let area: BigUint = (&extent.width * &extent.height).into_parts().1;
    let error =
        if area > limits::FILE_BYTES.into() { WriteError::TooLarge } else { WriteError::TooWide };
    Size::checked(&extent.width, &extent.height).ok_or(error(Format::Text))
}

/// `WIDTH HEIGHT`, then a picture in `*`, `O` and spaces.
pub fn text(world: &World, sink: &mut Sink<'_>, control: &Control) -> Result<(), WriteError> {
    let Size { width, height } = text_size(world)?;
    let corner = world.extent().unwrap_or_default().corner;
    let pattern = world.pattern.shifted(&(&Point::default() - &corner), control)?;
    sink.line(format_args!("{width} {height}"))?;
    draw(&pattern, height.into(), &vec![b' '; width as usize], *b"*O", sink)
}

/// `!` comments, then a picture in `.` and `O`.
pub fn plaintext(world: &World, sink: &mut Sink<'_>, control: &Control) -> Result<(), WriteError> {
    if world.about.name.is_none() {
        sink.line("!Name:")?;
    }
    notes::write(&world.about, ["!Name: ", "!Author: ", "! "], sink)?;
    let height = world.pattern.bounds().and_then(|bounds| bounds.height.to_i64()).unwrap_or(1);
    draw(&world.pattern.moved_to(&Point::default(), control)?, height, b".", *b"OO", sink)
}
