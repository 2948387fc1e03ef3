//! Runs one typed command on the world. Knows nothing of lines, terminals or words.
//!
//! A handler works out the new state in full and only then calls [`Session::commit`], so a command
//! that fails changes nothing.

mod check;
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
mod time;
mod uncarried;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use self::error::{BlockError, Error};
use self::files::Files;
use self::history::History;
use self::memory::Memory;
use self::outcome::{Note, Outcome, Reply, Warning};
use self::parts::Copied;
use self::uncarried::Uncarried;
use crate::analysis::identify::identify;
use crate::analysis::parts::envelope;
use crate::analysis::soups::Source;
use crate::base::control::{Control, Halt};
use crate::engine::Engine;
use crate::format::catalogue;
use crate::game::{Game, Total};
use crate::language::names::Names;
use crate::language::{Command, HelpTopic, Load, table};
use crate::model::cell;
use crate::model::geometry::Size;
use crate::model::topology::Space;
use crate::model::view::{Style, View};
use crate::model::world::{About, World};

type Handled = Result<Outcome, Error>;

/// All that `undo` restores.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub world: World,
    /// The world as last loaded or edited, from which the present one has grown.
    origin: Arc<World>,
    /// The rectangle that the origin was drawn in, if it is a picture with no size.
    frame: Option<Size>,
    pub game: Option<Arc<Game>>,
    /// Whether the game is over, and the world is one of its generations that was gone to since.
    pub is_browsing: bool,
    pub total: Total,
    chosen: Chosen,
    /// Whether cells of the origin were put there or taken away by hand.
    is_drawn: bool,
}

/// What the world has because the user asked for it, and not because it came with a pattern. It
/// holds for the next pattern that has no say of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Chosen {
    border: bool,
    rule: bool,
}

impl Default for State {
    fn default() -> Self {
        Self::starting_at(World::empty(Space::dead(Size { width: 9, height: 9 })), Total::default())
    }
}

impl State {
    fn starting_at(world: World, total: Total) -> Self {
        Self {
            origin: Arc::new(world.clone()),
            world,
            frame: None,
            game: None,
            is_browsing: false,
            total,
            chosen: Chosen::default(),
            is_drawn: false,
        }
    }

    /// With another name, author and comments. `back` and `reset` keep them.
    fn labelled(&self, about: Arc<About>) -> Self {
        let origin = Arc::new(World { about: Arc::clone(&about), ..World::clone(&self.origin) });
        Self { world: World { about, ..self.world.clone() }, origin, ..self.clone() }
    }

    pub fn unfinished_game(&self) -> Option<&Game> {
        self.game.as_deref().filter(|game| game.verdict().is_none())
    }

    /// The game, unless the world has left its last position.
    pub fn present_game(&self) -> Option<&Game> {
        self.game.as_deref().filter(|_| !self.is_browsing)
    }
}

pub struct Session {
    pub state: State,
    pub style: Style,
    pub view: View,
    pub pen: Option<cell::State>,
    pub control: Control,
    pub files: Files,
    /// Whether the kept game has been taken up in this session.
    pub has_resumed: bool,
    /// The latest drawing, as it was before it was run, unless it has been saved or cleared.
    pub unsaved_drawing: Option<Arc<World>>,
    pub names: Names,
    /// A SAT solver to run in place of the one that is built in.
    pub solver: Option<PathBuf>,
    copies: HashMap<String, Copied>,
    copied_bytes: usize,
    memory: Memory,
    /// What `reload` reads.
    last_loaded: Option<Load>,
    history: History,
    engine: Engine,
    uncarried: Uncarried,
    /// What the running command has to add to its outcome.
    notes: Vec<Note>,
    warnings: Vec<Warning>,
    halt: Option<Halt>,
}

impl Session {
    pub fn new(control: Control, files: Files) -> Self {
        Self {
            state: State::default(),
            style: Style::default(),
            view: View::default(),
            pen: None,
            memory: Memory::new(control.memory),
            control,
            files,
            has_resumed: false,
            unsaved_drawing: None,
            names: Names::default(),
            solver: None,
            copies: HashMap::new(),
            copied_bytes: 0,
            last_loaded: None,
            history: History::default(),
            engine: Engine::default(),
            uncarried: Uncarried::default(),
            notes: Vec::new(),
            warnings: Vec::new(),
            halt: None,
        }
    }

    pub fn world(&self) -> &World {
        &self.state.world
    }

    /// Runs a command. `pick_seed` is asked when one needs a seed and has none.
    pub fn run(
        &mut self,
        command: Command,
        pick_seed: &mut dyn FnMut() -> u64,
    ) -> Result<Reply, Error> {
        self.warnings.clear();
        self.share_memory_with(&command);
        self.carry(command.need())?;
        self.carry_labels(&command)?;
        let would_surprise = self.would_leaving_surprise(&command);
        let origin = Arc::clone(&self.state.origin);
        let outcome = self.perform(command, pick_seed);
        if !Arc::ptr_eq(&origin, &self.state.origin) {
            self.follow_drawing();
        }
        // A pen whose state the rule now lacks could draw nothing.
        let highest = self.world().rule.highest().max(cell::State::WHITE);
        self.pen.take_if(|pen| *pen > highest);
        if self.state.game.is_none() {
            self.warnings.extend(would_surprise);
        }
        let notes = std::mem::take(&mut self.notes);
        let halt = self.halt.take();
        outcome.map(|outcome| Reply { outcome, notes, warnings: self.take_warnings(), halt })
    }

