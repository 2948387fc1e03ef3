//! The space that a world is in.

use std::str::FromStr;

use super::error::{Cause, Error};
use crate::model::geometry::{Axis, Size};
use crate::model::topology::{Band, Border, Field, GridError, Space, Twist};

/// The space that a world's cells are in. A field's top-left cell is (0, 0).
///
/// A grid can also be parsed from the suffix of a Golly rule string, such as `K30*,20`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "a width is in columns and a height in rows")]
pub enum Grid {
    /// No edges at all.
    #[default]
    Plane,
    /// A field with nothing alive beyond its edges.
    Field { width: u32, height: u32 },
    /// A field whose opposite edges join.
    Torus { width: u32, height: u32 },
    /// A torus whose two edges that run `along` an axis are joined with an offset of `by` cells.
    ShiftedTorus { width: u32, height: u32, along: Axis, by: i32 },
    /// A torus whose edges that run `along` an axis join in reverse, perhaps shifted by one cell.
    KleinBottle { width: u32, height: u32, along: Axis, is_shifted: bool },
    /// Both pairs of edges join in reverse.
    CrossSurface { width: u32, height: u32 },
    /// A square whose top joins its left, and whose bottom joins its right.
    Sphere { side: u32 },
    /// Infinite on one axis and `side` cells wide on the `across` axis, with a dead border.
    Strip { across: Axis, side: u32 },
    /// A strip whose two edges join.
    Tube { across: Axis, side: u32 },
}

impl Grid {
    pub(super) fn of(space: Space) -> Self {
        match space {
            Space::Open => Self::Plane,
            Space::Band(Band { across, side, wraps: false }) => Self::Strip { across, side },
            Space::Band(Band { across, side, wraps: true }) => Self::Tube { across, side },
            Space::Field(Field { size: Size { width, height }, border }) => match border {
                Border::Dead => Self::Field { width, height },
                Border::Wrap => Self::Torus { width, height },
                Border::Twisted(Twist::Shifted(along, by)) => {
                    Self::ShiftedTorus { width, height, along, by }
                }
                Border::Twisted(Twist::Klein { along, is_shifted }) => {
                    Self::KleinBottle { width, height, along, is_shifted }
                }
                Border::Twisted(Twist::Cross) => Self::CrossSurface { width, height },
                Border::Twisted(Twist::Sphere) => Self::Sphere { side: width },
            },
        }
    }

    pub(super) fn space(&self) -> Result<Space, Error> {
        let size = |width: u32, height: u32| {
            Size::checked(&width, &height).ok_or(Error::new(Cause::FieldSize))
        };
        let field = |width, height, border| {
            let field = Field::new(size(width, height)?, border);
            field
                .map(Space::Field)
                .map_err(|error| Error::new(Cause::Grid(GridError::Field(error))))
        };
        let twisted = |width, height, twist| field(width, height, Border::Twisted(twist));
        let band =
            |across, side, wraps| size(side, 1).map(|_| Space::Band(Band { across, side, wraps }));
        match *self {
            Self::Plane => Ok(Space::Open),
            Self::Field { width, height } => field(width, height, Border::Dead),
            Self::Torus { width, height } => field(width, height, Border::Wrap),
            Self::ShiftedTorus { width, height, along, by } => {
                twisted(width, height, Twist::Shifted(along, by))
            }
            Self::KleinBottle { width, height, along, is_shifted } => {
                twisted(width, height, Twist::Klein { along, is_shifted })
            }
            Self::CrossSurface { width, height } => twisted(width, height, Twist::Cross),
            Self::Sphere { side } => twisted(side, side, Twist::Sphere),
            Self::Strip { across, side } => band(across, side, false),
            Self::Tube { across, side } => band(across, side, true),
        }
    }
}

impl FromStr for Grid {
    type Err = Error;

    fn from_str(suffix: &str) -> Result<Self, Error> {
        suffix.parse().map(Self::of).map_err(|error| Error::new(Cause::Grid(error)))
    }
}
