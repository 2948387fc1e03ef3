//! The kinds of space.

use crate::model::geometry::{Axis, Orientation, Size};

/// What lies past the edges of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    Dead,
    /// Opposite edges join.
    Wrap,
    Twisted(Twist),
}

/// A way for the edges of a field to join, other than the plain one. The axis is the one that the
/// edges in question run along: `X` for the top and the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twist {
    /// A cell that crosses the bottom or right edge is shifted along it by this many cells.
    Shifted(Axis, i32),
    /// One pair of edges is reversed, and then perhaps shifted by one cell.
    Klein { along: Axis, is_shifted: bool },
    /// Both pairs are reversed.
    Cross,
    /// The top joins the left, and the bottom the right.
    Sphere,
}

impl Twist {
    /// The ways in which cells are turned as they cross the edges.
    pub fn turns(self) -> &'static [Orientation] {
        match self {
            Self::Shifted(..) => &[],
            Self::Klein { along: Axis::X, .. } => &[Orientation::FLIP_X],
            Self::Klein { along: Axis::Y, .. } => &[Orientation::FLIP_Y],
            Self::Cross => &[Orientation::FLIP_X, Orientation::FLIP_Y],
            Self::Sphere => &[Orientation::CLOCKWISE],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub size: Size,
    pub border: Border,
}

/// A size and a border that cannot go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FieldError {
    #[error("a sphere must be square, and {0} is not")]
    NotSquare(Size),
    #[error("a Klein bottle can have a shift only if its twisted edges have an even length")]
    OddShift,
}

impl Field {
    /// Makes a field. A shift is reduced modulo the length of its edge.
    pub fn new(size: Size, border: Border) -> Result<Self, FieldError> {
        let border = match border {
            Border::Twisted(Twist::Sphere) if size.width != size.height => {
                return Err(FieldError::NotSquare(size));
            }
            Border::Twisted(Twist::Klein { along, is_shifted: true })
                if size.along(along) % 2 == 1 =>
            {
                return Err(FieldError::OddShift);
            }
            Border::Twisted(Twist::Shifted(along, by)) => match by % size.along(along) as i32 {
                0 => Border::Wrap,
                by => Border::Twisted(Twist::Shifted(along, by)),
            },
            Border::Dead | Border::Wrap | Border::Twisted(_) => border,
        };
        Ok(Self { size, border })
    }

    /// The smallest valid field with this border that is at least as large as `room`.
    pub fn least(room: Size, border: Border) -> Self {
        let Size { width, height } = room;
        let size = match Self::new(room, border) {
            Ok(field) => return field,
            Err(FieldError::NotSquare(_)) => {
                Size { width: width.max(height), height: width.max(height) }
            }
            Err(FieldError::OddShift) => {
                Size { width: width.next_multiple_of(2), height: height.next_multiple_of(2) }
            }
        };
        Self { size, border }
    }
}

/// A space that is infinite along one axis: a tube if its two edges join, otherwise a strip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band {
    /// The axis on which there are only `side` cells, from 0.
    pub across: Axis,
    pub side: u32,
    pub wraps: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Field(Field),
    Band(Band),
    Open,
}

impl Space {
    pub fn dead(size: Size) -> Self {
        Self::Field(Field { size, border: Border::Dead })
    }

    /// The smallest space of this kind that is at least as large as both this one and `room`.
    pub fn grown_to(self, room: Size) -> Self {
        match self {
            Self::Open => Self::Open,
            Self::Band(band) => {
                Self::Band(Band { side: band.side.max(room.along(band.across)), ..band })
            }
            Self::Field(Field { size, border }) => {
                let width = size.width.max(room.width);
                let height = size.height.max(room.height);
                Self::Field(Field::least(Size { width, height }, border))
            }
        }
    }

    /// The field, or `None` if the space is infinite along either axis.
    pub fn field(self) -> Option<Field> {
        match self {
            Self::Field(field) => Some(field),
            Self::Band(_) | Self::Open => None,
        }
    }

    /// Whether it has no edge at all.
    pub fn is_open(self) -> bool {
        self.sides() == [None, None]
    }

    pub fn twist(self) -> Option<Twist> {
        match self.field()?.border {
            Border::Twisted(twist) => Some(twist),
            Border::Dead | Border::Wrap => None,
        }
    }

    /// The number of columns and of rows. Each is `None` if it is infinite.
    pub fn sides(self) -> [Option<u32>; 2] {
        match self {
            Self::Field(Field { size, .. }) => [Some(size.width), Some(size.height)],
            Self::Band(Band { across: Axis::X, side, .. }) => [Some(side), None],
            Self::Band(Band { across: Axis::Y, side, .. }) => [None, Some(side)],
            Self::Open => [None, None],
        }
    }

    pub fn border_name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Band(Band { wraps: true, .. }) => "tube",
            Self::Band(Band { wraps: false, .. }) => "strip",
            Self::Field(Field { border, .. }) => match border {
                Border::Dead => "dead",
                Border::Wrap => "wrap",
                Border::Twisted(Twist::Shifted(..)) => "shifted",
                Border::Twisted(Twist::Klein { .. }) => "klein",
                Border::Twisted(Twist::Cross) => "cross",
                Border::Twisted(Twist::Sphere) => "sphere",
            },
        }
    }

    /// Whether the space is a band or a twisted field, which takes more words to describe.
    pub fn is_unusual(self) -> bool {
        matches!(self, Self::Band(_)) || self.twist().is_some()
    }
}
