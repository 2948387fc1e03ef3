//! Outcomes, warnings and errors in words.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::text::harmless;
use super::{Role, Scene, Text, answers, board, chart, game, help};
use crate::analysis::Difference;
use crate::cell::Colour;
use crate::error::Error;
use crate::library::{self, Kind};
use crate::outcome::{Note, Outcome, Reply, Warning};
use crate::rule::Rule;
use crate::words::{abridged, counted};
use crate::world::{About, World};

pub fn status(world: &World) -> Text {
    let (population, white, black) =
        (world.population(), world.count(Colour::White), world.count(Colour::Black));
    let rule = if world.rule == Rule::LIFE { String::new() } else { format!("  {}", world.rule) };
    let line = format!(
        "gen {}  pop {population}  white {white}  black {black}  {}{rule}",
        world.generation, world.space
    );
    Text::of(Role::Plain, line)
}

/// What goes to standard output. If `quiet`, only what the command exists to print.
pub fn reply(reply: &Reply, scene: &Scene<'_>, quiet: bool) -> Text {
    let mut text = Text::default();
    for note in reply.notes.iter().filter(|_| !quiet) {
        text.append(self::note(note, scene.world));
    }
    match &reply.outcome {
        Outcome::Changed if quiet => text.append(game::news(&reply.notes, scene, quiet)),
        Outcome::Settled(settled) if quiet => text.append(answers::settled(settled)),
        Outcome::Pen(_)
        | Outcome::Saved { .. }
        | Outcome::Recording(_)
        | Outcome::Exported { .. }
        | Outcome::TrendSaved { .. }
            if quiet =>
        {
            &mut text
        }
        Outcome::Changed | Outcome::Shown => {
            text.append(board_above(game::news(&reply.notes, scene, quiet), scene))
        }
        Outcome::Settled(settled) => text.append(board_above(answers::settled(settled), scene)),
        Outcome::Unsettled(most) => text.line(
            Role::Plain,
            format_args!(
                "not settled within {}; the world is unchanged",
                counted(most, "generation")
            ),
        ),
        Outcome::Exported { path, size: [width, height], frames } => {
            let film = if *frames > 1 { format!(", {frames} frames") } else { String::new() };
            text.line(Role::Plain, format_args!("exported {path} ({width}x{height} pixels{film})"))
        }
        Outcome::Trend(samples) => text.append(chart::draw(samples, scene.screen)),
        Outcome::TrendSaved { path, rows } => {
            text.line(Role::Plain, format_args!("saved {path} ({})", counted(rows, "generation")))
        }
        Outcome::Identity(identity) => text.append(answers::identity(identity, scene.world)),
        Outcome::Census(census) => text.append(answers::census(census)),
        Outcome::Difference(found) if found.is_none() => {
            text.line(Role::Plain, format_args!("the same as {}", found.name))
        }
        Outcome::Difference(found) => text.append(difference(found, scene)),
        Outcome::Haul(haul) => text.append(answers::haul(haul)),
        Outcome::Advice(advice) => text.append(game::advice(advice)),
        Outcome::Score => text.append(game::score(scene)),
        Outcome::Status => text.append(status(scene.world)),
        Outcome::Size => text
            .line(Role::Plain, scene.world.size().map_or("open".into(), |size| size.to_string())),
        Outcome::Rule => text.line(Role::Plain, scene.world.rule),
        Outcome::Pen(colour) => {
            text.line(Role::Plain, format_args!("{colour} pen: type X Y to add or erase a cell"))
        }
        Outcome::Saved { path, format } => {
            text.line(Role::Plain, format_args!("saved {path} ({})", format.title()))
        }
        Outcome::Echo(line) => text.line(Role::Plain, line),
        Outcome::File(lines) => {
            lines.split_terminator('\n').fold(&mut text, |text, line| text.line(Role::Plain, line))
        }
        Outcome::Patterns(entries) => text.append(patterns(entries)),
        Outcome::Help(topic) => text.append(topic.map_or_else(help::overview, help::page)),
        Outcome::Recording(Some(path)) => {
            text.line(Role::Plain, format_args!("recording to {path}"))
        }
        Outcome::Recording(None) => text.line(Role::Plain, "recording stopped"),
        Outcome::Done => &mut text,
    };
    text
}

