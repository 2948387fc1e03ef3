//! The engine for crowded fields: it steps every cell in every generation, with SIMD logic.
//!
//! The field is folded. It is cut into as many horizontal strips as a vector has bits, and the
//! strips are stacked, so a vector holds the same place in every strip. A cell's neighbours are
//! then the same bit of the neighbouring vectors, and nothing is shifted except at a strip's top
//! and bottom.
//!
//! The folded field is cut into slabs of columns that fit the CPU cache. A pass advances each slab,
//! with a margin copied from its neighbours, by up to [`PASS`] generations before moving on.
//!
//! Bit order: with `depth` rows to a strip, cell (x, y) is bit `y / depth` of the vector in row
//! `y % depth`, column `x`. Bit `b` of a vector is bit `b % 64` of lane `b / 64`. Words are stored
//! by row, then column, then layer, then lane.
//!
//! Invariant: rows past the field's height may hold garbage. The first of them is rewritten before
//! each generation, so the garbage never reaches the field.

mod generations;
mod pass;
mod row;
mod seams;
mod slab;

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use hashbrown::HashMap;

use self::generations::InGenerations;
use self::pass::{InColours, Pass};
use self::seams::Seams;
use self::slab::{Fold, Slab, fold_leaves, unfold_leaves};
use super::kernel::job::{Kernel, States};
use super::kernel::simd::AlignedWords;
use super::layers::COLOUR_LAYERS;
use crate::base::control::{Control, Halt};
use crate::model::geometry::{Point, Rect, Size};
use crate::model::pattern::leaf::LEAF_SIDE;
use crate::model::pattern::{Pattern, PlacedLeaf};
use crate::model::topology::{Border, Field};

/// The most generations in a pass, and so the width of a slab's margins.
pub const PASS: usize = 16;
/// The target size of a slab, chosen so that it stays in a core's L2 cache.
const SLAB_BYTES: usize = 256 << 10;
/// In a narrower slab, stepping the margins would be over an eighth of the work.
const NARROWEST_SLAB: usize = 8 * PASS;
/// Wider slabs save little more, and leave too few to share among threads.
const WIDEST_SLAB: usize = 256;
/// A section is a run of slabs. Having several for each thread balances the load.
const SECTIONS_PER_THREAD: usize = 8;
/// Fields with fewer vectors than this finish a pass before a second thread could help.
const PARALLEL_VECTORS: usize = 2048;

/// The columns on either side of a section of slabs; `None` at a dead border.
struct Margins {
    west: Option<Slab>,
    east: Option<Slab>,
}

pub struct Dense<const LAYERS: usize> {
    kernel: Kernel,
    fold: Fold,
    slabs: Vec<Slab>,
    /// None unless the field is twisted.
    seams: Option<Seams>,
    /// A pool of scratch buffers that no thread is using.
    scratch: Mutex<Vec<AlignedWords>>,
    parallel: bool,
}

/// Whether this engine runs the kernel's rule.
pub fn runs(kernel: &Kernel) -> bool {
    matches!(kernel.states, States::Colours | States::Ageing(_))
}

/// The number of vectors in one layer of `field`.
pub fn vectors(field: Field, kernel: &Kernel) -> usize {
    let frame = if matches!(field.border, Border::Twisted(_)) { 2 * PASS } else { 0 };
    let [width, height] = [field.size.width, field.size.height].map(|side| side as usize + frame);
    height.div_ceil(64 * kernel.isa.lanes()) * width
}

impl<const LAYERS: usize> Dense<LAYERS> {
    pub fn import(
        pattern: &Pattern,
        field: Field,
        kernel: Kernel,
        control: &Control,
    ) -> Result<Self, Halt> {
        assert!(runs(&kernel));
        let (wraps, seams) = match field.border {
            Border::Dead => (false, None),
            Border::Wrap => (true, None),
            Border::Twisted(_) => {
                (false, Some(Seams::new(field, if kernel.crosses_seams { PASS } else { 1 })))
            }
        };
        let frame = seams.as_ref().map_or(0, |seams| seams.depth);
        let pattern = pattern.shifted(&Point::new(frame, frame), control)?;
        let Size { width, height } = seams.as_ref().map_or(field.size, Seams::framed_size);
        let [width, height] = [width as usize, height as usize];
        let lanes = kernel.isa.lanes();
        let depth = height.div_ceil(64 * lanes);
        let fold = Fold { height, wraps, depth, lanes, stride: LAYERS * lanes };
        let column_bytes = depth * fold.stride * 8;
        // Twice the field's size, because exporting makes a copy.
        control.afford(2 * (width * column_bytes) as u64)?;

        let mut columns: HashMap<usize, Vec<PlacedLeaf<'_>>> = HashMap::new();
        for leaf in pattern.leaves() {
            columns.entry(leaf.x as usize).or_default().push(leaf);
        }
        // The last slab takes the remainder, so that none is narrower than a margin.
        let slab_width =
            (SLAB_BYTES / column_bytes).clamp(NARROWEST_SLAB, WIDEST_SLAB) / LEAF_SIDE * LEAF_SIDE;
        let count = (width / slab_width).max(1);
        let end = |slab| if slab + 1 == count { width } else { (slab + 1) * slab_width };
        let ranges = (0..count).map(|slab| slab * slab_width..end(slab)).collect();
        let parallel = width * depth >= PARALLEL_VECTORS;
        let slabs = control.map(parallel, ranges, |range: Range<usize>| {
            control.check()?;
            let mut slab =
                Slab { width: range.len(), words: vec![0; range.len() * column_bytes / 8] };
            for x in range.clone().step_by(LEAF_SIDE) {
                if let Some(leaves) = columns.get(&x) {
                    fold_leaves::<LAYERS>(fold, leaves, &mut slab, x - range.start);
                }
            }
            Ok(slab)
        });
        let slabs = slabs.into_iter().collect::<Result<_, _>>()?;
        Ok(Self { kernel, fold, slabs, seams, scratch: Mutex::default(), parallel })
    }

