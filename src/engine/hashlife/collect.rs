//! Garbage collection: frees room in a full store, keeping the futures most likely to be reused.

use super::block::Block;
use super::index::{EMPTY, Id};
use super::records::{Rank, State, Traffic, hash_children};
use super::store::{Kind, Tables};
use crate::base::bits::set_bits;
use crate::base::control::{Control, Halt};

/// Futures are kept until the store is this full. Keeping more would make collections too frequent.
const KEPT_SHARE: f32 = 0.5;
/// With fewer surviving squares, compaction is over before a second thread could help.
const PARALLEL_SURVIVORS: usize = 1 << 13;

/// The shares of the store that cannot be collected.
#[derive(Clone, Copy)]
pub struct Needs {
    pub present: f32,
    /// The share taken by the partial results of the step that will be resumed.
    pub step: f32,
}

/// Keeps `root`, the squares `in_hand` with their futures, and then the best-ranked futures.
/// Returns the root's new id, and the shares of the store that `root` and `in_hand` take. After an
/// error the store is unusable.
pub fn collect<B: Block>(
    tables: &Tables<'_, B>,
    root: [Id; 2],
    in_hand: &[Id],
    control: &Control,
) -> Result<([Id; 2], Needs), Halt> {
    let mut supply = tables.supply();
    let [squares, blocks] = supply.counts.map(Marks::new);
    let mut kept = Kept { tables, squares, blocks, pending: Vec::new(), latest: None, control };
    root.into_iter().try_for_each(|square| kept.add(square))?;
    let present = supply.fullness(kept.counts());
    in_hand.iter().try_for_each(|&square| kept.add_with_future(square))?;
    let needed = supply.fullness(kept.counts());

    // The optional futures always get some room, however much the required squares take.
    let most = KEPT_SHARE + needed * (1.0 - KEPT_SHARE) / 2.0;
    let squares = 1..supply.counts[0] as Id;
    'ranks: for rank in Rank::best_first() {
        for square in squares.clone().rev() {
            control.check_now_and_then(square as usize)?;
            let state = tables.state(square);
            if state.rank == rank && state.has_future() {
                kept.latest.get_or_insert_default().clear();
                kept.add_with_future(square)?;
                if supply.fullness(kept.counts()) > most {
                    // Undo the last one: a single large square could fill all the freed room.
                    kept.drop_latest();
                    break 'ranks;
                }
            }
        }
    }
    kept.compact()?;
    if tables.has_traffic() {
        kept.move_traffic(supply.counts[0] as Id);
    }
    supply.counts = kept.counts();
    Ok((
        root.map(|square| kept.squares.renumbered(square)),
        Needs { present, step: needed - present },
    ))
}

struct Kept<'a, B: Block> {
    tables: &'a Tables<'a, B>,
    squares: Marks,
    blocks: Marks,
    pending: Vec<Id>,
    /// The marks made for the latest optional future, so that they can be undone.
    latest: Option<Vec<(Kind, Id)>>,
    control: &'a Control,
}

