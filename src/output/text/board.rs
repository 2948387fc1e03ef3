//! The board under a command: the world as truly as the screen allows, or its differences from
//! another.

use super::glyph::Glyph;
use super::layout::Layout;
use super::{Role, Text};
use crate::analysis::Difference;
use crate::model::topology::Space;
use crate::model::view::{Style, View};
use crate::model::world::World;
use crate::output::Scene;

/// Whether the whole field or pattern is drawn, a dot for each cell.
fn shows_all(scene: &Scene<'_>, more_lines: usize) -> bool {
    let window = Layout::new(scene, more_lines).window;
    window.zoom == 0 && scene.world.extent().is_none_or(|all| window.cells().encloses(&all))
}

/// Whether the style and the part to draw are ours to choose.
fn is_free_to_fit(scene: &Scene<'_>) -> bool {
    let has_letters = matches!(scene.style, Style::Grid | Style::Classic);
    scene.screen.is_some() && scene.drawn_game().is_none() && scene.view.is_fitted() && has_letters
}

/// Half blocks tell states apart only by colour.
fn blocks_will_do(scene: &Scene<'_>) -> bool {
    scene.has_blocks && (scene.colour || !scene.world.rule.has_states())
}

/// The scene in half blocks, if only that shows all of it on the screen.
pub fn in_blocks_if_needed<'a>(scene: &Scene<'a>, more_lines: usize) -> Scene<'a> {
    let blocks = Scene { style: Style::Blocks, ..*scene };
    let is_needed = is_free_to_fit(scene) && blocks_will_do(scene) && !shows_all(scene, more_lines);
    if is_needed && shows_all(&blocks, more_lines) { blocks } else { *scene }
}

/// The scene on a screen that is tall enough for it, if it needs no more than a little scrolling.
pub fn scrolling_if_needed<'a>(scene: &Scene<'a>, more_lines: usize) -> Scene<'a> {
    /// More than this would push everything else out of sight at every step.
    const SCREENS: usize = 3;
    let screen = scene.screen.map(|[columns, rows]| [columns, SCREENS * rows]);
    let tall = Scene { screen, ..*scene };
    let is_needed = is_free_to_fit(scene) && !shows_all(scene, more_lines);
    if is_needed && shows_all(&tall, more_lines) { tall } else { *scene }
}

/// A world that is a little too large is drawn in another way, and not reduced.
fn truest<'a>(scene: &Scene<'a>, more_lines: usize) -> Scene<'a> {
    let scene = scrolling_if_needed(&in_blocks_if_needed(scene, more_lines), more_lines);
    if !is_free_to_fit(&scene) || Layout::new(&scene, more_lines).window.zoom == 0 {
        return scene;
    }
    // Half blocks halve what must be lost. Without them, letters with no gaps may lose nothing.
    let style = if blocks_will_do(&scene) { Style::Blocks } else { Style::Classic };
    let narrow = scrolling_if_needed(&Scene { style, ..scene }, more_lines);
    if style == Style::Blocks || shows_all(&narrow, more_lines) { narrow } else { scene }
}

pub fn world(scene: &Scene<'_>, more_lines: usize) -> Text {
    const WAY_OUT: &str = "; see `help view`";
    let scene = &truest(scene, more_lines);
    let mut layout = Layout::new(scene, more_lines);
    let has_room = |caption: &&mut String| {
        scene.screen.is_some_and(|[columns, _]| caption.len() + WAY_OUT.len() < columns)
    };
    layout.caption.iter_mut().filter(has_room).for_each(|caption| *caption += WAY_OUT);
    layout.captioned(scene, &|_, _, glyph| glyph)
}

/// The marks for missing, extra and recoloured cells.
pub const DIFFERENCE_MARKS: [Glyph; 3] =
    [('-', Role::Removed), ('+', Role::Added), ('x', Role::Mark)];

pub fn difference(scene: &Scene<'_>, difference: &Difference) -> Text {
    let scene = Scene {
        world: &difference.both,
        game: None,
        view: &Default::default(),
        style: Style::Grid,
        ..*scene
    };
    let scene = scrolling_if_needed(&scene, 0);
    let mut layout = Layout::new(&scene, 0);
    // If not everything fits, the differences matter most.
    let places = difference
        .kinds()
        .into_iter()
        .filter_map(|(_, cells)| cells.bounds())
        .reduce(|a, b| a.union(&b));
    if let Some(places) = places.filter(|_| layout.window.zoom > 0) {
        let view = View::of(places.grown(3));
        let open = World { space: Space::Open, ..scene.world.clone() };
        layout = Layout::new(&Scene { view: &view, world: &open, ..scene }, 0);
    }
    let marks = difference.kinds().map(|(_, cells)| layout.sample(cells));
    layout.captioned(&scene, &|x, y, glyph| {
        let mark = marks.iter().zip(DIFFERENCE_MARKS).find(|(cells, _)| cells.get(x, y).is_live());
        mark.map_or(glyph, |(_, mark)| mark)
    })
}
