//! Finds a rule file by name. A transcript carries the file, or the list of folders searched.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{FileError, Files, Stream, Subject};
use crate::base::limits;
use crate::base::words::{closest, listed};

/// The folders that rule files are looked for in, after the pattern's own.
#[derive(Clone, Default)]
pub struct RuleFolders {
    pub given: Vec<PathBuf>,
    pub golly: Vec<PathBuf>,
}

pub struct FoundRule {
    pub path: String,
    pub bytes: Vec<u8>,
}

impl Files {
    /// Searches the folder of the pattern file `beside` (or the current folder), then the rule
    /// folders, ignoring the first `skip` matches. If the rule `is_built_in`, Golly's folders are
    /// not searched, and finding no file gives `Missing`.
    pub fn find_rule(
        &mut self,
        name: &str,
        beside: Option<&str>,
        is_built_in: bool,
        skip: usize,
    ) -> Result<FoundRule, FileError> {
        let subject = Subject::Rule(name.into());
        let file = format!("{name}.rule");
        if let Some(given) = self.recall(&subject) {
            return given.map(|bytes| FoundRule { path: file, bytes });
        }
        let home = beside.and_then(|path| Some(self.expand(path).parent()?.to_owned()));
        let home = home.unwrap_or_default();
        let found = match &self.sandbox {
            Some(_) if skip > 0 => Err(FileError::Missing),
            Some(sandbox) => sandbox.source(&home.join(&file), is_built_in),
            None => self.look_for(&file, home, is_built_in, skip),
        };
        match found.and_then(|path| self.read_rule(&path)) {
            Ok(found) => {
                self.carry(subject, Ok(&found.bytes));
                Ok(found)
            }
            Err(FileError::Missing) => Err(FileError::Missing),
            Err(error) => Err(self.carry_fault(subject, error)),
        }
    }

    fn look_for(
        &self,
        file: &str,
        home: PathBuf,
        is_built_in: bool,
        skip: usize,
    ) -> Result<PathBuf, FileError> {
        let RuleFolders { given, golly } = &self.rule_folders;
        let golly = golly.iter().filter(|folder| !is_built_in && folder.is_dir());
        let folders = Vec::from_iter([&home].into_iter().chain(given).chain(golly));
        if let Some(path) = folders.iter().filter_map(|folder| file_in(folder, file)).nth(skip) {
            return Ok(path);
        }
        if is_built_in || skip > 0 {
            return Err(FileError::Missing);
        }
        let shown = |folder: &&PathBuf| match folder.as_os_str().is_empty() {
            true => "the current folder".into(),
            false => folder.display().to_string(),
        };
        let looked = listed(folders.iter().map(shown), "and");
        let names = folders.iter().flat_map(|folder| names_in(folder));
        let mut names = Vec::from_iter(
            names.filter_map(|name| Some(name.to_str()?.strip_suffix(".rule")?.to_owned())),
        );
        names.sort_unstable();
        let like = closest(file.trim_end_matches(".rule"), names.iter().map(String::as_str));
        let like = like.map(|name| format!(", but there is `{name}`")).unwrap_or_default();
        Err(FileError::Other(format!("looked for {file} in {looked}{like}")))
    }

    fn read_rule(&self, path: &Path) -> Result<FoundRule, FileError> {
        let mut bytes = Vec::new();
        // The limit is for decoded text. The encoding and line endings can make the file larger.
        let most = 4 * limits::RULE_BYTES as u64;
        let read = Stream::open(path, &self.monitor)
            .and_then(|file| file.take(most).read_to_end(&mut bytes));
        let path = path.display().to_string().replace('\n', " ");
        match read {
            Ok(length) if length as u64 == most => {
                Err(FileError::Other(format!("{path} is far too long")))
            }
            Ok(_) => Ok(FoundRule { path, bytes }),
            Err(error) => {
                Err(FileError::Other(format!("cannot read {path}: {}", FileError::from(error))))
            }
        }
    }
}

/// Falls back to ignoring case, since the pattern may come from a case-insensitive file system.
fn file_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let in_any_case = || {
        names_in(folder)
            .filter(|found| found.eq_ignore_ascii_case(name))
            .min()
            .map(|found| folder.join(found))
    };
    Some(folder.join(name))
        .filter(|path| path.is_file())
        .or_else(in_any_case)
        .filter(|path| path.is_file())
}

fn names_in(folder: &Path) -> impl Iterator<Item = OsString> + use<> {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten();
    entries.filter_map(|entry| Some(entry.ok()?.file_name())).take(limits::LISTED_FILES)
}
