//! Splits a world into objects and counts them.
//!
//! Cells within two of each other form a cluster, and most clusters turn out to be periodic when
//! run alone. Those that do not may be parts of something larger, so they are tried again with all
//! that lies ever further off. Whatever is found must then do the same in the world itself, among
//! its neighbours, or it is not counted as an object.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};

use super::cluster::{Metric, Spot, clusters};
use super::orbit::{Lab, Placed};
use super::{Stepper, names};
use crate::cell::{Colour, Palette};
use crate::control::{Control, Halt};
use crate::geometry::Space;
use crate::limits;
use crate::pattern::Pattern;
use crate::world::World;

/// How far apart the cells of a cluster may be, and the longest period looked for in it. The last
/// picks out objects that only stand close to something that is not one.
const ATTEMPTS: [(i64, u64); 6] = [FIRST_ATTEMPT, (2, 64), (6, 64), (16, 256), (48, 1024), (1, 16)];
pub(super) const FIRST_ATTEMPT: (i64, u64) = (2, 32);
/// When only a few clusters are left to explain, there is time to look for longer periods.
const FEW_CLUSTERS: usize = 16;
const PATIENT_PERIOD: u64 = 2048;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// None for what is periodic only because of the field's border.
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
    pub white: u64,
    pub black: u64,
    pub mixed: u64,
}

