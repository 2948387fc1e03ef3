//! What is written beside the board of the full screen. It names keys, and never commands.

use super::panel::{piece, title};
use super::{WIDE_SCREEN, introduction, last_move, outcome, player_name, record, result};
use crate::base::words::{counted, name_in};
use crate::game::computer::Advice;
use crate::game::record::Record;
use crate::game::review::Remark;
use crate::game::{
    Counts, Game, GameError, Level, Move, Player, Preview, ROUNDS, Stage, Variant, spelt_squares,
};
use crate::model::cell::Colour;
use crate::output::Scene;
use crate::output::text::{Role, Text};
use crate::session::error::Error;

pub const THINKING: &str = "Thinking...";
pub const SAVED: &str = "Saved. To continue it later, type `game resume; edit` at lifesh's prompt.";
pub const WAITING: &str =
    "You have an unfinished game too. `game resume; edit` at lifesh's prompt opens it.";
pub const PASTED: &str = "To paste a saved game, press q first, and paste it at lifesh's prompt.";
pub const HELPED: &str = "It does not count as solved, since you have been shown the answer.";
pub const ANSWER: &str = "This is one answer. It does not count as solved.";

/// The kind of game, and each player with their cells and their points in the match.
pub fn players(game: &Game, scene: &Scene<'_>) -> Text {
    let settings = &game.settings;
    let mut text = Text::of(Role::Strong, title(settings));
    let is_puzzle = settings.variant == Variant::Puzzle;
    for colour in [Colour::White, Colour::Black] {
        let (glyph, role) = piece(colour, scene);
        let name = match settings.player(colour) {
            Player::Computer if !is_puzzle => {
                format!("{} computer", name_in(Level::NAMES, &settings.level))
            }
            player => player_name(player),
        };
        let cells = counted(game.counts().of(colour), "cell");
        text.line(role, glyph)
            .add(Role::Plain, format_args!(" {}: {name}, {cells}", colour.title()));
    }
    if let Some(latest) = scene.total.latest.filter(|latest| latest.games > 0 && !is_puzzle) {
        let [first, second] = settings.players().map(|(player, _)| player_name(player));
        let [ours, theirs] = latest.points;
        text.line(Role::Plain, format_args!("Match: {ours} for {first}, {theirs} for {second}"));
    }
    text
}

/// Whose turn it is and how many cells they have left, or else the result.
pub fn headline(game: &Game, scene: &Scene<'_>, is_paused: bool) -> Text {
    let (turn, task) = match game.stage {
        Stage::Over(verdict) => return Text::of(Role::Strong, result::sentences(game, verdict)),
        Stage::Running => {
            let state = if is_paused { "paused" } else { "running" };
            return Text::of(
                Role::Strong,
                format_args!("Life is {state}: generation {}", game.generation),
            );
        }
        Stage::Opening { turn, left } => (turn, format!("{} left", counted(left, "cell"))),
        Stage::Round { turn, .. } => {
            (turn, format!("1 cell or a pass, in round {} of {ROUNDS}", game.round))
        }
    };
    let (glyph, role) = piece(turn, scene);
    let who = match game.settings.player(turn) {
        Player::Person => format!("Your move as {}", turn.title()),
        Player::Named(name) => format!("{} to move as {}", name.as_str(), turn.title()),
        _ => format!("{} to move", turn.title()),
    };
    let mut text = Text::of(role, glyph);
    text.add(Role::Strong, format_args!(" {who}: {task}"));
    text
}

/// What to show when there is nothing more pressing: the aim, the last move, or the record.
pub fn background(game: &Game, scene: &Scene<'_>, record: Option<&Record>) -> Text {
    let settings = &game.settings;
    let lines = match (game.stage, settings.variant) {
        (Stage::Opening { .. }, Variant::Puzzle) => vec![
            game.outlook
                .map(|outlook| introduction::outlook(outlook, settings))
                .unwrap_or_default(),
            "For 4-0, White must die out while Black has 6 or more cells.".into(),
            "A new cell is born beside exactly 3 others, in the colour of most of them.".into(),
        ],
        (Stage::Opening { .. }, _) => aim(game).into(),
        (Stage::Over(_), Variant::Puzzle) => Vec::from_iter(record.map(puzzles)),
        (Stage::Over(_), _) => {
            let points =
                "A win earns 4 points if it is by 6 cells or more, and fewer if it is closer.";
            let record = record.map(|it| record::games(&it.games_like(settings)));
            Vec::from_iter(record.into_iter().chain([points.into()]))
        }
        _ => Vec::from_iter(last_move(game, scene.world).map(|last| format!("{}.", played(last)))),
    };
    let mut text = Text::default();
    for line in lines {
        text.line(Role::Plain, line);
        // A narrow screen has no room for gaps.
        if scene.screen.is_some_and(|[columns, _]| columns >= WIDE_SCREEN) {
            text.line(Role::Plain, "");
        }
    }
    text
}

