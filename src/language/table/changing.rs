//! The commands to start with, and those that change the world.

use nom::Parser;

use crate::language::command::{Command, Directive};
use crate::language::grammar;
use crate::language::grammar::{count_or_one, mirror, turn};
use crate::language::spec::Spec;
use crate::language::tokens::{count, point, size, unless_ended};

pub const ESSENTIALS: &[Spec] = &[
    Spec {
        names: &["load"],
        forms: &["NAME|PATH", "PATH [live SYMBOLS] [skip LINES] [picture K]"],
        summary: "open a built-in pattern or a file",
        details: "Replaces the world. A file opens in its own field, or on the open plane if it \
            names none. A standard pattern is centred in the current field, which grows if it \
            must. A border that you have chosen holds for every built-in pattern, and a rule that \
            you have chosen holds for any picture. A file wins over a built-in of the same name.\n\
            It reads any picture of cells, lists of `x y` pairs and Golly's files (see `help \
            formats`), apgcodes with or without a `/RULE`, and `soup:SEED:K` from a search; those \
            two take the world's rule. `-` is standard input. A picture \
            or an RLE can also be pasted in place of a command.\n\
            If a file could be read in two ways, it is refused, and the hint shows which of these \
            settles it. `live` names the symbols that are alive, or for an image `dark` or \
            `light`. `skip` leaves out so many lines at the top. `picture` picks one of several \
            pictures or RLEs, counting from 1.",
        examples: &["load pulsar", "size 13; load two-colour-glider", "load xq4_153"],
        grammar: grammar::load,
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
        forms: &["white|black|dead X Y [X Y ...]", "state N X Y [X Y ...]"],
        summary: "set cells, by column X and row Y",
        details: "The top-left cell of a field is 0 0. With no colour, or `alive`, they are black. \
            `state` is for a rule with more states: see `help states`.",
        examples: &[
            "set black 3 4 4 4 5 4",
            "set white 1,1 2,1; set dead 2,1",
            "rule wireworld; set state 3 1 4 2 4 3 4",
        ],
        grammar: grammar::set,
    },
    Spec {
        names: &["size"],
        forms: &["[W H]"],
        summary: "resize the field, or print its size",
        details: "One number makes a square. Cells keep their coordinates, and a warning counts \
            any that are cut off. From the open plane it makes a field with a dead border and the \
            pattern centred.",
        examples: &["size 20", "size 20x7", "size"],
        grammar: |input| unless_ended(size).map(Command::Size).parse(input),
    },
    Spec {
        names: &["show"],
        forms: &["[neighbours|changes]"],
        summary: "draw the world: * is black, O is white",
        details: "A world that is a little too tall for the screen is drawn in half blocks. A \
            larger one is drawn smaller or in part, and a line below says which part at what \
            scale.\n\
            `neighbours` gives the count of live cells around every cell, and `changes` marks \
            the coming births and deaths.",
        examples: &["show", "load glider; show neighbours", "load glider; show changes"],
        grammar: grammar::show,
    },
    Spec {
        names: &["quit", "q", "exit"],
        forms: &[""],
        summary: "leave; so does Ctrl-D",
        details: "",
        examples: &["quit"],
        grammar: |input| Ok((input, Command::Shell(Directive::Quit))),
    },
];

