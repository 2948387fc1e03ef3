//! What kind of thing a world is.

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
    /// It comes back in the same place.
    Oscillator,
    /// It comes back in another place.
    Spaceship,
    /// It stays in place, and emits objects for ever.
    Gun,
    /// It moves, and leaves some objects behind that do not.
    Puffer,
    /// It moves, and emits only spaceships.
    Rake,
    /// Its population grows in proportion to time, in some other way.
    Linear,
    /// Its population grows as the square of time.
    Quadratic,
    /// Its population keeps falling back to a floor, from ever greater heights.
    Sawtooth,
    /// It was not recognised in the generations that were looked at. A later version may know
    /// more kinds.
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

    /// The generations after which its shape comes back, whatever its colours do. For a gun, a
    /// puffer or a rake, it is the period of the mechanism.
    pub fn period(&self) -> Option<u64> {
        self.0.periodic().map(|found| found.period).or(self.mechanism().map(|found| found.period))
    }

    /// How far it moves in a period, rightwards and downwards.
    pub fn displacement(&self) -> Option<(i64, i64)> {
        self.0.periodic().map(|found| found.shift).or(self.mechanism().map(|found| found.shift))
    }

    fn mechanism(&self) -> Option<&Mechanism> {
        if let identify::Identity::Growing(growth) = &self.0 { growth.mechanism() } else { None }
    }

    /// The code by which Catagolue knows it, such as `xq4_153`. There is none for a pattern that
    /// is very large, or that repeats only because of its field.
    pub fn apgcode(&self) -> Option<&str> {
        self.0.apgcode()
    }

    /// Its common name, such as `glider`.
    pub fn name(&self) -> Option<&str> {
        self.0.periodic()?.name
    }
}
