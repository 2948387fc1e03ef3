//! Every command, once. Parsing, help, completion, suggestions and `docs/commands.md` come from here.

use nom::Parser;

use super::Command;
use super::grammar::{self, colour, count_or_one, mirror, turn, whole_name};
use super::tokens::{Parsed, count, path, point, size, text, unless_ended};
use crate::words::closest;

pub type Grammar = for<'a> fn(&'a str) -> Parsed<'a, Command>;

#[derive(Debug)]
pub struct Spec {
    /// The name, then its aliases.
    pub names: &'static [&'static str],
    /// The forms that the arguments take. Capitals stand for values, `|` is a choice and brackets
    /// are optional. Completion and hints read this.
    pub forms: &'static [&'static str],
    pub summary: &'static str,
    pub details: &'static str,
    /// Each must run in a new session.
    pub examples: &'static [&'static str],
    pub grammar: Grammar,
}

impl PartialEq for Spec {
    fn eq(&self, other: &Self) -> bool {
        self.names == other.names
    }
}

impl Spec {
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// The command with each form of its arguments.
    pub fn usages(&self) -> impl Iterator<Item = String> {
        self.forms.iter().map(|form| format!("{} {form}", self.name()).trim_end().to_owned())
    }

    pub fn keywords(&self) -> impl Iterator<Item = &'static str> + use<> {
        let words = self.forms.iter().flat_map(|form| form.split([' ', '|', '[', ']']));
        words.filter(|word| is_keyword(word))
    }
}

/// Whether a word of a form is typed as it stands.
pub fn is_keyword(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit())
}

pub struct Topic {
    pub title: &'static str,
    pub commands: &'static [Spec],
}

pub const TOPICS: &[Topic] = &[
    Topic { title: "Start here", commands: ESSENTIALS },
    Topic { title: "Draw", commands: DRAWING },
    Topic { title: "Arrange", commands: ARRANGING },
    Topic { title: "Go back", commands: HISTORY },
    Topic { title: "Look", commands: LOOKING },
    Topic { title: "Files", commands: FILES },
    Topic { title: "Scripts", commands: SCRIPTING },
];

pub fn all() -> impl Iterator<Item = &'static Spec> {
    TOPICS.iter().flat_map(|topic| topic.commands)
}

pub fn find(word: &str) -> Option<&'static Spec> {
    all().find(|spec| spec.names.iter().any(|name| name.eq_ignore_ascii_case(word)))
}

/// The command that an unknown word is a slip for, or another program's word for.
pub fn suggest(word: &str) -> Option<&'static str> {
    const ELSEWHERE: &[(&str, &str)] = &[
        ("step", "next"),
        ("run", "next"),
        ("tick", "next"),
        ("open", "load"),
        ("print", "show"),
        ("list", "patterns"),
        ("ls", "patterns"),
        ("zoom", "view"),
        ("resize", "size"),
        ("white", "set"),
        ("black", "set"),
    ];
    let known = ELSEWHERE.iter().find(|(theirs, _)| theirs.eq_ignore_ascii_case(word));
    known
        .map(|&(_, ours)| ours)
        .or_else(|| closest(word, all().flat_map(|spec| spec.names.iter().copied())))
}

const ESSENTIALS: &[Spec] = &[
    Spec {
        names: &["load"],
        forms: &["NAME|PATH"],
        summary: "open a built-in pattern or a file",
        details: "Replaces the world. A file opens in its own field, or on the open plane if it names none. \
            A standard pattern is centred in the current field, which grows if it must; the border and rule stay. \
            A file wins over a built-in of the same name.\n\
            Reads the text format, RLE, plaintext, Life 1.05 and 1.06, macrocell and MCell, gzipped or not, \
            and apgcodes. An RLE can also be pasted in place of a command.",
        examples: &["load pulsar", "size 13; load two-colour-glider", "load xq4_153"],
        grammar: |input| whole_name.map(Command::Load).parse(input),
    },
    Spec {
        names: &["next", "n"],
        forms: &["[N]"],
        summary: "advance N generations; Enter alone repeats it",
        details: "N is 1 unless given. Ctrl-C stops a long run on a whole generation.",
        examples: &["load acorn; next 92", "load gosper-gun; next 2^40"],
        grammar: |input| count_or_one.map(Command::Next).parse(input),
    },
    Spec {
        names: &["set"],
        forms: &["white|black|dead X Y [X Y ...]"],
        summary: "set cells, by column X and row Y",
        details: "The top-left cell of a field is 0 0.",
        examples: &["set black 3 4 4 4 5 4", "set white 1,1 2,1; set dead 2,1"],
        grammar: grammar::set,
    },
    Spec {
        names: &["size"],
        forms: &["[W H]"],
        summary: "resize the field, or print its size",
        details: "One number makes a square. Cells keep their coordinates, and a warning counts any that are cut off. \
            From the open plane it makes a field with a dead border and the pattern centred.",
        examples: &["size 20", "size 20x7", "size"],
        grammar: |input| unless_ended(size).map(Command::Size).parse(input),
    },
    Spec {
        names: &["show"],
        forms: &[""],
        summary: "draw the world: * is black, O is white",
        details: "A world too large for the screen is drawn smaller or in part, and a line below says which part at what scale.",
        examples: &["show"],
        grammar: |input| Ok((input, Command::Show)),
    },
    Spec {
        names: &["quit", "q", "exit"],
        forms: &[""],
        summary: "leave; so does Ctrl-D",
        details: "",
        examples: &["quit"],
        grammar: |input| Ok((input, Command::Quit)),
    },
];

