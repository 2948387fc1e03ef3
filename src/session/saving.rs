//! Writing files.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::error::Error;
use super::files::Contents;
use super::outcome::{Outcome, Reply, Warning};
use super::{Handled, Session};
use crate::base::control::Control;
use crate::format::{Format, WriteError, Writer};
use crate::language::{Destination, Form, Load};
use crate::model::geometry::Point;
use crate::model::topology::Space;

impl Session {
    pub(super) fn save(&mut self, to: Option<Destination>, form: Option<Form>) -> Handled {
        let name = to.as_ref().map_or("-", |to| &to.path).to_owned();
        let lower = name.to_lowercase();
        let (stem, gzip) = lower.strip_suffix(".gz").map_or((&*lower, false), |stem| (stem, true));
        let format =
            match (form, Path::new(stem).extension().and_then(|extension| extension.to_str())) {
                (Some(Form::File(format)), _) => format,
                (Some(Form::Forum), _) => Format::Rle,
                (None, None) => Format::Text,
                (None, Some(extension)) => {
                    let known = Format::NAMES.iter().find(|(name, _)| *name == extension);
                    known.ok_or_else(|| Error::UnknownExtension(format!(".{extension}")))?.1
                }
            };
        let mut world = self.world().clone();
        let is_bare = form == Some(Form::Forum);
        if is_bare {
            world.space = Space::Open;
            world.pattern = world.pattern.moved_to(&Point::default(), &self.control)?;
        }
        let writer = match to {
            Some(_) => Writer::new(&world, format, gzip),
            None => Writer::to_print(&world, format),
        };
        let mut writer = writer.map_err(Error::Unsavable)?;
        writer.is_bare = is_bare;
        let mut warnings = Vec::from_iter(writer.warnings().into_iter().map(Warning::Format));
        warnings.extend(self.state.unfinished_game().map(|_| Warning::OnlyCellsSaved));
        let Some(mut to) = to else {
            let text =
                writer.to_text(&self.control).map_err(|error| Error::writing(&name, error))?;
            return Ok(Reply::from(Outcome::File(text)).warning(warnings));
        };
        // A file that was just loaded whole is known to be a world, so it may be overwritten.
        let is_whole = |load: &Load| {
            load.hints.skip == 0 && load.hints.picture.is_none() && !stem.ends_with(".zip")
        };
        let is_own =
            self.last_loaded.as_ref().is_some_and(|load| load.name == to.path && is_whole(load));
        to.replaces |= is_own;
        self.write_file(&to, Contents::World, |file, control| writer.write(file, control))?;
        self.unsaved_drawing.take_if(|drawing| Arc::ptr_eq(drawing, &self.state.origin));
        Ok(Reply::from(Outcome::Saved { path: name, format }).warning(warnings))
    }

    /// Replaces a file, whole or not at all.
    pub(super) fn write_file(
        &mut self,
        Destination { path, replaces }: &Destination,
        contents: Contents,
        write: impl FnOnce(&mut dyn Write, &Control) -> Result<(), WriteError>,
    ) -> Result<(), Error> {
        let only = (!replaces).then_some(contents);
        let written = self.files.replace(path, only, &self.control, |file| {
            match write(file, &self.control) {
                Err(WriteError::Io(error)) => Err(error),
                outcome => Ok(outcome),
            }
        });
        written
            .map_err(|error| Error::unwritable(path, error))?
            .map_err(|error| Error::writing(path, error))
    }
}
