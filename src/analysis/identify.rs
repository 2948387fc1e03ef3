//! Identifies a whole world as a still life, an oscillator, a spaceship or a growing pattern.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use super::Stepper;
use super::cycle::{Cycle, least_divisor, single_steps};
use super::figures::Figures;
use super::forecast::Forecast;
use super::growth::{Growth, GrowthVerdict, LastTrend, judge_growth};
use super::objects::{Classifier, Object, RunLimit, clusters};
use crate::base::control::{Control, Halt};
use crate::format::apgcode::Claim;
use crate::format::catalogue::name_of;
use crate::model::geometry::{Point, Spot};
use crate::model::world::World;

/// Periods up to this are looked for before growth is.
const SHORT: u64 = 128;
/// The default budget, in leaf steps, for rules that are not two-state, as most of them explode.
const LEAF_STEPS: u64 = 1 << 19;
/// The most cells of a pattern that gets an apgcode.
const MOST_CODED: usize = 100_000;
/// The longest side of a pattern that gets an apgcode.
const LONGEST_CODED: u32 = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Identity {
    Empty,
    Periodic(Periodic),
    Growing(Growth),
    /// The world does not repeat within `looked` generations.
    Unknown {
        looked: u64,
        end: Option<End>,
    },
}

/// What is known of the future of a world that does not repeat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Dies,
    Settles {
        within: u64,
        period: u64,
    },
    /// The world grew, but fits no known kind of growth.
    Open(LastTrend),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Periodic {
    /// The period of the shape, ignoring colours.
    pub period: u64,
    pub shift: Spot,
    /// None if the colours were not seen to repeat.
    pub colour_period: Option<u64>,
    pub least_population: BigUint,
    pub greatest_population: BigUint,
    /// None if the pattern is too large or depends on its field, or the rule is not two-state.
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
    /// None in the same cases as `apgcode`, or if the phases have too many cells.
    pub figures: Option<Box<Figures>>,
}

impl Identity {
    pub fn periodic(&self) -> Option<&Periodic> {
        match self {
            Self::Periodic(found) => Some(found),
            Self::Empty | Self::Growing(_) | Self::Unknown { .. } => None,
        }
    }

    pub fn apgcode(&self) -> Option<&str> {
        match self {
            Self::Empty => Some("xs0_0"),
            Self::Periodic(found) => found.apgcode.as_deref(),
            Self::Growing(_) | Self::Unknown { .. } => None,
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Periodic(found) if found.shift != (0, 0) => "spaceship",
            Self::Periodic(found) if found.period == 1 => "still life",
            Self::Periodic(_) => "oscillator",
            Self::Growing(growth) => growth.name(),
            Self::Unknown { .. } => "unknown",
        }
    }
}

/// `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6 oblique`. None if the shift is zero.
pub fn speed((dx, dy): Spot, period: u64) -> Option<String> {
    let x = dx.unsigned_abs();
    let y = dy.unsigned_abs();
    let common = x.gcd(&y).gcd(&period);
    let far = x.max(y) / common;
    let near = x.min(y) / common;
    let time = period / common;
    let (cells, direction) = match (far, near) {
        (0, _) => return None,
        _ if near != 0 && near != far => (format!("({far},{near})"), "oblique"),
        _ => (
            if far == 1 { String::new() } else { far.to_string() },
            if near == 0 { "orthogonal" } else { "diagonal" },
        ),
    };
    Some(if time == 1 {
        format!("{cells}c {direction}")
    } else {
        format!("{cells}c/{time} {direction}")
    })
}

