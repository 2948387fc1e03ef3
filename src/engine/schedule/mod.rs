//! Chooses which engine runs, and for how long. The choice depends on counted work and never on the
//! clock, so a run is the same on any machine.

mod cycles;
pub mod events;
pub mod field;
pub mod held;
pub mod larger;
mod pace;
pub mod plane;
pub mod race;
pub mod run;
pub mod tally;
