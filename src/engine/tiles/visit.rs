//! One visit to a tile: gather its window, step it, and see what changed.

use super::{Around, Core, PASS, SIDE, Tile, Tiles, Visit, window, window_patches};
use crate::base::bits::{BLANK, Bitmap, low_bits, transpose};
use crate::base::control::{Control, Halt};
use crate::engine::kernel::job::{Job, Method};
use crate::engine::kernel::logic::Logic;
use crate::engine::kernel::simd::{Simd, prefetch};
use crate::engine::kernel::states::Stride;
use crate::engine::kernel::window::Window;
use crate::model::topology::{Extent, Patch, Topology};

const CORE_BITS: u64 = (1 << SIDE) - 1;

pub struct Batch<'a, const LAYERS: usize> {
    pub tiles: &'a Tiles<LAYERS>,
    pub visits: &'a mut [Visit<LAYERS>],
    pub generations: usize,
}

impl<const LAYERS: usize> Job for Batch<'_, LAYERS> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, mut method: Method<'_, S, impl Logic<S::Vector>>) {
        let mut layers = [BLANK; LAYERS];
        let mut visits = self.visits;
        while let Some((visit, later)) = visits.split_first_mut() {
            // Prefetch for the next visits: data that another thread wrote is slow to arrive.
            if let [next, after, ..] = later {
                let next = &self.tiles.tiles[next.tile as usize];
                next.around
                    .iter()
                    .for_each(|&tile| prefetch(&self.tiles.tiles[tile as usize].core));
                prefetch(&self.tiles.tiles[after.tile as usize].around);
            }
            visits = later;
            let tile = &self.tiles.tiles[visit.tile as usize];
            let masked_generations = fill_window(self.tiles, tile, self.generations, &mut layers);
            let mut window = Window::new(simd, &layers);
            let mut inside = None;
            if masked_generations > 0 {
                inside = Some(Window::new(simd, &[field_mask(tile, self.tiles.topology)]));
            }
            let mut counted = None;
            if self.tiles.census.is_some() {
                counted = Some(Window::new(simd, &[core_mask(tile, self.tiles.topology)]));
            }
            for left in (0..self.generations).rev() {
                window.step(&mut method, self.generations - 1 - left);
                if let Some(mask) = &counted {
                    visit.counts[self.generations - 1 - left] = window.count(mask);
                }
                if let Some(mask) = &inside
                    && left < masked_generations
                {
                    window.keep(mask);
                }
            }
            window.write(&mut layers);
            take_core(visit, tile, &layers);
        }
    }
}

impl<const LAYERS: usize> Batch<'_, LAYERS> {
    /// Visits the tiles under a multi-state rule, for which a visit may take far longer.
    pub fn run_states(self, control: &Control) -> Result<(), Halt> {
        let Self { tiles, visits, generations } = self;
        let mut layers = [BLANK; LAYERS];
        for visit in visits {
            control.check()?;
            let tile = &tiles.tiles[visit.tile as usize];
            let masked_generations = fill_window(tiles, tile, generations, &mut layers);
            let mask = tile.at_border.then(|| field_mask(tile, tiles.topology));
            let inside = mask.as_ref().filter(|_| !tiles.topology.has_seams());
            tiles.kernel.step_states(&mut layers, Stride { generations, margin: PASS, inside });
            for layer in layers.iter_mut().filter(|_| masked_generations > 0) {
                layer.iter_mut().zip(mask.iter().flatten()).for_each(|(row, mask)| *row &= mask);
            }
            take_core(visit, tile, &layers);
        }
        Ok(())
    }
}

/// Fills a tile's window. Returns how many of the final generations must be masked to the field:
/// all at a dead border, but only the last at a seam, where the cells outside are needed copies.
#[inline(always)]
fn fill_window<const LAYERS: usize>(
    tiles: &Tiles<LAYERS>,
    tile: &Tile<LAYERS>,
    generations: usize,
    layers: &mut [Bitmap; LAYERS],
) -> usize {
    if tile.at_border && tiles.topology.has_seams() {
        gather_across_seams(tiles, tile, layers);
        return 1;
    }
    gather(tiles, tile, layers);
    if tile.at_border { generations } else { 0 }
}

#[inline(always)]
fn take_core<const LAYERS: usize>(
    visit: &mut Visit<LAYERS>,
    tile: &Tile<LAYERS>,
    layers: &[Bitmap; LAYERS],
) {
    for (core, layer) in visit.core.iter_mut().zip(layers) {
        for (to, row) in core.iter_mut().zip(&layer[PASS..]) {
            *to = row >> PASS & CORE_BITS;
        }
    }
    visit.changed = changed_windows(&visit.core, &tile.core);
}