pub const DRAWING: &[Spec] = &[
    Spec {
        names: &["edit"],
        forms: &[""],
        summary: "draw with the mouse or the keys",
        details: "A click puts a cell of the pen's colour and another erases it; dragging paints. \
            The arrows and Enter do the same. `w` and `b` change pen, `u` and `r` undo and redo, \
            `p` places a pattern, `s` selects, \
            and the keys of `play` work too; see `help keys`. It needs a terminal.",
        examples: &["size 20; edit"],
        grammar: |input| Ok((input, Command::Shell(Directive::Edit))),
    },
    Spec {
        names: &["toggle"],
        forms: &["white|black X Y [X Y ...]", "state N X Y [X Y ...]"],
        summary: "click on cells",
        details: "A cell of that colour is erased; any other becomes that colour.",
        examples: &["toggle white 4 4"],
        grammar: grammar::toggle,
    },
    Spec {
        names: &["enter"],
        forms: &["white|black|off", "state N"],
        summary: "pick up a pen, or put it down",
        details: "The prompt shows the pen. From then on a bare `X Y` is a toggle in its colour.",
        examples: &["enter white; 3 4; 4 4"],
        grammar: grammar::enter,
    },
    Spec {
        names: &["place"],
        forms: &[
            "NAME|PATH [X Y] [white|black] [rotate 90|180|270] [flip x|y] [phase N] [xor|erase]",
        ],
        summary: "stamp a pattern into this world",
        details: "The top-left of its live cells goes at X Y, or else it is centred. Turns and \
            flips apply in the order given. It is an error if it does not fit. In place of a \
            name there may be an RLE in quotes.\n\
            `phase` first takes it N generations on, alone on the plane; N may be negative if it \
            is periodic. With `xor` a cell that lands on a live one kills it, and with `erase` \
            that is all it does. Otherwise such a cell gets a warning.",
        examples: &[
            "size 13; place glider 1 1 white; place glider 9 1 flip x",
            "place 'bo$2bo$3o!' 1 1 phase -1; place block 2 2 xor",
        ],
        grammar: grammar::place,
    },
    Spec {
        names: &["random"],
        forms: &["[P%] [white|black|both] [seed N]"],
        summary: "fill the field at random",
        details: "35% in both colours unless given, at generation 0. The seed is printed, and \
            gives the same cells on every machine. Under a rule that has no white, the cells are \
            in state 1.",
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

pub const ARRANGING: &[Spec] = &[
    Spec {
        names: &["border"],
        forms: &["dead|wrap|open|torus|klein|cross|sphere", "SUFFIX"],
        summary: "choose what lies past the edge",
        details: "Nothing is ever born past a `dead` border. `wrap`, or `torus`, joins opposite \
            edges. `open` removes the field and leaves the unbounded plane; `size` makes a field \
            again.\n\
            `klein` reverses the top as it joins the bottom, `cross` reverses both pairs, and \
            `sphere` joins the top to the left and the bottom to the right. Golly's suffixes give \
            a size too: T30+5,20 is a torus with a shift, T0,20 a tube and P0,20 a strip. Arrows \
            in the frame show which edges join.",
        examples: &[
            "load glider; border wrap; next 36",
            "load acorn; border open; next 5206",
            "load glider; border klein; next 36",
            "load lwss; border T0,8; next 1e9",
        ],
        grammar: grammar::border,
    },
    Spec {
        names: &["rule"],
        forms: &["[RULE]"],
        summary: "change the rule, or print it",
        details: "Any of Golly's two-state rules: by counts, as `B36/S23` or survival first as \
            `23/36`; with Hensel's letters, as `B2-a/S12`; with `H` or `V` at the end for six or \
            four neighbours; a `MAP`; or Wolfram's, as `W110`. Tab completes the well-known names. \
            A suffix such as `:T30,20` sets the grid too.\n\
            Under B0 the world holds the cells that differ from the background, and the status \
            line says `inverted` while those are the dead ones. Two colours need a majority at \
            every birth, so they take odd birth counts only.\n\
            It also takes Generations, Larger than Life and the name of a rule file: see `help \
            states`. Cells in a state that the new rule lacks are dropped, with a warning.",
        examples: &[
            "rule B36/S23",
            "rule life",
            "rule",
            "rule tlife; random seed 1",
            "rule B2/S34H:T20,12",
            "rule 345/2/4; random seed 1; next 3",
        ],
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
        details: "It turns about its own middle, and is pushed back into the field if it would \
            stick out.",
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

pub const HISTORY: &[Spec] = &[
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
