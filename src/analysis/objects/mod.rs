//! Splits cells into objects.
//!
//! An object is a set of cells that is periodic alone on the plane, and has no smaller part that
//! behaves the same without the rest. [`split_cycle`] splits a world exactly if it is known to
//! repeat. For any other world, [`find_objects`] makes guesses and keeps those that it can confirm.

mod classifier;
mod cluster;
mod exact;
mod guess;
mod independence;
mod object;

pub use self::classifier::{Classifier, RunLimit};
pub use self::cluster::{INTERACTION_DISTANCE, clusters};
pub use self::exact::split_cycle;
pub use self::guess::{QUICK_PERIOD, find_objects};
pub use self::object::{Object, Placed, Velocity};
use crate::base::control::{Control, Halt};
use crate::base::limits;
use crate::model::pattern::Pattern;

/// Whether the cells are few enough, and near enough to the origin, to split into objects. Fails if
/// they are but there is not enough memory.
pub fn can_list(pattern: &Pattern, control: &Control) -> Result<bool, Halt> {
    /// The peak memory of the lists and maps, per cell.
    const BYTES_PER_CELL: u64 = 128;
    let cells = u64::try_from(pattern.population()).unwrap_or(u64::MAX);
    if !pattern.is_near() || cells > limits::CENSUS_CELLS as u64 {
        return Ok(false);
    }
    control.afford(cells * BYTES_PER_CELL)?;
    Ok(true)
}
