//! Getting worlds from files and the library, and saving them.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::error::Error;
use super::files::{FileError, Subject};
use super::outcome::{Note, Outcome, Warning};
use super::{Handled, Session, State};
use crate::analysis::soups::Recipe;
use crate::base::control::Control;
use crate::base::words::{LONGEST_NAME, abridged};
use crate::format;
use crate::format::catalogue::Kind;
use crate::format::{
    Format, Frame, Loaded, ReadError, ReadErrorKind, RuleFinder, WriteError, Writer, apgcode,
    catalogue,
};
use crate::language::Form;
use crate::model::geometry::{Point, Rect};
use crate::model::rule::Rule;
use crate::model::topology::{Band, Space};
use crate::model::view::View;
use crate::model::world::World;

/// What messages call an RLE that stood in place of a command.
const PASTED: &str = "pasted RLE";
const PASTED_PICTURE: &str = "pasted picture";

/// A world as its source has it.
pub struct Fetched {
    pub world: World,
    /// Whether it is a standard pattern, whose field is only the room that it needs.
    standard: bool,
    /// Whether its rule is by choice, and not Life for want of another.
    states_rule: bool,
    frame: Option<Frame>,
}

impl Session {
    fn accept(&mut self, path: &str, loaded: Result<Loaded, ReadError>) -> Result<Fetched, Error> {
        let loaded = loaded.map_err(|error| Error::reading(path, error))?;
        for warning in loaded.warnings {
            match warning {
                format::Warning::Assumed(_) => self.notes.push(Note::Assumed(warning)),
                _ => self.warnings.push(Warning::File { path: path.into(), warning }),
            }
        }
        let Loaded { world, states_rule, frame, .. } = loaded;
        Ok(Fetched { world, standard: false, states_rule, frame })
    }

    /// Finds `name` as a copy or a soup, else as a file, else as a built-in pattern, else as an
    /// apgcode or an RLE.
    pub(super) fn fetch(&mut self, name: &str) -> Result<Fetched, Error> {
        if let Some(world) = self.copy_named(name)? {
            return Ok(Fetched { world, standard: false, states_rule: true, frame: None });
        }
        if let Some(world) = Recipe::world_named(name, &self.control).transpose()? {
            return Ok(Fetched { world, standard: false, states_rule: false, frame: None });
        }
        self.reading(Subject::File(name.into()), |session| session.fetch_file(name))
    }

    /// Does `read`. If that refuses what it finds in a file, the transcript does not carry the file.
    pub(super) fn reading<T>(
        &mut self,
        subject: Subject,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let count = self.files.record_count();
        let result = read(self);
        let has_read = self.files.record_count() > count;
        if let Some(refusal) = result.as_ref().err().and_then(Error::refusal).filter(|_| has_read) {
            self.files.withdraw(count, subject, refusal);
        }
        result
    }

    fn fetch_file(&mut self, name: &str) -> Result<Fetched, Error> {
        let entry = catalogue::find(name);
        let is_code = apgcode::split(name).is_some() || name.ends_with('!');
        let error = match self.files.open(name, entry.is_some() || is_code) {
            Ok(file) => {
                let loaded = self.with_rule_finder(Some(name), |find, control| {
                    format::read_with(file, find, control)
                });
                return self.accept(name, loaded);
            }
            Err(error @ FileError::Refused(_)) => return Err(Error::unreadable(name, error)),
            Err(error) => error,
        };
        match (error, entry) {
            (FileError::Missing | FileError::Folder, Some(entry)) => {
                self.fetch_built_in(name, entry)
            }
            (error, None) if is_code && error != FileError::Interrupted => {
                let rule = self.world().rule.clone();
                let loaded = self
                    .with_rule_finder(None, |find, control| decoded(name, &rule, find, control));
                self.accept(&abridged(name, LONGEST_NAME), loaded)
            }
            (FileError::Missing, None) => Err(self.not_found(name)),
            (error, _) => Err(Error::unreadable(name, error)),
        }
    }

    fn not_found(&mut self, name: &str) -> Error {
        let file = self.files.most_like(name);
        if !name.contains(std::path::is_separator) {
            let suggestion = file.or(catalogue::suggest(name).map(String::from));
            return Error::UnknownPattern { name: name.into(), suggestion };
        }
        match file {
            Some(suggestion) => Error::Misnamed { path: name.into(), suggestion },
            None => Error::unreadable(name, FileError::Missing),
        }
    }

