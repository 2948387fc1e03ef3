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
            "static|dynamic [cells N] [every N] [side N] [limit N] \
             [computer white|black|both] [level easy|normal|hard] [seed N]",
            "puzzle [level easy|normal|hard] [seed N]",
            "save [PATH] [replace]",
            "resume [PATH]",
            "off",
        ],
        summary: "start the Black&White Game, save it, go on with it, or leave it",
        details: "White places N cells and Black two fewer, with `X Y`, `set` or `edit`; then \
            `next`, `play` or `settle` runs the game. In the dynamic game each may add a cell \
            every few generations. The defaults are `cells 5 every 3 side 9 level normal`, a \
            limit 8 more than the side, and two people. In a puzzle you are Black, and must win \
            4-0. `game off` keeps the world. `game resume` alone finds the game that was on when \
            the prompt was left. To save over a file that is not a game, add `replace`.\n\
            It ends when a colour dies out, a cell passes the limit, or the pattern repeats. A \
            colour left alone scores 2, 3 or 4 to 0, for up to 2, up to 5, or more cells. With \
            both left it is 2-2 if level, 3-1 for a lead of up to 5, and 4-1 for more. If both \
            die it is 1-1.",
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
        details: "One colour is mostly favoured, so two games make an even match; `score` adds \
            up each player's points. After a puzzle it sets the next one.",
        examples: &["game static computer white seed 1; resign; rematch; score"],
        grammar: |input| Ok((input, Command::Rematch)),
    },
    Spec {
        names: &["pass"],
        forms: &[""],
        summary: "add no cell in this round of the dynamic game",
        details: "Once both pass in one round, the game runs to its end.",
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
        summary: "find the score of a static game with best play from here",
        details: "It tries every move, and names one that gets that score. On Black's turn it \
            also counts the replies that do. The whole game takes seconds at the defaults, and \
            each further cell some ten times as long; Ctrl-C stops it.",
        examples: &["game static cells 3; solve", "game static; 3 4 4 4 5 4 4 3 4 5; solve"],
        grammar: |input| Ok((input, Command::Solve)),
    },
    Spec {
        names: &["review"],
        forms: &["[N]"],
        summary: "list the game's moves, each with what it was worth and a better one",
        details: "With N, it shows the board at that move. Once the game is over, `back`, `next` \
            and `goto` look through it, and `export` to a GIF shows it as it was played.",
        examples: &["game static computer both seed 1; settle; review; review 2"],
        grammar: |input| {
            let number = bounded("a move's number", 1..=2 + 2 * ROUNDS);
            unless_ended(number).map(Command::Review).parse(input)
        },
    },
    Spec {
        names: &["resign"],
        forms: &["[white|black]"],
        summary: "give up the game, 4-0",
        details: "With no colour it is the side to move, or the person who is playing the \
            computer.",
        examples: &["game static; resign"],
        grammar: |input| unless_ended(colour).map(Command::Resign).parse(input),
    },
    Spec {
        names: &["score"],
        forms: &[""],
        summary: "print the result or the turn, and the totals by player and colour",
        details: "",
        examples: &["game static; resign; score"],
        grammar: |input| Ok((input, Command::Score)),
    },
];
