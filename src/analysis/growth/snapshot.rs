//! A world split into clusters, for comparison with a later generation.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use hashbrown::{HashMap, HashSet};

use crate::analysis::Stepper;
use crate::analysis::objects::{INTERACTION_DISTANCE, can_list, clusters};
use crate::base::control::{Control, Halt};
use crate::base::hash::mix;
use crate::model::geometry::{Spot, corners};
use crate::model::pattern::Pattern;
use crate::model::world::World;

pub struct Snapshot {
    pub world: World,
    clusters: Vec<Cluster>,
}

#[derive(Clone)]
struct Cluster {
    /// A hash of the cells that ignores their position.
    shape: u64,
    corner: Spot,
    cells: Rc<[Spot]>,
}

impl Cluster {
    fn new(cells: Vec<Spot>) -> Self {
        let (corner, _) = corners(cells.iter().copied());
        let hash = |&(x, y): &Spot| mix(mix(0, (x - corner.0) as u64), (y - corner.1) as u64);
        let shape = cells.iter().map(hash).fold(0, u64::wrapping_add);
        Self { shape, corner, cells: cells.into() }
    }
}

impl Snapshot {
    /// None if there are too many cells to list.
    pub fn of(world: World, control: &Control) -> Result<Option<Self>, Halt> {
        if !can_list(&world.pattern, control)? {
            return Ok(None);
        }
        let groups =
            clusters(&world.pattern, INTERACTION_DISTANCE, world.space.topology(), control)?;
        Ok(Some(Self { clusters: groups.into_iter().map(Cluster::new).collect(), world }))
    }

    pub fn after(&self, period: u64, stepper: &mut Stepper<'_>) -> Result<Option<Self>, Halt> {
        Self::of(stepper.advance(&self.world, period)?, stepper.control)
    }

    /// The likeliest shifts of a mechanism. Only rare shapes vote, since its output is never rare.
    pub fn likely_shifts(&self, later: &Self, period: u64) -> Vec<Spot> {
        const RARE: usize = 8;
        const TRIED: usize = 4;
        let mut corners: HashMap<u64, [Vec<Spot>; 2]> = HashMap::new();
        for (when, snapshot) in [self, later].into_iter().enumerate() {
            for cluster in &snapshot.clusters {
                corners.entry(cluster.shape).or_default()[when].push(cluster.corner);
            }
        }
        let mut votes = BTreeMap::from([((0, 0), 0)]);
        for [before, after] in corners.values() {
            if before.len() == after.len() && before.len() <= RARE {
                for (from, to) in before.iter().flat_map(|a| after.iter().map(move |b| (a, b))) {
                    *votes.entry((to.0 - from.0, to.1 - from.1)).or_default() += RARE / after.len();
                }
            }
        }
        votes.retain(|(dx, dy), _| dx.unsigned_abs().max(dy.unsigned_abs()) <= period);
        let mut shifts: Vec<Spot> = votes.keys().copied().collect();
        shifts.sort_by_key(|shift| Reverse(votes[shift]));
        shifts.truncate(TRIED);
        shifts
    }

    /// The clusters that also occur in `other`, moved by `(dx, dy)`.
    pub fn matching(&self, other: &Self, (dx, dy): Spot, control: &Control) -> Result<Self, Halt> {
        let others: HashSet<_> = other.clusters.iter().map(|c| (c.shape, c.corner)).collect();
        let mut clusters = self.clusters.clone();
        clusters.retain(|c| others.contains(&(c.shape, (c.corner.0 + dx, c.corner.1 + dy))));
        let cells = clusters.iter().flat_map(|cluster| cluster.cells.iter().copied());
        Ok(Self { world: self.world.with_pattern(Pattern::from_spots(cells, control)?), clusters })
    }
}
