//! The formats that draw a world with a character to a cell.

pub mod plaintext;
pub mod rows;
pub mod text;