const DRAWING: &[Spec] = &[
    Spec {
        names: &["toggle"],
        forms: &["white|black X Y [X Y ...]"],
        summary: "click on cells",
        details: "A cell of that colour is erased; any other becomes that colour.",
        examples: &["toggle white 4 4"],
        grammar: grammar::toggle,
    },
    Spec {
        names: &["enter"],
        forms: &["white|black"],
        summary: "pick up a pen",
        details: "The prompt shows the pen. From then on a bare `X Y` is a toggle in its colour.",
        examples: &["enter white; 3 4; 4 4"],
        grammar: |input| colour.map(Command::Enter).parse(input),
    },
    Spec {
        names: &["place"],
        forms: &["NAME|PATH [X Y] [white|black] [rotate 90|180|270] [flip x|y]"],
        summary: "stamp a pattern into this world",
        details: "The top-left of its live cells goes at X Y, or else it is centred. Turns and flips apply in the \
            order given. It is an error if it does not fit.",
        examples: &["size 13; place glider 1 1 white; place glider 9 1 flip x"],
        grammar: grammar::place,
    },
    Spec {
        names: &["random"],
        forms: &["[P%] [white|black|both] [seed N]"],
        summary: "fill the field at random",
        details: "35% in both colours unless given, at generation 0. The seed is printed, and gives the same cells on every machine.",
        examples: &["random", "size 30x12; random 50% black seed 7"],
        grammar: grammar::random,
    },
    Spec {
        names: &["clear"],
        forms: &[""],
        summary: "empty the world",
        details: "The generation goes back to 0; the size, border and rule stay.",
        examples: &["load pulsar; clear"],
        grammar: |input| Ok((input, Command::Clear)),
    },
];

const ARRANGING: &[Spec] = &[
    Spec {
        names: &["border"],
        forms: &["dead|wrap|open"],
        summary: "choose what lies past the edge",
        details: "Nothing is ever born past a `dead` border. `wrap` joins opposite edges. `open` removes the field \
            and leaves the unbounded plane; `size` makes a field again.",
        examples: &["load glider; border wrap; next 36", "load acorn; border open; next 5206"],
        grammar: grammar::border,
    },
    Spec {
        names: &["rule"],
        forms: &["[RULE]"],
        summary: "change the rule, or print it",
        details: "Any Life-like rule without B0, as `B36/S23` or survival first as `23/36`. Two colours need a \
            majority at every birth, so they take odd birth counts only.",
        examples: &["rule B36/S23", "rule life", "rule"],
        grammar: grammar::rule,
    },
    Spec {
        names: &["centre", "center"],
        forms: &[""],
        summary: "move the pattern to the middle",
        details: "On the open plane the middle is 0 0.",
        examples: &["place block 0 0; centre"],
        grammar: |input| Ok((input, Command::Centre)),
    },
    Spec {
        names: &["move"],
        forms: &["DX DY"],
        summary: "move the pattern right and down",
        details: "Cells go round a wrapping border. Pushing any over a dead border is an error.",
        examples: &["load glider; move -2 1"],
        grammar: |input| point.map(Command::Move).parse(input),
    },
    Spec {
        names: &["rotate"],
        forms: &["90|180|270"],
        summary: "turn the pattern clockwise",
        details: "It turns about its own middle, and is pushed back into the field if it would stick out.",
        examples: &["load glider; rotate 90"],
        grammar: |input| turn.map(Command::Orient).parse(input),
    },
    Spec {
        names: &["flip"],
        forms: &["x|y"],
        summary: "mirror the pattern where it stands",
        details: "`x` swaps left and right; `y` swaps top and bottom.",
        examples: &["load glider; flip x"],
        grammar: |input| mirror.map(Command::Orient).parse(input),
    },
    Spec {
        names: &["recolour", "recolor"],
        forms: &["white|black|swap"],
        summary: "paint every cell, or swap the colours",
        details: "",
        examples: &["load two-colour-glider; recolour swap"],
        grammar: grammar::recolour,
    },
];

