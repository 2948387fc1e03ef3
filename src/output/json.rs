//! One JSON object for each command. `docs/scripting.md` lists the keys, which are a promise.

use std::fmt::Display;

use serde_json::{Map, Value, json};

use super::Scene;
use super::text::diagnostic::Site;
use super::text::{Text, board, diagnostic, report};
use crate::analysis::census::{Census, Tally, Unsettled};
use crate::analysis::identify::Identity;
use crate::analysis::soups::{Find, Haul};
use crate::analysis::{Difference, Sample};
use crate::base::words::is_control;
use crate::format::catalogue::{Entry, Kind};
use crate::game::{Counts, Ending, Game};
use crate::model::cell::Colour;
use crate::session::error::Error;
use crate::session::outcome::{Note, Outcome, Reply, Warning};

/// A whole number of any size, exactly.
pub fn number(number: &impl Display) -> Value {
    number.to_string().parse().map_or(Value::Null, Value::Number)
}

fn lines(text: &Text) -> Value {
    text.painted_lines(false).collect()
}

fn difference(difference: &Difference) -> Value {
    let counts =
        difference.kinds().map(|(kind, cells)| (kind.to_owned(), number(&cells.population())));
    Value::Object(
        [("same".into(), difference.is_none().into())].into_iter().chain(counts).collect(),
    )
}

fn identity(identity: &Identity) -> Value {
    let periodic = if let Identity::Periodic(periodic) = identity { Some(periodic) } else { None };
    let empty_code = (*identity == Identity::Empty).then_some("xs0_0");
    json!({
        "kind": identity.kind(),
        "period": periodic.map(|found| found.period),
        "apgcode": periodic.map_or(empty_code, |found| found.apgcode.as_deref()),
        "name": periodic.and_then(|found| found.name),
        "displacement": periodic.map(|found| found.shift),
        "speed": periodic.and_then(|found| found.speed()),
        "population_range": periodic.map(|found| [&found.least_population, &found.greatest_population].map(number)),
        "colour_period": periodic.and_then(|found| found.colour_period),
        "looked": if let Identity::Unknown { looked, .. } = identity { Some(looked) } else { None },
    })
}

fn haul(haul: &Haul) -> Value {
    let find = |find: &Find| {
        json!({
            "apgcode": find.apgcode,
            "name": find.name,
            "count": find.count,
            "soup": find.soup.index,
        })
    };
    json!({
        "soups": haul.soups,
        "from": haul.first.index,
        "objects": haul.finds.iter().map(find).collect::<Value>(),
        "longest": haul.longest.map(|(soup, lifespan)| json!({
            "soup": soup.index,
            "generations": lifespan,
        })),
        "unsettled": haul.unsettled.iter().map(|soup| soup.index).collect::<Value>(),
    })
}

fn points(points: Counts) -> Value {
    json!({ "white": points.white, "black": points.black })
}

fn game(game: &Game, notes: &[Note]) -> Value {
    let (turn, left) = game.turn().ok().unzip();
    let result = game.verdict().map(|verdict| {
        let reason = match verdict.ending {
            Ending::DiedOut => "died out",
            Ending::Limit => "limit",
            Ending::Cycle { .. } => "cycle",
            Ending::Resigned(_) => "resigned",
        };
        json!({ "white": verdict.points.white, "black": verdict.points.black, "reason": reason })
    });
    let moved = |note: &Note| match note {
        Note::ComputerMoved(colour, squares) => {
            Some(json!({ "colour": colour.name(), "move": squares }))
        }
        _ => None,
    };
    let computer: Value = notes.iter().filter_map(moved).collect();
    json!({ "game": {
        "turn": turn.map(Colour::name),
        "left": left,
        "round": game.round,
        "computer": computer,
        "result": result,
    } })
}

