//! Ensures that an external solver and its input file do not outlive this process.
//!
//! A killed process cannot clean up, so on Unix a small shell script waits on a pipe that only this
//! process holds open. When the pipe closes, for whatever reason, the script removes the file and
//! kills its own process group. The solver and all its children run in that group.

use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};

pub struct Watchdog(Option<Child>);

impl Watchdog {
    pub fn of(file: &Path) -> io::Result<Self> {
        const SCRIPT: &str = r#"read -r line; rm -f -- "$1"; kill -s KILL 0"#;
        if !cfg!(unix) {
            return Ok(Self(None));
        }
        let mut command = Command::new("/bin/sh");
        command.args(["-c", SCRIPT, "sh"]).arg(file);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        join_group(&mut command, 0);
        Ok(Self(Some(command.spawn()?)))
    }

    pub fn spawn(&mut self, command: &mut Command) -> io::Result<Child> {
        if let Some(script) = &self.0 {
            join_group(command, script.id());
        }
        command.spawn()
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // `Child::wait` closes the pipe first, which triggers the script's clean-up.
        _ = self.0.as_mut().map(Child::wait);
    }
}

/// Puts the command in the process group of `leader`, or in a new group if `leader` is 0.
#[cfg(unix)]
fn join_group(command: &mut Command, leader: u32) {
    std::os::unix::process::CommandExt::process_group(command, leader as i32);
}

#[cfg(not(unix))]
fn join_group(_: &mut Command, _: u32) {}
