//! Shares the memory limit between what the session holds and the command that is to run.

use super::{Session, State};
use crate::base::control::Halt;
use crate::base::limits;
use crate::language::Command;
use crate::model::pattern::Pattern;
use crate::model::pattern::leaf::Leaf;

/// The shares of the limit that undo, the copies and the names may take.
const UNDO_SHARE: usize = 4;
const COPIES_SHARE: usize = 2;
const NAMES_SHARE: usize = 8;
/// A command gets at least this share, so that one can always be run to make room.
const LEAST_SHARE: usize = 16;
/// What HashLife has learnt is kept through any command while it takes no more than this share.
const ENGINE_SHARE: usize = 8;

pub struct Memory {
    limit: usize,
    /// What the present world and its origin take.
    state_bytes: usize,
}

impl Memory {
    pub fn new(limit: usize) -> Self {
        Self { limit, state_bytes: 0 }
    }

    pub fn for_undo(&self) -> usize {
        limits::UNDO_BYTES.min(self.limit / UNDO_SHARE)
    }

    pub fn afford_names(&self, bytes: usize) -> Result<(), Halt> {
        if bytes > self.limit / NAMES_SHARE { Err(Halt::OutOfMemory) } else { Ok(()) }
    }

    /// Whether copies of so many bytes in all leave room for the world and for undo.
    pub fn afford_copies(&self, bytes: usize) -> Result<(), Halt> {
        if bytes > self.limit / COPIES_SHARE { Err(Halt::OutOfMemory) } else { Ok(()) }
    }

    /// Call when the state has other cells or comments.
    pub fn measure(&mut self, State { world, origin, .. }: &State) {
        let cells = self.bytes_beyond(&world.pattern, &Pattern::default());
        let origin_cells = self.bytes_beyond(&origin.pattern, &world.pattern);
        self.state_bytes = cells + origin_cells + world.about.bytes();
    }

    /// It takes a walk over the pattern to be exact, so a small one is only estimated.
    fn bytes_beyond(&self, pattern: &Pattern, other: &Pattern) -> usize {
        const SMALL_SHARE: u64 = 256;
        let leaf_bytes = Leaf::BYTES * pattern.highest().layers();
        match pattern.leaf_count().saturating_mul(leaf_bytes as u64) {
            bytes if bytes <= self.limit as u64 / SMALL_SHARE => bytes as usize,
            _ => pattern.bytes_beyond(other),
        }
    }
}

impl Session {
    /// Gives the next piece of work all the memory that the session does not hold.
    pub(super) fn share_memory(&mut self) {
        let Memory { limit, state_bytes } = self.memory;
        let held = state_bytes + self.history.bytes() + self.copies.bytes + self.names.bytes();
        self.control.memory = limit.saturating_sub(held).max(limit / LEAST_SHARE);
    }

    /// As [`Self::share_memory`]. A command that may need much has the engine let go of what it holds.
    pub(super) fn share_memory_with(&mut self, command: &Command) {
        self.share_memory();
        let uses_engine = matches!(
            command,
            Command::Next(_) | Command::Back(_) | Command::Goto(_) | Command::Reset
        );
        let takes_little = matches!(
            command,
            Command::Show(_)
                | Command::Status
                | Command::View(_)
                | Command::Style(_)
                | Command::Set(..)
                | Command::Toggle(..)
                | Command::Undo
                | Command::Redo
                | Command::Echo(_)
                | Command::Let { .. }
        );
        if !uses_engine && !takes_little && self.engine.bytes() > self.control.memory / ENGINE_SHARE
        {
            self.engine = Default::default();
        }
    }
}
