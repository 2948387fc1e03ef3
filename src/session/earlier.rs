//! Saves and restores parts of a session as text, for a recording that starts mid-session.

use std::sync::Arc;

use super::error::Error;
use super::history::History;
use super::saved_games::read_game;
use super::{Session, State, Workspace};
use crate::base::control::Control;
use crate::format::{self, Writer};
use crate::game::Game;
use crate::game::saved::SavedGame;
use crate::language::{self, Command, LAST};
use crate::model::geometry::Size;
use crate::model::pattern::Pattern;
use crate::model::topology::Space;
use crate::model::view::Style;
use crate::model::world::{About, World};

/// The placeholder for the name, author and comments, until a command prints them.
const LEFT_OUT: &str = "The name and the comments are left out.";

const CHOSEN_BORDER: &str = "the border was chosen";
const CHOSEN_RULE: &str = "the rule was chosen";
const BROWSING: &str = "the game is being looked through";
const SEEN_ANSWER: &str = "the answer has been shown";
const HINTS: &str = "the hints so far are ";
const FRAME: &str = "the picture is ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Earlier {
    pub part: Part,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// The world, as a pattern file. It resets the state, so it must precede the next three parts.
    World,
    /// A saved game.
    Game,
    /// A saved game that the user has left. Only its options and totals are restored.
    Score,
    /// One line for each setting that differs from its default.
    Settings,
    /// The name, author and comments, as a pattern file with no cells.
    Labels,
    /// The arguments of the last `load`, for `reload`.
    LastLoaded,
    /// The value of a variable, or of a key of `last`.
    Name(String),
    /// A pattern stored by `copy`, as a pattern file.
    Copy(String),
}

impl Part {
    pub fn word(&self) -> &'static str {
        match self {
            Self::World => "world",
            Self::Game => "game",
            Self::Score => "score",
            Self::Settings => "settings",
            Self::Labels => "labels",
            Self::LastLoaded => "load",
            Self::Name(_) => "name",
            Self::Copy(_) => "copy",
        }
    }

    pub fn name(&self) -> Option<&str> {
        if let Self::Name(name) | Self::Copy(name) = self { Some(name) } else { None }
    }

    /// The part with this [`Self::word`] and [`Self::name`].
    pub fn called(word: &str, name: &str) -> Option<Self> {
        let plain = [Self::World, Self::Game, Self::Score, Self::Settings, Self::Labels];
        let others = [Self::LastLoaded, Self::Name(name.into()), Self::Copy(name.into())];
        plain.into_iter().chain(others).find(|part| part.word() == word)
    }
}

impl Earlier {
    pub(super) fn of_world(part: Part, world: &World, control: &Control) -> Result<Self, Error> {
        let text = Writer::exact(world).to_text(control);
        Ok(Self { text: text.map_err(|error| Error::writing(part.word(), error))?, part })
    }
}

pub(super) fn labels_of(world: &World, control: &Control) -> Result<Earlier, Error> {
    let labelled = World { about: Arc::clone(&world.about), ..World::empty(Space::Open) };
    Earlier::of_world(Part::Labels, &labelled, control)
}

impl Session {
    /// The state and the settings as parts. Empty if they are the same as in a new session.
    pub(super) fn snapshot(&self, has_cells: bool) -> Result<Vec<Earlier>, Error> {
        let State { world, game, total, .. } = &self.state;
        let mut world = world.clone();
        if !has_cells {
            world.pattern = Pattern::default();
        }
        if *world.about != About::default() {
            world.about = Arc::new(About { comments: vec![LEFT_OUT.into()], ..About::default() });
        }
        let mut parts = vec![Earlier::of_world(Part::World, &world, &self.control)?];
        let game = match (game, total.latest) {
            (Some(game), _) => Some((Part::Game, Game::clone(game))),
            (None, Some(latest)) => Some((Part::Score, Game::new(latest.settings))),
            (None, None) => None,
        };
        if let Some((part, game)) = game {
            parts.push(Earlier { part, text: SavedGame { game, total: *total }.to_string() });
        }
        let text = self.settings().iter().map(|line| format!("{line}\n")).collect::<String>();
        if !text.is_empty() {
            parts.push(Earlier { part: Part::Settings, text });
        }
        if parts.len() == 1 && world == State::default().world && !self.has_been_carried() {
            parts.clear();
        }
        Ok(parts)
    }