#[inline(always)]
fn gather<const LAYERS: usize>(
    tiles: &Tiles<LAYERS>,
    tile: &Tile<LAYERS>,
    layers: &mut [Bitmap; LAYERS],
) {
    #[inline(always)]
    fn join(rows: &mut [u64], from: usize, [west, middle, east]: [&[u64; SIDE]; 3]) {
        for (y, row) in (from..).zip(rows) {
            *row = west[y] >> (SIDE - PASS) | middle[y] << PASS | east[y] << (SIDE + PASS);
        }
    }
    for (index, layer) in layers.iter_mut().enumerate() {
        let mut cores = [&tile.core[index]; 9];
        for (core, &neighbour) in cores.iter_mut().zip(&tile.around) {
            *core = &tiles.tiles[neighbour as usize].core[index];
        }
        join(&mut layer[..PASS], SIDE - PASS, [cores[0], cores[1], cores[2]]);
        join(&mut layer[PASS..PASS + SIDE], 0, [cores[3], cores[4], cores[5]]);
        join(&mut layer[PASS + SIDE..], 0, [cores[6], cores[7], cores[8]]);
    }
}

fn gather_across_seams<const LAYERS: usize>(
    tiles: &Tiles<LAYERS>,
    tile: &Tile<LAYERS>,
    layers: &mut [Bitmap; LAYERS],
) {
    *layers = [BLANK; LAYERS];
    window_patches(tile.slot, tiles.topology, |patch| {
        let source = &tiles.tiles[tiles.find(patch.block) as usize];
        let left = (patch.corner.0 - window(tile.slot.0).start) as usize;
        let top = (patch.corner.1 - window(tile.slot.1).start) as usize;
        for (layer, core) in layers.iter_mut().zip(&*source.core) {
            copy_patch(&patch, core, &mut layer[top..top + patch.height], left);
        }
    });
}

/// Adds a patch of a tile to some rows of a window, from column `left` on.
fn copy_patch(patch: &Patch, core: &[u64; SIDE], rows: &mut [u64], left: usize) {
    let [mut columns, mut source_rows] = patch.in_block();
    let mut flips = [patch.turn.flip_x, patch.turn.flip_y];
    let mut transposed;
    let mut source = &core[..];
    if patch.turn.swap_axes {
        transposed = BLANK;
        transposed[..SIDE].copy_from_slice(core);
        transpose(&mut transposed);
        source = &transposed;
        std::mem::swap(&mut columns, &mut source_rows);
        flips.reverse();
    }
    let cells = |&row: &u64| match flips[0] {
        true => (row.reverse_bits() >> (64 - columns.end) & low_bits(patch.width)) << left,
        false => (row >> columns.start & low_bits(patch.width)) << left,
    };
    let source = source[source_rows].iter();
    match flips[1] {
        true => rows.iter_mut().zip(source.rev()).for_each(|(to, row)| *to |= cells(row)),
        false => rows.iter_mut().zip(source).for_each(|(to, row)| *to |= cells(row)),
    }
}

/// The cells of a tile's window that are in the field.
fn field_mask<const LAYERS: usize>(tile: &Tile<LAYERS>, topology: Topology) -> Bitmap {
    let inside = |tile: i64, extent: Extent| {
        let first = window(tile).start;
        let Some(side) = extent.side() else { return u64::MAX };
        low_bits((side - first) as usize) & !low_bits((-first).max(0) as usize)
    };
    let columns = inside(tile.slot.0, topology.x);
    let rows = inside(tile.slot.1, topology.y);
    std::array::from_fn(|y| columns & (rows >> y & 1).wrapping_neg())
}

/// The cells of a tile's window that are its own, and in the field.
#[inline(always)]
fn core_mask<const LAYERS: usize>(tile: &Tile<LAYERS>, topology: Topology) -> Bitmap {
    let mut mask = BLANK;
    mask[PASS..PASS + SIDE].fill(CORE_BITS << PASS);
    if tile.at_border {
        mask.iter_mut().zip(field_mask(tile, topology)).for_each(|(row, inside)| *row &= inside);
    }
    mask
}

/// The tiles whose windows hold a cell in which the two cores differ.
#[inline(always)]
pub fn changed_windows<const LAYERS: usize>(new: &Core<LAYERS>, old: &Core<LAYERS>) -> Around {
    #[inline(always)]
    fn difference<const LAYERS: usize>(
        new: &Core<LAYERS>,
        old: &Core<LAYERS>,
        from: usize,
        to: usize,
    ) -> u64 {
        let mut difference = 0;
        for (new, old) in new.iter().zip(old) {
            for y in from..to {
                difference |= new[y] ^ old[y];
            }
        }
        difference
    }
    let top = difference(new, old, 0, PASS);
    let bottom = difference(new, old, SIDE - PASS, SIDE);
    let all = top | difference(new, old, PASS, SIDE - PASS) | bottom;
    let across = |cells: u64| {
        let [west, east] = [cells & low_bits(PASS), cells >> (SIDE - PASS)];
        Around::from(west != 0) | Around::from(cells != 0) << 1 | Around::from(east != 0) << 2
    };
    across(top) | across(all) << 3 | across(bottom) << 6
}
