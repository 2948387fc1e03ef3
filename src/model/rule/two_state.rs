//! Two-state rules. Each is defined by its table: a cell's fate in each of the 512 neighbourhoods.
//!
//! Code that needs only a rule's behaviour calls [`TwoState::table_at`], and works for every rule.
//! Code that depends on how a rule is written, to compile it or to print it, matches on
//! [`TwoState::form`], so that adding a form makes the compiler list every such place.
//!
//! A rule with B0 fills empty space, which cannot be stored. As in Golly, a world then holds the
//! cells that differ from the background, and runs a stand-in rule that has no B0. If the
//! background dies again, the rule "alternates": even and odd generations use different stand-ins.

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
    /// By neighbour counts, like `LifeLike`, but with B0 or with a smaller neighbourhood.
    Counted(Reach),
    /// With Hensel's letters.
    Isotropic,
    /// As the table itself.
    Map(Reach),
    Wolfram(u8),
}

/// A rule that depends only on the number of live neighbours. Bit `n` of `birth` or `survival` is
/// set if `n` live neighbours cause birth or survival.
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

    /// The rule for `table` in the simplest form. The table must ignore cells outside `reach`.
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

    /// A one-dimensional rule. Each generation appears in the row below the last, and no cell dies.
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

    /// The rule's true table, without the stand-ins for B0.
    pub fn table(&self) -> Table {
        self.table
    }

    /// Whether it has B0.
    pub fn fills_space(&self) -> bool {
        self.table.next(Neighbourhood::EMPTY)
    }

    /// Whether the background alternates between dead and alive.
    pub fn alternates(&self) -> bool {
        self.fills_space() && !self.table.next(Neighbourhood::EMPTY.inverted())
    }

    /// Whether a world stores its dead cells at that generation, instead of its live ones.
    pub fn is_inverted_at(&self, generation: &BigUint) -> bool {
        self.fills_space() && (!self.alternates() || generation.bit(0))
    }

    /// The table that takes the stored cells at `generation` to the stored cells of the next.
    pub fn table_at(&self, generation: &BigUint) -> Table {
        if !self.fills_space() {
            return self.table;
        }
        let is_inverted = self.is_inverted_at(generation);
        let will_be_inverted = self.is_inverted_at(&(generation + 1u8));
        let truth = |cells: Neighbourhood| if is_inverted { cells.inverted() } else { cells };
        Table::from_fn(|cells| self.table.next(truth(cells)) != will_be_inverted)
    }

    /// The lowest even number of parents that gives a birth, where two colours could tie.
    pub fn even_birth(&self) -> Option<usize> {
        let births =
            Neighbourhood::all().filter(|&cells| !cells.is_alive() && self.table.next(cells));
        births.map(|cells| cells.count(self.reach())).filter(|parents| parents % 2 == 0).min()
    }

    /// Whether the rule is invariant under this rotation or reflection.
    pub fn is_symmetric(&self, orientation: Orientation) -> bool {
        match self.form {
            Form::LifeLike(_) | Form::Isotropic | Form::Counted(Reach::Moore) => true,
            Form::Counted(_) | Form::Map(_) | Form::Wolfram(_) => {
                self.is_kept_by(|offset| orientation.turn(offset))
            }
        }
    }

    /// Whether the rule is hexagonal and invariant under a rotation by 120 degrees.
    pub fn has_threefold_symmetry(&self) -> bool {
        self.reach() == Reach::Hexagonal && self.is_kept_by(third_turn)
    }

    /// Whether `to` preserves the table, and also the set of neighbours, which decides colours.
    fn is_kept_by(&self, to: impl Fn(Spot) -> Spot) -> bool {
        let neighbours = self.reach().cells();
        let seen = |cells: Neighbourhood| {
            Neighbourhood(cells.0 & (neighbours.0 | 1 << Neighbourhood::MIDDLE))
        };
        let is_kept = |cells| self.table.next(cells) == self.table.next(seen(cells).moved(&to));
        neighbours.moved(&to) == neighbours && Neighbourhood::all().all(is_kept)
    }
}

/// Where a cell goes when a hexagonal grid is rotated by 120 degrees about the origin.
pub fn third_turn((x, y): Spot) -> Spot {
    (-y, x - y)
}
