//! Splits a cycle into parts that evolve the same without each other, using union-find.
//!
//! Each cell of the first phase starts as its own part. A cell that survives or is born joins the
//! parts of all the live cells in its neighbourhood, and so does a cell that dies. Parts that share
//! only dead neighbours stay separate, unless one part alone would cause a birth there that the
//! other prevents.
//!
//! An unchanged neighbourhood gives no new information, so after the first generation only the
//! neighbours of changed cells are visited.

use hashbrown::{HashMap, HashSet};

use crate::analysis::cycle::Cycle;
use crate::base::control::{Control, Halt};
use crate::model::geometry::Spot;
use crate::model::pattern::Pattern;
use crate::model::rule::{Neighbourhood, Reach, Table};
use crate::model::topology::Topology;

/// Identifies a part by the index of any of its cells in the first phase.
type Label = u32;
const DEAD: Label = Label::MAX;
/// The labels of a neighbourhood.
type Around = [Label; 9];
/// How many cells are processed between two checks for an interrupt.
const BATCH: usize = 4096;

/// The cells of each independent part, in the cycle's first phase.
pub fn independent_parts(cycle: &Cycle, control: &Control) -> Result<Vec<Vec<Spot>>, Halt> {
    let cells = cycle.world.pattern.spots(usize::MAX).unwrap_or_default();
    let mut parts = Parts::new(&cells, cycle);
    let mut changed = cells.clone();
    for _ in 0..cycle.period {
        changed = parts.step(&changed, control)?;
        control.afford(parts.bytes())?;
    }
    control.check()?;
    parts.close(&cells, cycle.shift);
    parts.join_where_birth_is_prevented(control)?;

    let mut numbers = HashMap::new();
    let mut groups: Vec<Vec<Spot>> = Vec::new();
    for (label, &cell) in (0..).zip(&cells) {
        control.check_now_and_then(label as usize + 1)?;
        let number = *numbers.entry(parts.sets.root(label)).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[number].push(cell);
    }
    Ok(groups)
}

struct Parts {
    /// The rule tables for alternate generations, which differ only under some B0 rules.
    tables: [Table; 2],
    is_second_due: bool,
    reach: Reach,
    topology: Topology,
    labels: Labels,
    sets: Sets,
    /// Each neighbourhood where a cell stayed dead between several parts, and which table applied.
    shared: HashSet<(Around, bool)>,
}

impl Parts {
    fn new(cells: &[Spot], cycle: &Cycle) -> Self {
        let rule = cycle.world.rule.two_state().expect("only two-state rules have objects");
        let mut labels = Labels::default();
        (0..).zip(cells).for_each(|(label, &cell)| labels.set(cell, label));
        Self {
            tables: [0u8, 1].map(|ahead| rule.table_at(&(&cycle.world.generation + ahead))),
            is_second_due: false,
            reach: rule.reach(),
            topology: cycle.world.space.topology(),
            labels,
            sets: Sets((0..cells.len() as Label).collect()),
            shared: HashSet::new(),
        }
    }

    fn bytes(&self) -> u64 {
        (self.labels.0.allocation_size() + self.shared.allocation_size()) as u64
    }

    fn neighbourhood(&self, (x, y): Spot) -> [Option<Spot>; 9] {
        Neighbourhood::OFFSETS.map(|(dx, dy)| self.topology.locate((x + dx, y + dy)))
    }

    fn around(&self, place: Spot) -> Around {
        let mut labels =
            self.neighbourhood(place).map(|cell| cell.map_or(DEAD, |cell| self.labels.get(cell)));
        if self.reach != Reach::Moore {
            let is_unseen = |cell| cell != Neighbourhood::MIDDLE && !self.reach.cells().has(cell);
            (0..9).filter(|&cell| is_unseen(cell)).for_each(|cell| labels[cell] = DEAD);
        }
        labels
    }

