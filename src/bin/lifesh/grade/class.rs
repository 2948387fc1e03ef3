//! Builds every submission and then runs every test, on all cores.

use std::io::IsTerminal;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use lifesh::{Marking, Shown, escape_controls};

use super::assignment::{Assignment, Test};
use super::error::Error;
use super::marks::{Marks, Outcome, Submission, TestResult, Verdict};
use super::running::{Ending, Program, Ran, Runner, Workspace};
use crate::environment;

/// The least output that counts as a flood.
const OUTPUT_BYTES: u64 = 1 << 20;
/// Enough for a cell that is drawn with colour codes, or that has a debug line.
const BYTES_PER_CELL: u64 = 128;
const MOST_OUTPUT_BYTES: u64 = 256 << 20;

pub fn grade<'a>(
    assignment: &'a Assignment,
    submissions: &'a [Submission],
    runner: &Runner,
    threads: usize,
) -> Result<Vec<Marks<'a>>, Error> {
    let tests = &assignment.tests;
    let builds = in_parallel("building", submissions.len(), threads, |worker, index| {
        build(assignment, &submissions[index].folder, runner, worker)
    })?;
    let outcomes =
        in_parallel("testing", submissions.len() * tests.len(), threads, |worker, index| {
            match &builds[index / tests.len()] {
                Ok(built) => {
                    run_test(assignment, &tests[index % tests.len()], built, runner, worker)
                }
                Err(failure) => Ok(failure.clone()),
            }
        })?;
    let mut outcomes = outcomes.into_iter();
    let marks = |submission| {
        let results =
            tests.iter().zip(outcomes.by_ref()).map(|(test, outcome)| TestResult { test, outcome });
        Marks { submission, results: results.collect() }
    };
    Ok(submissions.iter().map(marks).collect())
}

