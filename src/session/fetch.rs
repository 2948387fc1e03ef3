//! Finding the world that a name stands for: a copy, a soup, a file, a built-in pattern or a code.

use std::io::{BufRead, BufReader};

use super::Session;
use super::error::Error;
use super::files::{FileError, Subject};
use super::outcome::{Note, Remarks, Warning};
use crate::analysis::identify::matches_claim;
use crate::analysis::soups::Recipe;
use crate::base::limits;
use crate::base::words::{LONGEST_NAME, abridged};
use crate::format::catalogue::{self, Kind};
use crate::format::{self, Frame, Loaded, ReadError, ReadErrorKind, RuleSource, apgcode, archive};
use crate::language::Load;
use crate::model::topology::Space;
use crate::model::world::World;

/// A world as read from its source, before the session's rule and border are applied.
pub struct Fetched {
    pub world: World,
    pub source: Source,
    pub rule_source: RuleSource,
    pub frame: Option<Frame>,
    pub remarks: Remarks,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    BuiltIn(Kind),
    /// A file, a paste, a copy or a code.
    Other,
}

impl Fetched {
    /// Wraps a world that already has its rule, so `load` will not substitute the session's.
    fn whole(world: World) -> Self {
        let rule_source = RuleSource::Named;
        Self { world, source: Source::Other, rule_source, frame: None, remarks: Remarks::default() }
    }

    /// Wraps a reader's result and its warnings. `path` is the input's name in messages.
    pub fn read(path: &str, loaded: Result<Loaded, ReadError>) -> Result<Self, Error> {
        let Loaded { world, warnings, rule_source, frame, .. } =
            loaded.map_err(|error| Error::reading(path, error))?;
        let mut remarks = Remarks::default();
        for warning in warnings {
            match warning {
                format::Warning::Assumed(_) => remarks.notes.push(Note::Assumed(warning)),
                _ => remarks.warnings.push(Warning::File { path: path.into(), warning }),
            }
        }
        Ok(Self { world, source: Source::Other, rule_source, frame, remarks })
    }
}

impl Session {
    /// Finds `name` as a copy or a soup, else as a file, else as a built-in pattern, else as an
    /// apgcode or an RLE.
    pub(super) fn fetch(&mut self, name: &str) -> Result<Fetched, Error> {
        self.fetch_with(&Load { name: name.into(), ..Load::default() })
    }

    pub(super) fn fetch_with(&mut self, load: &Load) -> Result<Fetched, Error> {
        let name = &load.name;
        if let Some(world) = self.copy_named(name)? {
            return Ok(Fetched::whole(world));
        }
        if let Some(soup) = Recipe::world_named(name, &self.control).transpose()? {
            return Ok(Fetched::whole(World { rule: self.world().rule.clone(), ..soup }));
        }
        self.reading(Subject::File(name.into()), |session| session.fetch_file(load))
    }

    /// Calls `read`. If it rejects a file's contents, the transcript gets the error, not the file.
    pub(super) fn reading<T>(
        &mut self,
        subject: Subject,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let count = self.files.record_count();
        let result = read(self);
        let has_read = self.files.record_count() > count;
        if let Some(refusal) = result.as_ref().err().and_then(self.refusal_of).filter(|_| has_read)
        {
            self.files.withdraw(count, subject, refusal);
        }
        result
    }

    fn fetch_file(&mut self, load: &Load) -> Result<Fetched, Error> {
        let Load { name, hints } = load;
        let entry = catalogue::find(name);
        let code = apgcode::split(name);
        let is_rle = name.ends_with('!');
        let error = match self.files.open(name, entry.is_some() || code.is_some() || is_rle) {
            Ok(file) => {
                let mut file = BufReader::new(file);
                let is_archive =
                    file.fill_buf().is_ok_and(|start| start.starts_with(archive::MAGIC));
                let read = if is_archive { archive::read } else { format::read_with };
                let loaded = self
                    .with_rule_finder(Some(name), |find, control| read(file, hints, find, control));
                return Fetched::read(name, loaded).map_err(|error| error.with_way_out(load));
            }
            Err(error) => error,
        };
        match (error, entry, code) {
            (error @ (FileError::Interrupted | FileError::Refused(_)), ..) => {
                Err(Error::unreadable(name, error))
            }
            (FileError::Missing | FileError::Folder, Some(entry), _) => {
                let fetched = Fetched::read(name, entry.read(&self.control))?;
                Ok(Fetched { source: Source::BuiltIn(entry.kind), ..fetched })
            }
            (_, None, Some((code, rule))) => self.fetch_apgcode(code, rule),
            (_, None, None) if is_rle => self.fetch_inline_rle(name),
            (FileError::Missing, None, None) => Err(self.not_found(name)),
            (error, ..) => Err(Error::unreadable(name, error)),
        }
    }

    /// Decodes an apgcode and checks it under `rule`, which defaults to the current world's.
    fn fetch_apgcode(&mut self, code: &str, rule: Option<&str>) -> Result<Fetched, Error> {
        let name = abridged(code, LONGEST_NAME);
        let refusal = |error: ReadError| Error::reading(&name, error);
        let pattern = apgcode::decode(code, &self.control).map_err(refusal)?;
        let rule = match rule {
            Some(rule) => {
                rule.parse().map_err(|error| refusal(ReadErrorKind::Rule(error).into()))?
            }
            None => self.world().rule.clone(),
        };
        let world = World { pattern, rule, ..World::empty(Space::Open) };
        let claim = apgcode::claim(code).filter(|claim| claim.period <= limits::CLAIMED_PERIOD);
        let claim = claim.ok_or(Error::ClaimTooLong)?;
        if !matches_claim(&world, claim, &self.control)? {
            return Err(Error::FalseCode { code: name, claim, rule: Box::new(world.rule) });
        }
        Ok(Fetched::whole(world))
    }

    fn fetch_inline_rle(&mut self, text: &str) -> Result<Fetched, Error> {
        let rule = self.world().rule.clone();
        let loaded = self.with_rule_finder(None, |find, control| {
            format::read_inline_rle(text, &rule, find, control)
        });
        Fetched::read(&abridged(text, LONGEST_NAME), loaded)
    }

    fn not_found(&mut self, name: &str) -> Error {
        let file = self.files.most_like(name);
        if let Some(entry) = catalogue::named_like(name) {
            return Error::OnlyBuiltIn { path: name.into(), built_in: entry.name, file };
        }
        if !name.contains(std::path::is_separator) {
            let stem = name.trim_end_matches(".txt");
            let suggestion = file.or(catalogue::suggest(stem).map(String::from));
            return Error::UnknownPattern { name: name.into(), suggestion };
        }
        match file {
            Some(suggestion) => Error::Misnamed { path: name.into(), suggestion },
            None => Error::unreadable(name, FileError::Missing),
        }
    }
}
