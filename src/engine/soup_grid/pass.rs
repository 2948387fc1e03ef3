//! One pass over a soup grid: gather the awake groups into a column, step it, and copy it back.

use bytemuck::{cast_slice, cast_slice_mut};

use super::cells::{Cells, GROUP, STRIPS, WIDTH};
use super::{Groups, HitEdge, PASS};
use crate::base::bits::set_bits;
use crate::engine::kernel::circuit::Lie;
use crate::engine::kernel::circuit::machine::Machine;
use crate::engine::kernel::job::{Job, Method};
use crate::engine::kernel::logic::{Line, Logic};
use crate::engine::kernel::simd::{MAX_LANES, Simd};

const MARGIN: usize = PASS as usize;
const CORE: u32 = (1 << WIDTH) - 1;
/// Padding before a column's first row, so that every row has one above it.
const LEAD: usize = GROUP;
/// Padding after its last row, to fill the last vector or the last batch of a circuit.
const TAIL: usize = 256;

pub struct Passes<'a> {
    pub cells: &'a mut Cells,
    pub awake: &'a mut Groups,
    pub columns: &'a mut [Vec<u32>; 2],
    pub passes: u64,
    pub envelope: Option<&'a mut Cells>,
}

impl Job for Passes<'_> {
    type Output = Result<(), HitEdge>;

    #[inline(always)]
    fn run<S: Simd>(
        mut self,
        simd: S,
        mut method: Method<'_, S, impl Logic<S::Vector>>,
    ) -> Self::Output {
        let mut due = Vec::with_capacity(64);
        for _ in 0..self.passes {
            let rows = self.gather(&mut due)?;
            for generation in 0..MARGIN {
                step(simd, &mut method, self.columns, rows, generation);
                if let Some(envelope) = &mut self.envelope {
                    for &(strip, group, row) in &due {
                        let new = core(&self.columns[(generation + 1) % 2], row);
                        envelope
                            .group_mut(strip, group)
                            .iter_mut()
                            .zip(new)
                            .for_each(|(all, new)| *all |= new);
                        envelope.used[strip] |= 1 << group;
                    }
                }
            }
            self.scatter(&due);
        }
        Ok(())
    }
}

/// A group to be stepped: its strip, its index in the strip, and its first row in the column.
type Due = (usize, usize, usize);

impl Passes<'_> {
    /// Copies the awake groups and their margins into the column, and returns its length in rows.
    #[inline(always)]
    fn gather(&mut self, due: &mut Vec<Due>) -> Result<usize, HitEdge> {
        const RIM: u64 = 1 | 1 << 63;
        let (mut strips, mut all) = (0u64, 0);
        for (strip, &awake) in self.awake.iter().enumerate() {
            strips |= u64::from(awake != 0) << strip;
            all |= awake;
        }
        if all & RIM != 0 || strips & (1 | 1 << (STRIPS - 1)) != 0 {
            return Err(HitEdge);
        }
        due.clear();
        let mut end = LEAD;
        for strip in set_bits(strips) {
            let awake = std::mem::take(&mut self.awake[strip]);
            self.cells.used[strip] |= awake;
            // Each piece of the column is half of a group and half of the one before it.
            let pieces = awake | awake << 1;
            make_room(self.columns, end + GROUP * pieces.count_ones() as usize);
            let Some([west, middle, east]) = self.cells.strips[strip - 1..].first_chunk() else {
                return Err(HitEdge);
            };
            for group in set_bits(pieces) {
                let rows = group * GROUP - MARGIN..group * GROUP + MARGIN;
                let (west, middle, east) =
                    (&west[rows.clone()], &middle[rows.clone()], &east[rows]);
                let mut piece = [0; GROUP];
                for (row, word) in piece.iter_mut().enumerate() {
                    *word = west[row] >> (WIDTH - MARGIN)
                        | middle[row] << MARGIN
                        | east[row] << (WIDTH + MARGIN);
                }
                self.columns[0][end..end + GROUP].copy_from_slice(&piece);
                due.push((strip, group, end + MARGIN));
                due.truncate(due.len() - usize::from(awake >> group & 1 == 0));
                end += GROUP;
            }
        }
        Ok(end - LEAD)
    }

    #[inline(always)]
    fn scatter(&mut self, due: &[Due]) {
        /// The cells of two rows that are in the margin of the strip to the west.
        const WEST: u64 = ((1 << MARGIN) - 1) * (1 | 1 << 32);
        const EAST: u64 = WEST << (WIDTH - MARGIN);
        // These are merged into `awake` only at the end, since overlapping writes stall the CPU.
        let [mut westwards, mut eastwards] = [[0; STRIPS]; 2];
        for &(strip, group, row) in due {
            let new = core(&self.columns[0], row);
            let old = std::mem::replace(self.cells.group_mut(strip, group), new);
            let [new, old]: [[u64; 4]; 2] = bytemuck::cast([new, old]);
            let upper = (new[0] ^ old[0]) | (new[1] ^ old[1]);
            let lower = (new[2] ^ old[2]) | (new[3] ^ old[3]);
            let woken =
                ((u64::from(upper != 0) * 0b011) | (u64::from(lower != 0) * 0b110)) << (group - 1);
            westwards[strip - 1] |= woken * u64::from((upper | lower) & WEST != 0);
            self.awake[strip] |= woken;
            eastwards[strip + 1] |= woken * u64::from((upper | lower) & EAST != 0);
        }
        for (strip, awake) in self.awake.iter_mut().enumerate() {
            *awake |= westwards[strip] | eastwards[strip];
        }
    }
}

