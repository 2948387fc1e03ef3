//! A page of plain text for each student. A hidden test shows only its verdict.

use std::path::{Path, PathBuf};

use lifesh::{Fault, escape_controls};

use super::error::Error;
use super::files::{check_replaceable, replace};
use super::marks::{Marks, Submission, TestResult, Verdict};

const TITLE: &str = "Feedback for ";
const WIDTH: usize = 100;

fn page_of(folder: &Path, submission: &Submission) -> PathBuf {
    folder.join(format!("{}.txt", submission.name.trim_start_matches(['.', '/']).replace('/', "_")))
}

/// Makes the folder, and checks that no page would overwrite a file of another kind.
pub fn prepare(folder: &Path, submissions: &[Submission]) -> Result<(), Error> {
    std::fs::create_dir_all(folder).map_err(|error| Error::file(folder, error))?;
    let mut pages = submissions.iter().map(|submission| page_of(folder, submission));
    pages.try_for_each(|page| check_replaceable(&page, |start| start.starts_with(TITLE)))
}

pub fn write(folder: &Path, class: &[Marks<'_>]) -> Result<(), Error> {
    class
        .iter()
        .try_for_each(|marks| replace(&page_of(folder, marks.submission), page(marks).as_bytes()))
}

fn page(marks: &Marks<'_>) -> String {
    let name = escape_controls(&marks.submission.name);
    let mut text = format!("{TITLE}{name}: {} of {} points\n", marks.points(), marks.max_points());
    let mut has_shown_build = false;
    for result in &marks.results {
        let TestResult { test, outcome } = result;
        let name = escape_controls(&test.name);
        text += &format!(
            "\n{name}: {}, {} of {}\n",
            outcome.verdict.label(),
            result.points(),
            test.points
        );
        if !std::mem::replace(&mut has_shown_build, matches!(outcome.verdict, Verdict::NotBuilt(_)))
        {
            text += &textwrap::indent(&explanation(result), "  ");
        }
    }
    text
}

/// All that a student may be told about one test, besides its verdict.
pub fn explanation(result: &TestResult<'_>) -> String {
    let TestResult { test, outcome } = result;
    let Some(message) = outcome.verdict.message() else { return String::new() };
    if !result.is_public() {
        return "This test is hidden, so its world and your program's output are not shown.\n"
            .into();
    }
    let message = escape_controls(message);
    let mut letters = message.chars();
    let sentence = format!(
        "{}{}.",
        String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase)),
        letters.as_str()
    );
    let mut text = textwrap::fill(&sentence, WIDTH) + "\n";
    if let Verdict::Wrong(fault) = &outcome.verdict {
        text += &format!("\n{}", side_by_side(fault));
    }
    if !outcome.last_words.is_empty() {
        text += &format!(
            "\nThe last lines that were printed:\n{}\n",
            textwrap::indent(&outcome.last_words, "| ")
        );
    }
    /// A longer file is no help on a page.
    const WORLD_BYTES: usize = 4096;
    if !matches!(outcome.verdict, Verdict::NotBuilt(_)) && test.world.len() <= WORLD_BYTES {
        let command = escape_controls(&test.command);
        text += &format!(
            "\nYour program was run with `{command}`, and asked for generation {}.\n",
            test.generations
        );
        text += &format!("This was in {}:\n", test.world_name.display());
        text.extend(
            String::from_utf8_lossy(&test.world)
                .lines()
                .map(|line| format!("| {}\n", escape_controls(line))),
        );
    }
    text
}

fn side_by_side(Fault { expected, actual, .. }: &Fault) -> String {
    const HEADINGS: [&str; 3] = ["expected", "actual", "difference (- missing, + extra)"];
    let width = expected.first().map_or(0, |row| row.chars().count()).max(HEADINGS[0].len());
    let mark = |(expected, actual): (char, char)| match (expected, actual) {
        _ if expected == actual => '.',
        ('.', _) => '+',
        (_, '.') => '-',
        _ => 'x',
    };
    let line =
        |[left, middle, right]: [&str; 3]| format!("{left:width$}   {middle:width$}   {right}\n");
    let row = |(expected, actual): (&String, &String)| {
        line([expected, actual, &String::from_iter(expected.chars().zip(actual.chars()).map(mark))])
    };
    line(HEADINGS) + &String::from_iter(expected.iter().zip(actual).map(row))
}
