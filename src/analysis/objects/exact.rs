//! Finds the objects of a world that is known to repeat. The answer is the same in every phase.
//!
//! The world's envelope splits into regions too far apart to interact. Nearly every region is small
//! and clear of the border, so it behaves as it would alone on the plane, and the classifier
//! usually has it cached. The other regions are split in place, in the world's own space.

use super::classifier::{Classifier, RunLimit};
use super::cluster::{INTERACTION_DISTANCE, clusters};
use super::guess::confirmed;
use super::independence::independent_parts;
use super::object::{Placed, Velocity};
use crate::analysis::cycle::Cycle;
use crate::base::control::Halt;
use crate::model::geometry::{Spot, corners};
use crate::model::pattern::Pattern;
use crate::model::topology::{Extent, Topology};

/// The objects of a cycle. Any cells that are left over repeat only because of the border.
pub fn split_cycle(cycle: &Cycle, classifier: &mut Classifier<'_>) -> Result<Vec<Placed>, Halt> {
    let control = classifier.control();
    let world = &cycle.world;
    let topology = world.space.topology();
    let envelope = cycle.envelope(&mut classifier.stepper)?;
    let is_alive = |&cell: &Spot| {
        topology.locate(cell).is_some_and(|cell| world.pattern.cell_at(cell).is_some())
    };

    let mut objects = Vec::new();
    let mut entangled = Vec::new();
    for mut region in clusters(envelope, INTERACTION_DISTANCE, topology, control)? {
        let is_clear = is_clear_of_border(&region, topology);
        region.retain(is_alive);
        let found = if is_clear { objects_in_step(&region, cycle, classifier)? } else { None };
        match found {
            Some(found) => objects.extend(found),
            None => entangled.extend(region.into_iter().filter_map(|cell| topology.locate(cell))),
        }
    }
    if entangled.is_empty() {
        return Ok(objects);
    }

    let with_cells = |cells: Vec<Spot>| -> Result<Cycle, Halt> {
        let world = world.with_pattern(Pattern::from_spots(cells, control)?);
        Ok(Cycle::new(world, cycle.period, cycle.shift))
    };
    for part in independent_parts(&with_cells(entangled)?, control)? {
        objects.extend(objects_despite_border(&with_cells(part)?, classifier)?);
    }
    Ok(objects)
}

/// Whether the region stays off any dead or twisted edge, and cannot reach itself round a torus.
fn is_clear_of_border(region: &[Spot], topology: Topology) -> bool {
    let is_clear = |low: i64, high: i64, extent| match extent {
        Extent::Unbounded => true,
        Extent::Wrapped(side) if topology.twist.is_none() => {
            high - low + INTERACTION_DISTANCE < side.into()
        }
        Extent::Bounded(side) | Extent::Wrapped(side) => low > 0 && high + 1 < side.into(),
    };
    let (low, high) = corners(region.iter().copied());
    is_clear(low.0, high.0, topology.x) && is_clear(low.1, high.1, topology.y)
}

/// The objects in `cells`, if each has the velocity of `cycle` and a period that divides its
/// period. A glider that passes between two parts of a large spaceship fails this test.
fn objects_in_step(
    cells: &[Spot],
    cycle: &Cycle,
    classifier: &mut Classifier<'_>,
) -> Result<Option<Vec<Placed>>, Halt> {
    let velocity = Velocity::new(cycle.shift, cycle.period);
    let is_in_step = |placed: &Placed| {
        placed.object.velocity() == velocity && cycle.period.is_multiple_of(placed.object.period)
    };
    let objects = classifier.objects(cells, RunLimit::full(cycle.period))?;
    Ok(objects.filter(|objects| objects.iter().all(is_in_step)))
}

/// The objects in `part`, or an empty list if it behaves differently on the open plane.
fn objects_despite_border(
    part: &Cycle,
    classifier: &mut Classifier<'_>,
) -> Result<Vec<Placed>, Halt> {
    /// The cluster distances tried when reassembling a part that straddles a seam. A short one
    /// suits a glider stream that goes all the way round, and a long one an oscillator with gaps.
    const REACHES: [i64; 3] = [INTERACTION_DISTANCE, 8, 64];
    /// Enough for the largest guns, yet quickly used up by a part that turns chaotic.
    const MOST_CELLS: u64 = 1 << 25;
    let topology = part.world.space.topology();
    let run_limit = RunLimit { generations: part.period, cells: MOST_CELLS };
    let reaches = if topology.has_seams() { &REACHES[..] } else { &REACHES[..1] };
    for &reach in reaches {
        let pieces = clusters(&part.world.pattern, reach, topology, classifier.control())?;
        if let Some(objects) = classifier.objects(&pieces.concat(), run_limit)? {
            let count = objects.len();
            let mut envelope = objects.iter().flat_map(Placed::envelope);
            let is_inside = envelope.all(|cell| topology.locate(cell).is_some());
            drop(envelope);
            let objects = confirmed(objects, &part.world, &mut classifier.stepper)?;
            if is_inside && objects.len() == count {
                return Ok(objects);
            }
        }
        if pieces.len() == 1 {
            break;
        }
    }
    Ok(Vec::new())
}
