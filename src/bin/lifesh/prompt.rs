//! The interactive prompt: the only module that knows rustyline.

use std::borrow::Cow;

use lifesh::{Flow, GameKeeper, Shell};
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::MemHistory;
use rustyline::{ColorMode, CompletionType, Config, Context, Editor};

use crate::history::{self, History};
use crate::host::Console;

const WELCOME: &str = "Try `load pulsar`, then `next`. Type `help` for more, or `quit` to leave.";
const WELCOME_TO_WORLD: &str = "Type `next` to step, then Enter to repeat. Type `help` for more.";
const INVITATION: &str =
    "`edit` lets you draw with the mouse, and `game` plays white against black.";

const GAME_WAITING: &str = "You left a game unfinished. Type `game resume` to continue it.";
const GAME_KEPT: &str = "Your game is saved. Next time, type `game resume` to continue it.";

/// Runs the prompt until the user leaves; false if the terminal failed.
pub fn run(shell: &mut Shell, console: &mut Console, colour: bool, welcome: bool) -> bool {
    let keeper = shell.game_keeper();
    if welcome {
        let is_empty = shell.world().population().bits() == 0;
        console.say(if is_empty { WELCOME } else { WELCOME_TO_WORLD });
        console.say(INVITATION);
        tell_what_is_kept(&keeper, shell, console);
    }
    crate::signals::keep_on_ending(keeper.clone(), true);
    let ended = read_lines(shell, console, colour);
    let mut all_well = keep_game(&keeper, console, welcome);
    match keeper.keep_drawing() {
        Ok(Some(path)) if welcome => {
            console.say(&format!("Your drawing is kept in {}.", shell.word_for(&path)));
        }
        Ok(_) => {}
        Err(error) => all_well = console.complain("the drawing could not be kept".as_ref(), &error),
    }
    ended.map_or_else(|error| console.complain("the terminal".as_ref(), &error), |()| all_well)
}

/// Keeps an unfinished game for next time, and says so if `tells`. False if that failed.
pub fn keep_game(keeper: &GameKeeper, console: &mut Console, tells: bool) -> bool {
    match keeper.keep() {
        Ok(true) if tells => console.say(GAME_KEPT),
        Ok(_) => {}
        Err(error) => return console.complain("the game could not be kept".as_ref(), &error),
    }
    true
}

fn tell_what_is_kept(keeper: &GameKeeper, shell: &Shell, console: &mut Console) {
    if keeper.has_kept_game() {
        console.say(GAME_WAITING);
        if let Some(path) = keeper.older_game() {
            let path = shell.word_for(&path);
            console.say(&format!("For the game before it, type `game resume {path}`. Any older ones are beside that file."));
        }
    }
    for path in keeper.take_new_drawings() {
        let path = shell.word_for(&path);
        console.say(&format!("For your unsaved drawing, type `load {path}`."));
    }
}

fn read_lines(shell: &mut Shell, console: &mut Console, colour: bool) -> rustyline::Result<()> {
    crate::signals::guard_terminal();
    let config = Config::builder()
        .max_history_size(history::LINES)?
        .completion_type(CompletionType::List)
        .color_mode(if colour { ColorMode::Forced } else { ColorMode::Disabled })
        .build();
    let mut editor = Editor::with_history(config.clone(), MemHistory::with_config(&config))?;
    editor.set_helper(Some(Assistant { colour }));
    let history = History::find();
    for line in history.iter().flat_map(History::load).flatten() {
        editor.add_history_entry(line)?;
    }
    loop {
        console.prompting();
        let line = match editor.readline(&shell.prompt()) {
            Ok(line) => line,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() != std::io::ErrorKind::InvalidData => {
                return Err(error.into());
            }
            // Ctrl-C, or a key that is not UTF-8: either way the line is dropped.
            Err(ReadlineError::Interrupted | ReadlineError::Io(_)) => {
                console.entered(false);
                shell.cancel_input();
                continue;
            }
            Err(error) => return Err(error),
        };
        console.entered(line.trim().is_empty());
        if let Some(entry) = shell.history_entry(&line)
            && editor.add_history_entry(&entry)?
        {
            _ = history.as_ref().map(|history| history.append(&entry));
        }
        if matches!(
            console.monitor.clone().during(|| shell.run(&line, console)),
            Flow::Quit | Flow::Closed
        ) {
            return Ok(());
        }
    }
}

struct Assistant {
    colour: bool,
}

impl rustyline::Helper for Assistant {}
impl rustyline::validate::Validator for Assistant {}

/// The line that the cursor is on, up to the cursor; a paste may have several.
fn typed(input: &str, cursor: usize) -> &str {
    input[..cursor].rsplit('\n').next().unwrap_or_default()
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        input: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let line = typed(input, cursor);
        let found = Shell::complete(line);
        let start = cursor - line.len() + found.start;
        let word = |word: &&str| Pair { display: (*word).into(), replacement: format!("{word} ") };
        let mut candidates: Vec<_> = found.words.iter().map(word).collect();
        if found.paths {
            let (path_start, paths) = crate::paths::complete(&input[..cursor])?;
            if path_start != start && !paths.is_empty() {
                return Ok((path_start, paths));
            }
            candidates.extend(paths);
        }
        Ok((start, candidates))
    }
}

/// A hint of the arguments. Unlike a `String` hint, the right arrow key never inserts it.
struct Arguments(String);

impl Hint for Arguments {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant {
    type Hint = Arguments;

    fn hint(&self, input: &str, cursor: usize, _: &Context<'_>) -> Option<Arguments> {
        Shell::hint(typed(input, cursor), self.colour)
            .filter(|_| cursor == input.len())
            .map(Arguments)
    }
}

impl Highlighter for Assistant {
    fn highlight<'a>(&self, input: &'a str, _: usize) -> Cow<'a, str> {
        // A pasted RLE is not commands.
        if input.contains(['\n', '$', '=']) { input.into() } else { Shell::highlight(input).into() }
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}
