//! A world under a History or a Super rule, as questions see it: by its live cells alone.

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

    /// Its live cells under the two-state rule. Any other world is as it is.
    pub(crate) fn live(&self, control: &Control) -> Result<Self, Halt> {
        let Rule::Marked(Marked { base, .. }) = self.rule else { return Ok(self.clone()) };
        let pattern = self.pattern.with_states(&|state| State(state.0 % 2), control)?;
        Ok(Self { pattern, rule: base.into(), ..self.clone() })
    }

    /// As [`Self::live`], but any walls stay, so that its live cells have the same future.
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

    /// The smallest rectangle around the live cells.
    pub(crate) fn live_bounds(&self) -> Option<Rect> {
        // The live cells take less memory than the world that is held already.
        let control = Control::unwatched(usize::MAX, 1);
        self.live(&control).ok()?.pattern.bounds()
    }
}
