//! Why a command failed. `output/text/errors.rs` puts it into words.

use num_bigint::BigUint;

use super::files::FileError;
use crate::analysis::Difference;
use crate::analysis::find::FindError;
use crate::analysis::rewind::Obstacle;
use crate::base::control::Halt;
use crate::format::apgcode::Claim;
use crate::format::{self, ReadError, ReadErrorKind, WriteError};
use crate::game::GameError;
use crate::game::lines::Fault;
use crate::image::ImageError;
use crate::language::{Comparison, Keyword, Load, Quantity, Statement, SyntaxError, ValueError};
use crate::model::cell::State;
use crate::model::geometry::Point;
use crate::model::rule::{Rule, TwoState};
use crate::model::topology::{FieldError, Space};
use crate::model::world::{OffFieldError, PlaceError, UnplayableError};
use crate::search::SearchError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    Syntax(SyntaxError),
    NotUtf8,
    LineTooLong,
    PasteTooLong,
    Unfinished(#[from] PasteError),
    Block(#[from] BlockError),
    Value(#[from] ValueError),
    NoMatch(String),
    SourceTooDeep,
    Halt(#[from] Halt),
    Stopped {
        halt: Halt,
        generation: BigUint,
    },

    UnknownPattern {
        name: String,
        suggestion: Option<String>,
    },
    Misnamed {
        path: String,
        suggestion: String,
    },
    OnlyBuiltIn {
        path: String,
        built_in: &'static str,
        file: Option<String>,
    },
    FalseCode {
        code: String,
        claim: Claim,
        rule: Box<Rule>,
    },
    ClaimTooLong,
    NothingToReload,
    NoSuchPatterns(String),
    Unreadable {
        path: String,
        error: FileError,
    },
    Unwritable {
        path: String,
        error: FileError,
    },
    Malformed {
        path: String,
        error: Box<ReadError>,
        way_out: Option<Box<Load>>,
    },
    Unsavable(WriteError),
    UnknownExtension(String),

    OffField(#[from] OffFieldError),
    DoesNotFit(PlaceError),
    NoField(Space),
    Field(#[from] FieldError),
    NoPen,
    /// No file in a student's folder has a world in it.
    NoAnswer,
    Unplayable(#[from] UnplayableError),
    RuleFile {
        kind: Box<ReadErrorKind>,
        suggestion: Option<&'static str>,
    },
    NeedsTwoStates {
        command: &'static str,
        rule: Rule,
    },
    Walls(&'static str),

    NothingToUndo {
        forgotten: bool,
    },
    NothingToRedo,
    BeforeOrigin(BigUint),

    NothingToPick(Point),
    NothingToCopy,
    TooManyCopies,
    NoEarlierPhase(String),
    LabelTooLong,
    Find(FindError),
    Search(SearchError),
    Rewind(Obstacle),
    Explosive(TwoState),
    SoupsCutShort(u64),

    NotTheObject(String),
    WrongNumber {
        quantity: Quantity,
        comparison: Comparison,
        expected: BigUint,
        found: BigUint,
    },
    /// The sides as they were typed, and the value of the left one.
    Untrue {
        left: String,
        comparison: Comparison,
        right: String,
        found: String,
    },
    /// This condition is false.
    False(String),
    NotContained(String, Option<Box<Point>>),
    WrongCell {
        point: Box<Point>,
        expected: State,
        found: State,
        rule: Box<Rule>,
    },
    WrongAnswers {
        faulty: usize,
        all: usize,
    },
    NotSame {
        difference: Box<Difference>,
        doubts: Vec<format::Warning>,
    },

    BeyondCensus,
    TooManyRows,
    NoSuchChart,
    Picture(#[from] ImageError),
    NeedsTerminal(&'static str),
    EndlessPlay,
    Referee(#[from] GameError),
    NoKeptGame,
    /// Only a person at the prompt or the board has a record of games.
    NoRecord,
    NoDate,
    BadGame {
        path: String,
        line: u64,
        fault: Box<Fault>,
    },

    NeedsShell,
    NotRecording,
    BadEarlier(&'static str),
}

/// A pasted construct that was started but never finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PasteError {
    Rule,
    ViewerScript,
    Fence,
    OneRow,
    Game,
}

/// A `for` or an `if` that is not well formed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BlockError {
    Stray(Keyword),
    Unclosed,
    FromName,
    TooDeep,
    TooLong,
}

impl BlockError {
    pub fn outside_block(statement: &Statement) -> Self {
        match statement {
            Statement::For(_) | Statement::While(_) | Statement::If(_) => Self::FromName,
            Statement::Else => Self::Stray(Keyword::Else),
            Statement::End => Self::Stray(Keyword::End),
            Statement::Continue => Self::Stray(Keyword::Continue),
            Statement::Break => Self::Stray(Keyword::Break),
        }
    }
}

impl From<SearchError> for Error {
    fn from(error: SearchError) -> Self {
        if let SearchError::Halt(halt) = error { halt.into() } else { Self::Search(error) }
    }
}

impl From<PlaceError> for Error {
    fn from(error: PlaceError) -> Self {
        if let PlaceError::Halt(halt) = error { halt.into() } else { Self::DoesNotFit(error) }
    }
}

impl From<FindError> for Error {
    fn from(error: FindError) -> Self {
        if let FindError::Halt(halt) = error { halt.into() } else { Self::Find(error) }
    }
}

impl Error {
    pub fn unreadable(path: &str, error: FileError) -> Self {
        match error {
            FileError::Interrupted => Halt::Interrupted.into(),
            FileError::Refused(refusal) => Self::reading(path, refusal.into()),
            error => Self::Unreadable { path: path.into(), error },
        }
    }

    pub fn unwritable(path: &str, error: FileError) -> Self {
        match error {
            FileError::Interrupted => Halt::Interrupted.into(),
            error => Self::Unwritable { path: path.into(), error },
        }
    }

    pub fn reading(path: &str, error: ReadError) -> Self {
        match error.kind {
            ReadErrorKind::Halt(halt) => halt.into(),
            ReadErrorKind::Io(io) => Self::Unreadable { path: path.into(), error: io.into() },
            _ => Self::Malformed { path: path.into(), error: Box::new(error), way_out: None },
        }
    }

    /// If the file was ambiguous, adds a suggested `load` command: `tried` plus the hint it needs.
    pub fn with_way_out(mut self, tried: &Load) -> Self {
        if let Self::Malformed { error, way_out, .. } = &mut self {
            let hints = error
                .kind
                .suggested_hint()
                .map(|suggested_hint| suggested_hint.added_to(&tried.hints));
            *way_out = hints.map(|hints| Box::new(Load { name: tried.name.clone(), hints }));
        }
        self
    }

    pub fn writing(path: &str, error: WriteError) -> Self {
        match error {
            WriteError::Halt(halt) => halt.into(),
            WriteError::Io(io) => Self::Unwritable { path: path.into(), error: io.into() },
            _ => Self::Unsavable(error),
        }
    }

    pub fn is_interruption(&self) -> bool {
        matches!(
            self,
            Self::Halt(Halt::Interrupted)
                | Self::Stopped { halt: Halt::Interrupted, .. }
                | Self::SoupsCutShort(_)
        )
    }
}
