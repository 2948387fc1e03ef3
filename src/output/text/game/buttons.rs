//! The keys that are shown under a game's board. Each can also be clicked.

use std::ops::Range;

use crate::game::{Level, Variant};
use crate::output::text::{Role, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Place,
    Pass,
    TakeBack,
    Hint,
    Preview,
    Pause,
    Resume,
    Step,
    Skip,
    Rematch,
    NextPuzzle,
    Retry,
    Review,
    Watch,
    Answer,
    Earlier,
    Later,
    Back,
    /// Opens the menu of the five buttons after it.
    NewGame,
    Computer(Level),
    TwoPeople,
    Switch(Variant),
    Puzzle,
    Daily,
    Save,
    Quit,
}

pub const ENTER: char = '\n';
pub const ESCAPE: char = '\x1b';

impl Button {
    /// The key that presses it, and what it does.
    pub fn key_and_label(self) -> (char, &'static str) {
        match self {
            Self::Place => (ENTER, "place"),
            Self::Pass => ('p', "pass"),
            Self::TakeBack => ('u', "take back"),
            Self::Hint => ('h', "hint"),
            Self::Preview => ('v', "preview"),
            Self::Pause => (' ', "pause"),
            Self::Resume => (' ', "run"),
            Self::Step => ('n', "step"),
            Self::Skip => ('f', "skip ahead"),
            Self::Rematch => ('m', "rematch"),
            Self::NextPuzzle => ('m', "next puzzle"),
            Self::Retry => ('t', "retry"),
            Self::Review => ('r', "review"),
            Self::Watch => ('w', "watch again"),
            Self::Answer => ('a', "show answer"),
            Self::Earlier => ('<', "earlier move"),
            Self::Later => ('>', "later move"),
            Self::Back => (ESCAPE, "back"),
            Self::NewGame => ('g', "other games"),
            Self::Computer(Level::Easy) => ('1', "easy computer"),
            Self::Computer(Level::Normal) => ('2', "normal computer"),
            Self::Computer(Level::Hard) => ('3', "hard computer"),
            Self::TwoPeople => ('4', "two people"),
            Self::Switch(Variant::Dynamic) => ('d', "switch to dynamic"),
            Self::Switch(_) => ('d', "switch to static"),
            Self::Puzzle => ('z', "puzzle"),
            Self::Daily => ('y', "daily puzzle"),
            Self::Save => ('s', "save"),
            Self::Quit => ('q', "quit"),
        }
    }
}

/// Buttons laid out in lines.
#[derive(Default)]
pub struct ButtonBar {
    pub text: Text,
    /// Each button with its line and its columns.
    places: Vec<(Button, usize, Range<usize>)>,
}

impl ButtonBar {
    pub fn new(buttons: &[Button], columns: usize) -> Self {
        const GAP: usize = 2;
        let mut bar = Self::default();
        let mut used = columns;
        for &button in buttons {
            let (key, label) = button.key_and_label();
            let key = match key {
                ENTER => "click/Enter".into(),
                ESCAPE => "Esc".into(),
                ' ' => "space".into(),
                '<' => "Left".into(),
                '>' => "Right".into(),
                key => key.to_string(),
            };
            let width = key.len() + 1 + label.len();
            if used + GAP + width >= columns {
                bar.text.line(Role::Plain, "");
                used = 0;
            } else {
                bar.text.add(Role::Plain, " ".repeat(GAP));
                used += GAP;
            }
            bar.text.add(Role::Command, key).add(Role::Plain, format_args!(" {label}"));
            bar.places.push((button, bar.text.height() - 1, used..used + width));
            used += width;
        }
        bar
    }

    /// The button at a column, and a line counted from the bar's first.
    pub fn button_at(&self, [column, line]: [usize; 2]) -> Option<Button> {
        let place =
            self.places.iter().find(|(_, at, columns)| *at == line && columns.contains(&column));
        place.map(|&(button, ..)| button)
    }
}
