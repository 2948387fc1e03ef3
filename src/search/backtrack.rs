//! A backtracking search that assigns cells in a fixed order, like Dean Hickerson's and David
//! Bell's programs. It learns no clauses, but each step is so cheap that it finds long, narrow
//! patterns far sooner than a SAT solver.

use super::consequences::{ALIVE, CELLS, CONTRADICTION, Consequences, DEAD, UNKNOWN};
use super::problem::{Literal, Model, Problem};
use super::turns::{Answer, Solver};
use crate::base::bits::set_bits;
use crate::base::control::{Control, Halt};

/// The search order, and the constraints that the problem's steps do not express.
pub struct Plan<'a> {
    /// Every variable of the steps, in the order in which to try them.
    pub order: Vec<Literal>,
    /// At least one of the first `front` variables in `order` must be alive, unless this is 0.
    pub front: usize,
    /// What each live variable adds to the population, which may not exceed `most`.
    pub weights: Vec<u8>,
    pub most: usize,
    pub accepts: &'a (dyn Fn(&Model) -> bool + Sync),
}

#[derive(Clone)]
struct Choice {
    /// The index of the chosen variable in the plan's `order`.
    place: usize,
    /// The length of `trail` before this choice, for undoing it.
    trail: usize,
    is_second: bool,
}

#[derive(Clone)]
#[repr(align(128))] // so that two on different cores share no cache line
pub struct Backtracker<'a> {
    plan: &'a Plan<'a>,
    control: &'a Control,
    /// The value that is tried first for each cell.
    pub first_try: u8,
    consequences: Consequences,
    cells: Vec<[u32; CELLS]>,
    numbers: Vec<u16>,
    /// For each variable, the steps that use it and its base-3 place value in each.
    uses: Vec<Vec<(u32, u16)>>,
    values: Vec<u8>,
    trail: Vec<u32>,
    /// The propagation queue: steps that forced a cell or a contradiction when they last changed.
    due: Vec<u32>,
    choices: Vec<Choice>,
    population: usize,
    /// Whether the constants alone are a contradiction.
    is_hopeless: bool,
    steps_taken: u64,
}

impl<'a> Backtracker<'a> {
    /// The problem's steps must contain no negated literal except [`Literal::FALSE`].
    pub fn new(
        problem: &Problem<'_>,
        plan: &'a Plan<'a>,
        consequences: Consequences,
        control: &'a Control,
    ) -> Self {
        let mut uses = vec![Vec::new(); problem.variables + 1];
        let mut numbers = vec![0; problem.steps.len()];
        for (index, step) in problem.steps.iter().enumerate() {
            for (cell, &literal) in step.iter().enumerate() {
                let place = 3u16.pow(cell as u32);
                match literal {
                    Literal::FALSE => numbers[index] += place * u16::from(DEAD),
                    Literal::TRUE => numbers[index] += place * u16::from(ALIVE),
                    _ => uses[literal.variable()].push((index as u32, place)),
                }
            }
        }
        let mut values = vec![UNKNOWN; problem.variables + 1];
        values[Literal::TRUE.variable()] = ALIVE;
        let mut search = Self {
            population: 0,
            plan,
            control,
            consequences,
            first_try: DEAD,
            due: Vec::new(),
            cells: problem
                .steps
                .iter()
                .map(|step| step.map(|cell| cell.variable() as u32))
                .collect(),
            numbers,
            uses,
            values,
            trail: Vec::new(),
            choices: Vec::new(),
            is_hopeless: false,
            steps_taken: 0,
        };
        search.is_hopeless = !(0..search.cells.len()).all(|step| search.follow(step));
        search
    }

    /// The values chosen so far, from the root of the search tree.
    pub fn path(&self) -> impl Iterator<Item = u8> {
        self.choices.iter().map(|choice| self.values[self.plan.order[choice.place].variable()])
    }

