//! Splits a world into objects and counts them.
//!
//! 1. Look for a period of the whole world, ignoring spaceships that are leaving. Any period that
//!    divides 840 is found, and so is any other up to [`longest_period`].
//! 2. If there is one, [`split_cycle`] gives the exact objects, which are the same in every phase.
//! 3. If not, [`find_objects`] runs each cluster of cells alone to see whether it is periodic.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::cycle::Cycle;
use super::fate::{Effort, fate_now};
use super::objects::{
    Classifier, INTERACTION_DISTANCE, Placed, can_list, clusters, find_objects, split_cycle,
};
use crate::base::control::{Control, Halt};
use crate::format::catalogue::name_of;
use crate::model::cell::Colour;
use crate::model::geometry::Spot;
use crate::model::pattern::Pattern;
use crate::model::topology::Space;
use crate::model::world::World;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// None for cells that are periodic only because of the field's border.
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
    pub white: u64,
    pub black: u64,
    pub mixed: u64,
}

impl Tally {
    /// Counts one object, whose cells have these colours.
    pub fn add(&mut self, mut colours: impl Iterator<Item = Colour>) {
        match colours.next() {
            None => {}
            Some(first) if colours.any(|colour| colour != first) => self.mixed += 1,
            Some(Colour::White) => self.white += 1,
            Some(Colour::Black) => self.black += 1,
        }
    }

    pub fn count(&self) -> u64 {
        self.white + self.black + self.mixed
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// Commonest first.
    pub objects: Vec<Tally>,
    pub unsettled: Unsettled,
}

/// Counts the cells that are not part of anything periodic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unsettled {
    pub clusters: usize,
    pub cells: usize,
}

/// Returns None if the world has too many cells to list, or they are too far apart.
pub fn census(world: &World, control: &Control) -> Result<Option<Census>, Halt> {
    let near = world.brought_near(control)?;
    let world = near.as_ref().map_or(world, |(near, _)| near);
    if !can_list(&world.pattern, control)? {
        return Ok(None);
    }
    let shape = world.shape(control)?;
    let topology = world.space.topology();
    let mut classifier = Classifier::new(world, control);
    let objects = objects_of(&shape, &mut classifier)?;

    let mut tallies = Tallies { world, by_code: BTreeMap::new() };
    for placed in &objects {
        tallies.count(Some(&placed.object.apgcode), placed.cells());
    }
    let explained = objects.iter().flat_map(Placed::cells).filter_map(|at| topology.locate(at));
    let rest = shape.pattern.without(&Pattern::from_spots(explained, control)?, control)?;
    let rest = shape.with_pattern(rest);

    let mut unsettled = Unsettled::default();
    if let Some(envelope) = envelope_if_held(&rest, &mut classifier)? {
        for region in clusters(&envelope, INTERACTION_DISTANCE, topology, control)? {
            let is_held =
                |&at: &Spot| topology.locate(at).and_then(|at| rest.pattern.cell_at(at)).is_some();
            tallies.count(None, region.into_iter().filter(is_held));
        }
    } else {
        let groups = clusters(&rest.pattern, INTERACTION_DISTANCE, topology, control)?;
        unsettled = Unsettled { clusters: groups.len(), cells: groups.iter().map(Vec::len).sum() };
    }
    let mut objects: Vec<_> = tallies.by_code.into_values().collect();
    objects.sort_by_key(|tally| Reverse(tally.count()));
    Ok(Some(Census { objects, unsettled }))
}

/// The longest period to look for in the whole world. Larger worlds get a lower limit, since the
/// period is then stepped through one generation at a time.
fn longest_period(world: &World) -> u64 {
    const LEAF_GENERATIONS: u64 = 1 << 20;
    const MOST: u64 = 1 << 16;
    /// HashLife does not run in a tube or strip, so a growing pattern is slow to follow there.
    const MOST_IN_BAND: u64 = 1 << 10;
    let most = if matches!(world.space, Space::Band(_)) { MOST_IN_BAND } else { MOST };
    (LEAF_GENERATIONS / world.pattern.leaf_count().max(1)).min(most)
}

pub(super) fn objects_of(
    shape: &World,
    classifier: &mut Classifier<'_>,
) -> Result<Vec<Placed>, Halt> {
    let longest = longest_period(shape);
    let cycles = match shape.space {
        Space::Open | Space::Band(_) => {
            fate_now(shape, Effort::Thorough(longest), classifier)?.map(|fate| fate.parts)
        }
        Space::Field(_) => Cycle::find(shape, longest, &mut classifier.stepper)?.map(|c| vec![c]),
    };
    let Some(cycles) = cycles else { return find_objects(shape, classifier) };
    let mut objects = Vec::new();
    for cycle in &cycles {
        objects.extend(split_cycle(cycle, classifier)?);
    }
    Ok(objects)
}

/// The envelope of `rest`, the cells in no object, if the border keeps them periodic.
fn envelope_if_held(
    rest: &World,
    classifier: &mut Classifier<'_>,
) -> Result<Option<Pattern>, Halt> {
    if rest.space.is_open() || rest.pattern.is_empty() {
        return Ok(None);
    }
    let stepper = &mut classifier.stepper;
    let cycle = Cycle::find(rest, longest_period(rest), stepper)?.filter(|cycle| !cycle.escapes());
    cycle.map(|cycle| stepper.envelope(rest, cycle.period)).transpose()
}

struct Tallies<'a> {
    /// The world in which the colours of cells are looked up.
    world: &'a World,
    by_code: BTreeMap<Option<String>, Tally>,
}

impl Tallies<'_> {
    fn count(&mut self, apgcode: Option<&str>, cells: impl Iterator<Item = Spot>) {
        let topology = self.world.space.topology();
        let mut colours =
            cells.filter_map(|at| self.world.pattern.cell_at(topology.locate(at)?)).peekable();
        if colours.peek().is_none() {
            return;
        }
        let tally = self.by_code.entry(apgcode.map(String::from)).or_insert_with_key(|apgcode| {
            let name = match apgcode {
                Some(code) => name_of(code, &self.world.rule),
                None => Some("held by the border"),
            };
            Tally { apgcode: apgcode.clone(), name, ..Tally::default() }
        });
        tally.add(colours);
    }
}
