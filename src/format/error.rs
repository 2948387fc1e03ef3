//! What can go wrong with a file, in words.

use std::fmt;

use num_bigint::BigUint;

use super::Format;
use super::assumed::Assumed;
use super::hints::SuggestedHint;
use crate::base::control::Halt;
use crate::base::limits;
use crate::base::words::{LONGEST_NAME, abridged, counted, listed};
use crate::model::cell::State;
use crate::model::geometry::Size;
use crate::model::rule::{RuleError, RuleOrName};
use crate::model::topology::{GridError, Space};
use crate::model::world::UnplayableError;

/// A line and a column, both from 1.
pub type Place = (u64, u64);

#[derive(Debug)]
pub struct ReadError {
    pub place: Option<Place>,
    pub kind: ReadErrorKind,
}

/// Why a file was refused. A transcript stores this in place of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub place: Option<Place>,
    pub reason: String,
    pub advice: Option<String>,
}

impl From<Refusal> for ReadError {
    fn from(refusal: Refusal) -> Self {
        Self { place: refusal.place, kind: ReadErrorKind::Recorded(refusal) }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ReadErrorKind {
    #[error("{}", .0.reason)]
    Recorded(Refusal),
    #[error(transparent)]
    Halt(#[from] Halt),
    #[error("{0}")]
    Io(std::io::Error),
    #[error("the gzip stream is cut off or damaged; fetch the file again")]
    BrokenGzip,
    #[error("the file is empty")]
    Empty,
    #[error("this is {0}, which lifesh does not read; `help load` lists the formats")]
    Foreign(&'static str),
    #[error("this is a saved game, not a world; `game resume PATH` continues it")]
    SavedGame,
    #[error("expected {expected}, found {}", describe(*.found))]
    Character { found: char, expected: &'static str },
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("{0}")]
    Limit(Limit),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Unplayable(#[from] UnplayableError),
    #[error(transparent)]
    RuleFile(#[from] RuleFault),
    #[error("found no rule table `{name}`; {looked}")]
    NoRuleFile { name: String, looked: String },
    /// In a rule file that the pattern names.
    #[error("{path}{}: {}", .error.place_suffix(), .error.kind)]
    InRuleFile { path: String, error: Box<ReadError> },
    #[error(
        "this is a rule file, not a world; `rule NAME` takes NAME.rule from the current folder or from --rules"
    )]
    OnlyRule,
    #[error("`{0}` is not a grid: {1}")]
    Grid(String, GridError),
    #[error("a field's sides run from 1 to {}", limits::FIELD_SIDE)]
    FieldSize,
    #[error("this rule has no state {0}; two colours need `rule = Immigration`, with A and B")]
    State(u32),
    #[error("this rule has no state {state}; its states run from 0 to {}", .highest.0)]
    StateBeyond { state: u32, highest: State },
    #[error("a live cell lies {} the {size} field{}", if *.below { "below" } else { "to the right of" },
        if *.swap_fits { "; it fits if the two numbers of the size are swapped (width comes first)" }
        else { "; correct the size, or remove the cell" })]
    BeyondField { size: Size, below: bool, swap_fits: bool },
    #[error(
        "this is not a pattern: it has no rows of cells, pairs of numbers or RLE; see `help formats`"
    )]
    NoPattern,
    #[error("there are numbers here, but they are neither rows of 0 and 1 nor pairs of x and y")]
    OnlyNumbers,
    /// This and the next four variants hold the last line that `skip` would have to skip.
    #[error("it is not clear which of these numbers are the size")]
    UnknownNumbers(u64),
    #[error("it is not clear what the numbers above the pairs mean")]
    NumbersAbovePairs(u64),
    #[error("this pair could be a size or a cell; if it is a cell, put `#Life 1.06` above it")]
    SizeOrCell(u64),
    #[error("this could be a title, or a row with a remark; if it is a row, remove the remark")]
    TitleOrRow(u64),
    #[error("this heading names columns other than x and y, so the numbers may not be cells")]
    OtherColumns(u64),
    #[error(
        "this looks like a number for each step, and not like cells; if they are cells, put `x y` above them"
    )]
    Series,
    #[error("these could be pairs or rows; put a size above rows, or `#Life 1.06` above pairs")]
    PairsOrPicture,
    #[error("the size is {size}, but the rows are {width}x{height}")]
    OtherSize { size: Size, width: usize, height: usize, line: u64 },
    #[error("this row has {}, but the first has {expected}", counted(.found, "cell"))]
    Ragged { found: usize, expected: usize },
    #[error("another picture begins here")]
    SeveralPictures,
    #[error("this archive has {} patterns: {}", .0.len(), numbered(.0))]
    SeveralInArchive(Vec<String>),
    #[error("this archive has no pattern{}", if *.has_script { ", but only a script, which lifesh never runs" } else { "" })]
    NoPatternInArchive { has_script: bool },
    #[error("this zip archive cannot be unpacked: {0}")]
    BrokenArchive(String),
    #[error("the file has only {}", counted(.0, "picture"))]
    FewerPictures(usize),
    #[error("{} is a third symbol; a picture has one for a live cell and one for a dead", describe(*.symbol))]
    ThirdSymbol { symbol: char, live: String },
    #[error("`{0}` and `{1}` are equally common, so either could be alive")]
    WhichAlive(char, char),
    #[error("its two colours are about equally common, so either could be alive")]
    WhichShade,
    #[error(
        "this image has more colours than cells have; it needs two, with no grid lines or smoothing"
    )]
    ManyColours,
    #[error("this image is cut off or damaged: {0}")]
    BrokenImage(String),
    #[error("node {node} points forward to node {child}; children must come before their parents")]
    ForwardNode { node: usize, child: u64 },
    #[error("node {child} has level {found}, but its parent needs level {expected}")]
    WrongLevel { child: u64, found: u32, expected: u32 },
}

