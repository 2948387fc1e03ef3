//! Breadth-first search, with rounds of depth-first search that keep its frontier small.
//!
//! Breadth first finds short ships, and ends when the width is exhausted, because it drops a
//! partial ship that ends as an earlier one did. When the frontier grows too large, each of its
//! partial ships is searched a few rows deeper than last time, and those that fail are dropped.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;

use super::order::{EMPTY, Order, Row};
use super::probe::{Depth, Probe};
use super::tables::Tables;
use super::tree::{Link, Node, ROOT, Tree};
use crate::base::control::{Control, Halt};

/// A larger frontier is thinned out.
const MOST_TIPS: usize = 1 << 9;
/// How many rows deeper each round looks than the one before.
const DEEPENING: usize = 5;
/// A thread takes this many tips at a time in a breadth-first step.
const TIPS_PER_TASK: usize = 32;

/// A partial ship on the frontier.
struct Tip {
    node: Node,
    /// Where its last depth-first search ended.
    path: Vec<Row>,
}

pub struct Frontier<'a, const WORDS: usize> {
    order: &'a Order,
    tables: &'a Tables<WORDS>,
    control: &'a Control,
    tree: Tree<'a>,
    tips: Vec<Tip>,
    /// The rows of each tip, and the rows to which the last round searched.
    length: usize,
    searched: usize,
}

impl<'a, const WORDS: usize> Frontier<'a, WORDS> {
    pub fn new(
        order: &'a Order,
        tables: &'a Tables<WORDS>,
        mirrored_bits: Option<u32>,
        control: &'a Control,
    ) -> Self {
        let tips = vec![Tip { node: ROOT, path: Vec::new() }];
        let tree = Tree::new(order, mirrored_bits);
        Self { order, tables, control, tree, tips, length: 0, searched: 0 }
    }

    /// All the rows of a ship, or `None` if there is no ship.
    pub fn search(mut self) -> Result<Option<Vec<Row>>, Halt> {
        while !self.tips.is_empty() {
            let rows = self.length.max(self.searched) / self.order.period;
            self.control.report("row", &BigUint::ZERO, rows, u64::MAX);
            let ship = if self.tips.len() > MOST_TIPS { self.thin_out()? } else { None };
            if let Some(Tip { node, path }) =
                ship.map_or_else(|| self.widen(), |ship| Ok(Some(ship)))?
            {
                let mut rows = Vec::new();
                self.tree.last_rows(node, self.length, &mut rows);
                return Ok(Some([rows, path].concat()));
            }
        }
        Ok(None)
    }

    fn check(&self) -> Result<(), Halt> {
        let depth = self.searched.saturating_sub(self.length);
        let tips = self.tips.len() * (size_of::<Tip>() + depth * size_of::<Row>());
        let tree = self.tree.size() as u64 * Tree::NODE_BYTES;
        self.control.afford(self.tables.bytes() + tree + 2 * tips as u64)?;
        self.tables.check()
    }

    fn start(&self, probe: &mut Probe<'_, WORDS>, tip: &Tip) -> Result<(), Halt> {
        self.check()?;
        let mut rows = Vec::new();
        self.tree.last_rows(tip.node, probe.rows_needed(self.length), &mut rows);
        probe.begin(&rows);
        Ok(())
    }

    /// Adds one row to every tip in every way. Returns a ship, if that completes one.
    fn widen(&mut self) -> Result<Option<Tip>, Halt> {
        let tasks = self.tips.chunks(TIPS_PER_TASK).collect();
        let batches = self.control.map(true, tasks, |tips| self.children(tips));
        let mut tips = Vec::new();
        for batch in batches {
            for Child { link, hash, has_ended, path } in batch? {
                if has_ended && link.doubts == 0 {
                    return Ok(Some(Tip { node: link.parent, path: Vec::new() }));
                }
                // A ship of a shorter period is of no use as the front of another.
                if !has_ended || link.doubts & EMPTY != 0 {
                    tips.extend(
                        self.tree.add(link, self.length + 1, hash).map(|node| Tip { node, path }),
                    );
                }
            }
        }
        self.tips = tips;
        self.length += 1;
        Ok(None)
    }

    fn children(&self, tips: &[Tip]) -> Result<Vec<Child>, Halt> {
        let mut probe = Probe::new(self.order, self.tables);
        let mut children = Vec::new();
        let mut choices = Vec::new();
        for tip in tips {
            self.start(&mut probe, tip)?;
            choices.clear();
            choices.extend(probe.choices().skip(probe.rank_of(tip.path.first())));
            for &row in &choices {
                self.tables.check()?;
                if probe.push(row) {
                    let doubts = self.order.doubts_after(self.tree.doubts(tip.node), &probe.rows);
                    children.push(Child {
                        link: Link { parent: tip.node, row, doubts },
                        hash: self.tree.hash(&probe.rows),
                        has_ended: self.order.has_ended(&probe.rows),
                        path: tip.path.strip_prefix(&[row]).unwrap_or_default().into(),
                    });
                    probe.rows.pop();
                }
            }
        }
        Ok(children)
    }

    /// Drops the tips that lead nowhere. Returns the first ship that turns up, on any number of threads.
    fn thin_out(&mut self) -> Result<Option<Tip>, Halt> {
        self.searched = self.searched.max(self.length) + DEEPENING;
        let taken = AtomicUsize::new(0);
        let first_ship = AtomicUsize::new(usize::MAX);
        let shares = self.control.map(true, vec![(); self.control.threads], |()| {
            let mut probe = Probe::new(self.order, self.tables);
            let mut ends = Vec::new();
            loop {
                let index = taken.fetch_add(1, Relaxed);
                let is_wanted = || index < first_ship.load(Relaxed);
                let Some(tip) = self.tips.get(index).filter(|_| is_wanted()) else {
                    return Ok(ends);
                };
                // A ship may start in any phase, so the empty one stays until each has had its turn.
                if self.tree.doubts(tip.node) & EMPTY != 0 {
                    ends.push((index, Vec::new()));
                    continue;
                }
                self.start(&mut probe, tip)?;
                let check = || if is_wanted() { self.check() } else { Err(Halt::Interrupted) };
                let depth = self.searched - self.length;
                match probe.deepen(&tip.path, depth, self.tree.doubts(tip.node), check) {
                    Ok(Depth::DeadEnd) => {}
                    Ok(Depth::Reached(path)) => ends.push((index, path)),
                    Ok(Depth::Ship(path)) => {
                        first_ship.fetch_min(index, Relaxed);
                        ends.push((index, path));
                    }
                    Err(halt) if is_wanted() => return Err(halt),
                    Err(_) => {}
                }
            }
        });
        let mut ends = shares.into_iter().collect::<Result<Vec<_>, Halt>>()?.concat();
        ends.sort_unstable_by_key(|&(index, _)| index);
        let first_ship = first_ship.into_inner();
        let mut tips = Vec::new();
        for (index, path) in ends {
            let tip = Tip { node: self.tips[index].node, path };
            if index == first_ship {
                return Ok(Some(tip));
            }
            tips.push(tip);
        }
        self.tips = tips;
        self.tree.keep_only(self.tips.iter_mut().map(|tip| &mut tip.node));
        Ok(None)
    }
}

struct Child {
    link: Link,
    hash: u64,
    has_ended: bool,
    path: Vec<Row>,
}
