//! The text format: `WIDTH HEIGHT`, then a picture in `*`, `O` and spaces.

use num_bigint::BigUint;

use super::rows::{Row, draw};
use crate::base::control::Control;
use crate::base::limits;
use crate::format::error::{ReadError, ReadErrorKind, Warning, WriteError};
use crate::format::io::sink::Sink;
use crate::format::io::source::{Line, Source};
use crate::format::{Format, Loaded};
use crate::model::cell::{Cell, Colour};
use crate::model::geometry::{Point, Size};
use crate::model::pattern::Builder;
use crate::model::topology::Space;
use crate::model::world::World;

/// The two numbers of a size line, saturated; one number stands for both.
pub fn size_line(line: &str) -> Option<[u64; 2]> {
    let is_separator = |c: char| c.is_whitespace() || ",;xX×".contains(c);
    let number = |text: &str| {
        text.bytes().all(|b| b.is_ascii_digit()).then(|| text.parse().unwrap_or(u64::MAX))
    };
    let line = line.trim();
    if !line.starts_with(char::is_numeric) {
        return None;
    }
    let mut numbers = line.split(is_separator).filter(|text| !text.is_empty()).map(number);
    let width = numbers.next()??;
    let height = numbers.next().unwrap_or(Some(width))?;
    numbers.next().is_none().then_some([width, height])
}

fn cell(glyph: char) -> Option<Cell> {
    match glyph {
        '*' => Some(Some(Colour::Black)),
        'O' | 'o' => Some(Some(Colour::White)),
        ' ' | '.' | '\u{a0}' => Some(None),
        _ => None,
    }
}

/// The lines below the size, kept until it is known whether they are double-spaced.
#[derive(Default)]
struct Body {
    /// The lines with live cells, by their index.
    rows: Vec<(u64, Row)>,
    lines: u64,
    /// The indices of the last even and the last odd line that is certainly a row.
    last_drawn: [Option<u64>; 2],
}

impl Body {
    /// Adds a line, and returns the memory that took.
    fn add(&mut self, line: &Line, size: Size) -> Result<usize, ReadError> {
        let row = Row::parse(line, &line.text, "`*`, `O`, `.` or a space", cell)?;
        let index = self.lines;
        let bytes = if row.is_empty() { 0 } else { row.bytes() };
        self.lines += 1;
        if !line.text.trim().is_empty() || line.text.len() >= size.width as usize {
            self.last_drawn[index as usize % 2] = Some(index);
        }
        self.rows.extend((!row.is_empty()).then_some((index, row)));
        Ok(bytes)
    }

    fn is_double_spaced(&self, height: u64) -> bool {
        let ([Some(last), None] | [None, Some(last)]) = self.last_drawn else { return false };
        // With trailing spaces stripped, the lower half of a world can look like blank lines after
        // the last row. Then the number of lines and several spaced rows have to show it.
        let stripped = self.rows.len() >= 3 && self.lines.abs_diff(2 * height) <= 1;
        last / 2 < height && (last >= height || stripped)
    }
}

pub fn read(source: &mut Source<'_>, control: &Control) -> Result<Loaded, ReadError> {
    let mut size = None::<(u64, Size)>;
    let mut body = Body::default();
    let mut budget = control.budget();
    // A number alone may turn out to be a title, such as a year, with the size below it.
    let mut could_be_title = true;
    while let Some(line) = source.line()? {
        if let Some([width, height]) = size_line(&line.text).filter(|_| could_be_title) {
            let checked = Size::checked(&width, &height);
            size = Some((
                line.number,
                checked.ok_or_else(|| line.error(line.text.trim(), ReadErrorKind::FieldSize))?,
            ));
            body = Body::default();
            could_be_title = line.text.trim().bytes().all(|byte| byte.is_ascii_digit());
        } else if let Some((_, size)) = size {
            could_be_title &= line.text.trim().is_empty();
            budget.spend(body.add(&line, size)?)?;
            if body.rows.last().is_some_and(|(index, _)| *index > 2 * u64::from(limits::FIELD_SIDE))
            {
                break;
            }
        }
    }
    let (header, size) = size.ok_or(ReadErrorKind::Expected("a line with WIDTH HEIGHT"))?;
    let width = size.width as usize;
    let height = u64::from(size.height);

    let spacing = if body.is_double_spaced(height) { 2 } else { 1 };
    let outside = body.rows.iter().find_map(|(index, row)| {
        let below = index / spacing >= height;
        Some((index, row.first_from(if below { 0 } else { width })?, below))
    });
    if let Some((index, x, below)) = outside {
        let fits_swapped = |(index, row): &(u64, Row)| {
            index / spacing < width as u64 && row.end() as u64 <= height
        };
        let kind = ReadErrorKind::BeyondField {
            size,
            below,
            swap_fits: body.rows.iter().all(fits_swapped),
        };
        return Err(kind.at((header + 1 + index, x as u64 + 1)));
    }

    let found = body.lines.div_ceil(spacing);
    let warnings = [
        (spacing == 2).then_some(Warning::DoubleSpaced),
        (found < height).then_some(Warning::MissingRows { found, height }),
    ];
    let mut builder = Builder::new(control);
    for (index, row) in body.rows {
        row.add_to(&mut builder, 0, (index / spacing) as i64)?;
    }
    let world = World::empty(Space::dead(size)).with_pattern(builder.finish()?);
    Ok(Loaded::under_life(world, warnings.into_iter().flatten().collect()))
}

/// The field that the file will have: the world's own, or one just large enough.
pub fn size(world: &World) -> Result<Size, WriteError> {
    let Some(extent) = world.extent() else { return Ok(Size { width: 1, height: 1 }) };
    let area: BigUint = (&extent.width * &extent.height).into_parts().1;
    let error =
        if area > limits::FILE_BYTES.into() { WriteError::TooLarge } else { WriteError::TooWide };
    Size::checked(&extent.width, &extent.height).ok_or(error(Format::Text))
}

pub fn write(world: &World, sink: &mut Sink<'_>, control: &Control) -> Result<(), WriteError> {
    let Size { width, height } = size(world)?;
    let corner = world.extent().unwrap_or_default().corner;
    let pattern = world.pattern.shifted(&(&Point::default() - &corner), control)?;
    sink.line(format_args!("{width} {height}"))?;
    draw(&pattern, height.into(), &vec![b' '; width as usize], *b"*O", sink)
}
