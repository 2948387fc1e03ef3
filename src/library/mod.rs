//! Life for other programs, without commands.
//!
//! These types are thin, opaque wrappers, so that the layers below are free to change. All that
//! is public here is a promise, and every enum leaves room for more states, grids and formats.

mod error;
mod identity;
mod simulator;
mod world;

pub use self::error::{Error, ErrorKind, Warning};
pub use self::identity::{Identity, IdentityKind};
pub use self::simulator::{Loaded, Simulator};
pub use self::world::{Grid, LiveCell, Rule};
