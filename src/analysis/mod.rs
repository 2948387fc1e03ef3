//! Questions about a world.

mod difference;

pub use difference::Difference;
