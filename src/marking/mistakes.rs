//! Simulates the classic mistakes in a Life program, to see what each would produce.
//!
//! - In a field: the wrong kind of border, and each [`LoopMistake`].
//! - Counting a cell as its own neighbour.
//! - The wrong rule: one that differs in one or two neighbour counts, or one of [`WELL_KNOWN`].
//!
//! Nothing is run if the area times the generations exceeds [`limits::MISTAKE_WORK`].

use super::Cause;
use crate::analysis::{Change, Stepper};
use crate::base::control::Halt;
use crate::base::limits;
use crate::model::cell::Cell;
use crate::model::geometry::{Size, Spot};
use crate::model::pattern::Pattern;
use crate::model::rule::{Form, LifeLike, Neighbourhood, Rule, TwoState};
use crate::model::topology::{Border, Field, Space};
use crate::model::world::World;

/// Popular rules that people try out and then forget to change back.
const WELL_KNOWN: [&str; 7] =
    ["B3/S23", "B23/S3", "B2/S", "B3678/S34678", "B1357/S1357", "B3/S012345678", "B3/S12345"];

/// Each mistake with its result, likeliest first. Empty if they would take too long to run.
pub fn results(
    shape: &World,
    generations: u64,
    stepper: &mut Stepper<'_>,
) -> Result<Vec<(Cause, Pattern)>, Halt> {
    let extent = shape.extent().unwrap_or_default();
    // On the plane, a wrong rule may grow by one cell a generation on every side.
    let growth = if shape.size().is_some() { 0 } else { 2 * u128::from(generations) };
    if (extent.width + growth) * (extent.height + growth) * generations
        > limits::MISTAKE_WORK.into()
    {
        return Ok(Vec::new());
    }
    let mut results = Vec::new();
    let Some(rule) = shape.rule.two_state().filter(|rule| !rule.fills_space()) else {
        return Ok(results);
    };
    if let Some(field) = shape.space.field() {
        results.extend(of_borders(shape, rule, field, generations, stepper)?);
    }
    let Form::LifeLike(counts) = rule.form() else { return Ok(results) };
    let others = counts
        .variations()
        .map(Rule::from)
        .chain(WELL_KNOWN.iter().filter_map(|rule| rule.parse().ok()));
    let others = others.map(|rule| (Cause::Rule(rule.clone()), rule));
    for (cause, rule) in [(Cause::SelfCount, self_counting(counts))].into_iter().chain(others) {
        results
            .push((cause, stepper.advance(&World { rule, ..shape.clone() }, generations)?.pattern));
    }
    Ok(results)
}

/// A live cell that counts itself survives with one neighbour fewer.
fn self_counting(counts: LifeLike) -> Rule {
    TwoState::life_like(counts.with_survival(|neighbours| counts.survives(neighbours + 1))).into()
}

fn of_borders(
    shape: &World,
    rule: TwoState,
    Field { size, border }: Field,
    generations: u64,
    stepper: &mut Stepper<'_>,
) -> Result<Vec<(Cause, Pattern)>, Halt> {
    let control = stepper.control;
    let (cause, other) = match border {
        Border::Dead => (Cause::Wraps, Border::Wrap),
        Border::Wrap => (Cause::DoesNotWrap, Border::Dead),
        // The classic mistakes are about plain arrays.
        Border::Twisted(_) => return Ok(Vec::new()),
    };
    let mut run_in = |space| stepper.advance(&World { space, ..shape.clone() }, generations);
    let mut results = vec![
        (cause, run_in(Space::Field(Field { size, border: other }))?.pattern),
        (Cause::Open, run_in(Space::Open)?.pattern.cropped(&size.rect(), control)?),
    ];
    for (cause, mistake) in [
        (Cause::EdgeFrozen, LoopMistake::SkipsEdge),
        (Cause::EdgeDead, LoopMistake::ClearsEdge),
        (Cause::HalfWraps, LoopMistake::WrapsNegative),
        (Cause::EdgeUncounted, LoopMistake::SkipsZero),
        (Cause::InPlace, LoopMistake::InPlaceByRows),
        (Cause::InPlace, LoopMistake::InPlaceByColumns),
    ] {
        let mut array = Array::new(shape, rule, size);
        for _ in 0..generations {
            control.check()?;
            array.step(mistake);
        }
        let live = array.spots().filter(|&spot| array.cells[array.index(spot)].is_some());
        results.push((cause, Pattern::from_spots(live, control)?));
    }
    Ok(results)
}

/// A wrong way to loop over the cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LoopMistake {
    SkipsEdge,
    ClearsEdge,
    WrapsNegative,
    SkipsZero,
    InPlaceByRows,
    InPlaceByColumns,
}

/// A field stored as a plain array, as in a beginner's program.
struct Array<'a> {
    world: &'a World,
    rule: TwoState,
    width: i64,
    height: i64,
    cells: Vec<Cell>,
}

impl<'a> Array<'a> {
    fn new(world: &'a World, rule: TwoState, size: Size) -> Self {
        let mut array = Self {
            world,
            rule,
            width: size.width.into(),
            height: size.height.into(),
            cells: Vec::new(),
        };
        array.cells = array.spots().map(|spot| world.pattern.cell_at(spot)).collect();
        array
    }

    /// In reading order.
    fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let width = self.width;
        (0..width * self.height).map(move |n| (n % width, n / width))
    }

    fn index(&self, (x, y): Spot) -> usize {
        (y * self.width + x) as usize
    }

    fn step(&mut self, mistake: LoopMistake) {
        let topology = self.world.space.topology();
        let old = self.cells.clone();
        for (n, in_reading_order) in (0..).zip(self.spots()) {
            let (x, y) = match mistake {
                LoopMistake::InPlaceByColumns => (n / self.height, n % self.height),
                _ => in_reading_order,
            };
            let is_edge = x == 0 || y == 0 || x == self.width - 1 || y == self.height - 1;
            let next = |seen: &[Cell]| {
                let cell = |(dx, dy)| {
                    let mut spot = (x + dx, y + dy);
                    if mistake == LoopMistake::WrapsNegative {
                        spot = (
                            if spot.0 < 0 { self.width - 1 } else { spot.0 },
                            if spot.1 < 0 { self.height - 1 } else { spot.1 },
                        );
                    }
                    let is_skipped =
                        mistake == LoopMistake::SkipsZero && (spot.0 == 0 || spot.1 == 0);
                    seen[self.index(
                        topology.locate(spot).filter(|_| !is_skipped || (dx, dy) == (0, 0))?,
                    )]
                };
                Change::of(Neighbourhood::OFFSETS.map(cell), &self.rule.table(), self.rule.reach())
                    .next()
            };
            let index = self.index((x, y));
            self.cells[index] = match mistake {
                LoopMistake::SkipsEdge if is_edge => old[index],
                LoopMistake::ClearsEdge if is_edge => None,
                LoopMistake::InPlaceByRows | LoopMistake::InPlaceByColumns => next(&self.cells),
                _ => next(&old),
            };
        }
    }
}
