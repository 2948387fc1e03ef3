//! The commands of scripts.

use nom::Parser;
use nom::multi::many1;

use crate::language::command::{Command, Directive, Statement};
use crate::language::condition::condition;
use crate::language::spec::Spec;
use crate::language::tokens::{choice, expect, field, path, text};
use crate::language::{grammar, statement};

const CONDITIONS: &[&str] = &[
    "[not] gen|pop|white|black|VALUE [OP] [VALUE]",
    "[not] cell X Y white|black|dead|state [N]",
    "[not] same|object NAME|PATH",
    "[not] contains NAME|PATH [X Y]",
];

pub const SCRIPTING: &[Spec] = &[
    Spec {
        names: &["expect"],
        forms: CONDITIONS,
        summary: "fail unless something is true",
        details: "Use it to make a script check its own results. OP is `=`, `!=`, `<`, `<=`, `>` \
            or `>=`, and you can leave out `=` after `gen`, `pop`, `white` or `black`. A VALUE is a \
            number, a variable, a sum in brackets, or `last.KEY`, which is a key of the last \
            command's JSON. Join tests with `and` and `or`.\n\
            `same` compares the cells and their colours with the world that `load` would open. \
            `object` is true if the world is that object and nothing else, in any position, \
            orientation and phase. `contains` is true if `find` would list it.",
        examples: &[
            "load pulsar; next 3; expect pop 48 and same pulsar",
            "load glider; identify; expect last.kind = spaceship and last.period < 5",
            "load glider; next 3; flip x; expect object glider and not contains block",
        ],
        grammar: |input| condition.map(Command::Expect).parse(input),
    },
    Spec {
        names: &["for"],
        forms: &["VAR in A..B [step S]", "VAR in PATH [PATH ...]"],
        summary: "repeat the commands up to `end` for each value",
        details: "The values may be a range of numbers that includes both its ends, some words, or \
            the files that match a glob. Inside the loop, `$VAR` or `${VAR}` stands for the value. \
            The value is always one word, even if it has spaces in it. In single quotes a `$` is \
            only text.\n\
            A loop may take several lines. None of it runs until you have typed its `end`, and one \
            `undo` takes it all back.",
        examples: &[
            "for x in 1..3; set black $x 4; end",
            "for ship in glider lwss; load $ship; identify; end",
        ],
        grammar: statement::each,
    },
    Spec {
        names: &["while"],
        forms: CONDITIONS,
        summary: "repeat the commands up to `end` as long as something is true",
        details: "The conditions are the same as for `expect`. Ctrl-C stops a loop that never ends.",
        examples: &["load diehard; while pop > 0; next; end; expect gen 130"],
        grammar: |input| condition.map(Statement::While).map(Command::Statement).parse(input),
    },
    Spec {
        names: &["if"],
        forms: CONDITIONS,
        summary: "run the commands up to `else` or `end` if something is true",
        details: "The conditions are the same as for `expect`. Put `not` first to test the \
            opposite.",
        examples: &["load diehard; next 130; if pop 0; echo gone; else; echo still here; end"],
        grammar: |input| condition.map(Statement::If).map(Command::Statement).parse(input),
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
        summary: "close a `for`, a `while` or an `if`",
        details: "",
        examples: &["for n in 1..3; echo $n; end"],
        grammar: |input| Ok((input, Command::Statement(Statement::End))),
    },
    Spec {
        names: &["break"],
        forms: &[""],
        summary: "leave the innermost loop",
        details: "The loop's variable keeps the value that it had.",
        examples: &["load diehard; for n in 1..500; next; if pop 0; break; end; end; echo $n"],
        grammar: |input| Ok((input, Command::Statement(Statement::Break))),
    },
    Spec {
        names: &["continue"],
        forms: &[""],
        summary: "go on to the next turn of the innermost loop",
        details: "",
        examples: &["for n in 1..5; if n = 3; continue; end; echo $n; end"],
        grammar: |input| Ok((input, Command::Statement(Statement::Continue))),
    },
    Spec {
        names: &["let"],
        forms: &["VAR = EXPRESSION"],
        summary: "store a whole number, or a part of an answer, in a variable",
        details: "The expression may use whole numbers of any size, `+ - * / % ^`, brackets, other \
            variables, the world's `gen`, `pop`, `white` and `black`, and `last.KEY`. Division \
            rounds down. A key or a variable that stands alone may also be a word. `undo` does not \
            change variables.\n\
            An expression in brackets can go wherever a number does, as in `next (2 * n)`.",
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
        names: &["csv"],
        forms: &["WORD [WORD ...]"],
        summary: "print one row of a table",
        details: "The words are joined by commas, with quotes where a spreadsheet needs them. The \
            word `null` becomes an empty field. Text that a spreadsheet would run as a formula gets \
            a `'` in front.",
        examples: &["load pulsar; identify; csv ${last.name} ${last.period} ${last.speed}"],
        grammar: |input| expect("a word", many1(field)).map(Command::Csv).parse(input),
    },
    Spec {
        names: &["quiet"],
        forms: &["on|off"],
        summary: "print only what `echo` and `csv` say",
        details: "Use it in a script that asks many questions, and reads their answers from `last`. \
            It hides warnings too, but not errors or JSON. It lasts to the end of the script, or of \
            the line or the loop that you have typed.",
        examples: &["quiet on; load acorn; settle; echo ${last.generation}"],
        grammar: |input| {
            let is_on = choice("`on` or `off`", &[("on", true), ("off", false)]);
            is_on.map(Directive::Quiet).map(Command::Shell).parse(input)
        },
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
