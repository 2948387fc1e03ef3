//! A table in base64, as Golly writes it after `MAP`.
//!
//! The neighbourhoods come in counting order, with the first cell as the highest bit.
//! Cells that are out of the rule's reach are left out.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::table::{Neighbourhood, Reach, Table};
use super::two_state::{Form, TwoState};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// The neighbourhood type that the code's length implies, or the length as an error.
pub fn reach_of(code: &str) -> Result<Reach, usize> {
    match code.strip_suffix("==").unwrap_or(code).chars().count() {
        86 => Ok(Reach::Moore),
        22 => Ok(Reach::Hexagonal),
        6 => Ok(Reach::VonNeumann),
        length => Err(length),
    }
}

/// The byte index and bit mask of a neighbourhood's entry in the decoded table.
fn place(cells: Neighbourhood, reach: Reach) -> (usize, u8) {
    let order: &[usize] = match reach {
        Reach::Moore | Reach::Above => &[0, 1, 2, 3, 4, 5, 6, 7, 8],
        // Golly takes the rows of a hexagon from the bottom up, but see `in_other_order`.
        Reach::Hexagonal => &[7, 8, 3, 4, 5, 0, 1],
        Reach::VonNeumann => &[1, 3, 4, 5, 7],
    };
    let index = order.iter().fold(0, |index, &cell| 2 * index + usize::from(cells.has(cell)));
    (index / 8, 0x80 >> (index % 8))
}

pub fn decode(code: &str, reach: Reach) -> Option<Table> {
    let bytes = BASE64.decode(code).ok().filter(|bytes| bytes.len() == length(reach))?;
    Some(Table::from_fn(|cells| {
        let (byte, bit) = place(cells, reach);
        bytes[byte] & bit != 0
    }))
}

pub fn encode(table: &Table, reach: Reach) -> String {
    let mut bytes = vec![0; length(reach)];
    for cells in Neighbourhood::all().filter(|&cells| table.next(cells)) {
        let (byte, bit) = place(cells, reach);
        bytes[byte] |= bit;
    }
    BASE64.encode(bytes)
}

/// Under Generations, History and Super, Golly orders a hexagon's rows from the top down. This
/// converts a hexagonal MAP rule between the two orders, in either direction.
pub fn in_other_order(rule: TwoState) -> TwoState {
    const SWAPPED: [usize; 9] = [7, 8, 2, 3, 4, 5, 6, 0, 1];
    if rule.form != Form::Map(Reach::Hexagonal) {
        return rule;
    }
    let swapped = |cells: Neighbourhood| Neighbourhood::new(SWAPPED.map(|cell| cells.has(cell)));
    TwoState { table: Table::from_fn(|cells| rule.table.next(swapped(cells))), ..rule }
}

fn length(reach: Reach) -> usize {
    (2 << reach.size()) / 8
}
