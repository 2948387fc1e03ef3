//! Sorts lines into rows, numbers and text, and cuts the file into pictures at the text.

use super::alphabet::{Alphabet, Role};
use super::classify::{is_blank, is_size, is_usually_alive, numbers, ruled_with, shape};
use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::io::source::Line;
use crate::format::{Hints, Purpose};

/// The maximum height of a comment that has a box drawn round it.
const MOST_BOXED: usize = 32;

/// A block of rows with no text between them, and the text and numbers above it.
#[derive(Default)]
pub struct PictureLines {
    pub text: Vec<Line>,
    pub numbers: Vec<Line>,
    /// Includes any blank lines before, between and after the rows.
    pub rows: Vec<Line>,
}

pub struct Sorted {
    /// There is at least one.
    pub drafts: Vec<PictureLines>,
    /// The rows that had a remark after them.
    pub remarks: Vec<u64>,
}

impl Sorted {
    pub fn of(mut lines: Vec<Line>, hints: &Hints, purpose: Purpose) -> Result<Self, ReadError> {
        let alphabet = Alphabet::of(&lines, hints);
        let mut roles = Vec::from_iter(lines.iter().map(|line| alphabet.role(&line.text, hints)));
        tell_banners_from_rows(&lines, &mut roles, alphabet.draws_dead());
        let mut remarks = Vec::new();
        // Scan down and then up, since each row found helps to identify its neighbour.
        for index in (0..lines.len()).chain((0..lines.len()).rev()) {
            let Some(row) = row_beside(index, &lines, &roles) else { continue };
            let is_first = index == 0 || roles[index - 1] != Role::Row;
            if let Some(length) = alphabet.row_before_remark(&lines[index], row, is_first)? {
                lines[index].text.truncate(length);
                roles[index] = Role::Row;
                remarks.push(lines[index].number);
            }
        }
        remarks.sort_unstable();
        if alphabet.draws_dead() {
            tell_sizes_from_rows(&lines, &mut roles);
        }
        tell_sizes_from_text(&mut lines, &mut roles);
        for index in 0..lines.len() {
            if let Some(row) = row_beside(index, &lines, &roles) {
                alphabet.check_for_typo(&lines[index], row, roles[index], purpose)?;
            }
        }
        Ok(Self { drafts: drafts(lines, &roles)?, remarks })
    }
}

/// If the line at `index` is text or numbers, the row directly above or below it.
fn row_beside<'a>(index: usize, lines: &'a [Line], roles: &[Role]) -> Option<&'a str> {
    let is_row = |other: &usize| roles.get(*other) == Some(&Role::Row);
    let beside = [index.wrapping_sub(1), index + 1].into_iter().find(is_row)?;
    matches!(roles[index], Role::Text | Role::Numbers).then(|| lines[beside].text.as_str())
}

/// Reclassifies as text the lines that box or underline a comment using a live cell's symbol.
fn tell_banners_from_rows(lines: &[Line], roles: &mut [Role], draws_dead: bool) {
    for below in 1..lines.len() {
        let text = &lines[below].text;
        let stroke = ruled_with(text).filter(|&stroke| is_usually_alive(stroke));
        let Some(stroke) = stroke.filter(|_| roles[below - 1] == Role::Text) else { continue };
        let is_comment =
            |index: &usize| roles[*index] == Role::Text && lines[*index].text.starts_with(stroke);
        let comments = (0..below).rev().take(MOST_BOXED).take_while(is_comment).count();
        let above = below.checked_sub(comments + 1).filter(|&above| lines[above].text == *text);
        let is_set_apart = roles.get(below + 1) == Some(&Role::Blank);
        if above.is_some() || draws_dead && (is_set_apart || comments > 0 && text.len() == 1) {
            above.into_iter().chain([below]).for_each(|index| roles[index] = Role::Text);
        }
    }
}

