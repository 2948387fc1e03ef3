//! Extends one partial ship, looking two rows ahead in every phase.
//!
//! A new row must come from the generation before it, which limits that generation's next row, and
//! so the one after it. Those in turn must come from the generation before that. So each row keeps
//! the continuations that are still possible, worked out from those of the row that it came from.
//! A row with none is a dead end.

use super::order::{Doubts, Order, Row, Slot};
use super::tables::{RowSet, Tables};
use crate::base::control::Halt;

/// A possible next row of the generation before some row, with the rows that could then follow it.
#[derive(Clone, Copy)]
struct Continuation<const WORDS: usize> {
    next: Row,
    /// These are as the generation before makes them, and so may be shifted.
    further: RowSet<WORDS>,
}

pub enum Depth {
    /// Nothing reaches the depth that was asked for.
    DeadEnd,
    /// These are the first further rows that reach it.
    Reached(Vec<Row>),
    /// These further rows complete a ship.
    Ship(Vec<Row>),
}

pub struct Probe<'a, const WORDS: usize> {
    order: &'a Order,
    tables: &'a Tables<WORDS>,
    /// The last rows of the partial ship. The first of them is in slot 0.
    pub rows: Vec<Row>,
    /// The continuations of each row.
    ahead: Vec<Vec<Continuation<WORDS>>>,
    /// The slot of each row, which saves a division.
    slots: Vec<Slot>,
}

impl<'a, const WORDS: usize> Probe<'a, WORDS> {
    pub fn new(order: &'a Order, tables: &'a Tables<WORDS>) -> Self {
        Self { order, tables, rows: Vec::new(), ahead: Vec::new(), slots: Vec::new() }
    }

    /// How many of the last rows of a partial ship of `length` rows are needed.
    pub fn rows_needed(&self, length: usize) -> usize {
        let period = self.order.period;
        4 * period + length % period
    }

    /// Turns to another partial ship, which must be as long as any before. If only its last row is
    /// different, the continuations of the other rows still hold.
    pub fn begin(&mut self, rows: &[Row]) {
        let period = self.order.period;
        let same = self.rows.iter().zip(rows).take_while(|(old, new)| old == new).count();
        let anchor = rows.len() - 1;
        self.rows.clear();
        self.rows.extend(rows);
        self.make_room(rows.len());
        for place in if same < anchor { anchor - period } else { same }..rows.len() {
            let next = place - self.slots[place].back + period;
            if next < anchor {
                // The next row of the generation before has been chosen already.
                self.ahead[place].clear();
                self.ahead[place].push(Continuation { next: rows[next], further: RowSet::ALL });
            } else {
                self.look_ahead(place);
            }
        }
    }

    fn make_room(&mut self, length: usize) {
        while self.ahead.len() <= length {
            self.slots.push(self.order.slot(self.ahead.len()));
            self.ahead.push(Vec::new());
        }
    }

    /// The rows that might come next. Their order is always the same, though some may be missing.
    pub fn choices(&self) -> impl Iterator<Item = Row> {
        self.next_continuations().iter().map(|continuation| continuation.next)
    }

    #[inline(always)]
    fn next_continuations(&self) -> &[Continuation<WORDS>] {
        let above = self.rows.len() - self.order.period;
        &self.ahead[above + self.slots[above].forward]
    }

    /// Adds a row, unless it is a dead end.
    #[inline(always)]
    pub fn push(&mut self, row: Row) -> bool {
        self.rows.push(row);
        let goes_on = self.look_ahead(self.rows.len() - 1);
        self.rows.truncate(self.rows.len() - usize::from(!goes_on));
        goes_on
    }

    /// Finds the continuations of the row at `place`, and returns whether it has any.
    #[inline(always)]
    fn look_ahead(&mut self, place: usize) -> bool {
        let Self { order, tables, rows, ahead, slots, .. } = self;
        let slot = slots[place];
        let parent = place - slot.back;
        let (earlier, [found, ..]) = ahead.split_at_mut(place) else { return false };
        found.clear();
        let nexts = tables.below(rows[parent - order.period], rows[parent]);
        let nexts = nexts.making(usize::from(rows[place]) << slot.shift);
        if nexts.is_empty() {
            return false;
        }
        found.extend(nexts.iter().map(|&next| Continuation { next, further: RowSet::NONE }));

        let parent_slot = slots[parent];
        let grandparent = parent - parent_slot.back;
        let further_shift = slots[grandparent].shift;
        for before in &earlier[parent] {
            let below = tables.below(rows[grandparent], before.next);
            let results = tables.results(before.next);
            for continuation in found.iter_mut() {
                for &further in below.making(usize::from(continuation.next) << parent_slot.shift) {
                    if before.further.has(usize::from(further) << further_shift) {
                        continuation.further.add_all(results(further));
                    }
                }
            }
        }
        found.retain(|continuation| !continuation.further.is_empty());
        !found.is_empty()
    }

    /// Searches depth first for `depth` more rows. All that comes before the rows of `path` is
    /// known to fail, so it starts from there.
    pub fn deepen(
        &mut self,
        mut path: &[Row],
        depth: usize,
        doubts: Doubts,
        check: impl Fn() -> Result<(), Halt>,
    ) -> Result<Depth, Halt> {
        // This many rows take about a millisecond to try.
        let rows_per_check = 1024usize.div_ceil(WORDS * WORDS);
        let start = self.rows.len();
        self.make_room(start + depth);
        // For each added row, how many choices have been tried.
        let mut tried = Vec::with_capacity(depth);
        let mut choice = self.rank_of(path.first());
        for turn in std::iter::repeat(0..rows_per_check).flatten().skip(1) {
            if turn == 0 {
                check()?;
            }
            let Some(&Continuation { next, .. }) = self.next_continuations().get(choice) else {
                let Some(earlier) = tried.pop() else { break };
                self.rows.pop();
                (choice, path) = (earlier, &[]);
                continue;
            };
            choice += 1;
            path = path.strip_prefix(&[next]).unwrap_or_default();
            if !self.push(next) {
                path = &[];
                continue;
            }
            if next == 0 && self.order.has_ended(&self.rows) {
                let after = |doubts, end| self.order.doubts_after(doubts, &self.rows[..=end]);
                if (start..self.rows.len()).fold(doubts, after) == 0 {
                    return Ok(Depth::Ship(self.rows[start..].into()));
                }
                self.rows.pop();
                continue;
            }
            if self.rows.len() == start + depth {
                return Ok(Depth::Reached(self.rows[start..].into()));
            }
            tried.push(choice);
            choice = self.rank_of(path.first());
        }
        Ok(Depth::DeadEnd)
    }

    /// How many of the choices come before `row`.
    pub fn rank_of(&self, row: Option<&Row>) -> usize {
        let key = |row: Row| (row.count_ones(), row);
        row.map_or(0, |&row| self.choices().take_while(|&other| key(other) < key(row)).count())
    }
}
