//! The Black&White Game for two: the referee. `docs/game.md` has the rules.

mod board;
pub mod computer;
pub mod lines;
mod lookahead;
mod outlook;
pub mod player;
mod preview;
pub mod puzzle;
pub mod record;
mod retrace;
pub mod review;
pub mod saved;
mod score;
pub mod settings;
pub mod solve;
#[cfg(test)]
mod tests;
mod total;

pub use self::board::Counts;
use self::board::{Board, SeenPositions};
pub use self::outlook::Outlook;
pub use self::preview::Preview;
pub use self::score::{Ending, Verdict, WORST_VALUE, value};
pub use self::settings::{Level, Name, Settings, Span, Square, Variant};
pub use self::total::{Match, Player, Total};
use crate::base::control::{Control, Halt};
use crate::base::words::counted;
use crate::model::cell::{Colour, Palette};
use crate::model::geometry::{Point, Rect, Size};
use crate::model::pattern::Pattern;
use crate::model::topology::Space;
use crate::model::world::World;

pub const ROUNDS: u64 = 20;

/// The cells of a move. An empty list is a pass.
pub type Squares = Vec<Square>;

/// `3,4 4,4`, or `pass`.
pub fn spelt_squares(squares: &[Square]) -> String {
    let points: Vec<_> = squares.iter().map(|(x, y)| format!("{x},{y}")).collect();
    if squares.is_empty() { "pass".into() } else { points.join(" ") }
}

/// What one side placed in one turn, or has placed so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub colour: Colour,
    pub generation: u64,
    pub squares: Squares,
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
        leader_passed: bool,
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
    #[error("the game cannot run until {0} has made a move")]
    MoveDue(Colour),
    #[error("no move is due")]
    NoMoveDue,
    #[error("{} has only {} to place", .0, counted(.1, "cell"))]
    TooMany(Colour, usize),
    #[error("{0} is taken")]
    Taken(Point),
    #[error(
        "{point} is off the {}: x and y run from {} to {}",
        if *.opening { "opening field" } else { "board" }, .span.first, .span.last
    )]
    OffBoard { point: Point, opening: bool, span: Span },
    #[error("you cannot pass while placing your first cells")]
    PassInOpening,
    #[error("that would alter the board during a game")]
    AltersBoard,
    #[error("it is not clear who resigns")]
    WhoResigns,
    #[error("there is no move {wanted}: this game has had {}", counted(.made, "whole move"))]
    NoSuchMove { wanted: u64, made: usize },
    #[error("there is no move of yours to try again")]
    NothingToRetry,
    #[error("move {0} was the computer's")]
    ComputersMove(u64),
    #[error("only a static game can be solved")]
    NotStatic,
    #[error(transparent)]
    Settings(#[from] settings::SettingsError),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub settings: Settings,
    pub stage: Stage,
    pub generation: u64,
    /// The number of rounds that have begun.
    pub round: u64,
    pub moves: Vec<Move>,
    /// Who is favoured, once that has been worked out.
    pub outlook: Option<Outlook>,
    board: Board,
    /// Past positions, kept once no more cells can be added. Until then a repeat ends nothing.
    seen: Option<SeenPositions>,
}

