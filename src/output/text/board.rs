//! The board printed after a command: the world in as much detail as fits, or a diff of two worlds.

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

/// Whether the style may be changed automatically to fit the screen.
fn is_free_to_restyle(scene: &Scene<'_>) -> bool {
    let has_letters = matches!(scene.style, Style::Grid | Style::Classic);
    scene.screen.is_some() && scene.drawn_game().is_none() && has_letters
}

/// The styles that suit the scene, from the largest cells to the smallest.
pub fn styles(scene: &Scene<'_>) -> Vec<Style> {
    let world = scene.world;
    // Without colour, half blocks cannot tell states apart, nor braille black from white.
    let has_blocks = is_free_to_restyle(scene)
        && scene.has_unicode
        && (scene.colour || !world.rule.has_states());
    let has_braille = has_blocks && (scene.colour || !world.has_both_colours());
    let finer = [has_blocks.then_some(Style::Blocks), has_braille.then_some(Style::Braille)];
    [scene.style].into_iter().chain(finer.into_iter().flatten()).collect()
}

/// The largest style that shows the whole field cell for cell. Failing that, it is the largest
/// that shows all the live cells, and failing that the finest.
pub fn best_style(scene: &Scene<'_>, more_lines: usize) -> Style {
    let styles = styles(scene);
    let [.., _, finest] = styles[..] else { return scene.style };
    let scenes = || styles.iter().map(|&style| Scene { style, ..*scene });
    let whole = scenes().find(|scene| scene.view.is_fitted() && shows_all(scene, more_lines));
    let exact = || scenes().find(|scene| Layout::new(scene, more_lines).window.zoom == 0);
    whole.or_else(exact).map_or(finest, |scene| scene.style)
}

/// Pretends that the screen is taller, if a little scrolling would show the whole world.
pub fn scrolling_if_needed<'a>(scene: &Scene<'a>, more_lines: usize) -> Scene<'a> {
    /// More than this would push everything else out of sight at every step.
    const SCREENS: usize = 3;
    let screen = scene.screen.map(|[columns, rows]| [columns, SCREENS * rows]);
    let tall = Scene { screen, ..*scene };
    let is_needed =
        is_free_to_restyle(scene) && scene.view.is_fitted() && !shows_all(scene, more_lines);
    if is_needed && shows_all(&tall, more_lines) { tall } else { *scene }
}

/// The scene as it is best drawn at the prompt, where a board may also scroll.
fn clearest<'a>(scene: &Scene<'a>, more_lines: usize) -> Scene<'a> {
    let best = Scene { style: best_style(scene, more_lines), ..*scene };
    if !is_free_to_restyle(scene) || shows_all(&best, more_lines) {
        return best;
    }
    // Letters without gaps are half as wide as the grid, and need no Unicode.
    let is_reduced = Layout::new(&best, more_lines).window.zoom > 0;
    let letters = [scene.style].into_iter().chain(is_reduced.then_some(Style::Classic));
    let mut tall = letters.map(|style| scrolling_if_needed(&Scene { style, ..*scene }, more_lines));
    tall.find(|tall| shows_all(tall, more_lines)).unwrap_or(best)
}

pub fn world(scene: &Scene<'_>, more_lines: usize) -> Text {
    const WAY_OUT: &str = "; see `help view`";
    let scene = &clearest(scene, more_lines);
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
