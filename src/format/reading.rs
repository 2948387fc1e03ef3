//! How a home-made file is to be understood: what its symbols mean, and what parts them.

use std::fmt;

use crate::model::cell::{Cell, Colour};

/// How a file was understood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    Picture { symbols: Symbols, separator: Separator, has_size: bool },
    Pairs { is_row_first: bool },
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Picture { symbols, separator, has_size } => {
                write!(f, "read {symbols}{separator}")?;
                if *has_size {
                    Ok(())
                } else {
                    write!(f, "; no size, so no border (see `help border`)")
                }
            }
            Self::Pairs { is_row_first: false } => {
                write!(f, "read each pair as a live cell's x and y")
            }
            Self::Pairs { is_row_first: true } => {
                write!(f, "read each pair as a live cell's y and x")
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    None,
    /// Any number of spaces, so a space cannot be a cell.
    Spaces,
    /// One space after each cell, where a dead cell is a space too.
    EveryOtherColumn,
    Mark(char),
}

impl fmt::Display for Separator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::None => "",
            Self::Spaces | Self::EveryOtherColumn => ", between spaces",
            Self::Mark(',') => ", between commas",
            Self::Mark(';') => ", between semicolons",
            Self::Mark('\t') => ", between tabs",
            Self::Mark(_) => ", between bars",
        })
    }
}

pub fn is_always_dead(symbol: char) -> bool {
    " .-_·".contains(symbol)
}

pub fn is_usually_alive(symbol: char) -> bool {
    "1#Xx@+*█▓■▪●•◼⬤".contains(symbol)
}

/// Dead beside a symbol that is usually alive, and alive beside one that is always dead.
pub fn is_hollow(symbol: char) -> bool {
    "0oO░□▫○◦◻◯".contains(symbol)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols {
    /// The commonest, where there are several.
    pub dead: char,
    pub live: Live,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Live {
    Nothing,
    /// In either case, if it is a letter.
    Known(char),
    /// Taken as alive only because it is the rarer.
    Guessed(char),
    BlackAndWhite,
}

impl Symbols {
    pub fn cell(&self, symbol: char) -> Cell {
        match self.live {
            _ if symbol == self.dead || is_always_dead(symbol) => None,
            Live::BlackAndWhite if symbol != '*' => Some(Colour::White),
            _ => Some(Colour::Black),
        }
    }

    pub fn knows(&self, symbol: char) -> bool {
        let is_live = match self.live {
            Live::Nothing => is_usually_alive(symbol),
            Live::Known(live) | Live::Guessed(live) => live.eq_ignore_ascii_case(&symbol),
            Live::BlackAndWhite => "*Oo".contains(symbol),
        };
        is_live || symbol == self.dead
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.live {
            Live::Nothing => {}
            Live::Known(live) | Live::Guessed(live) => write!(f, "`{live}` as alive and ")?,
            Live::BlackAndWhite => write!(f, "`*` as black, `O` as white and ")?,
        }
        match self.dead {
            ' ' => write!(f, "a blank as dead"),
            dead => write!(f, "`{dead}` as dead"),
        }
    }
}
