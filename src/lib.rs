//! A command shell for Conway's Game of Life and its two-colour form, the Black&White Game.
//!
//! This library is the whole of `lifesh` but for the terminal. A [`Shell`] takes the commands that
//! the program takes, and writes to a [`Host`]; it never prints, exits, or reads the clock or the
//! environment itself.
//!
//! ```
//! use lifesh::{Colour, Flow, Options, Shell};
//!
//! let mut shell = Shell::new(Options::default());
//! let mut output = String::new();
//! assert_eq!(shell.run("load gosper-gun; next 2^40", &mut output), Flow::Continue);
//!
//! assert_eq!(shell.world().population().to_string(), "183251938004");
//! assert_eq!(shell.world().cell(0, 4), Some(Colour::Black));
//! assert!(output.ends_with("gen 1099511627776  pop 183251938004  white 0  black 183251938004  open\n"));
//! ```
//!
//! A world's tree is walked by recursion. For generations near the limit of 2^4096, run the shell
//! on a thread with [`STACK_BYTES`] of stack.

mod analysis;
mod base;
mod engine;
mod format;
mod game;
mod image;
mod language;
mod model;
mod output;
mod session;
mod shell;

pub use self::base::control::{Monitor, Progress};
pub use self::base::limits::STACK_BYTES;
pub use self::base::words::escape_controls;
pub use self::language::assist::Completions;
pub use self::model::cell::Colour;
pub use self::model::world::World;
pub use self::shell::screen::{Input, Terminal};
pub use self::shell::transcript::TranscriptError;
pub use self::shell::{Channel, Flow, Host, Options, Replay, Shell, replay};
