//! Divides the memory limit between the session's stored data and the next command.

use super::{Session, State};
use crate::base::control::Halt;
use crate::base::limits;
use crate::language::Command;
use crate::model::pattern::Pattern;
use crate::model::pattern::leaf::Leaf;

/// Each share is a divisor: undo may use 1/4 of the limit, copies 1/2 and variables 1/8.
const UNDO_SHARE: usize = 4;
const COPIES_SHARE: usize = 2;
const NAMES_SHARE: usize = 8;
/// A command always gets at least this share, so that the user can run one to free memory.
const LEAST_SHARE: usize = 16;
/// HashLife's cache survives every command as long as it uses no more than this share.
const ENGINE_SHARE: usize = 8;

pub struct Memory {
    limit: usize,
    /// The memory used by the current world and its origin.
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

    /// Fails if copies that total `bytes` would leave too little room for the world and for undo.
    pub fn afford_copies(&self, bytes: usize) -> Result<(), Halt> {
        if bytes > self.limit / COPIES_SHARE { Err(Halt::OutOfMemory) } else { Ok(()) }
    }

    /// Call this whenever the state's cells or comments change.
    pub fn measure(&mut self, State { world, origin, .. }: &State) {
        let cells = self.bytes_beyond(&world.pattern, &Pattern::default());
        let origin_cells = self.bytes_beyond(&origin.pattern, &world.pattern);
        self.state_bytes = cells + origin_cells + world.about.bytes();
    }

    /// An exact figure needs a walk of the tree, so a small pattern's size is only estimated.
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
    /// Gives the next operation all the memory that the session is not using.
    pub(super) fn share_memory(&mut self) {
        let Memory { limit, state_bytes } = self.memory;
        let held = state_bytes
            + self.history.bytes()
            + self.copies.bytes
            + self.names.bytes()
            + self.waypoints.bytes();
        self.control.memory = limit.saturating_sub(held).max(limit / LEAST_SHARE);
    }

    /// As [`Self::share_memory`], and frees a large engine cache if `command` may need the room.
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
                | Command::Csv(_)
                | Command::Let { .. }
        );
        if !uses_engine && !takes_little && self.engine.bytes() > self.control.memory / ENGINE_SHARE
        {
            self.engine = Default::default();
        }
    }
}
