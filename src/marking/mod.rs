//! Checks answers against a world's later generations, and diagnoses the wrong ones.

mod mistakes;

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::analysis::{Difference, Stepper};
use crate::base::control::{Control, Halt};
use crate::format::Loaded;
use crate::model::cell::{Colour, Palette};
use crate::model::geometry::{Orientation, Point, Size};
use crate::model::pattern::{Pattern, Recolouring};
use crate::model::rule::Rule;
use crate::model::topology::Space;
use crate::model::world::World;

/// How far either side of the right generation to look for a match. An off-by-one loop is the
/// likeliest mistake, so the near range is tried first, and the far range after the others.
const NEAR_GENERATIONS: u64 = 1;
const FAR_GENERATIONS: u64 = 32;

#[derive(Debug)]
pub enum Verdict {
    Right,
    Wrong(Box<Wrong>),
}

#[derive(Debug)]
pub struct Wrong {
    /// The first wrong generation, if the answer shows several.
    pub generation: Option<BigUint>,
    pub cause: Option<Cause>,
    pub difference: Difference,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The answer is the world after this number of generations instead.
    Generation(BigUint),
    Wraps,
    DoesNotWrap,
    /// The field is treated as a window on the plane.
    Open,
    /// An index of -1 wraps round to the far side, but the other two edges are dead.
    HalfWraps,
    /// The first row and column are never counted as neighbours.
    EdgeUncounted,
    EdgeFrozen,
    EdgeDead,
    InPlace,
    SelfCount,
    Rule(Rule),
    Transposed,
    Shifted(Point),
    /// `found` is None if the picture states no size but has a cell outside the expected area.
    Size {
        found: Option<Size>,
        expected: Size,
    },
}

impl Verdict {
    pub fn bytes(&self) -> usize {
        let Self::Wrong(wrong) = self else { return 0 };
        // Count `both` twice, to allow for the three patterns of differences.
        size_of::<Wrong>() + 2 * wrong.difference.both.pattern.bytes_beyond(&Pattern::default())
    }
}

pub struct Marker<'a> {
    start: World,
    /// How many generations on the answers should be.
    wanted: BigUint,
    stepper: Stepper<'a>,
    /// Caches the last generation computed, since the next one needed is often just after it.
    latest: (BigUint, World),
    /// Caches the results of the mistakes, for the latest number of generations only.
    mistaken: BTreeMap<u64, Vec<(Cause, Pattern)>>,
}

impl<'a> Marker<'a> {
    pub fn new(start: World, wanted: BigUint, control: &'a Control) -> Self {
        let latest = (BigUint::ZERO, start.clone());
        Self { start, wanted, stepper: Stepper::new(control), latest, mistaken: BTreeMap::new() }
    }

    /// Marks one answer, which must have at least one picture.
    pub fn mark(&mut self, pictures: &[Loaded]) -> Result<Verdict, Halt> {
        // Assume the numbering under which the answer stays right for longest.
        let is_captioned = pictures.iter().all(|picture| picture.caption.is_some());
        let mut best: Option<(usize, BigUint)> = None;
        for numbers in self.numberings(pictures) {
            let Some(index) = self.first_wrong(pictures, &numbers)? else {
                // Without captions, only the last picture can be meant as the answer.
                let ends_right = numbers.last() == Some(&self.wanted);
                if ends_right || is_captioned && numbers.contains(&self.wanted) {
                    return Ok(Verdict::Right);
                }
                // Every picture is right, but the answer stops at the wrong generation.
                best = Some((pictures.len() - 1, self.wanted.clone()));
                break;
            };
            if best.as_ref().is_none_or(|(furthest, _)| index > *furthest) {
                best = Some((index, numbers[index].clone()));
            }
        }
        let (index, generations) = best.unwrap_or_default();
        let answer = &pictures[index];
        let cause = self.cause(answer, &generations)?;
        let right = self.after(&generations)?;
        let given = self.as_given(answer, &right)?;
        let name = format!("generation {generations}");
        let difference =
            Difference::between(&given, "the answer", &right, &name, self.stepper.control)?;
        let generation = (pictures.len() > 1).then_some(generations);
        Ok(Verdict::Wrong(Box::new(Wrong { generation, cause, difference })))
    }

