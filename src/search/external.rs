//! Hands a problem to an installed solver, as a DIMACS file.

use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::error::SearchError;
use super::problem::{Model, Problem};
use crate::base::control::Control;

pub fn solve(
    program: &Path,
    problem: &Problem<'_>,
    control: &Control,
) -> Result<Option<Model>, SearchError> {
    /// How often it is looked in on, and Ctrl-C with it.
    const PAUSE: Duration = Duration::from_millis(5);
    let failed = |error: io::Error| SearchError::Solver {
        program: program.into(),
        reason: error.kind().to_string(),
    };
    let mut input = tempfile::NamedTempFile::new().map_err(failed)?;
    let mut output = tempfile::tempfile().map_err(failed)?;
    write_clauses(problem, input.as_file_mut())?.map_err(failed)?;

    let mut command = Command::new(program);
    command.arg(input.path()).stdin(Stdio::null()).stderr(Stdio::null());
    let mut child = command.stdout(output.try_clone().map_err(failed)?).spawn().map_err(failed)?;
    while child.try_wait().map_err(failed)?.is_none() {
        if control.check().is_err() {
            _ = child.kill().and_then(|()| child.wait());
            break;
        }
        std::thread::sleep(PAUSE);
    }
    control.check()?;
    let mut text = String::new();
    output
        .rewind()
        .and_then(|()| output.take(control.memory as u64).read_to_string(&mut text))
        .map_err(failed)?;
    let reason = "it printed neither `s SATISFIABLE` nor `s UNSATISFIABLE`".into();
    answer(&text, problem.variables).ok_or(SearchError::Solver { program: program.into(), reason })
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

/// Reads the output that the SAT competitions ask for.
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
