//! Getting worlds from files and the library, and saving them.

use std::io::Write;
use std::path::Path;

use super::{Handled, Session};
use crate::analysis::soups::Soup;
use crate::control::Control;
use crate::error::Error;
use crate::files::Fault;
use crate::format::{self, Format, Loaded, ReadError, WriteError, Writer, apgcode};
use crate::geometry::{Size, Space};
use crate::library::{self, Kind};
use crate::outcome::{Note, Outcome, Warning};
use crate::view::View;
use crate::world::World;

/// A world as its source has it.
pub struct Fetched {
    pub world: World,
    /// Whether it is a standard pattern, whose field is only the room that it needs.
    standard: bool,
}

impl Session {
    fn accept(&mut self, path: &str, loaded: Result<Loaded, ReadError>) -> Result<World, Error> {
        let Loaded { world, warnings, .. } = loaded.map_err(|error| Error::reading(path, error))?;
        self.warnings.extend(
            warnings.into_iter().map(|warning| Warning::File { path: path.into(), warning }),
        );
        Ok(world)
    }

    /// Finds `name` as a soup, else as a file, else as a built-in pattern, else as an apgcode.
    pub(super) fn fetch(&mut self, name: &str) -> Result<Fetched, Error> {
        if let Some(soup) = Soup::named(name) {
            return Ok(Fetched { world: soup.world(&self.control)?, standard: false });
        }
        let (entry, is_code) = (library::find(name), apgcode::is_apgcode(name));
        let (loaded, standard) = match (self.files.open(name, entry.is_some() || is_code), entry) {
            (Ok(file), _) => (format::read(file, &self.control), false),
            (Err(Fault::Missing | Fault::Folder), Some(entry)) => {
                (entry.read(&self.control), entry.kind == Kind::Standard)
            }
            (Err(_), None) if is_code => {
                let world = apgcode::decode(name, &self.control)
                    .map(|cells| World::empty(Space::Open).with_pattern(cells));
                (world.map(|world| Loaded::under_life(world, Vec::new())), false)
            }
            (Err(Fault::Missing), None) if !name.contains(std::path::is_separator) => {
                return Err(Error::UnknownPattern {
                    name: name.into(),
                    suggestion: library::suggest(name),
                });
            }
            (Err(fault), _) => return Err(Error::Unreadable { path: name.into(), fault }),
        };
        Ok(Fetched { world: self.accept(name, loaded)?, standard })
    }

    /// The world that `load` would make of `name`, and the size that the field grew to, if it did.
    pub(super) fn open(&mut self, name: &str) -> Result<(World, Option<Size>), Error> {
        let Fetched { world, standard } = self.fetch(name)?;
        let Some(room) = world.size().filter(|_| standard) else { return Ok((world, None)) };
        let mut home = self.blank();
        let Space::Field(field) = &mut home.space else {
            return Ok((
                home.with_pattern(world.pattern.moved_to(&Default::default(), &self.control)?),
                None,
            ));
        };
        let size = Size {
            width: field.size.width.max(room.width),
            height: field.size.height.max(room.height),
        };
        let grown = (std::mem::replace(&mut field.size, size) != size).then_some(size);
        Ok((home.with_pattern(world.pattern.centred_in(&size.rect(), &self.control)?), grown))
    }

    pub(super) fn load(&mut self, name: &str) -> Handled {
        let (world, grown) = self.open(name)?;
        self.notes.extend(grown.map(Note::Grew));
        self.replace(world)
    }

    pub(super) fn paste(&mut self, text: &str) -> Handled {
        let world = self.accept("pasted RLE", format::read(text.as_bytes(), &self.control))?;
        self.replace(world)
    }

    fn replace(&mut self, world: World) -> Handled {
        self.notes.extend(
            (world.about.name.is_some() || world.about.author.is_some()).then_some(Note::Title),
        );
        let outcome = self.edit(world)?;
        self.view = View::default();
        Ok(outcome)
    }

    pub(super) fn save(&mut self, path: Option<String>, format: Option<Format>) -> Handled {
        let name = path.as_deref().unwrap_or("-").to_owned();
        let lower = name.to_lowercase();
        let (stem, gzip) = lower.strip_suffix(".gz").map_or((&*lower, false), |stem| (stem, true));
        let format =
            match (format, Path::new(stem).extension().and_then(|extension| extension.to_str())) {
                (Some(format), _) => format,
                (None, None) => Format::Text,
                (None, Some(extension)) => {
                    let known = Format::NAMES.iter().find(|(name, _)| *name == extension);
                    known.ok_or_else(|| Error::UnknownExtension(format!(".{extension}")))?.1
                }
            };
        let world = self.world().clone();
        let writer = Writer::new(&world, format, gzip).map_err(Error::Unsavable)?;
        self.warnings.extend(writer.warning().map(Warning::Saving));
        if path.is_none() {
            // The text is held whole, and copied twice on its way out.
            self.control.afford(3 * writer.estimate)?;
            let mut text = Vec::new();
            writer.write(&mut text, &self.control).map_err(|error| Error::writing(&name, error))?;
            return Ok(Outcome::File(String::from_utf8_lossy(&text).into_owned()));
        }
        self.write_file(&name, |file, control| writer.write(file, control))?;
        Ok(Outcome::Saved { path: name, format })
    }

    /// Replaces a file, whole or not at all.
    pub(super) fn write_file(
        &mut self,
        path: &str,
        write: impl FnOnce(&mut dyn Write, &Control) -> Result<(), WriteError>,
    ) -> Result<(), Error> {
        let written = self.files.replace(path, |file| match write(file, &self.control) {
            Err(WriteError::Io(error)) => Err(error),
            outcome => Ok(outcome),
        });
        written
            .map_err(|fault| Error::Unwritable { path: path.into(), fault })?
            .map_err(|error| Error::writing(path, error))
    }
}
