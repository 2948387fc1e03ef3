//! Completes paths. rustyline does the work, but it escapes for a system shell, where a `#` or a
//! no-break space within a word is harmless. Here they would start a comment and end the word.

use lifesh::escape_controls;
use rustyline::completion::{FilenameCompleter, Pair};

/// The byte of `typed` at which its last path starts, and what could replace that.
pub fn complete(typed: &str) -> rustyline::Result<(usize, Vec<Pair>)> {
    let is_our_escape = |&(at, character): &(usize, char)| {
        character == '\\' && typed[at + 1..].starts_with(needs_our_escape)
    };
    let kept: Vec<(usize, char)> = typed.char_indices().filter(|at| !is_our_escape(at)).collect();
    let plain: String = kept.iter().map(|&(_, character)| character).collect();
    let (start, mut paths) = FilenameCompleter::new().complete_path(&plain, plain.len())?;

    paths.retain(|path| escape_controls(&path.replacement) == path.replacement);
    let before = &plain[..start];
    if !before.ends_with(['"', '\'']) {
        for path in &mut paths {
            path.replacement = with_our_escapes(&path.replacement);
        }
    }
    let last_before = kept[..before.chars().count()].last();
    Ok((last_before.map_or(0, |(at, character)| at + character.len_utf8()), paths))
}

fn needs_our_escape(character: char) -> bool {
    character == '#' || character.is_whitespace() && !character.is_ascii()
}

fn with_our_escapes(path: &str) -> String {
    let mut escaped = String::new();
    for character in path.chars() {
        if needs_our_escape(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
