//! Why some text is not taken as a rule.

use super::hensel::Shape;
use crate::base::limits;
use crate::base::words::{LONGEST_PHRASE, abridged, listed};

/// The kinds of unsupported rule that are recognised so that the error can name them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Family {
    #[error("a non-totalistic hexagonal rule, which can be given as a MAP")]
    HexagonalLetters,
    #[error("a Generations or Larger than Life rule with B0, which fills empty space")]
    FillsSpace,
    #[error("a History or Super rule with B0 whose background dies again")]
    AlternatesWithMarks,
    #[error("a Larger than Life rule with a neighbourhood other than NM, NN, NC, NH, N+ or NB")]
    OtherArea,
    #[error("one of von Neumann's own rules, which Golly runs without a rule file")]
    VonNeumann,
    #[error("an Investigator rule")]
    Investigator,
    #[error("an odd Wolfram rule, which fills empty space")]
    OddWolfram,
    #[error("an MCell game other than Life, Generations and Larger than Life")]
    MCellGame,
    #[error("not a known rule, nor a valid name for a rule table")]
    Table,
}

/// What is wrong with something that was meant as a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("expected birth and survival counts from 0 to 8, as in B3/S23")]
    Unreadable,
    #[error("{count} has no letter `{letter}`; {}", letters_of(*.count))]
    Letter { count: usize, letter: char },
    #[error("{0} is given twice, in ways that disagree")]
    Repeated(usize),
    #[error("with this suffix a cell has {0} neighbours, and the counts take no letters")]
    BeyondReach(usize),
    #[error(
        "after MAP come 86 characters of base64, or 22 for hexagons or 6 for four neighbours, but here are {0}"
    )]
    MapLength(usize),
    #[error("a MAP has only letters, digits, `+` and `/`")]
    MapCharacter,
    #[error("Wolfram's rules are numbered up to W254")]
    WolframNumber,
    #[error("leave out `.rule` and any folder; --rules DIR adds a folder to look in")]
    FileName,
    #[error("a rule has from 2 to 256 states")]
    States,
    #[error("expected Larger than Life, as in R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45")]
    UnreadableLarger,
    #[error("the range runs from 1 to {}", limits::RULE_RANGE)]
    Range,
    #[error("its counts run from 0 to {0}, and the lower end of a span comes first")]
    Counts(u32),
}

fn letters_of(count: usize) -> String {
    let letters = Vec::from_iter(Shape::with_count(count).filter_map(|shape| shape.letter));
    if letters.is_empty() {
        "it takes none".into()
    } else {
        format!("it takes {}", listed(letters, "or"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    #[error("`{0}` is {1}; `help rule` says what lifesh runs")]
    Unsupported(String, Family),
    #[error("`{0}` is not a rule: {1}")]
    Malformed(String, Flaw),
}

impl RuleError {
    /// The same error, quoting `text` as the rule that caused it.
    pub fn about(self, text: &str) -> Self {
        let text = abridged(text, LONGEST_PHRASE);
        match self {
            Self::Unsupported(_, family) => Self::Unsupported(text, family),
            Self::Malformed(_, flaw) => Self::Malformed(text, flaw),
        }
    }
}

impl From<Flaw> for RuleError {
    fn from(flaw: Flaw) -> Self {
        Self::Malformed(String::new(), flaw)
    }
}

impl From<Family> for RuleError {
    fn from(family: Family) -> Self {
        Self::Unsupported(String::new(), family)
    }
}
