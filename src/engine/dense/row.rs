//! Advances one row of the folded field by a generation, under a two-state rule.

use crate::engine::kernel::circuit::Lie;
use crate::engine::kernel::circuit::machine::Machine;
use crate::engine::kernel::job::Method;
use crate::engine::kernel::logic::{Line, Logic, UNROLL};
use crate::engine::kernel::simd::Simd;

/// Writes the next generation of `middle` over `above`, except for the first and last column.
#[inline(always)]
pub fn step_row<S: Simd, const LAYERS: usize>(
    simd: S,
    method: &mut Method<'_, S, impl Logic<S::Vector>>,
    generation: usize,
    above: &mut [u64],
    [middle, below]: [&[u64]; 2],
) {
    match method {
        Method::Lines(logic) => step_row_by_lines::<S, LAYERS>(simd, *logic, above, middle, below),
        Method::Circuit(machine) => {
            step_row_by_circuit::<S, LAYERS>(simd, machine, generation, above, [middle, below]);
        }
    }
}

#[inline(always)]
fn step_row_by_lines<S: Simd, const LAYERS: usize>(
    simd: S,
    logic: impl Logic<S::Vector>,
    above: &mut [u64],
    middle: &[u64],
    below: &[u64],
) {
    let stride = LAYERS * S::LANES;
    let (start, above) = above.split_at_mut(2 * stride);
    let mut west = lines::<S, LAYERS>(simd, start, middle, below);
    let mut centre = lines(simd, &start[stride..], &middle[stride..], &below[stride..]);
    let mut target = &mut start[stride..];
    let middle = &middle[2 * stride..];
    let below = &below[2 * stride..];
    // A column is read before the one to its west is overwritten.
    macro_rules! walk {
        ($above:expr, $middle:expr, $below:expr) => {
            let rest = $middle.chunks_exact(stride).zip($below.chunks_exact(stride));
            for (above, (middle, below)) in $above.chunks_exact_mut(stride).zip(rest) {
                let east = lines(simd, above, middle, below);
                for (layer, cells) in logic.next(west, centre, east).into_iter().enumerate() {
                    simd.store(cells, &mut target[layer * S::LANES..]);
                }
                west = centre;
                centre = east;
                target = above;
            }
        };
    }
    let group = UNROLL * stride;
    let whole = above.len() / (UNROLL * stride) * UNROLL * stride;
    let (groups, remainder) = above.split_at_mut(whole);
    let rest = middle.chunks_exact(group).zip(below.chunks_exact(group));
    for (above, (middle, below)) in groups.chunks_exact_mut(group).zip(rest) {
        walk!(above, middle, below);
    }
    walk!(remainder, middle[whole..], below[whole..]);
}

/// Steps the row on the circuit machine, a batch of columns at a time.
#[inline(always)]
fn step_row_by_circuit<S: Simd, const LAYERS: usize>(
    simd: S,
    machine: &mut Machine<'_, S>,
    generation: usize,
    above: &mut [u64],
    [middle, below]: [&[u64]; 2],
) {
    let stride = LAYERS * S::LANES;
    let batch = Machine::<S>::LINES;
    let inner = above.len() / stride - 2;
    for first in (0..inner).step_by(batch) {
        let count = batch.min(inner - first);
        for layer in 0..LAYERS {
            // The first column of a later batch has been overwritten, but the machine still has it.
            let kept = usize::from(first > 0);
            if first > 0 {
                machine.put(layer, 0, machine.line(layer, batch));
            }
            for line in kept..count + 2 {
                let at = (first + line) * stride + layer * S::LANES;
                let cells =
                    [simd.load(&above[at..]), simd.load(&middle[at..]), simd.load(&below[at..])];
                machine.put(layer, line, cells);
            }
        }
        machine.run(generation, Lie::Columns, LAYERS);
        for line in 0..count {
            for layer in 0..LAYERS {
                simd.store(
                    machine.next(layer, line),
                    &mut above[(first + line + 1) * stride + layer * S::LANES..],
                );
            }
        }
    }
}

#[inline(always)]
fn lines<S: Simd, const LAYERS: usize>(
    simd: S,
    above: &[u64],
    middle: &[u64],
    below: &[u64],
) -> [Line<S::Vector>; LAYERS] {
    let mut lines = [Line::new(simd.load(above), simd.load(middle), simd.load(below)); LAYERS];
    if LAYERS == 2 {
        let above = &above[S::LANES..];
        let middle = &middle[S::LANES..];
        let below = &below[S::LANES..];
        lines[LAYERS - 1] = Line::new(simd.load(above), simd.load(middle), simd.load(below));
    }
    lines
}
