//! What the grader tells a supervisor, and what it hears back. Both go as JSON.

use std::path::PathBuf;
use std::process::Command;

use serde::{Deserialize, Serialize};

/// The first arguments after `grade` that make lifesh one of its own helpers.
pub const SUPERVISE: &str = "--as-supervisor";
pub const LAUNCH: &str = "--as-program";

#[derive(Deserialize, Serialize)]
pub struct Job {
    pub command: String,
    pub folder: PathBuf,
    /// The program's end of its pseudo-terminal.
    pub terminal: PathBuf,
    /// `None` if the program is not to be confined.
    pub readable: Option<Vec<PathBuf>>,
    pub writable: PathBuf,
    /// The most bytes that all its processes may have in memory.
    pub memory: u64,
    pub core: Option<usize>,
}

#[derive(Deserialize, Serialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    OutOfMemory,
    TooManyProcesses,
    /// The grader stops the program for these three reasons.
    OutOfTime,
    Flood,
    ShownEnough,
}

/// Why the program was not started.
#[derive(Deserialize, Serialize)]
pub enum Failure {
    NoConfinement(String),
    Other(String),
}

/// The first line that a supervisor prints.
pub type Report = Result<Ending, Failure>;

impl Job {
    /// The command that runs lifesh in a role for this job.
    pub fn helper(&self, role: &str) -> std::io::Result<Command> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["grade", role, &serde_json::to_string(self)?]);
        Ok(command)
    }
}
