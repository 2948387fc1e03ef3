//! The editor's rectangular selection, from its anchor to the cursor, and the keys that act on it.

use super::editing::Tool;
use super::stamp::Stamp;
use super::{Action, Input, Screen};
use crate::language::Command;
use crate::model::geometry::{Point, Rect};
use crate::output::Scene;

/// The name under which the editor has `copy` remember cells.
const CLIPBOARD: &str = "clipboard";
/// More cells than this could not follow the cursor smoothly.
const MOST_CARRIED: usize = 20_000;

impl Screen {
    pub(super) fn selection(&self) -> Option<Rect> {
        let Tool::Selection(anchor) = &self.tool else { return None };
        let cell = |point: &Point| Rect::new(point.clone(), 1, 1);
        Some(cell(anchor).union(&cell(self.cursor.as_ref()?)))
    }

    pub(super) fn select(&mut self, input: Input, scene: &Scene<'_>) -> Option<Action> {
        let area = self.selection()?;
        let copy = Command::Copy { name: CLIPBOARD.into(), area: Some(area.clone()) };
        let erase = Command::Erase(area.clone());
        let (commands, tool) = match input {
            Input::Press(at) | Input::Drag(at) => {
                let point = self.cell_at(self.dot_at(at, scene)?)?;
                if matches!(input, Input::Press(_)) {
                    self.tool = Tool::Selection(point.clone());
                }
                self.cursor = Some(point);
                return None;
            }
            Input::Key('d') => (vec![erase], Tool::Pen),
            Input::Key('k') => (vec![Command::Crop(area)], Tool::Pen),
            Input::Key('c') => (vec![copy], self.take_cells(area, true, scene)?),
            Input::Key('x') => (vec![copy, erase], self.take_cells(area, true, scene)?),
            Input::Key('m') => (vec![copy, erase], self.take_cells(area, false, scene)?),
            _ => return None,
        };
        self.tool = tool;
        Some(Action::Run(commands))
    }

    /// Makes a stamp of the cells in `area`, and moves the cursor so that it starts over them.
    fn take_cells(&mut self, area: Rect, is_reusable: bool, scene: &Scene<'_>) -> Option<Tool> {
        let corner = area.corner.clone();
        let cells = scene.world.pattern.cells_in(area).take(MOST_CARRIED + 1);
        let near = cells.map(|(point, colour)| Some(((&point - &corner).small()?, colour)));
        let cells = near.collect::<Option<Vec<_>>>().filter(|cells| cells.len() <= MOST_CARRIED);
        let Some(cells) = cells.filter(|cells| !cells.is_empty()) else {
            self.message = Some(format!("select from 1 to {MOST_CARRIED} cells, or use `copy`"));
            return None;
        };
        let stamp = Stamp::of_cells(CLIPBOARD, cells, is_reusable);
        let (left, top) = stamp.corner();
        self.cursor = Some(Point::new(corner.x + left, corner.y + top));
        Some(Tool::Stamp(stamp))
    }
}
