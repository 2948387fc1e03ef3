//! Twisted fields on the dense engine.
//!
//! The field is stepped as the middle of a larger field with a dead border. Before each pass, the
//! frame around it is filled with copies of the cells across the seams. The frame is as many cells
//! deep as the pass has generations, so errors from the dead border never reach the field.
//!
//! A spoke is a line of cells at right angles to an edge, running into the field or out into the
//! frame. However the edges join, each spoke of the frame is a copy of a spoke of the field. So
//! each spoke of the field is read into a word, edge cell in the lowest bit, and copied whole.

use super::slab::{Fold, Slab};
use crate::base::control::Control;
use crate::model::geometry::{Size, Spot};
use crate::model::topology::{Field, Space};

type Spoke = u16;
/// The direction into the field from the top, bottom, left and right edges.
const INWARDS: [Spot; 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];

pub struct Seams {
    /// The depth of the frame, in cells.
    pub depth: usize,
    pub size: Size,
    /// For each edge and place along it, the edge and place that its spoke comes from.
    sources: [Vec<(usize, usize)>; 4],
    /// Each cell in the frame's corners, paired with the field cell that it copies.
    corners: Vec<[Spot; 2]>,
}

/// The part of an edge that lies in one slab.
struct Stretch {
    edge: usize,
    places: std::ops::Range<usize>,
    /// The edge cell at the first of `places`, in the slab's coordinates.
    first: Spot,
}

impl Seams {
    pub fn new(field: Field, most: usize) -> Self {
        let size = field.size;
        let depth = most.min(size.width.min(size.height) as usize);
        let topology = Space::Field(field).topology();
        let sources = [0, 1, 2, 3].map(|edge| {
            let (dx, dy) = INWARDS[edge];
            let source = |place| {
                let (x, y) = at_edge(size, edge, place);
                let ((x, y), turn) = topology.unfold((x - dx, y - dy)).unwrap_or_default();
                let other =
                    INWARDS.iter().position(|&way| way == turn.turn((-dx, -dy))).unwrap_or(0);
                (other, if other < 2 { x } else { y } as usize)
            };
            (0..length(size, edge)).map(source).collect()
        });
        let beyond = |side: u32| {
            (-(depth as i64)..0).chain((0..depth as i64).map(move |n| n + i64::from(side)))
        };
        let corners = beyond(size.width).flat_map(|x| beyond(size.height).map(move |y| (x, y)));
        let framed = |(x, y): Spot| (x + depth as i64, y + depth as i64);
        let corners =
            corners.filter_map(|at| Some([at, topology.locate(at)?].map(framed))).collect();
        Self { depth, size, sources, corners }
    }

    pub fn framed_size(&self) -> Size {
        let frame = 2 * self.depth as u32;
        Size { width: self.size.width + frame, height: self.size.height + frame }
    }

    /// The slabs must be wide enough that no left or right spoke straddles two of them.
    pub fn fill_frame(&self, fold: Fold, slabs: &mut [Slab], parallel: bool, control: &Control) {
        let slab_width = slabs[0].width;
        let layers = fold.stride / fold.lanes;
        let read = |(index, slab): (usize, &Slab)| {
            let stretches = self.stretches(index * slab_width, slab.width);
            let read = |at: &Stretch| {
                Vec::from_iter((0..layers).map(|layer| self.read(fold, slab, at, layer)))
            };
            Vec::from_iter(stretches.map(|stretch| (stretch.edge, read(&stretch))))
        };
        let mut spokes = vec![[const { Vec::new() }; 4]; layers];
        for (edge, by_layer) in
            control.map(parallel, slabs.iter().enumerate().collect(), read).into_iter().flatten()
        {
            spokes.iter_mut().zip(by_layer).for_each(|(edges, part)| edges[edge].extend(part));
        }
        control.map(parallel, slabs.iter_mut().enumerate().collect(), |(index, slab)| {
            for stretch in self.stretches(index * slab_width, slab.width) {
                for (layer, spokes) in spokes.iter().enumerate() {
                    let sources = &self.sources[stretch.edge][stretch.places.clone()];
                    let incoming =
                        Vec::from_iter(sources.iter().map(|&(edge, place)| spokes[edge][place]));
                    self.write(fold, slab, &stretch, layer, &incoming);
                }
            }
        });
        self.fill_corners(fold, slabs);
    }

