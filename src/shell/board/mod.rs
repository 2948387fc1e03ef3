//! The full screen on which a game is played: what it shows, and what each key and click means.
//!
//! It holds no game. Whatever would change one comes out as an [`Action`] for the shell.

mod drawing;
mod running;

use std::time::Duration;

use super::screen::Input;
use crate::game::review::Remark;
use crate::game::{Game, Level, Settings, Square, Squares, Stage, Variant};
use crate::language::Command;
use crate::model::cell::{Colour, Palette, State};
use crate::model::geometry::Point;
use crate::output::text::Role;
use crate::output::text::game::{Button, ButtonBar, ENTER, ESCAPE, GameBoard, on_board};

enum Action {
    /// Run these commands, stopping at the first that fails.
    Run(Vec<Command>),
    /// Run a command that may take a moment.
    Think(Box<Command>),
    Puzzle,
    DailyPuzzle,
    Answer,
    Leave,
}

enum Mode {
    Playing,
    /// Showing this generation of a game that is over.
    Watching(u64),
    Reviewing {
        remarks: Vec<Remark>,
        index: usize,
    },
    /// Choosing a new game of this variant.
    Menu(Variant),
}

struct Board {
    mode: Mode,
    cursor: Square,
    is_paused: bool,
    has_preview: bool,
    /// The squares of a hint, and what is said about them or about the last key.
    marks: Squares,
    message: Option<(Role, String)>,
    /// Where things were last drawn, to find what a click is on. The buttons start at `bar_line`.
    squares: Option<GameBoard>,
    bar: ButtonBar,
    bar_line: usize,
}

fn points(squares: &[Square]) -> Vec<Point> {
    squares.iter().map(|&(x, y)| Point::new(x, y)).collect()
}

impl Board {
    fn new(game: &Game) -> Self {
        let middle = game.settings.side as i64 / 2;
        Self {
            mode: Mode::Playing,
            cursor: (middle, middle),
            is_paused: false,
            has_preview: false,
            marks: Vec::new(),
            message: None,
            squares: None,
            bar: ButtonBar::default(),
            bar_line: 0,
        }
    }

    fn buttons(&self, game: &Game) -> Vec<Button> {
        use Button::*;
        let is_puzzle = game.settings.variant == Variant::Puzzle;
        let take_back = game.persons_last_move().map(|_| TakeBack);
        let own: Vec<Option<Button>> = match (&self.mode, game.stage) {
            (Mode::Menu(variant), _) => {
                let other =
                    if *variant == Variant::Static { Variant::Dynamic } else { Variant::Static };
                let levels = [Level::Easy, Level::Normal, Level::Hard].map(Computer);
                return [&levels[..], &[TwoPeople, Switch(other), Puzzle, Daily, Back]].concat();
            }
            (Mode::Watching(_), _) => return vec![Back, Quit],
            (Mode::Reviewing { remarks, index }, _) => {
                let is_own = !game.settings.is_computer(remarks[*index].played.colour);
                return [Earlier, Later]
                    .into_iter()
                    .chain(is_own.then_some(Retry))
                    .chain([Back, Quit])
                    .collect();
            }
            (_, Stage::Running) => {
                vec![
                    Some(if self.is_paused { Resume } else { Pause }),
                    Some(Step),
                    Some(Skip),
                    take_back,
                ]
            }
            (_, Stage::Over(_)) if is_puzzle => {
                [NextPuzzle, Retry, Answer, Watch, Daily].map(Some).into()
            }
            (_, Stage::Over(_)) => vec![
                Some(Rematch),
                Some(Review),
                take_back.and(Some(Retry)),
                Some(Watch),
                Some(Puzzle),
            ],
            (_, Stage::Opening { .. } | Stage::Round { .. }) => {
                let pass = (!game.is_opening()).then_some(Pass);
                vec![
                    Some(Place),
                    pass,
                    take_back,
                    Some(Hint),
                    Some(Preview),
                    is_puzzle.then_some(Answer),
                ]
            }
        };
        own.into_iter().flatten().chain([NewGame, Save, Quit]).collect()
    }

    /// How long the present generation stays on the screen, if another is to follow by itself.
    fn frame_time(&self, game: &Game) -> Option<Duration> {
        let generation = match self.mode {
            Mode::Watching(generation) => generation,
            Mode::Playing if game.stage == Stage::Running && !self.is_paused => game.generation,
            _ => return None,
        };
        // There is time to see a move, and the first generations, which usually decide the game.
        let milliseconds = match generation {
            _ if game.moves.iter().any(|made| made.generation == generation) => 1000,
            0..12 => 350,
            12..40 => 150,
            _ => 50,
        };
        Some(Duration::from_millis(milliseconds))
    }

    fn next_frame(&mut self, game: &Game) -> Option<Action> {
        let Mode::Watching(generation) = self.mode else { return self.press(Button::Step, game) };
        let is_last = generation + 1 >= game.generation;
        self.mode = if is_last { Mode::Playing } else { Mode::Watching(generation + 1) };
        None
    }

