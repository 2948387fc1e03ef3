//! The fast path for soups: runs one in a small fixed [`SoupGrid`].
//!
//! Escaping spaceships are *lifted* out of the grid and tracked separately, and are put back if
//! anything could catch them. The result is still a proof. A soup that outgrows the grid is left
//! undecided.

use super::square::{MIDDLE, SIDE, is_moved, small_cluster};
use crate::analysis::fate::Track;
use crate::analysis::objects::{Classifier, INTERACTION_DISTANCE, Placed, RunLimit};
use crate::base::bits::set_bits;
use crate::base::control::Halt;
use crate::engine::soup_grid::{Cells, Corners, HitEdge, PASS, SoupGrid};
use crate::model::geometry::{Spot, corners};
use crate::model::rule::Rule;
use crate::model::topology::Space;
use crate::model::world::World;

/// The passes (of `PASS` generations each) between two checks for spaceships and for a cycle.
const LOOK: u64 = 10;
/// How far the pattern can spread between two checks, plus the distance at which cells interact.
const LEEWAY: i64 = (LOOK * PASS) as i64 + INTERACTION_DISTANCE;

enum Stop {
    Undecided,
    Halt(Halt),
}

impl From<HitEdge> for Stop {
    fn from(_: HitEdge) -> Self {
        Self::Undecided
    }
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

pub struct SoupRunner {
    soup_grid: SoupGrid,
    envelope: Cells,
    /// The spaceships lifted out of the grid, at their current positions. No two will ever meet.
    lifted: Vec<Placed>,
    /// The bounding box of the grid at the last check.
    bounds: Corners,
    /// A hash of the grid at each check so far.
    fingerprints: Vec<u64>,
}

impl SoupRunner {
    pub const BYTES: u64 = SoupGrid::BYTES;

    pub fn new(rule: &Rule) -> Self {
        Self {
            soup_grid: SoupGrid::new(rule),
            envelope: Cells::default(),
            lifted: Vec::new(),
            bounds: Corners::default(),
            fingerprints: Vec::new(),
        }
    }

    /// The objects that `start` leaves, or None if it outgrows the grid or has not settled by
    /// `horizon`. `start` must be at generation 0 and in one colour.
    pub fn ash(
        &mut self,
        start: &World,
        horizon: u64,
        classifier: &mut Classifier<'_>,
    ) -> Result<Option<Vec<Placed>>, Halt> {
        match self.grow(start, horizon, classifier) {
            Ok(ash) => Ok(Some(ash)),
            Err(Stop::Undecided) => Ok(None),
            Err(Stop::Halt(halt)) => Err(halt),
        }
    }

    fn grow(
        &mut self,
        start: &World,
        horizon: u64,
        classifier: &mut Classifier<'_>,
    ) -> Result<Vec<Placed>, Stop> {
        self.load(start)?;
        for _ in 1..=horizon / (LOOK * PASS) {
            classifier.control().check()?;
            self.soup_grid.advance(LOOK)?;
            for ship in &mut self.lifted {
                *ship = ship.after(LOOK * PASS / ship.object.period);
            }
            self.lift_ships(classifier)?;
            if let Some(passes) = self.likely_period() {
                return self.objects(passes, classifier);
            }
        }
        Err(Stop::Undecided)
    }

    fn load(&mut self, start: &World) -> Result<(), HitEdge> {
        /// The x coordinate of the middle of a plain 16x16 soup.
        const CENTRE: i64 = 7;
        self.soup_grid.clear();
        self.lifted.clear();
        self.fingerprints.clear();
        self.bounds = Corners::default();
        let cells = start.pattern.spots(usize::MAX).ok_or(HitEdge)?;
        let ((left, _), (right, _)) = corners(cells.iter().copied());
        cells
            .into_iter()
            .try_for_each(|(x, y)| self.soup_grid.flip((x + CENTRE - left.midpoint(right), y)))
    }

