//! The panel beside a game's board on a terminal. It depends only on the position, so it is the
//! same after `show`, `undo` or `edit` as after the move itself.

use super::answers::by_player;
use super::{
    instruction, introduction, last_move, player_name, points, reason, spelt, standing,
    whereabouts, winner,
};
use crate::game::{Game, Move, Variant};
use crate::model::cell::Colour;
use crate::output::Scene;
use crate::output::text::glyph::{solid, stone};
use crate::output::text::{Ground, Role, Text};

/// Builds the panel. If `is_at_prompt`, it also says what to type.
pub fn panel(scene: &Scene<'_>, is_at_prompt: bool) -> Text {
    let Some(game) = scene.game else { return Text::default() };
    let mut text = players(game, scene);
    text.line(Role::Plain, "");
    if let Some(last) = last_move(game, scene.world) {
        text.line(Role::Plain, named(game, last)).line(Role::Plain, "");
    }
    match game.verdict() {
        _ if scene.is_browsing => _ = text.line(Role::Plain, whereabouts(game, scene.world)),
        Some(verdict) => {
            text.line(Role::Strong, winner(game, verdict));
            text.line(Role::Strong, format_args!("result  {}", points(verdict.points)));
            text.line(Role::Plain, reason(verdict, game.generation));
            if let Some(latest) = &scene.total.latest {
                text.line(Role::Plain, "").line(Role::Plain, by_player(latest));
            }
            if is_at_prompt {
                text.line(Role::Plain, "").line(Role::Faint, AFTERWARDS);
            }
        }
        None if is_at_prompt => _ = text.append(standing(game)).add(Role::Plain, instruction(game)),
        None => _ = text.append(standing(game)),
    }
    if game.is_opening() {
        let outlook = game.outlook.map(introduction::outlook);
        text.line(Role::Plain, "").line(Role::Plain, outlook.unwrap_or_default());
        text.line(Role::Faint, introduction::rules(&game.settings).join(" "));
    }
    text
}

const AFTERWARDS: &str = "Now try `review`, `back`, `rematch` or `export game.gif`.";

/// A one-line summary, for when there is no room for the panel.
pub fn headline(scene: &Scene<'_>) -> Text {
    let Some(game) = scene.game else { return Text::default() };
    if scene.is_browsing {
        return Text::of(Role::Plain, whereabouts(game, scene.world));
    }
    if let Some(verdict) = game.verdict() {
        let mut text = Text::of(Role::Strong, winner(game, verdict));
        text.add(Role::Plain, format_args!(" ({})", reason(verdict, game.generation)));
        return text;
    }
    let mut text = standing(game);
    if let Some(last) = last_move(game, scene.world) {
        text.add(Role::Plain, format_args!("; {}", named(game, last)));
    }
    text
}

fn players(game: &Game, scene: &Scene<'_>) -> Text {
    let settings = &game.settings;
    let kind = match settings.variant {
        Variant::Static => "Static game",
        Variant::Dynamic => "Dynamic game",
        Variant::Puzzle => "Puzzle",
    };
    let mut text = Text::of(Role::Strong, kind);
    if let Some(seed) = settings.seed {
        text.add(Role::Plain, format_args!(", seed {seed}"));
    }
    for colour in [Colour::White, Colour::Black] {
        let (glyph, role) = match scene.has_stones {
            true => stone(colour, Ground::Board, scene.has_unicode),
            false => solid(Some(colour), ' ', false),
        };
        let player = player_name(settings.player(colour));
        text.line(role, glyph).add(Role::Plain, format_args!(" {}: {player}", colour.title()));
    }
    text
}

fn named(game: &Game, last: &Move) -> String {
    let who = if game.settings.is_computer(last.colour) { "computer" } else { "last move" };
    format!("{who}: {}", spelt(last.colour, &last.squares))
}
