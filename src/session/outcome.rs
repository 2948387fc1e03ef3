//! What a command gives back, before it is put into words or JSON.

use num_bigint::{BigInt, BigUint};

use super::error::Error;
use super::files::FileError;
use crate::analysis::census::Census;
use crate::analysis::find::Occurrence;
use crate::analysis::identify::Identity;
use crate::analysis::settle::Settled;
use crate::analysis::soups::SoupCensus;
use crate::analysis::{Difference, Sample, Surroundings};
use crate::base::control::Halt;
use crate::format;
use crate::format::{Format, catalogue};
use crate::game::computer::Advice;
use crate::game::review::Remark;
use crate::game::solve::Solution;
use crate::game::{Game, Squares};
use crate::language::HelpTopic;
use crate::marking::Verdict;
use crate::model::cell::{Colour, State};
use crate::model::geometry::Size;
use crate::model::pattern::Pattern;
use crate::model::rule::{Rule, TwoState};
use crate::model::view::Overlay;
use crate::model::world::World;
use crate::search::{ParentSearch, PeriodicSearch};

#[derive(Debug)]
pub enum Outcome {
    /// The world or the view is different, and is drawn.
    Changed,
    Shown,
    /// The world is the present one without any marks.
    Overlaid(Overlay, TwoState, Box<World>),
    Why(Box<Surroundings>),
    Marks(Vec<Mark>),
    Status,
    Size,
    Rule,
    /// No state means that it was put down.
    Pen(Option<State>),
    Saved {
        path: String,
        format: Format,
    },
    /// What `save -` would have put in a file.
    File(String),
    Echo(String),
    Assigned {
        name: String,
        value: BigInt,
    },
    Patterns(Vec<&'static catalogue::Entry>),
    Help(HelpTopic),
    /// No path means that recording has stopped.
    Recording(Option<String>),
    Exported {
        path: String,
        size: [usize; 2],
        frames: u64,
    },
    Trend(Vec<Sample>),
    TrendSaved {
        path: String,
        rows: BigUint,
    },
    Identity(Identity),
    Settled(Box<Settled>),
    /// Not settled within so many generations.
    Unsettled(u64),
    Census(Census),
    SearchOutcome(SearchOutcome),
    Copied {
        name: String,
        cells: BigUint,
    },
    Info,
    Labelled,
    Found {
        found: Vec<Occurrence>,
        /// Whether the object has other phases that were looked for.
        is_periodic: bool,
    },
    Envelope(Pattern),
    Difference(Box<Difference>),
    SoupCensus(Box<SoupCensus>),
    /// No path means where a bare `game resume` finds it.
    GameSaved(Option<String>),
    Advice(Advice),
    Solution(Solution),
    Review(Vec<Remark>),
    Position(Box<Position>),
    Score,
    /// There is nothing to say.
    Done,
}

/// What `parent` or `search` came to.
#[derive(Debug)]
pub enum SearchOutcome {
    /// It is the world now.
    Found {
        needs_plane: bool,
    },
    NoParent {
        parent_search: ParentSearch,
        is_orphan: bool,
    },
    NoPattern(PeriodicSearch),
}

/// A game as it stood after one of its moves.
#[derive(Debug)]
pub struct Position {
    pub remark: Remark,
    pub game: Game,
    pub world: World,
}

/// What `check` made of one file.
#[derive(Debug)]
pub struct Mark {
    pub path: String,
    pub verdict: Result<Verdict, Error>,
}

impl Outcome {
    /// The error that it amounts to, though the command ran to its end.
    pub fn error(&self) -> Option<Error> {
        let marks = match self {
            Self::Marks(marks) => marks,
            Self::SoupCensus(soup_census) if soup_census.is_cut_short => {
                return Some(Error::SoupsCutShort(soup_census.order.numbers.end));
            }
            _ => return None,
        };
        let is_right = |mark: &&Mark| matches!(mark.verdict, Ok(Verdict::Right));
        let faulty = marks.len() - marks.iter().filter(is_right).count();
        (faulty > 0).then_some(Error::WrongAnswers { faulty, all: marks.len() })
    }
}

/// A remark that goes with an outcome.
#[derive(Debug)]
pub enum Note {
    /// The world has a name or an author.
    Title,
    /// How a home-made file was read.
    Assumed(format::Warning),
    Grew(Size),
    GameBegan,
    /// No path means the game that was kept.
    GameResumed(Option<String>),
    ComputerMoved(Colour, Squares),
    GameEnded,
    Seed {
        seed: u64,
        picked: bool,
    },
}

#[derive(Debug)]
pub enum Warning {
    File {
        path: String,
        warning: format::Warning,
    },
    Format(format::Warning),
    CutOff(BigUint),
    /// So many cells that were placed have landed on live ones.
    Covered(BigUint),
    /// A picture has 2 to this power cells to a pixel each way, or it would be too large.
    Reduced(u32),
    RecordingLost(FileError),
    /// What was loaded is a Life pattern without saying so, and this rule has given way to Life.
    RuleReset(Rule),
    /// The name of a rule file that was pasted, and that nothing was waiting for.
    SkippedRule(String),
    /// A GIF was asked for more frames a second than it can have.
    SlowerGif,
    EmptyRange,
    SplitBySeam,
    NotSymmetric(Rule),
    /// The new rule lacks these states, each with its number of cells.
    StatesDropped(Vec<(State, BigUint)>),
    /// The new rule lacks some or all of the old one's marks.
    MarksDropped,
    /// The new rule has a state 2, and that is what the white cells are in.
    WhiteIsState,
    /// Answers are being held against a picture that has no border.
    CheckOnPlane(Size),
    /// A game that was not over has given way to another.
    GameDropped,
    /// A finished game was being looked through, and the world was altered.
    GameLeft,
    /// `undo` has taken back the start or the resuming of a game that had moves.
    GameUndone,
    /// A world was saved while a game was on.
    OnlyCellsSaved,
    /// A GIF of a finished game was asked for with `frames`.
    NotAsPlayed,
}

impl Warning {
    pub fn of_file(&self) -> Option<&format::Warning> {
        if let Self::File { warning, .. } = self { Some(warning) } else { None }
    }
}

#[derive(Debug)]
pub struct Reply {
    pub outcome: Outcome,
    pub notes: Vec<Note>,
    pub warnings: Vec<Warning>,
    /// Why the command stopped short, though it kept what it had done.
    pub halt: Option<Halt>,
}

impl From<Outcome> for Reply {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, notes: Vec::new(), warnings: Vec::new(), halt: None }
    }
}

impl Reply {
    pub fn noting(mut self, notes: impl IntoIterator<Item = Note>) -> Self {
        self.notes.extend(notes);
        self
    }

    pub fn warning(mut self, warnings: impl IntoIterator<Item = Warning>) -> Self {
        self.warnings.extend(warnings);
        self
    }

    /// With some remarks before its own.
    pub fn after(self, Remarks { notes, warnings }: Remarks) -> Self {
        let Self { outcome, halt, .. } = self;
        Self { outcome, notes, warnings, halt }.noting(self.notes).warning(self.warnings)
    }
}

/// What a step on the way to an outcome has to say.
#[derive(Debug, Default)]
pub struct Remarks {
    pub notes: Vec<Note>,
    pub warnings: Vec<Warning>,
}
