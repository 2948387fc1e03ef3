//! The character and the colours that stand for some dots, in each style.

use super::Role;
use crate::model::cell::{Cell, Colour};

pub type Glyph = (char, Role);

pub fn letter(cell: Cell, dead: char) -> Glyph {
    (cell.map_or(dead, |colour| if colour == Colour::White { 'O' } else { '*' }), Role::cell(cell))
}

/// A dot of the board. If it `is_reduced` from several cells, it must not pass for one of them.
pub fn solid(cell: Cell, dead: char, is_reduced: bool) -> Glyph {
    match cell {
        None => letter(None, dead),
        Some(Colour::Black) if is_reduced => ('#', Role::Solid(Colour::Black)),
        Some(Colour::White) if is_reduced => ('=', Role::Solid(Colour::White)),
        Some(colour) => (letter(cell, dead).0, Role::Solid(colour)),
    }
}

/// A cell of the last move of a game.
pub fn highlighted(cell: Cell) -> Glyph {
    let (character, role) = letter(cell, '.');
    (character, cell.map_or(role, Role::Latest))
}

pub fn half_blocks(top: Cell, bottom: Cell, colour: bool) -> Glyph {
    if !colour {
        // White takes only the left half of the character, so that it can be told from black.
        const BY_TOP_AND_BOTTOM: [[char; 3]; 3] =
            [[' ', '▄', '▖'], ['▀', '█', '▛'], ['▘', '▙', '▌']];
        let index = |cell: Cell| cell.map_or(0, |colour| 1 + colour as usize);
        return (BY_TOP_AND_BOTTOM[index(top)][index(bottom)], Role::cell(top));
    }
    match (top, bottom) {
        (None, None) => (' ', Role::cell(None)),
        (None, _) => ('▄', Role::cell(bottom)),
        _ => (if top == bottom { '█' } else { '▀' }, Role::Board { ink: top, paper: bottom }),
    }
}

pub fn braille(dot: impl Fn(usize, usize) -> Cell) -> Glyph {
    /// The column and row of each bit of a braille character.
    const PLACES: [(usize, usize); 8] =
        [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
    let cells = PLACES.map(|(x, y)| dot(x, y));
    let bits = cells.iter().rev().fold(0, |bits, cell| bits << 1 | u32::from(cell.is_some()));
    let whites = cells.iter().filter(|&&cell| cell == Some(Colour::White)).count() as u32;
    let ink = (bits != 0).then_some(if 2 * whites > bits.count_ones() {
        Colour::White
    } else {
        Colour::Black
    });
    // Some fonts draw the blank braille character as eight rings.
    (ink.and(char::from_u32(0x2800 + bits)).unwrap_or(' '), Role::cell(ink))
}
