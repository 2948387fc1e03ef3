//! A pattern's labels, its bounding box and the positions of its objects, in words.

use super::board::scrolling_if_needed;
use super::layout::Layout;
use super::{Role, Text};
use crate::analysis::find::Occurrence;
use crate::base::words::{brief, counted};
use crate::model::geometry::{Rect, Spot};
use crate::model::pattern::Pattern;
use crate::model::view::Style;
use crate::model::world::World;
use crate::output::Scene;

/// The bounding box as the arguments of `crop`, and then as ranges.
fn bounds(bounds: Option<Rect>) -> String {
    let Some(bounds) = bounds else { return "no cells".into() };
    let Rect { corner, width, height } = &bounds;
    let [x, y, width, height] = [&corner.x, &corner.y, width, height].map(brief);
    format!("bounds {x} {y} {width} {height} ({bounds})")
}

pub fn info(world: &World) -> Text {
    let mut text = Text::of(Role::Plain, bounds(world.live_bounds()));
    for (label, value) in [("name", &world.about.name), ("author", &world.about.author)] {
        if let Some(value) = value {
            text.line(Role::Plain, format_args!("{label} ")).add(Role::Strong, value);
        }
    }
    for comment in &world.about.comments {
        text.line(Role::Plain, format!("# {comment}").trim_end());
    }
    text
}

/// The compass direction of a displacement. North is up.
pub fn direction((dx, dy): Spot) -> Option<&'static str> {
    const BY_SIGN: [[&str; 3]; 3] = [
        ["north-west", "north", "north-east"],
        ["west", "", "east"],
        ["south-west", "south", "south-east"],
    ];
    let name = BY_SIGN[(dy.signum() + 1) as usize][(dx.signum() + 1) as usize];
    Some(name).filter(|name| !name.is_empty())
}

pub fn found(found: &[Occurrence], is_periodic: bool) -> Text {
    let mut text = Text::default();
    for Occurrence { corner, phase, orientation: turn, shift } in found {
        let place = format!("{} {} phase {phase} {turn}", corner.x, corner.y);
        text.line(Role::Plain, place.trim_end());
        if let Some(direction) = direction(*shift) {
            text.add(Role::Plain, format_args!(", going {direction}"));
        }
    }
    text.line(Role::Strong, format_args!("{} found", found.len()));
    if !is_periodic {
        text.add(Role::Plain, "; it is not periodic, so only this phase was looked for");
    }
    text
}

pub fn envelope(envelope: &Pattern, scene: &Scene<'_>) -> Text {
    let world = scene.world.with_pattern(envelope.clone());
    let whole = Scene { world: &world, game: None, style: Style::Grid, ..*scene };
    let layout = Layout::new(&scrolling_if_needed(&whole, 0), 0);
    let ever = layout.sample(envelope);
    let mut text = layout.captioned(&Scene { world: scene.world, ..whole }, &|x, y, glyph| {
        let is_later =
            ever.get(x, y).is_live() && !matches!(glyph.1, Role::Solid(_) | Role::Tinted(_));
        if is_later { ('+', Role::Added) } else { glyph }
    });
    let cells = counted(envelope.population(), "cell");
    text.line(Role::Plain, format_args!("envelope of {cells}, {}", bounds(envelope.bounds())));
    text
}
