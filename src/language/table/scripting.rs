//! The commands of scripts.

use nom::Parser;

use crate::language::command::{Command, Directive, Statement};
use crate::language::spec::Spec;
use crate::language::tokens::{path, text};
use crate::language::{grammar, statement};

pub const SCRIPTING: &[Spec] = &[
    Spec {
        names: &["expect"],
        forms: &[
            "gen|pop|white|black|N [OP] N",
            "cell X Y white|black|dead",
            "cell X Y state N",
            "same|object NAME|PATH",
        ],
        summary: "fail unless something is true",
        details: "Use it to make a script check its own results. OP is `=`, `!=`, `<`, `<=`, `>` \
            or `>=`. You can leave out `=` after `gen`, `pop`, `white` or `black`.\n\
            `same` compares the cells and their colours with the world that `load` would open, and \
            draws any difference. `object` is true if the world holds that object and nothing \
            else, in any position, orientation, phase and colours.",
        examples: &[
            "load pulsar; next 3; expect pop 48; expect same pulsar",
            "expect cell 0 0 dead",
            "load glider; next 3; flip x; expect object glider; expect gen < 4",
        ],
        grammar: |input| grammar::expectation.map(Command::Expect).parse(input),
    },
    Spec {
        names: &["for"],
        forms: &["VAR in A..B", "VAR in PATH [PATH ...]"],
        summary: "repeat the commands up to `end` for each value",
        details: "The values may be a range of numbers that includes both its ends, some words, or \
            the files that match a glob. Inside the loop, `$VAR` or `${VAR}` stands for the value. \
            The value is always one word, even if it has spaces in it. In single quotes a `$` is \
            only text.\n\
            A loop may take several lines. None of it runs until you have typed its `end`.",
        examples: &[
            "for x in 1..3; set black $x 4; end",
            "for ship in glider lwss; load $ship; identify; end",
        ],
        grammar: statement::each,
    },
    Spec {
        names: &["if"],
        forms: &[
            "[not] gen|pop|white|black|N [OP] N",
            "[not] cell X Y white|black|dead",
            "[not] same|object NAME|PATH",
        ],
        summary: "run the commands up to `else` or `end` if something is true",
        details: "The conditions are the same as for `expect`. Put `not` first to test the \
            opposite.",
        examples: &["load diehard; next 130; if pop 0; echo gone; else; echo still here; end"],
        grammar: statement::condition,
    },
    Spec {
        names: &["else"],
        forms: &[""],
        summary: "begin the commands that run when an `if` is false",
        details: "",
        examples: &["if pop > 0; clear; else; load glider; end"],
        grammar: |input| Ok((input, Command::Statement(Statement::Else))),
    },
    Spec {
        names: &["end"],
        forms: &[""],
        summary: "close a `for` or an `if`",
        details: "",
        examples: &["for n in 1..3; echo $n; end"],
        grammar: |input| Ok((input, Command::Statement(Statement::End))),
    },
    Spec {
        names: &["break"],
        forms: &[""],
        summary: "leave the innermost `for`",
        details: "The loop's variable keeps the value that it had.",
        examples: &["load diehard; for n in 1..500; next; if pop 0; break; end; end; echo $n"],
        grammar: |input| Ok((input, Command::Statement(Statement::Break))),
    },
    Spec {
        names: &["let"],
        forms: &["VAR = EXPRESSION"],
        summary: "store a whole number in a variable",
        details: "The expression may use whole numbers of any size, `+ - * / % ^`, brackets, other \
            variables, and the world's `gen`, `pop`, `white` and `black`. Division rounds down. \
            You can use expressions for the ends of a `for` range too. `undo` does not change \
            variables.",
        examples: &["load acorn; let before = pop; next 10; let gain = pop - before; echo $gain"],
        grammar: statement::assignment,
    },
    Spec {
        names: &["source"],
        forms: &["PATH"],
        summary: "run the commands in a file",
        details: "It stops at the first error, unless lifesh was started with `--keep-going`.",
        examples: &["load glider; save start.rle; clear; source start.rle"],
        grammar: |input| path.map(Directive::Source).map(Command::Shell).parse(input),
    },
    Spec {
        names: &["echo"],
        forms: &["TEXT"],
        summary: "print some text",
        details: "Put the text in quotes if it contains `;` or `#`.",
        examples: &["echo Watch the corner."],
        grammar: |input| text.map(Command::Echo).parse(input),
    },
    Spec {
        names: &["record"],
        forms: &["PATH|off"],
        summary: "record the session in a file, from now on",
        details: "`lifesh --replay PATH` runs the recorded commands again, and shows any result \
            that differs. The file includes what those commands need, such as the current world, \
            and nothing else from before the recording.",
        examples: &["record demo.session; load pulsar; record off"],
        grammar: grammar::record,
    },
    Spec {
        names: &["help", "?"],
        forms: &["[COMMAND|TOPIC|all]"],
        summary: "explain a command or a topic",
        details: "`help all` lists every command.",
        examples: &["help", "help place", "help drawing"],
        grammar: grammar::help,
    },
];
