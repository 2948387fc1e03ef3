//! [`Simulator`], which runs the operations that can be slow or need a lot of memory.

use std::fmt;
use std::io::{Read, Write};
use std::sync::Arc;

use num_bigint::BigInt;

use super::error::{Cause, Error, Warning};
use super::identity::Identity;
use super::world::Rule;
use crate::analysis::identify::identify;
use crate::base::control::{Control, Monitor};
use crate::base::limits;
use crate::engine::kernel::simd::Isa;
use crate::engine::{Engine, Reached};
use crate::format;
use crate::format::{Format, Writer, rule_file};
use crate::model::rule::{self, RuleFile};
use crate::model::world::World;

/// Reads, advances, identifies and writes worlds, within a memory limit and with a way to stop.
///
/// It picks an engine for each run, and keeps HashLife's cache between runs. Results never depend
/// on the engine, the cache, the memory limit or the number of threads.
///
/// Any operation fails with [`Interrupted`](crate::ErrorKind::Interrupted) if the monitor asks it
/// to stop, and with [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the limit is too low.
pub struct Simulator {
    pub(super) control: Control,
    pub(super) engine: Engine,
    rules: Vec<Arc<RuleFile>>,
}

/// A world as it was read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Loaded {
    /// The cells, grid, rule and generation of the file.
    pub world: World,
    /// What had to be assumed or dropped.
    pub warnings: Vec<Warning>,
}

impl Default for Simulator {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Simulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Control { memory, threads, .. } = &self.control;
        let mut fields = f.debug_struct("Simulator");
        fields.field("memory", memory).field("threads", threads).finish_non_exhaustive()
    }
}

impl Simulator {
    /// A simulator with one thread, a memory limit of 1 GiB and no monitor.
    pub fn new() -> Self {
        let control = Control::unwatched(limits::DEFAULT_MEMORY, 1);
        Self { control, engine: Engine::default(), rules: Vec::new() }
    }

    /// The name of the vector instructions that step cells on this machine, such as `AVX2`.
    pub fn instruction_set() -> &'static str {
        Isa::best().name()
    }

    fn under(self, monitor: Arc<dyn Monitor>, memory: usize, threads: usize) -> Self {
        Self { control: Control::new(monitor, memory, threads), engine: Engine::default(), ..self }
    }

    /// Limits each world and each engine to `bytes`. A run holds three of these at once: the
    /// starting world, an engine and the resulting world.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        let (monitor, threads) = (Arc::clone(&self.control.monitor), self.control.threads);
        self.under(monitor, bytes, threads)
    }

    /// Sets the number of threads that large worlds may use.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        let (monitor, memory) = (Arc::clone(&self.control.monitor), self.control.memory);
        self.under(monitor, memory, threads)
    }

    /// Sets the monitor, which receives progress reports and can cancel work. An `Arc<AtomicBool>`
    /// will do: set it from any thread to cancel, and clear it before the next call.
    #[must_use]
    pub fn with_monitor(self, monitor: Arc<dyn Monitor>) -> Self {
        let Control { memory, threads, .. } = self.control;
        self.under(monitor, memory, threads)
    }

    /// Reads one of Golly's `.rule` files. Patterns that name its rule can be read from then on.
    ///
    /// # Errors
    ///
    /// If the input is not a valid rule file, [`Error::line_and_column`] locates the fault.
    pub fn add_rule(&mut self, input: impl Read) -> Result<Rule, Error> {
        let file =
            rule_file::read(input, &self.control).map_err(Cause::Read).map_err(Error::new)?;
        self.rules.retain(|earlier| earlier.name != file.name);
        self.rules.push(Arc::clone(&file));
        Ok(Rule(rule::Rule::File(file)))
    }

    /// Reads a world in any supported format, gzipped or not. The format is detected from the
    /// content. The input need not be buffered.
    ///
    /// # Errors
    ///
    /// If the input is not a valid pattern, [`Error::line_and_column`] locates the fault.
    pub fn read(&self, input: impl Read) -> Result<Loaded, Error> {
        let loaded = format::read_with(
            input,
            &format::Hints::default(),
            &mut rule_file::among(&self.rules),
            &self.control,
        );
        let loaded = loaded.map_err(Cause::Read).map_err(Error::new)?;
        let warnings = loaded.warnings.into_iter().map(Warning).collect();
        Ok(Loaded { world: loaded.world, warnings })
    }

    /// Writes a world, and says what the format left out. The output need not be buffered.
    ///
    /// # Errors
    ///
    /// A world that the format cannot hold is refused before anything is written.
    pub fn write(
        &self,
        world: &World,
        format: Format,
        mut output: impl Write,
    ) -> Result<Vec<Warning>, Error> {
        let writer = Writer::new(world, format, false).map_err(Error::new)?;
        writer.write(&mut output, &self.control).map_err(Error::new)?;
        output.flush().map_err(format::WriteError::Io).map_err(Error::new)?;
        Ok(writer.warnings().into_iter().map(Warning).collect())
    }

    /// Writes a PNG of the field, or of all the cells on the plane. A cell is `scale` pixels wide.
    ///
    /// # Errors
    ///
    /// [`OutOfRange`](crate::ErrorKind::OutOfRange) if the picture would be too large.
    #[cfg(feature = "image")]
    pub fn write_png(
        &self,
        world: &World,
        scale: u32,
        mut output: impl Write,
    ) -> Result<(), Error> {
        use crate::image::{Canvas, Kind};
        let area =
            world.extent().unwrap_or(crate::model::geometry::Size { width: 1, height: 1 }.rect());
        let canvas =
            Canvas::new(Kind::Png, &area, 0, Some(scale.max(1).into()), 1).map_err(Error::new)?;
        canvas.write_png(world, &mut output, &self.control).map_err(Error::new)
    }

    /// The world after `generations` more generations. The count may be of any integer type.
    ///
    /// # Errors
    ///
    /// If the run stops short, [`Error::reached`] has the last whole generation. A count that is
    /// negative or past 2^4096 is [`OutOfRange`](crate::ErrorKind::OutOfRange).
    pub fn advance(
        &mut self,
        world: &World,
        generations: impl Into<BigInt>,
    ) -> Result<World, Error> {
        let generations = generations.into().to_biguint().filter(limits::allows);
        let generations = generations.ok_or_else(|| Error::new(Cause::Count))?;
        let Reached { world, halt } = self.engine.advance(world, &generations, &self.control);
        match halt {
            Some(halt) => Err(Error::new(Cause::Stopped { halt, reached: world })),
            None => Ok(world),
        }
    }

    /// Finds whether the world as a whole is a still life, an oscillator or a spaceship, or how it
    /// grows. It looks for periods of up to 4096 generations, and fewer in a large world.
    ///
    /// # Errors
    ///
    /// Only an interrupt or a lack of memory. A world that does not come back is
    /// [`Unknown`](crate::IdentityKind::Unknown).
    pub fn identify(&mut self, world: &World) -> Result<Identity, Error> {
        identify(world, None, &self.control).map(Identity).map_err(Error::new)
    }

    /// As [`Self::identify`], but looks up to `generations` ahead.
    ///
    /// # Errors
    ///
    /// Only an interrupt or a lack of memory.
    pub fn identify_within(&mut self, world: &World, generations: u64) -> Result<Identity, Error> {
        identify(world, Some(generations), &self.control).map(Identity).map_err(Error::new)
    }
}
