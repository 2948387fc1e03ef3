//! Outcomes as [`text`] for people and as [`json`] for programs.

pub mod json;
pub mod text;

use crate::game::{Game, Total, playing_area};
use crate::model::geometry::Rect;
use crate::model::topology::Space;
use crate::model::view::{Style, View};
use crate::model::world::World;
use crate::session::outcome::Position;

/// A world, and how it is to be shown.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub world: &'a World,
    pub game: Option<&'a Game>,
    /// Whether the world is another generation of a game that is over.
    pub is_browsing: bool,
    pub total: Total,
    pub view: &'a View,
    pub style: Style,
    /// The columns and rows of the terminal; none for a pipe or a transcript.
    pub screen: Option<[usize; 2]>,
    pub colour: bool,
    /// Whether the terminal can draw half blocks, braille and lines.
    pub has_unicode: bool,
    /// Whether live cells are drawn as separate stones, and not as filled squares.
    pub has_stones: bool,
}

impl<'a> Scene<'a> {
    /// The game whose board is drawn. Without a terminal, a browsed generation is drawn as an
    /// ordinary world, because scripts and transcripts depend on that output.
    pub fn drawn_game(&self) -> Option<&'a Game> {
        let is_within = |game: &Game| self.world.generation <= game.generation.into();
        self.game.filter(|game| !self.is_browsing || self.screen.is_some() && is_within(game))
    }

    /// The game, unless another of its generations is being browsed.
    pub fn present_game(&self) -> Option<&'a Game> {
        self.game.filter(|_| !self.is_browsing)
    }

    /// This scene with an earlier position of a game in place of the current one.
    pub fn at(&self, position: &'a Position) -> Self {
        Self { world: &position.world, game: Some(&position.game), is_browsing: false, ..*self }
    }

    /// As [`Self::board`], but for a tube or a strip it returns the section alongside `area`.
    pub fn board_around(&self, area: &Rect) -> Option<Rect> {
        let space = self.world.space;
        self.board()
            .or_else(|| matches!(space, Space::Band(_)).then(|| space.spanned(area.clone())))
    }

    /// The area where cells can be placed, if it is bounded in both directions.
    pub fn board(&self) -> Option<Rect> {
        playing_area(self.drawn_game(), self.world)
    }
}
