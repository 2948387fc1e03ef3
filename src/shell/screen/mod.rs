//! The full screen of `play` and `edit`: what it shows, and what each key and click means.
//!
//! It holds no world. Whatever would change one comes out as an [`Action`] for the shell.

mod camera;
mod editing;
mod menu;
mod selection;
mod stamp;
mod terminal;

use std::time::Duration;

use num_bigint::{BigInt, BigUint};

use self::camera::Camera;
use self::editing::Tool;
pub use self::terminal::{Input, Terminal};
use crate::base::limits;
use crate::base::words::brief;
use crate::format::catalogue::Entry;
use crate::language::{Command, Playback};
use crate::model::cell::State;
use crate::model::geometry::{Point, Rect};
use crate::model::view::Style;
use crate::output::Scene;
use crate::output::text::game::GameBoard;
use crate::output::text::glyph::under_cursor;
use crate::output::text::layout::Layout;
use crate::output::text::states::Tints;
use crate::output::text::{Role, Text, board, game, status};

const PLAY_KEYS: &str =
    "space pause  n step  +/- speed  arrows pan  i/o zoom  f fit  e edit  q leave";
const PLAY_GAME_KEYS: &str = "space pause  n step  +/- speed  e board  q leave";
const EDIT_KEYS: &str =
    "click/Enter draw  w/b pen  p pattern  s select  u undo  space run  q leave";
const SELECTION_KEYS: &str =
    "arrows or click and drag  c copy  x cut  m move  d erase  k keep  Esc cancel";
const STATE_KEYS: &str =
    "click/Enter draw  w/b state  p pattern  s select  u undo  space run  q leave";
const STAMP_KEYS: &str =
    "click/Enter place  arrows  t turn  x flip  w/b colour  p another  Esc put away";
/// The speeds that `+` and `-` go through. Past the last, the step doubles.
const SPEEDS: [u64; 6] = [1, 2, 5, 10, 20, 30];
/// Below the board: the status, what is going on, and the keys.
const LINES_BELOW: usize = 3;

/// What an input asks of the shell.
pub enum Action {
    /// Run these commands, stopping at the first that fails.
    Run(Vec<Command>),
    Step,
    /// Go on with the game on its own board.
    Board,
    /// Read a built-in pattern, for [`Screen::take_up`].
    Fetch(&'static Entry),
    Leave,
}

/// How the last frame was laid out, to find what a click is on.
enum Surface {
    Window(Layout),
    Game(GameBoard),
}

pub struct Screen {
    pub running: bool,
    pub step: BigUint,
    pub message: Option<String>,
    fps: u64,
    camera: Camera,
    /// Which of [`board::styles`] is in use, from the largest cells to the smallest.
    fineness: usize,
    /// Where the cursor is, while editing.
    cursor: Option<Point>,
    pen: State,
    tool: Tool,
    surface: Option<Surface>,
}

impl Screen {
    pub fn playing(playback: &Playback, scene: &Scene<'_>, pen: Option<State>) -> Self {
        // A small world at full speed is a blur, and a game's few generations are over at once.
        const SMALL_SIDE: u32 = 64;
        const GAME_FPS: u64 = 5;
        const SMALL_WORLD_FPS: u64 = 10;
        let longer_side = scene.world.extent().map(|extent| extent.width.max(extent.height));
        let usual = match scene.game {
            Some(_) => GAME_FPS,
            None if longer_side.is_none_or(|side| side <= SMALL_SIDE.into()) => SMALL_WORLD_FPS,
            None => SPEEDS[SPEEDS.len() - 1],
        };
        Self {
            running: true,
            step: playback.step.clone().unwrap_or(1u8.into()),
            message: None,
            fps: playback.fps.unwrap_or(usual),
            camera: Camera::default(),
            fineness: 0,
            cursor: None,
            pen: pen
                .filter(|&pen| pen <= scene.world.rule.highest_with_white())
                .unwrap_or(State::BLACK),
            tool: Tool::Pen,
            surface: None,
        }
    }

    pub fn is_editing(&self) -> bool {
        self.cursor.is_some()
    }

    pub fn frame_time(&self) -> Duration {
        Duration::from_secs(1) / self.fps as u32
    }

    /// Pauses, and puts a cursor in the middle of the view, cell for cell.
    pub fn begin_editing(&mut self, scene: &Scene<'_>) {
        let middle = match scene.drawn_game() {
            Some(game) => Point::new(game.settings.side / 2, game.settings.side / 2),
            None => Camera::middle(&self.lay_out(scene).window),
        };
        self.camera.look_at(middle.clone(), 0);
        self.cursor = Some(middle);
        self.running = false;
    }

    fn lay_out(&self, scene: &Scene<'_>) -> Layout {
        Layout::fitting(scene, LINES_BELOW, |room| self.camera.window(scene, room))
    }

