//! What kind of thing a whole world is.

use hashbrown::HashSet;
use num_bigint::BigUint;
use num_integer::Integer;

use super::cluster::{Metric, Spot, clusters};
use super::orbit::Lab;
use super::{Stepper, affordable_generations, names};
use crate::cell::{Colour, Palette};
use crate::control::{Control, Halt};
use crate::geometry::Point;
use crate::pattern::{Pattern, Recolouring};
use crate::world::World;

/// The most cells that are listed, to make an apgcode or to follow a pattern round a torus.
const MOST_CELLS: usize = 100_000;
/// The longest side of a pattern that gets an apgcode.
const LONGEST_CODED: u32 = 10_000;
/// The colours are given this many periods of the shape to come back.
const COLOUR_PERIODS: u64 = 256;

#[derive(Debug, PartialEq)]
pub enum Identity {
    Empty,
    Periodic(Periodic),
    /// It does not come back within so many generations.
    Unknown {
        looked: u64,
        dies: bool,
    },
}

#[derive(Debug, PartialEq)]
pub struct Periodic {
    /// Of the shape, whatever its colours do.
    pub period: u64,
    pub shift: Spot,
    /// None if the colours were not seen to come back.
    pub colour_period: Option<u64>,
    /// The least and the greatest.
    pub population: [BigUint; 2],
    /// None if it is too large, or needs its field.
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
}

impl Identity {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Periodic(found) if found.shift != (0, 0) => "spaceship",
            Self::Periodic(found) if found.period == 1 => "still life",
            Self::Periodic(_) => "oscillator",
            Self::Unknown { .. } => "unknown",
        }
    }
}

impl Periodic {
    /// `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6 oblique`.
    pub fn speed(&self) -> Option<String> {
        let (x, y) = (self.shift.0.unsigned_abs(), self.shift.1.unsigned_abs());
        let common = x.gcd(&y).gcd(&self.period);
        let (far, near, time) = (x.max(y) / common, x.min(y) / common, self.period / common);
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
}

pub fn identify(world: &World, most: Option<u64>, control: &Control) -> Result<Identity, Halt> {
    if world.pattern.is_empty() {
        return Ok(Identity::Empty);
    }
    let mut lab = Lab::new(Stepper::new(control), world.rule);
    let most = most.unwrap_or_else(|| affordable_generations(world, 1 << 18));
    let shape =
        world.with_pattern(world.pattern.recoloured(Recolouring::To(Colour::Black), control)?);
    let (mut later, mut population) = (shape.clone(), [shape.population(), shape.population()]);
    for period in 1..=most {
        later = lab.stepper.advance(&later, 1u8)?;
        control.report("gen", &world.generation, period, most);
        let [least, greatest] = population;
        population = [least.min(later.population()), greatest.max(later.population())];
        if later.pattern.is_empty() {
            return Ok(Identity::Unknown { looked: period, dies: true });
        }
        if let Some(shift) = displacement(&shape, &later.pattern, period, control)? {
            let colour_period = colour_period(world, period, shift, &mut lab.stepper)?;
            let apgcode = apgcode(&shape, period, shift, &mut lab)?;
            let name = apgcode.as_ref().and_then(|code| names::name(code, world.rule));
            return Ok(Identity::Periodic(Periodic {
                period,
                shift,
                colour_period,
                population,
                apgcode,
                name,
            }));
        }
    }
    Ok(Identity::Unknown { looked: most, dies: false })
}

/// How far `start` has moved, if `later` is the same cells no more than `reach` away.
pub(super) fn displacement(
    start: &World,
    later: &Pattern,
    reach: u64,
    control: &Control,
) -> Result<Option<Spot>, Halt> {
    if later.population() != start.population() {
        return Ok(None);
    }
    if *later == start.pattern {
        return Ok(Some((0, 0)));
    }
    let within_reach = |&(x, y): &Spot| x.unsigned_abs().max(y.unsigned_abs()) <= reach;
    if start.space.torus().is_some() {
        // Bounds mean nothing across a seam, so try each cell that the first could have become.
        let (Some(before), Some(after)) =
            (start.pattern.spots(MOST_CELLS), later.spots(MOST_CELLS))
        else {
            return Ok(None);
        };
        let (metric, present) =
            (Metric::of(start.space), after.iter().copied().collect::<HashSet<_>>());
        let shifts = after.iter().map(|&cell| metric.offset(before[0], cell)).filter(within_reach);
        let fits = |&(dx, dy): &Spot| {
            before.iter().all(|(x, y)| present.contains(&metric.wrap((x + dx, y + dy))))
        };
        return Ok(shifts.filter(fits).min_by_key(|&(x, y)| (x.abs() + y.abs(), x, y)));
    }
    let [before, after] =
        [&start.pattern, later].map(|pattern| pattern.bounds().unwrap_or_default());
    let shift = &after.corner - &before.corner;
    let same = (before.width, before.height) == (after.width, after.height)
        && start.pattern.shifted(&shift, control)? == *later;
    Ok(shift.small().filter(|_| same))
}

fn colour_period(
    world: &World,
    period: u64,
    (dx, dy): Spot,
    stepper: &mut Stepper<'_>,
) -> Result<Option<u64>, Halt> {
    if world.pattern.palette() != Palette::Both {
        return Ok(Some(period));
    }
    let (control, back) = (stepper.control, Point::new(-dx, -dy));
    let mut later = world.clone();
    for periods in 1..=COLOUR_PERIODS {
        // Moved back each time, so that a spaceship never reaches a border.
        later = stepper.advance(&later, period)?;
        later.pattern = match world.space.torus() {
            Some(size) => later.pattern.rolled(&back, size, control)?,
            None => later.pattern.shifted(&back, control)?,
        };
        if later.pattern == world.pattern {
            return Ok(Some(periods * period));
        }
        if later.pattern.palette() != Palette::Both {
            break;
        }
    }
    Ok(None)
}

/// The code of the shape, if it does the same on the plane.
fn apgcode(
    shape: &World,
    period: u64,
    shift: Spot,
    lab: &mut Lab<'_>,
) -> Result<Option<String>, Halt> {
    let is_torus = shape.space.torus().is_some();
    let bounds = shape.pattern.bounds().unwrap_or_default();
    let is_codable = (bounds.width.max(bounds.height) <= LONGEST_CODED.into() || is_torus)
        && shape.population() <= MOST_CELLS.into();
    let home = match is_codable {
        false => return Ok(None),
        true if is_torus => shape.pattern.clone(),
        true => shape.pattern.moved_to(&Point::default(), lab.stepper.control)?,
    };
    let mut cells = home.spots(MOST_CELLS).unwrap_or_default();
    if is_torus {
        // The nearest that joins it all into one piece, however it lies over the seams.
        let wholes =
            (1..=6).map(|bits| clusters(cells.iter().copied(), 1 << bits, Metric::of(shape.space)));
        let Some(mut whole) = wholes.into_iter().find(|groups| groups.len() == 1) else {
            return Ok(None);
        };
        cells = whole.remove(0);
    }
    let orbit =
        lab.orbit(&cells, period)?.filter(|orbit| orbit.period() == period && orbit.shift == shift);
    Ok(orbit.map(|orbit| orbit.apgcode()))
}
