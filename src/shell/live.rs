//! `play` and `edit`. What happens on the screen goes into the history and the transcript as
//! ordinary commands, and a stretch of animation as one `next`.

use num_bigint::BigUint;
use num_traits::Zero;

use super::output::Execution;
use super::screen::{Action, Input, Screen, Terminal};
use super::{Channel, Flow, Host, Shell};
use crate::game::Stage;
use crate::language::{Command, Need, Playback};
use crate::model::world::World;
use crate::output::text::diagnostic::Site;
use crate::output::text::{diagnostic, report};
use crate::session::error::Error;
use crate::session::outcome::{Note, Outcome, Reply};

/// An animation in progress.
struct Animation {
    /// The world before the generations that are not yet in the history.
    start: Option<World>,
    /// The generations still to play, if there is a count.
    left: Option<BigUint>,
    /// What the referee has said since the last board was printed.
    notes: Vec<Note>,
}

/// Why an animation cannot go on.
enum Stop {
    /// The count has run out, the world is empty or still, or the game needs a move or is over.
    Natural,
    Error(Box<Error>),
}

impl Shell {
    pub(super) fn play(&mut self, playback: Playback, site: Site<'_>, host: &mut dyn Host) -> Flow {
        let mut animation =
            Animation { start: None, left: playback.generations.clone(), notes: Vec::new() };
        let refusal = self.session.state.present_game().and_then(|game| game.clone().step().err());
        let error = self.session.carry(Need::Cells).err().or(refusal.map(Error::from));
        let terminal = (!self.options.json && error.is_none()).then(|| host.terminal()).flatten();
        if error.is_some() || terminal.is_none() && animation.left.is_none() {
            return self.conclude(
                Execution::new(Some("play"), site, Err(error.unwrap_or(Error::EndlessPlay))),
                host,
            );
        }
        self.recorder.split_line();
        let mut screen =
            Screen::playing(&playback, &self.scene(None, false), self.session.workspace.pen);
        let Some(terminal) = terminal else {
            return self.play_in_pipe(&screen.step, animation, site, host);
        };
        let error = self.show(&mut screen, &mut animation, terminal, host);
        self.end_animation(animation, error, Some("play"), site, host)
    }

    pub(super) fn edit(&mut self, site: Site<'_>, host: &mut dyn Host) -> Flow {
        let Some(terminal) = (!self.options.json).then(|| host.terminal()).flatten() else {
            return self.conclude(
                Execution::new(Some("edit"), site, Err(Error::NeedsTerminal("edit"))),
                host,
            );
        };
        self.recorder.split_line();
        if self.session.state.present_game().is_some() {
            self.run_board(terminal, host);
            return self.conclude_unrecorded(
                Execution::new(Some("edit"), site, Ok(Outcome::Shown.into())),
                host,
            );
        }
        let scene = self.scene(Some(terminal.size()), false);
        let mut screen = Screen::playing(&Playback::default(), &scene, self.session.workspace.pen);
        screen.begin_editing(&scene);
        let mut animation = Animation { start: None, left: None, notes: Vec::new() };
        let error = self.show(&mut screen, &mut animation, terminal, host);
        self.end_animation(animation, error, Some("edit"), site, host)
    }

    /// Prints every frame; the last is printed as the command's result.
    fn play_in_pipe(
        &mut self,
        step: &BigUint,
        mut animation: Animation,
        site: Site<'_>,
        host: &mut dyn Host,
    ) -> Flow {
        let stop = loop {
            if let Err(stop) = self.frame(step, &mut animation) {
                break stop;
            }
            if !self.options.json {
                let frame = Reply {
                    notes: std::mem::take(&mut animation.notes),
                    ..Reply::from(Outcome::Shown)
                };
                let text =
                    report::reply(&frame, &self.scene(host.screen(), self.options.colour), false);
                if host.write(Channel::Results, &text.painted(self.options.colour)).is_err() {
                    self.keep_frames(&mut animation);
                    return Flow::Closed;
                }
            }
        };
        self.end_animation(
            animation,
            if let Stop::Error(error) = stop { Some(*error) } else { None },
            Some("play"),
            site,
            host,
        )
    }

    fn end_animation(
        &mut self,
        mut animation: Animation,
        error: Option<Error>,
        name: Option<&'static str>,
        site: Site<'_>,
        host: &mut dyn Host,
    ) -> Flow {
        self.keep_frames(&mut animation);
        // The last frame is printed even if quiet, but JSON has a grid only for `show`.
        let outcome = if self.options.json { Outcome::Changed } else { Outcome::Shown };
        let reply = Reply { notes: animation.notes, ..Reply::from(outcome) };
        self.conclude_unrecorded(Execution::new(name, site, Ok(reply)).and_then_failed(error), host)
    }

