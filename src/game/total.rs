//! The points of all the games so far, by colour and by player.

use super::{Counts, Settings, Verdict};
use crate::model::cell::{Colour, Palette};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// A person who is playing against the computer.
    Person,
    Computer,
    /// One of two people. Number 1 has White in the first game of a match.
    Numbered(usize),
    NumberedComputer(usize),
}

impl Settings {
    /// The two players, in an order that a rematch keeps, each with their colour.
    pub fn players(&self) -> [(Player, Colour); 2] {
        let first = if self.is_swapped { Colour::Black } else { Colour::White };
        let numbered = |kind: fn(usize) -> Player| [(kind(1), first), (kind(2), first.other())];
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
    /// Records the start of a game. If the players have changed, a new match starts too.
    pub fn before(self, settings: Settings) -> Self {
        let first_player = |settings: &Settings| settings.players()[0].0;
        let going_on =
            self.latest.filter(|latest| first_player(&latest.settings) == first_player(&settings));
        let (points, games) =
            going_on.map(|latest| (latest.points, latest.games)).unwrap_or_default();
        Self { latest: Some(Match { settings, points, games }), ..self }
    }

    /// Adds the result of the latest game.
    pub fn after(mut self, verdict: Verdict) -> Self {
        self.points.white += verdict.points.white;
        self.points.black += verdict.points.black;
        self.games += 1;
        if let Some(latest) = &mut self.latest {
            for (points, (_, colour)) in latest.points.iter_mut().zip(latest.settings.players()) {
                *points += verdict.points.of(colour);
            }
            latest.games += 1;
        }
        self
    }
}
