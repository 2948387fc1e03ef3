//! What each format can hold, and the way to write one.

use std::io::{self, Write};

use flate2::write::GzEncoder;
use num_bigint::BigUint;
use num_traits::Zero;

use super::error::{Feature, GollyLimit, Warning, WriteError};
use super::io::sink::Sink;
use super::picture;
use super::{golly, life, macrocell, rle, rule_file};
use crate::base::control::{Control, Halt};
use crate::base::limits;
use crate::model::cell::State;
use crate::model::geometry::Point;
use crate::model::topology::Space;
use crate::model::world::{About, World};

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

/// Writes a world in a format that has been checked to be able to hold it.
pub struct Writer<'a> {
    world: &'a World,
    format: Format,
    gzip: bool,
    /// Whether an RLE leaves out its line of position and generation.
    pub is_bare: bool,
    /// The estimated size of the output in bytes, or 0 if it is unknown.
    estimate: u64,
}

impl<'a> Writer<'a> {
    /// Refuses what the format cannot hold, before anything is written.
    pub fn new(world: &'a World, format: Format, gzip: bool) -> Result<Self, WriteError> {
        let writer = Self::to_print(world, format)?;
        match golly::golly_limit(world, format) {
            Some(golly_limit) => Err(golly_limit.into()),
            None => Ok(Self { gzip, ..writer }),
        }
    }

    /// As [`Self::new`], for text that is only displayed, so cells may be too far out for Golly.
    pub fn to_print(world: &'a World, format: Format) -> Result<Self, WriteError> {
        let has_states = world.rule.base().is_none() && world.pattern.highest() > State::BLACK;
        if has_states && !format.keeps(Feature::Rule) {
            return Err(WriteError::NoStates(format));
        }
        if world.has_both_colours() && !format.keeps(Feature::Colour) {
            return Err(WriteError::OneColour(format));
        }
        let bounds = world.pattern.bounds().unwrap_or_default();
        let area = (&bounds.width * &bounds.height).into_parts().1;
        let population = world.pattern.population();
        let leaves = BigUint::from(world.pattern.leaf_count());
        let (estimate, reach) = match format {
            Format::Text => (picture::write::text_size(world)?.area().into(), 0),
            Format::Cells => (area, limits::COMMENT_BYTES as i64),
            Format::Rle if world.rule.has_states() => (population * 4u8, limits::FILE_REACH),
            Format::Rle => ((population * 3u8).min(leaves * 3200u16), limits::FILE_REACH),
            Format::Life106 => (population * 12u8, limits::FILE_REACH),
            Format::Macrocell => (BigUint::ZERO, 0),
        };
        let too_wide = reach > 0 && bounds.width.max(bounds.height) > reach.into();
        if too_wide || (format == Format::Life106 && !world.pattern.is_near()) {
            return Err(WriteError::TooWide(format));
        }
        golly::golly_limit(world, format)
            .filter(|&golly_limit| golly_limit != GollyLimit::TooFar)
            .map_or(Ok(()), Err)?;
        let estimate = estimate.try_into().ok().filter(|&bytes| bytes <= limits::FILE_BYTES);
        Ok(Self {
            world,
            format,
            gzip: false,
            is_bare: false,
            estimate: estimate.ok_or(WriteError::TooLarge(format))?,
        })
    }

    /// A writer for any world that lifesh can read back without loss, even if Golly cannot.
    pub fn exact(world: &'a World) -> Self {
        /// Up to this many cells, an RLE is short enough and is easier to read than macrocell.
        const FEW_CELLS: u32 = 100_000;
        let rle = Self::new(world, Format::Rle, false).ok();
        let macrocell =
            Self { world, format: Format::Macrocell, gzip: false, is_bare: false, estimate: 0 };
        rle.filter(|_| world.pattern.population() <= FEW_CELLS.into()).unwrap_or(macrocell)
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// The whole file as text. Needs enough memory for the two further copies that printing makes.
    pub fn to_text(&self, control: &Control) -> Result<String, WriteError> {
        const COPIES: usize = 3;
        control.afford(COPIES as u64 * self.estimate)?;
        let mut text = Bounded { bytes: Vec::new(), most: control.memory / COPIES };
        match self.write(&mut text, control) {
            Err(WriteError::Io(_)) => Err(Halt::OutOfMemory.into()),
            written => written.map(|()| String::from_utf8_lossy(&text.bytes).into_owned()),
        }
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let too_far = golly::golly_limit(self.world, self.format).map(Warning::NotForGolly);
        self.dropped().into_iter().chain(self.needed_by_golly()).chain(too_far).collect()
    }

    /// Names what the format leaves out, if anything.
    pub(super) fn dropped(&self) -> Option<Warning> {
        let World { pattern, space, rule, generation, about } = self.world;
        let field = space.field();
        let displaced = pattern.bounds().is_some_and(|bounds| bounds.corner != Point::default());
        let present = [
            (Feature::Colour, self.world.has_white()),
            (Feature::Field, field.is_some()),
            (Feature::Band, matches!(space, Space::Band(_))),
            (Feature::Wrap, field.is_some() && space.topology().has_seams()),
            (Feature::OpenPlane, space.is_open()),
            (Feature::Position, displaced && !(field.is_some() && self.format == Format::Text)),
            (Feature::Rule, !rule.is_life()),
            (Feature::Marks, rule.has_marks() && pattern.highest() > State::BLACK),
            (Feature::Generation, !generation.is_zero()),
            (Feature::Notes, **about != About::default()),
        ];
        let lost = present.into_iter().filter(|&(feature, has)| has && !self.format.keeps(feature));
        let lost: Vec<_> = lost.map(|(feature, _)| feature).collect();
        (!lost.is_empty()).then_some(Warning::Dropped(self.format, lost))
    }

    /// A warning if Golly will need a separate rule file to open the output.
    fn needed_by_golly(&self) -> Option<Warning> {
        let carries_table = self.format == Format::Rle && !self.gzip;
        let (name, _) = golly::rule_file(self.world)?;
        // Golly ships with our built-in rule file.
        let is_needed = rule_file::built_in(&name).is_none() && !carries_table;
        (is_needed && self.format.keeps(Feature::Rule)).then_some(Warning::NeedsRuleFile(name))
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
        // A gzipped file must stay within the reader's limit on decompressed size.
        let mut sink = Sink::new(output, self.gzip.then_some(limits::FILE_BYTES), control);
        let writer = match self.format {
            Format::Text => picture::write::text,
            // Under some B0 rules the cells mean nothing without their generation.
            Format::Rle if self.is_bare && !self.world.is_odd() => rle::write_bare,
            Format::Rle => rle::write,
            Format::Cells => picture::write::plaintext,
            Format::Life106 => life::write_106,
            Format::Macrocell => macrocell::write,
        };
        let live =
            (!self.format.keeps(Feature::Marks)).then(|| self.world.live(control)).transpose()?;
        writer(live.as_ref().unwrap_or(self.world), &mut sink, control)?;
        sink.drain()
    }
}

/// Collects bytes, and fails rather than hold more than `most`.
struct Bounded {
    bytes: Vec<u8>,
    most: usize,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.most {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
