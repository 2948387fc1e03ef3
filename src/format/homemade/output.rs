//! The pictures in a program's whole output, between its prompts and captions.

use super::header::Header;
use super::lines::{Block, is_blank, is_plainly_row, unframed};
use super::separator::{Row, Table};
use super::{lists, load};
use crate::base::control::Control;
use crate::format::Loaded;
use crate::format::error::ReadError;
use crate::format::io::source::Line;
use crate::format::reading::Symbols;
use crate::model::geometry::Size;

/// One of the pictures.
pub struct Printed {
    pub loaded: Loaded,
    /// The generation that the line above it names.
    pub caption: Option<u64>,
}

/// The pictures of `lines`. Where a dead cell is a blank, only the `expected` size can tell a
/// blank row from a gap between pictures.
pub fn pictures(
    lines: Vec<Line>,
    expected: Option<Size>,
    control: &Control,
) -> Result<Vec<Printed>, ReadError> {
    let lines = unframed(lists::as_rows(lines.into_iter().map(without_colours).collect())?);
    // All the pictures are read as one, so that they agree on their separator and symbols.
    let mut rows = Vec::new();
    let mut starts = Vec::new();
    let has_dots =
        lines.iter().any(|line| is_plainly_row(&line.text) && line.text.contains(['.', '0']));
    for mut rest in lines.split(|line| is_rule(line, has_dots)) {
        while !rest.is_empty() {
            let block;
            (block, rest) = Block::first(rest);
            if is_picture(block.rows) {
                let caption = block.text.last().and_then(|line| generation_in(&line.text));
                starts.push((rows.len(), caption));
                rows.extend_from_slice(block.rows);
            }
        }
    }
    let all = Table::of(&rows, expected.map(|size| size.width as usize))?;
    let symbols = Symbols::of(&all, true)?;

    let mut pictures = Vec::new();
    let ends = starts.iter().skip(1).map(|(start, _)| *start).chain([rows.len()]);
    for (&(start, mut caption), end) in starts.iter().zip(ends) {
        for rows in split(&all.rows[start..end], &symbols, expected) {
            let table = Table { separator: all.separator, rows: rows.to_vec() };
            let loaded = load(table, &symbols, &Header::default(), control)?;
            pictures.push(Printed { loaded, caption: caption.take() });
        }
    }
    Ok(pictures)
}

/// A line without the codes that colour a terminal or clear it.
fn without_colours(line: Line) -> Line {
    let mut pieces = line.text.split("\x1b[");
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| {
        piece.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, text)| text)
    });
    Line { text: [first].into_iter().chain(rest).collect(), ..line }
}

/// Whether a line is a rule such as `=====`, or a prompt such as `>`. Dashes are a rule only if dead
/// cells are drawn with something else.
fn is_rule(line: &Line, has_dots: bool) -> bool {
    let is_stroke = |c| "=~>$:?─ ".contains(c) || c == '-' && has_dots;
    !is_blank(line) && line.text.chars().all(is_stroke)
}

/// A single line may be only a short word, unless blank rows go with it.
fn is_picture(rows: &[Line]) -> bool {
    let mut drawn = rows.iter().filter(|line| !is_blank(line));
    drawn.clone().count() > 1 || rows.len() > 1 && drawn.any(|line| is_plainly_row(&line.text))
}

/// The number in a caption such as `Generation 3:`.
fn generation_in(caption: &str) -> Option<u64> {
    const WORDS: [&str; 7] = ["gen", "step", "iter", "round", "turn", "tick", "day"];
    let caption = caption.to_lowercase();
    let after = WORDS.iter().find_map(|word| Some(caption.split_once(word)?.1))?;
    after.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

/// Cuts rows that no text comes between into pictures.
fn split<'a>(rows: &'a [Row], symbols: &Symbols, expected: Option<Size>) -> Vec<&'a [Row]> {
    let height = expected.map(|size| size.height as usize);
    let mut parts: Vec<&[Row]> = match symbols.dead {
        // A blank row has its spaces, unless they were all stripped.
        ' ' if !rows.iter().any(|row| row.cells.last() == Some(&' ')) => vec![rows],
        ' ' => rows.split(|row| row.cells.is_empty()).collect(),
        _ => rows.split(Row::is_blank).collect(),
    };
    parts.retain(|part| !part.is_empty());
    if parts.len() > 1 && parts.iter().all(|part| part.len() == 1) && height != Some(1) {
        // It is one picture, double-spaced.
        return vec![rows];
    }
    let one_after_another = |part: &'a [Row]| match height {
        Some(height) if part.len().is_multiple_of(height) => part.chunks(height),
        _ => part.chunks(part.len()),
    };
    parts.into_iter().flat_map(one_after_another).collect()
}
