//! Classifies each line as a row, numbers or text. The lines that are clearly rows define the
//! file's alphabet of cell symbols, and every line is then checked against that alphabet.

use super::classify::*;
use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::io::source::Line;
use crate::format::{Hints, Purpose};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Blank,
    Row,
    Numbers,
    Text,
}

/// The symbols that the rows are drawn with.
pub struct Alphabet {
    symbols: Vec<char>,
    /// The width of the longest line that is clearly a row.
    width: usize,
    /// Whether the clear rows all have that width, and include their trailing dead cells.
    is_full: bool,
    has_spaces: bool,
}

impl Alphabet {
    pub fn of(lines: &[Line], hints: &Hints) -> Self {
        // Rows such as `110` could be numbers, and rows such as `#####` could be ruled lines.
        let (mut sure, mut sizes, mut ruled, mut odd) = (vec![], vec![], vec![], vec![]);
        let texts = lines.iter().map(|line| without_remark(line.text.trim_end()));
        for text in texts.filter(|text| !text.is_empty() && is_row(text, hints)) {
            let is_known = glyphs(text).all(|mark| is_usual(mark) || hints.is_live(mark));
            match ruled_with(text) {
                Some('.') => sure.push(text),
                Some(_) => ruled.extend(is_known.then_some(text)),
                None if is_size(text) || text == "-1" => sizes.push(text),
                None if is_known => sure.push(text),
                None => odd.push(text),
            }
        }

        let width = sure.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        let is_even = sure.len() > 1 && sure.iter().all(|text| text.chars().count() == width);
        let is_full = is_even && sure.iter().any(|text| text.ends_with(is_always_dead));
        let has_spaces =
            lines.iter().any(|line| line.text.contains(' ') && is_row(&line.text, hints));
        let symbols = Vec::from_iter(hints.live.iter().flat_map(|live| live.chars()));
        let mut alphabet = Self { symbols, width, is_full, has_spaces };
        alphabet.add(&sure);
        if alphabet.symbols.is_empty() {
            // A short title such as `Hi` also has only two symbols, but not the rows' length.
            let usual_length = odd.get(odd.len() / 2).map(|text| text.len());
            odd.retain(|text| Some(text.len()) == usual_length || !has_word(text, |_| false));
            let likeliest = [odd, sizes, ruled].into_iter().max_by_key(Vec::len);
            alphabet.add(&likeliest.unwrap_or_default());
        } else if !alphabet.has_live() || hints.live.is_some() {
            // Accept an unusual symbol such as `A` if it appears among known ones, or fills a line.
            let is_own = |mark| alphabet.symbols.contains(&mark);
            odd.retain(|text| glyphs(text).any(is_own) || glyphs(text).min() == glyphs(text).max());
            alphabet.add(&odd);
        } else if !alphabet.draws_dead() {
            // Accept an unusual dead symbol such as `b` in a line that is as long as the rows.
            odd.retain(|text| {
                text.chars().count() == width && glyphs(text).any(|glyph| alphabet.has(glyph))
            });
            alphabet.add(&odd);
        }
        alphabet
    }

    fn add(&mut self, rows: &[&str]) {
        /// More symbols than any picture has, and few enough for a linear search.
        const MOST: usize = 16;
        for mark in rows.iter().flat_map(|row| glyphs(row)) {
            if !self.symbols.contains(&mark) && self.symbols.len() < MOST {
                self.symbols.push(mark);
            }
        }
    }

    fn has_live(&self) -> bool {
        self.symbols.iter().any(|&symbol| !is_always_dead(symbol) && symbol != '0')
    }

    pub fn draws_dead(&self) -> bool {
        self.symbols.iter().any(|&symbol| is_always_dead(symbol) || symbol == '0')
    }

    fn has(&self, mark: char) -> bool {
        let is_colour = |symbol| "*Oo".contains(symbol);
        let is_twin =
            |&own: &char| own.eq_ignore_ascii_case(&mark) || is_colour(own) && is_colour(mark);
        let is_other_digit = mark == '1' && self.symbols.contains(&'0');
        is_always_dead(mark) || is_other_digit || self.symbols.iter().any(is_twin)
    }

    pub fn role(&self, text: &str, hints: &Hints) -> Role {
        let is_drawn = match ruled_with(text) {
            _ if text.trim().is_empty() => return Role::Blank,
            Some(stroke) => self.draws_with(stroke, text.trim_end().chars().count()),
            None => glyphs(text).all(|mark| self.has(mark)) && is_row(text, hints),
        };
        match numbers(text) {
            _ if is_drawn => Role::Row,
            Some(numbers) if !is_ruler(text, &numbers) => Role::Numbers,
            _ => Role::Text,
        }
    }

    /// Whether a line that repeats `stroke` is a row of cells rather than a ruled line.
    fn draws_with(&self, stroke: char, length: usize) -> bool {
        let is_own = self.symbols.contains(&stroke);
        match stroke {
            '.' => true,
            '-' | '_' if is_own => length <= self.width || self.width == 0,
            '-' | '_' => !self.has_spaces && !self.draws_dead(),
            '#' if is_own => !self.is_full || length == self.width,
            _ => self.has(stroke) || is_usual(stroke) && stroke != '─' && !self.has_live(),
        }
    }

