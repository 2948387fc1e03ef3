//! Lists every answer to a search, once for all its positions, orientations and phases.

use std::collections::BTreeMap;

use hashbrown::HashSet;
use num_bigint::BigUint;

use super::backtrack::Backtracker;
use super::consequences::Consequences;
use super::error::SearchError;
use super::periodic::PeriodicSearch;
use super::turns::{Answer, Solver};
use crate::analysis::figures::normalised;
use crate::analysis::objects::{Classifier, Object, RunLimit};
use crate::base::control::{Budget, Control, Halt};
use crate::base::limits;
use crate::model::geometry::{Size, Spot};
use crate::model::rule::TwoState;
use crate::model::topology::Space;
use crate::model::world::World;

#[derive(Debug)]
pub struct Listing {
    /// Those with the fewest cells come first.
    pub answers: Vec<Listed>,
    /// Whether groups have been left out.
    pub is_strict: bool,
    pub end: ListingEnd,
}

impl Listing {
    /// How many of the answers are groups of separate objects.
    pub fn groups(&self) -> usize {
        self.answers.iter().filter(|answer| answer.is_group).count()
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Listed {
    /// The fewest in any phase that was found.
    pub cells: usize,
    pub apgcode: String,
    /// Whether it falls into parts that would each do the same alone.
    pub is_group: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListingEnd {
    Complete,
    TooMany,
    Interrupted,
}

struct Collector<'a> {
    wanted: &'a PeriodicSearch,
    is_strict: bool,
    classifier: Classifier<'a>,
    plane: World,
    /// The shapes so far, each in one orientation. Looking here is far quicker than naming them.
    seen: HashSet<Vec<Spot>>,
    by_code: BTreeMap<String, (usize, bool)>,
    budget: Budget<'a>,
}

impl PeriodicSearch {
    pub fn list(
        &self,
        world: &World,
        rule: TwoState,
        size: Size,
        is_strict: bool,
        control: &Control,
    ) -> Result<Listing, SearchError> {
        /// About a tenth of a second, between two reports of progress.
        const STEPS: u64 = 1_000_000;
        let plane = World { rule: rule.into(), ..World::empty(Space::Open) };
        let (seen, by_code) = Default::default();
        let classifier = Classifier::new(&plane, control);
        let mut collector = Collector {
            wanted: self,
            is_strict,
            classifier,
            plane,
            seen,
            by_code,
            budget: control.budget(),
        };
        let end = self.pose(world, rule, size, control, |problem, plan, cells_of| {
            let mut search =
                Backtracker::new(problem, &plan, Consequences::of(problem.table), control);
            while collector.by_code.len() < limits::LISTED_ANSWERS {
                control.check()?;
                control.report("answer", &BigUint::ZERO, collector.by_code.len(), u64::MAX);
                match search.work(STEPS)? {
                    Answer::Found(model) => {
                        collector.add(cells_of(&model))?;
                        search.pass_over();
                    }
                    Answer::NotYet => {}
                    Answer::None => return Ok(ListingEnd::Complete),
                }
            }
            Ok(ListingEnd::TooMany)
        });
        let end = match end {
            Err(SearchError::Halt(Halt::Interrupted)) if !collector.by_code.is_empty() => {
                ListingEnd::Interrupted
            }
            end => end?.unwrap_or(ListingEnd::Complete),
        };
        let listed = |(apgcode, (cells, is_group))| Listed { cells, apgcode, is_group };
        let mut answers = Vec::from_iter(collector.by_code.into_iter().map(listed));
        answers.sort_unstable();
        Ok(Listing { answers, is_strict, end })
    }
}

impl Collector<'_> {
    /// Runs an answer, which both checks it and gives its code.
    fn add(&mut self, cells: Vec<Spot>) -> Result<(), SearchError> {
        let shape = self.plane.rule.symmetries().map(|turn| normalised(&cells, turn)).min();
        if !self.seen.insert(shape.unwrap_or_default()) {
            return Ok(());
        }
        self.budget.spend(2 * size_of_val(&cells[..]) + 256)?;
        let limit = RunLimit::full(self.wanted.period.into());
        let cycle = self.classifier.cycle(&cells, limit)?;
        let cycle = cycle.filter(|cycle| {
            (cycle.period, cycle.shift) == (self.wanted.period.into(), self.wanted.shift)
        });
        let cycle = cycle.ok_or(SearchError::WrongAnswer)?;
        let is_group = self.classifier.objects(&cells, limit)?.is_some_and(|parts| parts.len() > 1);
        if !(is_group && self.is_strict) {
            let code = Object::new(&cycle, &mut self.classifier.stepper)?.apgcode;
            let (fewest, _) = self.by_code.entry(code).or_insert((cells.len(), is_group));
            *fewest = cells.len().min(*fewest);
        }
        Ok(())
    }
}
