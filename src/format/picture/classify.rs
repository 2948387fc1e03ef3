//! Tests on a single symbol or line, without the context of the file.

use crate::format::Hints;
use crate::format::io::source::Line;

/// Unambiguous cell separators. If a picture has several, the first in this list is used.
pub const DELIMITERS: [char; 3] = [',', ';', '|'];

pub fn is_separator(c: char) -> bool {
    c == ' ' || c == '\t' || DELIMITERS.contains(&c)
}

pub fn is_always_dead(symbol: char) -> bool {
    " .-_·".contains(symbol)
}

pub fn is_usually_alive(symbol: char) -> bool {
    "1#Xx@+*█▓■▪●•◼⬤".contains(symbol)
}

/// Whether `symbol` is dead when paired with a live symbol, but alive when paired with a dead one.
pub fn is_hollow(symbol: char) -> bool {
    "0oO~░□▫○◦◻◯".contains(symbol)
}

/// Whether `symbol` belongs to the text format or plaintext, which this module calls "ours".
pub fn is_our_symbol(symbol: char) -> bool {
    matches!(symbol, ' ' | '.' | '*' | 'O' | 'o')
}

/// Whether `symbol` is commonly used to draw cells.
pub fn is_usual(symbol: char) -> bool {
    let is_drawing = !symbol.is_ascii() && !symbol.is_alphanumeric();
    is_always_dead(symbol) || is_usually_alive(symbol) || is_hollow(symbol) || is_drawing
}

/// The characters of a line that could be cells.
pub fn glyphs(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|c| !is_separator(*c))
}

pub fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|field| !field.is_empty())
}

/// The numbers of glyphs and of fields in a line. The rows of a picture usually share a shape.
pub fn shape(text: &str) -> (usize, usize) {
    // In a spreadsheet, an empty field is a cell too.
    let empty = text.split(DELIMITERS).filter(|field| field.trim().is_empty()).count();
    (glyphs(text).count() + empty, fields(text).count() + empty)
}

pub fn is_blank(line: &Line) -> bool {
    line.text.trim().is_empty()
}

/// Whether a line could be a row: it has two symbols at the most, or a dead one and two colours.
pub fn is_row(text: &str, hints: &Hints) -> bool {
    let mut seen = Vec::new();
    for mark in glyphs(text).filter(|&mark| !hints.is_live(mark)) {
        if !seen.contains(&mark) {
            seen.push(mark);
        }
        if seen.len() > 4 || ('2'..='9').contains(&mark) {
            return false;
        }
    }
    seen.len() < 3 || seen.iter().all(|&mark| is_always_dead(mark) || "*Oo".contains(mark))
}

/// Whether a line is a row, and could hardly be anything else.
pub fn is_plainly_row(text: &str) -> bool {
    is_row(text, &Hints::default()) && glyphs(text).nth(1).is_some() && glyphs(text).all(is_usual)
}

/// The repeated character, if `text` is a ruled line such as `-----`.
pub fn ruled_with(text: &str) -> Option<char> {
    let text = text.trim_end();
    let stroke = text.chars().next().filter(|c| !c.is_alphanumeric() && !is_separator(*c))?;
    let is_long = stroke == '#' || text.chars().nth(2).is_some();
    (is_long && text.chars().all(|other| other == stroke)).then_some(stroke)
}

/// Parses a line that contains only integers.
pub fn numbers(text: &str) -> Option<Vec<i128>> {
    // Ones and empty fields are a row of cells from a spreadsheet, not numbers.
    let has_empty_field =
        ["\t\t", ",,", ";;"].iter().any(|gap| text.contains(gap)) || text.starts_with(DELIMITERS);
    if has_empty_field && glyphs(text).all(|mark| mark == '1') {
        return None;
    }
    let is_sign_of_size = text.contains(|c| ('1'..='9').contains(&c));
    let parts = |c: char| " \t,;()".contains(c) || is_sign_of_size && "xX×".contains(c);
    let words = text.split(parts).filter(|word| !word.is_empty());
    let number = |word: &str| {
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| word.parse().unwrap_or(i128::MAX))
    };
    words.map(number).collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
}

/// Whether a line contains a word: a run of letters of which two or more are not cell symbols.
pub fn has_word(text: &str, is_cell: impl Fn(char) -> bool) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.chars().filter(|&letter| !is_cell(letter)).nth(1).is_some())
}

/// Whether a line could be a size, though it may have only the digits 0 and 1.
pub fn is_size(text: &str) -> bool {
    let is_side = |field: &str| !field.starts_with(['0', '-', '+']) && field.len() <= 9;
    numbers(text).is_some_and(|numbers| numbers.len() <= 4) && fields(text).all(is_side)
}
