//! The part of a session that `undo` restores.
//!
//! The "origin" is the world as it was last loaded or edited. The current world has evolved from
//! it, so `reset` returns to it and `back` can go no further.

use std::sync::Arc;

use crate::game::{Game, Total};
use crate::model::geometry::Size;
use crate::model::topology::Space;
use crate::model::world::{About, World};

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub world: World,
    /// The world as last loaded or edited.
    pub(super) origin: Arc<World>,
    /// The rectangle that the origin was drawn in, if it came from a picture with no stated size.
    pub(super) frame: Option<Size>,
    pub game: Option<Arc<Game>>,
    /// Whether the user is stepping through the generations of a finished game.
    pub is_browsing: bool,
    pub total: Total,
    pub(super) chosen: Chosen,
    /// Whether cells of the origin were put there or taken away by hand.
    pub(super) is_drawn: bool,
}

/// Which settings the user chose explicitly, rather than getting them with a pattern. A chosen
/// setting also applies to the next pattern loaded, unless that pattern specifies its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Chosen {
    pub border: bool,
    pub rule: bool,
}

impl Default for State {
    fn default() -> Self {
        Self::starting_at(World::empty(Space::dead(Size { width: 9, height: 9 })), Total::default())
    }
}

impl State {
    pub(super) fn starting_at(world: World, total: Total) -> Self {
        Self {
            origin: Arc::new(world.clone()),
            world,
            frame: None,
            game: None,
            is_browsing: false,
            total,
            chosen: Chosen::default(),
            is_drawn: false,
        }
    }

    /// A copy with a new name, author and comments, which `back` and `reset` also keep.
    pub(super) fn labelled(&self, about: Arc<About>) -> Self {
        let origin = Arc::new(World { about: Arc::clone(&about), ..World::clone(&self.origin) });
        Self { world: World { about, ..self.world.clone() }, origin, ..self.clone() }
    }

    pub fn unfinished_game(&self) -> Option<&Game> {
        self.game.as_deref().filter(|game| game.verdict().is_none())
    }

    /// The game, unless the user is browsing its generations.
    pub fn present_game(&self) -> Option<&Game> {
        self.game.as_deref().filter(|_| !self.is_browsing)
    }

    /// The frame, as long as the world is on the plane and still at the origin's generation.
    pub(super) fn picture_size(&self) -> Option<Size> {
        let Self { world, origin, frame, .. } = self;
        frame.filter(|_| world.generation == origin.generation && world.space.is_open())
    }

    /// An empty world at generation 0, with the present space and rule.
    pub(super) fn blank(&self) -> World {
        World { rule: self.world.rule.clone(), ..World::empty(self.world.space) }
    }
}
