//! Reads the lines of a picture file into memory, setting plaintext comments aside.

use super::classify::{is_blank, is_our_symbol, is_row};
use crate::base::control::Control;
use crate::base::limits;
use crate::format::Hints;
use crate::format::error::{Limit, ReadError, ReadErrorKind};
use crate::format::io::source::{Line, Source};
use crate::format::notes::{Note, Notes};

/// After this many bytes of plain rows in our own symbols, the rest of the file is streamed.
const ENOUGH_BYTES: usize = 1 << 18;
/// The most copies of the text that exist at once while it is being tidied.
const COPIES: usize = 3;

pub struct FileLines {
    pub lines: Vec<Line>,
    pub notes: Notes,
    /// Whether the file begins with `!`.
    pub is_plaintext: bool,
}

impl FileLines {
    pub fn from(source: &mut Source<'_>, control: &Control) -> Result<Self, ReadError> {
        let mut all = Self { lines: Vec::new(), notes: Notes::default(), is_plaintext: false };
        let mut budget = control.budget();
        let mut is_first = true;
        let mut has_rows = false;
        // Becomes `None` if anything other than a plain row follows the first row.
        let mut plain_bytes = Some(0);
        while plain_bytes < Some(ENOUGH_BYTES)
            && let Some(line) = source.line()?
        {
            let line = plain(line);
            let text = line.text.trim_start();
            if is_first && text.starts_with('!') {
                all.is_plaintext = true;
                all.lines.clear();
            }
            is_first &= text.is_empty();
            if all.add_note(&line, has_rows)? {
                continue;
            }
            budget.spend(COPIES * line.text.len() + 4 * size_of::<Line>())?;
            if line.text.chars().all(is_our_symbol) {
                has_rows |= !is_blank(&line);
                plain_bytes = plain_bytes.map(|bytes| bytes + line.text.len());
            } else if has_rows {
                plain_bytes = None;
            }
            all.lines.push(line);
        }
        // Digits are repeat counts if there are live symbols to repeat, and otherwise cells.
        let is_cells = |text: &str| text.chars().all(|c| is_our_symbol(c) || c.is_ascii_digit());
        let has_live = |line: &Line| line.text.contains(['O', 'o', '*']) && is_cells(&line.text);
        if all.is_plaintext && all.lines.iter().any(has_live) {
            for line in &mut all.lines {
                spell_out_counts(line)?;
                budget.spend(line.text.len())?;
            }
        }
        Ok(all)
    }

    /// Stores the line as a note if it is a comment. Returns whether the caller should drop it.
    fn add_note(&mut self, line: &Line, has_rows: bool) -> Result<bool, ReadError> {
        let text = line.text.trim_start();
        let is_surely_comment = self.is_plaintext || !is_row(text, &Hints::default());
        let marks: &[char] = if has_rows { &['!'] } else { &['!', '#'] };
        let Some(comment) = text.strip_prefix(marks).filter(|_| is_surely_comment) else {
            return Ok(false);
        };
        let is_plaintexts = text.starts_with('!');
        // A line such as `### glider` may be a row with a remark.
        if !is_plaintexts && comment.starts_with(['#', '.']) {
            return Ok(false);
        }
        match comment.trim_start().split_once(':') {
            Some(("Name", name)) => self.notes.add(Note::Name, name, line)?,
            Some(("Author", author)) => self.notes.add(Note::Author, author, line)?,
            _ => self.notes.add(Note::Comment, comment, line)?,
        }
        Ok(is_plaintexts && self.is_plaintext)
    }
}

/// Reads the next row from the streamed part of the file.
pub fn plain_row(source: &mut Source<'_>) -> Result<Option<Line>, ReadError> {
    while let Some(line) = source.line()? {
        // A fold has no early exit, so it vectorises.
        if line.text.bytes().fold(true, |all, byte| all & is_our_symbol(byte.into())) {
            return Ok(Some(line));
        }
        let line = plain(line);
        let Some((at, found)) = line.text.char_indices().find(|(_, c)| !is_our_symbol(*c)) else {
            return Ok(Some(line));
        };
        if !line.text.trim_start().starts_with('!') {
            let expected = "`*`, `O`, `.` or a space, as in the rows above";
            return Err(line.error(&line.text[at..], ReadErrorKind::Character { found, expected }));
        }
    }
    Ok(None)
}

/// Normalises Unicode spaces, and strips terminal escape codes and emoji variation selectors.
fn plain(line: Line) -> Line {
    const EMOJI_STYLES: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];
    let line = Line { text: without_colours(&line.text).unwrap_or(line.text), ..line };
    if line.text.is_ascii() {
        return line;
    }
    let spaced = |c: char| if c.is_whitespace() && c != '\t' { ' ' } else { c };
    let text = line.text.chars().filter(|c| !EMOJI_STYLES.contains(c)).map(spaced).collect();
    Line { text, ..line }
}

/// Expands the repeat counts of David Bell's dblife format, in which `3.O` stands for `...O`.
fn spell_out_counts(line: &mut Line) -> Result<(), ReadError> {
    if !line.text.contains(|c: char| c.is_ascii_digit()) {
        return Ok(());
    }
    let mut cells = String::new();
    for item in line.text.trim_end().split_inclusive(|c: char| !c.is_ascii_digit()) {
        let symbol = item.trim_start_matches(|c: char| c.is_ascii_digit());
        let count = match item.strip_suffix(symbol).unwrap_or_default() {
            "" => 1,
            digits => digits.parse().unwrap_or(usize::MAX),
        };
        if count == 0 || ![".", "O", "o", "*"].contains(&symbol) {
            return Ok(());
        }
        if count > limits::COMMENT_BYTES - cells.len() {
            return Err(line.error(item, ReadErrorKind::Limit(Limit::Line)));
        }
        cells.push_str(&symbol.repeat(count));
    }
    line.text = cells;
    Ok(())
}

/// Strips ANSI escape sequences. `None` if there are none.
fn without_colours(text: &str) -> Option<String> {
    let (first, rest) = text.split_once("\x1b[")?;
    let rest = rest.split("\x1b[").map(|piece| {
        piece.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, text)| text)
    });
    Some([first].into_iter().chain(rest).collect())
}
