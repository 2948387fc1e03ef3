//! The colours of each role.
//!
//! The board is a mid-tone on which black and white stand out equally. Its colours are from the
//! fixed part of the 256-colour palette, which terminal themes leave alone.

use std::fmt::Write;

use owo_colors::{Style, XtermColors};

use super::{Ground, Role};
use crate::model::cell::{Cell, Colour, Palette};
use crate::model::rule::{Rgb, faint_on};

const BOARD: u8 = 65;
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const OUTSKIRTS: u8 = 66;
const PALE: u8 = 194;
const UNDER_LATEST: u8 = 136;
/// Braille dots of both colours that share a character.
const MIXED: u8 = 214;
/// Only a shade off the board, so that dead cells do not compete with live ones.
const DOT: u8 = 108;
/// The characters on solid cells, with just enough contrast to be read.
const ON_BLACK: u8 = 242;
const ON_WHITE: u8 = 246;
/// Blue and red differ in lightness too, for those who cannot tell hues apart.
const ADDED: u8 = 117;
const REMOVED: u8 = 124;
const MARK: u8 = 226;
const CURSOR: u8 = 166;
/// An orange that can be read on black and on white.
const LATEST: u8 = 202;
/// These are legible on light and dark backgrounds, unlike a terminal's own cyan and yellow.
const COMMAND: u8 = 32;
const WARNING: u8 = 166;

fn shade(cell: Cell) -> u8 {
    match cell {
        None => BOARD,
        Some(Colour::Black) => BLACK,
        Some(Colour::White) => WHITE,
    }
}

/// The entry of the 256-colour palette that is closest to `colour`.
fn nearest(colour: Rgb) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let level =
        |part: u8| (0..6u8).min_by_key(|&n| LEVELS[usize::from(n)].abs_diff(part)).unwrap_or(0);
    let [red, green, blue] = colour.map(level);
    let in_cube =
        (16 + 36 * red + 6 * green + blue, [red, green, blue].map(|n| LEVELS[usize::from(n)]));
    let greys = (0..24).map(|n| (232 + n, [8 + 10 * n; 3]));
    let distance = |(_, other): &(u8, Rgb)| -> u32 {
        colour.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum()
    };
    [in_cube].into_iter().chain(greys).min_by_key(distance).map_or(BLACK, |(number, _)| number)
}

fn style(role: Role) -> Style {
    let on = |ink: u8, paper: u8| {
        Style::new().color(XtermColors::from(ink)).on_color(XtermColors::from(paper))
    };
    match role {
        Role::Plain => Style::new(),
        Role::Faint => Style::new().dimmed(),
        Role::Strong => Style::new().bold(),
        Role::Command => Style::new().color(XtermColors::from(COMMAND)).bold(),
        Role::Error => Style::new().red().bold(),
        Role::Warning => Style::new().color(XtermColors::from(WARNING)).bold(),
        Role::Board { ink: None, paper } => on(DOT, shade(paper)),
        Role::Board { ink, paper } => on(shade(ink), shade(paper)).bold(),
        Role::Ink(colours, ground) => {
            let ink = match colours {
                Palette::Only(colour) => shade(Some(colour)),
                Palette::Both => MIXED,
            };
            let paper = match ground {
                Ground::Board => BOARD,
                Ground::Pale => PALE,
                Ground::Outskirts => OUTSKIRTS,
                Ground::Latest => UNDER_LATEST,
            };
            on(ink, paper).bold()
        }
        Role::Outskirts => on(DOT, OUTSKIRTS),
        Role::Solid(Colour::Black) => on(ON_BLACK, BLACK),
        Role::Solid(Colour::White) => on(ON_WHITE, WHITE),
        Role::Tinted(colour) => on(nearest(faint_on(colour)), nearest(colour)),
        Role::Shaded { ink, paper } => on(nearest(ink), nearest(paper)),
        Role::Latest(colour) => on(LATEST, shade(Some(colour))).bold(),
        Role::Counted(None) => on(WHITE, BOARD),
        Role::Counted(Some(colour)) => on(shade(Some(colour.other())), shade(Some(colour))).bold(),
        Role::Added => on(BLACK, ADDED).bold(),
        Role::Removed => on(WHITE, REMOVED).bold(),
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
