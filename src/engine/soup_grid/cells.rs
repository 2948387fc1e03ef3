//! The cells of a soup grid, as bits.

use std::ops::RangeInclusive;

use super::{Groups, HitEdge};
use crate::base::bits::set_bits;
use crate::model::geometry::Spot;

pub const STRIPS: usize = 32;
pub const WIDTH: usize = 24;
pub const GROUP: usize = 8;
pub const HEIGHT: usize = 64 * GROUP;
/// The position of the origin, chosen so that a 16x16 soup there is in the middle of a strip.
const ORIGIN: Spot = ((STRIPS / 2 * WIDTH + 4) as i64, (HEIGHT / 2 - GROUP) as i64);

/// The top left and the bottom right.
pub type Corners = (Spot, Spot);

#[derive(Clone)]
pub struct Cells {
    pub(super) strips: Box<[[u32; HEIGHT]; STRIPS]>,
    /// The groups that may contain a live cell.
    pub(super) used: Groups,
}

impl Default for Cells {
    fn default() -> Self {
        Self { strips: Box::new([[0; HEIGHT]; STRIPS]), used: [0; STRIPS] }
    }
}

impl Cells {
    pub const BYTES: u64 = (STRIPS * HEIGHT * size_of::<u32>()) as u64;

    fn place((x, y): Spot) -> Result<(usize, usize), HitEdge> {
        let within =
            |at: i64, side| usize::try_from(at).ok().filter(|&at| at < side).ok_or(HitEdge);
        Ok((within(x + ORIGIN.0, STRIPS * WIDTH)?, within(y + ORIGIN.1, HEIGHT)?))
    }

    fn spot(strip: usize, bit: u32, row: usize) -> Spot {
        ((strip * WIDTH) as i64 + i64::from(bit) - ORIGIN.0, row as i64 - ORIGIN.1)
    }

    /// The strip and the group that contain `spot`.
    pub(super) fn group_at(spot: Spot) -> Result<(usize, usize), HitEdge> {
        Self::place(spot).map(|(x, y)| (x / WIDTH, y / GROUP))
    }

    #[inline(always)]
    pub(super) fn group(&self, strip: usize, group: usize) -> &[u32; GROUP] {
        &self.strips[strip].as_chunks().0[group]
    }

    #[inline(always)]
    pub(super) fn group_mut(&mut self, strip: usize, group: usize) -> &mut [u32; GROUP] {
        &mut self.strips[strip].as_chunks_mut().0[group]
    }

    pub(super) fn flip(&mut self, spot: Spot) -> Result<(), HitEdge> {
        let (x, y) = Self::place(spot)?;
        self.strips[x / WIDTH][y] ^= 1 << (x % WIDTH);
        self.used[x / WIDTH] |= 1 << (y / GROUP);
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        for (strip, used) in std::mem::take(&mut self.used).into_iter().enumerate() {
            set_bits(used).for_each(|group| *self.group_mut(strip, group) = [0; GROUP]);
        }
    }

    /// The groups that contain a live cell.
    pub(super) fn occupied(&mut self) -> Groups {
        (0..STRIPS).for_each(|strip| _ = self.occupied_among(strip, u64::MAX));
        self.used
    }

    /// Those of some groups of a strip that contain a live cell. The others are marked as unused.
    #[inline(always)]
    fn occupied_among(&mut self, strip: usize, groups: u64) -> u64 {
        for group in set_bits(self.used[strip] & groups) {
            let is_empty = self.group(strip, group).iter().fold(0, |all, row| all | row) == 0;
            self.used[strip] ^= u64::from(is_empty) << group;
        }
        self.used[strip] & groups
    }

    /// The first or last group that has a live cell in any of these strips. One must have.
    fn outermost_group(&mut self, strips: RangeInclusive<usize>, outermost: fn(u64) -> u32) -> u32 {
        loop {
            let group = outermost(self.used.iter().fold(0, |all, groups| all | groups));
            if strips.clone().any(|strip| self.occupied_among(strip, 1 << group) != 0) {
                return group;
            }
        }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.strips == other.strips
    }

