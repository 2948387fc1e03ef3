//! Conway's Game of Life and its two-colour form, the Black&White Game: a library, and the command
//! shell that is built on it.
//!
//! # Life
//!
//! A [`World`] is cells with their grid, rule and generation, all exact at any size. A
//! [`Simulator`] reads, advances, identifies and writes worlds. A cell is dead, black or white, or
//! under some [`Rule`]s in one of up to 256 states.
//!
//! ```
//! use std::sync::{Arc, atomic::AtomicBool};
//!
//! use lifesh::{Colour, Format, Simulator};
//!
//! # let mut output = Vec::new();
//! let cancel = Arc::new(AtomicBool::new(false));
//! let mut life = Simulator::new().with_memory(256 << 20).with_monitor(cancel.clone());
//! let mut world = life.read(std::fs::File::open("patterns/r-pentomino.rle")?)?.world;
//! world.set_cell(0, 0, Some(Colour::Black))?;
//! let later = life.advance(&world, 1u64 << 40)?;
//! for cell in later.cells_in(-50..50, -50..50) {
//!     println!("{} {}", cell.x, cell.y);
//! }
//! println!("{:?}", life.identify(&later)?.kind());
//! life.write(&later, Format::Macrocell, &mut output)?;
//! # assert_eq!(life.read(&output[..])?.world, later);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every failure is an [`Error`] with an [`ErrorKind`]. Counts and coordinates are [`BigUint`] and
//! [`BigInt`], and any integer can be passed for one.
//!
//! # The shell
//!
//! A [`Shell`] takes the commands that the `lifesh` program takes, and writes to a [`Host`].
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
//! # Depending on it
//!
//! The default feature `cli` builds the program. With `default-features = false` all that is
//! described here remains, without the crates for a terminal.
//!
//! The library never prints or exits, and reads neither the clock nor the environment. A world's
//! tree is walked by recursion, so for generations near the limit of 2^4096, use a thread with
//! [`STACK_BYTES`] of stack.

mod analysis;
mod base;
mod engine;
mod format;
mod game;
mod image;
mod language;
mod library;
mod marking;
mod model;
mod output;
mod search;
mod session;
mod shell;

pub use num_bigint::{BigInt, BigUint};

pub use self::base::control::{Monitor, Progress};
pub use self::base::limits::STACK_BYTES;
pub use self::base::words::escape_controls;
pub use self::format::Format;
pub use self::language::assist::Completions;
pub use self::library::{
    Error, ErrorKind, Grid, Identity, IdentityKind, LiveCell, Loaded, Rule, Simulator, Warning,
};
pub use self::model::cell::Colour;
pub use self::model::world::World;
pub use self::shell::screen::{Input, Terminal};
pub use self::shell::transcript::text::TranscriptError;
pub use self::shell::{
    Channel, Flow, GameKeeper, Host, Options, Replay, Shell, read_transcript, replay,
};
