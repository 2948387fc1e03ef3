//! Nested lists, as programs print them: each innermost list becomes a line.

use serde_json::Value;

use super::classify::{has_word, is_blank, is_plainly_row, is_usual};
use super::tidy::in_digits;
use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::io::source::Line;

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

pub fn as_rows(lines: Vec<Line>) -> Result<Vec<Line>, ReadError> {
    let first = lines.iter().find(|line| !is_blank(line));
    if let Some(first) = first.filter(|line| line.text.trim_start().starts_with('{'))
        && lines.iter().any(|line| line.text.contains("\":"))
    {
        let number = first.number;
        let refusal = ReadErrorKind::Foreign("JSON with no list of rows").at((number, 1));
        let texts = named_fields(&lines).ok_or(refusal)?;
        return Ok(texts.into_iter().map(|text| Line { number, text }).collect());
    }
    let mut rows = Vec::new();
    for line in with_lists_joined(lines) {
        let lists = innermost_lists(&line.text);
        let is_punctuation =
            |c: char| OPENERS.contains(&c) || CLOSERS.contains(&c) || " \t,;".contains(c);
        if lists.len() > 1
            && !line.text.contains(',')
            && lists.iter().all(|list| list.chars().count() == 1)
        {
            // Each cell has brackets of its own.
            rows.push(Line { text: lists.concat(), ..line });
        } else if let [list] = &lists[..]
            && line.text.contains(['"', '\''])
            && list.split(',').all(is_plainly_row)
        {
            // Each row is a string.
            rows.extend(list.split(',').map(|text| Line { text: text.into(), ..line }));
        } else if !lists.is_empty() {
            rows.extend(lists.into_iter().map(|text| Line { text, ..line }));
        } else if !line.text.contains(|c| OPENERS.contains(&c) || CLOSERS.contains(&c))
            || !line.text.chars().all(is_punctuation)
        {
            rows.push(line);
        }
    }
    Ok(rows)
}

/// Puts a list that has a line for each item on one line.
fn with_lists_joined(lines: Vec<Line>) -> Vec<Line> {
    let mut joined: Vec<Line> = Vec::new();
    // The start of the innermost list, as long as each of its lines has been a single item.
    let mut open = None;
    for line in lines {
        let text = line.text.trim();
        let is_item = text.trim_matches([',', '"', '\'']).chars().count() == 1
            || text.starts_with("true")
            || text.starts_with("false");
        let closes = text.starts_with(CLOSERS);
        let opens = text.len() == 1 && text.starts_with(OPENERS);
        joined.push(line);
        match open {
            _ if opens => open = Some(joined.len() - 1),
            Some(start) if closes => {
                let list = joined.split_off(start);
                let text = list.iter().map(|line| line.text.trim()).collect();
                joined.push(Line { number: list[0].number, text });
                open = None;
            }
            _ if !is_item => open = None,
            _ => {}
        }
    }
    joined
}

/// The lists of a line, if all of them hold cells or numbers.
fn innermost_lists(text: &str) -> Vec<String> {
    // A list may follow a variable name or a prompt, but brackets in a sentence are not a list.
    let value = text.rsplit_once(['=', ':']).filter(|(_, value)| value.contains(OPENERS));
    let is_named = !text.trim_start().starts_with(OPENERS) && !text.contains("dtype");
    let text = value.filter(|_| is_named).map_or(text, |(_, value)| value).trim_start();
    let called = text.trim_start_matches(|c: char| c.is_alphabetic() || c == '.');
    let is_data = text.starts_with(OPENERS) || called.starts_with("([");
    let lists = text.split(OPENERS).skip(1).filter_map(|rest| rest.split_once(CLOSERS));
    let lists = lists.filter(|_| is_data).map(|(list, _)| plain(list));
    lists.collect::<Option<_>>().unwrap_or_default()
}

/// A list without its quotes, and with digits for its truth values.
fn plain(list: &str) -> Option<String> {
    let item = |item: &str| match item.trim().trim_matches(['"', '\'']) {
        "" => " ".to_owned(),
        bare => bare.to_owned(),
    };
    let items = Vec::from_iter(list.strip_suffix(',').unwrap_or(list).split(',').map(item));
    let is_words = |item: &String| has_word(item, is_usual);
    let text = items.join(",");
    in_digits(&text).or((!items.iter().any(is_words)).then_some(text))
}

/// Converts a JSON object to lines: `name: value` for each number, then each list of rows.
fn named_fields(lines: &[Line]) -> Option<Vec<String>> {
    let text = String::from_iter(lines.iter().map(|line| line.text.as_str()));
    let Value::Object(fields) = serde_json::from_str(&text).ok()? else { return None };
    let row = |row: &Value| match row {
        Value::String(cells) => Some(cells.clone()),
        Value::Array(_) => plain(row.to_string().trim_matches(['[', ']'])),
        _ => None,
    };
    let number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.parse().ok());
    let named = |(name, value)| Some(format!("{name}: {}", number(value)?));
    let mut texts = Vec::from_iter(fields.iter().filter_map(named));
    let heading = texts.len();
    for (name, value) in &fields {
        let rows =
            value.as_array().and_then(|rows| rows.iter().map(row).collect::<Option<Vec<_>>>());
        texts.extend(
            rows.into_iter().flat_map(|rows| [format!("the field {name}")].into_iter().chain(rows)),
        );
    }
    (texts.len() > heading).then_some(texts)
}
