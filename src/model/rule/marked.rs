//! Golly's History and Super rules: a two-state rule whose cells also carry marks.
//!
//! Cells in odd states are alive, and follow the two-state rule. The rest are dead. Only state 6, a
//! wall, has any bearing on which cells live: it never changes, and it kills the cells next to it.
//!
//! | Alive | Dead | Meaning |
//! |---|---|---|
//! | 1 | 2 | a plain cell, and the trail that it leaves |
//! | 3 | 4 | a marked cell |
//! | 5 | 4 | a cell that has been alive from the start |
//! | 7, 9, 11 | 8, 10, 12 | in Super, more marks, and cells whose offspring inherit their state |
//! | 13 to 25 | | in Super, cells whose state is inherited and that leave no trail |
//! | | 14 to 24 | in Super, labels that pass a signal on |

use std::fmt;

use super::{Family, Form, Rule, RuleError, TwoState, map};
use crate::model::cell::State;

pub const WALL: State = State(6);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marked {
    /// If it has B0, the background stays alive.
    pub base: TwoState,
    pub marks: Marks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    History,
    Super,
    /// Only states 0, 1 and 6. Analyses use this, since a pattern with a trail may never repeat.
    Walls,
}

/// A bit set of states.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct StateSet(u32);

impl StateSet {
    const LIVE: Self = Self(0xaaaa_aaaa);

    const fn of(states: &[u8]) -> Self {
        match states {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first | Self::of(rest).0),
        }
    }

    pub fn with(self, state: State) -> Self {
        Self(self.0 | 1 << state.0)
    }

    fn has(self, state: u8) -> bool {
        self.0 >> state & 1 == 1
    }

    fn live(self) -> Self {
        Self(self.0 & Self::LIVE.0)
    }

    fn without(self, state: u8) -> Self {
        Self(self.0 & !(1 << state))
    }

    /// The only state in the set, if there is exactly one.
    fn only(self) -> Option<u8> {
        self.0.is_power_of_two().then(|| self.0.ilog2() as u8)
    }
}

impl Marks {
    pub fn highest(self) -> State {
        match self {
            Self::History | Self::Walls => WALL,
            Self::Super => State(25),
        }
    }

    /// A cell's next state, given its neighbours' states and the two-state rule's result, `lives`.
    pub fn next(self, State(state): State, lives: bool, around: StateSet) -> State {
        let is_by_wall = around.has(WALL.0);
        State(match state {
            6 => 6,
            1 if self == Self::Walls && (is_by_wall || !lives) => 0,
            7 | 8 | 13.. if is_by_wall => 0,
            _ if state % 2 == 1 && lives && !is_by_wall => state,
            5 => 4,
            1 | 3 | 7 | 9 | 11 => state + 1,
            _ if state % 2 == 1 => 0,
            4 | 8 if lives => state - 1,
            _ if lives => inherited(around.live()),
            _ => label_after(state, around),
        })
    }
}

/// The state that a newborn cell inherits from `parents`, unless it is born on a mark.
fn inherited(parents: StateSet) -> u8 {
    const HANDED_DOWN_WITH_TRAIL: StateSet = StateSet::of(&[9, 11]);
    const LEAVING_TRAIL: StateSet = StateSet::of(&[1, 3, 5, 9, 11]);
    // State 3 parents are ignored when inheriting 13 and up, and state 7 parents for 9 or 11.
    let candidates = [parents.only(), parents.without(3).only(), parents.without(7).only()];
    match candidates {
        [Some(state @ 9..), ..] | [_, Some(state @ 13..), _] => state,
        [.., Some(state)] if HANDED_DOWN_WITH_TRAIL.has(state) => state,
        _ if parents.0 != 0 && parents.0 & LEAVING_TRAIL.0 == 0 => 13,
        _ => 1,
    }
}

/// The next state of a dead cell that stays dead.
fn label_after(state: u8, around: StateSet) -> u8 {
    let is_touched = around.live().0 != 0 || around.has(14);
    match state {
        14 => 0,
        16 if is_touched => 14,
        18 if around.has(22) => 22,
        20 if around.has(18) => 18,
        22 if around.has(20) => 20,
        24 if is_touched || around.has(18) => 18,
        _ => state,
    }
}

impl Marked {
    /// `base` is the result of parsing the rule's text without its suffix.
    pub fn rule(base: TwoState, marks: Marks) -> Result<Rule, RuleError> {
        match base.form() {
            _ if base.alternates() => Err(Family::AlternatesWithMarks.into()),
            Form::Wolfram(_) => Err(Family::Table.into()),
            _ => Ok(Rule::Marked(Self { base: map::in_other_order(base), marks })),
        }
    }
}

impl fmt::Display for Marked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = if self.marks == Marks::Super { "Super" } else { "History" };
        match self.base {
            TwoState::LIFE => write!(f, "Life{suffix}"),
            base => write!(f, "{}{suffix}", map::in_other_order(base)),
        }
    }
}

/// Splits `LifeHistory` into `Life` and its marks.
pub fn split_marks(text: &str) -> (&str, Option<Marks>) {
    // A MAP may end in any letters.
    let is_map = |(start, code): (&str, &str)| {
        start.eq_ignore_ascii_case("map") && map::reach_of(code).is_ok()
    };
    if text.split_at_checked(3).is_some_and(is_map) {
        return (text, None);
    }
    for (suffix, marks) in [("history", Marks::History), ("super", Marks::Super)] {
        let split = text.len().checked_sub(suffix.len()).and_then(|at| text.split_at_checked(at));
        if let Some((base, _)) =
            split.filter(|(base, end)| !base.is_empty() && end.eq_ignore_ascii_case(suffix))
        {
            return (base.trim_end(), Some(marks));
        }
    }
    (text, None)
}
