//! Golly's conventions, which RLE and macrocell share: rule strings with a grid suffix, cell states,
//! and coordinates centred on the field.

use std::mem::discriminant;

use num_bigint::BigInt;

use super::error::{Limit, ReadErrorKind, Warning};
use super::notes::Notes;
use super::{Loaded, two_colours};
use crate::base::control::{Control, Halt};
use crate::base::limits;
use crate::base::words::abridged;
use crate::model::cell::{Cell, Colour, Palette};
use crate::model::geometry::Point;
use crate::model::pattern::Pattern;
use crate::model::rule::{Family, Marks, Rule, RuleError, split_marks};
use crate::model::topology::{GridError, Space};
use crate::model::world::World;

/// What the numbered states of a file mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum States {
    OneColour,
    /// 1 is black and 2 is white.
    TwoColours,
    /// Odd states are alive, and the rest are marks.
    Marked(Marks),
    /// Anything but 0 is alive.
    AllAlive,
}

/// What a file's rule string says, and what there is to warn of so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileRule {
    pub rule: Rule,
    pub states: States,
    pub space: Space,
    /// Whether the file has named a rule.
    pub is_stated: bool,
    warnings: Vec<Warning>,
}

impl Default for FileRule {
    fn default() -> Self {
        Self {
            rule: Rule::LIFE,
            states: States::OneColour,
            space: Space::Open,
            is_stated: false,
            warnings: Vec::new(),
        }
    }
}

/// Splits a rule from any words after it. Golly ends a rule at the first space; here it goes on
/// wherever it is plainly unfinished, as in `B3 / S23`, `B3 S23` and `Conway's Life`.
pub fn split_rule(text: &str) -> (String, String) {
    let mut rule = String::new();
    let mut words = text.split_whitespace().peekable();
    while let Some(word) = words.next_if(|word| continues_rule(&rule, word)) {
        rule.push_str(word);
    }
    (rule, words.collect::<Vec<_>>().join(" "))
}

fn continues_rule(rule: &str, word: &str) -> bool {
    const JOINERS: [char; 4] = ['/', '_', ':', ','];
    let is_counts = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let has_open_side = rule.ends_with(['B', 'b', 'S', 's']) && word.starts_with(char::is_numeric);
    let is_other_side = word.strip_prefix(['B', 'b', 'S', 's']).is_some_and(|side| {
        !rule.contains('/') && is_counts(side.split(':').next().unwrap_or_default())
    });
    let is_name = ["life", "history", "super"].contains(&word.to_lowercase().as_str());
    rule.is_empty()
        || rule.ends_with(JOINERS)
        || word.starts_with(JOINERS)
        || has_open_side
        || is_other_side
        || is_name && !rule.contains('/')
}

impl FileRule {
    pub fn parse(text: &str) -> Result<Self, ReadErrorKind> {
        /// Longer than any rule that is run, and short enough for a message.
        const LONGEST: usize = 200;
        let (text, remark) = split_rule(&abridged(text.trim(), LONGEST));
        let (name, grid) = text.split_once(':').unwrap_or((&text, ""));
        let (rule, states) = rule_and_states(name.trim()).map_err(|error| error.about(name))?;
        let space = grid.parse().map_err(|error| match error {
            GridError::TooLarge => ReadErrorKind::FieldSize,
            error => ReadErrorKind::Grid(format!(":{}", grid.trim()), error),
        })?;
        // A name in brackets is plainly a remark, but a count may have been meant for the rule.
        let is_doubtful = !remark.is_empty() && !remark.starts_with(['(', '[', '#']);
        let warnings = Vec::from_iter(is_doubtful.then_some(Warning::AfterRule(remark)));
        Ok(Self { rule, states, space, is_stated: true, warnings })
    }

    /// Takes a rule string in place of any earlier one.
    pub fn restate(&mut self, text: &str) -> Result<(), ReadErrorKind> {
        let mut stated = Self::parse(text)?;
        if self.is_stated && !self.runs_like(&stated) {
            stated.warn(Warning::TwoRules { taken: stated.rule });
        }
        let earlier = std::mem::replace(self, stated);
        earlier.warnings.into_iter().for_each(|warning| self.warn(warning));
        Ok(())
    }

    pub fn runs_like(&self, other: &Self) -> bool {
        (self.rule, self.space) == (other.rule, other.space)
    }

    /// Adds a warning, unless there is one of its kind.
    pub fn warn(&mut self, warning: Warning) {
        if self.warnings.iter().all(|given| discriminant(given) != discriminant(&warning)) {
            self.warnings.push(warning);
        }
    }

    pub fn cell(&mut self, state: u32) -> Result<Cell, ReadErrorKind> {
        match (self.states, state) {
            (_, 0) => Ok(None),
            (_, 1) | (States::AllAlive, _) => Ok(Some(Colour::Black)),
            (States::TwoColours, 2) => Ok(Some(Colour::White)),
            (States::Marked(marks), _) if state < marks.states() => {
                self.warn(if state == 6 { Warning::BoundaryCells } else { Warning::HistoryMarks });
                Ok((state % 2 == 1).then_some(Colour::Black))
            }
            _ => Err(ReadErrorKind::State(state)),
        }
    }

    /// The world in which the origin of `pattern` lies at Golly's coordinates `at`.
    pub fn load(
        self,
        pattern: &Pattern,
        at: &Point,
        notes: Notes,
        control: &Control,
    ) -> Result<Loaded, Halt> {
        let pattern = pattern.shifted(&(at - &field_corner(self.space)), control)?;
        let world =
            World { pattern, rule: self.rule, about: notes.finish(), ..World::empty(self.space) };
        Ok(Loaded { world, warnings: self.warnings, states_rule: self.is_stated, frame: None })
    }
}

fn rule_and_states(name: &str) -> Result<(Rule, States), RuleError> {
    let lower = name.to_lowercase();
    if let Some(rule) = two_colours::rule_of(name) {
        return Ok((rule?, States::TwoColours));
    }
    if lower.ends_with("investigator") {
        return Err(Family::Table.into());
    }
    let (base, marks) = split_marks(name);
    Ok((base.parse()?, marks.map_or(States::OneColour, States::Marked)))
}

/// Golly's coordinates of our origin.
pub fn field_corner(space: Space) -> Point {
    let [x, y] = space.sides().map(|side| -i64::from(side.unwrap_or(0) / 2));
    Point::new(x, y)
}

/// A position or generation, which may pass 64 bits.
pub fn big_number(text: &str) -> Result<BigInt, ReadErrorKind> {
    // A bit is worth 0.302 digits; then there may be a sign. Parsing takes the square of the length.
    if text.len() > limits::TREE_LEVEL as usize * 302 / 1000 + 2 {
        return Err(ReadErrorKind::Limit(Limit::Number));
    }
    text.trim().parse().map_err(|_| ReadErrorKind::Expected("a whole number"))
}

pub fn generation(text: &str) -> Result<num_bigint::BigUint, ReadErrorKind> {
    // Golly may group the digits with commas.
    big_number(&text.replace(',', ""))?
        .try_into()
        .map_err(|_| ReadErrorKind::Expected("a generation from 0 up"))
}

pub fn has_white(world: &World) -> bool {
    world.pattern.palette() != Palette::Only(Colour::Black)
}

pub fn rule_string(world: &World) -> String {
    let name =
        if has_white(world) { two_colours::name(world.rule) } else { world.rule.to_string() };
    if world.space.is_open() { name } else { format!("{name}:{}", world.space.suffix()) }
}
