//! Any two-state rule as a list of logic gates, which is generated when the rule is first run.
//!
//! [`synthesis`] searches for a short list, [`program`] turns it into steps, and [`machine`]
//! interprets those. Each step costs a branch, so it works on eight vectors to spread that cost.

mod gates;
pub mod machine;
mod program;
mod synthesis;

use std::sync::{Arc, Mutex, PoisonError};

use self::program::Step;
pub use self::program::{Lie, WORDS};
use super::simd::{MAX_LANES, MIN_LANES};
use crate::model::rule::{Reach, Table};

/// The circuits for even and for odd generations, which differ only under some B0 rules.
#[derive(Debug)]
pub struct Circuits {
    tables: [Table; 2],
    reach: Reach,
    by_parity: [Compiled; 2],
}

#[derive(Clone, Debug)]
struct Compiled {
    uses_total: bool,
    is_inverted: bool,
    /// Indexed by [`Lie`], and then by vector width: `MIN_LANES`, `MAX_LANES`.
    steps: [[Vec<Step>; 2]; 2],
}

impl Compiled {
    fn new(table: Table) -> Self {
        let circuit = synthesis::compile(table);
        let laid_out =
            |lie| [MIN_LANES, MAX_LANES].map(|lanes| program::steps(&circuit, lie, lanes));
        Self {
            uses_total: circuit.uses_total,
            is_inverted: circuit.is_inverted,
            steps: [Lie::Rows, Lie::Columns].map(laid_out),
        }
    }
}

impl Circuits {
    pub fn of(tables: [Table; 2], reach: Reach) -> Arc<Self> {
        /// A cache: synthesis takes milliseconds, and one command may start thousands of runs.
        static LATEST: Mutex<Vec<Arc<Circuits>>> = Mutex::new(Vec::new());
        const KEPT: usize = 32;
        let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = latest().iter().rfind(|c| (c.tables, c.reach) == (tables, reach)) {
            return Arc::clone(known);
        }
        let even = Compiled::new(tables[0]);
        let odd = if tables[0] == tables[1] { even.clone() } else { Compiled::new(tables[1]) };
        let circuits = Arc::new(Self { tables, reach, by_parity: [even, odd] });
        let mut latest = latest();
        if latest.len() == KEPT {
            latest.remove(0);
        }
        latest.push(Arc::clone(&circuits));
        circuits
    }

    pub fn alternate(&self) -> bool {
        self.tables[0] != self.tables[1]
    }
}
