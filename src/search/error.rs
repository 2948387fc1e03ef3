//! Why a search could not be made.

use std::io;
use std::path::PathBuf;
use std::process::ExitStatus;

use crate::base::control::Halt;
use crate::base::limits;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SearchError {
    #[error(transparent)]
    Halt(#[from] Halt),
    #[error("a search cannot run under a rule with B0")]
    BirthOnZero,
    #[error("a search may have up to {} cells in all its generations", limits::SEARCH_CELLS)]
    TooLarge,
    #[error("no spaceship that moves in that direction can have the symmetry {0}")]
    SymmetryConflict(&'static str),
    #[error("a search by `width` needs a rule that is the same in every direction")]
    NotIsotropic,
    #[error("a search by `width` may have a period of up to {}, and a width of up to {}, or {} with a symmetry",
        limits::SHIP_PERIOD, limits::SHIP_WIDTH, 2 * limits::SHIP_WIDTH)]
    TooWide,
    #[error("a search by `width` cannot find a spaceship that moves one cell in every generation")]
    LightSpeed,
    #[error("a search by `width` cannot use a diagonal mirror")]
    DiagonalMirror,
    #[error("the solver `{}` could not be used: {fault}", .program.display())]
    Solver { program: PathBuf, fault: SolverFault },
    #[error("the solver's or the transcript's answer is wrong: it does not do what was asked")]
    WrongAnswer,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolverFault {
    #[error("{0}")]
    Io(io::ErrorKind),
    #[error("it printed neither `s SATISFIABLE` nor `s UNSATISFIABLE`")]
    NoAnswer,
    /// The solver's exit status means failure, or contradicts its output.
    #[error("it ended with {status}{}",
        .last_words.as_ref().map(|words| format!(", saying `{words}`")).unwrap_or_default())]
    Ended { status: ExitStatus, last_words: Option<String> },
}
