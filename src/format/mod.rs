//! Reading and writing pattern files. `docs/formats.md` describes each format.
//!
//! Readers stream from a `Source` and either give the world that the author meant or an
//! error with its position. No memory is allocated just because a header claims a size.

pub mod apgcode;
#[cfg(feature = "shell")]
pub mod archive;
mod assumed;
pub mod catalogue;
mod detect;
mod error;
mod fences;
mod golly;
mod hints;
#[cfg(feature = "image")]
mod image;
mod io;
mod life;
mod macrocell;
mod mcell;
mod notes;
#[cfg(feature = "shell")]
mod output;
mod picture;
mod read;
mod rle;
mod rows;
pub mod rule_file;
mod saved_game;
#[cfg(test)]
mod tests;
mod two_colours;
mod writer;

use std::sync::Arc;

pub use self::detect::{is_bare_rle, is_rle_header};
pub use self::error::{Place, ReadError, ReadErrorKind, Refusal, RuleFault, Warning, WriteError};
pub use self::fences::FENCE;
pub use self::golly::space_in_golly;
pub use self::hints::Hints;
#[cfg(feature = "image")]
pub use self::image::palette;
pub use self::io::source::Line;
pub use self::notes::add_trailing_comment;
pub use self::picture::classify::is_plainly_row;
pub use self::read::{first_lines, is_only_a_world, read, read_inline_rle, read_text, read_with};
pub use self::rle::head::header_names_rule_file;
pub use self::saved_game::{GAME_HEADING, read_game_lines};
pub use self::writer::{Format, Writer};
#[cfg(feature = "shell")]
pub use self::{output::Reading, output::note_pause, read::read_answer};
use crate::model::geometry::Size;
use crate::model::rule::RuleFile;
use crate::model::world::World;

/// What a file is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    World,
    /// An answer, whose pictures probably have this size.
    Answer(Option<Size>),
}

impl Purpose {
    fn expected_size(self) -> Option<Size> {
        match self {
            Self::World => None,
            Self::Answer(size) => size,
        }
    }
}

/// A world as read, and what the reader had to say about it.
#[derive(Debug)]
pub struct Loaded {
    pub world: World,
    pub warnings: Vec<Warning>,
    pub rule_source: RuleSource,
    /// The rectangle that a picture draws, from the origin.
    pub frame: Option<Frame>,
    /// The generation that the line above a picture names.
    pub caption: Option<u64>,
    /// The line at which the world begins, if the file has several.
    line: u64,
    /// A rule file that [`read_with`] has still to find. Until it does, the rule is Life.
    wanted: Option<NamedRuleFile>,
}

/// Why a world that was read has the rule that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleSource {
    Named,
    /// The format could have named a rule, and means Life if it names none.
    Implied,
    /// The format cannot name a rule, so Life is assumed.
    Missing,
}

/// The name of a rule file that a pattern asks for, and where the pattern names it.
#[derive(Debug)]
struct NamedRuleFile {
    name: String,
    place: Option<Place>,
    /// A file of that name that came with the pattern, and has no rule in it.
    colours_only: Option<rule_file::ColoursOnly>,
}

/// Looks up a rule file by name.
pub type RuleFinder<'a> = &'a mut dyn FnMut(&str) -> Result<Arc<RuleFile>, ReadErrorKind>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub size: Size,
    /// Whether every cell is drawn. If not, dead ones may be left out at the right and the bottom.
    pub is_exact: bool,
}

impl Loaded {
    /// A world from a source that has no way to name a rule.
    pub fn under_life(world: World, warnings: Vec<Warning>) -> Self {
        let rule_source = RuleSource::Missing;
        Self { world, warnings, rule_source, frame: None, caption: None, line: 1, wanted: None }
    }
}
