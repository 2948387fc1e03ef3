//! What a long computation is given: an interrupt check, a memory limit and a thread pool.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use num_bigint::BigUint;
use rayon::prelude::*;

use super::limits;

/// Lets a host watch and stop long work. It may be called from several threads.
pub trait Monitor: Send + Sync {
    /// Whether the user has asked to stop. Called at least every few milliseconds.
    fn interrupted(&self) -> bool;

    /// Receives a progress report from the running command.
    fn progress(&self, _progress: &Progress<'_>) {}
}

/// How far a long command has come.
#[derive(Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What is being counted, as a label, such as `gen` or `soup`.
    pub unit: &'static str,
    /// The number at which counting began.
    pub start: &'a BigUint,
    /// How many are done.
    pub done: &'a BigUint,
    /// How many were asked for, or `u64::MAX` if the total is unknown.
    pub total: &'a BigUint,
}

/// Setting the flag interrupts the work.
impl Monitor for AtomicBool {
    fn interrupted(&self) -> bool {
        self.load(Ordering::Relaxed)
    }
}

pub struct Unwatched;

impl Monitor for Unwatched {
    fn interrupted(&self) -> bool {
        false
    }
}

/// Why work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("interrupted")]
    Interrupted,
    #[error("this needs more memory than lifesh may use")]
    OutOfMemory,
}

#[derive(Clone)]
pub struct Control {
    pub monitor: Arc<dyn Monitor>,
    /// The memory limit, in bytes, for any one pattern or engine.
    pub memory: usize,
    pub threads: usize,
    /// Started by the first parallel job, so that small worlds never pay for threads.
    pool: Arc<OnceLock<Option<rayon::ThreadPool>>>,
}

impl Control {
    pub fn new(monitor: Arc<dyn Monitor>, memory: usize, threads: usize) -> Self {
        Self { monitor, memory, threads: threads.max(1), pool: Arc::default() }
    }

    /// A control that is never interrupted and reports no progress.
    pub fn unwatched(memory: usize, threads: usize) -> Self {
        Self::new(Arc::new(Unwatched), memory, threads)
    }

    #[cfg(test)]
    pub fn plain() -> Self {
        Self::unwatched(1 << 30, 1)
    }

    /// A copy for cleaning up after an interrupt. It ignores interrupts, and its memory limit is at
    /// most `bytes`, which keeps the clean-up short.
    pub fn uninterruptible(&self, bytes: usize) -> Self {
        Self { monitor: Arc::new(Unwatched), memory: self.memory.min(bytes), ..self.clone() }
    }

    /// The same control with a different memory limit.
    pub fn with_memory(&self, memory: usize) -> Self {
        Self { memory, ..self.clone() }
    }

    /// The same control without progress reports, for a step that is part of a larger job.
    pub fn silent(&self) -> Self {
        struct Silent(Arc<dyn Monitor>);
        impl Monitor for Silent {
            fn interrupted(&self) -> bool {
                self.0.interrupted()
            }
        }
        Self { monitor: Arc::new(Silent(Arc::clone(&self.monitor))), ..self.clone() }
    }

    /// Tells the host that `done` of `total` are done, counting from `start`.
    pub fn report(
        &self,
        unit: &'static str,
        start: &BigUint,
        done: impl Into<BigUint>,
        total: impl Into<BigUint>,
    ) {
        self.monitor.progress(&Progress { unit, start, done: &done.into(), total: &total.into() });
    }

    pub fn check(&self) -> Result<(), Halt> {
        if self.monitor.interrupted() { Err(Halt::Interrupted) } else { Ok(()) }
    }

    /// Checks for an interrupt on a few iterations of a tight loop. `turn` counts them from 1.
    #[inline]
    pub fn check_now_and_then(&self, turn: usize) -> Result<(), Halt> {
        /// This many iterations take well under a millisecond.
        const TURNS: usize = 1 << 14;
        if turn.is_multiple_of(TURNS) { self.check() } else { Ok(()) }
    }

    pub fn afford(&self, bytes: u64) -> Result<(), Halt> {
        if bytes > self.memory as u64 { Err(Halt::OutOfMemory) } else { Ok(()) }
    }

    pub fn budget(&self) -> Budget<'_> {
        Budget { control: self, spent: 0 }
    }

    fn pool(&self, wanted: bool) -> Option<&rayon::ThreadPool> {
        if !wanted || self.threads == 1 {
            return None;
        }
        let start = || {
            let builder = rayon::ThreadPoolBuilder::new().num_threads(self.threads);
            builder.stack_size(limits::STACK_BYTES).build().ok()
        };
        self.pool.get_or_init(start).as_ref()
    }

    /// Runs `work` on a pool thread if `parallel`, which makes many short [`Self::map`]s cheap.
    pub fn enter<R: Send>(&self, parallel: bool, work: impl FnOnce() -> R + Send) -> R {
        let mut work = Some(work);
        let mut result = None;
        self.install(parallel, &mut || result = work.take().map(|work| work()));
        result.expect("the work has been done")
    }

    /// Maps `items` in order, on all threads if `parallel`.
    pub fn map<T: Send, R: Send>(
        &self,
        parallel: bool,
        items: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        let slots = Vec::from_iter(items.into_iter().map(|item| Mutex::new((Some(item), None))));
        self.for_each_index(parallel, slots.len(), &|index| {
            let (item, result) = &mut *slots[index].lock().expect("each slot has one visitor");
            *result = item.take().map(&work);
        });
        slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect()
    }

    // These two take `dyn` closures so that rayon's generic code is compiled only once. A copy for
    // each caller would be a fifth of the whole build.

    fn install(&self, parallel: bool, work: &mut (dyn FnMut() + Send)) {
        match self.pool(parallel) {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    fn for_each_index(&self, parallel: bool, count: usize, work: &(dyn Fn(usize) + Sync)) {
        match self.pool(parallel && count > 1) {
            Some(pool) => pool.install(|| (0..count).into_par_iter().for_each(work)),
            None => (0..count).for_each(work),
        }
    }
}

/// Counts the memory that one job allocates, and checks for an interrupt every 256 KiB.
pub struct Budget<'a> {
    pub control: &'a Control,
    pub spent: u64,
}

impl Budget<'_> {
    pub fn spend(&mut self, bytes: usize) -> Result<(), Halt> {
        const CHECK_EVERY_BITS: u32 = 18;
        let before = self.spent;
        self.spent += bytes as u64;
        if before >> CHECK_EVERY_BITS != self.spent >> CHECK_EVERY_BITS {
            self.control.check()?;
        }
        self.control.afford(self.spent)
    }
}
