//! Finds the objects of a world that is not known to repeat.
//!
//! 1. Run each cluster of cells alone. Most turn out to be periodic.
//! 2. The others may be parts of something larger, so retry them in ever wider groups and for
//!    longer, as listed in [`ATTEMPTS`].
//! 3. Run objects that come near each other together, in case they interact.
//! 4. Keep only the objects that behave the same in the real world.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};
use num_integer::Integer;

use super::classifier::{Classifier, RunLimit};
use super::cluster::{INTERACTION_DISTANCE, clusters};
use super::object::{Placed, Velocity};
use crate::analysis::Stepper;
use crate::base::control::{Control, Halt};
use crate::model::geometry::Spot;
use crate::model::pattern::Pattern;
use crate::model::topology::Topology;
use crate::model::world::World;

/// One way to group the cells that are not yet explained.
struct Attempt {
    /// How far apart the cells of a group may be.
    reach: i64,
    company: MayJoin,
    /// The longest period looked for, unless the groups are few.
    period: u64,
}

/// Which of the objects found so far may join a group.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MayJoin {
    None,
    /// Only stationary objects, since a passing spaceship would keep the group from repeating.
    Stationary,
    /// Spaceships too, since one may be part of a larger object.
    WithShips,
}

/// Wider groups are fewer and hold larger objects, so they are run for longer.
const ATTEMPTS: [Attempt; 9] = [
    Attempt { reach: INTERACTION_DISTANCE, company: MayJoin::None, period: QUICK_PERIOD },
    Attempt { reach: INTERACTION_DISTANCE, company: MayJoin::None, period: 64 },
    Attempt { reach: 6, company: MayJoin::Stationary, period: 64 },
    Attempt { reach: 6, company: MayJoin::WithShips, period: 64 },
    Attempt { reach: 16, company: MayJoin::Stationary, period: 256 },
    Attempt { reach: 16, company: MayJoin::WithShips, period: 256 },
    Attempt { reach: 48, company: MayJoin::Stationary, period: 1024 },
    Attempt { reach: 48, company: MayJoin::WithShips, period: 1024 },
    // Picks out the objects that merely stand close to unsettled cells.
    Attempt { reach: 1, company: MayJoin::None, period: 16 },
];
/// Covers the queen bee shuttle's period of 30, and so nearly everything that Life soups leave.
pub const QUICK_PERIOD: u64 = 32;
/// With at most this many groups left, there is time to look for periods up to `PATIENT_PERIOD`.
const FEW_GROUPS: usize = 16;
const PATIENT_PERIOD: u64 = 2048;

pub fn find_objects(world: &World, classifier: &mut Classifier<'_>) -> Result<Vec<Placed>, Halt> {
    let mut found = Found::new(world.space.topology());
    for attempt in &ATTEMPTS {
        let explained = found.pattern(|_| true, classifier.control())?;
        let unexplained = world.pattern.without(&explained, classifier.control())?;
        if unexplained.is_empty() {
            break;
        }
        found.explain(&unexplained, attempt, classifier)?;
    }
    while found.run_neighbours_together(classifier)? {}
    confirmed(found.objects.into_iter().flatten().collect(), world, &mut classifier.stepper)
}

/// The objects so far. No cell is in two of them.
struct Found {
    topology: Topology,
    /// A discarded object leaves None, so that the others keep their indices.
    objects: Vec<Option<Placed>>,
    owners: HashMap<Spot, u32>,
}

impl Found {
    fn new(topology: Topology) -> Self {
        Self { topology, objects: Vec::new(), owners: HashMap::new() }
    }

    fn owner(&self, cell: Spot) -> Option<(u32, &Placed)> {
        let number = *self.owners.get(&self.topology.locate(cell)?)?;
        Some((number, self.objects[number as usize].as_ref()?))
    }

    fn pattern(
        &self,
        wanted: impl Fn(&Placed) -> bool,
        control: &Control,
    ) -> Result<Pattern, Halt> {
        let objects = self.objects.iter().flatten().filter(|placed| wanted(placed));
        let cells = objects.flat_map(Placed::cells).filter_map(|cell| self.topology.locate(cell));
        Pattern::from_spots(cells, control)
    }

    /// Discards the objects that have a cell in `group`, and adds `objects` in their place.
    fn replace(
        &mut self,
        group: &[Spot],
        objects: Vec<Placed>,
        control: &Control,
    ) -> Result<(), Halt> {
        for (count, &cell) in (1..).zip(group) {
            control.check_now_and_then(count)?;
            if let Some((number, _)) = self.owner(cell) {
                self.objects[number as usize] = None;
            }
        }
        for placed in objects {
            control.check()?;
            let number = self.objects.len() as u32;
            let cells = placed.cells().filter_map(|cell| self.topology.locate(cell));
            self.owners.extend(cells.map(|cell| (cell, number)));
            self.objects.push(Some(placed));
        }
        Ok(())
    }

    fn explain(
        &mut self,
        unexplained: &Pattern,
        attempt: &Attempt,
        classifier: &mut Classifier<'_>,
    ) -> Result<(), Halt> {
        let groups = self.groups(unexplained, attempt, classifier.control())?;
        let has_time = attempt.period > QUICK_PERIOD && groups.len() <= FEW_GROUPS;
        let run_limit = RunLimit::brief(if has_time { PATIENT_PERIOD } else { attempt.period });
        for group in groups {
            if let Some(objects) = classifier.objects(&group, run_limit)? {
                self.replace(&group, objects, classifier.control())?;
            }
        }
        Ok(())
    }

