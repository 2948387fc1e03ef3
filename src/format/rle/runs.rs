//! The body of an RLE or MCell file: counts, cell letters and `$`.

use super::gathered::{GROUP, Items, RowBuffer, items};
use crate::base::bits::{low_bits, set_bits};
use crate::base::control::{Control, Halt};
use crate::base::limits;
use crate::format::error::{Limit, ReadErrorKind, Warning};
use crate::format::golly::{FileRule, States};
use crate::model::cell::State;
use crate::model::pattern::{Builder, Pattern};

/// Runs shorter than this go through the row buffer.
const SHORT: i64 = 56;

/// Why [`Runs::feed`] stopped before the end of its bytes.
pub enum Stop {
    /// At a `!`.
    End,
    /// At a `#` that starts a line.
    Comment,
    Error(ReadErrorKind),
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        Self::Error(halt.into())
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
    /// Whether the fast path is set up to read state 2.
    two_colours: bool,
    items: Box<Items>,
    gathered: RowBuffer,
    /// Where the buffered cells start.
    x: i64,
    y: i64,
    count: Option<i64>,
    gap: Gap,
    /// A pending state prefix, `p` to `y`. If no capital follows, `x` and `y` are live cells.
    prefix: Option<u8>,
}

impl<'a> Runs<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self {
            builder: Builder::new(control),
            two_colours: false,
            items: items(false),
            gathered: RowBuffer::default(),
            x: 0,
            y: 0,
            count: None,
            gap: Gap::LineEnd,
            prefix: None,
        }
    }

    /// Reads `bytes`. If it stops early, returns the offset and the reason.
    pub fn feed(&mut self, bytes: &[u8], file_rule: &mut FileRule) -> Result<(), (usize, Stop)> {
        self.prepare_for(file_rule).map_err(|halt| (0, halt.into()))?;
        let mut at = 0;
        let mut retry = 0;
        while at < bytes.len() {
            if at >= retry && self.count.is_none() && self.prefix.is_none() {
                let push = if self.two_colours {
                    RowBuffer::push_common::<2>
                } else {
                    RowBuffer::push_common::<1>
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
                self.feed_any(byte, file_rule).map_err(|stop| (at, stop))?;
                at += 1;
            }
        }
        Ok(())
    }

    /// Updates the fast path's table, since the rule may change between two lines of cells.
    fn prepare_for(&mut self, file_rule: &FileRule) -> Result<(), Halt> {
        let two_colours = matches!(
            file_rule.states,
            States::TwoColours | States::Numbered(State(2..)) | States::NumberedOrAlive(State(2..))
        );
        if two_colours != self.two_colours {
            self.flush()?;
            self.two_colours = two_colours;
            self.items = items(two_colours);
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Halt> {
        self.x += self.gathered.drain(self.x, self.y, &mut self.builder)?;
        Ok(())
    }

    fn feed_any(&mut self, byte: u8, file_rule: &mut FileRule) -> Result<(), Stop> {
        let refuse =
            |expected| Err(Stop::Error(ReadErrorKind::Character { found: byte.into(), expected }));
        if let Some(prefix) = self.prefix.take() {
            if let b'A'..=b'X' = byte {
                // The letters A to X are 24 states, and each prefix from `p` on adds that many.
                let state = 24 * u32::from(prefix - b'o') + u32::from(byte - b'@');
                return self.state(state, file_rule);
            }
            self.lone_prefix(prefix, file_rule)?;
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
                Err(Stop::Error(ReadErrorKind::Expected("no space between a count and its letter")))
            }
            b'0'..=b'9' => {
                let count = i128::from(self.count.unwrap_or(0)) * 10 + i128::from(byte - b'0');
                self.count = Some(within_reach(count)?);
                Ok(())
            }
            b'$' => {
                self.flush()?;
                let rows = self.take_count()?;
                self.x = 0;
                self.y = within_reach((self.y + rows).into())?;
                Ok(())
            }
            b'b' | b'.' => self.state(0, file_rule),
            b'o' => self.state(1, file_rule),
            b'z' => {
                file_rule.warn(Warning::LetterZ);
                self.state(1, file_rule)
            }
            b'A'..=b'X' => self.state((byte - b'@').into(), file_rule),
            b'p'..=b'y' => {
                self.prefix = Some(byte);
                Ok(())
            }
            _ => refuse("`b`, `o`, `$`, `!` or a count"),
        }
    }

    fn lone_prefix(&mut self, found: u8, file_rule: &mut FileRule) -> Result<(), Stop> {
        if found < b'x' {
            let expected = "`b`, `o`, `$`, `!` or a count";
            return Err(Stop::Error(ReadErrorKind::Character { found: found.into(), expected }));
        }
        self.state(1, file_rule)
    }

    fn take_count(&mut self) -> Result<i64, Stop> {
        match self.count.take() {
            Some(0) => Err(Stop::Error(ReadErrorKind::Expected("a count from 1 up"))),
            count => Ok(count.unwrap_or(1)),
        }
    }

    fn state(&mut self, state: u32, file_rule: &mut FileRule) -> Result<(), Stop> {
        let state = file_rule.state(state).map_err(Stop::Error)?;
        let length = self.take_count()?;
        if length >= SHORT || self.gathered.is_full() {
            self.flush()?;
        }
        if length < SHORT {
            let run = low_bits(length as usize);
            // The row buffer holds only the first two layers.
            for layer in set_bits((state.bits() & !0b11).into()) {
                self.builder.add_to_layer(layer, self.x + self.gathered.length(), self.y, run)?;
            }
            let cells = [0, 1].map(|layer| run * u64::from(state.bits() >> layer & 1));
            self.gathered.push(cells, length as u32);
            return Ok(());
        }
        if state.is_live() {
            if length > limits::LIVE_RUN {
                return Err(Stop::Error(ReadErrorKind::Limit(Limit::LiveRun)));
            }
            self.builder.add_run(self.x, self.y, length, state)?;
        }
        self.x = within_reach((self.x + length).into())?;
        Ok(())
    }

    pub fn finish(mut self, file_rule: &mut FileRule) -> Result<Pattern, ReadErrorKind> {
        if let Err((_, Stop::Error(kind))) = self.feed(b"\n", file_rule) {
            return Err(kind);
        }
        self.flush()?;
        Ok(self.builder.finish()?)
    }
}

fn within_reach(distance: i128) -> Result<i64, Stop> {
    let near = distance <= limits::FILE_REACH.into();
    if near { Ok(distance as i64) } else { Err(Stop::Error(ReadErrorKind::Limit(Limit::Reach))) }
}
