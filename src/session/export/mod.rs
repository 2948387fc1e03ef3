//! Works out what a picture is to show, and writes it.

mod game;

use std::io::Write;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::outcome::{Outcome, Reply, Warning};
use super::{Handled, Session};
use crate::analysis::{Stepper, short_period};
use crate::base::control::{Control, Halt};
use crate::base::limits;
use crate::format::WriteError;
use crate::game::playing_area;
use crate::image::{Canvas, Gif, ImageError, Kind, Sheet, SheetOptions, palette};
use crate::language::{Destination, ExportOptions};
use crate::model::geometry::{Point, Rect};
use crate::model::world::World;
use crate::session::files::Contents;

/// The number of frames in a GIF if the world does not repeat in place.
const DEFAULT_FRAMES: u64 = 100;
const DEFAULT_FPS: u64 = 10;

/// The generations that a picture shows.
struct Frames {
    first: World,
    count: u64,
    step: BigUint,
}

impl Frames {
    fn each<E: From<Halt>>(
        &self,
        control: &Control,
        visit: impl FnMut(&World) -> Result<(), E>,
    ) -> Result<(), E> {
        Stepper::new(control).walk(&self.first, &self.span(), &self.step, visit)
    }

    fn span(&self) -> BigUint {
        &self.step * (self.count - 1)
    }

    /// The bounding box of the cells of all the frames.
    fn bounds(&self, control: &Control) -> Result<Option<Rect>, Halt> {
        let mut all: Option<Rect> = None;
        self.each(control, |frame| {
            all = all.iter().cloned().chain(frame.pattern.bounds()).reduce(|a, b| a.union(&b));
            Ok::<_, Halt>(())
        })?;
        Ok(all)
    }
}

/// How the frames are drawn.
enum Layout {
    Plain(Canvas),
    Handout(Sheet),
}

impl Session {
    pub(super) fn export(&mut self, to: Destination, options: &ExportOptions) -> Handled {
        let kind = Kind::of(&to.path)?;
        let has_idle_step = options.step.is_some() && options.frames.is_none();
        if kind != Kind::Gif && (options.fps.is_some() || has_idle_step) {
            return Err(ImageError::NotAnimated.into());
        }
        if kind == Kind::Gif && options.sheet_options.is_blank {
            return Err(ImageError::AnimatedWorksheet.into());
        }
        let is_too_fast = options.fps.is_some_and(|fps| fps > limits::GIF_FPS);
        let mut warnings = Vec::from_iter(is_too_fast.then_some(Warning::SlowerGif));
        let finished = self.state.game.clone().filter(|game| game.verdict().is_some());
        match finished.filter(|_| kind == Kind::Gif) {
            Some(game) if options.frames.is_none() => {
                return Ok(self.export_game(to, options, &game)?.warning(warnings));
            }
            Some(_) => warnings.push(Warning::NotAsPlayed),
            None => {}
        }
        let first = self.world().clone();
        let step = options.step.clone().unwrap_or(1u8.into());
        let mut frames = Frames { first, count: options.frames.unwrap_or(1), step };
        // Refuse a picture that is already too large before running any generations.
        self.lay_out(kind, options, &frames, frames.first.pattern.bounds())?;

        if kind == Kind::Gif && options.frames.is_none() {
            let period = short_period(&frames.first, &mut Stepper::new(&self.control))?;
            let in_frames = |period: u64| {
                period / BigUint::from(period).gcd(&frames.step).to_u64().unwrap_or(1)
            };
            frames.count = period.map_or(DEFAULT_FRAMES, in_frames).min(limits::FRAMES);
        }
        let has_board = playing_area(self.state.present_game(), &frames.first).is_some();
        let bounds = if has_board { None } else { frames.bounds(&self.control)? };
        let layout = self.lay_out(kind, options, &frames, bounds)?;
        let (size, bytes) = match &layout {
            Layout::Plain(canvas) => (canvas.pixels(), canvas.bytes()),
            Layout::Handout(sheet) => (sheet.pixels(), sheet.bytes()),
        };
        self.control.afford(bytes)?;
        if let Layout::Plain(canvas) = &layout
            && canvas.zoom() > self.workspace.view.picture(Rect::default()).1
        {
            warnings.push(Warning::Reduced(canvas.zoom()));
        }
        let fps = options.fps.unwrap_or(DEFAULT_FPS);
        self.write_file(&to, Contents::Picture, |file, control| match &layout {
            Layout::Plain(canvas) => write_plain(kind, canvas, &frames, fps, file, control),
            Layout::Handout(sheet) => write_handout(kind, sheet, &frames, fps, file, control),
        })?;
        Ok(Reply::from(Outcome::Exported { path: to.path, size, frames: frames.count })
            .warning(warnings))
    }