    fn styled<'a>(&self, scene: &Scene<'a>) -> Scene<'a> {
        let styles = board::styles(scene);
        // Editing needs a character for each cell, and rulers to aim by.
        let style = if self.is_editing() {
            Style::Grid
        } else {
            styles[self.fineness.min(styles.len() - 1)]
        };
        Scene { style, has_stones: scene.colour, ..*scene }
    }

    /// Switches to a finer style when the pattern outgrows the current one. It never switches back
    /// automatically, since the picture would jump about as the pattern grew and shrank.
    fn refine(&mut self, scene: &Scene<'_>) {
        let styles = board::styles(scene);
        if self.fineness + 1 >= styles.len() || !self.camera.is_automatic(scene) {
            return;
        }
        let best = board::best_style(scene, 0);
        if let Some(finer) = (self.fineness + 1..styles.len()).find(|&at| styles[at] == best) {
            self.fineness = finer;
            self.camera.forget_aim();
        }
    }

    /// Zooms one step. At scale 1:1 it first goes through the styles, each finer than the last.
    fn zoom(&mut self, inwards: bool, anchor: Option<Point>, style_count: usize) {
        let is_exact = self.layout().is_some_and(|layout| layout.window.zoom == 0);
        let fineness = self.fineness.min(style_count - 1);
        let next = if inwards { fineness.checked_sub(1) } else { Some(fineness + 1) };
        match next.filter(|&next| next < style_count && is_exact && !self.is_editing()) {
            Some(next) => {
                self.fineness = next;
                self.camera.zoom_by(0, anchor);
            }
            None => self.camera.zoom_by(if inwards { -1 } else { 1 }, anchor),
        }
    }

    pub fn draw(&mut self, scene: &Scene<'_>) -> Text {
        self.refine(scene);
        let columns = scene.screen.map_or(0, |[columns, _]| columns);
        let mut text = match &self.tool {
            Tool::Menu(menu) => menu.draw(scene.screen.map_or(0, |[_, rows]| rows)),
            tool => {
                let world =
                    scene.world.with_pattern(tool.preview(scene.world, self.cursor.as_ref()));
                let scene = Scene { world: &world, ..self.styled(scene) };
                let mut text = self.draw_board(&scene);
                text.append(status::brief(&scene));
                // A long warning may push the keys off the screen, until the next key is pressed.
                let activity = self.activity(&scene);
                text.append(if self.message.is_some() {
                    activity.wrapped(columns)
                } else {
                    activity
                });
                text.line(Role::Faint, keys_within(self.keys(&scene), columns));
                text
            }
        };
        scene.screen.into_iter().for_each(|size| text.clip(size));
        text
    }

    fn draw_board(&mut self, scene: &Scene<'_>) -> Text {
        if let Some(board) = GameBoard::largest(scene, LINES_BELOW) {
            let text = board.draw(scene, &game::panel(scene, false), &|(x, y), glyph| {
                if self.cursor == Some(Point::new(x, y)) { under_cursor(glyph) } else { glyph }
            });
            self.surface = Some(Surface::Game(board));
            return text;
        }
        let layout = self.lay_out(scene);
        self.camera.settle_on(&layout.window);
        let covering = |point: &Point| layout.covering(&Rect::new(point.clone(), 1, 1));
        let at_cursor = self.cursor.as_ref().map(covering);
        let in_selection = self.selection().map(|area| layout.covering(&area));
        let text = layout.captioned(scene, &|x, y, glyph| {
            let is_lit = at_cursor.iter().chain(&in_selection).any(|covers| covers(x, y));
            if is_lit { under_cursor(glyph) } else { glyph }
        });
        self.surface = Some(Surface::Window(layout));
        text
    }

    /// One line on what is going on.
    fn activity(&self, scene: &Scene<'_>) -> Text {
        let pace = format!("{} fps, step {}", self.fps, brief(&self.step));
        if let Some(message) = &self.message {
            return Text::of(Role::Warning, message);
        }
        if let Some(area) = self.selection() {
            return Text::of(Role::Plain, format_args!("selected {area}"));
        }
        let cursor = match &self.cursor {
            _ if self.running => return Text::of(Role::Plain, format_args!("playing, {pace}")),
            _ if scene.drawn_game().is_some() && !self.has_panel() => return game::headline(scene),
            None => return Text::of(Role::Plain, format_args!("paused, {pace}")),
            Some(cursor) => cursor,
        };
        let rule = &scene.world.rule;
        let tint = Tints::of_rule(rule).map(|tints| tints.of(self.pen));
        let role = tint.map_or(Role::cell(self.pen.cell()), Role::Tinted);
        let mut text = Text::of(role, status::state_name(rule, self.pen));
        text.add(Role::Plain, format_args!(" {} at {cursor}", self.tool.name()));
        text
    }

    fn keys(&self, scene: &Scene<'_>) -> &'static str {
        match (&self.tool, &self.surface) {
            (_, Some(Surface::Game(_))) if !self.is_editing() => PLAY_GAME_KEYS,
            _ if !self.is_editing() => PLAY_KEYS,
            (Tool::Stamp(_), _) => STAMP_KEYS,
            (Tool::Selection(_), _) => SELECTION_KEYS,
            _ if scene.world.rule.has_states() => STATE_KEYS,
            _ => EDIT_KEYS,
        }
    }

    pub fn handle(&mut self, input: Input, scene: &Scene<'_>) -> Option<Action> {
        let style_count = board::styles(scene).len();
        let scene = &self.styled(scene);
        if !matches!(input, Input::Release | Input::Redraw | Input::Drag(_)) {
            self.message = None;
        }
        match input {
            _ if matches!(self.tool, Tool::Menu(_)) => return self.choose(input, scene),
            Input::Leave if matches!(self.tool, Tool::Stamp(_) | Tool::Selection(_)) => {
                self.tool = Tool::Pen
            }
            Input::Leave | Input::Key('q') => return Some(Action::Leave),
            Input::Key(' ') => self.running = !self.running,
            Input::Key('n') => {
                self.running = false;
                return Some(Action::Step);
            }
            Input::Key('+' | '=') => self.faster(),
            Input::Key('-' | '_') => self.slower(),
            Input::Key('i') => self.zoom(true, self.cursor.clone(), style_count),
            Input::Key('o') => self.zoom(false, None, style_count),
            Input::Key('f') => {
                self.camera = Camera::fitting();
                self.fineness = 0;
            }
            Input::Key('e') if scene.present_game().is_some() => return Some(Action::Board),
            Input::Key('e') => self.begin_editing(scene),
            Input::Wheel { inwards, at } => {
                let under = self.dot_at(at, scene).and_then(|dot| self.cell_at(dot));
                self.zoom(inwards, under.filter(|_| inwards), style_count);
            }
            Input::Arrow(direction) => self.arrow(direction, scene),
            _ if self.is_editing() => return self.edit(input, scene),
            _ => {}
        }
        None
    }

    fn faster(&mut self) {
        match SPEEDS.into_iter().find(|&fps| fps > self.fps) {
            Some(fps) => self.fps = fps,
            None if self.step.bits() < limits::NUMBER_BITS / 2 => self.step <<= 1,
            None => {}
        }
    }

    fn slower(&mut self) {
        if self.step.bits() > 1 {
            self.step >>= 1;
        } else {
            self.fps = SPEEDS.into_iter().rfind(|&fps| fps < self.fps).unwrap_or(SPEEDS[0]);
        }
    }

    fn arrow(&mut self, [dx, dy]: [i8; 2], scene: &Scene<'_>) {
        let window = self.layout().map(|layout| layout.window.clone());
        let Some(cursor) = &mut self.cursor else {
            let Some(window) = window else { return };
            let pace = |direction: i8, dots: usize| BigInt::from(direction) * (dots / 8).max(1);
            return self.camera.pan(&Point::new(pace(dx, window.width), pace(dy, window.height)));
        };
        let zoom = window.as_ref().map_or(0, |window| window.zoom);
        let moved = Point::new(
            &cursor.x + (BigInt::from(dx) << zoom),
            &cursor.y + (BigInt::from(dy) << zoom),
        );
        if scene
            .board_around(&Rect::new(moved.clone(), 1, 1))
            .is_none_or(|board| board.contains(&moved))
        {
            *cursor = moved;
        }
        if let Some(window) = window {
            self.camera.keep_in_view(cursor, &window);
        }
    }

    fn has_panel(&self) -> bool {
        matches!(&self.surface, Some(Surface::Game(board)) if board.has_panel())
    }

    fn layout(&self) -> Option<&Layout> {
        if let Some(Surface::Window(layout)) = &self.surface { Some(layout) } else { None }
    }

    fn dot_at(&self, [column, line]: [usize; 2], scene: &Scene<'_>) -> Option<[usize; 2]> {
        let layout = self.layout()?;
        let [left, top] = layout.origin();
        let [across, down] = scene.style.dots_per_glyph();
        let x = column.checked_sub(left)? / scene.style.glyph_width() * across;
        let y = line.checked_sub(top)? * down;
        (x < layout.window.width && y < layout.window.height).then_some([x, y])
    }

    fn cell_at(&self, [x, y]: [usize; 2]) -> Option<Point> {
        Some(self.layout()?.window.cell(x, y))
    }
}

/// Drops key hints from the end until the rest fit, but keeps the last, which says how to leave.
fn keys_within(keys: &str, columns: usize) -> String {
    let mut keys: Vec<&str> = keys.split("  ").collect();
    while keys.len() > 2 && keys.join("  ").len() > columns {
        keys.remove(keys.len() - 2);
    }
    keys.join("  ")
}
