//! Counts the population of every generation inside the tiles, and exports only the last one.

use super::run::Run;
use crate::base::control::Halt;
use crate::engine::layers::Layers;
use crate::engine::tiles::{PASS, Tiles};
use crate::model::cell::{Colour, Palette};

/// A slice visits each tile about this often. The next import then drops the empty tiles.
const VISITS_PER_TILE: u64 = 256;
/// The most generations in a slice, which bounds the memory that their counts take.
const LONGEST: usize = 1 << 12;

pub struct Population {
    pub white: u64,
    pub black: u64,
}

/// Runs one slice, and returns the population of each generation. Returns none if less than a pass
/// is left, if tiles do not fit or cannot make full passes, or under a multi-state rule.
pub fn slice(run: &mut Run<'_>) -> Result<Vec<Population>, Halt> {
    if run.horizon() < PASS as u64 || !run.fits_tiles() || !run.kernel.crosses_seams {
        return Ok(Vec::new());
    }
    match run.layers() {
        Layers::OneColour => on_tiles::<1>(run),
        Layers::TwoColours => on_tiles::<2>(run),
        _ => Ok(Vec::new()),
    }
}

fn on_tiles<const LAYERS: usize>(run: &mut Run<'_>) -> Result<Vec<Population>, Halt> {
    let control = run.control;
    let wanted = run.horizon().min(LONGEST as u64) as usize / PASS * PASS;
    let palette = run.pattern.palette();
    let by_colour = |layers: &[u64; LAYERS]| {
        let white = if palette == Palette::Only(Colour::Black) { 0 } else { layers[LAYERS - 1] };
        Population { white, black: layers[0] - white }
    };
    let mut tiles = Tiles::<LAYERS>::import(&run.pattern, run.space, run.kernel.clone(), control)?;
    tiles.begin_census();
    let mut visits_left = VISITS_PER_TILE * (tiles.count() as u64 + 8);
    let mut populations = Vec::new();
    let outcome = control.enter(tiles.plan(wanted as u64), || {
        while populations.len() < wanted && visits_left > 0 {
            tiles.pass(PASS as u64, control)?;
            populations.extend(tiles.populations().into_iter().flatten().map(by_colour));
            visits_left = visits_left.saturating_sub(tiles.awake() as u64);
        }
        Ok(())
    });
    // As in `Run::tile_slice`, running out of memory only ends the slice.
    if outcome != Err(Halt::OutOfMemory) {
        outcome?;
    }
    run.catch_up(populations.len(), Ok(()), |control| tiles.export(control))?;
    Ok(populations)
}