    /// Advances one frame, and says if it was the last.
    fn frame(&mut self, step: &BigUint, animation: &mut Animation) -> Result<(), Stop> {
        let generations = animation.left.as_ref().map_or(step, |left| left.min(step)).clone();
        let before = self.world().clone();
        let error = if self.session.state.present_game().is_some() {
            // The referee has to see every generation, and may have the computer move.
            let reply = self.run_unseen(Command::Next(generations), &mut || 0);
            reply.map(|reply| animation.notes.extend(reply.notes)).err()
        } else if let Err(error) = self.session.carry(Need::Cells) {
            Some(error)
        } else {
            animation.start.get_or_insert_with(|| before.clone());
            let halt =
                self.session.control.check().err().or_else(|| self.session.preview(&generations));
            halt.map(|halt| Error::Stopped { halt, generation: self.world().generation.clone() })
        };
        if let Some(left) = &mut animation.left {
            *left -= &self.world().generation - &before.generation;
        }
        let game = self.session.state.game.as_ref();
        let is_at_end = game.is_some_and(|game| self.world().generation == game.generation.into());
        let is_over = match (self.session.state.present_game(), &animation.left) {
            (Some(game), _) if game.stage != Stage::Running => true,
            (_, Some(left)) => left.is_zero(),
            (Some(_), None) => false,
            (None, None) => {
                is_at_end
                    || self.world().pattern.is_empty()
                    || self.world().pattern == before.pattern && self.session.is_still()
            }
        };
        error.map_or(if is_over { Err(Stop::Natural) } else { Ok(()) }, |error| {
            Err(Stop::Error(Box::new(error)))
        })
    }

    /// Puts the frames so far into the history and the transcript.
    fn keep_frames(&mut self, animation: &mut Animation) {
        let Some(start) = animation.start.take() else { return };
        let line = Command::Next(&self.world().generation - &start.generation).to_string();
        self.session.keep(start);
        self.transcribe(&Execution::new(
            Some("next"),
            Site::whole(&line, None),
            Ok(Reply::from(Outcome::Changed)),
        ));
    }

    /// Runs the screen until it is left, and gives the terminal back.
    fn show(
        &mut self,
        screen: &mut Screen,
        animation: &mut Animation,
        mut terminal: Box<dyn Terminal>,
        host: &mut dyn Host,
    ) -> Option<Error> {
        let mut due = terminal.now() + screen.frame_time();
        loop {
            let frame = screen.draw(&self.scene(Some(terminal.size()), self.options.colour));
            let drawn = terminal.draw(frame.painted_lines(self.options.colour).collect());
            // A terminal that fails has gone away, which is as good as leaving.
            let input = drawn
                .and_then(|()| terminal.input(screen.running.then_some(due)))
                .unwrap_or(Some(Input::Leave));
            if let Some(command) = input.and_then(|input| screen.end_stroke(input)) {
                screen.message = self.run_for_screen(command, animation);
            }
            let action = input
                .and_then(|input| screen.handle(input, &self.scene(Some(terminal.size()), false)));
            let is_due = screen.running && terminal.now() >= due;
            match action {
                Some(Action::Leave) => return None,
                Some(Action::Run(commands)) => {
                    screen.message = commands
                        .into_iter()
                        .find_map(|command| self.run_for_screen(command, animation));
                }
                Some(Action::Board) => {
                    self.run_board(terminal, host);
                    return None;
                }
                Some(Action::Fetch(entry)) => {
                    if let Ok(loaded) = entry.read(&self.session.control) {
                        screen.take_up(entry.name, &loaded.world.pattern);
                    }
                }
                _ if is_due || matches!(action, Some(Action::Step)) => {
                    let began = terminal.now();
                    let was_running = screen.running;
                    due = (due + screen.frame_time()).clamp(began, began + screen.frame_time());
                    let stop = self.frame(&screen.step, animation).err();
                    let counted_out = animation.left.as_ref().is_some_and(Zero::is_zero);
                    screen.running &= stop.is_none();
                    match stop {
                        Some(Stop::Error(error)) if error.is_interruption() => {}
                        Some(Stop::Error(error)) if screen.is_editing() => {
                            screen.message = Some(format!("error: {error}"))
                        }
                        Some(Stop::Error(error)) => return Some(*error),
                        Some(Stop::Natural)
                            if counted_out || was_running && !screen.is_editing() =>
                        {
                            return None;
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
        }
    }

    /// Runs a command that nobody typed. It goes into the transcript, but nothing is printed.
    pub(super) fn run_unseen(
        &mut self,
        command: Command,
        pick_seed: &mut dyn FnMut() -> u64,
    ) -> Result<Reply, Error> {
        let line = command.to_string();
        let execution =
            Execution::new(None, Site::whole(&line, None), self.run_and_count(command, pick_seed));
        self.transcribe(&execution);
        execution.into_result()
    }

    /// Runs a command issued by the screen, and returns its error or its first warning.
    fn run_for_screen(&mut self, command: Command, animation: &mut Animation) -> Option<String> {
        self.keep_frames(animation);
        match self.run_unseen(command, &mut || 0) {
            Ok(reply) => diagnostic::warnings(reply.warnings.first()).painted_lines(false).next(),
            Err(error) => Some(format!("error: {error}")),
        }
    }
}