pub fn identify(world: &World, most: Option<u64>, control: &Control) -> Result<Identity, Halt> {
    let world = &world.unmarked(control)?;
    if world.population().is_zero() {
        return Ok(Identity::Empty);
    }
    let mut classifier = Classifier::new(world, control);
    let steps = most.unwrap_or_else(|| single_steps(world));
    let shape = world.shape(control)?;
    let mut forecast = Forecast::new(&shape);
    let mut least_population = shape.population();
    let mut greatest_population = shape.population();
    // Few oscillators expand this much, and stepping a gun gets ever slower.
    let outgrown = shape.population() * 2u8 + 64u8;
    let explosion = shape.population() * 16u8 + (1u32 << 20);
    let mut has_tried_growth = false;
    let mut end = None;
    let mut work = 0;
    for period in 1..=steps {
        let population = forecast.step(&mut classifier.stepper)?;
        control.report("gen", &world.generation, period, steps);
        least_population = least_population.min(population.clone());
        greatest_population = greatest_population.max(population.clone());
        if population.is_zero() {
            return Ok(Identity::Unknown { looked: period, end: Some(End::Dies) });
        }
        let mut cycle = None;
        if population == shape.population() {
            cycle =
                Cycle::between(&shape, forecast.world(&mut classifier.stepper)?, period, control)?;
        }
        let Some(cycle) = cycle else {
            let is_last = period == steps;
            if !has_tried_growth && (is_last || period >= SHORT && population > outgrown) {
                has_tried_growth = true;
                match judge_growth(&shape, most, &mut classifier)? {
                    GrowthVerdict::Grows(growth) => return Ok(Identity::Growing(growth)),
                    GrowthVerdict::Settles { looked, period } => {
                        end = Some(End::Settles { within: looked, period });
                    }
                    GrowthVerdict::Unclear(seen) => end = seen.map(End::Open),
                }
            }
            // Give up on an explosion: no known periodic pattern expands this much.
            if world.rule.two_state().is_none() {
                let leaves = forecast.world(&mut classifier.stepper)?.pattern.leaf_count();
                work += leaves.min(LEAF_STEPS) * world.rule.cost();
            }
            if most.is_none() && (population > explosion || work > LEAF_STEPS) {
                return Ok(Identity::Unknown { looked: period, end });
            }
            continue;
        };
        let coloured = cycle.coloured_as(world, &mut classifier.stepper)?;
        let mut apgcode = None;
        let mut figures = None;
        if let Some(alone) = on_the_plane(&cycle, &mut classifier)? {
            apgcode = Object::apgcode(&alone, &mut classifier.stepper)?;
            figures = Figures::of(&alone, &mut classifier)?.map(Box::new);
        }
        return Ok(Identity::Periodic(Periodic {
            period,
            shift: cycle.shift,
            colour_period: coloured.map(|cycle| cycle.period),
            least_population,
            greatest_population,
            name: apgcode.as_ref().and_then(|code| name_of(code, &world.rule)),
            apgcode,
            figures,
        }));
    }
    Ok(Identity::Unknown { looked: steps, end })
}

/// The shape's cycle on the open plane, if it behaves the same there and can have an apgcode.
fn on_the_plane(cycle: &Cycle, classifier: &mut Classifier<'_>) -> Result<Option<Cycle>, Halt> {
    if cycle.world.rule.two_state().is_none() {
        return Ok(None);
    }
    let Some(cells) = in_one_piece(&cycle.world, classifier.control())? else { return Ok(None) };
    let alone = classifier.cycle(&cells, RunLimit::brief(cycle.period))?;
    Ok(alone.filter(|alone| alone.period == cycle.period && alone.shift == cycle.shift))
}

/// The cells as they would lie on the plane, if they are few and close enough for an apgcode.
fn in_one_piece(world: &World, control: &Control) -> Result<Option<Vec<Spot>>, Halt> {
    if world.population() > MOST_CODED.into() {
        return Ok(None);
    }
    if !world.space.topology().has_seams() {
        let bounds = world.pattern.bounds().unwrap_or_default();
        if bounds.width.max(bounds.height) > LONGEST_CODED.into() {
            return Ok(None);
        }
        return Ok(world.pattern.moved_to(&Point::default(), control)?.spots(MOST_CODED));
    }
    // Find the shortest distance that joins all the cells into one cluster across the seams.
    for reach in [2, 4, 8, 16, 32, 64] {
        let mut pieces = clusters(&world.pattern, reach, world.space.topology(), control)?;
        if pieces.len() == 1 {
            return Ok(pieces.pop());
        }
    }
    Ok(None)
}

/// Whether a world does what its apgcode says, with no shorter period.
pub fn matches_claim(world: &World, claim: Claim, control: &Control) -> Result<bool, Halt> {
    // No pattern has period 0, and the empty pattern counts only as a still life.
    if claim.period == 0 || world.pattern.is_empty() {
        return Ok(claim == Claim { period: 1, moves: false });
    }
    let world = world.live(control)?;
    let mut stepper = Stepper::new(control);
    let mut cycle =
        |period| Cycle::between(&world, &stepper.advance(&world, period)?, period, control);
    Ok(cycle(claim.period)?.is_some_and(|cycle| cycle.moves() == claim.moves)
        && least_divisor(claim.period, |period| Ok(cycle(period)?.is_some()))? == claim.period)
}
