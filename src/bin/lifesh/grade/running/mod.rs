//! Runs a student's command, which is not trusted, in a folder of its own.
//!
//! Three processes take part, because without `unsafe` no code can run between a fork and an exec:
//!
//! | Process | Module | Job |
//! |---|---|---|
//! | the grader | [`terminal`] | types the input, reads the output, and decides when to stop |
//! | a supervisor | [`supervisor`] | watches memory and processes, and kills every descendant at the end |
//! | the program | [`confine`] | gives up its rights, and then becomes `sh -c COMMAND` |
//!
//! The supervisor ends the program as soon as its own standard input closes. So nothing is left
//! running even if the grader is killed.

#[cfg(target_os = "linux")]
mod confine;
mod descendants;
mod job;
mod readable;
mod supervisor;
mod terminal;
mod workspace;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tempfile::TempDir;

pub use self::job::Ending;
use self::job::{Job, LAUNCH, SUPERVISE};
use self::readable::Tools;
pub use self::terminal::{Program, Ran};
pub use self::workspace::Workspace;
use super::assignment::Assignment;
use super::error::Error;

/// Acts as a supervisor or a program, if the arguments say so.
pub fn as_helper(arguments: &[OsString]) -> Option<ExitCode> {
    let [role, job] = arguments else { return None };
    let job = serde_json::from_slice(job.as_encoded_bytes()).ok()?;
    match role.to_str()? {
        SUPERVISE => supervisor::supervise(&job),
        LAUNCH => supervisor::launch(&job),
        _ => return None,
    }
    Some(ExitCode::SUCCESS)
}

pub struct Runner {
    /// Holds every workspace.
    scratch: TempDir,
    tools: Tools,
    is_confined: bool,
    memory: u64,
    /// A core for each worker, so that one student's busy processes cannot slow another's.
    cores: Vec<usize>,
    interrupted: Arc<AtomicBool>,
}

impl Runner {
    /// `secrets` are paths that no program may read, wherever they are.
    pub fn new(
        assignment: &Assignment,
        mut secrets: Vec<PathBuf>,
        is_unconfined: bool,
        interrupted: Arc<AtomicBool>,
    ) -> Result<Self, Error> {
        let temporary = std::env::temp_dir();
        let scratch = temporary
            .canonicalize()
            .and_then(|folder| tempfile::Builder::new().prefix("lifesh-").tempdir_in(folder));
        let scratch = scratch.map_err(|error| Error::file(&temporary, error))?;
        std::fs::set_permissions(&scratch, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        secrets.extend(
            assignment
                .tests
                .iter()
                .map(|test| test.world_path.clone())
                .chain([scratch.path().into()]),
        );
        let tools = Tools::find(&assignment.tools, &secrets);
        let runner = Self {
            scratch,
            tools,
            is_confined: !is_unconfined,
            memory: assignment.memory,
            cores: own_cores(),
            interrupted,
        };
        // Find out now whether confinement works, and not by way of a student's marks.
        let trial = Program {
            command: "exit 0",
            time: Duration::from_secs(60),
            output_bytes: 1 << 10,
            test: None,
            is_answer_printed: false,
        };
        match runner.run(&trial, &runner.workspace()?, 0)?.ending {
            Ending::Exited(0) => Ok(runner),
            _ => Err(Error::NoConfinement("the shell does not run".into())),
        }
    }

    pub fn check_for_interrupt(&self) -> Result<(), Error> {
        if self.interrupted.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }

    pub fn workspace(&self) -> Result<Workspace, Error> {
        self.check_for_interrupt()?;
        Workspace::new(self.scratch.path()).map_err(|error| Error::file(self.scratch.path(), error))
    }

    pub fn run(
        &self,
        program: &Program<'_>,
        workspace: &Workspace,
        worker: usize,
    ) -> Result<Ran, Error> {
        let job = |terminal| Job {
            command: program.command.into(),
            folder: workspace.folder(),
            terminal,
            readable: self.is_confined.then(|| self.tools.readable.clone()),
            writable: workspace.root().into(),
            memory: self.memory,
            core: self.cores.get(worker % self.cores.len().max(1)).copied(),
        };
        let fixed = [
            ("TERM", "xterm".into()),
            ("LANG", "C.UTF-8".into()),
            ("HOME", workspace.home().into()),
            ("TMPDIR", workspace.home().into()),
        ];
        let environment =
            Vec::from_iter(fixed.into_iter().chain(self.tools.environment.iter().cloned()));
        let ran = terminal::run(program, job, &environment, &self.interrupted);
        self.check_for_interrupt().and(ran)
    }
}

/// The cores that this process has to itself. There are none if a quota shares them with others.
#[cfg(target_os = "linux")]
fn own_cores() -> Vec<usize> {
    use rustix::thread::{CpuSet, sched_getaffinity};
    let allowed = sched_getaffinity(None).unwrap_or_default();
    let cores = Vec::from_iter((0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)));
    if std::thread::available_parallelism().is_ok_and(|count| count.get() == cores.len()) {
        cores
    } else {
        Vec::new()
    }
}

#[cfg(not(target_os = "linux"))]
fn own_cores() -> Vec<usize> {
    Vec::new()
}
