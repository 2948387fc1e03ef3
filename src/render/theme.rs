//! The colours of each role, in the terminal and in pictures.
//!
//! The board is a mid-tone on which black and white stand out equally. Its colours are from the
//! fixed part of the 256-colour palette, which terminal themes leave alone.

use std::fmt::Write;

use owo_colors::{Style, XtermColors};

use super::Role;
use crate::cell::{Cell, Colour};

/// A palette number, and the red, green and blue that it stands for.
#[derive(Clone, Copy)]
pub struct Shade(u8, pub [u8; 3]);

const BOARD: Shade = Shade(65, [0x5f, 0x87, 0x5f]);
const BLACK: Shade = Shade(16, [0x00, 0x00, 0x00]);
const WHITE: Shade = Shade(231, [0xff, 0xff, 0xff]);
const DOT: Shade = Shade(108, [0x87, 0xaf, 0x87]);
const MARK: Shade = Shade(226, [0xff, 0xff, 0x00]);
const CURSOR: Shade = Shade(166, [0xd7, 0x5f, 0x00]);

pub fn shade(cell: Cell) -> Shade {
    match cell {
        None => BOARD,
        Some(Colour::Black) => BLACK,
        Some(Colour::White) => WHITE,
    }
}

fn style(role: Role) -> Style {
    let on = |ink: Shade, paper: Shade| {
        Style::new().color(XtermColors::from(ink.0)).on_color(XtermColors::from(paper.0))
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
