//! The terminal that `play` and `edit` draw on.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use console::measure_text_width;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use crossterm::{cursor, event, queue};
use lifesh::{Input, Terminal};

use crate::keyboard::{self, POLL_INTERVAL};
use crate::monitor::TerminalMonitor;
use crate::signals;
use crate::terminal::{is_active, restore, size, take_over};

pub struct FullScreen {
    monitor: Arc<TerminalMonitor>,
    began: Instant,
    size: [usize; 2],
    /// What is on the screen, if that is known.
    lines: Option<Vec<String>>,
}

impl FullScreen {
    pub fn enter(monitor: Arc<TerminalMonitor>) -> io::Result<Self> {
        signals::guard_terminal();
        signals::defer_stops(true);
        monitor.clear();
        let screen = Self { monitor, began: Instant::now(), size: size(), lines: None };
        take_over().map(|()| screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
        signals::defer_stops(false);
        keyboard::lock().waiting.clear();
        self.monitor.clear();
    }
}

impl Terminal for FullScreen {
    fn size(&self) -> [usize; 2] {
        self.size
    }

    fn now(&self) -> Duration {
        self.began.elapsed()
    }

    /// Rewrites only the lines that changed, in one write, so that nothing flickers.
    fn draw(&mut self, mut lines: Vec<String>) -> io::Result<()> {
        lines.resize(self.size[1], String::new());
        let mut bytes = Vec::new();
        queue!(bytes, BeginSynchronizedUpdate)?;
        for (row, line) in lines.iter().enumerate() {
            if self.lines.as_ref().is_none_or(|old| old[row] != *line) {
                queue!(bytes, cursor::MoveTo(0, row as u16))?;
                bytes.extend(line.bytes());
                if measure_text_width(line) < self.size[0] {
                    queue!(bytes, Clear(ClearType::UntilNewLine))?;
                }
            }
        }
        queue!(bytes, EndSynchronizedUpdate)?;
        self.lines = Some(lines);
        let mut stdout = io::stdout().lock();
        // A signal handler may have restored the terminal and be about to end the program.
        if is_active() { stdout.write_all(&bytes).and_then(|()| stdout.flush()) } else { Ok(()) }
    }

    fn input(&mut self, until: Option<Duration>) -> io::Result<Option<Input>> {
        loop {
            let stopping = signals::take_stop();
            if stopping {
                restore();
                signals::stop();
                take_over()?;
            }
            if self.monitor.take_interrupt() {
                return Ok(Some(Input::Leave));
            }
            let wait = until
                .map_or(POLL_INTERVAL, |until| until.saturating_sub(self.now()).min(POLL_INTERVAL));
            let mut keyboard = keyboard::lock();
            let input = match keyboard.waiting.pop_front() {
                None if stopping || size() != self.size => {
                    // Consume the resize event now, because crossterm misses keys that are queued
                    // behind one.
                    event::poll(Duration::ZERO)?;
                    Some(Input::Redraw)
                }
                None if event::poll(wait)? => keyboard::read()?,
                waiting => waiting,
            };
            keyboard.next_look = None;
            if input == Some(Input::Redraw) || stopping {
                self.size = size();
                self.lines = None;
            }
            if input.is_some() || until.is_some_and(|until| self.now() >= until) {
                return Ok(input);
            }
        }
    }
}
