//! `check`: marks answer files against what the current world becomes.

use std::io::Read;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::error::Error;
use super::files::{FileError, Subject};
use super::outcome::{Mark, Outcome, Reply, Warning};
use super::questions::two_state_world;
use super::{Handled, Session};
use crate::base::control::Control;
use crate::format::{self, Loaded};
use crate::marking::Marker;
use crate::model::geometry::Size;
use crate::model::rule::Rule;

/// The estimated memory for one mark, including its message.
const MARK_BYTES: usize = size_of::<Mark>() + 1024;

impl Session {
    pub(super) fn check(&mut self, generations: &BigUint, patterns: &[String]) -> Handled {
        let mut warnings = Vec::from_iter(self.state.picture_size().map(Warning::CheckOnPlane));
        let world = match self.world().has_walls() {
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
        let size = world.size().or(self.state.picture_size());
        let rule = world.rule.clone();
        let control = self.control.clone();
        let mut marker = Marker::new(world, generations.clone(), &control);
        let mut budget = control.budget();
        let mut marks = Vec::new();
        for pattern in patterns {
            let listed =
                self.files.list(pattern).map_err(|error| Error::unreadable(pattern, error))?;
            // A glob that matches nothing is marked as a missing file.
            let paths =
                listed.filter(|paths| !paths.is_empty()).unwrap_or_else(|| vec![pattern.clone()]);
            for path in paths {
                control.check()?;
                let read = |session: &mut Self| {
                    read_answer(session.files.open(&path, false), &path, size, &rule, &control)
                };
                let verdict = match self.reading(Subject::File(path.clone()), read) {
                    Ok(pictures) => {
                        warnings.extend(guess_in(&pictures, &path));
                        Ok(marker.mark(&pictures)?)
                    }
                    Err(error) if error.is_interruption() => return Err(error),
                    Err(error) => Err(error),
                };
                let cells = verdict.as_ref().map_or(0, |verdict| verdict.bytes());
                budget.spend(MARK_BYTES + 4 * path.len() + cells)?;
                marks.push(Mark { path, verdict });
            }
        }
        Ok(Reply::from(Outcome::Marks(marks)).warning(warnings))
    }
}

/// A warning if the reader had to guess which symbol means a live cell.
fn guess_in(pictures: &[Loaded], path: &str) -> Option<Warning> {
    let mut warnings = pictures.first()?.warnings.iter();
    let guess = warnings.find(|warning| matches!(warning, format::Warning::RarerIsAlive { .. }))?;
    Some(Warning::File { path: path.into(), warning: guess.clone() })
}

fn read_answer(
    file: Result<Box<dyn Read>, FileError>,
    path: &str,
    size: Option<Size>,
    rule: &Rule,
    control: &Control,
) -> Result<Vec<Loaded>, Error> {
    let file = file.map_err(|error| Error::unreadable(path, error))?;
    let pictures = format::read_answer(file, size, rule, control);
    let mut pictures = pictures.map_err(|error| Error::reading(path, error))?;
    for picture in &mut pictures {
        picture.world = picture.world.live(control)?;
    }
    Ok(pictures)
}
