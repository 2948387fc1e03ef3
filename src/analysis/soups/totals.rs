//! Running totals of the objects that soups have left. Soups are identified by number.

use std::cmp::Reverse;

use hashbrown::HashMap;

use crate::analysis::census::Tally;
use crate::format::catalogue::name_of;
use crate::model::rule::Rule;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ObjectCount {
    pub tally: Tally,
    /// The first soup that left this object.
    pub soup: u64,
}

#[derive(Default)]
pub struct Totals {
    by_code: HashMap<String, ObjectCount>,
    /// The longest lifespan and its soup. `Reverse` makes `max` prefer the earliest soup in a tie.
    pub longest: Option<(u64, Reverse<u64>)>,
    pub unsettled: Vec<u64>,
    /// How many of the unsettled soups exploded.
    pub exploded: u64,
}

impl Totals {
    /// The tally for an object found in `soup`. Soups must be added in increasing order.
    pub fn tally(&mut self, apgcode: &str, soup: u64) -> &mut Tally {
        &mut self
            .by_code
            .entry_ref(apgcode)
            .or_insert_with(|| ObjectCount { tally: Tally::default(), soup })
            .tally
    }

    pub fn add_later(&mut self, later: Self) {
        for (apgcode, ObjectCount { tally: more, soup }) in later.by_code {
            let tally = self.tally(&apgcode, soup);
            tally.white += more.white;
            tally.black += more.black;
            tally.mixed += more.mixed;
        }
        self.longest = self.longest.max(later.longest);
        self.unsettled.extend(later.unsettled);
        self.exploded += later.exploded;
    }

    /// Commonest first.
    pub fn finds(&self, rule: &Rule) -> Vec<ObjectCount> {
        let named = |(apgcode, find): (&String, &ObjectCount)| ObjectCount {
            tally: Tally {
                name: name_of(apgcode, rule),
                apgcode: Some(apgcode.clone()),
                ..find.tally
            },
            soup: find.soup,
        };
        let mut finds = Vec::from_iter(self.by_code.iter().map(named));
        finds.sort_by(|one, other| one.tally.apgcode.cmp(&other.tally.apgcode));
        finds.sort_by_key(|find| (Reverse(find.tally.count()), find.tally.name.is_none()));
        finds
    }
}
