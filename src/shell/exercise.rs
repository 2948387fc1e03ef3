//! One test of a Life program, for a host that runs the program itself.

use num_traits::ToPrimitive;

use super::{Options, Shell};
use crate::base::control::Control;
use crate::format::{ReadErrorKind, Reading};
use crate::language::{self, Command, Load};
use crate::marking::{Diagnoser, Evidence, Marker, Task, Verdict, Wrong};
use crate::model::cell::State;
use crate::model::geometry::{Rect, Size};
use crate::model::world::World;
use crate::output::json::answers::cause as cause_name;
use crate::output::text::diagnostic::warning_message;
use crate::output::text::marks;
use crate::session::check::read_answer;
use crate::session::error::Error;

/// A world and a number of generations, against which programs' output can be marked as `check`
/// marks it. It can be shared between threads.
pub struct Exercise {
    task: Task,
    control: Control,
    diagnoser: Diagnoser,
    warnings: Vec<String>,
}

/// Why an [`Exercise`] could not be made. Each has a message for the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExerciseError {
    /// The world could not be loaded or run.
    #[error("{0}")]
    World(String),
    /// The rule is not valid, or does not suit the world.
    #[error("{0}")]
    Rule(String),
    /// The border is not valid, or does not suit the world.
    #[error("{0}")]
    Border(String),
}

/// What [`Exercise::mark`] makes of a program's output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Marking {
    /// Every generation that it shows is right.
    Right(Shown),
    /// It shows a wrong generation, or not the one that was asked for.
    Wrong(Box<Fault>),
    /// No world could be found in it, for this reason.
    Unreadable(String),
}

/// How far right output goes, which matters if the program has not ended properly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shown {
    /// It shows the generation that was asked for.
    Answer,
    /// It stops sooner, at a world that only repeats itself from there on.
    Settled,
    /// It shows only the starting world, which is also the answer.
    Start,
}

/// What is wrong with a program's output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The name of the bug that explains it, as in the JSON of `check`.
    pub cause: Option<&'static str>,
    /// The bug and the first wrong cell, in words.
    pub message: String,
    /// Whether there is a picture for every generation up to the one that was asked for.
    pub is_complete: bool,
    /// The rows of the first wrong generation as they should be, with `*`, `O` and `.`.
    pub expected: Vec<String>,
    /// The same rows as the program showed them.
    pub actual: Vec<String>,
}

/// A kind of bug that would pass some exercises.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unnoticed {
    /// Its name, as in the JSON of `check`.
    pub cause: &'static str,
    /// Each form of it that would pass, in words.
    pub forms: Vec<String>,
}

impl Exercise {
    /// Loads the world in the file `path`. `rule` and `border` are as the commands of those names
    /// take them.
    ///
    /// # Errors
    ///
    /// If one of the three cannot be used.
    pub fn new(
        path: &str,
        rule: Option<&str>,
        border: Option<&str>,
        generations: u64,
        options: &Options,
    ) -> Result<Self, ExerciseError> {
        let mut session = Shell::new(options.clone()).session;
        let mut warnings = Vec::new();
        let mut run = |command: Result<Command, Error>| {
            command
                .and_then(|command| session.run(command, &mut || 0))
                .map(|reply| warnings.extend(reply.warnings.iter().map(warning_message)))
                .map_err(|error| error.to_string())
        };
        let parsed = |name: &str, value: &str| {
            language::parse(&format!("{name} {value}")).map_err(Error::Syntax)
        };
        run(Ok(Command::Load(Load { name: path.into(), ..Load::default() })))
            .map_err(ExerciseError::World)?;
        rule.map(|rule| run(parsed("rule", rule))).transpose().map_err(ExerciseError::Rule)?;
        border
            .map(|border| run(parsed("border", border)))
            .transpose()
            .map_err(ExerciseError::Border)?;
        let task = session
            .task(&generations.into())
            .map_err(|error| ExerciseError::World(error.to_string()))?;
        Ok(Self {
            task: Task { ignores_later: true, ..task },
            control: session.control.silent(),
            diagnoser: Diagnoser::default(),
            warnings,
        })
    }

    /// What was doubtful about the world, as `load` would say it.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The width of the field, or else of the world's picture or of its live cells.
    pub fn width(&self) -> u32 {
        self.size().width
    }

    /// The height, in the same way.
    pub fn height(&self) -> u32 {
        self.size().height
    }

    fn size(&self) -> Size {
        let of_cells = || {
            self.task.start.extent().and_then(|cells| Size::checked(&cells.width, &cells.height))
        };
        self.task.expected_size().or_else(of_cells).unwrap_or(Size { width: 1, height: 1 })
    }

