//! Keys and clicks in full-screen mode, which may come while long work is running.

use std::collections::VecDeque;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crossterm::event::{
    self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use lifesh::Input;

use crate::signals;

/// Work that finishes sooner than this never polls the keyboard.
const FIRST_LOOK: Duration = Duration::from_millis(100);
/// Soon enough that a key seems to act at once.
pub const POLL_INTERVAL: Duration = Duration::from_millis(25);

static KEYBOARD: Mutex<Keyboard> =
    Mutex::new(Keyboard { waiting: VecDeque::new(), next_look: None });

pub struct Keyboard {
    /// Input that came during long work.
    pub waiting: VecDeque<Input>,
    /// When to poll the keyboard next. `None` until work has begun.
    pub next_look: Option<Instant>,
}

pub fn lock() -> MutexGuard<'static, Keyboard> {
    KEYBOARD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether a key that stops the animation is waiting. In raw mode, Ctrl-C is only a key.
pub fn wants_to_leave() -> bool {
    let mut keyboard = lock();
    let now = Instant::now();
    if now >= *keyboard.next_look.get_or_insert(now + FIRST_LOOK) {
        keyboard.next_look = Some(now + POLL_INTERVAL);
        while let Ok(true) = event::poll(Duration::ZERO) {
            keyboard.waiting.extend(read().unwrap_or(Some(Input::Leave)));
        }
    }
    keyboard.waiting.iter().any(|input| matches!(input, Input::Leave | Input::Key('q')))
}

/// Waits for an event. Returns `None` for one that the screen ignores.
pub fn read() -> io::Result<Option<Input>> {
    event::read().map(translate)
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
        Event::Paste(_) => Some(Input::Paste),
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
