//! Looks for an object in every phase and orientation.

use hashbrown::HashSet;
use num_bigint::BigUint;

use super::Stepper;
use super::cycle::{Cycle, single_steps};
use crate::base::bits::set_bits;
use crate::base::control::{Control, Halt};
use crate::base::limits;
use crate::model::cell::State;
use crate::model::geometry::{Orientation, Point, Spot, corners};
use crate::model::pattern::Pattern;
use crate::model::rule::{Neighbourhood, Rule};
use crate::model::topology::Space;
use crate::model::world::World;

/// The phases of a pattern alone on the plane. A pattern that is not periodic has just one.
pub struct Phases {
    shapes: Vec<Pattern>,
    shift: Spot,
    rule: Rule,
    pub is_periodic: bool,
}

/// A copy of an object, located by the top-left corner of its bounding box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occurrence {
    pub corner: Point,
    pub phase: usize,
    pub orientation: Orientation,
    /// How far it moves in a period.
    pub shift: Spot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FindError {
    #[error(transparent)]
    Halt(#[from] Halt),
    #[error("the pattern to look for has no cells")]
    Nothing,
    #[error(
        "`find` searches up to {} squares of 64x64 that have cells, no more than 2^55 apart",
        limits::FIND_LEAVES
    )]
    LargeWorld,
    #[error(
        "the object may have up to {} cells in all its phases and orientations",
        limits::FIND_CELLS
    )]
    LargeObject,
    #[error("there are more than {} copies", limits::FOUND)]
    TooMany,
}

/// One phase in one orientation. Coordinates are relative to its first cell in reading order.
struct Variant {
    cells: Vec<Spot>,
    /// The state of each of `cells`.
    states: Vec<State>,
    /// The dead cells that touch it.
    halo: Vec<Spot>,
    corner: Spot,
    phase: usize,
    orientation: Orientation,
}

impl Phases {
    pub fn of(pattern: &Pattern, rule: Rule, control: &Control) -> Result<Self, Halt> {
        let pattern = pattern.moved_to(&Point::default(), control)?;
        let mut phase =
            World { pattern, rule: rule.clone(), ..World::empty(Space::Open) }.shape(control)?;
        let mut stepper = Stepper::new(control);
        let cycle = Cycle::find(&phase, single_steps(&phase), &mut stepper)?;
        let mut budget = control.budget();
        let mut shapes = vec![phase.pattern.clone()];
        for _ in 1..cycle.as_ref().map_or(1, |cycle| cycle.period) {
            phase = stepper.advance(&phase, 1u8)?;
            budget.spend(phase.pattern.bytes_beyond(&Pattern::default()))?;
            shapes.push(phase.pattern.clone());
        }
        let shift = cycle.as_ref().map_or((0, 0), |cycle| cycle.shift);
        Ok(Self { shapes, shift, rule, is_periodic: cycle.is_some() })
    }

    /// Whether `world` consists of this object and nothing else.
    pub fn is_all_of(&self, world: &World, control: &Control) -> Result<bool, FindError> {
        let population = world.population();
        let shape = world.shape(control)?.pattern.moved_to(&Point::default(), control)?;
        for phase in self.shapes.iter().filter(|phase| phase.population() == population) {
            for orientation in self.rule.symmetries() {
                let turned = phase.oriented(orientation, control)?;
                if turned.moved_to(&Point::default(), control)? == shape {
                    return Ok(true);
                }
            }
        }
        let is_all = |phase: &Pattern| phase.population() == population;
        if !world.space.topology().has_seams() || !self.shapes.iter().any(is_all) {
            return Ok(false);
        }
        // The object may straddle a seam.
        Ok(self.find_in(world, control)?.iter().any(|found| is_all(&self.shapes[found.phase])))
    }

    /// Every copy of the object in `world`, sorted top to bottom and then left to right.
    pub fn find_in(&self, world: &World, control: &Control) -> Result<Vec<Occurrence>, FindError> {
        let (world, offset) =
            world.brought_near(control)?.unwrap_or((world.clone(), Point::default()));
        if !world.pattern.is_near() || world.pattern.leaf_count() > limits::FIND_LEAVES {
            return Err(FindError::LargeWorld);
        }
        control.afford(world.pattern.leaf_count() * size_of::<[u64; 3]>() as u64)?;
        let variants = self.variants(control)?;
        let topology = world.space.topology();
        // Ignore colours, but compare the states of a multi-state rule.
        let highest = world.rule.highest();
        let state_at = |at| {
            topology.locate(at).map_or(State::DEAD, |at| world.pattern.state_at(at).min(highest))
        };
        let is_alive = |at| state_at(at).is_live();
        let mut found = Vec::new();
        let mut tried = 0;
        // A copy that straddles a twisted seam is found from both sides, so remove duplicates.
        let mut seen = HashSet::new();
        let leaves = world.pattern.leaves();
        let in_leaves = leaves
            .iter()
            .flat_map(|at| first_cells(&at.leaf.live).map(|(x, y)| (at.x + x, at.y + y)));
        for (x, y) in in_leaves.chain(past_twisted_seams(world.space, &variants)) {
            tried += 1;
            control.check_now_and_then(tried)?;
            let is_alive_at = |&(dx, dy): &Spot| is_alive((x + dx, y + dy));
            for variant in
                variants.iter().take_while(|_| topology.twist.is_none() || is_alive((x, y)))
            {
                tried += 1;
                control.check_now_and_then(tried)?;
                let states = variant.cells.iter().map(|(dx, dy)| state_at((x + dx, y + dy)));
                if !states.eq(variant.states.iter().copied())
                    || variant.halo.iter().any(is_alive_at)
                {
                    continue;
                }
                let least =
                    || variant.cells.iter().map(|(dx, dy)| topology.locate((x + dx, y + dy))).min();
                if topology.twist.is_none() || seen.insert(least()) {
                    let corner = (x + variant.corner.0, y + variant.corner.1);
                    let (x, y) = topology.locate(corner).unwrap_or(corner);
                    found.push(self.sighting(variant, Point::new(&offset.x + x, &offset.y + y)));
                }
            }
            if found.len() > limits::FOUND {
                return Err(FindError::TooMany);
            }
        }
        found.sort_by(|a, b| (&a.corner.y, &a.corner.x).cmp(&(&b.corner.y, &b.corner.x)));
        Ok(found)
    }

