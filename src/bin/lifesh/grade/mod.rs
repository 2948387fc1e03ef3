//! `lifesh grade`: builds and runs a class's Life programs, and marks what they print.

mod assignment;
mod class;
mod error;
mod feedback;
mod files;
mod marks;
mod reports;
mod running;
mod starter;
mod table;

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::Parser;
use lifesh::{Exercise, Options, escape_controls, is_clutter};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use self::assignment::Assignment;
use self::error::Error;
use self::marks::Submission;
use self::reports::Report;
use crate::{environment, machine, signals};

const EXAMPLES: &str = "\
Examples:
  lifesh grade --init life
  lifesh grade life/assignment.toml --audit
  lifesh grade life/assignment.toml class/* --report marks.csv --feedback pages

The exit status is 0 if the grading was done, whatever the marks are.";

/// Build each student's Life program, run it on each test, and print the points
#[derive(Parser)]
#[command(name = "lifesh grade", bin_name = "lifesh grade", after_help = EXAMPLES, arg_required_else_help = true)]
struct Flags {
    /// The TOML file that says how to build and run a program, and lists the tests
    #[arg(required_unless_present = "init")]
    assignment: Option<PathBuf>,

    /// One folder for each student
    #[arg(value_name = "SUBMISSION", required_unless_present_any = ["init", "audit"])]
    submissions: Vec<PathBuf>,

    /// Write a new assignment, with a handout, worlds, tests and a sample solution
    #[arg(long, value_name = "FOLDER", exclusive = true)]
    init: Option<PathBuf>,

    /// List the usual bugs that would get full marks on these tests
    #[arg(long, conflicts_with_all = ["submissions", "report", "feedback"])]
    audit: bool,

    /// Write the marks as .csv, JUnit .xml or Gradescope .json; may be repeated
    #[arg(long, value_name = "FILE")]
    report: Vec<PathBuf>,

    /// Write a page for each student in this folder
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,

    /// Print one JSON object for each submission
    #[arg(long)]
    json: bool,

    /// Let the programs use your files and the network; only for code that you trust
    #[arg(long)]
    unconfined: bool,

    /// The number of programs to run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

pub fn run() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    if let Some(status) = running::as_helper(&arguments[1..]) {
        return status;
    }
    let printed = grade(&Flags::parse_from(arguments)).and_then(|text| {
        match std::io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
                Err(Error::file("standard output", error))
            }
            _ => Ok(()),
        }
    });
    match printed {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            say(&error.with_label());
            ExitCode::FAILURE
        }
    }
}

/// Prints a message on standard error.
fn say(message: &str) {
    let lines = Vec::from_iter(message.lines().map(escape_controls)).join("\n");
    _ = writeln!(std::io::stderr(), "{}", table::wrapped(&lines, std::io::stderr().is_terminal()));
}

/// Does what the flags ask, and returns what is to be printed.
fn grade(flags: &Flags) -> Result<String, Error> {
    let Some(path) = &flags.assignment else {
        return starter::write(flags.init.as_deref().unwrap_or(Path::new(".")));
    };
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in
        [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !signals::is_ignored(signal))
    {
        _ = signal_hook::flag::register(signal, Arc::clone(&interrupted));
    }
    let resources = machine::resources(flags.threads.map(usize::from), None);
    let mut options = Options::default();
    options.memory = resources.memory / resources.threads;
    options.golly_folders = environment::golly_rule_folders();
    options.monitor = interrupted.clone();
    let path = &if path.is_dir() { path.join("assignment.toml") } else { path.clone() };
    let assignment = Assignment::read(path, &options)?;
    for test in &assignment.tests {
        for warning in test.exercise.warnings() {
            say(&format!("warning: in the test `{}`: {warning}", test.name));
        }
    }
    if flags.audit {
        let exercises = Vec::from_iter(
            assignment.tests.iter().filter(|test| test.points > 0.0).map(|test| &test.exercise),
        );
        return Ok(table::audit(
            &Exercise::unnoticed(&exercises).ok_or(Error::Interrupted)?,
            flags.json,
        ));
    }

    // Whatever can go wrong with the flags does so before anything runs.
    let submissions = submissions(&flags.submissions)?;
    let reports = flags
        .report
        .iter()
        .map(|path| Report::to(path, &assignment.tests))
        .collect::<Result<Vec<_>, _>>()?;
    flags.feedback.iter().try_for_each(|folder| feedback::prepare(folder, &submissions))?;
    let secrets =
        [path].into_iter().chain(&flags.submissions).chain(&flags.report).chain(&flags.feedback);
    let runner = running::Runner::new(
        &assignment,
        secrets.cloned().collect(),
        flags.unconfined,
        interrupted,
    )?;

    let marks = class::grade(&assignment, &submissions, &runner, resources.threads)?;
    reports.iter().try_for_each(|report| report.write(&marks))?;
    flags.feedback.iter().try_for_each(|folder| feedback::write(folder, &marks))?;
    Ok(if flags.json { reports::json_lines(&marks) } else { table::of_marks(&marks) })
}

/// The folders among `paths`, each with a name that no other has.
fn submissions(paths: &[PathBuf]) -> Result<Vec<Submission>, Error> {
    let mut all: Vec<Submission> = Vec::new();
    for path in paths {
        let folder = path.canonicalize().map_err(|error| Error::file(path, error))?;
        if path.file_name().is_some() && is_clutter(path)
            || all.iter().any(|known| known.folder == folder)
        {
            continue;
        }
        if !folder.is_dir() {
            say(&format!(
                "warning: skipped `{}`, because a submission is a folder",
                path.display()
            ));
            continue;
        }
        let given = path.components().collect::<PathBuf>().to_string_lossy().into_owned();
        let name = path
            .file_name()
            .or(folder.file_name())
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        all.push(Submission { folder, given, name });
    }
    let names = Vec::from_iter(all.iter().map(|submission| submission.name.to_lowercase()));
    for submission in &mut all {
        if names.iter().filter(|name| **name == submission.name.to_lowercase()).count() > 1 {
            submission.name.clone_from(&submission.given);
        }
    }
    if all.is_empty() { Err(Error::NoSubmissions) } else { Ok(all) }
}