const HISTORY: &[Spec] = &[
    Spec {
        names: &["undo"],
        forms: &[""],
        summary: "take back the last change",
        details: "Any change to the world can be undone, `next` and `load` too.",
        examples: &["load pulsar; clear; undo"],
        grammar: |input| Ok((input, Command::Undo)),
    },
    Spec {
        names: &["redo"],
        forms: &[""],
        summary: "take back an undo",
        details: "",
        examples: &["load pulsar; undo; redo"],
        grammar: |input| Ok((input, Command::Redo)),
    },
    Spec {
        names: &["reset"],
        forms: &[""],
        summary: "return to the last load or edit",
        details: "",
        examples: &["load acorn; next 50; reset"],
        grammar: |input| Ok((input, Command::Reset)),
    },
    Spec {
        names: &["back"],
        forms: &["[N]"],
        summary: "go back N generations",
        details: "N is 1 unless given. It reaches as far as the last load or edit.",
        examples: &["load acorn; next 50; back 10"],
        grammar: |input| count_or_one.map(Command::Back).parse(input),
    },
    Spec {
        names: &["goto"],
        forms: &["G"],
        summary: "go to generation G",
        details: "Forwards, or back as far as the last load or edit.",
        examples: &["load acorn; goto 92; goto 3"],
        grammar: |input| count.map(Command::Goto).parse(input),
    },
];

const LOOKING: &[Spec] = &[
    Spec {
        names: &["status"],
        forms: &[""],
        summary: "print the status line alone",
        details: "The generation, the population in all and by colour, the field, and the rule if it is not B3/S23.",
        examples: &["status"],
        grammar: |input| Ok((input, Command::Status)),
    },
    Spec {
        names: &["view"],
        forms: &["fit", "X Y [W H]", "zoom N"],
        summary: "choose the part that is drawn, and the scale",
        details: "`fit` follows the pattern, as after a `load`. `X Y` fixes the top-left corner, and with `W H` that \
            area is fitted to the screen. `zoom` draws N by N cells as one, in their commoner colour; N is rounded \
            up to a power of two.",
        examples: &[
            "load gosper-gun; next 300; view 0 0 40 20",
            "load acorn; view zoom 2; view fit",
        ],
        grammar: grammar::view,
    },
    Spec {
        names: &["style"],
        forms: &["grid|classic|blocks|braille"],
        summary: "choose how cells are drawn",
        details: "`grid` has rulers. `classic` is `*` and space with no frame. `blocks` fits two cells in a \
            character and `braille` eight. Without colour, white blocks are half as wide as black ones, and braille \
            cannot tell the two apart.",
        examples: &["load pulsar; style classic", "load pulsar; style braille"],
        grammar: grammar::style,
    },
];

const FILES: &[Spec] = &[
    Spec {
        names: &["patterns"],
        forms: &["[WORD]"],
        summary: "list the built-in patterns",
        details: "With a word, only those that mention it.",
        examples: &["patterns", "patterns oscillator"],
        grammar: |input| text.map(Command::Patterns).parse(input),
    },
    Spec {
        names: &["save"],
        forms: &["PATH|- [text|rle|cells|life|macrocell]"],
        summary: "write the world to a file, or print it",
        details: "The format is the one named, or goes by the extension: `.txt`, `.rle`, `.cells`, `.lif` or `.mc`, \
            each also with `.gz`. With neither it is text. RLE and macrocell keep everything; the others warn of what \
            they drop. A save that fails leaves the old file whole.",
        examples: &["load pulsar; save pulsar.rle", "load glider; save -"],
        grammar: grammar::save,
    },
];

const SCRIPTING: &[Spec] = &[
    Spec {
        names: &["expect"],
        forms: &["gen|pop|white|black N", "cell X Y white|black|dead", "same NAME|PATH"],
        summary: "fail unless something is true",
        details: "`same` compares cells and colours with the world that `load` would give, and draws any difference.",
        examples: &[
            "load pulsar; next 3; expect pop 48; expect same pulsar",
            "expect cell 0 0 dead",
        ],
        grammar: grammar::expectation,
    },
    Spec {
        names: &["source"],
        forms: &["PATH"],
        summary: "run the commands in a file",
        details: "It stops at the first error, unless lifesh was started with `--keep-going`.",
        examples: &["load glider; save start.rle; clear; source start.rle"],
        grammar: |input| path.map(Command::Source).parse(input),
    },
    Spec {
        names: &["echo"],
        forms: &["TEXT"],
        summary: "print some text",
        details: "Put it in quotes if it has `;` or `#` in it.",
        examples: &["echo Watch the corner."],
        grammar: |input| text.map(Command::Echo).parse(input),
    },
    Spec {
        names: &["record"],
        forms: &["PATH|off"],
        summary: "write a transcript from here on",
        details: "`lifesh --replay PATH` runs it again and shows any output that differs.",
        examples: &["record demo.session; load pulsar; record off"],
        grammar: grammar::record,
    },
    Spec {
        names: &["help", "?"],
        forms: &["[COMMAND]"],
        summary: "list the commands, or explain one",
        details: "",
        examples: &["help", "help place"],
        grammar: grammar::help,
    },
];
