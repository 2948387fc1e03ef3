//! Markdown fences and `[code]` tags, which may hold a world in any format.

use std::ops::Range;

use super::detect::{is_bare_rle, is_rle_header};

/// The line above and below a block of Markdown.
pub const FENCE: &str = "```";
const END_TAG: &[u8] = b"[/code]";

pub struct Block<'a> {
    pub text: &'a str,
    /// The number of its first line in the file, counted from 0.
    pub lines_before: u64,
}

/// Finds the fenced blocks. Returns none if an RLE comes first, since its comments may quote some.
pub fn blocks(text: &str) -> Vec<Block<'_>> {
    let mut blocks = Vec::new();
    let mut offset = 0;
    let mut lines_before = 0;
    while let Some(line) = text[offset..].split_inclusive('\n').next() {
        let is_comment = line.trim_start().starts_with(['#', '!']);
        if blocks.is_empty() && (is_rle_header(line) || is_bare_rle(line) && !is_comment) {
            break;
        }
        let mut end = line.len();
        if let Some(inside) = block_in(&text[offset..], line).filter(|_| !is_comment) {
            let rest = &text[offset..];
            let above = rest[..inside.start].matches('\n').count() as u64;
            let text = rest[inside.clone()].trim_end_matches([' ', '\t']);
            blocks.push(Block { text, lines_before: lines_before + above });
            end = rest[inside.end..].find('\n').map_or(rest.len(), |at| inside.end + at + 1);
        }
        lines_before += text[offset..offset + end].matches('\n').count() as u64;
        offset += end;
    }
    blocks
}

/// The byte range of the block that `line`, the first line of `text`, opens. `None` if unclosed.
fn block_in(text: &str, line: &str) -> Option<Range<usize>> {
    // Tildes could also be cells, so a fence may be followed only by a language name.
    let is_name =
        |rest: &str| !rest.contains(|c: char| c.is_ascii_punctuation() && !"`-_".contains(c));
    let opens = |fence: &&str| line.trim_start().strip_prefix(fence).is_some_and(is_name);
    if let Some(fence) = [FENCE, "~~~"].into_iter().find(opens) {
        let length = text[line.len()..].find(fence)?;
        return Some(line.len()..line.len() + length);
    }
    let tag = line.to_ascii_lowercase().find("[code]")? + "[code]".len();
    let start = tag + usize::from(text[tag..].starts_with('\n'));
    let mut ends = text.as_bytes()[start..].windows(END_TAG.len());
    Some(start..start + ends.position(|end| end.eq_ignore_ascii_case(END_TAG))?)
}
