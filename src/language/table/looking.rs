//! The commands that view, save or check the world.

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
        summary: "animate the world",
        details: "It runs N generations. Without N, it runs until the world is empty or stops \
            changing. `fps` sets the frames per second, and `step` the generations per frame.\n\
            Press Space to pause, `+` and `-` to change the speed, the arrow keys to move about, \
            `i` and `o` to zoom, and `q` to return to the prompt. `help keys` lists all the keys.\n\
            When the output is a pipe or a file, you must give N, and every frame is printed \
            without a pause.",
        examples: &["load pulsar; play 30", "load gosper-gun; play 600 fps 20 step 2"],
        grammar: grammar::play,
    },
    Spec {
        names: &["status"],
        forms: &[""],
        summary: "print the status line alone",
        details: "It gives the generation, the number of live cells in all and in each colour, the \
            field and its border, and the rule if that is not Life.",
        examples: &["status"],
        grammar: |input| Ok((input, Command::Status)),
    },
    Spec {
        names: &["view"],
        forms: &["fit", "X Y [W H]", "zoom N"],
        summary: "choose the part that is drawn, and the scale",
        details: "`view X Y` puts that cell at the top left of the picture. `view X Y W H` fits \
            that rectangle to the screen. `view zoom N` draws each square of N by N cells as one \
            dot, in its commoner colour; N is rounded up to a power of two. `view fit` goes back \
            to following the whole pattern.",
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
        details: "`grid` is the default. It has rulers, and on a terminal it changes to `blocks` \
            or `braille` when the world is too large. `classic` has only letters and spaces. \
            `blocks` fits two cells in a character, and `braille` fits eight.\n\
            In braille, black and white cells that share a character are drawn in orange. Without \
            colour, braille cannot tell black from white, and white blocks are half as wide as \
            black ones.",
        examples: &["load pulsar; style classic", "load pulsar; style braille"],
        grammar: grammar::style,
    },
    Spec {
        names: &["envelope"],
        forms: &["N"],
        summary: "draw every cell that lives during the next N generations",
        details: "Cells that are alive now are drawn as usual, and the others are marked `+`. The \
            world does not change.",
        examples: &["load pentadecathlon; envelope 15"],
        grammar: grammar::envelope,
    },
];

