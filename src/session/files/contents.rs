//! The kinds of file that commands write. By default, a command only overwrites its own kind.

use std::fmt;

use crate::base::control::Control;
use crate::format::{self, GAME_HEADING};

/// The first line of the table that `plot` writes.
pub const POPULATIONS_HEADING: &str = "generation,white,black,population";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    World,
    Picture,
    Populations,
    Game,
}

impl Contents {
    /// Whether a file that begins with `start` is of this kind, or is blank.
    pub fn may_replace(self, start: &[u8], control: &Control) -> bool {
        if start.trim_ascii().is_empty() {
            return true;
        }
        let text = format::first_lines(start, control).unwrap_or_default();
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        match self {
            Self::World => format::is_only_a_world(&text, control),
            Self::Picture => {
                start.starts_with(b"\x89PNG") || start.starts_with(b"GIF8") || is_svg(lines)
            }
            Self::Populations => lines.next() == Some(POPULATIONS_HEADING),
            Self::Game => lines
                .find(|line| !line.starts_with('#'))
                .is_some_and(|line| line.starts_with(GAME_HEADING)),
        }
    }
}

/// Whether the first element of an XML file is `svg`.
fn is_svg<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut tags = lines.flat_map(|line| line.split_inclusive('>')).map(str::trim_start);
    let first = tags.find(|tag| !tag.starts_with("<?") && !tag.starts_with("<!"));
    first.is_some_and(|tag| tag.starts_with("<svg"))
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::World => "a world",
            Self::Picture => "a picture",
            Self::Populations => "a table from `plot`",
            Self::Game => "a saved game",
        })
    }
}
