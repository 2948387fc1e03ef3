//! What the referee says, as JSON.

use super::value::{Json, Object, object};
use crate::base::words::name_in;
use crate::game::computer::Advice;
use crate::game::puzzle::Clue;
use crate::game::record::{Games, OPPONENT_NAMES, Record};
use crate::game::review::Remark;
use crate::game::solve::Solution;
use crate::game::{Counts, Ending, Game, Outlook, Total, Variant, Verdict};
use crate::model::cell::Colour;
use crate::output::text::game::player_name;
use crate::session::outcome::Note;

fn points(points: Counts) -> Object {
    object! { "white": points.white, "black": points.black }
}

pub fn standing(game: &Game, notes: &[Note]) -> Object {
    let (turn, left) = game.turn().ok().unzip();
    let moved = |note: &Note| match note {
        Note::ComputerMoved(colour, squares) => {
            Some(object! { "colour": colour.name(), "move": Json::list(squares.clone()) })
        }
        _ => None,
    };
    object! {
        "turn": turn.map(Colour::name),
        "left": left,
        "round": game.round,
        "computer": Json::list(notes.iter().filter_map(moved)),
        "result": game.verdict().map(result),
    }
}

fn result(verdict: Verdict) -> Object {
    let reason = match verdict.ending {
        Ending::DiedOut => "died out",
        Ending::Limit => "limit",
        Ending::Cycle { .. } => "cycle",
        Ending::Resigned(_) => "resigned",
    };
    points(verdict.points)
        .with("reason", reason)
        .with("winner", verdict.points.leader().map(Colour::name))
}

pub fn advice(advice: &Advice, clue: Option<&Clue>) -> Object {
    object! {
        "message": clue.map(crate::output::text::game::clue),
        "colour": advice.colour.name(),
        "move": Json::list(advice.squares.clone()),
        "expected": points(advice.points),
    }
}

pub fn solution(solution: &Solution) -> Object {
    let (colour, squares) = solution.best.clone().unzip();
    let best = object! {
        "colour": colour.map(Colour::name),
        "move": squares.map(Json::list),
        "expected": points(solution.points),
    };
    match &solution.replies {
        Some(replies) => best.with("best_replies", replies.best).with("replies", &replies.all),
        None => best,
    }
}

pub fn score(total: &Total) -> Object {
    let players = total.latest.iter().flat_map(|latest| {
        let both = latest.settings.players().into_iter().zip(latest.points);
        both.map(|((player, colour), points)| {
            object! {
                "name": player_name(player),
                "colour": colour.name(),
                "points": points,
                "games": latest.games,
            }
        })
    });
    object! { "total": points(total.points), "games": total.games, "players": Json::list(players) }
}

/// Which side is favoured at the start of a game, and how hard a puzzle is.
pub fn beginning(game: &Game) -> Object {
    let favoured =
        object! { "favoured": game.outlook.and_then(Outlook::favoured).map(Colour::name) };
    let Some(Outlook::Puzzle(replies)) = game.outlook else { return favoured };
    let date = game.settings.day.map(|day| day.to_string());
    favoured.and(object! { "best_replies": replies, "grade": game.settings.grade, "date": date })
}

pub fn record(record: &Record) -> Object {
    let games = |games: &Games| {
        object! {
            "variant": name_in(Variant::NAMES, &games.variant),
            "opponent": name_in(OPPONENT_NAMES, &games.opponent),
            "won": games.won,
            "drawn": games.drawn,
            "lost": games.lost,
        }
    };
    object! {
        "games": Json::list(record.games.iter().map(games)),
        "solved": Json::list(record.solved),
        "streak": record.streak.map(|(day, days)| object! { "date": day.to_string(), "days": days }),
    }
}

pub fn review(remarks: &[Remark]) -> Object {
    let remark = |remark: &Remark| {
        let better = remark.better.clone().map(|(squares, worth)| {
            object! { "move": Json::list(squares), "worth": points(worth) }
        });
        object! {
            "number": remark.number,
            "colour": remark.played.colour.name(),
            "generation": remark.played.generation,
            "move": Json::list(remark.played.squares.clone()),
            "worth": points(remark.worth),
            "better": better,
            "decisive": remark.is_decisive,
        }
    };
    object! { "moves": Json::list(remarks.iter().map(remark)) }
}
