//! A game as a file. `docs/formats.md` describes it.
//!
//! The file holds the moves and never the cells. Loading replays them through the referee, so a
//! file cannot hold a position or a result that breaks the rules.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use super::settings::{CELLS, INTERVALS, SIDE_NAMES, SIDES};
use super::{
    Counts, Ending, Game, GameError, Level, Match, Move, Settings, Total, Variant, spelt_squares,
};
use crate::base::control::{Control, Halt};
use crate::base::words::{LONGEST_PHRASE, abridged, listed, name_in};
use crate::format::{GAME_HEADING, Line};
use crate::model::cell::Colour;
use crate::model::geometry::Point;

const VERSION: u64 = 1;
/// More games than anyone plays, and few enough that their points fit 32 bits.
const GAMES: RangeInclusive<u64> = 0..=1_000_000_000;
const ANY_NUMBER: RangeInclusive<u64> = 0..=u64::MAX;
const COLOURS: &[(&str, Colour)] = &[("white", Colour::White), ("black", Colour::Black)];
const YES_OR_NO: &[(&str, bool)] = &[("yes", true), ("no", false)];

/// All that `game save` keeps.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub game: Game,
    pub total: Total,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("this is not a saved game, which would begin `{GAME_HEADING} {VERSION}`")]
    NotAGame,
    #[error("this game is of version {0}, from a later lifesh; this one reads version {VERSION}")]
    Newer(u64),
    #[error("expected {expected}, found `{}`", abridged(.found, LONGEST_PHRASE))]
    Expected { expected: String, found: String },
    #[error("the file ends too soon: expected {0}")]
    CutShort(String),
    #[error("the referee refuses this: {0}")]
    Referee(#[from] GameError),
    #[error(transparent)]
    Halt(#[from] Halt),
}

#[derive(Debug)]
pub struct RecordError {
    pub line: u64,
    pub fault: Fault,
}

impl Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, total } = self;
        let settings = game.settings;
        writeln!(f, "{GAME_HEADING} {VERSION}")?;
        writeln!(f, "variant {}", name_in(Variant::NAMES, &settings.variant))?;
        if settings.variant != Variant::Puzzle {
            writeln!(f, "cells {}\nevery {}", settings.cells, settings.every)?;
            writeln!(f, "side {}\nlimit {}", settings.side, settings.limit)?;
            if let Some(sides) = settings.computer {
                writeln!(f, "computer {}", name_in(SIDE_NAMES, &sides))?;
            }
            writeln!(f, "swapped {}", name_in(YES_OR_NO, &settings.is_swapped))?;
        }
        writeln!(f, "level {}", name_in(Level::NAMES, &settings.level))?;
        if let Some(seed) = settings.seed {
            writeln!(f, "seed {seed}")?;
        }
        writeln!(f, "total {} {} {}", total.games, total.points.white, total.points.black)?;
        let (games, [first, second]) =
            total.latest.map(|latest| (latest.games, latest.points)).unwrap_or_default();
        writeln!(f, "match {games} {first} {second}")?;
        for Move { colour, generation, squares } in &game.moves {
            writeln!(f, "move {generation} {colour} {}", spelt_squares(squares))?;
        }
        writeln!(f, "generation {}", game.generation)?;
        if let Some(Ending::Resigned(loser)) = game.verdict().map(|verdict| verdict.ending) {
            writeln!(f, "resigned {loser}")?;
        }
        writeln!(f, "end")
    }
}

impl Record {
    /// `lines` has no blank lines or comments.
    pub fn read(lines: &[Line], control: &Control) -> Result<Self, RecordError> {
        let mut reader = Reader { lines, line: 1, words: Vec::new(), control };
        reader.record().map_err(|fault| RecordError { line: reader.line, fault })
    }
}

struct Reader<'a> {
    /// The lines that are still to be read.
    lines: &'a [Line],
    line: u64,
    /// What is left of the present line, last word first.
    words: Vec<&'a str>,
    control: &'a Control,
}

