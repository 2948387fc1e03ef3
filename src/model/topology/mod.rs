//! The space that a world lives in, and what happens at its edges.
//!
//! Every space can be unfolded to cover the plane, with copies of it that are moved, turned or
//! flipped. A seam is where two edges join. Code that moves between cells asks [`Topology::locate`]
//! which cell a point of that plane stands for, and works in any space. Other code matches on
//! [`Space`], [`Border`] or [`Extent`], so the compiler lists every place that a new grid affects.

mod patches;
mod space;
mod suffix;
#[cfg(test)]
mod tests;

use num_bigint::BigInt;

pub use self::patches::{Patch, Piece, pieces};
pub use self::space::{Band, Border, Field, FieldError, Space, Twist};
pub use self::suffix::GridError;
use super::geometry::{Axis, Orientation, Point, Rect, Spot};

impl Space {
    pub fn topology(self) -> Topology {
        let wraps = match self {
            Self::Open | Self::Field(Field { border: Border::Dead, .. }) => false,
            Self::Field(Field { border: Border::Wrap | Border::Twisted(_), .. }) => true,
            Self::Band(band) => band.wraps,
        };
        let extent = if wraps { Extent::Wrapped } else { Extent::Bounded };
        let [x, y] = self.sides().map(|side| side.map_or(Extent::Unbounded, extent));
        Topology { x, y, twist: self.twist() }
    }

    /// `area`, changed to span the whole space along each axis on which the space is finite.
    pub fn spanned(self, mut area: Rect) -> Rect {
        let [width, height] = self.sides();
        if let Some(width) = width {
            area.corner.x = BigInt::ZERO;
            area.width = width.into();
        }
        if let Some(height) = height {
            area.corner.y = BigInt::ZERO;
            area.height = height.into();
        }
        area
    }

    pub fn encloses(self, area: &Rect) -> bool {
        self.spanned(area.clone()).encloses(area)
    }

    /// The displacement `by`, set to zero along each axis on which the space is finite.
    pub fn endless_part(self, by: &Point) -> Point {
        self.spanned(Rect::new(by.clone(), 1, 1)).corner
    }
}

/// How far a space reaches along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Unbounded,
    /// This many cells from 0, with nothing beyond them.
    Bounded(u32),
    /// This many cells from 0, with a seam at each end.
    Wrapped(u32),
}

impl Extent {
    #[inline]
    fn locate(self, position: i64) -> Option<i64> {
        match self {
            Self::Unbounded => Some(position),
            Self::Bounded(side) | Self::Wrapped(side) if (0..side.into()).contains(&position) => {
                Some(position)
            }
            Self::Bounded(_) => None,
            Self::Wrapped(side) => Some(position.rem_euclid(side.into())),
        }
    }

    /// The number of cells, if it is finite.
    pub fn side(self) -> Option<i64> {
        match self {
            Self::Unbounded => None,
            Self::Bounded(side) | Self::Wrapped(side) => Some(side.into()),
        }
    }

    /// The distance from one seam to the next, if there are any.
    pub fn circumference(self) -> Option<i64> {
        match self {
            Self::Unbounded | Self::Bounded(_) => None,
            Self::Wrapped(side) => Some(side.into()),
        }
    }

    /// The shortest move that ends where `distance` does.
    fn shortest(self, distance: i64) -> i64 {
        let nearest = |side: i64| (distance + side / 2).rem_euclid(side) - side / 2;
        self.circumference().map_or(distance, nearest)
    }
}

/// The extent of a space along each axis, and what its seams do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topology {
    pub x: Extent,
    pub y: Extent,
    pub twist: Option<Twist>,
}

impl Topology {
    /// The cell that `spot` stands for, if the space has one.
    #[inline]
    pub fn locate(self, spot: Spot) -> Option<Spot> {
        self.unfold(spot).map(|(cell, _)| cell)
    }

    /// Like [`Self::locate`], but also returns how directions at `spot` are turned in the space.
    #[inline]
    pub fn unfold(self, spot @ (x, y): Spot) -> Option<(Spot, Orientation)> {
        let cell = (self.x.locate(x)?, self.y.locate(y)?);
        Some(match self.twist {
            Some(twist) if cell != spot => self.unfold_twisted(spot, cell, twist),
            _ => (cell, Orientation::default()),
        })
    }

