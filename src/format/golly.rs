//! Golly's conventions, which RLE and macrocell share: rule strings with a grid suffix, cell states,
//! and coordinates centred on the field.

use std::mem::discriminant;

use num_bigint::BigInt;

use super::error::{GollyLimit, Limit, Place, ReadError, ReadErrorKind, Warning};
use super::io::source::Line;
use super::notes::Notes;
use super::{Format, Loaded, NamedRuleFile, RuleSource, two_colours};
use crate::base::control::{Control, Halt};
use crate::base::limits;
use crate::base::words::{LONGEST_NAME, abridged};
use crate::model::cell::State;
use crate::model::geometry::{Point, Rect, Size};
use crate::model::pattern::Pattern;
use crate::model::rule::{Family, Form, Rule, RuleError, RuleOrName};
use crate::model::topology::{Band, Border, Field, GridError, Space};
use crate::model::world::World;

/// What the numbered states of a file mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum States {
    OneColour,
    /// 1 is black and 2 is white.
    TwoColours,
    /// States are used as numbered, up to this maximum.
    Numbered(State),
    /// As `Numbered`, but any higher state is read as 1. MCell numbers a live cell by its age.
    NumberedOrAlive(State),
}

impl States {
    pub fn or_else_alive(self) -> Self {
        match self {
            Self::OneColour => Self::NumberedOrAlive(State::BLACK),
            Self::Numbered(highest) => Self::NumberedOrAlive(highest),
            other => other,
        }
    }
}

/// The rule and grid that a file states, and the warnings collected while reading it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileRule {
    pub rule: RuleOrName,
    /// The position of the rule string in the file.
    place: Option<Place>,
    pub states: States,
    pub space: Space,
    /// The space that the file states, if Golly would run the rule in a different one.
    given_space: Option<Space>,
    /// Whether the file has named a rule.
    pub is_stated: bool,
    warnings: Vec<Warning>,
}

impl Default for FileRule {
    fn default() -> Self {
        Self {
            rule: RuleOrName::Rule(Rule::LIFE),
            place: None,
            states: States::OneColour,
            space: Space::Open,
            given_space: None,
            is_stated: false,
            warnings: Vec::new(),
        }
    }
}

/// Splits a rule from any words after it. Golly ends a rule at the first space, but we continue if
/// it is clearly unfinished, as in `B3 / S23`, `B3 S23` and `Conway's Life`.
pub fn split_rule(text: &str) -> (String, String) {
    /// Enough for any rule, and for the part of a remark that a warning quotes.
    const MOST_WORDS: usize = 1000;
    let mut rule = String::new();
    let mut words = text.split_whitespace().take(MOST_WORDS).peekable();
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
        let (text, remark) = split_rule(text);
        let (name, grid) = text.split_once(':').unwrap_or((&text, ""));
        let (rule, states) = rule_and_states(name.trim()).map_err(|error| error.about(name))?;
        let space = grid.parse().map_err(|error| match error {
            GridError::TooLarge => ReadErrorKind::FieldSize,
            error => ReadErrorKind::Grid(format!(":{}", grid.trim()), error),
        })?;
        // Text in brackets is clearly a remark, but anything else may have been meant for the rule.
        let is_doubtful = !remark.is_empty() && !remark.starts_with(['(', '[', '#']);
        let warnings = Vec::from_iter(
            is_doubtful.then(|| Warning::AfterRule(abridged(&remark, LONGEST_NAME))),
        );
        let mut stated = Self { rule, states, is_stated: true, warnings, ..Self::default() };
        stated.set_space(space);
        Ok(stated)
    }

    /// Sets the space to the one that Golly would use for this rule when asked for `given`.
    pub fn set_space(&mut self, given: Space) {
        self.space = match &self.rule {
            RuleOrName::Rule(rule) => space_in_golly(rule, given),
            RuleOrName::File(_) => given,
        };
        self.given_space = Some(given).filter(|given| *given != self.space);
    }

    /// Undoes the adjustment for Golly, for a file that only lifesh can have written.
    pub fn keep_given_space(&mut self) {
        self.space = self.given_space.take().unwrap_or(self.space);
    }

    /// Replaces the rule with `text`, a slice of `line`. Warns if an earlier rule was different.
    pub fn restate(&mut self, text: &str, line: &Line) -> Result<(), ReadError> {
        let mut stated = Self::parse(text).map_err(|kind| line.error(text.trim(), kind))?;
        stated.place = Some(line.place_of(text.trim()));
        if self.is_stated && !self.runs_like(&stated) {
            stated.warn(Warning::TwoRules { taken: stated.rule.clone() });
        }
        let earlier = std::mem::replace(self, stated);
        earlier.warnings.into_iter().for_each(|warning| self.warn(warning));
        Ok(())
    }

    pub fn runs_like(&self, other: &Self) -> bool {
        self.rule == other.rule && self.space == other.space
    }

    /// Adds a warning, unless there is one of its kind.
    pub fn warn(&mut self, warning: Warning) {
        if self.warnings.iter().all(|given| discriminant(given) != discriminant(&warning)) {
            self.warnings.push(warning);
        }
    }

    pub fn state(&mut self, state: u32) -> Result<State, ReadErrorKind> {
        match (self.states, state) {
            (_, 0) => Ok(State::DEAD),
            (_, 1) => Ok(State::BLACK),
            (States::TwoColours, 2) => Ok(State::WHITE),
            (States::Numbered(highest) | States::NumberedOrAlive(highest), _)
                if state <= highest.0.into() =>
            {
                Ok(State(state as u8))
            }
            (States::NumberedOrAlive(_), _) => Ok(State::BLACK),
            (States::Numbered(highest), _) => Err(ReadErrorKind::StateBeyond { state, highest }),
            _ => Err(ReadErrorKind::State(state)),
        }
    }

    /// Builds the world, placing the origin of `pattern` at Golly's coordinates `at`.
    pub fn load(
        self,
        pattern: &Pattern,
        at: &Point,
        notes: Notes,
        control: &Control,
    ) -> Result<Loaded, Halt> {
        let pattern = pattern.shifted(&(at - &field_corner(self.space)), control)?;
        let mut world = World { pattern, about: notes.finish(), ..World::empty(self.space) };
        let mut wanted = None;
        match self.rule {
            RuleOrName::Rule(rule) => world.rule = rule,
            RuleOrName::File(name) => {
                wanted = Some(NamedRuleFile { name, place: self.place, colours_only: None })
            }
        }
        let mut warnings = self.warnings;
        warnings.extend(self.given_space.map(|_| Warning::FieldForLarger(self.space)));
        let rule_source = if self.is_stated { RuleSource::Named } else { RuleSource::Implied };
        Ok(Loaded { rule_source, wanted, ..Loaded::under_life(world, warnings) })
    }
}

