//! Axes with marks at round numbers, for charts in pictures and on the terminal.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::base::words::brief;

/// The most steps between the marks of an axis.
pub const MOST_STEPS: i32 = 8;

/// A range of numbers, laid along a range of pixels.
pub struct Axis {
    pub least: BigUint,
    pub span: BigUint,
    pub first_pixel: i32,
    pub last_pixel: i32,
}

impl Axis {
    pub fn pixel(&self, value: &BigUint) -> i32 {
        let length = self.last_pixel - self.first_pixel;
        let halves = (value - &self.least) * length.unsigned_abs() * 2u8 / &self.span;
        self.first_pixel + length.signum() * (halves.to_i32().unwrap_or(0) + 1) / 2
    }
}

/// The multiples of `step` from `least` to `span` beyond it.
pub fn marks(least: &BigUint, span: &BigUint, step: &BigUint) -> Vec<BigUint> {
    let most = least + span;
    let first = least.next_multiple_of(step);
    let multiples = std::iter::successors(Some(first), |mark| Some(mark + step));
    multiples.take_while(|mark| *mark <= most).collect()
}

/// The most round generation numbers whose labels fit in a line `characters` wide.
pub fn generation_marks(first: &BigUint, span: &BigUint, characters: usize) -> Vec<BigUint> {
    let mut choices =
        (2..=MOST_STEPS).rev().map(|steps| marks(first, span, &round_step(span, steps)));
    let fits = |marks: &Vec<BigUint>| (marks.len() + 1) * (widest(marks) + 3) <= characters;
    choices.find(fits).unwrap_or_else(|| vec![first.clone()])
}

/// The least of 1, 2, 5, 10, 20 and so on that covers `span` in at most `steps` steps.
pub fn round_step(span: &BigUint, steps: i32) -> BigUint {
    let mut power = BigUint::from(1u8);
    loop {
        let candidates = [1u8, 2, 5].map(|digit| &power * digit);
        match candidates.into_iter().find(|step| step * steps.unsigned_abs() >= *span) {
            Some(step) => return step,
            None => power *= 10u8,
        }
    }
}

/// The label of an axis mark. A long round number is written as `2.5e29`.
pub fn label(number: &BigUint) -> String {
    const LONG: usize = 9;
    let digits = number.to_string();
    let significant = digits.trim_end_matches('0');
    if digits.len() <= LONG || significant.len() > LONG {
        return brief(number);
    }
    let (first, rest) = significant.split_at(1);
    let point = if rest.is_empty() { "" } else { "." };
    format!("{first}{point}{rest}e{}", digits.len() - 1)
}

/// The length of the longest label, in characters.
pub fn widest(marks: &[BigUint]) -> usize {
    marks.iter().map(|mark| label(mark).len()).max().unwrap_or(0)
}
