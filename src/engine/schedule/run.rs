//! A run in progress, and the slices of it that fields and the plane have in common.

use std::any::Any;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::events::Event;
use super::held::{Held, Position};
use crate::base::control::{Control, Halt};
use crate::engine::kernel::job::Kernel;
use crate::engine::layers::{Layers, with_layers};
use crate::engine::tiles::Tiles;
use crate::engine::{Reached, tiles};
use crate::model::cell::{Colour, Palette};
use crate::model::pattern::{Pattern, Recolouring};
use crate::model::rule::Rule;
use crate::model::topology::Space;
use crate::model::world::World;

/// The most bytes that can be exported promptly after an interrupt. A larger world goes back to the
/// start of its slice instead.
pub const CLEANUP_BYTES: usize = 40 << 20;

pub struct Run<'a> {
    /// The kernel, with the parity of the last exported generation.
    pub kernel: Kernel,
    pub space: Space,
    pub control: &'a Control,
    /// The last whole generation exported.
    pub pattern: Pattern,
    pub done: BigUint,
    pub held: HeldEngine,
    pub total: BigUint,
    start: &'a World,
}

/// An engine of any kind and number of layers, as the last slice left it.
pub type HeldEngine = Option<Held<Box<dyn Any + Send + Sync>>>;

/// How a slice on tiles went.
#[derive(Clone, Copy)]
pub struct TileWork {
    pub visits: u64,
    /// The number of tiles at the start, which determines the cost of importing and exporting.
    pub tiles: u64,
    pub awake: u64,
    /// The generations still to go, or a number like it: see [`Run::horizon`].
    pub left: u64,
}

impl<'a> Run<'a> {
    pub fn new(start: &'a World, total: &BigUint, control: &'a Control) -> Self {
        let World { pattern, space, rule, generation, .. } = start;
        Self {
            kernel: Kernel::new(rule, *space, generation),
            space: *space,
            control,
            pattern: pattern.clone(),
            done: BigUint::ZERO,
            held: None,
            start,
            total: total.clone(),
        }
    }

    pub fn end(self, outcome: Result<(), Halt>) -> Reached {
        let halt = outcome.err().filter(|_| self.done != self.total);
        let generation = &self.start.generation + self.done;
        Reached { world: World { pattern: self.pattern, generation, ..self.start.clone() }, halt }
    }

    pub fn left(&self) -> BigUint {
        &self.total - &self.done
    }

    /// The generations left, as a `u64`. If they overflow that, a huge number with the same
    /// remainder modulo every length that slices are rounded to.
    pub fn horizon(&self) -> u64 {
        /// Those lengths are powers of two, some of them times 3 and 5. No slice gets near 2^50.
        const ROUND: u64 = (3 * 5) << 50;
        let left = self.left();
        left.to_u64().unwrap_or_else(|| ROUND + (left % ROUND).to_u64().unwrap_or(0))
    }

    /// Whether the run is over. An empty pattern jumps straight to the last generation.
    pub fn is_finished(&mut self) -> bool {
        if self.pattern.is_empty() {
            self.skip_periods(&BigUint::from(1u8));
        }
        self.left().is_zero()
    }

