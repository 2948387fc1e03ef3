//! Larger than Life: a cell counts the state 1 cells in a wide area, and ages as in Generations.

use std::fmt;
use std::ops::RangeInclusive;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{anychar, char, one_of, u32 as number};
use nom::combinator::{all_consuming, opt, rest};
use nom::multi::separated_list0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::generations::highest_of;
use super::{Family, Flaw, RuleError};
use crate::base::limits;
use crate::model::cell::State;
use crate::model::geometry::Orientation;

/// Ranges of neighbour counts, sorted, and neither overlapping nor adjacent.
pub type Counts = Vec<RangeInclusive<u32>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Larger {
    pub range: u32,
    pub area: Area,
    pub highest: State,
    /// Never includes 0.
    pub birth: Counts,
    pub survival: Counts,
    /// Whether survival counts include the cell itself. If so, both lists hold one range.
    pub counts_itself: bool,
}

/// The cells within range that count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    Moore,
    VonNeumann,
    Circle,
    Hexagon,
    Cross,
    /// The cells of the Moore area that have the other colour on a chessboard.
    Checkerboard,
}

impl Area {
    pub const LETTERS: [(char, Self); 6] = [
        ('M', Self::Moore),
        ('N', Self::VonNeumann),
        ('C', Self::Circle),
        ('H', Self::Hexagon),
        ('+', Self::Cross),
        ('B', Self::Checkerboard),
    ];

    fn letter(self) -> char {
        Self::LETTERS.iter().find(|(_, area)| *area == self).map_or('M', |(letter, _)| *letter)
    }

    pub fn is_symmetric(self, orientation: Orientation) -> bool {
        // The hexagon is skewed along one diagonal, so a single flip changes it.
        self != Self::Hexagon || orientation.flip_x == orientation.flip_y
    }

    /// The columns that the area spans in the row `dy` below the centre.
    pub fn columns(self, range: u32, dy: i64) -> RangeInclusive<i64> {
        let range = i64::from(range);
        let half = match self {
            Self::Moore | Self::Checkerboard => range,
            Self::VonNeumann => range - dy.abs(),
            // The cells whose distance is less than `range + 0.5`.
            Self::Circle => (range * range + range - dy * dy).isqrt(),
            Self::Cross => range * i64::from(dy == 0),
            Self::Hexagon => return (dy - range).max(-range)..=(dy + range).min(range),
        };
        -half..=half
    }

    /// The number of neighbours.
    pub fn size(self, range: u32) -> u32 {
        let rows = -i64::from(range)..=range.into();
        let spanned = rows.map(|dy| self.columns(range, dy).count() as u32).sum::<u32>() - 1;
        if self == Self::Checkerboard { spanned / 2 } else { spanned }
    }
}

/// Uses the older notation, which every version of Golly reads, if it can express the rule, and
/// HROT notation otherwise. Only the older one can count the cell itself.
impl fmt::Display for Larger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { range, area, .. } = self;
        let states = self.highest.index() + 1;
        let letter = area.letter();
        let is_old_area = matches!(area, Area::Moore | Area::VonNeumann | Area::Circle);
        if let ([birth], [survival]) = (&self.birth[..], &self.survival[..])
            && (is_old_area || self.counts_itself)
        {
            let states = if states == 2 { 0 } else { states };
            let middle = u8::from(self.counts_itself);
            return write!(
                f,
                "R{range},C{states},M{middle},S{},B{},N{letter}",
                ends(survival),
                ends(birth)
            );
        }
        let list = |counts: &Counts| {
            let span = |span: &RangeInclusive<u32>| match span.clone().into_inner() {
                (least, most) if least == most => least.to_string(),
                (least, most) => format!("{least}-{most}"),
            };
            Vec::from_iter(counts.iter().map(span)).join(",")
        };
        write!(f, "R{range},C{states},S{},B{}", list(&self.survival), list(&self.birth))?;
        if *area == Area::Moore { Ok(()) } else { write!(f, ",N{letter}") }
    }
}

fn ends(span: &RangeInclusive<u32>) -> String {
    format!("{}..{}", span.start(), span.end())
}

/// A rule as it is written, before anything is checked.
struct Written<'a> {
    range: u32,
    states: u32,
    counts_itself: bool,
    survival: Counts,
    birth: Counts,
    /// The letter of the area, and whatever follows it.
    area: Option<(char, &'a str)>,
}

