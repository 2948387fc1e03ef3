//! Built-in patterns, and moving and turning a world's cells.

use num_bigint::BigInt;

use super::error::{Cause, Error};
use super::simulator::Simulator;
use crate::base::limits;
use crate::format::catalogue;
use crate::model::geometry::{Orientation, Point};
use crate::model::world::World;

/// A way to turn or mirror a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turn {
    /// Rotates 90 degrees clockwise.
    Clockwise,
    /// Rotates 180 degrees.
    Half,
    /// Rotates 90 degrees anticlockwise.
    Anticlockwise,
    /// Left and right change places.
    FlipX,
    /// Top and bottom change places.
    FlipY,
}

impl Simulator {
    /// The names of the built-in patterns, such as `glider` and `gosper-gun`.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        catalogue::all().map(|entry| entry.name)
    }

    /// Loads a built-in pattern, on its own grid.
    ///
    /// # Errors
    ///
    /// [`Unsupported`](crate::ErrorKind::Unsupported) if there is none of that name.
    pub fn built_in(&self, name: &str) -> Result<World, Error> {
        let entry =
            catalogue::find(name).ok_or_else(|| Error::new(Cause::NoPattern(name.into())))?;
        Ok(entry.read(&self.control).map_err(Cause::Read).map_err(Error::new)?.world)
    }

    /// The world with its cells moved `dx` right and `dy` down. On a torus they wrap round.
    ///
    /// # Errors
    ///
    /// [`OutOfRange`](crate::ErrorKind::OutOfRange) if a cell would leave the field.
    pub fn moved(
        &self,
        world: &World,
        dx: impl Into<BigInt>,
        dy: impl Into<BigInt>,
    ) -> Result<World, Error> {
        let by = Point::new(dx, dy);
        if !limits::allows(by.x.magnitude()) || !limits::allows(by.y.magnitude()) {
            return Err(Error::new(Cause::Coordinate));
        }
        world.shifted(&by, &self.control).map_err(Error::new)
    }

    /// The world with its cells turned. The top-left corner of their bounding box stays in place.
    ///
    /// # Errors
    ///
    /// As [`Self::moved`].
    pub fn turned(&self, world: &World, turn: Turn) -> Result<World, Error> {
        let orientation = match turn {
            Turn::Clockwise => Orientation::CLOCKWISE,
            Turn::Half => Orientation::HALF_TURN,
            Turn::Anticlockwise => Orientation::ANTICLOCKWISE,
            Turn::FlipX => Orientation::FLIP_X,
            Turn::FlipY => Orientation::FLIP_Y,
        };
        let turned = world.pattern.oriented(orientation, &self.control).map_err(Error::new)?;
        let corner = world.pattern.bounds().unwrap_or_default().corner;
        Ok(world.with_pattern(world.fitted(&turned, corner, &self.control).map_err(Error::new)?))
    }
}
