//! What a shape does when it is alone on the plane, and which separate objects it is made of.

use std::rc::Rc;

use hashbrown::HashMap;

use super::Stepper;
use super::cluster::{Sets, Spot, corners, normalised};
use crate::cell::Colour;
use crate::control::Halt;
use crate::format::apgcode;
use crate::geometry::{Orientation, Space};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::World;

/// The cells, over all phases, that are followed before giving up on a shape.
const MOST_CELLS: usize = 1 << 21;
/// The shapes remembered at once, which keeps a long search within bounds.
const MOST_KNOWN: usize = 1 << 16;

/// One period of a shape that comes back.
pub struct Orbit {
    pub phases: Vec<Vec<Spot>>,
    /// How far it moves in a period.
    pub shift: Spot,
}

/// A periodic shape that cannot be split.
pub struct Object {
    pub orbit: Orbit,
    pub apgcode: String,
}

impl Orbit {
    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub fn moves(&self) -> bool {
        self.shift != (0, 0)
    }

    /// The shortest code over all phases and orientations, and of those the first.
    pub fn apgcode(&self) -> String {
        let code = |phase: &Vec<Spot>, orientation: Orientation| {
            let turned: Vec<_> = phase.iter().map(|&cell| orientation.apply(cell)).collect();
            apgcode::encode(normalised(&turned).0.into_iter())
        };
        let codes = self
            .phases
            .iter()
            .flat_map(|phase| Orientation::all().map(move |orientation| code(phase, orientation)));
        let best = codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
        match self.period() {
            period if self.moves() => format!("xq{period}_{best}"),
            1 => format!("xs{}_{best}", self.phases[0].len()),
            period => format!("xp{period}_{best}"),
        }
    }

    /// The corners of all that it covers in a period.
    pub fn envelope(&self) -> (Spot, Spot) {
        corners(self.phases.iter().flatten().copied())
    }

    /// The first phase of each part that evolves just the same without the others.
    ///
    /// A live cell belongs with all that were live around it a generation before. Parts that only
    /// share dead neighbours are separate, unless one alone would give birth there, or it takes
    /// both not to.
    fn parts(&self, rule: Rule) -> Vec<Vec<Spot>> {
        let mut number = HashMap::new();
        for (time, phase) in self.phases.iter().enumerate() {
            phase.iter().for_each(|&cell| _ = number.insert((time, cell), number.len()));
        }
        let next = |time: usize, (x, y): Spot| match time + 1 == self.phases.len() {
            true => number.get(&(0, (x - self.shift.0, y - self.shift.1))),
            false => number.get(&(time + 1, (x, y))),
        };
        let (mut sets, mut barren) = (Sets::new(number.len()), Vec::new());
        for (time, phase) in self.phases.iter().enumerate() {
            let mut around: HashMap<Spot, Vec<usize>> = HashMap::new();
            for &(x, y) in phase {
                (0..9).for_each(|n| {
                    around
                        .entry((x + n % 3 - 1, y + n / 3 - 1))
                        .or_default()
                        .push(number[&(time, (x, y))])
                });
            }
            for (place, parents) in around {
                match next(time, place).or(number.get(&(time, place))) {
                    Some(&cell) => parents.iter().for_each(|&parent| _ = sets.join(cell, parent)),
                    None => barren.push(parents),
                }
            }
        }
        // In rounds, so that the result does not depend on the order of the cells.
        loop {
            let mut would_give_birth = |parents: &Vec<usize>| {
                let mut roots: Vec<_> = parents.iter().map(|&parent| sets.root(parent)).collect();
                roots.sort_unstable();
                roots.chunk_by(|a, b| a == b).any(|part| rule.is_born(part.len()))
            };
            let needy: Vec<_> =
                barren.extract_if(.., |parents| would_give_birth(parents)).collect();
            if needy.is_empty() {
                break;
            }
            needy.iter().for_each(|parents| {
                parents.iter().for_each(|&parent| _ = sets.join(parents[0], parent))
            });
        }
        let mut cells: Vec<_> =
            self.phases[0].iter().map(|&cell| (sets.root(number[&(0, cell)]), cell)).collect();
        cells.sort_unstable();
        cells
            .chunk_by(|a, b| a.0 == b.0)
            .map(|part| part.iter().map(|&(_, cell)| cell).collect())
            .collect()
    }
}

