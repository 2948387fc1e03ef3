//! Picks out the object that a cell belongs to, and finds the other phases of a world.

use num_bigint::{BigInt, Sign};
use num_integer::Integer;

use super::Stepper;
use super::census::objects_of;
use super::cycle::{Cycle, single_steps};
use super::objects::{Classifier, INTERACTION_DISTANCE, Placed, can_list, clusters};
use crate::base::control::{Control, Halt};
use crate::model::geometry::{Point, Rect, Spot};
use crate::model::pattern::Pattern;
use crate::model::world::World;

/// Cells in no object are grouped if they meet within this many generations. That covers the common
/// guns, and their gliders do not get far enough to reach much else.
const COMPANY_GENERATIONS: u64 = 64;
/// A world with at most this many cells is split as a whole, exactly as by a census.
const FEW_CELLS: u32 = 10_000;
/// In a larger world, the search starts with a window that reaches this far from the cell.
const FIRST_REACH: u32 = 128;

/// The object that has a live cell at `point`. None if it is among too many cells to list.
pub fn pick(world: &World, point: &Point, control: &Control) -> Result<Option<Pattern>, Halt> {
    // Move the world so that a window round the cell has small coordinates and crosses no seam.
    let is_round = world.space.topology().is_round();
    let [width, height] = world.space.sides();
    let on_axis = |side: Option<u32>, now: &BigInt| match side {
        Some(side) if is_round => (side / 2).into(),
        Some(_) => now.clone(),
        None => BigInt::ZERO,
    };
    let place = Point { x: on_axis(width, &point.x), y: on_axis(height, &point.y) };
    let shape = world.shape(control)?.moved(&(&place - point), control)?;
    let all = shape.pattern.bounds().unwrap_or_default();
    let is_small = shape.pattern.is_near() && shape.population() <= FEW_CELLS.into();
    let mut window =
        if is_small { all.clone() } else { Rect::new(place.clone(), 1, 1).grown(FIRST_REACH) };
    let part = loop {
        let near = shape.with_pattern(shape.pattern.cropped(&window, control)?);
        if !can_list(&near.pattern, control)? {
            return Ok(None);
        }
        let part = part_at(&near, place.small().unwrap_or_default(), control)?;
        let reach = part.bounds().unwrap_or_default().grown(COMPANY_GENERATIONS as u32);
        if window.encloses(&reach) || window.encloses(&all) {
            break part;
        }
        let Rect { corner, width, height } = window;
        window =
            Rect::new(Point::new(corner.x - &width, corner.y - &height), 3 * width, 3 * height);
    };
    let part = shape.with_pattern(part).moved(&(point - &place), control)?.pattern;
    // Intersect the part with the original world to get its colours back.
    world.pattern.without(&world.pattern.without(&part, control)?, control).map(Some)
}

/// The cells of the part that contains `cell`. The result may include some dead cells.
fn part_at(shape: &World, cell: Spot, control: &Control) -> Result<Pattern, Halt> {
    let topology = shape.space.topology();
    let is_it = |at: Spot| topology.locate(at) == Some(cell);
    let mut classifier = Classifier::new(shape, control);
    let has_objects = shape.rule.two_state().is_some();
    let objects = if has_objects { objects_of(shape, &mut classifier)? } else { Vec::new() };
    let object = objects.iter().find(|placed| placed.cells().any(is_it));
    let explained = objects.iter().flat_map(Placed::cells).filter_map(|at| topology.locate(at));
    let rest = shape.pattern.without(&Pattern::from_spots(explained, control)?, control)?;
    let cells = match object {
        Some(placed) if rest.is_empty() || placed.object.moves() => placed.cells().collect(),
        _ => {
            let envelope = classifier.stepper.envelope(shape, COMPANY_GENERATIONS)?;
            let mut regions = clusters(
                &envelope,
                INTERACTION_DISTANCE * i64::from(shape.rule.range()),
                topology,
                control,
            )?
            .into_iter();
            let region =
                regions.find(|region| region.iter().copied().any(is_it)).unwrap_or_default();
            // If unsettled cells reach the object (a block in a gun, say), pick them all.
            let is_stirred = region
                .iter()
                .any(|&at| topology.locate(at).is_some_and(|at| rest.cell_at(at).is_some()));
            object.filter(|_| !is_stirred).map_or(region, |placed| placed.cells().collect())
        }
    };
    Pattern::from_spots(cells.into_iter().filter_map(|at| topology.locate(at)), control)
}

/// The cells of `world` after `phase` generations. A negative `phase` needs a periodic world, and
/// gives None if no period is found.
pub fn in_phase(world: &World, phase: &BigInt, control: &Control) -> Result<Option<Pattern>, Halt> {
    let mut stepper = Stepper::new(control);
    let mut phase = phase.clone();
    if phase.sign() == Sign::Minus {
        let Some(cycle) = Cycle::find(world, single_steps(world), &mut stepper)? else {
            return Ok(None);
        };
        phase = phase.mod_floor(&cycle.period.into());
    }
    Ok(Some(stepper.advance(world, phase.into_parts().1)?.pattern))
}
