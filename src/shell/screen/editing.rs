//! The keys and clicks that change cells.

use super::menu::{Choice, Menu};
use super::stamp::Stamp;
use super::{Action, Input, Screen, Surface};
use crate::language::Command;
use crate::model::cell::State;
use crate::model::geometry::{Orientation, Point};
use crate::model::pattern::Pattern;
use crate::model::world::World;
use crate::output::Scene;

/// The editor's current tool.
pub enum Tool {
    Pen,
    Stroke(Stroke),
    Menu(Menu),
    Stamp(Stamp),
    /// A selection, with the corner at which it began.
    Selection(Point),
}

/// Cells being painted while the button is down.
pub struct Stroke {
    cell: State,
    points: Vec<Point>,
    /// The dot that the pointer was last on.
    last: [usize; 2],
}

impl Tool {
    pub fn name(&self) -> &'static str {
        if let Self::Stamp(stamp) = self { stamp.name() } else { "pen" }
    }

    /// The world's cells with those that the tool is about to put there.
    pub fn preview(&self, world: &World, cursor: Option<&Point>) -> Pattern {
        let coming: Vec<(Point, State)> = match (self, cursor) {
            (Self::Stroke(Stroke { cell, points, .. }), _) => {
                points.iter().map(|point| (point.clone(), *cell)).collect()
            }
            (Self::Stamp(stamp), Some(corner)) => stamp.cells(corner),
            _ => Vec::new(),
        };
        let fits = |(point, _): &&(Point, State)| world.check_on_field(point).is_ok();
        let cells = coming.iter().filter(fits);
        cells.fold(world.pattern.clone(), |all, (point, cell)| all.with_cell(point, *cell))
    }
}

impl Screen {
    /// Ends the stroke on any input except a drag, and returns the command that paints it.
    pub fn end_stroke(&mut self, input: Input) -> Option<Command> {
        let Tool::Stroke(Stroke { cell, points, .. }) = &self.tool else { return None };
        if matches!(input, Input::Drag(_)) {
            return None;
        }
        let command = Command::Set(*cell, points.clone());
        self.tool = Tool::Pen;
        Some(command)
    }

    pub fn take_up(&mut self, name: &'static str, pattern: &Pattern) {
        self.tool = Tool::Stamp(Stamp::new(name, pattern, self.pen.cell()));
    }

    pub(super) fn choose(&mut self, input: Input, scene: &Scene<'_>) -> Option<Action> {
        let Tool::Menu(menu) = &mut self.tool else { return None };
        let chosen = match menu.handle(input, scene.screen.map_or(0, |[_, rows]| rows)) {
            Choice::Undecided => return None,
            Choice::Cancelled => None,
            Choice::Chosen(entry) => Some(Action::Fetch(entry)),
        };
        self.tool = Tool::Pen;
        chosen
    }

    pub(super) fn edit(&mut self, input: Input, scene: &Scene<'_>) -> Option<Action> {
        match (input, &mut self.tool) {
            (_, Tool::Selection(_)) => return self.select(input, scene),
            (Input::Key('s'), tool) => {
                *tool = Tool::Selection(self.cursor.clone()?);
                self.running = false;
            }
            (Input::Key('u'), _) => return Some(Action::Run(vec![Command::Undo])),
            (Input::Key('r'), _) => return Some(Action::Run(vec![Command::Redo])),
            (Input::Key('p'), tool) => {
                *tool = Tool::Menu(Menu::new());
                self.running = false;
            }
            (Input::Key('t'), Tool::Stamp(stamp)) => stamp.orient(Orientation::CLOCKWISE),
            (Input::Key('x'), Tool::Stamp(stamp)) => stamp.orient(Orientation::FLIP_X),
            (Input::Key(key @ ('w' | 'b')), tool) => {
                let rule = &scene.world.rule;
                let highest = rule.highest_with_white();
                self.pen = match key {
                    'w' if rule.has_states() => State(self.pen.0 % highest.0 + 1),
                    'w' => highest,
                    _ if !rule.has_states() => State::BLACK,
                    _ if self.pen == State::BLACK => highest,
                    _ => State(self.pen.0 - 1),
                };
                if let Tool::Stamp(stamp) = tool {
                    stamp.colour = stamp.colour.and(self.pen.cell());
                }
                return Some(Action::Run(vec![Command::Enter(Some(self.pen))]));
            }
            (Input::Enter, _) => return self.click(self.cursor.clone()?, None, scene),
            (Input::Press(at), _) => return self.press(at, scene),
            (Input::Drag(at), _) => self.drag(self.dot_at(at, scene)?),
            _ => {}
        }
        None
    }

    fn press(&mut self, at: [usize; 2], scene: &Scene<'_>) -> Option<Action> {
        if let Some(Surface::Game(board)) = &self.surface {
            let (x, y) = board.square_at(at)?;
            return self.click(Point::new(x, y), None, scene);
        }
        let dot = self.dot_at(at, scene)?;
        self.click(self.cell_at(dot)?, Some(dot), scene)
    }

    fn drag(&mut self, to: [usize; 2]) {
        let Tool::Stroke(Stroke { last: from, .. }) = self.tool else { return };
        // The pointer may have skipped cells.
        let steps = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]));
        let along = |step: usize| {
            [0, 1].map(|axis| (from[axis] * (steps - step) + to[axis] * step + steps / 2) / steps)
        };
        let mut points: Vec<_> = (1..=steps).filter_map(|step| self.cell_at(along(step))).collect();
        self.cursor = points.last().cloned().or(self.cursor.take());
        if let Tool::Stroke(stroke) = &mut self.tool {
            points.retain(|point| !stroke.points.contains(point));
            stroke.points.append(&mut points);
            stroke.last = to;
        }
    }

    /// Uses the tool on a cell. With the pen, a mouse click (`dot` is given) begins a stroke.
    fn click(
        &mut self,
        point: Point,
        dot: Option<[usize; 2]>,
        scene: &Scene<'_>,
    ) -> Option<Action> {
        self.cursor = Some(point.clone());
        self.running = false;
        if self.layout().is_some_and(|layout| layout.window.zoom > 0) {
            // When zoomed out, a dot covers several cells, so zoom in instead of guessing.
            self.camera.look_at(point, 0);
            return None;
        }
        let cell =
            if scene.world.pattern.state(&point) == self.pen { State::DEAD } else { self.pen };
        let command = match (&self.tool, dot) {
            (Tool::Stamp(stamp), _) => {
                let command = stamp.command(&point);
                if !stamp.is_reusable {
                    self.tool = Tool::Pen;
                }
                command
            }
            (_, None) => Command::Set(cell, vec![point]),
            (_, Some(last)) => {
                self.tool = Tool::Stroke(Stroke { cell, points: vec![point], last });
                return None;
            }
        };
        Some(Action::Run(vec![command]))
    }
}
