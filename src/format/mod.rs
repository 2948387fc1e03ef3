//! Reading and writing pattern files. `docs/formats.md` describes each format.
//!
//! Readers stream from a [`Source`] and either give the world that the author meant or an
//! error with its place. Nothing is allocated on the word of a header.

pub mod apgcode;
pub mod catalogue;
mod detect;
mod error;
mod golly;
mod homemade;
mod io;
mod life;
mod macrocell;
mod mcell;
mod notes;
mod picture;
mod reading;
mod rle;
mod saved_game;
#[cfg(test)]
mod tests;
mod two_colours;

use std::io::{Read, Write};

use flate2::write::GzEncoder;
use num_bigint::BigUint;
use num_traits::Zero;

use self::detect::Kind;
pub use self::detect::{is_bare_rle, is_rle_header};
pub use self::error::{Feature, ReadError, ReadErrorKind, Warning, WriteError};
pub use self::homemade::lines::is_plainly_row;
pub use self::homemade::output::Printed;
use self::io::sink::Sink;
pub use self::io::source::Line;
use self::io::source::Source;
pub use self::notes::add_trailing_comment;
use self::picture::{plaintext, text};
pub use self::saved_game::{GAME_HEADING, read_game_lines};
use crate::base::control::Control;
use crate::base::limits;
use crate::model::cell::{Colour, Palette};
use crate::model::geometry::{Point, Rect, Size};
use crate::model::rule::Rule;
use crate::model::topology::Space;
use crate::model::world::{About, World};

/// The line above and below a block of Markdown, which may hold a world in any format.
pub const FENCE: &str = "```";

/// A world as read, and what the reader had to say about it.
#[derive(Debug)]
pub struct Loaded {
    pub world: World,
    pub warnings: Vec<Warning>,
    /// Whether the file said what the rule is. If not, it is Life.
    pub states_rule: bool,
    /// The rectangle that a picture draws, from the origin.
    pub frame: Option<Frame>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub size: Size,
    /// Whether every cell is drawn. If not, dead ones may be left out at the right and the bottom.
    pub is_exact: bool,
}

impl Loaded {
    /// A world from a source that has no way to name a rule.
    pub fn under_life(world: World, warnings: Vec<Warning>) -> Self {
        Self { world, warnings, states_rule: false, frame: None }
    }
}

