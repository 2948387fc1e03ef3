//! What a world is: its cells, the space that they are in, and their rule. Nothing here steps it.

pub mod cell;
#[cfg(feature = "shell")]
mod digest;
pub mod geometry;
mod marks;
pub mod pattern;
pub mod random;
pub mod rule;
pub mod symmetry;
#[cfg(test)]
pub mod testing;
pub mod topology;
pub mod view;
pub mod world;
