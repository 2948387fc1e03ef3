//! What the players are told as a game begins.

use super::player_name;
use crate::base::words::counted;
use crate::game::{Game, Outlook, Settings, puzzle};
use crate::model::cell::Colour;
use crate::output::text::{Role, Text};

pub fn rules_and_players(game: &Game) -> Text {
    let mut text = Text::default();
    for line in rules(&game.settings).into_iter().chain([players(&game.settings)]) {
        text.line(Role::Plain, line);
    }
    text
}

pub fn rules(settings: &Settings) -> [String; 3] {
    let [white, black] = [Colour::White, Colour::Black].map(|colour| settings.cells_of(colour));
    let then = if settings.has_rounds() {
        let interval = counted(settings.every, "generation");
        format!("Then Life runs, and every {interval} each may add a cell or `pass`.")
    } else {
        "Then Life runs; a new cell takes the colour of most of its three parents.".into()
    };
    [
        format!("White (O) puts {white} cells on the `.` squares, then Black (*) puts {black}."),
        then,
        "The colour with more cells at the end wins; `help scoring` has the details.".into(),
    ]
}

pub fn players(settings: &Settings) -> String {
    let [white, black] =
        [Colour::White, Colour::Black].map(|colour| player_name(settings.player(colour)));
    format!("White: {white}. Black: {black}.")
}

pub fn outlook(outlook: Outlook, settings: &Settings) -> String {
    const EVEN: &str = "`rematch` swaps colours.";
    match (outlook, outlook.favoured()) {
        (Outlook::Puzzle(replies), _) => {
            let cells = settings.cells_of(Colour::Black) - puzzle::given_cells(settings);
            let ways =
                if replies == 1 { "is only 1 way".into() } else { format!("are {replies} ways") };
            format!("Add {} so that Black wins 4-0. There {ways}.", counted(cells, "black cell"))
        }
        (Outlook::Fair, _) => "Neither side is favoured.".into(),
        (Outlook::Solved(_), None) => "Neither side is favoured: best play is a draw.".into(),
        (Outlook::Solved(value), Some(side)) => {
            let lead = counted(value.abs(), "point");
            format!("{} is favoured: best play wins by {lead}. {EVEN}", side.title())
        }
        (Outlook::Tried { wins, games }, Some(side)) => {
            let wins = wins.of(side);
            format!("{} is favoured: it won {wins} of {games} computer games. {EVEN}", side.title())
        }
        (Outlook::Tried { wins, games }, None) => format!(
            "Who is favoured is not clear: of {games} computer games White won {}, Black {}.",
            wins.white, wins.black
        ),
    }
}
