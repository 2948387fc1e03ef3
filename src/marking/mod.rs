//! Checks answers against a world's later generations, and diagnoses the wrong ones.
//!
//! An answer is right if some [`Reading`] of it, on some [`Board`] that the task allows, under some
//! [`Numbering`] of its pictures, has every picture right and reaches the generation that was asked
//! for. Otherwise [`causes`] looks for a mistake that explains every picture.

mod array;
mod audit;
mod board;
mod causes;
mod mistakes;
mod numbering;
mod verdict;

use num_bigint::BigUint;

use self::board::{Board, is_blank_elsewhere};
pub use self::causes::Diagnoser;
use self::numbering::Numbering;
pub use self::verdict::{Cause, Evidence, Misreading, Verdict, Wrong, WrongCell};
use crate::analysis::{Difference, Stepper};
use crate::base::control::{Control, Halt};
use crate::format::{Loaded, Reading, Warning};
use crate::model::geometry::Size;
use crate::model::world::World;

/// What the answers were asked to show.
#[derive(Clone)]
pub struct Task {
    pub start: World,
    /// How many generations on the answers should be.
    pub generations: BigUint,
    /// The rectangle that the world was drawn in, if its file gave no size.
    pub picture: Option<Size>,
    /// Whether nobody has named a size or a border, so that each student may choose a board.
    pub is_board_free: bool,
    /// Whether generations after the one asked for are left unchecked. They must be, if the program
    /// was stopped at some moment after it got there.
    pub ignores_later: bool,
}

impl Task {
    /// The size that an answer's pictures probably have.
    pub fn expected_size(&self) -> Option<Size> {
        self.start.size().or(self.picture)
    }
}

pub struct Marker<'a> {
    task: Task,
    /// The board that the task itself gives.
    board: Board,
    stepper: Stepper<'a>,
    pub diagnoser: Diagnoser,
}

/// One way to hold an answer against the right generations, under which it is wrong.
struct Attempt<'r> {
    pictures: &'r [Loaded],
    board: Board,
    numbering: Numbering,
    /// How many pictures are right before the first wrong one.
    right: usize,
}

impl<'a> Marker<'a> {
    pub fn new(task: Task, control: &'a Control) -> Self {
        let board = Board::new(task.start.clone(), None);
        Self { task, board, stepper: Stepper::new(control), diagnoser: Diagnoser::default() }
    }

