//! Why a command failed: what was wrong, and what to try.

use num_bigint::{BigInt, BigUint};

use super::files::FileError;
use crate::analysis::Difference;
use crate::analysis::find::FindError;
use crate::base::control::Halt;
use crate::base::limits;
use crate::base::words::{LONGEST_NAME, LONGEST_PHRASE, LONGEST_WORD, abridged, listed};
use crate::format::apgcode::Claim;
use crate::format::{ReadError, ReadErrorKind, Refusal, WriteError, catalogue};
use crate::game::GameError;
use crate::game::record::Fault;
use crate::image::{ImageError, Kind};
use crate::language::{
    Comparison, Keyword, Load, Quantity, Statement, SyntaxError, SyntaxErrorKind, ValueError,
};
use crate::model::cell::State;
use crate::model::geometry::{Point, Rect};
use crate::model::rule::{Rule, TwoState};
use crate::model::topology::{FieldError, Space};
use crate::model::world::{OffFieldError, UnplayableError};
use crate::search::SearchError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}", syntax_message(.0))]
    Syntax(SyntaxError),
    #[error("this line is not UTF-8 text")]
    NotUtf8,
    #[error("this line is longer than the limit of {} MiB", limits::LINE_BYTES >> 20)]
    LineTooLong,
    #[error("this RLE is longer than the limit of {} MiB", limits::PASTE_BYTES >> 20)]
    PasteTooLong,
    #[error(transparent)]
    Unfinished(#[from] PasteError),
    #[error(transparent)]
    Block(#[from] BlockError),
    #[error(transparent)]
    Value(#[from] ValueError),
    #[error("no file matches `{}`", abridged(.0, LONGEST_NAME))]
    NoMatch(String),
    #[error("`source` is nested more than {} deep", limits::SOURCE_DEPTH)]
    SourceTooDeep,
    #[error(transparent)]
    Halt(#[from] Halt),
    #[error("{} at generation {generation}", stop_name(*.halt))]
    Stopped { halt: Halt, generation: BigUint },

    #[error("no file or built-in pattern is called `{}`", abridged(.name, LONGEST_NAME))]
    UnknownPattern { name: String, suggestion: Option<String> },
    #[error("cannot read `{}`: {}", abridged(.path, LONGEST_NAME), FileError::Missing)]
    Misnamed { path: String, suggestion: String },
    #[error("cannot read `{}`: {}", abridged(.path, LONGEST_NAME), FileError::Missing)]
    OnlyBuiltIn { path: String, built_in: &'static str, file: Option<String> },
    #[error("`{code}` says that it is {}, but under {} it is not", claimed(*.claim),
        abridged(&.rule.to_string(), LONGEST_NAME))]
    FalseCode { code: String, claim: Claim, rule: Box<Rule> },
    #[error("an apgcode may have a period of up to 2^{}", limits::CLAIMED_PERIOD.ilog2())]
    ClaimTooLong,
    #[error("nothing has been loaded yet")]
    NothingToReload,
    #[error("no built-in pattern mentions `{}`", abridged(.0, LONGEST_PHRASE))]
    NoSuchPatterns(String),
    #[error("cannot read `{}`: {error}", abridged(.path, LONGEST_NAME))]
    Unreadable { path: String, error: FileError },
    #[error("cannot write `{}`: {error}", abridged(.path, LONGEST_NAME))]
    Unwritable { path: String, error: FileError },
    #[error("{path}{}: {}", .error.place_suffix(), .error.kind)]
    Malformed { path: String, error: Box<ReadError>, way_out: Option<Box<Load>> },
    #[error(transparent)]
    Unsavable(WriteError),
    #[error("`{0}` is not an extension that `save` knows")]
    UnknownExtension(String),

    #[error(transparent)]
    OffField(#[from] OffFieldError),
    #[error("the pattern would cover {area}, which does not fit the {}", match .space.field() {
        Some(field) => format!("{} field", field.size),
        None => space.to_string(),
    })]
    DoesNotFit { area: Box<Rect>, space: Space },
    #[error("the {} has no field", if .0.is_open() { "open plane" } else { .0.border_name() })]
    NoField(Space),
    #[error(transparent)]
    Field(#[from] FieldError),
    #[error("a bare point needs a pen")]
    NoPen,
    #[error(transparent)]
    Unplayable(#[from] UnplayableError),
    #[error("{kind}")]
    RuleFile { kind: Box<ReadErrorKind>, suggestion: Option<&'static str> },
    #[error("`{command}` needs a rule of two states and range 1, but the rule is {}",
        abridged(&.rule.to_string(), LONGEST_NAME))]
    NeedsTwoStates { command: &'static str, rule: Rule },
    #[error("`{0}` cannot allow for the cells in state 6, which kill their neighbours")]
    Walls(&'static str),

    #[error("there is nothing to undo")]
    NothingToUndo { forgotten: bool },
    #[error("there is nothing to redo")]
    NothingToRedo,
    #[error("the earliest generation within reach is {0}, the last load or edit")]
    BeforeOrigin(BigUint),

    #[error("there is no live cell at {0}")]
    NothingToPick(Point),
    #[error("there are no cells to copy")]
    NothingToCopy,
    #[error("`copy` remembers up to {} names", limits::COPIES)]
    TooManyCopies,
    #[error("`{}` was not found to be periodic, so it has no earlier phase", abridged(.0, LONGEST_NAME))]
    NoEarlierPhase(String),
    #[error(
        "a label may have up to {} KiB, and all the comments {} MiB",
        limits::COMMENT_BYTES >> 11, limits::ALL_COMMENTS_BYTES >> 21
    )]
    LabelTooLong,
    #[error(transparent)]
    Find(FindError),
    #[error(transparent)]
    Search(SearchError),
    #[error("{0} is explosive: its soups grow without end, so there is nothing to count")]
    Explosive(TwoState),
    #[error("interrupted; `from {0}` goes on from here")]
    SoupsCutShort(u64),

    #[error("the world is not `{}`, in any place, orientation or phase", abridged(.0, LONGEST_NAME))]
    NotTheObject(String),
    #[error("expected {} {}{expected}, but it is {found}", quantity_name(*.quantity), sign(*.comparison))]
    WrongNumber { quantity: Quantity, comparison: Comparison, expected: BigUint, found: BigUint },
    #[error("expected {left} {}{right}", if *.comparison == Comparison::Equal { "= ".into() } else { sign(*.comparison) })]
    Untrue { left: BigInt, comparison: Comparison, right: BigInt },
    #[error("expected cell {point} to be {}, but it is {}", .rule.name_of(*.expected), .rule.name_of(*.found))]
    WrongCell { point: Box<Point>, expected: State, found: State, rule: Box<Rule> },
    #[error("{} not right", if *.all == 1 { "the answer is".into() } else {
        format!("{faulty} of {all} answers {}", if *.faulty == 1 { "is" } else { "are" }) })]
    WrongAnswers { faulty: usize, all: usize },
    #[error("the world is not the same as `{}`", .0.name)]
    NotSame(Box<Difference>),

    #[error(
        "objects can be found among up to {} cells, no more than 2^55 apart",
        limits::CENSUS_CELLS
    )]
    BeyondCensus,
    #[error("a CSV file takes up to {} generations", limits::PLOT_ROWS)]
    TooManyRows,
    #[error("`plot` cannot write this kind of picture")]
    NoSuchChart,
    #[error(transparent)]
    Picture(#[from] ImageError),
    #[error("`{0}` needs a terminal")]
    NeedsTerminal(&'static str),
    #[error("without a terminal, `play` needs a number of generations")]
    EndlessPlay,
    #[error(transparent)]
    Referee(#[from] GameError),
    #[error("no game has been kept")]
    NoKeptGame,
    #[error("{path}:{line}:1: {fault}")]
    BadGame { path: String, line: u64, fault: Box<Fault> },

    #[error("only the shell can run this command")]
    NeedsShell,
    #[error("nothing is being recorded")]
    NotRecording,
    #[error("the transcript's `>earlier {0}` cannot be read")]
    BadEarlier(&'static str),
}

/// Lines of a paste that began as something, and did not go on to be it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PasteError {
    #[error("this rule has no @TABLE or other section, so the lines after it were not run")]
    Rule,
    #[error("this viewer script has no closing `]]`, so the lines after it were not run")]
    ViewerScript,
    #[error("this block has no closing fence, so the lines after it were not run")]
    Fence,
    #[error("this is no command, and a pasted picture needs at least two rows")]
    OneRow,
}

/// A `for` or an `if` that is not well formed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BlockError {
    #[error("{}", match .0 {
        Keyword::Else => "this `else` has no `if` of its own",
        Keyword::Break => "this `break` is in no `for`",
        _ => "this `end` has no `for` or `if` to close",
    })]
    Stray(Keyword),
    #[error("this has no `end`, so none of it has run")]
    Unclosed,
    #[error("`for` and `if` have to be typed; a name cannot stand for them")]
    FromName,
    #[error("blocks are nested more than {} deep", limits::NESTING)]
    TooDeep,
    #[error("this block takes more than the limit of {} MiB", limits::BLOCK_BYTES >> 20)]
    TooLong,
}

