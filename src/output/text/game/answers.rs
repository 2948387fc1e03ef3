//! The answers to questions about a game.

use super::{outcome, player_name, points, spelt, standing};
use crate::base::words::{counted, listed};
use crate::game::computer::{Advice, Basis};
use crate::game::puzzle::Clue;
use crate::game::solve::{Replies, Solution};
use crate::game::{Match, WORST_VALUE, value};
use crate::output::Scene;
use crate::output::text::{Role, Text};

pub fn advice(advice: &Advice) -> Text {
    let condition = match advice.basis {
        Basis::NoMoreMoves => "if no more cells are added",
        Basis::SomeAnswers => "against the best answer found",
        Basis::LookingAhead => "as things would stand a few rounds on",
        Basis::Solved => "with best play",
    };
    let mut text = Text::of(Role::Plain, "hint: ");
    text.add(Role::Command, spelt(advice.colour, &advice.squares));
    text.line(Role::Plain, format_args!("expected score: {}, {condition}", points(advice.points)));
    text
}

/// A hint for a puzzle.
pub fn clue(clue: &Clue) -> String {
    const AREAS: [[&str; 3]; 3] = [
        ["top left", "top middle", "top right"],
        ["middle left", "centre", "middle right"],
        ["bottom left", "bottom middle", "bottom right"],
    ];
    match clue {
        Clue::Area((x, y)) => {
            let area = AREAS[*y as usize][*x as usize];
            format!("Try a cell in the {area} of the field. Another hint says where.")
        }
        Clue::Cells(squares) => {
            format!("Try {}.", listed(squares.iter().map(|(x, y)| format!("{x},{y}")), "and"))
        }
        Clue::Hopeless => "No answer has the cells that you have placed. Take one back.".into(),
    }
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
