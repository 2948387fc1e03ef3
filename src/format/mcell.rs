//! MCell: `#` keys, with the cells as runs on `#L` lines.

use num_bigint::BigInt;

use super::Loaded;
use super::error::{ReadError, ReadErrorKind};
use super::golly::{FileRule, field_corner};
use super::io::source::Source;
use super::notes::{Notes, tagged};
use super::rle::runs::{Runs, Stop};
use crate::base::control::Control;
use crate::model::geometry::{Point, Rect, Size};
use crate::model::rule::{Family, RuleError};
use crate::model::topology::{Border, Field, Space};

const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];
/// The table of MCell's HistoricalLife. Brice Due's longer tables begin with it.
const HISTORICAL_LIFE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
/// Plain Life, written as an MCell rule table.
const LIFE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";

pub fn read(source: &mut Source<'_>, control: &Control) -> Result<Loaded, ReadError> {
    let mut file_rule = FileRule::default();
    let mut runs = Runs::new(control);
    let mut notes = Notes::default();
    let mut board = None;
    let mut border = Border::Dead;
    let mut other_game = None;
    let mut is_for_golly = false;
    let mut is_longer_table = false;
    while let Some(line) = source.line()? {
        let (key, value) = tagged(&line.text);
        let value = value.trim();
        let located = |kind| line.error(value, kind);
        match key {
            "GAME" if is_for_golly => {}
            "GAME" => other_game = Some(value.to_owned()).filter(|game| !GAMES.contains(&&**game)),
            // This line gives Golly a replacement for a rule that only MCell can read.
            "GOLLY" => {
                file_rule.restate(value, &line)?;
                is_for_golly = true;
                other_game = None;
            }
            "RULE" if is_for_golly => {}
            "RULE" if value.starts_with(HISTORICAL_LIFE) => {
                file_rule.restate("LifeHistory", &line)?;
                is_longer_table = value != HISTORICAL_LIFE;
                other_game = None;
            }
            "RULE" if value == LIFE => {
                file_rule.restate("Life", &line)?;
                other_game = None;
            }
            "RULE" if other_game.is_some() => {}
            "RULE" => file_rule.restate(value, &line)?,
            "BOARD" => board = parse_board(value).map_err(located)?,
            "WRAP" => border = if value == "1" { Border::Wrap } else { Border::Dead },
            "D" => notes.add_comment(value, &line)?,
            "L" => {
                refuse_game(other_game.take())?;
                file_rule.states = file_rule.states.or_else_alive();
                let cells = as_rle(value, is_longer_table);
                if let Err((at, Stop::Error(kind))) = runs.feed(&cells, &mut file_rule) {
                    return Err(line.error(value.get(at..).unwrap_or(value), kind));
                }
            }
            _ => {}
        }
    }
    refuse_game(other_game)?;
    let pattern = runs.finish(&mut file_rule)?;
    if let Some(size) = board {
        file_rule.set_space(Space::Field(Field { size, border }));
    }
    let origin = centred_origin(pattern.bounds().unwrap_or_default(), file_rule.space);
    Ok(file_rule.load(&pattern, &origin, notes, control)?)
}

/// Translates MCell's state letters to RLE's, byte for byte so that error columns stay right.
fn as_rle(cells: &str, is_longer_table: bool) -> Vec<u8> {
    let mut letters = Vec::from(cells);
    for at in 0..letters.len() {
        let is_prefix = letters.get(at + 1).is_some_and(u8::is_ascii_uppercase);
        letters[at] = match letters[at] {
            prefix @ b'a'..=b'j' if is_prefix => prefix - b'a' + b'p',
            // These tables number their marks differently from LifeHistory.
            b'H' if is_longer_table => b'D',
            b'C' if is_longer_table => b'E',
            b'E' if is_longer_table => b'C',
            other => other,
        };
    }
    letters
}

fn refuse_game(game: Option<String>) -> Result<(), ReadErrorKind> {
    game.map_or(Ok(()), |game| Err(RuleError::Unsupported(game, Family::MCellGame).into()))
}

/// None for `0x0`, which is the open plane.
fn parse_board(text: &str) -> Result<Option<Size>, ReadErrorKind> {
    let side = |text: &str| text.trim().parse::<u64>().map_err(|_| ReadErrorKind::FieldSize);
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    match (side(width)?, side(height)?) {
        (0, 0) => Ok(None),
        (width, height) => Size::checked(&width, &height).map(Some).ok_or(ReadErrorKind::FieldSize),
    }
}

/// Golly's coordinates of the cells' origin, once they are centred on the board if there is one.
/// An odd spare cell goes left or above.
fn centred_origin(bounds: Rect, space: Space) -> Point {
    let Some(Field { size, .. }) = space.field() else { return Point::default() };
    let margin = |side: u32, used: BigInt| (side - used + 1) >> 1;
    let corner = field_corner(space);
    Point {
        x: corner.x + margin(size.width, bounds.width) - bounds.corner.x,
        y: corner.y + margin(size.height, bounds.height) - bounds.corner.y,
    }
}
