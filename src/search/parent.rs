//! Searches for a parent: a world that evolves into a given one.
//!
//! 1. Build two problems. In the *bounded* one, the parent lies in the field, or within the margin.
//!    In the *free* one, any cells may surround the target's rectangle (its field or bounding box).
//! 2. Briefly try for a parent that uses only cells close to the target's.
//! 3. Otherwise solve both problems side by side. If the bounded one has no solution, there is no
//!    parent in that area. If the free one has none either, the target is an orphan.
//! 4. Briefly try to remove cells from the parent, which leaves it small but seldom minimal.
//!
//! An external solver is just given the two problems in turn, without steps 2 and 4.

use std::collections::BTreeSet;
use std::path::Path;

use hashbrown::{HashMap, HashSet};

use super::error::SearchError;
use super::external;
use super::problem::{Literal, Model, Problem};
use super::sat::Sat;
use super::turns::{Answer, Rounds};
use super::verdict::Verdict;
use crate::base::control::{Control, Halt};
use crate::base::limits;
use crate::engine::Engine;
use crate::model::cell::{Colour, Palette};
use crate::model::geometry::{Point, Rect, Spot};
use crate::model::pattern::Pattern;
use crate::model::rule::{Neighbourhood, TwoState};
use crate::model::topology::Space;
use crate::model::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParentSearch {
    pub generations: u32,
    /// How far the parent may extend beyond the world's bounding box, where there is no edge.
    pub margin: u32,
}

#[derive(Clone, Copy)]
struct Cell {
    live: Literal,
    white: Literal,
}

const NOTHING: Cell = Cell { live: Literal::FALSE, white: Literal::FALSE };
/// The cells of one generation that may be alive.
type Layer = HashMap<Spot, Cell>;

impl ParentSearch {
    /// Checks on the engines that `parent` evolves into `world`.
    pub fn holds(&self, parent: &Pattern, world: &World, control: &Control) -> Result<bool, Halt> {
        let parent = world.with_pattern(parent.clone());
        if !parent.is_valid() {
            return Ok(false);
        }
        let reached = Engine::default().advance(&parent, &self.generations.into(), control);
        Ok(reached.complete()?.pattern == world.pattern)
    }

    pub fn search(
        &self,
        world: &World,
        rule: TwoState,
        solver: Option<&Path>,
        control: &Control,
    ) -> Result<Verdict, SearchError> {
        if rule.fills_space() {
            return Err(SearchError::BirthOnZero);
        }
        if world.pattern.is_empty() {
            return Ok(Verdict::Found(Pattern::default()));
        }
        let extent = world.extent().unwrap_or_default();
        let widest = world.space.spanned(extent.grown(self.margin + self.generations));
        if widest.width * widest.height * self.generations > limits::SEARCH_CELLS.into() {
            return Err(SearchError::TooLarge);
        }
        let offset = world.space.endless_part(&extent.corner);
        let near =
            world.with_pattern(world.pattern.shifted(&(&Point::default() - &offset), control)?);
        // Two problems are in memory at once, so each gets half of the limit.
        let half = control.with_memory(control.memory / 2);
        let (bounded, first) = self.problem(&near, rule, false, &half)?;
        let (free, _) = self.problem(&near, rule, true, &half)?;
        let ending = match solver {
            Some(program) => match external::solve(program, &bounded, control)? {
                Some(model) => Ending::Parent(model),
                None => {
                    Ending::None { is_orphan: external::solve(program, &free, control)?.is_none() }
                }
            },
            None => solve([&bounded, &free], &first, &self.far_cells(&first, &near), &half)?,
        };
        Ok(match ending {
            Ending::Parent(model) => Verdict::Found(
                pattern_of(&model, &first, &near, control)?.shifted(&offset, control)?,
            ),
            Ending::None { is_orphan } => Verdict::None { is_orphan },
        })
    }

