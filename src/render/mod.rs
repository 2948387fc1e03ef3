//! Outcomes as words, boards and JSON. Text is tagged by role, and only [`theme`] knows colours.

pub mod board;
pub mod help;
pub mod json;
pub mod report;
mod rulers;
mod text;
pub mod theme;

pub use self::text::{Role, Text};
use crate::view::{Style, View};
use crate::world::World;

/// A world, and how it is to be shown.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub world: &'a World,
    pub view: &'a View,
    pub style: Style,
    /// The columns and rows of the terminal; none for a pipe or a transcript.
    pub screen: Option<[usize; 2]>,
    pub colour: bool,
}