fn describe(character: char) -> String {
    match character {
        '\t' => "a tab".into(),
        ' ' => "a space".into(),
        _ => format!("`{character}`"),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("this line is longer than the limit of {} MiB", limits::COMMENT_BYTES >> 20)]
    Line,
    #[error("the comments are longer than the limit of {} MiB", limits::ALL_COMMENTS_BYTES >> 20)]
    Comments,
    #[error("there are more than {} blank lines in a row", limits::BLANK_LINES)]
    BlankLines,
    #[error("it unpacks to more than the limit of {} GiB; unpack it first", limits::FILE_BYTES >> 30)]
    Unpacked,
    #[error("this count is too large: cells may lie up to 2^{} apart", limits::FILE_REACH.ilog2())]
    Reach,
    #[error("this count is too large: a run may have up to {} live cells", limits::LIVE_RUN)]
    LiveRun,
    #[error("this number is too large: the limit is 2^{}", limits::TREE_LEVEL)]
    Number,
    #[error("this level is too large: the limit is {}", limits::TREE_LEVEL)]
    Level,
    #[error("this is longer than the limit of {} KiB for a saved game", limits::GAME_BYTES >> 10)]
    Game,
    #[error("this rule file is longer than the limit of {} MiB", limits::RULE_BYTES >> 20)]
    Rule,
    #[error("this table is too large: its tree may take up to 2^{} branches to build", limits::RULE_BRANCHES.ilog2())]
    Table,
}

