//! The input that every reader uses: decompressed, decoded to UTF-8 and with LF line endings. It
//! tracks the current line and column.

use std::io::{self, Cursor, Read};
use std::string::FromUtf8Error;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::gzip;
use super::gzip::Unpacker;
use crate::base::control::Control;
use crate::base::limits;
use crate::format::error::{Limit, Place, ReadError, ReadErrorKind};

const CHUNK: usize = 64 << 10;

#[derive(Clone)]
pub struct Line {
    pub number: u64,
    /// The text without its line ending. Invalid UTF-8 becomes U+FFFD.
    pub text: String,
}

impl Line {
    /// The place of `part`, which must be a slice of the text.
    pub fn place_of(&self, part: &str) -> Place {
        let offset = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        (self.number, self.text.get(..offset).map_or(0, |before| before.chars().count()) as u64 + 1)
    }

    pub fn error(&self, part: &str, kind: impl Into<ReadErrorKind>) -> ReadError {
        kind.into().at(self.place_of(part))
    }
}

/// Whether a file is a PNG or a binary PNM, whose bytes must be left as they are.
pub fn is_binary_image(start: &[u8]) -> bool {
    matches!(
        start,
        [0x89, b'P', b'N', b'G', ..] | [b'P', b'4'..=b'6', b' ' | b'\n' | b'\r' | b'\t', ..]
    )
}

pub struct Source<'a> {
    input: Box<dyn Read + 'a>,
    control: &'a Control,
    /// The bytes unpacked so far, if the input is gzipped.
    unpacked: Option<u64>,
    converts_returns: bool,
    after_cr: bool,
    buffer: Vec<u8>,
    consumed: usize,
    place: Place,
    blank_lines: u64,
}

/// Reads the first bytes of `input`, and returns them with the whole input.
fn sniff<'a>(mut input: impl Read + 'a) -> io::Result<(Vec<u8>, Box<dyn Read + 'a>)> {
    let mut head = Vec::new();
    input.by_ref().take(4).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(input))))
}

/// Classifies a failed read. An interrupt shows up as an I/O error if the read was blocked.
fn meaning_of(error: io::Error, gzipped: bool, control: &Control) -> ReadErrorKind {
    match control.check() {
        Err(halt) => halt.into(),
        Ok(()) if gzipped => ReadErrorKind::BrokenGzip,
        Ok(()) => ReadErrorKind::Io(error),
    }
}

impl<'a> Source<'a> {
    pub fn open(input: impl Read + 'a, control: &'a Control) -> Result<Self, ReadError> {
        let (mut head, mut input) =
            sniff(input).map_err(|error| meaning_of(error, false, control))?;
        let gzipped = head.starts_with(&gzip::MAGIC);
        if gzipped {
            (head, input) = sniff(Unpacker::new(input, control))
                .map_err(|error| meaning_of(error, true, control))?;
        }
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.utf8_passthru(true).strip_bom(true);
        Ok(Self {
            input: Box::new(decoder.build(input)),
            control,
            unpacked: gzipped.then_some(0),
            converts_returns: !is_binary_image(&head),
            after_cr: false,
            buffer: Vec::new(),
            consumed: 0,
            place: (1, 1),
            blank_lines: 0,
        })
    }

    /// Leaves carriage returns as they are, since on a terminal they do not end a line.
    #[cfg(feature = "shell")]
    pub fn keeping_returns(self) -> Self {
        Self { converts_returns: false, ..self }
    }

    /// A source for part of a file. Line numbers start after `lines_before`.
    pub fn of_part(
        text: &'a str,
        lines_before: u64,
        control: &'a Control,
    ) -> Result<Self, ReadError> {
        Ok(Self { place: (lines_before + 1, 1), ..Self::open(text.as_bytes(), control)? })
    }

    /// Replaces the buffer with the next chunk; false at the end of the input.
    fn refill(&mut self) -> Result<bool, ReadError> {
        self.control.check()?;
        self.buffer.clear();
        self.consumed = 0;
        let read = self.input.by_ref().take(CHUNK as u64).read_to_end(&mut self.buffer);
        let count =
            read.map_err(|error| meaning_of(error, self.unpacked.is_some(), self.control))?;
        if let Some(unpacked) = &mut self.unpacked {
            *unpacked += count as u64;
            if *unpacked > limits::FILE_BYTES {
                return Err(ReadErrorKind::Limit(Limit::Unpacked).into());
            }
        }
        if self.converts_returns && (self.after_cr || self.buffer.contains(&b'\r')) {
            self.buffer.retain_mut(|byte| {
                let after_cr = std::mem::replace(&mut self.after_cr, *byte == b'\r');
                let keep = !(after_cr && *byte == b'\n');
                *byte = if self.after_cr { b'\n' } else { *byte };
                keep
            });
        }
        Ok(count > 0)
    }

