//! Runs random soups to the end and adds up what they leave.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Stepper;
use super::fate::fate_on_plane;
use super::objects::{Classifier, split_cycle};
use crate::base::control::{Control, Halt};
use crate::format::catalogue::name_of;
use crate::model::cell::Colour;
use crate::model::pattern::Builder;
use crate::model::random::Random;
use crate::model::rule::Rule;
use crate::model::topology::Space;
use crate::model::world::World;

const SIDE: i64 = 16;
/// A soup that is still going by then almost surely grows for ever.
pub const HORIZON: u64 = 60_000;

/// Soup `index` of a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soup {
    pub seed: u64,
    pub index: u64,
}

impl Soup {
    /// Reads `soup:SEED:K`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let (seed, index) = name.strip_prefix("soup:")?.split_once(':')?;
        Some(Self { seed: seed.parse().ok()?, index: index.parse().ok()? })
    }

    pub fn world(self, control: &Control) -> Result<World, Halt> {
        let mut random = Random::new(self.seed, self.index);
        let mut builder = Builder::new(control);
        (0..SIDE).try_for_each(|y| {
            builder.add_word(0, y, random.word() >> (64 - SIDE), Colour::Black)
        })?;
        Ok(World::empty(Space::Open).with_pattern(builder.finish()?))
    }
}

impl std::fmt::Display for Soup {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "soup:{}:{}", self.seed, self.index)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Find {
    pub apgcode: String,
    pub name: Option<&'static str>,
    pub count: u64,
    /// The first soup that left one.
    pub soup: Soup,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Haul {
    pub first: Soup,
    pub soups: u64,
    /// Commonest first.
    pub finds: Vec<Find>,
    /// The soup that took longest to settle, and how long; the first of them in a tie.
    pub longest: Option<(Soup, u64)>,
    /// The soups that did not settle into known objects, and are left out of the counts.
    pub unsettled: Vec<Soup>,
}

/// What some of the soups have left. Soups are known by their numbers.
#[derive(Default)]
struct Totals {
    by_code: BTreeMap<String, Sightings>,
    /// The lifespan and the soup, such that the greatest is the first of the longest.
    longest: Option<(u64, Reverse<u64>)>,
    unsettled: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Sightings {
    count: u64,
    first_soup: u64,
}

impl Totals {
    fn count(&mut self, apgcode: &str, more: Sightings) {
        match self.by_code.get_mut(apgcode) {
            Some(so_far) => {
                so_far.count += more.count;
                so_far.first_soup = so_far.first_soup.min(more.first_soup);
            }
            None => _ = self.by_code.insert(apgcode.into(), more),
        }
    }

    fn add_soup(&mut self, soup: Soup, classifier: &mut Classifier<'_>) -> Result<(), Halt> {
        let start = soup.world(classifier.control())?;
        let Some(fate) = fate_on_plane(&start, HORIZON, classifier, &|_| {})? else {
            self.unsettled.push(soup.index);
            return Ok(());
        };
        for part in &fate.parts {
            for placed in split_cycle(part, classifier)? {
                self.count(&placed.object.apgcode, Sightings { count: 1, first_soup: soup.index });
            }
        }
        // The exact lifespan is dear, and matters only if it could be the longest.
        if self.longest.is_none_or(|(longest, _)| fate.at > longest) {
            let lifespan = fate.onset(&start, &mut classifier.stepper)?.at;
            self.longest = self.longest.max(Some((lifespan, Reverse(soup.index))));
        }
        Ok(())
    }

    fn add_totals(&mut self, other: Self) {
        for (apgcode, &sightings) in &other.by_code {
            self.count(apgcode, sightings);
        }
        self.longest = self.longest.max(other.longest);
        self.unsettled.extend(other.unsettled);
    }

    fn into_haul(mut self, first: Soup, soups: u64) -> Haul {
        let soup = |index| Soup { index, ..first };
        let find = |(apgcode, sightings): (String, Sightings)| Find {
            name: name_of(&apgcode, Rule::LIFE),
            apgcode,
            count: sightings.count,
            soup: soup(sightings.first_soup),
        };
        let mut finds: Vec<Find> = self.by_code.into_iter().map(find).collect();
        finds.sort_by_key(|find| (Reverse(find.count), find.name.is_none()));
        self.unsettled.sort_unstable();
        let unsettled = self.unsettled.into_iter().map(soup).collect();
        let longest = self.longest.map(|(lifespan, Reverse(index))| (soup(index), lifespan));
        Haul { first, soups, finds, longest, unsettled }
    }
}

pub fn search(first: Soup, soups: u64, control: &Control) -> Result<Haul, Halt> {
    /// Little that HashLife learns from one soup helps with another, so it is not let pile up.
    const SOUPS_PER_ENGINE: u64 = 64;
    let taken = AtomicU64::new(0);
    let shares = control.map(true, vec![(); control.threads], |()| {
        // Each thread has whole soups to itself.
        let alone = Control::new(control.monitor.clone(), control.memory / control.threads, 1);
        let mut classifier = Classifier::new(&World::empty(Space::Open), &alone);
        let mut totals = Totals::default();
        let mut soups_on_engine = 0;
        loop {
            let number = taken.fetch_add(1, Ordering::Relaxed);
            if number >= soups {
                return Ok(totals);
            }
            soups_on_engine += 1;
            if soups_on_engine % SOUPS_PER_ENGINE == 0 {
                classifier.stepper = Stepper::new(&alone);
            }
            control.report("soup", &first.index.into(), number, soups);
            let soup = Soup { index: first.index + number, ..first };
            if let Err(halt) = totals.add_soup(soup, &mut classifier) {
                // Leaves no soups for the other threads.
                taken.store(soups, Ordering::Relaxed);
                return Err(halt);
            }
        }
    });
    let mut totals = Totals::default();
    for share in shares {
        totals.add_totals(share?);
    }
    Ok(totals.into_haul(first, soups))
}
