//! The commands that look at the world, keep it or check it.

use nom::Parser;

use crate::language::command::Command;
use crate::language::grammar;
use crate::language::grammar::{horizon, whole_name};
use crate::language::spec::Spec;
use crate::language::tokens::{point, text};

pub const LOOKING: &[Spec] = &[
    Spec {
        names: &["play"],
        forms: &["[N] [fps F] [step S]"],
        summary: "animate in place",
        details: "It runs N generations, S to a frame, or with no N until the world is empty or \
            still. Space pauses, `n` steps, `+` and `-` change speed, the arrows pan, `i`, `o` or \
            the wheel zoom, `f` fits, `e` edits, and `q`, Esc or Ctrl-C return to the prompt.\n\
            In a pipe it needs N, and prints each frame without delay.",
        examples: &["load pulsar; play 30", "load gosper-gun; play 600 fps 20 step 2"],
        grammar: grammar::play,
    },
    Spec {
        names: &["status"],
        forms: &[""],
        summary: "print the status line alone",
        details: "The generation, the population in all and by colour, the field, and the rule if \
            it is not B3/S23.",
        examples: &["status"],
        grammar: |input| Ok((input, Command::Status)),
    },
    Spec {
        names: &["view"],
        forms: &["fit", "X Y [W H]", "zoom N"],
        summary: "choose the part that is drawn, and the scale",
        details: "`fit` follows the pattern, as after a `load`. `X Y` fixes the top-left corner, \
            and with `W H` that area is fitted to the screen. `zoom` draws N by N cells as one, \
            in their commoner colour; N is rounded up to a power of two. `style blocks` and \
            `style braille` fit more cells on the screen.",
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
        details: "`grid` has rulers. `classic` is `*` and space with no frame. `blocks` fits two \
            cells in a character and `braille` eight. Without colour, white blocks are half as \
            wide as black ones, and braille cannot tell the two apart.",
        examples: &["load pulsar; style classic", "load pulsar; style braille"],
        grammar: grammar::style,
    },
    Spec {
        names: &["envelope"],
        forms: &["N"],
        summary: "draw every cell that is alive now or in the next N generations",
        details: "`+` marks those that are not alive now. The world is unchanged.",
        examples: &["load pentadecathlon; envelope 15"],
        grammar: grammar::envelope,
    },
];

pub const ASKING: &[Spec] = &[
    Spec {
        names: &["why"],
        forms: &["X Y"],
        summary: "explain what happens to one cell",
        details: "It draws the cell among its neighbours, and says what becomes of it in the next \
            generation, by which part of the rule, and why in that colour. See `help rules`.",
        examples: &["load glider; why 4 3", "load two-colour-blinker; why 4 3"],
        grammar: |input| point.map(Command::Why).parse(input),
    },
    Spec {
        names: &["check"],
        forms: &["N PATH [PATH ...]"],
        summary: "mark files as answers for this world N generations on",
        details: "A path may be a folder or a glob, and is never a built-in pattern. Each file gets \
            a line, and the command fails unless all are right. An answer may be in any format, \
            lack its size, or be a program's whole output with several generations in it.\n\
            For a wrong one it runs the classic mistakes to see which gives that grid: another \
            generation, edges that wrap, are open or are left out, updating in place, counting \
            the cell itself, another rule, or a picture that is transposed, shifted or of the \
            wrong size. It draws the difference if there is one file or no known cause. All of \
            these show on the `exercise` patterns at generations 2 to 5. The world is unchanged.",
        examples: &["load exercise-small; next 3; save answer.txt; reset; check 3 answer.txt"],
        grammar: grammar::check,
    },
    Spec {
        names: &["identify"],
        forms: &["[MAX]"],
        summary: "say what kind of thing the pattern is",
        details: "Empty, still life, oscillator or spaceship, with its period, speed, population, \
            apgcode and name. It looks MAX generations ahead: by default 4096, or fewer for a \
            large world. The world is unchanged.\n\
            On the open plane, what grows is followed for a few seconds, or longer with a large MAX. \
            A gun, puffer or rake gets the period of its mechanism, its speed and what it emits, \
            once it is sure that nothing will ever get in its way. Failing that, the population \
            alone may show linear or quadratic growth, or a sawtooth. Otherwise it says what it \
            saw, and for how long.\n\
            Heat is the mean number of cells that change in a generation, and volatility the share \
            of the cells that ever live that change. Mod is the generations until it is the same \
            shape in any orientation. The box holds every phase; a spaceship's moves with it. \
            Symmetries have Catagolue's names. A still life is strict if no part is still alone.",
        examples: &["load pulsar; identify", "load xq4_27dee6; identify", "load puffer; identify"],
        grammar: |input| horizon.map(Command::Identify).parse(input),
    },
    Spec {
        names: &["settle"],
        forms: &["[MAX]"],
        summary: "advance to where the world becomes periodic",
        details: "It finds the exact first generation from which the world repeats, colours \
            included; on the open plane, apart from escaping spaceships. If that is not within \
            MAX generations, 100,000 by default, it says so and leaves the world as it was.",
        examples: &["load acorn; settle", "load r-pentomino; settle 2000"],
        grammar: |input| horizon.map(Command::Settle).parse(input),
    },
    Spec {
        names: &["census"],
        forms: &[""],
        summary: "count the objects in the world",
        details: "By name or apgcode, and by colour. Objects that merely stand near each other \
            are separate. Cells that are not periodic are counted as that.",
        examples: &["load r-pentomino; next 1103; census"],
        grammar: |input| Ok((input, Command::Census)),
    },
    Spec {
        names: &["find"],
        forms: &["NAME|PATH"],
        summary: "list every copy of an object, in any orientation and phase",
        details: "A copy has no other cell touching it, and may be of any colours. Each line has \
            what `place` would need to put it there, and the way it is going if it moves. Of a \
            pattern that is not periodic, only the phase given is looked for.",
        examples: &["load gosper-gun; next 100; find glider"],
        grammar: |input| whole_name.map(Command::Find).parse(input),
    },
    Spec {
        names: &["plot"],
        forms: &["[N] [PATH]", "N PATH replace"],
        summary: "chart the populations ahead",
        details: "White and black over the next N generations, 100 by default. A path that ends \
            in .png or .svg gets the chart as a picture. Any other gets every generation as CSV, \
            gzipped if it ends in .gz. The world is unchanged. To write over a file that is not \
            a picture, or not a table from `plot`, add `replace`.",
        examples: &[
            "load battle; plot 500",
            "load acorn; plot 92 acorn.csv",
            "load battle; plot 500 battle.png",
        ],
        grammar: grammar::plot,
    },
    Spec {
        names: &["diff"],
        forms: &["NAME|PATH"],
        summary: "draw how the world differs from another",
        details: "The other is the world that `load` would give. `-` marks a cell that is missing \
            here, `+` one that is extra, and `x` one of the other colour.",
        examples: &["load pulsar; next; diff pulsar"],
        grammar: |input| whole_name.map(Command::Diff).parse(input),
    },
];