impl BlockError {
    pub fn outside_block(statement: &Statement) -> Self {
        match statement {
            Statement::For(_) | Statement::If(_) => Self::FromName,
            Statement::Else => Self::Stray(Keyword::Else),
            Statement::End => Self::Stray(Keyword::End),
            Statement::Break => Self::Stray(Keyword::Break),
        }
    }
}

impl From<SearchError> for Error {
    fn from(error: SearchError) -> Self {
        if let SearchError::Halt(halt) = error { halt.into() } else { Self::Search(error) }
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

    /// With the `load` that would settle it, if it is about a file that `tried` found ambiguous.
    pub fn with_way_out(mut self, tried: &Load) -> Self {
        if let Self::Malformed { error, way_out, .. } = &mut self {
            let hints = error.kind.remedy().map(|remedy| remedy.added_to(&tried.hints));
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

    /// What a transcript says in place of a file, if this error is about what is in one.
    pub fn refusal(&self) -> Option<FileError> {
        let (place, reason) = match self {
            Self::Malformed { error, .. } => (error.place, error.kind.to_string()),
            Self::BadGame { line, fault, .. } => (Some((*line, 1)), fault.to_string()),
            Self::RuleFile { kind, .. } => (None, kind.to_string()),
            _ => return None,
        };
        Some(FileError::Refused(Refusal { place, reason, advice: self.advice() }))
    }

    pub fn is_interruption(&self) -> bool {
        matches!(
            self,
            Self::Halt(Halt::Interrupted)
                | Self::Stopped { halt: Halt::Interrupted, .. }
                | Self::SoupsCutShort(_)
        )
    }

    /// What to try.
    pub fn advice(&self) -> Option<String> {
        let advice = match self {
            Self::OnlyBuiltIn { built_in, file: None, .. } => {
                return Some(format!("the built-in pattern is called `{built_in}`"));
            }
            Self::OnlyBuiltIn { built_in, file: Some(file), .. } => {
                return Some(format!(
                    "did you mean `{file}`, or the built-in pattern `{built_in}`?"
                ));
            }
            Self::FalseCode { .. } => {
                "check the code, or put the rule that it is for after it, as in `xq4_153/b3s23`"
            }
            Self::Syntax(SyntaxError { spec: None, found, .. })
                if catalogue::find(found).is_some() =>
            {
                return Some(format!("did you mean `load {found}`?"));
            }
            Self::Syntax(SyntaxError { spec: None, found, .. }) if is_like_a_path(found) => {
                return Some(format!("did you mean `load {}`?", abridged(found, LONGEST_NAME)));
            }
            Self::Syntax(SyntaxError { suggestion: Some(word), .. })
            | Self::RuleFile { suggestion: Some(word), .. } => {
                return Some(format!("did you mean `{word}`?"));
            }
            Self::UnknownPattern { suggestion: Some(name), .. }
            | Self::Misnamed { suggestion: name, .. } => {
                return Some(format!("did you mean `{name}`?"));
            }
            Self::Syntax(SyntaxError { kind: SyntaxErrorKind::UnknownCommand, .. }) => {
                "`help` lists the commands"
            }
            Self::Syntax(SyntaxError {
                kind: SyntaxErrorKind::Expected(_) | SyntaxErrorKind::Unexpected,
                spec,
                ..
            }) => {
                return spec.map(|spec| {
                    format!("use {}", listed(spec.usages().map(|usage| format!("`{usage}`")), "or"))
                });
            }
            Self::Value(ValueError::Undefined(_)) => {
                "`let` and `for` define names; in single quotes a `$` is only text"
            }
            Self::NoMatch(_) => "in quotes it is a word, and not a glob",
            Self::NotUtf8 => "save the script as UTF-8",
            Self::PasteTooLong => "put it in a file and `load` that",
            Self::Unfinished(PasteError::Rule) => {
                "a rule file is read after an RLE that names it; `rule B36/S23` changes the rule"
            }
            Self::SourceTooDeep => "look for a script that sources itself",
            Self::Halt(Halt::OutOfMemory) | Self::Stopped { halt: Halt::OutOfMemory, .. } => {
                "start lifesh with a larger --memory"
            }
            Self::UnknownPattern { .. } | Self::NoSuchPatterns(_) => {
                "`patterns` lists the built-in ones"
            }
            Self::UnknownExtension(extension) if Kind::of(extension).is_ok() => {
                "`export` writes pictures"
            }
            Self::UnknownExtension(_) => {
                "use .txt, .rle, .cells, .lif or .mc, or name a format after the path"
            }
            Self::DoesNotFit { .. } => {
                "make room with `size`, or remove the field with `border open`"
            }
            Self::NothingToPick(_) => "give any live cell of the object",
            Self::TooManyCopies => "use a name again",
            Self::NotTheObject(_) => "`census` and `identify` say what it is",
            Self::Find(FindError::LargeWorld | FindError::TooMany) => {
                "`crop X Y W H` first, and `undo` afterwards"
            }
            Self::Search(SearchError::TooLarge) => {
                "use a smaller field, margin or number of generations"
            }
            Self::Search(SearchError::Solver { .. }) => "without --solver, lifesh uses its own",
            Self::NoField(_) => "make one with `size W H`",
            Self::NothingToReload => "`load` a file first",
            Self::NoPen => "pick one up with `enter white` or `enter black`",
            Self::Unplayable(UnplayableError::ColourTie { .. }) => {
                "use a rule with odd birth counts only, or one colour: `recolour black`, `random black`"
            }
            Self::Unplayable(UnplayableError::White(_)) => "`recolour black` first",
            Self::Unplayable(UnplayableError::NoSuchState { .. }) => "`rule` changes the rule",
            Self::NeedsTwoStates { command: "soups", .. } => "add one, as in `soups 100 rule life`",
            Self::NeedsTwoStates { .. } => "`rule life` goes back to Life",
            Self::Walls(_) => "`rule life` drops them, and `undo` brings them back",
            Self::RuleFile { kind, .. } => return advice_on_reading(kind),
            Self::Malformed { way_out: Some(load), .. } => {
                return Some(format!("say what is meant, as in `load {load}`"));
            }
            Self::Malformed { error, .. } => return advice_on_reading(&error.kind),
            Self::NothingToUndo { forgotten: true } => {
                "earlier worlds were dropped to keep undo within its share of the memory"
            }
            Self::BeforeOrigin(_) => "`undo` goes further back",
            Self::BeyondCensus => "`identify` and `status` work at any size",
            Self::TooManyRows => "without a path, `plot` charts any number",
            Self::NoSuchChart => "use .png or .svg for a chart, or .csv for the numbers",
            Self::Picture(ImageError::TooLarge { .. } | ImageError::TooManySquares) => {
                "use a smaller `scale`, or `view zoom N` or `view X Y W H` first"
            }
            Self::Picture(ImageError::TooManyForSheet) => {
                "use fewer `frames`, or `view X Y W H` first"
            }
            Self::Picture(ImageError::TooLong) => "use fewer `frames` or a smaller `scale`",
            Self::NeedsTerminal(_) => "`set` and `toggle` change cells in a script",
            Self::EndlessPlay => "as in `play 10`",
            Self::NoKeptGame => {
                "leaving the prompt in mid-game keeps one; `game resume PATH` reads a saved one"
            }
            Self::BadGame { fault, .. } if matches!(**fault, Fault::NotAGame) => {
                "`load` opens a world, and `game save PATH` saves a game"
            }
            Self::Referee(GameError::NoGame) => "start one with `game static` or `game dynamic`",
            Self::Referee(GameError::Over) => {
                "`rematch` plays again, `review` goes through it, and `game off` keeps the world"
            }
            Self::Referee(GameError::AltersBoard) => {
                "`undo` takes back a move; `game off` leaves the game"
            }
            Self::Referee(GameError::Taken(_)) => {
                "pick an empty square; `set dead X Y` takes back a cell of this move"
            }
            Self::Referee(GameError::MoveDue(_)) => {
                "type X Y, or in a round `pass`; `hint` suggests a move"
            }
            Self::Referee(GameError::NoMoveDue) => "`next`, `play` or `settle` runs the game on",
            Self::Referee(GameError::NotStatic) => "`hint` suggests a move",
            Self::Referee(GameError::WhoResigns) => "use `resign white` or `resign black`",
            _ => return None,
        };
        Some(advice.into())
    }
}

fn advice_on_reading(kind: &ReadErrorKind) -> Option<String> {
    match kind {
        ReadErrorKind::Recorded(refusal) => refusal.advice.clone(),
        ReadErrorKind::NoRuleFile { .. } => Some(
            "put its file beside the pattern, or its text after an RLE's `!`, \
             or start lifesh with --rules DIR"
                .into(),
        ),
        _ => None,
    }
}

fn claimed(Claim { period, moves }: Claim) -> String {
    match (period, moves) {
        (1, false) => "a still life".into(),
        (_, false) => format!("an oscillator of period {period}"),
        (_, true) => format!("a spaceship of period {period}"),
    }
}

fn is_like_a_path(word: &str) -> bool {
    let (stem, extension) = word.rsplit_once('.').unwrap_or_default();
    !stem.is_empty() && extension.starts_with(char::is_alphabetic) || word.contains('/')
}

fn stop_name(halt: Halt) -> &'static str {
    match halt {
        Halt::Interrupted => "interrupted",
        Halt::OutOfMemory => "ran out of memory",
    }
}

/// With a space after it; none for plain equality.
fn sign(comparison: Comparison) -> String {
    let named = Comparison::SIGNS.into_iter().find(|&(_, known)| known == comparison);
    let named = named.filter(|_| comparison != Comparison::Equal);
    named.map(|(sign, _)| format!("{sign} ")).unwrap_or_default()
}

fn quantity_name(quantity: Quantity) -> &'static str {
    match quantity {
        Quantity::Generation => "gen",
        Quantity::Population => "pop",
        Quantity::Count(colour) => colour.name(),
    }
}

fn syntax_message(error: &SyntaxError) -> String {
    let found = abridged(&error.found, LONGEST_WORD);
    match &error.kind {
        SyntaxErrorKind::UnknownCommand => format!("unknown command `{found}`"),
        SyntaxErrorKind::Unexpected => format!("unexpected `{found}`"),
        SyntaxErrorKind::Expected(what) if found.is_empty() => format!("expected {what}"),
        SyntaxErrorKind::Expected(what) => format!("expected {what}, found `{found}`"),
        SyntaxErrorKind::TooLarge => {
            format!("`{found}` is too large: the limit is 2^{}", limits::NUMBER_BITS)
        }
        SyntaxErrorKind::OutOfRange(what, range) => {
            format!("expected {what} from {} to {}, found `{found}`", range.start(), range.end())
        }
        SyntaxErrorKind::UnclosedQuote => "this quote is never closed".into(),
        SyntaxErrorKind::TooDeep => {
            format!("this sum is nested more than {} deep", limits::NESTING)
        }
        SyntaxErrorKind::Grid(error) => format!("`{found}` is not a grid: {error}"),
        SyntaxErrorKind::Rule(error) => error.to_string(),
    }
}
