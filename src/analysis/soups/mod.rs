//! Runs random soups until they settle, and counts the objects that they leave.
//!
//! 1. Most soups run on the fast path in [`runner`]. Those that it cannot decide, and all
//!    two-colour soups, go to the general engines. Either way the result is proved.
//! 2. A soup that is still growing at [`HORIZON`] is split up. Its guns and puffers are counted
//!    under Catagolue's `yl` codes, without their output, and the rest is counted as usual.
//! 3. If that fails, or the soup has exploded, it is listed as unsettled and not counted. A soup
//!    has exploded once it has over 4000 cells plus one per two generations, times
//!    [`Layout::copies`].

mod linear;
mod runner;
mod soup;
mod square;
mod totals;

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use self::runner::SoupRunner;
pub use self::soup::{Layout, Recipe, Source};
pub use self::totals::ObjectCount;
use self::totals::Totals;
use super::Stepper;
use super::cycle::Cycle;
use super::fate::{Fate, Moment, fate_on_plane};
use super::growth::split_mechanisms;
use super::objects::{Classifier, split_cycle};
use crate::base::control::{Control, Halt};
use crate::model::cell::Colour;
use crate::model::rule::TwoState;
use crate::model::topology::Space;
use crate::model::world::World;

/// A soup that has not settled by this generation almost surely grows for ever.
pub const HORIZON: u64 = 60_000;
/// A rule is explosive, and the search ends, if a quarter of the first `TRIAL` soups explode.
const TRIAL: u64 = 8;
/// How many soups a thread takes at a time. Ctrl-C discards unfinished batches.
const BATCH: u64 = 32;

/// Which soups to run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SoupRequest {
    pub recipe: Recipe,
    pub rule: TwoState,
    pub numbers: Range<u64>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct SoupCensus {
    /// The request, cut down to the soups that were actually run.
    pub request: SoupRequest,
    pub is_cut_short: bool,
    /// Commonest first.
    pub finds: Vec<ObjectCount>,
    /// The number and lifespan of the soup that took longest to settle. The earliest wins a tie.
    pub longest: Option<(u64, u64)>,
    /// The soups that did not settle into known objects, and are left out of the counts.
    pub unsettled: Vec<u64>,
}

impl SoupCensus {
    pub fn soups(&self) -> u64 {
        self.request.numbers.end - self.request.numbers.start
    }
}

/// Finished batches wait in `early`, and join `totals` once all earlier batches have finished.
#[derive(Default)]
struct FinishedBatches {
    totals: Totals,
    end: u64,
    early: BTreeMap<u64, (u64, Totals)>,
}

impl FinishedBatches {
    /// Adds a batch, and returns the longest lifespan in `totals` so far.
    fn add(&mut self, numbers: Range<u64>, totals: Totals) -> Option<u64> {
        self.early.insert(numbers.start, (numbers.end, totals));
        while let Some((end, totals)) = self.early.remove(&self.end) {
            self.totals.add_later(totals);
            self.end = end;
        }
        self.totals.longest.map(|(lifespan, _)| lifespan)
    }
}

/// None if the rule is explosive. An interrupt after the trial soups returns the counts so far.
pub fn search(request: &SoupRequest, control: &Control) -> Result<Option<SoupCensus>, Halt> {
    let Range { start, end } = request.numbers;
    let ledger = Mutex::new(FinishedBatches { end: start, ..FinishedBatches::default() });
    let open = || ledger.lock().unwrap_or_else(PoisonError::into_inner);
    let trial_end = end.min(start + TRIAL);
    let report = |numbers, totals| open().add(numbers, totals);
    run_batches(request, start..trial_end, 1, control, &report)?;
    if 4 * open().totals.exploded >= trial_end - start {
        return Ok(None);
    }
    let outcome = run_batches(request, trial_end..end, BATCH, control, &report);
    if outcome == Err(Halt::OutOfMemory) {
        outcome?;
    }
    let FinishedBatches { totals, end: reached, .. } = std::mem::take(&mut *open());
    Ok(Some(SoupCensus {
        request: SoupRequest { numbers: start..reached, ..request.clone() },
        is_cut_short: reached < end,
        finds: totals.finds(&request.rule.into()),
        longest: totals.longest.map(|(lifespan, Reverse(soup))| (soup, lifespan)),
        unsettled: totals.unsettled,
    }))
}

fn run_batches(
    request: &SoupRequest,
    numbers: Range<u64>,
    batch: u64,
    control: &Control,
    report: &(dyn Fn(Range<u64>, Totals) -> Option<u64> + Sync),
) -> Result<(), Halt> {
    let Range { start, end } = request.numbers;
    let taken = AtomicU64::new(numbers.start);
    let shares = control.map(true, vec![(); control.threads], |()| {
        // Threads share out the soups, so each soup runs on a single thread.
        let alone = Control::new(control.monitor.clone(), control.memory / control.threads, 1);
        let plane = World { rule: request.rule.into(), ..World::empty(Space::Open) };
        let has_soup_grid =
            !request.recipe.has_both_colours && alone.afford(2 * SoupRunner::BYTES).is_ok();
        let runner = has_soup_grid.then(|| SoupRunner::new(&plane.rule));
        let mut worker =
            Worker { request, classifier: Classifier::new(&plane, &alone), runner, longest: None };
        loop {
            let first = taken.fetch_add(batch, Ordering::Relaxed);
            if first >= numbers.end {
                return Ok(());
            }
            control.report("soup", &start.into(), first - start, end - start);
            let batch = first..numbers.end.min(first + batch);
            // On a halt, mark all soups as taken so that the other threads stop too.
            let totals =
                worker.run(batch.clone()).inspect_err(|_| taken.store(end, Ordering::Relaxed))?;
            worker.longest = worker.longest.max(report(batch, totals));
        }
    });
    shares.into_iter().collect()
}

