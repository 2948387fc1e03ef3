//! Why the grading could not be done. A student's failure is a verdict, and never one of these.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{message}")]
    Assignment { path: PathBuf, line: usize, column: usize, message: String },
    #[error("cannot use `{}`: {}", .path.display(), without_code(.error))]
    File { path: PathBuf, error: io::Error },
    #[error("none of those is a folder; give one folder for each student")]
    NoSubmissions,
    #[error("`{}` must end in .csv, .xml for JUnit, or .json for Gradescope", .0.display())]
    UnknownReport(PathBuf),
    #[error("`{}` has contents that this run would not write; move it, or choose another name", .0.display())]
    WouldOverwrite(PathBuf),
    #[error("`{}` exists already; choose a new folder", .0.display())]
    Exists(PathBuf),
    #[error(
        "cannot confine the students' programs here: {0}\nhint: confinement needs Linux with Landlock; if you trust the code, or this machine is disposable, add --unconfined"
    )]
    NoConfinement(String),
    #[error("cannot run a program: {0}")]
    Running(#[from] io::Error),
    #[error("interrupted; no report was written")]
    Interrupted,
}

fn without_code(error: &io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase()
}

impl Error {
    pub fn file(path: impl AsRef<Path>, error: io::Error) -> Self {
        Self::File { path: path.as_ref().into(), error }
    }

    pub fn with_label(&self) -> String {
        match self {
            Self::Assignment { path, line, column, .. } => {
                format!("{}:{line}:{column}: error: {self}", path.display())
            }
            _ => format!("error: {self}"),
        }
    }
}
