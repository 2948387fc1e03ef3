//! The moves of a game, each with what it was worth.

use super::{outcome, spelt, standing};
use crate::game::review::Remark;
use crate::game::{Counts, spelt_squares};
use crate::output::Scene;
use crate::output::text::{Role, Text};

fn score(points: Counts) -> String {
    format!("{}-{}", points.white, points.black)
}

pub fn review(remarks: &[Remark], scene: &Scene<'_>) -> Text {
    /// The column's greatest width. A longer opening move overflows only its own row.
    const WIDEST: usize = 25;
    if remarks.is_empty() {
        return Text::of(Role::Plain, "no move has been made");
    }
    let played = |Remark { played, .. }: &Remark| {
        format!("{} {}", played.colour, spelt_squares(&played.squares))
    };
    let width = remarks.iter().map(|remark| played(remark).len()).max().unwrap_or(0).min(WIDEST);
    let mut text =
        Text::of(Role::Faint, format_args!("move  gen  {:width$}  worth  better", "played"));
    for remark in remarks {
        let role = if remark.is_decisive { Role::Strong } else { Role::Plain };
        let (number, generation) = (remark.number, remark.played.generation);
        text.line(role, format_args!("{number:4} {generation:4}  {:width$}", played(remark)));
        text.add(role, format_args!("  {}", score(remark.worth)));
        if let Some((squares, points)) = &remark.better {
            text.add(role, format_args!("    {} ({})", spelt_squares(squares), score(*points)));
        }
    }
    let has_rounds = scene.game.is_some_and(|game| game.settings.has_rounds());
    let end = if has_rounds { "the best answer and no more moves" } else { "Black's best answer" };
    text.line(
        Role::Faint,
        format_args!("worth: the points that White and Black would get with {end}"),
    );
    if let Some(Remark { number, played, .. }) = remarks.iter().find(|remark| remark.is_decisive) {
        let is_winner =
            scene.game.and_then(|game| game.verdict()?.points.leader()) == Some(played.colour);
        let kind = if is_winner { "winning move" } else { "mistake" };
        text.line(
            Role::Strong,
            format_args!(
                "move {number}, {}'s {kind}, decided the game; `review {number}` shows it",
                played.colour.title()
            ),
        );
    }
    text.append(scene.game.map(standing).unwrap_or_default());
    text
}

/// The text shown with the board when one move is reviewed.
pub fn remark(Remark { number, played, worth, better, is_decisive }: &Remark) -> Text {
    let decided = if *is_decisive { ", which decided the game" } else { "" };
    let played_text = spelt(played.colour, &played.squares);
    let mut text = Text::of(Role::Plain, format_args!("move {number}: {played_text}{decided}"));
    text.line(Role::Plain, format_args!("to expect: {}", outcome(*worth)));
    match better {
        Some((squares, points)) => text.line(
            Role::Plain,
            format_args!("better: {}, and {}", spelt(played.colour, squares), outcome(*points)),
        ),
        None => text.line(Role::Plain, "no better move was found"),
    };
    text
}
