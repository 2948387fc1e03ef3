//! Samples a viewport of a pattern for drawing, at a cost that depends only on the viewport.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf, WHITE, count};
use super::{Node, Pattern, half_side};
use crate::base::bits::{Bitmap, low_bits, set_bits};
use crate::model::cell::State;
use crate::model::geometry::Point;

/// A grid of dots, each for a square of cells. A dot has the commonest live state in its square
/// (the lowest on a tie), or is dead if the square is empty.
pub struct Samples {
    pub width: usize,
    pub height: usize,
    dots: Vec<State>,
}

impl Samples {
    /// Dots beyond the grid are dead.
    pub fn get(&self, x: usize, y: usize) -> State {
        if x < self.width && y < self.height { self.dots[y * self.width + x] } else { State::DEAD }
    }
}

impl Pattern {
    /// Samples dots of 2^`zoom` cells a side. `corner` counts dots from the origin, not cells.
    pub fn sample(&self, corner: &Point, width: usize, height: usize, zoom: u32) -> Samples {
        let samples = Samples { width, height, dots: vec![State::DEAD; width * height] };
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
            _ if level == self.zoom => self.put(near(&x), near(&y), || commonest(node)),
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
        for (y, top) in (y..).zip((0..LEAF_SIDE).step_by(side)) {
            let used = leaf.live[top..top + side].iter().fold(0, |used, row| used | row);
            for (x, left) in (x..).zip((0..LEAF_SIDE).step_by(side)) {
                if used >> left & low_bits(side) != 0 {
                    self.put(x, y, || commonest_in(leaf, left, top, side));
                }
            }
        }
    }

    fn put(&mut self, x: isize, y: isize, dot: impl FnOnce() -> State) {
        let Samples { width, height, dots } = &mut self.samples;
        if (0..*width as isize).contains(&x) && (0..*height as isize).contains(&y) {
            dots[y as usize * *width + x as usize] = dot();
        }
    }
}

fn majority(mostly_white: bool) -> State {
    if mostly_white { State::WHITE } else { State::BLACK }
}

/// Branches count only black and white, so with more states this follows the most populous child.
fn commonest(node: &Node) -> State {
    match node {
        Node::Leaf(leaf) if leaf.highest > State::WHITE => {
            let mut best = (0, State::DEAD);
            leaf.each_state(|state, cells| {
                best = std::cmp::max_by_key((count(cells), state), best, |(count, _)| *count);
            });
            best.1
        }
        Node::Branch(branch) if node.highest() > State::WHITE => {
            let fullest = branch.children.iter().max_by_key(|child| child.population());
            fullest.map_or(State::DEAD, commonest)
        }
        _ => majority(node.white() * 2u8 > node.population()),
    }
}

/// The commonest live state in a square of the leaf. The square must have a live cell.
fn commonest_in(leaf: &Leaf, left: usize, top: usize, side: usize) -> State {
    let columns = low_bits(side) << left;
    let count = |layer: &Bitmap| -> u32 {
        layer[top..top + side].iter().map(|row| (row & columns).count_ones()).sum()
    };
    match leaf.highest {
        State::BLACK => State::BLACK,
        _ if side == 1 => leaf.state(left, top),
        State::WHITE => majority(2 * count(leaf.layer(WHITE)) > count(&leaf.live)),
        _ => {
            let cells = (top..top + side)
                .flat_map(|y| set_bits(leaf.live[y] & columns).map(move |x| leaf.state(x, y)));
            let mut states = Vec::from_iter(cells);
            states.sort_unstable();
            let runs = states.chunk_by(State::eq).rev();
            runs.max_by_key(|run| run.len()).map_or(State::DEAD, |run| run[0])
        }
    }
}
