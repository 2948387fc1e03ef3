//! Finds the mistake behind a wrong answer. A mistake is named only if it explains every picture.

use std::sync::{Arc, Mutex, PoisonError};

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::board::wrong_size;
use super::mistakes::{Mistake, Run};
use super::verdict::Cause;
use super::{Attempt, Task};
use crate::analysis::Stepper;
use crate::base::control::{Control, Halt};
use crate::model::world::World;

/// How far either side of the right generation to look for a match. An off-by-one loop is the
/// likeliest mistake, so the near range is tried first, and the far range after the usual bugs.
const NEAR_GENERATIONS: u64 = 1;
const FAR_GENERATIONS: u64 = 32;

/// Caches what each mistake gives, since a class has many answers to one question.
#[derive(Clone, Default)]
pub struct Diagnoser(Arc<Mutex<Vec<Arc<Results>>>>);

/// What each mistake makes of one world in some number of generations.
struct Results {
    start: World,
    generations: u64,
    worlds: Vec<(Mistake, World)>,
}

impl Diagnoser {
    pub(super) fn cause(
        &self,
        attempt: &mut Attempt<'_>,
        task: &Task,
        stepper: &mut Stepper<'_>,
    ) -> Result<Option<Cause>, Halt> {
        let control = stepper.control;
        let numbers = &attempt.numbering.numbers;
        let Some(generations) = numbers.get(attempt.right).cloned() else {
            // Every picture is right, but the answer stops at the wrong generation.
            return Ok(numbers.last().cloned().map(Cause::Generation));
        };
        // Colours do not affect how a pattern evolves, so only shapes are compared.
        let start = attempt.board.start.shape(control)?;
        let right = attempt.board.after(&generations, stepper)?.shape(control)?;
        let wrong = &attempt.pictures[attempt.right];
        let size = wrong_size(wrong, right.size());
        if size.is_none() && attempt.shows(attempt.right, &right, control)? {
            return Ok(None);
        }
        if let Some(cause) = attempt.other_generation(NEAR_GENERATIONS, stepper)? {
            return Ok(Some(cause));
        }
        if attempt.pictures.len() == 1 && attempt.shows_generation(0, &BigUint::ZERO, stepper)? {
            return Ok(Some(Cause::Generation(BigUint::ZERO)));
        }
        let given = attempt
            .board
            .as_given(wrong, &right, attempt.pictures.len() == 1, control)?
            .shape(control)?;
        // Every mistake that kills all the cells would fit an empty picture.
        if given.pattern.is_empty() {
            return Ok(size);
        }

        let mut suspects = Vec::new();
        for (mistake, result) in
            &self.results(&start, generations.to_u64().unwrap_or(u64::MAX), stepper)?.worlds
        {
            if attempt.shows(attempt.right, result, control)? {
                suspects.push(mistake.clone());
            }
        }
        suspects.extend(Mistake::of_output(&given, &right));
        if generations.is_zero()
            && attempt.numbering.numbers.last() > Some(&generations)
            && size.is_none()
        {
            suspects.push(Mistake::StartsFrom(given.pattern.clone()));
        }
        // So many of the rare mistakes are tried that one may fit a single slip of the hand by chance.
        let wrong_cells = given.pattern.without(&right.pattern, control)?.population()
            + right.pattern.without(&given.pattern, control)?.population();
        let may_be_slip =
            wrong_cells < 2u8.into() && attempt.right + 1 == attempt.numbering.numbers.len();
        suspects.retain(|mistake| !may_be_slip || !mistake.is_rare());
        suspects.sort_by_key(Mistake::rank);

        // Where the seed's place is a guess, a spaceship would match some far generation by chance.
        let is_guess = task.is_board_free
            && attempt.board.size().is_some_and(|size| Some(size) != task.picture);
        let far = attempt.other_generation(if is_guess { 0 } else { FAR_GENERATIONS }, stepper)?;
        for mistake in suspects.iter().filter(|mistake| far.is_none() || mistake.rank() == 0) {
            if attempt.is_explained_by(mistake, &start, stepper)? {
                return Ok(Some(mistake.cause(&start)));
            }
        }
        Ok(far.or(size))
    }

