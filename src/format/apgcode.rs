//! apgcodes such as `xq4_153`: a kind and a number, then the cells in extended Wechsler format.
//!
//! The cells come in bands five rows tall. A digit in base 32 is one column with its lowest bit on
//! top; `w`, `x` and `y` stand for runs of empty columns and `z` starts the next band.

use super::error::{ReadError, ReadErrorKind};
use crate::base::bits::set_bits;
use crate::base::control::Control;
use crate::model::cell::Colour;
use crate::model::pattern::{Builder, Pattern};

const BAND: i64 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// Whether `text` is meant as an apgcode, valid or not.
pub fn is_apgcode(text: &str) -> bool {
    let Some((prefix, _)) = text.split_once('_') else { return false };
    let (kind, number) = prefix.split_at_checked(2).unwrap_or_default();
    let numbered = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    let kind = kind.to_ascii_lowercase();
    !text.contains(['.', '/'])
        && if numbered {
            ["xs", "xp", "xq", "yl"].contains(&kind.as_str())
        } else {
            ["ov", "zz"].contains(&prefix)
        }
}

/// The code and the rule of `xq4_153` or `xq4_153/b3s23`, if `text` is meant as either.
pub fn split(text: &str) -> Option<(&str, Option<&str>)> {
    let (code, rule) = text.split_once('/').map_or((text, None), |(code, rule)| (code, Some(rule)));
    // If the text after the slash does not start like a rule, this is a file path.
    let is_rule = |rule: &str| rule.starts_with(['b', 'B', 'W', 'M']) && !rule.contains('.');
    (is_apgcode(code) && rule.is_none_or(is_rule)).then_some((code, rule))
}

/// The behaviour that a code's prefix claims for its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub period: u64,
    pub moves: bool,
}

/// `None` if this kind of code has no cells, or its period does not fit a `u64`.
pub fn claim(code: &str) -> Option<Claim> {
    let (kind, number) = code.split_once('_')?.0.split_at_checked(2)?;
    match kind.to_ascii_lowercase().as_str() {
        "xs" => Some(Claim { period: 1, moves: false }),
        "xp" => Some(Claim { period: number.parse().ok()?, moves: false }),
        "xq" => Some(Claim { period: number.parse().ok()?, moves: true }),
        _ => None,
    }
}

pub fn decode(code: &str, control: &Control) -> Result<Pattern, ReadError> {
    let code = code.to_ascii_lowercase();
    let Some((prefix, cells)) = code.split_once('_').filter(|_| code.starts_with('x')) else {
        return Err(
            ReadErrorKind::Expected("an xs, xp or xq code; this kind holds no cells").into()
        );
    };
    let mut builder = Builder::new(control);
    let mut x = 0;
    let mut y = 0;
    let mut after_y = false;
    for (column, found) in (prefix.len() as u64 + 2..).zip(cells.chars()) {
        let refuse =
            || ReadErrorKind::Character { found, expected: "a digit or a letter" }.at((1, column));
        let value = found.to_digit(36).ok_or_else(refuse)?;
        match found {
            _ if std::mem::take(&mut after_y) => x += 4 + i64::from(value),
            'w' => x += 2,
            'x' => x += 3,
            'y' => after_y = true,
            'z' => (x, y) = (0, y + BAND),
            _ => {
                set_bits(value.into())
                    .try_for_each(|row| builder.add_word(x, y + row as i64, 1, Colour::Black))?;
                x += 1;
            }
        }
    }
    if after_y || cells.is_empty() {
        return Err(ReadErrorKind::Expected("more of the code").at((1, code.len() as u64 + 1)));
    }
    let pattern = builder.finish()?;
    if prefix.strip_prefix("xs").is_some_and(|count| count.parse() != Ok(pattern.population())) {
        return Err(
            ReadErrorKind::Expected("the number after `xs` to be the number of cells").at((1, 3))
        );
    }
    Ok(pattern)
}

/// Encodes the part after the `_`. The cells' bounding box must start at (0, 0).
pub fn encode(cells: impl Iterator<Item = (i64, i64)>) -> String {
    let mut bits: Vec<_> = cells.map(|(x, y)| (y / BAND, x, 1 << (y % BAND))).collect();
    bits.sort_unstable();
    let mut code = Vec::new();
    let mut band = 0;
    let mut next_x = 0;
    for column in bits.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        while band < column[0].0 {
            code.push(b'z');
            band += 1;
            next_x = 0;
        }
        let mut gap = (column[0].1 - next_x) as usize;
        while gap > 0 {
            // A `y` and a digit stand for four empty columns, and as many more as the digit says.
            let taken = gap.min(4 + DIGITS.len() - 1);
            match taken {
                1..=3 => code.push(b"0wx"[taken - 1]),
                _ => code.extend([b'y', DIGITS[taken - 4]]),
            }
            gap -= taken;
        }
        code.push(DIGITS[column.iter().map(|bit| bit.2).sum::<usize>()]);
        next_x = column[0].1 + 1;
    }
    if code.is_empty() { "0".into() } else { code.into_iter().map(char::from).collect() }
}
