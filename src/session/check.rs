//! Marks files as answers to "what does this world become?".

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::error::Error;
use super::files::Subject;
use super::outcome::{Mark, Outcome, Reply, Warning};
use super::questions::two_state_world;
use super::{Handled, Session};
use crate::base::control::Control;
use crate::format::{self, ReadError, ReadErrorKind, Reading};
use crate::marking::{Marker, Task};

/// A mark, and the words that are said about it.
const MARK_BYTES: usize = size_of::<Mark>() + 1024;

/// What one file turned out to be.
struct Checked {
    mark: Mark,
    is_only_the_start: bool,
    guess: Option<Warning>,
}

impl Session {
    /// The task of showing the present world some generations on.
    pub fn task(&self, generations: &BigUint) -> Result<Task, Error> {
        let start = match self.world().has_walls() {
            true => {
                two_state_world(
                    self.world(),
                    "check",
                    generations.to_u64().unwrap_or(u64::MAX),
                    &self.control,
                )?
                .0
            }
            false => self.world().live(&self.control)?,
        };
        let is_board_free = start.space.is_open() && !self.state.chosen.border;
        Ok(Task {
            start,
            generations: generations.clone(),
            picture: self.state.picture_size(),
            is_board_free,
            ignores_later: false,
        })
    }

    pub(super) fn check(&mut self, generations: &BigUint, patterns: &[String]) -> Handled {
        let now = &self.world().generation;
        let has_run = *now != self.state.origin.generation && !generations.is_zero();
        let mut warnings = Vec::from_iter(has_run.then(|| Warning::CheckFromLater(now.clone())));
        let task = self.task(generations)?;
        let control = self.control.clone();
        let mut marker = Marker::new(task.clone(), &control);
        let mut budget = control.budget();
        let mut marks = Vec::new();
        for pattern in patterns {
            let students =
                self.files.answers(pattern).map_err(|error| Error::unreadable(pattern, error))?;
            for student in students {
                let mut files = Vec::new();
                for path in student.files {
                    let checked = self.check_file(path, &task, &mut marker)?;
                    let cells = checked.mark.verdict.as_ref().map_or(0, |verdict| verdict.bytes());
                    budget.spend(MARK_BYTES + 4 * checked.mark.path.len() + cells)?;
                    files.push(checked);
                }
                if let Some(folder) = student.folder {
                    keep_answers(&mut files, folder);
                }
                for Checked { mark, guess, .. } in files {
                    marks.push(mark);
                    warnings.extend(guess);
                }
            }
        }
        Ok(Reply::from(Outcome::Marks(marks)).warning(warnings))
    }

    fn check_file(
        &mut self,
        path: String,
        task: &Task,
        marker: &mut Marker<'_>,
    ) -> Result<Checked, Error> {
        self.control.check()?;
        let read = |session: &mut Self| {
            let file = session
                .files
                .open(&path, false)
                .map_err(|error| Error::unreadable(&path, error))?;
            let refusal = |error| Error::reading(&path, error);
            let readings = read_answer(file, task, &session.control).map_err(refusal)?;
            let verdict =
                marker.mark(&readings)?.ok_or_else(|| refusal(ReadErrorKind::NoPattern.into()))?;
            Ok((verdict, marker.is_only_the_start(&readings)?, guess_in(&readings, &path)))
        };
        let (verdict, is_only_the_start, guess) =
            match self.reading(Subject::File(path.clone()), read) {
                Ok((verdict, is_only_the_start, guess)) => (Ok(verdict), is_only_the_start, guess),
                Err(error) if error.is_interruption() => return Err(error),
                Err(error) => (Err(error), false, None),
            };
        Ok(Checked { mark: Mark { path, verdict }, is_only_the_start, guess })
    }
}

/// A student's folder also has source code and copies of the input, which are not answers.
fn keep_answers(files: &mut Vec<Checked>, folder: String) {
    let is_readable = |file: &Checked| file.mark.verdict.is_ok();
    let is_answer = |file: &Checked| is_readable(file) && !file.is_only_the_start;
    if files.iter().any(is_answer) {
        files.retain(is_answer);
    } else if files.iter().any(is_readable) {
        files.retain(is_readable);
    } else if files.len() != 1 {
        let mark = Mark { path: folder, verdict: Err(Error::NoAnswer) };
        *files = vec![Checked { mark, is_only_the_start: false, guess: None }];
    }
}

/// A warning if the mark rests on a guess at which symbol is alive.
fn guess_in(readings: &[Reading], path: &str) -> Option<Warning> {
    let mut warnings = readings.first()?.first()?.warnings.iter();
    let guess = warnings.find(|warning| matches!(warning, format::Warning::RarerIsAlive { .. }))?;
    Some(Warning::File { path: path.into(), warning: guess.clone() })
}

pub fn read_answer(
    input: impl std::io::Read,
    task: &Task,
    control: &Control,
) -> Result<Vec<Reading>, ReadError> {
    let mut readings = format::read_answer(input, task.expected_size(), &task.start.rule, control)?;
    for picture in readings.iter_mut().flatten() {
        picture.world = picture.world.live(control)?;
    }
    Ok(readings)
}
