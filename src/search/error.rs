//! Why a search could not be made.

use std::path::PathBuf;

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
    #[error("no spaceship that moves so can have the symmetry {0}")]
    Unsteady(&'static str),
    #[error("the solver `{}` could not be used: {reason}", .program.display())]
    Solver { program: PathBuf, reason: String },
    #[error("the answer that was given does not do what was asked")]
    WrongAnswer,
}
