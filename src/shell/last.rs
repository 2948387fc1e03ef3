//! `last.KEY`: the keys of the latest command's JSON object.
//!
//! Most commands are never asked about, so the object is made only when a key is first mentioned.
//! That gives the same object, since the commands that `last` passes over do not change the world.

use super::Shell;
use super::output::Execution;
use crate::language::names::keys_in;
use crate::language::{LAST, ValueError};
use crate::output::json::{self, Json};
use crate::output::text::diagnostic::Site;
use crate::session::earlier::{Earlier, Part};
use crate::session::outcome::{Reply, Warning};

/// The commands that only use answers, and the words of blocks.
const PASSED_OVER: [&str; 11] =
    ["let", "echo", "csv", "quiet", "expect", "for", "while", "if", "else", "end", "break"];

pub struct Last {
    answer: Answer,
    /// Whether a replay of the transcript would have the same answer.
    is_recorded: bool,
}

enum Answer {
    Reply(Option<&'static str>, Box<Reply>, Vec<Warning>),
    Json(Json),
}

impl Last {
    pub fn note_new_transcript(&mut self) {
        self.is_recorded = false;
    }
}

impl Shell {
    pub(super) fn remember(&mut self, execution: Execution<'_>, is_recorded: bool) {
        if execution.name.is_some_and(|name| PASSED_OVER.contains(&name)) {
            return;
        }
        let Execution { name, site, reply, error, warnings, .. } = execution;
        let answer = match (reply, error) {
            (Some(reply), None) => Answer::Reply(name, Box::new(reply), warnings),
            (reply, error) => {
                let scene = self.scene(None, false);
                Answer::Json(json::of_command(
                    name,
                    reply.as_ref(),
                    error.as_ref(),
                    &warnings,
                    &site,
                    &scene,
                ))
            }
        };
        self.session.given_keys.clear();
        self.last = Some(Last { answer, is_recorded });
    }

    /// Looks up the keys that `command` mentions. One that is missing is an error only if it is used.
    pub(super) fn look_up_keys(&mut self, command: &str) {
        self.session.names.keys.clear();
        for key in keys_in(command) {
            let value = match self.session.given_keys.get(key) {
                Some(given) => Ok(given.clone()),
                None => self.value_of_key(key),
            };
            let is_lacking =
                self.recorder.is_on() && self.last.as_ref().is_some_and(|last| !last.is_recorded);
            if let Some(text) = value.as_ref().ok().filter(|_| is_lacking) {
                self.recorder.split_line();
                self.recorder.add_earlier(self.session.take_earlier());
                self.recorder.add_earlier(vec![Earlier {
                    part: Part::Name(key.into()),
                    text: text.clone(),
                }]);
            }
            self.session.names.keys.insert(key.into(), value);
        }
    }

    fn value_of_key(&mut self, key: &str) -> Result<String, ValueError> {
        if let Some(Last { answer: Answer::Reply(name, reply, warnings), is_recorded }) = &self.last
        {
            let site = Site::whole("", None);
            let object = json::of_command(
                *name,
                Some(reply),
                None,
                warnings,
                &site,
                &self.scene(None, false),
            );
            self.last = Some(Last { answer: Answer::Json(object), is_recorded: *is_recorded });
        }
        let Some(Last { answer: Answer::Json(object), .. }) = &self.last else {
            return Err(ValueError::NoLast);
        };
        let mut value = object;
        let mut parts = key[LAST.len()..].split('.').peekable();
        while let Some(part) = parts.next() {
            let part =
                part.strip_prefix('$').map_or(Ok(part), |name| self.session.names.value(name))?;
            value = match (value.get(part), value) {
                (Some(inner), _) => inner,
                (None, Json::List(items)) if part == "count" && parts.peek().is_none() => {
                    return Ok(items.len().to_string());
                }
                // A part of what does not apply does not apply either.
                (None, Json::Literal(null)) if null == "null" => break,
                (None, _) => return Err(ValueError::NoSuchKey(key.into(), names_in(value))),
            };
        }
        Ok(if let Json::Text(text) = value { text.clone() } else { value.to_string() })
    }
}

fn names_in(value: &Json) -> Vec<String> {
    match value {
        Json::Object(object) => object.0.iter().map(|(key, _)| (*key).into()).collect(),
        Json::List(items) if items.is_empty() => vec!["count".into()],
        Json::List(items) => vec!["count".into(), format!("0 to {}", items.len() - 1)],
        Json::Literal(_) | Json::Text(_) => Vec::new(),
    }
}
