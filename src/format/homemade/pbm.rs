//! Netpbm's plain bitmap: `P1`, the width and the height, then a digit for each cell. Its lines
//! need not be rows.

use super::lines::is_blank;
use crate::base::control::Control;
use crate::format::Loaded;
use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::io::source::Line;
use crate::model::cell::Colour;
use crate::model::geometry::Size;
use crate::model::pattern::Builder;
use crate::model::topology::Space;
use crate::model::world::World;

pub fn is_pbm(lines: &[Line]) -> bool {
    let first = lines.iter().find(|line| !is_blank(line));
    first.is_some_and(|line| line.text.split_whitespace().next() == Some("P1"))
}

pub fn read(lines: &[Line], control: &Control) -> Result<Loaded, ReadError> {
    let end = (lines.last().map_or(1, |line| line.number), 1);
    let words = lines.iter().flat_map(|line| {
        let uncommented = line.text.split('#').next().unwrap_or_default();
        uncommented.split_whitespace().map(move |word| (line, word))
    });
    let mut words = words.skip(1);
    let mut side = || {
        let expected = || ReadErrorKind::Expected("the width and the height after P1");
        let (line, word) = words.next().ok_or(expected().at(end))?;
        word.parse::<u64>().map_err(|_| line.error(word, expected()))
    };
    let size = Size::checked(&side()?, &side()?).ok_or(ReadErrorKind::FieldSize)?;

    let mut builder = Builder::new(control);
    let width = i64::from(size.width);
    let mut count = 0;
    for (line, word) in words {
        for (at, found) in word.char_indices() {
            let refuse = |expected| {
                Err(line.error(&word[at..], ReadErrorKind::Character { found, expected }))
            };
            match found {
                _ if count as u64 == size.area() => {
                    return refuse("no more cells than the size says");
                }
                '1' => builder.add_word(count % width, count / width, 1, Colour::Black)?,
                '0' => {}
                _ => return refuse("`0` or `1`"),
            }
            count += 1;
            control.check_now_and_then(count as usize)?;
        }
    }
    if count as u64 != size.area() {
        return Err(ReadErrorKind::Expected("as many cells as the size says").at(end));
    }
    let world = World::empty(Space::dead(size)).with_pattern(builder.finish()?);
    Ok(Loaded::under_life(world, Vec::new()))
}