pub const FILES: &[Spec] = &[
    Spec {
        names: &["reload"],
        forms: &[""],
        summary: "load the last file again",
        details: "Use it after changing the file in an editor.",
        examples: &["load glider; next; reload"],
        grammar: |input| Ok((input, Command::Reload)),
    },
    Spec {
        names: &["patterns"],
        forms: &["[WORD]"],
        summary: "list the built-in patterns",
        details: "With a word, those that mention it, among them some 300 well-known objects that \
            the plain list leaves out. Their names, cells and discoverers are from Stephen Silver's \
            Life Lexicon and from Catagolue, and `identify` and `census` know them by name.",
        examples: &["patterns", "patterns oscillator", "patterns copper; load copperhead"],
        grammar: |input| text.map(Command::Patterns).parse(input),
    },
    Spec {
        names: &["save"],
        forms: &["PATH|- [text|rle|cells|life|macrocell|forum] [replace]"],
        summary: "write the world to a file, or print it",
        details: "The format is the one named, or goes by the extension: `.txt`, `.rle`, \
            `.cells`, `.lif` or `.mc`, each also with `.gz`. With neither it is text. RLE and \
            macrocell keep everything; the others warn of what they drop. A save that fails \
            leaves the old file whole. `forum` is an RLE to post, with no position or field. To \
            write over a file that is not a world, add `replace`.",
        examples: &["load pulsar; save pulsar.rle", "load glider; save -"],
        grammar: grammar::save,
    },
    Spec {
        names: &["export"],
        forms: &["PATH [scale N] [frames N] [step S] [fps F] [grid] [labels] [paper] [replace]"],
        summary: "write a picture: PNG, SVG or looping GIF",
        details: "It shows the field or the view, N pixels to a cell. A GIF has S generations to \
            a frame; by default it lasts one period, or 100 frames if the world does not repeat \
            in place. A pattern that is too large is reduced to fit. The world is unchanged.\n\
            For handouts, `grid` draws lines between the cells, `labels` adds rulers and a \
            caption, and `paper` is dark on white, with white cells as rings. `frames` on a PNG or \
            an SVG lays the generations out as a sheet. To write over a file that is not a picture, \
            add `replace`.",
        examples: &[
            "load pulsar; export pulsar.gif",
            "load acorn; next 40; export acorn.png scale 8",
        ],
        grammar: grammar::export,
    },
];