    fn fill_corners(&self, fold: Fold, slabs: &mut [Slab]) {
        let slab_width = slabs[0].width;
        let last = slabs.len() - 1;
        for corner in &self.corners {
            let [(to, to_word, to_bit), (from, from_word, from_bit)] = corner.map(|(x, y)| {
                let index = (x as usize / slab_width).min(last);
                let (word, bit) =
                    fold.place(slabs[index].width, x as usize - index * slab_width, y as usize);
                (index, word, bit)
            });
            for layer in (0..fold.stride).step_by(fold.lanes) {
                let cell = slabs[from].words[from_word + layer] >> from_bit & 1;
                let word = &mut slabs[to].words[to_word + layer];
                *word = *word & !(1 << to_bit) | cell << to_bit;
            }
        }
    }

    /// The part of each edge that lies in the slab starting at column `left` of the framed field.
    fn stretches(&self, left: usize, width: usize) -> impl Iterator<Item = Stretch> {
        let columns =
            left.saturating_sub(self.depth)..(left + width - self.depth).min(length(self.size, 0));
        (0..4).filter_map(move |edge| {
            let places = if edge < 2 { columns.clone() } else { 0..length(self.size, edge) };
            let (x, y) = at_edge(self.size, edge, places.start);
            let first = (x + self.depth as i64 - left as i64, y + self.depth as i64);
            columns.contains(&(x as usize)).then_some(Stretch { edge, places, first })
        })
    }

    fn read(&self, fold: Fold, slab: &Slab, stretch: &Stretch, layer: usize) -> Vec<Spoke> {
        let mut spokes = vec![0; stretch.places.len()];
        self.each_run(fold, slab.width, stretch, 0, |start, bit, run| {
            let words = slab.words[start + layer * fold.lanes..].iter().step_by(fold.stride);
            let cells = words.map(|word| (word >> bit & 1) as Spoke);
            match run {
                Run::Along { step } => {
                    spokes.iter_mut().zip(cells).for_each(|(spoke, cell)| *spoke |= cell << step)
                }
                Run::Across { place } => {
                    let row = cells
                        .take(self.depth)
                        .enumerate()
                        .fold(0, |row, (n, cell)| row | cell << n);
                    spokes[place] = if stretch.edge == 2 { row } else { self.reversed(row) };
                }
            }
        });
        spokes
    }

    fn write(
        &self,
        fold: Fold,
        slab: &mut Slab,
        stretch: &Stretch,
        layer: usize,
        spokes: &[Spoke],
    ) {
        self.each_run(fold, slab.width, stretch, -(self.depth as i64), |start, bit, run| {
            let words = slab.words[start + layer * fold.lanes..].iter_mut().step_by(fold.stride);
            let set = |word: &mut u64, cell: Spoke| {
                *word = *word & !(1 << bit) | u64::from(cell & 1) << bit
            };
            match run {
                Run::Along { step } => {
                    let step = self.depth - 1 - step;
                    words.zip(spokes).for_each(|(word, spoke)| set(word, spoke >> step));
                }
                Run::Across { place } => {
                    let row = if stretch.edge == 2 {
                        self.reversed(spokes[place])
                    } else {
                        spokes[place]
                    };
                    words.take(self.depth).enumerate().for_each(|(n, word)| set(word, row >> n));
                }
            }
        });
    }

    /// Calls `visit` with the first word and the bit of each row that a stretch's spokes touch. The
    /// spokes start `from` cells inside the edge and run inwards.
    #[inline]
    fn each_run(
        &self,
        fold: Fold,
        width: usize,
        stretch: &Stretch,
        from: i64,
        mut visit: impl FnMut(usize, usize, Run),
    ) {
        let (dx, dy) = INWARDS[stretch.edge];
        let (x, y) = (stretch.first.0 + from * dx, stretch.first.1 + from * dy);
        let leftmost = x.min(x + (self.depth as i64 - 1) * dx) as usize;
        let rows = if dx == 0 { self.depth } else { stretch.places.len() };
        for n in 0..rows {
            let (row, run) = match dx {
                0 => (y + n as i64 * dy, Run::Along { step: n }),
                _ => (y + n as i64, Run::Across { place: n }),
            };
            let (start, bit) = fold.place(width, leftmost, row as usize);
            visit(start, bit, run);
        }
    }

    fn reversed(&self, spoke: Spoke) -> Spoke {
        spoke.reverse_bits() >> (Spoke::BITS as usize - self.depth)
    }
}

/// How a row meets the spokes of a stretch.
enum Run {
    /// The row holds one cell of every spoke, `step` cells from the spoke's start.
    Along { step: usize },
    /// The row is itself the spoke at `place`.
    Across { place: usize },
}

fn length(size: Size, edge: usize) -> usize {
    (if edge < 2 { size.width } else { size.height }) as usize
}

/// The cell of the field at a place on an edge.
fn at_edge(size: Size, edge: usize, place: usize) -> Spot {
    let place = place as i64;
    [
        (place, 0),
        (place, i64::from(size.height) - 1),
        (0, place),
        (i64::from(size.width) - 1, place),
    ][edge]
}
