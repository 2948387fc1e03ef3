//! Works out what a picture is to show, and writes it.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::outcome::{Outcome, Warning};
use super::{Handled, Session};
use crate::analysis::{Stepper, short_period};
use crate::base::control::Halt;
use crate::base::limits;
use crate::format::WriteError;
use crate::game::playing_area;
use crate::image::{Canvas, ImageError, Kind};
use crate::language::ExportOptions;
use crate::model::geometry::{Point, Rect};

/// The frames of a GIF of a world that does not repeat in place.
const DEFAULT_FRAMES: u64 = 100;
const DEFAULT_FPS: u64 = 10;

impl Session {
    pub(super) fn export(&mut self, path: String, options: &ExportOptions) -> Handled {
        let kind = Kind::of(&path)?;
        let world = self.world().clone();
        if kind != Kind::Gif
            && (options.frames.is_some() || options.step.is_some() || options.fps.is_some())
        {
            return Err(ImageError::NotAnimated.into());
        }
        let board = playing_area(self.state.game.as_deref(), &world);
        let canvas = |bounds: Option<Rect>, frames| {
            let around = || bounds.unwrap_or_else(|| Rect::new(Point::default(), 1, 1)).grown(1);
            let (area, zoom) = self.view.picture(board.clone().unwrap_or_else(around));
            Canvas::new(kind, &area, zoom, options.scale, frames)
        };
        // What is too large already is refused before any generation is run.
        let mut bounds = world.pattern.bounds();
        canvas(bounds.clone(), options.frames.unwrap_or(1))?;

        let mut stepper = Stepper::new(&self.control);
        let step = options.step.clone().unwrap_or(1u8.into());
        let frames = match options.frames {
            Some(frames) => frames,
            None if kind == Kind::Gif => {
                let in_frames =
                    |period: u64| period / BigUint::from(period).gcd(&step).to_u64().unwrap_or(1);
                short_period(&world, &mut stepper)?
                    .map_or(DEFAULT_FRAMES, in_frames)
                    .min(limits::FRAMES)
            }
            None => 1,
        };
        let generations = &step * (frames - 1);
        if board.is_none() {
            stepper.walk(&world, &generations, &step, |frame| {
                bounds =
                    bounds.iter().cloned().chain(frame.pattern.bounds()).reduce(|a, b| a.union(&b));
                Ok::<_, Halt>(())
            })?;
        }
        let canvas = canvas(bounds, frames)?;
        self.control.afford(canvas.bytes())?;
        self.write_file(&path, |file, control| match kind {
            Kind::Png => canvas.write_png(&world, file, control),
            Kind::Svg => canvas.write_svg(&world, file, control),
            Kind::Gif => {
                let mut gif = canvas.begin_gif(file, options.fps.unwrap_or(DEFAULT_FPS))?;
                Stepper::new(control).walk::<WriteError>(&world, &generations, &step, |frame| {
                    gif.add(frame, control)
                })?;
                gif.finish()
            }
        })?;
        if options.fps.is_some_and(|fps| fps > limits::GIF_FPS) {
            self.warnings.push(Warning::SlowerGif);
        }
        Ok(Outcome::Exported { path, size: canvas.pixels(), frames })
    }
}
