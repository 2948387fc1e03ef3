//! Sorts lines into text, numbers and rows of cells.

use hashbrown::HashSet;

use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::io::source::Line;
use crate::format::reading::{Symbols, is_always_dead, is_usually_alive};

/// A title and a size on two lines.
const HEADING_LINES: usize = 3;

/// The whole numbers of a line that has nothing else.
pub fn numbers(text: &str) -> Option<Vec<i128>> {
    // A spreadsheet's row has ones and empty fields.
    let has_empty_field = text.contains("\t\t") || text.contains(",,");
    if has_empty_field && marks(text).all(|mark| mark == '1') {
        return None;
    }
    let is_sign_of_size = text.contains(|c| ('1'..='9').contains(&c));
    let is_separator = |c: char| " \t,;()".contains(c) || is_sign_of_size && "xX×".contains(c);
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    let number = |word: &str| {
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| word.parse().unwrap_or(i128::MAX))
    };
    words.map(number).collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
}

fn is_size(text: &str) -> bool {
    numbers(text).is_some_and(|numbers| numbers.len() <= 3)
        && !text.trim().starts_with(['0', '-', '+'])
}

/// The characters of a line that could be cells.
pub fn marks(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !" \t,;|".contains(*c))
}

/// Whether a line could be a row: it has two symbols at the most, or a dead one and two colours.
pub fn is_row(text: &str) -> bool {
    let mut seen = Vec::new();
    for mark in marks(text) {
        if !seen.contains(&mark) {
            seen.push(mark);
        }
        if seen.len() > 3 || ('2'..='9').contains(&mark) {
            return false;
        }
    }
    seen.len() < 3 || seen.iter().all(|&mark| is_always_dead(mark) || "*Oo".contains(mark))
}

/// Whether a line is a row, and could hardly be anything else.
pub fn is_plainly_row(text: &str) -> bool {
    let is_known = |mark| {
        is_always_dead(mark)
            || is_usually_alive(mark)
            || !mark.is_ascii() && !mark.is_alphabetic()
            || "0oO".contains(mark)
    };
    is_row(text) && marks(text).nth(1).is_some() && marks(text).all(is_known)
}

/// Whether a line is one character over and over, like a line that is ruled under a title.
pub fn is_ruled(text: &str) -> bool {
    let mut all = text.trim_end().chars();
    all.clone().nth(2).is_some()
        && all
            .next()
            .is_some_and(|first| !first.is_alphanumeric() && all.all(|other| other == first))
}

pub fn is_blank(line: &Line) -> bool {
    line.text.trim().is_empty()
}

/// One picture, and what stands around it.
pub struct Block<'a> {
    /// The lines of numbers above the rows.
    pub numbers: Vec<&'a Line>,
    /// With any blank lines before, between and after.
    pub rows: &'a [Line],
    /// Titles, captions and remarks.
    pub text: Vec<&'a Line>,
}

impl<'a> Block<'a> {
    /// The picture that `lines` begin with, and the lines after its rows.
    pub fn first(lines: &'a [Line]) -> (Self, &'a [Line]) {
        let mut block = Self { numbers: Vec::new(), rows: &[], text: Vec::new() };
        let mut start = 0;
        loop {
            let run = lines[start..].iter().take_while(|line| is_row(&line.text)).count();
            let (rows, rest) = lines[start..].split_at(run);
            // A first number such as 10 passes for a row, and so does a ruled line, but not if a
            // size and more follow.
            let is_heading =
                |line: &Line| is_blank(line) || is_size(&line.text) || is_ruled(&line.text);
            let is_all_size = matches!(rest, [next, _, ..] if is_size(&next.text))
                && rows.len() <= HEADING_LINES
                && rows.iter().all(is_heading);
            let heading = if is_all_size { rows.len() } else { heading_length(rows) };
            block.rows = &rows[heading..];
            let has_rows = !block.rows.iter().all(is_blank);
            let above = rows[..heading].iter().chain(rest.first().filter(|_| !has_rows));
            for line in above.filter(|line| !is_blank(line)) {
                match numbers(&line.text) {
                    Some(_) => block.numbers.push(line),
                    None => block.text.push(line),
                }
            }
            if has_rows || rest.is_empty() {
                return (block, rest);
            }
            start += run + 1;
        }
    }

