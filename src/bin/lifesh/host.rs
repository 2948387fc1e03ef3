//! Standard output and standard error, as the shell's host.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use console::measure_text_width;
use crossterm::terminal::{Clear, ClearType};
use crossterm::{cursor, queue};
use lifesh::{Channel, Host, Terminal, escape_controls};

use crate::full_screen::FullScreen;
use crate::monitor::TerminalMonitor;
use crate::{environment, terminal};

pub struct Console {
    pub monitor: Arc<TerminalMonitor>,
    is_terminal: bool,
    are_messages_on_terminal: bool,
    /// If a board is just above the prompt: its height, and the screen size when it was drawn.
    board: Option<(usize, [usize; 2])>,
    /// Whether the next board should overwrite that board.
    replace: bool,
    write_error: Option<io::Error>,
}

impl Console {
    pub fn new(monitor: Arc<TerminalMonitor>) -> Self {
        Self {
            monitor,
            is_terminal: io::stdout().is_terminal(),
            are_messages_on_terminal: io::stderr().is_terminal(),
            board: None,
            replace: false,
            write_error: None,
        }
    }

    /// Notes that a line was entered at the prompt. After an empty one, a board replaces the last.
    pub fn entered(&mut self, empty: bool) {
        self.replace = empty && !environment::is_dumb();
        self.board = self.board.filter(|_| self.replace);
    }

    /// Notes that the line's output has ended. If it had none, the last board is forgotten.
    pub fn prompting(&mut self) {
        if std::mem::take(&mut self.replace) {
            self.board = None;
        }
    }

    pub fn print(&mut self, text: &str) {
        _ = self.write(Channel::Results, text);
    }

    /// Prints a paragraph, wrapped to the terminal.
    pub fn say(&mut self, paragraph: &str) {
        let [columns, _] = terminal::size();
        let options =
            textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
        self.print(&(textwrap::fill(paragraph, options.break_words(false)) + "\n"));
    }

    /// Reports a problem with a file named on the command line, and returns false.
    pub fn complain(&mut self, path: &Path, error: &dyn std::fmt::Display) -> bool {
        let error = error.to_string();
        let error = error.split(" (os error").next().unwrap_or_default();
        let message = format!("error: {}: {error}", path.display());
        _ = self.write(Channel::Messages, &format!("{}\n", escape_controls(&message)));
        false
    }

    /// Returns whether all the output was written. A broken pipe counts as success.
    pub fn finish(mut self) -> bool {
        match self.write_error.take() {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                self.complain(Path::new("standard output"), &error)
            }
            _ => true,
        }
    }

    fn write_results(&mut self, is_board: bool, text: &str) -> io::Result<()> {
        let screen = self.screen();
        let old =
            self.board.take().filter(|&(_, then)| is_board && self.replace && Some(then) == screen);
        self.replace = false;
        self.board = screen.filter(|_| is_board).map(|screen| (height(text, screen[0]), screen));
        // The top of a board that has scrolled away cannot be reached again.
        let old = old.filter(|&(height, [_, rows])| height + 2 <= rows);
        let Some((height, _)) = old else { return io::stdout().write_all(text.as_bytes()) };
        // Written over the old lines, not after wiping them, so that nothing flickers.
        let mut bytes = Vec::new();
        queue!(bytes, cursor::MoveToPreviousLine(height as u16 + 1))?;
        for line in text.lines() {
            queue!(bytes, Clear(ClearType::CurrentLine))?;
            writeln!(bytes, "{line}")?;
        }
        queue!(bytes, Clear(ClearType::FromCursorDown))?;
        io::stdout().write_all(&bytes)
    }
}

/// The rows that `text` takes on a screen that is `columns` wide.
fn height(text: &str, columns: usize) -> usize {
    text.lines().map(|line| measure_text_width(line).div_ceil(columns).max(1)).sum()
}

impl Host for Console {
    fn write(&mut self, channel: Channel, text: &str) -> io::Result<()> {
        self.monitor.clear();
        if channel == Channel::Messages {
            self.board = None;
            // There is nowhere left to report a failure of standard error.
            _ = io::stderr().write_all(text.as_bytes());
            return Ok(());
        }
        let written =
            self.write_results(channel == Channel::Board, text).and_then(|()| io::stdout().flush());
        written.map_err(|error| self.write_error.insert(error).kind().into())
    }

    fn terminal(&mut self) -> Option<Box<dyn Terminal>> {
        self.board = None;
        let usable = self.is_terminal && io::stdin().is_terminal() && !environment::is_dumb();
        Some(Box::new(usable.then(|| FullScreen::enter(Arc::clone(&self.monitor)))?.ok()?))
    }

    fn seed(&mut self) -> u64 {
        // Keep the seed short enough to retype.
        RandomState::new().hash_one(()) % 1_000_000_000
    }

    fn now(&self) -> Option<SystemTime> {
        Some(SystemTime::now())
    }

    fn screen(&self) -> Option<[usize; 2]> {
        self.is_terminal.then(terminal::size)
    }

    fn message_columns(&self) -> Option<usize> {
        self.are_messages_on_terminal.then(|| terminal::size()[0])
    }
}
