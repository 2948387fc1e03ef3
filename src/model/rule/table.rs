//! A cell with its eight neighbours, and a truth table with one bit for each of the 512 cases.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::model::geometry::{Orientation, Spot};

/// A cell and its eight neighbours. The cells are numbered from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Neighbourhood(pub(super) u16);

impl Neighbourhood {
    pub const COUNT: usize = 1 << 9;
    pub const MIDDLE: usize = 4;
    pub const EMPTY: Self = Self(0);
    /// Each cell's offset from the middle.
    pub const OFFSETS: [Spot; 9] =
        [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

    pub fn new(alive: [bool; 9]) -> Self {
        Self(alive.iter().rev().fold(0, |bits, &alive| bits << 1 | u16::from(alive)))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    pub const fn has(self, cell: usize) -> bool {
        self.0 >> cell & 1 == 1
    }

    pub fn with(self, cell: usize) -> Self {
        Self(self.0 | 1 << cell)
    }

    pub const fn is_alive(self) -> bool {
        self.has(Self::MIDDLE)
    }

    /// The number of live neighbours within `reach`.
    pub const fn count(self, reach: Reach) -> usize {
        (self.0 & reach.cells().0).count_ones() as usize
    }

    /// With every live cell dead, and every dead one alive.
    pub fn inverted(self) -> Self {
        Self(self.0 ^ (Self::COUNT as u16 - 1))
    }

    pub fn turned(self, orientation: Orientation) -> Self {
        self.moved(|offset| orientation.turn(offset))
    }

    /// Moves each live cell to the offset that `to` gives, dropping any that leave the 3x3 square.
    pub fn moved(self, to: impl Fn(Spot) -> Spot) -> Self {
        let places = (0..9).filter(|&cell| self.has(cell)).map(|cell| to(Self::OFFSETS[cell]));
        let cells = places.filter_map(|place| Self::OFFSETS.iter().position(|&at| at == place));
        Self(cells.fold(0, |bits, cell| bits | 1 << cell))
    }
}

/// Which of the eight cells around are neighbours under a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// All of them.
    Moore,
    /// All but the north-east and the south-west.
    Hexagonal,
    /// The four at the sides.
    VonNeumann,
    /// The three in the row above, as in Wolfram's rules.
    Above,
}

impl Reach {
    pub const fn cells(self) -> Neighbourhood {
        // The last row comes first, and each row is written from the right.
        Neighbourhood(match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
            Self::Above => 0b000_000_111,
        })
    }

    /// The neighbours' offsets from the middle.
    pub fn offsets(self) -> impl Iterator<Item = Spot> {
        (0..9).filter(move |&cell| self.cells().has(cell)).map(|cell| Neighbourhood::OFFSETS[cell])
    }

    pub const fn size(self) -> usize {
        self.cells().count(self)
    }
}

/// Whether the middle cell is alive a generation later, for every neighbourhood.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Table([u64; Neighbourhood::COUNT / 64]);

impl Table {
    pub const EMPTY: Self = Self([0; _]);

    pub fn from_fn(lives: impl Fn(Neighbourhood) -> bool) -> Self {
        Neighbourhood::all().filter(|&cells| lives(cells)).fold(Self::EMPTY, Self::with)
    }

    /// Bit `n` of `birth` or `survival` is set if `n` live neighbours cause birth or survival.
    pub const fn of_counts(birth: u16, survival: u16, reach: Reach) -> Self {
        let mut table = Self::EMPTY;
        let mut index = 0;
        while index < Neighbourhood::COUNT as u16 {
            let cells = Neighbourhood(index);
            let side = if cells.is_alive() { survival } else { birth };
            if side >> cells.count(reach) & 1 == 1 {
                table = table.with(cells);
            }
            index += 1;
        }
        table
    }

    /// The `[birth, survival]` masks for [`Self::of_counts`], if the table depends only on counts.
    pub fn counts(&self, reach: Reach) -> Option<[u16; 2]> {
        let mut sides = [0; 2];
        for cells in Neighbourhood::all().filter(|&cells| self.next(cells)) {
            sides[usize::from(cells.is_alive())] |= 1 << cells.count(reach);
        }
        (Self::of_counts(sides[0], sides[1], reach) == *self).then_some(sides)
    }

    pub const fn with(mut self, cells: Neighbourhood) -> Self {
        self.0[cells.0 as usize / 64] |= 1 << (cells.0 % 64);
        self
    }

    pub fn next(&self, cells: Neighbourhood) -> bool {
        self.0[usize::from(cells.0) / 64] >> (cells.0 % 64) & 1 == 1
    }

    /// The number of neighbourhoods in which the cell lives.
    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }
}

macro_rules! entrywise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Table {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word = word.$method(other));
                self
            }
        }
    )*};
}

entrywise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Table {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; _])
    }
}