    /// The next bytes, without consuming them; empty only at the end of the input.
    pub fn preview(&mut self) -> Result<&[u8], ReadError> {
        while self.consumed == self.buffer.len() && self.refill()? {}
        Ok(&self.buffer[self.consumed..])
    }

    /// As [`Self::preview`], but drops a last line that may be incomplete.
    pub fn first_lines(&mut self) -> Result<&[u8], ReadError> {
        let bytes = self.preview()?;
        // Converting CRLF to LF can halve a full chunk.
        let is_all = bytes.len() < CHUNK / 2 || bytes.ends_with(b"\n");
        let end = bytes.iter().rposition(|&byte| byte == b'\n').filter(|_| !is_all);
        Ok(end.map_or(bytes, |end| &bytes[..=end]))
    }

    pub fn consume(&mut self, count: usize) {
        let bytes = &self.buffer[self.consumed..self.consumed + count];
        self.consumed += count;
        self.place = match bytes.iter().rposition(|&byte| byte == b'\n') {
            Some(last) => {
                // Summing in `u8` vectorises well, and 128 bytes at a time cannot overflow it.
                let endings =
                    |stretch: &[u8]| stretch.iter().map(|&b| u8::from(b == b'\n')).sum::<u8>();
                let lines: u64 = bytes.chunks(128).map(|stretch| u64::from(endings(stretch))).sum();
                (self.place.0 + lines, (count - last) as u64)
            }
            None => (self.place.0, self.place.1 + count as u64),
        };
    }

    pub fn place(&self) -> Place {
        self.place
    }

    /// Skips white space and returns the byte after it, unconsumed.
    pub fn skip_blanks(&mut self) -> Result<Option<u8>, ReadError> {
        loop {
            let bytes = self.preview()?;
            let blanks = bytes.iter().take_while(|byte| byte.is_ascii_whitespace()).count();
            let next = bytes.get(blanks).copied();
            let at_end = bytes.is_empty();
            self.consume(blanks);
            if next.is_some() || at_end {
                return Ok(next);
            }
        }
    }

    /// The rest of the current line.
    pub fn line(&mut self) -> Result<Option<Line>, ReadError> {
        let number = self.place.0;
        let mut text = Vec::new();
        loop {
            let bytes = self.preview()?;
            let ending = bytes.iter().position(|&byte| byte == b'\n');
            let length = ending.unwrap_or(bytes.len());
            let at_end = bytes.is_empty();
            text.extend_from_slice(&bytes[..length]);
            self.consume(length + usize::from(ending.is_some()));
            if text.len() > limits::COMMENT_BYTES {
                return Err(ReadErrorKind::Limit(Limit::Line).at((number, 1)));
            }
            if at_end && text.is_empty() {
                return Ok(None);
            }
            if at_end || ending.is_some() {
                break;
            }
        }
        self.blank_lines = if text.trim_ascii().is_empty() { self.blank_lines + 1 } else { 0 };
        if self.blank_lines > limits::BLANK_LINES {
            return Err(ReadErrorKind::Limit(Limit::BlankLines).at((number, 1)));
        }
        // DOS editors end a file with Ctrl-Z.
        text.pop_if(|byte| *byte == 0x1a);
        let lossy = |error: FromUtf8Error| String::from_utf8_lossy(error.as_bytes()).into_owned();
        Ok(Some(Line { number, text: String::from_utf8(text).unwrap_or_else(lossy) }))
    }

    /// Puts back the last `lines` that were read.
    pub fn unread(&mut self, lines: &[Line]) {
        let text = String::from_iter(lines.iter().flat_map(|line| [&line.text, "\n"]));
        self.buffer.splice(..self.consumed, text.into_bytes());
        self.consumed = 0;
        self.place = lines.first().map_or(self.place, |line| (line.number, 1));
    }

    /// Reads all the remaining bytes.
    pub fn rest(&mut self) -> Result<Vec<u8>, ReadError> {
        let mut bytes = Vec::new();
        while let more @ [_, ..] = self.preview()? {
            bytes.extend(more);
            let length = more.len();
            self.consume(length);
            self.control.afford(bytes.len() as u64)?;
        }
        Ok(bytes)
    }

    /// Reads a gzip stream to its end, where its checksum is.
    pub fn finish(mut self) -> Result<(), ReadError> {
        while self.unpacked.is_some() && self.refill()? {}
        Ok(())
    }
}
