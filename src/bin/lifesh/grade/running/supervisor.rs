//! Starts one program, holds it to its limits, and sees that none of its processes outlives it.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, getpid, kill_process, kill_process_group, setrlimit,
};

use super::descendants::Descendants;
use super::job::{Ending, Failure, Job, LAUNCH, Report};

const MOST_PROCESSES: usize = 64;
/// Java starts dozens of threads of its own.
const MOST_THREADS: usize = 512;
const FILE_BYTES: u64 = 64 << 20;
/// How often memory and processes are counted.
const INTERVAL: Duration = Duration::from_millis(10);

enum Event {
    Ended(Ending),
    /// The grader wants the program stopped, or has itself gone.
    Stop,
    NoChildrenLeft,
}

fn tell(report: &Report) {
    _ = writeln!(io::stdout(), "{}", serde_json::to_string(report).unwrap_or_default());
}

pub fn supervise(job: &Job) {
    // A process whose parent dies becomes our child, so none can get away.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(getpid()));
    let program =
        match job.helper(LAUNCH).and_then(|mut command| command.stdin(Stdio::null()).spawn()) {
            Ok(child) => Pid::from_child(&child),
            Err(error) => return tell(&Err(Failure::Other(error.to_string()))),
        };
    let (sender, events) = channel();
    let reaper = sender.clone();
    std::thread::spawn(move || reap(program, &reaper));
    std::thread::spawn(move || {
        _ = io::stdin().read(&mut [0]);
        _ = sender.send(Event::Stop);
    });
    let ending = watch(job, &events);
    kill_all(program, &events);
    tell(&Ok(ending));
}

fn reap(program: Pid, events: &Sender<Event>) {
    loop {
        match rustix::process::wait(WaitOptions::empty()) {
            Ok(Some((pid, status))) if pid == program => {
                let ending = status.exit_status().map(Ending::Exited);
                _ =
                    events
                        .send(Event::Ended(ending.unwrap_or(Ending::Signalled(
                            status.terminating_signal().unwrap_or(0),
                        ))));
            }
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(_) => break,
        }
    }
    _ = events.send(Event::NoChildrenLeft);
}

fn watch(job: &Job, events: &Receiver<Event>) -> Ending {
    loop {
        match events.recv_timeout(INTERVAL) {
            Ok(Event::Ended(ending)) => return ending,
            Err(RecvTimeoutError::Timeout) => {}
            _ => return Ending::ShownEnough,
        }
        let family = Descendants::of(getpid(), MOST_PROCESSES + 1);
        if family.processes.len() > MOST_PROCESSES || family.threads.len() > MOST_THREADS {
            return Ending::TooManyProcesses;
        }
        if family.resident_bytes() > job.memory {
            return Ending::OutOfMemory;
        }
    }
}

fn kill_all(program: Pid, events: &Receiver<Event>) {
    // A confined program cannot leave its process group, so this one signal ends all of it at once.
    _ = kill_process_group(program, Signal::KILL);
    loop {
        match events.recv_timeout(Duration::from_millis(2)) {
            Ok(Event::NoChildrenLeft) | Err(RecvTimeoutError::Disconnected) => return,
            Ok(_) => {}
            Err(RecvTimeoutError::Timeout) => {
                _ = kill_process_group(program, Signal::KILL);
                for process in Descendants::of(getpid(), usize::MAX).processes {
                    _ = kill_process(process, Signal::KILL);
                }
            }
        }
    }
}

/// Turns this process into the student's command. It returns only if that fails.
pub fn launch(job: &Job) {
    let other = |error: io::Error| Failure::Other(error.to_string());
    let failure = match command_on_terminal(job)
        .map_err(other)
        .and_then(|command| confine(job).map(|()| command))
    {
        Ok(mut command) => other(command.exec()),
        Err(failure) => failure,
    };
    tell(&Err(failure));
}

fn command_on_terminal(job: &Job) -> io::Result<Command> {
    rustix::process::setsid()?;
    let terminal = File::options().read(true).write(true).open(&job.terminal)?;
    rustix::process::ioctl_tiocsctty(&terminal)?;
    for (resource, most) in [(Resource::Core, 0), (Resource::Fsize, FILE_BYTES)] {
        // If the teacher's own limit is lower, it stays.
        _ = setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) });
    }
    rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
    // The teacher's shell may have left other files open.
    close_fds::set_fds_cloexec(3, &[]);
    let mut command = Command::new("/bin/sh");
    command.args(["-c", &job.command]).current_dir(&job.folder);
    command.stdin(terminal.try_clone()?).stdout(terminal.try_clone()?).stderr(terminal);
    Ok(command)
}

#[cfg(target_os = "linux")]
use super::confine::confine;

#[cfg(not(target_os = "linux"))]
fn confine(job: &Job) -> Result<(), Failure> {
    if job.readable.is_some() {
        Err(Failure::NoConfinement("this is not Linux".into()))
    } else {
        Ok(())
    }
}
