//! Gosper's HashLife: the engine for long runs of regular patterns on the plane.
//!
//! Equal squares of cells are stored once, and each caches its "future": its central half some
//! generations later. Nothing outside the square can affect that half for up to a quarter of the
//! side in generations. A future is built from the futures of thirteen squares of half the side, so
//! whatever repeats, in space or in time, is computed once.
//!
//! The recursion stops at 64x64 squares, which the window kernel advances by up to 16 generations:
//! that is quicker than looking up their parts. Colours and states are layers of the 32x32 blocks.
//!
//! When the store is full, garbage collection drops the futures least likely to be reused, and the
//! same step resumes. Most of the time goes on cache misses in lookups, or in chaos on the kernel.
//!
//! Invariants: empty space has id 0 at every level, and a future is stored only once it is
//! complete. So a step can be stopped at any point without losing or corrupting anything. To grow
//! the store or collect garbage, all threads stop, and then the step starts again.

mod collect;
mod convert;
mod index;
mod pages;
mod records;
mod store;
mod thrashing;
mod walk;

use hashbrown::HashMap;

pub use self::collect::Needs;
use self::convert::{Exported, Import};
use self::index::{EMPTY, Id};
use self::records::Children;
use self::store::{Full, Store, Tables};
use self::thrashing::Watch;
use self::walk::{Cut, Task, Walk};
use super::kernel::job::Kernel;
use crate::base::control::{Control, Halt};
use crate::model::pattern::leaf::LEAF_LEVEL;
use crate::model::pattern::{Pattern, inward};

/// Less work than this, which takes about half a millisecond, is not worth waking threads for.
const LONE_WORK: u64 = 2048;
/// Any more threads would mostly meet squares that others are already working on.
const MOST_THREADS: usize = 8;
/// The export cache is dropped once it exceeds an eighth of the memory limit, or `EXPORTED_BYTES`.
const EXPORTED_SHARE: usize = 8;
const EXPORTED_BYTES: usize = 64 << 20;

/// Why a step was not finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepError {
    Halt(Halt),
    /// The step used up its allowance of work.
    Spent,
}

impl From<Halt> for StepError {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

/// A square that is centred on the origin.
#[derive(Clone, Copy)]
struct Root {
    square: Id,
    level: u32,
}

pub struct HashLife<const LAYERS: usize> {
    store: Store<LAYERS>,
    present: Root,
    /// The squares that the last step was working on, if it was cut short.
    in_hand: Vec<Id>,
    exported: Exported,
    watch: Watch,
    /// Whether the last step did enough work to be worth several threads.
    was_long: bool,
}

impl<const LAYERS: usize> HashLife<LAYERS> {
    pub fn new(bytes: usize) -> Result<Self, Halt> {
        Ok(Self {
            store: Store::new(bytes)?,
            present: Root { square: EMPTY, level: LEAF_LEVEL + 1 },
            in_hand: Vec::new(),
            exported: Exported::default(),
            watch: Watch::default(),
            was_long: false,
        })
    }

    /// About how much memory is in use.
    pub fn bytes(&mut self) -> usize {
        self.store.open().supply().bytes() + self.exported.bytes
    }

    /// Makes `pattern` the current generation, keeping the cached futures.
    pub fn import(&mut self, pattern: &Pattern, control: &Control) -> Result<(), Halt> {
        let level = pattern.level();
        let root = pattern.root_at(level);
        let mut known = HashMap::new();
        let square = loop {
            let mut import = Import { tables: self.store.open(), known: &mut known, control };
            let imported = import.square(&root, level);
            drop(import);
            match imported {
                Ok(square) => break square,
                Err(Cut::Full) if self.store.grow(control)? => {}
                Err(Cut::Full) => return Err(Halt::OutOfMemory),
                Err(_) => return Err(Halt::Interrupted),
            }
        };
        self.present = Root { square, level };
        self.watch = Watch::default();
        Ok(())
    }

    pub fn export(&mut self, control: &Control) -> Result<Pattern, Halt> {
        let Root { square, level } = self.present;
        let root = self.exported.node(&self.store.open(), square, &mut control.budget());
        if self.exported.bytes > EXPORTED_BYTES.min(control.memory / EXPORTED_SHARE) {
            self.exported = Exported::default();
        }
        Ok(Pattern::from_root(root?, level))
    }

