//! Warnings and errors in words, with the place that they are about.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::advice::advice;
use super::marks::difference;
use super::{Role, Text};
use crate::base::limits;
use crate::base::words::{
    LONGEST_NAME, LONGEST_WORD, abridged, closest, counted, escape_controls, listed,
};
use crate::language::table;
use crate::model::rule::Rule;
use crate::output::Scene;
use crate::session::error::Error;
use crate::session::outcome::Warning;

pub fn warning_message(warning: &Warning) -> String {
    match warning {
        Warning::File { path, warning } => format!("{path}: {warning}"),
        Warning::Format(warning) => warning.to_string(),
        Warning::CutOff(count) => {
            format!("{} cut off; `undo` brings the old field back", counted(count, "cell"))
        }
        Warning::RecordingLost(error) => format!("recording stopped: {error}"),
        Warning::NotCounted(error) => format!("this game is not in your record: {error}"),
        Warning::RuleReset(rule) => {
            format!(
                "this is a pattern for Life, so the rule is now B3/S23; `rule {rule}` sets it back"
            )
        }
        Warning::SkippedRule(name) => crate::format::Warning::UnusedRule(name.clone()).to_string(),
        Warning::CheckFromLater(generation) => format!(
            "the world is already at generation {generation}, and `check` counts from there; type `reset` first to count from the start"
        ),
        Warning::GameDropped => {
            "the last game was not over, so it does not count; `undo` goes back to it".into()
        }
        Warning::Covered(cells) => {
            format!("the pattern has landed on {}; `undo` takes it back", counted(cells, "live cell"))
        }
        Warning::Reduced(zoom) => format!(
            "the picture was scaled down to 1:2^{zoom} to fit; `view X Y W H` or `view zoom N` chooses another scale"
        ),
        Warning::NoSuchHelp(word) => {
            let nearest = table::suggest(word).or_else(|| closest(word, table::topic_names()));
            let hint =
                nearest.map(|name| format!("; did you mean `help {name}`?")).unwrap_or_default();
            format!("there is no help on `{}`{hint}", abridged(word, LONGEST_WORD))
        }
        Warning::EmptyRange => "this range is empty, since it counts the other way; add a `step`, such as `step -1`".into(),
        Warning::StatesDropped(dropped) => {
            /// The most states to list by number, since a rule may have hundreds.
            const MOST_LISTED: usize = 6;
            let cells: num_bigint::BigUint = dropped.iter().map(|(_, cells)| cells).sum();
            let states = match &dropped[..] {
                [(only, _)] => only.to_string(),
                [(first, _), .., (last, _)] if dropped.len() > MOST_LISTED => {
                    format!("states {} to {}", first.0, last.0)
                }
                _ => format!("states {}", listed(dropped.iter().map(|(state, _)| state.0), "and")),
            };
            format!(
                "dropped {} in {states}, which this rule lacks; `undo` brings them back",
                counted(cells, "cell")
            )
        }
        Warning::MarksDropped => {
            "dropped the marks that this rule lacks; `undo` brings them back".into()
        }
        Warning::WhiteIsState => {
            "the white cells are in state 2 now; `recolour black` puts every cell in state 1".into()
        }
        Warning::NotSymmetric(rule @ Rule::File(_)) => format!(
            "{rule} may not be symmetric under this turn or flip, so the pattern may evolve differently"
        ),
        Warning::NotSymmetric(rule) => format!(
            "{rule} is not symmetric under this turn or flip, so the pattern may evolve differently"
        ),
        Warning::SplitBySeam => {
            "the pattern crosses an edge, so it was copied in pieces; `move` it away from the edge first"
                .into()
        }
        Warning::GameLeft => "you have left the game; `undo` goes back to it".into(),
        Warning::GameUndone => "that has undone the whole game; `redo` brings it back".into(),
        Warning::OnlyCellsSaved => {
            "this keeps only the cells; `game save PATH` keeps the game".into()
        }
        Warning::NotAsPlayed => {
            "with `frames`, the GIF runs on from this position; leave it out to show the game as played".into()
        }
        Warning::SlowerGif => format!(
            "a GIF plays at {} frames a second at most; a larger `step` makes it faster",
            limits::GIF_FPS
        ),
    }
}

pub fn warnings<'a>(warnings: impl IntoIterator<Item = &'a Warning>) -> Text {
    let mut text = Text::default();
    for warning in warnings {
        text.line(Role::Warning, "warning:")
            .add(Role::Plain, format_args!(" {}", warning_message(warning)));
    }
    text
}

/// The location of a command in the input.
#[derive(Clone, Debug)]
pub struct Site<'a> {
    /// The script's name and the line's number; none at the prompt.
    pub script: Option<(&'a str, u64)>,
    pub line: &'a str,
    /// The bytes of the line that are the command.
    pub span: Range<usize>,
    /// The number of characters in the line before the command.
    pub offset: usize,
}

