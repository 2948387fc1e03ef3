//! The one reader for pictures of cells: the text format, plaintext, and whatever people's own
//! programs print.
//!
//! There is no list of known layouts. Each step decides one thing, so any combination loads.
//!
//! | Step | Decides |
//! |---|---|
//! | [`tidy`] | what is decoration around the rows: brackets, quotes, frames, rulers, prompts |
//! | [`sort`] | which lines are rows, which are numbers, and which are text between pictures |
//! | [`layout`] | the indent, and what stands between the cells |
//! | [`symbols`] | which symbols are alive |
//! | [`gaps`] | whether an empty line is a row, double spacing, or the start of another picture |
//! | [`size`] | which numbers are the size of the field |
//!
//! A list of coordinates goes to [`pairs`] after the first step. Every line becomes a row or a
//! size, or is reported in [`Assumed`]. Ambiguous input is an error.

mod alphabet;
pub mod classify;
mod gaps;
mod gather;
mod layout;
mod lists;
mod pairs;
mod size;
mod sort;
pub mod symbols;
#[cfg(test)]
mod tests;
pub mod tidy;
pub mod write;

use hashbrown::HashSet;

use self::classify::is_blank;
use self::gaps::Spacing;
use self::gather::FileLines;
use self::layout::Layout;
use self::size::Heading;
use self::sort::{PictureLines, Sorted};
use self::symbols::Symbols;
use super::assumed::{Assumed, Separator};
use super::error::{ReadError, ReadErrorKind, Warning};
use super::io::source::{Line, Source};
use super::rows::Row;
use super::{Frame, Hints, Loaded, Purpose};
use crate::base::control::Control;
use crate::model::cell::Colour;
use crate::model::geometry::Size;
use crate::model::pattern::{Builder, Recolouring};
use crate::model::topology::Space;
use crate::model::world::World;

/// All the pictures of a file. There is at least one.
pub fn read(
    source: &mut Source<'_>,
    hints: &Hints,
    purpose: Purpose,
    control: &Control,
) -> Result<Vec<Loaded>, ReadError> {
    let FileLines { lines, notes, is_plaintext } = FileLines::from(source, control)?;
    let lines = lists::as_rows(lines)?;
    let written =
        Vec::from_iter(lines.iter().filter(|line| !is_blank(line)).map(|line| line.number));
    let lines = tidy::tidied(lines);
    if let Some(loaded) = pairs::read(&lines, control)? {
        return Ok(vec![loaded]);
    }

    let Sorted { drafts, remarks } = Sorted::of(lines, hints, purpose)?;
    let headings = Vec::from_iter(drafts.iter().map(|draft| Heading::of(draft, purpose)));
    let rows = || drafts.iter().flat_map(|draft| &draft.rows);
    let size = headings[0].size().or(purpose.expected_size());
    let layout = Layout::of(rows(), size, hints);
    let symbols = Symbols::of(rows(), &layout, size.is_some(), hints)?;
    let reader = Reader { layout, symbols, is_plaintext, purpose, written, remarks, control };

    let mut pictures = Vec::new();
    let picked = (purpose == Purpose::World).then(|| hints.picture.unwrap_or(1));
    for (index, (draft, heading)) in drafts.iter().zip(&headings).enumerate() {
        let mut rows = reader.cut(&draft.rows)?;
        // The part of a large file that was not buffered belongs to the last picture.
        if index + 1 == drafts.len() {
            reader.stream(source, &mut rows)?;
        }
        let picked = picked.and_then(|number| number.checked_sub(pictures.len() as u64));
        pictures.extend(reader.pictures(draft, heading, rows, picked)?);
    }
    if let [only] = &mut pictures[..]
        && only.world.size().is_none()
    {
        only.world.about = notes.finish();
    }
    Ok(pictures)
}

/// The settings shared by all the pictures of a file.
struct Reader<'a> {
    layout: Layout,
    symbols: Symbols,
    /// Whether the file begins with `!`, so that it has one colour and every line is a row.
    is_plaintext: bool,
    purpose: Purpose,
    /// The numbers of the non-blank lines.
    written: Vec<u64>,
    /// The rows that had a remark after them.
    remarks: Vec<u64>,
    control: &'a Control,
}

