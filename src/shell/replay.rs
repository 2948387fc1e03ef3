//! Runs a transcript again.

use std::path::Path;

use super::{Options, Shell};
use crate::transcript::{self, TranscriptError};

/// A transcript as it stands and as it comes out now. The replay passed if the two are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The transcript that was given, with its line endings made uniform.
    pub recorded: String,
    /// The same input with the output that it gives now.
    pub replayed: String,
}

/// Runs the input of a transcript in a new shell.
///
/// Files that the transcript reads but does not carry are looked for in `folder`, then in the
/// current one. Nothing is written outside a scratch folder. Of the options, only the threads,
/// the memory, the home folder and the monitor matter.
pub fn replay(
    transcript: &str,
    folder: &Path,
    options: &Options,
) -> Result<Replay, TranscriptError> {
    let Options { threads, memory, home, monitor, .. } = options.clone();
    let mut shell = Shell::new(Options { threads, memory, home, monitor, ..Options::default() });
    shell.session.files.begin_replay(folder);
    let mut replay = Replay { recorded: String::new(), replayed: String::new() };
    for mut entry in transcript::parse(transcript)? {
        entry.write(&mut replay.recorded);
        let recorded = std::mem::take(&mut entry.output);
        shell.session.files.give(entry.facts.clone());
        shell.line(&entry.input, None, &mut entry.output);
        // Blank lines may set the parts of a transcript apart.
        if recorded
            .strip_prefix(&entry.output)
            .is_some_and(|rest| rest.bytes().all(|byte| byte == b'\n'))
        {
            entry.output = recorded;
        }
        entry.write(&mut replay.replayed);
    }
    Ok(replay)
}
