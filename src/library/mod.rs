//! Life for other programs, without commands.
//!
//! These types are thin, opaque wrappers, so that the layers below are free to change. All that
//! is public here is a promise, and every enum leaves room for more states, grids and formats.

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