    fn sighting(&self, &Variant { phase, orientation, .. }: &Variant, corner: Point) -> Occurrence {
        let (from, to) = (orientation.apply((0, 0)), orientation.apply(self.shift));
        Occurrence { corner, phase, orientation, shift: (to.0 - from.0, to.1 - from.1) }
    }

    /// Every distinct variant. Among duplicates, the simplest orientation and earliest phase win.
    fn variants(&self, control: &Control) -> Result<Vec<Variant>, FindError> {
        /// Covers the cell, its share of the halo, and its copy in `seen`.
        const BYTES_PER_CELL: usize = 6 * size_of::<Spot>();
        let mut orientations = Vec::from_iter(self.rule.symmetries());
        orientations.sort_by_key(|orientation| orientation.as_turn_and_flip());
        let all_cells: BigUint = self.shapes.iter().map(Pattern::population).sum();
        if all_cells * orientations.len() > limits::FIND_CELLS.into() {
            return Err(FindError::LargeObject);
        }
        let mut budget = control.budget();
        let mut seen = HashSet::new();
        let mut variants = Vec::new();
        for orientation in orientations {
            for (phase, shape) in self.shapes.iter().enumerate() {
                let mut turned = shape.cells(usize::MAX).ok_or(FindError::LargeObject)?;
                budget.spend(turned.len() * BYTES_PER_CELL)?;
                turned.iter_mut().for_each(|(cell, _)| *cell = orientation.apply(*cell));
                turned.sort_unstable_by_key(|&((x, y), _)| (y, x));
                let (mut cells, states): (Vec<_>, Vec<_>) = turned.into_iter().unzip();
                let &(left, top) = cells.first().ok_or(FindError::Nothing)?;
                cells.iter_mut().for_each(|(x, y)| (*x, *y) = (*x - left, *y - top));
                if seen.insert((cells.clone(), states.clone())) {
                    let (corner, _) = corners(cells.iter().copied());
                    variants.push(Variant {
                        halo: halo(&cells),
                        cells,
                        states,
                        corner,
                        phase,
                        orientation,
                    });
                }
            }
        }
        Ok(variants)
    }
}

/// The positions above and beside a twisted field where a copy that crosses a seam may start.
fn past_twisted_seams(space: Space, variants: &[Variant]) -> impl Iterator<Item = Spot> + use<> {
    let cells = variants.iter().flat_map(|variant| &variant.cells);
    let reach =
        space.twist().and_then(|_| cells.map(|(dx, dy)| dx.abs().max(*dy)).max()).unwrap_or(0);
    let [width, height] =
        space.sides().map(|side| i64::from(side.filter(|_| reach > 0).unwrap_or(0)));
    (-reach..height).flat_map(move |y| {
        let middle = if y < 0 { 0..width } else { 0..0 };
        (-reach..0).chain(middle).chain(width..width + reach).map(move |x| (x, y))
    })
}

fn halo(cells: &[Spot]) -> Vec<Spot> {
    let around = |&(x, y): &Spot| Neighbourhood::OFFSETS.map(|(dx, dy)| (x + dx, y + dy));
    let mut halo: HashSet<Spot> = cells.iter().flat_map(around).collect();
    cells.iter().for_each(|cell| _ = halo.remove(cell));
    halo.into_iter().collect()
}

/// The cells of a leaf that could start an object: those with no live neighbour left or above.
fn first_cells(rows: &[u64]) -> impl Iterator<Item = Spot> {
    let rows_above = [0].iter().chain(rows);
    (0..).zip(rows.iter().zip(rows_above)).flat_map(|(y, (&row, &above))| {
        let touched = row << 1 | above << 1 | above | above >> 1;
        set_bits(row & !touched).map(move |x| (x as i64, y))
    })
}
