//! Analyses a world without changing it.
//!
//! There are three layers: [`cycle`] finds whether a world is periodic, [`objects`] splits a
//! periodic world into objects, and [`fate`] proves that a world has settled.
//!
//! Terms used throughout:
//! - The *shape* of a world is its cells without their colours.
//! - The *envelope* of a pattern is every cell that is alive in any of its phases.
//! - A *cluster* is a connected component, where cells within a given distance are connected.
//! - A *seam* is where two edges of a wrapped space are joined.
//! - A *leaf* is a 64x64 block of a pattern. Work is counted in leaf steps: one leaf advanced by
//!   one generation.

pub mod census;
mod cycle;
mod difference;
mod fate;
pub mod figures;
pub mod find;
mod forecast;
pub mod growth;
pub mod identify;
pub mod objects;
pub mod parts;
pub mod rewind;
pub mod settle;
#[cfg(feature = "shell")]
pub mod soups;
mod stepper;
mod surroundings;
#[cfg(test)]
mod tests;

pub use self::cycle::short_period;
pub use self::difference::Difference;
pub use self::stepper::{Sample, Stepper};
pub use self::surroundings::{Change, Surroundings};
