//! How a game ended, for a person and for a script.

use super::player_name;
use crate::game::{Counts, Ending, Game, Player, Variant, Verdict, puzzle};
use crate::model::cell::Colour;

/// Who won, by how much, and why.
pub fn sentences(game: &Game, verdict: Verdict) -> String {
    let Verdict { ending, cells, points } = verdict;
    let side = |colour: Colour| format!("{} ({})", in_sentence(game, colour), colour.title());
    let first = points.leader().unwrap_or(Colour::White);
    let [ours, theirs] = [first, first.other()].map(side);
    let score = format!("{}-{} on points", points.of(first), points.of(first.other()));
    let mut who = match points.leader() {
        Some(_) => format!("{ours} beat {theirs} {score}"),
        None => format!("{ours} and {theirs} drew {score}"),
    };
    if !matches!(game.settings.player(first), Player::Named(_)) {
        who[..1].make_ascii_uppercase();
    }
    let who = match game.settings.variant {
        Variant::Puzzle if puzzle::is_solved(game) => format!("Solved! {who}"),
        Variant::Puzzle => format!("Not solved, since the puzzle asks for 4-0. {who}"),
        Variant::Static | Variant::Dynamic => who,
    };
    let event = match ending {
        Ending::Resigned(loser) => return format!("{who}. {} resigned.", loser.title()),
        Ending::DiedOut if cells == Counts::default() => {
            return format!("{who}. Both colours died out at generation {}.", game.generation);
        }
        Ending::DiedOut => format!("{} died out", extinct(cells).title()),
        Ending::Limit => "A cell passed the edge of the board".into(),
        Ending::Cycle { .. } => "The pattern came round again".into(),
    };
    format!("{who}. {event} at generation {}, {}.", game.generation, tally(verdict))
}

fn in_sentence(game: &Game, colour: Colour) -> String {
    match game.settings.player(colour) {
        Player::Computer => "the computer".into(),
        player => player_name(player),
    }
}

/// The end of the `result` line of a game that is over.
pub fn last_word(game: &Game) -> String {
    match (game.settings.variant, game.verdict().and_then(|verdict| verdict.points.leader())) {
        (Variant::Puzzle, _) if puzzle::is_solved(game) => "; the puzzle is solved".into(),
        (Variant::Puzzle, _) => "; the puzzle asks for 4-0 to black".into(),
        (_, Some(winner)) => {
            format!("; {} beat {}", in_sentence(game, winner), in_sentence(game, winner.other()))
        }
        (_, None) => format!(
            "; {} and {} drew",
            in_sentence(game, Colour::White),
            in_sentence(game, Colour::Black)
        ),
    }
}

/// Why the game ended, for the `result` line.
pub fn reason(verdict: Verdict, generation: u64) -> String {
    let event = match verdict.ending {
        Ending::Resigned(loser) => return format!("{loser} resigned at generation {generation}"),
        Ending::DiedOut if verdict.cells == Counts::default() => {
            return format!("both colours died out at generation {generation}");
        }
        Ending::DiedOut => format!("{} died out", extinct(verdict.cells)),
        Ending::Limit => "limit passed".into(),
        Ending::Cycle { period, .. } => format!("repeats (period {period})"),
    };
    format!("{event} at generation {generation}, {}", tally(verdict))
}

fn extinct(cells: Counts) -> Colour {
    if cells.white == 0 { Colour::White } else { Colour::Black }
}

fn tally(Verdict { ending, cells, .. }: Verdict) -> String {
    let tally = format!("with {} white and {} black", cells.white, cells.black);
    match ending {
        Ending::Cycle { varies: true, picked_by: Some(side), .. } => {
            format!("{tally} in the phase best for {side}")
        }
        Ending::Cycle { varies: true, picked_by: None, .. } => "equal means".into(),
        _ => tally,
    }
}