    fn handle(&mut self, input: Input, game: &Game) -> Option<Action> {
        let buttons = self.buttons(game);
        let is_placing = buttons.contains(&Button::Place);
        let key = match input {
            Input::Arrow([dx, dy]) if is_placing => {
                let moved = (self.cursor.0 + i64::from(dx), self.cursor.1 + i64::from(dy));
                self.cursor = game.span().nearest(moved);
                return None;
            }
            Input::Press([column, line]) if line >= self.bar_line => {
                self.bar.button_at([column, line - self.bar_line])?.key_and_label().0
            }
            Input::Press(at) if is_placing => {
                let square = self.squares.as_ref()?.square_at(at)?;
                // With the preview on, the first click only shows what a cell there would do.
                if std::mem::replace(&mut self.cursor, square) != square && self.has_preview {
                    return None;
                }
                ENTER
            }
            Input::Paste => {
                self.message = Some((Role::Warning, on_board::PASTED.into()));
                return None;
            }
            Input::Leave if buttons.contains(&Button::Back) => ESCAPE,
            Input::Leave | Input::Key('q') => return Some(Action::Leave),
            Input::Arrow([-1, _]) => '<',
            Input::Arrow([1, _]) => '>',
            Input::Enter => ENTER,
            Input::Key(' ') if is_placing => ENTER,
            Input::Key(key) => key,
            _ => return None,
        };
        let button = buttons.into_iter().find(|button| button.key_and_label().0 == key)?;
        self.message = None;
        self.is_paused |= button == Button::Step;
        self.press(button, game)
    }

    fn press(&mut self, button: Button, game: &Game) -> Option<Action> {
        let think = |command| Some(Action::Think(Box::new(command)));
        let run = |command| Some(Action::Run(vec![command]));
        match (button, &mut self.mode) {
            (Button::Place, _) => {
                let (turn, left) = game.turn().ok()?;
                let is_own = game.placed_cells().contains(&self.cursor);
                let state = if is_own { State::DEAD } else { Some(turn).into() };
                let command = Command::Set(state, points(&[self.cursor]));
                return if left == 1 && !is_own { think(command) } else { run(command) };
            }
            (Button::Pass, _) => return think(Command::Pass),
            (Button::TakeBack, _) => return take_back(game).map(Action::Run),
            (Button::Hint, _) => return think(Command::Hint),
            (Button::Preview, _) => self.has_preview = !self.has_preview,
            (Button::Pause | Button::Resume, _) => self.is_paused = !self.is_paused,
            (Button::Step, _) => return run(Command::Next(1u8.into())),
            (Button::Skip, _) => return run(Command::Settle(None)),
            (Button::Rematch | Button::NextPuzzle, _) => {
                return think(Command::Rematch);
            }
            (Button::Retry, Mode::Reviewing { remarks, index }) => {
                return run(Command::Retry(Some(remarks[*index].number as u64)));
            }
            (Button::Retry, _) => return run(Command::Retry(None)),
            (Button::Review, _) => return think(Command::Review(None)),
            (Button::Watch, mode) => *mode = Mode::Watching(0),
            (Button::Answer, _) => return Some(Action::Answer),
            (Button::Earlier, Mode::Reviewing { index, .. }) => *index = index.saturating_sub(1),
            (Button::Later, Mode::Reviewing { remarks, index }) => {
                *index = (*index + 1).min(remarks.len() - 1)
            }
            (Button::NewGame, mode) if game.settings.has_rounds() => {
                *mode = Mode::Menu(Variant::Dynamic)
            }
            (Button::NewGame, mode) => *mode = Mode::Menu(Variant::Static),
            (Button::Switch(variant), mode) => *mode = Mode::Menu(variant),
            (Button::Computer(level), Mode::Menu(variant)) => {
                let computer = Some(Palette::Only(Colour::Black));
                return run(Command::Game(Some(Settings {
                    computer,
                    level,
                    ..Settings::fair(*variant)
                })));
            }
            (Button::TwoPeople, Mode::Menu(variant)) => {
                let names = game.settings.names.filter(|_| game.settings.computer.is_none());
                return run(Command::Game(Some(Settings { names, ..Settings::fair(*variant) })));
            }
            (Button::Puzzle, _) => return Some(Action::Puzzle),
            (Button::Daily, _) => return Some(Action::DailyPuzzle),
            (Button::Save, _) => return run(Command::SaveGame(None)),
            (Button::Quit, _) => return Some(Action::Leave),
            (
                Button::Back
                | Button::Earlier
                | Button::Later
                | Button::Computer(_)
                | Button::TwoPeople,
                mode,
            ) => *mode = Mode::Playing,
        }
        None
    }

    /// Starts a review at the move of a person's that could most usefully have been better.
    fn review(&mut self, remarks: Vec<Remark>, game: &Game) {
        let is_mistake = |remark: &Remark| {
            remark.better.is_some() && !game.settings.is_computer(remark.played.colour)
        };
        let decisive = remarks.iter().position(|remark| remark.is_decisive && is_mistake(remark));
        let index = decisive.or(remarks.iter().rposition(is_mistake)).unwrap_or(0);
        if !remarks.is_empty() {
            self.mode = Mode::Reviewing { remarks, index };
        }
    }
}

/// The commands that take back the last cell that a person placed, and all that has followed it.
fn take_back(game: &Game) -> Option<Vec<Command>> {
    if let Some(&last) = game.placed_cells().last() {
        return Some(vec![Command::Set(State::DEAD, points(&[last]))]);
    }
    let last_move = &game.moves[game.persons_last_move()?];
    let given = game.before_move(None).ok()?.present_move().len();
    let kept =
        last_move.squares.get(given..last_move.squares.len().saturating_sub(1)).unwrap_or_default();
    let again =
        (!kept.is_empty()).then(|| Command::Set(Some(last_move.colour).into(), points(kept)));
    Some([Command::Retry(None)].into_iter().chain(again).collect())
}
