//! Reads a pattern from a zip archive, with the rule files that come with it, as Golly's have.
//!
//! It is all done in memory. Nothing in an archive is written to the disk, and no script is run.

use std::io::{Cursor, Read};
use std::sync::Arc;

use zip::ZipArchive;

use super::detect::{Kind, detect};
use super::error::{Limit, ReadError, ReadErrorKind, Warning};
use super::io::source::Source;
use super::{Hints, Loaded, RuleFinder, read_with, rule_file};
use crate::base::control::Control;
use crate::base::limits;
use crate::model::rule::RuleFile;

pub const MAGIC: &[u8] = b"PK\x03\x04";
const SCRIPTS: [&str; 3] = ["lua", "py", "pl"];
const NOT_PATTERNS: [&str; 9] =
    ["rule", "table", "tree", "colors", "icons", "html", "htm", "md", "png"];

#[derive(Clone)]
struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    control: &'a Control,
}

fn broken(error: impl ToString) -> ReadError {
    ReadErrorKind::BrokenArchive(error.to_string()).into()
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

/// If the archive has several patterns, the hint `picture` picks one, in the order of their names.
pub fn read(
    input: impl Read,
    hints: &Hints,
    find_rule: RuleFinder<'_>,
    control: &Control,
) -> Result<Loaded, ReadError> {
    let mut bytes = Vec::new();
    input.take(control.memory as u64 / 4 + 1).read_to_end(&mut bytes).map_err(ReadErrorKind::Io)?;
    control.afford(4 * bytes.len() as u64)?;
    let control = &control.with_memory(control.memory - bytes.len());
    let mut archive =
        Archive { zip: ZipArchive::new(Cursor::new(&bytes[..])).map_err(broken)?, control };
    let is_clutter = |name: &str| {
        name.ends_with('/')
            || name.contains("__MACOSX/")
            || name.rsplit('/').next().is_some_and(|file| file.starts_with('.'))
    };
    let mut names = Vec::from_iter(
        archive
            .zip
            .file_names()
            .filter_map(|name| Some(name.ok()?.into_owned()))
            .filter(|name| !is_clutter(name)),
    );
    names.sort();
    let script = names.iter().find(|name| SCRIPTS.contains(&extension(name).as_str())).cloned();

    let patterns = archive.patterns(&names)?;
    let (name, picture) = match (&patterns[..], hints.picture) {
        ([], _) => {
            return Err(ReadErrorKind::NoPatternInArchive { has_script: script.is_some() }.into());
        }
        ([only], picture) => (only, picture),
        (_, None) => return Err(ReadErrorKind::SeveralInArchive(patterns).into()),
        (_, Some(number)) => (
            patterns
                .get(number as usize - 1)
                .ok_or(ReadErrorKind::FewerPictures(patterns.len()))?,
            None,
        ),
    };
    let mut rules = archive.clone();
    let mut find = |rule: &str| {
        let is_it = |name: &&String| {
            name.rsplit('/')
                .next()
                .is_some_and(|file| file.eq_ignore_ascii_case(&format!("{rule}.rule")))
        };
        match names.iter().find(is_it) {
            Some(path) => rules.rule(path, || find_rule(rule)),
            None => find_rule(rule),
        }
    };
    let hints = Hints { picture, ..hints.clone() };
    let mut loaded = archive.with_file(name, |file| read_with(file, &hints, &mut find, control))?;
    loaded.warnings.extend(script.map(Warning::ScriptNotRun));
    Ok(loaded)
}

impl Archive<'_> {
    fn with_file<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(&mut dyn Read) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        let mut file = self.zip.by_name(name).map_err(broken)?.take(limits::FILE_BYTES + 1);
        let result = read(&mut file);
        match result {
            _ if file.limit() == 0 => Err(ReadErrorKind::Limit(Limit::Unpacked).into()),
            Err(ReadError { kind: ReadErrorKind::Io(error), .. }) => Err(broken(error)),
            result => result,
        }
    }

    /// The files in a format with a signature or, if there are none, those that may be pictures.
    fn patterns(&mut self, names: &[String]) -> Result<Vec<String>, ReadError> {
        let control = self.control;
        let mut signed = Vec::new();
        for name in names {
            let extension = extension(name);
            if SCRIPTS.iter().chain(&NOT_PATTERNS).any(|other| *other == extension) {
                continue;
            }
            let kind = self
                .with_file(name, |file| Ok(detect(Source::open(file, control)?.preview()?).ok()))?;
            signed.extend(
                kind.filter(|kind| !matches!(kind, Kind::Picture | Kind::Image))
                    .map(|_| name.clone()),
            );
        }
        let is_picture = |name: &&String| ["cells", "txt"].contains(&extension(name).as_str());
        let is_plaintext = |name: &&String| extension(name) == "cells" && !signed.contains(name);
        let mut all = match signed.is_empty() {
            true => Vec::from_iter(names.iter().filter(is_picture).cloned()),
            false => {
                Vec::from_iter(signed.iter().chain(names.iter().filter(is_plaintext)).cloned())
            }
        };
        all.sort();
        Ok(all)
    }

    /// Reads a rule file. One that has only colours is for the rule that is found `elsewhere`.
    fn rule(
        &mut self,
        path: &str,
        elsewhere: impl FnOnce() -> Result<Arc<RuleFile>, ReadErrorKind>,
    ) -> Result<Arc<RuleFile>, ReadErrorKind> {
        let control = self.control;
        let in_file = |error: ReadError| match error.kind {
            halt @ ReadErrorKind::Halt(_) => halt,
            _ => ReadErrorKind::InRuleFile { path: path.into(), error: Box::new(error) },
        };
        match self
            .with_file(path, |file| rule_file::read_rule_or_colours(file, control))
            .map_err(in_file)?
        {
            rule_file::Found::Rule(file) => Ok(file),
            rule_file::Found::ColoursOnly(colours) => {
                colours.on(&*elsewhere()?, control).map_err(in_file)
            }
        }
    }
}