/// The objects of a periodic shape, each with where its coordinates start.
pub type Objects = Rc<[(Spot, Rc<Object>)]>;

/// Runs shapes on their own, and remembers what they did.
pub struct Lab<'a> {
    pub stepper: Stepper<'a>,
    pub rule: Rule,
    known: HashMap<(Vec<Spot>, u64), Option<Objects>>,
}

impl<'a> Lab<'a> {
    pub fn new(stepper: Stepper<'a>, rule: Rule) -> Self {
        Self { stepper, rule, known: HashMap::new() }
    }

    /// The orbit of `cells`, if they come back within `longest` generations.
    pub fn orbit(&mut self, cells: &[Spot], longest: u64) -> Result<Option<Orbit>, Halt> {
        let pattern = Pattern::from_cells(
            cells.iter().map(|&cell| (cell, Colour::Black)),
            self.stepper.control,
        )?;
        let mut world = World { pattern, rule: self.rule, ..World::empty(Space::Open) };
        let ((shape, corner), mut phases, mut room) =
            (normalised(cells), vec![cells.to_vec()], MOST_CELLS.max(4 * cells.len()));
        for _ in 0..longest {
            world = self.stepper.advance(&world, 1u8)?;
            let Some(phase) = world.pattern.spots(room).filter(|phase| !phase.is_empty()) else {
                break;
            };
            if phase.len() == shape.len()
                && let (later, moved) = normalised(&phase)
                && later == shape
            {
                return Ok(Some(Orbit { phases, shift: (moved.0 - corner.0, moved.1 - corner.1) }));
            }
            // It has turned into a still life or a blinker, so it will not come back.
            if phases.len() > 2 && phases[phases.len() - 2] == phase {
                break;
            }
            room -= phase.len();
            phases.push(phase);
        }
        Ok(None)
    }

    /// The objects that `cells` are, if they come back within `longest` generations, and the
    /// corner that the objects' places count from.
    pub fn objects(
        &mut self,
        cells: &[Spot],
        longest: u64,
    ) -> Result<Option<(Spot, Objects)>, Halt> {
        /// Larger shapes are too rare to be worth remembering.
        const MOST_REMEMBERED: usize = 100;
        let (shape, corner) = normalised(cells);
        let key = (shape, longest);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone().map(|objects| (corner, objects)));
        }
        let objects = self.orbit(&key.0, longest)?.map(|orbit| self.split(orbit)).transpose()?;
        if self.known.len() == MOST_KNOWN {
            self.known.clear();
        }
        if cells.len() <= MOST_REMEMBERED {
            self.known.insert(key, objects.clone());
        }
        Ok(objects.map(|objects| (corner, objects)))
    }

    fn split(&mut self, orbit: Orbit) -> Result<Objects, Halt> {
        let parts = orbit.parts(self.rule);
        if parts.len() == 1 {
            return Ok([((0, 0), Rc::new(Object { apgcode: orbit.apgcode(), orbit }))].into());
        }
        let mut objects = Vec::new();
        for part in parts {
            if let Some(((x, y), found)) = self.objects(&part, orbit.period())? {
                objects.extend(
                    found.iter().map(|((dx, dy), object)| ((x + dx, y + dy), Rc::clone(object))),
                );
            }
        }
        Ok(objects.into())
    }
}

/// An object in a world.
#[derive(Clone)]
pub struct Placed {
    pub corner: Spot,
    pub object: Rc<Object>,
}

impl Placed {
    pub fn all((x, y): Spot, objects: &Objects) -> impl Iterator<Item = Self> {
        objects.iter().map(move |((dx, dy), object)| Self {
            corner: (x + dx, y + dy),
            object: Rc::clone(object),
        })
    }

    pub fn population(&self) -> usize {
        self.object.orbit.phases[0].len()
    }

    /// Its cells after so many whole periods.
    pub fn cells(&self, periods: i64) -> impl Iterator<Item = Spot> {
        let Orbit { phases, shift } = &self.object.orbit;
        let (x, y) = (self.corner.0 + periods * shift.0, self.corner.1 + periods * shift.1);
        phases[0].iter().map(move |(dx, dy)| (x + dx, y + dy))
    }
}
