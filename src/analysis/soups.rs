//! Runs random soups to the end and adds up what they leave.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use super::census::find_objects;
use super::cluster::Metric;
use super::escape::fate_on_plane;
use super::orbit::{Lab, Placed};
use super::{Stepper, names};
use crate::cell::Colour;
use crate::control::{Control, Halt};
use crate::geometry::Space;
use crate::pattern::Builder;
use crate::random::Random;
use crate::rule::Rule;
use crate::world::World;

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
        let (mut random, mut builder) = (Random::new(self.seed, self.index), Builder::new(control));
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

/// One thread's share of a haul.
#[derive(Default)]
struct Catch {
    /// By apgcode: the count, and the first soup.
    finds: BTreeMap<String, (u64, u64)>,
    longest: Option<(u64, Reverse<u64>)>,
    unsettled: Vec<u64>,
}

impl Catch {
    fn count(&mut self, apgcode: &str, count: u64, index: u64) {
        match self.finds.get_mut(apgcode) {
            Some((total, first)) => (*total, *first) = (*total + count, index.min(*first)),
            None => _ = self.finds.insert(apgcode.into(), (count, index)),
        }
    }

    fn add(&mut self, soup: Soup, lab: &mut Lab<'_>) -> Result<(), Halt> {
        let start = soup.world(lab.stepper.control)?;
        let Some(fate) = fate_on_plane(&start, HORIZON, lab, &|_| {})? else {
            self.unsettled.push(soup.index);
            return Ok(());
        };
        let cells = fate.world.pattern.spots(usize::MAX).unwrap_or_default();
        let objects = find_objects(&cells, Metric::of(Space::Open), lab)?;
        if objects.iter().map(Placed::population).sum::<usize>() != cells.len() {
            self.unsettled.push(soup.index);
            return Ok(());
        }
        objects.iter().for_each(|placed| self.count(&placed.object.apgcode, 1, soup.index));
        // The exact lifespan is dear, and matters only if it could be the longest.
        if self.longest.is_none_or(|(longest, _)| fate.at > longest) {
            let (lifespan, _) = fate.onset(&start, &mut lab.stepper)?;
            self.longest = self.longest.max(Some((lifespan, Reverse(soup.index))));
        }
        Ok(())
    }
}

pub fn search(first: Soup, soups: u64, control: &Control) -> Result<Haul, Halt> {
    let taken = AtomicU64::new(0);
    let catches = control.map(true, vec![(); control.threads], |()| {
        // Each thread has whole soups to itself.
        let alone = Control::new(control.monitor.clone(), control.memory / control.threads, 1);
        let (mut lab, mut catch) = (Lab::new(Stepper::new(&alone), Rule::LIFE), Catch::default());
        loop {
            let number = taken.fetch_add(1, Ordering::Relaxed);
            if number >= soups {
                return Ok(catch);
            }
            control.report("soup", &first.index.into(), number, soups);
            catch
                .add(Soup { index: first.index + number, ..first }, &mut lab)
                .inspect_err(|_| taken.store(soups, Ordering::Relaxed))?;
        }
    });
    let mut all = Catch::default();
    for catch in catches {
        let catch: Catch = catch?;
        catch.finds.iter().for_each(|(apgcode, &(count, index))| all.count(apgcode, count, index));
        all.longest = all.longest.max(catch.longest);
        all.unsettled.extend(catch.unsettled);
    }
    let soup = |index| Soup { index, ..first };
    let find = |(apgcode, (count, index)): (String, _)| Find {
        name: names::name(&apgcode, Rule::LIFE),
        apgcode,
        count,
        soup: soup(index),
    };
    let mut finds: Vec<Find> = all.finds.into_iter().map(find).collect();
    finds.sort_by_key(|find| (Reverse(find.count), find.name.is_none()));
    all.unsettled.sort_unstable();
    let longest = all.longest.map(|(lifespan, Reverse(index))| (soup(index), lifespan));
    Ok(Haul {
        first,
        soups,
        finds,
        longest,
        unsettled: all.unsettled.into_iter().map(soup).collect(),
    })
}
