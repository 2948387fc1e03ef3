//! Utilities that every other module uses, and that know nothing of Life.

pub mod bits;
pub mod control;
pub mod hash;
pub mod limits;
pub mod words;
