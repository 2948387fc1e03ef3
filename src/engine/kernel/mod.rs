//! The innermost loops that all engines share: a rule as logic gates, on vectors of cells.
//!
//! Life-like rules have their gates written out in [`logic`]. For any other two-state rule,
//! [`circuit`] generates them. [`simd`] compiles both for AVX-512, AVX2 and plain arrays.

pub mod ageing;
pub mod circuit;
pub mod job;
pub mod logic;
pub mod simd;
pub mod states;
pub mod window;
