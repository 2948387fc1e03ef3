//! Which cell a pair of coordinates stands for, once the edges of the space are allowed for.

use super::geometry::{Border, Space, Spot};

/// How far a space reaches along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Unbounded,
    /// So many cells from 0, with nothing beyond them.
    Bounded(u32),
    /// So many cells from 0, and the first follows the last.
    Wrapped(u32),
}

impl Extent {
    /// The column or row that `position` stands for, if there is one.
    #[inline]
    pub fn locate(self, position: i64) -> Option<i64> {
        match self {
            Self::Unbounded => Some(position),
            Self::Bounded(side) => (0..side.into()).contains(&position).then_some(position),
            Self::Wrapped(side) => Some(position.rem_euclid(side.into())),
        }
    }

    /// The shortest move that ends where `distance` does.
    pub fn shortest(self, distance: i64) -> i64 {
        match self {
            Self::Unbounded | Self::Bounded(_) => distance,
            Self::Wrapped(side) => {
                let side = i64::from(side);
                (distance + side / 2).rem_euclid(side) - side / 2
            }
        }
    }
}

/// The extent of a space along each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topology {
    pub x: Extent,
    pub y: Extent,
}

impl Topology {
    /// The cell that `spot` stands for, if the space has one.
    #[inline]
    pub fn locate(self, (x, y): Spot) -> Option<Spot> {
        Some((self.x.locate(x)?, self.y.locate(y)?))
    }

    /// The shortest way from one cell to another.
    pub fn offset(self, from: Spot, to: Spot) -> Spot {
        (self.x.shortest(to.0 - from.0), self.y.shortest(to.1 - from.1))
    }
}

impl Space {
    pub fn topology(self) -> Topology {
        let Self::Field(field) = self else {
            return Topology { x: Extent::Unbounded, y: Extent::Unbounded };
        };
        let extent = match field.border {
            Border::Dead => Extent::Bounded,
            Border::Wrap => Extent::Wrapped,
        };
        Topology { x: extent(field.size.width), y: extent(field.size.height) }
    }
}