    /// Lifts out escaping spaceships, and puts back any that could be hit before the next check.
    fn lift_ships(&mut self, classifier: &mut Classifier<'_>) -> Result<(), Stop> {
        const OUTWARDS: [Spot; 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];
        let mut extremes = self.soup_grid.extremes();
        for (side, way) in OUTWARDS.into_iter().enumerate() {
            // A side with a ship on it has moved out by the same number of cells in every pass.
            let before = if side < 2 { self.bounds.0 } else { self.bounds.1 };
            let (x, y) = extremes.map_or(before, |cells| cells[side]);
            let advance = (x - before.0) * way.0 + (y - before.1) * way.1;
            if advance <= 0 || advance % LOOK as i64 != 0 {
                continue;
            }
            while let Some(cell) =
                extremes.map(|cells| cells[side]).filter(|&cell| self.soup_grid.is_awake_at(cell))
                && let Some(ships) = self.ships_at(cell, way, classifier)?
            {
                ships
                    .iter()
                    .flat_map(Placed::cells)
                    .try_for_each(|cell| self.soup_grid.flip(cell))?;
                self.lifted.extend(ships);
                extremes = self.soup_grid.extremes();
            }
        }
        let Some(mut rest) = extremes.map(corners) else { return Ok(()) };
        while let Some(index) = self.lifted.iter().position(|ship| !is_leaving(ship, rest, LEEWAY))
        {
            let ship = self.lifted.swap_remove(index);
            ship.cells().try_for_each(|cell| self.soup_grid.flip(cell))?;
            rest = corners(ship.cells().chain([rest.0, rest.1]));
        }
        self.bounds = rest;
        Ok(())
    }

    /// The small spaceships in the cluster at `cell`, if they head along `way` and can be lifted.
    fn ships_at(
        &mut self,
        cell: Spot,
        way: Spot,
        classifier: &mut Classifier<'_>,
    ) -> Result<Option<Vec<Placed>>, Stop> {
        let corner = (cell.0 - MIDDLE as i64 - 3 * way.0, cell.1 - MIDDLE as i64 - 3 * way.1);
        let seed = ((cell.0 - corner.0) as usize, (cell.1 - corner.1) as usize);
        let Some(shape) = small_cluster(&self.soup_grid.cells().rows(corner)?, seed) else {
            return Ok(None);
        };
        // Most clusters are chaotic, and this test rejects them far faster than the classifier.
        let mut later = shape;
        self.soup_grid.advance_alone(&mut later);
        later[..PASS as usize].fill(0);
        later[SIDE - PASS as usize..].fill(0);
        if later == shape || !is_moved(&shape, &later) {
            return Ok(None);
        }
        let in_row = |(y, row): (i64, u32)| {
            set_bits((row >> PASS).into()).map(move |x| (corner.0 + x as i64, corner.1 + y))
        };
        let cells = Vec::from_iter((0..).zip(shape).flat_map(in_row));
        let ships = classifier.objects(&cells, RunLimit::full(PASS))?.unwrap_or_default();
        let is_outward = |ship: &Placed| {
            let (dx, dy) = ship.object.shift;
            dx * way.0 + dy * way.1 > 0 && PASS.is_multiple_of(ship.object.period)
        };
        let is_free = !ships.is_empty()
            && ships.iter().all(is_outward)
            && self.has_room_for(&ships, classifier)?;
        Ok(is_free.then_some(ships))
    }

    /// Whether `ships`, which share one velocity, would never interact with those already lifted.
    fn has_room_for(
        &self,
        ships: &[Placed],
        classifier: &mut Classifier<'_>,
    ) -> Result<bool, Halt> {
        let is_near = |other: &Placed| {
            ships
                .iter()
                .any(|ship| !Track::of_ship(ship).avoids(&Track::of_ship(other), Space::Open, 1))
        };
        let is_abreast = |other: &&Placed| other.object.velocity() == ships[0].object.velocity();
        let mut near = self.lifted.iter().filter(|other| is_near(other)).peekable();
        if near.peek().is_none() {
            return Ok(true);
        }
        if !near.all(|other| is_abreast(&other)) {
            return Ok(false);
        }
        let fleet = Vec::from_iter(self.lifted.iter().filter(is_abreast).chain(ships));
        let cells = Vec::from_iter(fleet.iter().flat_map(|ship| ship.cells()));
        Ok(classifier
            .objects(&cells, RunLimit::full(PASS))?
            .is_some_and(|objects| objects.len() == fleet.len()))
    }

