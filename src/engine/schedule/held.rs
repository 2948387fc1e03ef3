//! An engine kept together with its current pattern, so that the next slice or run can resume
//! without importing.

use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::topology::Space;

/// Everything that the next generation depends on.
pub struct Position {
    pub pattern: Pattern,
    pub space: Space,
    pub rule: Rule,
    pub is_odd: bool,
}

pub struct Held<E> {
    pub engine: E,
    pub position: Position,
}

impl<E> Held<E> {
    pub fn is_at(&self, position: &Position) -> bool {
        let Position { pattern, space, rule, is_odd } = &self.position;
        pattern.is(&position.pattern)
            && (*space, rule, *is_odd) == (position.space, &position.rule, position.is_odd)
    }

    /// The engine, if it stopped at `position`.
    pub fn resumed(self, position: &Position) -> Option<E> {
        self.is_at(position).then_some(self.engine)
    }
}
