//! The list from which the editor's user picks a built-in pattern.

use super::Input;
use crate::format::catalogue;
use crate::format::catalogue::{Entry, Kind};
use crate::output::text::{Role, Text};

const HEADING: &str = "Pick a pattern to place";
const KEYS: &str = "click/Enter pick  arrows or typing move  Esc back";
/// The heading and the keys.
const OTHER_LINES: usize = 2;

pub struct Menu {
    entries: Vec<&'static Entry>,
    chosen: usize,
    /// The start of a name, as typed so far.
    typed: String,
}

pub enum Choice {
    Undecided,
    Cancelled,
    Chosen(&'static Entry),
}

impl Menu {
    pub fn new() -> Self {
        // Leave out whole worlds, which have a field as well as cells.
        let entries = catalogue::all().filter(|entry| entry.kind != Kind::World).collect();
        Self { entries, chosen: 0, typed: String::new() }
    }

    /// The entries on the page that holds the chosen entry, for a screen `rows` high.
    fn page(&self, rows: usize) -> std::ops::Range<usize> {
        let length = rows.saturating_sub(OTHER_LINES).max(1);
        let first = self.chosen / length * length;
        first..self.entries.len().min(first + length)
    }

    pub fn draw(&self, rows: usize) -> Text {
        let page = self.page(rows);
        let mut text = Text::of(Role::Strong, HEADING);
        let (first, last, all) = (page.start + 1, page.end, self.entries.len());
        text.add(Role::Faint, format_args!(" ({first} to {last} of {all})"));
        for index in page {
            let Entry { name, description, .. } = self.entries[index];
            let is_chosen = index == self.chosen;
            let (mark, role) = if is_chosen { ('>', Role::Command) } else { (' ', Role::Plain) };
            text.line(role, format_args!("{mark} {name:18} {description}"));
        }
        text.pad(rows.saturating_sub(1));
        text.line(Role::Faint, KEYS);
        text
    }

    pub fn handle(&mut self, input: Input, rows: usize) -> Choice {
        let count = self.entries.len();
        let typed = std::mem::take(&mut self.typed);
        let onwards = |steps: usize| (self.chosen + steps) % count;
        self.chosen = match input {
            Input::Leave => return Choice::Cancelled,
            Input::Enter => return Choice::Chosen(self.entries[self.chosen]),
            Input::Press([_, line]) => {
                let index = line.checked_sub(1).and_then(|line| self.page(rows).nth(line));
                return index
                    .map_or(Choice::Undecided, |index| Choice::Chosen(self.entries[index]));
            }
            Input::Arrow([_, 1]) | Input::Wheel { inwards: false, .. } => onwards(1),
            Input::Arrow([_, -1]) | Input::Wheel { inwards: true, .. } => onwards(count - 1),
            Input::Arrow(_) => self.page(rows).end % count,
            Input::Key(letter) => {
                let starting =
                    |start: &str| self.entries.iter().position(|e| e.name.starts_with(start));
                self.typed = format!("{typed}{letter}");
                if starting(&self.typed).is_none() {
                    self.typed = letter.into();
                }
                starting(&self.typed).unwrap_or(self.chosen)
            }
            _ => self.chosen,
        };
        Choice::Undecided
    }
}
