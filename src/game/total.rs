//! The points of the games of a match, by colour and by player.

use super::{Counts, Name, Settings, Verdict};
use crate::model::cell::{Colour, Palette};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// A person who is playing against the computer.
    Person,
    Computer,
    /// One of two people. Number 1 has White in the first game of a match.
    Numbered(usize),
    NumberedComputer(usize),
    Named(Name),
}

impl Settings {
    /// The two players, in an order that a rematch keeps, each with their colour.
    pub fn players(&self) -> [(Player, Colour); 2] {
        let first = if self.is_swapped { Colour::Black } else { Colour::White };
        let numbered = |kind: fn(usize) -> Player| [(kind(1), first), (kind(2), first.other())];
        if let Some([name, other_name]) = self.names {
            return [(Player::Named(name), first), (Player::Named(other_name), first.other())];
        }
        match self.computer {
            None => numbered(Player::Numbered),
            Some(Palette::Both) => numbered(Player::NumberedComputer),
            Some(Palette::Only(colour)) => {
                [(Player::Person, colour.other()), (Player::Computer, colour)]
            }
        }
    }

    pub fn player(&self, colour: Colour) -> Player {
        let [(first, first_colour), (second, _)] = self.players();
        if colour == first_colour { first } else { second }
    }
}

/// Consecutive games between the same two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    /// The settings of the latest game, whether or not it is over.
    pub settings: Settings,
    /// In the order of [`Settings::players`].
    pub points: [u32; 2],
    pub games: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Total {
    pub points: Counts,
    pub games: u32,
    pub latest: Option<Match>,
}

impl Total {
    /// Records the start of a game. With other players or other options, a new match starts too.
    pub fn before(self, settings: Settings) -> Self {
        let players =
            |it: &Settings| (it.players().map(|(player, _)| player), it.computer.map(|_| it.level));
        let goes_on = |latest: &Match| {
            latest.settings.has_rules_of(&settings)
                && players(&latest.settings) == players(&settings)
        };
        match self.latest.filter(goes_on) {
            Some(latest) => Self { latest: Some(Match { settings, ..latest }), ..self },
            None => Self {
                latest: Some(Match { settings, points: [0; 2], games: 0 }),
                ..Self::default()
            },
        }
    }

    /// Adds the result of the latest game.
    pub fn after(self, verdict: Verdict) -> Self {
        self.changed(verdict, u32::saturating_add)
    }

    /// Takes that result back.
    pub fn without(self, verdict: Verdict) -> Self {
        self.changed(verdict, u32::saturating_sub)
    }

    fn changed(mut self, verdict: Verdict, change: fn(u32, u32) -> u32) -> Self {
        self.points.white = change(self.points.white, verdict.points.white);
        self.points.black = change(self.points.black, verdict.points.black);
        self.games = change(self.games, 1);
        if let Some(latest) = &mut self.latest {
            for (points, (_, colour)) in latest.points.iter_mut().zip(latest.settings.players()) {
                *points = change(*points, verdict.points.of(colour));
            }
            latest.games = change(latest.games, 1);
        }
        self
    }
}
