//! How a world differs from another.

use crate::base::control::{Control, Halt};
use crate::model::pattern::Pattern;
use crate::model::topology::Space;
use crate::model::world::World;

#[derive(Debug)]
pub struct Difference {
    /// The name of this world in messages.
    pub own_name: &'static str,
    /// The name of the other world in messages.
    pub name: String,
    /// The cells of both, in a space that holds them all.
    pub both: World,
    /// Alive only in the other.
    pub missing: Pattern,
    /// Alive only here.
    pub extra: Pattern,
    /// Alive in both, in different colours or states.
    pub recoloured: Pattern,
}

impl Difference {
    pub fn between(
        world: &World,
        own_name: &'static str,
        other: &World,
        name: &str,
        control: &Control,
    ) -> Result<Self, Halt> {
        let mine = &world.pattern;
        let theirs = &other.pattern;
        let space =
            if world.space.sides() == other.space.sides() { world.space } else { Space::Open };
        // The rule only affects drawing, so take the one with more states.
        let rule = std::cmp::max_by_key(&other.rule, &world.rule, |rule| rule.highest()).clone();
        Ok(Self {
            own_name,
            name: name.into(),
            both: World { rule, ..World::empty(space) }
                .with_pattern(theirs.overlaid(mine, control)?),
            missing: theirs.without(mine, control)?,
            extra: mine.without(theirs, control)?,
            recoloured: mine.clashing(theirs, control)?,
        })
    }

    /// The three kinds of difference, each with its label.
    pub fn kinds(&self) -> [(&'static str, &Pattern); 3] {
        [("missing", &self.missing), ("extra", &self.extra), ("recoloured", &self.recoloured)]
    }

    pub fn is_none(&self) -> bool {
        self.kinds().iter().all(|(_, cells)| cells.is_empty())
    }
}
