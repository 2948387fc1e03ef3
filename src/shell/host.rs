//! What a program hands the shell: somewhere to write, and all that depends on the machine.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use super::screen::Terminal;
use crate::base::control::{Monitor, Unwatched};
use crate::base::limits;

/// Where some output belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Channel {
    /// A result, for standard output.
    Results,
    /// A result that is just the board and its status line, which the next one may replace.
    Board,
    /// A warning or an error, for standard error.
    Messages,
}

/// The shell's interface to the outside world.
pub trait Host {
    /// Writes whole lines. An error ends the run with [`Flow::Closed`](super::Flow::Closed).
    fn write(&mut self, channel: Channel, text: &str) -> io::Result<()>;

    /// A seed for a command that needs one and was given none.
    fn seed(&mut self) -> u64;

    /// The time, if it is known. It says which puzzle is today's.
    fn now(&self) -> Option<SystemTime> {
        None
    }

    /// The columns and rows of the terminal that results go to, if they go to one.
    fn screen(&self) -> Option<[usize; 2]> {
        None
    }

    /// The width of the terminal that messages go to, if they go to one. They are wrapped to fit.
    fn message_columns(&self) -> Option<usize> {
        None
    }

    /// Takes over the whole terminal for `play` or `edit`, if there is one, until it is dropped.
    fn terminal(&mut self) -> Option<Box<dyn Terminal>> {
        None
    }
}

/// Collects all output in a string, and always picks seed 0.
impl Host for String {
    fn write(&mut self, _: Channel, text: &str) -> io::Result<()> {
        self.push_str(text);
        Ok(())
    }

    fn seed(&mut self) -> u64 {
        0
    }
}

/// How a [`Shell`](super::Shell) behaves. Start from [`Options::default`].
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// Do not draw the world after each change; print only answers.
    pub quiet: bool,
    /// Print one JSON object for each command.
    pub json: bool,
    /// Let a script run on after an error.
    pub keep_going: bool,
    /// Have a [`replay`](super::replay) compare every line of text too.
    pub exact: bool,
    /// Colour the results.
    pub colour: bool,
    /// Colour the warnings and errors.
    pub colour_messages: bool,
    /// Whether the terminal can draw half blocks and braille, for large worlds and charts.
    pub has_blocks: bool,
    /// The number of threads to use for large worlds.
    pub threads: usize,
    /// The bytes that the session may take, with its worlds, its undo steps and its engines.
    pub memory: usize,
    /// What `~` stands for in a path.
    pub home: Option<PathBuf>,
    /// The file that `game save` and `game resume` use when they are given no path.
    pub kept_game: Option<PathBuf>,
    /// The file for the record of the games and puzzles that are finished at the prompt or on the board.
    pub game_record: Option<PathBuf>,
    /// The folder in which [`GameKeeper::keep_drawing`](super::GameKeeper::keep_drawing) makes its files.
    pub kept_drawings: Option<PathBuf>,
    /// An external SAT solver for `parent` and `search`. A replay always uses the built-in one.
    pub solver: Option<PathBuf>,
    /// Where rule files are looked for, after the folder of the pattern that names them.
    pub rule_folders: Vec<PathBuf>,
    /// Golly's rule folders, searched last unless the rule is built in. They need not exist.
    pub golly_folders: Vec<PathBuf>,
    /// Watches and stops long work.
    pub monitor: Arc<dyn Monitor>,
}

impl Default for Options {
    /// Plain text, one thread and a gibibyte.
    fn default() -> Self {
        Self {
            quiet: false,
            json: false,
            keep_going: false,
            exact: false,
            colour: false,
            colour_messages: false,
            has_blocks: false,
            threads: 1,
            memory: limits::DEFAULT_MEMORY,
            home: None,
            kept_game: None,
            game_record: None,
            kept_drawings: None,
            solver: None,
            rule_folders: Vec::new(),
            golly_folders: Vec::new(),
            monitor: Arc::new(Unwatched),
        }
    }
}