impl Reader<'_> {
    /// Whether the cells are drawn as in the text format and plaintext.
    fn is_ours(&self) -> bool {
        self.symbols.are_ours() && self.layout.separator == Separator::None
    }

    fn row(&self, line: &Line) -> Result<Row, ReadError> {
        let mut row = Row::new(line.number);
        self.layout.for_each_cell(line, |symbol| row.push(symbol, self.symbols.cell(symbol)))?;
        Ok(row)
    }

    fn cut(&self, lines: &[Line]) -> Result<Vec<Row>, ReadError> {
        self.control.check()?;
        lines.iter().map(|line| self.row(line)).collect()
    }

    /// Streams the rest of a large file into `rows`, storing two bits per cell instead of the text.
    fn stream(&self, source: &mut Source<'_>, rows: &mut Vec<Row>) -> Result<(), ReadError> {
        let is_ours = self.is_ours();
        let mut budget = self.control.budget();
        while let Some(line) = gather::plain_row(source)? {
            let row = match is_ours {
                true => Row::of_text(line.number, self.layout.cells_of(&line)),
                false => self.row(&line)?,
            };
            budget.spend(row.bytes())?;
            rows.push(row);
        }
        Ok(())
    }

    /// Splits a block of rows into pictures. A file may have thousands, so only the `picked` one
    /// (counted from 1) lists the lines that were skipped.
    fn pictures(
        &self,
        draft: &PictureLines,
        heading: &Heading,
        rows: Vec<Row>,
        picked: Option<u64>,
    ) -> Result<Vec<Loaded>, ReadError> {
        let is_dotted = self.symbols.is_dotted() && self.layout.separator == Separator::None;
        let spacing = Spacing {
            draws_dead: self.symbols.dead != ' ',
            is_dotted,
            is_plaintext: self.is_plaintext,
            is_at_top: draft.text.is_empty(),
            stated: heading.size(),
            expected: self.purpose.expected_size(),
        };
        let mut pictures = Vec::new();
        for part in spacing.parts(rows) {
            let is_first = pictures.is_empty();
            let mut warnings = Vec::from_iter(self.symbols.warning());
            warnings.extend(part.is_double_spaced.then_some(Warning::DoubleSpaced));
            if !is_dotted && self.symbols.dead != ' ' {
                gaps::check_even(&part.rows)?;
            }
            let heading = if is_first { heading } else { &Heading::default() };
            let is_picked = picked == Some(pictures.len() as u64 + 1);
            pictures.push(self.picture(&part.rows, heading, warnings, is_picked)?);
        }
        Ok(pictures)
    }

    fn picture(
        &self,
        rows: &[Row],
        heading: &Heading,
        mut warnings: Vec<Warning>,
        is_picked: bool,
    ) -> Result<Loaded, ReadError> {
        let is_ours = self.is_ours();
        let field = heading.field(rows, is_ours, self.symbols.dead != ' ', &mut warnings)?;
        let size = field.as_ref().map(|field| field.size);
        let rows = if size.is_some() { rows } else { gaps::without_empty_end(rows) };
        let line = rows.first().map_or(1, |row| row.line);
        let is_grid = rows.len() > 1 && rows[0].width > 1 && gaps::is_rectangle(rows);
        if rows.iter().all(Row::is_dead) && size.is_none() && !is_grid && !is_ours {
            return Err(ReadErrorKind::NoPattern.at((line, 1)));
        }

        let mut builder = Builder::new(self.control);
        for (y, row) in (0..).zip(rows) {
            row.add_to(&mut builder, 0, y)?;
        }
        let mut pattern = builder.finish()?;
        // With no size and no `*` beside it, `O` is plaintext's one colour.
        let has_black = pattern.count(Colour::Black) != 0u8.into();
        let has_colours = !self.is_plaintext && (size.is_some() || has_black);
        if !has_colours {
            pattern = pattern.recoloured(Recolouring::To(Colour::Black), self.control)?;
        }
        let is_standard = is_ours && (size.is_some() || !self.symbols.has_both_colours());
        let is_stretched = size.is_none() && self.symbols.dead == ' ' && !self.is_plaintext;
        if (!is_standard || is_stretched) && self.layout.separator == Separator::None {
            warnings.extend(self.symbols.doubt(rows));
        }

        let mut used: HashSet<u64> = rows.iter().map(|row| row.line).collect();
        used.extend(field.iter().flat_map(|field| &field.lines));
        let is_doubtful = |row: &&Row| row.width == 0 && size.is_none() && !self.is_plaintext;
        let separator = self.layout.separator;
        let [written, remarks] =
            if is_picked { [&self.written[..], &self.remarks] } else { [&[][..]; 2] };
        let assumed = Assumed {
            drawing: (!is_standard && !self.is_plaintext || !is_ours)
                .then(|| self.symbols.drawing(separator, has_colours, size.is_some())),
            skipped: written.iter().copied().filter(|line| !used.contains(line)).collect(),
            remarks: remarks.iter().copied().filter(|line| used.contains(line)).collect(),
            empty_rows: rows.iter().filter(is_doubtful).map(|row| row.line).collect(),
            other_numbers: field.map(|field| field.other_numbers).unwrap_or_default(),
        };
        warnings
            .extend((assumed != Assumed::default()).then(|| Warning::Assumed(Box::new(assumed))));

        let width = rows.iter().map(|row| row.width).max().unwrap_or(0);
        let is_exact = self.symbols.dead != ' ' && gaps::is_rectangle(rows);
        let frame = Size::checked(&width, &rows.len()).map(|size| Frame { size, is_exact });
        let world = World::empty(size.map_or(Space::Open, Space::dead)).with_pattern(pattern);
        let frame = frame.filter(|_| size.is_none());
        Ok(Loaded { frame, line, ..Loaded::under_life(world, warnings) })
    }
}
