//! How many layers of bits an engine holds. Each engine is compiled for 1, 2, 3, 5 and 9 layers,
//! and this is the one place that chooses. One-colour Life uses one layer, and pays for no others.

use crate::model::cell::Palette;
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;

/// Engines with up to this many layers run two-state rules. Those with more run multi-state rules.
pub const COLOUR_LAYERS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layers {
    OneColour,
    TwoColours,
    UpTo5States,
    UpTo17States,
    UpTo256States,
}

impl Layers {
    pub fn of(rule: &Rule, pattern: &Pattern) -> Self {
        match (rule, rule.highest().layers()) {
            (Rule::TwoState(_), _) if pattern.palette() == Palette::Both => Self::TwoColours,
            (Rule::TwoState(_), _) => Self::OneColour,
            (_, ..=3) => Self::UpTo5States,
            (_, ..=5) => Self::UpTo17States,
            _ => Self::UpTo256States,
        }
    }
}

/// Evaluates `$work` with `$name` bound to the number of [`Layers`] as a compile-time constant.
macro_rules! with_layers {
    ($layers:expr, |$name:ident| $work:expr) => {
        with_layers!(@ $layers, $name, $work,
            OneColour 1, TwoColours 2, UpTo5States 3, UpTo17States 5, UpTo256States 9)
    };
    (@ $layers:expr, $name:ident, $work:expr, $($variant:ident $count:literal),*) => {
        match $layers {
            $($crate::engine::layers::Layers::$variant => {
                const $name: usize = $count;
                $work
            })*
        }
    };
}

pub(super) use with_layers;
