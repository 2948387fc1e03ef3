//! The parts of an area that each lie in one block of cells, such as a tile or a leaf.

use std::ops::Range;

use crate::base::bits::low_bits;
use crate::model::geometry::{Orientation, Spot};

/// A rectangle of the unfolded plane whose cells are all in one block of the space.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    /// Its top-left on the plane.
    pub corner: Spot,
    pub width: usize,
    pub height: usize,
    /// The cell coordinates of the block, divided by its side.
    pub block: Spot,
    /// The column and row of the block that `corner` stands for.
    pub start: Spot,
    /// Maps a direction on the plane to a direction in the block.
    pub turn: Orientation,
}

impl Patch {
    /// The largest patch that starts at `corner`, which stands for `cell`, and ends by `last`.
    #[inline]
    pub(super) fn largest<const SIDE: usize>(
        corner: Spot,
        last: Spot,
        cell: Spot,
        turn: Orientation,
        sides: [Option<i64>; 2],
    ) -> Self {
        let side = SIDE as i64;
        let start = (cell.0.rem_euclid(side), cell.1.rem_euclid(side));
        let room = |is_backwards: bool, start: i64, cell: i64, end: Option<i64>| match is_backwards
        {
            true => start + 1,
            false => (side - start).min(end.map_or(side, |end| end - cell)),
        };
        let columns = room(turn.flip_x, start.0, cell.0, sides[0]);
        let rows = room(turn.flip_y, start.1, cell.1, sides[1]);
        let (width, height) = if turn.swap_axes { (rows, columns) } else { (columns, rows) };
        Self {
            corner,
            width: width.min(last.0 - corner.0 + 1) as usize,
            height: height.min(last.1 - corner.1 + 1) as usize,
            block: (cell.0.div_euclid(side), cell.1.div_euclid(side)),
            start,
            turn,
        }
    }

    /// The columns and the rows of the block that it covers.
    #[inline]
    pub fn in_block(&self) -> [Range<usize>; 2] {
        let (dx, dy) = self.turn.turn((self.width as i64 - 1, self.height as i64 - 1));
        let span = |start: i64, way: i64| {
            start.min(start + way) as usize..start.max(start + way) as usize + 1
        };
        [span(self.start.0, dx), span(self.start.1, dy)]
    }

    /// Where a cell of the block is on the plane.
    #[inline]
    pub fn on_plane(&self, column: usize, row: usize) -> Spot {
        let way = (column as i64 - self.start.0, row as i64 - self.start.1);
        let (dx, dy) = self.turn.inverse().turn(way);
        (self.corner.0 + dx, self.corner.1 + dy)
    }
}

/// The part of a run of columns or rows that lies in one block.
#[derive(Clone, Copy)]
pub struct Piece {
    pub block: i64,
    /// Where it starts in the block.
    pub start: usize,
    /// Where it starts in the run.
    pub offset: usize,
    pub length: usize,
}

impl Piece {
    /// Extracts this piece's bits from the word `run`, and shifts them to their place in the block.
    #[inline]
    pub fn cut_from_run(self, run: u64) -> u64 {
        (run >> self.offset & low_bits(self.length)) << self.start
    }
}

/// Cuts a `run` of columns or rows wherever a block of `SIDE` ends.
#[inline]
pub fn pieces<const SIDE: usize>(run: Range<i64>) -> impl Iterator<Item = Piece> {
    let mut next = run.start;
    std::iter::from_fn(move || {
        let start = next.rem_euclid(SIDE as i64);
        let length = (run.end - next).min(SIDE as i64 - start);
        let piece = Piece {
            block: next.div_euclid(SIDE as i64),
            start: start as usize,
            offset: (next - run.start) as usize,
            length: length as usize,
        };
        next += length;
        (length > 0).then_some(piece)
    })
}
