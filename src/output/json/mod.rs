//! One JSON object for each command. The keys are a stable interface: see `docs/scripting.md`.

pub mod answers;
mod game;
mod parts;
pub mod result;
mod value;

use num_bigint::BigInt;

pub use self::value::Json;
use self::value::{Object, object};
use super::Scene;
use super::text::diagnostic::Site;
use super::text::{board, diagnostic, lessons, report};
use crate::format::catalogue::{Entry, Kind};
use crate::model::cell::{Colour, State};
use crate::model::world::World;
use crate::output::text::advice::advice;
use crate::search::ListingEnd;
use crate::session::error::Error;
use crate::session::outcome::{KeptFind, Note, Outcome, Reply, SearchOutcome, Warning};

/// The object for a command's reply or error. A command that stopped part way has both.
pub fn of_command(
    name: Option<&str>,
    reply: Option<&Reply>,
    error: Option<&Error>,
    warnings: &[Warning],
    site: &Site<'_>,
    scene: &Scene<'_>,
) -> Json {
    let scene = &Scene { screen: None, colour: false, ..*scene };
    let mut all = object! { "command": name, "ok": error.is_none() };
    all = all.and(status(scene.world)).and(answer(reply, scene));
    if !warnings.is_empty() {
        all = all.with("warnings", Json::list(warnings.iter().map(diagnostic::warning_message)));
    }
    if let Some(error) = error {
        all = all.and(failure(error, site));
    }
    Json::Object(all)
}

/// The state of the game, and the command's reply.
fn answer(reply: Option<&Reply>, scene: &Scene<'_>) -> Object {
    let notes = reply.map_or(&[][..], |reply| &reply.notes);
    let mut all = Object::default();
    if let Some(playing) = scene.game {
        all = all.with("game", game::standing(playing, notes));
    }
    if let Some(reply) = reply {
        all = all.and(outcome(reply, scene));
    }
    notes.iter().fold(all, |all, each| all.and(note(each, scene)))
}

fn status(world: &World) -> Object {
    let [width, height] = world.space.sides();
    let mut status = object! {
        "generation": &world.generation,
        "population": world.population(),
        "white": world.count(Colour::White),
        "black": world.count(Colour::Black),
        "width": width,
        "height": height,
        "border": world.space.border_name(),
        "rule": world.rule.to_string(),
    };
    if world.space.is_unusual() {
        status = status.with("suffix", world.space.suffix());
    }
    if world.rule.has_states() {
        let counts = world.pattern.state_counts().into_iter();
        let entry =
            |(state, count): (State, _)| object! { "state": u64::from(state.0), "count": count };
        status = status.with("states", Json::list(counts.map(entry)));
    }
    if world.rule.has_marks() {
        status = status.with("marks", world.marks());
    }
    if world.rule.fills_space() {
        status = status.with("inverted", world.rule.is_inverted_at(&world.generation));
    }
    status
}

fn failure(error: &Error, site: &Site<'_>) -> Object {
    let (file, line) = site.script.unzip();
    let failure = object! {
        "error": error.to_string(),
        "hint": advice(error),
        "file": file,
        "line": line,
        "column": site.column(error),
    };
    match error {
        Error::NotSame { difference, .. } => failure.and(answers::difference(difference)),
        _ => failure,
    }
}