    #[inline]
    fn set(&mut self, variable: usize, value: u8) {
        self.values[variable] = value;
        self.trail.push(variable as u32);
        self.population += usize::from(self.plan.weights[variable] * (value / ALIVE));
        for &(step, place) in &self.uses[variable] {
            let number = &mut self.numbers[step as usize];
            *number += place * u16::from(value);
            if self.consequences.has_news(*number) {
                self.due.push(step);
            }
        }
        self.steps_taken += 1;
    }

    fn undo_to(&mut self, length: usize) {
        for variable in self.trail.drain(length..) {
            let value = std::mem::take(&mut self.values[variable as usize]);
            self.population -= usize::from(self.plan.weights[variable as usize] * (value / ALIVE));
            for &(step, place) in &self.uses[variable as usize] {
                self.numbers[step as usize] -= place * u16::from(value);
            }
        }
        self.due.clear();
    }

    /// Sets the cells that a step forces. Returns false on a contradiction.
    #[inline]
    fn follow(&mut self, step: usize) -> bool {
        let forced = self.consequences.forced(self.numbers[step]);
        if forced == CONTRADICTION {
            return false;
        }
        for bit in set_bits(forced.into()) {
            let variable = self.cells[step][bit % CELLS] as usize;
            // A variable that occurs twice may be set already. Setting it queued this step again.
            if self.values[variable] == UNKNOWN {
                self.set(variable, DEAD + (bit / CELLS) as u8);
            }
        }
        true
    }

    fn follow_all(&mut self) -> bool {
        let mut next = 0;
        while let Some(&step) = self.due.get(next) {
            next += 1;
            if !self.follow(step as usize) {
                return false;
            }
        }
        self.due.clear();
        self.population <= self.plan.most
    }

    /// Leaves the solution that it has just found, so that more work finds the next one.
    pub fn pass_over(&mut self) {
        self.is_hopeless = !self.back_up();
    }

    /// Backtracks to the last choice with an untried value, and tries it. False if there is none.
    fn back_up(&mut self) -> bool {
        while let Some(choice) = self.choices.pop() {
            if !choice.is_second {
                self.undo_to(choice.trail);
                self.set(self.plan.order[choice.place].variable(), DEAD + ALIVE - self.first_try);
                self.choices.push(Choice { is_second: true, ..choice });
                return true;
            }
        }
        false
    }

    /// Chooses the next cell. Returns None at a dead end, and `Some(Some(_))` for a solution.
    fn go_on(&mut self) -> Option<Option<Model>> {
        let Plan { order, front, .. } = self.plan;
        let last = self.choices.last().map_or(0, |choice| choice.place);
        let value = |place: usize| self.values[order[place].variable()];
        let place =
            (last..order.len()).find(|&place| value(place) == UNKNOWN).unwrap_or(order.len());
        if (last..=place).contains(front)
            && *front > 0
            && (0..*front).all(|place| value(place) == DEAD)
        {
            return None;
        }
        if place == order.len() {
            let model = Model(self.values.iter().map(|&value| value == ALIVE).collect());
            return (self.plan.accepts)(&model).then_some(Some(model));
        }
        self.choices.push(Choice { place, trail: self.trail.len(), is_second: false });
        self.set(self.plan.order[place].variable(), self.first_try);
        Some(None)
    }
}

impl Solver for Backtracker<'_> {
    fn work(&mut self, steps: u64) -> Result<Answer, Halt> {
        let end = self.steps_taken + steps;
        let mut turn = 0;
        while self.steps_taken < end && !self.is_hopeless {
            turn += 1;
            self.control.check_now_and_then(turn)?;
            match if self.follow_all() { self.go_on() } else { None } {
                Some(Some(model)) => return Ok(Answer::Found(model)),
                Some(None) => {}
                None => self.is_hopeless = !self.back_up(),
            }
        }
        Ok(if self.is_hopeless { Answer::None } else { Answer::NotYet })
    }
}
