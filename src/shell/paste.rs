//! Picks an RLE out of the lines of a script or a paste.

use crate::command::{spec_of, table};
use crate::format::{is_bare_rle, is_rle_header};

/// What a line turns out to be.
pub enum Line {
    Commands,
    /// Part of an RLE that is not over yet, or of what trails one.
    Taken,
    /// The last line of this RLE.
    Ends(String),
    /// Commands, which cut short this RLE before its `!`.
    Interrupts(String),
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

    pub fn sort(&mut self, line: &str) -> Line {
        let trimmed = line.trim();
        let is_command = trimmed
            .split([' ', '\t', ';', '#'])
            .next()
            .is_some_and(|word| table::find(word).is_some());
        let is_comment = trimmed.starts_with('#');
        match self.stage {
            Stage::Inside if is_command => {
                return self.finish().map_or(Line::Commands, Line::Interrupts);
            }
            Stage::Inside => {}
            Stage::Table if is_table_line(trimmed) => return Line::Taken,
            _ if trimmed.starts_with("@RULE ") => {
                self.stage = Stage::Table;
                return Line::Taken;
            }
            _ if is_rle_header(trimmed) || is_bare_rle(trimmed) && trimmed.contains(['$', '!']) => {
                self.stage = Stage::Inside
            }
            _ if ["#N", "#O", "#C", "#c", "#r", "#CXRLE"]
                .contains(&trimmed.split(' ').next().unwrap_or_default()) =>
            {
                self.stage = Stage::Outside;
            }
            _ => {
                *self = Self::default();
                return Line::Commands;
            }
        }
        self.text.extend([if self.text.is_empty() { "" } else { "\n" }, line]);
        if self.is_open() && !is_comment && trimmed.contains('!') {
            return self.finish().map_or(Line::Taken, Line::Ends);
        }
        Line::Taken
    }
}

/// Whether a line can be part of a rule table. Anything that reads as a command ends the table.
fn is_table_line(line: &str) -> bool {
    let is_transition = line.matches(',').count() == 9 && !line.contains(' ');
    let is_prose = line.split_whitespace().count() > 4 || line.contains([':', '=', '@']);
    let opens_rle = is_rle_header(line) || line.starts_with('#');
    line.is_empty() || is_transition || is_prose && !opens_rle && spec_of(line).is_none()
}
