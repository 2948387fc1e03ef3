//! Points, rectangles, sizes and turns. `x` grows rightwards and `y` downwards.

use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::base::limits;
use crate::base::words::brief;

/// The `x` and `y` of a cell near the origin, for work that lists cells.
pub type Spot = (i64, i64);

/// One of the two axes of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// From left to right.
    X,
    /// From top to bottom.
    Y,
}

/// The top-left and bottom-right corners of the cells' bounding box.
pub fn corners(cells: impl IntoIterator<Item = Spot>) -> (Spot, Spot) {
    let mut low = (i64::MAX, i64::MAX);
    let mut high = (i64::MIN, i64::MIN);
    for (x, y) in cells {
        low = (low.0.min(x), low.1.min(y));
        high = (high.0.max(x), high.1.max(y));
    }
    (low, high)
}

/// Coordinates are big integers, so that a glider still has a position at generation 2^100.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: BigInt,
    pub y: BigInt,
}

impl Point {
    pub fn new(x: impl Into<BigInt>, y: impl Into<BigInt>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    pub fn small(&self) -> Option<(i64, i64)> {
        Some((self.x.to_i64()?, self.y.to_i64()?))
    }
}

impl std::ops::Sub for &Point {
    type Output = Point;

    fn sub(self, other: Self) -> Point {
        Point { x: &self.x - &other.x, y: &self.y - &other.y }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The top-left cell.
    pub corner: Point,
    pub width: BigInt,
    pub height: BigInt,
}

impl Rect {
    pub fn new(corner: Point, width: impl Into<BigInt>, height: impl Into<BigInt>) -> Self {
        Self { corner, width: width.into(), height: height.into() }
    }

    /// The rectangle whose top-left and bottom-right cells are given.
    pub fn spanning(first: Point, last: &Point) -> Self {
        let extent = last - &first;
        Self::new(first, extent.x + 1, extent.y + 1)
    }

    /// The bottom-right cell.
    pub fn last(&self) -> Point {
        Point::new(&self.corner.x + &self.width - 1, &self.corner.y + &self.height - 1)
    }

    pub fn contains(&self, point: &Point) -> bool {
        let last = self.last();
        (&self.corner.x..=&last.x).contains(&&point.x)
            && (&self.corner.y..=&last.y).contains(&&point.y)
    }

    pub fn encloses(&self, other: &Self) -> bool {
        self.contains(&other.corner) && self.contains(&other.last())
    }

    /// Whether the two have a cell in common.
    pub fn overlaps(&self, other: &Self) -> bool {
        let meet = |a: &BigInt, a_length: &BigInt, b: &BigInt, b_length: &BigInt| {
            *a.max(b) < (a + a_length).min(b + b_length)
        };
        meet(&self.corner.x, &self.width, &other.corner.x, &other.width)
            && meet(&self.corner.y, &self.height, &other.corner.y, &other.height)
    }

    pub fn union(&self, other: &Self) -> Self {
        let a = &self.corner;
        let b = &other.corner;
        let first = Point::new((&a.x).min(&b.x).clone(), (&a.y).min(&b.y).clone());
        let a = self.last();
        let b = other.last();
        Self::spanning(first, &Point::new(a.x.max(b.x), a.y.max(b.y)))
    }

    pub fn grown(&self, margin: u32) -> Self {
        let corner = Point::new(&self.corner.x - margin, &self.corner.y - margin);
        Self::new(corner, &self.width + 2 * margin, &self.height + 2 * margin)
    }

    /// Where the top-left of `inner` goes to centre it here; an odd spare cell goes right or below.
    pub fn centring(&self, inner: &Self) -> Point {
        let half = |spare: BigInt| spare.div_floor(&BigInt::from(2));
        Point::new(
            &self.corner.x + half(&self.width - &inner.width),
            &self.corner.y + half(&self.height - &inner.height),
        )
    }
}

/// `x 0..8, y -2..5`, both ends included.
impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = &self.corner;
        let last = self.last();
        write!(
            f,
            "x {}..{}, y {}..{}",
            brief(&first.x),
            brief(&last.x),
            brief(&first.y),
            brief(&last.y)
        )
    }
}

