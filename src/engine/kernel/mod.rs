//! The innermost loops that all engines share: a rule as logic gates, on vectors of cells.

pub mod ageing;
pub mod circuit;
pub mod job;
pub mod logic;
pub mod simd;
pub mod states;
pub mod window;