    /// The parent's cells that are more than 1, and more than 2, from every live cell of `world`.
    /// Forcing them dead gives a small parent.
    fn far_cells(&self, first: &Layer, world: &World) -> [Vec<Literal>; 2] {
        let topology = world.space.topology();
        let mut near =
            HashSet::<Spot>::from_iter(world.pattern.spots(usize::MAX).unwrap_or_default());
        [(); 2].map(|()| {
            let around = |&(x, y): &Spot| {
                Neighbourhood::OFFSETS.map(|(dx, dy)| topology.locate((x + dx, y + dy)))
            };
            near = near.iter().flat_map(around).flatten().collect();
            let mut far = Vec::from_iter(
                first.iter().filter(|(spot, _)| !near.contains(*spot)).map(|(_, cell)| cell.live),
            );
            far.sort_unstable();
            far
        })
    }

    /// Builds the problem, and returns it with its earliest generation. If `is_free`, only the
    /// world's own rectangle has to come out right, and anything may lie around it.
    fn problem<'a>(
        &self,
        world: &World,
        rule: TwoState,
        is_free: bool,
        control: &'a Control,
    ) -> Result<(Problem<'a>, Layer), Halt> {
        let space = if is_free { Space::Open } else { world.space };
        let topology = space.topology();
        let extent = world.extent().unwrap_or_default();
        let area = |age: u32| match is_free {
            true => extent.grown(self.generations - age),
            false => space.spanned(extent.grown(self.margin + age)),
        };
        let has_colours = world.pattern.palette() == Palette::Both;
        let colouring = has_colours.then(|| Colouring::of(&rule));
        let mut problem = Problem::new(rule.table(), control);
        let mut layers = Vec::new();
        for age in 0..self.generations {
            let mut layer = Layer::new();
            for spot in spots(&area(age)) {
                let live = problem.fresh();
                let white = if has_colours { problem.fresh() } else { Literal::FALSE };
                problem.any([!white, live])?;
                layer.insert(spot, Cell { live, white });
            }
            layers.push(layer);
        }
        let known = |(spot, colour)| {
            (
                spot,
                Cell { live: Literal::TRUE, white: Literal::known(colour == Colour::White.into()) },
            )
        };
        layers.push(world.pattern.cells(usize::MAX).into_iter().flatten().map(known).collect());
        for (age, pair) in (1..).zip(layers.windows(2)) {
            for (x, y) in spots(&area(age)) {
                let cell = |(dx, dy)| pair[0].get(&topology.locate((x + dx, y + dy))?).copied();
                let around = Neighbourhood::OFFSETS.map(|offset| cell(offset).unwrap_or(NOTHING));
                let next = pair[1].get(&(x, y)).copied().unwrap_or(NOTHING);
                problem.step(std::array::from_fn(|n| around.get(n).unwrap_or(&next).live))?;
                if let Some(colouring) = &colouring {
                    colouring.apply(&around, next, &mut problem)?;
                }
            }
        }
        Ok((problem, layers.swap_remove(0)))
    }
}

enum Ending {
    Parent(Model),
    None { is_orphan: bool },
}

