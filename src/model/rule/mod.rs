//! Rules, in five families.
//!
//! | Family | A cell looks at | States |
//! |---|---|---|
//! | [`TwoState`] | which of its neighbours are alive | dead, or alive in a colour |
//! | [`Marked`] | which of its neighbours are in odd states | alive or dead, with a mark |
//! | [`Generations`] | which of its neighbours are in state 1 | it ages through the rest, and dies |
//! | [`Larger`] | how many cells in range are in state 1 | the same |
//! | [`RuleFile`] | the state of each neighbour | whatever its tree says |

mod file;
mod generations;
mod hensel;
mod larger;
mod looks;
mod map;
mod marked;
mod names;
mod refusal;
mod spelling;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod two_state;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use num_bigint::BigUint;

pub use self::file::RuleFile;
pub use self::generations::Generations;
pub use self::hensel::{SHAPES, Shape};
pub use self::larger::{Area, Larger};
pub use self::looks::{Rgb, blend, faint_on, plain_on};
pub use self::marked::{Marked, Marks, StateSet, WALL};
pub use self::names::{ALIASES, NAMES};
pub use self::refusal::{Family, Flaw, RuleError};
pub use self::table::{Neighbourhood, Reach, Table};
pub use self::tree::{Signals, Tree};
pub use self::two_state::{Form, LifeLike, TwoState, third_turn};
use super::cell::{Cell, State, cell_name};
use super::geometry::Orientation;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    TwoState(TwoState),
    Marked(Marked),
    Generations(Generations),
    Larger(Arc<Larger>),
    File(Arc<RuleFile>),
}

/// A rule as it is written: in full, or as the name of a file that is still to be found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RuleOrName {
    Rule(Rule),
    File(String),
}

impl From<TwoState> for Rule {
    fn from(rule: TwoState) -> Self {
        Self::TwoState(rule)
    }
}

impl Rule {
    pub const LIFE: Self = Self::TwoState(TwoState::LIFE);

    pub fn is_life(&self) -> bool {
        self.two_state() == Some(TwoState::LIFE)
    }

    /// The rule, if it has two states. Only such rules have two colours, object names and apgcodes.
    pub fn two_state(&self) -> Option<TwoState> {
        match self {
            Self::TwoState(rule) => Some(*rule),
            Self::Marked(_) | Self::Generations(_) | Self::Larger(_) | Self::File(_) => None,
        }
    }

    /// The two-state rule that says which cells live, if there is one, with or without marks.
    pub fn base(&self) -> Option<TwoState> {
        if let Self::Marked(rule) = self { Some(rule.base) } else { self.two_state() }
    }

    pub fn has_marks(&self) -> bool {
        matches!(self, Self::Marked(_))
    }

    pub fn file(&self) -> Option<&Arc<RuleFile>> {
        if let Self::File(file) = self { Some(file) } else { None }
    }

    /// The rule's highest state, not counting white.
    pub fn highest(&self) -> State {
        match self {
            Self::TwoState(_) => State::BLACK,
            Self::Marked(rule) => rule.marks.highest(),
            Self::Generations(rule) => rule.highest,
            Self::Larger(rule) => rule.highest,
            Self::File(file) => file.tree.highest(),
        }
    }

    /// Whether the rule has more than two states, which are then known by number and not by colour.
    pub fn has_states(&self) -> bool {
        self.highest() > State::BLACK
    }

    /// The highest state that a cell can have under this rule, counting white.
    pub fn highest_with_white(&self) -> State {
        self.two_state().map_or_else(|| self.highest(), |_| State::WHITE)
    }

    /// With more than two states, all the live ones count as black.
    pub fn colour_of(&self, state: State) -> Cell {
        match self {
            Self::Marked(_) => State(state.0 % 2).cell(),
            _ if self.has_states() => state.min(State::BLACK).cell(),
            _ => state.cell(),
        }
    }

    /// The name of a state under this rule, as `set` takes it.
    pub fn name_of(&self, state: State) -> String {
        match self.has_states() || state > State::WHITE {
            true => state.to_string(),
            false => cell_name(state.cell()).into(),
        }
    }

    /// The radius of the neighbourhood.
    pub fn range(&self) -> u32 {
        match self {
            Self::Larger(rule) => rule.range,
            Self::TwoState(_) | Self::Marked(_) | Self::Generations(_) | Self::File(_) => 1,
        }
    }

