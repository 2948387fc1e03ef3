//! The grid that a student's program is meant to simulate, and how a picture is held against it.

use num_bigint::BigUint;
use num_traits::Zero;

use super::Task;
use super::verdict::Cause;
use crate::analysis::Stepper;
use crate::base::control::{Control, Halt};
use crate::format::Loaded;
use crate::model::cell::{Colour, Palette};
use crate::model::geometry::{Point, Rect, Size};
use crate::model::pattern::{Pattern, Recolouring};
use crate::model::topology::{Border, Field, Space};
use crate::model::world::World;

#[derive(Clone)]
pub struct Board {
    pub start: World,
    /// The part of the plane that is drawn, if the cells live on beyond it.
    window: Option<Size>,
    /// The last generation computed, and the furthest. The next one needed is often just after one.
    latest: (BigUint, World),
    furthest: (BigUint, World),
}

/// The size of a picture, if it states one or draws all its cells.
fn drawn_size(picture: &Loaded) -> Option<Size> {
    picture.world.size().or(picture.frame.filter(|frame| frame.is_exact).map(|frame| frame.size))
}

/// Whether an answer is only an empty board of the student's own size. Most seeds die if they are put
/// against the right edge, so such an answer proves nothing either way.
pub fn is_blank_elsewhere(task: &Task, pictures: &[Loaded]) -> bool {
    let is_blank =
        |picture: &Loaded| picture.world.pattern.is_empty() && drawn_size(picture) != task.picture;
    task.is_board_free && pictures.iter().all(is_blank)
}

impl Board {
    pub fn new(start: World, window: Option<Size>) -> Self {
        let first = (BigUint::ZERO, start.clone());
        Self { start, window, latest: first.clone(), furthest: first }
    }

    /// The boards that a student may have meant, if the task leaves the choice open. Each has the
    /// size that the student drew, any usual border, and the seed in any usual place.
    pub fn chosen_by_student(
        task: &Task,
        pictures: &[Loaded],
        plane: &mut Self,
        stepper: &mut Stepper<'_>,
    ) -> Result<Vec<Self>, Halt> {
        let control = stepper.control;
        let last = &pictures[pictures.len() - 1];
        let size = drawn_size(last).or(task.picture.filter(|_| last.frame.is_some()));
        let (Some(size), Some(seed), true) =
            (size, task.start.pattern.bounds(), task.is_board_free)
        else {
            return Ok(Vec::new());
        };
        if is_blank_elsewhere(task, pictures) {
            return Ok(Vec::new());
        }
        let mut corners = vec![seed.corner.clone()];
        if Some(size) != task.picture || drawn_size(last).is_none() {
            for drawn in task.picture.map(Size::rect).into_iter().chain([seed.clone()]) {
                let inside = &seed.corner - &drawn.corner;
                let middle = size.rect().centring(&drawn);
                // Halving rounds either way, and some programs put the corner in the middle.
                let halfway = Point::new(size.width / 2, size.height / 2);
                let around = [(0, 0), (1, 1), (1, 0), (0, 1), (-1, -1), (-1, 0), (0, -1)]
                    .map(|(dx, dy)| Point::new(&middle.x + dx, &middle.y + dy));
                let places =
                    around.into_iter().chain([halfway]).filter(|_| drawn_size(last).is_some());
                corners.extend(
                    places.map(|place| Point::new(place.x + &inside.x, place.y + &inside.y)),
                );
            }
            // The first picture shows where the seed is, if it is generation 0 or 1 or the answer.
            let generations = if pictures.len() > 1 {
                vec![BigUint::ZERO, 1u8.into()]
            } else {
                vec![task.generations.clone()]
            };
            for generation in generations {
                let later = plane.after(&generation, stepper)?.pattern;
                // Where a spaceship is, is all that shows whether it has been run at all.
                let is_unchanged = pictures.len() == 1
                    && later != task.start.pattern
                    && later.moved_to(&seed.corner, control)? == task.start.pattern;
                if let (Some(shown), Some(right), false) =
                    (pictures[0].world.pattern.bounds(), later.bounds(), is_unchanged)
                {
                    corners.push(&seed.corner - &(&right.corner - &shown.corner));
                }
            }
        }
        let mut boards = Vec::new();
        for (index, corner) in
            corners.iter().enumerate().filter(|(index, corner)| !corners[..*index].contains(corner))
        {
            let is_inside = size.rect().encloses(&Rect { corner: corner.clone(), ..seed.clone() });
            let pattern = task.start.pattern.moved_to(corner, control)?;
            let start = task.start.with_pattern(pattern);
            if is_inside {
                let in_field =
                    |border| World { space: Space::Field(Field { size, border }), ..start.clone() };
                boards.extend(
                    [Border::Dead, Border::Wrap].map(|border| Self::new(in_field(border), None)),
                );
                boards.push(Self::new(start, Some(size)));
            } else if index > 0 && drawn_size(last).is_none() {
                boards.push(Self::new(start, None));
            }
        }
        Ok(boards)
    }

    pub fn size(&self) -> Option<Size> {
        self.start.size().or(self.window)
    }

