//! Outcomes as [`text`] for people and as [`json`] for programs.

pub mod json;
pub mod text;

use crate::game::{Game, Total, playing_area};
use crate::model::geometry::Rect;
use crate::model::view::{Style, View};
use crate::model::world::World;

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
    /// Whether the terminal can draw half blocks.
    pub has_blocks: bool,
}

impl Scene<'_> {
    /// The area that cells can be put in, unless that is the whole plane.
    pub fn board(&self) -> Option<Rect> {
        playing_area(self.game, self.world)
    }
}
