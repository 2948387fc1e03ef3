//! Runs a circuit on a batch of lines.

use super::gates::CELLS;
use super::program::{Action, BATCH, Lie, NEXT, PLANE, Step, WIRES, WORDS};
use super::{Circuits, Compiled};
use crate::engine::kernel::logic::{Line, total, white_majority};
use crate::engine::kernel::simd::{Bits, Isa, MAX_LANES, Simd, Vectorised};
use crate::model::rule::Reach;

/// The number of vectors in the accumulator: half of AVX2's registers.
const HELD: usize = 8;

pub struct Machine<'a, S: Simd> {
    simd: S,
    isa: Isa,
    circuits: &'a Circuits,
    /// Whether the first generation is an odd one.
    is_odd: bool,
    words: &'a mut [u64; WORDS],
}

impl<'a, S: Simd> Machine<'a, S> {
    /// The number of lines in a batch. A run steps the middle cells of each.
    pub const LINES: usize = BATCH / S::LANES;

    /// `isa` and `simd` must be the same instruction set.
    #[inline(always)]
    pub fn new(
        simd: S,
        isa: Isa,
        circuits: &'a Circuits,
        is_odd: bool,
        words: &'a mut [u64; WORDS],
    ) -> Self {
        Self { simd, isa, circuits, is_odd, words }
    }

    /// Sets a line of a layer. Line 0 is the one before the batch.
    #[inline(always)]
    pub fn put(&mut self, layer: usize, line: usize, cells: [S::Vector; 3]) {
        for (place, cells) in cells.into_iter().enumerate() {
            self.simd
                .store(cells, &mut self.words[(3 * layer + place) * PLANE + line * S::LANES..]);
        }
    }

    #[inline(always)]
    pub fn line(&self, layer: usize, line: usize) -> [S::Vector; 3] {
        load_line(self.simd, self.words, layer, line)
    }

    /// Runs the circuit on the batch. `generation` counts from the start of the job.
    #[inline(always)]
    pub fn run(&mut self, generation: usize, lie: Lie, layers: usize) {
        let circuit = &self.circuits.by_parity[(generation + usize::from(self.is_odd)) % 2];
        let reach = self.circuits.reach;
        Batch { circuit, reach, lie, has_white: layers == 2, words: self.words }.run_on(self.isa);
    }

    /// The result for the middle cells of a line. Line 0 is the first line of the batch.
    #[inline(always)]
    pub fn next(&self, layer: usize, line: usize) -> S::Vector {
        self.simd.load(&self.words[NEXT + layer * BATCH + line * S::LANES..])
    }
}

#[inline(always)]
fn load_line<S: Simd>(simd: S, words: &[u64; WORDS], layer: usize, line: usize) -> [S::Vector; 3] {
    let planes = &words[3 * layer * PLANE + line * S::LANES..];
    [simd.load(planes), simd.load(&planes[PLANE..]), simd.load(&planes[2 * PLANE..])]
}

struct Batch<'a> {
    circuit: &'a Compiled,
    reach: Reach,
    lie: Lie,
    has_white: bool,
    words: &'a mut [u64; WORDS],
}

impl Vectorised for Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        if self.circuit.uses_total {
            self.add_up(simd);
        }
        let steps = &self.circuit.steps[self.lie as usize][usize::from(S::LANES == MAX_LANES)];
        let inversion = simd.splat(u64::from(self.circuit.is_inverted).wrapping_neg());
        for part in 0..BATCH / (HELD * S::LANES) {
            let first = part * HELD * S::LANES;
            for (index, lives) in run_steps(simd, steps, self.words, first).into_iter().enumerate()
            {
                simd.store(lives ^ inversion, &mut self.words[NEXT + first + index * S::LANES..]);
            }
        }
        if self.has_white {
            self.colour(simd);
        }
    }
}

