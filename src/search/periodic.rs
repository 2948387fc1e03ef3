//! Searches for a still life, an oscillator or a spaceship that fits in a field.

use std::iter::repeat;
use std::path::Path;

use hashbrown::{HashMap, HashSet};

use super::backtrack::Plan;
use super::error::SearchError;
use super::external;
use super::frame::Frame;
use super::problem::{Literal, Model, Problem};
use super::sat::Sat;
use super::turns::{Answer, Part, Rounds, Solver};
use super::two_ended::TwoEndedSearch;
use super::verdict::Verdict;
use crate::base::control::{Control, Halt};
use crate::base::limits;
use crate::engine::Engine;
use crate::model::cell::{Colour, Palette};
use crate::model::geometry::{Point, Size, Spot};
use crate::model::pattern::Pattern;
use crate::model::rule::{Neighbourhood, TwoState};
use crate::model::symmetry::Symmetry;
use crate::model::topology::Space;
use crate::model::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PeriodicSearch {
    pub period: u32,
    pub shift: Spot,
    pub symmetry: Symmetry,
    /// The greatest population allowed in the first phase.
    pub most_cells: Option<usize>,
    pub seed: Option<u64>,
}

/// The cells of every phase that may be alive.
struct Phases {
    cells: HashMap<(Spot, u32), Literal>,
    period: u32,
    shift: Spot,
}

impl Phases {
    fn at(&self, (x, y): Spot, phase: u32) -> Literal {
        let (dx, dy) = if phase == self.period { self.shift } else { (0, 0) };
        self.cells.get(&((x - dx, y - dy), phase % self.period)).copied().unwrap_or(Literal::FALSE)
    }
}

impl PeriodicSearch {
    /// The shorter periods that the pattern must not have, each with its shift.
    fn shorter(&self) -> impl Iterator<Item = (u32, Spot)> {
        let (dx, dy) = self.shift;
        let is_prime = |n: &u32| (2..*n).all(|factor| !n.is_multiple_of(factor));
        let divides = move |n: &u32| {
            [self.period.into(), dx, dy].iter().all(|whole| whole % i64::from(*n) == 0)
        };
        let factors = (2..=self.period).filter(divides).filter(is_prime);
        factors.map(move |n| (self.period / n, (dx / i64::from(n), dy / i64::from(n))))
    }

    /// Whether `pattern` fits the field, includes the world's cells, and has exactly this period.
    pub fn holds(&self, pattern: &Pattern, world: &World, control: &Control) -> Result<bool, Halt> {
        let alone =
            World { space: Space::Open, ..world.with_pattern(pattern.clone()) }.shape(control)?;
        let returns = |(period, (dx, dy)): (u32, Spot)| {
            let later = Engine::default().advance(&alone, &period.into(), control).complete()?;
            Ok(later.pattern == alone.pattern.shifted(&Point::new(dx, dy), control)?)
        };
        let mut holds = !pattern.is_empty()
            && world.with_pattern(pattern.clone()).is_valid()
            && world.pattern.without(pattern, control)?.is_empty()
            && returns((self.period, self.shift))?;
        for shorter in self.shorter() {
            holds = holds && !returns(shorter)?;
        }
        Ok(holds)
    }

    pub fn search(
        &self,
        world: &World,
        rule: TwoState,
        size: Size,
        solver: Option<&Path>,
        control: &Control,
    ) -> Result<Verdict, SearchError> {
        let found = self.pose(world, rule, size, control, |problem, plan, cells_of| {
            let model = match solver {
                Some(program) => external::solve(program, problem, control)?,
                None => self.solve(problem, plan, control)?,
            };
            Ok(model.as_ref().map(cells_of))
        })?;
        let Some(spots) = found.flatten() else { return Ok(Verdict::None { is_orphan: false }) };
        let is_white = world.pattern.palette() == Palette::Only(Colour::White);
        let colour = if is_white { Colour::White } else { Colour::Black };
        let pattern = Pattern::from_cells(
            Vec::from_iter(spots.into_iter().map(|spot| (spot, colour))),
            control,
        )?;
        Ok(Verdict::Found(pattern.overlaid(&world.pattern, control)?))
    }

