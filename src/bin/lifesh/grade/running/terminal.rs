//! Sits at a program's pseudo-terminal: types its input, and reads its output until there is enough.
//!
//! On a terminal, programs print each line at once, so nothing is lost when one is stopped.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use lifesh::Exercise;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::process::Pid;
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{
    LocalModes, OptionalActions, OutputModes, Winsize, tcgetattr, tcsetattr, tcsetwinsize,
};

use super::descendants::Descendants;
use super::job::{Ending, Failure, Job, Report, SUPERVISE};
use crate::grade::assignment::Test;
use crate::grade::error::Error;

/// After this long without output, a program is taken to have finished a frame.
const PAUSE: Duration = Duration::from_millis(15);
/// How often to look whether a program is ready for its next line.
const TYPING_INTERVAL: Duration = Duration::from_millis(1);
/// A program that keeps busy while it waits for input gets its next line after this long.
const PATIENCE: Duration = Duration::from_secs(1);
/// Ctrl-D. The first may only end an unfinished line, and some programs read again after the end.
const END_OF_INPUT: &[u8] = b"\x04\x04\x04\x04";
/// Output that never pauses is looked at when it reaches this size, and whenever it has doubled.
const FIRST_LOOK: usize = 16 << 10;

pub struct Program<'a> {
    pub command: &'a str,
    pub time: Duration,
    pub output_bytes: u64,
    /// `None` for a build.
    pub test: Option<&'a Test>,
    /// Whether the program may be stopped once it has printed the test's answer.
    pub is_answer_printed: bool,
}

pub struct Ran {
    pub ending: Ending,
    pub output: Vec<u8>,
    pub time: Duration,
}

struct Terminal {
    /// The grader's end.
    ours: File,
    /// The program's end, which is kept open so that its last output is not lost.
    theirs: File,
    path: PathBuf,
    output: Vec<u8>,
}

impl Terminal {
    fn open(test: Option<&Test>) -> io::Result<Self> {
        let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        rustix::io::fcntl_setfd(&ours, rustix::io::FdFlags::CLOEXEC)?;
        rustix::fs::fcntl_setfl(&ours, OFlags::NONBLOCK)?;
        grantpt(&ours)?;
        unlockpt(&ours)?;
        let path = PathBuf::from(OsString::from_vec(ptsname(&ours, Vec::new())?.into_bytes()));
        let theirs = rustix::fs::open(
            &path,
            OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC,
            Mode::empty(),
        )?;
        // An echo of the input could land in the middle of the output, or pass for cells.
        let mut modes = tcgetattr(&theirs)?;
        modes.local_modes.remove(LocalModes::ECHO | LocalModes::ECHONL);
        modes.output_modes.remove(OutputModes::ONLCR);
        tcsetattr(&theirs, OptionalActions::Now, &modes)?;
        let (width, height) =
            test.map_or((0, 0), |test| (test.exercise.width(), test.exercise.height()));
        let [ws_col, ws_row] = [4 * width + 120, height + 50].map(|side| side.min(4000) as u16);
        tcsetwinsize(&theirs, Winsize { ws_row, ws_col, ws_xpixel: 0, ws_ypixel: 0 })?;
        Ok(Self { ours: ours.into(), theirs: theirs.into(), path, output: Vec::new() })
    }

    /// Takes some of what has been printed, and says whether there was any.
    fn read(&mut self) -> bool {
        let mut bytes = [0; 16 << 10];
        let count = self.ours.read(&mut bytes).unwrap_or(0);
        // A terminal ignores a zero byte, but to the reader it means a binary file.
        self.output.extend(bytes[..count].iter().filter(|&&byte| byte != 0));
        count > 0
    }

    fn has_unread_input(&self) -> bool {
        poll(&mut [PollFd::new(&self.theirs, PollFlags::IN)], Some(&Timespec::default())) == Ok(1)
    }
}

/// What is to be typed, in the pieces that a person would type it in.
fn keystrokes(test: Option<&Test>) -> Vec<Vec<u8>> {
    /// Nobody types more lines than this by hand, and one at a time they would be slow.
    const MOST_BY_HAND: usize = 200;
    let mut pieces: Vec<Vec<u8>> = Vec::new();
    if let Some(test) = test {
        let steps = std::iter::repeat_n(test.step.as_str(), test.generations as usize);
        let all = test.first.split_inclusive('\n').chain(steps).chain([test.quit.as_str()]);
        pieces.extend(all.filter(|piece| !piece.is_empty()).map(Vec::from));
    }
    pieces.push(END_OF_INPUT.into());
    let rest = pieces.split_off(pieces.len().min(MOST_BY_HAND));
    pieces.extend((!rest.is_empty()).then(|| rest.concat()));
    pieces
}

