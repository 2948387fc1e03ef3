//! Rules as text: the one spelling that is written, and the many that are read.

use std::fmt;
use std::str::FromStr;

use super::hensel::{self, Shape};
use super::table::{Reach, Table};
use super::{Form, Rule, map, names};
use crate::base::words::{LONGEST_PHRASE, abridged, listed};

const LETTERS: &str = "aceijknqrtwyz";

/// Golly's canonical form.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |side: u16| -> String {
            ('0'..='8').zip(0..).filter(|(_, n)| side >> n & 1 == 1).map(|(d, _)| d).collect()
        };
        let [birth, survival] = match self.form() {
            Form::LifeLike(counts) => [counts.birth, counts.survival].map(digits),
            Form::Counted(reach) => self.table.counts(reach).unwrap_or_default().map(digits),
            Form::Isotropic => [false, true].map(|side| hensel::side(&self.table, side)),
            Form::Map(reach) => return write!(f, "MAP{}", map::encode(&self.table, reach)),
            Form::Wolfram(number) => return write!(f, "W{number}"),
        };
        let suffix = match self.reach() {
            Reach::Hexagonal => "H",
            Reach::VonNeumann => "V",
            Reach::Moore | Reach::Above => "",
        };
        write!(f, "B{birth}/S{survival}{suffix}")
    }
}

/// The kinds of rule that are recognised only to be refused by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Family {
    #[error("a non-totalistic hexagonal rule, which can be given as a MAP")]
    HexagonalLetters,
    #[error("a Generations rule")]
    Generations,
    #[error("a Larger than Life rule")]
    LargerThanLife,
    #[error("an odd Wolfram rule, which fills empty space")]
    OddWolfram,
    #[error("an MCell game other than Life")]
    MCellGame,
    #[error("an unknown name, or that of a rule table")]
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
    #[error("`{0}` is {1}; lifesh runs two-state rules, such as B36/S23 or B2-a/S12")]
    Unsupported(String, Family),
    #[error("`{0}` is not a rule: {1}")]
    Malformed(String, Flaw),
}

impl RuleError {
    /// The same error, about the text that the rule was a part of.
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

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(spelling: &str) -> Result<Self, RuleError> {
        let (base, _) = names::split_marks(spelling.trim());
        parse(names::spelling_of(base).unwrap_or(base)).map_err(|error| error.about(spelling))
    }
}

fn parse(spelling: &str) -> Result<Rule, RuleError> {
    if let Some((_, code)) =
        spelling.split_at_checked(3).filter(|(m, _)| m.eq_ignore_ascii_case("map"))
    {
        let reach = map::reach_of(code).map_err(Flaw::MapLength)?;
        let table = map::decode(code, reach).ok_or(Flaw::MapCharacter)?;
        return Ok(Rule { table, form: Form::Map(reach) });
    }
    // Counts with a gap in them are more likely a rule and something else.
    let words: Vec<&str> = spelling.split_whitespace().collect();
    let is_gap = |pair: &[&str]| {
        pair[0].ends_with(char::is_numeric) && pair[1].starts_with(char::is_numeric)
    };
    if words.windows(2).any(is_gap) {
        return Err(Flaw::Unreadable.into());
    }
    let text = words.concat().to_lowercase();
    let is_number =
        |text: &&str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if let Some(number) = text.strip_prefix('w').filter(is_number) {
        let number: u8 = number.parse().map_err(|_| Flaw::WolframNumber)?;
        return if number % 2 == 1 {
            Err(Family::OddWolfram.into())
        } else {
            Ok(Rule::wolfram(number))
        };
    }
    match (by_sides(&text), family(&text)) {
        (Err(Flaw::Unreadable), Some(family)) => Err(family.into()),
        (rule, _) => Ok(rule?),
    }
}

