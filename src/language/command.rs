//! Every command and its arguments, as types.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint};

use super::expression::{Expression, Quantity};
use crate::analysis::soups::{Layout, Source};
use crate::format::{Format, Hints};
use crate::game::Settings;
use crate::image::SheetOptions;
use crate::model::cell::{Colour, Palette, State};
use crate::model::geometry::{Orientation, Point, Rect, Size};
use crate::model::pattern::Recolouring;
use crate::model::random::Density;
use crate::model::rule::{Rule, RuleOrName};
use crate::model::topology::{Border, Space};
use crate::model::view::{Overlay, Style, ViewChange};
use crate::model::world::Label;
use crate::search::{ParentSearch, PeriodicSearch, ShipSearch};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Load(Load),
    Reload,
    /// An RLE or a picture of cells that was pasted in place of a command.
    Paste(String),
    /// No path means standard output.
    Save {
        to: Option<Destination>,
        form: Option<Form>,
    },
    Next(BigUint),
    Set(State, Vec<Point>),
    /// `None` means the pen's state.
    Toggle(Option<State>, Vec<Point>),
    /// `None` turns the pen off.
    Enter(Option<State>),
    Size(Option<Size>),
    Clear,
    Show(Option<Overlay>),
    Why(Point),
    Check {
        generations: BigUint,
        paths: Vec<String>,
    },
    Status,
    Border(Surface),
    /// The rule, and the grid that its suffix names, if it has one.
    Rule(Option<(RuleOrName, Option<Space>)>),
    Place(Placement),
    Crop(Rect),
    Erase(Rect),
    Pick(Point),
    Copy {
        name: String,
        area: Option<Rect>,
    },
    Info,
    /// Empty text removes the label.
    Label(Label, String),
    Find(String),
    Envelope(u64),
    Random(Fill),
    Centre,
    Move(Point),
    Orient(Orientation),
    Recolour(Recolouring),
    Undo,
    Redo,
    Reset,
    Back(BigUint),
    Goto(BigUint),
    Rewind(u64),
    Patterns(String),
    Style(Style),
    View(ViewChange),
    Export {
        to: Destination,
        options: ExportOptions,
    },
    Plot {
        generations: BigUint,
        to: Option<Destination>,
    },
    Identify(Option<u64>),
    Settle(Option<u64>),
    Census,
    Parent(ParentSearch),
    Search(PeriodicSearch),
    SearchShip(ShipSearch),
    SearchAll {
        wanted: PeriodicSearch,
        is_strict: bool,
    },
    Diff(String),
    Soups(Soups),
    /// No settings means `game off`.
    Game(Option<Settings>),
    Pass,
    /// No path means the game that is kept between sessions.
    SaveGame(Option<Destination>),
    ResumeGame(Option<String>),
    /// A saved game that was pasted in place of a command.
    PasteGame(String),
    Rematch,
    /// The number of the move to go back to before, if it is not the last.
    Retry(Option<u64>),
    Hint,
    Solve,
    /// The number of the move to show, if any.
    Review(Option<u64>),
    Resign(Option<Colour>),
    Score,
    Expect(Condition),
    Let {
        name: String,
        expression: Expression,
    },
    Statement(Statement),
    Echo(String),
    Csv(Vec<String>),
    /// The name of a command or a guide, if any.
    Help(Option<String>),
    Shell(Directive),
}

/// A command that the shell runs, because it acts on the input or the screen.
#[derive(Clone, Debug, PartialEq)]
pub enum Directive {
    Source(String),
    /// No path means off.
    Record(Option<String>),
    Play(Playback),
    Edit,
    /// Starts a game, and opens the board if there is a terminal.
    Board(Settings),
    /// A puzzle whose grade follows from the user's record.
    NextPuzzle,
    /// Today's puzzle.
    DailyPuzzle,
    GameRecord,
    /// Whether to print only what `echo` and `csv` say.
    Quiet(bool),
    Quit,
}

/// What to load, and how to read it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Load {
    pub name: String,
    pub hints: Hints,
}

/// A file to write.
#[derive(Clone, Debug, PartialEq)]
pub struct Destination {
    pub path: String,
    /// Whether a file of another kind may be written over.
    pub replaces: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Soups {
    pub count: u64,
    pub first: u64,
    /// `None` means that a seed is picked at random.
    pub source: Option<Source>,
    pub layout: Layout,
    pub has_both_colours: bool,
    /// `None` means the world's rule.
    pub rule: Option<Rule>,
    /// The folder for the rare objects.
    pub keep: Option<String>,
}

/// What `border` asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surface {
    /// The present field, with another border.
    Bordered(Border),
    Exactly(Space),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placement {
    pub name: String,
    pub corner: Option<Point>,
    pub colour: Option<Colour>,
    pub orientation: Orientation,
    /// How many generations to advance the pattern (or rewind it, if negative) before placing it.
    pub phase: BigInt,
    pub blend: Blend,
}

/// What a pattern that is placed does to the cells under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    #[default]
    Over,
    Xor,
    Erase,
}

/// What `save` writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    File(Format),
    /// An RLE to post, with no position or field.
    Forum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    /// Longer signs come before their prefixes, so that `<=` is tried before `<`.
    pub const SIGNS: [(&str, Self); 7] = [
        ("==", Self::Equal),
        ("!=", Self::Unequal),
        ("<=", Self::AtMost),
        (">=", Self::AtLeast),
        ("=", Self::Equal),
        ("<", Self::Less),
        (">", Self::Greater),
    ];

    pub fn holds(self, ordering: Ordering) -> bool {
        match self {
            Self::Equal => ordering.is_eq(),
            Self::Unequal => ordering.is_ne(),
            Self::Less => ordering.is_lt(),
            Self::AtMost => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::AtLeast => ordering.is_ge(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fill {
    pub density: Option<Density>,
    pub palette: Option<Palette>,
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Playback {
    pub generations: Option<BigUint>,
    pub fps: Option<u64>,
    pub step: Option<BigUint>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExportOptions {
    pub scale: Option<u64>,
    pub frames: Option<u64>,
    pub step: Option<BigUint>,
    pub fps: Option<u64>,
    pub sheet_options: SheetOptions,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expectation {
    Compare(Expression, Comparison, Comparand),
    /// A key of `last` that is true.
    Truth(String),
    /// `find` would list this, at this point if there is one.
    Contains(String, Option<Point>),
    Number(Quantity, Comparison, BigUint),
    Object(String),
    Cell(Point, State),
    Same(String),
}

/// The right side of a comparison. Beside a word it is a word, and beside a number it is a sum.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparand {
    pub word: String,
    pub sum: Option<Expression>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    For(Loop),
    While(Condition),
    If(Condition),
    Else,
    End,
    Break,
    Continue,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Loop {
    pub name: String,
    pub values: Values,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// Both ends are included.
    Range { first: Expression, last: Expression, step: Option<Expression> },
    /// The words as typed, with quotes and variables unexpanded. Any of them may be a glob.
    Words(Vec<String>),
}

/// It holds if all the tests of any one of its lists do, so `and` binds more tightly than `or`.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition(pub Vec<Vec<Test>>);

#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub is_negated: bool,
    pub expectation: Expectation,
}