    /// Collects garbage after a step has run out of memory, keeping the step's partial results if
    /// it `is_resumed`. Returns the shares of the store that could not be freed. Fails if the store
    /// is thrashing. After any error the engine is unusable.
    pub fn collect(&mut self, is_resumed: bool, control: &Control) -> Result<Needs, Halt> {
        self.exported = Exported::default();
        let in_hand = std::mem::take(&mut self.in_hand);
        let in_hand = if is_resumed { &in_hand[..] } else { &[] };
        let tables = self.store.open();
        if self.watch.is_thrashing(&tables, control)? {
            return Err(Halt::OutOfMemory);
        }
        let (square, needed) = collect::collect(&tables, self.present.square, in_hand, control)?;
        self.present.square = square;
        self.watch.first_new = tables.supply().counts[0] as Id;
        Ok(needed)
    }

    /// Advances by 2^`step` generations, and subtracts the work done from `allowance`. If the step
    /// is cut short, the current generation is unchanged.
    pub fn step(
        &mut self,
        kernel: &Kernel,
        step: u32,
        allowance: &mut u64,
        control: &Control,
    ) -> Result<(), StepError> {
        let at_first = *allowance;
        loop {
            let spent = at_first - *allowance;
            let is_long = self.was_long || spent > LONE_WORK / 2;
            let threads = if is_long { control.threads.min(MOST_THREADS) } else { 1 };
            let is_trial = threads < control.threads.min(MOST_THREADS) && *allowance > LONE_WORK;
            let granted = if is_trial { LONE_WORK } else { *allowance };
            let task =
                Task { kernel, control, step, allowance: granted.into(), is_over: false.into() };
            let outcome = self.walk(&task, threads);
            *allowance -= granted - task.allowance.into_inner();
            match outcome {
                Ok(future) => {
                    self.present = future;
                    self.was_long = at_first - *allowance > LONE_WORK;
                    return Ok(());
                }
                Err(Cut::Spent) if is_trial => {}
                Err(Cut::Spent) => return Err(StepError::Spent),
                Err(Cut::Full) if self.store.grow(control)? => {}
                Err(Cut::Full) => return Err(Halt::OutOfMemory.into()),
                Err(Cut::Interrupted | Cut::Overtaken) => return Err(Halt::Interrupted.into()),
            }
        }
    }

    fn walk(&mut self, task: &Task<'_>, threads: usize) -> Result<Root, Cut> {
        self.in_hand.clear();
        let mut tables = self.store.open();
        let Root { square, level } = self.present.padded(task.step, &mut tables)?;
        let mut walks =
            Vec::from_iter((1..threads).map(|thread| Walk::new(tables.share(), task, thread)));
        walks.insert(0, Walk::new(tables, task, 0));
        let ends = task.control.map(true, walks, |walk| walk.run(square, level));
        // Any thread's result beats an error, and errors rank in the order that `Cut` lists them.
        let mut best = Err(Cut::Overtaken);
        for (future, in_hand) in ends {
            best = best.min(future);
            self.in_hand.extend(in_hand);
        }
        best.map(|square| Root { square, level: level - 1 })
    }
}

impl Root {
    /// The same cells, in a square just large enough to hold them 2^`step` generations later.
    fn padded<const LAYERS: usize>(
        self,
        step: u32,
        tables: &mut Tables<'_, LAYERS>,
    ) -> Result<Self, Full> {
        let Self { mut square, mut level } = self;
        while level > LEAF_LEVEL + 1
            && level > step + 1
            && let Some(centre) = centre_if_all(square, tables)
        {
            square = tables.join(centre, false)?;
            level -= 1;
        }
        // The pattern must lie in the central quarter, so that it cannot outgrow the central half.
        let padded = (level + 2).max(step + 3);
        while level < padded {
            let mut children = tables.children(square);
            for (quadrant, child) in children.iter_mut().enumerate() {
                let mut corner = [EMPTY; 4];
                corner[inward(quadrant)] = *child;
                *child = tables.join(corner, false)?;
            }
            square = tables.join(children, false)?;
            level += 1;
        }
        Ok(Self { square, level })
    }
}

/// The children of a square's central half, if all its cells are there.
fn centre_if_all<const LAYERS: usize>(square: Id, tables: &Tables<'_, LAYERS>) -> Option<Children> {
    let mut centre = [EMPTY; 4];
    for (quadrant, child) in tables.children(square).into_iter().enumerate() {
        let mut quarters = tables.children(child);
        centre[quadrant] = std::mem::take(&mut quarters[inward(quadrant)]);
        if quarters != [EMPTY; 4] {
            return None;
        }
    }
    Some(centre)
}
