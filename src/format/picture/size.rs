//! What the lines above a picture say about the size of its field.

use super::classify::numbers;
use super::gaps::without_empty_end;
use super::sort::PictureLines;
use crate::format::Purpose;
use crate::format::error::{ReadError, ReadErrorKind, Warning};
use crate::format::io::source::Line;
use crate::format::rows::Row;
use crate::model::geometry::Size;

#[derive(Default)]
pub struct Heading {
    /// The line number and the values of each line that contains only numbers.
    numbers: Vec<(u64, Vec<i128>)>,
    /// A size given in words, such as `width: 5`, and its line numbers.
    named: Option<(Size, Vec<u64>)>,
    /// A line of text between the numbers and the rows.
    text_below: Option<u64>,
    /// Whether to ignore numbers that are not a valid size, as in a program's output.
    is_lenient: bool,
}

pub struct Field {
    pub size: Size,
    /// The lines that state the size.
    pub lines: Vec<u64>,
    pub other_numbers: Vec<i128>,
}

impl Heading {
    pub fn of(draft: &PictureLines, purpose: Purpose) -> Self {
        let listed = |line: &Line| Some((line.number, numbers(&line.text)?));
        let numbers = Vec::from_iter(draft.numbers.iter().filter_map(listed));
        let is_lenient = purpose != Purpose::World;
        let last_number = numbers.last().map_or(u64::MAX, |(line, _)| *line);
        let text_below =
            draft.text.last().map(|line| line.number).filter(|&line| line > last_number);
        Self { numbers, text_below, named: named_size(&draft.text), is_lenient }
    }

    /// The most likely size, judged without looking at the rows.
    pub fn size(&self) -> Option<Size> {
        self.plain_size(false).or_else(|| match self.all_numbers()[..] {
            [] => self.named.as_ref().map(|(size, _)| *size),
            [side] => Size::checked(&side, &side),
            [width, height, ..] => Size::checked(&width, &height),
        })
    }

    fn all_numbers(&self) -> Vec<i128> {
        self.numbers.iter().flat_map(|(_, numbers)| numbers).copied().collect()
    }

    /// An unambiguous size, which the rows need not fill. A numeric title such as a year may come
    /// above it. In the text format, a single number gives a square.
    fn plain_size(&self, is_ours: bool) -> Option<Size> {
        let lines = Vec::from_iter(self.numbers.iter().map(|(_, numbers)| &numbers[..]));
        match lines[..] {
            [&[width, height]] | [&[_], &[width, height]] => Size::checked(&width, &height),
            [&[side]] | [&[1000..=9999], &[side]] if is_ours => Size::checked(&side, &side),
            _ => None,
        }
    }

    /// The field that the rows are in, if there is one.
    pub fn field(
        &self,
        rows: &[Row],
        is_ours: bool,
        draws_dead: bool,
        warnings: &mut Vec<Warning>,
    ) -> Result<Option<Field>, ReadError> {
        let width = rows.iter().map(|row| row.width).max().unwrap_or(0);
        let drawn = Size::checked(&width, &without_empty_end(rows).len());
        let all = self.all_numbers();
        let Some((last_line, _)) = self.numbers.last() else {
            let named = self.named.clone().filter(|(size, _)| first_beyond(rows, *size).is_none());
            return Ok(named.map(|(size, lines)| Field { size, lines, other_numbers: Vec::new() }));
        };
        // The size comes first, or after one number on a line of its own.
        let starts = if self.numbers[0].1.len() == 1 { &[0, 1][..] } else { &[0] };
        let pair_at = |&start: &usize| Size::checked(all.get(start)?, all.get(start + 1)?);
        let square = Size::checked(&all[0], &all[0]).filter(|_| starts.len() > 1);
        let stated = Vec::from_iter(starts.iter().filter_map(pair_at).chain(square));
        // Editors strip trailing blanks, and authors omit trailing dots, so rows may be short.
        let is_loose = !draws_dead || rows.iter().all(|row| row.width <= row.end().max(1));
        let holds = |size: &Size| {
            let height = size.height as usize;
            let has_its_rows =
                drawn.is_some_and(|drawn| drawn.height == size.height) || rows.len() >= height;
            is_loose && has_its_rows && first_beyond(rows, *size).is_none()
        };

        let size = if let Some(&size) = stated.iter().find(|&&size| Some(size) == drawn) {
            size
        } else if let Some(size) = drawn.filter(|drawn| stated.contains(&drawn.transposed())) {
            warnings.push(Warning::RowsFirst(size));
            size
        } else if let Some(size) = self.plain_size(is_ours).or(stated.iter().copied().find(holds)) {
            match self.check_within(rows, size, is_ours || !draws_dead) {
                Err(_) if self.is_lenient && !is_ours => return Ok(None),
                checked => checked?,
            }
            if let Some(line) = self.text_below.filter(|_| rows.len() < size.height as usize) {
                let expected = "a row of cells, since there are fewer than the size says";
                return Err(ReadErrorKind::Expected(expected).at((line, 1)));
            }
            warnings.extend(shortfall(rows, size, draws_dead && !is_ours && !is_loose));
            size
        } else if self.is_lenient && !rows.is_empty() {
            return Ok(None);
        } else {
            let kind = match stated.first() {
                None => ReadErrorKind::FieldSize,
                Some(&size) if all.len() <= 3 => other_size(size, rows, *last_line),
                Some(_) => ReadErrorKind::UnknownNumbers(*last_line),
            };
            return Err(kind.at((if all.len() <= 3 { self.numbers[0].0 } else { *last_line }, 1)));
        };

        let mut other_numbers = all;
        for side in [size.width, size.height] {
            let index = other_numbers.iter().rposition(|&number| number == side.into());
            index.map(|index| other_numbers.remove(index));
        }
        let lines = self.numbers.iter().map(|(line, _)| *line).collect();
        Ok(Some(Field { size, lines, other_numbers }))
    }

