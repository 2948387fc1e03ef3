//! The Black&White Game for two: the referee. `docs/game.md` has the rules.

mod board;
pub mod computer;
mod score;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use self::board::{Board, Trail};
pub use self::board::{Counts, OPENING, Square};
pub use self::score::{Ending, Verdict};
use crate::base::control::{Control, Halt};
use crate::base::words::counted;
use crate::model::cell::{Colour, Palette};
use crate::model::geometry::{Point, Rect, Size};
use crate::model::pattern::Pattern;
use crate::model::topology::Space;
use crate::model::world::World;

/// What White may be given: Black needs at least one cell, and both must fit the opening field.
pub const CELLS: RangeInclusive<u64> = 3..=41;
/// The sides of the limit that the board has room for.
pub const LIMITS: RangeInclusive<u64> = OPENING as u64..=61;
pub const ROUNDS: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Static,
    Dynamic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Normal,
    Hard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub variant: Variant,
    pub cells: usize,
    pub every: u64,
    pub limit: usize,
    pub computer: Option<Palette>,
    pub level: Level,
    pub seed: Option<u64>,
}

impl Settings {
    pub fn new(variant: Variant) -> Self {
        Self {
            variant,
            cells: 5,
            every: 3,
            limit: 17,
            computer: None,
            level: Level::Normal,
            seed: None,
        }
    }