type Reader = fn(&mut Source<'_>, &Control) -> Result<Loaded, ReadError>;

impl Kind {
    fn reader(self) -> Reader {
        match self {
            Self::Text => text::read,
            Self::Rle => rle::read,
            Self::Cells => plaintext::read,
            Self::Life105 => life::read_105,
            Self::Life106 => life::read_106,
            Self::Macrocell => macrocell::read,
            Self::MCell => mcell::read,
            Self::Homemade => homemade::read,
        }
    }
}

/// Reads any supported format, gzipped or not, going by the content.
pub fn read(input: impl Read, control: &Control) -> Result<Loaded, ReadError> {
    let mut source = Source::open(input, control)?;
    let mut loaded = match homemade::route::unwrapped(source.first_lines()?) {
        Some((inside, lines_before)) => {
            let inside = Source::open(inside.as_bytes(), control);
            let loaded = inside.and_then(|mut inside| read_bare(&mut inside, control));
            loaded.map_err(|error| error.moved_down(lines_before))?
        }
        None => read_bare(&mut source, control)?,
    };
    source.finish()?;
    let (world, dropped) = loaded.world.clipped(control)?;
    loaded.warnings.extend((!dropped.is_zero()).then_some(Warning::OutsideField(dropped)));
    Ok(Loaded { world: world.playable().map_err(ReadErrorKind::from)?, ..loaded })
}

/// Reads an RLE of one line, which needs no header even if it has both colours.
pub fn read_inline_rle(text: &str, control: &Control) -> Result<Loaded, ReadError> {
    if text.starts_with('x') {
        return read(text.as_bytes(), control);
    }
    let rule = if text.contains(['A', 'B']) { ", rule = Immigration" } else { "" };
    let loaded = read(format!("x = 0, y = 0{rule}\n{text}").as_bytes(), control);
    loaded.map_err(|error| ReadError { place: error.place.map(|(_, column)| (1, column)), ..error })
}

fn read_bare(source: &mut Source<'_>, control: &Control) -> Result<Loaded, ReadError> {
    let kind = detect::detect(source.preview()?)?;
    let is_homemade = homemade::route::is_homemade(source.first_lines()?, kind, control)?;
    let kind = if is_homemade { Kind::Homemade } else { kind };
    kind.reader()(source, control)
}

/// The worlds in an answer: a file in any format, or a program's output with several pictures.
pub fn read_answer(
    bytes: &[u8],
    expected: Option<Size>,
    control: &Control,
) -> Result<Vec<Printed>, ReadError> {
    let lines = Source::open(bytes, control)
        .and_then(|mut source| homemade::all_lines(&mut source, control));
    let printed = lines.and_then(|lines| homemade::output::pictures(lines, expected, control));
    let is_bare_picture = |loaded: &Loaded| loaded.frame.is_some() && loaded.world.size().is_none();
    // Knowing the size, that reading can tell a gap between cells from a dead cell.
    let fits = |printed: &[Printed]| matches!(printed, [one] if one.loaded.frame.map(|frame| frame.size) == expected);
    match (read(bytes, control), printed) {
        (Err(error @ ReadError { kind: ReadErrorKind::Halt(_), .. }), _) => Err(error),
        (Ok(loaded), Ok(printed))
            if is_bare_picture(&loaded) && (printed.len() > 1 || fits(&printed)) =>
        {
            Ok(printed)
        }
        (Ok(loaded), _) => Ok(vec![Printed { loaded, caption: None }]),
        (Err(error), Ok(printed))
            if printed.len() > 1 || printed.len() == 1 && error.kind.is_about_surroundings() =>
        {
            Ok(printed)
        }
        (Err(error), _) => Err(error),
    }
}

/// The formats that a world can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A size, then rows of `*`, `O` and spaces. It keeps the colours and the field.
    Text,
    /// Golly's extended RLE. It keeps everything.
    Rle,
    /// Plaintext, or `.cells`. It keeps one colour, the name and the comments.
    Cells,
    /// A list of coordinates. It keeps one colour and the position.
    Life106,
    /// Golly's quadtree. It keeps everything, at any size.
    Macrocell,
}

impl Format {
    /// The words for each format, as an argument or as an extension.
    pub(crate) const NAMES: &[(&str, Self)] = &[
        ("text", Self::Text),
        ("rle", Self::Rle),
        ("cells", Self::Cells),
        ("life", Self::Life106),
        ("macrocell", Self::Macrocell),
        ("txt", Self::Text),
        ("plaintext", Self::Cells),
        ("lif", Self::Life106),
        ("life106", Self::Life106),
        ("mc", Self::Macrocell),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(_, format)| *format == self).map_or("", |(name, _)| name)
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Text => "the text format",
            Self::Rle => "RLE",
            Self::Cells => "plaintext",
            Self::Life106 => "Life 1.06",
            Self::Macrocell => "macrocell",
        }
    }

    fn keeps(self, feature: Feature) -> bool {
        match self {
            Self::Rle | Self::Macrocell => true,
            Self::Text => matches!(feature, Feature::Colour | Feature::Field),
            Self::Cells => matches!(feature, Feature::OpenPlane | Feature::Notes),
            Self::Life106 => matches!(feature, Feature::OpenPlane | Feature::Position),
        }
    }
}

/// A world that has been found fit for a format.
pub struct Writer<'a> {
    world: &'a World,
    format: Format,
    gzip: bool,
    /// Whether an RLE leaves out its line of position and generation.
    pub is_bare: bool,
    /// About how many bytes it will write, where that can be told beforehand.
    pub estimate: u64,
}

