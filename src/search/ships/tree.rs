//! The partial ships so far, as a tree of rows in which no two end in the same way.

use hashbrown::HashTable;

use super::order::{Doubts, Order, Row};
use crate::base::hash::mix;

pub type Node = u32;
/// The empty ship, which is its own parent.
pub const ROOT: Node = 0;

#[derive(Clone, Copy)]
pub struct Link {
    pub parent: Node,
    pub row: Row,
    pub doubts: Doubts,
}

pub struct Tree<'a> {
    order: &'a Order,
    /// The width of a row, if a partial ship is as good as its mirror image.
    mirrored_bits: Option<u32>,
    links: Vec<Link>,
    /// Each node with its hash, and its length modulo the order's cycle.
    endings: HashTable<(Node, u32, u64)>,
}

impl<'a> Tree<'a> {
    pub const NODE_BYTES: u64 = 64;

    pub fn new(order: &'a Order, mirrored_bits: Option<u32>) -> Self {
        let root = Link { parent: ROOT, row: 0, doubts: order.first_doubts() };
        Self { order, mirrored_bits, links: vec![root], endings: HashTable::new() }
    }

    pub fn size(&self) -> usize {
        self.links.len()
    }

    pub fn doubts(&self, node: Node) -> Doubts {
        self.links[node as usize].doubts
    }

    /// The last `count` rows of a node, first to last. Those before the ship are empty.
    pub fn last_rows(&self, node: Node, count: usize, rows: &mut Vec<Row>) {
        rows.clear();
        rows.extend(backwards(&self.links, node).take(count));
        rows.reverse();
    }

    /// A hash of all that the future of `rows` depends on.
    pub fn hash(&self, rows: &[Row]) -> u64 {
        let ending = || rows.iter().rev().take(2 * self.order.period).copied();
        let add = |hash, row: Row| mix(hash, row.into());
        let mirrored = |bits| ending().map(|row| mirror(row, bits)).fold(1, add);
        self.mirrored_bits.map_or(u64::MAX, mirrored).min(ending().fold(1, add))
    }

    /// Adds a partial ship of `length` rows, unless one that ends in the same way is known.
    pub fn add(&mut self, link: Link, length: usize, hash: u64) -> Option<Node> {
        let Self { order, mirrored_bits, links, endings } = self;
        let node = links.len() as Node;
        let turn = (length % order.cycle) as u32;
        links.push(link);
        let ending = |node| backwards(links, node).take(2 * order.period);
        let is_same = |&(other, other_turn, other_hash): &(Node, u32, u64)| {
            let is_mirrored = |bits| ending(node).map(|row| mirror(row, bits)).eq(ending(other));
            (other_hash, other_turn, links[other as usize].doubts) == (hash, turn, link.doubts)
                && (ending(node).eq(ending(other)) || mirrored_bits.is_some_and(is_mirrored))
        };
        if endings.find(spread(hash), is_same).is_some() {
            links.pop();
            return None;
        }
        endings.insert_unique(spread(hash), (node, turn, hash), |entry| spread(entry.2));
        Some(node)
    }

    /// Drops every node that does not lead to one of `kept`, and renumbers those.
    pub fn keep_only<'n>(&mut self, kept: impl Iterator<Item = &'n mut Node>) {
        let kept = Vec::from_iter(kept);
        let mut is_needed = vec![false; self.links.len()];
        is_needed[ROOT as usize] = true;
        kept.iter().for_each(|node| is_needed[**node as usize] = true);
        for (node, link) in self.links.iter().enumerate().rev() {
            is_needed[link.parent as usize] |= is_needed[node];
        }
        let mut numbers = vec![ROOT; self.links.len()];
        let mut links = Vec::new();
        for (node, link) in self.links.iter().enumerate().filter(|&(node, _)| is_needed[node]) {
            numbers[node] = links.len() as Node;
            links.push(Link { parent: numbers[link.parent as usize], ..*link });
        }
        self.links = links;
        self.endings.retain(|(node, ..)| {
            let is_kept = is_needed[*node as usize];
            *node = numbers[*node as usize];
            is_kept
        });
        kept.into_iter().for_each(|node| *node = numbers[*node as usize]);
    }
}

fn backwards(links: &[Link], mut node: Node) -> impl Iterator<Item = Row> {
    std::iter::repeat_with(move || {
        let Link { parent, row, .. } = links[node as usize];
        node = parent;
        row
    })
}

fn mirror(row: Row, bits: u32) -> Row {
    row.reverse_bits() >> (Row::BITS - bits)
}

/// The lesser of two hashes has biased top bits, which the table relies on.
fn spread(hash: u64) -> u64 {
    hash.swap_bytes().rotate_left(8)
}
