//! Works out which symbol is a live cell.

use super::separator::Table;
use crate::format::error::{ReadError, ReadErrorKind, Warning};
use crate::format::reading::{Live, Symbols, is_always_dead, is_hollow, is_usually_alive};

/// A symbol, how often it stands, and where first.
#[derive(Clone, Copy)]
struct Tally {
    symbol: char,
    count: u64,
    line: u64,
}

impl Symbols {
    pub fn of(table: &Table, has_size: bool) -> Result<Self, ReadError> {
        let (dead, others): (Vec<_>, Vec<_>) =
            tallies(table)?.into_iter().partition(|tally| is_always_dead(tally.symbol));
        let drawn_dead =
            dead.iter().filter(|tally| tally.symbol != ' ').max_by_key(|tally| tally.count);
        let dead = drawn_dead.or(dead.first()).map(|tally| tally.symbol);
        let with = |live| Ok(Self { dead: dead.unwrap_or(' '), live });
        let is_colour = |tally: &Tally| "*Oo".contains(tally.symbol);
        match others[..] {
            [] => with(Live::Nothing),
            [_, _, ..]
                if others.iter().all(is_colour) && others.iter().any(|t| t.symbol == '*') =>
            {
                with(Live::BlackAndWhite)
            }
            [Tally { symbol: '0', .. }] if dead.is_none() => {
                Ok(Self { dead: '0', live: Live::Nothing })
            }
            [Tally { symbol, line, .. }] => {
                let is_known = is_usually_alive(symbol) || is_hollow(symbol);
                let is_picture =
                    dead.is_some() && (has_size || drawn_dead.is_some() && table.rows.len() > 1);
                if is_known
                    || is_picture
                    || dead.is_some() && !symbol.is_ascii() && !symbol.is_alphabetic()
                {
                    with(Live::Known(symbol))
                } else {
                    Err(ReadErrorKind::NoPattern.at((line, 1)))
                }
            }
            [a, b] if a.symbol.eq_ignore_ascii_case(&b.symbol) && dead.is_some() => {
                with(Live::Known(a.symbol))
            }
            [a, b] if drawn_dead.is_none() => Self::of_pair(a, b, has_size || table.rows.len() > 1),
            [_, ..] => Err(too_many(&others)),
        }
    }

    fn of_pair(a: Tally, b: Tally, is_picture: bool) -> Result<Self, ReadError> {
        for (dead, live) in [(a.symbol, b.symbol), (b.symbol, a.symbol)] {
            if is_hollow(dead) && is_usually_alive(live) || dead == '0' && live == 'O' {
                return Ok(Self { dead, live: Live::Known(live) });
            }
        }
        let (rarer, commoner) = if a.count < b.count { (a, b) } else { (b, a) };
        if !is_picture {
            return Err(ReadErrorKind::NoPattern.at((a.line, 1)));
        }
        if a.count == b.count {
            return Err(ReadErrorKind::WhichAlive(a.symbol, b.symbol).at((a.line, 1)));
        }
        Ok(Self { dead: commoner.symbol, live: Live::Guessed(rarer.symbol) })
    }

    pub fn warning(&self) -> Option<Warning> {
        let Live::Guessed(live) = self.live else { return None };
        Some(Warning::RarerIsAlive { live, dead: self.dead })
    }
}

/// The symbols in the order that they first stand in.
fn tallies(table: &Table) -> Result<Vec<Tally>, ReadError> {
    /// More than any picture has, and few enough to search one by one.
    const MOST: usize = 12;
    let mut tallies: Vec<Tally> = Vec::new();
    for row in table.rows.iter().filter(|row| !row.is_blank()) {
        for &symbol in &row.cells {
            match tallies.iter_mut().find(|tally| tally.symbol == symbol) {
                Some(tally) => tally.count += 1,
                None => tallies.push(Tally { symbol, count: 1, line: row.line }),
            }
            if tallies.len() > MOST {
                return Err(too_many(&tallies));
            }
        }
    }
    Ok(tallies)
}

/// Blames the rarest symbol, which is most likely the slip.
fn too_many(tallies: &[Tally]) -> ReadError {
    let rarest = tallies.iter().rev().min_by_key(|tally| tally.count);
    rarest.map_or(ReadErrorKind::NoPattern.into(), |Tally { symbol, line, .. }| {
        ReadErrorKind::ThirdSymbol(*symbol).at((*line, 1))
    })
}
