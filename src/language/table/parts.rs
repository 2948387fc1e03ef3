//! The commands that cut out, find and label the parts of a pattern.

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
        details: "The rectangle has its top-left cell at X Y, and is W cells wide and H high. The \
            cells keep their coordinates.",
        examples: &["load gosper-gun; next 300; crop 0 0 36 9"],
        grammar: |input| area.map(Command::Crop).parse(input),
    },
    Spec {
        names: &["erase"],
        forms: &["X Y W H"],
        summary: "remove the cells in a rectangle",
        details: "The rectangle has its top-left cell at X Y, and is W cells wide and H high.",
        examples: &["load gosper-gun; next 300; erase 0 0 36 9"],
        grammar: |input| area.map(Command::Erase).parse(input),
    },
    Spec {
        names: &["pick"],
        forms: &["X Y"],
        summary: "keep only the object that has a live cell at X Y",
        details: "An object is whatever `census` would count as one. If the cell is part of \
            something else, such as a gun or a reaction, `pick` keeps all the cells that interact \
            with it within 64 generations.",
        examples: &["size 20; place glider 1 1; place block 9 9; pick 9 9"],
        grammar: |input| point.map(Command::Pick).parse(input),
    },
    Spec {
        names: &["copy"],
        forms: &["WORD [X Y W H]"],
        summary: "give a name to the pattern, or to a rectangle of it",
        details: "For the rest of the session you can use that name with `place`, `load`, `find` \
            and the other commands that take a pattern. It hides any file or built-in pattern of \
            the same name. The world does not change.",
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
        details: "Without any text, it removes the name, the author or all the comments.\n\
            When you add or remove cells, a name and an author that came from a file are turned \
            into a comment, because it is no longer their pattern. A name or an author that you \
            set with `label` stays.",
        examples: &["load gosper-gun; place eater 34 20; label name Stopped gun; info"],
        grammar: grammar::label,
    },
];