    /// The possible ways to assign generation numbers to the pictures, likeliest first.
    fn numberings(&self, pictures: &[Loaded]) -> Vec<Vec<BigUint>> {
        let count = pictures.len();
        let from = |first: u8| Vec::from_iter((0..count).map(|n| BigUint::from(n) + first));
        if count == 1 {
            return vec![vec![self.wanted.clone()]];
        }
        let captions: Option<Vec<u64>> = pictures.iter().map(|picture| picture.caption).collect();
        if let Some(captions) = captions {
            // Some programs number the starting position 1 rather than 0.
            let less = |offset| -> Option<Vec<BigUint>> {
                captions.iter().map(|n| n.checked_sub(offset).map(BigUint::from)).collect()
            };
            return [less(0), less(1)].into_iter().flatten().collect();
        }
        let mut numberings = vec![from(0), from(1)];
        numberings.extend((count == 2).then(|| vec![BigUint::ZERO, self.wanted.clone()]));
        numberings.sort_by_key(|numbers| numbers.last() != Some(&self.wanted));
        numberings
    }

    fn first_wrong(
        &mut self,
        pictures: &[Loaded],
        numbers: &[BigUint],
    ) -> Result<Option<usize>, Halt> {
        for (index, (loaded, generations)) in pictures.iter().zip(numbers).enumerate() {
            let right = self.after(generations)?;
            if self.wrong_size(loaded).is_some()
                || self.as_given(loaded, &right)?.pattern != right.pattern
            {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn after(&mut self, generations: &BigUint) -> Result<World, Halt> {
        if self.latest.0 > *generations {
            self.latest = (BigUint::ZERO, self.start.clone());
        }
        let world = self.stepper.advance(&self.latest.1, generations - &self.latest.0)?;
        self.latest = (generations.clone(), world.clone());
        Ok(world)
    }

    fn wrong_size(&self, answer: &Loaded) -> Option<Cause> {
        let expected = self.start.size()?;
        let drawn = answer.frame.filter(|frame| frame.is_exact).map(|frame| frame.size);
        let found = answer.world.size().or(drawn);
        let strays = answer.frame.is_some()
            && answer
                .world
                .pattern
                .bounds()
                .is_some_and(|bounds| !expected.rect().encloses(&bounds));
        (found.is_some_and(|found| found != expected) || strays)
            .then_some(Cause::Size { found, expected })
    }

    /// Normalises an answer for comparison with `right`: recolours it if the world has one colour,
    /// and aligns it if its format cannot express its position.
    fn as_given(&self, answer: &Loaded, right: &World) -> Result<World, Halt> {
        let control = self.stepper.control;
        let mut pattern = answer.world.pattern.clone();
        if let Palette::Only(colour) = self.start.pattern.palette()
            && !self.start.rule.has_states()
        {
            // In a one-colour world, a full grid of `o` and `*` uses `o` for its dead cells.
            let is_full =
                answer.frame.is_some_and(|frame| pattern.population() == frame.size.area().into());
            if is_full && pattern.palette() == Palette::Both {
                pattern = pattern.clashing(
                    &pattern.recoloured(Recolouring::To(Colour::White), control)?,
                    control,
                )?;
            }
            pattern = pattern.recoloured(Recolouring::To(colour), control)?;
        }
        let place = right.pattern.bounds().unwrap_or_default().corner;
        let has_grid = answer.frame.is_some() || answer.world.size().is_some();
        let is_at_origin = pattern.bounds().is_some_and(|bounds| bounds.corner == Point::default());
        // A picture has no way to show what lies above it or to its left.
        let is_off_picture = place.x < 0.into() || place.y < 0.into();
        let is_placeless = if has_grid { is_off_picture } else { is_at_origin };
        if is_placeless {
            pattern = pattern.moved_to(&place, control)?;
        }
        let fits =
            self.wrong_size(answer).is_none() && right.with_pattern(pattern.clone()).is_valid();
        Ok(World { pattern, space: if fits { right.space } else { Space::Open }, ..right.clone() })
    }

    fn cause(&mut self, answer: &Loaded, generations: &BigUint) -> Result<Option<Cause>, Halt> {
        let control = self.stepper.control;
        // Compare shapes: colours do not affect how a pattern evolves, though states do.
        let right = self.after(generations)?;
        let given = self.as_given(answer, &right)?.shape(control)?.pattern;
        let right = right.shape(control)?.pattern;
        let is_transposed =
            !given.is_empty() && given == right.oriented(Orientation::TRANSPOSE, control)?;
        if let Some(cause) = self.wrong_size(answer) {
            let is_swapped = matches!(cause, Cause::Size { found: Some(found), expected } if found == expected.transposed());
            return Ok(Some(if is_swapped && is_transposed { Cause::Transposed } else { cause }));
        }
        if given == right {
            // Only the colours are wrong.
            return Ok(None);
        }
        if let Some(cause) = self.other_generation(answer, generations, NEAR_GENERATIONS)? {
            return Ok(Some(cause));
        }
        if given.is_empty() {
            // Every mistake that kills all the cells would fit.
            return Ok(None);
        }
        let mistake = self.mistake_behind(&given, generations)?;
        if mistake.as_ref().is_some_and(|cause| !matches!(cause, Cause::Rule(_))) {
            return Ok(mistake);
        }
        // Many rules are tried and one may fit by chance, so a wrong rule is the last explanation.
        let corner = |pattern: &Pattern| pattern.bounds().unwrap_or_default().corner;
        let shift = &corner(&given) - &corner(&right);
        let is_shifted = right.shifted(&shift, control)? == given;
        // A single wrong cell is more likely a typing slip than a wrong rule.
        let extra = given.without(&right, control)?.population();
        let missing = right.without(&given, control)?.population();
        Ok(is_transposed
            .then_some(Cause::Transposed)
            .or(self.other_generation(answer, generations, FAR_GENERATIONS)?)
            .or(is_shifted.then_some(Cause::Shifted(shift)))
            .or(mistake.filter(|_| extra + missing > 1u8.into())))
    }

    /// The nearest generation within `reach` that matches the answer.
    fn other_generation(
        &mut self,
        answer: &Loaded,
        generations: &BigUint,
        reach: u64,
    ) -> Result<Option<Cause>, Halt> {
        let first = generations - generations.min(&reach.into());
        let last = generations + reach;
        let others = std::iter::successors(Some(first), |n| (*n < last).then(|| n + 1u8));
        let mut found = Vec::new();
        for other in others {
            let world = self.after(&other)?;
            if self.as_given(answer, &world)?.pattern == world.pattern {
                found.push(other);
            }
        }
        let distance = |other: &BigUint| other.max(generations) - other.min(generations);
        Ok(found.into_iter().min_by_key(distance).map(Cause::Generation))
    }

    fn mistake_behind(
        &mut self,
        given: &Pattern,
        generations: &BigUint,
    ) -> Result<Option<Cause>, Halt> {
        let Some(generations) = generations.to_u64() else { return Ok(None) };
        if !self.mistaken.contains_key(&generations) {
            let shape = self.start.shape(self.stepper.control)?;
            let results = mistakes::results(&shape, generations, &mut self.stepper)?;
            self.mistaken = BTreeMap::from([(generations, results)]);
        }
        let mut results = self.mistaken[&generations].iter();
        Ok(results.find(|(_, result)| result == given).map(|(cause, _)| cause.clone()))
    }
}