    /// What a right answer shows after some generations.
    pub fn after(
        &mut self,
        generations: &BigUint,
        stepper: &mut Stepper<'_>,
    ) -> Result<World, Halt> {
        let world = self.whole_after(generations, stepper)?;
        let Some(size) = self.window else { return Ok(world) };
        Ok(World { space: Space::dead(size), ..world }.clipped(stepper.control)?.0)
    }

    /// The world one generation earlier, if there is one.
    pub fn before(
        &mut self,
        generations: &BigUint,
        stepper: &mut Stepper<'_>,
    ) -> Result<Option<World>, Halt> {
        (!generations.is_zero())
            .then(|| self.whole_after(&(generations - 1u8), stepper))
            .transpose()
    }

    fn whole_after(
        &mut self,
        generations: &BigUint,
        stepper: &mut Stepper<'_>,
    ) -> Result<World, Halt> {
        let known =
            [&self.furthest, &self.latest].into_iter().find(|(done, _)| done <= generations);
        let world = match known {
            Some((done, world)) => stepper.advance(world, generations - done)?,
            None => stepper.advance(&self.start, generations.clone())?,
        };
        self.latest = (generations.clone(), world.clone());
        if *generations > self.furthest.0 {
            self.furthest = self.latest.clone();
        }
        Ok(world)
    }

    /// How many pictures are right, up to the first that is wrong.
    pub fn count_right(
        &mut self,
        pictures: &[Loaded],
        numbers: &[BigUint],
        stepper: &mut Stepper<'_>,
    ) -> Result<usize, Halt> {
        for (index, (picture, generations)) in pictures.iter().zip(numbers).enumerate() {
            let right = self.after(generations, stepper)?;
            if !self.shows(picture, &right, pictures.len() == 1, stepper.control)? {
                return Ok(index);
            }
        }
        Ok(numbers.len())
    }

    pub fn fits(&self, picture: &Loaded) -> bool {
        wrong_size(picture, self.size()).is_none()
    }

    /// Whether a picture shows `world`. It `is_alone` if the answer has no other.
    pub fn shows(
        &self,
        picture: &Loaded,
        world: &World,
        is_alone: bool,
        control: &Control,
    ) -> Result<bool, Halt> {
        Ok(wrong_size(picture, world.size()).is_none()
            && self.as_given(picture, world, is_alone, control)?.pattern == world.pattern)
    }

    /// A picture as it is to be compared with `right`. It is recoloured if the world has one colour,
    /// and moved into place if it has no way to show where it is.
    pub fn as_given(
        &self,
        picture: &Loaded,
        right: &World,
        is_alone: bool,
        control: &Control,
    ) -> Result<World, Halt> {
        let mut pattern = self.in_own_colour(picture, control)?;
        let place = right.pattern.bounds().unwrap_or_default().corner;
        let bounds = pattern.bounds().unwrap_or_default();
        let has_grid = picture.frame.is_some() || picture.world.size().is_some();
        // A picture cannot show what lies above it or to its left.
        let is_off_picture = place.x < 0.into() || place.y < 0.into();
        // On the plane, a program may draw just the live cells, with the same margin all round.
        let is_cropped = right.space.is_open()
            && picture.frame.is_some_and(|frame| {
                let margins = &frame.size.rect().last() - &bounds.last();
                let is_seed_size = is_alone
                    && self.start.pattern.bounds().is_some_and(|seed| {
                        (seed.width, seed.height) == (bounds.width.clone(), bounds.height.clone())
                    });
                margins == bounds.corner && margins.x == margins.y && !is_seed_size
            });
        let is_placeless =
            if has_grid { is_off_picture || is_cropped } else { bounds.corner == Point::default() };
        if is_placeless {
            pattern = pattern.moved_to(&place, control)?;
        }
        let fits = wrong_size(picture, right.size()).is_none()
            && right.with_pattern(pattern.clone()).is_valid();
        Ok(World { pattern, space: if fits { right.space } else { Space::Open }, ..right.clone() })
    }

    fn in_own_colour(&self, picture: &Loaded, control: &Control) -> Result<Pattern, Halt> {
        let mut pattern = picture.world.pattern.clone();
        let (Palette::Only(colour), false) =
            (self.start.pattern.palette(), self.start.rule.has_states())
        else {
            return Ok(pattern);
        };
        // In a one-colour world, a full grid of `O` and `*` uses `O` for its dead cells.
        let is_full =
            picture.frame.is_some_and(|frame| pattern.population() == frame.size.area().into());
        if is_full && pattern.palette() == Palette::Both {
            pattern = pattern
                .clashing(&pattern.recoloured(Recolouring::To(Colour::White), control)?, control)?;
        }
        pattern.recoloured(Recolouring::To(colour), control)
    }
}

pub fn wrong_size(picture: &Loaded, expected: Option<Size>) -> Option<Cause> {
    let expected = expected?;
    let found = drawn_size(picture);
    let is_outside = |bounds: Rect| !expected.rect().encloses(&bounds);
    let strays = picture.frame.is_some() && picture.world.pattern.bounds().is_some_and(is_outside);
    (found.is_some_and(|found| found != expected) || strays)
        .then_some(Cause::Size { found, expected })
}
