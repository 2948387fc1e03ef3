//! What the referee says.

mod answers;
mod board;
mod buttons;
mod introduction;
pub mod on_board;
mod panel;
mod record;
mod result;
mod review;

pub use self::answers::{advice, clue, score, solution};
pub use self::board::{GameBoard, WIDE_SCREEN, previewed};
pub use self::buttons::{Button, ButtonBar, ENTER, ESCAPE};
pub use self::panel::{headline, panel};
pub use self::record::record;
pub use self::review::{remark, review};
use super::{Role, Text};
use crate::base::words::counted;
use crate::game::{Counts, Game, Move, Player, ROUNDS, Square, Stage, spelt_squares};
use crate::model::cell::Colour;
use crate::model::world::World;
use crate::output::Scene;
use crate::session::outcome::Note;

pub const KEPT: &str = "the game is saved; `game resume` continues it";

/// The lines above a game's board: the rules, when a game begins on a terminal.
pub fn preface(notes: &[Note], scene: &Scene<'_>) -> Text {
    let has_begun = notes.iter().any(|note| matches!(note, Note::GameBegan));
    let game = scene.game.filter(|_| has_begun && scene.screen.is_some());
    game.map(introduction::rules_and_players).unwrap_or_default()
}

/// The lines below a game's board. If `quiet`, only a result.
pub fn news(notes: &[Note], scene: &Scene<'_>, quiet: bool) -> Text {
    let mut text = Text::default();
    let Some(game) = scene.game else { return text };
    if scene.is_browsing {
        return if quiet { text } else { Text::of(Role::Plain, whereabouts(game, scene.world)) };
    }
    for note in notes {
        match note {
            Note::GameBegan if !quiet => {
                if scene.screen.is_none() {
                    text.append(introduction::rules_and_players(game));
                }
                let outlook =
                    game.outlook.map(|outlook| introduction::outlook(outlook, &game.settings));
                text.line(Role::Plain, outlook.unwrap_or_default())
            }
            Note::GameResumed(_) if !quiet => {
                text.line(Role::Plain, introduction::players(&game.settings))
            }
            Note::ComputerMoved(colour, squares) if !quiet => {
                text.line(Role::Plain, format_args!("computer: {}", spelt(*colour, squares)))
            }
            Note::GameEnded if quiet && game.settings.names.is_some() => {
                text.append(standing(game)).add(Role::Plain, result::last_word(game))
            }
            Note::GameEnded if quiet => text.append(standing(game)),
            _ => &mut text,
        };
    }
    if !quiet {
        match game.verdict() {
            Some(verdict) if scene.screen.is_some() => {
                text.line(Role::Strong, result::sentences(game, verdict))
            }
            Some(_) => text.append(standing(game)).add(Role::Plain, result::last_word(game)),
            None => text.append(standing(game)).add(Role::Plain, instruction(game)),
        };
    }
    text
}

/// The last whole move that was made at the world's generation.
fn last_move<'a>(game: &'a Game, world: &World) -> Option<&'a Move> {
    game.finished_moves().iter().rfind(|made| world.generation == made.generation.into())
}

/// The cells to highlight.
pub fn latest_squares<'a>(game: &'a Game, world: &World) -> &'a [Square] {
    last_move(game, world).map_or(&[], |last| &last.squares)
}

/// Says where the generation being browsed lies in the finished game.
fn whereabouts(game: &Game, world: &World) -> String {
    let end = game.generation;
    if world.generation > end.into() {
        format!("the game ended at generation {end}: `goto {end}` goes back there")
    } else {
        format!("generation {} of the game's {end}: `next` and `back` move", world.generation)
    }
}

pub fn player_name(player: Player) -> String {
    match player {
        Player::Person => "you".into(),
        Player::Computer => "computer".into(),
        Player::Numbered(number) => format!("player {number}"),
        Player::NumberedComputer(number) => format!("computer {number}"),
        Player::Named(name) => name.as_str().into(),
    }
}

/// A move as the command that makes it.
fn spelt(colour: Colour, squares: &[Square]) -> String {
    if squares.is_empty() {
        format!("pass ({colour})")
    } else {
        format!("set {colour} {}", spelt_squares(squares))
    }
}

fn points(points: Counts) -> String {
    format!("white {}  black {}", points.white, points.black)
}

/// The result, or whose turn it is.
pub fn standing(game: &Game) -> Text {
    let who = |turn: Colour| match game.settings.player(turn) {
        Player::Named(name) => format!("{turn} ({})", name.as_str()),
        _ => turn.to_string(),
    };
    let line = match game.stage {
        Stage::Opening { turn, left } => {
            format!("{} to move, {} left", who(turn), counted(left, "cell"))
        }
        Stage::Round { turn, .. } => {
            format!("{} to move in round {} of {ROUNDS}", who(turn), game.round)
        }
        Stage::Running => "the cells are placed".into(),
        Stage::Over(verdict) => {
            let mut text =
                Text::of(Role::Strong, format_args!("result  {}", points(verdict.points)));
            text.add(Role::Plain, format_args!("  {}", result::reason(verdict, game.generation)));
            return text;
        }
    };
    Text::of(Role::Plain, line)
}

/// What to type, as the end of the line that [`standing`] starts.
fn instruction(game: &Game) -> &'static str {
    match game.stage {
        Stage::Opening { .. } => ": type X Y, or click in `edit`",
        Stage::Round { .. } => ": type X Y or `pass`, or click in `edit`",
        Stage::Running => ": `next`, `play` or `settle` runs the game",
        Stage::Over(_) => "",
    }
}

/// `Black wins 4-0` or `a draw, 2-2`.
fn outcome(points: Counts) -> String {
    match points.leader() {
        Some(winner) => {
            format!("{} wins {}-{}", winner.title(), points.of(winner), points.of(winner.other()))
        }
        None => format!("a draw, {}-{}", points.white, points.black),
    }
}
