//! Golly's `.rule` files: `@RULE` and a name, then sections. The first `@TABLE` or `@TREE` is the
//! rule, `@COLORS` colours it, and the rest is only kept.

mod arranging;
mod colours;
mod diagram;
mod symmetries;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use std::io::Read;
use std::sync::{Arc, LazyLock};

use super::error::{Limit, Place, ReadError, ReadErrorKind, RuleFault};
use super::golly::{FileRule, States};
use super::io::source::{Line, Source};
use crate::base::control::Control;
use crate::base::limits;
use crate::model::cell::State;
use crate::model::rule::{ALIASES, Family, NAMES, Rule, RuleError, RuleFile, RuleOrName};

pub const HEADING: &str = "@RULE";
/// The name of the built-in rule file, as tab completion spells it.
const BUILT_IN: &str = "wireworld";

/// The names of all the rules that need no file.
pub fn names() -> impl Iterator<Item = &'static str> {
    NAMES.iter().chain(ALIASES).map(|(name, _)| *name).chain([BUILT_IN])
}

/// The rule that `name` stands for, if the search for its file has ended with this `fault`.
pub fn without_file(name: &str, fault: &ReadErrorKind) -> Option<Rule> {
    name.parse().ok().filter(|_| matches!(fault, ReadErrorKind::NoRuleFile { .. }))
}

/// The rule of that name that needs no file, whatever its case.
pub fn built_in(name: &str) -> Option<Arc<RuleFile>> {
    static WIREWORLD: LazyLock<Option<Arc<RuleFile>>> = LazyLock::new(|| {
        let control = Control::unwatched(limits::DEFAULT_MEMORY, 1);
        read(&include_bytes!("../../../patterns/WireWorld.rule")[..], &control).ok()
    });
    name.eq_ignore_ascii_case(BUILT_IN).then(|| WIREWORLD.clone()).flatten()
}

/// Returns a finder that searches `rules`, latest first, and then the built-in rule.
pub fn among(rules: &[Arc<RuleFile>]) -> impl Fn(&str) -> Result<Arc<RuleFile>, ReadErrorKind> {
    |name| {
        let known = rules.iter().rfind(|rule| rule.name.eq_ignore_ascii_case(name)).cloned();
        known.or_else(|| built_in(name)).ok_or_else(|| missing(name, "looked in no folder".into()))
    }
}

/// The error for a rule that was not found.
pub fn missing(name: &str, looked: String) -> ReadErrorKind {
    if ["JvN29", "Nobili32", "Hutton32"].iter().any(|own| own.eq_ignore_ascii_case(name)) {
        return RuleError::from(Family::VonNeumann).about(name).into();
    }
    match name.parse::<Rule>() {
        // This is more likely a typo in a rule than the name of a file.
        Err(error @ RuleError::Malformed(..)) => error.into(),
        _ => ReadErrorKind::NoRuleFile { name: name.into(), looked },
    }
}

/// What is in a rule file.
pub enum Found {
    Rule(Arc<RuleFile>),
    ColoursOnly(ColoursOnly),
}

/// A file with no `@TABLE` or `@TREE`. It gives colours to a rule of the same name found later.
#[derive(Debug)]
pub struct ColoursOnly {
    text: String,
    place: Place,
}

impl ColoursOnly {
    pub fn on(&self, rule: &RuleFile, control: &Control) -> Result<Arc<RuleFile>, ReadError> {
        // The first `@COLORS` section wins, so put this file's sections first.
        let (heading, sections) = rule.text.split_once('\n').unwrap_or_default();
        let (_, own_sections) = self.text.split_once('\n').unwrap_or_default();
        read(format!("{heading}\n{own_sections}{sections}").as_bytes(), control)
    }

    /// The error if there is no such rule.
    pub fn refusal(&self) -> ReadError {
        ReadErrorKind::from(RuleFault::NoRule).at(self.place)
    }
}

pub fn read(input: impl Read, control: &Control) -> Result<Arc<RuleFile>, ReadError> {
    match read_rule_or_colours(input, control)? {
        Found::Rule(file) => Ok(file),
        Found::ColoursOnly(colours_only) => Err(colours_only.refusal()),
    }
}

