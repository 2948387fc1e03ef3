//! The commands to start with, and those that change the world.

use nom::Parser;

use crate::base::limits;
use crate::language::command::{Command, Directive};
use crate::language::grammar;
use crate::language::grammar::{count_or_one, mirror, turn};
use crate::language::spec::Spec;
use crate::language::tokens::bounded;
use crate::language::tokens::{count, point, size, unless_ended};

pub const ESSENTIALS: &[Spec] = &[
    Spec {
        names: &["load"],
        forms: &["NAME|PATH", "PATH [live SYMBOLS] [skip LINES] [picture K]"],
        summary: "open a built-in pattern or a file",
        details: "The world is replaced. A small pattern such as `glider` goes in the middle of \
            the current field, which grows if necessary. A file opens in its own field, or on the \
            open plane if it gives no size. A border that you have chosen is kept for built-in \
            patterns, and a rule that you \
            have chosen is kept unless the pattern has its own.\n\
            `load` reads pictures of cells, lists of `x y` pairs, Golly's files and apgcodes; see \
            `help formats`. The path `-` means standard input. If a file has the name of a \
            built-in pattern, the file is loaded.\n\
            If a file could be read in two ways, the error tells you what to add. `live` gives the \
            symbols that mean a live cell, or `dark` or `light` for an image. `skip` ignores lines \
            at the top. `picture` chooses one of several pictures, counting from 1.",
        examples: &["load pulsar", "size 13; load two-colour-glider", "load xq4_153"],
        grammar: grammar::load,
    },
    Spec {
        names: &["next", "n"],
        forms: &["[N]"],
        summary: "advance N generations; Enter repeats it",
        details: "N is 1 if you leave it out. It may be huge, such as `1e9` or `2^40`. Ctrl-C \
            stops a long run and tells you which generation it reached.",
        examples: &["load acorn; next 92", "load gosper-gun; next 2^40"],
        grammar: |input| count_or_one.map(Command::Next).parse(input),
    },
    Spec {
        names: &["set"],
        forms: &["white|black|dead X Y [X Y ...]", "state N X Y [X Y ...]"],
        summary: "set the cell in column X and row Y",
        details: "The top-left cell of a field is 0 0. If you leave out the colour, or type \
            `alive`, the cells are black. `state` is for rules with more than two states; see \
            `help states`.",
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
        details: "`size 20 7` makes the field 20 cells wide and 7 high, and `size 20` makes it \
            square. Cells keep their coordinates, and you get a warning if any are cut off. On the \
            open plane, `size` makes a new field with a dead border and puts the pattern in its \
            middle.",
        examples: &["size 20", "size 20x7", "size"],
        grammar: |input| unless_ended(size).map(Command::Size).parse(input),
    },
    Spec {
        names: &["show"],
        forms: &["[neighbours|changes]"],
        summary: "draw the world: * is black, O is white",
        details: "A world that is too large for the grid is drawn with half blocks or braille \
            dots. If it still does not fit, it is scaled down or only a part is drawn, and a line \
            below it says so. `view` chooses the part.\n\
            `show neighbours` prints the number of live neighbours on every cell. `show changes` \
            marks the cells that will be born or die in the next generation.",
        examples: &["show", "load glider; show neighbours", "load glider; show changes"],
        grammar: grammar::show,
    },
    Spec {
        names: &["quit", "q", "exit"],
        forms: &[""],
        summary: "leave lifesh; Ctrl-D does the same",
        details: "A drawing that you have not saved, or a game that you have not finished, is \
            kept. lifesh tells you how to get it back the next time it starts.",
        examples: &["quit"],
        grammar: |input| Ok((input, Command::Shell(Directive::Quit))),
    },
];

pub const DRAWING: &[Spec] = &[
    Spec {
        names: &["edit"],
        forms: &[""],
        summary: "draw with the mouse or the keys",
        details: "Click a cell to fill it, click it again to erase it, or drag to paint. Without a \
            mouse, move with the arrow keys and press Enter. Press `w` for white, `b` for black, \
            `u` to undo, Space to run and `q` to return to the prompt. `help keys` lists all the \
            keys. This command needs a terminal.",
        examples: &["size 20; edit"],
        grammar: |input| Ok((input, Command::Shell(Directive::Edit))),
    },
    Spec {
        names: &["toggle"],
        forms: &["white|black X Y [X Y ...]", "state N X Y [X Y ...]"],
        summary: "switch cells on or off",
        details: "A cell that already has this colour is erased. Any other cell gets this colour.",
        examples: &["toggle white 4 4"],
        grammar: grammar::toggle,
    },
    Spec {
        names: &["enter"],
        forms: &["white|black|off", "state N"],
        summary: "choose a pen, so that typing X Y draws a cell",
        details: "After `enter white`, typing `3 4` does the same as `toggle white 3 4`. The \
            prompt shows the pen's colour. `enter off` puts the pen away.",
        examples: &["enter white; 3 4; 4 4"],
        grammar: grammar::enter,
    },
    Spec {
        names: &["place"],
        forms: &[
            "NAME|PATH [X Y] [white|black] [rotate 0|90|180|270] [flip x|y] [orient K] [phase N] \
             [xor|erase]",
        ],
        summary: "add a pattern to the world",
        details: "The top-left corner of the pattern goes at X Y. Without X Y the pattern goes in \
            the middle. It must fit in the field. Rotations and flips are applied in the order \
            that you type them. `orient` numbers the eight ways from 0 to 7, for a loop. In place of a name you can type an RLE in quotes.\n\
            `phase N` first runs the pattern on its own for N generations. N may be negative if \
            the pattern is periodic.\n\
            You get a warning if the pattern lands on live cells. With `xor`, those cells die \
            instead. With `erase`, they die and nothing is added.",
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
        details: "By default 35% of the cells are alive, in both colours. The generation goes back \
            to 0. The seed is printed, and the same seed gives the same cells on every machine. \
            Under a rule with more than two states, the cells are in state 1.",
        examples: &["random", "size 30x12; random 50% black seed 7"],
        grammar: grammar::random,
    },
    Spec {
        names: &["clear"],
        forms: &[""],
        summary: "empty the world",
        details: "The generation goes back to 0. The size, the border and the rule stay as they \
            are.",
        examples: &["load pulsar; clear"],
        grammar: |input| Ok((input, Command::Clear)),
    },
];

