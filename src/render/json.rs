//! One JSON object for each command. `docs/scripting.md` lists the keys, which are a promise.

use std::fmt::Display;

use serde_json::{Map, Value, json};

use super::report::{self, Site};
use super::text::is_control;
use super::{Scene, Text, board};
use crate::analysis::Difference;
use crate::cell::Colour;
use crate::error::Error;
use crate::library::Kind;
use crate::outcome::{Note, Outcome, Reply};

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

fn outcome(reply: &Reply, scene: &Scene<'_>) -> Value {
    match &reply.outcome {
        Outcome::Changed | Outcome::Status | Outcome::Size | Outcome::Rule | Outcome::Done => {
            json!({})
        }
        Outcome::Shown => json!({ "grid": lines(&board::world(scene)) }),
        Outcome::Pen(colour) => json!({ "pen": colour.name() }),
        Outcome::Saved { path, format } => json!({ "path": path, "format": format.name() }),
        Outcome::File(text) | Outcome::Echo(text) => json!({ "text": text }),
        Outcome::Patterns(entries) => {
            let kind = |kind| match kind {
                Kind::World => "world",
                Kind::Standard => "standard",
                Kind::Plane => "plane",
            };
            let entry = |e: &&crate::library::Entry| json!({ "name": e.name, "kind": kind(e.kind), "description": e.description });
            json!({ "patterns": entries.iter().map(entry).collect::<Value>() })
        }
        Outcome::Help(_) => json!({ "text": report::reply(reply, scene, true).painted(false) }),
        Outcome::Recording(path) => json!({ "path": path }),
    }
}

fn note(note: &Note, scene: &Scene<'_>) -> Value {
    match note {
        Note::Title => {
            json!({ "name": scene.world.about.name, "author": scene.world.about.author })
        }
        Note::Grew(_) => json!({ "grew": true }),
        Note::Seed { seed, .. } => json!({ "seed": seed }),
    }
}

/// The line for a command that gave a reply, an error, or both if it stopped part of the way.
pub fn line(
    name: Option<&str>,
    reply: Option<&Reply>,
    error: Option<&Error>,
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
    if let Some(reply) = reply {
        parts.push(outcome(reply, scene));
        parts.extend(reply.notes.iter().map(|each| note(each, scene)));
        let warnings: Vec<_> = reply.warnings.iter().map(report::warning_message).collect();
        parts.extend((!warnings.is_empty()).then(|| json!({ "warnings": warnings })));
    }
    if let Some(error) = error {
        let (file, line) = site.script.unzip();
        parts.push(json!({ "error": error.to_string(), "hint": error.advice(), "file": file, "line": line, "column": site.column(error) }));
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
