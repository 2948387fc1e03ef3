//! What each command does to the world. The referee uses this to allow or refuse it in a game.

use num_traits::ToPrimitive;

use super::command::{Command, Directive};
use crate::model::cell::{Colour, State};
use crate::model::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect<'a> {
    /// It leaves the world as it is.
    None,
    /// It puts live cells on the board. No colour means the pen's.
    Paints { colour: Option<Colour>, points: &'a [Point] },
    /// It takes single cells off the board.
    Erases(&'a [Point]),
    /// It advances the world, by at most this many generations if a number is given.
    Advances(Option<u64>),
    /// It goes to another generation of the same run, which may be an earlier one.
    Seeks,
    /// It changes the cells, the field or the rule in any other way.
    Alters,
    /// It brings back an earlier state as a whole, a game included.
    Restores,
    /// It begins, ends or takes a turn in a game.
    Plays,
    /// It runs other commands, and each of those has its own effect.
    Delegates,
}

/// How much of the session's state a command depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Nothing,
    /// Everything except the cells, which the command replaces or ignores.
    Settings,
    Cells,
}

impl Command {
    pub fn need(&self) -> Need {
        match self {
            Self::Echo(_) | Self::Csv(_) | Self::Help(_) | Self::Patterns(_) => Need::Nothing,
            Self::Let { expression, .. } if !expression.reads_world() => Need::Nothing,
            Self::Load(_)
            | Self::Reload
            | Self::Paste(_)
            | Self::Clear
            | Self::Random(_)
            | Self::Soups(_)
            | Self::Game(Some(_))
            | Self::PasteGame(_)
            | Self::ResumeGame(_) => Need::Settings,
            _ => Need::Cells,
        }
    }

    /// There is no catch-all here, so a new command cannot slip past the referee.
    pub fn effect(&self) -> Effect<'_> {
        match self {
            Self::Set(State::DEAD, points) => Effect::Erases(points),
            Self::Set(State(3..), _) | Self::Toggle(Some(State(3..)), _) => Effect::Alters,
            Self::Set(state, points) => Effect::Paints { colour: state.cell(), points },
            Self::Toggle(ink, points) => {
                Effect::Paints { colour: ink.and_then(State::cell), points }
            }
            Self::Next(generations) => Effect::Advances(generations.to_u64()),
            Self::Settle(most) => Effect::Advances(*most),
            Self::Load(_)
            | Self::Reload
            | Self::Paste(_)
            | Self::Size(Some(_))
            | Self::Clear
            | Self::Border(_)
            | Self::Rule(Some(_))
            | Self::Place(_)
            | Self::Crop(_)
            | Self::Erase(_)
            | Self::Pick(_)
            | Self::Label(..)
            | Self::Parent(_)
            | Self::Search(_)
            | Self::SearchShip(_)
            | Self::Rewind(_)
            | Self::Random(_)
            | Self::Centre
            | Self::Move(_)
            | Self::Orient(_)
            | Self::Recolour(_) => Effect::Alters,
            Self::Reset | Self::Back(_) | Self::Goto(_) => Effect::Seeks,
            Self::Undo | Self::Redo | Self::ResumeGame(_) | Self::PasteGame(_) => Effect::Restores,
            Self::Game(_) | Self::Rematch | Self::Retry(_) | Self::Pass | Self::Resign(_) => {
                Effect::Plays
            }
            Self::Shell(Directive::Play(_) | Directive::Edit | Directive::Source(_))
            | Self::Shell(Directive::Board(_) | Directive::NextPuzzle | Directive::DailyPuzzle)
            | Self::Statement(_) => Effect::Delegates,
            Self::Save { .. }
            | Self::SaveGame(_)
            | Self::Enter(_)
            | Self::Size(None)
            | Self::Show(_)
            | Self::Why(_)
            | Self::Check { .. }
            | Self::Status
            | Self::Rule(None)
            | Self::Patterns(_)
            | Self::Style(_)
            | Self::View(_)
            | Self::Export { .. }
            | Self::Plot { .. }
            | Self::Identify(_)
            | Self::Census
            | Self::Copy { .. }
            | Self::Info
            | Self::Find(_)
            | Self::Envelope(_)
            | Self::Diff(_)
            | Self::Soups(_)
            | Self::Hint
            | Self::Solve
            | Self::Review(_)
            | Self::Score
            | Self::Expect(_)
            | Self::Let { .. }
            | Self::Echo(_)
            | Self::Csv(_)
            | Self::SearchAll { .. }
            | Self::Shell(Directive::Quiet(_))
            | Self::Help(_)
            | Self::Shell(Directive::Record(_) | Directive::GameRecord | Directive::Quit) => {
                Effect::None
            }
        }
    }
}