    /// Builds the problem, and gives it to `solve` with a way to read a model's live cells. `None` if
    /// it plainly has no answer.
    pub(super) fn pose<T>(
        &self,
        world: &World,
        rule: TwoState,
        size: Size,
        control: &Control,
        solve: impl FnOnce(
            &Problem<'_>,
            Plan<'_>,
            &dyn Fn(&Model) -> Vec<Spot>,
        ) -> Result<T, SearchError>,
    ) -> Result<Option<T>, SearchError> {
        if rule.fills_space() {
            return Err(SearchError::BirthOnZero);
        }
        if size.area() * u64::from(self.period) > limits::SEARCH_CELLS {
            return Err(SearchError::TooLarge);
        }
        let frame = Frame::new(size, self.symmetry, self.shift)
            .ok_or(SearchError::SymmetryConflict(self.symmetry.name))?;
        let given = world.pattern.spots(usize::MAX).unwrap_or_default();
        let is_too_fast = self.shift.0.abs().max(self.shift.1.abs()) > self.period.into();
        if is_too_fast || !given.iter().all(|&spot| frame.contains(spot)) {
            return Ok(None);
        }
        let mut problem = Problem::new(rule.table(), control);
        let (phases, order) = self.phases(&frame, &given, &mut problem);
        let is_symmetric = frame.turns.iter().all(|&turn| rule.is_symmetric(turn));
        self.add_steps(&frame, &phases, is_symmetric, &mut problem)?;

        // Unless cells are given, any solution can slide to touch the first line, so require that.
        let slides = given.is_empty() && frame.slides();
        let front = Vec::from_iter(frame.lines().take(usize::from(slides)).flatten());
        let front: HashSet<Literal> = (0..self.period)
            .flat_map(|t| front.iter().map(move |&at| (at, t)))
            .map(|(at, t)| phases.at(at, t))
            .collect();
        let first = Vec::from_iter(frame.lines().flatten().map(|spot| phases.at(spot, 0)));
        let differences = self.differences(&frame, &phases);
        problem.any(first.iter().copied())?;
        if slides {
            problem.any(order[..front.len()].iter().copied())?;
        }
        for pairs in &differences {
            add_difference(pairs, &mut problem)?;
        }
        problem.at_most(self.most_cells.unwrap_or(usize::MAX), &first)?;

        let differs = |model: &Model, pairs: &Vec<[Literal; 2]>| {
            pairs.iter().any(|&[a, b]| model.holds(a) != model.holds(b))
        };
        let accepts = |model: &Model| {
            first.iter().any(|&cell| model.holds(cell))
                && differences.iter().all(|pairs| differs(model, pairs))
        };
        let mut weights = vec![0; problem.variables + 1];
        first.iter().filter(|cell| !cell.is_known()).for_each(|cell| weights[cell.variable()] += 1);
        let fixed = first.iter().filter(|&&cell| cell == Literal::TRUE).count();
        let Some(most) = self.most_cells.unwrap_or(usize::MAX).checked_sub(fixed) else {
            return Ok(None);
        };
        let plan = Plan { order, front: front.len(), weights, most, accepts: &accepts };
        let spots = Vec::from_iter(frame.lines().flatten());
        let cells_of = |model: &Model| {
            spots
                .iter()
                .zip(&first)
                .filter(|(_, cell)| model.holds(**cell))
                .map(|(&spot, _)| spot)
                .collect()
        };
        solve(&problem, plan, &cells_of).map(Some)
    }

