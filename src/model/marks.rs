//! Views of a History or Super world without its marks, for analyses that need only live cells.

use num_bigint::BigUint;

use super::cell::State;
use super::geometry::Rect;
use super::rule::{Marked, Marks, Rule, WALL};
use super::world::World;
use crate::base::control::{Control, Halt};

impl World {
    /// The number of dead cells that have a mark.
    pub(crate) fn marks(&self) -> BigUint {
        if !self.rule.has_marks() {
            return BigUint::ZERO;
        }
        let counts = self.pattern.state_counts().into_iter();
        counts.filter(|(state, _)| self.rule.colour_of(*state).is_none()).map(|(_, n)| n).sum()
    }

    pub(crate) fn has_walls(&self) -> bool {
        let has_them = || self.pattern.state_counts().iter().any(|(state, _)| *state == WALL);
        self.rule.has_marks() && self.pattern.highest() >= WALL && has_them()
    }

    /// The live cells alone, under the underlying two-state rule. Other worlds are unchanged.
    pub(crate) fn live(&self, control: &Control) -> Result<Self, Halt> {
        let Rule::Marked(Marked { base, .. }) = self.rule else { return Ok(self.clone()) };
        let pattern = self.pattern.with_states(&|state| State(state.0 % 2), control)?;
        Ok(Self { pattern, rule: base.into(), ..self.clone() })
    }

    /// Like [`Self::live`], but keeps any walls, so that the live cells evolve as before.
    pub(crate) fn unmarked(&self, control: &Control) -> Result<Self, Halt> {
        let Some(base) = self.rule.base().filter(|_| self.has_walls()) else {
            return self.live(control);
        };
        let kept = |state: State| if state == WALL { WALL } else { State(state.0 % 2) };
        let pattern = self.pattern.with_states(&kept, control)?;
        Ok(Self {
            pattern,
            rule: Rule::Marked(Marked { base, marks: Marks::Walls }),
            ..self.clone()
        })
    }

    /// The bounding box of the live cells.
    pub(crate) fn live_bounds(&self) -> Option<Rect> {
        // No memory limit is needed: the live cells take less than the world itself.
        let control = Control::unwatched(usize::MAX, 1);
        self.live(&control).ok()?.pattern.bounds()
    }
}
