//! Decides from a file's first lines between a fixed format and the home-made reader.
//!
//! A fixed format is preferred wherever it takes the file, since its meaning is promised. The
//! exceptions are the layouts that it would take and get wrong.

use super::header::Header;
use super::lines::{Block, is_blank, is_plainly_row, is_ruled, numbers};
use super::separator::Table;
use super::{all_lines, read_lines};
use crate::base::control::Control;
use crate::format::detect::{Kind, is_bare_rle, is_rle_header};
use crate::format::error::{ReadError, ReadErrorKind, Warning};
use crate::format::io::source::{Line, Source};
use crate::format::reading::Separator;
use crate::format::{FENCE, Loaded};

/// `start` is whole lines, which look like a file of `kind`.
pub fn is_homemade(start: &[u8], kind: Kind, control: &Control) -> Result<bool, ReadError> {
    let lines = || all_lines(&mut Source::open(start, control)?, control);
    match kind {
        Kind::Macrocell | Kind::MCell | Kind::Life106 | Kind::Life105 | Kind::Homemade => {
            return Ok(false);
        }
        Kind::Rle => {
            let text = String::from_utf8_lossy(start);
            // Digits and `$` alone are more likely rows than counts of empty rows.
            let is_rle = |line: &str| {
                let has_cells = is_bare_rle(line)
                    && !line.starts_with('#')
                    && line.contains(['b', 'o', 'A', '.']);
                has_cells || is_rle_header(line) || line.trim() == "!"
            };
            let is_row = |line: &str| is_plainly_row(line.trim_end_matches(['$', '!']));
            return Ok(!text.lines().any(is_rle) && text.lines().any(is_row));
        }
        Kind::Text | Kind::Cells => {}
    }
    let lines = lines()?;
    if lines
        .iter()
        .find(|line| !is_blank(line))
        .is_some_and(|line| line.text.trim_start().starts_with('!'))
    {
        return Ok(false);
    }
    match kind.reader()(&mut Source::open(start, control)?, control) {
        Ok(fixed) if !is_misread(&lines, &fixed) => Ok(false),
        // What neither is sure of must not become an empty world.
        Ok(fixed) => Ok(fixed.world.pattern.is_empty() || read_lines(lines, control).is_ok()),
        Err(ReadError { kind: ReadErrorKind::Halt(halt), .. }) => Err(halt.into()),
        // The text format knows best what is wrong with a file in its own symbols.
        Err(ReadError { kind: ReadErrorKind::BeyondField { .. }, .. }) => {
            Ok(read_lines(lines, control).is_ok())
        }
        Err(ReadError { kind: ReadErrorKind::FieldSize, .. }) => {
            let numeric_lines = lines.iter().filter(|line| numbers(&line.text).is_some()).count();
            Ok(numeric_lines > 1 || read_lines(lines, control).is_ok())
        }
        Err(_) => Ok(true),
    }
}

/// Whether the text format or plaintext has taken `lines` the wrong way in making `fixed` of them.
fn is_misread(lines: &[Line], fixed: &Loaded) -> bool {
    let (block, _) = Block::first(lines);
    let header = Header::of(&block.numbers).ok();
    let table = Table::of(block.rows, header.as_ref().and_then(Header::width)).ok();
    let drawn = || block.rows.iter().filter(|line| !is_blank(line)).map(|line| line.text.as_str());
    let has_dots = drawn().any(|text| text.contains('.'));
    let is_indented = has_dots && drawn().all(|text| text.starts_with(' '));
    let is_laid_out =
        is_indented || table.as_ref().is_some_and(|table| table.separator != Separator::None);
    if fixed.world.size().is_none() {
        // Rows of `#` pass for comments, but so does a line of `#` ruled above a pattern in `O`.
        if drawn().any(|text| text.trim_start().starts_with('#') && is_plainly_row(text)) {
            return !drawn().any(|text| text.contains(['O', 'o', '*']));
        }
        return is_laid_out || !has_dots && block.rows.first().is_some_and(is_blank);
    }
    // The text format takes all that is above the last number for a title.
    let Some(size_line) = lines.iter().rposition(|line| numbers(&line.text).is_some()) else {
        // What it took for a size is a row.
        return true;
    };
    let is_no_title = |line: &Line| {
        numbers(&line.text).is_some() || is_plainly_row(&line.text) && !is_ruled(&line.text)
    };
    // A year may be a title, over a size that has both its numbers.
    let counts = Vec::from_iter(
        lines[..=size_line].iter().filter_map(|line| Some(numbers(&line.text)?.len())),
    );
    let is_bare_number = |line: &Line| line.text.parse::<u16>().is_ok();
    let is_year = counts == [1, 2] && lines[..size_line].iter().any(is_bare_number);
    let has_strange_title = lines[..size_line].iter().any(is_no_title) && !is_year
        || counts == [1] && lines[size_line].text.starts_with('0');
    let lacks_rows =
        fixed.warnings.iter().any(|warning| matches!(warning, Warning::MissingRows { .. }));
    let Some((header, table)) = header.filter(Header::is_given).zip(table) else {
        return has_strange_title && lacks_rows;
    };
    is_laid_out
        || header.is_rows_first(&table)
        || header.gap_below(&table) > 0
        || has_strange_title && (lacks_rows || header.is_filled_by(&table))
}

/// What stands between Markdown fences or `[code]` tags, if the text leads with them, and the
/// lines before it.
pub fn unwrapped(start: &[u8]) -> Option<(&str, u64)> {
    let text = str::from_utf8(start).ok()?;
    let mut offset = 0;
    for (lines_before, line) in (0..).zip(text.split_inclusive('\n')) {
        let trimmed = line.trim_start();
        if let Some(fence) = [FENCE, "~~~"].into_iter().find(|fence| trimmed.starts_with(fence)) {
            let inside = &text[offset + line.len()..];
            let end = inside.find(fence)?;
            return Some((inside[..end].trim_end_matches([' ', '\t']), lines_before + 1));
        }
        let is_comment = trimmed.starts_with(['#', '!']);
        if let Some(at) = line.to_ascii_lowercase().find("[code]").filter(|_| !is_comment) {
            let inside = &text[offset + at + "[code]".len()..];
            let inside = &inside[..inside.to_ascii_lowercase().find("[/code]")?];
            let below = inside.strip_prefix('\n').map(|below| (below, lines_before + 1));
            return below.or(Some((inside, lines_before)));
        }
        if is_rle_header(line) || is_bare_rle(line) && !is_comment {
            return None;
        }
        offset += line.len();
    }
    None
}
