//! What the referee says.

use super::{Role, Text};
use crate::base::words::counted;
use crate::game::computer::Advice;
use crate::game::solve::{Replies, Solution};
use crate::game::{
    Counts, Ending, Game, ROUNDS, Square, Stage, Variant, Verdict, WORST_VALUE, value,
};
use crate::model::cell::Colour;
use crate::output::Scene;
use crate::session::outcome::Note;

/// The lines below a game's board. If `quiet`, only a result.
pub fn news(notes: &[Note], scene: &Scene<'_>, quiet: bool) -> Text {
    let mut text = Text::default();
    let Some(game) = scene.game else { return text };
    for note in notes {
        match note {
            Note::GameBegan if !quiet => text.append(settings(game)),
            Note::ComputerMoved(colour, squares) if !quiet => {
                text.line(Role::Plain, format_args!("computer: {}", spelt(*colour, squares)))
            }
            Note::GameEnded if quiet => text.append(standing(game)),
            _ => &mut text,
        };
    }
    if !quiet {
        text.append(standing(game)).add(Role::Plain, instruction(game));
    }
    text
}

fn settings(game: &Game) -> Text {
    let settings = game.settings;
    let mut text = Text::of(
        Role::Plain,
        format_args!(
            "White (O) puts {} cells on the `.` squares, then Black (*) puts {}.",
            settings.cells,
            settings.cells - 2
        ),
    );
    match settings.variant {
        Variant::Static | Variant::Puzzle => text.line(
            Role::Plain,
            "Then Life runs; a new cell takes the colour of most of its three parents.",
        ),
        Variant::Dynamic => text.line(
            Role::Plain,
            format_args!(
                "Then Life runs, and every {} each may add a cell or `pass`.",
                counted(settings.every, "generation")
            ),
        ),
    };
    text.line(
        Role::Plain,
        "It ends when a colour dies, a cell escapes or it repeats. Most cells wins.",
    );
    text
}

/// A move as the command that makes it.
fn spelt(colour: Colour, squares: &[Square]) -> String {
    let points: Vec<_> = squares.iter().map(|(x, y)| format!("{x},{y}")).collect();
    if squares.is_empty() {
        format!("pass ({colour})")
    } else {
        format!("set {colour} {}", points.join(" "))
    }
}

fn points(points: Counts) -> String {
    format!("white {}  black {}", points.white, points.black)
}

/// The result, or whose turn it is.
pub fn standing(game: &Game) -> Text {
    let line = match game.stage {
        Stage::Opening { turn, left } => format!("{turn} to move, {} left", counted(left, "cell")),
        Stage::Round { turn, .. } => format!("{turn} to move in round {} of {ROUNDS}", game.round),
        Stage::Running => "no move is due".into(),
        Stage::Over(verdict) => {
            let mut text =
                Text::of(Role::Strong, format_args!("result  {}", points(verdict.points)));
            text.add(Role::Plain, format_args!("  {}", reason(verdict, game.generation)));
            return text;
        }
    };
    Text::of(Role::Plain, line)
}

/// What to type, as the end of the line that [`standing`] starts.
fn instruction(game: &Game) -> &'static str {
    match game.stage {
        Stage::Opening { .. } => ": type X Y, or click in `edit`",
        Stage::Round { .. } => ": type X Y, or `pass`",
        Stage::Running => ": `next`, `play` or `settle` runs the game",
        Stage::Over(_) => "",
    }
}

fn reason(Verdict { ending, cells, .. }: Verdict, generation: u64) -> String {
    let tally = format!("cells {} to {}", cells.white, cells.black);
    let (event, detail) = match ending {
        Ending::Resigned(loser) => return format!("{loser} resigned at generation {generation}"),
        Ending::DiedOut if cells == Counts::default() => {
            return format!("both colours died out at generation {generation}");
        }
        Ending::DiedOut => (
            format!("{} died out", if cells.white == 0 { Colour::White } else { Colour::Black }),
            tally,
        ),
        Ending::Limit => ("limit passed".into(), tally),
        Ending::Cycle { period, picked_by, varies } => {
            let detail = match picked_by {
                _ if !varies => tally,
                Some(side) => format!("{tally} in the phase best for {side}"),
                None => "equal means".into(),
            };
            (format!("repeats (period {period})"), detail)
        }
    };
    format!("{event} at generation {generation}, {detail}")
}

pub fn advice(advice: &Advice) -> Text {
    let condition = if advice.answered {
        "against the best answer found"
    } else {
        "if no more cells are added"
    };
    let mut text = Text::of(Role::Plain, "hint: ");
    text.add(Role::Command, spelt(advice.colour, &advice.squares));
    text.line(Role::Plain, format_args!("expected score: {}, {condition}", points(advice.points)));
    text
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
            text.line(Role::Plain, "so does any other: each has a reply that wins 4-0");
        }
        None => {}
    }
    text
}

pub fn score(scene: &Scene<'_>) -> Text {
    let mut text = scene.game.map(standing).unwrap_or_default();
    text.line(
        Role::Plain,
        format_args!(
            "total  {}  after {}",
            points(scene.total.points),
            counted(scene.total.games, "game")
        ),
    );
    text
}
