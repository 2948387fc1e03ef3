//! Sorting cells into objects.
//!
//! An object is a set of cells that comes back by itself on the plane, and has no smaller part
//! that does the same without the rest. A world that is known to repeat is split exactly, by
//! [`split_cycle`]. For any other, [`find_objects`] makes guesses and keeps those that hold.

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

/// Whether the cells are few and near enough to sort into objects. It is an error if they are, but
/// the memory for it is lacking.
pub fn can_list(pattern: &Pattern, control: &Control) -> Result<bool, Halt> {
    /// What the lists and maps take at their largest.
    const BYTES_PER_CELL: u64 = 128;
    let cells = u64::try_from(pattern.population()).unwrap_or(u64::MAX);
    if !pattern.is_near() || cells > limits::CENSUS_CELLS as u64 {
        return Ok(false);
    }
    control.afford(cells * BYTES_PER_CELL)?;
    Ok(true)
}