impl<B: Block> Kept<'_, B> {
    fn counts(&self) -> [usize; 2] {
        [self.squares.count, self.blocks.count]
    }

    fn marks(&mut self, kind: Kind) -> &mut Marks {
        match kind {
            Kind::Square => &mut self.squares,
            Kind::Block => &mut self.blocks,
        }
    }

    /// Marks a record, and returns whether it was unmarked before.
    fn mark(&mut self, kind: Kind, id: Id) -> bool {
        let is_new = self.marks(kind).insert(id);
        if let Some(latest) = self.latest.as_mut().filter(|_| is_new) {
            latest.push((kind, id));
        }
        is_new
    }

    fn drop_latest(&mut self) {
        for (kind, id) in self.latest.take().unwrap_or_default() {
            self.marks(kind).remove(id);
        }
    }

    /// Marks a square and all its descendants.
    fn add(&mut self, square: Id) -> Result<(), Halt> {
        if self.mark(Kind::Square, square) {
            self.pending.push(square);
        }
        while let Some(square) = self.pending.pop() {
            self.control.check_now_and_then(square as usize)?;
            if self.tables.has_traffic() {
                self.mark(Kind::Block, self.tables.traffic(square).lanes);
            }
            let holds_blocks = self.tables.state(square).holds_blocks();
            for child in self.tables.children(square) {
                if holds_blocks {
                    self.mark(Kind::Block, child);
                } else if self.mark(Kind::Square, child) {
                    self.tables.prefetch_square(child);
                    self.pending.push(child);
                }
            }
        }
        Ok(())
    }

    fn add_with_future(&mut self, square: Id) -> Result<(), Halt> {
        let state = self.tables.state(square);
        if state.has_future() && state.holds_blocks() {
            self.mark(Kind::Block, state.future);
        } else if state.has_future() {
            self.add(state.future)?;
        }
        self.add(square)
    }

    /// Moves the surviving records together, and rebuilds the hash tables.
    fn compact(&mut self) -> Result<(), Halt> {
        self.squares.seal();
        self.blocks.seal();
        let compact = |kind| match kind {
            Kind::Square => self.compact_squares(),
            Kind::Block => self.compact_blocks(),
        };
        let is_long = self.squares.count > PARALLEL_SURVIVORS;
        self.control.map(is_long, vec![Kind::Square, Kind::Block], compact).into_iter().collect()
    }

    /// Gives the squares their traffic under their new ids, and clears the rest of the `old_count`.
    fn move_traffic(&self, old_count: Id) {
        let mut survivors = self.squares.ids();
        for square in 0..old_count {
            let mut traffic =
                survivors.next().map_or(Traffic::UNKNOWN, |old| self.tables.traffic(old));
            traffic.lanes = self.blocks.renumbered(traffic.lanes);
            self.tables.set_traffic(square, traffic);
        }
    }

    fn compact_blocks(&self) -> Result<(), Halt> {
        self.tables.block_index.clear(self.control)?;
        for (new, old) in (0..).zip(self.blocks.ids()).skip(1) {
            self.control.check_now_and_then(new as usize)?;
            let block = self.tables.block(old);
            self.tables.set_block(new, &block);
            self.tables.block_index.insert(block.hash(), new);
        }
        Ok(())
    }

    fn compact_squares(&self) -> Result<(), Halt> {
        self.tables.square_index.clear(self.control)?;
        for (new, old) in (0..).zip(self.squares.ids()).skip(1) {
            self.control.check_now_and_then(new as usize)?;
            let before = self.tables.state(old);
            let parts = if before.holds_blocks() { &self.blocks } else { &self.squares };
            let mut state = State::new(before.holds_blocks());
            if before.has_future() && parts.contains(before.future) {
                state.future = parts.renumbered(before.future);
                state.step = before.step;
                state.rank = before.rank.after_collection();
            }
            let children = self.tables.children(old).map(|child| parts.renumbered(child));
            self.tables.set_square(new, children, state);
            self.tables.square_index.insert(hash_children(children), new);
        }
        Ok(())
    }
}

/// A mark bit for each record. A survivor's new id is the number of marked records before it.
struct Marks {
    words: Vec<u64>,
    before: Vec<Id>,
    count: usize,
}

impl Marks {
    fn new(records: usize) -> Self {
        let mut marks = Self { words: vec![0; records.div_ceil(64)], before: Vec::new(), count: 0 };
        marks.insert(EMPTY);
        marks
    }

    /// Marks `id`, and returns whether it was unmarked before.
    fn insert(&mut self, id: Id) -> bool {
        let is_new = !self.contains(id);
        self.words[id as usize / 64] |= 1 << (id % 64);
        self.count += usize::from(is_new);
        is_new
    }

    fn remove(&mut self, id: Id) {
        self.words[id as usize / 64] &= !(1 << (id % 64));
        self.count -= 1;
    }

    fn contains(&self, id: Id) -> bool {
        self.words[id as usize / 64] >> (id % 64) & 1 == 1
    }

    fn ids(&self) -> impl Iterator<Item = Id> {
        let bits = |(index, &word)| set_bits(word).map(move |bit| 64 * index + bit);
        self.words.iter().enumerate().flat_map(bits).map(|id: usize| id as Id)
    }

    /// Ends the marking, after which [`Self::renumbered`] works.
    fn seal(&mut self) {
        let running =
            |count: &mut Id, word: &u64| Some(std::mem::replace(count, *count + word.count_ones()));
        self.before = self.words.iter().scan(0, running).collect();
    }

    fn renumbered(&self, id: Id) -> Id {
        let word = id as usize / 64;
        self.before[word] + (self.words[word] & ((1 << (id % 64)) - 1)).count_ones()
    }
}
