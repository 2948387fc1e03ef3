//! Rules. A rule means its table: the fate of a cell in each of the 512 neighbourhoods.
//!
//! Code that only needs that meaning calls [`Rule::next`], and works for any rule. Code that
//! depends on how a rule is built, to compile it or to spell it, matches on [`Rule::form`], so
//! that a new form of rule does not compile until each such place has been thought about.

mod spelling;

pub use self::spelling::{Family, RuleError};
use super::geometry::Orientation;

/// No rule gives birth in empty space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    /// A bit for each neighbourhood.
    table: [u64; Neighbourhood::COUNT / 64],
    form: Form,
}

/// What a rule was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    LifeLike(LifeLike),
}

/// A rule that goes by the number of live neighbours. Bit `n` of a side is set when `n` of them
/// give birth, or survival.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LifeLike {
    birth: u16,
    survival: u16,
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
    pub fn variations(self) -> impl Iterator<Item = Rule> {
        // Survival is in the low nine bits and birth above them. B0 is left alone.
        let counts = || (0..18).filter(|&bit| bit != 9).map(|bit| 1u32 << bit);
        let pairs =
            counts().flat_map(move |a| counts().filter(move |&b| b < a).map(move |b| a | b));
        counts().chain(pairs).map(move |change| {
            let birth = self.birth ^ (change >> 9) as u16;
            let survival = self.survival ^ (change & 0x1ff) as u16;
            Rule::life_like(Self { birth, survival })
        })
    }

    pub const fn is_born(self, neighbours: usize) -> bool {
        self.birth >> neighbours & 1 == 1
    }

    pub const fn survives(self, neighbours: usize) -> bool {
        self.survival >> neighbours & 1 == 1
    }
}

/// A cell and its eight neighbours. The cells are numbered from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbourhood(u16);

impl Neighbourhood {
    const COUNT: usize = 1 << 9;
    pub const MIDDLE: usize = 4;
    /// Where each cell lies, seen from the middle.
    pub const OFFSETS: [(i64, i64); 9] =
        [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

    pub fn new(alive: [bool; 9]) -> Self {
        Self(alive.iter().rev().fold(0, |bits, &alive| bits << 1 | u16::from(alive)))
    }

    const fn is_alive(self) -> bool {
        self.0 >> Self::MIDDLE & 1 == 1
    }

    const fn neighbours(self) -> usize {
        self.0.count_ones() as usize - self.is_alive() as usize
    }
}

impl Rule {
    pub const LIFE: Self = Self::life_like(LifeLike::LIFE);

    pub const fn life_like(counts: LifeLike) -> Self {
        let mut table = [0; Neighbourhood::COUNT / 64];
        let mut index = 0;
        while index < Neighbourhood::COUNT {
            let cells = Neighbourhood(index as u16);
            let lives = match cells.is_alive() {
                true => counts.survives(cells.neighbours()),
                false => counts.is_born(cells.neighbours()),
            };
            table[index / 64] |= (lives as u64) << (index % 64);
            index += 1;
        }
        Self { table, form: Form::LifeLike(counts) }
    }

    pub fn form(&self) -> Form {
        self.form
    }

    /// Whether the middle cell of `neighbourhood` is alive a generation later.
    pub fn next(&self, neighbourhood: Neighbourhood) -> bool {
        let index = usize::from(neighbourhood.0);
        self.table[index / 64] >> (index % 64) & 1 == 1
    }

    /// The least number of parents at which two colours could tie, if the rule has one.
    pub fn even_birth(&self) -> Option<usize> {
        let all = (0..Neighbourhood::COUNT as u16).map(Neighbourhood);
        let births = all.filter(|&cells| !cells.is_alive() && self.next(cells));
        births.map(Neighbourhood::neighbours).filter(|parents| parents % 2 == 0).min()
    }

    /// The turns and flips under which every pattern behaves the same.
    pub fn symmetries(&self) -> impl Iterator<Item = Orientation> + use<> {
        match self.form {
            Form::LifeLike(_) => Orientation::all(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_of_life_has_its_140_live_entries() {
        // Births are 8 choose 3, and survivals 8 choose 2 and 8 choose 3.
        let lives = (0..512).map(Neighbourhood).filter(|&cells| Rule::LIFE.next(cells));
        let (survivals, births): (Vec<_>, Vec<_>) = lives.partition(|cells| cells.is_alive());
        assert_eq!((births.len(), survivals.len()), (56, 28 + 56));
        assert!(births.iter().all(|cells| cells.0.count_ones() == 3));
    }

    #[test]
    fn the_least_even_birth_is_found() {
        for (rule, parents) in [("B3/S24", None), ("B357/S", None), ("B368/S23", Some(6))] {
            assert_eq!(rule.parse::<Rule>().unwrap().even_birth(), parents);
        }
    }
}
