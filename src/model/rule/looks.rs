//! The colour and the character of each state, for rules that are not drawn in black and white.

use super::Rule;
use crate::model::cell::State;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// Golly's background, which the colours of rule files are chosen to stand out on.
const DARK: Rgb = [48; 3];
/// A cell in state 1 is bright, and then cools like an ember.
const FIRING: Rgb = [255, 255, 215];
const EMBERS: [Rgb; 2] = [[255, 135, 0], [95, 0, 0]];
/// For the states that a rule file gives no colour, as in Golly.
const RED_TO_YELLOW: [Rgb; 2] = [[255, 0, 0], [255, 255, 0]];

/// Golly's colours for the states of a History or a Super rule.
#[rustfmt::skip]
const MARKS: [Rgb; 26] = [
    DARK, [0, 255, 0], [0, 0, 160], [255, 216, 255], [255, 0, 0], [255, 255, 0], [96, 96, 96],
    [255, 105, 180], [128, 0, 128], [0, 191, 255], [0, 64, 128], [64, 224, 208], [0, 128, 64],
    [255, 255, 255], [255, 99, 71], [250, 128, 114], [219, 112, 147], [255, 165, 0],
    [245, 222, 179], [0, 255, 255], [192, 192, 192], [192, 255, 128], [255, 182, 193],
    [0, 255, 127], [1, 1, 1], [255, 0, 127],
];

impl Rule {
    /// The colour of each state from 0 up. `None` if the rule uses the board's black and white.
    pub fn colours(&self) -> Option<Vec<Rgb>> {
        let highest = self.highest().index();
        if self.has_marks() {
            return Some(MARKS[..=highest].into());
        }
        if let Self::File(file) = self {
            let [first, last] = RED_TO_YELLOW;
            let usual =
                |state| if state == 0 { DARK } else { blend(first, last, state - 1, highest - 1) };
            return Some(
                (0..=highest).map(|state| file.colours[state].unwrap_or(usual(state))).collect(),
            );
        }
        let embers = (2..=highest).map(|state| blend(EMBERS[0], EMBERS[1], state - 2, highest - 2));
        self.has_states().then(|| [DARK, FIRING].into_iter().chain(embers).collect())
    }
}

/// Interpolates between two colours, going `step / steps` of the way.
pub fn blend(from: Rgb, to: Rgb, step: usize, steps: usize) -> Rgb {
    let steps = steps.max(1);
    let mixed =
        |from: u8, to: u8| (usize::from(from) * (steps - step) + usize::from(to) * step) / steps;
    std::array::from_fn(|part| mixed(from[part], to[part]) as u8)
}

/// Black or white, whichever stands out on a colour.
pub fn plain_on([red, green, blue]: Rgb) -> Rgb {
    let is_light = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 10 * 120;
    if is_light { [0; 3] } else { [255; 3] }
}

/// A colour with just enough contrast to be seen on `colour`.
pub fn faint_on(colour: Rgb) -> Rgb {
    blend(colour, plain_on(colour), 2, 5)
}

impl State {
    /// `*` for state 1, then digits, small letters, capitals, and Latin letters with marks.
    pub fn character(self) -> char {
        const LATIN_EXTENDED: u32 = 0x100;
        match self.0 {
            0 => '.',
            1 => '*',
            state @ 2..36 => char::from_digit(state.into(), 36).unwrap_or('?'),
            state @ 36..62 => char::from(b'A' + (state - 36)),
            state => char::from_u32(LATIN_EXTENDED + u32::from(state - 62)).unwrap_or('?'),
        }
    }
}