fn outcome(reply: &Reply, scene: &Scene<'_>) -> Value {
    match &reply.outcome {
        Outcome::Changed | Outcome::Status | Outcome::Size | Outcome::Rule | Outcome::Done => {
            json!({})
        }
        Outcome::Shown => json!({ "grid": lines(&board::world(scene, 0)) }),
        Outcome::Pen(colour) => json!({ "pen": colour.name() }),
        Outcome::Saved { path, format } => json!({ "path": path, "format": format.name() }),
        Outcome::File(text) | Outcome::Echo(text) => json!({ "text": text }),
        Outcome::Patterns(entries) => {
            let kind = |kind| match kind {
                Kind::World => "world",
                Kind::Standard => "standard",
                Kind::Plane => "plane",
            };
            let entry = |e: &&Entry| {
                json!({
                    "name": e.name,
                    "kind": kind(e.kind),
                    "description": e.description,
                })
            };
            json!({ "patterns": entries.iter().map(entry).collect::<Value>() })
        }
        Outcome::Help(_) => json!({ "text": report::reply(reply, scene, true).painted(false) }),
        Outcome::Recording(path) => json!({ "path": path }),
        Outcome::Exported { path, size, frames } => {
            json!({ "path": path, "pixels": size, "frames": frames })
        }
        Outcome::Trend(samples) => {
            let point = |s: &Sample| {
                json!({
                    "generation": number(&s.generation),
                    "white": number(&s.white),
                    "black": number(&s.black),
                })
            };
            json!({ "points": samples.iter().map(point).collect::<Value>() })
        }
        Outcome::TrendSaved { path, .. } => json!({ "path": path }),
        Outcome::Identity(found) => identity(found),
        Outcome::Settled(settled) => {
            let died = |colour| {
                settled
                    .died_out
                    .iter()
                    .find(|(dead, _)| *dead == colour)
                    .map(|(_, then)| number(then))
            };
            let died_out = json!({ "white": died(Colour::White), "black": died(Colour::Black) });
            json!({
                "settled": true,
                "period": settled.period,
                "spaceships": settled.spaceships,
                "died_out": died_out,
            })
        }
        Outcome::Unsettled(most) => json!({ "settled": false, "period": null, "looked": most }),
        Outcome::Census(Census { objects, unsettled: Unsettled { clusters: groups, cells } }) => {
            let object = |t: &Tally| {
                json!({
                    "apgcode": t.apgcode,
                    "name": t.name,
                    "count": t.count(),
                    "white": t.white,
                    "black": t.black,
                    "mixed": t.mixed,
                })
            };
            json!({
                "objects": objects.iter().map(object).collect::<Value>(),
                "not_periodic": { "groups": groups, "cells": cells },
            })
        }
        Outcome::Difference(found) => difference(found),
        Outcome::Haul(found) => haul(found),
        Outcome::Advice(advice) => {
            json!({
                "colour": advice.colour.name(),
                "move": advice.squares,
                "expected": points(advice.points),
            })
        }
        Outcome::Score => {
            json!({ "total": points(scene.total.points), "games": scene.total.games })
        }
    }
}

fn note(note: &Note, scene: &Scene<'_>) -> Value {
    match note {
        Note::Title => {
            json!({ "name": scene.world.about.name, "author": scene.world.about.author })
        }
        Note::Grew(_) => json!({ "grew": true }),
        Note::Seed { seed, .. } => json!({ "seed": seed }),
        Note::GameBegan | Note::GameEnded | Note::ComputerMoved(..) => json!({}),
    }
}

/// The line for a command that gave a reply, an error, or both if it stopped part of the way.
pub fn line(
    name: Option<&str>,
    reply: Option<&Reply>,
    error: Option<&Error>,
    warnings: &[Warning],
    site: &Site<'_>,
    scene: &Scene<'_>,
) -> String {
    let scene = &Scene { screen: None, colour: false, ..*scene };
    let (world, size) = (scene.world, scene.world.size());
    let mut parts = vec![json!({
        "command": name,
        "ok": error.is_none(),
        "generation": number(&world.generation),
        "population": number(&world.population()),
        "white": number(&world.count(Colour::White)),
        "black": number(&world.count(Colour::Black)),
        "width": size.map(|size| size.width),
        "height": size.map(|size| size.height),
        "border": world.space.border_name(),
        "rule": world.rule.to_string(),
    })];
    parts.extend(scene.game.map(|playing| game(playing, reply.map_or(&[], |reply| &reply.notes))));
    if let Some(reply) = reply {
        parts.push(outcome(reply, scene));
        parts.extend(reply.notes.iter().map(|each| note(each, scene)));
    }
    let warnings: Vec<_> = warnings.iter().map(diagnostic::warning_message).collect();
    parts.extend((!warnings.is_empty()).then(|| json!({ "warnings": warnings })));
    if let Some(error) = error {
        let (file, line) = site.script.unzip();
        parts.push(json!({
            "error": error.to_string(),
            "hint": error.advice(),
            "file": file,
            "line": line,
            "column": site.column(error),
        }));
        if let Error::NotSame(found) = error {
            parts.push(difference(found));
        }
    }
    let members = parts
        .into_iter()
        .filter_map(|part| if let Value::Object(members) = part { Some(members) } else { None });
    let text = Value::Object(members.flatten().collect::<Map<_, _>>()).to_string();
    // JSON lets some control characters through, and a terminal would act on them.
    let mut line = String::with_capacity(text.len() + 1);
    text.chars().for_each(|c| {
        if is_control(c) { line += &format!("\\u{:04x}", u32::from(c)) } else { line.push(c) }
    });
    line + "\n"
}
