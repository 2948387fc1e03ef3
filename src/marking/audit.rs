//! Which of the usual bugs a set of tasks would let through.

use num_traits::ToPrimitive;

use super::array::LoopMistake;
use super::mistakes::{Mistake, Run};
use super::verdict::Cause;
use super::{Marker, Task};
use crate::base::control::{Control, Halt};
use crate::format::{Frame, Loaded};
use crate::model::cell::Colour;
use crate::model::geometry::{Orientation, Point, Size};
use crate::model::pattern::Recolouring;
use crate::model::rule::{Form, Rule};
use crate::model::topology::Space;
use crate::model::world::World;

/// A bug, or a loop that runs one time too few or too many.
#[derive(Clone, PartialEq)]
enum Bug {
    Mistake(Mistake),
    OneShort,
    OneOver,
}

impl Marker<'_> {
    /// The bugs with which a program would pass every task, even if it printed only its last generation.
    pub fn unnoticed(tasks: &[Task], control: &Control) -> Result<Vec<Cause>, Halt> {
        // Each bug, with its cause, and whether it has passed every task so far.
        let mut bugs: Vec<(Bug, Cause, bool)> = Vec::new();
        for task in tasks {
            // A program needs a field, and would take the world's picture for one.
            let space =
                task.picture.filter(|_| task.is_board_free).map_or(task.start.space, Space::dead);
            let start = World { space, ..task.start.shape(control)? };
            let generations = task.generations.to_u64().unwrap_or(u64::MAX);
            let mut marker =
                Marker::new(Task { start: task.start.shape(control)?, ..task.clone() }, control);
            for bug in usual_bugs(&start) {
                let known = bugs.iter().position(|(known, ..)| *known == bug).unwrap_or(bugs.len());
                if known == bugs.len() {
                    bugs.push((bug.clone(), bug.cause(&start, generations), true));
                }
                if bugs[known].2
                    && let Some(shown) = bug.shown(&start, generations, &mut marker)?
                {
                    bugs[known].2 = marker.evidence(&[vec![picture(shown, control)?]])?.is_some();
                }
            }
        }
        let mut causes = Vec::new();
        for (_, cause, _) in bugs.into_iter().filter(|(.., passes)| *passes) {
            causes.extend((!causes.contains(&cause)).then_some(cause));
        }
        Ok(causes)
    }
}

/// Leaves out the rare members of the large families, which hardly any world would catch.
fn usual_bugs(start: &World) -> Vec<Bug> {
    /// A wrong count of more neighbours than this is no slip that anyone makes.
    const MOST_NEIGHBOURS: usize = 4;
    let counts = |rule: &Rule| match rule.two_state()?.form() {
        Form::LifeLike(counts) => Some(counts),
        _ => None,
    };
    let is_usual = |mistake: &Mistake| match mistake {
        Mistake::Rule(rule) => {
            counts(rule).zip(counts(&start.rule)).is_some_and(|(wrong, right)| {
                let differences = |count| {
                    usize::from(wrong.is_born(count) != right.is_born(count))
                        + usize::from(wrong.survives(count) != right.survives(count))
                };
                (0..=8).map(differences).sum::<usize>() == 1
                    && (0..=MOST_NEIGHBOURS).any(|count| differences(count) > 0)
            })
        }
        Mistake::Loop(LoopMistake::Neighbour { left_out, twice }) => left_out.and(*twice).is_none(),
        _ => true,
    };
    let turns =
        [Orientation::TRANSPOSE, Orientation::FLIP_X, Orientation::FLIP_Y].map(Mistake::Turned);
    let shift = start.size().map(|_| Mistake::Shifted(Point::new(1, 1)));
    let mistakes = Mistake::all(start, 0).into_iter().filter(is_usual).chain(turns).chain(shift);
    [Bug::OneShort, Bug::OneOver].into_iter().chain(mistakes.map(Bug::Mistake)).collect()
}

impl Bug {
    fn cause(&self, start: &World, generations: u64) -> Cause {
        match self {
            Self::Mistake(mistake) => mistake.cause(start),
            Self::OneShort => Cause::Generation(generations.saturating_sub(1).into()),
            Self::OneOver => Cause::Generation(generations.saturating_add(1).into()),
        }
    }

    /// What a program with this bug ends with. `None` if that would take too long to find out.
    fn shown(
        &self,
        start: &World,
        generations: u64,
        marker: &mut Marker<'_>,
    ) -> Result<Option<World>, Halt> {
        let stepper = &mut marker.stepper;
        Ok(Some(match self {
            Self::OneShort => stepper.advance(start, generations.saturating_sub(1))?,
            Self::OneOver => stepper.advance(start, generations.saturating_add(1))?,
            Self::Mistake(mistake) if !mistake.can_run(start, generations) => return Ok(None),
            Self::Mistake(mistake) => {
                Run::new(mistake, start, stepper.control)?.after(generations, stepper)?
            }
        }))
    }
}

/// A world as a program would print it.
fn picture(world: World, control: &Control) -> Result<Loaded, Halt> {
    let frame = world.size().map(|size: Size| Frame { size, is_exact: true });
    let cells = World::empty(Space::Open)
        .with_pattern(world.pattern.recoloured(Recolouring::To(Colour::Black), control)?);
    let mut loaded = Loaded::under_life(cells, Vec::new());
    loaded.frame = frame;
    Ok(loaded)
}
