//! The population at every generation of a pass. A sleeping tile repeats the generations of its
//! last visit, so its counts stay valid.

use super::PASS;

/// A tile's cell count in each layer, after each generation of a pass.
pub type Counts<const LAYERS: usize> = [[u16; LAYERS]; PASS];

pub struct Census<const LAYERS: usize> {
    by_tile: Vec<Counts<LAYERS>>,
    pub totals: [[u64; LAYERS]; PASS],
}

impl<const LAYERS: usize> Census<LAYERS> {
    pub fn new() -> Self {
        Self { by_tile: Vec::new(), totals: [[0; LAYERS]; PASS] }
    }

    pub fn update(&mut self, tile: u32, counts: &Counts<LAYERS>) {
        let tile = tile as usize;
        self.by_tile.resize(self.by_tile.len().max(tile + 1), [[0; LAYERS]; PASS]);
        let before = std::mem::replace(&mut self.by_tile[tile], *counts);
        let changes = before.as_flattened().iter().zip(counts.as_flattened());
        for (total, (&before, &now)) in self.totals.as_flattened_mut().iter_mut().zip(changes) {
            *total = *total + u64::from(now) - u64::from(before);
        }
    }
}
