//! The colours of each role.
//!
//! The board is a mid-tone on which black and white stand out equally. Its colours are from the
//! fixed part of the 256-colour palette, which terminal themes leave alone.

use std::fmt::Write;

use owo_colors::{Style, XtermColors};

use super::Role;
use crate::model::cell::{Cell, Colour};

/// Pictures use the same three colours: see [`crate::image::PALETTE`].
const BOARD: u8 = 65;
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const OUTSKIRTS: u8 = 66;
const DOT: u8 = 151;
const MARK: u8 = 226;
const CURSOR: u8 = 166;

fn shade(cell: Cell) -> u8 {
    match cell {
        None => BOARD,
        Some(Colour::Black) => BLACK,
        Some(Colour::White) => WHITE,
    }
}

fn style(role: Role) -> Style {
    let on = |ink: u8, paper: u8| {
        Style::new().color(XtermColors::from(ink)).on_color(XtermColors::from(paper))
    };
    match role {
        Role::Plain => Style::new(),
        Role::Faint => Style::new().dimmed(),
        Role::Strong => Style::new().bold(),
        Role::Command => Style::new().cyan().bold(),
        Role::Error => Style::new().red().bold(),
        Role::Warning => Style::new().yellow().bold(),
        Role::Board { ink: None, paper } => on(DOT, shade(paper)),
        Role::Board { ink, paper } => on(shade(ink), shade(paper)).bold(),
        Role::Outskirts(None) => on(DOT, OUTSKIRTS),
        Role::Outskirts(cell) => on(shade(cell), OUTSKIRTS).bold(),
        Role::Mark => on(MARK, BOARD).bold(),
        Role::Cursor(cell) => on(cell.map_or(DOT, |_| shade(cell)), CURSOR).bold(),
    }
}

/// Appends `text` in the style of `role`, or bare without one.
pub fn paint(line: &mut String, role: Option<Role>, text: &str) {
    match role.filter(|_| !text.is_empty()) {
        Some(role) => _ = write!(line, "{}", style(role).style(text)),
        None => line.push_str(text),
    }
}
