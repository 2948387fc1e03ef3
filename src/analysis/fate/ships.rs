//! The parts of a world that would be spaceships if they were alone, and could fly for ever.

use super::track::Track;
use crate::analysis::cycle::Cycle;
use crate::analysis::objects::{
    Classifier, INTERACTION_DISTANCE, Placed, QUICK_PERIOD, RunLimit, Velocity, clusters,
};
use crate::base::control::{Control, Halt};
use crate::model::geometry::{Point, Spot, corners};
use crate::model::pattern::Pattern;
use crate::model::topology::Space;
use crate::model::world::World;

#[derive(Clone)]
pub struct Ship {
    /// If the ship straddles a seam, some coordinates lie outside the space.
    pub cells: Vec<Spot>,
    pub period: u64,
    pub shift: Spot,
    pub track: Track,
}

impl Ship {
    fn of_object(placed: &Placed) -> Self {
        let (period, shift) = (placed.object.period, placed.object.shift);
        Self { cells: placed.cells().collect(), period, shift, track: Track::of_ship(placed) }
    }

    /// For rules that the classifier cannot handle: runs the whole cluster alone, with its states.
    fn of_cluster(
        cells: Vec<Spot>,
        world: &World,
        classifier: &mut Classifier<'_>,
    ) -> Result<Option<Self>, Halt> {
        /// Some Larger than Life spaceships ("bugs") have periods this long.
        const LONGEST: u64 = 64;
        let stepper = &mut classifier.stepper;
        let topology = world.space.topology();
        let states =
            cells.iter().filter_map(|&at| Some((at, world.pattern.state_at(topology.locate(at)?))));
        let pattern = Pattern::from_cells(states, stepper.control)?;
        let alone = World { pattern, space: Space::Open, ..world.clone() };
        let outgrown = alone.population() * 4u8 + 64u8;
        let mut later = alone.clone();
        for period in 1..=LONGEST {
            later = stepper.advance(&later, 1u8)?;
            if let Some(cycle) = Cycle::between(&alone, &later, period, stepper.control)? {
                let envelope = cycle.envelope(stepper)?.spots(usize::MAX).unwrap_or_default();
                let track = Track::new(corners(envelope), cycle.shift, period);
                return Ok(Some(Self { cells, period, shift: cycle.shift, track }));
            }
            if later.pattern.is_empty() || later.population() > outgrown {
                break;
            }
        }
        Ok(None)
    }

    pub fn velocity(&self) -> Velocity {
        Velocity::new(self.shift, self.period)
    }
}

/// The spaceships among the clusters of which some cell is not in `staying`.
pub fn lone_ships(
    world: &World,
    staying: &Pattern,
    classifier: &mut Classifier<'_>,
) -> Result<Vec<Ship>, Halt> {
    let topology = world.space.topology();
    let is_leaving = |shift @ (dx, dy): Spot| {
        let along = world.space.endless_part(&Point::new(dx, dy));
        along != Point::default() && !topology.obstructs(shift)
    };
    let reach = INTERACTION_DISTANCE * i64::from(world.rule.range());
    let mut ships = Vec::new();
    for group in clusters(&world.pattern, reach, topology, classifier.control())? {
        if group.iter().all(|&cell| staying.cell_at(cell).is_some()) {
            continue;
        }
        if world.rule.two_state().is_some() {
            let objects = classifier.objects(&group, RunLimit::brief(QUICK_PERIOD))?;
            let leaving = objects.iter().flatten().filter(|placed| is_leaving(placed.object.shift));
            ships.extend(leaving.map(Ship::of_object));
        } else {
            ships.extend(
                Ship::of_cluster(group, world, classifier)?.filter(|ship| is_leaving(ship.shift)),
            );
        }
    }
    Ok(ships)
}

/// The ships that will never come near the bounding box of the other cells.
pub fn leaving_ships(world: &World, ships: &[Ship], control: &Control) -> Result<Vec<Ship>, Halt> {
    let rest = world.pattern.without(&cells_of(ships, world, control)?, control)?;
    let Some(cells) = rest.spots(usize::MAX).filter(|cells| !cells.is_empty()) else {
        return Ok(ships.to_vec());
    };
    let bounds = Track::new(corners(cells), (0, 0), 1);
    Ok(ships
        .iter()
        .filter(|ship| ship.track.avoids(&bounds, world.space, world.rule.range()))
        .cloned()
        .collect())
}

/// The cells of `ships`, in the states that they have in `world`.
pub fn cells_of(ships: &[Ship], world: &World, control: &Control) -> Result<Pattern, Halt> {
    let topology = world.space.topology();
    let cells = ships.iter().flat_map(|ship| &ship.cells).filter_map(|&at| topology.locate(at));
    Pattern::from_cells(cells.map(|at| (at, world.pattern.state_at(at))), control)
}
