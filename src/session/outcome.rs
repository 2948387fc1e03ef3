//! What a command gives back, before it is put into words or JSON.

use num_bigint::BigUint;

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
use crate::game::puzzle::Clue;
use crate::game::record::Record;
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
use crate::search::{Listing, ListingEnd, ParentSearch, PeriodicSearch, ShipSearch};

#[derive(Debug)]
pub enum Outcome {
    /// The world or the view has changed, and is redrawn.
    Changed,
    Shown,
    /// An overlay to draw on the current world, from which any marks have been removed.
    Overlaid(Overlay, TwoState, Box<World>),
    Why(Box<Surroundings>),
    Marks(Vec<Mark>),
    Status,
    Size,
    Rule,
    /// `None` means that the pen was put down.
    Pen(Option<State>),
    Saved {
        path: String,
        format: Format,
    },
    /// What `save -` would have put in a file.
    File(String),
    Echo(String),
    Row(Vec<String>),
    Listing(PeriodicSearch, Listing),
    Assigned {
        name: String,
        value: String,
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
    /// The world did not settle within this many generations.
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
    /// The files are there if `keep` was asked for.
    SoupCensus(Box<SoupCensus>, Option<Vec<KeptFind>>),
    /// No path means the kept game, which `game resume` loads by default.
    GameSaved(Option<String>),
    /// In a puzzle, a person is shown only the clue.
    Advice(Advice, Option<Clue>),
    Record(Record),
    Solution(Solution),
    Review(Vec<Remark>),
    Position(Box<Position>),
    Score,
    /// There is nothing to say.
    Done,
}

/// The result of `parent` or `search`.
#[derive(Debug)]
pub enum SearchOutcome {
    /// A pattern was found, and is now the current world.
    Found {
        needs_plane: bool,
    },
    NoParent {
        parent_search: ParentSearch,
        is_orphan: bool,
    },
    NoPattern(PeriodicSearch),
    NoShip(ShipSearch),
}

/// The files that `soups ... keep` has saved for a rare object. A gun or a puffer has only its soup.
#[derive(Debug)]
pub struct KeptFind {
    pub apgcode: String,
    pub object: Option<String>,
    pub soup: String,
}

/// A game as it stood after one of its moves.
#[derive(Debug)]
pub struct Position {
    pub remark: Remark,
    pub game: Game,
    pub world: World,
}

/// The verdict of `check` on one file.
#[derive(Debug)]
pub struct Mark {
    pub path: String,
    pub verdict: Result<Verdict, Error>,
}

impl Outcome {
    /// The error to report if the command returned an outcome but still counts as failed.
    pub fn error(&self) -> Option<Error> {
        let marks = match self {
            Self::Marks(marks) => marks,
            Self::Listing(_, listing) if listing.end == ListingEnd::Interrupted => {
                return Some(Halt::Interrupted.into());
            }
            Self::SoupCensus(soup_census, _) if soup_census.is_cut_short => {
                return Some(Error::SoupsCutShort(soup_census.request.numbers.end));
            }
            _ => return None,
        };
        let is_right = |mark: &&Mark| matches!(mark.verdict, Ok(Verdict::Right(_)));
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
    /// No path means the game that was kept, or one that was pasted.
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
    /// This many placed cells landed on live cells.
    Covered(BigUint),
    /// To fit, the image was scaled down to 2^n cells per pixel in each direction.
    Reduced(u32),
    RecordingLost(FileError),
    /// A result could not be added to the record of games.
    NotCounted(Box<Error>),
    /// The loaded pattern named no rule but is a Life pattern, so Life has replaced this rule.
    RuleReset(Rule),
    /// A rule file of this name was pasted, but no pasted RLE needed it.
    SkippedRule(String),
    /// A GIF was asked for more frames a second than it can have.
    SlowerGif,
    EmptyRange,
    /// `help` was given a word that is neither a command nor a topic.
    NoSuchHelp(String),
    SplitBySeam,
    NotSymmetric(Rule),
    /// The new rule lacks these states, each with its number of cells.
    StatesDropped(Vec<(State, BigUint)>),
    /// The new rule lacks some or all of the old one's marks.
    MarksDropped,
    /// White cells have become state 2 of the new rule.
    WhiteIsState,
    /// `check` was asked to count on from a world that has been run to this generation.
    CheckFromLater(BigUint),
    /// An unfinished game was replaced by another.
    GameDropped,
    /// The world was changed while browsing a finished game, which leaves the game.
    GameLeft,
    /// `undo` has taken back the start or the resuming of a game that had moves.
    GameUndone,
    /// `save` during a game wrote only the cells, not the game.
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

    /// Puts the given notes and warnings before the reply's own.
    pub fn after(self, Remarks { notes, warnings }: Remarks) -> Self {
        let Self { outcome, halt, .. } = self;
        Self { outcome, notes, warnings, halt }.noting(self.notes).warning(self.warnings)
    }
}

/// The notes and warnings from an intermediate step of a command.
#[derive(Debug, Default)]
pub struct Remarks {
    pub notes: Vec<Note>,
    pub warnings: Vec<Warning>,
}
