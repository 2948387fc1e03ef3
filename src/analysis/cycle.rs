//! Finds whether a world is periodic, with what period, and how far it moves in each period.

use std::cell::OnceCell;

use hashbrown::{HashMap, HashSet};
use num_bigint::BigUint;
use num_integer::Integer;

use super::Stepper;
use crate::base::control::{Control, Halt};
use crate::model::geometry::{Point, Spot};
use crate::model::pattern::{Builder, Pattern};
use crate::model::topology::Space;
use crate::model::world::World;

/// A multiple of the periods that commonly occur in random soups.
pub const COMMON_PERIOD: u64 = 840;
/// The largest population for which movement round a torus is detected.
const MOST_FOLLOWED: usize = 100_000;
/// How many periods of the shape to wait for the colours to repeat too.
const COLOUR_PERIODS: u64 = 256;

/// A world that repeats every `period` generations, moved by `shift`.
#[derive(Clone)]
pub struct Cycle {
    pub world: World,
    pub period: u64,
    pub shift: Spot,
    /// Cached, since both a fate and a census need it.
    envelope: OnceCell<Pattern>,
}

impl Cycle {
    pub fn new(world: World, period: u64, shift: Spot) -> Self {
        Self { world, period, shift, envelope: OnceCell::new() }
    }

    pub fn in_place(world: World, period: u64) -> Self {
        Self::new(world, period, (0, 0))
    }

    /// Every cell that is alive in some phase. The caller must check that the cells can be listed.
    pub fn envelope(&self, stepper: &mut Stepper<'_>) -> Result<&Pattern, Halt> {
        if let Some(envelope) = self.envelope.get() {
            return Ok(envelope);
        }
        let envelope = stepper.envelope(&self.world, self.period)?;
        Ok(self.envelope.get_or_init(|| envelope))
    }

    pub fn moves(&self) -> bool {
        self.shift != (0, 0)
    }

    /// The cycle of `world`, if `later` (`period` generations on) equals it apart from position.
    pub fn between(
        world: &World,
        later: &World,
        period: u64,
        control: &Control,
    ) -> Result<Option<Self>, Halt> {
        if !world.rule.allows_period(period) {
            return Ok(None);
        }
        let reach = period.saturating_mul(world.rule.range().into());
        let shift = displacement(world, &later.pattern, reach, control)?;
        Ok(shift.map(|shift| Self::new(world.clone(), period, shift)))
    }

    /// Steps until the world repeats in place. The caller must know that it will.
    pub fn by_steps(world: &World, stepper: &mut Stepper<'_>) -> Result<Self, Halt> {
        /// Up to this size, building the envelope while stepping is cheaper than a second run.
        const FEW_LEAVES: u64 = 1024;
        let is_small = world.pattern.is_near() && world.pattern.leaf_count() <= FEW_LEAVES;
        let mut envelope = Builder::new(stepper.control);
        let mut later = world.clone();
        let mut period = 0;
        while period == 0 || !later.is_in_state_of(world) {
            if is_small {
                envelope.add_shape(&later.pattern)?;
            }
            later = stepper.advance(&later, 1u8)?;
            period += 1;
        }
        let envelope = if is_small { envelope.finish()?.into() } else { OnceCell::new() };
        Ok(Self { envelope, ..Self::in_place(world.clone(), period) })
    }

    /// The cycle of `world`, colours included, if its period is a common one or at most `longest`.
    pub fn find(
        world: &World,
        longest: u64,
        stepper: &mut Stepper<'_>,
    ) -> Result<Option<Self>, Halt> {
        if returns_after(world, COMMON_PERIOD, stepper)? {
            let returns = |period| returns_after(world, period, stepper);
            return Ok(Some(Self::in_place(world.clone(), least_divisor(COMMON_PERIOD, returns)?)));
        }
        let shape = world.shape(stepper.control)?;
        let Some(cycle) = by_strides(&shape, longest, stepper)? else { return Ok(None) };
        if world.space.topology().obstructs(cycle.shift) {
            return Ok(None);
        }
        cycle.coloured_as(world, stepper)
    }

