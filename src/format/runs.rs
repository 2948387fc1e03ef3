//! The body of an RLE or MCell file: counts, cell letters and `$`.

use super::error::{Limit, Problem};
use super::golly::Setting;
use crate::cell::{Cell, Colour};
use crate::control::{Control, Halt};
use crate::limits;
use crate::pattern::{Builder, Pattern};

/// Cells are gathered this many at a time, and shorter runs than this take the quick path.
const PIECE: u32 = 32;

const DIGIT: u8 = 1;
const LIVE: u8 = 2;
const WHITE: u8 = 4;
const UNCOMMON: u8 = 8;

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
    classes: [u8; 256],
    /// The cells gathered from (x, y) on: live, white, and how many.
    gathered: (u64, u64, u32),
    x: i64,
    y: i64,
    count: Option<i64>,
    gap: Gap,
    /// A letter from `p` to `y`, which is a live cell unless a capital follows.
    prefix: Option<u8>,
}

impl<'a> Runs<'a> {
    pub fn new(setting: Setting, control: &'a Control) -> Self {
        let mut classes = [UNCOMMON; 256];
        classes[usize::from(b'0')..=usize::from(b'9')].fill(DIGIT);
        for (letter, class) in [(b'b', 0), (b'.', 0), (b'o', LIVE), (b'A', LIVE)] {
            classes[usize::from(letter)] = class;
        }
        if setting.clone().cell(2).is_ok_and(|cell| cell == Some(Colour::White)) {
            classes[usize::from(b'B')] = LIVE | WHITE;
        }
        let (builder, gathered) = (Builder::new(control), (0, 0, 0));
        Self {
            builder,
            setting,
            classes,
            gathered,
            x: 0,
            y: 0,
            count: None,
            gap: Gap::LineEnd,
            prefix: None,
        }
    }

    /// Reads `bytes`. If it stops early, it says at which one and why.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), (usize, Stop)> {
        let mut at = 0;
        while at < bytes.len() {
            let midway = self.count.is_some() || self.prefix.is_some();
            if !midway {
                at += self.feed_common(&bytes[at..]).map_err(|halt| (at, halt.into()))?;
            }
            if let Some(&byte) = bytes.get(at) {
                self.feed_any(byte).map_err(|stop| (at, stop))?;
                at += 1;
            }
        }
        Ok(())
    }

    /// Reads short runs of the usual letters, and returns how many bytes that was. A soup is
    /// unpredictable, so this does not branch on what a byte is.
    fn feed_common(&mut self, bytes: &[u8]) -> Result<usize, Halt> {
        let ((mut live, mut white, mut filled), mut count, mut read) = (self.gathered, 0, 0);
        for &byte in bytes {
            let class = self.classes[usize::from(byte)];
            let if_digit = u32::from(class & DIGIT).wrapping_neg();
            let longer = (count * 10 + u32::from(byte & 15)) & if_digit;
            if (u32::from(class & UNCOMMON) * PIECE) | (longer.wrapping_sub(1) & if_digit) >= PIECE
            {
                break;
            }
            let length = count.max(1) & !if_digit;
            let run = ((1 << length) - 1) << filled;
            live |= run & u64::from(class & LIVE != 0).wrapping_neg();
            white |= run & u64::from(class & WHITE != 0).wrapping_neg();
            (count, filled, read) = (longer, filled + length, read + 1);
            if filled >= PIECE {
                self.put(live & u64::from(u32::MAX), white & u64::from(u32::MAX), PIECE)?;
                (live, white, filled) = (live >> PIECE, white >> PIECE, filled - PIECE);
            }
        }
        self.gathered = (live, white, filled);
        if read > 0 {
            (self.count, self.gap) = ((count > 0).then_some(count.into()), Gap::None);
        }
        Ok(read)
    }

    #[inline(never)]
    fn put(&mut self, live: u64, white: u64, length: u32) -> Result<(), Halt> {
        self.builder.add_planes(self.x, self.y, [live, white])?;
        self.x += i64::from(length);
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Halt> {
        let (live, white, filled) = std::mem::take(&mut self.gathered);
        self.put(live, white, filled)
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
        self.flush()?;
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
