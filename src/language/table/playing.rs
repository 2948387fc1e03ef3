//! The commands of the Black&White Game.

use nom::Parser;

use crate::game::ROUNDS;
use crate::language::command::Command;
use crate::language::games;
use crate::language::grammar::colour;
use crate::language::spec::Spec;
use crate::language::tokens::{Parsed, bounded, unless_ended};

fn move_number(input: &str) -> Parsed<'_, Option<u64>> {
    unless_ended(bounded("a move's number", 1..=2 + 2 * ROUNDS)).parse(input)
}

pub const GAME: &[Spec] = &[
    Spec {
        names: &["game"],
        forms: &[
            "[level easy|normal|hard] [names PLAYER PLAYER] [seed N]",
            "static|dynamic [fair] [cells N] [every N] [lead white|alternate] [side N] [limit N] \
             [computer white|black|both] [level easy|normal|hard] [names PLAYER PLAYER] [seed N]",
            "puzzle [grade N] [level easy|normal|hard] [seed N]",
            "puzzle daily [DATE]",
            "save [PATH] [replace]",
            "resume [PATH]",
            "record|off",
        ],
        summary: "play black against white, or solve a puzzle",
        details: "`game` alone opens a fair game against the computer, on a board that shows its \
            keys. With `names` it is for two people. The other forms stay at the prompt, where you \
            type `X Y` to place a cell, or `edit` to open the board. They are for two people unless \
            you add `computer`. See `help scoring` for who wins.\n\
            `game resume` continues the game that you left, and so does pasting what `game save -` prints. `game \
            record` lists what you have won. `game off` leaves the game and keeps the cells.",
        examples: &[
            "game static; 3 4; 4 4; game save a.game; game off; game resume a.game",
            "game dynamic fair computer both seed 1; settle",
        ],
        grammar: games::game,
    },
    Spec {
        names: &["rematch"],
        forms: &[""],
        summary: "play again, with the players' colours swapped",
        details: "`score` adds up each player's points in the match. After a puzzle, `rematch` sets \
            the next one, which is a grade harder if you solved it.",
        examples: &["game static computer white seed 1; resign; rematch; score"],
        grammar: |input| Ok((input, Command::Rematch)),
    },
    Spec {
        names: &["retry"],
        forms: &["[N]"],
        summary: "go back to before your last move, or to the start of a puzzle",
        details: "`retry N` goes back to before move N, as `review` numbers them. If the game was \
            over, its points are taken off the score.",
        examples: &["game puzzle grade 1 seed 1; 0 0; settle; retry"],
        grammar: |input| move_number.map(Command::Retry).parse(input),
    },
    Spec {
        names: &["pass"],
        forms: &[""],
        summary: "add no cell in this round of the dynamic game",
        details: "Once both players pass in the same round, there are no more moves and the game \
            runs to its end.",
        examples: &["game dynamic; 1 1 2 1 3 1 1 7 1 8; 6 6 7 6 6 7; next 3; pass"],
        grammar: |input| Ok((input, Command::Pass)),
    },
    Spec {
        names: &["hint"],
        forms: &[""],
        summary: "suggest a move, with the score to expect",
        details: "In a puzzle, the first hint gives only an area, and each later one gives a cell.",
        examples: &["game static computer white seed 1; hint"],
        grammar: |input| Ok((input, Command::Hint)),
    },
    Spec {
        names: &["solve"],
        forms: &[""],
        summary: "find the result of a static game if both sides play perfectly",
        details: "It tries every move from this position, and names one that gets the best score. \
            On Black's turn it also counts the replies that are as good. A whole game with 5 cells \
            takes seconds, and each further cell takes about ten times as long. Ctrl-C stops it.",
        examples: &["game static cells 3; solve", "game static; 3 4 4 4 5 4 4 3 4 5; solve"],
        grammar: |input| Ok((input, Command::Solve)),
    },
    Spec {
        names: &["review"],
        forms: &["[N]"],
        summary: "list the game's moves, and any better ones",
        details: "`review N` shows the board at move N. Once the game is over, you can step \
            through it with `back`, `next` and `goto`, or save it as an animation with `export \
            game.gif`.",
        examples: &["game static computer both seed 1; settle; review; review 2"],
        grammar: |input| move_number.map(Command::Review).parse(input),
    },
    Spec {
        names: &["resign"],
        forms: &["[white|black]"],
        summary: "give up the game, and lose 0-4",
        details: "If you do not name a colour, the player whose turn it is resigns. Against the \
            computer, it is always you.",
        examples: &["game static; resign"],
        grammar: |input| unless_ended(colour).map(Command::Resign).parse(input),
    },
    Spec {
        names: &["score"],
        forms: &[""],
        summary: "print the result or whose turn it is, and the total points",
        details: "",
        examples: &["game static; resign; score"],
        grammar: |input| Ok((input, Command::Score)),
    },
];
