//! What the full screen needs of a host's terminal.

use std::io;
use std::time::Duration;

/// A key press or a mouse event. Positions are a column and a line, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A key that types a character.
    Key(char),
    /// The Enter key.
    Enter,
    /// An arrow key, as a step right and a step down.
    Arrow([i8; 2]),
    /// Esc or Ctrl-C.
    Leave,
    /// The button went down.
    Press([usize; 2]),
    /// The pointer moved with the button down.
    Drag([usize; 2]),
    /// The button came up.
    Release,
    /// The wheel turned.
    Wheel {
        /// Whether it was turned the way that zooms in.
        inwards: bool,
        /// Where the pointer is.
        at: [usize; 2],
    },
    /// Text was pasted, which only the prompt takes.
    Paste,
    /// The screen has changed size, or lost what was on it.
    Redraw,
}

/// A terminal given over to `play` or `edit`. Dropping it gives the terminal back.
pub trait Terminal {
    /// Its columns and lines.
    fn size(&self) -> [usize; 2];

    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// Makes these the lines on the screen.
    fn draw(&mut self, lines: Vec<String>) -> io::Result<()>;

    /// Waits for the next input. Returns `None` at the deadline `until`, if one is given.
    fn input(&mut self, until: Option<Duration>) -> io::Result<Option<Input>>;
}
