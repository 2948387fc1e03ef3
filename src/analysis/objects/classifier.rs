//! Runs shapes alone on the plane to see which objects they are, and caches the answers.

use std::rc::Rc;

use hashbrown::HashMap;

use super::independence::independent_parts;
use super::object::{Object, Placed};
use crate::analysis::Stepper;
use crate::analysis::cycle::Cycle;
use crate::base::control::{Control, Halt};
use crate::model::geometry::{Spot, corners};
use crate::model::pattern::Pattern;
use crate::model::topology::Space;
use crate::model::world::World;

/// Shapes with more cells than this are too rare to be worth caching.
const LARGEST_REMEMBERED: usize = 100;
/// Room for every shape that a long soup search meets often.
const CACHE_BYTES: usize = 32 << 20;

/// How long to run a shape before concluding that it is not periodic.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RunLimit {
    pub generations: u64,
    /// A limit on the sum of the populations of those generations.
    pub cells: u64,
}

impl RunLimit {
    /// For a shape that may be chaotic, and so gets slower to run as it spreads.
    pub const fn brief(generations: u64) -> Self {
        /// A thousand cells for two thousand generations, which takes some milliseconds.
        const CELLS: u64 = 1 << 21;
        Self { generations, cells: CELLS }
    }

    /// For a shape that is expected to repeat within `generations`.
    pub const fn full(generations: u64) -> Self {
        Self { generations, cells: u64::MAX }
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Question {
    /// Sorted, with the bounding box at the origin.
    shape: Vec<Spot>,
    run_limit: RunLimit,
}

pub struct Classifier<'a> {
    pub stepper: Stepper<'a>,
    /// An empty plane with the world's rule and, for a B0 rule, the same generation parity.
    plane: World,
    answers: HashMap<Question, Option<Vec<Placed>>>,
    answer_bytes: usize,
}

impl<'a> Classifier<'a> {
    /// For cells of `world`, or of any world a whole number of periods later.
    pub fn new(world: &World, control: &'a Control) -> Self {
        let generation = u8::from(world.is_odd()).into();
        let plane = World { rule: world.rule.clone(), generation, ..World::empty(Space::Open) };
        Self { stepper: Stepper::new(control), plane, answers: HashMap::new(), answer_bytes: 0 }
    }

    pub fn control(&self) -> &'a Control {
        self.stepper.control
    }

    /// Splits `cells` into objects. Returns None if they do not repeat within the limit.
    pub fn objects(
        &mut self,
        cells: &[Spot],
        run_limit: RunLimit,
    ) -> Result<Option<Vec<Placed>>, Halt> {
        self.control().check()?;
        let (corner, _) = corners(cells.iter().copied());
        let mut shape: Vec<_> = cells.iter().map(|(x, y)| (x - corner.0, y - corner.1)).collect();
        let in_place = |objects: &Vec<Placed>| objects.iter().map(|o| o.moved(corner)).collect();
        if shape.len() > LARGEST_REMEMBERED {
            return Ok(self.classify(&shape, run_limit)?.as_ref().map(in_place));
        }
        shape.sort_unstable();
        let question = Question { shape, run_limit };
        if let Some(answer) = self.answers.get(&question) {
            return Ok(answer.as_ref().map(in_place));
        }
        let answer = self.classify(&question.shape, run_limit)?;
        let objects = answer.as_ref().map(in_place);
        self.remember(question, answer);
        Ok(objects)
    }

    /// The cycle of `cells`, if they repeat within the limit.
    pub fn cycle(&mut self, cells: &[Spot], run_limit: RunLimit) -> Result<Option<Cycle>, Halt> {
        /// Even the largest shape runs long enough to show a blinker's or a glider's period.
        const LEAST_GENERATIONS: u64 = 4;
        let pattern = Pattern::from_spots(cells.iter().copied(), self.control())?;
        let start = self.plane.with_pattern(pattern);
        let mut earlier = Pattern::default();
        let mut now = start.clone();
        let mut cells_seen = 0;
        for period in 1..=run_limit.generations {
            let next = self.stepper.advance(&now, 1u8)?;
            if let Some(cycle) = Cycle::between(&start, &next, period, self.control())? {
                return Ok(Some(cycle));
            }
            cells_seen += u64::try_from(next.population()).unwrap_or(0);
            let is_past_run_limit = cells_seen > run_limit.cells && period >= LEAST_GENERATIONS;
            // A shape that has decayed to period 1 or 2 will never return to its first phase.
            if next.pattern == earlier || is_past_run_limit {
                break;
            }
            earlier = std::mem::replace(&mut now, next).pattern;
        }
        Ok(None)
    }

    fn classify(
        &mut self,
        shape: &[Spot],
        run_limit: RunLimit,
    ) -> Result<Option<Vec<Placed>>, Halt> {
        let Some(cycle) = self.cycle(shape, run_limit)? else { return Ok(None) };
        let parts = independent_parts(&cycle, self.control())?;
        if parts.len() == 1 {
            let object = Rc::new(Object::new(&cycle, &mut self.stepper)?);
            return Ok(Some(vec![Placed { origin: (0, 0), object }]));
        }
        let mut objects = Vec::new();
        for part in parts {
            objects.extend(self.objects(&part, RunLimit::full(cycle.period))?.unwrap_or_default());
        }
        Ok(Some(objects))
    }

    fn remember(&mut self, question: Question, answer: Option<Vec<Placed>>) {
        // Twice the entry, since a hash table is half empty after it has grown.
        let entry = 2 * size_of::<(Question, Option<Vec<Placed>>)>();
        let objects = answer.iter().flatten().map(|placed| placed.object.bytes());
        let bytes = entry + size_of_val(question.shape.as_slice()) + objects.sum::<usize>();
        self.answer_bytes += bytes;
        // Under a low memory limit, leave most of it for the cells and the engine.
        if self.answer_bytes > CACHE_BYTES.min(self.control().memory / 8) {
            self.answers.clear();
            self.answer_bytes = bytes;
        }
        self.answers.insert(question, answer);
    }
}