/// Solves the bounded problem or, if that has no solution, finds whether the free one has any.
fn solve(
    problems: [&Problem<'_>; 2],
    first: &Layer,
    far_cells: &[Vec<Literal>],
    control: &Control,
) -> Result<Ending, Halt> {
    let mut solvers =
        control.map(true, problems.to_vec(), |problem| Sat::new(problem, None, control));
    let (Some(free), Some(bounded)) = (solvers.pop(), solvers.pop()) else {
        return Ok(Ending::None { is_orphan: false });
    };
    let (mut free, mut bounded) = (free?, bounded?);
    let cells = Vec::from_iter(first.values().map(|cell| cell.live));
    for far in far_cells {
        if let Some(model) = bounded.without(far)? {
            return bounded.thinned(model, &cells, far).map(Ending::Parent);
        }
    }
    let mut rounds = Rounds::default();
    let model = loop {
        let answers = rounds.next(vec![&mut bounded, &mut free], control)?;
        match <[Answer; 2]>::try_from(answers).unwrap_or([Answer::NotYet, Answer::NotYet]) {
            [Answer::Found(model), _] => break model,
            [_, Answer::None] => return Ok(Ending::None { is_orphan: true }),
            [Answer::None, _] => {
                let is_orphan = rounds.finish(&mut [&mut free], control)?.is_none();
                return Ok(Ending::None { is_orphan });
            }
            [Answer::NotYet, Answer::Found(_)] => {
                match rounds.finish(&mut [&mut bounded], control)? {
                    Some(model) => break model,
                    None => return Ok(Ending::None { is_orphan: false }),
                }
            }
            [Answer::NotYet, Answer::NotYet] => {}
        }
    };
    bounded.thinned(model, &cells, &[]).map(Ending::Parent)
}

fn pattern_of(
    model: &Model,
    layer: &Layer,
    world: &World,
    control: &Control,
) -> Result<Pattern, Halt> {
    let colour = |white| match world.pattern.palette() {
        Palette::Only(colour) => colour,
        Palette::Both if model.holds(white) => Colour::White,
        Palette::Both => Colour::Black,
    };
    let live = layer.iter().filter(|(_, cell)| model.holds(cell.live));
    Pattern::from_cells(
        Vec::from_iter(live.map(|(&spot, cell)| (spot, colour(cell.white)))),
        control,
    )
}

/// The cells of `area` in reading order. The area must be near the origin.
fn spots(area: &Rect) -> impl Iterator<Item = Spot> + use<> {
    let (left, top) = area.corner.small().unwrap_or_default();
    let (right, bottom) = area.last().small().unwrap_or_default();
    (top..=bottom).flat_map(move |y| (left..=right).map(move |x| (x, y)))
}

/// Each set of neighbours that forms a majority in some birth, with the neighbours that are dead in
/// that birth. The dead ones are omitted if every birth has the same number of parents.
struct Colouring(BTreeSet<(Vec<usize>, Vec<usize>)>);

impl Colouring {
    fn of(rule: &TwoState) -> Self {
        let reach = rule.reach();
        let is_birth = |cells: &Neighbourhood| !cells.is_alive() && rule.table().next(*cells);
        let births = Vec::from_iter(Neighbourhood::all().filter(is_birth));
        let is_one_count = births.iter().all(|cells| cells.count(reach) == births[0].count(reach));
        let mut ways = BTreeSet::new();
        for birth in births {
            let (parents, mut dead): (Vec<_>, Vec<_>) =
                (0..9).filter(|&n| reach.cells().has(n)).partition(|&n| birth.has(n));
            dead.retain(|_| !is_one_count);
            for chosen in (0..1u32 << parents.len())
                .filter(|set| set.count_ones() as usize == parents.len() / 2 + 1)
            {
                let majority =
                    parents.iter().enumerate().filter(|(index, _)| chosen >> index & 1 == 1);
                ways.insert((majority.map(|(_, &cell)| cell).collect(), dead.clone()));
            }
        }
        Self(ways)
    }

    fn apply(
        &self,
        around: &[Cell; 9],
        Cell { live: lives, white: will_be_white }: Cell,
        problem: &mut Problem<'_>,
    ) -> Result<(), Halt> {
        let Cell { live: is_alive, white: is_white } = around[Neighbourhood::MIDDLE];
        for white in [false, true] {
            let outcome = [!lives, will_be_white.is(white)];
            problem.any([!is_alive, is_white.is(!white)].into_iter().chain(outcome))?;
            for (majority, dead) in &self.0 {
                let unlike = majority
                    .iter()
                    .flat_map(|&cell| [!around[cell].live, around[cell].white.is(!white)]);
                let more = dead.iter().map(|&cell| around[cell].live);
                problem.any(unlike.chain(more).chain([is_alive]).chain(outcome))?;
            }
        }
        Ok(())
    }
}
