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
        details: "OP is `=`, `!=`, `<`, `<=`, `>` or `>=`, and two numbers need one. `same` compares cells and colours with \
            the world that `load` would give, and draws any difference. `object` holds if the \
            world is that object and no more, anywhere, in any orientation, phase and colours.",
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
        details: "The values are a range with both its ends, some words, or the files that a glob \
            matches. In a command, `$VAR` or `${VAR}` stands for the value, which is always one \
            word. It is left alone in single quotes, and if no such name has been defined. A block \
            may take several lines, and none of it runs before its `end`.",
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
        details: "It takes whatever `expect` takes.",
        examples: &["load diehard; next 130; if pop 0; echo gone; else; echo still here; end"],
        grammar: statement::condition,
    },
    Spec {
        names: &["else"],
        forms: &[""],
        summary: "begin what an `if` runs when it is not true",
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
        details: "Its name keeps the value that it had.",
        examples: &["load diehard; for n in 1..500; next; if pop 0; break; end; end; echo $n"],
        grammar: |input| Ok((input, Command::Statement(Statement::Break))),
    },
    Spec {
        names: &["let"],
        forms: &["VAR = SUM"],
        summary: "give a name to a whole number",
        details: "A sum has exact whole numbers, `+ - * / % ^`, brackets, names, and the world's \
            `gen`, `pop`, `white` and `black`. Division rounds down. The ends of a range are sums \
            too. `undo` leaves names alone.",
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
        details: "Put it in quotes if it has `;` or `#` in it.",
        examples: &["echo Watch the corner."],
        grammar: |input| text.map(Command::Echo).parse(input),
    },
    Spec {
        names: &["record"],
        forms: &["PATH|off"],
        summary: "write a transcript from here on",
        details: "`lifesh --replay PATH` runs it again and shows any result that differs. It holds only \
            what its own commands need, and nothing else from before it began.",
        examples: &["record demo.session; load pulsar; record off"],
        grammar: grammar::record,
    },
    Spec {
        names: &["help", "?"],
        forms: &["[COMMAND|rules|formats|keys|states]"],
        summary: "list the commands, or explain one",
        details: "",
        examples: &["help", "help place"],
        grammar: grammar::help,
    },
];