fn aim(game: &Game) -> [String; 3] {
    let settings = &game.settings;
    let [white, black] = [Colour::White, Colour::Black].map(|colour| settings.cells_of(colour));
    let rounds =
        format!(" Every {}, you may each add a cell.", counted(settings.every, "generation"));
    [
        format!("White places {white} cells on the dots, and Black answers with {black}."),
        format!(
            "Then Life runs. A cell lives on with 2 or 3 neighbours. One is born beside exactly 3, in the colour of most.{}",
            if settings.has_rounds() { &rounds } else { "" }
        ),
        "The colour with more cells at the end wins.".into(),
    ]
}

fn puzzles(record: &Record) -> String {
    let solved = counted(record.solved.iter().sum::<u64>(), "puzzle");
    match record.streak {
        Some((_, days @ 2..)) => {
            format!("You have solved {solved}, and the daily one {days} days in a row.")
        }
        _ => format!("You have solved {solved}."),
    }
}

fn played(Move { colour, squares, .. }: &Move) -> String {
    match squares[..] {
        [] => format!("{} passed", colour.title()),
        _ => format!("{} played {}", colour.title(), spelt_squares(squares)),
    }
}

/// Why a key or a click did nothing.
pub fn refusal(error: &Error) -> String {
    match error {
        Error::Referee(GameError::OffBoard { opening: true, .. }) => {
            "The first cells must go on the dots in the middle.".into()
        }
        Error::Referee(GameError::Taken(_)) => "That square is taken.".into(),
        _ => format!("error: {error}"),
    }
}

pub fn advice(advice: &Advice) -> String {
    let what = if advice.squares.is_empty() { "Try passing" } else { "Try the `?`" };
    format!("{what}. To expect: {}.", outcome(advice.points))
}

pub fn preview(preview: &Preview, scene: &Scene<'_>) -> String {
    let Counts { white, black } = preview.counts();
    let born = if scene.colour { "`+` is" } else { "`w` or `b` is" };
    format!(
        "Preview of {}, with a cell at the cursor: {born} born, and `x` dies. That leaves {white} white and {black} black.",
        counted(preview.generations, "generation")
    )
}

/// One of `count` moves in a review.
pub fn remark(remark: &Remark, count: usize) -> Text {
    let Remark { number, worth, better, is_decisive, .. } = remark;
    let mut text = Text::of(
        Role::Strong,
        format_args!("Move {number} of {count}: {}.", played(&remark.played)),
    );
    text.line(Role::Plain, "")
        .line(Role::Plain, format_args!("To expect after it: {}.", outcome(*worth)));
    if *is_decisive {
        text.add(Role::Plain, " This move decided the game.");
    }
    match better {
        Some((squares, points)) if squares.is_empty() => {
            text.line(Role::Warning, format_args!("Passing was better: {}.", outcome(*points)))
        }
        Some((squares, points)) => text.line(
            Role::Warning,
            format_args!(
                "Better was {}, at the `?`: {}.",
                spelt_squares(squares),
                outcome(*points)
            ),
        ),
        None => text.line(Role::Plain, "No better move was found."),
    };
    text
}

pub fn menu(variant: Variant) -> Text {
    let (name, meaning) = match variant {
        Variant::Dynamic => ("dynamic", "you go on adding cells while Life runs"),
        _ => ("static", "you place your cells once, and then watch"),
    };
    let mut text =
        Text::of(Role::Strong, format_args!("Choose who plays a new {name} game, or a puzzle."));
    text.line(Role::Plain, "").line(Role::Plain, format_args!("In a {name} game, {meaning}."));
    text
}
