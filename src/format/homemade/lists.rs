//! Nested lists, as programs print them: each innermost list becomes a line.

use super::lines::is_blank;
use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::io::source::Line;

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

pub fn as_rows(lines: Vec<Line>) -> Result<Vec<Line>, ReadError> {
    let first = lines.iter().find(|line| !is_blank(line));
    if let Some(first) = first.filter(|line| line.text.trim_start().starts_with('{'))
        && lines.iter().any(|line| line.text.contains("\":"))
    {
        return Err(ReadErrorKind::Foreign("JSON with named fields").at((first.number, 1)));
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
    // Where the innermost list began, while it has had only single items.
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
    let lists = text.split(OPENERS).skip(1).filter_map(|rest| rest.split_once(CLOSERS));
    let before = text.split(OPENERS).next().unwrap_or_default().trim();
    // A list may be given a name, but brackets in a sentence are no list.
    let is_data = before.is_empty() || before.ends_with('=') || before.ends_with("array");
    let lists = lists.filter(|_| is_data).map(|(list, _)| plain(list));
    lists.collect::<Option<_>>().unwrap_or_default()
}

/// A list without its quotes, and with digits for its truth values.
fn plain(list: &str) -> Option<String> {
    let item = |item: &str| {
        let bare = item.trim().trim_matches(['"', '\'']);
        match bare.to_lowercase().as_str() {
            "true" | "1." | "1.0" => Some("1".to_owned()),
            "false" | "0." | "0.0" => Some("0".to_owned()),
            "" => Some(" ".to_owned()),
            word => {
                word.chars().filter(|c| c.is_alphabetic()).nth(1).is_none().then(|| bare.to_owned())
            }
        }
    };
    let items = list.strip_suffix(',').unwrap_or(list).split(',').map(item);
    Some(items.collect::<Option<Vec<_>>>()?.join(","))
}