fn outcome(reply: &Reply, scene: &Scene<'_>) -> Object {
    match &reply.outcome {
        Outcome::Changed | Outcome::Status | Outcome::Size | Outcome::Rule | Outcome::Done => {
            Object::default()
        }
        Outcome::Shown => {
            object! { "grid": Json::list(board::world(scene, 0).painted_lines(false)) }
        }
        Outcome::Overlaid(overlay, rule, world) => {
            let grid = lessons::overlaid(*overlay, *rule, &Scene { world, ..*scene });
            object! { "grid": Json::list(grid.painted_lines(false)) }
        }
        Outcome::Why(around) => answers::why(around),
        Outcome::Marks(marks) => object! { "answers": Json::list(marks.iter().map(answers::mark)) },
        Outcome::Pen(pen) => object! { "pen": pen.map(|pen| scene.world.rule.name_of(pen)) },
        Outcome::Saved { path, format } => object! { "path": path, "format": format.name() },
        Outcome::GameSaved(path) => object! { "path": path.as_ref() },
        Outcome::File(text) | Outcome::Echo(text) => object! { "text": text },
        Outcome::Patterns(entries) => {
            object! { "patterns": Json::list(entries.iter().copied().map(built_in)) }
        }
        Outcome::Help(_) => object! { "text": report::reply(reply, scene, true).painted(false) },
        Outcome::Recording(path) => object! { "path": path.as_ref() },
        Outcome::Exported { path, size, frames } => {
            object! { "path": path, "pixels": Json::list(*size), "frames": *frames }
        }
        Outcome::Trend(samples) => answers::trend(samples),
        Outcome::TrendSaved { path, .. } => object! { "path": path },
        Outcome::Identity(identity) => answers::identity(identity),
        Outcome::Settled(settled) => answers::settled(settled),
        Outcome::SearchOutcome(SearchOutcome::NoParent { is_orphan, .. }) => {
            object! { "found": false, "orphan": *is_orphan }
        }
        Outcome::SearchOutcome(search_outcome) => {
            object! { "found": matches!(search_outcome, SearchOutcome::Found { .. }) }
        }
        Outcome::Unsettled(most) => {
            object! { "settled": false, "period": None::<u64>, "looked": *most }
        }
        Outcome::Assigned { name, value } => match value.parse::<BigInt>() {
            Ok(number) => object! { "name": name, "value": &number },
            Err(_) => object! { "name": name, "value": value },
        },
        Outcome::Copied { name, cells } => object! { "name": name, "cells": cells },
        Outcome::Info | Outcome::Labelled => parts::info(scene.world),
        Outcome::Found { found, .. } => parts::found(found),
        Outcome::Envelope(envelope) => parts::envelope(envelope),
        Outcome::Census(census) => answers::census(census),
        Outcome::Difference(difference) => answers::difference(difference),
        Outcome::SoupCensus(soup_census, None) => answers::soup_census(soup_census),
        Outcome::SoupCensus(soup_census, Some(kept)) => {
            let files = |find: &KeptFind| object! { "apgcode": &find.apgcode, "object": find.object.as_ref(), "soup": &find.soup };
            answers::soup_census(soup_census).with("kept", Json::list(kept.iter().map(files)))
        }
        Outcome::Listing(_, listing) => object! {
            "count": listing.answers.len(),
            "results": Json::list(listing.answers.iter().map(|answer| &answer.apgcode)),
            "complete": listing.end == ListingEnd::Complete,
            "strict": listing.is_strict,
            "groups": listing.groups(),
        },
        Outcome::Row(fields) => object! { "text": report::csv_row(fields) },
        Outcome::Advice(advice, clue) => game::advice(advice, clue.as_ref()),
        Outcome::Record(record) => game::record(record),
        Outcome::Solution(solution) => game::solution(solution),
        Outcome::Review(remarks) => game::review(remarks),
        Outcome::Position(position) => game::review(std::slice::from_ref(&position.remark))
            .with("grid", Json::list(board::world(&scene.at(position), 0).painted_lines(false))),
        Outcome::Score => game::score(&scene.total),
    }
}

fn note(note: &Note, scene: &Scene<'_>) -> Object {
    let world = scene.world;
    match note {
        Note::Title => {
            object! { "name": world.about.name.as_ref(), "author": world.about.author.as_ref() }
        }
        Note::Assumed(reading) => object! { "assumed": reading.to_string() },
        Note::Grew(_) => object! { "grew": true },
        Note::Seed { seed, .. } => object! { "seed": *seed },
        Note::GameResumed(path) => object! { "path": path.as_ref() },
        Note::GameBegan => scene.game.map(game::beginning).unwrap_or_default(),
        Note::GameEnded | Note::ComputerMoved(..) => Object::default(),
    }
}

fn built_in(entry: &Entry) -> Object {
    let kind = match entry.kind {
        Kind::World => "world",
        Kind::Standard => "standard",
        Kind::Plane => "plane",
        Kind::Object => "object",
    };
    object! { "name": entry.name, "kind": kind, "description": entry.description }
}
