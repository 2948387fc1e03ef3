//! Outcomes as words, boards and JSON. Text is tagged by role, and only [`theme`] knows colours.

mod answers;
pub mod board;
mod chart;
pub mod diagnostic;
pub mod game;
pub mod help;
pub mod json;
pub mod report;
mod rulers;
mod text;
pub mod theme;

pub use self::text::{Role, Text};
use crate::game::{Game, Total, playing_area};
use crate::geometry::Rect;
use crate::view::{Style, View};
use crate::world::World;

/// A world, and how it is to be shown.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub world: &'a World,
    pub game: Option<&'a Game>,
    pub total: Total,
    pub view: &'a View,
    pub style: Style,
    /// The columns and rows of the terminal; none for a pipe or a transcript.
    pub screen: Option<[usize; 2]>,
    pub colour: bool,
}

impl Scene<'_> {
    /// The area that cells can be put in, unless that is the whole plane.
    pub fn board(&self) -> Option<Rect> {
        playing_area(self.game, self.world)
    }
}