    /// The groups that contain unexplained cells. `WithShips` skips those without a ship, as tried.
    fn groups(
        &self,
        unexplained: &Pattern,
        attempt: &Attempt,
        control: &Control,
    ) -> Result<Vec<Vec<Spot>>, Halt> {
        let may_join = |placed: &Placed| match attempt.company {
            MayJoin::None => false,
            MayJoin::Stationary => !placed.object.moves(),
            MayJoin::WithShips => true,
        };
        let cells = unexplained.overlaid(&self.pattern(may_join, control)?, control)?;
        let mut groups = clusters(&cells, attempt.reach, self.topology, control)?;
        let is_unexplained = |&cell: &Spot| {
            self.topology.locate(cell).is_some_and(|cell| unexplained.cell_at(cell).is_some())
        };
        groups.retain(|group| group.iter().any(is_unexplained));
        if attempt.company == MayJoin::WithShips {
            let is_ship = |&cell: &Spot| self.owner(cell).is_some_and(|(_, p)| p.object.moves());
            groups.retain(|group| group.iter().any(is_ship));
        }
        Ok(groups)
    }

    /// Runs neighbouring objects together for their common period, since they may touch only once
    /// in it. Returns whether any were merged or discarded.
    fn run_neighbours_together(&mut self, classifier: &mut Classifier<'_>) -> Result<bool, Halt> {
        let mut has_changed = false;
        for group in self.neighbours(classifier.control())? {
            classifier.control().check()?;
            let members: HashMap<u32, u64> = group
                .iter()
                .filter_map(|&cell| self.owner(cell))
                .map(|(number, placed)| (number, placed.object.period))
                .collect();
            let common_period = members.values().try_fold(1, |common: u64, period| {
                Some(common.lcm(period)).filter(|&common| common <= PATIENT_PERIOD)
            });
            let Some(common_period) = common_period.filter(|_| members.len() > 1) else { continue };
            let objects = match classifier.objects(&group, RunLimit::full(common_period))? {
                Some(objects) => objects,
                None => {
                    classifier.objects(&group, RunLimit::brief(PATIENT_PERIOD))?.unwrap_or_default()
                }
            };
            if objects.len() < members.len() {
                self.replace(&group, objects, classifier.control())?;
                has_changed = true;
            }
        }
        Ok(has_changed)
    }

    /// The cells of each group of objects that share a velocity and are near enough to interact.
    fn neighbours(&self, control: &Control) -> Result<Vec<Vec<Spot>>, Halt> {
        let mut fleets: BTreeMap<Velocity, Vec<&Placed>> = BTreeMap::new();
        for placed in self.objects.iter().flatten() {
            fleets.entry(placed.object.velocity()).or_default().push(placed);
        }
        let mut groups = Vec::new();
        for (velocity, fleet) in fleets {
            let envelopes = fleet.iter().flat_map(|placed| placed.envelope());
            let envelopes = envelopes.filter_map(|cell| self.topology.locate(cell));
            let envelopes = Pattern::from_spots(envelopes, control)?;
            for mut region in clusters(&envelopes, INTERACTION_DISTANCE, self.topology, control)? {
                control.check()?;
                let owner = |cell| self.owner(cell).map(|(_, placed)| placed.object.velocity());
                region.retain(|&cell| owner(cell) == Some(velocity));
                groups.push(region);
            }
        }
        Ok(groups)
    }
}

/// Keeps the objects that repeat in `world` as they do alone, with no other cell touching them.
pub fn confirmed(
    mut objects: Vec<Placed>,
    world: &World,
    stepper: &mut Stepper<'_>,
) -> Result<Vec<Placed>, Halt> {
    /// Short periods are run several times, since a neighbour's effect takes time to show.
    const LEAST_GENERATIONS: u64 = 4;
    let periods = |placed: &Placed| LEAST_GENERATIONS.div_ceil(placed.object.period);
    let generations = |placed: &Placed| periods(placed) * placed.object.period;
    objects.sort_by_key(generations);
    let mut kept = Vec::new();
    let mut later = world.clone();
    let mut done = 0;
    for placed in objects {
        stepper.control.check()?;
        if generations(&placed) > done {
            later = stepper.advance(&later, generations(&placed) - done)?;
            done = generations(&placed);
        }
        if stands_alone(&placed.after(periods(&placed)), &later, stepper.control)? {
            kept.push(placed);
        }
    }
    Ok(kept)
}

/// Whether the object is in `world`, with no other cell touching it.
fn stands_alone(placed: &Placed, world: &World, control: &Control) -> Result<bool, Halt> {
    let topology = world.space.topology();
    let own: Option<HashSet<Spot>> = placed.cells().map(|cell| topology.locate(cell)).collect();
    let Some((own, rule)) = own.zip(world.rule.two_state()) else { return Ok(false) };
    let reach = rule.reach();
    for (x, y) in placed.cells() {
        control.check()?;
        let around =
            reach.offsets().chain([(0, 0)]).map(|(dx, dy)| topology.locate((x + dx, y + dy)));
        let is_as_expected = |cell| world.pattern.cell_at(cell).is_some() == own.contains(&cell);
        if !around.flatten().all(is_as_expected) {
            return Ok(false);
        }
    }
    Ok(true)
}
