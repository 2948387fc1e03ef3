//! A lookup table of the cells that are forced when some of a step's ten cells are known.
//!
//! The index is a number in base 3, with a digit for each cell: unknown, dead or alive.

use crate::model::rule::{Neighbourhood, Table};

pub const CELLS: usize = 10;
pub const UNKNOWN: u8 = 0;
pub const DEAD: u8 = 1;
pub const ALIVE: u8 = 2;
/// The table entry for known cells that contradict the rule.
pub const CONTRADICTION: u32 = u32::MAX;
const NUMBERS: usize = 3usize.pow(CELLS as u32);

#[derive(Clone)]
pub struct Consequences {
    forced: Box<[u32]>,
    /// A bit for each non-zero entry of `forced`. Unlike that table, this fits in the L1 cache.
    has_news: Box<[u64; 1 << 10]>,
}

impl Consequences {
    /// Builds the table. An entry with an unknown cell allows whatever its two completions allow.
    pub fn of(table: Table) -> Self {
        // For each index, a mask of its unknown cells and a mask of its live cells.
        let mut digits = vec![(0u32, 0u32)];
        for cell in 0..CELLS {
            let with = |(unknown, alive): (u32, u32)| {
                digits.iter().map(move |old| (old.0 | unknown << cell, old.1 | alive << cell))
            };
            digits = with((1, 0)).chain(with((0, 0))).chain(with((0, 1))).collect();
        }
        let places: [usize; CELLS] = std::array::from_fn(|cell| 3usize.pow(cell as u32));
        // The low ten bits mark cells that can be dead, and the next ten those that can be alive.
        let mut possible = vec![0u32; NUMBERS];
        let mut forced = vec![CONTRADICTION; NUMBERS].into_boxed_slice();
        let mut has_news = Box::new([0; _]);
        for (number, &(unknown, alive)) in digits.iter().enumerate().rev() {
            possible[number] = if unknown == 0 {
                let cells = Neighbourhood::new(std::array::from_fn(|cell| alive >> cell & 1 == 1));
                let fits = table.next(cells) == (alive >> 9 == 1);
                u32::from(fits) * (alive << CELLS | !alive & ((1 << CELLS) - 1))
            } else {
                let place = places[unknown.trailing_zeros() as usize];
                possible[number + place] | possible[number + 2 * place]
            };
            if possible[number] != 0 {
                let can_be_alive = possible[number] >> CELLS;
                forced[number] = unknown & !can_be_alive | (unknown & !possible[number]) << CELLS;
            }
            has_news[number / 64] |= u64::from(forced[number] != 0) << (number % 64);
        }
        Self { forced, has_news }
    }

    /// The low ten bits are the cells that must be dead, and the next ten those that must be alive.
    #[inline]
    pub fn forced(&self, number: u16) -> u32 {
        self.forced[usize::from(number)]
    }

    #[inline]
    pub fn has_news(&self, number: u16) -> bool {
        self.has_news[usize::from(number / 64)] >> (number % 64) & 1 == 1
    }
}
