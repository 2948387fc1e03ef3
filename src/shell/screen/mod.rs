//! The full screen of `play` and `edit`: what it shows, and what each key and click means.
//!
//! It holds no world. Whatever would change one comes out as an [`Action`] for the shell.

mod camera;
mod terminal;

use std::time::Duration;

use num_bigint::{BigInt, BigUint};

use self::camera::Camera;
pub use self::terminal::{Input, Terminal};
use crate::base::limits;
use crate::base::words::brief;
use crate::language::Playback;
use crate::model::cell::{Cell, Colour, cell_name};
use crate::model::geometry::{Point, Rect};
use crate::model::view::Style;
use crate::output::Scene;
use crate::output::text::layout::Layout;
use crate::output::text::{Role, Text, board, game, report};

const PLAY_KEYS: &str =
    "space pause  n step  +/- speed  arrows pan  i/o zoom  f fit  e edit  q leave";
const EDIT_KEYS: &str =
    "click/Enter draw  arrows  w/b pen  u/r undo/redo  space run  i/o zoom  q leave";
const GAME_KEYS: &str = "click/Enter move  arrows  p pass  u undo  space run  n step  q leave";
/// The speeds that `+` and `-` go through. Past the last, the step doubles.
const SPEEDS: [u64; 6] = [1, 2, 5, 10, 20, 30];
/// Below the board: the status, what is going on, and the keys.
const LINES_BELOW: usize = 3;

/// What an input asks of the shell.
pub enum Action {
    Run(String),
    Step,
    Leave,
}

/// Cells being painted while the button is down.
struct Stroke {
    cell: Cell,
    points: Vec<Point>,
    /// The dot that the pointer was last on.
    last: [usize; 2],
}

pub struct Screen {
    pub running: bool,
    pub step: BigUint,
    pub message: Option<String>,
    fps: u64,
    camera: Camera,
    /// Where the cursor is, while editing.
    cursor: Option<Point>,
    pen: Colour,
    stroke: Option<Stroke>,
    /// The last frame's, to find what a click is on.
    layout: Option<Layout>,
}

impl Screen {
    pub fn playing(playback: &Playback, scene: &Scene<'_>, pen: Option<Colour>) -> Self {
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
            cursor: None,
            pen: pen.unwrap_or(Colour::Black),
            stroke: None,
            layout: None,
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
        let middle = Camera::middle(&self.lay_out(scene).window);
        self.camera.look_at(middle.clone(), 0);
        self.cursor = Some(middle);
        self.running = false;
    }

    fn lay_out(&self, scene: &Scene<'_>) -> Layout {
        Layout::fitting(scene, LINES_BELOW, |room| self.camera.window(scene, room))
    }