pub fn read_rule_or_colours(input: impl Read, control: &Control) -> Result<Found, ReadError> {
    let mut source = Source::open(input, control)?;
    source.skip_blanks()?;
    let heading = source.line()?.ok_or(ReadErrorKind::Empty)?;
    read_from(heading, &mut source, control)
}

/// The name in a line that begins a rule file.
pub fn name_in(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace();
    words.next().filter(|&word| word == HEADING).and_then(|_| words.next())
}

/// Whether a rule file of this name only emulates a native two-colour or marked rule.
pub fn is_stand_in(name: &str) -> bool {
    let is_stand_in = |stated: FileRule| {
        stated.states == States::TwoColours
            || matches!(stated.rule, RuleOrName::Rule(Rule::Marked(_)))
    };
    FileRule::parse(name).is_ok_and(is_stand_in)
}

/// Reads what follows a heading, up to the end or the next heading.
pub fn read_from(
    heading: Line,
    source: &mut Source<'_>,
    control: &Control,
) -> Result<Found, ReadError> {
    let expected = ReadErrorKind::Expected("`@RULE` and a name of letters, digits, `-` and `_`");
    let name = name_in(&heading.text).filter(|name| RuleFile::allows_name(name));
    let name = name.ok_or_else(|| heading.error(&heading.text, expected))?;
    // A saved world names its rule, and has to come back with the same one.
    if !FileRule::parse(name).is_ok_and(|stated| matches!(stated.rule, RuleOrName::File(_))) {
        return Err(heading.error(name, RuleFault::TakenName));
    }
    let name = name.to_owned();
    let mut text = format!("{HEADING} {name}\n");
    let mut budget = control.budget();
    let mut lines = Vec::new();
    while let Some(line) = source.line()?.map(as_text).filter(|line| name_in(&line.text).is_none())
    {
        text += line.text.trim_end();
        text.push('\n');
        if text.len() > limits::RULE_BYTES {
            return Err(ReadErrorKind::Limit(Limit::Rule).at((line.number, 1)));
        }
        if !content(&line).is_empty() {
            budget.spend(2 * (size_of::<Line>() + line.text.len()))?;
            lines.push(line);
        }
    }
    text.truncate(text.trim_end().len() + 1);

    let sections = || lines.chunk_by(|_, next| !content(next).starts_with('@'));
    let title = |section: &[Line]| content(&section[0]).split_whitespace().next().map(String::from);
    let find = |titles: &[&str]| {
        sections().find(|section| title(section).is_some_and(|title| titles.contains(&&*title)))
    };
    let Some(rule) = find(&["@TABLE", "@TREE"]) else {
        return Ok(Found::ColoursOnly(ColoursOnly {
            text,
            place: heading.place_of(&heading.text),
        }));
    };
    let (tree, symmetries) = match title(rule).as_deref() {
        Some("@TABLE") => table::read(rule, control)?,
        _ => (tree::read(rule, control)?, Vec::new()),
    };
    if tree.next(|_| State::DEAD).is_live() {
        return Err(rule[0].error(&rule[0].text, RuleFault::FillsSpace));
    }
    let colours = colours::read(find(&["@COLORS"]).unwrap_or_default(), tree.states);
    let names = colours::read_names(find(&["@NAMES"]).unwrap_or_default(), tree.states);
    let signals = tree.signals();
    Ok(Found::Rule(Arc::new(RuleFile { name, text, signals, tree, colours, names, symmetries })))
}

/// Replaces control characters, which would make an RLE that embeds the file look binary.
fn as_text(line: Line) -> Line {
    Line { text: line.text.replace(|c: char| c.is_control() && c != '\t', " "), ..line }
}

/// A line without its comment.
fn content(line: &Line) -> &str {
    line.text.split('#').next().unwrap_or_default().trim()
}

/// Parses `word`, which must be a slice of `line`, as a number from `least` to `most`.
fn number(line: &Line, word: &str, least: usize, most: usize) -> Result<usize, ReadError> {
    let number = word.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| line.error(word, RuleFault::Number(least, most)))
}