    pub fn is_parallel(&self) -> bool {
        self.parallel
    }

    /// Advances by up to `most` generations and returns how many. It checks for an interrupt only
    /// if `abandon` is set, and an interrupt then leaves the field unusable.
    pub fn pass(&mut self, most: u64, abandon: bool, control: &Control) -> Result<u64, Halt> {
        let mut generations = (most.min(PASS as u64) as usize).min(self.slabs[0].width);
        if let Some(seams) = &self.seams {
            generations = generations.min(seams.depth);
            seams.fill_frame(self.fold, &mut self.slabs, self.parallel, control);
        }
        let sections = if self.parallel { SECTIONS_PER_THREAD * control.threads } else { 1 };
        let length = self.slabs.len().div_ceil(sections);
        let starts = (0..self.slabs.len()).step_by(length);
        let margins: Vec<_> =
            starts.map(|start| self.margins(start, length, generations)).collect();
        let sections = self.slabs.chunks_mut(length).zip(margins).collect();

        let kernel = &self.kernel;
        let fold = self.fold;
        let spare = || self.scratch.lock().unwrap_or_else(PoisonError::into_inner);
        let step_section = |(mut slabs, margins): (&mut [Slab], Margins)| {
            let mut buffer = spare().pop().unwrap_or_default();
            let mut west = margins.west;
            while let Some((slab, rest)) = slabs.split_first_mut() {
                if abandon {
                    control.check()?;
                }
                // The next slab needs these columns as they are before the pass.
                let next_west = (!rest.is_empty()).then(|| slab.last_columns(fold, generations));
                let margins = [west.as_ref(), rest.first().or(margins.east.as_ref())];
                let pass = Pass { fold, slab, margins, generations };
                let scratch = &mut buffer;
                if const { LAYERS <= COLOUR_LAYERS } {
                    kernel.run(InColours::<LAYERS> { pass, scratch });
                } else if let States::Ageing(ageing) = kernel.states {
                    InGenerations { pass, scratch, kernel, ageing }.run_on_kernel();
                }
                west = next_west;
                slabs = rest;
            }
            spare().push(buffer);
            Ok(())
        };
        control
            .map(self.parallel, sections, step_section)
            .into_iter()
            .collect::<Result<(), _>>()?;
        self.kernel.pass(generations % 2 == 1);
        Ok(generations as u64)
    }

    /// Copies the columns on either side of a section, since another thread may change them.
    fn margins(&self, start: usize, length: usize, width: usize) -> Margins {
        let count = self.slabs.len();
        let end = (start + length).min(count);
        let west = &self.slabs[(start + count - 1) % count];
        let east = &self.slabs[end % count];
        Margins {
            west: (self.fold.wraps || start > 0).then(|| west.last_columns(self.fold, width)),
            east: (self.fold.wraps || end < count).then(|| east.first_columns(self.fold, width)),
        }
    }

    /// Converts to a pattern. Unless `kept`, this frees the slabs and leaves the engine unusable.
    pub fn export(&mut self, kept: bool, control: &Control) -> Result<Pattern, Halt> {
        let fold = self.fold;
        let slab_width = self.slabs[0].width;
        let slabs = self.slabs.iter_mut().enumerate().collect();
        let columns = control.map(self.parallel, slabs, |(index, slab): (usize, &mut Slab)| {
            control.check()?;
            let columns = (0..slab.width).step_by(LEAF_SIDE).flat_map(|x| {
                let column = ((index * slab_width + x) / LEAF_SIDE) as i64;
                let leaves = (0..).zip(unfold_leaves::<LAYERS>(fold, slab, x));
                leaves
                    .filter(|(_, leaf)| !leaf.is_empty())
                    .map(move |(y, leaf)| ((column, y), leaf))
            });
            let columns = columns.collect::<Vec<_>>();
            if !kept {
                slab.words = Vec::new();
            }
            Ok(columns)
        });
        let columns = columns.into_iter().collect::<Result<Vec<_>, _>>()?;
        let pattern = Pattern::from_leaves(columns.into_iter().flatten().collect(), control)?;
        let Some(seams) = &self.seams else { return Ok(pattern) };
        let field = Rect { corner: Point::new(seams.depth, seams.depth), ..seams.size.rect() };
        pattern.cropped(&field, control)?.shifted(&(&Point::default() - &field.corner), control)
    }
}
