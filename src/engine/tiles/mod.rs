//! The engine for young chaos on the plane and for thinly occupied fields: only what moves is
//! stepped.
//!
//! Space is cut into tiles of 48x48 cells, made as they are needed. A visit puts a tile and 8 cells
//! of each neighbour into a 64x64 window, which is enough to advance it [`PASS`] generations.
//!
//! Invariant: a tile is awake unless its window is the same as one pass ago, in which case it
//! would come out unchanged again. Still lifes, blinkers and anything else whose period divides
//! the pass therefore cost nothing.
//!
//! Bit order: cell (x, y) of a tile is bit `x` of word `y`.

mod census;
mod visit;

use std::ops::Range;

use hashbrown::HashMap;

use self::census::{Census, Counts};
use super::kernel::job::Kernel;
use super::layers::COLOUR_LAYERS;
use crate::base::bits::set_bits;
use crate::base::control::{Control, Halt};
use crate::model::geometry::{Point, Rect, Spot};
use crate::model::pattern::leaf::LEAF_SIDE;
use crate::model::pattern::{Builder, Pattern, PlacedLeaf};
use crate::model::topology::{Extent, Patch, Piece, Space, Topology, pieces};

/// The generations in a full pass, and so the width of a window's margin.
pub const PASS: usize = 8;
const SIDE: usize = LEAF_SIDE - 2 * PASS;
/// Fewer visits than this are over before a second thread could help.
const PARALLEL_VISITS: usize = 48;
/// Waking sleeping threads takes as long as this many visits.
const WAKING_VISITS: u64 = 1024;
/// Visits are given to threads in batches of at most this many, with an interrupt check for each.
const BATCH: usize = 2048;

type Core<const LAYERS: usize> = [[u64; SIDE]; LAYERS];
/// Tile coordinates: cell coordinates divided by the side of a tile.
type Slot = (i64, i64);
/// A bit set of the 3x3 tiles centred on a tile: bit `3 * row + column`.
type Around = u16;
const ITSELF: usize = 4;

/// The index used for every tile that does not exist yet. That tile is empty and never wakes.
const NOWHERE: u32 = 0;

struct Tile<const LAYERS: usize> {
    core: Box<Core<LAYERS>>,
    slot: Slot,
    around: [u32; 9],
    awake: bool,
    /// Whether its window reaches past the border of the field.
    at_border: bool,
}

/// A tile's next cells, and which windows they change.
struct Visit<const LAYERS: usize> {
    tile: u32,
    changed: Around,
    core: Box<Core<LAYERS>>,
    counts: Counts<LAYERS>,
}

pub struct Tiles<const LAYERS: usize> {
    kernel: Kernel,
    topology: Topology,
    /// The top-left cell of the tile at (0, 0).
    origin: Spot,
    tiles: Vec<Tile<LAYERS>>,
    by_slot: HashMap<Slot, u32>,
    awake: Vec<u32>,
    /// Kept between passes so that their buffers are reused.
    visits: Vec<Visit<LAYERS>>,
    /// The length of the last pass. Sleeping tiles are known to be unchanged only for that length.
    last_pass: usize,
    may_share: bool,
    census: Option<Census<LAYERS>>,
}

impl<const LAYERS: usize> Tiles<LAYERS> {
    /// The memory for a tile, its hash table entry and a visit to it.
    const TILE_BYTES: u64 = 2 * size_of::<Core<LAYERS>>() as u64 + 200;

    pub fn can_hold(pattern: &Pattern, control: &Control) -> bool {
        // An isolated leaf can touch nine tiles, though adjacent leaves average under two each.
        let bytes = pattern.leaf_count().saturating_mul(4 * Self::TILE_BYTES);
        pattern.is_near() && control.afford(bytes).is_ok()
    }

    pub fn import(
        pattern: &Pattern,
        space: Space,
        kernel: Kernel,
        control: &Control,
    ) -> Result<Self, Halt> {
        let mut tiles = Self {
            kernel,
            topology: space.topology(),
            origin: origin_for(pattern, space),
            census: None,
            tiles: Vec::new(),
            by_slot: HashMap::new(),
            awake: Vec::new(),
            visits: Vec::new(),
            last_pass: 0,
            may_share: false,
        };
        let core = Box::new([[0; SIDE]; LAYERS]);
        tiles.tiles.push(Tile {
            core,
            slot: (0, 0),
            around: [NOWHERE; 9],
            awake: true,
            at_border: false,
        });
        for leaves in pattern.leaves().chunks(BATCH) {
            control.check()?;
            leaves.iter().for_each(|leaf| tiles.add_leaf(leaf));
        }
        Ok(tiles)
    }