fn rule_and_states(name: &str) -> Result<(RuleOrName, States), RuleError> {
    if let Some(rule) = two_colours::rule_of(name) {
        return Ok((RuleOrName::Rule(rule?), States::TwoColours));
    }
    if name.to_lowercase().ends_with("investigator") {
        return Err(Family::Investigator.into());
    }
    let rule = name.parse()?;
    let states = match &rule {
        RuleOrName::Rule(Rule::TwoState(_)) => States::OneColour,
        RuleOrName::Rule(rule) => States::Numbered(rule.highest()),
        // The number of states is not known until the rule file is found.
        RuleOrName::File(_) => States::Numbered(State(u8::MAX)),
    };
    Ok((rule, states))
}

/// Golly's coordinates of our origin.
pub fn field_corner(space: Space) -> Point {
    let [x, y] = space.sides().map(|side| -i64::from(side.unwrap_or(0) / 2));
    Point::new(x, y)
}

/// Parses a position or a generation, which may exceed 64 bits.
pub fn big_number(text: &str) -> Result<BigInt, ReadErrorKind> {
    // Parsing is quadratic, so limit the length: 0.302 digits per bit, plus a sign.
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

/// The rule file that Golly needs for a world, if it needs one: its name and its text.
pub fn rule_file(world: &World) -> Option<(String, impl FnOnce() -> String)> {
    let name = match &world.rule {
        Rule::TwoState(rule) if world.has_white() => two_colours::name(*rule),
        Rule::File(file) => file.name.clone(),
        Rule::TwoState(_) | Rule::Marked(_) | Rule::Generations(_) | Rule::Larger(_) => {
            return None;
        }
    };
    let text = || match &world.rule {
        Rule::File(file) => file.text.clone(),
        rule => rule.two_state().map(two_colours::rule_file).unwrap_or_default(),
    };
    Some((name, text))
}

/// Whether the world's cells are written as numbered states rather than as dead or alive.
pub fn is_numbered(world: &World) -> bool {
    world.has_white() || world.rule.has_states()
}

/// The space that Golly really uses. For Larger than Life, it grows each side to at least twice the
/// range. That includes a side of 0, which means infinite under any other rule.
pub fn space_in_golly(rule: &Rule, given: Space) -> Space {
    let border = match given {
        _ if !matches!(rule, Rule::Larger(_)) => return given,
        Space::Open | Space::Field(Field { border: Border::Twisted(_), .. }) => return given,
        Space::Field(Field { border, .. }) => border,
        Space::Band(Band { wraps: true, .. }) => Border::Wrap,
        Space::Band(Band { wraps: false, .. }) => Border::Dead,
    };
    let [width, height] = given.sides().map(|side| side.unwrap_or(0).max(2 * rule.range()));
    Space::Field(Field { size: Size { width, height }, border })
}

/// The limit, if any, that would stop Golly from opening `world` in `format` and running it alike.
pub fn golly_limit(world: &World, format: Format) -> Option<GollyLimit> {
    /// Golly holds the cells of Larger than Life in one array.
    const LARGER_CELLS: u32 = 1_000_000_000;
    let bounds = world.pattern.bounds().unwrap_or_default();
    let is_larger = matches!(world.rule, Rule::Larger(_));
    let area = world.extent().map(|all| all.width * all.height).unwrap_or_default();
    let is_plain =
        world.space.twist().is_none() && space_in_golly(&world.rule, world.space) == world.space;
    let reach = Rect::new(Point::default(), 1, 1).grown(limits::GOLLY_REACH);
    let is_wolfram = matches!(&world.rule, Rule::Generations(rule) if matches!(rule.firing.form(), Form::Wolfram(_)));
    Some(match format {
        Format::Text | Format::Cells => return None,
        Format::Life106 if reach.encloses(&bounds) => return None,
        Format::Life106 => GollyLimit::TooFar,
        _ if rule_string(world).len() >= limits::GOLLY_RULE_BYTES => GollyLimit::LongRule,
        _ if is_wolfram => GollyLimit::WolframGenerations,
        Format::Macrocell if is_larger || world.rule.alternates() => GollyLimit::RuleInMacrocell,
        _ if is_larger && (!is_plain || area > LARGER_CELLS.into()) => GollyLimit::SpaceForLarger,
        Format::Rle if !reach.encloses(&bounds) => GollyLimit::TooFar,
        Format::Rle | Format::Macrocell => return None,
    })
}

pub fn rule_string(world: &World) -> String {
    let name = rule_file(world).map_or_else(|| world.rule.to_string(), |(name, _)| name);
    if world.space.is_open() { name } else { format!("{name}:{}", world.space.suffix()) }
}
