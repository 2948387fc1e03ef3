//! The commands that take a pattern apart, and say whose it is.

use nom::Parser;

use crate::language::command::Command;
use crate::language::grammar;
use crate::language::grammar::area;
use crate::language::spec::Spec;
use crate::language::tokens::point;

pub const PARTS: &[Spec] = &[
    Spec {
        names: &["crop"],
        forms: &["X Y W H"],
        summary: "keep only the cells in a rectangle",
        details: "X Y is its top-left cell. The cells keep their coordinates.",
        examples: &["load gosper-gun; next 300; crop 0 0 36 9"],
        grammar: |input| area.map(Command::Crop).parse(input),
    },
    Spec {
        names: &["erase"],
        forms: &["X Y W H"],
        summary: "remove the cells in a rectangle",
        details: "X Y is its top-left cell.",
        examples: &["load gosper-gun; next 300; erase 0 0 36 9"],
        grammar: |input| area.map(Command::Erase).parse(input),
    },
    Spec {
        names: &["pick"],
        forms: &["X Y"],
        summary: "keep only the object that has a cell there",
        details: "An object is what `census` counts as one. If the cell is in none, as in a gun or \
            a reaction, this keeps all the cells whose doings touch its own within 64 generations.",
        examples: &["size 20; place glider 1 1; place block 9 9; pick 9 9"],
        grammar: |input| point.map(Command::Pick).parse(input),
    },
    Spec {
        names: &["copy"],
        forms: &["WORD [X Y W H]"],
        summary: "remember all the cells, or a rectangle of them, under a name",
        details: "For the rest of the session the word works wherever a pattern's name does, ahead \
            of any file or built-in pattern. The world is unchanged.",
        examples: &["load r-pentomino; next 20; copy part; clear; place part 5 5 flip x"],
        grammar: grammar::copy,
    },
    Spec {
        names: &["info"],
        forms: &[""],
        summary: "print the pattern's bounds, name, author and comments",
        details: "",
        examples: &["load gosper-gun; info"],
        grammar: |input| Ok((input, Command::Info)),
    },
    Spec {
        names: &["label"],
        forms: &["name|author|comment [TEXT]"],
        summary: "set the name or the author, or add a comment",
        details: "With no text it removes the name, the author, or all the comments.\n\
            Adding or removing cells makes another pattern, so a name and an author that came \
            from a file then become a comment. Those that `label` gave stay.",
        examples: &["load gosper-gun; place eater 34 20; label name Stopped gun; info"],
        grammar: grammar::label,
    },
];