    fn add_leaf(&mut self, &PlacedLeaf { x, y, leaf }: &PlacedLeaf<'_>) {
        let (x, y) = (x - self.origin.0, y - self.origin.1);
        for down in leaf_pieces(y) {
            let rows = down.offset..down.offset + down.length;
            let used = leaf.live[rows.clone()].iter().fold(0, |used, row| used | row);
            for across in leaf_pieces(x).filter(|across| across.cut_from_run(used) != 0) {
                let tile = self.tile_at((across.block, down.block));
                for (index, layer) in self.tiles[tile as usize].core.iter_mut().enumerate() {
                    for (to, &row) in
                        layer[down.start..].iter_mut().zip(&leaf.layer(index)[rows.clone()])
                    {
                        *to |= across.cut_from_run(row);
                    }
                }
            }
        }
    }

    pub fn export(&self, control: &Control) -> Result<Pattern, Halt> {
        let mut builder = Builder::new(control);
        for Tile { core, slot: (x, y), .. } in &self.tiles {
            let left = self.origin.0 + x * SIDE as i64;
            let top = self.origin.1 + y * SIDE as i64;
            for (index, layer) in core.iter().enumerate() {
                builder.add_rows(index, left, top, layer)?;
            }
        }
        builder.finish()
    }

    /// Makes every pass count the cells. Call it before the first pass, and make only full passes.
    pub fn begin_census(&mut self) {
        self.census = Some(Census::new());
    }

    /// The cell count in each layer after each generation of the last pass.
    pub fn populations(&self) -> Option<&[[u64; LAYERS]; PASS]> {
        self.census.as_ref().map(|census| &census.totals)
    }

    pub fn count(&self) -> usize {
        self.tiles.len() - 1
    }

    /// How many tiles the next full pass will visit. Valid only after the first pass.
    pub fn awake(&self) -> usize {
        self.awake.len()
    }

    /// Whether every further full pass would change nothing.
    pub fn is_asleep(&self) -> bool {
        self.last_pass == self.full_pass() && self.awake.is_empty()
    }

    fn full_pass(&self) -> usize {
        if self.kernel.crosses_seams { PASS } else { 1 }
    }

    /// Whether keeping these tiles, which hold `pattern`, is better than importing it again. It is
    /// not if most tiles have emptied, or if they take too much of the memory.
    pub fn is_worth_holding(&self, pattern: &Pattern, control: &Control) -> bool {
        /// Adjacent leaves need under two tiles each, and an isolated leaf up to nine.
        const TILES_PER_LEAF: u64 = 6;
        const MEMORY_SHARE: u64 = 4;
        let tiles = self.tiles.len() as u64;
        tiles <= TILES_PER_LEAF * (pattern.leaf_count() + 4)
            && control.afford(MEMORY_SHARE * tiles * Self::TILE_BYTES).is_ok()
    }

    /// Decides whether a run of this length may use threads. Returns whether to start on them now.
    pub fn plan(&mut self, generations: u64) -> bool {
        let passes = generations.div_ceil(PASS as u64);
        let visits = (self.count() as u64).saturating_mul(passes);
        self.may_share = visits >= WAKING_VISITS;
        self.may_share && self.count() >= PARALLEL_VISITS
    }

    /// Advances by up to `most` generations and returns how many. A halt changes nothing.
    pub fn pass(&mut self, most: u64, control: &Control) -> Result<u64, Halt> {
        control.afford(self.tiles.len() as u64 * Self::TILE_BYTES)?;
        let generations = most.min(self.full_pass() as u64) as usize;
        if generations != self.last_pass {
            for tile in 1..self.tiles.len() {
                let occupied = visit::changed_windows(&self.tiles[tile].core, &[[0; SIDE]; LAYERS]);
                self.wake_around(tile as u32, occupied);
            }
        }

        let mut visits = std::mem::take(&mut self.visits);
        let spare = || Visit {
            tile: NOWHERE,
            changed: 0,
            counts: [[0; LAYERS]; PASS],
            core: Box::new([[0; SIDE]; LAYERS]),
        };
        visits.resize_with(visits.len().max(self.awake.len()), spare);
        let due = &mut visits[..self.awake.len()];
        due.iter_mut().zip(&self.awake).for_each(|(visit, &tile)| visit.tile = tile);
        self.visit_all(due, generations, control)?;

        if let Some(census) = &mut self.census {
            due.iter().for_each(|visit| census.update(visit.tile, &visit.counts));
        }
        self.awake.clear();
        due.iter().for_each(|visit| self.tiles[visit.tile as usize].awake = false);
        for visit in due.iter_mut().filter(|visit| visit.changed != 0) {
            std::mem::swap(&mut self.tiles[visit.tile as usize].core, &mut visit.core);
            self.wake_around(visit.tile, visit.changed);
        }
        self.visits = visits;
        // After an odd pass an alternating B0 rule changes stand-in, so every tile must wake.
        let is_odd = generations % 2 == 1;
        self.kernel.pass(is_odd);
        self.last_pass = if is_odd && self.kernel.alternates() { 0 } else { generations };
        Ok(generations as u64)
    }

