//! A game as a file. `docs/formats.md` describes it.
//!
//! The file holds the moves and never the cells. Loading replays them through the referee, so a
//! file cannot hold a position or a result that breaks the rules.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use super::lines::{self, Fault, LineError, Reader};
use super::settings::{CELLS, GRADES, INTERVALS, LEAD_NAMES, SIDE_NAMES, SIDES};
use super::{
    Counts, Ending, Game, GameError, Level, Match, Move, Name, Settings, Total, Variant,
    spelt_squares,
};
use crate::base::control::Control;
use crate::base::words::name_in;
use crate::format::{GAME_HEADING, Line};
use crate::model::cell::Colour;
use crate::model::geometry::Point;

/// Version 2 adds `lead`, `name`, `grade` and `daily`.
const VERSION: u64 = 2;
/// The first words of the lines after the heading.
pub const KEYS: &str = "variant cells every lead side limit computer swapped name grade daily level seed \
    total match move generation resigned end";
/// More games than anyone plays, and few enough that their points fit 32 bits.
const GAMES: RangeInclusive<u64> = 0..=1_000_000_000;
const ANY_NUMBER: RangeInclusive<u64> = 0..=u64::MAX;
const COLOURS: &[(&str, Colour)] = &[("white", Colour::White), ("black", Colour::Black)];
const YES_OR_NO: &[(&str, bool)] = &[("yes", true), ("no", false)];

/// All that `game save` keeps.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedGame {
    pub game: Game,
    pub total: Total,
}

impl Display for SavedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, total } = self;
        let settings = game.settings;
        // The other player may have an earlier lifesh, so the version is the lowest that will do.
        let has_more = settings.alternates || settings.names.is_some() || settings.grade.is_some();
        writeln!(f, "{GAME_HEADING} {}", if has_more { VERSION } else { 1 })?;
        writeln!(f, "variant {}", name_in(Variant::NAMES, &settings.variant))?;
        if settings.variant != Variant::Puzzle {
            writeln!(f, "cells {}\nevery {}", settings.cells, settings.every)?;
            if settings.alternates {
                writeln!(f, "lead {}", name_in(LEAD_NAMES, &true))?;
            }
            writeln!(f, "side {}\nlimit {}", settings.side, settings.limit)?;
            if let Some(sides) = settings.computer {
                writeln!(f, "computer {}", name_in(SIDE_NAMES, &sides))?;
            }
            writeln!(f, "swapped {}", name_in(YES_OR_NO, &settings.is_swapped))?;
            settings
                .names
                .iter()
                .flatten()
                .try_for_each(|name| writeln!(f, "name {}", name.as_str()))?;
        }
        settings.grade.iter().try_for_each(|grade| writeln!(f, "grade {grade}"))?;
        settings.day.iter().try_for_each(|day| writeln!(f, "daily {day}"))?;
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

impl SavedGame {
    /// `lines` has no blank lines or comments.
    pub fn read(lines: &[Line], control: &Control) -> Result<Self, LineError> {
        lines::read(lines, |reader| reader.saved_game(control))
    }
}

impl Reader<'_> {
    fn saved_game(&mut self, control: &Control) -> Result<SavedGame, Fault> {
        if !self.begins(GAME_HEADING)? {
            return Err(Fault::NotAGame);
        }
        self.version(VERSION)?;
        let settings = self.settings()?;
        let (games, [white, black]) = self.tally("total")?;
        let points = Counts { white, black };
        let (match_games, match_points) = self.tally("match")?;
        let latest = Some(Match { settings, points: match_points, games: match_games });

        let mut game = Game::new(settings);
        while self.begins("move")? {
            self.run_to_generation(&mut game, control)?;
            let colour = self.choice(COLOURS)?;
            game.play(Some(colour), &self.points()?)?;
        }
        self.begin("generation")?;
        self.run_to_generation(&mut game, control)?;
        if self.begins("resigned")? {
            game.resign(Some(self.choice(COLOURS)?))?;
        }
        Ok(SavedGame { game, total: Total { points, games, latest } })
    }

    /// The rest of the line, as a player's name.
    fn name(&mut self) -> Result<Name, Fault> {
        let text = Vec::from_iter(self.words.drain(..).rev()).join(" ");
        Name::new(&text).ok_or(Fault::Expected { expected: Name::EXPECTED.into(), found: text })
    }

    fn settings(&mut self) -> Result<Settings, Fault> {
        self.begin("variant")?;
        let mut settings = Settings::new(self.choice(Variant::NAMES)?);
        if settings.variant != Variant::Puzzle {
            settings.cells = self.named_number("cells", CELLS)? as usize;
            settings.every = self.named_number("every", INTERVALS)?;
            if self.begins("lead")? {
                settings.alternates = self.choice(LEAD_NAMES)?;
            }
            settings.side = self.named_number("side", SIDES)? as usize;
            settings.limit = self.named_number("limit", SIDES)? as usize;
            settings.check().map_err(GameError::from)?;
            if self.begins("computer")? {
                settings.computer = Some(self.choice(SIDE_NAMES)?);
            }
            self.begin("swapped")?;
            settings.is_swapped = self.choice(YES_OR_NO)?;
            if self.begins("name")? {
                let first = self.name()?;
                self.begin("name")?;
                settings.names = Some([first, self.name()?]);
            }
        } else if self.begins("grade")? {
            settings.grade = Some(self.number(GRADES)?);
            if self.begins("daily")? {
                settings.day = Some(self.word("a date", |word| word.parse().ok())?);
            }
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

    fn run_to_generation(&mut self, game: &mut Game, control: &Control) -> Result<(), Fault> {
        let generation = self.number(game.generation..=u64::MAX)?;
        while game.generation < generation {
            control.check()?;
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
}