pub const ARRANGING: &[Spec] = &[
    Spec {
        names: &["border"],
        forms: &["dead|wrap|open|torus|klein|cross|sphere", "SUFFIX"],
        summary: "choose what happens at the edges of the field",
        details: "With `dead`, nothing lives outside the field. With `wrap` or `torus`, a pattern \
            that leaves by one edge comes back by the opposite one. `open` removes the edges, so \
            the world is an endless plane; use `size` to get a field again.\n\
            `klein` wraps too, but mirrors whatever crosses the top or the bottom. `cross` mirrors \
            at all four edges. `sphere` joins the top to the left and the bottom to the right. \
            Arrows in the frame show which edges are joined.\n\
            You can also type one of Golly's grid suffixes, which include a size. T30+5,20 is a \
            torus with a shift, T0,20 is an endless tube and P0,20 is an endless strip.",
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
        details: "Life is `B3/S23`: a cell is born with 3 neighbours, and survives with 2 or 3. \
            You can type other counts, such as `B36/S23`, or a name such as `highlife`. Press Tab \
            to list the names.\n\
            Golly's other notations work too: `23/36`, `B2-a/S12`, `B2/S34H`, `B13/S012V`, `W110` \
            and MAP rules. A suffix such as `:T30,20` also sets the size and the border. For rules \
            with more than two states, see `help states`.\n\
            A world with both colours needs a rule whose birth counts are all odd, so that one \
            colour always has the majority. If the new rule lacks the state of some cells, they \
            are removed with a warning.",
        examples: &[
            "rule B36/S23",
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
        details: "On the open plane, the middle is 0 0.",
        examples: &["place block 0 0; centre"],
        grammar: |input| Ok((input, Command::Centre)),
    },
    Spec {
        names: &["move"],
        forms: &["DX DY"],
        summary: "move the pattern right by DX and down by DY",
        details: "Negative numbers move it left and up. Cells wrap round if the border does. It is \
            an error to push a cell over a dead border.",
        examples: &["load glider; move -2 1"],
        grammar: |input| point.map(Command::Move).parse(input),
    },
    Spec {
        names: &["rotate"],
        forms: &["0|90|180|270"],
        summary: "turn the pattern clockwise",
        details: "The pattern turns about its own middle. If it would then stick out of the field, \
            it is moved back inside.",
        examples: &["load glider; rotate 90"],
        grammar: |input| turn.map(Command::Orient).parse(input),
    },
    Spec {
        names: &["flip"],
        forms: &["x|y"],
        summary: "mirror the pattern in place",
        details: "`flip x` swaps left and right. `flip y` swaps top and bottom.",
        examples: &["load glider; flip x"],
        grammar: |input| mirror.map(Command::Orient).parse(input),
    },
    Spec {
        names: &["recolour", "recolor"],
        forms: &["white|black|swap"],
        summary: "make every cell one colour, or swap the colours",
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
        details: "You can undo any change to the world, including `next` and `load`. A loop \
            counts as one change.",
        examples: &["load pulsar; clear; undo"],
        grammar: |input| Ok((input, Command::Undo)),
    },
    Spec {
        names: &["redo"],
        forms: &[""],
        summary: "bring back the change that you last undid",
        details: "",
        examples: &["load pulsar; undo; redo"],
        grammar: |input| Ok((input, Command::Redo)),
    },
    Spec {
        names: &["reset"],
        forms: &[""],
        summary: "go back to the world as you last loaded or edited it",
        details: "",
        examples: &["load acorn; next 50; reset"],
        grammar: |input| Ok((input, Command::Reset)),
    },
    Spec {
        names: &["back"],
        forms: &["[N]"],
        summary: "go back N generations",
        details: "N is 1 if you leave it out. You can go back as far as the last time that you \
            loaded or edited the world. Use `undo` to go further.",
        examples: &["load acorn; next 50; back 10"],
        grammar: |input| count_or_one.map(Command::Back).parse(input),
    },
    Spec {
        names: &["rewind"],
        forms: &["N"],
        summary: "take separate spaceships and oscillators N generations back",
        details: "Each object is taken back on its own, as the gliders of a synthesis can be. \
            lifesh then runs the result forwards to check that it becomes this world. It is an \
            error if the objects would have met, or if some cells are not periodic.",
        examples: &["border open; place glider 0 0; place block 9 9; rewind 100; next 100"],
        grammar: |input| {
            bounded("a number of generations", 0..=limits::SEARCH_GENERATIONS)
                .map(Command::Rewind)
                .parse(input)
        },
    },
    Spec {
        names: &["goto"],
        forms: &["G"],
        summary: "go to generation G",
        details: "You can go forwards to any generation, or back as far as the last time that you \
            loaded or edited the world.",
        examples: &["load acorn; goto 92; goto 3"],
        grammar: |input| count.map(Command::Goto).parse(input),
    },
];
