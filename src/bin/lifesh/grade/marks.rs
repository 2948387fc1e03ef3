//! What each student got on each test.

use std::path::PathBuf;
use std::time::Duration;

use lifesh::Fault;

use super::assignment::Test;

pub struct Submission {
    pub folder: PathBuf,
    /// The path as the teacher typed it.
    pub given: String,
    /// The folder's name, or its path if another student's folder has that name.
    pub name: String,
}

#[derive(Clone)]
pub enum Verdict {
    Right,
    Wrong(Box<Fault>),
    Unreadable(String),
    /// Each of these says what happened.
    Crashed(String),
    Timeout(String),
    /// It was stopped for printing too much.
    Flood(String),
    NotBuilt(String),
}

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    /// The last lines that the program or its build printed, if they may explain the verdict.
    pub last_words: String,
    pub time: Duration,
}

pub struct Marks<'a> {
    pub submission: &'a Submission,
    pub results: Vec<TestResult<'a>>,
}

pub struct TestResult<'a> {
    pub test: &'a Test,
    pub outcome: Outcome,
}

impl Verdict {
    /// Its name in JSON, where a flood is a timeout with a cause of its own.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong(_) => "wrong",
            Self::Unreadable(_) => "unreadable",
            Self::Crashed(_) => "crashed",
            Self::Timeout(_) | Self::Flood(_) => "timeout",
            Self::NotBuilt(_) => "not built",
        }
    }

    /// Its name for a person.
    pub fn label(&self) -> &'static str {
        if let Self::Flood(_) = self { "flood" } else { self.name() }
    }

    pub fn cause(&self) -> Option<&'static str> {
        match self {
            Self::Wrong(fault) => fault.cause,
            Self::Flood(_) => Some("flood"),
            _ => None,
        }
    }

    pub fn message(&self) -> Option<&str> {
        match self {
            Self::Right => None,
            Self::Wrong(fault) => Some(&fault.message),
            Self::Unreadable(text)
            | Self::Crashed(text)
            | Self::Timeout(text)
            | Self::Flood(text)
            | Self::NotBuilt(text) => Some(text),
        }
    }
}

impl TestResult<'_> {
    pub fn is_right(&self) -> bool {
        matches!(self.outcome.verdict, Verdict::Right)
    }

    pub fn points(&self) -> f64 {
        if self.is_right() { self.test.points } else { 0.0 }
    }

    /// Whether a student may see more than the verdict. A program could put a hidden world into
    /// its output or even its exit status, but a build never sees one.
    pub fn is_public(&self) -> bool {
        !self.test.is_hidden || matches!(self.outcome.verdict, Verdict::NotBuilt(_))
    }
}

/// Adds points without showing the rounding of fractions such as 0.1.
fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, points| sum + points) * 1e6).round() / 1e6
}

impl Marks<'_> {
    pub fn points(&self) -> f64 {
        total(self.results.iter().map(TestResult::points))
    }

    pub fn max_points(&self) -> f64 {
        total(self.results.iter().map(|result| result.test.points))
    }
}
