//! Gosper's HashLife: the engine for long runs of regular patterns on the plane.
//!
//! Equal squares of cells are stored once, and each caches its "future": its central half some
//! generations later. Nothing outside the square can affect that half for up to a quarter of the
//! side in generations. A future is built from the futures of thirteen squares of half the side, so
//! whatever repeats, in space or in time, is computed once.
//!
//! The recursion stops at leaves, which a kernel advances: that is quicker than looking up their
//! parts. [`block`] says how large they are. For one kind of pattern, [`streams`] extends the method.
//!
//! When the store is full, garbage collection drops the futures least likely to be reused, and the
//! same step resumes. Most of the time goes on cache misses in lookups, or in chaos on the kernel.
//!
//! Invariants: empty space has id 0 at every level, and a future is stored only once it is
//! complete. So a step can be stopped at any point without losing or corrupting anything. To grow
//! the store or collect garbage, all threads stop, and then the step starts again.

mod block;
mod collect;
mod convert;
mod flight;
mod index;
mod pages;
mod records;
mod root;
mod store;
mod streams;
mod thrashing;
mod walk;

use hashbrown::HashMap;

pub use self::block::{Block, Bytes, Planes};
pub use self::collect::Needs;
use self::convert::{Exported, Import};
use self::flight::Axis;
use self::index::{EMPTY, Id};
use self::root::Root;
use self::store::Store;
use self::streams::Lookout;
use self::thrashing::Watch;
use self::walk::{Cut, Task, Walk};
use super::kernel::job::Kernel;
use crate::base::control::{Control, Halt};
use crate::model::pattern::Pattern;
use crate::model::pattern::leaf::LEAF_LEVEL;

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

pub struct HashLife<B: Block> {
    store: Store<B>,
    present: Root,
    /// The squares that the last step was working on, if it was cut short.
    in_hand: Vec<Id>,
    exported: Exported,
    watch: Watch,
    pub lookout: Lookout,
    most_bytes: usize,
    /// Whether the last step did enough work to be worth several threads.
    was_long: bool,
}

impl<B: Block> HashLife<B> {
    pub fn new(bytes: usize) -> Result<Self, Halt> {
        Ok(Self::on(Store::new(bytes)?, bytes))
    }

    fn on(store: Store<B>, bytes: usize) -> Self {
        Self {
            store,
            present: Root { squares: [EMPTY; 2], level: LEAF_LEVEL + 1 },
            in_hand: Vec::new(),
            exported: Exported::default(),
            watch: Watch::default(),
            lookout: Lookout::default(),
            most_bytes: bytes,
            was_long: false,
        }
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
        self.present = Root { squares: [square, EMPTY], level };
        self.lookout = Lookout::default();
        self.watch = Watch::default();
        Ok(())
    }

    pub fn export(&mut self, control: &Control) -> Result<Pattern, Halt> {
        let Root { squares, level } = self.present;
        let [front, back] = squares.map(|square| {
            let root = self.exported.node(&self.store.open(), square, level, &mut control.budget());
            root.map(|root| Pattern::from_root(root, level))
        });
        if self.exported.bytes > EXPORTED_BYTES.min(control.memory / EXPORTED_SHARE) {
            self.exported = Exported::default();
        }
        if squares[1] == EMPTY { front } else { front?.overlaid(&back?, control) }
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
        let (squares, needed) = collect::collect(&tables, self.present.squares, in_hand, control)?;
        self.present.squares = squares;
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
            if self.lookout.work_until_look() == 0 {
                let axis = self.lookout.look(&self.store.open(), kernel);
                axis.map(|axis| self.keep_streams_apart(axis, control)).transpose()?;
            }
            let spent = at_first - *allowance;
            let is_long = self.was_long || spent > LONE_WORK / 2;
            let threads = if is_long { control.threads.min(MOST_THREADS) } else { 1 };
            let is_trial = threads < control.threads.min(MOST_THREADS);
            // The walk pauses to call in more threads, or to look for streams.
            let pause =
                if is_trial { LONE_WORK } else { LONE_WORK + self.lookout.work_until_look() };
            let granted = pause.min(*allowance);
            let is_paused = granted < *allowance;
            let task = Task {
                kernel,
                control,
                step,
                axis: self.lookout.axis,
                allowance: granted.into(),
                is_over: false.into(),
            };
            let outcome = self.walk(&task, threads);
            let work = granted - task.allowance.into_inner();
            *allowance -= work;
            self.lookout.work += work;
            match outcome {
                Ok(future) => {
                    self.present = future;
                    self.was_long = at_first - *allowance > LONE_WORK;
                    return Ok(());
                }
                Err(Cut::Spent) if is_paused => {}
                Err(Cut::Spent) => return Err(StepError::Spent),
                Err(Cut::Full) if self.store.grow(control)? => {}
                Err(Cut::Full) => return Err(Halt::OutOfMemory.into()),
                Err(Cut::Interrupted | Cut::Overtaken) => return Err(Halt::Interrupted.into()),
            }
        }
    }

    /// Starts again in an empty store, which has room for what streams need.
    fn keep_streams_apart(&mut self, axis: Axis, control: &Control) -> Result<(), Halt> {
        let fresh = Store::with_traffic(self.most_bytes).and_then(|store| {
            let mut fresh = Self::on(store, self.most_bytes);
            fresh.import(&self.export(control)?, control)?;
            fresh.lookout.axis = Some(axis);
            Ok(fresh)
        });
        match fresh {
            Ok(fresh) => *self = fresh,
            Err(Halt::OutOfMemory) => {}
            Err(halt) => return Err(halt),
        }
        Ok(())
    }

    fn walk(&mut self, task: &Task<'_>, threads: usize) -> Result<Root, Cut> {
        self.in_hand.clear();
        let mut tables = self.store.open();
        let Root { squares, level } = self.present.padded(task.step, &mut tables)?;
        let mut walks =
            Vec::from_iter((1..threads).map(|thread| Walk::new(tables.share(), task, thread)));
        walks.insert(0, Walk::new(tables, task, 0));
        let ends = task.control.map(true, walks, |walk| walk.run(squares, level));
        // Any thread's result beats an error, and errors rank in the order that `Cut` lists them.
        let mut best = Err(Cut::Overtaken);
        for (future, in_hand) in ends {
            best = best.min(future);
            self.in_hand.extend(in_hand);
        }
        best.map(|squares| Root { squares, level: level - 1 })
    }
}