    /// Roughly how long one generation takes, as a multiple of a generation of Life.
    pub fn cost(&self) -> u64 {
        match self {
            Self::TwoState(_) | Self::Marked(_) | Self::Generations(_) => 1,
            Self::File(file) if file.signals.is_some() => 1,
            Self::File(_) => 4,
            Self::Larger(rule) => 4 + u64::from(rule.range).pow(2) / 256,
        }
    }

    /// Whether it has B0.
    pub fn fills_space(&self) -> bool {
        self.base().is_some_and(|rule| rule.fills_space())
    }

    /// Whether the background is dead and alive by turns.
    pub fn alternates(&self) -> bool {
        self.two_state().is_some_and(|rule| rule.alternates())
    }

    /// Whether the second of the two alternating rules that emulate B0 applies at `generation`.
    pub fn is_odd_at(&self, generation: &BigUint) -> bool {
        self.alternates() && generation.bit(0)
    }

    /// Whether a world stores its dead cells instead of its live ones at `generation`.
    pub fn is_inverted_at(&self, generation: &BigUint) -> bool {
        self.base().is_some_and(|rule| rule.is_inverted_at(generation))
    }

    /// Whether `generations` can be a period. Under an alternating B0 rule, a period must be even.
    pub fn allows_period(&self, generations: u64) -> bool {
        generations.is_multiple_of(2) || !self.alternates()
    }

    /// Whether every pattern is known to behave the same when turned or flipped by `orientation`.
    pub fn is_symmetric(&self, orientation: Orientation) -> bool {
        match self {
            Self::TwoState(rule) => rule.is_symmetric(orientation),
            Self::Marked(rule) => rule.base.is_symmetric(orientation),
            Self::Generations(rule) => rule.firing.is_symmetric(orientation),
            Self::Larger(rule) => rule.area.is_symmetric(orientation),
            Self::File(file) => file.is_symmetric(orientation),
        }
    }

    pub fn symmetries(&self) -> impl Iterator<Item = Orientation> {
        Orientation::all().filter(|&orientation| self.is_symmetric(orientation))
    }
}

/// Golly's canonical form.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TwoState(rule) => rule.fmt(f),
            Self::Marked(rule) => rule.fmt(f),
            Self::Generations(rule) => rule.fmt(f),
            Self::Larger(rule) => rule.fmt(f),
            Self::File(file) => f.write_str(&file.name),
        }
    }
}

impl fmt::Display for RuleOrName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(rule) => rule.fmt(f),
            Self::File(name) => f.write_str(name),
        }
    }
}

impl FromStr for RuleOrName {
    type Err = RuleError;

    fn from_str(spelling: &str) -> Result<Self, RuleError> {
        let name = spelling.trim();
        match spelling.parse() {
            Ok(_)
                if names::is_alias(marked::split_marks(name).0) && RuleFile::allows_name(name) =>
            {
                Ok(Self::File(name.into()))
            }
            Ok(rule) => Ok(Self::Rule(rule)),
            // A file may be called `Brain2` or `Maple`, which look like mistyped rules.
            Err(RuleError::Malformed(..) | RuleError::Unsupported(_, Family::Table))
                if RuleFile::allows_name(name) && !is_file_name(name) =>
            {
                Ok(Self::File(name.into()))
            }
            Err(error) => Err(error),
        }
    }
}

fn is_file_name(text: &str) -> bool {
    text.to_lowercase().ends_with(".rule")
}

/// The name of a rule file is refused, since only [`crate::format`] can find one.
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(spelling: &str) -> Result<Self, RuleError> {
        let name = spelling.trim();
        if is_file_name(name) {
            return Err(RuleError::from(Flaw::FileName).about(spelling));
        }
        let (base, marks) = marked::split_marks(names::spelling_of(name).unwrap_or(name));
        let base = names::spelling_of(base).unwrap_or(base);
        let rule = match larger::parse(base) {
            Some(rule) => rule.map(|rule| Self::Larger(Arc::new(rule))),
            None => {
                generations::parse(base).unwrap_or_else(|| spelling::parse(base).map(Self::from))
            }
        };
        let rule = rule.and_then(|rule| match (marks, rule.two_state()) {
            (None, _) => Ok(rule),
            (Some(marks), Some(base)) => Marked::rule(base, marks),
            // Only a two-state rule can have marks, so any other such name must be a file's.
            (Some(_), None) => Err(Family::Table.into()),
        });
        rule.map_err(|error| error.about(spelling))
    }
}
