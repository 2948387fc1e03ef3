//! The layout of a folded field, its slabs, and conversion between slabs and leaves.

use std::ops::Range;

use crate::base::bits::{BLANK, Bitmap, transpose};
use crate::model::pattern::leaf::LEAF_SIDE;
use crate::model::pattern::{Node, PlacedLeaf};

/// The shape of a folded field.
#[derive(Clone, Copy)]
pub struct Fold {
    pub height: usize,
    /// Whether the field is a plain torus. Otherwise its border is dead.
    pub wraps: bool,
    /// The rows in a strip.
    pub depth: usize,
    pub lanes: usize,
    /// The words in one row of one column.
    pub stride: usize,
}

impl Fold {
    /// The field's row that a bit of a lane holds in the given row of the fold.
    fn field_row(self, row: usize, lane: usize, bit: usize) -> usize {
        (64 * lane + bit) * self.depth + row
    }

    /// The word and the bit of a cell in the first layer of a slab of `width` columns.
    #[inline]
    pub fn place(self, width: usize, x: usize, y: usize) -> (usize, usize) {
        let strip = y / self.depth;
        ((y % self.depth * width + x) * self.stride + strip / 64, strip % 64)
    }

    /// Each row, layer and lane of the fold that holds part of the field.
    fn places(self) -> impl Iterator<Item = (usize, usize, usize)> {
        let all = (0..self.depth).flat_map(move |row| {
            (0..self.stride).map(move |word| (row, word / self.lanes, word % self.lanes))
        });
        all.filter(move |&(row, _, lane)| self.field_row(row, lane, 0) < self.height)
    }
}

/// Some columns of the folded field.
pub struct Slab {
    pub width: usize,
    pub words: Vec<u64>,
}

impl Slab {
    pub fn row(&self, fold: Fold, row: usize, columns: Range<usize>) -> &[u64] {
        let start = row * self.width;
        &self.words[(start + columns.start) * fold.stride..(start + columns.end) * fold.stride]
    }

    fn columns(&self, fold: Fold, columns: Range<usize>) -> Self {
        let mut words = Vec::with_capacity(fold.depth * columns.len() * fold.stride);
        (0..fold.depth).for_each(|row| words.extend(self.row(fold, row, columns.clone())));
        Self { width: columns.len(), words }
    }

    pub fn first_columns(&self, fold: Fold, count: usize) -> Self {
        self.columns(fold, 0..count)
    }

    pub fn last_columns(&self, fold: Fold, count: usize) -> Self {
        self.columns(fold, self.width - count..self.width)
    }
}

/// Where the words of one row, layer and lane lie in `slab`, for 64 columns from `x`.
fn word_indices(
    fold: Fold,
    slab_width: usize,
    x: usize,
    (row, layer, lane): (usize, usize, usize),
) -> impl Iterator<Item = usize> {
    let columns = x..slab_width.min(x + LEAF_SIDE);
    columns.map(move |x| (row * slab_width + x) * fold.stride + layer * fold.lanes + lane)
}

/// Folds one column of leaves into `slab` at column `x`.
pub fn fold_leaves<const LAYERS: usize>(
    fold: Fold,
    leaves: &[PlacedLeaf<'_>],
    slab: &mut Slab,
    x: usize,
) {
    let mut layers = [(); LAYERS].map(|()| vec![BLANK; fold.depth * fold.lanes]);
    for (index, layer) in layers.iter_mut().enumerate() {
        leaves.iter().for_each(|at| layer[at.y as usize / LEAF_SIDE] = *at.leaf.layer(index));
    }
    for place @ (row, layer, lane) in fold.places() {
        let rows = layers[layer].as_flattened();
        let mut block: Bitmap = std::array::from_fn(|bit| rows[fold.field_row(row, lane, bit)]);
        transpose(&mut block);
        word_indices(fold, slab.width, x, place)
            .zip(block)
            .for_each(|(i, word)| slab.words[i] = word);
    }
}

/// The column of leaves at column `x` of `slab`, from the top.
pub fn unfold_leaves<const LAYERS: usize>(fold: Fold, slab: &Slab, x: usize) -> Vec<Node> {
    let mut layers = [(); LAYERS].map(|()| vec![BLANK; fold.depth * fold.lanes]);
    for place @ (row, layer, lane) in fold.places() {
        let mut block = BLANK;
        word_indices(fold, slab.width, x, place)
            .zip(&mut block)
            .for_each(|(i, to)| *to = slab.words[i]);
        transpose(&mut block);
        let rows = layers[layer].as_flattened_mut();
        (0..).zip(block).for_each(|(bit, word)| rows[fold.field_row(row, lane, bit)] = word);
    }
    layers.iter_mut().for_each(|layer| layer.as_flattened_mut()[fold.height..].fill(0));
    let leaf = |y: usize| Node::leaf(&layers.each_ref().map(|layer| layer[y]));
    (0..fold.height.div_ceil(LEAF_SIDE)).map(leaf).collect()
}
