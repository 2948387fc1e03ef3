//! The commands of the Black&White Game.

use nom::Parser;

use crate::game::ROUNDS;
use crate::language::command::Command;
use crate::language::grammar;
use crate::language::grammar::colour;
use crate::language::spec::Spec;
use crate::language::tokens::{bounded, unless_ended};

pub const GAME: &[Spec] = &[
    Spec {
        names: &["game"],
        forms: &[
            "",
            "static|dynamic [cells N] [every N] [side N] [limit N] \
             [computer white|black|both] [level easy|normal|hard] [seed N]",
            "puzzle [level easy|normal|hard] [seed N]",
            "save [PATH] [replace]",
            "resume [PATH]",
            "off",
        ],
        summary: "start, save, resume or leave a game of black against white",
        details: "`game` alone starts a fair game in which you are White and the computer is \
            Black. `game static` and `game dynamic` are for two people, unless you add \
            `computer`; `game static cells 4` is fair. \
            A puzzle asks you to win 4-0 as Black.\n\
            White places 5 cells and Black places 3; `cells N` gives White N, and Black two fewer. \
            Type `X Y` to place a cell, or click in `edit`. Then `next`, `play` or `settle` runs \
            the game. In the dynamic game, each player may add a cell every few generations. `help \
            scoring` says who wins.\n\
            `game off` leaves the game and keeps the cells. `game resume` without a path continues \
            the game that was unfinished when you last quit.",
        examples: &[
            "game static; 3 4; 4 4; game save a.game; game off; game resume a.game",
            "game dynamic computer both seed 1; settle",
            "game puzzle level easy seed 1",
        ],
        grammar: grammar::game,
    },
    Spec {
        names: &["rematch"],
        forms: &[""],
        summary: "play again, with the players' colours swapped",
        details: "Most games favour one colour, so play two to make an even match. `score` adds up \
            each player's points. After a puzzle, `rematch` sets the next puzzle.",
        examples: &["game static computer white seed 1; resign; rematch; score"],
        grammar: |input| Ok((input, Command::Rematch)),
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
        details: "",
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
        grammar: |input| {
            let number = bounded("a move's number", 1..=2 + 2 * ROUNDS);
            unless_ended(number).map(Command::Review).parse(input)
        },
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
