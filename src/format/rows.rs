//! What the readers and writers of row-by-row formats share.

use crate::base::bits::set_bits;
use crate::base::control::Halt;
use crate::format::error::WriteError;
use crate::format::io::sink::Sink;
use crate::model::cell::{Cell, Colour};
use crate::model::pattern::leaf::{LEAF_SIDE, Leaf, WHITE};
use crate::model::pattern::{Builder, Pattern, PlacedLeaf};

/// A line of a picture, 64 cells to a word.
#[derive(Clone)]
pub struct Row {
    pub line: u64,
    /// `width` counts all the cells; `drawn` counts up to the last that is not a space.
    pub width: usize,
    pub drawn: usize,
    /// The black and the white cells; only as long as the last live cell needs.
    words: Vec<[u64; 2]>,
}

impl Row {
    pub fn new(line: u64) -> Self {
        Self { line, width: 0, drawn: 0, words: Vec::new() }
    }

    /// A row in the symbols of the text format, read 64 cells at a time.
    pub fn of_text(line: u64, text: &str) -> Self {
        let word = |cells: &[u8]| {
            let bits = |symbol: fn(u8) -> bool| {
                cells.iter().rev().fold(0, |bits, &byte| bits << 1 | u64::from(symbol(byte)))
            };
            let mut word = [0; 2];
            word[Colour::Black as usize] = bits(|byte| byte == b'*');
            word[Colour::White as usize] = bits(|byte| byte.eq_ignore_ascii_case(&b'o'));
            word
        };
        let mut words = Vec::from_iter(text.as_bytes().chunks(64).map(word));
        while words.pop_if(|word| *word == [0; 2]).is_some() {}
        words.shrink_to_fit();
        Self { line, width: text.len(), drawn: text.trim_end().len(), words }
    }

    /// Adds the `cell` that a `symbol` stands for.
    #[inline]
    pub fn push(&mut self, symbol: char, cell: Cell) {
        let x = self.width;
        self.width += 1;
        if symbol != ' ' {
            self.drawn = self.width;
        }
        if let Some(colour) = cell {
            if self.words.len() <= x / 64 {
                self.words.resize(x / 64 + 1, [0; 2]);
            }
            self.words[x / 64][colour as usize] |= 1 << (x % 64);
        }
    }

    pub fn is_dead(&self) -> bool {
        self.words.is_empty()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.words[..])
    }

    pub fn live_words(&self) -> impl Iterator<Item = u64> {
        self.words.iter().map(|[black, white]| black | white)
    }

    /// The column after the last live cell.
    pub fn end(&self) -> usize {
        self.words.last().map_or(0, |[black, white]| {
            64 * self.words.len() - (black | white).leading_zeros() as usize
        })
    }

    /// The first live cell from column `start` on.
    pub fn first_from(&self, start: usize) -> Option<usize> {
        let words = self.words.iter().enumerate().skip(start / 64);
        let mut columns =
            words.flat_map(|(n, [black, white])| set_bits(black | white).map(move |x| 64 * n + x));
        columns.find(|&x| x >= start)
    }

    pub fn add_to(&self, builder: &mut Builder<'_>, x: i64, y: i64) -> Result<(), Halt> {
        for (x, [black, white]) in (x..).step_by(64).zip(&self.words) {
            builder.add_word(x, y, *black, Colour::Black)?;
            builder.add_word(x, y, *white, Colour::White)?;
        }
        Ok(())
    }
}

/// 64 cells of a row, some of them alive.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub x: i64,
    pub y: i64,
    pub live: u64,
    pub white: u64,
    pub leaf: &'a Leaf,
}

pub fn in_reading_order(pattern: &Pattern) -> Vec<PlacedLeaf<'_>> {
    let mut leaves = pattern.leaves();
    leaves.sort_unstable_by_key(|at| (at.y, at.x));
    leaves
}

/// Visits the occupied words of leaves that are in reading order, row by row.
pub fn for_each_word<E>(
    leaves: &[PlacedLeaf<'_>],
    mut visit: impl FnMut(Word<'_>) -> Result<(), E>,
) -> Result<(), E> {
    for band in leaves.chunk_by(|a, b| a.y == b.y) {
        for row in 0..LEAF_SIDE {
            for at in band.iter().filter(|at| at.leaf.live[row] != 0) {
                let live = at.leaf.live[row];
                let white = at.leaf.layer(WHITE)[row];
                visit(Word { x: at.x, y: at.y + row as i64, live, white, leaf: at.leaf })?;
            }
        }
    }
    Ok(())
}

/// Draws `height` rows from the origin. Each starts as `blank` and grows to its last live cell.
pub fn draw(
    pattern: &Pattern,
    height: i64,
    blank: &[u8],
    [black_glyph, white_glyph]: [u8; 2],
    sink: &mut Sink<'_>,
) -> Result<(), WriteError> {
    let mut row = blank.to_vec();
    let mut y = 0;
    let mut end_rows = |row: &mut Vec<u8>, until: i64| -> Result<(), WriteError> {
        while y < until {
            row.push(b'\n');
            sink.bytes(row)?;
            blank.clone_into(row);
            y += 1;
        }
        Ok(())
    };
    for_each_word::<WriteError>(&in_reading_order(pattern), |word| {
        end_rows(&mut row, word.y)?;
        let end = word.x as usize + 64 - word.live.leading_zeros() as usize;
        row.resize(row.len().max(end), blank[0]);
        for bit in set_bits(word.live) {
            row[word.x as usize + bit] =
                if word.white >> bit & 1 == 1 { white_glyph } else { black_glyph };
        }
        Ok(())
    })?;
    end_rows(&mut row, height)
}
