//! The square that holds the whole pattern, and how it is made large enough for a step.

use super::block::Block;
use super::index::{EMPTY, Id};
use super::records::Children;
use super::store::{Full, Tables};
use crate::model::pattern::inward;
use crate::model::pattern::leaf::LEAF_LEVEL;

/// Two squares that are centred on the origin. The second is empty unless streams are in use.
#[derive(Clone, Copy)]
pub struct Root {
    pub squares: [Id; 2],
    pub level: u32,
}

impl Root {
    /// The same cells, in a square just large enough to hold them 2^`step` generations later.
    pub fn padded<B: Block>(self, step: u32, tables: &mut Tables<'_, B>) -> Result<Self, Full> {
        let Self { mut squares, mut level } = self;
        while level > LEAF_LEVEL + 1
            && level > step + 1
            && let [Some(front), Some(back)] = squares.map(|square| centre_if_all(square, tables))
        {
            squares = [tables.join(front, false)?, tables.join(back, false)?];
            level -= 1;
        }
        // The pattern must lie in the central quarter, so that it cannot outgrow the central half.
        let padded = (level + 2).max(step + 3);
        for square in squares.iter_mut().filter(|square| **square != EMPTY) {
            for _ in level..padded {
                *square = doubled(*square, tables)?;
            }
        }
        Ok(Self { squares, level: padded })
    }
}

/// A square of twice the side, with this one in its centre.
fn doubled<B: Block>(square: Id, tables: &mut Tables<'_, B>) -> Result<Id, Full> {
    let mut children = tables.children(square);
    for (quadrant, child) in children.iter_mut().enumerate() {
        let mut corner = [EMPTY; 4];
        corner[inward(quadrant)] = *child;
        *child = tables.join(corner, false)?;
    }
    tables.join(children, false)
}

/// The children of a square's central half, if all its cells are there.
fn centre_if_all<B: Block>(square: Id, tables: &Tables<'_, B>) -> Option<Children> {
    let mut centre = [EMPTY; 4];
    for (quadrant, child) in tables.children(square).into_iter().enumerate() {
        let mut quarters = tables.children(child);
        centre[quadrant] = std::mem::take(&mut quarters[inward(quadrant)]);
        if quarters != [EMPTY; 4] {
            return None;
        }
    }
    Some(centre)
}
