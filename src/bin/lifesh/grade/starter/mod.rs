//! `--init`: an assignment that works as it stands. Its files are the ones beside this module.

use std::path::Path;

use super::error::Error;

macro_rules! files {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!($name))),*] };
}

const FILES: [(&str, &str); 9] = files![
    "assignment.toml",
    "handout.md",
    "solution/life.awk",
    "solution/run.sh",
    "worlds/blinker.txt",
    "worlds/glider.txt",
    "worlds/small.txt",
    "worlds/wide.txt",
    "worlds/tall.txt",
];

/// Writes the files, and returns what to try next.
pub fn write(folder: &Path) -> Result<String, Error> {
    let paths = FILES.map(|(name, _)| folder.join(name));
    if let Some(path) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(Error::Exists(path.clone()));
    }
    for (path, (_, text)) in paths.iter().zip(FILES) {
        let written = path
            .parent()
            .map(std::fs::create_dir_all)
            .transpose()
            .and_then(|_| std::fs::write(path, text));
        written.map_err(|error| Error::file(path, error))?;
    }
    let typed = |name: &str| {
        let path = folder.join(name).to_string_lossy().into_owned();
        lifesh::escape_controls(&shlex::try_quote(&path).unwrap_or_default()).into_owned()
    };
    Ok(format!(
        "Give your students {}, and keep the rest to yourself.\nTo grade the sample solution, run:\n  lifesh grade {} {}\n",
        typed("handout.md"),
        typed("assignment.toml"),
        typed("solution"),
    ))
}
