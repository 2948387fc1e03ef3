//! Hands a problem to an installed SAT solver as a DIMACS file. "Unsatisfiable" is taken on trust.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use super::error::{SearchError, SolverFault};
use super::problem::{Model, Problem};
use super::watchdog::Watchdog;
use crate::base::control::Control;
use crate::base::words::{LONGEST_NAME, abridged};

/// The exit statuses of the SAT competitions. Some solvers exit with 0 whatever they have found.
const SATISFIABLE: i32 = 10;
const UNSATISFIABLE: i32 = 20;

pub fn solve(
    program: &Path,
    problem: &Problem<'_>,
    control: &Control,
) -> Result<Option<Model>, SearchError> {
    let fault = |fault| SearchError::Solver { program: program.into(), fault };
    let failed = |error: io::Error| fault(SolverFault::Io(error.kind()));
    let mut input = tempfile::NamedTempFile::new().map_err(failed)?;
    let mut watchdog = Watchdog::of(input.path()).map_err(failed)?;
    write_clauses(problem, input.as_file_mut())?.map_err(failed)?;
    let ran = run(program, input.path(), &mut watchdog, control);
    drop(watchdog);
    control.check()?;
    let Ran { status, output, last_words } = ran.map_err(failed)?;

    let answer = answer(&output, problem.variables);
    match (status.code(), answer) {
        (Some(0 | SATISFIABLE), Some(Some(model))) => Ok(Some(model)),
        (Some(0 | UNSATISFIABLE), Some(None)) => Ok(None),
        (Some(0), None) => Err(fault(SolverFault::NoAnswer)),
        _ => Err(fault(SolverFault::Ended { status, last_words })),
    }
}

struct Ran {
    status: ExitStatus,
    output: String,
    /// The last line on its standard error.
    last_words: Option<String>,
}

/// Runs the solver to its end, or until it is interrupted.
fn run(
    program: &Path,
    input: &Path,
    watchdog: &mut Watchdog,
    control: &Control,
) -> io::Result<Ran> {
    /// How often to poll for the solver's exit and for Ctrl-C.
    const PAUSE: Duration = Duration::from_millis(5);
    let output = tempfile::tempfile()?;
    let messages = tempfile::tempfile()?;
    let mut command = Command::new(program);
    command
        .arg(input)
        .stdin(Stdio::null())
        .stdout(output.try_clone()?)
        .stderr(messages.try_clone()?);
    let mut child = watchdog.spawn(&mut command)?;
    while child.try_wait()?.is_none() && control.check().is_ok() {
        std::thread::sleep(PAUSE);
    }
    _ = child.kill();
    let status = child.wait()?;
    let lines = |mut file: File| {
        file.rewind()?;
        let lines =
            BufReader::new(file.take(control.memory as u64 / 4)).split(b'\n').map_while(Result::ok);
        io::Result::Ok(lines.map(|line| String::from_utf8_lossy(&line).into_owned()))
    };
    let output = lines(output)?.filter(|line| line.starts_with(['s', 'v'])).map(|line| line + "\n");
    let last_words = lines(messages)?.filter(|line| !line.trim().is_empty()).last();
    let last_words = last_words.map(|line| abridged(line.trim(), LONGEST_NAME));
    Ok(Ran { status, output: output.collect(), last_words })
}

fn write_clauses(problem: &Problem<'_>, file: impl Write) -> Result<io::Result<()>, SearchError> {
    let mut count = 0;
    problem.each_clause(|_| {
        count += 1;
        Ok(())
    })?;
    let mut file = BufWriter::new(file);
    let mut written = writeln!(file, "p cnf {} {count}", problem.variables);
    problem.each_clause(|clause| {
        if written.is_ok() {
            let literals = clause.iter().try_for_each(|literal| write!(file, "{} ", literal.0));
            written = literals.and_then(|()| writeln!(file, "0"));
        }
        Ok(())
    })?;
    Ok(written.and_then(|()| file.flush()))
}

/// Parses SAT competition output. `Some(None)` means unsatisfiable, and None means unreadable.
fn answer(text: &str, variables: usize) -> Option<Option<Model>> {
    match text.lines().find_map(|line| line.strip_prefix("s "))?.trim() {
        "UNSATISFIABLE" => return Some(None),
        "SATISFIABLE" => {}
        _ => return None,
    }
    let mut values = vec![false; variables + 1];
    for word in
        text.lines().filter_map(|line| line.strip_prefix("v ")).flat_map(str::split_whitespace)
    {
        let literal: i64 = word.parse().ok()?;
        *values.get_mut(literal.unsigned_abs() as usize)? = literal > 0;
    }
    values[1] = true;
    Some(Some(Model(values)))
}
