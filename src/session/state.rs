//! The part of a session that `undo` restores.

use std::sync::Arc;

use crate::game::{Game, Total};
use crate::model::geometry::Size;
use crate::model::topology::Space;
use crate::model::world::{About, World};

/// All that `undo` restores.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub world: World,
    /// The world as last loaded or edited, from which the present one has grown.
    pub(super) origin: Arc<World>,
    /// The rectangle that the origin was drawn in, if it is a picture with no size.
    pub(super) frame: Option<Size>,
    pub game: Option<Arc<Game>>,
    /// Whether the game is over, and the world is one of its generations that was gone to since.
    pub is_browsing: bool,
    pub total: Total,
    pub(super) chosen: Chosen,
    /// Whether cells of the origin were put there or taken away by hand.
    pub(super) is_drawn: bool,
}

/// What the world has because the user asked for it, and not because it came with a pattern. It
/// holds for the next pattern that has no say of its own.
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

    /// With another name, author and comments. `back` and `reset` keep them.
    pub(super) fn labelled(&self, about: Arc<About>) -> Self {
        let origin = Arc::new(World { about: Arc::clone(&about), ..World::clone(&self.origin) });
        Self { world: World { about, ..self.world.clone() }, origin, ..self.clone() }
    }

    pub fn unfinished_game(&self) -> Option<&Game> {
        self.game.as_deref().filter(|game| game.verdict().is_none())
    }

    /// The game, unless the world has left its last position.
    pub fn present_game(&self) -> Option<&Game> {
        self.game.as_deref().filter(|_| !self.is_browsing)
    }

    /// The rectangle of a picture with no size, while the world is still that picture.
    pub(super) fn picture_size(&self) -> Option<Size> {
        let Self { world, origin, frame, .. } = self;
        frame.filter(|_| world.generation == origin.generation && world.space.is_open())
    }

    /// An empty world at generation 0, with the present space and rule.
    pub(super) fn blank(&self) -> World {
        World { rule: self.world.rule.clone(), ..World::empty(self.world.space) }
    }
}
