//! Two-state rules as text: writes the canonical spelling, and parses all the accepted ones.

use std::fmt;

use super::hensel::{self, Shape};
use super::table::{Reach, Table};
use super::{Family, Flaw, Form, RuleError, TwoState, map};

const LETTERS: &str = "aceijknqrtwyz";

/// Golly's canonical form.
impl fmt::Display for TwoState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.spelling() {
            Spelling::Sides { birth, survival, suffix } => {
                write!(f, "B{birth}/S{survival}{suffix}")
            }
            Spelling::Whole(whole) => f.write_str(&whole),
        }
    }
}

pub(super) enum Spelling {
    Sides { birth: String, survival: String, suffix: &'static str },
    Whole(String),
}

impl TwoState {
    pub(super) fn spelling(&self) -> Spelling {
        let digits = |side: u16| -> String {
            ('0'..='8').zip(0..).filter(|(_, n)| side >> n & 1 == 1).map(|(d, _)| d).collect()
        };
        let [birth, survival] = match self.form() {
            Form::LifeLike(counts) => [counts.birth, counts.survival].map(digits),
            Form::Counted(reach) => self.table.counts(reach).unwrap_or_default().map(digits),
            Form::Isotropic => [false, true].map(|side| hensel::side(&self.table, side)),
            Form::Map(reach) => {
                return Spelling::Whole(format!("MAP{}", map::encode(&self.table, reach)));
            }
            Form::Wolfram(number) => return Spelling::Whole(format!("W{number}")),
        };
        let suffix = match self.reach() {
            Reach::Hexagonal => "H",
            Reach::VonNeumann => "V",
            Reach::Moore | Reach::Above => "",
        };
        Spelling::Sides { birth, survival, suffix }
    }
}

pub fn parse(spelling: &str) -> Result<TwoState, RuleError> {
    if let Some((_, code)) =
        spelling.split_at_checked(3).filter(|(m, _)| m.eq_ignore_ascii_case("map"))
    {
        let reach = map::reach_of(code).map_err(Flaw::MapLength)?;
        let table = map::decode(code, reach).ok_or(Flaw::MapCharacter)?;
        return Ok(TwoState { table, form: Form::Map(reach) });
    }
    // A space between digits more likely means a rule followed by something else, so reject it.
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
            Ok(TwoState::wolfram(number))
        };
    }
    match (by_sides(&text), family(&text)) {
        (Err(Flaw::Unreadable), Some(family)) => Err(family.into()),
        (rule, _) => Ok(rule?),
    }
}

/// Reads a lower-case spelling that has births and survivals. Unlabelled sides put survival first.
fn by_sides(text: &str) -> Result<TwoState, Flaw> {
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
    Ok(TwoState::of_table(table, reach))
}

/// A neighbour count and its Hensel letters, such as `2-ak`.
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

/// The neighbourhoods in which the birth terms, or the survival terms, make the cell alive.
fn side(terms: &[Term<'_>], is_survival: bool, reach: Reach) -> Result<Table, Flaw> {
    let mut table = Table::EMPTY;
    let mut kinds = [None; 9];
    let mut whole_counts = [0; 2];
    for &Term { count, is_negated, letters } in terms {
        if reach != Reach::Moore && (count > reach.size() || is_negated || !letters.is_empty()) {
            return Err(Flaw::BeyondReach(reach.size()));
        }
        // Reject `2-a2c` and `22a`: Golly reads them in a way that nobody would guess.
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
    let made_of = |text: &str, letters: &str| {
        text.chars().all(|c| c.is_ascii_digit() || "bs/_-".contains(c) || letters.contains(c))
    };
    let has_digit = text.contains(char::is_numeric);
    let hexagonal = text.strip_suffix('h').filter(|counts| counts.contains(['o', 'm', 'p']));
    Some(if has_digit && hexagonal.is_some_and(|counts| made_of(counts, "omp")) {
        Family::HexagonalLetters
    } else if made_of(text, "") || has_digit && made_of(text, LETTERS) {
        return None;
    } else if text.starts_with(char::is_alphabetic) && !text.contains('/') {
        Family::Table
    } else {
        return None;
    })
}