/// A size may have a remark after it, or the word `size` before it.
fn tell_sizes_from_text(lines: &mut [Line], roles: &mut [Role]) {
    for (line, role) in lines.iter_mut().zip(roles).take_while(|(_, role)| **role != Role::Row) {
        let text = line.text.to_lowercase();
        let bare = text
            .strip_prefix("size")
            .map_or(&*text, |rest| rest.trim_start_matches([' ', ':', '=']));
        let bare = bare.split(['#', '/']).next().unwrap_or_default();
        if *role == Role::Text && bare != text && is_size(bare) && text.contains([' ', ':', '=']) {
            line.text = bare.into();
            *role = Role::Numbers;
        }
    }
}

/// A size such as `10 10` can look like a row of digits. Its different shape gives it away.
fn tell_sizes_from_rows(lines: &[Line], roles: &mut [Role]) {
    /// Allows for a size on two lines, plus a number of generations.
    const HEADING_LINES: usize = 3;
    let is_row = |index: &usize| roles[*index] == Role::Row;
    let Some(last) = (0..lines.len()).rfind(is_row) else { return };
    let is_alone = (0..last).rfind(is_row).is_none();
    let row_shape = shape(&lines[last].text);
    // Counts the size lines since the last text. `None` once a real row has been seen.
    let mut below_text = Some(0);
    for (Line { text, .. }, role) in lines.iter().zip(roles) {
        let is_unlike = shape(text) != row_shape || is_alone && shape(text).1 == 2;
        match (*role, below_text) {
            (Role::Text, _) => below_text = Some(0),
            (Role::Row, Some(count @ ..HEADING_LINES)) if is_size(text) && is_unlike => {
                *role = Role::Numbers;
                below_text = Some(count + 1);
            }
            (Role::Row, _) if ruled_with(text).is_none() => below_text = None,
            _ => {}
        }
    }
}

fn drafts(lines: Vec<Line>, roles: &[Role]) -> Result<Vec<PictureLines>, ReadError> {
    let mut drafts: Vec<PictureLines> = Vec::new();
    let mut draft = PictureLines::default();
    let has_other_rows = roles.iter().filter(|&&role| role == Role::Row).count() > 1;
    let is_mere_mark = |row: &Line| {
        has_other_rows
            && (ruled_with(&row.text).is_some() || row.text.trim_end().chars().count() == 1)
    };
    for (line, role) in lines.into_iter().zip(roles) {
        if matches!(role, Role::Blank | Role::Row) {
            draft.rows.push(line);
            continue;
        }
        let mut drawn = draft.rows.iter().filter(|row| !is_blank(row));
        let is_stray = match (drawn.next(), drawn.next()) {
            (None, _) => true,
            // A lone ruled line or symbol is not a picture, unless it has a size above it.
            (Some(only), None) => {
                draft.numbers.is_empty() && is_mere_mark(only) && draft.rows.len() < 3
            }
            _ => false,
        };
        if is_stray {
            draft.text.extend(draft.rows.drain(..).filter(|row| !is_blank(row)));
        } else {
            drafts.push(std::mem::take(&mut draft));
        }
        if *role == Role::Numbers { &mut draft.numbers } else { &mut draft.text }.push(line);
    }
    let mut drawn = draft.rows.iter().filter(|row| !is_blank(row));
    match (drawn.next(), drawn.next()) {
        (None, _) if drafts.is_empty() => return only_a_size(draft).map(|draft| vec![draft]),
        (None, _) => {}
        (Some(only), None)
            if !drafts.is_empty() && is_mere_mark(only) && draft.numbers.is_empty() => {}
        _ => drafts.push(draft),
    }
    Ok(drafts)
}

/// With no rows, a file can only be the size of an empty field.
fn only_a_size(draft: PictureLines) -> Result<PictureLines, ReadError> {
    let first_text = draft.text.first().map_or(1, |line| line.number);
    let last_text = draft.text.last().map_or(0, |line| line.number);
    let count = |line: &Line| numbers(&line.text).map_or(0, |numbers| numbers.len());
    match &draft.numbers[..] {
        [.., size] if size.number < last_text => Err(ReadErrorKind::NoPattern.at((last_text, 1))),
        [size] if count(size) <= 2 => Ok(draft),
        [title, size] if count(title) == 1 && count(size) <= 2 => Ok(draft),
        [first, ..] => Err(ReadErrorKind::OnlyNumbers.at((first.number, 1))),
        [] => Err(ReadErrorKind::NoPattern.at((first_text, 1))),
    }
}
