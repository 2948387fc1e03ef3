//! Runs the board on a terminal. What happens there goes into the history and the transcript as
//! ordinary commands.

use super::{Action, Board, Mode, points};
use crate::game::puzzle::{self, Clue};
use crate::game::{Settings, Square};
use crate::language::Command;
use crate::model::cell::State;
use crate::output::text::Role;
use crate::output::text::diagnostic::warning_message;
use crate::output::text::game::{self, on_board};
use crate::session::error::Error;
use crate::session::outcome::{Note, Outcome, Warning};
use crate::shell::screen::Terminal;
use crate::shell::{Host, Shell};

impl Shell {
    /// Runs the board until it is left, and gives the terminal back.
    pub(in crate::shell) fn run_board(
        &mut self,
        mut terminal: Box<dyn Terminal>,
        host: &mut dyn Host,
    ) {
        let Some(game) = self.session.state.present_game() else { return };
        let mut board = Board::new(game);
        let had_player = std::mem::replace(&mut self.has_player, true);
        if !game.is_under_way() && !self.session.has_resumed && self.keeper.has_kept_game() {
            board.message = Some((Role::Faint, on_board::WAITING.into()));
        }
        self.keeper.note_board();
        self.record.refresh();
        let mut due = None;
        while let Some(game) = self.session.state.game.clone() {
            let frame_time = board.frame_time(&game);
            due = frame_time.map(|time| due.unwrap_or(terminal.now() + time));
            // A terminal that fails has gone away, which is as good as leaving.
            let drawn = self.draw_board(&mut board, &mut *terminal);
            let Ok(input) = drawn.and_then(|()| terminal.input(due)) else { break };
            let action = match input {
                Some(input) => board.handle(input, &game),
                None => board.next_frame(&game),
            };
            due = due.filter(|_| input.is_some() && action.is_none());
            let commands = match action {
                None => continue,
                Some(Action::Leave) => break,
                Some(Action::Run(commands)) => Ok(commands),
                Some(Action::Think(command)) => {
                    board.message = Some((Role::Faint, on_board::THINKING.into()));
                    _ = self.draw_board(&mut board, &mut *terminal);
                    board.message = None;
                    Ok(vec![*command])
                }
                Some(Action::Puzzle) => {
                    Ok(vec![Command::Game(Some(Settings::puzzle(self.record.next_grade(), None)))])
                }
                Some(Action::DailyPuzzle) => {
                    Self::daily_puzzle(host).map(|settings| vec![Command::Game(Some(settings))])
                }
                Some(Action::Answer) => Ok(vec![Command::Retry(None), Command::Solve]),
            };
            let done = commands.and_then(|commands| {
                commands
                    .into_iter()
                    .try_for_each(|command| self.run_on_board(command, &mut board, host))
            });
            if let Err(error) = done {
                board.message = Some((Role::Warning, on_board::refusal(&error)));
            }
        }
        self.has_player = had_player;
    }

    fn draw_board(&self, board: &mut Board, terminal: &mut dyn Terminal) -> std::io::Result<()> {
        let scene = self.scene(Some(terminal.size()), self.options.colour);
        let text = scene.game.map(|game| board.draw(game, &scene, self.record.latest.as_ref()));
        terminal.draw(text.unwrap_or_default().painted_lines(self.options.colour).collect())
    }

    fn run_on_board(
        &mut self,
        command: Command,
        board: &mut Board,
        host: &mut dyn Host,
    ) -> Result<(), Error> {
        let is_step = matches!(command, Command::Next(_));
        let reply = self.run_unseen(command, &mut || host.seed())?;
        let Some(game) = self.session.state.game.clone() else { return Ok(()) };
        let mut say = |words: String| board.message = Some((Role::Warning, words));
        // A game that is dropped for another was dropped on purpose.
        let mut warnings = reply.warnings.iter().filter(|it| !matches!(it, Warning::GameDropped));
        if let Some(warning) = warnings.next() {
            say(warning_message(warning));
        }
        match reply.outcome {
            Outcome::Advice(advice, None) => {
                say(on_board::advice(&advice));
                board.cursor = advice.squares.first().copied().unwrap_or(board.cursor);
                board.marks = advice.squares;
            }
            Outcome::Advice(_, Some(clue)) => {
                say(game::clue(&clue));
                board.marks = clue.squares();
                let is_free = |square: &&Square| !game.placed_cells().contains(square);
                if matches!(clue, Clue::Cells(_)) {
                    board.cursor =
                        board.marks.iter().find(is_free).copied().unwrap_or(board.cursor);
                }
            }
            Outcome::GameSaved(_) => say(on_board::SAVED.into()),
            Outcome::Review(remarks) => board.review(remarks, &game),
            Outcome::Solution(solution) => {
                let Some((colour, squares)) = solution.best else { return Ok(()) };
                self.run_on_board(
                    Command::Set(State::from(Some(colour)), points(&squares)),
                    board,
                    host,
                )?;
                board.message = Some((Role::Warning, on_board::ANSWER.into()));
            }
            _ if reply.notes.iter().any(|note| matches!(note, Note::GameBegan)) => {
                *board = Board::new(&game)
            }
            _ => {
                board.mode = Mode::Playing;
                board.is_paused &= is_step;
                board.cursor = game.span().nearest(board.cursor);
                // A hint stays until the move that it is for has been made.
                board.marks.retain(|_| !game.placed_cells().is_empty());
                if puzzle::is_solved(&game) && self.session.workspace.attempt.has_seen_answer {
                    board.message = Some((Role::Warning, on_board::HELPED.into()));
                }
            }
        }
        Ok(())
    }
}