    fn visit_all(
        &self,
        due: &mut [Visit<LAYERS>],
        generations: usize,
        control: &Control,
    ) -> Result<(), Halt> {
        let visit = |visits: &mut [Visit<LAYERS>]| {
            control.check()?;
            let batch = visit::Batch { tiles: self, visits, generations };
            if const { LAYERS > COLOUR_LAYERS } {
                return batch.run_states(control);
            }
            self.kernel.run(batch);
            Ok(())
        };
        if due.len() < PARALLEL_VISITS || !self.may_share {
            return due.chunks_mut(BATCH).try_for_each(visit);
        }
        let batches = due.chunks_mut(due.len().div_ceil(control.threads).min(BATCH)).collect();
        control.map(true, batches, visit).into_iter().collect()
    }

    fn wake_around(&mut self, tile: u32, changed: Around) {
        let Tile { slot: (x, y), around, at_border, .. } = self.tiles[tile as usize];
        if at_border && changed != 0 && self.topology.has_seams() {
            // Across the seam tiles do not line up, so wake all that this window touches.
            let topology = self.topology;
            window_patches((x, y), topology, |patch| self.wake_slot(patch.block));
            return;
        }
        for index in set_bits(changed.into()) {
            match around[index] {
                NOWHERE => self.wake_slot(neighbour((x, y), index)),
                neighbour => self.wake(neighbour),
            }
        }
    }

    fn wake_slot(&mut self, slot @ (x, y): Slot) {
        let corner = (x * SIDE as i64, y * SIDE as i64);
        if self.topology.locate(corner) == Some(corner) {
            let tile = self.tile_at(slot);
            self.wake(tile);
        }
    }

    fn wake(&mut self, tile: u32) {
        if !std::mem::replace(&mut self.tiles[tile as usize].awake, true) {
            self.awake.push(tile);
        }
    }

    fn find(&self, slot: Slot) -> u32 {
        self.by_slot.get(&slot).copied().unwrap_or(NOWHERE)
    }

    fn tile_at(&mut self, slot @ (x, y): Slot) -> u32 {
        let new = self.tiles.len() as u32;
        let tile = *self.by_slot.entry(slot).or_insert(new);
        if tile == new {
            let around: [u32; 9] = std::array::from_fn(|index| self.find(neighbour(slot, index)));
            let at_border = crosses_edge(x, self.topology.x) || crosses_edge(y, self.topology.y);
            self.tiles.push(Tile {
                core: Box::new([[0; SIDE]; LAYERS]),
                slot,
                around,
                awake: false,
                at_border,
            });
            for (index, other) in
                around.into_iter().enumerate().filter(|&(_, other)| other != NOWHERE)
            {
                self.tiles[other as usize].around[2 * ITSELF - index] = tile;
            }
        }
        tile
    }
}

/// Centres a small pattern on the plane in a tile, so that it may not need to wake any other.
fn origin_for(pattern: &Pattern, space: Space) -> Spot {
    const FEW_LEAVES: u64 = 4;
    let is_small = space.is_open() && pattern.leaf_count() <= FEW_LEAVES;
    let centring = |bounds: Rect| bounds.centring(&Rect::new(Point::default(), SIDE, SIDE)).small();
    is_small.then(|| pattern.bounds()).flatten().and_then(centring).unwrap_or_default()
}

fn neighbour((x, y): Slot, index: usize) -> Slot {
    (x + index as i64 % 3 - 1, y + index as i64 / 3 - 1)
}

/// The columns or rows of a tile's window.
fn window(tile: i64) -> Range<i64> {
    let first = tile * SIDE as i64 - PASS as i64;
    first..first + LEAF_SIDE as i64
}

fn crosses_edge(tile: i64, extent: Extent) -> bool {
    extent.side().is_some_and(|side| window(tile).start < 0 || window(tile).end > side)
}

/// Where the cells of a tile's window come from.
#[inline]
fn window_patches((x, y): Slot, topology: Topology, visit: impl FnMut(Patch)) {
    let [columns, rows] = [x, y].map(window);
    topology.each_patch::<SIDE>(
        (columns.start, rows.start),
        (columns.end - 1, rows.end - 1),
        visit,
    );
}

/// The tiles that a leaf's columns or rows fall into.
fn leaf_pieces(first: i64) -> impl Iterator<Item = Piece> {
    pieces::<SIDE>(first..first + LEAF_SIDE as i64)
}
