//! MCell: `#` keys, with the cells as runs on `#L` lines.

use super::Loaded;
use super::error::{Problem, ReadError};
use super::golly::{Setting, States};
use super::notes::{Note, Notes, tagged};
use super::runs::{Runs, Stop};
use super::source::Source;
use super::text::size_line;
use crate::control::Control;
use crate::geometry::{Border, Field, Point, Size, Space};
use crate::rule::{Family, RuleError};

pub fn read(source: &mut Source<'_>, control: &Control) -> Result<Loaded, ReadError> {
    let mut setting = Setting::default();
    setting.states = States::AllAlive;
    let (mut runs, mut notes) = (Runs::new(setting, control), Notes::default());
    let (mut board, mut border, mut game) = (None, Border::Dead, None);
    while let Some(line) = source.line()? {
        let (key, value) = tagged(&line.text);
        let value = value.trim();
        match key {
            "GAME" => game = Some(value.to_owned()).filter(|game| game != "Life"),
            "RULE" | "GOLLY" => {
                let refuse = |name: &str| {
                    Problem::Rule(RuleError::Unsupported(name.into(), Family::MCellGame))
                };
                let parsed = Setting::parse(value)
                    .and_then(|s| game.as_deref().map_or(Ok(s), |game| Err(refuse(game))));
                runs.setting = parsed.map_err(|problem| line.error(value, problem))?;
                if runs.setting.states == States::OneColour {
                    runs.setting.states = States::AllAlive;
                }
            }
            "BOARD" => {
                let size =
                    size_line(value).and_then(|[width, height]| Size::checked(&width, &height));
                board = Some(size.ok_or_else(|| line.error(value, Problem::FieldSize))?);
            }
            "WRAP" => border = if value == "1" { Border::Wrap } else { Border::Dead },
            "D" => notes.add(Note::Comment, value, &line)?,
            "L" => {
                if let Err((at, Stop::Problem(problem))) = runs.feed(value.as_bytes()) {
                    return Err(line.error(value.get(at..).unwrap_or(value), problem));
                }
            }
            _ => {}
        }
    }
    if let Some(game) = game {
        return Err(Problem::Rule(RuleError::Unsupported(game, Family::MCellGame)).into());
    }
    let (pattern, mut setting) = runs.finish()?;
    setting.space = board.map_or(setting.space, |size| Space::Field(Field { size, border }));
    let mut corner = Point::default();
    if setting.space != Space::Open {
        let bounds = pattern.bounds().unwrap_or_default();
        corner = Point::new(
            -(bounds.corner.x + bounds.width / 2u8),
            -(bounds.corner.y + bounds.height / 2u8),
        );
    }
    Ok(setting.load(&pattern, &corner, notes, control)?)
}