    /// `bounds` matter only where there is no field.
    fn lay_out(
        &self,
        kind: Kind,
        options: &ExportOptions,
        frames: &Frames,
        bounds: Option<Rect>,
    ) -> Result<Layout, ImageError> {
        let board = playing_area(self.state.present_game(), &frames.first);
        let around = || bounds.unwrap_or_else(|| Rect::new(Point::default(), 1, 1)).grown(1);
        let (area, zoom) = self.workspace.view.picture(board.unwrap_or_else(around));
        let panels = if kind == Kind::Gif { 1 } else { frames.count };
        if panels == 1 && options.sheet_options == SheetOptions::default() {
            let canvas = |zoom| Canvas::new(kind, &area, zoom, options.scale, frames.count);
            let is_free = zoom == 0 && options.scale.is_none();
            return match canvas(zoom) {
                Err(_) if is_free => canvas(fitting_zoom(&area, kind)),
                chosen => chosen,
            }
            .map(Layout::Plain);
        }
        let last =
            World { generation: &frames.first.generation + frames.span(), ..frames.first.clone() };
        let sheet = Sheet::new(&area, zoom, options.scale, options.sheet_options, panels, &last)?;
        let [width, height] = sheet.pixels();
        if (width * height) as u64 * (frames.count / panels) > limits::GIF_PIXELS {
            return Err(ImageError::TooLong);
        }
        Ok(Layout::Handout(sheet))
    }
}

/// The least zoom at which `area` makes a picture of a handy size.
fn fitting_zoom(area: &Rect, kind: Kind) -> u32 {
    // 2^10 pixels a side keep a GIF within its limit for two thousand frames.
    let side_bits = if kind == Kind::Gif { 10 } else { 11 };
    area.width.bits().max(area.height.bits()).saturating_sub(side_bits) as u32 + 1
}

fn write_plain(
    kind: Kind,
    canvas: &Canvas,
    frames: &Frames,
    fps: u64,
    file: &mut dyn Write,
    control: &Control,
) -> Result<(), WriteError> {
    match kind {
        Kind::Png => canvas.write_png(&frames.first, file, control),
        Kind::Svg => canvas.write_svg(&frames.first, file, control),
        Kind::Gif => {
            let mut gif = Gif::begin(file, canvas.pixels(), &palette(&frames.first), fps)?;
            frames.each(control, |frame| gif.add(canvas.frame(frame, control)?, 1))?;
            gif.finish()
        }
    }
}

fn write_handout(
    kind: Kind,
    sheet: &Sheet,
    frames: &Frames,
    fps: u64,
    file: &mut dyn Write,
    control: &Control,
) -> Result<(), WriteError> {
    if kind == Kind::Gif {
        let mut gif = Gif::begin(file, sheet.pixels(), &sheet.inks(), fps)?;
        frames.each(control, |frame| {
            let mut drawing = sheet.blank();
            sheet.draw_panel(&mut drawing, 0, frame);
            gif.add(drawing.pixels(control)?, 1)
        })?;
        return gif.finish();
    }
    let mut drawing = sheet.blank();
    let mut panel = 0;
    frames.each(control, |frame| {
        sheet.draw_panel(&mut drawing, panel, frame);
        panel += 1;
        Ok::<_, Halt>(())
    })?;
    if kind == Kind::Png { drawing.write_png(file, control) } else { drawing.write_svg(file) }
}