impl Batch<'_> {
    #[inline(never)] // so that it is compiled once for each instruction set, and not for each kernel
    fn run_on(self, isa: Isa) {
        isa.run(self);
    }

    #[inline(always)]
    fn summed<S: Simd>(&self, simd: S, line: usize) -> Line<S::Vector> {
        let [one_end, middle, other_end] = load_line(simd, self.words, 0, line);
        Line::new(one_end, middle, other_end)
    }

    #[inline(always)]
    fn add_up<S: Simd>(&mut self, simd: S) {
        let mut before = self.summed(simd, 0);
        let mut middle = self.summed(simd, 1);
        for line in 0..BATCH / S::LANES {
            let after = self.summed(simd, line + 2);
            let digits = &mut self.words[WIRES..WIRES + 4 * BATCH];
            for (digit, cells) in total([before, middle, after]).into_iter().enumerate() {
                simd.store(cells, &mut digits[digit * BATCH + line * S::LANES..]);
            }
            before = middle;
            middle = after;
        }
    }

    #[inline(always)]
    fn colour<S: Simd>(&mut self, simd: S) {
        let mut masks = [[simd.splat(0); 3]; 3];
        for cell in 0..CELLS {
            let (line, place) = self.lie.line_and_place(cell);
            masks[line][place] = simd.splat(u64::from(self.reach.cells().has(cell)).wrapping_neg());
        }
        for line in 0..BATCH / S::LANES {
            let mut neighbours = [[self.summed(simd, line); 3]; 2];
            for (layer, lines) in neighbours.iter_mut().enumerate() {
                for (index, [a, b, c]) in masks.into_iter().enumerate() {
                    let [one_end, middle, other_end] =
                        load_line(simd, self.words, layer, line + index);
                    lines[index] = Line::new(one_end & a, middle & b, other_end & c);
                }
            }
            let [_, is_alive, _] = load_line(simd, self.words, 0, line + 1);
            let [_, is_white, _] = load_line(simd, self.words, 1, line + 1);
            let born_white = white_majority(neighbours[0], neighbours[1]).and_not(is_alive);
            let next = &mut self.words[NEXT + line * S::LANES..];
            simd.store(simd.load(next) & (is_white | born_white), &mut next[BATCH..]);
        }
    }
}

/// Runs the steps on as much of the batch as the accumulator holds, from word `first` on.
#[inline(always)]
fn run_steps<S: Simd>(
    simd: S,
    steps: &[Step],
    words: &mut [u64; WORDS],
    first: usize,
) -> [S::Vector; HELD] {
    let first = first.min(BATCH - HELD * S::LANES);
    let ones = simd.splat(u64::MAX);
    let mut accumulator = [ones; HELD];
    macro_rules! each {
        (|$held:ident $(, $batch:ident)*| $result:expr) => {
            for (index, held) in accumulator.iter_mut().enumerate() {
                let _at = first + index * S::LANES;
                let $held = *held;
                $(let $batch = simd.load(&words[usize::from($batch) + _at..]);)*
                *held = $result;
            }
        };
    }
    for &Step { load, action, operand, store } in steps {
        if let Some(batch) = load {
            each!(|_held, batch| batch);
        }
        if let Action::Replace { by, is_inverted } = action {
            if is_inverted {
                each!(|held| held ^ ones);
            }
            each!(|held, by, operand| held ^ (held ^ operand) & by);
        } else {
            match action {
                Action::And => each!(|held, operand| held & operand),
                Action::Or => each!(|held, operand| held | operand),
                Action::Xor => each!(|held, operand| held ^ operand),
                Action::Without => each!(|held, operand| held.and_not(operand)),
                Action::Unless | Action::Replace { .. } => {
                    each!(|held, operand| operand.and_not(held))
                }
            }
        }
        if let Some(batch) = store {
            for (index, held) in accumulator.into_iter().enumerate() {
                simd.store(held, &mut words[usize::from(batch) + first + index * S::LANES..]);
            }
        }
    }
    accumulator
}
