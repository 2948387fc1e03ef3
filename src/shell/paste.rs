//! Picks an RLE out of the lines of a script or a paste.

use crate::command::table;
use crate::format::{is_bare_rle, is_rle_header};

/// The comments that may begin an RLE.
const RLE_TAGS: [&str; 9] = ["#N", "#O", "#C", "#c", "#D", "#P", "#R", "#r", "#CXRLE"];

/// What a line turns out to be.
pub enum Line<'a> {
    Commands,
    /// Part of an RLE that is not over yet, or of what trails one.
    Taken,
    /// The end of this RLE, and any commands that follow it or cut it short.
    Ends(String, &'a str),
}

#[derive(Default)]
pub struct Paste {
    text: String,
    stage: Stage,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    /// `text` holds the comments that an RLE would have if it began now.
    #[default]
    Outside,
    Inside,
    /// In the rule table that follows a two-colour RLE.
    Table,
    /// In the free text of a rule file, before or after its table.
    Remarks,
}

impl Paste {
    /// A command as a line of its own, on which it cannot be taken for part of an RLE.
    pub fn guarded(command: &str) -> String {
        let is_safe = matches!(Self::default().sort(command), Line::Commands);
        if is_safe { command.into() } else { format!("; {command}") }
    }

    pub fn is_open(&self) -> bool {
        self.stage == Stage::Inside
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    /// Ends the input, and returns an RLE that was still open.
    pub fn finish(&mut self) -> Option<String> {
        let Self { text, stage } = std::mem::take(self);
        (stage == Stage::Inside).then_some(text)
    }

    pub fn sort<'a>(&mut self, line: &'a str) -> Line<'a> {
        let trimmed = line.trim();
        let first_word = trimmed.split([' ', '\t', ';']).next().unwrap_or_default();
        let is_command = table::find(first_word.split('#').next().unwrap_or_default()).is_some();
        let is_comment = trimmed.starts_with('#');
        let is_gathering = self.stage == Stage::Outside && !self.text.is_empty();
        match self.stage {
            Stage::Inside if is_command => {
                return self.finish().map_or(Line::Commands, |rle| Line::Ends(rle, line));
            }
            Stage::Inside => {}
            _ if is_rle_header(trimmed) || is_bare_rle(trimmed) && trimmed.contains(['$', '!']) => {
                self.stage = Stage::Inside
            }
            _ if RLE_TAGS.contains(&first_word) => self.stage = Stage::Outside,
            _ if is_gathering && (is_comment || trimmed.is_empty()) => {}
            Stage::Table | Stage::Remarks if trimmed.starts_with('@') => {
                self.stage = if trimmed == "@TABLE" { Stage::Table } else { Stage::Remarks };
                return Line::Taken;
            }
            Stage::Table if is_comment || is_table_line(trimmed) => return Line::Taken,
            Stage::Remarks if !is_command => return Line::Taken,
            _ if first_word == "@RULE" => {
                *self = Self { text: String::new(), stage: Stage::Remarks };
                return Line::Taken;
            }
            _ => {
                *self = Self::default();
                return Line::Commands;
            }
        }
        let ending = line.split_once('!').filter(|_| self.is_open() && !is_comment);
        // What follows the `!` is free text, unless a `;` says that it is commands.
        let commands = ending
            .map(|(_, rest)| rest)
            .filter(|rest| rest.trim_start().starts_with(';'))
            .unwrap_or_default();
        self.text.extend([
            if self.text.is_empty() { "" } else { "\n" },
            &line[..line.len() - commands.len()],
        ]);
        ending.and_then(|_| self.finish()).map_or(Line::Taken, |rle| Line::Ends(rle, commands))
    }
}

fn is_table_line(line: &str) -> bool {
    let is_transition = line.matches(',').count() == 9 && !line.contains(' ');
    let is_setting = ["var ", "n_states:", "neighborhood:", "symmetries:"]
        .iter()
        .any(|start| line.starts_with(start));
    line.is_empty() || is_transition || is_setting
}
