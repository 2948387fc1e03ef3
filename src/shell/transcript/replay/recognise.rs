//! Tells a transcript from any other file that starts with `>`, such as a quotation in Markdown.

use super::older::is_status;
use crate::language;
use crate::language::Command;
use crate::shell::paste::{Paste, Piece};
use crate::shell::transcript;
use crate::shell::transcript::Entry;

/// Whether a file that starts with these whole lines is a transcript.
pub fn is_transcript(start: &str) -> bool {
    let Ok(transcript) = transcript::parse(start) else { return false };
    if transcript.version.is_some() || transcript.entries.is_empty() {
        return true;
    }
    // With no version line, the output has to be such as its input could have given.
    let mut paste = Paste::default();
    let mut has_commands = false;
    for entry in &transcript.entries {
        for piece in paste.sort(&entry.input) {
            let line = if let Piece::Commands(line) = piece { line } else { "load pasted" };
            let commands: Vec<_> =
                language::split(line).into_iter().map(|span| &line[span]).collect();
            if !could_give(&commands, entry) {
                return false;
            }
            has_commands |= !commands.is_empty();
        }
    }
    has_commands
}

fn could_give(commands: &[&str], entry: &Entry) -> bool {
    if entry.output.lines().any(|line| line.starts_with("error: ") || is_status(line)) {
        return true;
    }
    if commands.is_empty() {
        return entry.output.trim().is_empty();
    }
    commands.iter().all(|text| match language::parse(text) {
        Err(_) => false,
        Ok(_) if entry.silent => true,
        // These take any words, so they would fit many a sentence.
        Ok(Command::Load(_) | Command::Place(_) | Command::Source(_) | Command::Statement(_)) => {
            false
        }
        Ok(Command::Echo(text)) => entry.output.contains(&text),
        Ok(Command::Expect(_) | Command::Quit) => true,
        Ok(_) => !entry.output.trim().is_empty(),
    })
}