    /// Editing needs a character for each cell, and rulers to aim by.
    fn styled<'a>(&self, scene: &Scene<'a>) -> Scene<'a> {
        match scene.world.size() {
            _ if self.is_editing() => Scene { style: Style::Grid, ..*scene },
            Some(_) => board::in_blocks_if_needed(scene, 0),
            // On the plane the style would keep changing as the pattern grew and shrank.
            None => *scene,
        }
    }

    pub fn draw(&mut self, scene: &Scene<'_>) -> Text {
        let points = self
            .stroke
            .iter()
            .flat_map(|stroke| stroke.points.iter().map(|point| (point, stroke.cell)));
        let world = scene.world.with_pattern(
            points.fold(scene.world.pattern.clone(), |cells, (point, cell)| {
                cells.with_cell(point, cell)
            }),
        );
        let scene = Scene { world: &world, ..self.styled(scene) };
        let layout = self.lay_out(&scene);
        self.camera.settle_on(&layout.window);
        let at_cursor = self.cursor.clone().map(|cursor| layout.covering(&Rect::new(cursor, 1, 1)));
        let mut text = layout.captioned(&scene, &|x, y, (glyph, role)| match role {
            _ if !at_cursor.as_ref().is_some_and(|at_cursor| at_cursor(x, y)) => (glyph, role),
            Role::Solid(colour) => (glyph, Role::Cursor(Some(colour))),
            Role::Board { .. } | Role::Outskirts => (glyph, Role::Cursor(None)),
            _ => (glyph, role),
        });
        text.append(report::status(scene.world));
        let pace = format!("{} fps, step {}", self.fps, brief(&self.step));
        match (&self.message, scene.game, &self.cursor) {
            (Some(message), ..) => text.line(Role::Warning, message),
            (_, Some(playing), _) if !self.running => text.append(game::standing(playing)),
            _ if self.running => text.line(Role::Plain, format_args!("playing, {pace}")),
            (_, _, None) => text.line(Role::Plain, format_args!("paused, {pace}")),
            (_, _, Some(cursor)) => text
                .line(Role::cell(Some(self.pen)), self.pen)
                .add(Role::Plain, format_args!(" pen at {cursor}")),
        };
        let edit_keys = if scene.game.is_some() { GAME_KEYS } else { EDIT_KEYS };
        text.line(Role::Faint, if self.is_editing() { edit_keys } else { PLAY_KEYS });
        scene.screen.into_iter().for_each(|size| text.clip(size));
        self.layout = Some(layout);
        text
    }

    /// The command for a stroke that is over, which any input but more dragging makes it.
    pub fn end_stroke(&mut self, input: Input) -> Option<String> {
        let Stroke { cell, points, .. } =
            self.stroke.take_if(|_| !matches!(input, Input::Drag(_)))?;
        Some(format!(
            "set {} {}",
            cell_name(cell),
            points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
        ))
    }

    pub fn handle(&mut self, input: Input, scene: &Scene<'_>) -> Option<Action> {
        let scene = &self.styled(scene);
        if !matches!(input, Input::Release | Input::Redraw | Input::Drag(_)) {
            self.message = None;
        }
        match input {
            Input::Leave | Input::Key('q') => return Some(Action::Leave),
            Input::Key(' ') => self.running = !self.running,
            Input::Key('n') => {
                self.running = false;
                return Some(Action::Step);
            }
            Input::Key('+' | '=') => self.faster(),
            Input::Key('-' | '_') => self.slower(),
            Input::Key('i') => self.camera.zoom_by(-1, self.cursor.clone()),
            Input::Key('o') => self.camera.zoom_by(1, None),
            Input::Key('f') => self.camera = Camera::fitting(),
            Input::Key('e') => self.begin_editing(scene),
            Input::Wheel { inwards, at } => {
                let under = self.dot_at(at, scene).and_then(|dot| self.cell_at(dot));
                self.camera.zoom_by(if inwards { -1 } else { 1 }, under.filter(|_| inwards));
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
        let Some(Layout { window, .. }) = &self.layout else { return };
        let Some(cursor) = &mut self.cursor else {
            let pace = |direction: i8, dots: usize| BigInt::from(direction) * (dots / 8).max(1);
            return self.camera.pan(&Point::new(pace(dx, window.width), pace(dy, window.height)));
        };
        let moved = Point::new(
            &cursor.x + (BigInt::from(dx) << window.zoom),
            &cursor.y + (BigInt::from(dy) << window.zoom),
        );
        if scene.board().is_none_or(|board| board.contains(&moved)) {
            *cursor = moved;
            self.camera.keep_in_view(cursor, window);
        }
    }

    fn edit(&mut self, input: Input, scene: &Scene<'_>) -> Option<Action> {
        match input {
            Input::Key('u') => Some(Action::Run("undo".into())),
            Input::Key('r') => Some(Action::Run("redo".into())),
            Input::Key('p') if scene.game.is_some() => Some(Action::Run("pass".into())),
            Input::Key(key @ ('w' | 'b')) => {
                self.pen = if key == 'w' { Colour::White } else { Colour::Black };
                Some(Action::Run(format!("enter {}", self.pen)))
            }
            Input::Enter => self.click(self.cursor.clone()?, None, scene),
            Input::Press(at) => {
                let dot = self.dot_at(at, scene)?;
                self.click(self.cell_at(dot)?, Some(dot), scene)
            }
            Input::Drag(at) => {
                let to = self.dot_at(at, scene)?;
                let from = self.stroke.as_ref()?.last;
                // The pointer may have skipped cells.
                let steps = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]));
                let along = |step: usize| {
                    [0, 1].map(|axis| {
                        (from[axis] * (steps - step) + to[axis] * step + steps / 2) / steps
                    })
                };
                let mut points: Vec<_> =
                    (1..=steps).filter_map(|step| self.cell_at(along(step))).collect();
                let stroke = self.stroke.as_mut()?;
                self.cursor = points.last().cloned().or(self.cursor.take());
                points.retain(|point| !stroke.points.contains(point));
                stroke.points.append(&mut points);
                stroke.last = to;
                None
            }
            _ => None,
        }
    }

    /// Toggles a cell, or begins a stroke there if the pointer is on its `dot`.
    fn click(
        &mut self,
        point: Point,
        dot: Option<[usize; 2]>,
        scene: &Scene<'_>,
    ) -> Option<Action> {
        self.cursor = Some(point.clone());
        self.running = false;
        if self.layout.as_ref()?.window.zoom > 0 {
            // It cannot be known which of the dot's cells was meant.
            self.camera.look_at(point, 0);
            return None;
        }
        let cell = Some(self.pen).filter(|&pen| scene.world.pattern.cell(&point) != Some(pen));
        match (scene.game, dot) {
            (Some(playing), _) => Some(Action::Run(format!(
                "set {} {point}",
                playing.turn().map_or(self.pen, |(turn, _)| turn)
            ))),
            (None, None) => Some(Action::Run(format!("set {} {point}", cell_name(cell)))),
            (None, Some(last)) => {
                self.stroke = Some(Stroke { cell, points: vec![point], last });
                None
            }
        }
    }

    fn dot_at(&self, [column, line]: [usize; 2], scene: &Scene<'_>) -> Option<[usize; 2]> {
        let layout = self.layout.as_ref()?;
        let [left, top] = layout.origin();
        let [across, down] = scene.style.dots_per_glyph();
        let x = column.checked_sub(left)? / scene.style.glyph_width() * across;
        let y = line.checked_sub(top)? * down;
        (x < layout.window.width && y < layout.window.height).then_some([x, y])
    }

    fn cell_at(&self, [x, y]: [usize; 2]) -> Option<Point> {
        Some(self.layout.as_ref()?.window.cell(x, y))
    }
}