    /// `(x, y)` is the cell that `spot` would be on a plain torus.
    fn unfold_twisted(self, spot: Spot, (x, y): Spot, twist: Twist) -> (Spot, Orientation) {
        let [width, height] = [self.x, self.y].map(|extent| extent.side().unwrap_or(1));
        // How many seams are crossed on the way to `spot`, horizontally and vertically.
        let across = spot.0.div_euclid(width);
        let down = spot.1.div_euclid(height);
        let flips = |flip_x, flip_y| Orientation { swap_axes: false, flip_x, flip_y };
        let (turn, (dx, dy)) = match twist {
            Twist::Shifted(Axis::X, by) => (flips(false, false), (down % width * i64::from(by), 0)),
            Twist::Shifted(Axis::Y, by) => {
                (flips(false, false), (0, across % height * i64::from(by)))
            }
            Twist::Klein { along: Axis::X, is_shifted } => {
                (flips(down % 2 != 0, false), (-i64::from(is_shifted && down % 2 != 0), 0))
            }
            Twist::Klein { along: Axis::Y, is_shifted } => {
                (flips(false, across % 2 != 0), (0, -i64::from(is_shifted && across % 2 != 0)))
            }
            Twist::Cross => (flips(down % 2 != 0, across % 2 != 0), (0, 0)),
            Twist::Sphere => {
                let turn = flips(down % 2 != 0, across % 2 != 0);
                (Orientation { swap_axes: turn.flip_x != turn.flip_y, ..turn }, (0, 0))
            }
        };
        let (x, y) = turn.apply((x, y));
        (((x + dx).rem_euclid(width), (y + dy).rem_euclid(height)), turn)
    }

    /// Whether a cell can leave by one edge and come back by another.
    pub fn has_seams(self) -> bool {
        self.x.circumference().is_some() || self.y.circumference().is_some()
    }

    /// Whether the space wraps without a twist, so that a pattern behaves the same across a seam.
    pub fn is_round(self) -> bool {
        self.has_seams() && self.twist.is_none()
    }

    /// Whether an object that keeps moving in this direction reaches a dead or twisted edge.
    pub fn obstructs(self, (dx, dy): Spot) -> bool {
        let obstructs = |extent, way: i64| match extent {
            Extent::Bounded(_) => way != 0,
            Extent::Wrapped(_) => way != 0 && self.twist.is_some(),
            Extent::Unbounded => false,
        };
        obstructs(self.x, dx) || obstructs(self.y, dy)
    }

    /// The shortest displacement from one cell to another, in a space with no twist.
    pub fn offset(self, from: Spot, to: Spot) -> Spot {
        (self.x.shortest(to.0 - from.0), self.y.shortest(to.1 - from.1))
    }

    /// Cuts an area of the unfolded plane into patches, at every seam and at every boundary between
    /// the space's `SIDE` by `SIDE` blocks. Anything beyond a dead edge is left out.
    #[inline]
    pub fn each_patch<const SIDE: usize>(
        self,
        first: Spot,
        last: Spot,
        mut visit: impl FnMut(Patch),
    ) {
        let clip = |extent, from: i64, to: i64| match extent {
            Extent::Bounded(side) => (from.max(0), to.min(i64::from(side) - 1)),
            Extent::Unbounded | Extent::Wrapped(_) => (from, to),
        };
        let (left, right) = clip(self.x, first.0, last.0);
        let (top, bottom) = clip(self.y, first.1, last.1);
        self.cut::<SIDE>((left, top), (right, bottom), &mut visit);
    }

    /// Takes a patch from the top left, recurses on the area to its right, then moves down.
    fn cut<const SIDE: usize>(self, first: Spot, last: Spot, visit: &mut impl FnMut(Patch)) {
        let mut top = first.1;
        while top <= last.1
            && first.0 <= last.0
            && let Some((cell, turn)) = self.unfold((first.0, top))
        {
            let sides = [self.x.side(), self.y.side()];
            let patch = Patch::largest::<SIDE>((first.0, top), last, cell, turn, sides);
            visit(patch);
            let bottom = top + patch.height as i64 - 1;
            self.cut::<SIDE>((first.0 + patch.width as i64, top), (last.0, bottom), visit);
            top = bottom + 1;
        }
    }
}
