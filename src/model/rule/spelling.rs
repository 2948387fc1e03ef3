//! Rules as text: the one spelling that is written, and the many that are read.

use std::fmt;
use std::str::FromStr;

use super::{Form, LifeLike, Rule};
use crate::base::words::{LONGEST_PHRASE, abridged};

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |side: u16| -> String {
            ('0'..='8')
                .zip(0..)
                .filter(|(_, n)| side >> n & 1 == 1)
                .map(|(digit, _)| digit)
                .collect()
        };
        match self.form() {
            Form::LifeLike(LifeLike { birth, survival }) => {
                write!(f, "B{}/S{}", digits(birth), digits(survival))
            }
        }
    }
}

/// The kinds of rule that are recognised only to be refused by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Family {
    #[error("a B0 rule, which fills empty space at once")]
    BirthOnZero,
    #[error("a hexagonal rule")]
    Hexagonal,
    #[error("a von Neumann rule")]
    VonNeumann,
    #[error("a Generations rule")]
    Generations,
    #[error("a Larger than Life rule")]
    LargerThanLife,
    #[error("a MAP rule")]
    Map,
    #[error("a one-dimensional Wolfram rule")]
    Wolfram,
    #[error("an isotropic non-totalistic rule (Hensel notation)")]
    NonTotalistic,
    #[error("an MCell game other than Life")]
    MCellGame,
    #[error("the name of a rule table")]
    Table,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    #[error("`{0}` is {1}; lifesh runs Life-like rules without B0, such as B36/S23")]
    Unsupported(String, Family),
    #[error("`{0}` is not a rule: expected birth and survival counts from 0 to 8, as in B3/S23")]
    Malformed(String),
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(spelling: &str) -> Result<Self, RuleError> {
        let text: String = spelling.to_lowercase().split_whitespace().collect();
        if ["life", "conway", "conway'slife", "immigration"].contains(&text.as_str()) {
            return Ok(Self::LIFE);
        }
        // Counts with a gap in them are more likely a rule and something else.
        let words: Vec<&str> = spelling.split_whitespace().collect();
        let has_gap = words.windows(2).any(|pair| {
            pair[0].ends_with(char::is_numeric) && pair[1].starts_with(char::is_numeric)
        });
        if has_gap {
            return Err(RuleError::Malformed(abridged(spelling, LONGEST_PHRASE)));
        }
        let refuse = |family| RuleError::Unsupported(abridged(spelling, LONGEST_PHRASE), family);
        match sides(&text) {
            Some((birth, survival)) => LifeLike::new(birth, survival)
                .map(Self::life_like)
                .ok_or_else(|| refuse(Family::BirthOnZero)),
            None => Err(family(&text)
                .map_or_else(|| RuleError::Malformed(abridged(spelling, LONGEST_PHRASE)), refuse)),
        }
    }
}

/// The birth and survival sides of a lower-case spelling. Unlabelled sides put survival first.
fn sides(text: &str) -> Option<(u16, u16)> {
    let (first, second) = text.split_once(['/', '_']).or_else(|| {
        let labelled = text.starts_with(['b', 's']);
        let second = text.get(1..)?.find(['b', 's']).map(|at| at + 1);
        second.or(labelled.then_some(text.len())).map(|at| text.split_at(at))
    })?;
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let counts = |side: &str, label| {
        let mut digits = side.strip_prefix(label).unwrap_or(side).chars();
        digits.try_fold(0, |counts, digit| Some(counts | 1 << digit.to_digit(9)?))
    };
    Some((counts(birth, 'b')?, counts(survival, 's')?))
}

fn family(text: &str) -> Option<Family> {
    let digit_follows = |letter| {
        text.strip_prefix(letter).is_some_and(|rest: &str| rest.starts_with(char::is_numeric))
    };
    let made_of = |text: &str, letters: &str| {
        text.chars().all(|c| c.is_ascii_digit() || "bs/_".contains(c) || letters.contains(c))
    };
    let counts_then = |suffix| {
        let counts = text.strip_suffix(suffix);
        counts.is_some_and(|counts| !counts.is_empty() && made_of(counts, "-omp"))
    };
    let has_digit = text.contains(char::is_numeric);
    const HENSEL: &str = "-aceijknqrtwyz";
    Some(if text.starts_with("map") {
        Family::Map
    } else if text.contains(',') && (digit_follows('r') || text.starts_with(char::is_numeric)) {
        Family::LargerThanLife
    } else if digit_follows('w') && made_of(text, "w") {
        Family::Wolfram
    } else if has_digit && text.matches('/').count() == 2 {
        Family::Generations
    } else if counts_then('h') {
        Family::Hexagonal
    } else if counts_then('v') {
        Family::VonNeumann
    } else if made_of(text, "") {
        return None;
    } else if has_digit && made_of(text, HENSEL) {
        Family::NonTotalistic
    } else if text.starts_with(char::is_alphabetic) && !text.contains('/') {
        Family::Table
    } else {
        return None;
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_life_is_life() {
        for spelling in [
            "B3/S23",
            "b3s23",
            "B3S23",
            "S23/B3",
            "s23b3",
            "B3/23",
            "23/3",
            "B3_S32",
            "B33/S232",
            "Life",
            "Conway's Life",
            "B3 / S23",
            "23/B3",
        ] {
            assert_eq!(spelling.parse(), Ok(Rule::LIFE), "{spelling}");
        }
    }

    #[test]
    fn a_side_may_be_empty_or_absent() {
        for (spelling, rule) in
            [("B2/S", "B2/S"), ("/2", "B2/S"), ("B234", "B234/S"), ("S0", "B/S0")]
        {
            assert_eq!(spelling.parse::<Rule>().unwrap().to_string(), rule);
        }
    }

    #[test]
    fn other_families_are_named() {
        for (spelling, family) in [
            ("B03/S23", Family::BirthOnZero),
            ("B2/S34H", Family::Hexagonal),
            ("B13/S012V", Family::VonNeumann),
            ("345/2/4", Family::Generations),
            ("R5,C0,M1,S34..58,B34..45,NM", Family::LargerThanLife),
            ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7o", Family::Map),
            ("W110", Family::Wolfram),
            ("B2-a/S12", Family::NonTotalistic),
            ("WireWorld", Family::Table),
        ] {
            let error = RuleError::Unsupported(spelling.into(), family);
            assert_eq!(spelling.parse::<Rule>(), Err(error));
        }
    }

    #[test]
    fn nonsense_is_not_a_rule() {
        for spelling in ["B3/S239", "B3/S23 4", "23", "", "B3/B3", "S2/S3", "é/3", "B3/S2!"] {
            assert_eq!(spelling.parse::<Rule>(), Err(RuleError::Malformed(spelling.into())));
        }
    }
}
