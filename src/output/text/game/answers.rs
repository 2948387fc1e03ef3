//! The answers to questions about a game.

use super::{outcome, player_name, points, spelt, standing};
use crate::base::words::counted;
use crate::game::computer::{Advice, Basis};
use crate::game::solve::{Replies, Solution};
use crate::game::{Match, WORST_VALUE, value};
use crate::output::Scene;
use crate::output::text::{Role, Text};

pub fn advice(advice: &Advice) -> Text {
    let condition = match advice.basis {
        Basis::NoMoreMoves => "if no more cells are added",
        Basis::SomeAnswers => "against the best answer found",
        Basis::Solved => "with best play",
    };
    let mut text = Text::of(Role::Plain, "hint: ");
    text.add(Role::Command, spelt(advice.colour, &advice.squares));
    text.line(Role::Plain, format_args!("expected score: {}, {condition}", points(advice.points)));
    text
}

/// The hint in one line.
pub fn brief_advice(advice: &Advice) -> Text {
    let mut text = Text::of(Role::Plain, "hint (?): ");
    text.add(Role::Command, spelt(advice.colour, &advice.squares));
    text.add(Role::Plain, format_args!("; to expect: {}", outcome(advice.points)));
    text
}

pub fn solution(solution: &Solution) -> Text {
    let mut text = Text::of(Role::Strong, format_args!("best play  {}", points(solution.points)));
    text.add(Role::Plain, format_args!("  {}", outcome(solution.points)));
    let Some((colour, squares)) = &solution.best else { return text };
    text.line(Role::Plain, "a move that gets it: ").add(Role::Command, spelt(*colour, squares));
    match &solution.replies {
        Some(Replies { best, all }) => {
            let verb = if *best == 1 { "does" } else { "do" };
            text.line(Role::Plain, format_args!("{best} of Black's {all} replies {verb} as well"));
        }
        None if value(solution.points) == WORST_VALUE => {
            text.line(
                Role::Plain,
                "every other move loses too: Black always has a reply that wins 4-0",
            );
        }
        None => {}
    }
    text
}

pub fn score(scene: &Scene<'_>) -> Text {
    let mut text = scene.game.map(standing).unwrap_or_default();
    if let Some(latest) = &scene.total.latest {
        text.line(Role::Plain, by_player(latest));
    }
    let games = counted(scene.total.games, "game");
    text.line(Role::Plain, format_args!("total  {}  after {games}", points(scene.total.points)));
    text
}

pub(super) fn by_player(latest: &Match) -> String {
    let [first, second] = latest.settings.players().map(|(player, _)| player_name(player));
    let [ours, theirs] = latest.points;
    format!("match  {first}: {ours}  {second}: {theirs}  after {}", counted(latest.games, "game"))
}
