//! The pictures in a program's whole output, between its prompts and captions.

use super::dressing::undressed;
use super::header::Header;
use super::lines::{Block, is_blank, is_plainly_row};
use super::load;
use super::separator::{Row, Table};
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
    // A number alone on a line counts the generations, unless rows are as short.
    let as_caption = |line: Line| match line.text.trim().parse::<u8>() {
        Ok(number) if line.text.trim().len() < 3 && expected.is_some_and(|size| size.width > 2) => {
            Line { text: format!("generation {number}"), ..line }
        }
        _ => line,
    };
    let lines = undressed(lines.into_iter().map(without_colours).map(as_caption).collect())?;
    // All the pictures are read as one, so that they agree on their separator and symbols.
    let mut rows = Vec::new();
    let mut starts = Vec::new();
    for mut rest in lines.split(is_prompt) {
        while !rest.is_empty() {
            let block;
            (block, rest) = Block::first(rest);
            if is_picture(block.rows) {
                // The caption may be underlined.
                let caption =
                    block.text.iter().rev().take(2).find_map(|line| generation_in(&line.text));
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

fn is_prompt(line: &Line) -> bool {
    !is_blank(line) && line.text.chars().all(|c| ">$:? ".contains(c))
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
    let Some(height) = height else { return parts };
    let one_after_another = |part: &'a [Row]| -> Vec<&'a [Row]> {
        // A line of dashes between pictures looks like one more row of dead cells.
        let is_divider = |row: &Row| row.cells.iter().all(|&cell| cell == '-');
        let is_divided = part.len() > 2 * height
            && part
                .chunks(height + 1)
                .all(|chunk| chunk.len() >= height && chunk[height..].iter().all(is_divider));
        match part.len() % height {
            _ if is_divided => part.chunks(height + 1).map(|chunk| &chunk[..height]).collect(),
            0 => part.chunks(height).collect(),
            _ => vec![part],
        }
    };
    parts.into_iter().flat_map(one_after_another).collect()
}
