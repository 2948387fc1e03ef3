//! The order in which a ship's rows are chosen.
//!
//! The ship moves up. The rows of all its phases form one sequence, sorted by how far they are
//! behind its front. A row is then `period` places after the row above it, and a little before the
//! row that it becomes in the next generation.

use num_integer::Integer;

/// A row of cells: bit 0 is the leftmost, or the middle of a symmetric ship.
pub type Row = u16;

/// What holds for every row of one phase. Its index is the row's place modulo the period.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub phase: usize,
    /// The distance to the same row in the next generation, and in the one before.
    pub forward: usize,
    pub back: usize,
    /// How far to the side the row lies when it is made from the generation before.
    pub shift: u32,
}

/// What a partial ship has not yet ruled out: bit 0 that it is empty, and each further bit that it
/// has one of the shorter periods.
pub type Doubts = u8;
pub const EMPTY: Doubts = 1;

pub struct Order {
    pub period: usize,
    slots: Vec<Slot>,
    /// Partial ships whose lengths differ by a multiple of this have the same futures.
    pub cycle: usize,
    ahead: usize,
    pub aside: u32,
    /// The primes by which the period and the move can all be divided.
    factors: Vec<usize>,
}

impl Order {
    /// For a ship that moves `ahead` rows and `aside` columns. `ahead` must be less than `period`.
    pub fn new(period: usize, ahead: usize, aside: u32) -> Self {
        let mut phases = Vec::from_iter(0..period);
        phases.sort_by_key(|phase| phase * ahead % period);
        let mut slot_of = vec![0; period];
        phases.iter().enumerate().for_each(|(slot, &phase)| slot_of[phase] = slot);
        let place = |phase: usize| phase * ahead / period * period + slot_of[phase % period];
        let slot = |phase: usize| {
            let earlier = (phase + period - 1) % period;
            Slot {
                phase,
                forward: place(phase + 1) - place(phase),
                back: place(earlier + 1) - place(earlier),
                shift: if phase == 0 { aside } else { 0 },
            }
        };
        let common = period.gcd(&ahead).gcd(&(aside as usize));
        let is_prime = |n: &usize| (2..*n).all(|factor| !(*n).is_multiple_of(factor));
        Self {
            period,
            slots: phases.into_iter().map(slot).collect(),
            cycle: if aside == 0 && common == 1 { 1 } else { period },
            ahead,
            aside,
            factors: (2..=common).filter(|n| common.is_multiple_of(*n)).filter(is_prime).collect(),
        }
    }

    #[inline(always)]
    pub fn slot(&self, place: usize) -> Slot {
        self.slots[place % self.period]
    }

    pub fn first_doubts(&self) -> Doubts {
        (2 << self.factors.len()) - 1
    }

    /// The doubts that the last of `rows` leaves. The first of them must be in slot 0.
    pub fn doubts_after(&self, mut doubts: Doubts, rows: &[Row]) -> Doubts {
        let place = rows.len() - 1;
        if rows[place] != 0 {
            doubts &= !EMPTY;
        }
        for (bit, factor) in (1..).zip(&self.factors) {
            // Rows that are equally far from the front stand together, in the order of their phases.
            let twin = place - self.period.gcd(&self.ahead) / factor;
            let moved = u32::from(rows[twin]) << (self.aside / *factor as u32);
            if self.slot(place).phase >= self.period / factor && moved != u32::from(rows[place]) {
                doubts &= !(1 << bit);
            }
        }
        doubts
    }

    /// Whether no later row could be affected by any live cell of `rows`.
    #[inline(always)]
    pub fn has_ended(&self, rows: &[Row]) -> bool {
        rows.iter().rev().take(2 * self.period).all(|&row| row == 0)
    }
}
