//! Worlds as people's own programs write them: any picture of cells, or a list of coordinates.
//!
//! No layout is listed as a whole. The lines are sorted into text, numbers and rows ([`lines`]),
//! and then the separator ([`separator`]), the symbols ([`symbols`]) and the size ([`header`]) are
//! each worked out on their own, so that any mix of them loads. Each step goes over the text a
//! fixed number of times. Whatever could be read in two ways is refused.

mod dressing;
mod header;
pub mod lines;
mod lists;
pub mod output;
mod pairs;
mod pbm;
pub mod route;
mod separator;
mod symbols;
#[cfg(test)]
mod tests;

use self::header::Header;
use self::lines::Block;
use self::separator::Table;
use super::Loaded;
use super::error::{ReadError, ReadErrorKind, Warning};
use super::io::source::{Line, Source};
use crate::base::control::Control;
use crate::format::reading::{Reading, Symbols};
use crate::model::topology::Space;
use crate::model::world::World;

pub fn read(source: &mut Source<'_>, control: &Control) -> Result<Loaded, ReadError> {
    read_lines(all_lines(source, control)?, control)
}

pub fn all_lines(source: &mut Source<'_>, control: &Control) -> Result<Vec<Line>, ReadError> {
    /// The text is held once as it is, and again as four bytes to a cell.
    const COPIES: usize = 5;
    let mut budget = control.budget();
    let mut lines = Vec::new();
    while let Some(line) = source.line()? {
        budget.spend(COPIES * line.text.len() + 2 * size_of::<Line>())?;
        lines.push(dressing::tidied(line));
    }
    Ok(lines)
}

fn read_lines(lines: Vec<Line>, control: &Control) -> Result<Loaded, ReadError> {
    if pbm::is_pbm(&lines) {
        return pbm::read(&lines, control);
    }
    let lines = dressing::undressed(lines)?;
    if let Some(loaded) = pairs::read(&lines, control)? {
        return Ok(loaded);
    }
    let block = Block::only(&lines)?;
    let header = Header::of(&block.numbers)?;
    let table = Table::of(block.rows, header.width())?;
    let symbols = Symbols::of(&table, header.is_given())?;
    block.check_text(&symbols)?;
    load(table, &symbols, &header, control)
}

fn load(
    mut table: Table,
    symbols: &Symbols,
    header: &Header,
    control: &Control,
) -> Result<Loaded, ReadError> {
    let mut warnings = Vec::from_iter(symbols.warning());
    table.rows.drain(..header.gap_below(&table));
    let table = table.without_spacing(symbols, header.is_given(), &mut warnings)?;
    let field = header.field(&table, symbols, &mut warnings)?;
    let pattern = table.pattern(symbols, control)?;
    if pattern.is_empty() && field.is_none() && !table.is_rectangle_of_several_rows() {
        return Err(ReadErrorKind::NoPattern.at((table.first_line(), 1)));
    }
    warnings.extend(table.doubt(symbols));
    let separator = table.separator;
    let reading =
        Reading::Picture { symbols: symbols.clone(), separator, has_size: field.is_some() };
    warnings.push(Warning::Assumed(reading));
    let world = World::empty(field.map_or(Space::Open, Space::dead)).with_pattern(pattern);
    Ok(Loaded { frame: table.frame(symbols), ..Loaded::under_life(world, warnings) })
}
