//! Cuts rows into cells.

use super::classify::{DELIMITERS, fields, glyphs, is_always_dead, is_blank, is_our_symbol};
use crate::format::Hints;
use crate::format::assumed::Separator;
use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::io::source::Line;
use crate::model::geometry::Size;

pub struct Layout {
    pub separator: Separator,
    /// The bytes before the first cell.
    indent: usize,
    /// Whether dead cells have a symbol other than a space.
    draws_dead: bool,
    /// Whether a space also counts as a dead cell, as it does in the text format.
    allows_spaces: bool,
}

impl Layout {
    pub fn of<'a>(
        rows: impl Iterator<Item = &'a Line> + Clone,
        size: Option<Size>,
        hints: &Hints,
    ) -> Self {
        let drawn = || rows.clone().filter(|line| !is_blank(line)).map(|line| line.text.as_str());
        // If the only symbol is `1` and there are gaps, the gaps are the dead cells.
        let has_gaps =
            || drawn().any(|text| ["\t\t", ",,", ";;", "  "].iter().any(|gap| text.contains(gap)));
        let is_ones_alone = drawn().flat_map(glyphs).all(|mark| mark == '1');
        let draws_dead = match hints.live {
            Some(_) => drawn().flat_map(glyphs).any(|mark| !hints.is_live(mark)),
            None => draws_dead_cells(drawn()) && !(is_ones_alone && has_gaps()),
        };
        let has_inner_tab = drawn().any(|text| {
            text.trim().contains('\t') || text.trim_start().contains('\t') && text.ends_with("\t\t")
        });
        let indent = drawn().map(|text| indent_of(text, draws_dead)).min().unwrap_or(0);
        let indent = if draws_dead || !has_inner_tab { indent } else { 0 };
        let mark = DELIMITERS.into_iter().find(|&mark| drawn().any(|text| text.contains(mark)));
        let separator = match mark.or(has_inner_tab.then_some('\t')) {
            Some(mark) => Separator::Mark(mark),
            None if draws_dead && is_spaced(drawn()) => Separator::Spaces,
            None if !draws_dead && has_empty_odd_columns(rows.clone(), size) => {
                Separator::EveryOtherColumn
            }
            None => Separator::None,
        };
        let allows_spaces = !draws_dead || drawn().flat_map(glyphs).all(is_our_symbol);
        Self { separator, indent, draws_dead, allows_spaces }
    }

    /// A row without its indent or any insignificant trailing whitespace.
    pub fn cells_of<'a>(&self, line: &'a Line) -> &'a str {
        let text = &line.text[self.indent.min(indent_of(&line.text, self.draws_dead))..];
        if self.draws_dead { text.trim_end() } else { text.trim_end_matches(self.tabs()) }
    }

    pub fn for_each_cell(&self, line: &Line, mut visit: impl FnMut(char)) -> Result<(), ReadError> {
        let text = self.cells_of(line);
        match self.separator {
            Separator::Spaces => glyphs(text).for_each(visit),
            Separator::EveryOtherColumn => text.chars().step_by(2).for_each(visit),
            Separator::None => {
                // A space among drawn dead cells may be a cell, or only a gap.
                if let Some(at) = text.find(' ').filter(|_| !self.allows_spaces) {
                    let expected = "a cell, or the same gap between all the cells";
                    let kind = ReadErrorKind::Character { found: ' ', expected };
                    return Err(line.error(&text[at..], kind));
                }
                text.chars()
                    .map(|symbol| if symbol == '\t' { ' ' } else { symbol })
                    .for_each(visit);
            }
            Separator::Mark(_)
                if text.is_empty() || self.draws_dead && glyphs(text).next().is_none() => {}
            Separator::Mark(mark) => {
                // A mark after the last cell ends the row, unless an empty field is a dead cell.
                let text = text.strip_suffix(mark).filter(|_| self.draws_dead).unwrap_or(text);
                for field in text.split(mark) {
                    let mut symbols = field.trim().chars();
                    visit(symbols.next().unwrap_or(' '));
                    if symbols.next().is_some() {
                        let expected = ReadErrorKind::Expected("one symbol for each cell");
                        return Err(line.error(field, expected));
                    }
                }
            }
        }
        Ok(())
    }

    /// Matches the tabs to trim from the end of a row: none, if tabs separate the cells.
    fn tabs(&self) -> impl Fn(char) -> bool {
        let separator = self.separator;
        move |c| c == '\t' && separator != Separator::Mark('\t')
    }
}

/// The indent in bytes. If spaces are dead cells, only tabs count.
fn indent_of(text: &str, draws_dead: bool) -> usize {
    text.len() - text.trim_start_matches(|c| c == '\t' || c == ' ' && draws_dead).len()
}

fn draws_dead_cells<'a>(rows: impl Iterator<Item = &'a str>) -> bool {
    let mut glyphs = rows.flat_map(glyphs);
    let Some(first) = glyphs.next() else { return false };
    let is_twin = |mark: char| {
        mark.eq_ignore_ascii_case(&first) || "*Oo".contains(mark) && "*Oo".contains(first)
    };
    is_always_dead(first) || "01".contains(first) || glyphs.any(|mark| !is_twin(mark))
}

/// Whether no two symbols are adjacent, and some row has several.
fn is_spaced<'a>(mut rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut words = rows.clone().flat_map(fields);
    words.all(|word| word.chars().nth(1).is_none()) && rows.any(|row| row.trim().contains(' '))
}

fn has_empty_odd_columns<'a>(
    rows: impl Iterator<Item = &'a Line> + Clone,
    size: Option<Size>,
) -> bool {
    let Some(Size { width: width @ 2.., height }) = size else { return false };
    // The width may only seem doubled because the size was written rows first.
    if height == 2 * width && rows.clone().count() < height as usize {
        return false;
    }
    // With cells only in the first column, it would make no difference.
    rows.clone().any(|line| line.text.trim_end().len() > 1)
        && rows.filter(|line| !line.text.is_empty()).all(|line| {
            let is_twice_as_long = line.text.chars().count().div_ceil(2) == width as usize;
            is_twice_as_long && line.text.chars().skip(1).step_by(2).all(|c| c == ' ')
        })
}
