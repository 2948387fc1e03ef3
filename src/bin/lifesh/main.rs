//! The `lifesh` program: the library's shell, joined to a terminal or a pipe. All that touches the
//! process is here: flags, the environment, the clock and signals.

mod environment;
mod flags;
mod full_screen;
#[cfg(unix)]
mod grade;
mod history;
mod host;
mod keyboard;
mod machine;
mod monitor;
mod paths;
mod prompt;
mod replay;
mod signals;
mod terminal;

use std::fs::File;
use std::io::{self, BufReader, IsTerminal, Read};
use std::process::ExitCode;
use std::sync::Arc;

use lifesh::{Flow, Options, Shell};

use self::flags::Flags;
use self::host::Console;
use self::monitor::TerminalMonitor;

fn main() -> ExitCode {
    // On Unix the main thread has enough stack for the deepest patterns, and must be the one that
    // reads the prompt: Ctrl-Z has to stop it before it puts the terminal back into raw mode.
    if cfg!(unix) {
        return run();
    }
    match std::thread::Builder::new().stack_size(lifesh::STACK_BYTES).spawn(run) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => run(),
    }
}

fn run() -> ExitCode {
    #[cfg(unix)]
    machine::allow_stack(lifesh::STACK_BYTES);
    if std::env::args_os().nth(1).is_some_and(|first| first == "grade") {
        return grade();
    }
    let flags = Flags::from_command_line();
    let monitor =
        Arc::new(TerminalMonitor::new(io::stderr().is_terminal() && !environment::is_dumb()));
    let mut options = Options::default();
    options.quiet = flags.quiet;
    options.json = flags.json;
    options.keep_going = flags.keep_going;
    options.exact = flags.exact;
    options.colour = environment::wants_colour(flags.color, &io::stdout());
    options.colour_messages = environment::wants_colour(flags.color, &io::stderr());
    options.has_blocks = environment::has_blocks();
    let resources = machine::resources(flags.threads.map(usize::from), flags.memory);
    options.threads = resources.threads;
    options.memory = resources.memory;
    options.home = std::env::home_dir();
    options.kept_game = environment::state_folder().map(|folder| folder.join("game"));
    options.game_record = environment::data_folder().map(|folder| folder.join("record"));
    options.kept_drawings = environment::state_folder().map(|folder| folder.join("drawings"));
    options.solver.clone_from(&flags.solver);
    options.rule_folders.clone_from(&flags.rules);
    options.golly_folders = environment::golly_rule_folders();
    options.monitor = monitor.clone();

    let mut console = Console::new(monitor);
    let succeeded = if let Some(text) = flags.generated() {
        console.print(&text);
        true
    } else if flags.replay.is_empty() {
        run_shell(&flags, options, &mut console)
    } else {
        replay::run(&flags.replay, flags.update, &options, &mut console)
    };
    if console.finish() && succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[cfg(unix)]
use self::grade::run as grade;

#[cfg(not(unix))]
fn grade() -> ExitCode {
    eprintln!("error: `lifesh grade` needs Linux or macOS; on Windows, use it under WSL");
    ExitCode::FAILURE
}

/// Returns whether all went well.
fn run_shell(flags: &Flags, options: Options, console: &mut Console) -> bool {
    let is_scripted = flags.file.is_some() || !flags.command.is_empty();
    let is_interactive = !is_scripted && io::stdin().is_terminal() && io::stdout().is_terminal();
    let colour = options.colour;
    let monitor = Arc::clone(&console.monitor);
    let mut shell = Shell::new(options);
    // Open the script first, so that a typo in its name does not overwrite an old transcript.
    let mut file = None;
    if let Some(path) = flags.file.as_ref().filter(|path| path.as_os_str() != "-") {
        match File::open(path) {
            Ok(opened) => file = Some((path.to_string_lossy(), opened)),
            Err(error) => return console.complain(path, &error),
        }
    }
    if flags.record.as_ref().is_some_and(|path| shell.record(path, console) != Flow::Continue) {
        return false;
    }
    let loaded = flags.world.as_ref().map(|world| monitor.during(|| shell.load(world, console)));
    if is_interactive {
        if loaded != Some(Flow::Continue) && !flags.json {
            shell.greet(console);
        }
        return prompt::run(&mut shell, console, colour, !flags.quiet && !flags.json);
    }
    let goes_on = |flow| flow == Flow::Continue || flow == Flow::Failed && flags.keep_going;
    if loaded.is_none_or(goes_on) {
        let commands = flags.command_bytes();
        let (name, script): (_, Box<dyn Read>) = match file {
            Some((name, file)) => (name, Box::new(monitor.idle_while_reading(file))),
            None if flags.command.is_empty() => {
                ("<stdin>".into(), Box::new(monitor.idle_while_reading(io::stdin())))
            }
            None => ("<command>".into(), Box::new(commands.as_slice())),
        };
        signals::keep_on_ending(shell.game_keeper(), false);
        monitor.during(|| shell.run_script(&name, BufReader::new(script), console));
    }
    let keeper = shell.game_keeper();
    (!keeper.has_used_board() || prompt::keep_game(&keeper, console, !flags.quiet))
        && !shell.has_failed()
}
