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
mod cell;
mod command;
mod control;
mod engine;
mod error;
mod files;
mod format;
mod game;
mod geometry;
mod library;
mod limits;
mod outcome;
mod pattern;
mod picture;
mod random;
mod render;
mod rule;
mod screen;
mod session;
mod shell;
#[cfg(test)]
mod testing;
mod topology;
mod transcript;
mod view;
mod words;
mod world;

pub use cell::Colour;
pub use command::assist::Completions;
pub use control::{Monitor, Progress};
pub use limits::STACK_BYTES;
pub use screen::{Input, Terminal};
pub use shell::{Channel, Flow, Host, Options, Replay, Shell, replay};
pub use transcript::TranscriptError;
pub use words::escape_controls;
pub use world::World;