/// The size of a field; both sides are within the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub fn checked(width: &impl ToPrimitive, height: &impl ToPrimitive) -> Option<Self> {
        let side = |side: Option<u32>| side.filter(|side| (1..=limits::FIELD_SIDE).contains(side));
        Some(Self { width: side(width.to_u32())?, height: side(height.to_u32())? })
    }

    pub fn rect(self) -> Rect {
        Rect::new(Point::default(), self.width, self.height)
    }

    pub fn along(self, axis: Axis) -> u32 {
        match axis {
            Axis::X => self.width,
            Axis::Y => self.height,
        }
    }

    pub fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// One of the eight symmetries of a square: first swap the axes, then mirror.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    pub swap_axes: bool,
    pub flip_x: bool,
    pub flip_y: bool,
}

/// The arguments of `place` that give this orientation. Empty for the identity.
impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_turn_and_flip() {
            (false, 0) => Ok(()),
            (true, 0) => write!(f, "flip x"),
            (false, quarters) => write!(f, "rotate {}", 90 * quarters),
            (true, quarters) => write!(f, "rotate {} flip x", 90 * quarters),
        }
    }
}

impl Orientation {
    pub const CLOCKWISE: Self = Self { swap_axes: true, flip_x: true, flip_y: false };
    pub const HALF_TURN: Self = Self { swap_axes: false, flip_x: true, flip_y: true };
    pub const ANTICLOCKWISE: Self = Self { swap_axes: true, flip_x: false, flip_y: true };
    pub const TRANSPOSE: Self = Self { swap_axes: true, flip_x: false, flip_y: false };
    pub const FLIP_X: Self = Self { swap_axes: false, flip_x: true, flip_y: false };
    pub const FLIP_Y: Self = Self { swap_axes: false, flip_x: false, flip_y: true };

    /// As `orient` numbers them: the four turns, and then each of those with a flip of x after it.
    pub const NUMBERED: [Self; 8] = [
        Self { swap_axes: false, flip_x: false, flip_y: false },
        Self::CLOCKWISE,
        Self::HALF_TURN,
        Self::ANTICLOCKWISE,
        Self::FLIP_X,
        Self::TRANSPOSE,
        Self::FLIP_Y,
        Self { swap_axes: true, flip_x: true, flip_y: true },
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|n| Self { swap_axes: n & 4 != 0, flip_x: n & 1 != 0, flip_y: n & 2 != 0 })
    }

    /// Decomposes into clockwise quarter turns and then an optional flip of x: `(flips, turns)`.
    pub fn as_turn_and_flip(self) -> (bool, usize) {
        let is_flipped = self.swap_axes ^ self.flip_x ^ self.flip_y;
        let turn = if is_flipped { self.then(Self::FLIP_X) } else { self };
        let turns = [Self::default(), Self::CLOCKWISE, Self::HALF_TURN, Self::ANTICLOCKWISE];
        (is_flipped, turns.iter().position(|&known| known == turn).unwrap_or(0))
    }

    /// This symmetry followed by `next`.
    pub fn then(self, next: Self) -> Self {
        let (flip_x, flip_y) =
            if next.swap_axes { (self.flip_y, self.flip_x) } else { (self.flip_x, self.flip_y) };
        Self {
            swap_axes: self.swap_axes ^ next.swap_axes,
            flip_x: flip_x ^ next.flip_x,
            flip_y: flip_y ^ next.flip_y,
        }
    }

    /// Applies the symmetry to a displacement.
    pub fn turn(self, (dx, dy): Spot) -> Spot {
        let (dx, dy) = if self.swap_axes { (dy, dx) } else { (dx, dy) };
        (if self.flip_x { -dx } else { dx }, if self.flip_y { -dy } else { dy })
    }

    pub fn inverse(self) -> Self {
        if self.swap_axes {
            Self { flip_x: self.flip_y, flip_y: self.flip_x, ..self }
        } else {
            self
        }
    }

    /// Where a cell goes. The mirrors lie between cells -1 and 0, so they take `n` to `-1 - n`.
    pub fn apply(self, (x, y): (i64, i64)) -> (i64, i64) {
        let (x, y) = if self.swap_axes { (y, x) } else { (x, y) };
        (if self.flip_x { !x } else { x }, if self.flip_y { !y } else { y })
    }
}
