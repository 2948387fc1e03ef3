//! Writing files.

use std::io::Write;
use std::path::Path;

use super::error::Error;
use super::outcome::{Outcome, Warning};
use super::{Handled, Session};
use crate::base::control::Control;
use crate::format::{Format, WriteError, Writer};
use crate::language::Form;
use crate::model::geometry::Point;
use crate::model::topology::Space;

impl Session {
    pub(super) fn save(&mut self, path: Option<String>, form: Option<Form>) -> Handled {
        let name = path.as_deref().unwrap_or("-").to_owned();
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
        let mut writer = Writer::new(&world, format, gzip).map_err(Error::Unsavable)?;
        writer.is_bare = is_bare;
        self.warnings.extend(writer.warnings().into_iter().map(Warning::Saving));
        self.warnings.extend(self.state.unfinished_game().map(|_| Warning::OnlyCellsSaved));
        if path.is_none() {
            let text =
                writer.to_text(&self.control).map_err(|error| Error::writing(&name, error))?;
            return Ok(Outcome::File(text));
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
            .map_err(|error| Error::unwritable(path, error))?
            .map_err(|error| Error::writing(path, error))
    }
}