/// What is wrong with a rule file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleFault {
    #[error("this name would be read as another rule; give the rule file a name of its own")]
    TakenName,
    #[error("this rule has no @TABLE or @TREE")]
    NoRule,
    #[error("the file is called {file}.rule, but its rule is `{rule}`; the two must agree")]
    OtherName { file: String, rule: String },
    #[error("expected a line `{0}{1}VALUE` above this one")]
    Unset(&'static str, char),
    #[error("`{0}` may be given only once")]
    Repeated(&'static str),
    #[error("expected a number from {0} to {1}")]
    Number(usize, usize),
    #[error("expected one of this neighbourhood's symmetries: {0}")]
    Symmetries(String),
    #[error("`{0}` is not a state or a variable; a variable needs a `var` line above")]
    UnknownVariable(String),
    #[error("expected {expected} entries in this line, found {found}")]
    Entries { expected: usize, found: usize },
    #[error("the next state may be a variable only if that variable is among the inputs too")]
    FreeOutput,
    #[error("expected the number of an earlier node of level {0}")]
    Child(usize),
    #[error("expected {expected} nodes, the last of level {level}; the file may be cut off")]
    Nodes { expected: usize, level: usize },
    #[error("this rule brings cells to life in empty space, which lifesh does not run from a file")]
    FillsSpace,
}

impl ReadErrorKind {
    /// The `load` option that would resolve the ambiguity.
    pub fn suggested_hint(&self) -> Option<SuggestedHint> {
        Some(match self {
            Self::UnknownNumbers(line)
            | Self::NumbersAbovePairs(line)
            | Self::SizeOrCell(line)
            | Self::TitleOrRow(line)
            | Self::OtherColumns(line)
            | Self::OtherSize { line, .. } => SuggestedHint::Skip(*line),
            Self::SeveralPictures | Self::SeveralInArchive(_) => SuggestedHint::Picture,
            Self::ThirdSymbol { live, .. } => SuggestedHint::Live(live.clone()),
            Self::WhichAlive(_, second) => SuggestedHint::Live(second.to_string()),
            Self::WhichShade => SuggestedHint::Live("dark".into()),
            _ => return None,
        })
    }

    /// Whether the text was never meant as a world.
    pub fn is_no_world(&self) -> bool {
        matches!(self, Self::NoPattern | Self::Empty | Self::OnlyNumbers | Self::Foreign(_))
    }

    pub fn at(self, place: Place) -> ReadError {
        ReadError { place: Some(place), kind: self }
    }
}

impl ReadError {
    /// `:LINE:COLUMN`, to go after a path.
    pub fn place_suffix(&self) -> String {
        self.place.map_or_else(String::new, |(line, column)| format!(":{line}:{column}"))
    }
}

impl<K> From<K> for ReadError
where
    ReadErrorKind: From<K>,
{
    fn from(kind: K) -> Self {
        Self { place: None, kind: kind.into() }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error(transparent)]
    Halt(#[from] Halt),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("{} holds one colour; save as .rle, .mc or .txt to keep both", .0.title())]
    OneColour(Format),
    #[error("{} has no states above 1; save as .rle or .mc to keep them", .0.title())]
    NoStates(Format),
    #[error("as {} this would be over {} GiB; save it as macrocell (.mc)", .0.title(), limits::FILE_BYTES >> 30)]
    TooLarge(Format),
    #[error("the cells are too far apart for {}; save them as macrocell (.mc)", .0.title())]
    TooWide(Format),
    #[error("this would unpack to over {} GiB; save it as macrocell (.mc) without .gz", limits::FILE_BYTES >> 30)]
    TooLargeToPack,
    #[error(transparent)]
    NotForGolly(#[from] GollyLimit),
}

/// Why Golly could not open a file of its own format, or would run it in another way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GollyLimit {
    #[error("Golly misreads cells past 10^9 in this format; save them as macrocell (.mc)")]
    TooFar,
    #[error(
        "Golly reads a rule of fewer than {} characters, and this one is longer",
        limits::GOLLY_RULE_BYTES
    )]
    LongRule,
    #[error("Golly has no Generations rule that is built on one of Wolfram's; give it as a MAP")]
    WolframGenerations,
    #[error("Golly cannot run this rule from a macrocell file; save it as RLE (.rle)")]
    RuleInMacrocell,
    #[error(
        "Golly runs Larger than Life only on the plane, or with a dead or wrapping border and sides \
         of at least twice the range, and in up to 10^9 cells; change the `size` or the `border` first"
    )]
    SpaceForLarger,
}

