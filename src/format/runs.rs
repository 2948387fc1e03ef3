//! The body of an RLE or MCell file: counts, cell letters and `$`.

use super::error::{Limit, Problem};
use super::golly::{Setting, States};
use crate::cell::{Cell, Colour};
use crate::control::{Control, Halt};
use crate::limits;
use crate::pattern::{Builder, Pattern};

/// The bytes that the quick path takes at once. They are at most 37 cells.
const GROUP: usize = 8;
/// Shorter runs than this are gathered with their neighbours.
const SHORT: i64 = 56;
const BUFFER_BYTES: usize = 1024;

/// What a byte means after a count of one digit, or after none: the cells that it adds.
#[derive(Clone, Copy)]
struct Item {
    length: u16,
    /// The live and the white cells.
    cells: [u16; 2],
    /// Whether it is beyond the quick path.
    uncommon: u16,
}

/// By the count before a byte, or 0 for none, and the byte.
type Items = [[Item; 256]; 16];

fn items(two_colours: bool) -> Box<Items> {
    let mut items = Box::new([[Item { length: 0, cells: [0; 2], uncommon: 1 }; 256]; 16]);
    for count in 0..10 {
        let (length, row) = (count.max(1), &mut items[usize::from(count)]);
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
    let (mut counts, mut digit) = ([0; 256], 1);
    while digit < 10 {
        counts[b'0' as usize + digit] = digit as u8;
        digit += 1;
    }
    counts
};

/// Cells gathered along a row, as a live and a white stream of bits.
struct Gathered {
    planes: [[u8; BUFFER_BYTES + 16]; 2],
    /// The whole bytes written.
    bytes: usize,
    /// The cells after those, and how many: fewer than 8 between calls.
    pending: [u64; 2],
    bits: u32,
}

impl Gathered {
    #[inline(always)]
    fn push<const P: usize>(&mut self, cells: [u64; P], length: u32) {
        let bits = self.bits + length;
        for (plane, cells) in cells.into_iter().enumerate() {
            let word = self.pending[plane] | cells << self.bits;
            self.planes[plane][self.bytes..][..8].copy_from_slice(&word.to_le_bytes());
            self.pending[plane] = word >> (bits & !7);
        }
        (self.bytes, self.bits) = (self.bytes + bits as usize / 8, bits % 8);
    }

    /// Reads short runs of the usual letters, and returns how many bytes that was and the count
    /// that they end in. A soup is unpredictable, so this does not branch on what a byte is.
    fn push_common<const P: usize>(&mut self, bytes: &[u8], items: &Items) -> (usize, u8) {
        let (mut read, mut last_count) = (0, 0);
        for group in bytes.as_chunks::<GROUP>().0 {
            let (mut cells, mut length, mut uncommon, mut count) = ([0; P], 0, 0, last_count);
            for &byte in group {
                let item = &items[usize::from(count & 15)][usize::from(byte)];
                for (cells, run) in cells.iter_mut().zip(item.cells) {
                    *cells |= u64::from(run).wrapping_shl(length);
                }
                (length, uncommon) = (length + u32::from(item.length), uncommon | item.uncommon);
                count = COUNTS[usize::from(byte)];
            }
            if uncommon != 0 || self.bytes >= BUFFER_BYTES {
                break;
            }
            self.push(cells, length);
            (read, last_count) = (read + GROUP, count);
        }
        (read, last_count)
    }
}

/// Why [`Runs::feed`] stopped before the end of its bytes.
pub enum Stop {
    /// At a `!`.
    End,
    /// At a `#` that starts a line.
    Comment,
    Problem(Problem),
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        Self::Problem(halt.into())
    }
}

/// What separates a count from the next byte.
#[derive(Clone, Copy, PartialEq)]
enum Gap {
    None,
    Blank,
    LineEnd,
}

pub struct Runs<'a> {
    builder: Builder<'a>,
    pub setting: Setting,
    two_colours: bool,
    items: Box<Items>,
    gathered: Gathered,
    /// Where the gathered cells start.
    x: i64,
    y: i64,
    count: Option<i64>,
    gap: Gap,
    /// A letter from `p` to `y`, which is a live cell unless a capital follows.
    prefix: Option<u8>,
}

impl<'a> Runs<'a> {
    pub fn new(setting: Setting, control: &'a Control) -> Self {
        let two_colours = setting.states == States::TwoColours;
        Self {
            builder: Builder::new(control),
            setting,
            two_colours,
            items: items(two_colours),
            gathered: Gathered { planes: [[0; _]; 2], bytes: 0, pending: [0; 2], bits: 0 },
            x: 0,
            y: 0,
            count: None,
            gap: Gap::LineEnd,
            prefix: None,
        }
    }