struct Worker<'a> {
    request: &'a SoupRequest,
    classifier: Classifier<'a>,
    runner: Option<SoupRunner>,
    /// The longest lifespan that this worker knows of among earlier soups.
    longest: Option<u64>,
}

impl Worker<'_> {
    fn run(&mut self, numbers: Range<u64>) -> Result<Totals, Halt> {
        // HashLife's cache is of little use for other soups, so start each batch with an empty one.
        self.classifier.stepper = Stepper::new(self.classifier.control());
        let mut totals = Totals::default();
        numbers.into_iter().try_for_each(|soup| self.add_soup(soup, &mut totals))?;
        Ok(totals)
    }

    fn add_soup(&mut self, soup: u64, totals: &mut Totals) -> Result<(), Halt> {
        let control = self.classifier.control();
        let start =
            World { rule: self.request.rule.into(), ..self.request.recipe.world(soup, control)? };
        // The runner cannot measure lifespans, so it gives up on a soup that may beat the longest.
        if let (Some(runner), Some(longest)) = (&mut self.runner, self.longest)
            && let Some(ash) = runner.ash(&start, longest, &mut self.classifier)?
        {
            ash.iter().for_each(|placed| totals.tally(&placed.object.apgcode, soup).black += 1);
            return Ok(());
        }
        let copies = self.request.recipe.layout.copies();
        // The threshold allows for a great deal of ash and three switch engines.
        let has_exploded =
            |now: &Moment| now.world.population() > ((4000 + now.at / 2) * copies).into();
        let stopped = OnceCell::new();
        let goes_on = |now: &Moment| {
            let stops = has_exploded(now) || now.at >= HORIZON;
            !(stops && stopped.set(now.clone()).is_ok())
        };
        let mut fate = fate_on_plane(&start, HORIZON, &mut self.classifier, &goes_on)?;
        if let Some(last) = stopped.get() {
            if has_exploded(last) {
                totals.exploded += 1;
            } else if self.add_growing(&last.world, soup, totals)? {
                return Ok(());
            } else {
                // Rerun with the final search for a long period, put off as growth is far likelier.
                fate = fate_on_plane(&start, HORIZON, &mut self.classifier, &|_| true)?;
            }
        }
        let Some(fate) = fate else {
            totals.unsettled.push(soup);
            return Ok(());
        };
        self.add_objects(&fate, soup, totals)?;
        // Finding the exact lifespan is expensive, so do it only if it could be the longest.
        if self.longest.is_none_or(|longest| fate.at > longest) {
            let lifespan = fate.onset(&start, &mut self.classifier.stepper)?.at;
            self.longest = self.longest.max(Some(lifespan));
            totals.longest = totals.longest.max(Some((lifespan, Reverse(soup))));
        }
        Ok(())
    }

    fn add_objects(&mut self, fate: &Fate, soup: u64, totals: &mut Totals) -> Result<(), Halt> {
        for part in &fate.parts {
            if !self.request.recipe.has_both_colours {
                for placed in split_cycle(part, &mut self.classifier)? {
                    totals.tally(&placed.object.apgcode, soup).black += 1;
                }
                continue;
            }
            let shape =
                Cycle::new(part.world.shape(self.classifier.control())?, part.period, part.shift);
            for placed in split_cycle(&shape, &mut self.classifier)? {
                let colours = placed.cells().filter_map(|cell| part.world.pattern.cell_at(cell));
                totals.tally(&placed.object.apgcode, soup).add(colours);
            }
        }
        Ok(())
    }

    /// Counts a soup made of guns, puffers and settled ash, or returns false if it is anything
    /// else. The output of the guns and puffers is endless, so it is not counted.
    fn add_growing(&mut self, world: &World, soup: u64, totals: &mut Totals) -> Result<bool, Halt> {
        let control = self.classifier.control();
        let (parts, rest) = split_mechanisms(&world.shape(control)?, &mut self.classifier)?;
        let in_colour = |shape: &World| {
            world.pattern.without(&world.pattern.without(&shape.pattern, control)?, control)
        };
        let mut codes = Vec::new();
        for (mechanism, part) in &parts {
            let Some(code) = linear::code(part, mechanism, &mut self.classifier.stepper)? else {
                return Ok(false);
            };
            codes.push((code, in_colour(part)?));
        }
        if codes.is_empty() {
            return Ok(false);
        }
        let rest = rest.with_pattern(in_colour(&rest)?);
        let Some(fate) = fate_on_plane(&rest, 1, &mut self.classifier, &|_| true)? else {
            return Ok(false);
        };
        self.add_objects(&fate, soup, totals)?;
        for (code, cells) in codes {
            let is_present = |colour: &Colour| cells.count(*colour) > 0u8.into();
            totals
                .tally(&code, soup)
                .add([Colour::White, Colour::Black].into_iter().filter(is_present));
        }
        Ok(true)
    }
}
