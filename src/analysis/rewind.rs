//! Takes a world of separate objects back in time, one object at a time.

use num_bigint::BigUint;

use super::census::objects_of;
use super::cycle::Cycle;
use super::objects::{Classifier, Placed, can_list};
use crate::base::control::{Control, Halt};
use crate::model::geometry::Point;
use crate::model::pattern::Pattern;
use crate::model::topology::Space;
use crate::model::world::{PlaceError, World};

#[derive(Debug)]
pub enum Obstacle {
    NotPeriodic(Box<Point>),
    WouldMeet,
    OffField,
}

/// The world that becomes this one, if its objects lead there. `None` if it has too many cells.
pub fn rewind(
    world: &World,
    generations: u64,
    control: &Control,
) -> Result<Option<Result<World, Obstacle>>, Halt> {
    if !can_list(&world.pattern, control)? {
        return Ok(None);
    }
    let mut classifier = Classifier::new(world, control);
    let objects = objects_of(&world.shape(control)?, &mut classifier)?;
    let topology = world.space.topology();
    let explained = objects.iter().flat_map(Placed::cells).filter_map(|at| topology.locate(at));
    let rest = world.pattern.without(&Pattern::from_spots(explained, control)?, control)?;
    if let Some(&(x, y)) = rest.spots(usize::MAX).unwrap_or_default().first() {
        return Ok(Some(Err(Obstacle::NotPeriodic(Box::new(Point::new(x, y))))));
    }

    let stepper = &mut classifier.stepper;
    let mut pattern = Pattern::default();
    for placed in &objects {
        let coloured = placed
            .cells()
            .filter_map(|at| Some((at, world.pattern.cell_at(topology.locate(at)?)?)));
        let alone = World {
            space: Space::Open,
            ..world.with_pattern(Pattern::from_cells(Vec::from_iter(coloured), control)?)
        };
        let cycle = Cycle::new(alone.shape(control)?, placed.object.period, placed.object.shift);
        // An object whose colours are still changing has no such past. The check below finds that out.
        let cycle = cycle.clone().coloured_as(&alone, stepper)?.unwrap_or(cycle);
        let part = cycle.rewound(generations, stepper)?.pattern;
        match world.fitted(&part, part.bounds().unwrap_or_default().corner, control) {
            Ok(part) => pattern = pattern.overlaid(&part, control)?,
            Err(PlaceError::Halt(halt)) => return Err(halt),
            Err(_) => return Ok(Some(Err(Obstacle::OffField))),
        }
    }
    let back = BigUint::from(generations);
    let earlier =
        World { generation: (&world.generation).max(&back) - &back, ..world.with_pattern(pattern) };
    let leads_here = stepper.advance(&earlier, generations)?.pattern == world.pattern;
    Ok(Some(if leads_here { Ok(earlier) } else { Err(Obstacle::WouldMeet) }))
}
