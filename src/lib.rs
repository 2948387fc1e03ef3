//! x
#![allow(dead_code, unused_imports)]
mod cell;
mod control;
mod engine;
mod geometry;
mod limits;
mod pattern;
mod rule;
#[cfg(test)]
mod testing;