    /// Advances one generation around the cells that last `changed`, and returns the new changes.
    fn step(&mut self, changed: &[Spot], control: &Control) -> Result<Vec<Spot>, Halt> {
        let places = changed.iter().flat_map(|&cell| self.neighbourhood(cell)).flatten();
        let places = Pattern::from_spots(places, control)?.spots(usize::MAX).unwrap_or_default();
        let mut changes = Vec::new();
        let mut barren = Vec::new();
        for batch in places.chunks(BATCH) {
            control.check()?;
            for &place in batch {
                let around = self.around(place);
                let is_alive = around[Neighbourhood::MIDDLE] != DEAD;
                let will_live = self.tables[usize::from(self.is_second_due)]
                    .next(Neighbourhood::new(around.map(|l| l != DEAD)));
                if !is_alive && !will_live {
                    barren.push(place);
                    continue;
                }
                let part = self.sets.join_all(around);
                if is_alive != will_live {
                    changes.push((place, if will_live { part } else { DEAD }));
                }
            }
        }
        // Do this after the joins, when most cells that stay dead turn out to touch only one part.
        for batch in barren.chunks(BATCH) {
            control.check()?;
            batch.iter().for_each(|&place| self.note_if_shared(place));
        }
        changes.iter().for_each(|&(place, label)| self.labels.set(place, label));
        if self.tables[0] == self.tables[1] {
            return Ok(changes.into_iter().map(|(place, _)| place).collect());
        }
        // The next table may treat the same neighbourhood differently, so revisit every live cell.
        self.is_second_due ^= true;
        Ok(places.into_iter().filter(|&place| self.labels.get(place) != DEAD).collect())
    }

    fn note_if_shared(&mut self, place: Spot) {
        let parts = self.sets.roots(self.around(place));
        let mut live = parts.iter().filter(|&&part| part != DEAD);
        if live.next().is_some_and(|first| live.any(|part| part != first)) {
            self.shared.insert((parts, self.is_second_due));
        }
    }

    /// After a whole period, joins each original cell with the cell now in its (shifted) position.
    fn close(&mut self, cells: &[Spot], (dx, dy): Spot) {
        for (label, (x, y)) in (0..).zip(cells) {
            let now = self.topology.locate((x + dx, y + dy));
            self.sets.join_all([label, now.map_or(DEAD, |cell| self.labels.get(cell))]);
        }
    }

    /// Goes in rounds, so that the result does not depend on the order of the cells.
    fn join_where_birth_is_prevented(&mut self, control: &Control) -> Result<(), Halt> {
        loop {
            control.check()?;
            let would_give_birth = |(around, is_second): &(Around, bool)| {
                let table = self.tables[usize::from(*is_second)];
                let parts = self.sets.roots(*around);
                let alone = |part: Label| Neighbourhood::new(parts.map(|other| other == part));
                parts.iter().any(|&part| part != DEAD && table.next(alone(part)))
            };
            let prevented: Vec<_> = self.shared.extract_if(would_give_birth).collect();
            if prevented.is_empty() {
                return Ok(());
            }
            for (around, _) in prevented {
                self.sets.join_all(around);
            }
        }
    }
}

/// The label of every live cell, in blocks of 8x8 so that neighbours lie together in memory.
#[derive(Default)]
struct Labels(HashMap<Spot, [[Label; 8]; 8]>);

impl Labels {
    fn get(&self, (x, y): Spot) -> Label {
        let block = self.0.get(&(x >> 3, y >> 3));
        block.map_or(DEAD, |block| block[y as usize % 8][x as usize % 8])
    }

    fn set(&mut self, (x, y): Spot, label: Label) {
        let block = self.0.entry((x >> 3, y >> 3)).or_insert([[DEAD; 8]; 8]);
        block[y as usize % 8][x as usize % 8] = label;
    }
}

/// Disjoint sets of labels. Each label points towards the least in its set.
struct Sets(Vec<Label>);

impl Sets {
    fn root(&mut self, mut label: Label) -> Label {
        while label != DEAD && self.0[label as usize] != label {
            let grandparent = self.0[self.0[label as usize] as usize];
            self.0[label as usize] = grandparent;
            label = grandparent;
        }
        label
    }

    fn roots<const N: usize>(&mut self, labels: [Label; N]) -> [Label; N] {
        labels.map(|label| self.root(label))
    }

    /// Merges the sets of the live labels, and returns the root.
    fn join_all<const N: usize>(&mut self, labels: [Label; N]) -> Label {
        let roots = self.roots(labels);
        let least = roots.into_iter().min().unwrap_or(DEAD);
        for root in roots.into_iter().filter(|&root| root != DEAD) {
            self.0[root as usize] = least;
        }
        least
    }
}
