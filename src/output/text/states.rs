//! The glyphs of a rule that has numbered states, or colours of its own.

use super::glyph::{self, Glyph};
use super::{Ground, Role};
use crate::model::cell::{Cell, Colour, Palette, State};
use crate::model::rule::{Rgb, Rule, faint_on};

/// The colour of each state.
pub struct Tints {
    colours: Vec<Rgb>,
    rule: Rule,
}

impl Tints {
    /// `None` if the rule uses the board's ordinary black and white.
    pub fn of_rule(rule: &Rule) -> Option<Self> {
        Some(Self { colours: rule.colours()?, rule: rule.clone() })
    }

    /// Black if the state is alive. A marked dead state, as in a History rule, counts as dead.
    fn as_black(&self, state: State) -> Cell {
        self.rule.colour_of(state).map(|_| Colour::Black)
    }

    pub fn of(&self, state: State) -> Rgb {
        // A preview, or a difference, may have states that the rule lacks.
        self.colours[state.index().min(self.colours.len() - 1)]
    }

    fn on(&self, ink: State, paper: State) -> Role {
        Role::Shaded { ink: self.of(ink), paper: self.of(paper) }
    }

    /// As [`glyph::solid`].
    pub fn solid(&self, state: State, dead: char, is_reduced: bool) -> Glyph {
        let colour = self.of(state);
        match state {
            State::DEAD => (dead, Role::Shaded { ink: faint_on(colour), paper: colour }),
            State::BLACK if is_reduced => ('#', Role::Tinted(colour)),
            _ => (state.character(), Role::Tinted(colour)),
        }
    }

    /// Without colour, every live state looks the same.
    pub fn half_blocks(&self, top: State, bottom: State, colour: bool) -> Glyph {
        match (top.is_live(), bottom.is_live()) {
            _ if !colour => glyph::half_blocks(self.as_black(top), self.as_black(bottom), false),
            (false, false) => (' ', self.on(top, top)),
            (false, true) => ('▄', self.on(bottom, top)),
            (true, _) => (if top == bottom { '█' } else { '▀' }, self.on(top, bottom)),
        }
    }

    /// A braille glyph in the colour of its lowest live state, which is usually the active one.
    pub fn braille(&self, dot: impl Fn(usize, usize) -> State) -> Glyph {
        let (character, _) =
            glyph::braille(|x, y| self.as_black(dot(x, y)).map(Palette::Only), Ground::Board);
        let live =
            (0..8).map(|n| dot(n % 2, n / 2)).filter(|&state| self.as_black(state).is_some());
        (character, self.on(live.min().unwrap_or_default(), State::DEAD))
    }
}
