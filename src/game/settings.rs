//! What the players choose before a game.

use std::ops::RangeInclusive;

use arrayvec::ArrayString;
use chrono::{Datelike, NaiveDate};

use crate::base::words::is_control;
use crate::model::cell::{Colour, Palette};
use crate::model::geometry::{Point, Rect};

/// The allowed numbers of opening cells for White. Black gets two fewer, and needs at least one.
pub const CELLS: RangeInclusive<u64> = 3..=41;
/// The sides of the opening field, and of the limit, that the board has room for.
pub const SIDES: RangeInclusive<u64> = 3..=61;
/// The generations between two rounds.
pub const INTERVALS: RangeInclusive<u64> = 1..=1000;
/// The grades of puzzles, from the easiest.
pub const GRADES: RangeInclusive<u64> = 1..=8;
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

/// Who moves first in each round: always White, or each colour in turn.
pub const LEAD_NAMES: &[(&str, bool)] = &[("white", false), ("alternate", true)];

/// What a player is called. It is short enough for the panel beside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name(ArrayString<{ 4 * Name::LONGEST }>);

impl Name {
    pub const EXPECTED: &str = "a name of 1 to 20 characters";
    const LONGEST: usize = 20;

    pub fn new(text: &str) -> Option<Self> {
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        let fits =
            (1..=Self::LONGEST).contains(&text.chars().count()) && !text.contains(is_control);
        ArrayString::from(&text).ok().filter(|_| fits).map(Self)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub variant: Variant,
    /// White's number of opening cells. Black has two fewer.
    pub cells: usize,
    pub every: u64,
    /// Whether whoever moved last moves first in the next round. If not, White always does.
    pub alternates: bool,
    /// The side of the opening field.
    pub side: usize,
    pub limit: usize,
    pub computer: Option<Palette>,
    pub level: Level,
    pub seed: Option<u64>,
    /// Whether the players have swapped colours since the first game of their match.
    pub is_swapped: bool,
    /// The first has White in the first game of a match.
    pub names: Option<[Name; 2]>,
    /// A puzzle's grade. One without a grade is as hard as its level says.
    pub grade: Option<u64>,
    /// The date of a daily puzzle.
    pub day: Option<NaiveDate>,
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

    pub fn nearest(self, (x, y): Square) -> Square {
        (x.clamp(self.first, self.last), y.clamp(self.first, self.last))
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
    /// Options under which neither colour is favoured. `docs/game.md` has the evidence.
    pub fn fair(variant: Variant) -> Self {
        match variant {
            Variant::Dynamic => Self { cells: 6, alternates: true, ..Self::new(variant) },
            Variant::Static | Variant::Puzzle => Self { cells: 4, ..Self::new(variant) },
        }
    }

    pub fn puzzle(grade: u64, seed: Option<u64>) -> Self {
        Self { grade: Some(grade), seed, ..Self::new(Variant::Puzzle) }
    }

    /// Daily puzzles get harder through the week, from Monday.
    pub fn daily(day: NaiveDate) -> Self {
        let seed = day.num_days_from_ce().unsigned_abs().into();
        Self {
            day: Some(day),
            ..Self::puzzle(day.weekday().number_from_monday().into(), Some(seed))
        }
    }

    pub fn new(variant: Variant) -> Self {
        const SIDE: usize = 9;
        Self {
            variant,
            cells: 5,
            every: 3,
            alternates: false,
            side: SIDE,
            limit: Self::usual_limit(SIDE),
            computer: (variant == Variant::Puzzle).then_some(Palette::Only(Colour::White)),
            level: Level::Normal,
            seed: None,
            is_swapped: false,
            names: None,
            grade: None,
            day: None,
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

    /// Who moves first in a round. The opening is round 0.
    pub fn leader(&self, round: u64) -> Colour {
        if self.alternates && round % 2 == 1 { Colour::Black } else { Colour::White }
    }

    /// Whether the two are the same game on the same board, whoever plays it.
    pub fn has_rules_of(&self, other: &Self) -> bool {
        let rules = |it: &Self| {
            (
                it.variant,
                it.cells,
                it.side,
                it.limit,
                it.has_rounds().then_some((it.every, it.alternates)),
            )
        };
        rules(self) == rules(other)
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
    /// A puzzle that `was_solved` is followed by one of the next grade.
    pub fn for_rematch(self, was_solved: bool) -> Self {
        let next_seed = self.seed.map(|seed| seed.wrapping_add(1));
        if self.variant == Variant::Puzzle {
            let grade = self.grade.map(|grade| (grade + u64::from(was_solved)).min(*GRADES.end()));
            return Self { seed: next_seed, grade, day: None, ..self };
        }
        let computer = match self.computer {
            Some(Palette::Only(colour)) => Some(Palette::Only(colour.other())),
            both_or_neither => both_or_neither,
        };
        let seed = if self.is_swapped { next_seed } else { self.seed };
        Self { computer, seed, is_swapped: !self.is_swapped, ..self }
    }
}