/// Does `count` jobs, each of which is given its worker's number and its own. The results are in order.
fn in_parallel<T: Send>(
    label: &'static str,
    count: usize,
    threads: usize,
    job: impl Fn(usize, usize) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let is_watched = std::io::stderr().is_terminal() && !environment::is_dumb();
    let bar = if is_watched { ProgressBar::new(count as u64) } else { ProgressBar::hidden() };
    let style = ProgressStyle::with_template("{prefix} {pos}/{len} {wide_bar} {eta} left");
    let bar =
        bar.with_prefix(label).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.tick();
    let next = AtomicUsize::new(0);
    let work = |worker: usize| {
        let mut done = Vec::new();
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && index < count
        {
            // After an error, the other workers find nothing left to do.
            let result =
                job(worker, index).inspect_err(|_| next.store(count, Ordering::Relaxed))?;
            done.push((index, result));
            bar.inc(1);
        }
        Ok(done)
    };
    let results: Result<Vec<Vec<(usize, T)>>, Error> = std::thread::scope(|scope| {
        let start = |worker| {
            std::thread::Builder::new()
                .stack_size(lifesh::STACK_BYTES)
                .spawn_scoped(scope, move || work(worker))
        };
        let workers = (0..threads.min(count)).map(start).collect::<Result<Vec<_>, _>>()?;
        workers
            .into_iter()
            .map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    bar.finish_and_clear();
    let mut results = Vec::from_iter(results?.into_iter().flatten());
    results.sort_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

/// A copy of the submission that is ready to run, or else the outcome of all its tests.
fn build(
    assignment: &Assignment,
    folder: &Path,
    runner: &Runner,
    worker: usize,
) -> Result<Result<Workspace, Outcome>, Error> {
    let failure = |why: String, last_words| Outcome {
        verdict: Verdict::NotBuilt(why),
        last_words,
        time: Duration::ZERO,
    };
    let workspace = runner.workspace()?;
    if let Err(error) = workspace.copy_in(folder) {
        return Ok(Err(failure(
            format!("the submission could not be copied: {error}"),
            String::new(),
        )));
    }
    let Some(command) = &assignment.build else { return Ok(Ok(workspace)) };
    let program = Program {
        command,
        time: assignment.build_time,
        output_bytes: OUTPUT_BYTES,
        test: None,
        is_answer_printed: false,
    };
    let ran = runner.run(&program, &workspace, worker)?;
    Ok(match ran.ending {
        Ending::Exited(0) => Ok(workspace),
        _ => Err(failure(
            format!("the build {}", what_happened(&ran.ending, &program)),
            last_words(&ran, &workspace),
        )),
    })
}

fn run_test(
    assignment: &Assignment,
    test: &Test,
    built: &Workspace,
    runner: &Runner,
    worker: usize,
) -> Result<Outcome, Error> {
    let workspace = runner.workspace()?;
    // An answer that came with the submission is not the program's.
    let prepared = workspace
        .copy_in(&built.folder())
        .and_then(|()| assignment.output.iter().try_for_each(|name| workspace.remove(name)));
    if let Err(error) = prepared.and_then(|()| workspace.put(&test.world_name, &test.world)) {
        let verdict = Verdict::NotBuilt(format!("the submission could not be copied: {error}"));
        return Ok(Outcome { verdict, last_words: String::new(), time: Duration::ZERO });
    }
    let cells = u64::from(test.exercise.width()) * u64::from(test.exercise.height());
    let output_bytes = cells
        .saturating_mul(BYTES_PER_CELL * (test.generations + 3))
        .clamp(OUTPUT_BYTES, MOST_OUTPUT_BYTES);
    let is_answer_printed = assignment.output.is_none();
    let program = Program {
        command: &test.command,
        time: assignment.time,
        output_bytes,
        test: Some(test),
        is_answer_printed,
    };
    let ran = runner.run(&program, &workspace, worker)?;
    let marking = match &assignment.output {
        None => test.exercise.mark(&ran.output),
        Some(name) => match workspace.read(name, output_bytes) {
            Some(answer) => test.exercise.mark(&answer),
            None => Marking::Unreadable(format!("the program did not write {}", name.display())),
        },
    };
    runner.check_for_interrupt()?;
    let verdict = verdict(marking, &ran.ending, &program);
    let has_words = !matches!(verdict, Verdict::Right | Verdict::Wrong(_));
    let last_words = if has_words { last_words(&ran, &workspace) } else { String::new() };
    Ok(Outcome { verdict, last_words, time: ran.time })
}

/// Output that goes as far as was asked stands, however the program ends afterwards. Many crash at
/// the end of their input, or wait for a key.
fn verdict(marking: Marking, ending: &Ending, program: &Program<'_>) -> Verdict {
    let has_ended_well = matches!(ending, Ending::Exited(0) | Ending::ShownEnough);
    let happened = || format!("the program {}", what_happened(ending, program));
    match (marking, ending) {
        (Marking::Right(Shown::Answer), _)
        | (Marking::Right(Shown::Settled), Ending::OutOfTime) => Verdict::Right,
        (Marking::Right(_), _) if has_ended_well => Verdict::Right,
        (Marking::Wrong(fault), _) if has_ended_well || fault.is_complete => Verdict::Wrong(fault),
        (Marking::Unreadable(why), _) if has_ended_well => Verdict::Unreadable(why),
        (_, Ending::OutOfTime) => Verdict::Timeout(happened()),
        (_, Ending::Flood) => Verdict::Flood(happened()),
        _ => Verdict::Crashed(happened()),
    }
}

fn what_happened(ending: &Ending, program: &Program<'_>) -> String {
    /// A shell reports a signal as an exit status this much higher.
    const SIGNALLED: i32 = 128;
    let by_signal = |signal: i32| {
        Some(format!("was ended by {}", signal_hook::low_level::signal_name(signal)?))
    };
    match *ending {
        Ending::Exited(127) => "could not be started: a command was not found".into(),
        Ending::Exited(status) => {
            by_signal(status - SIGNALLED).unwrap_or_else(|| format!("exited with status {status}"))
        }
        Ending::Signalled(signal) => {
            by_signal(signal).unwrap_or_else(|| format!("was ended by signal {signal}"))
        }
        Ending::OutOfMemory => "used too much memory".into(),
        Ending::TooManyProcesses => "started too many processes".into(),
        Ending::OutOfTime => format!("was still running after {} s", program.time.as_secs_f64()),
        Ending::Flood => format!("printed more than {} MiB", program.output_bytes >> 20),
        Ending::ShownEnough => "was stopped".into(),
    }
}

/// The last few lines of output, as plain text.
fn last_words(ran: &Ran, workspace: &Workspace) -> String {
    const BYTES: usize = 16 << 10;
    const LINES: usize = 12;
    const LINE_CHARACTERS: usize = 200;
    let end = String::from_utf8_lossy(&ran.output[ran.output.len().saturating_sub(BYTES)..]);
    let text =
        console::strip_ansi_codes(&end).replace(&format!("{}/", workspace.folder().display()), "");
    let lines = Vec::from_iter(text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()));
    let plain = |line: &&str| {
        escape_controls(&String::from_iter(line.trim_end().chars().take(LINE_CHARACTERS)))
            .into_owned()
    };
    Vec::from_iter(lines[lines.len().saturating_sub(LINES)..].iter().map(plain)).join("\n")
}
