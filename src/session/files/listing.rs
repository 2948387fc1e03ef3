//! Folder listings and globs. Results go into the transcript, so a replay never lists a folder.

use std::path::{Path, is_separator};

use super::{FileError, Files, Subject};
use crate::base::limits;
use crate::base::words::closest;

impl Files {
    /// The files in a folder, or matching a glob, in order. `None` if `pattern` is neither.
    pub fn list(&mut self, pattern: &str) -> Result<Option<Vec<String>>, FileError> {
        self.recorded_listing(pattern, |files| {
            let real = files.expand(pattern);
            let glob = if real.is_dir() {
                format!(
                    "{}/*",
                    glob::Pattern::escape(real.to_string_lossy().trim_end_matches(is_separator))
                )
            } else if !real.exists() && pattern.contains(['*', '?', '[']) {
                real.to_string_lossy().into_owned()
            } else {
                return Ok(None);
            };
            files.matching(&glob).map(Some)
        })
    }

    /// The files that a glob matches, in order.
    pub fn glob(&mut self, pattern: &str) -> Result<Option<Vec<String>>, FileError> {
        self.recorded_listing(pattern, |files| {
            files.matching(&files.expand(pattern).to_string_lossy()).map(Some)
        })
    }

    /// The existing file that `path` most likely means, allowing for a typo or a missing extension.
    pub fn most_like(&mut self, path: &str) -> Option<String> {
        let (folder, name) = path.split_at(path.rfind(is_separator).map_or(0, |at| at + 1));
        let listing = self.recorded_listing(path, |files| {
            let escaped = glob::Pattern::escape(&files.expand(folder).to_string_lossy());
            let slash = if folder.is_empty() { "" } else { "/" };
            let paths =
                files.matching(&format!("{}{slash}*", escaped.trim_end_matches(is_separator)))?;
            let names = paths.iter().filter_map(|path| Path::new(path).file_name()?.to_str());
            let names: Vec<_> = names.map(|name| (name.to_lowercase(), name)).collect();
            let best = closest(name, names.iter().map(|(lower, _)| lower.as_str()));
            let best = names.iter().find(|(lower, _)| Some(lower.as_str()) == best);
            Ok(best.map(|(_, name)| vec![format!("{folder}{name}")]))
        });
        listing.ok()??.pop()
    }

    fn recorded_listing(
        &mut self,
        name: &str,
        look: impl FnOnce(&Self) -> Result<Option<Vec<String>>, FileError>,
    ) -> Result<Option<Vec<String>>, FileError> {
        let subject = Subject::Listing(name.into());
        if self.sandbox.is_some() {
            let given = self.recall(&subject).transpose()?;
            return Ok(given
                .map(|bytes| String::from_utf8_lossy(&bytes).lines().map(String::from).collect()));
        }
        let paths = look(self)?;
        if let Some(paths) = &paths {
            let lines: String = paths.iter().map(|path| format!("{path}\n")).collect();
            self.carry(subject, Ok(lines.as_bytes()));
        }
        Ok(paths)
    }

    /// The regular files that match `glob`. A hidden file matches only if the glob spells out the
    /// leading dot. Names that are not UTF-8 never match.
    fn matching(&self, glob: &str) -> Result<Vec<String>, FileError> {
        // The `glob` crate's own option to skip hidden files panics on names that are not UTF-8.
        let Ok(matches) = glob::glob(glob) else { return Ok(Vec::new()) };
        let dotted = glob.split(is_separator).filter(|part| part.starts_with('.'));
        let dotted = Vec::from_iter(dotted.filter_map(|part| glob::Pattern::new(part).ok()));
        let is_named =
            |name: &str| !name.starts_with('.') || dotted.iter().any(|part| part.matches(name));
        let mut paths = Vec::new();
        for path in matches.flatten() {
            if self.monitor.interrupted() {
                return Err(FileError::Interrupted);
            }
            if paths.len() == limits::LISTED_FILES {
                return Err(FileError::Other(format!(
                    "it has over {} files",
                    limits::LISTED_FILES
                )));
            }
            let path = path
                .to_str()
                .filter(|name| name.split(is_separator).all(is_named) && path.is_file());
            paths.extend(path.map(String::from));
        }
        Ok(paths)
    }
}
