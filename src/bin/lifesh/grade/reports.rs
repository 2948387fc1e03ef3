//! The marks as CSV, JUnit XML, Gradescope's JSON, and lifesh's own JSON.
//!
//! Students may see a JUnit or a Gradescope report, so those say no more than a feedback page.

use std::io;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use lifesh::{escape_controls, never_a_formula};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde::Serialize;
use serde_json::{Number, json};

use super::assignment::Test;
use super::error::Error;
use super::feedback::explanation;
use super::files::{check_replaceable, replace};
use super::marks::{Marks, TestResult, Verdict};

const CSV_HEADING: [&str; 3] = ["submission", "points", "max_points"];

pub struct Report {
    path: PathBuf,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Csv,
    JUnit,
    Gradescope,
}

impl Report {
    /// Checks that a report can go to `path`.
    pub fn to(path: &Path, tests: &[Test]) -> Result<Self, Error> {
        let kind = match path
            .extension()
            .map(|extension| extension.to_string_lossy().to_lowercase())
            .as_deref()
        {
            Some("csv") => Kind::Csv,
            Some("xml") => Kind::JUnit,
            Some("json") => Kind::Gradescope,
            _ => return Err(Error::UnknownReport(path.into())),
        };
        check_replaceable(path, |start| match kind {
            // Any other column may be the teacher's own.
            Kind::Csv => {
                let names = Vec::from_iter(tests.iter().map(|test| never_a_formula(&test.name)));
                let is_ours = |column: &str| {
                    CSV_HEADING.contains(&column) || names.iter().any(|name| name == column)
                };
                csv::Reader::from_reader(start.as_bytes()).headers().is_ok_and(|heading| {
                    heading.len() > CSV_HEADING.len() && heading.iter().all(is_ours)
                })
            }
            Kind::JUnit => start.contains("<testsuites"),
            Kind::Gradescope => start.starts_with('{') && start.contains("\"score\""),
        })?;
        AtomicWriteFile::open(path)
            .and_then(AtomicWriteFile::discard)
            .map_err(|error| Error::file(path, error))?;
        Ok(Self { path: path.into(), kind })
    }

    pub fn write(&self, class: &[Marks<'_>]) -> Result<(), Error> {
        let bytes = match self.kind {
            Kind::Csv => csv(class),
            Kind::JUnit => junit(class),
            Kind::Gradescope => Ok(gradescope(class).into_bytes()),
        };
        replace(&self.path, &bytes.map_err(|error| Error::file(&self.path, error))?)
    }
}

/// A whole number of points is written without a fraction.
fn number(points: f64) -> Number {
    Number::from_f64(points).filter(|_| points.fract() != 0.0).unwrap_or((points as u64).into())
}

fn csv(class: &[Marks<'_>]) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let tests = class
        .iter()
        .take(1)
        .flat_map(|marks| &marks.results)
        .map(|result| never_a_formula(&result.test.name));
    writer.write_record(CSV_HEADING.map(String::from).into_iter().chain(tests))?;
    for marks in class {
        let points = [marks.points(), marks.max_points()]
            .into_iter()
            .chain(marks.results.iter().map(TestResult::points));
        writer.write_record(
            [never_a_formula(&marks.submission.name)]
                .into_iter()
                .chain(points.map(|points| points.to_string())),
        )?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

/// The verdict, and what a student may be told about it.
fn summary(result: &TestResult<'_>) -> String {
    let verdict = &result.outcome.verdict;
    let message =
        verdict.message().filter(|_| result.is_public()).map(|message| format!(": {message}"));
    format!("{}{}", verdict.label(), message.unwrap_or_default())
}

fn junit(class: &[Marks<'_>]) -> io::Result<Vec<u8>> {
    let mut report = quick_junit::Report::new("lifesh grade");
    for marks in class {
        let student = escape_controls(&marks.submission.name).into_owned();
        let mut suite = TestSuite::new(&student);
        for result in &marks.results {
            let mut status = match result.outcome.verdict {
                Verdict::Right => TestCaseStatus::success(),
                Verdict::Wrong(_) | Verdict::Unreadable(_) => {
                    TestCaseStatus::non_success(NonSuccessKind::Failure)
                }
                _ => TestCaseStatus::non_success(NonSuccessKind::Error),
            };
            status.set_message(summary(result)).set_description(explanation(result));
            let mut case = TestCase::new(&result.test.name, status);
            case.set_classname(&student).set_time(result.outcome.time);
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    let mut bytes = Vec::new();
    report.serialize(&mut bytes).map_err(io::Error::other)?;
    Ok(bytes)
}

/// Gradescope grades one student at a time. With several, each test's name says whose it is.
fn gradescope(class: &[Marks<'_>]) -> String {
    let test = |marks: &Marks<'_>, result: &TestResult<'_>| {
        let student =
            if class.len() > 1 { format!("{}: ", marks.submission.name) } else { String::new() };
        json!({
            "name": format!("{student}{}", result.test.name),
            "score": number(result.points()),
            "max_score": number(result.test.points),
            "status": if result.is_right() { "passed" } else { "failed" },
            "output": format!("{}\n{}", result.outcome.verdict.label(), explanation(result)),
            // Any other format would take a student's words for HTML.
            "output_format": "text",
            "name_format": "text",
            "visibility": if result.test.is_hidden { "after_published" } else { "visible" },
        })
    };
    let tests = Vec::from_iter(
        class.iter().flat_map(|marks| marks.results.iter().map(move |result| test(marks, result))),
    );
    format!(
        "{:#}\n",
        json!({ "score": number(class.iter().map(Marks::points).sum()), "tests": tests })
    )
}

/// What `--json` prints. It is for the teacher, so it tells all about hidden tests too.
pub fn json_lines(class: &[Marks<'_>]) -> String {
    #[derive(Serialize)]
    struct Line<'a> {
        submission: &'a str,
        points: Number,
        max_points: Number,
        tests: Vec<Entry<'a>>,
    }
    #[derive(Serialize)]
    struct Entry<'a> {
        name: &'a str,
        points: Number,
        verdict: &'static str,
        cause: Option<&'static str>,
        message: Option<&'a str>,
        last_words: &'a str,
    }
    fn entry<'a>(result: &'a TestResult<'_>) -> Entry<'a> {
        let verdict = &result.outcome.verdict;
        Entry {
            name: &result.test.name,
            points: number(result.points()),
            verdict: verdict.name(),
            cause: verdict.cause(),
            message: verdict.message(),
            last_words: &result.outcome.last_words,
        }
    }
    let line = |marks: &Marks<'_>| {
        let tests = marks.results.iter().map(entry).collect();
        let line = Line {
            submission: &marks.submission.given,
            points: number(marks.points()),
            max_points: number(marks.max_points()),
            tests,
        };
        serde_json::to_string(&line).unwrap_or_default() + "\n"
    };
    class.iter().map(line).collect()
}
