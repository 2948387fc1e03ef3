//! Runs a tube or a strip on tiles, and jumps once all of it repeats, in place or further along.

use num_bigint::BigInt;

use super::cycles::CycleFinder;
use super::run::Run;
use crate::base::control::Halt;
use crate::model::geometry::Point;

/// Slices end on multiples of this, which the common periods divide.
const ROUND: u64 = 120;
/// A slice visits each tile about this often, which makes the conversions a twentieth of it.
const VISITS_PER_TILE: u64 = 64;

pub fn advance(run: &mut Run<'_>) -> Result<(), Halt> {
    let mut cycles = CycleFinder::default();
    while !run.is_finished() {
        if !run.fits_tiles() {
            return Err(Halt::OutOfMemory);
        }
        run.tile_slice(|work| {
            work.left.is_multiple_of(ROUND) && work.visits > VISITS_PER_TILE * work.tiles
        })?;
        let place = run.space.endless_part(&run.pattern.bounds().unwrap_or_default().corner);
        let at_home = run.pattern.shifted(&(&Point::default() - &place), run.control)?;
        if let Some((period, shift)) = cycles.observe(&at_home, place, run) {
            // The odd generations go first, since tiles reach only so far from the origin.
            let periods = run.left() / &period;
            let end = run.total.clone();
            run.total -= period * &periods;
            let outcome = finish(run);
            run.total = end;
            outcome?;
            let periods = BigInt::from(periods);
            let way = Point::new(shift.x * &periods, shift.y * &periods);
            run.pattern = run.pattern.shifted(&way, run.control)?;
            run.done = run.total.clone();
        }
    }
    Ok(())
}

fn finish(run: &mut Run<'_>) -> Result<(), Halt> {
    while !run.is_finished() {
        run.tile_slice(|_| false)?;
    }
    Ok(())
}