/// Something about a world that a format may not keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Colour,
    Field,
    Band,
    Wrap,
    OpenPlane,
    Position,
    Rule,
    Marks,
    Generation,
    Notes,
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Colour => "the white colour",
            Self::Field => "the field",
            Self::Band => "the tube or strip",
            Self::Wrap => "the wrapping border",
            Self::OpenPlane => "the open border",
            Self::Position => "the position",
            Self::Rule => "the rule",
            Self::Marks => "the marks",
            Self::Generation => "the generation",
            Self::Notes => "the name and comments",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    #[error("the file has {} of {height}; the missing {} empty", counted(.found, "row"),
        if .height - .found == 1 { "1 is".into() } else { format!("{} are", .height - .found) })]
    MissingRows { found: u64, height: u64 },
    #[error("the rows have {}, but the size is {size}; the rest are dead", counted(.found, "cell"))]
    NarrowRows { found: usize, size: Size },
    #[error("took the size as rows and then columns, which makes the field {0}")]
    RowsFirst(Size),
    #[error("took `{live}` as alive, only because it is rarer than `{dead}`; `live` says which is")]
    RarerIsAlive { live: char, dead: char },
    #[error("the archive's script `{0}` was not run")]
    ScriptNotRun(String),
    #[error("each cell may be drawn two characters wide, but every character was taken as a cell")]
    TwoWide,
    #[error(
        "`*` and `O` were taken as two colours, which leaves no dead cell; `live` says which is alive"
    )]
    NoDeadCells,
    /// Nothing is wrong; this is how a file of no fixed format was understood.
    #[error("{0}")]
    Assumed(Box<Assumed>),
    #[error("the rows are double-spaced; the blank lines between them were skipped")]
    DoubleSpaced,
    #[error("the RLE has no closing `!`; the file may be cut off")]
    Unterminated,
    #[error("the last node leaves {} unused; the file may be cut off", counted(.0, "other"))]
    UnusedNodes(usize),
    #[error("a #CXRLE line after other comments is ignored, as in Golly; put it first")]
    LateExtension,
    #[error(
        "the file names more than one rule, and programs disagree on which counts; took {taken}"
    )]
    TwoRules { taken: RuleOrName },
    #[error("took the rule from a `#R` line, which Golly ignores in an RLE; put it in the header")]
    CapitalRuleTag,
    #[error(
        "`#N` with a name after it was taken as a name; to Golly it sets the rule back to Life"
    )]
    NameAfterRule,
    #[error("the rule ends at the space, as in Golly; `{0}` was ignored")]
    AfterRule(String),
    #[error("the header's `{0}` was ignored; a rule goes after `rule =`")]
    UnknownKey(String),
    #[error("took the letter `z` as a live cell, as LifeViewer does; Golly skips it")]
    LetterZ,
    #[error("the text after the `!` is longer than comments may be; the rest of it was dropped")]
    LongTrailer,
    #[error(
        "the rule file `{}` was not used; it must follow an RLE that names it, and must not have the name of a built-in rule",
        abridged(.0, LONGEST_NAME)
    )]
    UnusedRule(String),
    #[error("Golly needs the file {0}.rule to open this; a plain .rle carries the rule with it")]
    NeedsRuleFile(String),
    #[error(
        "as in Golly, the field is {0}: under Larger than Life a side is at least twice the range"
    )]
    FieldForLarger(Space),
    #[error(transparent)]
    NotForGolly(GollyLimit),
    #[error("dropped {} outside the field", counted(.0, "cell"))]
    OutsideField(BigUint),
    #[error("{} does not keep {}; .rle and .mc keep everything", .0.title(), listed(.1, "or"))]
    Dropped(Format, Vec<Feature>),
}

/// The first of some names, each with its number.
fn numbered(names: &[String]) -> String {
    const MOST: usize = 30;
    let shown = (1..)
        .zip(names)
        .take(MOST)
        .map(|(number, name)| format!("{number} `{}`", abridged(name, LONGEST_NAME)));
    Vec::from_iter(shown.chain((names.len() > MOST).then(|| "and more".into()))).join(", ")
}
