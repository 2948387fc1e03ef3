//! Runs one typed command on the world. Knows nothing of lines, terminals or words.
//!
//! A handler works out the new state in full and only then calls [`Session::commit`], so a command
//! that fails changes nothing.

pub mod check;
mod conditions;
mod copies;
pub mod earlier;
mod edit;
pub mod error;
mod export;
mod fetch;
pub mod files;
mod history;
mod loading;
mod memory;
mod names;
pub mod outcome;
mod parts;
mod plot;
mod questions;
mod referee;
mod rules;
mod saved_games;
mod saving;
mod search;
mod soups;
mod state;
mod time;
mod uncarried;
mod waypoints;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use self::copies::Copies;
use self::error::{BlockError, Error};
use self::files::{FileError, Files};
use self::history::History;
use self::memory::Memory;
use self::outcome::{Note, Outcome, Reply, Warning};
pub use self::state::State;
use self::uncarried::Uncarried;
use self::waypoints::Waypoints;
use crate::analysis::Stepper;
use crate::analysis::identify::identify;
use crate::analysis::soups::Source;
use crate::base::control::Control;
use crate::engine::Engine;
use crate::format::catalogue;
use crate::language::names::Names;
use crate::language::{Command, HelpTopic, Load, table};
use crate::model::cell;
use crate::model::view::{Style, View};
use crate::model::world::World;

/// What a command's handler returns.
type Handled = Result<Reply, Error>;

/// What `undo` does not change.
#[derive(Default)]
pub struct Workspace {
    pub style: Style,
    pub view: View,
    pub pen: Option<cell::State>,
    pub attempt: Attempt,
}

/// What has happened since the present game began, whatever has been taken back.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Attempt {
    pub hints: usize,
    /// Whether a puzzle's whole answer has been shown.
    pub has_seen_answer: bool,
    /// Whether the game has gone into the user's record.
    pub is_counted: bool,
}

/// If an error is about a file's contents, gives the refusal that a transcript stores instead.
type RefusalOf = fn(&Error) -> Option<FileError>;

pub struct Session {
    pub state: State,
    pub workspace: Workspace,
    pub control: Control,
    pub files: Files,
    /// Whether the kept game has been resumed in this session.
    pub has_resumed: bool,
    /// The latest drawing, as it was before it was run, unless it has been saved or cleared.
    pub unsaved_drawing: Option<Arc<World>>,
    pub names: Names,
    /// In a replay, the keys of a `last` that was not recorded.
    pub given_keys: HashMap<String, String>,
    /// A SAT solver to run in place of the one that is built in.
    pub solver: Option<PathBuf>,
    copies: Copies,
    memory: Memory,
    /// What `reload` reads.
    last_loaded: Option<Load>,
    history: History,
    waypoints: Waypoints,
    engine: Engine,
    uncarried: Uncarried,
    refusal_of: RefusalOf,
}

impl Session {
    pub fn new(control: Control, files: Files, refusal_of: RefusalOf) -> Self {
        Self {
            state: State::default(),
            workspace: Workspace::default(),
            memory: Memory::new(control.memory),
            control,
            files,
            has_resumed: false,
            unsaved_drawing: None,
            names: Names::default(),
            given_keys: HashMap::new(),
            solver: None,
            copies: Copies::default(),
            last_loaded: None,
            history: History::default(),
            waypoints: Waypoints::default(),
            engine: Engine::default(),
            uncarried: Uncarried::default(),
            refusal_of,
        }
    }

    pub fn world(&self) -> &World {
        &self.state.world
    }

