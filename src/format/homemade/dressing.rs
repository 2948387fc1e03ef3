//! Takes away what a program prints around its cells: frames, rulers, prompts and ruled lines.

use hashbrown::HashSet;

use super::lines::{is_blank, is_plainly_row, is_row, is_ruled, marks, numbers};
use super::lists;
use crate::format::error::ReadError;
use crate::format::io::source::Line;
use crate::format::reading::is_always_dead;

const BARS: [char; 3] = ['|', '│', '║'];
/// Stands for a ruled line, which parts pictures as a caption does.
const RULE: &str = "(a ruled line)";

pub fn undressed(lines: Vec<Line>) -> Result<Vec<Line>, ReadError> {
    let lines = without_row_numbers(unframed(lists::as_rows(lines)?));
    Ok(with_rules_as_text(with_prompts_apart(lines)))
}

/// The line with every kind of space as a plain one, and without what only dresses it up.
pub fn tidied(line: Line) -> Line {
    const EMOJI_STYLES: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];
    let plain = |c: char| if c.is_whitespace() && c != '\t' { ' ' } else { c };
    let mut text: String =
        line.text.chars().filter(|c| !EMOJI_STYLES.contains(c)).map(plain).collect();
    // Some end each row of digits as an RLE does.
    if text.starts_with(['0', '1']) {
        text.truncate(text.trim_end_matches(['$', '!']).len());
    }
    Line { text: in_digits(&text).or_else(|| unquoted(&text)).unwrap_or(text), ..line }
}

/// A row of truth values, or of the `0.` and `1.0` that NumPy prints, as digits.
fn in_digits(text: &str) -> Option<String> {
    let digit = |word: &str| match word.to_lowercase().as_str() {
        "true" | "1." | "1.0" => Some("1"),
        "false" | "0." | "0.0" => Some("0"),
        _ => None,
    };
    let words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let digits = words.map(digit).collect::<Option<Vec<_>>>()?;
    (digits.len() > 1).then(|| digits.join(" "))
}

/// A row that is a string in a program's source, or has each field quoted as in a CSV file.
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
    // With a row that has no bars at its ends, any bars only part the cells.
    let is_framed = lines.iter().any(|line| line.text.trim_end().ends_with(BARS));
    if !is_framed {
        return lines;
    }
    let mut kept: Vec<Line> = Vec::new();
    for line in lines {
        match inside(&line.text) {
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

/// The lines without numbers that count three or more rows, or a ruler above those.
fn without_row_numbers(mut lines: Vec<Line>) -> Vec<Line> {
    let cells = |line: &Line, number: usize| {
        // A list of pairs counts up too.
        if numbers(&line.text).is_some_and(|numbers| numbers.len() == 2) {
            return None;
        }
        let rest = line.text.trim_start().strip_prefix(&number.to_string())?;
        let rest = rest.strip_prefix(": ").or(rest.strip_prefix([' ', '\t', ':']))?;
        (is_plainly_row(rest)
            || rest.len() > 1 && rest.trim().len() < 2 && is_row(rest) && numbers(rest).is_none())
        .then(|| rest.to_owned())
    };
    let mut start = 0;
    while start < lines.len() {
        let from = |first: usize| {
            Vec::from_iter(lines[start..].iter().zip(first..).map_while(|(line, n)| cells(line, n)))
        };
        let rows = [from(0), from(1)].into_iter().find(|rows| rows.len() >= 3).unwrap_or_default();
        let is_ruler =
            |line: &&mut Line| line.text.starts_with(' ') && numbers(&line.text).is_some();
        if let Some(ruler) = lines[..start].last_mut().filter(is_ruler).filter(|_| !rows.is_empty())
        {
            ruler.text = RULE.into();
        }
        let count = rows.len();
        lines[start..].iter_mut().zip(rows).for_each(|(line, text)| line.text = text);
        start += count.max(1);
    }
    lines
}

/// A program that reads from a pipe prints its first row on the line of its last prompt.
fn with_prompts_apart(lines: Vec<Line>) -> Vec<Line> {
    let mut parted = Vec::with_capacity(lines.len());
    let mut lines = lines.into_iter().peekable();
    while let Some(mut line) = lines.next() {
        let below = lines.peek().filter(|below| is_row(&below.text) && !is_row(&line.text));
        let width = below.map_or(0, |below| below.text.chars().count());
        let cut = width
            .checked_sub(1)
            .filter(|&back| back > 1)
            .and_then(|back| line.text.char_indices().nth_back(back));
        if let Some((at, _)) = cut
            && line.text[..at].trim_end().ends_with([':', '?', '>'])
            && (is_plainly_row(&line.text[at..])
                || marks(&line.text[at..]).all(|mark| "*#@XO".contains(mark)))
        {
            let row = Line { number: line.number, text: line.text.split_off(at) };
            parted.extend([line, row]);
        } else {
            parted.push(line);
        }
    }
    parted
}

/// Makes text of a line such as `-----`, unless it could be a row of the picture.
fn with_rules_as_text(mut lines: Vec<Line>) -> Vec<Line> {
    let is_sure_row = |line: &&Line| {
        is_row(&line.text)
            && !is_blank(line)
            && !is_ruled(&line.text)
            && numbers(&line.text).is_none_or(|_| is_plainly_row(&line.text))
    };
    let rows: Vec<&str> = lines.iter().filter(is_sure_row).map(|line| line.text.as_str()).collect();
    let used: HashSet<char> = rows.iter().flat_map(|row| row.chars()).collect();
    let widths: HashSet<usize> = rows.iter().map(|row| row.trim_end().chars().count()).collect();
    let has_dead = used.iter().any(|&mark| is_always_dead(mark) || mark == '0');
    let has_live = used.iter().any(|&mark| !is_always_dead(mark) && !"0,;\t".contains(mark));
    for line in lines.iter_mut().filter(|line| is_ruled(&line.text)) {
        let length = line.text.trim_end().chars().count();
        let is_rule = match line.text.trim().chars().next() {
            Some('-' | '_') if used.contains(&'-') || used.contains(&'_') => {
                widths.iter().all(|&width| width < length)
            }
            Some(stroke) if used.contains(&stroke) => false,
            Some('-' | '_') => has_dead,
            Some('=' | '~' | '─' | '*' | '#' | '+') => has_dead && has_live,
            _ => false,
        };
        if is_rule {
            line.text = RULE.into();
        }
    }
    lines
}