impl Reader<'_> {
    fn record(&mut self) -> Result<Record, Fault> {
        self.heading()?;
        let settings = self.settings()?;
        let (games, [white, black]) = self.tally("total")?;
        let points = Counts { white, black };
        let (match_games, match_points) = self.tally("match")?;
        let latest = Some(Match { settings, points: match_points, games: match_games });

        let mut game = Game::new(settings);
        while self.begins("move")? {
            self.run_to_generation(&mut game)?;
            let colour = self.choice(COLOURS)?;
            game.play(Some(colour), &self.points()?)?;
        }
        self.begin("generation")?;
        self.run_to_generation(&mut game)?;
        if self.begins("resigned")? {
            game.resign(Some(self.choice(COLOURS)?))?;
        }
        self.begin("end")?;
        self.end_line()?;
        match self.lines.first() {
            Some(line) => Err(self.wrong_line(line, "nothing after `end`")),
            None => Ok(Record { game, total: Total { points, games, latest } }),
        }
    }

    fn heading(&mut self) -> Result<(), Fault> {
        if !self.begins(GAME_HEADING)? {
            return Err(Fault::NotAGame);
        }
        match self.number(1..=u64::MAX)? {
            VERSION => Ok(()),
            later => Err(Fault::Newer(later)),
        }
    }

    fn settings(&mut self) -> Result<Settings, Fault> {
        self.begin("variant")?;
        let mut settings = Settings::new(self.choice(Variant::NAMES)?);
        if settings.variant != Variant::Puzzle {
            settings.cells = self.named_number("cells", CELLS)? as usize;
            settings.every = self.named_number("every", INTERVALS)?;
            settings.side = self.named_number("side", SIDES)? as usize;
            settings.limit = self.named_number("limit", SIDES)? as usize;
            settings.check().map_err(GameError::from)?;
            if self.begins("computer")? {
                settings.computer = Some(self.choice(SIDE_NAMES)?);
            }
            self.begin("swapped")?;
            settings.is_swapped = self.choice(YES_OR_NO)?;
        }
        self.begin("level")?;
        settings.level = self.choice(Level::NAMES)?;
        if self.begins("seed")? {
            settings.seed = Some(self.number(ANY_NUMBER)?);
        }
        Ok(settings)
    }

    /// A number of games, and two sides' points from them.
    fn tally(&mut self, name: &str) -> Result<(u32, [u32; 2]), Fault> {
        let games = self.named_number(name, GAMES)?;
        let points = [self.number(0..=4 * games)?, self.number(0..=4 * games)?];
        Ok((games as u32, points.map(|points| points as u32)))
    }

    fn run_to_generation(&mut self, game: &mut Game) -> Result<(), Fault> {
        let generation = self.number(game.generation..=u64::MAX)?;
        while game.generation < generation {
            self.control.check()?;
            game.step()?;
        }
        Ok(())
    }

    fn points(&mut self) -> Result<Vec<Point>, Fault> {
        const EXPECTED: &str = "points such as `3,4`, or `pass`";
        let point = |word: &str| {
            let (x, y) = word.split_once(',')?;
            Some(Point::new(x.parse::<i64>().ok()?, y.parse::<i64>().ok()?))
        };
        if self.words.pop_if(|word| *word == "pass").is_some() {
            return Ok(Vec::new());
        }
        let count = self.words.len().max(1);
        (0..count).map(|_| self.word(EXPECTED, point)).collect()
    }

    /// Moves on to the next line if it starts with `name`.
    fn begins(&mut self, name: &str) -> Result<bool, Fault> {
        self.end_line()?;
        let Some((line, later)) = self.lines.split_first() else { return Ok(false) };
        let mut words = line.text.split_whitespace();
        if !name.split(' ').all(|part| words.next() == Some(part)) {
            return Ok(false);
        }
        self.lines = later;
        self.line = line.number;
        self.words = words.rev().collect();
        Ok(true)
    }

    fn begin(&mut self, name: &str) -> Result<(), Fault> {
        if self.begins(name)? {
            return Ok(());
        }
        match self.lines.first() {
            Some(line) => Err(self.wrong_line(line, &format!("`{name}`"))),
            None => Err(Fault::CutShort(format!("`{name}`"))),
        }
    }

    fn wrong_line(&mut self, line: &Line, expected: &str) -> Fault {
        self.line = line.number;
        Fault::Expected { expected: expected.into(), found: line.text.trim().into() }
    }

    fn end_line(&mut self) -> Result<(), Fault> {
        match self.words.pop() {
            Some(word) => {
                Err(Fault::Expected { expected: "the line's end".into(), found: word.into() })
            }
            None => Ok(()),
        }
    }

    fn word<T>(&mut self, expected: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, Fault> {
        let word = self.words.pop().ok_or_else(|| Fault::CutShort(expected.into()))?;
        read(word).ok_or_else(|| Fault::Expected { expected: expected.into(), found: word.into() })
    }

    fn choice<T: Copy>(&mut self, names: &[(&str, T)]) -> Result<T, Fault> {
        let expected = listed(names.iter().map(|(name, _)| format!("`{name}`")), "or");
        let find = |word: &str| names.iter().find(|(name, _)| *name == word).map(|named| named.1);
        self.word(&expected, find)
    }

    fn number(&mut self, range: RangeInclusive<u64>) -> Result<u64, Fault> {
        let expected = match (range.start(), *range.end()) {
            (least, u64::MAX) => format!("a number from {least} up"),
            (least, most) => format!("a number from {least} to {most}"),
        };
        self.word(&expected, |word| word.parse().ok().filter(|number| range.contains(number)))
    }

    fn named_number(&mut self, name: &str, range: RangeInclusive<u64>) -> Result<u64, Fault> {
        self.begin(name)?;
        self.number(range)
    }
}