impl<'a> Writer<'a> {
    /// Refuses what the format cannot hold, before anything is written.
    pub fn new(world: &'a World, format: Format, gzip: bool) -> Result<Self, WriteError> {
        if world.pattern.palette() == Palette::Both && !format.keeps(Feature::Colour) {
            return Err(WriteError::OneColour(format));
        }
        let bounds = world.pattern.bounds().unwrap_or_default();
        let area = (&bounds.width * &bounds.height).into_parts().1;
        let population = world.population();
        let leaves = BigUint::from(world.pattern.leaf_count());
        let (estimate, reach) = match format {
            Format::Text => (text::size(world)?.area().into(), 0),
            Format::Cells => (area, limits::COMMENT_BYTES as i64),
            Format::Rle => ((population * 3u8).min(leaves * 3200u16), limits::FILE_REACH),
            Format::Life106 => (population * 12u8, limits::FILE_REACH),
            Format::Macrocell => (BigUint::ZERO, 0),
        };
        let too_wide = reach > 0 && bounds.width.max(bounds.height) > reach.into();
        if too_wide || (format == Format::Life106 && !world.pattern.is_near()) {
            return Err(WriteError::TooWide(format));
        }
        let estimate = estimate.try_into().ok().filter(|&bytes| bytes <= limits::FILE_BYTES);
        Ok(Self {
            world,
            format,
            gzip,
            is_bare: false,
            estimate: estimate.ok_or(WriteError::TooLarge(format))?,
        })
    }

    pub fn warnings(&self) -> Vec<Warning> {
        self.dropped().into_iter().chain(self.golly_warnings()).collect()
    }

    /// Names what the format leaves out, if anything.
    fn dropped(&self) -> Option<Warning> {
        let World { pattern, space, rule, generation, about } = self.world;
        let field = space.field();
        let displaced = pattern.bounds().is_some_and(|bounds| bounds.corner != Point::default());
        let present = [
            (Feature::Colour, pattern.palette() == Palette::Only(Colour::White)),
            (Feature::Field, field.is_some()),
            (Feature::Band, matches!(space, Space::Band(_))),
            (Feature::Wrap, field.is_some() && space.topology().has_seams()),
            (Feature::OpenPlane, space.is_open()),
            (Feature::Position, displaced && !(field.is_some() && self.format == Format::Text)),
            (Feature::Rule, *rule != Rule::LIFE),
            (Feature::Generation, !generation.is_zero()),
            (Feature::Notes, **about != About::default()),
        ];
        let lost = present.into_iter().filter(|&(feature, has)| has && !self.format.keeps(feature));
        let lost: Vec<_> = lost.map(|(feature, _)| feature).collect();
        (!lost.is_empty()).then_some(Warning::Dropped(self.format, lost))
    }

    /// Says how Golly would fail to open the file as it is meant, if it would.
    fn golly_warnings(&self) -> Vec<Warning> {
        /// Golly keeps a cell's place in 32 bits, and edits nothing further out than this.
        const GOLLY_REACH: u32 = 1_000_000_000;
        let carries_table = self.format == Format::Rle && !self.gzip;
        let needs_table =
            matches!(self.format, Format::Rle | Format::Macrocell) && golly::has_white(self.world);
        let reach = Rect::new(Point::default(), 1, 1).grown(GOLLY_REACH);
        let is_too_far = matches!(self.format, Format::Rle | Format::Life106)
            && self.world.pattern.bounds().is_some_and(|bounds| !reach.encloses(&bounds));
        let mut warnings = Vec::from_iter(is_too_far.then_some(Warning::BeyondGolly));
        if needs_table && !carries_table {
            warnings.push(Warning::NeedsRuleFile(two_colours::name(self.world.rule)));
        }
        warnings
    }

    pub fn write(&self, output: &mut dyn Write, control: &Control) -> Result<(), WriteError> {
        if !self.gzip {
            return self.write_plain(output, control);
        }
        let mut encoder = GzEncoder::new(output, flate2::Compression::default());
        self.write_plain(&mut encoder, control)?;
        Ok(encoder.try_finish()?)
    }

    fn write_plain(&self, output: &mut dyn Write, control: &Control) -> Result<(), WriteError> {
        // What is packed must stay within what the reader will unpack.
        let mut sink = Sink::new(output, self.gzip.then_some(limits::FILE_BYTES), control);
        let writer = match self.format {
            Format::Text => text::write,
            // Under some B0 rules the cells mean nothing without their generation.
            Format::Rle if self.is_bare && !self.world.is_odd() => rle::write_bare,
            Format::Rle => rle::write,
            Format::Cells => plaintext::write,
            Format::Life106 => life::write_106,
            Format::Macrocell => macrocell::write,
        };
        writer(self.world, &mut sink, control)?;
        sink.drain()
    }
}
