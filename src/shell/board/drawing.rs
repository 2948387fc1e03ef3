//! Draws the board, with a panel beside it and the buttons below.

use super::{Board, Mode};
use crate::base::control::Control;
use crate::base::limits;
use crate::game::record::Record;
use crate::game::{Game, Preview, Square};
use crate::output::Scene;
use crate::output::text::game::{ButtonBar, GameBoard, WIDE_SCREEN, on_board, previewed};
use crate::output::text::glyph::{Glyph, under_cursor};
use crate::output::text::{Role, Text};

/// The lines under the board. On a narrow screen, the panel's words go there too.
const LINES_BELOW: usize = 3;
const NARROW_LINES_BELOW: usize = 8;

impl Board {
    pub(super) fn draw(&mut self, game: &Game, scene: &Scene<'_>, record: Option<&Record>) -> Text {
        let [columns, rows] = scene.screen.unwrap_or_default();
        // Replaying a game takes a few milliseconds at most.
        let control = Control::unwatched(limits::DEFAULT_MEMORY, 1);
        let earlier = match &self.mode {
            Mode::Watching(generation) => game.at_generation(*generation, &control).ok(),
            Mode::Reviewing { remarks, index } => {
                game.after_moves(remarks[*index].number, &control).ok()
            }
            Mode::Playing | Mode::Menu(_) => None,
        };
        let shown = earlier.as_ref().unwrap_or(game);
        let Ok(world) = shown.world(&control) else { return Text::default() };
        let scene = &Scene { world: &world, game: Some(shown), has_stones: scene.colour, ..*scene };

        let is_placing = matches!(self.mode, Mode::Playing) && game.turn().is_ok();
        let preview = (is_placing && self.has_preview).then(|| Preview::new(game, self.cursor));
        let words = self.words(shown, scene, preview.as_ref(), record);
        let mut panel = on_board::players(shown, scene);
        panel.line(Role::Plain, "").append(words.clone());

        let marks = match &self.mode {
            Mode::Reviewing { remarks, index } => {
                remarks[*index].better.as_ref().map_or(&[][..], |better| &better.0)
            }
            _ => &self.marks,
        };
        let mark = |square: Square, glyph: Glyph| {
            let is_marked = marks.contains(&square) && world.pattern.cell_at(square).is_none();
            let glyph =
                preview.as_ref().map_or(glyph, |it| previewed(scene, it.change(square), glyph));
            let glyph = if is_marked { ('?', Role::Mark) } else { glyph };
            if is_placing && square == self.cursor { under_cursor(glyph) } else { glyph }
        };
        let below = if columns < WIDE_SCREEN { NARROW_LINES_BELOW } else { LINES_BELOW };
        let room = [columns, rows.saturating_sub(below)];
        let squares = GameBoard::to_play_on(game, room, self.cursor, self.squares.as_ref());
        let mut text = squares.draw(scene, &panel, &mark);

        self.bar = ButtonBar::new(&self.buttons(game), columns);
        if !squares.has_panel() {
            text.append(words.wrapped(columns));
        }
        text.clip([columns, rows.saturating_sub(self.bar.text.height())]);
        self.bar_line = text.height();
        self.squares = Some(squares);
        text.append(self.bar.text.clone());
        text.clip([columns, rows]);
        text
    }

    /// Whose turn it is or the result, and then whatever is most worth saying.
    fn words(
        &self,
        game: &Game,
        scene: &Scene<'_>,
        preview: Option<&Preview>,
        record: Option<&Record>,
    ) -> Text {
        let (mut text, is_playing) = match &self.mode {
            Mode::Reviewing { remarks, index } => {
                (on_board::remark(&remarks[*index], remarks.len()), false)
            }
            Mode::Menu(variant) => (on_board::menu(*variant), false),
            Mode::Playing | Mode::Watching(_) => {
                (on_board::headline(game, scene, self.is_paused), true)
            }
        };
        if let Some((role, message)) = &self.message {
            text.line(Role::Plain, "").line(*role, message);
        }
        match preview {
            Some(preview) => {
                _ = text.line(Role::Plain, "").line(Role::Plain, on_board::preview(preview, scene))
            }
            None if is_playing => {
                _ = text.line(Role::Plain, "").append(on_board::background(game, scene, record))
            }
            None => {}
        }
        text
    }
}