    /// Fails if a live cell is outside `size`, or a drawn dead cell is and `may_trail` is false.
    fn check_within(&self, rows: &[Row], size: Size, may_trail: bool) -> Result<(), ReadError> {
        let line = self.numbers.last().map_or(1, |(line, _)| *line);
        let is_too_large = without_empty_end(rows).len() > size.height as usize
            || rows.iter().any(|row| row.drawn > size.width as usize);
        if is_too_large && !may_trail {
            return Err(other_size(size, rows, line).at((line, 1)));
        }
        let Some((y, x)) = first_beyond(rows, size) else { return Ok(()) };
        let below = y >= size.height as usize;
        let swap_fits = first_beyond(rows, size.transposed()).is_none();
        Err(ReadErrorKind::BeyondField { size, below, swap_fits }.at((rows[y].line, x as u64 + 1)))
    }
}

/// The row and the column of the first live cell outside a field.
fn first_beyond(rows: &[Row], size: Size) -> Option<(usize, usize)> {
    rows.iter().enumerate().find_map(|(y, row)| {
        let inside = if y < size.height as usize { size.width as usize } else { 0 };
        Some((y, row.first_from(inside)?))
    })
}

fn other_size(size: Size, rows: &[Row], line: u64) -> ReadErrorKind {
    let width = rows.iter().map(|row| row.drawn).max().unwrap_or(0);
    ReadErrorKind::OtherSize { size, width, height: without_empty_end(rows).len(), line }
}

fn shortfall(rows: &[Row], size: Size, is_drawn_in_full: bool) -> Option<Warning> {
    let found = rows.iter().map(|row| row.drawn).max().unwrap_or(0);
    if rows.len() < size.height as usize {
        return Some(Warning::MissingRows { found: rows.len() as u64, height: size.height.into() });
    }
    (is_drawn_in_full && found < size.width as usize).then_some(Warning::NarrowRows { found, size })
}

/// The number that follows the first of `words` to be found in `text`.
fn number_after(words: &[&str], text: &str) -> Option<u64> {
    let text = text.to_lowercase();
    let after = words.iter().find_map(|word| Some(text.split_once(word)?.1))?;
    after.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

/// A size in words, such as `width: 5` and `height: 4`, and its lines.
fn named_size(text: &[Line]) -> Option<(Size, Vec<u64>)> {
    /// A longer line is a sentence.
    const MOST_WORDS: usize = 4;
    let is_setting = |line: &&Line| {
        let words = line.text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let is_keyed = |word: &str| word.starts_with(char::is_alphabetic);
        let words = Vec::from_iter(words);
        words.len() <= MOST_WORDS && words.first().is_some_and(|first| is_keyed(first))
    };
    let find = |words: &[&str]| {
        let mut settings = text.iter().filter(is_setting);
        settings.find_map(|line| Some((number_after(words, &line.text)?, line.number)))
    };
    let (width, first) = find(&["width", "columns", "cols"])?;
    let (height, second) = find(&["height", "rows"])?;
    Some((Size::checked(&width, &height)?, vec![first, second]))
}
