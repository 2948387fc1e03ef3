//! What every layer needs, and that knows nothing of Life.

pub mod bits;
pub mod control;
pub mod hash;
pub mod limits;
pub mod words;
