//! The character and the colours that stand for some dots, in each style.

use super::{Ground, Role};
use crate::model::cell::{Cell, Colour, Palette};

pub type Glyph = (char, Role);

pub fn letter(cell: Cell, dead: char) -> Glyph {
    (cell.map_or(dead, |colour| if colour == Colour::White { 'O' } else { '*' }), Role::cell(cell))
}

/// A filled square. If it stands for several cells (`is_reduced`), it gets a different letter.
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

/// A live cell with the ground showing around it, so that it does not merge with its neighbours.
pub fn stone(colour: Colour, ground: Ground, has_unicode: bool) -> Glyph {
    let character = match colour {
        Colour::Black if has_unicode => '●',
        Colour::White if has_unicode => '◉',
        _ => letter(Some(colour), ' ').0,
    };
    (character, Role::Ink(Palette::Only(colour), ground))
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

/// A braille character has one colour, so a mix of black and white dots is drawn in a third.
pub fn braille(dot: impl Fn(usize, usize) -> Option<Palette>, ground: Ground) -> Glyph {
    /// The column and row of each bit of a braille character.
    const PLACES: [(usize, usize); 8] =
        [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
    let dots = PLACES.map(|(x, y)| dot(x, y));
    let bits = dots.iter().rev().fold(0, |bits, dot| bits << 1 | u32::from(dot.is_some()));
    let colours = dots.into_iter().flatten().reduce(mixed);
    // Some fonts draw the blank braille character as eight rings.
    let character = colours.and(char::from_u32(0x2800 + bits)).unwrap_or(' ');
    (character, Role::Ink(colours.unwrap_or(Palette::Only(Colour::Black)), ground))
}

pub fn mixed(a: Palette, b: Palette) -> Palette {
    if a == b { a } else { Palette::Both }
}

/// The same character on the cursor's background, so that the cursor hides nothing.
pub fn under_cursor((glyph, role): Glyph) -> Glyph {
    let role = match role {
        Role::Solid(colour) | Role::Latest(colour) | Role::Ink(Palette::Only(colour), _) => {
            Role::Cursor(Some(colour))
        }
        Role::Tinted(_) => Role::Cursor(Some(Colour::White)),
        Role::Board { .. } | Role::Shaded { .. } | Role::Outskirts | Role::Mark => {
            Role::Cursor(None)
        }
        _ => role,
    };
    (glyph, role)
}
