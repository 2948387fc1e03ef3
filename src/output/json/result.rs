//! A command's result without any prose. A replay compares this line with the recorded one.

use serde_json::Value;

use super::value::{Json, Object, object};
use super::{answer, answers};
use crate::output::Scene;
use crate::session::error::Error;
use crate::session::outcome::{Outcome, Reply};

/// The keys whose values are words or drawings, which any release may improve.
const PROSE: [&str; 3] = ["message", "assumed", "grid"];

/// The result line. It includes the world's digest only if a replay would have the world.
pub fn line(
    reply: Option<&Reply>,
    error: Option<&Error>,
    scene: &Scene<'_>,
    has_world: bool,
) -> String {
    let mut all = object! { "ok": error.is_none() };
    if has_world {
        all = all.with("world", scene.world.digest());
    }
    let is_prose = |reply: &Reply| matches!(reply.outcome, Outcome::Help(_) | Outcome::Patterns(_));
    // There is no need to draw what would be left out.
    let is_drawing = |reply: &Reply| matches!(reply.outcome, Outcome::Shown);
    if let Some(reply) = reply.filter(|reply| !is_prose(reply) && !is_drawing(reply)) {
        all = all
            .and(answer(Some(reply), &Scene { game: scene.game.filter(|_| has_world), ..*scene }));
    }
    if let Some(Error::NotSame { difference, .. }) = error {
        all = all.and(answers::difference(difference));
    }
    to_be_judged(Json::Object(all)).to_string()
}

/// Removes prose, and quotes any integer that is too large to be read back exactly.
fn to_be_judged(json: Json) -> Json {
    match json {
        Json::Object(Object(members)) => {
            let facts = members.into_iter().filter(|(key, _)| !PROSE.contains(key));
            Json::Object(Object(facts.map(|(key, value)| (key, to_be_judged(value))).collect()))
        }
        Json::List(items) => Json::list(items.into_iter().map(to_be_judged)),
        Json::Literal(number) if is_too_long(&number) => Json::Text(number),
        other => other,
    }
}

fn is_too_long(literal: &str) -> bool {
    let is_whole = literal.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    is_whole && literal.parse::<i64>().is_err()
}

/// Whether `line` has every key and value of `recorded`. A later release may add keys.
pub fn agrees(line: &str, recorded: &str) -> bool {
    let parsed = |line| serde_json::from_str::<Value>(line).ok();
    line == recorded
        || parsed(line).zip(parsed(recorded)).is_some_and(|(new, old)| includes(&new, &old))
}

fn includes(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| includes(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| includes(new, old))
        }
        _ => new == old,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_may_be_added_but_not_changed_or_dropped() {
        let recorded = r#"{"ok":true,"found":[{"x":1}]}"#;
        assert!(agrees(r#"{"new":0,"ok":true,"found":[{"x":1,"y":2}]}"#, recorded));
        for line in [
            r#"{"ok":true}"#,
            r#"{"ok":true,"found":[{"x":2}]}"#,
            r#"{"ok":true,"found":[{"x":1},{"x":1}]}"#,
        ] {
            assert!(!agrees(line, recorded), "{line}");
        }
    }

    #[test]
    fn long_numbers_are_compared_to_the_last_digit() {
        let line = |number: &str| to_be_judged(Json::Literal(number.into())).to_string();
        assert!(!agrees(&line("100000000000000000000001"), &line("100000000000000000000000")));
    }
}
