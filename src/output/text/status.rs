//! The status line: a fixed form for scripts, and plainer words for a terminal.

use super::states::Tints;
use super::{Role, Text};
use crate::model::cell::{Colour, State};
use crate::model::rule::Rule;
use crate::model::topology::{Border, Space, Twist};
use crate::model::world::World;
use crate::output::Scene;

/// The lines under a board. On a terminal, the counts of states keep to one line.
pub fn brief(scene: &Scene<'_>) -> Text {
    match scene.screen {
        Some([columns, _]) => for_people(scene.world, columns),
        None => for_scripts(scene.world),
    }
}

/// What the command `status` prints, with every state.
pub fn full(scene: &Scene<'_>) -> Text {
    if scene.screen.is_some() { for_people(scene.world, usize::MAX) } else { brief(scene) }
}

/// The status line for scripts and transcripts. They parse it, so its format must not change.
fn for_scripts(world: &World) -> Text {
    let mut text = totals(world, true);
    text.add(Role::Plain, format_args!("  {}", world.space));
    if !world.rule.is_life() {
        text.add(Role::Plain, format_args!("  {}", world.rule));
    }
    text.add(Role::Plain, inverted(world));
    if world.rule.has_states() {
        text.line(Role::Plain, if world.pattern.is_empty() { "states  none" } else { "states" });
        for (state, count) in world.pattern.state_counts() {
            text.add(Role::Plain, format_args!("  {}:{count}", state.0));
        }
    }
    text
}

fn for_people(world: &World, columns: usize) -> Text {
    let mut text = totals(world, !world.rule.has_states());
    text.add(Role::Plain, format_args!("  {}", space_name(world.space)));
    if !world.rule.is_life() {
        text.add(Role::Plain, format_args!("  rule {}", world.rule));
    }
    text.add(Role::Plain, inverted(world));
    if let Some(tints) = Tints::of_rule(&world.rule).filter(|_| world.rule.has_states()) {
        text.append(legend(world, &tints, columns));
    }
    text
}

fn totals(world: &World, by_colour: bool) -> Text {
    let mut text =
        Text::of(Role::Plain, format_args!("gen {}  pop {}", world.generation, world.population()));
    for colour in [Colour::White, Colour::Black].into_iter().filter(|_| by_colour) {
        text.add(Role::Plain, format_args!("  {colour} {}", world.count(colour)));
    }
    text
}

fn inverted(world: &World) -> &'static str {
    if world.rule.is_inverted_at(&world.generation) { "  inverted" } else { "" }
}

fn space_name(space: Space) -> String {
    let field = match space {
        Space::Open => return "open plane".into(),
        Space::Band(_) => return space.to_string(),
        Space::Field(field) => field,
    };
    let border = match field.border {
        Border::Dead => "dead border".into(),
        Border::Wrap => "wrapping border".into(),
        Border::Twisted(Twist::Shifted(..)) => format!("shifted torus {}", space.suffix()),
        Border::Twisted(Twist::Klein { .. }) => format!("Klein bottle {}", space.suffix()),
        Border::Twisted(Twist::Cross) => "cross-surface".into(),
        Border::Twisted(Twist::Sphere) => "sphere".into(),
    };
    format!("{} field, {border}", field.size)
}

/// Each state that is present, with its character, its name and its number of cells.
fn legend(world: &World, tints: &Tints, columns: usize) -> Text {
    const MORE: &str = "...";
    let mut text = Text::of(Role::Plain, if world.pattern.is_empty() { "no cells" } else { "" });
    let mut used = 0;
    for (state, count) in world.pattern.state_counts() {
        let entry = format!(" {}: {count}   ", state_name(&world.rule, state));
        used += 1 + entry.chars().count();
        if used + MORE.len() > columns {
            text.add(Role::Plain, MORE);
            break;
        }
        let (character, role) = tints.solid(state, ' ', false);
        text.add(role, character).add(Role::Plain, entry);
    }
    text
}

/// What a state means under a rule, or its number if the rule does not say.
pub fn state_name(rule: &Rule, state: State) -> String {
    const WIREWORLD: &[&str] = &["empty", "head", "tail", "wire"];
    const HISTORY: &[&str] =
        &["dead", "alive", "trail", "marked alive", "marked dead", "alive from the start", "wall"];
    let name = match rule {
        Rule::File(file)
            if file.name.eq_ignore_ascii_case("wireworld") && file.names.len() == 4 =>
        {
            WIREWORLD.get(state.index()).copied()
        }
        Rule::File(file) => file.names.get(state.index()).and_then(Option::as_deref),
        Rule::Marked(_) => HISTORY.get(state.index()).copied(),
        _ if !rule.has_states() => None,
        _ => Some(if state == State::BLACK { "alive" } else { "dying" }),
    };
    name.map_or_else(|| rule.name_of(state), String::from)
}
