//! Rules of two states. Each means its table: the fate of a cell in each of the 512 neighbourhoods.
//!
//! Code that only needs that meaning calls [`TwoState::table_at`], and works for any of them. Code
//! that depends on how a rule is built, to compile it or to spell it, matches on
//! [`TwoState::form`], so that a new form does not compile until each such place has been thought
//! about.
//!
//! A rule with B0 fills empty space, which cannot be stored. As in Golly, a world then holds the
//! cells that differ from the background, and follows a stand-in under which nothing comes of
//! nothing. If the background dies again, two stand-ins take turns.

use num_bigint::BigUint;

use super::hensel::SHAPES;
use super::table::{Neighbourhood, Reach, Table};
use crate::model::geometry::{Orientation, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwoState {
    pub(super) table: Table,
    pub(super) form: Form,
}

/// How a rule is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    LifeLike(LifeLike),
    /// By counts too, but with B0 or with fewer neighbours.
    Counted(Reach),
    /// With Hensel's letters.
    Isotropic,
    /// As the table itself.
    Map(Reach),
    Wolfram(u8),
}

/// A rule that goes by the number of live neighbours. Bit `n` of a side is set when `n` of them
/// give birth, or survival.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LifeLike {
    pub(super) birth: u16,
    pub(super) survival: u16,
}

impl LifeLike {
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// None for a rule with B0.
    pub fn new(birth: u16, survival: u16) -> Option<Self> {
        (birth & 1 == 0).then_some(Self { birth, survival })
    }

    pub fn with_survival(self, survives: impl Fn(usize) -> bool) -> Self {
        let survival = (0..=8).filter(|&n| survives(n)).fold(0, |side, n| side | 1 << n);
        Self { survival, ..self }
    }

    /// The rules that differ from this one in one count, then those that differ in two.
    pub fn variations(self) -> impl Iterator<Item = TwoState> {
        // Survival is in the low nine bits and birth above them. B0 is left alone.
        let counts = || (0..18).filter(|&bit| bit != 9).map(|bit| 1u32 << bit);
        let pairs =
            counts().flat_map(move |a| counts().filter(move |&b| b < a).map(move |b| a | b));
        counts().chain(pairs).map(move |change| {
            let birth = self.birth ^ (change >> 9) as u16;
            let survival = self.survival ^ (change & 0x1ff) as u16;
            TwoState::life_like(Self { birth, survival })
        })
    }

    pub const fn is_born(self, neighbours: usize) -> bool {
        self.birth >> neighbours & 1 == 1
    }

    pub const fn survives(self, neighbours: usize) -> bool {
        self.survival >> neighbours & 1 == 1
    }
}

impl TwoState {
    pub const LIFE: Self = Self::life_like(LifeLike::LIFE);

    pub const fn life_like(counts: LifeLike) -> Self {
        let table = Table::of_counts(counts.birth, counts.survival, Reach::Moore);
        Self { table, form: Form::LifeLike(counts) }
    }

    /// The rule in the plainest form that spells `table`, which looks no further than `reach`.
    pub fn of_table(table: Table, reach: Reach) -> Self {
        let is_isotropic = || {
            let mut all = SHAPES.iter().flat_map(|shape| shape.members);
            all.all(|members| (table & members).is_empty() || table & members == members)
        };
        let form = match (table.counts(reach), reach) {
            (_, Reach::Above) => Form::Map(Reach::Moore),
            (Some([birth, survival]), Reach::Moore) => {
                LifeLike::new(birth, survival).map_or(Form::Counted(reach), Form::LifeLike)
            }
            (Some(_), _) => Form::Counted(reach),
            (None, Reach::Moore) if is_isotropic() => Form::Isotropic,
            (None, _) => Form::Map(reach),
        };
        Self { table, form }
    }

    /// Each generation of the one-dimensional rule grows below the last, which stays.
    pub(super) fn wolfram(number: u8) -> Self {
        let above =
            |cells: Neighbourhood| (0..3).fold(0, |n, cell| 2 * n + u8::from(cells.has(cell)));
        let table = Table::from_fn(|cells| cells.is_alive() || number >> above(cells) & 1 == 1);
        Self { table, form: Form::Wolfram(number) }
    }

    pub fn form(&self) -> Form {
        self.form
    }

    pub fn reach(&self) -> Reach {
        match self.form {
            Form::LifeLike(_) | Form::Isotropic => Reach::Moore,
            Form::Counted(reach) | Form::Map(reach) => reach,
            Form::Wolfram(_) => Reach::Above,
        }
    }

    /// What the rule does to the true cells, background and all.
    pub fn table(&self) -> Table {
        self.table
    }

    /// Whether it has B0.
    pub fn fills_space(&self) -> bool {
        self.table.next(Neighbourhood::EMPTY)
    }

    /// Whether the background is dead and alive by turns.
    pub fn alternates(&self) -> bool {
        self.fills_space() && !self.table.next(Neighbourhood::EMPTY.inverted())
    }

    /// Whether a world holds its dead cells at that generation, and not its live ones.
    pub fn is_inverted_at(&self, generation: &BigUint) -> bool {
        self.fills_space() && (!self.alternates() || generation.bit(0))
    }

    /// What takes the cells that a world holds at `generation` to those of the next.
    pub fn table_at(&self, generation: &BigUint) -> Table {
        if !self.fills_space() {
            return self.table;
        }
        let is_inverted = self.is_inverted_at(generation);
        let will_be_inverted = self.is_inverted_at(&(generation + 1u8));
        let truth = |cells: Neighbourhood| if is_inverted { cells.inverted() } else { cells };
        Table::from_fn(|cells| self.table.next(truth(cells)) != will_be_inverted)
    }

    /// The least number of parents at which two colours could tie, if the rule has one.
    pub fn even_birth(&self) -> Option<usize> {
        let births =
            Neighbourhood::all().filter(|&cells| !cells.is_alive() && self.table.next(cells));
        births.map(|cells| cells.count(self.reach())).filter(|parents| parents % 2 == 0).min()
    }

    /// Whether every pattern behaves the same when it is turned or flipped so.
    pub fn is_symmetric(&self, orientation: Orientation) -> bool {
        match self.form {
            Form::LifeLike(_) | Form::Isotropic | Form::Counted(Reach::Moore) => true,
            Form::Counted(_) | Form::Map(_) | Form::Wolfram(_) => {
                self.is_kept_by(|offset| orientation.turn(offset))
            }
        }
    }

    /// Whether it is also the same after a third of a turn of the hexagons that its cells are.
    pub fn has_threefold_symmetry(&self) -> bool {
        self.reach() == Reach::Hexagonal && self.is_kept_by(third_turn)
    }

    /// The neighbours must be kept too, since colours go by them.
    fn is_kept_by(&self, to: impl Fn(Spot) -> Spot) -> bool {
        let neighbours = self.reach().cells();
        let seen = |cells: Neighbourhood| {
            Neighbourhood(cells.0 & (neighbours.0 | 1 << Neighbourhood::MIDDLE))
        };
        let is_kept = |cells| self.table.next(cells) == self.table.next(seen(cells).moved(&to));
        neighbours.moved(&to) == neighbours && Neighbourhood::all().all(is_kept)
    }
}

/// Where a cell goes when a hexagonal grid turns by a third about the origin.
pub fn third_turn((x, y): Spot) -> Spot {
    (-y, x - y)
}