    /// Given that `self` is the cycle of `world`'s shape, finds the cycle with colours included.
    pub fn coloured_as(
        &self,
        world: &World,
        stepper: &mut Stepper<'_>,
    ) -> Result<Option<Self>, Halt> {
        let (dx, dy) = self.shift;
        let after = |periods: u64| {
            let shift = (periods as i64 * dx, periods as i64 * dy);
            Self::new(world.clone(), periods * self.period, shift)
        };
        if !world.has_both_colours() {
            return Ok(Some(after(1)));
        }
        let mut later = world.clone();
        for periods in 1..=COLOUR_PERIODS {
            // Moved back each time, so that a spaceship never reaches a border.
            later = stepper.advance(&later, self.period)?;
            later = later.moved(&Point::new(-dx, -dy), stepper.control)?;
            if later.pattern == world.pattern {
                return Ok(Some(after(periods)));
            }
            if !later.has_both_colours() {
                break;
            }
        }
        Ok(None)
    }

    /// Whether the pattern travels for ever without returning to its starting place.
    pub fn escapes(&self) -> bool {
        self.world.space.endless_part(&self.shift_after(1)) != Point::default()
    }

    /// The generations until the pattern returns to its starting place. It must not escape.
    pub fn period_in_place(&self, control: &Control) -> Result<u64, Halt> {
        if !self.moves() {
            return Ok(self.period);
        }
        // After `enough` periods, any shift has wrapped round a whole number of times.
        let [width, height] = self.world.space.sides().map(|side| u64::from(side.unwrap_or(1)));
        let enough = width.lcm(&height);
        let periods = least_divisor(enough, |periods| {
            let moved = self.world.moved(&self.shift_after(periods.into()), control)?;
            Ok(moved.pattern == self.world.pattern)
        })?;
        Ok(periods.saturating_mul(self.period))
    }

    /// The world as it would have been `generations` ago, had it always been in this cycle.
    pub fn rewound(&self, generations: u64, stepper: &mut Stepper<'_>) -> Result<World, Halt> {
        let periods = generations.div_ceil(self.period);
        let phase = stepper.advance(&self.world, periods * self.period - generations)?;
        phase.moved(&self.shift_after(-i128::from(periods)), stepper.control)
    }

    fn shift_after(&self, periods: i128) -> Point {
        Point::new(periods * i128::from(self.shift.0), periods * i128::from(self.shift.1))
    }
}

/// The period with which `world` repeats in place, colours included, if it is common or short.
pub fn short_period(world: &World, stepper: &mut Stepper<'_>) -> Result<Option<u64>, Halt> {
    const LEAF_STEPS: u64 = 1 << 16;
    let longest = affordable_steps(world, LEAF_STEPS);
    let Some(cycle) = Cycle::find(world, longest, stepper)? else { return Ok(None) };
    if cycle.escapes() {
        return Ok(None);
    }
    let period = cycle.period_in_place(stepper.control)?;
    Ok((period <= longest || COMMON_PERIOD.is_multiple_of(period)).then_some(period))
}

/// Finds a cycle by Shanks's baby-step giant-step method: hash the first `stride` phases, then
/// advance `stride` generations at a time until the world matches one of those hashes.
fn by_strides(
    shape: &World,
    longest: u64,
    stepper: &mut Stepper<'_>,
) -> Result<Option<Cycle>, Halt> {
    let control = stepper.control;
    let stride = stride_for(shape, longest);
    // No known oscillator or spaceship comes near this population in any phase.
    let explosion = shape.population() * 16u8 + 65_536u32;
    let mut phases = HashMap::new();
    let mut populations = HashSet::new();
    let mut later = shape.clone();
    for phase in 0..stride {
        if phases.insert(fingerprint(&later, control)?, phase).is_some() {
            // The world has entered a cycle that does not include the first generation.
            return Ok(None);
        }
        populations.insert(later.population());
        later = stepper.advance(&later, 1u8)?;
        if let Some(cycle) = Cycle::between(shape, &later, phase + 1, control)? {
            return Ok(Some(cycle));
        }
        if later.population() > explosion {
            return Ok(None);
        }
    }
    // Give up on growth: guns get ever slower to run, and an oscillator has peaked by now.
    let outgrown = populations.iter().max().map_or(BigUint::ZERO, |most| most * 4u8 + 1024u16);
    for strides in 2..=longest.div_ceil(stride) {
        later = stepper.advance(&later, stride)?;
        if later.population() > outgrown {
            return Ok(None);
        }
        if populations.contains(&later.population())
            && let Some(phase) = phases.get(&fingerprint(&later, control)?)
        {
            let period = strides * stride - phase;
            return Cycle::between(shape, &stepper.advance(shape, period)?, period, control);
        }
    }
    Ok(None)
}