    /// The one picture that `lines` hold.
    pub fn only(lines: &'a [Line]) -> Result<Self, ReadError> {
        let (mut block, rest) = Self::first(lines);
        if block.rows.iter().all(is_blank) {
            let first = block.numbers.first().or(block.text.first());
            let kind = if block.numbers.is_empty() {
                ReadErrorKind::NoPattern
            } else {
                ReadErrorKind::OnlyNumbers
            };
            return Err(kind.at((first.map_or(1, |line| line.number), 1)));
        }
        if let Some(gap) =
            rest.first().filter(|_| rest.iter().any(|line| is_plainly_row(&line.text)))
        {
            let drawn: HashSet<char> =
                block.rows.iter().rev().take(2).flat_map(|row| marks(&row.text)).collect();
            let is_drawn = |mark| is_always_dead(mark) || drawn.contains(&mark);
            return Err(spoilt_row(gap, is_drawn)
                .unwrap_or(ReadErrorKind::SeveralPictures.at((gap.number, 1))));
        }
        block.text.extend(rest.iter().filter(|line| !is_blank(line)));
        Ok(block)
    }

    /// Refuses a line that was taken for text, but is more likely a row with a slip in it.
    pub fn check_text(&self, symbols: &Symbols) -> Result<(), ReadError> {
        let slip = self.text.iter().find_map(|line| spoilt_row(line, |mark| symbols.knows(mark)));
        slip.map_or(Ok(()), Err)
    }
}

/// The error for a line that is mostly cells, if it is.
fn spoilt_row(line: &Line, is_cell: impl Fn(char) -> bool) -> Option<ReadError> {
    let cells = marks(&line.text).filter(|&mark| is_cell(mark)).count();
    let has_word = line
        .text
        .split(|c: char| !c.is_alphabetic())
        .any(|word| word.chars().filter(|&letter| !is_cell(letter)).nth(2).is_some());
    let is_mostly_cells = !has_word && 2 * cells > marks(&line.text).count();
    // A word such as NaN may stand in one field of a table.
    let fields = || line.text.split([' ', '\t', ',', ';']).filter(|field| !field.is_empty());
    let is_one_cell = |field: &&str| field.chars().count() == 1 && field.chars().all(&is_cell);
    let has_bad_field =
        !line.text.starts_with("# ") && 2 * fields().filter(is_one_cell).count() > fields().count();
    if is_ruled(&line.text) || !(is_mostly_cells || has_bad_field) {
        return None;
    }
    let found = marks(&line.text).find(|&mark| !is_cell(mark))?;
    let kind =
        ReadErrorKind::Character { found, expected: "a live or a dead cell as in the other rows" };
    Some(line.error(&line.text[line.text.find(found)?..], kind))
}

/// How many of some lines that could all be rows are in fact a size, such as `10 10`, or a title
/// as short as `Hi`. They are told by being unlike the last row.
fn heading_length(lines: &[Line]) -> usize {
    let drawn: Vec<usize> = (0..lines.len()).filter(|&index| !is_blank(&lines[index])).collect();
    let Some(last) = drawn.last().map(|&index| &lines[index].text) else { return 0 };
    let shape = |text: &str| {
        (
            marks(text).count(),
            text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).count(),
        )
    };
    let last_marks: HashSet<char> = marks(last).collect();
    let is_heading = |text: &str| {
        let is_word =
            text.chars().filter(|c| c.is_alphabetic() && !"xXoO".contains(*c)).nth(1).is_some();
        is_size(text) && shape(text) != shape(last)
            || is_word && !marks(text).any(|mark| last_marks.contains(&mark))
    };
    let headings =
        drawn.iter().take(HEADING_LINES).take_while(|&&index| is_heading(&lines[index].text));
    headings.last().map_or(0, |index| index + 1)
}