    /// Marks one answer. `None` if it is not right, and what was read may not be cells at all.
    pub fn mark(&mut self, readings: &[Reading]) -> Result<Option<Verdict>, Halt> {
        let mut attempts = Vec::new();
        if let Some(evidence) = self.search(readings, &mut attempts)? {
            return Ok(Some(Verdict::Right(evidence)));
        }
        // The sort is stable, so among equals the likeliest stays first.
        attempts.sort_by_key(|attempt| {
            (!attempt.board.fits(&attempt.pictures[0]), std::cmp::Reverse(attempt.right))
        });
        /// Each diagnosis runs a few hundred mistakes.
        const MOST_DIAGNOSED: usize = 8;
        attempts.truncate(MOST_DIAGNOSED);
        // A cause found for a less likely attempt would leave some pictures unexplained.
        let merit = |attempt: &Attempt<'_>| {
            (
                attempt.board.fits(&attempt.pictures[0]),
                attempt.right,
                attempt.numbering.numbers.len(),
            )
        };
        let best = attempts.first().map(merit);
        attempts.retain(|attempt| Some(merit(attempt)) >= best);
        let mut found = None;
        for (index, attempt) in attempts.iter_mut().enumerate() {
            if let Some(cause) = self.diagnoser.cause(attempt, &self.task, &mut self.stepper)? {
                found = Some((index, cause));
                break;
            }
        }
        let (index, cause) = found.map_or((0, None), |(index, cause)| (index, Some(cause)));
        let Some(attempt) = attempts.get_mut(index) else { return Ok(None) };
        let is_explained = !matches!(cause, None | Some(Cause::Size { .. }));
        if !is_explained && self.is_doubtful(attempt) {
            return Ok(None);
        }
        Ok(Some(Verdict::Wrong(Box::new(self.wrong(attempt, cause)?))))
    }

    /// How plainly an answer is right, if it is. This is quick, since it looks for no cause.
    pub fn evidence(&mut self, readings: &[Reading]) -> Result<Option<Evidence>, Halt> {
        self.search(readings, &mut Vec::new())
    }

    /// Whether an answer is nothing but the starting world, as a copy of the input file is.
    pub fn is_only_the_start(&self, readings: &[Reading]) -> Result<bool, Halt> {
        match readings.first().map(Vec::as_slice) {
            Some([only]) => self.board.shows(only, &self.task.start, true, self.stepper.control),
            _ => Ok(false),
        }
    }

    /// Looks for a way in which the answer is right, and notes all those in which it is wrong.
    fn search<'r>(
        &mut self,
        readings: &'r [Reading],
        attempts: &mut Vec<Attempt<'r>>,
    ) -> Result<Option<Evidence>, Halt> {
        let mut best = None;
        for pictures in readings {
            let numberings = Numbering::all(pictures, &self.task);
            let mut boards =
                Board::chosen_by_student(&self.task, pictures, &mut self.board, &mut self.stepper)?;
            for board in boards.iter_mut().chain([&mut self.board]) {
                for numbering in &numberings {
                    let right =
                        board.count_right(pictures, &numbering.numbers, &mut self.stepper)?;
                    if right == numbering.numbers.len() {
                        best = best.max(numbering.evidence(
                            pictures,
                            board,
                            &self.task,
                            &mut self.stepper,
                        )?);
                    }
                    if best == Some(Evidence::Counted) {
                        return Ok(best);
                    }
                    attempts.push(Attempt {
                        pictures,
                        board: board.clone(),
                        numbering: numbering.clone(),
                        right,
                    });
                }
            }
        }
        Ok(best)
    }

    /// Whether the pictures may be only some punctuation or numbers among the program's words.
    fn is_doubtful(&self, Attempt { pictures, board, .. }: &Attempt<'_>) -> bool {
        let is_tall = self.task.expected_size().is_none_or(|size| size.height > 1);
        is_blank_elsewhere(&self.task, pictures)
            || pictures.iter().all(|picture| {
                let is_guess = picture
                    .warnings
                    .iter()
                    .any(|warning| matches!(warning, Warning::RarerIsAlive { .. }));
                let is_one_line =
                    picture.frame.is_some_and(|frame| frame.size.height == 1) && is_tall;
                let is_one_pair = picture.frame.is_none()
                    && picture.world.size().is_none()
                    && !picture.warnings.is_empty()
                    && picture.world.population() < 3u8.into();
                let is_odd = !board.fits(picture) && (picture.world.pattern.is_empty() || is_guess);
                // With one symbol all over, nothing shows that it stands for a live cell.
                let is_full = picture
                    .frame
                    .is_some_and(|frame| picture.world.population() == frame.size.area().into());
                is_one_line || is_one_pair || is_odd || is_full
            })
    }

    fn wrong(&mut self, attempt: &mut Attempt<'_>, cause: Option<Cause>) -> Result<Wrong, Halt> {
        let Attempt { pictures, board, numbering: Numbering { numbers, .. }, right } = attempt;
        let control = self.stepper.control;
        // If every picture is right, the answer stops at the wrong generation.
        let is_unfinished = *right == numbers.len();
        let picture = &pictures[(*right).min(numbers.len() - 1)];
        let generation = numbers.get(*right).unwrap_or(&self.task.generations).clone();
        let expected = board.after(&generation, &mut self.stepper)?;
        let given = board.as_given(picture, &expected, pictures.len() == 1, control)?;
        let name = format!("generation {generation}");
        let difference = Difference::between(&given, "the answer", &expected, &name, control)?;
        let cell = match board.fits(picture) && !is_unfinished {
            true => WrongCell::first(
                &difference,
                &given,
                board.before(&generation, &mut self.stepper)?.as_ref(),
            ),
            false => None,
        };
        let generation = (pictures.len() > 1).then_some(generation);
        Ok(Wrong { generation, cause, cell, difference, expected, given, pictures: pictures.len() })
    }
}