pub const ASKING: &[Spec] = &[
    Spec {
        names: &["why"],
        forms: &["X Y"],
        summary: "explain what happens to one cell",
        details: "It draws the cell with its neighbours, and says whether the cell will be alive \
            in the next generation, which part of the rule decides that, and which colour it will have. See `help rules`.\n\
            To ask why a cell has just died or been born, type `back` first.",
        examples: &["load glider; why 4 3", "load two-colour-blinker; why 4 3"],
        grammar: |input| point.map(Command::Why).parse(input),
    },
    Spec {
        names: &["check"],
        forms: &["N PATH [PATH ...]"],
        summary: "check whether files show this world after N generations",
        details: "Load the starting world first. A path may be a file, a glob, or a folder, which \
            may have a folder for each student in it. Each answer is reported as right, wrong or \
            unreadable, and the command fails unless all are right. An answer may be in any format \
            that `load` reads, or be a program's whole output with several generations in it.\n\
            For a wrong answer, `check` tries the usual bugs, such as wrong edges or updating in \
            place, and names the one that explains every picture. It draws the difference if you \
            check one file, or if it finds no cause. The world does not change.\n\
            The built-in worlds `exercise-small`, `exercise-medium` and `exercise-large` reveal \
            all of these bugs at generations 2 to 5. To build and run a class's programs too, \
            leave this shell and type `lifesh grade --help`.",
        examples: &["load exercise-small; next 3; save answer.txt; reset; check 3 answer.txt"],
        grammar: grammar::check,
    },
    Spec {
        names: &["identify"],
        forms: &["[MAX]"],
        summary: "say what kind of thing the pattern is",
        details: "It tells you whether the whole world is a still life, an oscillator or a \
            spaceship, and gives its period, speed and name. It looks up to MAX generations ahead. \
            The default is 4096, or fewer for a large world. The world does not change.\n\
            On the open plane it also follows a growing pattern for a few seconds, or longer if \
            MAX is large. It names a gun, puffer or rake, with what that emits, once it has shown \
            that nothing will ever stop it. From the population alone it recognises linear growth, \
            quadratic growth and sawtooths.\n\
            Heat is the average number of cells that change in a generation. Volatility is the \
            share of the pattern's cells that ever change. Mod is the number of generations until \
            the shape comes back in any orientation. The box is the smallest rectangle that holds \
            every phase. Symmetries have Catagolue's names.",
        examples: &["load pulsar; identify", "load xq4_27dee6; identify", "load puffer; identify"],
        grammar: |input| horizon.map(Command::Identify).parse(input),
    },
    Spec {
        names: &["settle"],
        forms: &["[MAX]"],
        summary: "run until the world only repeats itself",
        details: "It goes to the first generation from which the world repeats, colours included. \
            On the open plane, spaceships that are flying away are ignored. If that takes more \
            than MAX generations, 100,000 by default, it says so and leaves the world as it was.",
        examples: &["load acorn; settle", "load r-pentomino; settle 2000"],
        grammar: |input| horizon.map(Command::Settle).parse(input),
    },
    Spec {
        names: &["census"],
        forms: &[""],
        summary: "count the objects in the world",
        details: "It lists each still life, oscillator and spaceship with its name, apgcode and \
            colours. Objects count separately unless they affect each other. Cells that belong to \
            no such object are counted at the end, so run `settle` first.",
        examples: &["load r-pentomino; next 1103; census"],
        grammar: |input| Ok((input, Command::Census)),
    },
    Spec {
        names: &["find"],
        forms: &["NAME|PATH"],
        summary: "list every copy of an object, in any orientation and phase",
        details: "A copy may have any colours, but no other cell may touch it. Each line gives the \
            position, phase and orientation that `place` would need to put it there, and its \
            direction if it moves. If the object is not periodic, only the phase that you give is \
            looked for.",
        examples: &["load gosper-gun; next 100; find glider"],
        grammar: |input| whole_name.map(Command::Find).parse(input),
    },
    Spec {
        names: &["plot"],
        forms: &["[N] [PATH]", "N PATH replace"],
        summary: "draw a chart of the population over the next N generations",
        details: "N is 100 if you leave it out. Each colour gets its own line. The world does not \
            change.\n\
            If you give a path that ends in .png or .svg, the chart is saved as a picture. Any \
            other path gets the numbers for every generation as CSV, which is gzipped if the path \
            ends in .gz. To overwrite a file of another kind, add `replace`.",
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
        details: "The other world is whatever `load` would open under that name. `-` marks a cell \
            that is missing from this world, `+` an extra cell, and `x` a cell of the other \
            colour.",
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
        details: "With a word, it lists and describes the patterns that mention that word. That \
            search includes about 300 well-known objects which the plain list leaves out. Their \
            names, cells and discoverers are from Stephen Silver's Life Lexicon and from \
            Catagolue.",
        examples: &["patterns", "patterns oscillator", "patterns copper; load copperhead"],
        grammar: |input| text.map(Command::Patterns).parse(input),
    },
    Spec {
        names: &["save"],
        forms: &["PATH|- [text|rle|cells|life|macrocell|forum] [replace]"],
        summary: "write the world to a file, or print it",
        details: "The extension chooses the format: .txt, .rle, .cells, .lif or .mc. Add .gz to \
            compress the file. You can also name the format after the path. The default is text, \
            and the path `-` prints it on the screen.\n\
            RLE and macrocell files keep everything. With the other formats you get a warning \
            about anything that is left out. `forum` is an RLE without a position or a field, for \
            posting.\n\
            If saving fails, the old file is untouched. To overwrite a file that is not a world, \
            add `replace`.",
        examples: &["load pulsar; save pulsar.rle", "load glider; save -"],
        grammar: grammar::save,
    },
    Spec {
        names: &["export"],
        forms: &["PATH [scale N] [frames N] [step S] [fps F] [grid] [labels] [paper] \
            [worksheet|key] [replace]"],
        summary: "save a picture as PNG, SVG or animated GIF",
        details: "The picture shows the field, or the part that you chose with `view`. `scale` is \
            the number of pixels along the side of a cell. A pattern that is too large is scaled \
            down. The world does not change.\n\
            A GIF lasts for one period, or for 100 frames if the world does not repeat in place. \
            `frames` sets the number of frames, `step` the generations per frame, and `fps` the \
            speed. In a PNG or an SVG, the frames are laid out side by side.\n\
            For handouts, `grid` draws lines between the cells, `labels` adds rulers and a \
            caption, and `paper` uses black ink on white, with rings for white cells. \
            `worksheet` draws the world beside blank grids to fill in, and `key` draws the same \
            sheet with the answers. To overwrite a file that is not a picture, add `replace`.",
        examples: &[
            "load pulsar; export pulsar.gif",
            "load acorn; next 40; export acorn.png scale 8",
            "load exercise-small; export sheet.svg worksheet; export key.svg key",
        ],
        grammar: grammar::export,
    },
];