/// Returns `None` if the text does not look like a Larger than Life rule.
pub fn parse(text: &str) -> Option<Result<Larger, RuleError>> {
    let text = text.to_uppercase().replace(char::is_whitespace, "");
    let is_meant =
        text.strip_prefix('R').unwrap_or(&text).starts_with(|c: char| c.is_ascii_digit());
    (is_meant && text.contains(',')).then(|| {
        let written = all_consuming(alt((lettered, evans))).parse(&text);
        written.map_err(|_| Flaw::UnreadableLarger)?.1.checked()
    })
}

/// `R5,C0,M1,S34..58,B34..45,NM`, or HROT's `R5,C2,S33-57,B34-45`.
fn lettered(input: &str) -> IResult<&str, Written<'_>> {
    let counts = |input| {
        let span = (number, opt(preceded(alt((tag(".."), tag("-"))), number)));
        let span = span.map(|(least, most)| least..=most.unwrap_or(least));
        separated_list0(char(','), span).parse(input)
    };
    let (input, range) = preceded(char('R'), number).parse(input)?;
    let (input, states) = preceded(tag(",C"), number).parse(input)?;
    let (input, middle) = opt(preceded(tag(",M"), one_of("01"))).parse(input)?;
    let (input, survival) = preceded(tag(",S"), counts).parse(input)?;
    let (input, birth) = preceded(tag(",B"), counts).parse(input)?;
    let (input, area) = opt(preceded(tag(",N"), (anychar, rest))).parse(input)?;
    Ok((
        input,
        Written { range, states, counts_itself: middle == Some('1'), survival, birth, area },
    ))
}

/// Kellie Evans's `5,34,45,34,58`: the range, then the bounds for birth and for survival.
fn evans(input: &str) -> IResult<&str, Written<'_>> {
    let span = |input| {
        let ends = (char(','), number, char(','), number);
        ends.map(|(_, least, _, most)| vec![least..=most]).parse(input)
    };
    let (input, (range, birth, survival)) = (number, span, span).parse(input)?;
    Ok((input, Written { range, states: 2, counts_itself: true, survival, birth, area: None }))
}

impl Written<'_> {
    fn checked(self) -> Result<Larger, RuleError> {
        let Self { range, mut counts_itself, .. } = self;
        let (letter, more) = self.area.unwrap_or(('M', ""));
        let known = Area::LETTERS.iter().find(|(known, _)| *known == letter && more.is_empty());
        let area = known.ok_or(Family::OtherArea)?.1;
        if !(1..=limits::RULE_RANGE).contains(&range) {
            return Err(Flaw::Range.into());
        }
        let highest = highest_of(self.states.max(2))?;
        let most = area.size(range) + u32::from(counts_itself);
        let mut birth = merged(self.birth, most)?;
        let mut survival = merged(self.survival, most)?;
        if birth.first().is_some_and(|span| span.contains(&0)) {
            return Err(Family::FillsSpace.into());
        }
        if counts_itself {
            // A live cell that counts itself never counts 0, and Golly refuses a rule that says so.
            survival = within(&survival, 1..=most);
        }
        if counts_itself && (birth.len(), survival.len()) != (1, 1) {
            counts_itself = false;
            birth = within(&birth, 0..=most - 1);
            survival = survival.iter().map(|span| span.start() - 1..=span.end() - 1).collect();
        }
        Ok(Larger { range, area, highest, birth, survival, counts_itself })
    }
}

fn merged(mut spans: Counts, most: u32) -> Result<Counts, Flaw> {
    if spans.iter().any(|span| span.is_empty() || *span.end() > most) {
        return Err(Flaw::Counts(most));
    }
    spans.sort_unstable_by_key(|span| *span.start());
    spans.dedup_by(|later, earlier| {
        let touches = *later.start() <= earlier.end() + 1;
        if touches {
            *earlier = *earlier.start()..=*earlier.end().max(later.end());
        }
        touches
    });
    Ok(spans)
}

/// The counts that are among `allowed`.
fn within(counts: &Counts, allowed: RangeInclusive<u32>) -> Counts {
    let cut = |span: &RangeInclusive<u32>| {
        *span.start().max(allowed.start())..=*span.end().min(allowed.end())
    };
    counts.iter().map(cut).filter(|span| !span.is_empty()).collect()
}