    /// The length in bytes of the row in `line`, if a remark follows. `beside` is an adjacent row.
    pub fn row_before_remark(
        &self,
        line: &Line,
        beside: &str,
        is_first: bool,
    ) -> Result<Option<usize>, ReadError> {
        let text = &line.text;
        let is_cell = |c: char| is_separator(c) || self.has(c);
        let Some(stranger) = text.find(|c| !is_cell(c)) else { return Ok(None) };
        let is_marked = text[stranger..].starts_with(['#', '/', '<', '(', '%', '!']);
        // If a program prints no newline after its last row, its next message joins that row.
        let is_run_on = stranger >= beside.len()
            && glyphs(beside).nth(2).is_some()
            && has_word(&text[stranger..], |_| false);
        if is_run_on
            && !is_first
            && text.get(..beside.len()).is_some_and(|cells| shape(cells) == shape(beside))
            && (self.is_full || self.has('0') || stranger == beside.len())
        {
            return Ok(Some(beside.len()));
        }
        let gap = text[..stranger].rfind([' ', '\t']);
        let Some(end) = gap.or(is_marked.then_some(stranger)) else { return Ok(None) };
        let mut cells = text[..end].trim_end();
        // The character that starts the remark may also be a cell symbol.
        for sign in [" #", " -", " --", " ;"] {
            let shorter = cells.strip_suffix(sign).map(str::trim_end);
            cells = shorter
                .filter(|_| self.draws_dead() && shape(cells) != shape(beside))
                .unwrap_or(cells);
        }
        let remark = text[cells.len()..].trim();
        let count = glyphs(cells).count();
        let is_bullet = count == 1 && cells.len() == 1 && !text[1..].starts_with("  ");
        let is_banner = ruled_with(cells).is_some() && remark.ends_with(cells);
        let is_remark = is_marked || remark.starts_with('#') || has_word(remark, |_| false);
        if count == 0 || is_bullet || is_banner || !is_remark || !self.draws(cells) {
            return Ok(None);
        }
        let is_like_a_row = shape(cells) == shape(beside) || !self.is_full && !self.has('0');
        match ruled_with(cells) {
            Some(_) if !is_like_a_row => Ok(None),
            Some('#') if is_first && count == beside.trim_end().chars().count() => {
                Err(ReadErrorKind::TitleOrRow(line.number).at((line.number, 1)))
            }
            Some('#') if is_first => Ok(None),
            // A size may have a remark too.
            _ if is_size(cells) && !is_like_a_row => Ok(None),
            _ => Ok(Some(cells.len())),
        }
    }

    /// Whether `cells` uses the file's own symbols, rather than just stray dots or dashes.
    fn draws(&self, cells: &str) -> bool {
        glyphs(cells).any(|mark| !is_always_dead(mark) || self.symbols.contains(&mark))
    }

    /// Fails if a line that was not classified as a row is probably a row with a typo.
    pub fn check_for_typo(
        &self,
        line: &Line,
        beside: &str,
        role: Role,
        purpose: Purpose,
    ) -> Result<(), ReadError> {
        let text = &line.text;
        let is_cell = |mark| self.has(mark) && self.draws(&mark.to_string());
        let (count, field_count) = shape(text);
        let is_alike =
            count == shape(beside).0 || field_count > 2 && field_count == shape(beside).1;
        let is_mostly_cells = 2 * glyphs(text).filter(|&mark| is_cell(mark)).count() >= count
            && !has_word(text, is_cell);
        // A word such as NaN may stand in one field of a table.
        let is_one_cell = |field: &&str| field.chars().count() == 1 && field.chars().all(is_cell);
        let has_bad_field =
            !text.starts_with("# ") && 2 * fields(text).filter(is_one_cell).count() > field_count;
        let could_be_row = match role {
            Role::Numbers => shape(text) == shape(beside) && count > 2 && !text.contains('x'),
            _ => is_alike || purpose == Purpose::World,
        };
        let stranger = glyphs(text).find(|&mark| !self.has(mark)).filter(|_| could_be_row);
        match stranger.filter(|_| ruled_with(text).is_none() && (is_mostly_cells || has_bad_field))
        {
            Some(found) => {
                let expected = "a live or a dead cell as in the other rows";
                let rest = &text[text.find(found).unwrap_or(0)..];
                Err(line.error(rest, ReadErrorKind::Character { found, expected }))
            }
            None => Ok(()),
        }
    }
}

/// The start of a line, if that looks like a row and words follow it.
fn without_remark(text: &str) -> &str {
    let begins_remark = |word: &str| has_word(word, is_usual) || word.starts_with(['/', '<']);
    let start = text.split_inclusive([' ', '\t']).take_while(|word| !begins_remark(word));
    let cells = text[..start.map(str::len).sum()].trim_end().trim_end_matches(" #").trim_end();
    let is_drawing = glyphs(cells).count() > 2 && ruled_with(cells).is_none();
    if is_drawing && cells.len() + 2 < text.len() && has_word(text, is_usual) {
        cells
    } else {
        text
    }
}

/// Whether a line counts the columns.
fn is_ruler(text: &str, numbers: &[i128]) -> bool {
    let counts_up = numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    numbers.len() > 3 && numbers[0] <= 1 && counts_up || text.trim_start().starts_with("0123")
}
