//! What the players choose before a game.

use std::ops::RangeInclusive;

use crate::model::cell::{Colour, Palette};
use crate::model::geometry::{Point, Rect};

/// The allowed numbers of opening cells for White. Black gets two fewer, and needs at least one.
pub const CELLS: RangeInclusive<u64> = 3..=41;
/// The sides of the opening field, and of the limit, that the board has room for.
pub const SIDES: RangeInclusive<u64> = 3..=61;
/// The generations between two rounds.
pub const INTERVALS: RangeInclusive<u64> = 1..=1000;
/// The default number of squares between the opening field and the limit.
const USUAL_MARGIN: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Static,
    Dynamic,
    /// A static game whose opening follows from the seed and the level.
    Puzzle,
}

impl Variant {
    pub const NAMES: &[(&str, Self)] =
        &[("static", Self::Static), ("dynamic", Self::Dynamic), ("puzzle", Self::Puzzle)];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Normal,
    Hard,
}

impl Level {
    pub const NAMES: &[(&str, Self)] =
        &[("easy", Self::Easy), ("normal", Self::Normal), ("hard", Self::Hard)];
}

/// The colours that the computer may play.
pub const SIDE_NAMES: &[(&str, Palette)] = &[
    ("white", Palette::Only(Colour::White)),
    ("black", Palette::Only(Colour::Black)),
    ("both", Palette::Both),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub variant: Variant,
    /// White's number of opening cells. Black has two fewer.
    pub cells: usize,
    pub every: u64,
    /// The side of the opening field.
    pub side: usize,
    pub limit: usize,
    pub computer: Option<Palette>,
    pub level: Level,
    pub seed: Option<u64>,
    /// Whether the players have swapped colours since the first game of their match.
    pub is_swapped: bool,
}

/// Options that are each in range, but do not go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    #[error("a limit of {limit} is smaller than the {side}x{side} opening field")]
    SmallLimit { side: usize, limit: usize },
    #[error(
        "a {side}x{side} opening field needs an {} limit, so that it can be centred",
        if .side % 2 == 0 { "even" } else { "odd" }
    )]
    OffCentre { side: usize },
    #[error("{cells} white and {} black cells do not fit a {side}x{side} opening field", .cells - 2)]
    Crowded { cells: usize, side: usize },
}

/// The range of both x and y in a square area centred on the opening field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub first: i64,
    pub last: i64,
}

/// A square of the board, by world coordinates.
pub type Square = (i64, i64);

impl Span {
    pub fn length(self) -> usize {
        (self.last - self.first + 1) as usize
    }

    pub fn contains(self, (x, y): Square) -> bool {
        [x, y].iter().all(|n| (self.first..=self.last).contains(n))
    }

    /// Row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let Self { first, last } = self;
        (first..=last).flat_map(move |y| (first..=last).map(move |x| (x, y)))
    }

    pub fn rect(self) -> Rect {
        Rect::spanning(Point::new(self.first, self.first), &Point::new(self.last, self.last))
    }
}

impl Settings {
    /// The game that a bare `game` starts. With four cells, best play ends in a draw.
    pub fn fair() -> Self {
        Self {
            cells: 4,
            computer: Some(Palette::Only(Colour::Black)),
            ..Self::new(Variant::Static)
        }
    }

    pub fn new(variant: Variant) -> Self {
        const SIDE: usize = 9;
        Self {
            variant,
            cells: 5,
            every: 3,
            side: SIDE,
            limit: Self::usual_limit(SIDE),
            computer: (variant == Variant::Puzzle).then_some(Palette::Only(Colour::White)),
            level: Level::Normal,
            seed: None,
            is_swapped: false,
        }
    }

    pub fn usual_limit(side: usize) -> usize {
        side + 2 * USUAL_MARGIN.min((*SIDES.end() as usize - side) / 2)
    }

    pub fn check(&self) -> Result<(), SettingsError> {
        let Self { cells, side, limit, .. } = *self;
        if limit < side {
            Err(SettingsError::SmallLimit { side, limit })
        } else if limit % 2 != side % 2 {
            Err(SettingsError::OffCentre { side })
        } else if cells + self.cells_of(Colour::Black) > side * side {
            Err(SettingsError::Crowded { cells, side })
        } else {
            Ok(())
        }
    }

    /// The cells that a colour places in the opening.
    pub fn cells_of(&self, colour: Colour) -> usize {
        if colour == Colour::White { self.cells } else { self.cells - 2 }
    }

    pub fn has_rounds(&self) -> bool {
        self.variant == Variant::Dynamic
    }

    pub fn is_computer(&self, colour: Colour) -> bool {
        self.computer.is_some_and(|sides| sides == Palette::Both || sides == Palette::Only(colour))
    }

    pub fn field_span(&self) -> Span {
        Span { first: 0, last: self.side as i64 - 1 }
    }

    pub fn limit_span(&self) -> Span {
        let margin = (self.limit - self.side) as i64 / 2;
        Span { first: -margin, last: self.side as i64 - 1 + margin }
    }

    /// The next game of a match. The seed changes whenever a game would otherwise repeat.
    pub fn for_rematch(self) -> Self {
        let next_seed = self.seed.map(|seed| seed.wrapping_add(1));
        if self.variant == Variant::Puzzle {
            return Self { seed: next_seed, ..self };
        }
        let computer = match self.computer {
            Some(Palette::Only(colour)) => Some(Palette::Only(colour.other())),
            both_or_neither => both_or_neither,
        };
        let seed = if self.is_swapped { next_seed } else { self.seed };
        Self { computer, seed, is_swapped: !self.is_swapped, ..self }
    }
}
