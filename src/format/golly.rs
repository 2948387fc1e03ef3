//! Golly's conventions, which RLE and macrocell share: rule strings with a grid suffix, cell states,
//! coordinates centred on the field, and rule tables.

use std::fmt::Write;
use std::mem::discriminant;

use num_bigint::BigInt;

use super::Loaded;
use super::error::{Limit, ReadErrorKind, Warning};
use super::notes::Notes;
use crate::base::control::{Control, Halt};
use crate::base::limits;
use crate::base::words::abridged;
use crate::model::cell::{Cell, Colour, Palette};
use crate::model::geometry::{Point, Size};
use crate::model::pattern::Pattern;
use crate::model::rule::{Family, Form, Rule, RuleError};
use crate::model::topology::{Border, Field, Space};
use crate::model::world::World;

const TWO_COLOURS: &str = "Immigration";

/// What the numbered states of a file mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum States {
    OneColour,
    /// 1 is black and 2 is white.
    TwoColours,
    /// LifeHistory: odd states are alive, and the rest are marks.
    History,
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
    let is_name = ["life", "history"].contains(&word.to_lowercase().as_str());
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
        let lower = name.trim().to_lowercase();
        let (spelling, states) = if let Some(rest) = lower.strip_prefix("immigration-b") {
            (format!("b{}", rest.replace('-', "/")), States::TwoColours)
        } else if ["immigration", "black&white"].contains(&lower.as_str()) {
            ("life".into(), States::TwoColours)
        } else if let Some(base) = lower.strip_suffix("history") {
            (base.into(), States::History)
        } else if lower.ends_with("super") || lower.ends_with("investigator") {
            return Err(RuleError::Unsupported(name.into(), Family::Table).into());
        } else {
            (name.into(), States::OneColour)
        };
        let rule = spelling.parse().map_err(|error| match error {
            RuleError::Unsupported(_, family) => RuleError::Unsupported(name.into(), family),
            RuleError::Malformed(_) => RuleError::Malformed(name.into()),
        })?;
        let space = parse_grid(grid.trim())?;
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
            (States::History, 2..=6) => {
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

/// Golly's coordinates of our origin.
pub fn field_corner(space: Space) -> Point {
    let half = |side: u32| -i64::from(side / 2);
    space
        .field()
        .map_or_else(Point::default, |f| Point::new(half(f.size.width), half(f.size.height)))
}

fn parse_grid(grid: &str) -> Result<Space, ReadErrorKind> {
    let refuse = |what| Err(ReadErrorKind::Grid(format!(":{grid}"), what));
    let mut letters = grid.chars();
    let border = match letters.next().map(|letter| letter.to_ascii_uppercase()) {
        None => return Ok(Space::Open),
        Some('P') => Border::Dead,
        Some('T') => Border::Wrap,
        Some('K') => return refuse("a Klein bottle"),
        Some('C') => return refuse("a cross-surface"),
        Some('S') => return refuse("a sphere"),
        Some(_) => return refuse("not a kind of grid"),
    };
    let (width, height) =
        letters.as_str().split_once(',').unwrap_or((letters.as_str(), letters.as_str()));
    let mut sides = [0u64; 2];
    for (side, text) in sides.iter_mut().zip([width, height]) {
        let (length, shift) = text.trim().split_once(['+', '-']).unwrap_or((text.trim(), "0"));
        if !length.chars().chain(shift.chars()).all(|c| c.is_ascii_digit()) {
            return refuse("not a kind of grid");
        }
        if shift.chars().any(|digit| digit != '0') {
            return refuse("a shifted torus");
        }
        *side = if length.is_empty() { 0 } else { length.parse().unwrap_or(u64::MAX) };
    }
    match sides {
        [0, 0] => Ok(Space::Open),
        [0, _] | [_, 0] => refuse("a grid that is infinite in one direction (a tube or a strip)"),
        [width, height] => Ok(Space::Field(Field {
            size: Size::checked(&width, &height).ok_or(ReadErrorKind::FieldSize)?,
            border,
        })),
    }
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

pub fn table_name(rule: Rule) -> String {
    if rule == Rule::LIFE {
        TWO_COLOURS.into()
    } else {
        format!("{TWO_COLOURS}-{rule}").replace('/', "-")
    }
}

pub fn rule_string(world: &World) -> String {
    let name = if has_white(world) { table_name(world.rule) } else { world.rule.to_string() };
    let Some(Field { size, border }) = world.space.field() else { return name };
    let letter = match border {
        Border::Dead => 'P',
        Border::Wrap => 'T',
    };
    format!("{name}:{letter}{},{}", size.width, size.height)
}

/// The table with which Golly runs `rule` in two colours.
pub fn rule_table(rule: Rule) -> String {
    let Form::LifeLike(counts) = rule.form();
    let mut table = format!(
        "@RULE {}\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:permute\n",
        table_name(rule)
    );
    let mut line = |cells: Vec<String>| _ = writeln!(table, "{}", cells.join(","));
    let transition = |centre: &str, neighbours: Vec<String>, next: &str| -> Vec<String> {
        let neighbours = neighbours.into_iter().chain(std::iter::repeat("0".into())).take(8);
        [centre.into()].into_iter().chain(neighbours).chain([next.into()]).collect()
    };
    let names = |prefix: &str, count: usize| {
        (1..=count).map(|n| format!("{prefix}{n}")).collect::<Vec<_>>()
    };
    line(vec!["var me={1,2}".into()]);
    for (prefix, states) in [("live", "1,2"), ("any", "0,1,2")] {
        names(prefix, 8).iter().for_each(|name| line(vec![format!("var {name}={{{states}}}")]));
    }
    for parents in (1..=8).filter(|&parents| counts.is_born(parents)) {
        for whites in 0..=parents {
            let colours = (0..parents).map(|n| if n < whites { "2".into() } else { "1".into() });
            line(transition("0", colours.collect(), if 2 * whites > parents { "2" } else { "1" }));
        }
    }
    for neighbours in (0..=8).filter(|&neighbours| counts.survives(neighbours)) {
        line(transition("me", names("live", neighbours), "me"));
    }
    line(transition("me", names("any", 8), "0"));
    table
}
