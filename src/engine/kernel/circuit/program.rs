//! Compiles a circuit to steps for a one-accumulator machine, and lays out that machine's memory.
//!
//! Most gates feed the next one and no other. Their outputs stay in the accumulator, which is in
//! registers, so the gate costs one read and no write.
//!
//! A kernel walks along lines of three cells. Each of a line's three positions has its own array,
//! or plane, so the nine cells of a neighbourhood are three planes read at three consecutive
//! offsets. Memory holds the live planes, the white planes, the result for each layer, and then one
//! batch for each further wire.

use super::gates::{CELLS, Circuit, Gate, Operation, Wire};
use crate::engine::kernel::simd::MAX_LANES;

/// The words that go through the circuit together: those of one 64x64 window.
pub const BATCH: usize = 64;
/// The words in a plane: a batch, plus one line before it and one after.
pub const PLANE: usize = BATCH + 2 * MAX_LANES;
pub const NEXT: usize = 2 * 3 * PLANE;
pub const WIRES: usize = NEXT + 2 * BATCH;
/// The memory has room for a batch at any [`Start`], so reads need no bounds check.
pub const WORDS: usize = Start::MAX as usize + 1 + BATCH;

/// The index of a batch's first word. No circuit uses even a quarter of the wires that would fit.
pub type Start = u16;

/// Whether a kernel's lines of three cells are rows (west to east) or columns (north to south).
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

/// One gate. Load, action and store are separate fields, which keeps branch mispredictions few.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The first input, or `None` if the accumulator already holds it.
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
    /// `accumulator & !operand`.
    Without,
    /// `operand & !accumulator`.
    Unless,
    /// Takes the operand's bits where `by` is set, after inverting the accumulator if asked.
    Replace {
        by: Start,
        is_inverted: bool,
    },
}

/// Compiles `circuit` to steps that leave its result in the accumulator.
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

/// Which input of a gate goes in the accumulator.
fn first_input(gate: &Gate, held: Option<Wire>) -> Wire {
    let [a, b, c] = gate.inputs;
    match gate.operation {
        Operation::Select | Operation::SelectOrNot => c,
        _ if held == Some(b) => b,
        _ => a,
    }
}

/// Whether a later gate reads a newly set wire from memory, rather than from the accumulator.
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