    /// The backtrackers cannot be randomised, so a search with a seed uses only the SAT solver.
    fn solve(
        &self,
        problem: &Problem<'_>,
        plan: Plan<'_>,
        control: &Control,
    ) -> Result<Option<Model>, Halt> {
        /// The backtrackers first run alone for about the time that the SAT solver takes to load.
        const HEAD_START: u64 = 100_000;
        if self.seed.is_some() {
            return Rounds::default()
                .finish(&mut [&mut Sat::new(problem, self.seed, control)?], control);
        }
        let mut two_ended = TwoEndedSearch::new(problem, &plan, control);
        match two_ended.work(HEAD_START)? {
            Answer::Found(model) => return Ok(Some(model)),
            Answer::None => return Ok(None),
            Answer::NotYet => {}
        }
        let mut sat = Sat::new(problem, None, control)?;
        // The backtrackers nearly always find spaceships first, so they get most of the work then.
        let (for_two_ended, for_sat) = if self.shift == (0, 0) { (2, 1) } else { (1, 16) };
        Rounds::default().finish(
            &mut [&mut Part(&mut two_ended, for_two_ended), &mut Part(&mut sat, for_sat)],
            control,
        )
    }

    /// Creates one variable for each cell and its symmetric images, and lists them in search order.
    fn phases(
        &self,
        frame: &Frame,
        given: &[Spot],
        problem: &mut Problem<'_>,
    ) -> (Phases, Vec<Literal>) {
        let mut cells = HashMap::new();
        let mut order = Vec::new();
        for &spot in given {
            cells.extend(frame.images(spot).map(|image| ((image, 0), Literal::TRUE)));
        }
        for line in frame.lines() {
            for (phase, &spot) in (0..self.period).flat_map(|phase| repeat(phase).zip(&line)) {
                if !cells.contains_key(&(spot, phase)) {
                    let cell = problem.fresh();
                    order.push(cell);
                    cells.extend(frame.images(spot).map(|image| ((image, phase), cell)));
                }
            }
        }
        (Phases { cells, period: self.period, shift: self.shift }, order)
    }

    /// Adds the rule's constraints. If the rule `is_symmetric`, their symmetric images are skipped.
    fn add_steps(
        &self,
        frame: &Frame,
        phases: &Phases,
        is_symmetric: bool,
        problem: &mut Problem<'_>,
    ) -> Result<(), Halt> {
        let reach = self.shift.0.abs().max(self.shift.1.abs()).max(1);
        for spot @ (x, y) in frame.grown(reach) {
            if is_symmetric && frame.images(spot).any(|image| image < spot) {
                continue;
            }
            for phase in 0..self.period {
                let cell = |n: usize| match Neighbourhood::OFFSETS.get(n) {
                    Some((dx, dy)) => phases.at((x + dx, y + dy), phase),
                    None => phases.at(spot, phase + 1),
                };
                problem.step(std::array::from_fn(cell))?;
            }
        }
        Ok(())
    }

    /// For each shorter period, the pairs of cells that would all be equal if the pattern had it.
    fn differences(&self, frame: &Frame, phases: &Phases) -> Vec<Vec<[Literal; 2]>> {
        let pairs = |(period, (dx, dy)): (u32, Spot)| {
            let pair = |(x, y)| [phases.at((x, y), 0), phases.at((x + dx, y + dy), period)];
            let mut pairs = Vec::from_iter(frame.grown(dx.abs().max(dy.abs())).map(pair));
            pairs.sort_unstable();
            pairs.dedup();
            pairs
        };
        self.shorter().map(pairs).collect()
    }
}

fn add_difference(pairs: &[[Literal; 2]], problem: &mut Problem<'_>) -> Result<(), Halt> {
    let mut witnesses = Vec::new();
    for &[a, b] in pairs {
        let differs = problem.fresh();
        problem.any([!differs, a, b])?;
        problem.any([!differs, !a, !b])?;
        witnesses.push(differs);
    }
    problem.any(witnesses)
}