    /// The non-default settings, each written as the command that sets it where there is one.
    fn settings(&self) -> Vec<String> {
        let style = (self.workspace.style != Style::default())
            .then_some(Command::Style(self.workspace.style));
        let view = self.workspace.view.changes().into_iter().map(Command::View);
        let commands =
            style.into_iter().chain(view).chain(self.workspace.pen.map(Some).map(Command::Enter));
        let mut lines = Vec::from_iter(commands.map(|command| command.to_string()));
        lines.extend(self.state.picture_size().map(|size| format!("{FRAME}{size}")));
        lines.extend(self.state.chosen.border.then(|| CHOSEN_BORDER.into()));
        lines.extend(self.state.chosen.rule.then(|| CHOSEN_RULE.into()));
        lines.extend(self.state.is_browsing.then(|| BROWSING.into()));
        let attempt = self.workspace.attempt;
        lines.extend(attempt.has_seen_answer.then(|| SEEN_ANSWER.into()));
        lines.extend((attempt.hints > 0).then(|| format!("{HINTS}{}", attempt.hints)));
        lines
    }

    /// Makes a part of the session what it was when a transcript was recorded.
    pub fn restore(&mut self, Earlier { part, text }: &Earlier) -> Result<(), Error> {
        let word = part.word();
        let control = self.control.clone();
        let read_world = || {
            let loaded = format::read(text.as_bytes(), &control);
            loaded.map(|loaded| loaded.world).map_err(|error| Error::reading(word, error))
        };
        match part {
            Part::World => {
                self.state = State::starting_at(read_world()?, Default::default());
                self.history = History::default();
                self.workspace = Workspace::default();
            }
            Part::Game => {
                let SavedGame { game, total } = read_game(text.as_bytes(), word, &control)?;
                self.state.total = total;
                self.state.game = Some(Arc::new(game));
            }
            Part::Score => self.state.total = read_game(text.as_bytes(), word, &control)?.total,
            Part::Settings => {
                let restored = text.lines().try_for_each(|line| self.restore_setting(line));
                restored.ok_or(Error::BadEarlier(word))?;
            }
            Part::Labels => {
                self.state = self.state.labelled(read_world()?.about);
                self.history = History::default();
            }
            Part::LastLoaded => match language::parse(&format!("load {text}")) {
                Ok(Command::Load(load)) => self.last_loaded = Some(load),
                _ => return Err(Error::BadEarlier(part.word())),
            },
            Part::Name(key) if key.starts_with(LAST) => {
                _ = self.given_keys.insert(key.clone(), text.clone())
            }
            Part::Name(name) => self.define(name, text.clone())?,
            Part::Copy(name) => self.copies.keep(name, read_world()?, &self.memory)?,
        }
        Ok(())
    }

    /// `None` if the line is not a valid setting.
    fn restore_setting(&mut self, line: &str) -> Option<()> {
        match (line, line.strip_prefix(FRAME)) {
            (CHOSEN_BORDER, _) => self.state.chosen.border = true,
            (CHOSEN_RULE, _) => self.state.chosen.rule = true,
            (BROWSING, _) => self.state.is_browsing = self.state.game.is_some(),
            (SEEN_ANSWER, _) => self.workspace.attempt.has_seen_answer = true,
            _ if line.starts_with(HINTS) => {
                self.workspace.attempt.hints = line[HINTS.len()..].parse::<u32>().ok()? as usize
            }
            (_, Some(size)) => {
                let (width, height) = size.split_once('x')?;
                let size =
                    Size::checked(&width.parse::<u32>().ok()?, &height.parse::<u32>().ok()?)?;
                let bounds = self.world().pattern.bounds();
                let holds_the_cells = bounds.is_none_or(|bounds| size.rect().encloses(&bounds));
                self.state.frame = Some(holds_the_cells.then_some(size)?);
            }
            _ => match language::parse(line).ok()? {
                Command::Style(style) => self.workspace.style = style,
                Command::View(change) => self.workspace.view = self.workspace.view.changed(change),
                Command::Enter(pen) => self.workspace.pen = pen,
                _ => return None,
            },
        }
        Some(())
    }
}
