//! The fast path for reading an RLE: packs short runs into a row of bits, eight bytes at a time.

use crate::base::control::Halt;
use crate::model::pattern::Builder;

/// The number of bytes that the fast path reads at once. They encode at most 37 cells.
pub const GROUP: usize = 8;
const BUFFER_BYTES: usize = 1024;

/// The cells that one input byte adds, given the one-digit count (if any) before it.
#[derive(Clone, Copy)]
pub struct Item {
    length: u16,
    /// The live and the white cells.
    cells: [u16; 2],
    /// Non-zero if the fast path cannot handle this byte.
    uncommon: u16,
}

/// A lookup table, indexed by the preceding count (0 for none) and then by the byte.
pub type Items = [[Item; 256]; 16];

pub fn items(two_colours: bool) -> Box<Items> {
    let mut items = Box::new([[Item { length: 0, cells: [0; 2], uncommon: 1 }; 256]; 16]);
    for count in 0..10 {
        let length = count.max(1);
        let row = &mut items[usize::from(count)];
        let run = (1 << length) - 1;
        let letters = [
            (b'b', [0, 0]),
            (b'.', [0, 0]),
            (b'o', [run, 0]),
            (b'A', [run, 0]),
            (b'B', [run, run]),
        ];
        for (letter, cells) in letters.into_iter().take(if two_colours { 5 } else { 4 }) {
            row[usize::from(letter)] = Item { length, cells, uncommon: 0 };
        }
    }
    b"123456789\n".iter().for_each(|&byte| items[0][usize::from(byte)].uncommon = 0);
    items
}

/// Each digit's value, and 0 for any other byte.
static COUNTS: [u8; 256] = {
    let mut counts = [0; 256];
    let mut digit = 1;
    while digit < 10 {
        counts[b'0' as usize + digit] = digit as u8;
        digit += 1;
    }
    counts
};

/// Buffers the cells of a row as two bit streams, live and white.
pub struct RowBuffer {
    layers: [[u8; BUFFER_BYTES + 16]; 2],
    /// The whole bytes written.
    bytes: usize,
    /// The cells after the last whole byte. `bits` counts them, and is below 8 between calls.
    pending: [u64; 2],
    bits: u32,
}

impl Default for RowBuffer {
    fn default() -> Self {
        Self { layers: [[0; _]; 2], bytes: 0, pending: [0; 2], bits: 0 }
    }
}

impl RowBuffer {
    pub fn is_full(&self) -> bool {
        self.bytes >= BUFFER_BYTES
    }

    pub fn length(&self) -> i64 {
        8 * self.bytes as i64 + i64::from(self.bits)
    }

    /// Moves the cells to `builder`, starting at (x, y), and returns how many there were.
    pub fn drain(&mut self, x: i64, y: i64, builder: &mut Builder<'_>) -> Result<i64, Halt> {
        self.push([0; 2], 0);
        for offset in (0..=self.bytes).step_by(8) {
            let words = self.layers.each_mut().map(|layer| {
                let word = layer[offset..].first_chunk_mut().map(std::mem::take);
                u64::from_le_bytes(word.unwrap_or_default())
            });
            for (layer, word) in words.into_iter().enumerate().filter(|&(_, word)| word != 0) {
                builder.add_to_layer(layer, x + 8 * offset as i64, y, word)?;
            }
        }
        let length = self.length();
        self.bytes = 0;
        self.pending = [0; 2];
        self.bits = 0;
        Ok(length)
    }

    /// Adds up to 56 cells, given as `LAYERS` layers.
    #[inline(always)]
    pub fn push<const LAYERS: usize>(&mut self, cells: [u64; LAYERS], length: u32) {
        let bits = self.bits + length;
        for (layer, cells) in cells.into_iter().enumerate() {
            let word = self.pending[layer] | cells << self.bits;
            self.layers[layer][self.bytes..][..8].copy_from_slice(&word.to_le_bytes());
            self.pending[layer] = word >> (bits & !7);
        }
        self.bytes += bits as usize / 8;
        self.bits = bits % 8;
    }

    /// Reads short runs of the common letters. Returns the number of bytes read, and any count left
    /// pending. A soup defeats branch prediction, so this uses table lookups instead.
    pub fn push_common<const LAYERS: usize>(&mut self, bytes: &[u8], items: &Items) -> (usize, u8) {
        let mut read = 0;
        let mut last_count = 0;
        for group in bytes.as_chunks::<GROUP>().0 {
            let mut cells = [0; LAYERS];
            let mut length = 0;
            let mut uncommon = 0;
            let mut count = last_count;
            for &byte in group {
                let item = &items[usize::from(count & 15)][usize::from(byte)];
                for (cells, run) in cells.iter_mut().zip(item.cells) {
                    *cells |= u64::from(run).wrapping_shl(length);
                }
                length += u32::from(item.length);
                uncommon |= item.uncommon;
                count = COUNTS[usize::from(byte)];
            }
            if uncommon != 0 || self.is_full() {
                break;
            }
            self.push(cells, length);
            read += GROUP;
            last_count = count;
        }
        (read, last_count)
    }
}