pub fn run(
    program: &Program<'_>,
    job: impl FnOnce(PathBuf) -> Job,
    environment: &[(&str, OsString)],
    interrupted: &AtomicBool,
) -> Result<Ran, Error> {
    let mut terminal = Terminal::open(program.test)?;
    let mut command = job(terminal.path.clone()).helper(SUPERVISE)?;
    command.env_clear().envs(environment.iter().cloned());
    // In a group of its own, the supervisor is not hit by a Ctrl-C before it has tidied up.
    let mut supervisor = command
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let started = Instant::now();
    let stopped = attend(program, &mut terminal, &supervisor, interrupted);
    let time = started.elapsed();

    drop(supervisor.stdin.take());
    let said = supervisor.wait_with_output()?.stdout;
    let report =
        serde_json::from_slice(said.split(|&byte| byte == b'\n').next().unwrap_or_default());
    // Only an unconfined program can kill its supervisor.
    let ending = match (
        stopped?,
        report.unwrap_or(Report::Ok(Ending::Signalled(signal_hook::consts::SIGKILL))),
    ) {
        (_, Err(Failure::NoConfinement(why))) => return Err(Error::NoConfinement(why)),
        (_, Err(Failure::Other(why))) => return Err(io::Error::other(why).into()),
        (Some(ending), _) | (None, Ok(ending)) => ending,
    };
    while !matches!(ending, Ending::ShownEnough)
        && (terminal.output.len() as u64) < program.output_bytes
        && terminal.read()
    {}
    Ok(Ran { ending, output: terminal.output, time })
}

/// Types and reads until the program ends, or until there is a reason to stop it.
fn attend(
    program: &Program<'_>,
    terminal: &mut Terminal,
    supervisor: &Child,
    interrupted: &AtomicBool,
) -> io::Result<Option<Ending>> {
    let Some(report) = &supervisor.stdout else { return Ok(None) };
    let mut untyped = VecDeque::from(keystrokes(program.test));
    let mut typing = untyped.pop_front_if(|piece| *piece == END_OF_INPUT).unwrap_or_default();
    let exercise = program.test.filter(|_| program.is_answer_printed).map(|test| &test.exercise);

    let mut deadline = Instant::now() + program.time;
    let latest_deadline = deadline + program.time;
    let mut last_activity = Instant::now();
    let mut looked_at = 0;
    while !interrupted.load(Ordering::Relaxed) {
        let wanted = if typing.is_empty() { PollFlags::IN } else { PollFlags::IN | PollFlags::OUT };
        let mut waits = [PollFd::new(report, PollFlags::IN), PollFd::new(&terminal.ours, wanted)];
        let interval = if untyped.is_empty() { PAUSE } else { TYPING_INTERVAL };
        _ = poll(&mut waits, Some(&Timespec::try_from(interval).map_err(io::Error::other)?));
        if !waits[0].revents().is_empty() {
            return Ok(None);
        }
        if !typing.is_empty() {
            typing.drain(..terminal.ours.write(&typing).unwrap_or(0));
        }
        if terminal.read() {
            last_activity = Instant::now();
        }

        let now = Instant::now();
        let length = terminal.output.len();
        let has_paused = now - last_activity >= PAUSE;
        let is_time_to_look =
            length > looked_at && (has_paused || length >= FIRST_LOOK.max(2 * looked_at));
        if let Some(exercise) = exercise.filter(|_| is_time_to_look) {
            if has_paused {
                Exercise::note_pause(&mut terminal.output);
            }
            let length = terminal.output.len();
            looked_at = length;
            let whole_lines = terminal
                .output
                .iter()
                .rposition(|&byte| byte == b'\n')
                .map_or(length, |last| last + 1);
            let shown = if has_paused { length } else { whole_lines };
            if exercise.has_enough(&terminal.output[..shown], has_paused) {
                terminal.output.truncate(shown);
                return Ok(Some(Ending::ShownEnough));
            }
            // The program may have been kept waiting, so that time is not counted against it.
            deadline = (deadline + now.elapsed()).min(latest_deadline);
        }
        if length as u64 >= program.output_bytes {
            return Ok(Some(Ending::Flood));
        }
        if now >= deadline {
            return Ok(Some(Ending::OutOfTime));
        }
        // Many programs lose what is typed before they ask for it.
        let is_waiting = || {
            let family = Descendants::of(Pid::from_child(supervisor), usize::MAX);
            family.are_asleep() || now - last_activity >= PATIENCE
        };
        if typing.is_empty() && !untyped.is_empty() && !terminal.has_unread_input() && is_waiting()
        {
            typing = untyped.pop_front().unwrap_or_default();
            last_activity = now;
        }
    }
    Ok(Some(Ending::ShownEnough))
}
