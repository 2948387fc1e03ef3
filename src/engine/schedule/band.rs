//! Runs a tube or a strip on tiles, and jumps once all of it repeats, in place or further along.

use super::cycles::advance_with_jumps;
use super::run::{Run, TileWork};
use crate::base::control::Halt;

/// Slices end on multiples of this, which the common periods divide.
const ROUND: u64 = 120;
/// A slice visits each tile about this often, which makes the conversions a twentieth of it.
const VISITS_PER_TILE: u64 = 64;

pub fn advance(run: &mut Run<'_>) -> Result<(), Halt> {
    advance_with_jumps(run, |run| {
        if !run.fits_tiles() {
            return Err(Halt::OutOfMemory);
        }
        let enough = |work: TileWork| {
            work.left.is_multiple_of(ROUND) && work.visits > VISITS_PER_TILE * work.tiles
        };
        run.tile_slice(enough).map(drop)
    })
}
