//! Gates, and the wires between them.

use crate::model::rule::Table;

/// The first nine wires are the cells of a neighbourhood, in reading order. The next four are the
/// binary digits of how many of the nine are alive.
pub type Wire = usize;
pub const CELLS: usize = 9;
pub const GIVEN: usize = CELLS + 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    And,
    Or,
    Xor,
    /// `a & !b`.
    AndNot,
    /// `if a { b } else { c }`, bit by bit.
    Select,
    /// `if a { b } else { !c }`, bit by bit.
    SelectOrNot,
}

impl Operation {
    pub fn apply(self, [a, b, c]: [Table; 3]) -> Table {
        match self {
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::AndNot => a & !b,
            Self::Select => a & b | !a & c,
            Self::SelectOrNot => a & b | !a & !c,
        }
    }

    pub fn inputs(self) -> usize {
        if matches!(self, Self::Select | Self::SelectOrNot) { 3 } else { 2 }
    }
}

/// A two-input gate repeats an input to fill the third place.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub operation: Operation,
    pub inputs: [Wire; 3],
    /// Never one of the inputs.
    pub output: Wire,
}

#[derive(Clone, Debug)]
pub struct Circuit {
    pub gates: Vec<Gate>,
    pub result: Wire,
    /// Whether the cell lives where the result is clear.
    pub is_inverted: bool,
    pub uses_total: bool,
}

impl Circuit {
    /// Drops the gates that `result` does not need. Each gate in `all` must have its own output
    /// wire. Wires are then reused after their last read, so that they all fit in the L1 cache.
    pub fn new(all: &[Gate], result: Wire, is_inverted: bool) -> Self {
        let mut last_use = vec![None; GIVEN + all.len()];
        last_use[result] = Some(usize::MAX);
        for (index, gate) in all.iter().enumerate().rev() {
            if last_use[gate.output].is_some() {
                gate.inputs.iter().for_each(|&input| _ = last_use[input].get_or_insert(index));
            }
        }
        let uses_total = last_use[CELLS..GIVEN].iter().any(Option::is_some);
        let mut renamed = Vec::from_iter(0..last_use.len());
        let mut free = Vec::new();
        let mut wires = GIVEN;
        let mut gates = Vec::new();
        for (index, gate) in all.iter().enumerate() {
            if last_use[gate.output].is_none() {
                continue;
            }
            let output = free.pop().unwrap_or(wires);
            wires = wires.max(output + 1);
            renamed[gate.output] = output;
            gates.push(Gate { inputs: gate.inputs.map(|input| renamed[input]), output, ..*gate });
            for input in gate.inputs.into_iter().filter(|&input| input >= GIVEN) {
                if last_use[input] == Some(index) && !free.contains(&renamed[input]) {
                    free.push(renamed[input]);
                }
            }
        }
        Self { gates, result: renamed[result], is_inverted, uses_total }
    }

    /// Roughly how many vectors the circuit reads, which is what determines its run time.
    pub fn cost(&self) -> usize {
        /// The neighbourhood total is summed in registers, so it costs only about five gates.
        const TOTAL: usize = 10;
        let gates = self.gates.iter().map(|gate| gate.operation.inputs());
        gates.sum::<usize>() + TOTAL * usize::from(self.uses_total)
    }
}
