//! The patterns that `copy` has remembered.

use std::collections::HashMap;

use super::error::Error;
use super::memory::Memory;
use crate::base::limits;
use crate::model::pattern::Pattern;
use crate::model::world::World;

#[derive(Default)]
pub struct Copies {
    by_name: HashMap<String, Copied>,
    /// The total memory used by all the copies.
    pub bytes: usize,
}

pub struct Copied {
    pub world: World,
    bytes: usize,
    /// Whether the copy predates the recording and has not been written to the transcript yet.
    pub is_uncarried: bool,
}

impl Copies {
    pub fn keep(&mut self, name: &str, world: World, memory: &Memory) -> Result<(), Error> {
        let old = self.by_name.get(name).map(|copied| copied.bytes);
        if old.is_none() && self.by_name.len() >= limits::COPIES {
            return Err(Error::TooManyCopies);
        }
        let bytes = size_of::<Copied>() + world.pattern.bytes_beyond(&Pattern::default());
        let all_bytes = self.bytes - old.unwrap_or(0) + bytes;
        memory.afford_copies(all_bytes)?;
        self.bytes = all_bytes;
        self.by_name.insert(name.into(), Copied { world, bytes, is_uncarried: false });
        Ok(())
    }

    pub fn named(&mut self, name: &str) -> Option<&mut Copied> {
        self.by_name.get_mut(name)
    }

    pub fn set_uncarried(&mut self, is_uncarried: bool) {
        self.by_name.values_mut().for_each(|copied| copied.is_uncarried = is_uncarried);
    }
}
