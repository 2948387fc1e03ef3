//! A finished game as a GIF: every move and generation, with the opening field and the limit.

use num_traits::ToPrimitive;

use crate::base::control::Control;
use crate::base::limits;
use crate::format::WriteError;
use crate::game::Game;
use crate::image::{Gif, ImageError, Ink, Sheet};
use crate::language::{Destination, ExportOptions};
use crate::model::geometry::{Point, Rect};
use crate::session::files::Contents;
use crate::session::outcome::Outcome;
use crate::session::{Handled, Session};

/// A game has few generations, and each is worth seeing.
const DEFAULT_FPS: u64 = 5;
/// By default the board is about this many pixels wide.
const USUAL_SIDE: u64 = 480;
/// How long a move and the final position are shown, in multiples of the frame time.
const MOVE_BEATS: u16 = 4;
const END_BEATS: u16 = 15;

impl Session {
    pub(super) fn export_game(
        &mut self,
        to: Destination,
        options: &ExportOptions,
        game: &Game,
    ) -> Handled {
        // One cell beyond the limit, where a cell that ended the game may stand.
        let area = game.limit().grown(1);
        let scale = options.scale.unwrap_or(USUAL_SIDE / (game.settings.limit as u64 + 2));
        let last = game.world(&self.control)?;
        let mut sheet = Sheet::new(&area, 0, Some(scale), options.sheet_options, 1, &last)?;
        sheet.has_white = true;
        let size @ [width, height] = sheet.pixels();

        let moves = game.moves.len() as u64;
        let most_frames = limits::FRAMES.min(limits::GIF_PIXELS / (width * height) as u64);
        let most_generations = most_frames.checked_sub(moves + 2).filter(|&most| most > 0);
        let least_step = game.generation.div_ceil(most_generations.ok_or(ImageError::TooLong)?);
        let step = options.step.as_ref().map_or(1, |step| step.to_u64().unwrap_or(u64::MAX));
        let film = Film { game, sheet, step: step.max(least_step) };

        self.control.afford(film.sheet.bytes())?;
        let fps = options.fps.unwrap_or(DEFAULT_FPS);
        let mut frames = 0;
        self.write_file(&to, Contents::Picture, |file, control| {
            let mut gif = Gif::begin(file, size, &film.sheet.inks(), fps)?;
            frames = film.add_frames(&mut gif, control)?;
            gif.finish()
        })?;
        Ok(Outcome::Exported { path: to.path, size, frames }.into())
    }
}

struct Film<'a> {
    game: &'a Game,
    sheet: Sheet,
    /// The generations from frame to frame. Every move is shown, whatever this is.
    step: u64,
}

impl Film<'_> {
    /// Adds the frames to `gif`, and returns how many there were.
    fn add_frames(&self, gif: &mut Gif<'_>, control: &Control) -> Result<u64, WriteError> {
        let mut positions = self.game.positions();
        let mut frames = 0;
        let mut is_move = false;
        loop {
            control.check()?;
            let shown = positions.now.clone();
            let is_end = !positions.advance();
            let beats = if is_end {
                END_BEATS
            } else if is_move || frames == 0 {
                MOVE_BEATS
            } else {
                u16::from(shown.generation.is_multiple_of(self.step))
            };
            if beats > 0 {
                gif.add(self.pixels(&shown, is_move, control)?, beats)?;
                frames += 1;
            }
            if is_end {
                return Ok(frames);
            }
            is_move = positions.now.generation == shown.generation;
        }
    }

    fn pixels(
        &self,
        shown: &Game,
        is_move: bool,
        control: &Control,
    ) -> Result<Vec<u8>, WriteError> {
        let mut drawing = self.sheet.blank();
        self.sheet.draw_panel(&mut drawing, 0, &shown.world(control)?);
        self.sheet.outline(&mut drawing, &shown.opening_field(), Ink::Faint);
        self.sheet.outline(&mut drawing, &shown.limit(), Ink::Label);
        for &(x, y) in shown.moves.last().filter(|_| is_move).iter().flat_map(|last| &last.squares)
        {
            self.sheet.outline(&mut drawing, &Rect::new(Point::new(x, y), 1, 1), Ink::Label);
        }
        Ok(drawing.pixels(control)?)
    }
}