    /// The warnings of the last command, if it failed; otherwise they went with its reply.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }

    fn perform(&mut self, command: Command, pick_seed: &mut dyn FnMut() -> u64) -> Handled {
        if let Some(handled) = self.referee(command.effect()) {
            return handled;
        }
        let mut seed = |given: Option<u64>| {
            let seed = given.unwrap_or_else(&mut *pick_seed);
            self.notes.push(Note::Seed { seed, picked: given.is_none() });
            seed
        };
        match command {
            Command::Soups(soups) => {
                let source = match soups.source.clone() {
                    Some(Source::Root(root)) => Source::Root(root),
                    Some(Source::Seed(given)) => Source::Seed(seed(Some(given))),
                    None => Source::Seed(seed(None)),
                };
                self.soups(&soups, source)
            }
            Command::Game(Some(mut settings)) => {
                if settings.computer.is_some() {
                    settings.seed = Some(seed(settings.seed));
                }
                self.begin_game(settings)
            }
            Command::Game(None) => self.leave_game(),
            Command::Pass => self.play_move(None, &[]),
            Command::SaveGame(to) => self.save_game(to),
            Command::ResumeGame(path) => self.resume_game(path),
            Command::Rematch => self.rematch(),
            Command::Hint => self.hint(),
            Command::Solve => self.solve(),
            Command::Review(number) => self.review(number),
            Command::Resign(colour) => self.resign(colour),
            Command::Score => self.score(),
            Command::Export { to, options } => self.export(to, &options),
            Command::Plot { generations, to } => self.plot(&generations, to),
            Command::Identify(most) => {
                Ok(Outcome::Identity(identify(self.world(), most, &self.control)?))
            }
            Command::Parent(ancestry) => self.parent(ancestry),
            Command::Search(wanted) => self.search(wanted),
            Command::Settle(most) => self.settle(most),
            Command::Census => self.census(),
            Command::Diff(name) => self.difference(&name).map(Outcome::Difference),
            Command::Random(fill) => {
                let seed = seed(fill.seed);
                self.random(fill, seed)
            }
            Command::Load(load) => self.load(load),
            Command::Reload => self.reload(),
            Command::Check { generations, paths } => self.check(&generations, &paths),
            Command::Why(point) => self.why(point),
            Command::Paste(text) => self.paste(&text),
            Command::Save { to, form } => self.save(to, form),
            Command::Next(generations) => self.next(&generations),
            Command::Set(state, points) => self.paint(&points, |_| state),
            Command::Toggle(ink, points) => self.toggle(ink, &points),
            Command::Enter(pen) => self.take_pen(pen),
            Command::Size(Some(size)) => self.resize(size),
            Command::Size(None) => Ok(Outcome::Size),
            Command::Clear => self.edit(self.blank()),
            Command::Show(None) => Ok(Outcome::Shown),
            Command::Show(Some(overlay)) => self.overlay(overlay),
            Command::Status => Ok(Outcome::Status),
            Command::Border(surface) => self.border(surface),
            Command::Rule(Some((rule, space))) => self.change_rule(rule, space),
            Command::Rule(None) => Ok(Outcome::Rule),
            Command::Place(placement) => self.place(&placement),
            Command::Crop(area) => self.crop(&area),
            Command::Erase(area) => self.erase(&area),
            Command::Pick(point) => self.pick(point),
            Command::Copy { name, area } => self.copy(name, area.as_ref()),
            Command::Info => Ok(Outcome::Info),
            Command::Label(label, text) => self.label(label, text),
            Command::Find(name) => self.find(&name),
            Command::Envelope(generations) => {
                Ok(Outcome::Envelope(envelope(self.world(), generations, &self.control)?))
            }
            Command::Centre => self.centre(),
            Command::Move(by) => self.shift(&by),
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
                entries => Ok(Outcome::Patterns(entries)),
            },
            Command::Style(style) => {
                self.style = style;
                Ok(Outcome::Changed)
            }
            Command::View(change) => {
                self.view = self.view.changed(change);
                Ok(Outcome::Changed)
            }
            Command::Expect(expectation) => {
                self.failure_of(expectation)?.map_or(Ok(Outcome::Done), Err)
            }
            Command::Let { name, expression } => self.assign(name, &expression),
            // The shell runs the statements that stand in a block.
            Command::Statement(statement) => Err(BlockError::outside_block(&statement).into()),
            Command::Echo(text) => Ok(Outcome::Echo(text)),
            Command::Help(name) => Ok(Outcome::Help(
                name.and_then(|name| table::topic(&name)).unwrap_or(HelpTopic::Overview),
            )),
            Command::Shell(_) => Err(Error::NeedsShell),
        }
    }

    /// Call when the world has a new origin.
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
        debug_assert!(state.world.is_sound());
        let old = std::mem::replace(&mut self.state, state);
        self.history.push(old, &self.state, self.memory.for_undo());
        self.memory.measure(&self.state);
        self.note_new_state();
        Ok(Outcome::Changed)
    }
}
