//! The output buffer that every writer uses.

use std::io::Write;

use crate::base::control::Control;
use crate::format::WriteError;

/// Large enough that writes cost little, and small enough to fill in a millisecond.
const BUFFER_BYTES: usize = 128 << 10;

/// Buffers a writer's output, and checks for an interrupt at each flush.
pub struct Sink<'a> {
    output: &'a mut dyn Write,
    control: &'a Control,
    room: Option<u64>,
    buffer: Vec<u8>,
}

impl<'a> Sink<'a> {
    pub fn new(output: &'a mut dyn Write, room: Option<u64>, control: &'a Control) -> Self {
        Self { output, control, room, buffer: Vec::new() }
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Result<(), WriteError> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= BUFFER_BYTES { self.drain() } else { Ok(()) }
    }

    pub fn line(&mut self, line: impl std::fmt::Display) -> Result<(), WriteError> {
        writeln!(self.buffer, "{line}")?;
        self.bytes(&[])
    }

    pub fn drain(&mut self) -> Result<(), WriteError> {
        self.control.check()?;
        if let Some(room) = &mut self.room {
            *room = room.checked_sub(self.buffer.len() as u64).ok_or(WriteError::TooLargeToPack)?;
        }
        self.output.write_all(&self.buffer)?;
        self.buffer.clear();
        Ok(())
    }
}
