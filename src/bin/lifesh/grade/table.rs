//! What `grade` prints for the teacher.

use std::io::IsTerminal;

use lifesh::{Unnoticed, escape_controls};
use unicode_width::UnicodeWidthStr;

use super::marks::{Marks, TestResult, Verdict};
use crate::terminal;

/// Wraps each line between words, keeping its indent, if it is going to a terminal.
pub fn wrapped(text: &str, is_for_terminal: bool) -> String {
    let [columns, _] = terminal::size();
    let wrap = |line: &str| {
        let indent = &line[..line.len() - line.trim_start().len()];
        let options = textwrap::Options::new(columns).subsequent_indent(indent).break_words(false);
        textwrap::fill(line, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
    };
    if is_for_terminal {
        Vec::from_iter(text.split('\n').map(wrap)).join("\n")
    } else {
        text.into()
    }
}

/// What went wrong for each student, and then the points, which should not scroll away.
pub fn of_marks(class: &[Marks<'_>]) -> String {
    let details = String::from_iter(class.iter().map(failures));
    wrapped(&details, std::io::stdout().is_terminal()) + &points(class)
}

fn failures(marks: &Marks<'_>) -> String {
    /// The feedback pages have more.
    const LAST_LINES: usize = 3;
    let failed = Vec::from_iter(marks.results.iter().filter(|result| !result.is_right()));
    if failed.is_empty() {
        return String::new();
    }
    // Tests that fail in the same way are reported together, by the first of them.
    let kind = |result: &TestResult<'_>| {
        let verdict = &result.outcome.verdict;
        let detail = match verdict {
            // One test's wrong generation says nothing of another's.
            Verdict::Wrong(fault) if fault.cause != Some("generation") => fault.cause,
            _ => verdict.message(),
        };
        (verdict.label(), detail.map(String::from))
    };
    let mut text = format!("{}\n", escape_controls(&marks.submission.name));
    for (index, first) in failed.iter().enumerate() {
        if failed[..index].iter().any(|earlier| kind(earlier) == kind(first)) {
            continue;
        }
        let others = failed[index + 1..].iter().filter(|later| kind(later) == kind(first)).count();
        let others = if others == 0 { String::new() } else { format!(" and {others} more") };
        let verdict = &first.outcome.verdict;
        let line = format!(
            "{}{others}: {}: {}",
            first.test.name,
            verdict.label(),
            verdict.message().unwrap_or_default()
        );
        text += &format!("  {}\n", escape_controls(&line));
        let words = Vec::from_iter(first.outcome.last_words.lines());
        text.extend(
            words[words.len().saturating_sub(LAST_LINES)..]
                .iter()
                .map(|line| format!("    | {line}\n")),
        );
    }
    text + "\n"
}

fn points(class: &[Marks<'_>]) -> String {
    let Some(first) = class.first() else { return String::new() };
    let heading = ["submission".into(), "points".into()]
        .into_iter()
        .chain(first.results.iter().map(|result| result.test.name.clone()));
    let row = |marks: &Marks<'_>| {
        let cell = |result: &TestResult<'_>| {
            if result.is_right() {
                result.points().to_string()
            } else {
                result.outcome.verdict.label().into()
            }
        };
        let total = format!("{}/{}", marks.points(), marks.max_points());
        Vec::from_iter(
            [marks.submission.name.clone(), total]
                .into_iter()
                .chain(marks.results.iter().map(cell)),
        )
    };
    let mut rows = Vec::from_iter([heading.collect()].into_iter().chain(class.iter().map(row)));
    let table = aligned(&rows);
    let [columns, _] = terminal::size();
    if !std::io::stdout().is_terminal() || table.lines().all(|line| line.width() <= columns) {
        return table;
    }
    // On a narrow terminal the tests are numbered, and the lines above have said what went wrong.
    for (number, name) in (1..).zip(&mut rows[0][2..]) {
        *name = number.to_string();
    }
    for (row, marks) in rows[1..].iter_mut().zip(class) {
        row.splice(2.., marks.results.iter().map(|result| result.points().to_string()));
    }
    aligned(&rows)
}

fn aligned(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter().map(|row| escape_controls(&row[column]).width()).max().unwrap_or(0)
    };
    let widths = Vec::from_iter((0..rows[0].len()).map(width));
    let padded = |(cell, width): (&String, &usize)| {
        let cell = escape_controls(cell);
        format!("{cell}{}", " ".repeat(width + 2 - cell.width()))
    };
    rows.iter()
        .map(|row| {
            String::from_iter(row.iter().zip(&widths).map(padded)).trim_end().to_owned() + "\n"
        })
        .collect()
}

pub fn audit(unnoticed: &[Unnoticed], as_json: bool) -> String {
    if as_json {
        let causes = Vec::from_iter(unnoticed.iter().map(|kind| kind.cause));
        return format!("{}\n", serde_json::json!({ "unnoticed": causes }));
    }
    if unnoticed.is_empty() {
        return "These tests catch every one of the usual bugs.\n".into();
    }
    let mut text = String::from("A program with one of these bugs would get full marks:\n");
    for Unnoticed { cause, forms, .. } in unnoticed {
        let others = if forms.len() > 1 {
            format!(" (and {} more of this kind)", forms.len() - 1)
        } else {
            String::new()
        };
        text += &format!("  {cause:12}{}{others}\n", forms[0]);
    }
    text += "Add a crowded world that is not square, with live cells along every edge, and run it for three generations or more. `lifesh grade --init` writes such worlds.\n";
    wrapped(&text, std::io::stdout().is_terminal())
}