    /// A leftmost, a topmost, a rightmost and a bottommost cell. None if there are no cells.
    pub fn extremes(&mut self) -> Option<[Spot; 4]> {
        let mut is_occupied = |&strip: &usize| self.occupied_among(strip, u64::MAX) != 0;
        let west = (0..STRIPS).find(&mut is_occupied)?;
        let east = (0..STRIPS).rfind(&mut is_occupied)?;
        let top = self.outermost_group(west..=east, u64::trailing_zeros);
        let bottom = self.outermost_group(west..=east, u64::ilog2);
        let occupied = &self.used;
        let rows_of = |group: u32| group as usize * GROUP..(group as usize + 1) * GROUP;
        let sideways = |strip: usize, bit_of: fn(u32) -> u32| {
            let rows = rows_of(occupied[strip].trailing_zeros()).start
                ..rows_of(occupied[strip].ilog2()).end;
            let words = &self.strips[strip][rows.clone()];
            let bit = bit_of(words.iter().fold(0, |all, word| all | word));
            Some(Self::spot(
                strip,
                bit,
                rows.start + words.iter().position(|word| word >> bit & 1 == 1)?,
            ))
        };
        let in_row = |row: usize| {
            let strip = (west..=east).find(|&strip| self.strips[strip][row] != 0)?;
            Some(Self::spot(strip, self.strips[strip][row].ilog2(), row))
        };
        Some([
            sideways(west, u32::trailing_zeros)?,
            rows_of(top).find_map(in_row)?,
            sideways(east, u32::ilog2)?,
            rows_of(bottom).rev().find_map(in_row)?,
        ])
    }

    pub fn corners(&mut self) -> Option<Corners> {
        self.extremes().map(|[left, top, right, bottom]| ((left.0, top.1), (right.0, bottom.1)))
    }

    /// The rectangle of 24 columns and `ROWS` rows whose top-left is `corner`.
    pub fn rows<const ROWS: usize>(&self, corner: Spot) -> Result<[u32; ROWS], HitEdge> {
        let (x, y) = Self::place(corner)?;
        Self::place((corner.0 + WIDTH as i64, corner.1 + ROWS as i64))?;
        let [west, east] = [0, 1].map(|next| &self.strips[x / WIDTH + next][y..y + ROWS]);
        let shift = x % WIDTH;
        let mut rows = [0; ROWS];
        for ((row, west), east) in rows.iter_mut().zip(west).zip(east) {
            *row = (west >> shift | east << (WIDTH - shift)) & ((1 << WIDTH) - 1);
        }
        Ok(rows)
    }

    pub fn has(&self, spot: Spot) -> bool {
        Self::place(spot).is_ok_and(|(x, y)| self.strips[x / WIDTH][y] >> (x % WIDTH) & 1 == 1)
    }

    /// Removes all the cells, and calls `visit` on each cluster: cells linked by steps of up to 2.
    pub fn take_clusters<E: From<HitEdge>>(
        &mut self,
        mut visit: impl FnMut(&mut Vec<Spot>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut cluster = Vec::new();
        for (strip, groups) in self.occupied().into_iter().enumerate() {
            for row in set_bits(groups).flat_map(|group| group * GROUP..(group + 1) * GROUP) {
                while self.strips[strip][row] != 0 {
                    cluster.clear();
                    self.take_around(
                        Self::spot(strip, self.strips[strip][row].ilog2(), row),
                        &mut cluster,
                    )?;
                    let mut done = 0;
                    while let Some(&cell) = cluster.get(done) {
                        self.take_around(cell, &mut cluster)?;
                        done += 1;
                    }
                    visit(&mut cluster)?;
                }
            }
        }
        Ok(())
    }

    /// Moves the cells of the 5x5 square about `middle` to `taken`.
    fn take_around(&mut self, middle: Spot, taken: &mut Vec<Spot>) -> Result<(), HitEdge> {
        let (x, y) = Self::place((middle.0 - 2, middle.1 - 2))?;
        Self::place((middle.0 + 2, middle.1 + 2))?;
        let mut columns = 0b11111 << (x % WIDTH);
        for strip in x / WIDTH..=(x + 4) / WIDTH {
            for (row, word) in (y..).zip(&mut self.strips[strip][y..y + 5]) {
                taken.extend(
                    set_bits((*word & columns).into())
                        .map(|bit| Self::spot(strip, bit as u32, row)),
                );
                *word &= !columns;
            }
            columns >>= WIDTH;
        }
        Ok(())
    }
}