    pub fn is_computer(&self, colour: Colour) -> bool {
        self.computer.is_some_and(|sides| sides == Palette::Both || sides == Palette::Only(colour))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Opening {
        turn: Colour,
        left: usize,
    },
    /// A round of the dynamic game.
    Round {
        turn: Colour,
        white_passed: bool,
    },
    /// No move is due.
    Running,
    Over(Verdict),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GameError {
    #[error("no game is being played")]
    NoGame,
    #[error("the game is over")]
    Over,
    #[error("it is {0}'s move")]
    OutOfTurn(Colour),
    #[error("{0} has to move first")]
    MoveDue(Colour),
    #[error("no move is due")]
    NoMoveDue,
    #[error("{} has only {} to place", .0, counted(.1, "cell"))]
    TooMany(Colour, usize),
    #[error("{0} is taken")]
    Taken(Point),
    #[error("{point} is off the {}: x and y run from {first} to {last}", if *.opening { "opening field" } else { "board" })]
    OffBoard { point: Point, opening: bool, first: i64, last: i64 },
    #[error("there is no passing in the opening")]
    PassInOpening,
    #[error("that would alter the board during a game")]
    AltersBoard,
    #[error("it is not clear who resigns")]
    WhoResigns,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub settings: Settings,
    pub stage: Stage,
    pub generation: u64,
    /// The rounds begun.
    pub round: u64,
    board: Board,
    /// Kept once no more cells can be added; until then a repeat ends nothing.
    trail: Option<Trail>,
}

fn square_of(side: usize) -> Rect {
    let (first, last) = board::span(side);
    Rect::spanning(Point::new(first, first), &Point::new(last, last))
}

impl Game {
    pub fn new(settings: Settings) -> Self {
        let stage = Stage::Opening { turn: Colour::White, left: settings.cells };
        Self { settings, stage, generation: 0, round: 0, board: Board::default(), trail: None }
    }

    pub fn opening_field() -> Rect {
        square_of(OPENING)
    }

    pub fn limit(&self) -> Rect {
        square_of(self.settings.limit)
    }

    /// The board as a world: the opening field, and after the opening the open plane.
    pub fn world(&self, control: &Control) -> Result<World, Halt> {
        let field = Space::dead(Size { width: OPENING as u32, height: OPENING as u32 });
        let space = if matches!(self.stage, Stage::Opening { .. }) { field } else { Space::Open };
        let pattern = Pattern::from_cells(self.board.cells(), control)?;
        Ok(World { pattern, generation: self.generation.into(), ..World::empty(space) })
    }

    pub fn verdict(&self) -> Option<Verdict> {
        if let Stage::Over(verdict) = self.stage { Some(verdict) } else { None }
    }

    /// Whose move it is, and how many cells they may place.
    pub fn turn(&self) -> Result<(Colour, usize), GameError> {
        match self.stage {
            Stage::Opening { turn, left } => Ok((turn, left)),
            Stage::Round { turn, .. } => Ok((turn, 1)),
            Stage::Running => Err(GameError::NoMoveDue),
            Stage::Over(_) => Err(GameError::Over),
        }
    }

    /// The first and last coordinate at which a cell may be placed now.
    fn span(&self) -> (i64, i64) {
        board::span(if matches!(self.stage, Stage::Opening { .. }) {
            OPENING
        } else {
            self.settings.limit
        })
    }

    /// Places cells for the side to move; no cells is a pass. After an error the game is spoilt.
    pub fn play(&mut self, colour: Option<Colour>, points: &[Point]) -> Result<(), GameError> {
        let (turn, left) = self.turn()?;
        let (first, last) = self.span();
        let opening = matches!(self.stage, Stage::Opening { .. });
        match points.len() {
            _ if colour.is_some_and(|colour| colour != turn) => {
                return Err(GameError::OutOfTurn(turn));
            }
            0 if opening => return Err(GameError::PassInOpening),
            count if count > left => return Err(GameError::TooMany(turn, left)),
            _ => {}
        }
        for point in points {
            let square =
                point.small().filter(|(x, y)| [x, y].iter().all(|n| (first..=last).contains(n)));
            let square = square.ok_or_else(|| GameError::OffBoard {
                point: point.clone(),
                opening,
                first,
                last,
            })?;
            if self.board.cell(square).is_some() {
                return Err(GameError::Taken(point.clone()));
            }
            self.board.put(square, turn);
        }
        let passed = points.is_empty();
        self.stage = match (self.stage, turn) {
            (Stage::Opening { .. }, _) if points.len() < left => {
                Stage::Opening { turn, left: left - points.len() }
            }
            (Stage::Opening { .. }, Colour::White) => {
                Stage::Opening { turn: Colour::Black, left: self.settings.cells - 2 }
            }
            (Stage::Opening { .. }, Colour::Black) => {
                self.run_on(self.settings.variant == Variant::Static)
            }
            (Stage::Round { white_passed, .. }, Colour::Black) => {
                self.run_on(white_passed && passed || self.round == ROUNDS)
            }
            _ => Stage::Round { turn: Colour::Black, white_passed: passed },
        };
        Ok(())
    }

    fn run_on(&mut self, to_the_end: bool) -> Stage {
        if to_the_end {
            self.trail.insert(Trail::default()).visit(&self.board);
        }
        Stage::Running
    }

    /// Advances one generation, if the game is running.
    pub fn step(&mut self) -> Result<(), GameError> {
        match self.turn() {
            Err(GameError::NoMoveDue) => self.board.step(),
            other => {
                return Err(other.map_or_else(|error| error, |(turn, _)| GameError::MoveDue(turn)));
            }
        }
        self.generation += 1;
        if let Some(verdict) = Verdict::at(&self.board, self.settings.limit, self.trail.as_mut()) {
            self.stage = Stage::Over(verdict);
        } else if self.trail.is_none() && self.generation.is_multiple_of(self.settings.every) {
            self.round += 1;
            self.stage = Stage::Round { turn: Colour::White, white_passed: false };
        }
        Ok(())
    }

    pub fn resign(&mut self, colour: Option<Colour>) -> Result<(), GameError> {
        let person = match self.settings.computer {
            Some(Palette::Only(computer)) => Some(computer.other()),
            _ => None,
        };
        let loser = match self.turn() {
            Err(GameError::Over) => return Err(GameError::Over),
            turn => colour.or(person).or(turn.ok().map(|(turn, _)| turn)),
        };
        self.stage = Stage::Over(Verdict::resigned(
            loser.ok_or(GameError::WhoResigns)?,
            self.board.counts(),
        ));
        Ok(())
    }
}

/// The area that cells can be put in: a game's limit, else the field, unless it is the whole plane.
pub fn playing_area(game: Option<&Game>, world: &World) -> Option<Rect> {
    game.map(Game::limit).or(world.size().map(Size::rect))
}

/// The points of all the games played so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Total {
    pub points: Counts,
    pub games: u32,
}

impl Total {
    pub fn plus(self, verdict: Verdict) -> Self {
        let Counts { white, black } = self.points;
        Self {
            points: Counts {
                white: white + verdict.points.white,
                black: black + verdict.points.black,
            },
            games: self.games + 1,
        }
    }
}
