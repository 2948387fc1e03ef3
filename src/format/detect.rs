//! Tells the formats apart by how a file begins.

use super::error::{ReadError, ReadErrorKind};
use super::io::source::decode;
use super::picture::text::size_line;
use super::saved_game::GAME_HEADING;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    Rle,
    Cells,
    Life105,
    Life106,
    Macrocell,
    MCell,
    Homemade,
}

const FOREIGN: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "a zip archive"),
    (b"\x89PNG", "a PNG picture"),
    (b"GIF8", "a GIF picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"3D version=", "a pattern in three dimensions"),
    (b"%PDF", "a PDF document"),
    (b"{\\rtf", "a rich text document"),
    (b"<!DOCTYPE", "a web page"),
    (b"<html", "a web page"),
];

/// Whether a line starts with `x =`, which proves RLE.
pub fn is_rle_header(line: &str) -> bool {
    line.trim_start()
        .strip_prefix(['x', 'X'])
        .is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// Whether a line can only be the body of an RLE.
pub fn is_bare_rle(line: &str) -> bool {
    let body = line.trim().split('!').next().unwrap_or_default();
    let is_marked = line.contains(['!', '$']);
    let letters = if is_marked { "bo$.A " } else { "bo" };
    body.chars().all(|c| c.is_ascii_digit() || letters.contains(c))
        && body.contains(['b', 'o', '$', 'A'])
        && (is_marked || body.contains(char::is_numeric))
}

fn is_picture(line: &str) -> bool {
    line.chars().all(|c| ".*Oo ".contains(c))
}

/// A binary file has a zero within so many bytes, and a text file something other than white space.
const TELLING_BYTES: usize = 1024;
/// More lines of title than anyone puts above a pattern.
const TITLE_LINES: usize = 16;

pub fn detect(start: &[u8]) -> Result<Kind, ReadError> {
    if let Some((_, name)) = FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)) {
        return Err(ReadErrorKind::Foreign(name).into());
    }
    if start.starts_with(super::rule_file::HEADING.as_bytes()) {
        return Err(ReadErrorKind::OnlyRule.into());
    }
    if start.iter().take(TELLING_BYTES).any(|&byte| byte == 0) {
        return Err(ReadErrorKind::Foreign("a binary file").into());
    }
    let lines = || {
        let lines =
            start.split(|&byte| byte == b'\n').map(|line| decode(line.to_vec()).trim().to_owned());
        lines.filter(|line| !line.is_empty())
    };
    let Some(first) = lines().next() else {
        // White space that goes on past the preview is for the reader to get through.
        return if start.len() < TELLING_BYTES {
            Err(ReadErrorKind::Empty.into())
        } else {
            Ok(Kind::Rle)
        };
    };
    let begins =
        |prefix: &str| first.get(..prefix.len()).is_some_and(|s| s.eq_ignore_ascii_case(prefix));
    if begins(GAME_HEADING) && lines().nth(1).is_some_and(|line| line.starts_with("variant ")) {
        return Err(ReadErrorKind::SavedGame.into());
    }
    if begins("[M2]") {
        return Ok(Kind::Macrocell);
    }
    if begins("#MCell") {
        return Ok(Kind::MCell);
    }
    // The first line with a meaning decides. Those before it are comments, or a title.
    let mut uncommented = lines().filter(|line| !line.starts_with(['#', '!'])).take(TITLE_LINES);
    let decisive = uncommented.find_map(|line| match () {
        () if is_rle_header(&line) || is_bare_rle(&line) => Some(Kind::Rle),
        () if size_line(&line).is_some() => Some(Kind::Text),
        () => is_picture(&line).then_some(Kind::Cells),
    });
    let is_life = begins("#Life") && first[5..].chars().take(6).all(|c| !c.is_alphabetic());
    Ok(match decisive {
        Some(Kind::Rle) if !begins("!") || lines().any(|line| is_rle_header(&line)) => Kind::Rle,
        _ if is_life && (first.contains("1.06") || decisive == Some(Kind::Text)) => Kind::Life106,
        _ if is_life => Kind::Life105,
        Some(Kind::Text) => Kind::Text,
        Some(Kind::Cells) if lines().any(|line| line.starts_with("#P")) => Kind::Life105,
        None if begins("#") || first == "!" => Kind::Rle,
        _ => Kind::Cells,
    })
}
