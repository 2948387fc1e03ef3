//! The terminal in full-screen mode, through crossterm.
//!
//! There is one terminal, and a signal or a panic must be able to give it back from any thread, so
//! its state is global.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEventKind, KeyModifiers,
    MouseButton, MouseEventKind,
};
use crossterm::terminal::{self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use crossterm::{cursor, execute, queue};
use lifesh::{Input, Terminal};

use crate::monitor::TerminalMonitor;
use crate::signals;

/// How often a wait looks for signals and a change of size, and long work for keys.
const GLANCE: Duration = Duration::from_millis(25);

static ACTIVE: AtomicBool = AtomicBool::new(false);
static KEYBOARD: Mutex<Keyboard> = Mutex::new(Keyboard { waiting: VecDeque::new(), looked: None });

/// Input that came during long work.
struct Keyboard {
    waiting: VecDeque<Input>,
    looked: Option<Instant>,
}

fn keyboard() -> MutexGuard<'static, Keyboard> {
    KEYBOARD.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn is_active() -> bool {
    ACTIVE.load(Ordering::Relaxed)
}

pub fn size() -> [usize; 2] {
    match terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => [columns.into(), rows.into()],
        _ => [80, 24],
    }
}

/// Whether a key that stops the animation is waiting. In raw mode, Ctrl-C is only a key.
pub fn wants_to_leave() -> bool {
    let mut keyboard = keyboard();
    if keyboard.looked.get_or_insert_with(Instant::now).elapsed() >= 4 * GLANCE {
        keyboard.looked = Some(Instant::now() - 3 * GLANCE);
        while let Ok(true) = event::poll(Duration::ZERO) {
            keyboard.waiting.extend(event::read().map_or(Some(Input::Leave), translate));
        }
    }
    keyboard.waiting.iter().any(|input| matches!(input, Input::Leave | Input::Key('q')))
}

fn take_over() -> io::Result<()> {
    ACTIVE.store(true, Ordering::Relaxed);
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide, EnableMouseCapture)
}

/// Gives the terminal back, if it was taken.
pub fn restore() {
    if ACTIVE.swap(false, Ordering::Relaxed) {
        _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            cursor::Show,
            terminal::LeaveAlternateScreen
        );
        _ = terminal::disable_raw_mode();
    }
}

fn translate(event: Event) -> Option<Input> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => match key.code {
            KeyCode::Char(letter) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                match letter {
                    'c' | 'd' => Some(Input::Leave),
                    'j' => Some(Input::Enter),
                    'z' => {
                        signals::request_stop();
                        None
                    }
                    _ => Some(Input::Redraw),
                }
            }
            KeyCode::Char(letter) => Some(Input::Key(letter.to_ascii_lowercase())),
            KeyCode::Esc => Some(Input::Leave),
            KeyCode::Enter => Some(Input::Enter),
            KeyCode::Left => Some(Input::Arrow([-1, 0])),
            KeyCode::Right => Some(Input::Arrow([1, 0])),
            KeyCode::Up => Some(Input::Arrow([0, -1])),
            KeyCode::Down => Some(Input::Arrow([0, 1])),
            _ => None,
        },
        Event::Mouse(mouse) => {
            let at = [mouse.column.into(), mouse.row.into()];
            match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Some(Input::Press(at)),
                MouseEventKind::Drag(MouseButton::Left) => Some(Input::Drag(at)),
                MouseEventKind::Up(_) => Some(Input::Release),
                MouseEventKind::ScrollUp => Some(Input::Wheel { inwards: true, at }),
                MouseEventKind::ScrollDown => Some(Input::Wheel { inwards: false, at }),
                _ => None,
            }
        }
        _ => None,
    }
}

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
        keyboard().waiting.clear();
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
                if crate::console::width(line) < self.size[0] {
                    queue!(bytes, Clear(ClearType::UntilNewLine))?;
                }
            }
        }
        queue!(bytes, EndSynchronizedUpdate)?;
        self.lines = Some(lines);
        let mut stdout = io::stdout().lock();
        // A signal may have taken the terminal back, and be about to end the program.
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
            let wait = until.map_or(GLANCE, |until| until.saturating_sub(self.now()).min(GLANCE));
            let mut keyboard = keyboard();
            let input = match keyboard.waiting.pop_front() {
                None if stopping || size() != self.size => {
                    // Takes the resize signal now: crossterm overlooks keys that it finds
                    // waiting behind one.
                    event::poll(Duration::ZERO)?;
                    Some(Input::Redraw)
                }
                None if event::poll(wait)? => translate(event::read()?),
                waiting => waiting,
            };
            keyboard.looked = None;
            if input == Some(Input::Redraw) || stopping {
                (self.size, self.lines) = (size(), None);
            }
            if input.is_some() || until.is_some_and(|until| self.now() >= until) {
                return Ok(input);
            }
        }
    }
}
