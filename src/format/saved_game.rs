//! Reads the lines of a saved game, in all the encodings that a pattern may have.

use std::io::Read;

use super::error::{Limit, ReadError, ReadErrorKind};
use super::io::source::{Line, Source};
use crate::base::control::Control;
use crate::base::limits;

/// How a saved game begins, ahead of its version.
pub const GAME_HEADING: &str = "lifesh game";

/// The lines that are neither blank nor `#` comments. Stops at the first if it is not a game's.
pub fn read_game_lines(input: impl Read, control: &Control) -> Result<Vec<Line>, ReadError> {
    let mut source = Source::open(input, control)?;
    let mut lines = Vec::new();
    let mut bytes = 0;
    while let Some(line) = source.line()? {
        bytes += line.text.len() + 1;
        let text = line.text.trim();
        let is_blank = text.is_empty() || text.starts_with('#');
        if lines.is_empty() && !is_blank && !text.starts_with("lifesh") {
            return Ok(vec![line]);
        }
        if bytes > limits::GAME_BYTES {
            return Err(ReadErrorKind::Limit(Limit::Game).at((line.number, 1)));
        }
        if !is_blank {
            lines.push(line);
        }
    }
    Ok(lines)
}
