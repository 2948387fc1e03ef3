//! Runs a transcript again.

mod older;
mod recognise;

use std::path::Path;

pub use self::recognise::is_transcript;
use super::{Entry, TranscriptError, VERSION};
use crate::shell::{Options, Shell, transcript};

/// A transcript as it stands and as it comes out now. The replay passed if the two are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The transcript that was given, with its line endings made uniform.
    pub recorded: String,
    /// The same input with the output that it gives now, wherever that counts as a difference.
    pub replayed: String,
}

/// Runs the input of a transcript in a new shell.
///
/// A transcript of this release has to come out exactly. An older one passes if its results all
/// still appear in order; help, warnings and errors may differ, and what was refused is skipped.
///
/// Files that the transcript reads but does not carry are looked for under `folder`, then under
/// the current one, and nowhere else. Nothing is written outside a scratch folder. Of the options,
/// only the threads, the memory, the home folder and the monitor matter.
pub fn replay(
    transcript: &str,
    folder: &Path,
    options: &Options,
) -> Result<Replay, TranscriptError> {
    let transcript = transcript::parse(transcript)?;
    let Options { threads, memory, home, monitor, .. } = options.clone();
    let mut shell = Shell::new(Options { threads, memory, home, monitor, ..Options::default() });
    shell.session.files.begin_replay(folder);
    // Its saved files, and the titles of those that it loads again, have the names in them.
    shell.session.keeps_names = transcript.version.is_none_or(|version| version == 1);

    let heading = transcript.version.map(transcript::version_line).unwrap_or_default();
    let mut replay = Replay { recorded: heading.clone(), replayed: heading };
    for mut entry in transcript.entries {
        entry.write(&mut replay.recorded);
        shell.session.files.give(entry.records.clone());
        let different = if transcript.version == Some(VERSION) || entry.silent {
            shell.replay_exactly(&entry)
        } else {
            shell.replay_older(&entry)
        };
        if let Some(output) = different {
            entry.output = output;
        }
        entry.write(&mut replay.replayed);
    }
    Ok(replay)
}

impl Shell {
    /// Runs an entry, and gives its output if that is not as recorded.
    fn replay_exactly(&mut self, entry: &Entry) -> Option<String> {
        let mut output = String::new();
        self.line(&entry.input, None, &mut output);
        // Blank lines may set the parts of a transcript apart.
        let rest = entry.output.strip_prefix(&output);
        let is_same = rest.is_some_and(|rest| rest.bytes().all(|byte| byte == b'\n'));
        (!is_same).then_some(output)
    }
}
