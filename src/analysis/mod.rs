//! Questions about a world. None of them changes it.
//!
//! The answers are built from three layers: [`cycle`] finds whether a world comes back,
//! [`objects`] splits what comes back into objects, and [`fate`] proves that a world has settled.

pub mod census;
mod cycle;
mod difference;
mod fate;
pub mod figures;
pub mod find;
pub mod growth;
pub mod identify;
mod objects;
pub mod parts;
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
