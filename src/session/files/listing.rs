//! Folder listings and globs. Results go into the transcript, so a replay never lists a folder.

use std::path::{Path, is_separator};

use walkdir::WalkDir;

use super::{FileError, Files, Subject};
use crate::base::limits;
use crate::base::words::closest;

/// The files that hold one student's answer.
pub struct Student {
    /// `None` if the answer is a file on its own.
    pub folder: Option<String>,
    pub files: Vec<String>,
}

/// Whether a file or a folder is one that operating systems and tools leave lying about.
pub fn is_clutter(path: &Path) -> bool {
    const NAMES: [&str; 8] = [
        "thumbs.db",
        "ehthumbs.db",
        "desktop.ini",
        "icon\r",
        "__macosx",
        "__pycache__",
        "node_modules",
        "$recycle.bin",
    ];
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_backup =
        name.ends_with('~') || name.starts_with("~$") || name.ends_with(":zone.identifier");
    NAMES.contains(&&*name) || name.starts_with('.') || is_backup
}

impl Files {
    /// The answers that a path, a folder or a glob stands for, in order. Each folder among them
    /// belongs to one student.
    pub fn answers(&mut self, pattern: &str) -> Result<Vec<Student>, FileError> {
        // In the listing, a student's folder ends in a slash, and its files follow it.
        let listing = self.recorded_listing(pattern, |files| {
            let real = files.expand(pattern);
            let glob = if real.is_dir() {
                let folder = real.to_string_lossy();
                format!("{}/*", glob::Pattern::escape(folder.trim_end_matches(is_separator)))
            } else if !real.exists() && pattern.contains(['*', '?', '[']) {
                real.to_string_lossy().into_owned()
            } else {
                return Ok(None);
            };
            let mut paths = Vec::new();
            for path in files
                .matching(&glob, |path| !is_clutter(path) && (path.is_file() || path.is_dir()))?
            {
                let is_folder = Path::new(&path).is_dir();
                paths.push(if is_folder {
                    format!("{}/", path.trim_end_matches(is_separator))
                } else {
                    path.clone()
                });
                // Links are not followed, since they could lead to somebody else's answer.
                let inside = WalkDir::new(&path).min_depth(1).sort_by_file_name().into_iter();
                let inside = inside.filter_entry(|entry| !is_clutter(entry.path())).flatten();
                let inside = inside.filter(|entry| is_folder && entry.file_type().is_file());
                paths.extend(
                    inside
                        .filter_map(|entry| entry.path().to_str().map(String::from))
                        .take(limits::STUDENT_FILES),
                );
            }
            Ok(Some(paths))
        })?;
        let mut students: Vec<Student> = Vec::new();
        // What matches nothing is marked as the missing file that it is.
        for path in
            listing.filter(|paths| !paths.is_empty()).unwrap_or_else(|| vec![pattern.into()])
        {
            match students.last_mut() {
                Some(Student { folder: Some(folder), files })
                    if Path::new(&path).starts_with(&*folder) =>
                {
                    files.push(path)
                }
                _ if path.ends_with('/') && path != pattern => {
                    students.push(Student { folder: Some(path), files: Vec::new() })
                }
                _ => students.push(Student { folder: None, files: vec![path] }),
            }
        }
        Ok(students)
    }

    /// The files that a glob matches, in order.
    pub fn glob(&mut self, pattern: &str) -> Result<Option<Vec<String>>, FileError> {
        self.recorded_listing(pattern, |files| {
            files.matching(&files.expand(pattern).to_string_lossy(), Path::is_file).map(Some)
        })
    }

    /// The existing file that `path` most likely means, allowing for a typo or a missing extension.
    pub fn most_like(&mut self, path: &str) -> Option<String> {
        let (folder, name) = path.split_at(path.rfind(is_separator).map_or(0, |at| at + 1));
        let listing = self.recorded_listing(path, |files| {
            let escaped = glob::Pattern::escape(&files.expand(folder).to_string_lossy());
            let slash = if folder.is_empty() { "" } else { "/" };
            let paths = files.matching(
                &format!("{}{slash}*", escaped.trim_end_matches(is_separator)),
                Path::is_file,
            )?;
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

    /// The wanted paths that match `glob`. A hidden file matches only if the glob spells out the
    /// leading dot. Names that are not UTF-8 never match.
    fn matching(&self, glob: &str, is_wanted: fn(&Path) -> bool) -> Result<Vec<String>, FileError> {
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
                .filter(|name| name.split(is_separator).all(is_named) && is_wanted(&path));
            paths.extend(path.map(String::from));
        }
        Ok(paths)
    }
}
