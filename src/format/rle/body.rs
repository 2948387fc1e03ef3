//! Writes the body of an RLE: runs of cells, in lines of limited length.

use std::convert::Infallible;

use crate::base::bits::set_bits;
use crate::base::control::Control;
use crate::format::error::WriteError;
use crate::format::io::sink::Sink;
use crate::format::rows::{Word, for_each_word, in_reading_order};
use crate::model::cell::State;
use crate::model::pattern::leaf::LEAF_SIDE;
use crate::model::pattern::{Pattern, PlacedLeaf};

const LINE_LENGTH: usize = 70;
/// A large pattern is encoded in parallel, in stretches of whole rows with about this many leaves.
const STRETCH: usize = 128;

/// The bounding box of `pattern` must start at (0, 0).
pub fn write_runs(
    pattern: &Pattern,
    is_numbered: bool,
    sink: &mut Sink<'_>,
    control: &Control,
) -> Result<(), WriteError> {
    let leaves = in_reading_order(pattern);
    let mut rest = &leaves[..];
    let mut stretches = Vec::new();
    while stretches.is_empty() || !rest.is_empty() {
        let end = rest
            .get(STRETCH - 1)
            .map_or(rest.len(), |last| rest.partition_point(|at| at.y <= last.y));
        stretches.push((&rest[..end], rest.get(end).map(|next| next.y)));
        rest = &rest[end..];
    }
    let letters = if is_numbered { *b".AAB" } else { *b"booo" };
    for batch in stretches.chunks(4 * control.threads) {
        let texts = control
            .map(true, batch.to_vec(), |(leaves, next_row)| encode(leaves, next_row, letters));
        texts.iter().try_for_each(|text| sink.bytes(text))?;
    }
    Ok(())
}

/// Encodes `leaves`, ending with the `$` that moves to `next_row`, or with `!` if there is none.
fn encode(leaves: &[PlacedLeaf<'_>], next_row: Option<i64>, letters: [u8; 4]) -> Vec<u8> {
    let y = leaves.first().map_or(0, |first| first.y);
    let mut encoder = Encoder { text: Vec::new(), letters, line: [0; 128], length: 0, x: 0, y };
    let mut run = Run::default();
    if leaves.iter().all(|at| at.leaf.highest <= State::WHITE) {
        let Ok(()) = for_each_word::<Infallible>(leaves, |word| {
            encoder.word(word, &mut run);
            Ok(())
        });
        encoder.end_run(&mut run);
    } else {
        encoder.states(leaves);
    }
    let (count, letter) = next_row.map_or((1, b'!'), |row| (row - encoder.y, b'$'));
    encoder.item(count, letter);
    encoder.end_line();
    encoder.text
}

/// The run that is still growing: where it began, and its cell as `2 * white + live`.
#[derive(Clone, Copy, Default)]
struct Run {
    start: i64,
    cell: u64,
}

struct Encoder {
    text: Vec<u8>,
    /// The letter for each cell value, indexed as in [`Run`].
    letters: [u8; 4],
    /// Room for a full line and the longest item.
    line: [u8; 128],
    length: usize,
    /// Where the last word ended.
    x: i64,
    y: i64,
}

impl Encoder {
    /// The slow path for any number of states, which encodes one cell at a time.
    fn states(&mut self, leaves: &[PlacedLeaf<'_>]) {
        let (mut state, mut count) = (State::DEAD, 0);
        let Ok(()) = for_each_word::<Infallible>(leaves, |word| {
            for bit in set_bits(word.live) {
                let x = word.x + bit as i64;
                let here = word.leaf.state(bit, word.y as usize % LEAF_SIDE);
                if (x, word.y, here) != (self.x, self.y, state) {
                    self.state_item(std::mem::take(&mut count), state);
                    state = here;
                }
                if word.y > self.y {
                    self.item(word.y - self.y, b'$');
                    self.x = 0;
                }
                self.state_item(x - self.x, State::DEAD);
                (self.x, self.y) = (x + 1, word.y);
                count += 1;
            }
            Ok(())
        });
        self.state_item(count, state);
    }

    /// The letters A to X are 24 states, and each prefix from `p` on adds that many.
    fn state_item(&mut self, count: i64, State(state): State) {
        match state.checked_sub(1).map(|number| (number / 24, b'A' + number % 24)) {
            _ if count == 0 => {}
            None => self.item(count, b'.'),
            Some((0, letter)) => self.item(count, letter),
            Some((prefix, letter)) => self.item_of(count, [b'o' + prefix, letter]),
        }
    }

    fn word(&mut self, word: Word<'_>, run: &mut Run) {
        if (word.x, word.y) != (self.x, self.y) {
            self.end_run(run);
        }
        if word.y > self.y {
            self.item(word.y - self.y, b'$');
            run.start = 0;
        }
        self.x = word.x + 64;
        self.y = word.y;
        let edges = |layer: u64, before: u64| layer ^ (layer << 1 | before & 1);
        let mut edges = edges(word.live, run.cell) | edges(word.white, run.cell >> 1);
        let cell_at = |bit: usize| (word.live >> bit & 1) | (word.white >> bit & 1) << 1;
        if word.x == 0 {
            run.cell = cell_at(0);
            edges &= !1;
        }
        let Run { mut start, mut cell } = *run;
        let mut length = self.length;
        for bit in set_bits(edges) {
            let x = word.x + bit as i64;
            let count = x - start;
            let letter = self.letters[cell as usize & 3];
            if count > 9 || length > LINE_LENGTH - 2 {
                self.length = length;
                self.item(count, letter);
                length = self.length;
            } else {
                // Avoids a branch: when the count is 1, the letter overwrites its digit.
                self.line[length] = b'0' + count as u8;
                length += usize::from(count > 1);
                self.line[length] = letter;
                length += 1;
            }
            start = x;
            cell = cell_at(bit);
        }
        *run = Run { start, cell };
        self.length = length;
    }

    /// Ends a live run that reached the end of the last word.
    fn end_run(&mut self, run: &mut Run) {
        if run.cell != 0 {
            self.item(self.x - run.start, self.letters[run.cell as usize & 3]);
            *run = Run { start: self.x, cell: 0 };
        }
    }

    #[inline(never)]
    fn item(&mut self, count: i64, letter: u8) {
        self.item_of(count, [letter]);
    }

    fn item_of<const LETTERS: usize>(&mut self, count: i64, letters: [u8; LETTERS]) {
        let digits = if count > 1 { count.ilog10() as usize + 1 } else { 0 };
        if self.length + digits + LETTERS > LINE_LENGTH {
            self.end_line();
        }
        let mut rest = count;
        for digit in self.line[self.length..self.length + digits].iter_mut().rev() {
            *digit = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        self.line[self.length + digits..][..LETTERS].copy_from_slice(&letters);
        self.length += digits + LETTERS;
    }

    fn end_line(&mut self) {
        self.line[self.length] = b'\n';
        self.text.extend(&self.line[..=std::mem::take(&mut self.length)]);
    }
}
