//! Help while typing: completions and hints, worked out from the forms in the table.

use super::spec::{Spec, is_keyword};
use super::tokens::split;
use super::{table, tokens};
use crate::analysis::soups::Layout;
use crate::format::catalogue;
use crate::format::catalogue::{Entry, Kind};
use crate::format::rule_file;
use crate::model::symmetry::Symmetry;

/// What could be typed at the end of a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completions {
    /// The byte at which the word being completed starts.
    pub start: usize,
    /// Commands, keywords and pattern names that could replace it.
    pub words: Vec<&'static str>,
    /// Whether a path could go there too.
    pub paths: bool,
}

/// Where the command being typed at the end of `line` starts; `None` in a comment.
fn current_command(line: &str) -> Option<usize> {
    // A letter at the end shows which command, if any, the next key would belong to.
    split(&format!("{line}x"))
        .pop()
        .filter(|command| command.end > line.len())
        .map(|command| command.start)
}

pub fn complete(line: &str) -> Completions {
    let Some(command) = current_command(line) else { return Completions::default() };
    let start = line.trim_end_matches(|c: char| !c.is_whitespace()).len().max(command);
    let before = &line[command..start];
    let typed = line[start..].to_lowercase();
    let options: Vec<&str> = match table::find(tokens::first_word(before)) {
        None => Vec::from_iter(before.is_empty().then_some("COMMAND")),
        Some(spec) => {
            let forms = slots_ahead(spec, before);
            forms
                .iter()
                .flat_map(|slots| reachable(slots))
                .flat_map(|slot| alternatives(slot[0]))
                .collect()
        }
    };
    let expand = |&option: &&'static str| match option {
        "COMMAND" => table::all().map(Spec::name).collect(),
        "TOPIC" => table::topic_names().collect(),
        "SYMMETRY" => Symmetry::ALL.iter().map(|symmetry| symmetry.name).collect(),
        "LAYOUT" => Layout::all().map(Layout::name).collect(),
        "RULE" => rule_file::names().collect(),
        "NAME" => {
            // Objects are so many that they are offered only if no main catalogue entry matches.
            let has_few = catalogue::ENTRIES.iter().any(|entry| entry.name.starts_with(&typed));
            let is_offered = |entry: &&Entry| entry.kind != Kind::Object || !has_few;
            catalogue::all().filter(is_offered).map(|entry| entry.name).collect()
        }
        _ => Vec::from_iter(is_keyword(option).then_some(option)),
    };
    let mut words: Vec<_> = options
        .iter()
        .flat_map(expand)
        .filter(|word| word.to_lowercase().starts_with(&typed))
        .collect();
    words.sort_unstable();
    words.dedup();
    // A path with a space in it is still being typed, though it looks like a second word.
    Completions {
        start,
        words,
        paths: options.contains(&"PATH") || before.contains(['"', '\'', '\\']),
    }
}

/// The arguments still to type, if the line ends between words or on a whole command name.
pub fn hint(line: &str) -> Option<String> {
    let command = &line[current_command(line)?..];
    let spec = table::find(tokens::first_word(command))?;
    let between_words = command.ends_with(char::is_whitespace);
    if !between_words && !command.eq_ignore_ascii_case(spec.name()) {
        return None;
    }
    let forms = slots_ahead(spec, command).into_iter().map(|slots| slots.concat().join(" "));
    let hint = forms.filter(|form| !form.is_empty()).collect::<Vec<_>>().join(" | ");
    (!hint.is_empty()).then(|| if between_words { hint } else { format!(" {hint}") })
}

/// One word of a usage form, or all the words in one pair of brackets.
type Slot = Vec<&'static str>;

fn slots(form: &'static str) -> Vec<Slot> {
    let mut slots: Vec<Slot> = Vec::new();
    for word in form.split_whitespace() {
        let open = slots
            .last_mut()
            .filter(|slot| slot[0].starts_with('[') && !slot[slot.len() - 1].ends_with(']'));
        match open {
            Some(slot) => slot.push(word),
            None => slots.push(vec![word]),
        }
    }
    slots
}

/// The slots that the next word could fill: all up to the first that is not optional.
fn reachable(slots: &[Slot]) -> &[Slot] {
    let required = slots.iter().position(|slot| !slot[0].starts_with('['));
    &slots[..required.map_or(slots.len(), |first| first + 1)]
}

fn alternatives(word: &'static str) -> impl Iterator<Item = &'static str> {
    word.trim_matches(['[', ']']).split('|')
}

fn fits(word: &'static str, typed: &str) -> bool {
    let numeric = typed
        .trim_start_matches('-')
        .starts_with(|c: char| c.is_ascii_digit() || c == '$' || c == '(');
    alternatives(word).any(|option| match option {
        "NAME" | "PATH" | "WORD" | "TEXT" | "RULE" | "COMMAND" | "VAR" | "EXPRESSION"
        | "SUFFIX" | "SYMMETRY" | "SYMBOLS" | "LAYOUT" | "TOPIC" | "VALUE" | "PLAYER" | "DATE" => {
            true
        }
        "OP" => typed.starts_with(['=', '!', '<', '>']),
        _ if option.starts_with(char::is_uppercase) => numeric,
        _ => option.eq_ignore_ascii_case(typed),
    })
}

/// For each usage form that matches the typed arguments, the slots that are still unfilled.
fn slots_ahead(spec: &Spec, command: &str) -> Vec<Vec<Slot>> {
    let words = command.split([' ', '\t', ',']).filter(|word| !word.is_empty()).skip(1);
    let fill = |mut slots: Vec<Slot>, typed: &str| {
        let index = reachable(&slots).iter().position(|slot| fits(slot[0], typed))?;
        let repeats = slots[index].contains(&"...]");
        let slot = if repeats { slots[index].clone() } else { slots.remove(index) };
        // An optional number cannot follow a later argument, so drop any that were skipped.
        slots = slots
            .into_iter()
            .enumerate()
            .filter(|(n, slot)| *n >= index || !fits(slot[0], "0"))
            .map(|(_, slot)| slot)
            .collect();
        let rest = slot[1..]
            .iter()
            .filter(|word| **word != "...]")
            .map(|word| vec![word.trim_end_matches(']')]);
        Some(rest.chain(slots).collect())
    };
    spec.forms.iter().filter_map(|form| words.clone().try_fold(slots(form), fill)).collect()
}
