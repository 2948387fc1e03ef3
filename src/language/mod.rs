//! The command language: typed commands, their grammar, and the one table that describes them.
//!
//! Parsing never looks at the session. `docs/architecture.md` says how to add a command.

pub mod assist;
mod effect;
mod expression;
mod grammar;
pub mod names;
mod searching;
mod statement;
pub mod table;
#[cfg(test)]
mod tests;
mod tokens;

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;

use num_bigint::{BigInt, BigUint};

pub use self::effect::{Effect, Need};
pub use self::expression::{Expression, Operand};
pub use self::names::ValueError;
pub use self::statement::{Condition, Keyword, Loop, Statement, Values};
pub use self::table::{Guide, Spec};
pub use self::tokens::{SyntaxErrorKind, quoted, split, unquoted};
use crate::analysis::soups::{Layout, Source};
use crate::base::words::closest;
use crate::format::{Format, Hints, rule_file};
use crate::game::Settings;
use crate::image::Finish;
use crate::model::cell::{Colour, Palette, State};
use crate::model::geometry::{Orientation, Point, Rect, Size};
use crate::model::pattern::Recolouring;
use crate::model::random::Density;
use crate::model::rule::{Family, Rule, RuleError, Stated};
use crate::model::topology::{Border, Space};
use crate::model::view::{Overlay, Style, ViewChange};
use crate::model::world::Label;
use crate::search::{Ancestry, Wanted};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Load(Load),
    Reload,
    /// The text of an RLE or a picture that stood where a command would.
    Paste(String),
    /// No path means standard output.
    Save {
        to: Option<Destination>,
        form: Option<Form>,
    },
    Next(BigUint),
    Set(State, Vec<Point>),
    /// No state means the pen's.
    Toggle(Option<State>, Vec<Point>),
    /// No state puts the pen down.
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
    /// With the grid that its suffix names, if it has one.
    Rule(Option<(Stated, Option<Space>)>),
    Place(Placement),
    Crop(Rect),
    Erase(Rect),
    Pick(Point),
    Copy {
        name: String,
        area: Option<Rect>,
    },
    Info,
    /// No text removes it.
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
    Patterns(String),
    Style(Style),
    View(ViewChange),
    Play(Playback),
    Edit,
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
    Parent(Ancestry),
    Search(Wanted),
    Diff(String),
    Soups(Soups),
    /// No settings means `game off`.
    Game(Option<Settings>),
    Pass,
    /// No path means the game that is kept between sessions.
    SaveGame(Option<Destination>),
    ResumeGame(Option<String>),
    Rematch,
    Hint,
    Solve,
    /// With the number of the move to show.
    Review(Option<u64>),
    Resign(Option<Colour>),
    Score,
    Expect(Expectation),
    Let {
        name: String,
        expression: Expression,
    },
    Statement(Statement),
    Source(String),
    Echo(String),
    /// No path means off.
    Record(Option<String>),
    Help(HelpTopic),
    Quit,
}

/// What to load, and how to read it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Load {
    pub name: String,
    pub hints: Hints,
}

/// As the arguments of `load`.
impl fmt::Display for Load {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Hints { live, skip, picture } = &self.hints;
        write!(f, "{}", quoted(&self.name))?;
        if let Some(symbols) = live {
            write!(f, " live {}", quoted(symbols))?;
        }
        if *skip > 0 {
            write!(f, " skip {skip}")?;
        }
        picture.map_or(Ok(()), |number| write!(f, " picture {number}"))
    }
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
    /// None means a seed that is picked.
    pub source: Option<Source>,
    pub layout: Layout,
    pub has_both_colours: bool,
    /// None means the world's.
    pub rule: Option<Rule>,
}

/// What `border` asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surface {
    /// The present field, with another border.
    Bordered(Border),
    Exactly(Space),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HelpTopic {
    Overview,
    Command(&'static Spec),
    Guide(&'static Guide),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placement {
    pub name: String,
    pub corner: Option<Point>,
    pub colour: Option<Colour>,
    pub orientation: Orientation,
    /// The generations that it is taken on, or back, first.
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
    /// A sign comes before any that it starts with.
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
    pub finish: Finish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Generation,
    Population,
    Count(Colour),
}

impl Quantity {
    pub const NAMES: &[(&str, Self)] = &[
        ("gen", Self::Generation),
        ("generation", Self::Generation),
        ("pop", Self::Population),
        ("population", Self::Population),
        ("white", Self::Count(Colour::White)),
        ("black", Self::Count(Colour::Black)),
    ];

    fn named(word: &str) -> Option<Self> {
        let found = Self::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|&(_, quantity)| quantity)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expectation {
    /// Of two numbers, which names have usually stood for.
    Numbers(BigInt, Comparison, BigInt),
    Number(Quantity, Comparison, BigUint),
    Object(String),
    Cell(Point, State),
    Same(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub kind: SyntaxErrorKind,
    /// The bytes of the command that are wrong; empty where something is missing.
    pub span: Range<usize>,
    pub found: String,
    pub suggestion: Option<&'static str>,
    /// The command that was meant, if that much is clear.
    pub spec: Option<&'static Spec>,
}

/// The table's row for the command that `text` starts with. A bare point is a `toggle`.
pub fn spec_of(text: &str) -> Option<&'static Spec> {
    table::find(if is_bare_point(text) { "toggle" } else { tokens::first_word(text) })
}

fn is_bare_point(text: &str) -> bool {
    text.strip_prefix('-').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit())
}

/// Finds what faults it can in a command whose names have no values yet.
pub fn check(text: &str) -> Result<(), SyntaxError> {
    let reads_names = spec_of(text).is_some_and(Spec::reads_names);
    let is_open = |part: &str| part.contains('$') && !reads_names;
    match parse(text) {
        Err(error)
            if error.spec.is_none()
                && !is_open(tokens::first_word(text))
                && !is_bare_point(text) =>
        {
            Err(error)
        }
        Err(error) if !is_open(text) => Err(error),
        _ => Ok(()),
    }
}

/// Parses one command, as [`split`] cuts them from a line.
pub fn parse(text: &str) -> Result<Command, SyntaxError> {
    let word = tokens::first_word(text);
    let Some(spec) = spec_of(text) else {
        let span = 0..word.len();
        let found = word.into();
        let suggestion = table::suggest(word);
        return Err(SyntaxError {
            kind: SyntaxErrorKind::UnknownCommand,
            span,
            found,
            suggestion,
            spec: None,
        });
    };
    let (parser, arguments): (table::Grammar, _) = if is_bare_point(text) {
        (grammar::click, text)
    } else {
        (spec.grammar, &text[word.len()..])
    };
    tokens::whole(parser, arguments).map_err(|error| {
        let rest = error.rest.trim_start();
        let start = text.len() - rest.len();
        let found = tokens::first_word(rest);
        let suggestion = match error.kind {
            SyntaxErrorKind::UnknownCommand => table::suggest(found),
            SyntaxErrorKind::Unexpected | SyntaxErrorKind::Expected(_) => {
                closest(found, spec.keywords())
            }
            SyntaxErrorKind::Rule(RuleError::Unsupported(_, Family::Table)) => {
                closest(found, rule_file::names())
            }
            _ => None,
        };
        let suggestion = suggestion.filter(|&keyword| !keyword.eq_ignore_ascii_case(found));
        let span = start..start + found.len();
        SyntaxError {
            kind: error.kind,
            span,
            found: found.into(),
            suggestion,
            spec: (!is_bare_point(text)).then_some(spec),
        }
    })
}