/// Reads a lower-case spelling that has births and survivals. Unlabelled sides put survival first.
fn by_sides(text: &str) -> Result<Rule, Flaw> {
    let (text, reach) = match (text.strip_suffix('h'), text.strip_suffix('v')) {
        (Some(text), _) => (text, Reach::Hexagonal),
        (_, Some(text)) => (text, Reach::VonNeumann),
        _ => (text, Reach::Moore),
    };
    let sides = text.split_once(['/', '_']).or_else(|| {
        let labelled = text.starts_with(['b', 's']);
        let second = text.get(1..)?.find(['b', 's']).map(|at| at + 1);
        second.or(labelled.then_some(text.len())).map(|at| text.split_at(at))
    });
    let (first, second) = sides.ok_or(Flaw::Unreadable)?;
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let birth = terms(birth.strip_prefix('b').unwrap_or(birth))?;
    let survival = terms(survival.strip_prefix('s').unwrap_or(survival))?;
    let table = side(&birth, false, reach)? | side(&survival, true, reach)?;
    Ok(Rule::of_table(table, reach))
}

/// A count, and what follows it.
struct Term<'a> {
    count: usize,
    is_negated: bool,
    letters: &'a str,
}

fn terms(mut side: &str) -> Result<Vec<Term<'_>>, Flaw> {
    let mut terms = Vec::new();
    while let Some(digit) = side.chars().next() {
        let count = digit.to_digit(9).ok_or(Flaw::Unreadable)? as usize;
        let negated = side[1..].strip_prefix('-');
        let letters = negated.unwrap_or(&side[1..]);
        side = letters.trim_start_matches(|c| LETTERS.contains(c));
        let letters = &letters[..letters.len() - side.len()];
        terms.push(Term { count, is_negated: negated.is_some(), letters });
    }
    Ok(terms)
}

/// The neighbourhoods in which one side of a rule has the cell live.
fn side(terms: &[Term<'_>], is_survival: bool, reach: Reach) -> Result<Table, Flaw> {
    let mut table = Table::EMPTY;
    let mut kinds = [None; 9];
    let mut whole_counts = [0; 2];
    for &Term { count, is_negated, letters } in terms {
        if reach != Reach::Moore && (count > reach.size() || is_negated || !letters.is_empty()) {
            return Err(Flaw::BeyondReach(reach.size()));
        }
        // Golly has its own way with `2-a2c` or `22a`, which nobody would guess.
        let kind = (is_negated, letters.is_empty());
        if kinds[count].replace(kind).is_some_and(|earlier| earlier != kind || is_negated) {
            return Err(Flaw::Repeated(count));
        }
        if letters.is_empty() {
            whole_counts[usize::from(is_survival)] |= 1 << count;
            continue;
        }
        let shapes = Shape::with_count(count);
        let is_known = |&letter: &char| shapes.clone().any(|shape| shape.letter == Some(letter));
        if let Some(letter) = letters.chars().find(|letter| !is_known(letter)) {
            return Err(Flaw::Letter { count, letter });
        }
        let is_named = |shape: &&Shape| shape.letter.is_some_and(|letter| letters.contains(letter));
        for shape in shapes.filter(|shape| is_named(shape) != is_negated) {
            table = table | shape.members[usize::from(is_survival)];
        }
    }
    Ok(table | Table::of_counts(whole_counts[0], whole_counts[1], reach))
}

fn family(text: &str) -> Option<Family> {
    let digit_follows = |letter| {
        text.strip_prefix(letter).is_some_and(|rest: &str| rest.starts_with(char::is_numeric))
    };
    let made_of = |text: &str, letters: &str| {
        text.chars().all(|c| c.is_ascii_digit() || "bs/_-".contains(c) || letters.contains(c))
    };
    let has_digit = text.contains(char::is_numeric);
    let hexagonal = text.strip_suffix('h').filter(|counts| counts.contains(['o', 'm', 'p']));
    Some(if text.contains(',') && (digit_follows('r') || text.starts_with(char::is_numeric)) {
        Family::LargerThanLife
    } else if has_digit && text.matches('/').count() == 2 {
        Family::Generations
    } else if has_digit && hexagonal.is_some_and(|counts| made_of(counts, "omp")) {
        Family::HexagonalLetters
    } else if made_of(text, "") || has_digit && made_of(text, LETTERS) {
        return None;
    } else if text.starts_with(char::is_alphabetic) && !text.contains('/') {
        Family::Table
    } else {
        return None;
    })
}