    /// Reads `bytes`. If it stops early, it says at which one and why.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), (usize, Stop)> {
        let (mut at, mut retry) = (0, 0);
        while at < bytes.len() {
            if at >= retry && self.count.is_none() && self.prefix.is_none() {
                let push = if self.two_colours {
                    Gathered::push_common::<2>
                } else {
                    Gathered::push_common::<1>
                };
                let (read, count) = push(&mut self.gathered, &bytes[at..], &self.items);
                at += read;
                if read > 0 {
                    self.count = (count > 0).then_some(count.into());
                    self.gap = if bytes[at - 1] == b'\n' { Gap::LineEnd } else { Gap::None };
                }
                retry = at + GROUP;
            }
            if let Some(&byte) = bytes.get(at) {
                self.feed_any(byte).map_err(|stop| (at, stop))?;
                at += 1;
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Halt> {
        self.gathered.push([0; 2], 0);
        let Gathered { planes, bytes, pending, bits } = &mut self.gathered;
        for offset in (0..=*bytes).step_by(8) {
            let words = planes.each_mut().map(|plane| {
                let word = plane[offset..].first_chunk_mut().map(std::mem::take);
                u64::from_le_bytes(word.unwrap_or_default())
            });
            self.builder.add_planes(self.x + 8 * offset as i64, self.y, words)?;
        }
        self.x += 8 * *bytes as i64 + i64::from(*bits);
        (*bytes, *pending, *bits) = (0, [0; 2], 0);
        Ok(())
    }

    fn feed_any(&mut self, byte: u8) -> Result<(), Stop> {
        let refuse =
            |expected| Err(Stop::Problem(Problem::Character { found: byte.into(), expected }));
        if let Some(prefix) = self.prefix.take() {
            if let b'A'..=b'X' = byte {
                return self.state(24 * u32::from(prefix - b'o') + u32::from(byte - b'@'));
            }
            self.lone_prefix(prefix)?;
        }
        // 0xc2 0xa0 is the no-break space that web pages indent with, and 0x1a ends a DOS file.
        if byte.is_ascii_whitespace() || [0xc2, 0xa0, 0x1a].contains(&byte) {
            self.gap =
                if byte == b'\n' || self.gap == Gap::LineEnd { Gap::LineEnd } else { Gap::Blank };
            return Ok(());
        }
        let gap = std::mem::replace(&mut self.gap, Gap::None);
        match byte {
            b'!' => Err(Stop::End),
            b'#' if gap == Gap::LineEnd => {
                self.gap = gap;
                Err(Stop::Comment)
            }
            _ if gap == Gap::Blank && self.count.is_some() => {
                Err(Stop::Problem(Problem::Expected("no space between a count and its letter")))
            }
            b'0'..=b'9' => {
                let count = i128::from(self.count.unwrap_or(0)) * 10 + i128::from(byte - b'0');
                self.count = Some(within_reach(count)?);
                Ok(())
            }
            b'$' => {
                self.flush()?;
                let rows = self.take_count()?;
                (self.x, self.y) = (0, within_reach((self.y + rows).into())?);
                Ok(())
            }
            b'b' | b'.' => self.state(0),
            b'o' | b'z' => self.state(1),
            b'A'..=b'X' => self.state((byte - b'@').into()),
            b'p'..=b'y' => {
                self.prefix = Some(byte);
                Ok(())
            }
            _ => refuse("`b`, `o`, `$`, `!` or a count"),
        }
    }

    fn lone_prefix(&mut self, found: u8) -> Result<(), Stop> {
        if found < b'x' {
            let expected = "`b`, `o`, `$`, `!` or a count";
            return Err(Stop::Problem(Problem::Character { found: found.into(), expected }));
        }
        self.state(1)
    }

    fn take_count(&mut self) -> Result<i64, Stop> {
        match self.count.take() {
            Some(0) => Err(Stop::Problem(Problem::Expected("a count from 1 up"))),
            count => Ok(count.unwrap_or(1)),
        }
    }

    fn state(&mut self, state: u32) -> Result<(), Stop> {
        let cell: Cell = self.setting.cell(state).map_err(Stop::Problem)?;
        let length = self.take_count()?;
        if length >= SHORT || self.gathered.bytes >= BUFFER_BYTES {
            self.flush()?;
        }
        if length < SHORT {
            let cells = [cell.is_some(), cell == Some(Colour::White)]
                .map(|set| (u64::from(set) << length) - u64::from(set));
            self.gathered.push(cells, length as u32);
            return Ok(());
        }
        if let Some(colour) = cell {
            if length > limits::LIVE_RUN {
                return Err(Stop::Problem(Problem::Limit(Limit::LiveRun)));
            }
            self.builder.add_run(self.x, self.y, length, colour)?;
        }
        self.x = within_reach((self.x + length).into())?;
        Ok(())
    }

    pub fn finish(mut self) -> Result<(Pattern, Setting), Problem> {
        if let Err(Stop::Problem(problem)) = self.feed_any(b'\n') {
            return Err(problem);
        }
        self.flush()?;
        Ok((self.builder.finish()?, self.setting))
    }
}

fn within_reach(distance: i128) -> Result<i64, Stop> {
    let near = distance <= limits::FILE_REACH.into();
    if near { Ok(distance as i64) } else { Err(Stop::Problem(Problem::Limit(Limit::Reach))) }
}
