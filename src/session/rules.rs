//! Changing the rule, and finding the rule files that commands and patterns name.

use std::sync::Arc;

use super::edit::moved_into;
use super::error::Error;
use super::files::{FileError, Files, Subject};
use super::outcome::Warning;
use super::{Handled, Session};
use crate::base::control::{Control, Halt};
use crate::base::words::closest;
use crate::format::rule_file::{self, ColoursOnly, Found};
use crate::format::{self, ReadError, ReadErrorKind, RuleFault, RuleFinder};
use crate::model::cell::State;
use crate::model::pattern::Pattern;
use crate::model::rule::{Rule, RuleFile, RuleOrName};
use crate::model::topology::Space;
use crate::model::world::{UnplayableError, World};

impl Session {
    pub(super) fn change_rule(&mut self, rule: RuleOrName, space: Option<Space>) -> Handled {
        let rule = match rule {
            RuleOrName::Rule(rule) => rule,
            RuleOrName::File(name) => {
                let read = |session: &mut Self| session.rule_file(&name);
                self.reading(Subject::Rule(name.clone()), read)?
            }
        };
        let (pattern, loss) = cells_under(self.world(), &rule, &self.control)?;
        let mut world = World { rule, pattern, ..self.world().clone() };
        let mut warnings = Vec::from_iter(loss);
        if let Some(given) = space {
            let space = format::space_in_golly(&world.rule, given);
            let changed = Warning::Format(format::Warning::FieldForLarger(space));
            warnings.extend((space != given).then_some(changed));
            let cut_off;
            (world, cut_off) = moved_into(&world, space, &self.control)?;
            warnings.extend(cut_off);
        }
        let outcome = self.edit(world)?.warning(warnings);
        self.state.chosen.rule = true;
        self.state.chosen.border |= space.is_some();
        Ok(outcome)
    }

    fn rule_file(&mut self, name: &str) -> Result<Rule, Error> {
        let found = self.with_rule_finder(None, |find, _| find(name)).map(Rule::File);
        let found = found.or_else(|fault| rule_file::without_file(name, &fault).ok_or(fault));
        found.map_err(|kind| match kind {
            ReadErrorKind::Halt(halt) => halt.into(),
            kind => {
                let suggestion = closest(name, rule_file::names());
                Error::RuleFile { kind: Box::new(kind), suggestion }
            }
        })
    }

    /// Calls `work` with a rule finder that searches beside `path`, or in the current folder.
    pub(super) fn with_rule_finder<T>(
        &mut self,
        path: Option<&str>,
        work: impl FnOnce(RuleFinder<'_>, &Control) -> T,
    ) -> T {
        let Self { files, state, control, .. } = self;
        work(&mut |name| find(name, path, &state.world.rule, files, control), control)
    }
}

/// Converts the cells to `rule`. Each keeps its state number if the rule has that state.
fn cells_under(
    world: &World,
    rule: &Rule,
    control: &Control,
) -> Result<(Pattern, Option<Warning>), Error> {
    let highest = rule.highest();
    if world.has_white() && rule.has_marks() {
        // In a rule with marks, state 2 is a dead cell.
        return Err(UnplayableError::White(rule.clone()).into());
    }
    if world.rule.has_marks() && !rule.has_marks() {
        let has_marks = world.pattern.highest() > State::BLACK;
        return Ok((world.live(control)?.pattern, has_marks.then_some(Warning::MarksDropped)));
    }
    if !world.rule.has_states() || world.pattern.highest() <= highest {
        let loses_white = world.has_white() && rule.has_states();
        return Ok((world.pattern.clone(), loses_white.then_some(Warning::WhiteIsState)));
    }
    let kept = |state: State| match state > highest {
        true if world.rule.has_marks() => State(state.0 % 2),
        true => State::DEAD,
        false => state,
    };
    let mut dropped = world.pattern.state_counts();
    dropped.retain(|(state, _)| *state > highest);
    let loss = if world.rule.has_marks() {
        Warning::MarksDropped
    } else {
        Warning::StatesDropped(dropped)
    };
    Ok((world.pattern.with_states(&kept, control)?, Some(loss)))
}

/// Finds a rule file. Falls back to the `present` rule, which may have been embedded in a pattern.
fn find(
    name: &str,
    beside: Option<&str>,
    present: &Rule,
    files: &mut Files,
    control: &Control,
) -> Result<Arc<RuleFile>, ReadErrorKind> {
    let built_in = rule_file::built_in(name);
    let present = present.file().filter(|file| file.name.eq_ignore_ascii_case(name));
    let in_file = |path, error: ReadError| match error.kind {
        halt @ ReadErrorKind::Halt(_) => halt,
        _ => ReadErrorKind::InRuleFile { path, error: Box::new(error) },
    };
    // The first file that has only colours, and its path.
    let mut colours: Option<(ColoursOnly, String)> = None;
    let mut skip = 0;
    let file = loop {
        let found = match files.find_rule(name, beside, built_in.is_some(), skip) {
            Ok(found) => found,
            Err(FileError::Interrupted) => return Err(Halt::Interrupted.into()),
            Err(FileError::Refused(refusal)) => return Err(ReadErrorKind::Recorded(refusal)),
            Err(error) => {
                let is_usual = error == FileError::Missing;
                if let Some(file) = built_in.filter(|_| is_usual).or(present.cloned()) {
                    break file;
                }
                return Err(match colours {
                    Some((colours_only, path)) => in_file(path, colours_only.refusal()),
                    None if is_usual => rule_file::missing(
                        name,
                        format!("there is no {name}.rule beside the transcript"),
                    ),
                    None => rule_file::missing(name, error.to_string()),
                });
            }
        };
        match rule_file::read_rule_or_colours(&found.bytes[..], control) {
            Ok(Found::Rule(file)) if file.name.eq_ignore_ascii_case(name) => break file,
            Ok(Found::Rule(file)) => {
                let fault = RuleFault::OtherName { file: name.into(), rule: file.name.clone() };
                return Err(in_file(found.path, fault.into()));
            }
            Ok(Found::ColoursOnly(colours_only)) => {
                _ = colours.get_or_insert((colours_only, found.path))
            }
            Err(error) => return Err(in_file(found.path, error)),
        }
        skip += 1;
    };
    match colours {
        Some((colours_only, path)) => {
            colours_only.on(&file, control).map_err(|error| in_file(path, error))
        }
        None => Ok(file),
    }
}
