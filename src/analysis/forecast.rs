//! Goes through the generations of a world by their populations, and builds a world only on request.
//!
//! Building each generation costs many times as much as counting its cells, and most questions can
//! rule out nearly every generation by its population.

use std::collections::VecDeque;

use num_bigint::BigUint;

use super::Stepper;
use crate::base::control::Halt;
use crate::engine::Engine;
use crate::model::world::World;

/// Counting has a cost of its own, so it starts only after single steps over this many leaves.
const LEAVES_STEPPED_FIRST: u64 = 64;
/// Each count goes half as far again as the last, in multiples of this many generations.
const LEAST_COUNTED: u64 = 16;
/// If a world has this many copies of each leaf, HashLife's single steps beat counting.
const MANY_COPIES: u64 = 16;

pub struct Forecast {
    passed: u64,
    /// The latest world that was asked for.
    built: World,
    /// The populations of the generations to come, and the last of those generations.
    populations: VecDeque<u64>,
    ahead: World,
    is_repetitive: bool,
}

impl Forecast {
    pub fn new(start: &World) -> Self {
        Self {
            passed: 0,
            built: start.clone(),
            populations: VecDeque::new(),
            ahead: start.clone(),
            is_repetitive: start.pattern.leaf_count()
                > MANY_COPIES * start.pattern.distinct_leaves(),
        }
    }

    /// Moves on by one generation, and returns its population.
    pub fn step(&mut self, stepper: &mut Stepper<'_>) -> Result<BigUint, Halt> {
        let stepped = self.passed.saturating_mul(self.ahead.pattern.leaf_count());
        if self.populations.is_empty() && stepped > LEAVES_STEPPED_FIRST && !self.is_repetitive {
            let most = (self.passed / 2).next_multiple_of(LEAST_COUNTED).max(LEAST_COUNTED);
            let (ahead, counts) =
                Engine::tally(&self.ahead, &most.into(), &stepper.control.silent())?;
            self.ahead = ahead;
            self.populations.extend(counts.iter().map(|count| count.white + count.black));
        }
        self.passed += 1;
        if let Some(population) = self.populations.pop_front() {
            return Ok(population.into());
        }
        self.ahead = stepper.advance(&self.ahead, 1u8)?;
        Ok(self.ahead.population())
    }

    pub fn world(&mut self, stepper: &mut Stepper<'_>) -> Result<&World, Halt> {
        if self.populations.is_empty() {
            self.built = self.ahead.clone();
        }
        let now = &self.ahead.generation - self.populations.len();
        if self.built.generation < now {
            self.built = stepper.advance(&self.built, now - &self.built.generation)?;
        }
        Ok(&self.built)
    }
}