    /// The grid's apparent period in passes, judged from its hashes.
    fn likely_period(&mut self) -> Option<u64> {
        if self.soup_grid.is_asleep() {
            return Some(1);
        }
        let print = self.soup_grid.fingerprint();
        let looks = self.fingerprints.iter().rev().position(|&earlier| earlier == print);
        self.fingerprints.push(print);
        looks.map(|looks| (looks as u64 + 1) * LOOK)
    }

    /// All the objects, provided that the grid really does repeat after `passes`.
    fn objects(
        &mut self,
        passes: u64,
        classifier: &mut Classifier<'_>,
    ) -> Result<Vec<Placed>, Stop> {
        let before = (!self.soup_grid.is_asleep()).then(|| self.soup_grid.cells().clone());
        self.soup_grid.advance_with_envelope(passes, &mut self.envelope)?;
        let cells = self.soup_grid.cells();
        let is_clear =
            |all| self.lifted.iter().all(|ship| is_leaving(ship, all, INTERACTION_DISTANCE));
        if !self.envelope.corners().is_none_or(is_clear)
            || before.is_some_and(|before| !before.is_same_as(cells))
        {
            return Err(Stop::Undecided);
        }
        let mut objects = std::mem::take(&mut self.lifted);
        self.envelope.take_clusters(|region| {
            region.retain(|&cell| cells.has(cell));
            objects.extend(
                classifier
                    .objects(region, RunLimit::full(passes * PASS))?
                    .ok_or(Stop::Undecided)?,
            );
            Ok::<_, Stop>(())
        })?;
        Ok(objects)
    }
}

/// Whether a ship is more than `gap` beyond a box, on a side from which it moves away.
fn is_leaving(ship: &Placed, (low, high): Corners, gap: i64) -> bool {
    let (ship_low, ship_high) = corners(ship.envelope());
    [|spot: Spot| spot.0, |spot: Spot| spot.1].into_iter().any(|axis| {
        match axis(ship.object.shift) {
            ..0 => axis(low) - axis(ship_high) > gap,
            0 => false,
            1.. => axis(ship_low) - axis(high) > gap,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::fate::fate_on_plane;
    use crate::analysis::objects::split_cycle;
    use crate::analysis::soups::{Layout, Recipe, Source};
    use crate::base::control::Control;

    fn codes(objects: Vec<Placed>) -> Vec<String> {
        let mut codes = Vec::from_iter(objects.iter().map(|placed| placed.object.apgcode.clone()));
        codes.sort();
        codes
    }

    #[test]
    fn a_soup_grid_leaves_what_the_plane_leaves() {
        const HORIZON: u64 = 6000;
        let control = Control::plain();
        for (rule, layout, soups) in [
            ("B3/S23", "C1", 150),
            ("B3/S23", "D8_1", 30),
            ("B3/S23", "1x256", 20),
            ("B36/S23", "C1", 20),
            ("B3/S2-i34q", "C1", 20),
            ("B2/S34H", "C1", 20),
            ("B0123478/S01234678", "C1", 20),
        ] {
            let plane = World { rule: rule.parse().unwrap(), ..World::empty(Space::Open) };
            let layout = Layout::named(layout).unwrap();
            let recipe = Recipe { source: Source::Seed(5), layout, has_both_colours: false };
            let mut classifier = Classifier::new(&plane, &control);
            let mut runner = SoupRunner::new(&plane.rule);
            let mut decided = 0;
            for soup in 0..soups {
                let start = plane.with_pattern(recipe.world(soup, &control).unwrap().pattern);
                let Some(ash) = runner.ash(&start, HORIZON, &mut classifier).unwrap() else {
                    continue;
                };
                let fate = fate_on_plane(&start, 2 * HORIZON, &mut classifier, &|_| true)
                    .unwrap()
                    .unwrap();
                let parts =
                    fate.parts.iter().flat_map(|part| split_cycle(part, &mut classifier).unwrap());
                assert_eq!(codes(ash), codes(parts.collect()), "{rule}, soup {soup}");
                decided += 1;
            }
            assert!(4 * decided >= 3 * soups, "{rule}: only {decided}");
        }
    }
}
