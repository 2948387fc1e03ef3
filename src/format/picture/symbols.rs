//! Works out which symbols are live cells.

use super::classify::{
    is_always_dead, is_blank, is_hollow, is_our_symbol, is_usual, is_usually_alive,
};
use super::layout::Layout;
use crate::format::Hints;
use crate::format::assumed::{Drawing, Separator};
use crate::format::error::{ReadError, ReadErrorKind, Warning};
use crate::format::io::source::Line;
use crate::format::rows::Row;
use crate::model::cell::{Cell, Colour};

/// With fewer live cells than this, the heuristics could match by chance.
const ENOUGH_CELLS: u64 = 5;
/// The initials of live and dead, true and false, and yes and no, and the letters of an RLE.
const LETTERS: [(char, char); 5] = [('O', 'B'), ('L', 'D'), ('A', 'D'), ('T', 'F'), ('Y', 'N')];

pub struct Symbols {
    /// The dead symbol, or the commonest one if there are several.
    pub dead: char,
    live: Live,
    /// Every symbol that the rows have.
    all: Vec<char>,
}

#[derive(PartialEq)]
enum Live {
    Known(Vec<char>),
    /// Taken as alive only because it is the rarer.
    Guessed(char),
    /// As in the text format: `*` is black, and `O` or `o` is white.
    Colours,
}

/// A symbol, its count, and the line where it first appears.
#[derive(Clone, Copy)]
struct Tally {
    symbol: char,
    count: u64,
    line: u64,
}

impl Symbols {
    pub fn of<'a>(
        rows: impl Iterator<Item = &'a Line> + Clone,
        layout: &Layout,
        has_size: bool,
        hints: &Hints,
    ) -> Result<Self, ReadError> {
        let is_picture = has_size || rows.clone().filter(|line| !is_blank(line)).nth(1).is_some();
        let tallies = tallies(rows, layout)?;
        let all = Vec::from_iter(tallies.iter().map(|tally| tally.symbol));
        let is_dead = |tally: &Tally| match hints.live {
            Some(_) => !hints.is_live(tally.symbol),
            None => is_always_dead(tally.symbol),
        };
        let (dead, others): (Vec<_>, Vec<_>) = tallies.into_iter().partition(is_dead);
        let drawn_dead =
            dead.iter().filter(|tally| tally.symbol != ' ').max_by_key(|tally| tally.count);
        let has_dead = !dead.is_empty();
        let usual_dead = drawn_dead.map_or(' ', |tally| tally.symbol);
        let known = Live::Known(others.iter().map(|tally| tally.symbol).collect());
        let is_colour = |tally: &Tally| "*Oo".contains(tally.symbol);
        let has_star = all.contains(&'*');

        let (dead, live) = match others[..] {
            _ if hints.live.is_some() => (usual_dead, known),
            [a, b]
                if !has_dead
                    && has_star
                    && all.contains(&'o')
                    && a.count + b.count >= ENOUGH_CELLS =>
            {
                ('o', Live::Known(vec!['*']))
            }
            _ if others.iter().all(is_colour) && (has_star || is_our_symbol(usual_dead)) => {
                (usual_dead, Live::Colours)
            }
            [] => (usual_dead, known),
            [Tally { symbol: '0', .. }] if !has_dead => ('0', Live::Known(Vec::new())),
            [Tally { symbol, .. }] if is_usual(symbol) => (usual_dead, known),
            [_] if has_dead && (has_size || drawn_dead.is_some() && is_picture) => {
                (usual_dead, known)
            }
            [a, b] if a.symbol.eq_ignore_ascii_case(&b.symbol) && has_dead => (usual_dead, known),
            [a, b] if drawn_dead.is_none() => of_pair(a, b, is_picture)?,
            [only] => return Err(ReadErrorKind::NoPattern.at((only.line, 1))),
            _ => return Err(too_many(&others)),
        };
        Ok(Self { dead, live, all })
    }

    pub fn cell(&self, symbol: char) -> Cell {
        match &self.live {
            Live::Colours if symbol == '*' => Some(Colour::Black),
            Live::Colours => matches!(symbol, 'O' | 'o').then_some(Colour::White),
            Live::Known(live) => live.contains(&symbol).then_some(Colour::Black),
            Live::Guessed(live) => (symbol == *live).then_some(Colour::Black),
        }
    }

    /// Whether the symbols are those of the text format and plaintext.
    pub fn are_ours(&self) -> bool {
        self.live == Live::Colours && self.all.iter().copied().all(is_our_symbol)
    }

    /// Whether dead cells are dots, dashes or spaces, which people often omit at the end of a row.
    pub fn is_dotted(&self) -> bool {
        is_always_dead(self.dead)
    }

    pub fn has_both_colours(&self) -> bool {
        !self.drawn_in(Colour::Black).is_empty() && !self.drawn_in(Colour::White).is_empty()
    }

    fn drawn_in(&self, colour: Colour) -> String {
        self.all.iter().filter(|&&symbol| self.cell(symbol) == Some(colour)).collect()
    }

    pub fn drawing(&self, separator: Separator, has_colours: bool, has_size: bool) -> Drawing {
        let mut black = self.drawn_in(Colour::Black);
        let mut white = self.drawn_in(Colour::White);
        if !has_colours {
            black.extend(white.drain(..));
        }
        Drawing::Symbols { black, white, dead: self.dead, separator, has_size }
    }

    pub fn warning(&self) -> Option<Warning> {
        let Live::Guessed(live) = self.live else { return None };
        Some(Warning::RarerIsAlive { live, dead: self.dead })
    }

    /// A warning if each cell seems to be drawn two characters wide, or if no cell is dead.
    pub fn doubt(&self, rows: &[Row]) -> Option<Warning> {
        const EVEN_COLUMNS: u64 = u64::MAX / 3;
        let words = || rows.iter().flat_map(Row::live_words);
        let population: u64 = words().map(|word| u64::from(word.count_ones())).sum();
        let is_full = population == rows.iter().map(|row| row.width as u64).sum::<u64>();
        if population < ENOUGH_CELLS || is_full {
            let is_telling = population >= ENOUGH_CELLS && self.has_both_colours();
            return is_telling.then_some(Warning::NoDeadCells);
        }
        let is_doubled = words().all(|word| word & EVEN_COLUMNS == word >> 1 & EVEN_COLUMNS)
            && rows.iter().all(|row| row.width % 2 == 0);
        let is_spaced = self.dead == ' ' && words().all(|word| word & !EVEN_COLUMNS == 0);
        (is_doubled || is_spaced).then_some(Warning::TwoWide)
    }
}

