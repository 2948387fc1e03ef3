//! Turns frames, bars, brackets and row numbers into spaces, so that only the cells are left.

use crate::format::io::source::Line;
use crate::format::picture::tidy::{in_digits, without_row_numbers};
use crate::model::geometry::Size;

const BARS: [char; 4] = ['|', '│', '║', '┃'];
/// Stands for the top or the bottom of a frame.
const EDGE: &str = "(edge)";

/// The lines, and whether their rows had something drawn on both sides.
pub fn without_borders(lines: Vec<String>, expected: Option<Size>) -> (Vec<String>, bool) {
    let mut lines = with_rows_apart(with_lists_joined(lines));
    frames_to_bars(&mut lines, expected.map(|size| size.height as usize));
    let is_framed = lines.iter().filter(|line| line.trim_end().ends_with(BARS)).nth(1).is_some();
    let bare = |(number, line): (u64, &String)| {
        let line = without_number(line).replace(BARS, " ").replace(['[', ']'], " ");
        Line { number, text: in_digits(&line).unwrap_or(line) }
    };
    let lines = without_row_numbers((1..).zip(&lines).map(bare).collect());
    (lines.into_iter().map(|line| line.text).collect(), is_framed)
}

/// Rejoins a list of cells that was too long for one line, as Node and NumPy print them.
fn with_lists_joined(lines: Vec<String>) -> Vec<String> {
    let is_cells = |text: &str| text.chars().all(|c| "01,. truefalsTF".contains(c));
    let mut joined: Vec<String> = Vec::new();
    let mut is_open = false;
    for line in lines {
        let continues = is_open && is_cells(line.trim_end_matches([']', ',']));
        is_open = match line.rsplit_once('[') {
            Some((_, rest)) => is_cells(rest),
            None => continues && !line.contains(']'),
        };
        match joined.last_mut().filter(|_| continues) {
            Some(start) => *start += &line,
            None => joined.push(line),
        }
    }
    joined
}

/// Gives each row a line of its own, and each cell symbols that are not brackets.
fn with_rows_apart(lines: Vec<String>) -> Vec<String> {
    let has_half_blocks = lines.iter().any(|line| line.contains(['▀', '▄']));
    let brackets_are_cells = !lines.iter().any(|line| line.contains("[ ]") || line.contains("[["));
    // Live cells may be two blocks wide, beside dead ones that are a dot and a space.
    let has_wide_blocks = lines.iter().any(|line| line.contains(". .") || line.contains("· ·"))
        && !lines.iter().any(|line| line.replace("██", "").contains('█'));
    let mut apart = Vec::new();
    for line in lines {
        if has_half_blocks
            && !line.is_empty()
            && line.chars().all(|c| " ▀▄█".contains(c) || BARS.contains(&c))
        {
            apart.push(line.replace('▀', "█").replace('▄', " "));
            apart.push(line.replace('▄', "█").replace('▀', " "));
        } else if has_wide_blocks && line.contains('█') {
            apart.push(line.replace("██", "█ "));
        } else if line.contains("[[") {
            apart.extend(line.split("],").map(String::from));
        } else if brackets_are_cells && line.contains("[]") {
            apart.push(line.replace("[]", "██"));
        } else {
            apart.push(line);
        }
    }
    apart
}

/// A row without the number that stands before its frame.
fn without_number(line: &str) -> &str {
    let rest = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    let has_number = line[..line.len() - rest.len()].ends_with(|c: char| c.is_ascii_digit());
    let rest = rest.trim_start();
    let is_numbered =
        has_number && rest.starts_with(BARS) && !rest.contains(|c: char| c.is_ascii_digit());
    if is_numbered { rest } else { line }
}

/// Redraws with bars each frame that is made of one symbol such as `#`, which may also be a cell.
fn frames_to_bars(lines: &mut [String], height: Option<usize>) {
    let mut top = 0;
    while top < lines.len() {
        let Some((stroke, bottom)) = frame_from(lines, top, height) else {
            top += 1;
            continue;
        };
        for line in &mut lines[top + 1..bottom] {
            let inside =
                line.trim().strip_prefix(stroke).and_then(|rest| rest.strip_suffix(stroke));
            *line = format!("|{}|", inside.unwrap_or_default());
        }
        // A prompt may share the top edge's line, and a caption in it is worth keeping.
        lines[top] = format!("{} {EDGE}", lines[top].trim_end_matches([stroke, ' ']));
        // The next frame may start at this one's bottom edge.
        let is_shared = frame_from(lines, bottom, height).is_some();
        if !is_shared {
            lines[bottom] = format!("{EDGE} {}", lines[bottom].trim_start_matches([stroke, ' ']));
        }
        top = bottom;
    }
}

/// The symbol and the last line of a frame whose top edge ends the line `top`.
fn frame_from(lines: &[String], top: usize, height: Option<usize>) -> Option<(char, usize)> {
    let stroke = lines[top].trim_end().chars().last().filter(|c| "#*+@%=X$&█▓▒░".contains(*c))?;
    let length = lines.get(top + 1)?.trim().chars().count();
    let is_edge = |edge: Vec<char>| {
        let is_solid = edge.iter().all(|&c| c == stroke);
        edge.len() == length
            && (is_solid
                || edge
                    .chunks(2)
                    .all(|pair| pair[0] == stroke && pair.get(1).is_none_or(|&c| c == ' ')))
    };
    let has_sides = |line: &String| {
        let line = line.trim();
        line.chars().count() == length && line.starts_with(stroke) && line.ends_with(stroke)
    };
    let is_bottom = |index: &usize| {
        lines
            .get(*index)
            .is_some_and(|line| is_edge(line.trim_start().chars().take(length).collect()))
    };
    if length < 4 || !is_edge(lines[top].trim_end().chars().rev().take(length).collect()) {
        return None;
    }
    // A row of live cells may look like the bottom edge, so the expected height is tried first.
    let is_sided = |bottom: &usize| lines[top + 1..*bottom].iter().all(has_sides);
    let as_expected = height.map(|height| top + 1 + height).filter(is_bottom).filter(is_sided);
    let first =
        || (top + 1..lines.len()).find(|index| is_bottom(index) || !has_sides(&lines[*index]));
    let bottom = as_expected
        .or_else(|| first().filter(is_bottom).filter(|bottom| Some(bottom - top + 1) != height))?;
    (bottom > top + 2).then_some((stroke, bottom))
}