impl Tally {
    pub fn count(&self) -> u64 {
        self.white + self.black + self.mixed
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// Commonest first.
    pub objects: Vec<Tally>,
    /// The clusters that are not periodic, and their cells.
    pub unsettled: [usize; 2],
}

/// None if the world has too many cells to list, or they are too far out.
pub fn census(world: &World, control: &Control) -> Result<Option<Census>, Halt> {
    let near = world.brought_near(control)?;
    let world = near.as_ref().map_or(world, |(near, _)| near);
    let Some(cells) = listed(&world.pattern, control)? else { return Ok(None) };
    let (mut lab, metric) = (Lab::new(Stepper::new(control), world.rule), Metric::of(world.space));
    let spots: Vec<Spot> = cells.iter().map(|&(cell, _)| cell).collect();
    let found = find_objects(&spots, metric, &mut lab)?;
    let mut objects = confirmed(found, world, &mut lab.stepper)?;
    // The parts of a great oscillator may lie further apart than any cluster reaches.
    if objects.iter().map(Placed::population).sum::<usize>() < spots.len()
        && world.space == Space::Open
        && let Some(period) = lab.stepper.period(world)?
        && let Some((corner, all)) = lab.objects(&spots, period)?
    {
        objects = Placed::all(corner, &all).collect();
    }

    let mut left: HashMap<Spot, Colour> = cells.into_iter().collect();
    let mut tallies = BTreeMap::new();
    let mut count = |apgcode: Option<&str>, colours: &mut dyn Iterator<Item = Colour>| {
        let name = apgcode.map_or(Some("held by the border"), |code| names::name(code, world.rule));
        let apgcode = apgcode.map(String::from);
        let tally = tallies.entry(apgcode.clone()).or_insert(Tally {
            apgcode,
            name,
            white: 0,
            black: 0,
            mixed: 0,
        });
        match colours.map(Palette::Only).reduce(|a, b| if a == b { a } else { Palette::Both }) {
            Some(Palette::Only(Colour::White)) => tally.white += 1,
            Some(Palette::Only(Colour::Black)) => tally.black += 1,
            _ => tally.mixed += 1,
        }
    };
    for placed in &objects {
        count(
            Some(&placed.object.apgcode),
            &mut placed.cells(0).filter_map(|cell| left.remove(&metric.wrap(cell))),
        );
    }

    let mut unsettled = [0; 2];
    let rest = world.with_pattern(Pattern::from_cells(
        left.iter().map(|(&cell, &colour)| (cell, colour)),
        control,
    )?);
    let is_held = world.space != Space::Open
        && !left.is_empty()
        && (lab.stepper.period(&rest)?.or(lab.stepper.period(world)?)).is_some();
    for group in
        clusters(spots.into_iter().filter(|cell| left.contains_key(cell)), FIRST_ATTEMPT.0, metric)
    {
        if is_held {
            count(None, &mut group.iter().map(|&cell| left[&metric.wrap(cell)]));
        } else {
            unsettled = [unsettled[0] + 1, unsettled[1] + group.len()];
        }
    }
    let mut objects: Vec<_> = tallies.into_values().collect();
    objects.sort_by_key(|tally| std::cmp::Reverse(tally.count()));
    Ok(Some(Census { objects, unsettled }))
}

/// The cells of a pattern, if they are few and near enough to sort into objects.
pub(super) fn listed(
    pattern: &Pattern,
    control: &Control,
) -> Result<Option<Vec<(Spot, Colour)>>, Halt> {
    /// What the maps and lists of a census take.
    const BYTES_PER_CELL: u64 = 200;
    let cells = pattern.cells(limits::CENSUS_CELLS);
    control.afford(cells.as_ref().map_or(0, |cells| cells.len() as u64 * BYTES_PER_CELL))?;
    Ok(cells)
}

/// The objects among `cells`, going by how they behave when alone.
pub(super) fn find_objects(
    cells: &[Spot],
    metric: Metric,
    lab: &mut Lab<'_>,
) -> Result<Vec<Placed>, Halt> {
    let mut objects: Vec<Option<Placed>> = Vec::new();
    let mut owner: HashMap<Spot, usize> = HashMap::with_capacity(cells.len());
    for (reach, longest) in ATTEMPTS {
        // A passing spaceship keeps a cluster from repeating, unless it is a part of it.
        for with_ships in
            [false, true].into_iter().take(if reach > FIRST_ATTEMPT.0 { 2 } else { 1 })
        {
            if owner.len() == cells.len() {
                break;
            }
            let joins =
                |cell: &Spot| match owner.get(cell).and_then(|&index| objects[index].as_ref()) {
                    Some(placed) => {
                        reach > FIRST_ATTEMPT.0 && (with_ships || !placed.object.orbit.moves())
                    }
                    None => true,
                };
            let mut groups = clusters(cells.iter().copied().filter(joins), reach, metric);
            groups.retain(|group| {
                let owners = || group.iter().map(|&cell| owner.get(&metric.wrap(cell)));
                let moves = |&index: &usize| {
                    objects[index].as_ref().is_some_and(|placed| placed.object.orbit.moves())
                };
                owners().any(|index| index.is_none())
                    && (!with_ships || owners().flatten().any(moves))
            });
            let is_patient = longest > FIRST_ATTEMPT.1 && groups.len() <= FEW_CLUSTERS;
            for group in groups {
                lab.stepper.control.check()?;
                let longest = if is_patient { PATIENT_PERIOD } else { longest };
                let Some((corner, found)) = lab.objects(&group, longest)? else { continue };
                group
                    .iter()
                    .filter_map(|&cell| owner.get(&metric.wrap(cell)))
                    .for_each(|&index| objects[index] = None);
                for placed in Placed::all(corner, &found) {
                    owner.extend(placed.cells(0).map(|cell| (metric.wrap(cell), objects.len())));
                    objects.push(Some(placed));
                }
            }
        }
    }
    Ok(objects.into_iter().flatten().collect())
}

/// The objects that come back in the world as they do alone, with nothing new against them.
fn confirmed(
    mut objects: Vec<Placed>,
    world: &World,
    stepper: &mut Stepper<'_>,
) -> Result<Vec<Placed>, Halt> {
    // Short periods are given several, since a neighbour's touch takes time to show.
    let periods = |placed: &Placed| 4u64.div_ceil(placed.object.orbit.period()) as i64;
    let generations = |placed: &Placed| periods(placed) as u64 * placed.object.orbit.period();
    objects.sort_by_key(generations);
    let (metric, mut kept, mut later) = (Metric::of(world.space), Vec::new(), world.clone());
    for batch in objects.chunk_by(|a, b| generations(a) == generations(b)) {
        later = stepper
            .advance(&later, &world.generation + generations(&batch[0]) - &later.generation)?;
        let alive: HashSet<Spot> = later.pattern.spots(usize::MAX).into_iter().flatten().collect();
        for placed in batch {
            stepper.control.check()?;
            let own: HashSet<Spot> =
                placed.cells(periods(placed)).map(|cell| metric.wrap(cell)).collect();
            let mut around = own.iter().flat_map(|&(x, y)| {
                (0..9).map(move |n| metric.wrap((x + n % 3 - 1, y + n / 3 - 1)))
            });
            if around.all(|cell| alive.contains(&cell) == own.contains(&cell)) {
                kept.push(placed.clone());
            }
        }
    }
    Ok(kept)
}
