//! Runs a field, a tube or a strip, and skips whole periods once the pattern repeats.
//!
//! Before each slice of a field, a sample of the leaves is stepped to see how busy it is, and the
//! cheaper of the dense and tile engines is chosen. Tubes and strips always run on tiles.

use super::cycles::{CycleFinder, advance_with_jumps};
use super::events::Event;
use super::run::{CLEANUP_BYTES, Run, TileWork};
use crate::base::bits::{Bitmap, low_bits};
use crate::base::control::Halt;
use crate::engine::dense;
use crate::engine::dense::Dense;
use crate::engine::kernel::job::{Job, Method};
use crate::engine::kernel::logic::Logic;
use crate::engine::kernel::simd::Simd;
use crate::engine::kernel::window::Window;
use crate::engine::layers::with_layers;
use crate::engine::tiles::PASS;
use crate::model::geometry::Point;
use crate::model::pattern::PlacedLeaf;
use crate::model::pattern::leaf::LEAF_SIDE;
use crate::model::topology::Field;

/// Slices end when the generations left are a multiple of these. The common periods divide them, so
/// the common cycles are detected at once.
const DENSE_ROUND: u64 = 960;
const TILE_ROUND: u64 = 120;
/// The dense engine advances this many words by `PASS` generations in the time of one tile visit.
const WORDS_PER_VISIT: u64 = 80;
/// Importing and exporting together cost about as much as this many passes, on either engine.
const CONVERSION_PASSES: u64 = 3;
/// A slice visits each tile about this often, so importing and exporting are a twentieth of it.
const VISITS_PER_TILE: u64 = 64;
/// After a longer slice than this the dense engine is dropped, as importing is cheap by comparison.
const SHORT_RUN: u64 = 128;
/// The leaves that are stepped to judge how busy a field is: enough to tell soup from ash.
const SAMPLED_LEAVES: usize = 64;

/// Runs a tube or a strip on tiles. The pattern may repeat in place or further along.
pub fn advance_band(run: &mut Run<'_>) -> Result<(), Halt> {
    advance_with_jumps(run, |run| {
        if !run.fits_tiles() {
            return Err(Halt::OutOfMemory);
        }
        let enough = |work: TileWork| {
            work.left.is_multiple_of(TILE_ROUND) && work.visits > VISITS_PER_TILE * work.tiles
        };
        run.tile_slice(enough).map(drop)
    })
}

pub fn advance(run: &mut Run<'_>, field: Field) -> Result<(), Halt> {
    let dense_visits = words(run, field) / WORDS_PER_VISIT;
    let has_choice = dense::runs(&run.kernel);
    let mut cycles = CycleFinder::default();
    while !run.is_finished() {
        if !has_choice && !run.fits_tiles() {
            return Err(Halt::OutOfMemory);
        }
        if !has_choice || prefers_tiles(run, field, dense_visits) {
            run.tile_slice(|work| {
                let has_paid_off = work.visits > VISITS_PER_TILE * work.tiles;
                // The factor of 2 stops a borderline field from changing engine at every slice.
                let has_woken_up = has_choice && work.awake > 2 * dense_visits;
                work.left.is_multiple_of(TILE_ROUND) && (has_paid_off || has_woken_up)
            })?;
        } else {
            dense_slice(run, field)?;
        }
        if let Some((period, _)) = cycles.observe(&run.pattern, Point::default(), run) {
            run.skip_periods(&period);
        }
    }
    Ok(())
}

fn words(run: &Run<'_>, field: Field) -> u64 {
    (dense::vectors(field, &run.kernel) * run.kernel.isa.lanes()) as u64
}

fn bytes(run: &Run<'_>, field: Field) -> u64 {
    let layers = with_layers!(run.layers(), |LAYERS| LAYERS as u64);
    words(run, field) * layers * size_of::<u64>() as u64
}

/// Compares the cost of the next slice on each engine, in tile visits.
fn prefers_tiles(run: &Run<'_>, field: Field, dense_visits: u64) -> bool {
    if !run.fits_tiles() {
        return false;
    }
    if run.control.afford(2 * bytes(run, field)).is_err() {
        return true;
    }
    let passes = run.horizon().min(DENSE_ROUND).div_ceil(PASS as u64);
    let dense_cost = dense_visits * (passes + CONVERSION_PASSES);
    // A leaf has the area of 1.8 tiles.
    let tiles = 2 * run.pattern.leaf_count();
    let Some(spare) = dense_cost.checked_sub(tiles * CONVERSION_PASSES) else { return false };
    // Few multi-state rules settle into ash, so assume that every tile stays busy.
    let busy_share = if run.rule().has_states() {
        1.0
    } else {
        run.kernel.run(BusyShare(&run.pattern.leaves()))
    };
    (tiles as f64 * busy_share + 1.0) * (passes as f64) < spare as f64
}

pub fn dense_slice(run: &mut Run<'_>, field: Field) -> Result<(), Halt> {
    with_layers!(run.layers(), |LAYERS| on_dense::<LAYERS>(run, field))
}

fn on_dense<const LAYERS: usize>(run: &mut Run<'_>, field: Field) -> Result<(), Halt> {
    let control = run.control;
    let horizon = run.horizon();
    // A large field takes too long to finish a pass and export, so an interrupt discards the slice.
    let abandon = 2 * bytes(run, field) > CLEANUP_BYTES as u64;
    Event::DenseSlice.note();
    let mut dense = run.resume_or(|run| {
        Dense::<LAYERS>::import(&run.pattern, field, run.kernel.clone(), control)
    })?;
    let round_end = horizon.saturating_sub(DENSE_ROUND / 2) / DENSE_ROUND * DENSE_ROUND;
    let length = horizon - round_end;
    let mut ahead = 0;
    let outcome = control.enter(dense.is_parallel(), || {
        while ahead < length {
            control.check()?;
            ahead += dense.pass(length - ahead, abandon, control)?;
            run.report(ahead);
        }
        Ok(())
    });
    if abandon && outcome.is_err() {
        Event::DenseAbandoned.note();
        return outcome;
    }
    // Keeping the engine doubles the memory, because its slabs cannot be freed during the export.
    let is_held = ahead <= SHORT_RUN && !abandon && control.afford(4 * bytes(run, field)).is_ok();
    run.catch_up(ahead, outcome, |control| dense.export(is_held, control))?;
    if is_held {
        run.hold(dense);
    }
    Ok(())
}

/// Estimates the share of tiles that would stay awake, by stepping a sample of the leaves.
struct BusyShare<'a>(&'a [PlacedLeaf<'a>]);

impl Job for BusyShare<'_> {
    type Output = f64;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, mut method: Method<'_, S, impl Logic<S::Vector>>) -> f64 {
        let mut busy = 0u32;
        let mut sampled = 0u32;
        // An odd stride avoids always sampling the same corner of each quadtree node.
        for placed in self.0.iter().step_by((self.0.len() / SAMPLED_LEAVES) | 1) {
            let mut layers: [Bitmap; 1] = [placed.leaf.live];
            let mut window = Window::new(simd, &layers);
            for generation in 0..PASS {
                window.step(&mut method, generation);
            }
            window.write(&mut layers);
            let changed =
                (PASS..LEAF_SIDE - PASS).fold(0, |all, y| all | layers[0][y] ^ placed.leaf.live[y]);
            busy += u32::from(changed >> PASS & low_bits(LEAF_SIDE - 2 * PASS) != 0);
            sampled += 1;
        }
        f64::from(busy) / f64::from(sampled.max(1))
    }
}
