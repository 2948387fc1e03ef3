//! Taking over the terminal, and giving it back.
//!
//! There is one terminal, and a signal or a panic must be able to give it back from any thread, so
//! its state is global.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::{cursor, execute, terminal};

static ACTIVE: AtomicBool = AtomicBool::new(false);

pub fn is_active() -> bool {
    ACTIVE.load(Ordering::Relaxed)
}

pub fn size() -> [usize; 2] {
    match terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => [columns.into(), rows.into()],
        _ => [80, 24],
    }
}

pub fn take_over() -> io::Result<()> {
    ACTIVE.store(true, Ordering::Relaxed);
    terminal::enable_raw_mode()?;
    // Without this, each letter of a paste would act as a key. An old Windows console lacks it.
    _ = execute!(io::stdout(), EnableBracketedPaste);
    execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide, EnableMouseCapture)
}

/// Gives the terminal back, if it was taken.
pub fn restore() {
    if ACTIVE.swap(false, Ordering::Relaxed) {
        _ = execute!(io::stdout(), DisableBracketedPaste);
        _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            cursor::Show,
            terminal::LeaveAlternateScreen
        );
        _ = terminal::disable_raw_mode();
    }
}