/// The board and the status line, sized to leave room for `below`.
fn board_above(below: Text, scene: &Scene<'_>) -> Text {
    // A game is not redrawn in place, so its first line can have the one that Enter would need.
    let mut text =
        board::world(scene, below.height().saturating_sub(usize::from(scene.game.is_some())));
    text.append(status(scene.world)).append(below);
    text
}

pub fn note(note: &Note, world: &World) -> Text {
    let mut text = Text::default();
    match note {
        Note::Title => {
            let About { name, author, .. } = &*world.about;
            text.line(Role::Strong, abridged(name.as_deref().unwrap_or("A pattern"), 200));
            author.iter().for_each(|author| {
                _ = text.add(Role::Plain, format_args!(", by {}", abridged(author, 200)))
            });
        }
        Note::Grew(size) => {
            _ = text.line(Role::Plain, format_args!("the field grew to {size} to make room"))
        }
        Note::Seed { seed, .. } => _ = text.line(Role::Plain, format_args!("seed {seed}")),
        // These go below the board, where they cannot scroll away.
        Note::GameBegan | Note::ComputerMoved(..) | Note::GameEnded => {}
    }
    text
}

fn patterns(entries: &[&library::Entry]) -> Text {
    let mut text = Text::default();
    for group in entries.chunk_by(|a, b| a.kind == b.kind) {
        text.line(
            Role::Strong,
            match group[0].kind {
                Kind::World => "Worlds, each with its own field:",
                Kind::Standard => "Standard patterns, centred in the current field:",
                Kind::Plane => "On the open plane:",
            },
        );
        for entry in group {
            text.line(Role::Command, format_args!("  {:18}", entry.name))
                .add(Role::Plain, format_args!(" {}", entry.description));
        }
    }
    text
}

/// The marked board, then a count of each kind of mark.
pub fn difference(difference: &Difference, scene: &Scene<'_>) -> Text {
    let kinds = difference.kinds().into_iter().zip(board::DIFFERENCE_MARKS);
    let counts: Vec<_> = kinds
        .map(|((kind, cells), mark)| format!("{} {kind} ({mark})", cells.population()))
        .collect();
    let mut text = board::difference(scene, difference);
    text.line(Role::Plain, counts.join("  "));
    text
}

pub fn warning_message(warning: &Warning) -> String {
    match warning {
        Warning::File { path, warning } => format!("{path}: {warning}"),
        Warning::Saving(warning) => warning.to_string(),
        Warning::CutOff(count) => {
            format!("{} cut off; `undo` brings the old field back", counted(count, "cell"))
        }
        Warning::RecordingLost(fault) => format!("recording stopped: {fault}"),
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

/// Where a command stands.
#[derive(Clone, Debug)]
pub struct Site<'a> {
    /// The script's name and the line's number; none at the prompt.
    pub script: Option<(&'a str, u64)>,
    pub line: &'a str,
    /// The bytes of the line that are the command.
    pub span: Range<usize>,
}

impl<'a> Site<'a> {
    pub fn whole(line: &'a str, script: Option<(&'a str, u64)>) -> Self {
        Self { script, line, span: 0..line.len() }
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
        self.line[..self.blame(error).start].chars().count() + 1
    }

    /// The line, cut down if it is long, and carets under the part to blame.
    fn excerpt(&self, error: &Error) -> Text {
        const CONTEXT: usize = 40;
        let blame = self.blame(error);
        let shown = |part: &str| harmless(&part.replace('\t', " ")).into_owned();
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

pub fn error(error: &Error, site: &Site<'_>, scene: &Scene<'_>) -> Text {
    let place = site
        .script
        .map_or_else(String::new, |(name, line)| format!("{name}:{line}:{}: ", site.column(error)));
    let mut text = Text::of(Role::Strong, place);
    text.add(Role::Error, "error:").add(Role::Plain, format_args!(" {error}"));
    if site.script.is_some() && !site.line.is_empty() {
        text.append(site.excerpt(error));
    } else if matches!(error, Error::Syntax(_)) {
        text.append(Site::whole(site.command(), None).excerpt(error));
    }
    if let Error::NotSame(found) = error {
        text.append(difference(found, scene));
    }
    error.advice().iter().for_each(|advice| {
        _ = text.line(Role::Strong, "hint:").add(Role::Plain, format_args!(" {advice}"))
    });
    text
}