pub struct Alone<'a> {
    pub rows: &'a mut [u32],
    pub columns: &'a mut [Vec<u32>; 2],
}

impl Job for Alone<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, mut method: Method<'_, S, impl Logic<S::Vector>>) {
        let place = LEAD..LEAD + self.rows.len();
        make_room(self.columns, place.end);
        self.columns[0][place.clone()].copy_from_slice(self.rows);
        for generation in 0..MARGIN {
            step(simd, &mut method, self.columns, place.len(), generation);
        }
        self.rows.copy_from_slice(&self.columns[0][place]);
    }
}

#[inline(always)]
fn make_room(columns: &mut [Vec<u32>; 2], end: usize) {
    if columns[0].len() < end + TAIL {
        columns.iter_mut().for_each(|column| column.resize(end + TAIL, 0));
    }
}

/// A group without its margins.
#[inline(always)]
fn core(column: &[u32], first: usize) -> [u32; GROUP] {
    let mut rows = [0; GROUP];
    for (row, word) in rows.iter_mut().zip(&column[first..first + GROUP]) {
        *row = word >> MARGIN & CORE;
    }
    rows
}

/// Steps the column by one generation; even generations are in the first buffer. Each lane holds
/// two rows, and the bits that a shift carries between them land in a margin.
#[inline(always)]
fn step<S: Simd>(
    simd: S,
    method: &mut Method<'_, S, impl Logic<S::Vector>>,
    [even, odd]: &mut [Vec<u32>; 2],
    rows: usize,
    generation: usize,
) {
    let (from, to) = if generation.is_multiple_of(2) { (even, odd) } else { (odd, even) };
    let (from, to) = (&from[LEAD - 1..], &mut to[LEAD..]);
    match method {
        Method::Lines(logic) => {
            step_by_lines(simd, *logic, from, &mut to[..rows.next_multiple_of(2 * S::LANES)])
        }
        Method::Circuit(machine) => {
            let batch = 2 * S::LANES * Machine::<S>::LINES;
            for first in (0..rows).step_by(batch) {
                step_by_circuit(simd, machine, &from[first..], &mut to[first..], generation);
            }
        }
    }
}

/// `from` begins a row above `to`.
#[inline(always)]
fn step_by_lines<S: Simd>(simd: S, logic: impl Logic<S::Vector>, from: &[u32], to: &mut [u32]) {
    let count = 2 * S::LANES;
    let rows = |down: usize| from[down..].chunks_exact(count);
    for (((to, above), middle), below) in
        to.chunks_exact_mut(count).zip(rows(0)).zip(rows(1)).zip(rows(2))
    {
        let line = Line::new(load(simd, above), load(simd, middle), load(simd, below));
        let [next] = logic.next([line.shifted_up(simd)], [line], [line.shifted_down(simd)]);
        store(simd, next, to);
    }
}

/// The machine needs adjacent rows in the same lane, so each half-lane takes a band of rows.
#[inline(always)]
fn step_by_circuit<S: Simd>(
    simd: S,
    machine: &mut Machine<'_, S>,
    from: &[u32],
    to: &mut [u32],
    generation: usize,
) {
    let band = Machine::<S>::LINES;
    let mut rows = [0; 2 * MAX_LANES];
    let rows = &mut rows[..2 * S::LANES];
    for line in 0..band + 2 {
        for (half, row) in rows.iter_mut().enumerate() {
            *row = from[half * band + line];
        }
        let cells = load(simd, rows);
        machine.put(0, line, [simd.shift_up(cells), cells, simd.shift_down(cells)]);
    }
    machine.run(generation, Lie::Rows, 1);
    for line in 0..band {
        store(simd, machine.next(0, line), rows);
        for (half, &row) in rows.iter().enumerate() {
            to[half * band + line] = row;
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, rows: &[u32]) -> S::Vector {
    let mut words = [0u64; MAX_LANES];
    cast_slice_mut(&mut words[..S::LANES]).copy_from_slice(rows);
    simd.load(&words)
}

#[inline(always)]
fn store<S: Simd>(simd: S, vector: S::Vector, rows: &mut [u32]) {
    let mut words = [0u64; MAX_LANES];
    simd.store(vector, &mut words);
    rows.copy_from_slice(cast_slice(&words[..S::LANES]));
}