fn stride_for(shape: &World, longest: u64) -> u64 {
    /// Keeps the table of phases within a few hundred kilobytes.
    const MOST: u64 = 4096;
    let balanced = longest.isqrt().clamp(1, MOST);
    if shape.space.topology().is_round() {
        // Only single steps detect movement round a torus, so take as many as `identify` does.
        return balanced.max(single_steps(shape).min(longest));
    }
    balanced
}

/// How many generations of `world` are cheap enough to examine one by one.
pub fn single_steps(world: &World) -> u64 {
    /// About half a second.
    const LEAF_STEPS: u64 = 1 << 18;
    affordable_steps(world, LEAF_STEPS)
}

/// How many single generations of `world` fit in a budget of `leaf_steps`.
fn affordable_steps(world: &World, leaf_steps: u64) -> u64 {
    const MOST: u64 = 4096;
    (leaf_steps / world.rule.cost() / world.pattern.distinct_leaves().max(1)).clamp(1, MOST)
}

/// A hash of the pattern that ignores its position along any unbounded axis.
fn fingerprint(world: &World, control: &Control) -> Result<u64, Halt> {
    let place = || world.space.endless_part(&world.pattern.bounds().unwrap_or_default().corner);
    let at_home = match world.space {
        Space::Field(_) => world.pattern.clone(),
        Space::Band(_) | Space::Open => {
            world.pattern.shifted(&(&Point::default() - &place()), control)?
        }
    };
    let cells = if world.rule.has_states() {
        at_home.fingerprint_of_states()
    } else {
        at_home.fingerprint()
    };
    Ok(cells ^ u64::from(world.is_odd()))
}

pub fn returns_after(
    world: &World,
    generations: u64,
    stepper: &mut Stepper<'_>,
) -> Result<bool, Halt> {
    Ok(stepper.advance(world, generations)?.is_in_state_of(world))
}

/// The least period, given a `multiple` of it and a test of whether a number is a period.
pub fn least_divisor(
    multiple: u64,
    mut returns: impl FnMut(u64) -> Result<bool, Halt>,
) -> Result<u64, Halt> {
    let mut period = multiple;
    let mut unfactored = multiple;
    let mut factor = 2;
    while unfactored > 1 {
        if factor > unfactored / factor {
            factor = unfactored;
        }
        if !unfactored.is_multiple_of(factor) {
            factor += 1;
            continue;
        }
        unfactored /= factor;
        if returns(period / factor)? {
            period /= factor;
        }
    }
    Ok(period)
}

/// How far `start` has moved, if `later` is the same pattern. `reach` limits the search on a torus.
fn displacement(
    start: &World,
    later: &Pattern,
    reach: u64,
    control: &Control,
) -> Result<Option<Spot>, Halt> {
    if later.population() != start.pattern.population() {
        return Ok(None);
    }
    if *later == start.pattern {
        return Ok(Some((0, 0)));
    }
    if start.space.topology().is_round() {
        return displacement_round_seams(start, later, reach, control);
    }
    let before = start.pattern.bounds().unwrap_or_default();
    let after = later.bounds().unwrap_or_default();
    let shift = &after.corner - &before.corner;
    let is_same = (before.width, before.height) == (after.width, after.height)
        && start.pattern.shifted(&shift, control)? == *later;
    Ok(shift.small().filter(|_| is_same))
}

/// A bounding box is no use across a seam, so this tries each shift that maps the first cell of
/// `start` onto a cell of `later`, shortest first.
fn displacement_round_seams(
    start: &World,
    later: &Pattern,
    reach: u64,
    control: &Control,
) -> Result<Option<Spot>, Halt> {
    let Some(before) = start.pattern.cells(MOST_FOLLOWED) else { return Ok(None) };
    let topology = start.space.topology();
    let mut shifts = later.spots(MOST_FOLLOWED).unwrap_or_default();
    shifts.iter_mut().for_each(|cell| *cell = topology.offset(before[0].0, *cell));
    shifts.retain(|(dx, dy)| dx.unsigned_abs().max(dy.unsigned_abs()) <= reach);
    shifts.sort_unstable_by_key(|&(dx, dy)| (dx.abs() + dy.abs(), dx, dy));
    for (dx, dy) in shifts {
        control.check()?;
        let state_at = |spot| topology.locate(spot).map(|at| later.state_at(at));
        if before.iter().all(|&((x, y), state)| state_at((x + dx, y + dy)) == Some(state)) {
            return Ok(Some((dx, dy)));
        }
    }
    Ok(None)
}
