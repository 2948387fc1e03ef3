//! The panel beside a game's board on a terminal. It depends only on the position, so it is the
//! same after `show`, `undo` or `edit` as after the move itself.

use super::answers::by_player;
use super::{
    instruction, introduction, last_move, player_name, result, spelt, standing, whereabouts,
};
use crate::game::{Game, Move, Settings, Variant};
use crate::model::cell::Colour;
use crate::output::Scene;
use crate::output::text::glyph::{Glyph, solid, stone};
use crate::output::text::{Ground, Role, Text};

const AFTERWARDS: &str = "Now try `review`, `retry`, `rematch` or `export game.gif`.";

/// Builds the panel. If `is_at_prompt`, it also says what to type.
pub fn panel(scene: &Scene<'_>, is_at_prompt: bool) -> Text {
    let Some(game) = scene.game else { return Text::default() };
    let mut text = players(game, scene);
    text.line(Role::Plain, "");
    if let Some(last) = last_move(game, scene.world) {
        text.line(Role::Plain, named(game, last)).line(Role::Plain, "");
    }
    text.append(headline(scene));
    match game.verdict() {
        _ if scene.is_browsing || !is_at_prompt => {}
        Some(_) => {
            text.line(Role::Plain, "")
                .line(Role::Plain, scene.total.latest.as_ref().map(by_player).unwrap_or_default());
            text.line(Role::Plain, "").line(Role::Faint, AFTERWARDS);
        }
        None => _ = text.add(Role::Plain, instruction(game)),
    }
    if game.is_opening() {
        let outlook = game.outlook.map(|outlook| introduction::outlook(outlook, &game.settings));
        text.line(Role::Plain, "").line(Role::Plain, outlook.unwrap_or_default());
        text.line(Role::Faint, introduction::rules(&game.settings).join(" "));
    }
    text
}

/// The result, or whose turn it is.
pub fn headline(scene: &Scene<'_>) -> Text {
    let Some(game) = scene.game else { return Text::default() };
    match game.verdict() {
        _ if scene.is_browsing => Text::of(Role::Plain, whereabouts(game, scene.world)),
        Some(verdict) => Text::of(Role::Strong, result::sentences(game, verdict)),
        None => standing(game),
    }
}

pub(super) fn title(settings: &Settings) -> String {
    match (settings.variant, settings.grade, settings.day) {
        (Variant::Static, ..) => "Static game".into(),
        (Variant::Dynamic, ..) => "Dynamic game".into(),
        (_, Some(grade), Some(day)) => format!("Puzzle of {day}, grade {grade}"),
        (_, Some(grade), None) => format!("Puzzle, grade {grade}"),
        (_, None, _) => "Puzzle".into(),
    }
}

pub(super) fn piece(colour: Colour, scene: &Scene<'_>) -> Glyph {
    match scene.has_stones {
        true => stone(colour, Ground::Board, scene.has_unicode),
        false => solid(Some(colour), ' ', false),
    }
}

fn players(game: &Game, scene: &Scene<'_>) -> Text {
    let settings = &game.settings;
    let mut text = Text::of(Role::Strong, title(settings));
    if let Some(seed) = settings.seed.filter(|_| settings.day.is_none()) {
        text.add(Role::Plain, format_args!(", seed {seed}"));
    }
    for colour in [Colour::White, Colour::Black] {
        let (glyph, role) = piece(colour, scene);
        let player = player_name(settings.player(colour));
        text.line(role, glyph).add(Role::Plain, format_args!(" {}: {player}", colour.title()));
    }
    text
}

fn named(game: &Game, last: &Move) -> String {
    let who = if game.settings.is_computer(last.colour) { "computer" } else { "last move" };
    format!("{who}: {}", spelt(last.colour, &last.squares))
}
