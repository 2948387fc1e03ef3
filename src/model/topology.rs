//! The space that a world lives in, and what happens at its edges.
//!
//! Code that moves between cells asks [`Topology::locate`], and works in any space. Other code
//! matches on [`Space`], [`Border`] or [`Extent`] and never compares them, so that a new kind of
//! grid does not compile until each such place has been thought about.

use std::fmt;
use std::ops::Range;

use super::geometry::{Size, Spot};
use crate::base::bits::low_bits;

/// What lies past the edge of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    Dead,
    Wrap,
}

impl Border {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dead => "dead",
            Self::Wrap => "wrap",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub size: Size,
    pub border: Border,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Field(Field),
    Open,
}

impl Space {
    pub fn dead(size: Size) -> Self {
        Self::Field(Field { size, border: Border::Dead })
    }

    /// None means that no edge limits the cells in any direction.
    pub fn field(self) -> Option<Field> {
        match self {
            Self::Field(field) => Some(field),
            Self::Open => None,
        }
    }

    pub fn topology(self) -> Topology {
        match self {
            Self::Open => Topology { x: Extent::Unbounded, y: Extent::Unbounded },
            Self::Field(Field { size, border }) => {
                let extent = match border {
                    Border::Dead => Extent::Bounded,
                    Border::Wrap => Extent::Wrapped,
                };
                Topology { x: extent(size.width), y: extent(size.height) }
            }
        }
    }

    pub fn border_name(self) -> &'static str {
        self.field().map_or("open", |field| field.border.name())
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(field) = self.field() {
            write!(f, "{} ", field.size)?;
        }
        f.write_str(self.border_name())
    }
}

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

    /// The number of cells, if they come to an end.
    pub fn side(self) -> Option<i64> {
        match self {
            Self::Unbounded => None,
            Self::Bounded(side) | Self::Wrapped(side) => Some(side.into()),
        }
    }

    /// The distance after which the same cells come again, if they do.
    pub fn circumference(self) -> Option<i64> {
        match self {
            Self::Unbounded | Self::Bounded(_) => None,
            Self::Wrapped(side) => Some(side.into()),
        }
    }

    /// Cuts a `run` of columns or rows wherever a seam, or the end of a block of `SIDE`, crosses it.
    #[inline]
    pub fn pieces<const SIDE: usize>(self, run: Range<i64>) -> impl Iterator<Item = Piece> {
        let mut next = run.start;
        std::iter::from_fn(move || {
            if next >= run.end {
                return None;
            }
            // Beyond a dead edge lie blocks that hold nothing.
            let position = self.locate(next).unwrap_or(next);
            let start = position.rem_euclid(SIDE as i64);
            let to_seam = self.circumference().map_or(i64::MAX, |side| side - position);
            let length = (run.end - next).min(SIDE as i64 - start).min(to_seam);
            let piece = Piece {
                block: position.div_euclid(SIDE as i64),
                start: start as usize,
                offset: (next - run.start) as usize,
                length: length as usize,
            };
            next += length;
            Some(piece)
        })
    }

    /// The shortest move that ends where `distance` does.
    pub fn shortest(self, distance: i64) -> i64 {
        let nearest = |side: i64| (distance + side / 2).rem_euclid(side) - side / 2;
        self.circumference().map_or(distance, nearest)
    }
}

/// The part of a run of columns or rows that lies in one block.
#[derive(Clone, Copy)]
pub struct Piece {
    pub block: i64,
    /// Where it starts in the block.
    pub start: usize,
    /// Where it starts in the run.
    pub offset: usize,
    pub length: usize,
}

impl Piece {
    /// Its bits of a word that holds the run, at their place in the block.
    #[inline]
    pub fn cut_from_run(self, run: u64) -> u64 {
        (run >> self.offset & low_bits(self.length)) << self.start
    }

    /// Its bits of a row of the block, at their place in a run of up to 64.
    #[inline]
    pub fn cut_from_block(self, row: u64) -> u64 {
        (row >> self.start & low_bits(self.length)) << self.offset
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

    /// Whether a cell can leave by one edge and come back by another.
    pub fn has_seams(self) -> bool {
        self.x.circumference().is_some() || self.y.circumference().is_some()
    }

    /// Whether a spaceship can run into a dead edge.
    pub fn has_walls(self) -> bool {
        [self.x, self.y].iter().any(|extent| match extent {
            Extent::Bounded(_) => true,
            Extent::Unbounded | Extent::Wrapped(_) => false,
        })
    }

    /// The shortest way from one cell to another.
    pub fn offset(self, from: Spot, to: Spot) -> Spot {
        (self.x.shortest(to.0 - from.0), self.y.shortest(to.1 - from.1))
    }
}
