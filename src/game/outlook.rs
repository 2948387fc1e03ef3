//! Works out who is favoured before a game begins: from a table of solved games, or else from trial
//! games of `normal` against itself.

use super::computer::advise;
use super::{Counts, Game, Level, Settings, Variant, puzzle};
use crate::base::control::{Control, Halt};
use crate::model::cell::Colour;

/// Pairs of White's cell count and the game's value with best play, on the usual field and limit.
/// `solve` finds them, and `python3 -m scripts.checks.matches --cells 6` checks that it does.
const SOLVED: [(usize, i64); 4] = [(3, 2), (4, 0), (5, -4), (6, -4)];
/// Enough games to tell a clear advantage, in well under a tenth of a second at the usual limit.
const TRIAL_GAMES: u64 = 40;
/// A wide limit makes games longer, so fewer are played, but never fewer than this.
const FEWEST_TRIAL_GAMES: u64 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// White's points less Black's, with best play.
    Solved(i64),
    /// The wins in `games` trial games of `normal` against itself.
    Tried { wins: Counts, games: u64 },
    /// These are the fair options of the dynamic game.
    Fair,
    /// The number of replies to the opening that win 4-0.
    Puzzle(u64),
}

impl Outlook {
    pub fn of(game: &Game, control: &Control) -> Result<Self, Halt> {
        let settings = game.settings;
        let usual = Settings::new(Variant::Static);
        match (settings.variant, known_value(&settings)) {
            (Variant::Puzzle, _) => puzzle::winning_replies(game, control).map(Self::Puzzle),
            (_, Some(value)) => Ok(Self::Solved(value)),
            _ if settings.has_rules_of(&Settings::fair(Variant::Dynamic)) => Ok(Self::Fair),
            (Variant::Static | Variant::Dynamic, None) => tried(settings, usual.limit, control),
        }
    }

    /// None if the game is fair, or too close to call.
    pub fn favoured(self) -> Option<Colour> {
        match self {
            Self::Solved(0) | Self::Fair => None,
            Self::Solved(1..) => Some(Colour::White),
            Self::Solved(..0) | Self::Puzzle(_) => Some(Colour::Black),
            // Require two standard deviations: a fair game then looks unfair one time in twenty.
            Self::Tried { wins, .. } => wins.leader().filter(|&leader| {
                wins.lead(leader).pow(2) > 4 * i64::from(wins.white + wins.black)
            }),
        }
    }
}

/// White's points less Black's with best play, if the game is one of those that have been solved.
pub fn known_value(settings: &Settings) -> Option<i64> {
    let usual = Settings::new(Variant::Static);
    let is_usual = (settings.variant, settings.side, settings.limit)
        == (usual.variant, usual.side, usual.limit);
    SOLVED.iter().find(|(cells, _)| *cells == settings.cells && is_usual).map(|&(_, value)| value)
}

fn tried(settings: Settings, usual_limit: usize, control: &Control) -> Result<Outlook, Halt> {
    let scaled = TRIAL_GAMES * usual_limit.pow(2) as u64 / settings.limit.pow(2) as u64;
    let games = scaled.clamp(FEWEST_TRIAL_GAMES, TRIAL_GAMES);
    let winner = |seed: u64| {
        let mut game = Game::new(Settings { seed: Some(seed), ..settings });
        loop {
            control.check()?;
            let went_on = match advise(&game, Level::Normal, control)? {
                Some(advice) => game.play_squares(&advice.squares),
                None => game.step(),
            };
            if went_on.is_err() {
                return Ok(game.verdict().and_then(|verdict| verdict.points.leader()));
            }
        }
    };
    let winners: Vec<_> =
        control.map(true, (1..=games).collect(), winner).into_iter().collect::<Result<_, _>>()?;
    let wins_of = |colour| winners.iter().filter(|&&winner| winner == Some(colour)).count() as u32;
    let wins = Counts { white: wins_of(Colour::White), black: wins_of(Colour::Black) };
    Ok(Outlook::Tried { wins, games })
}
