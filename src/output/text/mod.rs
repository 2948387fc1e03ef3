//! Outcomes in words and boards. Text is tagged by role, and only [`theme`] knows colours.

pub mod advice;
mod answers;
pub mod board;
mod chart;
pub mod diagnostic;
mod edges;
mod errors;
pub mod game;
pub mod glyph;
pub mod help;
pub mod layout;
pub mod lessons;
pub mod marks;
mod markup;
pub mod parts;
pub mod report;
mod rulers;
mod search;
pub mod states;
pub mod status;
mod theme;

pub use self::markup::{Ground, Role, Text};
