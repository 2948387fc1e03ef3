//! Generations: a two-state rule under which a cell that does not survive grows old before it dies.

use std::fmt;

use super::spelling::{self, Spelling};
use super::{Family, Flaw, Rule, RuleError, TwoState, map};
use crate::model::cell::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Generations {
    /// The rule for entering or staying in state 1. It sees only state 1 cells, and has no B0.
    pub firing: TwoState,
    /// At least 2.
    pub highest: State,
}

impl fmt::Display for Generations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = self.highest.index() + 1;
        match map::in_other_order(self.firing).spelling() {
            Spelling::Sides { birth, survival, suffix } => {
                write!(f, "{survival}/{birth}/{states}{suffix}")
            }
            Spelling::Whole(whole) => write!(f, "{whole}/{states}"),
        }
    }
}

/// Returns `None` if the text gives no number of states. Two states give a plain two-state rule.
pub fn parse(text: &str) -> Option<Result<Rule, RuleError>> {
    let (firing, states) = split(text)?;
    Some(spelling::parse(&firing).map(map::in_other_order).and_then(|firing| {
        match highest_of(states.parse().unwrap_or(u32::MAX))? {
            _ if firing.fills_space() => Err(Family::FillsSpace.into()),
            State::BLACK => Ok(firing.into()),
            highest => Ok(Rule::Generations(Generations { firing, highest })),
        }
    }))
}

/// The highest state of a rule that has `states` states.
pub fn highest_of(states: u32) -> Result<State, Flaw> {
    let highest = states.checked_sub(1).and_then(|highest| highest.try_into().ok());
    highest.map(State).filter(|state| state.is_live()).ok_or(Flaw::States)
}

/// The two-state rule, and the digits of the number of states.
fn split(text: &str) -> Option<(String, &str)> {
    if let Some(rest) = text.strip_prefix(['g', 'G']) {
        let (states, firing) = split_digits(rest)?;
        let firing = firing.strip_prefix('/').unwrap_or(firing);
        return firing.starts_with(['b', 'B']).then(|| (firing.into(), states));
    }
    let (firing, last) = text.rsplit_once('/')?;
    let last = last.trim_start();
    let (states, suffix) = split_digits(last.strip_prefix(['c', 'C', 'g', 'G']).unwrap_or(last))?;
    // A MAP may have slashes of its own.
    let is_whole = match firing.split_at_checked(3) {
        Some((start, code)) if start.eq_ignore_ascii_case("map") => {
            map::reach_of(code).is_ok() && map::reach_of(&text[3..]).is_err()
        }
        _ => firing.contains('/') || firing.starts_with(['w', 'W']),
    };
    let is_suffix = ["", "h", "H", "v", "V"].contains(&suffix);
    (is_whole && is_suffix).then(|| (format!("{firing}{suffix}"), states))
}

fn split_digits(text: &str) -> Option<(&str, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < text.len()).then(|| text.split_at(text.len() - rest.len()))
}