    fn results(
        &self,
        start: &World,
        generations: u64,
        stepper: &mut Stepper<'_>,
    ) -> Result<Arc<Results>, Halt> {
        const MOST_CACHED: usize = 8;
        let cache = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) =
            cache().iter().find(|known| known.generations == generations && known.start == *start)
        {
            return Ok(Arc::clone(known));
        }
        let mut budget = stepper.control.budget();
        let mut worlds = Vec::new();
        for mistake in Mistake::all(start, generations) {
            let world = Run::new(&mistake, start, stepper.control)?.after(generations, stepper)?;
            budget.spend(world.pattern.bytes_beyond(&start.pattern))?;
            worlds.push((mistake, world));
        }
        let results = Arc::new(Results { start: start.clone(), generations, worlds });
        let mut cache = cache();
        let room = stepper.control.memory as u64 / budget.spent.max(1) / 2;
        cache.truncate(room.min(MOST_CACHED as u64 - 1) as usize);
        cache.insert(0, Arc::clone(&results));
        Ok(results)
    }
}

impl Attempt<'_> {
    /// Whether a picture has the shape of `world`.
    fn shows(&self, index: usize, world: &World, control: &Control) -> Result<bool, Halt> {
        let picture = &self.pictures[index];
        let given = self.board.as_given(picture, world, self.pictures.len() == 1, control)?;
        Ok(wrong_size(picture, world.size()).is_none()
            && given.shape(control)?.pattern == world.pattern)
    }

    fn is_explained_by(
        &self,
        mistake: &Mistake,
        start: &World,
        stepper: &mut Stepper<'_>,
    ) -> Result<bool, Halt> {
        let mut run = Run::new(mistake, start, stepper.control)?;
        for (index, number) in self.numbering.numbers.iter().enumerate() {
            let Some(generations) =
                number.to_u64().filter(|&generations| mistake.can_run(start, generations))
            else {
                return Ok(false);
            };
            if !self.shows(index, &run.after(generations, stepper)?, stepper.control)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The nearest generation within `reach` that the first wrong picture shows, if the later
    /// pictures are either all that far out too, or all stuck there.
    fn other_generation(
        &mut self,
        reach: u64,
        stepper: &mut Stepper<'_>,
    ) -> Result<Option<Cause>, Halt> {
        let meant = self.numbering.numbers[self.right].clone();
        let first = &meant - (&meant).min(&reach.into());
        let last = &meant + reach;
        let mut found = Vec::new();
        for other in std::iter::successors(Some(first), |n| (*n < last).then(|| n + 1u8)) {
            if self.shows_generation(self.right, &other, stepper)? {
                found.push(other);
            }
        }
        let distance = |other: &BigUint| other.max(&meant) - other.min(&meant);
        let Some(other) = found.into_iter().min_by_key(distance) else { return Ok(None) };
        let (mut is_offset, mut is_stuck) = (true, true);
        for index in self.right + 1..self.numbering.numbers.len() {
            let shifted = &other + &self.numbering.numbers[index] - &meant;
            is_offset = is_offset && self.shows_generation(index, &shifted, stepper)?;
            is_stuck &=
                self.pictures[index].world.pattern == self.pictures[self.right].world.pattern;
        }
        Ok((is_offset || is_stuck).then_some(Cause::Generation(other)))
    }

    fn shows_generation(
        &mut self,
        index: usize,
        generation: &BigUint,
        stepper: &mut Stepper<'_>,
    ) -> Result<bool, Halt> {
        let world = self.board.after(generation, stepper)?;
        self.board.shows(&self.pictures[index], &world, self.pictures.len() == 1, stepper.control)
    }
}
