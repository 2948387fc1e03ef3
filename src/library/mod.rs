//! The public API for using Life from other programs, without the shell.
//!
//! These types are thin, opaque wrappers, so that the layers below are free to change. Everything
//! public here must stay stable, so the enums are non-exhaustive.

mod arranging;
mod error;
mod grid;
mod identity;
mod questions;
mod simulator;
mod world;

pub use self::arranging::Turn;
pub use self::error::{Error, ErrorKind, Warning};
pub use self::grid::Grid;
pub use self::identity::{Identity, IdentityKind};
pub use self::questions::{Census, Count, Settled};
pub use self::simulator::{Loaded, Simulator};
pub use self::world::{LiveCell, Rule};