    fn marker(&self) -> Marker<'_> {
        let mut marker = Marker::new(self.task.clone(), &self.control);
        marker.diagnoser = self.diagnoser.clone();
        marker
    }

    fn generations(&self) -> usize {
        self.task.generations.to_usize().unwrap_or(usize::MAX)
    }

    /// Notes in a program's output so far that it has paused here. That may be all that shows where
    /// a frame of a full-screen program ends.
    pub fn note_pause(output: &mut Vec<u8>) {
        crate::format::note_pause(output);
    }

    /// Whether a program that is still running has printed enough to be marked. If it has not
    /// `paused`, its last picture may be only half printed.
    pub fn has_enough(&self, output: &[u8], paused: bool) -> bool {
        let Ok(readings) = read_answer(output, &self.task, &self.control) else { return false };
        // The start may be shown twice, and the last picture may not be whole.
        let has_gone_past =
            |pictures: &Reading| pictures.len() >= self.generations().saturating_add(3);
        readings.first().is_some_and(has_gone_past)
            || paused && self.marker().evidence(&readings) == Ok(Some(Evidence::Counted))
    }

    /// Marks all that a program has printed. Generations after the one asked for are ignored.
    pub fn mark(&self, output: &[u8]) -> Marking {
        let readings = match read_answer(output, &self.task, &self.control) {
            Ok(readings) => readings,
            Err(error) if matches!(error.kind, ReadErrorKind::Empty) => {
                return Marking::Unreadable("it shows nothing".into());
            }
            Err(error) if error.kind.is_no_world() => return Marking::Unreadable(NO_GRID.into()),
            Err(error) => return Marking::Unreadable(marks::trouble(&Error::reading("", error))),
        };
        match self.marker().mark(&readings) {
            Ok(Some(Verdict::Right(Evidence::Counted | Evidence::LastPicture))) => {
                Marking::Right(Shown::Answer)
            }
            Ok(Some(Verdict::Right(Evidence::StopsEarly))) => Marking::Right(Shown::Settled),
            Ok(Some(Verdict::Right(Evidence::OnlyStart))) => Marking::Right(Shown::Start),
            Ok(Some(Verdict::Wrong(wrong))) => Marking::Wrong(Box::new(self.fault(&wrong))),
            Ok(None) => Marking::Unreadable(NO_GRID.into()),
            Err(halt) => Marking::Unreadable(halt.to_string()),
        }
    }

    fn fault(&self, wrong: &Wrong) -> Fault {
        let Wrong { expected, given, .. } = wrong;
        let both = expected.extent().into_iter().chain(given.extent()).reduce(|a, b| a.union(&b));
        let area = both.unwrap_or_default();
        Fault {
            cause: wrong.cause.as_ref().map(cause_name),
            message: marks::explanation(wrong),
            is_complete: wrong.pictures > self.generations(),
            expected: rows(expected, &area),
            actual: rows(given, &area),
        }
    }

    /// The usual bugs with which a program would pass all of `exercises`. `None` if finding out was
    /// interrupted, or needed too much memory.
    pub fn unnoticed(exercises: &[&Self]) -> Option<Vec<Unnoticed>> {
        let tasks = Vec::from_iter(exercises.iter().map(|exercise| exercise.task.clone()));
        let causes = Marker::unnoticed(&tasks, &exercises.first()?.control);
        let mut kinds: Vec<Unnoticed> = Vec::new();
        for cause in causes.ok()? {
            let (name, form) = (cause_name(&cause), marks::mistake(&cause));
            match kinds.iter_mut().find(|kind| kind.cause == name) {
                Some(kind) if kind.forms.contains(&form) => {}
                Some(kind) => kind.forms.push(form),
                None => kinds.push(Unnoticed { cause: name, forms: vec![form] }),
            }
        }
        Some(kinds)
    }
}

const NO_GRID: &str = "no grid of cells could be found in it";

/// The top left of an area, a character to a cell.
fn rows(world: &World, area: &Rect) -> Vec<String> {
    /// Nobody compares larger grids by eye.
    const LARGEST: usize = 200;
    let [width, height] = [&area.width, &area.height]
        .map(|side| side.to_usize().map_or(LARGEST, |side| side.min(LARGEST)));
    let cells = world.pattern.sample(&area.corner, width, height, 0);
    let character = |x, y| match cells.get(x, y) {
        state if state == State::WHITE && !world.rule.has_states() => 'O',
        state => state.character(),
    };
    (0..height).map(|y| (0..width).map(|x| character(x, y)).collect()).collect()
}