impl Game {
    /// `settings` must have passed their check.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            stage: Stage::Opening { turn: Colour::White, left: settings.cells },
            generation: 0,
            round: 0,
            moves: Vec::new(),
            outlook: None,
            board: Board::new(settings.limit_span()),
            seen: None,
        }
    }

    pub fn opening_field(&self) -> Rect {
        self.settings.field_span().rect()
    }

    pub fn limit(&self) -> Rect {
        self.settings.limit_span().rect()
    }

    pub fn is_opening(&self) -> bool {
        matches!(self.stage, Stage::Opening { .. })
    }

    /// The board as a world: the opening field, and after the opening the open plane.
    pub fn world(&self, control: &Control) -> Result<World, Halt> {
        let side = self.settings.side as u32;
        let field = Space::dead(Size { width: side, height: side });
        let space = if self.is_opening() { field } else { Space::Open };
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

    /// Where a cell may be placed now.
    pub fn span(&self) -> Span {
        if self.is_opening() { self.settings.field_span() } else { self.settings.limit_span() }
    }

    /// The empty squares where a cell may be placed now, row by row.
    fn free_squares(&self) -> Vec<Square> {
        self.span().squares().filter(|&square| self.board.cell(square).is_none()).collect()
    }

    /// The cells that the side to move has placed so far in this turn.
    pub fn present_move(&self) -> &[Square] {
        match (self.stage, self.moves.last()) {
            (Stage::Opening { turn, .. }, Some(last)) if last.colour == turn => &last.squares,
            _ => &[],
        }
    }

    /// Whether a person has moved or a generation has passed.
    pub fn is_under_way(&self) -> bool {
        self.generation > 0 || self.persons_last_move().is_some()
    }

    /// The index of the last move, whole or not, that a person has had a hand in.
    pub fn persons_last_move(&self) -> Option<usize> {
        let given = puzzle::given_cells(&self.settings);
        let is_persons = |made: &Move| {
            !self.settings.is_computer(made.colour) && (given == 0 || made.squares.len() > given)
        };
        self.moves.iter().rposition(is_persons)
    }

    /// The cells of the present move that may be taken back, which leaves out a puzzle's own.
    pub fn placed_cells(&self) -> &[Square] {
        self.present_move().get(puzzle::given_cells(&self.settings)..).unwrap_or_default()
    }

    pub fn counts(&self) -> Counts {
        self.board.counts()
    }

    pub fn finished_moves(&self) -> &[Move] {
        &self.moves[..self.moves.len() - usize::from(!self.present_move().is_empty())]
    }

    /// Places cells for the side to move, or passes. After an error, discard this `Game`.
    pub fn play(&mut self, colour: Option<Colour>, points: &[Point]) -> Result<(), GameError> {
        let (turn, left) = self.turn()?;
        match points.len() {
            _ if colour.is_some_and(|colour| colour != turn) => {
                return Err(GameError::OutOfTurn(turn));
            }
            0 if self.is_opening() => return Err(GameError::PassInOpening),
            count if count > left => return Err(GameError::TooMany(turn, left)),
            _ => {}
        }
        let mut squares = self.present_move().to_vec();
        self.moves.truncate(self.finished_moves().len());
        for point in points {
            let square = self.free_square(point)?;
            self.board.put(square, turn);
            squares.push(square);
        }
        self.moves.push(Move { colour: turn, generation: self.generation, squares });
        let passed = points.is_empty();
        self.stage = match (self.stage, turn) {
            (Stage::Opening { .. }, _) if points.len() < left => {
                Stage::Opening { turn, left: left - points.len() }
            }
            (Stage::Opening { .. }, Colour::White) => {
                Stage::Opening { turn: Colour::Black, left: self.settings.cells_of(Colour::Black) }
            }
            (Stage::Opening { .. }, Colour::Black) => self.run_on(!self.settings.has_rounds()),
            (Stage::Round { leader_passed, .. }, _) if turn != self.settings.leader(self.round) => {
                self.run_on(leader_passed && passed || self.round == ROUNDS)
            }
            _ => Stage::Round { turn: turn.other(), leader_passed: passed },
        };
        Ok(())
    }

    pub fn play_squares(&mut self, squares: &[Square]) -> Result<(), GameError> {
        self.play(None, &Vec::from_iter(squares.iter().map(|&(x, y)| Point::new(x, y))))
    }

    /// Takes back cells of the current move. After an error, discard this `Game`.
    pub fn take_back(&mut self, points: &[Point]) -> Result<(), GameError> {
        let mut kept = self.present_move().to_vec();
        for point in points {
            let place = kept.iter().position(|&square| Some(square) == point.small());
            let place = place.filter(|&place| place >= puzzle::given_cells(&self.settings));
            kept.remove(place.ok_or(GameError::AltersBoard)?);
        }
        // Only an opening is made cell by cell, so there are no generations to run again.
        let mut earlier = Self { outlook: self.outlook, ..Self::new(self.settings) };
        let moves = self.finished_moves().iter().map(|finished| &finished.squares);
        for squares in moves.chain([&kept]).filter(|squares| !squares.is_empty()) {
            earlier.play_squares(squares)?;
        }
        *self = earlier;
        Ok(())
    }

    fn free_square(&self, point: &Point) -> Result<Square, GameError> {
        let span = self.span();
        match point.small().filter(|&square| span.contains(square)) {
            Some(square) if self.board.cell(square).is_none() => Ok(square),
            Some(_) => Err(GameError::Taken(point.clone())),
            None => {
                Err(GameError::OffBoard { point: point.clone(), opening: self.is_opening(), span })
            }
        }
    }

    fn run_on(&mut self, to_the_end: bool) -> Stage {
        if to_the_end {
            self.seen.insert(SeenPositions::default()).visit(&self.board);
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
        if let Some(verdict) = Verdict::at(&self.board, self.seen.as_mut()) {
            self.stage = Stage::Over(verdict);
        } else if self.seen.is_none() && self.generation.is_multiple_of(self.settings.every) {
            self.round += 1;
            self.stage =
                Stage::Round { turn: self.settings.leader(self.round), leader_passed: false };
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
