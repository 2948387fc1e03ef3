//! Replays a transcript and compares the results with the recorded ones.

use std::fs::File;
use std::io;
use std::path::Path;

use super::text::{self, TranscriptError};
use super::{Entry, Item, is_status};
use crate::base::control::{Control, Halt};
use crate::format::{self, ReadErrorKind};
use crate::language;
use crate::output::json::result;
use crate::session::files;
use crate::shell::paste::Piece;
use crate::shell::{Flow, Options, Shell};

/// A transcript before and after a replay. The replay passed if `recorded` equals `replayed`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The transcript that was given, laid out as this release writes one.
    pub recorded: String,
    /// The transcript with the new output in place of the old, in only the entries that failed.
    pub replayed: String,
    /// The transcript with the new output in every entry, in the current format version.
    pub updated: String,
}

impl Replay {
    /// Replaces the file at `path` with [`Self::updated`], whole or not at all.
    pub fn write_updated(&self, path: &Path) -> io::Result<()> {
        files::replace_with_text(path, &self.updated)
    }
}

/// The text of the transcript at `path`, in any encoding and with any line endings that a pattern
/// file may have. It is refused if a replay of it would not fit [`Options::memory`].
pub fn read_transcript(path: &Path, options: &Options) -> io::Result<String> {
    /// A replay holds the text, its entries, and the three texts of a [`Replay`].
    const COPIES: usize = 8;
    let control = Control::new(options.monitor.clone(), options.memory / COPIES, 1);
    let text = format::read_text(File::open(path)?, &control);
    text.map_err(|error| match error.kind {
        ReadErrorKind::Io(error) => error,
        ReadErrorKind::Halt(Halt::OutOfMemory) => io::Error::other("it needs a larger --memory"),
        kind => io::Error::other(kind.to_string()),
    })
}

/// Runs the input of a transcript in a new shell.
///
/// It passes if each command fails or succeeds as it did, leaves the same world and gives the same
/// answer. With [`Options::exact`] every line of text must be the same too. A transcript from before
/// version 3 holds only text, so it is judged by its status lines and its errors.
///
/// Files that the transcript reads but does not carry are looked for under `folder`, then under
/// the current one, and nowhere else. Nothing is written outside a scratch folder. Of the other
/// options, only the threads, the memory, the home folder and the monitor matter.
pub fn replay(
    transcript: &str,
    folder: &Path,
    options: &Options,
) -> Result<Replay, TranscriptError> {
    let transcript = text::parse(transcript)?;
    let Options { threads, memory, home, monitor, exact, .. } = options.clone();
    let mut shell = Shell::new(Options { threads, memory, home, monitor, ..Options::default() });
    shell.session.files.begin_replay(folder);

    let [mut recorded, mut replayed, mut updated] = std::array::from_fn(|_| text::version_line());
    for item in transcript.items {
        item.write(&mut recorded);
        match &item {
            Item::Earlier(earlier) => {
                item.write(&mut replayed);
                item.write(&mut updated);
                if let Err(error) = shell.session.restore(earlier) {
                    shell.refuse(error, "", None, &mut replayed);
                }
            }
            Item::Entry(old) => {
                let (new, passes) = shell.replay_entry(old, transcript.version);
                let passes = passes && (!exact || is_same_text(&new, old));
                let new = Item::Entry(new);
                if passes || old.silent { &item } else { &new }.write(&mut replayed);
                new.write(&mut updated);
            }
        }
    }
    Ok(Replay { recorded, replayed, updated })
}

fn has_same_results(new: &Entry, old: &Entry) -> bool {
    let mut pairs = new.results.iter().zip(&old.results);
    new.results.len() == old.results.len() && pairs.all(|(new, old)| result::agrees(new, old))
}

/// Whether `old` failed when it was recorded. `new` shows how many `error:` lines are only echoes.
fn had_failed(old: &Entry, new: &Entry, flow: Flow) -> bool {
    let echoed = errors(new).saturating_sub((flow == Flow::Failed).into());
    errors(old) > echoed
}

/// The lines that look like an error. What `echo` prints may be among them.
fn errors(entry: &Entry) -> usize {
    entry.output.lines().filter(|line| line.starts_with("error: ")).count()
}

fn status_lines(output: &str) -> impl Iterator<Item = &str> {
    output.lines().filter(|line| is_status(line))
}

fn is_same_text(new: &Entry, old: &Entry) -> bool {
    // Blank lines may set the parts of a transcript apart.
    let rest = old.output.strip_prefix(&new.output);
    rest.is_some_and(|rest| rest.bytes().all(|byte| byte == b'\n'))
}

impl Shell {
    /// Runs an entry again. Returns the new entry, and whether it matches the old one.
    fn replay_entry(&mut self, old: &Entry, version: u32) -> (Entry, bool) {
        self.session.files.give(old.records.clone());
        self.results = Some(Vec::new());
        let mut new = Entry { output: String::new(), ..old.clone() };
        let passes = if version == 1 && !old.silent {
            self.replay_version_1(old, &mut new)
        } else {
            let flow = self.line(&old.input, None, &mut new.output);
            (flow == Flow::Failed) == had_failed(old, &new, flow)
                && status_lines(&new.output).eq(status_lines(&old.output))
        };
        new.results = self.results.take().unwrap_or_default();
        let passes = if old.results.is_empty() { passes } else { has_same_results(&new, old) };
        (new, passes)
    }

    /// Runs an entry of version 1, and says whether it passes.
    ///
    /// In version 1, a command that changed the world always printed a status line, so a command
    /// without one was refused or found no answer. If such a command changes the world now, an
    /// `undo` is inserted after it, so that later commands see the world that they saw when
    /// recorded.
    fn replay_version_1(&mut self, old: &Entry, new: &mut Entry) -> bool {
        let mut expected = status_lines(&old.output).peekable();
        let mut commands = Vec::new();
        let mut has_undone = false;
        let mut flow = Flow::Continue;
        let mut pieces = self.paste.sort(&old.input);
        pieces.extend(self.paste.end_wait(false));
        for piece in pieces.into_iter().flat_map(commands_apart) {
            commands.push(match piece {
                Piece::Commands(command) => command,
                _ => old.input.split(';').next().unwrap_or_default(),
            });
            let steps = self.session.steps_made();
            let start = new.output.len();
            flow = self.piece(piece, None, &mut new.output);
            let is_expected =
                status_lines(&new.output[start..]).all(|line| expected.next_if_eq(&line).is_some());
            if !is_expected && self.session.steps_made() > steps {
                flow = self.line("undo", None, &mut new.output);
                commands.push("undo");
                has_undone = true;
            }
            if flow != Flow::Continue {
                break;
            }
        }
        if has_undone {
            new.input = commands.join("; ");
        }
        expected.next().is_none() && (flow != Flow::Failed || had_failed(old, new, flow))
    }
}

/// Splits a line of commands into one piece per command.
fn commands_apart(piece: Piece<'_>) -> Vec<Piece<'_>> {
    let Piece::Commands(line) = piece else { return vec![piece] };
    language::split(line).into_iter().map(|span| Piece::Commands(&line[span])).collect()
}
