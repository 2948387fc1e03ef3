//! Looking at a pattern through a window, at a cost that depends on the window alone.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf};
use super::{Node, Pattern, half_side};
use crate::base::bits::low_bits;
use crate::model::cell::{Cell, Colour};
use crate::model::geometry::Point;

/// A grid of dots. A dot is dead if all its cells are, else of their commoner colour (black on a tie).
pub struct Samples {
    pub width: usize,
    pub height: usize,
    dots: Vec<Cell>,
}

impl Samples {
    /// Dots beyond the grid are dead.
    pub fn get(&self, x: usize, y: usize) -> Cell {
        if x < self.width && y < self.height { self.dots[y * self.width + x] } else { None }
    }
}

impl Pattern {
    /// Samples dots of 2^`zoom` cells a side. `corner` counts dots from the origin, not cells.
    pub fn sample(&self, corner: &Point, width: usize, height: usize, zoom: u32) -> Samples {
        let samples = Samples { width, height, dots: vec![None; width * height] };
        let mut sampler = Sampler { samples, zoom };
        let level = self.level.max(zoom + 1);
        let half = half_side(level - zoom);
        sampler.visit(&self.root_at(level), level, -&half - &corner.x, -half - &corner.y);
        sampler.samples
    }
}

struct Sampler {
    samples: Samples,
    zoom: u32,
}

impl Sampler {
    /// Draws `node`, whose top-left is dot (x, y) of the window.
    fn visit(&mut self, node: &Node, level: u32, x: BigInt, y: BigInt) {
        let side = BigInt::from(1) << (level - self.zoom);
        let misses = |start: &BigInt, length: usize| *start >= length.into() || -start >= side;
        if node.is_empty() || misses(&x, self.samples.width) || misses(&y, self.samples.height) {
            return;
        }
        let near = |n: &BigInt| n.to_isize().unwrap_or(0);
        match node {
            _ if level == self.zoom => {
                self.put(near(&x), near(&y), || {
                    Some(majority(node.white() * 2u8 > node.population()))
                });
            }
            Node::Leaf(leaf) => self.visit_leaf(leaf, near(&x), near(&y)),
            _ => {
                let half = side >> 1;
                for (q, child) in node.children().iter().enumerate() {
                    self.visit(child, level - 1, &x + &half * (q % 2), &y + &half * (q / 2));
                }
            }
        }
    }

    fn visit_leaf(&mut self, leaf: &Leaf, x: isize, y: isize) {
        debug_assert!(self.zoom < LEAF_LEVEL);
        let side = 1 << self.zoom;
        let bands = leaf.live.chunks(side).zip(leaf.white().chunks(side));
        for (y, (live, white)) in (y..).zip(bands) {
            let used = live.iter().fold(0, |used, row| used | row);
            for (x, column) in (x..).zip((0..LEAF_SIDE).step_by(side)) {
                let mask = low_bits(side) << column;
                let count =
                    |rows: &[u64]| rows.iter().map(|r| (r & mask).count_ones()).sum::<u32>();
                if used & mask != 0 {
                    let is_white = || leaf.white_population > 0 && 2 * count(white) > count(live);
                    self.put(x, y, || Some(majority(is_white())));
                }
            }
        }
    }

    fn put(&mut self, x: isize, y: isize, dot: impl FnOnce() -> Cell) {
        let Samples { width, height, dots } = &mut self.samples;
        if (0..*width as isize).contains(&x) && (0..*height as isize).contains(&y) {
            dots[y as usize * *width + x as usize] = dot();
        }
    }
}

fn majority(mostly_white: bool) -> Colour {
    if mostly_white { Colour::White } else { Colour::Black }
}