    /// Runs a command. `pick_seed` is asked when one needs a seed and has none.
    pub fn run(&mut self, mut command: Command, pick_seed: &mut dyn FnMut() -> u64) -> Handled {
        self.share_memory_with(&command);
        self.carry(command.need())?;
        self.carry_labels(&command)?;
        let would_surprise = self.would_leaving_surprise(&command);
        let origin = Arc::clone(&self.state.origin);
        let seed = seeded(&mut command, pick_seed);
        let mut reply = match self.referee(command.effect()) {
            Some(handled) => handled?,
            None => self.perform(command)?,
        };
        reply.notes.splice(..0, seed);
        if !Arc::ptr_eq(&origin, &self.state.origin) {
            self.follow_drawing();
        }
        // Drop the pen if the rule no longer has its state.
        let highest = self.world().rule.highest().max(cell::State::WHITE);
        self.workspace.pen.take_if(|pen| *pen > highest);
        Ok(reply.warning(would_surprise.filter(|_| self.state.game.is_none())))
    }

    fn perform(&mut self, command: Command) -> Handled {
        let Self { state: State { world, .. }, control, .. } = self;
        match command {
            Command::Soups(soups) => self.soups(&soups),
            Command::Game(Some(settings)) => self.begin_game(settings),
            Command::Game(None) => self.leave_game(),
            Command::Pass => self.play_move(None, &[]),
            Command::SaveGame(to) => self.save_game(to),
            Command::ResumeGame(path) => self.resume_game(path),
            Command::PasteGame(text) => self.paste_game(&text),
            Command::Retry(number) => self.retry(number),
            Command::Rematch => self.rematch(),
            Command::Hint => self.hint(),
            Command::Solve => self.solve(),
            Command::Review(number) => referee::review(self.game()?, number, &self.control),
            Command::Resign(colour) => self.resign(colour),
            Command::Score => self.score(),
            Command::Export { to, options } => self.export(to, &options),
            Command::Plot { generations, to } => self.plot(&generations, to),
            Command::Identify(most) => {
                Ok(Outcome::Identity(identify(world, most, control)?).into())
            }
            Command::Parent(parent_search) => self.parent(parent_search),
            Command::Search(wanted) => self.search(wanted),
            Command::SearchShip(ship) => self.search_ship(ship),
            Command::SearchAll { wanted, is_strict } => self.search_all(wanted, is_strict),
            Command::Rewind(generations) => self.rewind(generations),
            Command::Csv(fields) => Ok(Outcome::Row(fields).into()),
            Command::Settle(most) => self.settle(most),
            Command::Census => questions::census(world, control),
            Command::Diff(name) => {
                let (difference, remarks) = self.difference(&name)?;
                Ok(Reply::from(Outcome::Difference(difference)).after(remarks))
            }
            Command::Random(fill) => self.random(fill),
            Command::Load(load) => self.load(load),
            Command::Reload => self.reload(),
            Command::Check { generations, paths } => self.check(&generations, &paths),
            Command::Why(point) => questions::why(world, point, control),
            Command::Paste(text) => self.paste(&text),
            Command::Save { to, form } => self.save(to, form),
            Command::Next(generations) => self.next(&generations),
            Command::Set(state, points) => self.paint(&points, |_| state),
            Command::Toggle(ink, points) => self.toggle(ink, &points),
            Command::Enter(pen) => self.take_pen(pen),
            Command::Size(Some(size)) => self.resize(size),
            Command::Size(None) => Ok(Outcome::Size.into()),
            Command::Clear => self.edit(self.state.blank()),
            Command::Show(None) => Ok(Outcome::Shown.into()),
            Command::Show(Some(overlay)) => questions::overlay(world, overlay, control),
            Command::Status => Ok(Outcome::Status.into()),
            Command::Border(surface) => self.border(surface),
            Command::Rule(Some((rule, space))) => self.change_rule(rule, space),
            Command::Rule(None) => Ok(Outcome::Rule.into()),
            Command::Place(placement) => self.place(&placement),
            Command::Crop(area) => self.crop(&area),
            Command::Erase(area) => self.erase(&area),
            Command::Pick(point) => self.pick(point),
            Command::Copy { name, area } => self.copy(name, area.as_ref()),
            Command::Info => Ok(Outcome::Info.into()),
            Command::Label(label, text) => self.label(label, text),
            Command::Find(name) => self.find(&name),
            Command::Envelope(generations) => {
                Ok(Outcome::Envelope(Stepper::new(control).envelope(world, generations + 1)?)
                    .into())
            }
            Command::Centre => self.centre(),
            Command::Move(by) => self.edit(self.world().shifted(&by, &self.control)?),
            Command::Orient(orientation) => self.orient(orientation),
            Command::Recolour(how) => {
                self.edit_cells(self.world().pattern.recoloured(how, &self.control)?)
            }
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Reset => self.goto(&self.state.origin.generation.clone()),
            Command::Back(generations) => self.back(&generations),
            Command::Goto(generation) => self.goto(&generation),
            Command::Patterns(word) => match catalogue::search(&word) {
                entries if entries.is_empty() => Err(Error::NoSuchPatterns(word)),
                entries => Ok(Outcome::Patterns(entries).into()),
            },
            Command::Style(style) => {
                self.workspace.style = style;
                Ok(Outcome::Changed.into())
            }
            Command::View(change) => {
                self.workspace.view = self.workspace.view.changed(change);
                Ok(Outcome::Changed.into())
            }
            Command::Expect(condition) => self.expect(condition)?,
            Command::Let { name, expression } => self.assign(name, &expression),
            // The shell runs the statements that stand in a block.
            Command::Statement(statement) => Err(BlockError::outside_block(&statement).into()),
            Command::Echo(text) => Ok(Outcome::Echo(text).into()),
            Command::Help(name) => Ok(help(name)),
            Command::Shell(_) => Err(Error::NeedsShell),
        }
    }

