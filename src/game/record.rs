//! What one user has won and solved, from session to session. `docs/formats.md` describes its file.

use std::fmt::{self, Display};

use chrono::NaiveDate;

use super::lines::{self, Fault, LineError, Reader};
use super::settings::GRADES;
use super::{Game, Level, Settings, Variant, puzzle};
use crate::base::words::name_in;
use crate::format::Line;
use crate::model::cell::{Colour, Palette};

const HEADING: &str = "lifesh record";
const VERSION: u64 = 1;
const COUNTS: std::ops::RangeInclusive<u64> = 0..=u32::MAX as u64;

/// The computer at some level, or another person.
pub type Opponent = Option<Level>;

pub const OPPONENT_NAMES: &[(&str, Opponent)] = &[
    ("easy", Some(Level::Easy)),
    ("normal", Some(Level::Normal)),
    ("hard", Some(Level::Hard)),
    ("person", None),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub games: Vec<Games>,
    /// The puzzles solved in each grade, from the first.
    pub solved: [u64; *GRADES.end() as usize],
    /// The latest daily puzzle that was solved, and the days in a row that end with it.
    pub streak: Option<(NaiveDate, u64)>,
}

/// The games of one variant against one opponent. Between two people, a win is White's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Games {
    pub variant: Variant,
    pub opponent: Opponent,
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
}

impl Record {
    /// The games so far that are of the same kind as one with these settings.
    pub fn games_like(&self, settings: &Settings) -> Games {
        let (variant, opponent) = (settings.variant, settings.computer.map(|_| settings.level));
        let found =
            self.games.iter().find(|games| (games.variant, games.opponent) == (variant, opponent));
        found.copied().unwrap_or(Games { variant, opponent, won: 0, drawn: 0, lost: 0 })
    }

    /// The grade above the highest that has been solved.
    pub fn next_grade(&self) -> u64 {
        let highest = GRADES.rev().find(|&grade| self.solved[grade as usize - 1] > 0);
        highest.map_or(*GRADES.start(), |grade| (grade + 1).min(*GRADES.end()))
    }

    /// Whether a finished game belongs in the record.
    pub fn counts(game: &Game) -> bool {
        match game.settings.variant {
            Variant::Puzzle => puzzle::is_solved(game) && game.settings.grade.is_some(),
            Variant::Static | Variant::Dynamic => {
                game.verdict().is_some() && game.settings.computer != Some(Palette::Both)
            }
        }
    }

    /// Adds a game that [counts](Self::counts).
    pub fn add(&mut self, game: &Game) {
        let settings = &game.settings;
        if let Some(grade) = settings.grade {
            return self.add_puzzle(grade, settings.day);
        }
        let own = if settings.is_computer(Colour::White) { Colour::Black } else { Colour::White };
        let mut games = self.games_like(settings);
        self.games.retain(|other| *other != games);
        match game.verdict().and_then(|verdict| verdict.points.leader()) {
            Some(winner) if winner == own => games.won += 1,
            Some(_) => games.lost += 1,
            None => games.drawn += 1,
        }
        self.games.push(games);
        self.games
            .sort_by_key(|games| (games.variant as u8, games.opponent.map(|level| level as u8)));
    }

    fn add_puzzle(&mut self, grade: u64, day: Option<NaiveDate>) {
        self.streak = match (self.streak, day) {
            (Some((latest, _)), Some(day)) if latest == day => return,
            (Some((latest, days)), Some(day)) if latest.succ_opt() == Some(day) => {
                Some((day, days + 1))
            }
            (streak, Some(day)) if streak.is_none_or(|(latest, _)| latest < day) => Some((day, 1)),
            (streak, _) => streak,
        };
        self.solved[grade as usize - 1] += 1;
    }

    /// `lines` has no blank lines or comments.
    pub fn read(lines: &[Line]) -> Result<Self, LineError> {
        lines::read(lines, Self::contents)
    }

    fn contents(reader: &mut Reader<'_>) -> Result<Self, Fault> {
        reader.begin(HEADING)?;
        reader.version(VERSION)?;
        let mut record = Self::default();
        while reader.begins("games")? {
            record.games.push(Games {
                variant: reader.choice(Variant::NAMES)?,
                opponent: reader.choice(OPPONENT_NAMES)?,
                won: reader.number(COUNTS)?,
                drawn: reader.number(COUNTS)?,
                lost: reader.number(COUNTS)?,
            });
        }
        while reader.begins("grade")? {
            let grade = reader.number(GRADES)?;
            record.solved[grade as usize - 1] = reader.number(COUNTS)?;
        }
        if reader.begins("daily")? {
            record.streak =
                Some((reader.word("a date", |word| word.parse().ok())?, reader.number(COUNTS)?));
        }
        Ok(record)
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADING} {VERSION}")?;
        for Games { variant, opponent, won, drawn, lost } in &self.games {
            let (variant, opponent) =
                (name_in(Variant::NAMES, variant), name_in(OPPONENT_NAMES, opponent));
            writeln!(f, "games {variant} {opponent} {won} {drawn} {lost}")?;
        }
        for (grade, solved) in GRADES.zip(self.solved).filter(|&(_, solved)| solved > 0) {
            writeln!(f, "grade {grade} {solved}")?;
        }
        self.streak.iter().try_for_each(|(day, days)| writeln!(f, "daily {day} {days}"))?;
        writeln!(f, "end")
    }
}
