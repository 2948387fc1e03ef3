//! Spaces as Golly writes them after a rule and a colon, such as `T30+5,20`.

use std::fmt;
use std::str::FromStr;

use super::space::{Band, Border, Field, FieldError, Space, Twist};
use crate::base::limits;
use crate::model::geometry::{Axis, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridError {
    #[error("expected P, T, K, C or S and a size, as in T30,20")]
    Unreadable,
    #[error("a side may have up to {} cells", limits::FIELD_SIDE)]
    TooLarge,
    #[error("only a plane (P) or a torus (T) can be infinite one way")]
    Infinite,
    #[error("only a Klein bottle (K) has a `*`, and on just one side")]
    Star,
    #[error(
        "a shift needs a finite torus (T) or the twisted edges of a Klein bottle (K), and only one side can have it"
    )]
    Shift,
    #[error(transparent)]
    Field(#[from] FieldError),
}

/// The width or the height in a suffix, with its `*` and its shift.
#[derive(Clone, Copy, Default)]
struct Side {
    /// 0 means infinite.
    length: u32,
    is_starred: bool,
    shift: i32,
}

impl FromStr for Side {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let text = text.trim();
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let (length, is_starred) = length.strip_suffix('*').map_or((length, false), |l| (l, true));
        let number = |digits: &str| match digits {
            "" => Ok(0),
            _ if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                digits.parse::<i32>().map_err(|_| GridError::TooLarge)
            }
            _ => Err(GridError::Unreadable),
        };
        let sign = if shift.starts_with('-') { -1 } else { 1 };
        let shift = sign * number(shift.get(1..).unwrap_or_default())?;
        let length = number(length)? as u32;
        if length > limits::FIELD_SIDE {
            return Err(GridError::TooLarge);
        }
        Ok(Self { length, is_starred, shift })
    }
}

impl FromStr for Space {
    type Err = GridError;

    fn from_str(suffix: &str) -> Result<Self, GridError> {
        let mut characters = suffix.trim().chars();
        let Some(letter) = characters.next() else { return Ok(Self::Open) };
        let letter = letter.to_ascii_uppercase();
        let (x, y) = characters.as_str().split_once(',').unwrap_or((characters.as_str(), ""));
        let x: Side = x.parse()?;
        let y = if y.trim().is_empty() {
            Side { length: x.length, ..Side::default() }
        } else {
            y.parse()?
        };
        if !"PTKCS".contains(letter) {
            return Err(GridError::Unreadable);
        }
        if usize::from(x.is_starred) + usize::from(y.is_starred) > usize::from(letter == 'K') {
            return Err(GridError::Star);
        }
        let Some(size) = Size::checked(&x.length, &y.length) else { return endless(letter, x, y) };
        // With no star, Golly twists the left and right edges.
        let (along, twisted, plain) = if x.is_starred { (Axis::X, x, y) } else { (Axis::Y, y, x) };
        let border = match (letter, x.shift, y.shift) {
            ('P', 0, 0) => Border::Dead,
            ('T', by, 0) => Border::Twisted(Twist::Shifted(Axis::X, by)),
            ('T', 0, by) => Border::Twisted(Twist::Shifted(Axis::Y, by)),
            ('K', ..) if plain.shift == 0 => {
                let is_shifted = twisted.shift % twisted.length as i32 != 0;
                Border::Twisted(Twist::Klein { along, is_shifted })
            }
            ('C', 0, 0) => Border::Twisted(Twist::Cross),
            ('S', 0, 0) => Border::Twisted(Twist::Sphere),
            _ => return Err(GridError::Shift),
        };
        Ok(Self::Field(Field::new(size, border)?))
    }
}

/// The space for a suffix in which a side is 0, which means infinite.
fn endless(letter: char, x: Side, y: Side) -> Result<Space, GridError> {
    let wraps = match letter {
        _ if x.shift != 0 || y.shift != 0 => return Err(GridError::Shift),
        'P' => false,
        'T' => true,
        _ => return Err(GridError::Infinite),
    };
    Ok(match (x.length, y.length) {
        (0, 0) => Space::Open,
        (0, side) => Space::Band(Band { across: Axis::Y, side, wraps }),
        (side, _) => Space::Band(Band { across: Axis::X, side, wraps }),
    })
}

impl Space {
    /// Golly's canonical form, without the colon. It is empty for the open plane.
    pub fn suffix(self) -> String {
        let [width, height] = self.sides().map(Option::unwrap_or_default);
        let marked = |letter, along, mark: &str| match along {
            Axis::X => format!("{letter}{width}{mark},{height}"),
            Axis::Y => format!("{letter}{width},{height}{mark}"),
        };
        let plain = |letter| marked(letter, Axis::X, "");
        match self {
            Self::Open => String::new(),
            Self::Band(Band { wraps, .. }) => plain(if wraps { 'T' } else { 'P' }),
            Self::Field(Field { border, .. }) => match border {
                Border::Dead => plain('P'),
                Border::Wrap => plain('T'),
                Border::Twisted(Twist::Shifted(along, by)) => {
                    marked('T', along, &format!("{by:+}"))
                }
                Border::Twisted(Twist::Klein { along, is_shifted }) => {
                    marked('K', along, if is_shifted { "*+1" } else { "*" })
                }
                Border::Twisted(Twist::Cross) => plain('C'),
                Border::Twisted(Twist::Sphere) => format!("S{width}"),
            },
        }
    }
}

/// The form shown in the status line.
impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(field) = self.field() {
            write!(f, "{} ", field.size)?;
        }
        f.write_str(self.border_name())?;
        if self.is_unusual() { write!(f, " {}", self.suffix()) } else { Ok(()) }
    }
}