impl<'a> Site<'a> {
    pub fn whole(line: &'a str, script: Option<(&'a str, u64)>) -> Self {
        Self::new(line, 0..line.len(), script)
    }

    pub fn new(line: &'a str, span: Range<usize>, script: Option<(&'a str, u64)>) -> Self {
        Self { script, line, offset: line[..span.start].chars().count(), span }
    }

    /// The sites of a line's commands. Each offset is counted from the previous one, since counting
    /// from the start would take quadratic time on a long line.
    pub fn each(
        line: &'a str,
        spans: Vec<Range<usize>>,
        script: Option<(&'a str, u64)>,
    ) -> impl Iterator<Item = Self> {
        let mut counted_to = 0;
        let mut offset = 0;
        spans.into_iter().map(move |span| {
            offset += line[counted_to..span.start].chars().count();
            counted_to = span.start;
            Self { script, line, span, offset }
        })
    }

    /// The site with `command`, the text after variables were expanded, if there is one.
    pub fn replaced_by(&self, command: Option<&'a str>) -> Self {
        match command {
            Some(line) => Self { line, span: 0..line.len(), ..*self },
            None => self.clone(),
        }
    }

    pub fn command(&self) -> &str {
        &self.line[self.span.clone()]
    }

    /// The bytes of the line that an error is about.
    fn blame(&self, error: &Error) -> Range<usize> {
        match error {
            Error::Syntax(syntax) => {
                self.span.start + syntax.span.start..self.span.start + syntax.span.end
            }
            _ => self.span.clone(),
        }
    }

    pub fn column(&self, error: &Error) -> usize {
        self.offset + self.line[self.span.start..self.blame(error).start].chars().count() + 1
    }

    /// The line, cut down if it is long, and carets under the part to blame.
    fn excerpt(&self, error: &Error) -> Text {
        const CONTEXT: usize = 40;
        let blame = self.blame(error);
        let shown = |part: &str| escape_controls(&part.replace('\t', " ")).into_owned();
        let before = &self.line[..blame.start];
        let cut = before.char_indices().rev().nth(CONTEXT).map(|(at, _)| at);
        let before = cut.map_or_else(|| shown(before), |at| format!("...{}", shown(&before[at..])));
        let [blamed, after] = [&self.line[blame.clone()], &self.line[blame.end..]]
            .map(|part| shown(&abridged(part, CONTEXT)));
        let gap = before.width() + usize::from(blamed.is_empty() && !before.is_empty());
        let mut text = Text::of(Role::Plain, format!("  {before}{blamed}{after}").trim_end());
        text.line(Role::Error, format_args!("  {:gap$}{}", "", "^".repeat(blamed.width().max(1))));
        text
    }
}

/// Where a loop had got to when a command failed.
pub fn in_loop<'a>(site: &Site<'_>, values: impl Iterator<Item = (&'a str, &'a str)>) -> Text {
    let values = Vec::from_iter(
        values.map(|(name, value)| format!("{name} = {}", abridged(value, LONGEST_NAME))),
    );
    let values =
        if values.is_empty() { String::new() } else { format!(" with {}", values.join(", ")) };
    // In a script, the message has already given the line.
    let command = if site.script.is_some() {
        String::new()
    } else {
        format!(", at `{}`", abridged(site.command(), LONGEST_NAME))
    };
    let mut text = Text::of(Role::Strong, "note:");
    text.add(Role::Plain, format_args!(" this was in a loop{values}{command}"));
    text
}

/// The message and its hint are wrapped to `columns`. The quoted line is not, to keep its carets.
pub fn error(error: &Error, site: &Site<'_>, scene: &Scene<'_>, columns: usize) -> Text {
    let place = site
        .script
        .map_or_else(String::new, |(name, line)| format!("{name}:{line}:{}: ", site.column(error)));
    let mut text = Text::of(Role::Strong, place);
    text.add(Role::Error, "error:").add(Role::Plain, format_args!(" {error}"));
    let mut text = text.wrapped(columns);
    if site.script.is_some() && !site.line.is_empty() {
        text.append(site.excerpt(error));
    } else if matches!(error, Error::Syntax(_)) {
        text.append(Site::whole(site.command(), None).excerpt(error));
    }
    if let Error::NotSame { difference: found, .. } = error {
        text.append(difference(found, scene));
    }
    if let Some(advice) = advice(error) {
        let mut hint = Text::of(Role::Strong, "hint:");
        text.append(hint.add(Role::Plain, format_args!(" {advice}")).wrapped(columns));
    }
    text
}