/// Whether `dead` stands for a dead cell in a picture whose other symbol is `live`.
pub fn is_dead_beside(dead: char, live: char) -> bool {
    let are_letters = LETTERS.contains(&(live.to_ascii_uppercase(), dead.to_ascii_uppercase()));
    are_letters || is_hollow(dead) && is_usually_alive(live) || dead == '0' && live == 'O'
}

/// Decides which of two symbols is dead and which is alive.
fn of_pair(a: Tally, b: Tally, is_picture: bool) -> Result<(char, Live), ReadError> {
    for (dead, live) in [(a.symbol, b.symbol), (b.symbol, a.symbol)] {
        if is_dead_beside(dead, live) && (is_picture || is_usual(dead) && is_usual(live)) {
            return Ok((dead, Live::Known(vec![live])));
        }
    }
    if !is_picture {
        return Err(ReadErrorKind::NoPattern.at((a.line, 1)));
    }
    if a.count == b.count {
        return Err(ReadErrorKind::WhichAlive(a.symbol, b.symbol).at((a.line, 1)));
    }
    let (rarer, commoner) = if a.count < b.count { (a, b) } else { (b, a) };
    Ok((commoner.symbol, Live::Guessed(rarer.symbol)))
}

/// Counts the symbols, in order of first appearance.
fn tallies<'a>(
    rows: impl Iterator<Item = &'a Line>,
    layout: &Layout,
) -> Result<Vec<Tally>, ReadError> {
    let mut tallies: Vec<Tally> = Vec::new();
    for line in rows.filter(|line| !is_blank(line)) {
        layout.for_each_cell(line, |symbol| {
            match tallies.iter_mut().find(|tally| tally.symbol == symbol) {
                Some(tally) => tally.count += 1,
                None => tallies.push(Tally { symbol, count: 1, line: line.number }),
            }
        })?;
    }
    Ok(tallies)
}

/// The error for too many symbols. It names the rarest, which is most likely the typo.
fn too_many(tallies: &[Tally]) -> ReadError {
    let rarest = tallies.iter().rev().min_by_key(|tally| tally.count);
    let could_live = |tally: &&Tally| tally.symbol != '0';
    let live: String = tallies.iter().filter(could_live).map(|tally| tally.symbol).collect();
    rarest.map_or(ReadErrorKind::NoPattern.into(), |&Tally { symbol, line, .. }| {
        ReadErrorKind::ThirdSymbol { symbol, live }.at((line, 1))
    })
}