    fn fetch_built_in(&mut self, name: &str, entry: &catalogue::Entry) -> Result<Fetched, Error> {
        // An extension says that a file was meant.
        if name.contains('.') && !entry.name.contains('.') {
            self.warnings.push(Warning::BuiltInForFile { path: name.into(), built_in: entry.name });
        }
        let fetched = self.accept(name, entry.read(&self.control))?;
        Ok(Fetched { standard: entry.kind == Kind::Standard, ..fetched })
    }

    /// The world that `load` would make of what was fetched.
    pub(super) fn opened(&self, fetched: Fetched) -> Result<World, Error> {
        let Fetched { world, standard, .. } = fetched;
        let Some(room) = world.size().filter(|_| standard) else { return Ok(world) };
        let mut home = self.blank();
        // A glider may be worth a try in a rule near Life's, but means nothing in WireWorld.
        if home.rule.two_state().is_none() {
            home.rule = world.rule.clone();
        }
        home.space = match home.space {
            Space::Open => Space::Open,
            Space::Band(band) => {
                Space::Band(Band { side: band.side.max(room.along(band.across)), ..band })
            }
            Space::Field(field) => Space::Field(field.grown_to(room)),
        };
        let bounds =
            Rect { corner: Point::default(), ..world.pattern.bounds().unwrap_or_default() };
        home.pattern = world.pattern.centred_in(&home.space.spanned(bounds), &self.control)?;
        Ok(home)
    }

    pub(super) fn load(&mut self, name: &str) -> Handled {
        let fetched = self.fetch(name)?;
        let outcome = self.replace(fetched)?;
        self.last_loaded = Some(name.into());
        self.uncarried.last_loaded = false;
        Ok(outcome)
    }

    pub(super) fn reload(&mut self) -> Handled {
        self.carry_last_loaded();
        self.load(&self.last_loaded.clone().ok_or(Error::NothingToReload)?)
    }

    pub(super) fn paste(&mut self, text: &str) -> Handled {
        // An RLE with its rule file is fenced too, and may be longer than any picture in fences.
        let inside = text
            .strip_prefix(format::FENCE)
            .and_then(|text| text.trim_end().strip_suffix(format::FENCE));
        let rle = inside.filter(|inside| inside.lines().any(format::header_names_rule_file));
        let name = if inside.is_some() && rle.is_none() { PASTED_PICTURE } else { PASTED };
        let text = rle.map_or(text, str::trim_start).as_bytes();
        let loaded =
            self.with_rule_finder(None, |find, control| format::read_with(text, find, control));
        let fetched = self.accept(name, loaded)?;
        self.replace(fetched)
    }

    /// Adds a line that followed a pasted RLE to its comments, as part of the same step to undo.
    pub fn add_comment(&mut self, line: &str) -> Result<(), Error> {
        let State { world, origin, .. } = &mut self.state;
        let origin = Arc::make_mut(origin);
        // With the origin's share let go, the comments grow without being copied.
        origin.about = Arc::default();
        let added = format::add_trailing_comment(Arc::make_mut(&mut world.about), line);
        origin.about = Arc::clone(&world.about);
        added.map_err(|kind| Error::reading(PASTED, kind.into()))
    }

    fn replace(&mut self, fetched: Fetched) -> Handled {
        let standard = fetched.standard;
        let states_rule = fetched.states_rule;
        let frame = fetched.frame.map(|frame| frame.size);
        let world = self.opened(fetched)?;
        if !states_rule && world.rule != self.world().rule {
            self.warnings.push(Warning::RuleReset(self.world().rule.clone()));
        }
        if standard && world.size() != self.world().size() {
            self.notes.extend(world.size().map(Note::Grew));
        }
        if world.about.name.is_some() || world.about.author.is_some() {
            self.notes.push(Note::Title);
        }
        let outcome = self.start_from(world)?;
        self.state.frame = frame;
        self.view = View::default();
        Ok(outcome)
    }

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

/// The world that an apgcode or an RLE spells out.
fn decoded(
    text: &str,
    present: &Rule,
    find: RuleFinder<'_>,
    control: &Control,
) -> Result<Loaded, ReadError> {
    let Some((code, rule)) = apgcode::split(text) else {
        return format::read_inline_rle(text, present, find, control);
    };
    let world = World::empty(Space::Open).with_pattern(apgcode::decode(code, control)?);
    let mut loaded = Loaded::under_life(world, Vec::new());
    if let Some(rule) = rule {
        loaded.world.rule = rule.parse().map_err(ReadErrorKind::Rule)?;
        loaded.states_rule = true;
    }
    Ok(loaded)
}
