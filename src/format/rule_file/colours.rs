//! `@COLORS` and `@NAMES`. As in Golly, a line that cannot be read is ignored.

use super::content;
use crate::base::words::{LONGEST_WORD, abridged};
use crate::format::io::source::Line;
use crate::model::rule::{Rgb, blend};

/// A line is a state and its red, green and blue, or the colours of the first and last live state.
pub fn read(section: &[Line], states: usize) -> Vec<Option<Rgb>> {
    let mut colours = vec![None; states];
    for line in section {
        let words = content(line).split([' ', '\t', ',']).filter(|word| !word.is_empty());
        match Vec::from_iter(words.map_while(|word| word.parse::<u8>().ok()))[..] {
            [r1, g1, b1, r2, g2, b2, ..] => {
                for (step, colour) in colours.iter_mut().skip(1).enumerate() {
                    *colour = Some(blend([r1, g1, b1], [r2, g2, b2], step, states - 2));
                }
            }
            [state, red, green, blue, ..] if usize::from(state) < states => {
                colours[usize::from(state)] = Some([red, green, blue]);
            }
            _ => {}
        }
    }
    colours
}

/// A line is a state and its name.
pub fn read_names(section: &[Line], states: usize) -> Vec<Option<String>> {
    let mut names = vec![None; states];
    for (state, name) in section.iter().filter_map(|line| content(line).split_once([' ', '\t'])) {
        if let Some(slot) = state.parse().ok().and_then(|state: usize| names.get_mut(state)) {
            *slot = Some(abridged(name.trim(), LONGEST_WORD));
        }
    }
    names
}