    pub fn rule(&self) -> &'a Rule {
        &self.start.rule
    }

    pub fn layers(&self) -> Layers {
        Layers::of(self.rule(), &self.pattern)
    }

    /// Jumps as far as possible, given that the pattern comes back every `period` generations.
    pub fn skip_periods(&mut self, period: &BigUint) {
        self.done = &self.total - self.left() % period;
    }

    /// Reports progress: the engine is `ahead` generations past the last export.
    pub fn report(&self, ahead: impl Into<BigUint>) {
        self.control.report(
            "gen",
            &self.start.generation,
            &self.done + ahead.into(),
            self.total.clone(),
        );
    }

    /// Exports the pattern from an engine that is `ahead` generations on, then returns `outcome`.
    pub fn catch_up(
        &mut self,
        ahead: impl Into<BigUint>,
        outcome: Result<(), Halt>,
        export: impl FnOnce(&Control) -> Result<Pattern, Halt>,
    ) -> Result<(), Halt> {
        let ahead = ahead.into();
        if ahead.is_zero() {
            return outcome;
        }
        let uninterruptible = (outcome == Err(Halt::Interrupted))
            .then(|| self.control.uninterruptible(CLEANUP_BYTES));
        let control = uninterruptible.as_ref().unwrap_or(self.control);
        let exported = export(control).and_then(|pattern| match self.pattern.palette() {
            // A one-layer engine exports black cells, so restore the colour.
            Palette::Only(Colour::White) if self.layers() == Layers::OneColour => {
                pattern.recoloured(Recolouring::To(Colour::White), control)
            }
            _ => Ok(pattern),
        });
        match exported {
            Ok(pattern) => {
                self.kernel.pass(ahead.bit(0));
                self.pattern = pattern;
                self.done += ahead;
            }
            Err(halt) => return outcome.and(Err(halt)),
        }
        outcome
    }

    pub fn position(&self) -> Position {
        Position {
            pattern: self.pattern.clone(),
            space: self.space,
            rule: self.rule().clone(),
            is_odd: self.kernel.is_odd,
        }
    }

    /// The held engine, if it has type `E` and is at the run's position, or else a new import.
    pub fn resume_or<E: Any>(
        &mut self,
        import: impl FnOnce(&Self) -> Result<E, Halt>,
    ) -> Result<E, Halt> {
        let held =
            self.held.take().and_then(|held| held.resumed(&self.position())?.downcast().ok());
        held.inspect(|_| Event::Resumed.note()).map_or_else(|| import(self), |engine| Ok(*engine))
    }

    pub fn hold(&mut self, engine: impl Any + Send + Sync) {
        self.held = Some(Held { engine: Box::new(engine), position: self.position() });
    }

    pub fn fits_tiles(&self) -> bool {
        with_layers!(self.layers(), |LAYERS| Tiles::<LAYERS>::can_hold(&self.pattern, self.control))
    }

    /// Steps on tiles until the run is over or `enough` says so.
    pub fn tile_slice(
        &mut self,
        enough: impl Fn(TileWork) -> bool + Sync,
    ) -> Result<TileWork, Halt> {
        with_layers!(self.layers(), |LAYERS| self.on_tiles::<LAYERS>(&enough))
    }

    fn on_tiles<const LAYERS: usize>(
        &mut self,
        enough: &(dyn Fn(TileWork) -> bool + Sync),
    ) -> Result<TileWork, Halt> {
        const PASS: u64 = tiles::PASS as u64;
        /// A progress report costs about a tile visit, so small patterns report only this often.
        const PASSES_PER_REPORT: u64 = 8;
        /// A pass over this many tiles takes long enough to report every time.
        const MANY_TILES: u64 = 1000;
        let control = self.control;
        let horizon = self.horizon();
        Event::TileSlice.note();
        let import = |run: &Self| {
            Tiles::<LAYERS>::import(&run.pattern, run.space, run.kernel.clone(), control)
        };
        let mut tiles = self.resume_or(import)?;
        let mut work = TileWork { left: horizon, tiles: tiles.count() as u64, visits: 0, awake: 0 };
        let outcome = control.enter(tiles.plan(horizon), || {
            loop {
                // Step the remainder first, so that the generations left are a multiple of `PASS`.
                work.left -= tiles.pass((work.left - 1) % PASS + 1, control)?;
                work.awake = tiles.awake() as u64;
                work.visits += work.awake;
                if work.left == 0 || tiles.is_asleep() || enough(work) {
                    return Ok(());
                }
                if work.left.is_multiple_of(PASSES_PER_REPORT * PASS) || work.awake > MANY_TILES {
                    self.report(horizon - work.left);
                }
            }
        });
        // A new import drops the tiles that have emptied, so a full memory only ends the slice.
        let ahead = horizon - work.left;
        let is_full = outcome == Err(Halt::OutOfMemory);
        let outcome = if is_full && ahead > 0 { Ok(()) } else { outcome };
        self.catch_up(ahead, outcome, |control| tiles.export(control))?;
        if tiles.is_asleep() {
            self.skip_periods(&PASS.into());
        }
        if !is_full && tiles.is_worth_holding(&self.pattern, control) {
            self.hold(tiles);
        }
        Ok(work)
    }
}
