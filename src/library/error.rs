//! What can go wrong in the library, and what is only worth a warning.

use std::{fmt, io};

use crate::base::control::Halt;
use crate::base::limits;
use crate::format;
use crate::format::{ReadError, ReadErrorKind, WriteError};
use crate::model::rule::RuleError;
use crate::model::topology::GridError;
use crate::model::world::{OffFieldError, PlaceError, UnplayableError, World};

/// Why a call failed. The worlds that were passed to it are unchanged.
///
/// The message can be shown to a user, but its wording may change, so match on [`Error::kind`].
#[derive(Debug)]
pub struct Error(Box<Cause>);

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The [`Monitor`](crate::Monitor) asked to stop.
    Interrupted,
    /// The work needs more than the simulator's memory.
    OutOfMemory,
    /// Reading or writing failed. The error's `source` is the [`io::Error`].
    Io,
    /// The input is not a pattern or a rule, or is a damaged one.
    Malformed,
    /// The input uses a format, rule or grid that this version does not support, or the output
    /// format cannot represent the world.
    Unsupported,
    /// A size, a coordinate, a state or a count is beyond its limit, or a cell is outside the field.
    OutOfRange,
    /// The world would have both colours, under a rule in which they can tie for a newborn cell.
    ColourTie,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("{0}")]
    Halt(#[from] Halt),
    #[error("{halt} at generation {}", .reached.generation)]
    Stopped { halt: Halt, reached: World },
    #[error("{}{}", place_prefix(.0), .0.kind)]
    Read(ReadError),
    #[error("{0}")]
    Write(#[from] WriteError),
    #[error("{0}")]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Grid(GridError),
    #[error("{0}")]
    Unplayable(#[from] UnplayableError),
    #[error("{0}")]
    OffField(#[from] OffFieldError),
    #[error("a field's sides run from 1 to {}", limits::FIELD_SIDE)]
    FieldSize,
    #[error("a count of generations runs from 0 to 2^{}", limits::NUMBER_BITS)]
    Count,
    #[error("a coordinate may reach 2^{} either way", limits::NUMBER_BITS)]
    Coordinate,
    #[error("{0}")]
    Place(#[from] PlaceError),
    #[error(
        "this world is too large to split into objects: the limit is {} cells",
        limits::CENSUS_CELLS
    )]
    TooManyCells,
    #[error("this needs a rule of two states and range 1")]
    NeedsTwoStates,
    #[error("no built-in pattern is called `{0}`")]
    NoPattern(String),
    #[cfg(feature = "search")]
    #[error("{0}")]
    Search(crate::search::SearchError),
    #[cfg(feature = "image")]
    #[error("{0}")]
    Image(#[from] crate::image::ImageError),
}

fn place_prefix(error: &ReadError) -> String {
    error.place.map_or_else(String::new, |(line, column)| format!("line {line}, column {column}: "))
}

impl Error {
    pub(super) fn new(cause: impl Into<Cause>) -> Self {
        Self(Box::new(cause.into()))
    }

    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        match &*self.0 {
            Cause::Halt(halt)
            | Cause::Place(PlaceError::Halt(halt))
            | Cause::Stopped { halt, .. } => kind_of_halt(*halt),
            Cause::Read(error) => kind_of_reading(&error.kind),
            Cause::Write(error) => kind_of_writing(error),
            Cause::Rule(error) => kind_of_rule(error),
            Cause::Grid(GridError::TooLarge) => ErrorKind::OutOfRange,
            Cause::Grid(_) => ErrorKind::Malformed,
            Cause::Unplayable(error) => kind_of_cells(error),
            Cause::OffField(_)
            | Cause::FieldSize
            | Cause::Count
            | Cause::Coordinate
            | Cause::Place(_)
            | Cause::TooManyCells => ErrorKind::OutOfRange,
            Cause::NeedsTwoStates | Cause::NoPattern(_) => ErrorKind::Unsupported,
            #[cfg(feature = "search")]
            Cause::Search(_) => ErrorKind::Unsupported,
            #[cfg(feature = "image")]
            Cause::Image(_) => ErrorKind::OutOfRange,
        }
    }

    /// The line and column of the error in the input file, both counted from 1.
    pub fn line_and_column(&self) -> Option<(u64, u64)> {
        if let Cause::Read(error) = &*self.0 { error.place } else { None }
    }

    /// The last whole generation that [`Simulator::advance`](crate::Simulator::advance) got to
    /// before it was interrupted or ran out of memory.
    pub fn reached(&self) -> Option<&World> {
        if let Cause::Stopped { reached, .. } = &*self.0 { Some(reached) } else { None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        let error: &io::Error = match &*self.0 {
            Cause::Read(ReadError { kind: ReadErrorKind::Io(error), .. }) => error,
            Cause::Write(WriteError::Io(error)) => error,
            _ => return None,
        };
        Some(error)
    }
}

fn kind_of_halt(halt: Halt) -> ErrorKind {
    match halt {
        Halt::Interrupted => ErrorKind::Interrupted,
        Halt::OutOfMemory => ErrorKind::OutOfMemory,
    }
}

fn kind_of_rule(error: &RuleError) -> ErrorKind {
    match error {
        RuleError::Unsupported(..) => ErrorKind::Unsupported,
        RuleError::Malformed(..) => ErrorKind::Malformed,
    }
}

fn kind_of_cells(error: &UnplayableError) -> ErrorKind {
    match error {
        UnplayableError::ColourTie { .. } | UnplayableError::White(_) => ErrorKind::ColourTie,
        UnplayableError::NoSuchState { .. } => ErrorKind::OutOfRange,
    }
}

fn kind_of_reading(kind: &ReadErrorKind) -> ErrorKind {
    use ReadErrorKind as Read;
    match kind {
        Read::Halt(halt) => kind_of_halt(*halt),
        Read::Io(_) => ErrorKind::Io,
        Read::Rule(error) => kind_of_rule(error),
        Read::Unplayable(error) => kind_of_cells(error),
        Read::InRuleFile { error, .. } => kind_of_reading(&error.kind),
        Read::Foreign(_)
        | Read::SavedGame
        | Read::Grid(..)
        | Read::NoRuleFile { .. }
        | Read::OnlyRule => ErrorKind::Unsupported,
        Read::Limit(_) | Read::FieldSize => ErrorKind::OutOfRange,
        _ => ErrorKind::Malformed,
    }
}

fn kind_of_writing(error: &WriteError) -> ErrorKind {
    match error {
        WriteError::Halt(halt) => kind_of_halt(*halt),
        WriteError::Io(_) => ErrorKind::Io,
        WriteError::OneColour(_) | WriteError::NoStates(_) | WriteError::NotForGolly(_) => {
            ErrorKind::Unsupported
        }
        WriteError::TooLarge(_) | WriteError::TooWide(_) | WriteError::TooLargeToPack => {
            ErrorKind::OutOfRange
        }
    }
}

/// Something that was assumed in reading a file, or left out in writing one. Display it to a user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(super) format::Warning);

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
