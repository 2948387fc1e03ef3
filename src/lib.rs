//! Conway's Game of Life and its two-colour form, the Black&White Game: a library, and the command
//! shell that is built on it.
//!
//! # Life
//!
//! A [`World`] holds cells, a grid, a rule and a generation number, all exact at any size. A
//! [`Simulator`] reads, moves, advances, identifies, settles, counts and writes worlds. A cell is
//! dead, black or white. Some [`Rule`]s give it up to 256 states instead.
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
//! Built-in patterns are loaded by name:
//!
//! ```
//! let mut life = lifesh::Simulator::new();
//! let settled = life.settle(&life.built_in("r-pentomino")?, 10_000)?.expect("it settles");
//! assert_eq!(settled.world.generation().to_string(), "1103");
//! let census = life.census(&settled.world)?;
//! assert_eq!((census.objects[0].name, census.objects[0].count), (Some("block"), 8));
//! # Ok::<(), lifesh::Error>(())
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
//! # #[cfg(feature = "shell")] {
//! use lifesh::{Colour, Flow, Options, Shell};
//!
//! let mut shell = Shell::new(Options::default());
//! let mut output = String::new();
//! assert_eq!(shell.run("load gosper-gun; next 2^40", &mut output), Flow::Continue);
//!
//! assert_eq!(shell.world().population().to_string(), "183251938004");
//! assert_eq!(shell.world().cell(0, 4), Some(Colour::Black));
//! assert!(output.ends_with("gen 1099511627776  pop 183251938004  white 0  black 183251938004  open\n"));
//! # }
//! ```
//!
//! # Depending on it
//!
//! With `default-features = false` you get worlds, the engines, the file formats and the analyses.
//!
//! | Feature | Adds |
//! |---|---|
//! | `image` | reading PNG and PNM images, and [`Simulator::write_png`] |
//! | `search` | [`Simulator::parent`] |
//! | `shell` | [`Shell`] and transcripts, with both of the above |
//! | `cli`, the default | the program, and the crates for a terminal |
//!
//! The library never prints or exits, and reads neither the clock nor the environment. A world's
//! tree is walked by recursion, so for generations near the limit of 2^4096, use a thread with
//! [`STACK_BYTES`] of stack.

// Much of the code in the lower layers is called only by the shell.
#![cfg_attr(not(feature = "shell"), allow(dead_code, unused_imports))]

mod analysis;
mod base;
mod engine;
mod format;
#[cfg(feature = "shell")]
mod game;
#[cfg(feature = "image")]
mod image;
#[cfg(feature = "shell")]
mod language;
mod library;
#[cfg(feature = "shell")]
mod marking;
mod model;
#[cfg(feature = "shell")]
mod output;
#[cfg(feature = "search")]
mod search;
#[cfg(feature = "shell")]
mod session;
#[cfg(feature = "shell")]
mod shell;

pub use num_bigint::{BigInt, BigUint};

pub use self::base::control::{Monitor, Progress};
pub use self::base::limits::STACK_BYTES;
#[cfg(feature = "shell")]
pub use self::base::words::{escape_controls, never_a_formula};
pub use self::format::Format;
#[cfg(feature = "shell")]
pub use self::language::assist::Completions;
pub use self::library::{
    Census, Count, Error, ErrorKind, Grid, Identity, IdentityKind, LiveCell, Loaded, Rule, Settled,
    Simulator, Turn, Warning,
};
pub use self::model::cell::Colour;
pub use self::model::geometry::Axis;
pub use self::model::world::World;
#[cfg(feature = "shell")]
pub use self::session::files::is_clutter;
#[cfg(feature = "shell")]
pub use self::shell::exercise::{Exercise, ExerciseError, Fault, Marking, Shown, Unnoticed};
#[cfg(feature = "shell")]
pub use self::shell::screen::{Input, Terminal};
#[cfg(feature = "shell")]
pub use self::shell::transcript::text::TranscriptError;
#[cfg(feature = "shell")]
pub use self::shell::{
    Channel, Flow, GameKeeper, Host, Options, Replay, Shell, read_transcript, replay,
};
