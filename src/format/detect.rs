//! Tells the formats apart by their signatures. A file with none is a picture.

use super::error::{ReadError, ReadErrorKind};
use super::io::source::is_binary_image;
use super::picture::classify::{is_plainly_row, numbers};
use super::saved_game::GAME_HEADING;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Rle,
    Life105,
    Life106,
    Macrocell,
    MCell,
    Image,
    Picture,
}

const FOREIGN: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "a zip archive"),
    (b"GIF8", "a GIF picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"3D version=", "a pattern in three dimensions"),
    (b"%PDF", "a PDF document"),
    (b"{\\rtf", "a rich text document"),
    (b"<!DOCTYPE", "a web page"),
    (b"<html", "a web page"),
];

/// A zero byte within this many bytes marks a file as binary.
const SNIFF_BYTES: usize = 1024;
/// The number of non-comment lines to examine, which allows for any title above a pattern.
const TITLE_LINES: usize = 16;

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

pub fn detect(start: &[u8]) -> Result<Kind, ReadError> {
    if let Some((_, name)) = FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)) {
        return Err(ReadErrorKind::Foreign(name).into());
    }
    if is_binary_image(start) {
        return Ok(Kind::Image);
    }
    if start.starts_with(super::rule_file::HEADING.as_bytes()) {
        return Err(ReadErrorKind::OnlyRule.into());
    }
    if start.iter().take(SNIFF_BYTES).any(|&byte| byte == 0) {
        return Err(ReadErrorKind::Foreign("a binary file").into());
    }
    let text = String::from_utf8_lossy(start);
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let Some(first) = lines().next() else {
        // The whitespace may continue past the preview, so let the RLE reader skip it.
        return if start.len() < SNIFF_BYTES {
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

    let uncommented = || lines().filter(|line| !line.starts_with(['#', '!'])).take(TITLE_LINES);
    let is_drawn =
        |line: &str| is_plainly_row(line.trim_end_matches(['$', '!'])) && !line.contains('o');
    let first_data =
        uncommented().find(|line| is_bare_rle(line) || is_drawn(line) || numbers(line).is_some());
    let is_bare = first_data.is_some_and(|line| {
        is_bare_rle(line) && !is_drawn(line) && !line.chars().all(|c| ".$ ".contains(c))
    }) && !begins("!");
    // If the preview has only comments, an RLE header may be further down.
    let is_tag = |line: &str| line.starts_with('#') && !is_plainly_row(line);
    let is_all_comments = lines().all(|line| is_tag(line) || line == "!")
        && (start.len() > SNIFF_BYTES || lines().any(|line| line == "!"));
    let is_life = begins("#Life") && first[5..].chars().take(6).all(|c| !c.is_alphabetic());
    let has_pairs =
        first.contains("1.06") || first_data.is_some_and(|line| numbers(line).is_some());
    let is_corner = |line: &str| {
        line.strip_prefix("#P").is_some_and(|rest| rest.is_empty() || numbers(rest).is_some())
    };
    Ok(match () {
        () if begins("[M2]") => Kind::Macrocell,
        () if begins("#MCell") => Kind::MCell,
        () if matches!(first.split_whitespace().next(), Some("P1" | "P2" | "P3")) => Kind::Image,
        () if uncommented().any(is_rle_header) || is_bare => Kind::Rle,
        () if is_life && has_pairs => Kind::Life106,
        () if is_life || lines().any(is_corner) => Kind::Life105,
        () if is_all_comments => Kind::Rle,
        () => Kind::Picture,
    })
}