    /// Updates the unsaved drawing. Call this whenever the world has a new origin.
    fn follow_drawing(&mut self) {
        let State { origin, is_drawn, game, .. } = &self.state;
        match (origin.pattern.is_empty(), is_drawn) {
            _ if game.is_some() => {}
            (true, _) => self.unsaved_drawing = None,
            (false, true) => self.unsaved_drawing = Some(Arc::clone(origin)),
            // A drawing is easily lost by loading something else, and is still worth keeping.
            (false, false) => {}
        }
    }

    fn commit(&mut self, state: State) -> Handled {
        debug_assert!(state.world.is_valid());
        let old = std::mem::replace(&mut self.state, state);
        self.history.push(old, &self.state, self.memory.for_undo());
        self.memory.measure(&self.state);
        self.waypoints.follow(&self.state.origin);
        self.note_new_state();
        Ok(Outcome::Changed.into())
    }
}

fn help(name: Option<String>) -> Reply {
    let topic = name.as_deref().and_then(table::topic);
    let unknown = name.filter(|_| topic.is_none()).map(Warning::NoSuchHelp);
    Reply::from(Outcome::Help(topic.unwrap_or(HelpTopic::Overview))).warning(unknown)
}

/// Picks a seed if the command needs one and has none. Returns a note of the seed used.
fn seeded(command: &mut Command, pick_seed: &mut dyn FnMut() -> u64) -> Option<Note> {
    let mut settle = |seed: &mut Option<u64>| {
        let picked = seed.is_none();
        Note::Seed { seed: *seed.get_or_insert_with(&mut *pick_seed), picked }
    };
    match command {
        Command::Random(fill) => Some(settle(&mut fill.seed)),
        Command::Game(Some(settings)) if settings.computer.is_some() => {
            Some(settle(&mut settings.seed))
        }
        Command::Soups(soups) => {
            let mut seed = match soups.source {
                Some(Source::Root(_)) => return None,
                Some(Source::Seed(given)) => Some(given),
                None => None,
            };
            let note = settle(&mut seed);
            soups.source = seed.map(Source::Seed);
            Some(note)
        }
        _ => None,
    }
}
