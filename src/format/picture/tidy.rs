//! Strips the decoration that a program prints around its cells: quotes, frames, rulers and
//! prompts. To support a new kind of decoration, add a step to [`tidied`].

use super::classify::{glyphs, is_plainly_row, is_separator, numbers};
use crate::format::Hints;
use crate::format::io::source::Line;

const BARS: [char; 3] = ['|', '│', '║'];

pub fn tidied(mut lines: Vec<Line>) -> Vec<Line> {
    for Line { text, .. } in &mut lines {
        // Some programs end each row of digits with an RLE's `$` or `!`.
        if text.starts_with(['0', '1']) {
            text.truncate(text.trim_end_matches(['$', '!']).len());
        }
        for step in [unquoted, in_digits] {
            if let Some(tidier) = step(text) {
                *text = tidier;
            }
        }
    }
    let lines = unframed(lines);
    let lines = without_row_numbers(lines);
    with_prompts_apart(lines)
}

fn is_row(text: &str) -> bool {
    super::classify::is_row(text, &Hints::default())
}

/// Rewrites booleans and NumPy's whole floats, such as `1.` and `2.0e+00`, as plain digits.
pub fn in_digits(text: &str) -> Option<String> {
    let digits = |word: &str| match word.to_lowercase().as_str() {
        "true" => Some("1".into()),
        "false" => Some("0".into()),
        word if word.contains(['.', 'e']) && !word.starts_with('.') => {
            let number: f64 = word.parse().ok()?;
            (number.fract() == 0.0).then(|| (number + 0.0).to_string())
        }
        _ => None,
    };
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    let all = words.map(digits).collect::<Option<Vec<String>>>()?;
    (all.len() > 1).then(|| all.join(if text.contains(',') { "," } else { " " }))
}

/// Strips the quotes from a row that is a string literal, or a CSV row with quoted fields.
fn unquoted(text: &str) -> Option<String> {
    if text.contains("\",\"") && text.starts_with('"') && text.ends_with('"') {
        let bare = text.replace('"', "");
        return (is_row(&bare) || numbers(&bare).is_some()).then_some(bare);
    }
    let quotes = ['"', '\''];
    let inside = text.trim().trim_end_matches(',').strip_prefix(quotes)?.strip_suffix(quotes)?;
    (!inside.contains(quotes) && inside.len() > 1 && is_row(inside)).then(|| inside.into())
}

/// The lines without any frame that is drawn round the rows, or any rulers outside it.
fn unframed(lines: Vec<Line>) -> Vec<Line> {
    let inside = |text: &str| {
        let (_, rest) = text.split_once(BARS)?;
        rest.rsplit_once(BARS).map(|(inside, _)| inside.to_owned())
    };
    let is_edge = |text: &str| {
        let is_stroke = |c: char| "+-=_: ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
        text.trim().chars().nth(2).is_some() && text.chars().all(is_stroke)
    };
    // If no line ends in a bar, any bars are cell separators rather than a frame.
    let is_framed = lines.iter().any(|line| line.text.trim_end().ends_with(BARS));
    if !is_framed {
        return lines;
    }
    let mut kept: Vec<Line> = Vec::new();
    for line in lines {
        match inside(&line.text) {
            // The line under the heading of a Markdown table.
            Some(text) if text.contains("--|") && is_edge(&text.replace('|', "")) => {}
            Some(text) => kept.push(Line { text, ..line }),
            None if is_edge(&line.text) => {
                // The columns' numbers stand just above the top edge.
                let is_ruler =
                    |line: &mut Line| line.text.starts_with("  ") && numbers(&line.text).is_some();
                while line.text.starts_with(' ') && kept.pop_if(is_ruler).is_some() {}
            }
            None => kept.push(line),
        }
    }
    kept
}

/// The lines without numbers that count the rows, or a ruler above those.
pub fn without_row_numbers(mut lines: Vec<Line>) -> Vec<Line> {
    let cells = |line: &Line, number: usize| {
        // A list of pairs counts up too.
        if numbers(&line.text).is_some_and(|numbers| numbers.len() == 2) {
            return None;
        }
        let rest = line.text.trim_start().strip_prefix(&number.to_string())?;
        let rest = rest.strip_prefix(": ").or(rest.strip_prefix([' ', '\t', ':', ',']))?;
        (is_plainly_row(rest)
            || rest.len() > 1 && rest.trim().len() < 2 && is_row(rest) && numbers(rest).is_none())
        .then(|| rest.to_owned())
    };
    let mut start = 0;
    while start < lines.len() {
        let from = |first: usize| {
            Vec::from_iter(lines[start..].iter().zip(first..).map_while(|(line, n)| cells(line, n)))
        };
        let least = if lines[start].text.contains(':') { 2 } else { 3 };
        let rows =
            [from(0), from(1)].into_iter().find(|rows| rows.len() >= least).unwrap_or_default();
        let is_ruler =
            |line: &&mut Line| line.text.starts_with([' ', ',']) && numbers(&line.text).is_some();
        if let Some(ruler) = lines[..start].last_mut().filter(is_ruler).filter(|_| !rows.is_empty())
        {
            ruler.text = "(a ruler)".into();
        }
        let count = rows.len();
        lines[start..].iter_mut().zip(rows).for_each(|(line, text)| line.text = text);
        start += count.max(1);
    }
    lines
}

/// Splits a prompt from the first row. A program with piped input prints both on one line.
fn with_prompts_apart(lines: Vec<Line>) -> Vec<Line> {
    let mut parted = Vec::with_capacity(lines.len());
    let mut lines = lines.into_iter().peekable();
    while let Some(mut line) = lines.next() {
        let below = lines.peek().filter(|below| is_row(&below.text) && !is_row(&line.text));
        // The rows below a label may be lined up with the first.
        let is_lined_up = below.is_some_and(|below| below.text.len() == line.text.len());
        let indent = below
            .filter(|_| is_lined_up)
            .map_or(0, |below| below.text.len() - below.text.trim_start().len());
        let width = below.map_or(0, |below| below.text[indent..].chars().count());
        let cut = width
            .checked_sub(1)
            .filter(|&back| back > 1)
            .and_then(|back| line.text.char_indices().nth_back(back));
        if let Some((at, _)) = cut
            && line.text[..at].trim_end().ends_with([':', '?', '>'])
            && (numbers(&line.text[at..]).is_none()
                || below.is_some_and(|row| numbers(&row.text).is_some()))
            && (is_plainly_row(&line.text[at..])
                || glyphs(&line.text[at..]).all(|mark| "*#@XO".contains(mark)))
        {
            let row =
                Line { number: line.number, text: " ".repeat(indent) + &line.text.split_off(at) };
            parted.extend([line, row]);
        } else {
            parted.push(line);
        }
    }
    parted
}
