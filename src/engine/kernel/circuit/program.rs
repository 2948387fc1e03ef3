//! A circuit as steps of a machine with one accumulator, and where that machine keeps its words.
//!
//! Most gates feed the next one and no other. Their outputs stay in the accumulator, which is in
//! registers, so the gate costs one read and no write.
//!
//! A kernel walks along lines of three cells. The cells at each of a line's three places go into a
//! plane of their own, so the nine cells of a neighbourhood are three planes, each read from three
//! neighbouring starts. After the live planes come the white ones, then the next cells in each
//! layer, and then a batch for each further wire.

use super::gates::{CELLS, Circuit, Gate, Operation, Wire};
use crate::engine::kernel::simd::MAX_LANES;

/// The words that go through the circuit together: those of one 64x64 window.
pub const BATCH: usize = 64;
/// A batch, and the line before and the line after it.
pub const PLANE: usize = BATCH + 2 * MAX_LANES;
pub const NEXT: usize = 2 * 3 * PLANE;
pub const WIRES: usize = NEXT + 2 * BATCH;
/// With room for a batch at any start, no read needs to be checked.
pub const WORDS: usize = Start::MAX as usize + 1 + BATCH;

/// The first word of a batch. A circuit never has a quarter of the wires that would fit.
pub type Start = u16;

/// Which way a kernel's lines lie. A line runs from the west, or from the north.
#[derive(Clone, Copy)]
pub enum Lie {
    Rows,
    Columns,
}

impl Lie {
    /// Where a cell of a neighbourhood is among its three lines.
    #[inline(always)]
    pub fn line_and_place(self, cell: usize) -> (usize, usize) {
        match self {
            Self::Rows => (cell / 3, cell % 3),
            Self::Columns => (cell % 3, cell / 3),
        }
    }
}

/// One gate. Its parts are apart so that few of them cost a jump that is hard to foresee.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// Into the accumulator, unless it has the first input already.
    pub load: Option<Start>,
    pub action: Action,
    pub operand: Start,
    pub store: Option<Start>,
}

/// What is done to the accumulator with a step's operand.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    And,
    Or,
    Xor,
    /// Clears it where the operand is set.
    Without,
    /// Takes the operand where it is clear, and clears the rest.
    Unless,
    /// Takes the operand where another batch is set. It may be inverted first.
    Replace {
        by: Start,
        is_inverted: bool,
    },
}

/// The result is left in the accumulator.
pub fn steps(circuit: &Circuit, lie: Lie, lanes: usize) -> Vec<Step> {
    let start = |wire: Wire| {
        let (line, place) = lie.line_and_place(wire);
        let word = if wire < CELLS {
            place * PLANE + line * lanes
        } else {
            WIRES + (wire - CELLS) * BATCH
        };
        word as Start
    };
    let mut steps = Vec::new();
    let mut held = None;
    for (index, gate) in circuit.gates.iter().enumerate() {
        let [a, b, _] = gate.inputs;
        let first = first_input(gate, held);
        let action = match gate.operation {
            Operation::And => Action::And,
            Operation::Or => Action::Or,
            Operation::Xor => Action::Xor,
            Operation::AndNot if first == a => Action::Without,
            Operation::AndNot => Action::Unless,
            Operation::Select => Action::Replace { by: start(a), is_inverted: false },
            Operation::SelectOrNot => Action::Replace { by: start(a), is_inverted: true },
        };
        let is_second = first == a || gate.operation.inputs() == 3;
        let is_read = is_read_from_memory(gate.output, &circuit.gates[index + 1..]);
        steps.push(Step {
            load: (held != Some(first)).then(|| start(first)),
            action,
            operand: start(if is_second { b } else { a }),
            store: is_read.then(|| start(gate.output)),
        });
        held = Some(gate.output);
    }
    if held.is_none() {
        let operand = start(circuit.result);
        steps.push(Step { load: Some(operand), action: Action::Or, operand, store: None });
    }
    steps
}

/// The input of a gate that is taken in the accumulator.
fn first_input(gate: &Gate, held: Option<Wire>) -> Wire {
    let [a, b, c] = gate.inputs;
    match gate.operation {
        Operation::Select | Operation::SelectOrNot => c,
        _ if held == Some(b) => b,
        _ => a,
    }
}

/// Whether any of the later gates needs a wire that has just been set, other than in the accumulator.
fn is_read_from_memory(wire: Wire, later: &[Gate]) -> bool {
    for (distance, gate) in later.iter().enumerate() {
        let inputs = &gate.inputs[..gate.operation.inputs()];
        let reads = inputs.iter().filter(|&&input| input == wire).count();
        if reads > usize::from(distance == 0 && first_input(gate, Some(wire)) == wire) {
            return true;
        }
        if gate.output == wire {
            break;
        }
    }
    false
}
