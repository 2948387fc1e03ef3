//! The result of identifying a pattern: still life, oscillator, spaceship, gun and so on.

use crate::analysis::growth::{GrowthKind, Mechanism};
use crate::analysis::identify;

/// What [`Simulator::identify`](crate::Simulator::identify) found.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity(pub(super) identify::Identity);

/// The kinds of [`Identity`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IdentityKind {
    /// There are no live cells.
    Empty,
    /// It never changes.
    StillLife,
    /// It repeats in the same place.
    Oscillator,
    /// It repeats in a different place.
    Spaceship,
    /// It stays in place, and emits objects for ever.
    Gun,
    /// It moves, and leaves stationary objects behind.
    Puffer,
    /// It moves, and emits only spaceships.
    Rake,
    /// Its population grows in proportion to time, in some other way.
    Linear,
    /// Its population grows as the square of time.
    Quadratic,
    /// Its population keeps falling back to a floor, from ever greater heights.
    Sawtooth,
    /// It was not recognised within the generations searched. A later version may add more kinds.
    Unknown,
}

impl Identity {
    /// What kind of thing the world is.
    pub fn kind(&self) -> IdentityKind {
        match &self.0 {
            identify::Identity::Empty => IdentityKind::Empty,
            identify::Identity::Periodic(found) if found.shift != (0, 0) => IdentityKind::Spaceship,
            identify::Identity::Periodic(found) if found.period == 1 => IdentityKind::StillLife,
            identify::Identity::Periodic(_) => IdentityKind::Oscillator,
            identify::Identity::Growing(growth) => match &growth.kind {
                GrowthKind::Mechanism(found) if found.shift == (0, 0) => IdentityKind::Gun,
                GrowthKind::Mechanism(found) if found.emits_only_ships() => IdentityKind::Rake,
                GrowthKind::Mechanism(_) => IdentityKind::Puffer,
                GrowthKind::Linear => IdentityKind::Linear,
                GrowthKind::Quadratic => IdentityKind::Quadratic,
                GrowthKind::Sawtooth(_) => IdentityKind::Sawtooth,
            },
            identify::Identity::Unknown { .. } => IdentityKind::Unknown,
        }
    }

    /// The number of generations after which the shape repeats, ignoring colours. For a gun, a
    /// puffer or a rake, this is the period of the mechanism.
    pub fn period(&self) -> Option<u64> {
        self.0.periodic().map(|found| found.period).or(self.mechanism().map(|found| found.period))
    }

    /// How far the pattern moves in one period, as (right, down).
    pub fn displacement(&self) -> Option<(i64, i64)> {
        self.0.periodic().map(|found| found.shift).or(self.mechanism().map(|found| found.shift))
    }

    fn mechanism(&self) -> Option<&Mechanism> {
        if let identify::Identity::Growing(growth) = &self.0 { growth.mechanism() } else { None }
    }

    /// The pattern's Catagolue code, such as `xq4_153`. `None` if the pattern is very large, or
    /// repeats only because of its field's border.
    pub fn apgcode(&self) -> Option<&str> {
        self.0.apgcode()
    }

    /// Its common name, such as `glider`.
    pub fn name(&self) -> Option<&str> {
        self.0.periodic()?.name
    }
}
